"""What a phrasing can mean, and how the values that it is about are found in its sentence."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import digits
from typing import Any

from judge.shapes.expressions import Node, Number, Place, Quoted, apply
from judge.shapes.statement import wording
from judge.shapes.statement.facts import (
    Alphabet,
    Choices,
    Claim,
    Decimals,
    Fact,
    Measure,
    Property,
    Subjects,
)
from judge.shapes.statement.maths import START, Maths
from judge.shapes.statement.sections import Sentence
from judge.shapes.statement.symbols import IT, as_symbol, field_name, symbols_in
from judge.shapes.statement.wording import phrase

DENIED = phrase(
    r"(?:not (?:necessarily|guaranteed|required|always)|(?:may|might|need|can) not|isn't|aren't"
    r"|\bnot)\b[^.]{0,25}$"
)
MAY = phrase(
    r"\b(?:may|might|can|could|possibly)\b"
    r"(?! assume)[^.]{0,30}$"
)
FIRM_START = phrase(r"{NO}|{REACH}")  # "One can travel" is a promise, where "can be equal" is not.
SUM = phrase(r"\b(?:sum|total|summary|overall|combined)\b")
PRODUCT = phrase(r"\bproduct\b")
ABSOLUTE_IT = apply("abs", IT)
ABSOLUTE = phrase(r"absolute value|magnitude|by modul")
LENGTH_BEFORE = phrase(
    r"\b(?:length|longer|shorter|long)s?\b|number of (?:character|letter|symbol)s"
)
LENGTH_AFTER = phrase(
    r"(?: and (?:at most|no more than) {AMOUNT})? (?:\(inclusive\) )?(?!and |or )(?:[\w-]+ ){0,3}"
    r"(?:character|letter|symbol|char)s?\b| in length"
)
DIGITS_AFTER = phrase(r" (?:decimal )?digits?\b(?! after| in (?:the|its) fraction)")
LETTERS_BEFORE = phrase(r"\b(?:digit|letter|character|symbol|code)s? (?:is a number )?$")
NUMBERS_BEFORE = phrase(r"\b(?:integer|number)s?,? (?:\w+ ){0,2}$")
BETWEEN_NAMES = re.compile(r"(?:[,.|]|and|or| (?! {3}))*")
COMPARED = phrase(r"[<>]=? {AMOUNT}")
EARLIER_BOUND = phrase(r".*(?:exceeds?|at most|than) {AMOUNT}")
# A name that only says how many or how long is not what its sentence speaks of.
AS_A_COUNT = phrase(
    r"(?<![\w,] and )(?<!, )\b{AMOUNT}"
    r"(?= (?:(?!is |are |and |consist|contain|ha[sv]|of |denot)[a-z-]+ ){0,3}"
    r"(?:integer|number|line|character|letter|symbol|digit|string|word|row)s\b)"
    r"|(?<=length )(?:equal to )?{AMOUNT}|\([^()]*[<>][^()]*\)|n't"
)
# What follows is said of some values only, or of something that is worked out from them.
NOT_OF_EACH = phrase(
    r"\b(?:sum|product|difference|total|answer|number of|(?:one|some|two|none) of|at least one"
    r"|exactly one|if|such that)\b[^.;,()—]*$"
)
OTHER_NOUN_AFTER = phrase(
    r" (?!inclusive|and|in |by |over|across|each|—|that|which|respect|consist|where|denot|repres"
    r"|for |is |are |with|separated)[a-z]"
)
MOST_MATCHES = 4  # Of one pattern in a sentence. Further ones leave it unread.
MOST_DIGITS_OF_NUMBER = 18  # One that may have more is read as a string.
ALL_STRINGS = phrase(r"\b(?:strings|words|lines|both)\b|\b(?:each|every) (?:string|word|line)")
ALL_NUMBERS = phrase(r"\b(?:all|each|every) (?:\w+ ){0,3}(?:number|value|integer|coordinate)s?\b")


@dataclass(frozen=True)
class Context:
    """What is known of the statement when one of its sentences is read."""

    long_names: Collection[str]
    known: Collection[str]  # The names of the input's values, and the bases of those such as x1.
    introduced: Mapping[Sentence, tuple[str, ...]]  # In each sentence, or else last before it.
    introducing: Collection[Sentence | None]
    everything: tuple[str, ...]


@dataclass(frozen=True)
class Found:
    """A phrasing, as it stands in a sentence."""

    match: re.Match[str]
    sentence: Sentence
    context: Context

    @property
    def before(self) -> str:
        return self.sentence.text[: self.match.start()]

    @property
    def after(self) -> str:
        return self.sentence.text[self.match.end() :]

    def amount(self, group: str) -> Node | None:
        text = self.match.groupdict().get(group)
        return wording.amount(text, self.context.long_names) if text else None

    def _runs_of_names(self, text: str) -> list[tuple[str, ...]]:
        """Such as `a, b and c`. Those within a comparison or brackets are not what is spoken of."""
        maths = Maths(text, self.context.long_names)
        runs: list[list[str]] = []
        end = 0
        for start in START.finditer(text):
            found = maths.symbol(start.start()) if start.start() >= end else None
            if not found or not (symbol := as_symbol(found.node)):
                continue
            names = [field_name(symbol.whole_name or ""), field_name(symbol.base)]
            name = next((name for name in names if name in self.context.known), None)
            if name and (not runs or not BETWEEN_NAMES.fullmatch(text[end : start.start()])):
                runs.append([])
            if name:
                runs[-1].append(name)
                end = found.end
        return [tuple(dict.fromkeys(run)) for run in runs]

    @cached_property
    def named(self) -> list[tuple[str, ...]]:
        """Runs of names: those before the phrase, the nearest first, and then those after it."""
        start = self.match.start()
        return [*self._names_between(0, start)[::-1], *self._names_between(start, None)]

    def _names_between(self, start: int, end: int | None) -> list[tuple[str, ...]]:
        text = self.sentence.text
        own = [self.match.span(group) for group in self.match.groupdict() if self.match[group]]
        counts = [match.span() for match in AS_A_COUNT.finditer(text)]
        at = self.match.start()
        brackets = [span for span in counts if text[span[0]] == "(" and span[0] < at < span[1]]
        if brackets:  # The phrase itself stands in the brackets, beside the names that it means.
            counts.remove(brackets[0])
            counts += [match.span() for match in COMPARED.finditer(text)]
        return self._runs_of_names(wording.without(text, own + counts)[start:end])

    @property
    def names_before(self) -> bool:
        return bool(self._names_between(0, self.match.start()))

    @property
    def is_of_each(self) -> bool:
        return not NOT_OF_EACH.search(self.before)

    @property
    def introduces(self) -> bool:
        """Does its sentence bring in a value of the input?"""
        return self.sentence in self.context.introducing

    def subjects(self, *, looks_ahead: bool = False) -> Subjects:
        """An adjective, as in "n distinct integers a_i", looks ahead for its subject."""
        ahead = self._runs_of_names(self.after)[:1] if looks_ahead else []
        introduced = self.context.introduced.get(self.sentence, ())
        if self.sentence.section == "legend" and self.named:
            return *ahead, *self.named
        if not self.named and not self.introduces and ALL_NUMBERS.search(self.before):
            return (self.context.everything,)
        if looks_ahead and self.sentence.section == "input":
            return *ahead, introduced, *self.named, self.context.everything
        return *ahead, *self.named, introduced, self.context.everything

    @property
    def is_adjective(self) -> bool:
        return bool(
            re.match(
                r"(?: [\w-]+){0,2} (?:integer|number|string|word|point|value|element)s?\b",
                self.after,
            )
        )

    def fact(self, kind: type[Any], **more: Any) -> Any:
        more.setdefault("subjects", self.subjects(looks_ahead=self.is_adjective))
        return kind(sentence=self.sentence, span=self.match.span(), **more)


Meaning = Callable[[Found], Iterable[Fact]]


class Phrasing:
    def __init__(self, meaning: Meaning, *patterns: str) -> None:
        self.meaning = meaning
        self.patterns = list(map(phrase, patterns))

    def facts(self, sentence: Sentence, context: Context) -> Iterator[Fact]:
        for pattern in self.patterns:
            for match in islice(pattern.finditer(sentence.text), MOST_MATCHES):
                yield from self.meaning(Found(match, sentence, context))


def _summed_terms(found: Found, start: int) -> list[Node]:
    """The n and the q of "the sum of n and the sum of q", or the n*m of "the sum of n*m"."""
    text = found.before[start:]
    maths = Maths(text, found.context.long_names)
    terms = []
    end = 0
    for at in START.finditer(text):
        term = maths.expression(at.start()) if at.start() >= end else None
        if term and any(symbols_in(term.node)):
            terms.append(term.node)
            end = term.end
    return terms


def _measured(found: Found) -> Iterator[tuple[Node, Measure, Subjects]]:
    """What a bound in words is a bound on."""
    is_length = LENGTH_BEFORE.search(found.before[-70:]) or LENGTH_AFTER.match(found.after)
    if NUMBERS_BEFORE.search(found.before) and not LENGTH_AFTER.match(found.after):
        is_length = None
    earlier = EARLIER_BOUND.match(found.before)
    own_total = SUM.search(found.before, earlier.end()) if earlier else None
    if total := own_total or SUM.search(found.before):
        terms = _summed_terms(found, total.start())
        for term in terms:
            is_summed = getattr(term, "operator", "") == "sum"
            yield (term if is_summed else apply("sum", term)), "value", ()
        if not terms:
            measure: Measure = "length" if is_length else "size"
            yield apply("sum", IT), measure, (found.context.everything,)
    elif is_length or DIGITS_AFTER.match(found.after):
        yield apply("len", IT), "length", _strings_meant(found)
    elif not OTHER_NOUN_AFTER.match(found.after) and not PRODUCT.search(found.before):
        if not found.is_of_each and not found.introduces and not found.names_before:
            return
        is_absolute = ABSOLUTE.search(found.sentence.text)
        subjects = found.subjects()
        if found.introduces and not re.search(
            r"(?:is|are|be|does|do|will) (?:an? \w+ )?$", found.before
        ):
            subjects = (found.context.introduced.get(found.sentence, ()), *subjects)
        yield (ABSOLUTE_IT if is_absolute else IT), "value", subjects


def _is_many_digits(limit: Node | None) -> bool:
    if isinstance(limit, Number):
        return limit.value > MOST_DIGITS_OF_NUMBER
    return limit is not None


def bound(*, strict: bool = False) -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        is_bare = found.match[0].lower().startswith("exceeds")
        if is_bare and not re.search(r"(?i)\b(?:neither|no|none)\b", found.before):
            return
        if found.amount("low") and found.amount("high") and LETTERS_BEFORE.search(found.before):
            return
        is_named = found.names_before and not found.introduces
        if DIGITS_AFTER.match(found.after) and _is_many_digits(found.amount("high")):
            yield found.fact(Alphabet, letters=digits, subjects=_strings_meant(found))
        for measured, measure, subjects in _measured(found):
            is_loose = (
                measured in (IT, ABSOLUTE_IT)
                and found.sentence.section != "constraints"
                and not is_named
            )
            for group, sign in ("low", ">"), ("high", "<"):
                if limit := found.amount(group):
                    tree = apply(sign if strict else sign + "=", measured, limit)
                    yield found.fact(
                        Claim, tree=tree, measure=measure, subjects=subjects, is_loose=is_loose
                    )

    return meaning


def claim(sign: str, number: int, *, modulo: int | None = None) -> Meaning:
    tree = apply(sign, apply("%", IT, Number(modulo)) if modulo else IT, Number(number))
    is_bound = sign == ">="  # A formula, where there is one, says it better.

    def meaning(found: Found) -> Iterator[Fact]:
        if not DENIED.search(found.before) and (found.is_of_each or found.is_adjective):
            subjects = found.subjects(looks_ahead=found.is_adjective)
            if is_bound and found.introduces:
                subjects = (found.context.introduced.get(found.sentence, ()),)
            yield found.fact(Claim, tree=tree, subjects=subjects, is_loose=is_bound)

    return meaning


def length(sign: str, fixed: int | None = None) -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        limit = found.amount("amount") if fixed is None else Number(fixed)
        if limit and not SUM.search(found.before):
            yield found.fact(Claim, tree=apply(sign, apply("len", IT), limit), measure="length")

    return meaning


def same_length() -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        for names in (names for names in found.subjects() if len(names) > 1):
            tree = apply("==", apply("len", IT), apply("|", Place(names[-2])))
            yield found.fact(Claim, tree=tree, measure="length", subjects=(names[-1:],))
            return

    return meaning


def rule(name: str, *, of_each: bool = False) -> Meaning:
    """With `of_each`, it is a rule on one value, which a sum of values may be said to keep too."""

    def meaning(found: Found) -> Iterator[Fact]:
        if of_each and not found.is_of_each:
            return
        is_firm = FIRM_START.match(found.match[0])
        if not DENIED.search(found.before) and (is_firm or not MAY.search(found.before)):
            argument = found.amount("amount")
            yield found.fact(Property, name=name, argument=argument)

    return meaning


def _strings_meant(found: Found) -> Subjects:
    is_named = found.names_before or found.introduces
    is_about_all = not is_named and ALL_STRINGS.search(found.before)
    return (found.context.everything,) if is_about_all else found.subjects()


def alphabet(letters: str, *, vague: bool = False) -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        yield found.fact(Alphabet, letters=letters, subjects=_strings_meant(found), is_vague=vague)

    return meaning


def ascii_codes() -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        codes = range(int(found.match["first"]), int(found.match["last"]) + 1)
        letters = "".join(chr(code) for code in codes if chr(code).isascii())
        if letters.isprintable():
            yield found.fact(Alphabet, letters=letters, subjects=_strings_meant(found))

    return meaning


def digit_range() -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        letters = digits[int(found.match["first"]) : int(found.match["last"]) + 1]
        yield found.fact(Alphabet, letters=letters, subjects=_strings_meant(found))

    return meaning


def time_of_day() -> Meaning:
    conditions = (
        apply("==", apply("len", IT), Number(len("hh:mm"))),
        apply("==", apply("_", IT, Number(3)), Quoted(":")),
        apply("==", apply("count", IT, Quoted(":")), Number(1)),
        apply("<=", apply("_", IT, Number(4)), Quoted("5")),
        apply("<=", IT, Quoted("23:59")),
    )

    def meaning(found: Found) -> Iterator[Fact]:
        yield found.fact(Alphabet, letters=digits + ":")
        yield from (found.fact(Claim, tree=tree, measure="length") for tree in conditions)

    return meaning


def _items(found: Found, piece: str) -> list[str]:
    text = re.sub(r" \([^()]{2,40}\)", "", found.match["items"])
    item = phrase(rf"({piece})(?:{{OR}}|$)")
    return [wording.unquoted(match[1]) for match in item.finditer(text)]


def listed_letters() -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        letters = _items(found, "{LETTER}")
        is_quoted = found.match["items"][0] in "`'\"" and len(found.match["items"]) > 2
        are_names = all(field_name(letter) in found.context.known for letter in letters)
        if is_quoted or (len(letters) > 1 and not are_names):
            yield found.fact(
                Alphabet, letters="".join(letters), subjects=_strings_meant(found), is_listed=True
            )

    return meaning


def choices() -> Meaning:
    return lambda found: [found.fact(Choices, words=tuple(_items(found, "{WORD}")))]


def occurs() -> Meaning:
    signs = {"exactly": "==", "only": "==", "at least": ">=", "at most": "<="}

    def meaning(found: Found) -> Iterator[Fact]:
        if times := found.amount("amount"):
            total = apply("count", IT, Quoted(wording.unquoted(found.match["letter"])))
            tree = apply(signs[found.match["sign"].lower()], total, times)
            yield found.fact(Claim, tree=tree, measure="length")

    return meaning


def letter_at(place: int) -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        letter = Quoted(wording.unquoted(found.match["letter"]))
        tree = apply("==", apply("_", IT, Number(place)), letter)
        yield found.fact(Claim, tree=tree, measure="length")

    return meaning


def decimals() -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        if isinstance(places := found.amount("amount"), Number):
            yield found.fact(Decimals, places=int(places.value))

    return meaning
