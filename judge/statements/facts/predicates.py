"""The facts that a predicate states of the values that its subject stands for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from string import digits

from judge.shapes.formula.expressions import Node, Number, Quoted, apply, plus, walk
from judge.shapes.formula.formulas import Formula
from judge.statements.counts import sum_of
from judge.statements.facts.comparisons import compared_in
from judge.statements.facts.glossary import Glossary
from judge.statements.facts.model import (
    Alphabet,
    Choices,
    Claim,
    Context,
    Decimals,
    Fact,
    Property,
    Unknown,
)
from judge.statements.facts.named_rules import named_facts
from judge.statements.facts.negation import negated, negated_formula
from judge.statements.facts.referents import Referent, Referents, values_of
from judge.statements.parse.symbols import INDEXES, IT, Symbol, substituted, symbols_in
from judge.statements.parse.syntax import (
    NONE,
    OTHER,
    SOME,
    AllOf,
    AnyOf,
    Compares,
    Has,
    Hint,
    MadeOf,
    Meaning,
    Named,
    Not,
    OneOf,
    Places,
    Subject,
    Test,
    Values,
    compared,
    parts_of,
)

ONCE = compared("==", Number(1))
POSITIVE = compared(">=", Number(1))
NOT_NEGATIVE = compared(">=", Number(0))
ALWAYS = apply("==", Number(1), Number(1))


def joined(joiner: str, trees: Sequence[Node | None]) -> Node | None:
    """Return None if there is no formula, or if one of them is missing."""
    known = list(filter(None, trees))
    if not known or len(known) < len(trees):
        return None
    return known[0] if len(known) == 1 else apply(joiner, *known)


def condition_of(facts: Iterable[Fact]) -> Node | None:
    """Return one formula that says all of these, if they are formulas."""
    return joined("and", [fact.tree if isinstance(fact, Claim) else None for fact in facts])


def says_nothing(predicate: Meaning) -> bool:
    """True for "is an integer", which the examples show well enough."""
    match predicate:
        case AllOf(parts):
            return all(map(says_nothing, parts))
        case AnyOf(parts):
            return any(map(says_nothing, parts))
        case Values(predicate=own):
            return says_nothing(own)
    return False


def _among(node: Node, words: Sequence[str], *, is_number: bool) -> Node | None:
    if not is_number:
        return joined("or", [apply("==", node, Quoted(word)) for word in words])
    if not all(word.removeprefix("-").isdecimal() for word in words):
        return None
    numbers = sorted(set(map(int, words)))
    low = Number(numbers[0])
    high = Number(numbers[-1])
    if len(numbers) == high.value - low.value + 1 > 1:
        return apply("and", apply(">=", node, low), apply("<=", node, high))
    return joined("or", [apply("==", node, Number(number)) for number in numbers])


def _digits_that_pass(test: Node) -> str | None:
    """Read "each digit is between 1 and 5" as an alphabet."""
    if any(symbol.node != IT for symbol in symbols_in(test)):
        return None
    return "".join(d for d in digits if Formula(substituted(test, {IT: Number(int(d))})).constant)


@dataclass(frozen=True)
class Predication:
    """Says predicates of the referents of one subject."""

    glossary: Glossary
    context: Context
    subject: Subject
    referents: Referents
    is_condition: bool = False  # It stands under "or", "if" or a count, so it must be a formula.

    def _claim(self, tree: Node | None) -> Fact:
        is_over_tests = self.subject.scope is not None
        return Claim(self.context, tree, is_over_tests) if tree else Unknown(self.context)

    def _suitable(self, *sorts: str) -> Referents:
        """A pronoun may stand for those of the last values that the predicate fits."""
        values = values_of(self.referents)
        suitable = [each for each in values if each.sort in sorts]
        is_named = bool(self.subject.terms)
        return suitable if not is_named or len(suitable) == len(values) else []

    def _long_numbers(self) -> Referents:
        """Find the strings of digits that the statement calls numbers."""
        numbers = {v.name for v in self.glossary.names.declared.variables if v.is_number}
        return [each for each in self._suitable("string") if set(each.names) <= numbers]

    def _test(self, tree: Node) -> Iterator[Fact]:
        for each in self._suitable("number"):
            yield self._claim(substituted(tree, {IT: each.node}))
        for each in [] if self.is_condition else self._long_numbers():
            if tree == POSITIVE:
                yield Property(self.context, each.names, "positive")
            elif tree == NOT_NEGATIVE:
                yield Alphabet(self.context, each.names, digits)
        for each in [] if self.is_condition else self._suitable("letter"):
            if each.is_each and (letters := _digits_that_pass(tree)):
                yield Alphabet(self.context, each.names, letters)

    def _one_of(self, words: tuple[str, ...]) -> Iterator[Fact]:
        for each in self._suitable("number", "string", "letter"):
            if each.sort == "letter" and any(len(word) > 1 for word in words):
                yield Unknown(self.context)
            elif each.sort == "number" or self.is_condition or not each.is_each:
                yield self._claim(_among(each.node, words, is_number=each.sort == "number"))
            elif each.sort == "letter":
                yield Alphabet(self.context, each.names, "".join(words))
            else:
                yield Choices(self.context, each.names, words)

    def _made_of(self, letters: str) -> Iterator[Fact]:
        strings = self._suitable("string", "letter")
        for each in strings:
            if not self.is_condition and each.is_each:
                yield Alphabet(self.context, each.names, letters)
            elif each.sort == "letter":
                yield self._claim(_among(each.node, letters, is_number=False))
            else:
                yield Unknown(self.context)
        if not strings and letters.isdigit():  # As in "a binary array".
            yield from self._one_of(tuple(letters))

    def _of_neighbours(self, tree: Node) -> Iterator[Fact]:
        """`tree` is a formula on IT and OTHER."""
        if self.subject.pairs != "adjacent" and len(self.referents) == 2:
            first, second = self.referents
            yield self._claim(substituted(tree, {IT: first.node, OTHER: second.node}))
            return
        for each in self.referents if self.subject.pairs == "adjacent" else []:
            is_letter = each.sort == "letter"
            depth = self.glossary.names.depth(each.fields[0]) + is_letter if each.fields else 0
            if each.sort == "row" or depth != 1:
                yield Unknown(self.context)
                continue
            item = Symbol(each.names[0], INDEXES[:1]).node
            following = Symbol(each.names[0], (plus(INDEXES[0], 1),)).node
            yield self._claim(substituted(tree, {IT: item, OTHER: following}))

    def _named(self, rule: Named) -> Iterator[Fact]:
        sign = {"equal": "==", "distinct": "!="}.get(rule.name)
        are_measures = not any(each.fields and each.is_each for each in self.referents)
        are_two = len(self.referents) == 2 and (are_measures or self.is_condition)
        if sign and (self.subject.pairs == "adjacent" or are_two):
            yield from self._of_neighbours(apply(sign, IT, OTHER))
        elif rule.name == "equal":
            for left, right in pairwise(self.referents):
                yield self._claim(apply("==", left.node, right.node))
        elif rule.name == "chronological" and not self.glossary.has_time(self.referents):
            yield self._claim(ALWAYS)  # No value says when each of them happens.
        elif not self.is_condition:
            found = self.referents or self.glossary.only_collection(self.subject)
            yield from named_facts(self.context, self.subject, found, rule)

    def _has(self, part: Subject, predicate: Meaning) -> Iterator[Fact]:
        if part.terms and OTHER in walk(part.terms[0]) and isinstance(predicate, Test):
            yield from self._of_neighbours(substituted(predicate.tree, {IT: part.terms[0]}))
            return
        parts = self.glossary.qualified(part, self.glossary.parts(part, self.referents))
        parts = self.glossary.referents(part) if part.terms else parts
        is_of_letters = {each.sort for each in self.referents} == {"letter"}
        if part.noun == "length" and is_of_letters:  # It is one letter, as "is a letter" says.
            yield self._claim(ALWAYS)
            return
        subject = replace(part, pairs=self.subject.pairs, scope=self.subject.scope)
        yield from replace(self, subject=subject, referents=parts).quantified(predicate)

    def _condition(self, predicate: Meaning, referent: Referent) -> Node | None:
        one = replace(self, referents=[referent], is_condition=True)
        return condition_of(one.facts(predicate))

    def _either(self, parts: Sequence[Meaning]) -> Iterator[Fact]:
        alphabets = [part.letters for part in map(_letters_in, parts) if part]
        if len(alphabets) == len(parts) and self._suitable("string", "letter"):
            yield from self._made_of("".join(alphabets))
            return
        for each in values_of(self.referents):
            trees = [self._condition(part, each) for part in parts]
            yield self._claim(joined("or", trees))

    def _lacking(self, predicate: Meaning) -> Iterator[Fact]:
        for each in values_of(self.referents):
            tree = self._condition(predicate, each)
            yield self._claim(tree and negated_formula(tree))

    def _single(self, predicate: Meaning) -> Iterator[Fact]:
        match predicate:
            case Test(tree):
                yield from self._test(tree)
            case OneOf(words):
                yield from self._one_of(words)
            case MadeOf(letters):
                yield from self._made_of(letters)
            case Places(count):
                yield from (
                    Decimals(self.context, r.names, count) for r in self._suitable("number")
                )
            case Named():
                yield from self._named(predicate)
            case Has(part, own):
                yield from self._has(part, own)
            case Values(predicate=own):
                yield from self.facts(own)
            case Compares():
                yield from compared_in(self.context, predicate)
            case AnyOf(parts):
                yield from self._either(parts)
            case Hint(part):
                yield from replace(self, context=self.context.loosened()).facts(part)
            case Not(part) if isinstance(negated(part), Not):
                yield from self._lacking(part)
            case Not(part):
                yield from self.facts(negated(part))

    def facts(self, predicate: Meaning) -> Iterator[Fact]:
        """Yield what it says of each referent. Whatever gives no fact is unknown."""
        for part in parts_of(predicate):
            if not says_nothing(part):
                context = self.context.loosened() if isinstance(part, Hint) else self.context
                yield from list(self._single(part)) or [Unknown(context)]

    def _tally(self, predicate: Meaning, referent: Referent) -> Node | None:
        """Return the formula for how many of its items the predicate holds of."""
        letters = _letters_in(predicate)
        if referent.sort == "letter" and referent.is_each:
            string = Symbol(referent.names[0]).node
            return apply("count", string, Quoted(letters.letters)) if letters else None
        tree = self._condition(predicate, referent)
        return tree and apply("sum", tree)

    def _counted(self, count: Node, predicate: Meaning) -> Fact:
        items = values_of(self.referents)
        are_singles = not any(
            self.glossary.names.depth(field) for each in items for field in each.fields
        )
        if len(items) > 1 and are_singles and items[0].sort != "letter":
            trees = list(filter(None, (self._condition(predicate, each) for each in items)))
            if len(trees) < len(items):
                return Unknown(self.context)
            total = substituted(count, {IT: sum_of(trees)})
            return self._claim(joined("or", trees) if count == SOME else total)
        letters = _letters_in(predicate)
        is_once = count == ONCE and letters and len(letters.letters) == 1 and not self.is_condition
        if letters and is_once and [each.sort for each in items] == ["letter"]:
            return Property(self.context, items[0].names, "once", Quoted(letters.letters))
        tally = self._tally(predicate, items[0]) if len(items) == 1 else None
        return self._claim(tally and substituted(count, {IT: tally}))

    def quantified(self, predicate: Meaning) -> Iterator[Fact]:
        """Yield what it says of as many referents as the subject speaks of."""
        count = self.subject.count
        if not count or says_nothing(predicate):
            yield from self.facts(predicate)
        elif count == NONE:
            yield from self.facts(Not(predicate))
        elif self.subject.pairs:
            yield Unknown(self.context)
        else:
            yield self._counted(count, predicate)


def _letters_in(predicate: Meaning) -> MadeOf | None:
    """Return the letters that it allows, if it says no more of a letter than that."""
    match predicate:
        case OneOf(words) if all(len(word) == 1 for word in words):
            return MadeOf("".join(words))
        case MadeOf():
            return predicate
        case Values(sort="letter", predicate=own):
            return next((each for each in parts_of(own) if isinstance(each, MadeOf)), None)
    return None
