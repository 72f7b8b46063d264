"""The facts that a statement's clauses state, once the layout has shown what its values are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, Quoted, apply, conjuncts
from judge.statements.counts import sum_of
from judge.statements.facts import history
from judge.statements.facts.comparisons import compared_in
from judge.statements.facts.glossary import ASKED_FOR, NUMBER_NOUNS, STRING_NOUNS, Glossary
from judge.statements.facts.huge_numbers import with_huge_numbers_as_strings
from judge.statements.facts.model import Claim, Context, Fact, Property, Unknown
from judge.statements.facts.negation import negated, negated_formula
from judge.statements.facts.predicates import (
    Predication,
    condition_of,
    joined,
    says_nothing,
)
from judge.statements.names import FieldNames
from judge.statements.parse.guards import case_in
from judge.statements.parse.parsing import Parsed
from judge.statements.parse.symbols import INDEX_LETTERS, IT, substituted, symbols_in
from judge.statements.parse.syntax import (
    EXISTS,
    NONE,
    PRONOUN,
    SOME,
    TRUE,
    AllOf,
    AnyOf,
    Compares,
    Hint,
    If,
    Meaning,
    Named,
    Not,
    OfKind,
    OneOf,
    Says,
    Subject,
    Subtask,
    Values,
    parts_of,
)
from judge.statements.variables import UNNAMED, Variable

DIRECTED = {"directed", "dag", "oriented", "unidirectional"}
MAX_FACTS = 150  # Each is put to the examples, which takes time.


def _is_range(guard: Meaning) -> bool:
    """True for `1 <= i < j <= n`, and false for `i+j > n`, which picks only some of the items."""
    terms = (t for each in parts_of(guard) if isinstance(each, Compares) for t in each.chain.terms)
    formulas = (term for term in terms if isinstance(term, Apply))
    return not any(symbol.base in INDEX_LETTERS for t in formulas for symbol in symbols_in(t))


class _ClauseReader:
    def __init__(self, names: FieldNames) -> None:
        self.names = names
        self.glossary = Glossary(names)

    def _is_about_indexes(self, clause: Meaning) -> bool:
        """True for `1 <= i < j <= n`, unless the input itself has values called i and j."""
        if any(letter in self.names.named for letter in INDEX_LETTERS):
            return False
        parts = parts_of(clause)
        return all(isinstance(each, Compares) and each.chain.is_about_indexes for each in parts)

    def _kinds(self, guard: Meaning) -> tuple[str, ...]:
        """Return the kinds of query that a guard picks, if each has a branch of the layout."""
        name, words = case_in(guard) or ("", ())
        branches = list(self.names.branches)
        if name in self.names.named or not branches:
            return ()
        ranks = guard.kinds if isinstance(guard, OfKind) else ()
        if ranks and not any(word.isdigit() for word in branches):
            numbered = {str(rank): word for rank, word in enumerate(branches, 1)}
            words = tuple(numbered.get(word, word) for word in words)
        return words if set(words) <= set(branches) else ()

    def _condition(self, clause: Meaning, context: Context) -> Node | None:
        """Return it as one formula. One on every item of a list would change its meaning there."""
        match clause:
            case AllOf(parts) | AnyOf(parts) if parts:
                trees = [self._condition(part, context) for part in parts]
                joiner = "and" if isinstance(clause, AllOf) else "or"
                return joined(joiner, trees)
            case Not(part):
                tree = self._condition(part, context)
                return tree and negated_formula(tree)
            case Compares():
                return condition_of(compared_in(context, clause))
            case OfKind(kinds) if column := self._column_of_kinds():
                return self._condition(Says((Subject((column,)),), _one_of(kinds)), context)
            case Says(subjects, predicate) if not any(map(self._is_of_every_item, subjects)):
                return condition_of(self._says(subjects, predicate, context, is_condition=True))
        return None

    def _is_of_every_item(self, subject: Subject) -> bool:
        if subject.count and subject.count != NONE:
            return False
        referents = self.glossary.referents(subject)
        has_list = any(self.names.depth(f) for each in referents for f in each.fields)
        has_letters = any(each.sort == "letter" and each.is_each for each in referents)
        return (has_list or has_letters) and (subject.is_plural or not subject.terms)

    def _column_of_kinds(self) -> Node | None:
        """Find the t of rows `t x y` that all have the same layout, whatever their kind."""
        variables = self.names.declared.variables
        called = [
            v for v in variables if v.nouns & {"type", "kind"} or v.name.lower() in ("t", "type")
        ]
        columns = [v for v in called if v.rows and not v.rows[-1].are_tests and v.starts_line]
        return IndexVariable(columns[0].name) if len(columns) == 1 else None

    def _count_of_rows(self, restriction: Meaning, context: Context) -> Node | None:
        if kinds := self._kinds(restriction):
            return sum_of(apply("rows", Quoted(word)) for word in kinds)
        tree = self._condition(restriction, context)
        match tree:
            case Apply("==", (item, Quoted(letter))) if self._is_letter(item):
                return apply("count", IndexVariable(next(symbols_in(item)).base), Quoted(letter))
        indexes = {symbol.subscripts for symbol in symbols_in(tree)} if tree else set()
        return apply("sum", tree) if tree and len(indexes - {()}) <= 1 else None

    def _is_letter(self, item: Node) -> bool:
        return [each.sort for each in self.glossary.referents(Subject((item,)))] == ["letter"]

    def _restricted(self, subject: Subject, predicate: Meaning, context: Context) -> Iterator[Fact]:
        """As in "at most 10 rows have t = 2" and "each a_i that is odd is prime"."""
        restriction = subject.restriction or predicate
        plain = replace(subject, restriction=None)
        is_of_rows = isinstance(restriction, OfKind | Compares | Says | AnyOf | AllOf)
        if subject.count and (
            not subject.restriction or predicate == EXISTS or says_nothing(predicate)
        ):
            if is_of_rows and (tally := self._count_of_rows(restriction, context)):
                yield Claim(context, substituted(subject.count, {IT: tally}))
            else:
                yield from self._predication([plain], context).quantified(restriction)
        elif subject.count:
            yield Unknown(context)
        elif is_of_rows:
            yield from self._guarded(If(restriction, Says((plain,), predicate)), context)
        else:
            either = AnyOf((Not(restriction), predicate))
            yield from self._predication([plain], context).facts(either)

    def _predication(self, subjects: Sequence[Subject], context: Context) -> Predication:
        groups = [self.glossary.referents(subject) for subject in subjects]
        referents = [each for group in groups for each in group] if all(groups) else []
        if referents and all(each.fields for each in referents):
            self.glossary.recent = referents
        return Predication(self.glossary, context, subjects[0], referents)

    def _with_history(self, rule: str, item: Node, context: Context) -> Fact:
        tree = history.history_condition(rule, item, self.names)
        return Claim(context, tree) if tree and context.kinds else Unknown(context)

    def _says(
        self,
        subjects: Sequence[Subject],
        predicate: Meaning,
        context: Context,
        *,
        is_condition: bool = False,
    ) -> Iterator[Fact]:
        first = subjects[0]
        is_formula = isinstance(predicate, OfKind | Compares)
        is_named = first.terms or (first.owner and first.owner.terms)
        is_of_answer = first.noun in ASKED_FOR or (
            context.sentence.section == "output" and not is_named
        )
        if is_of_answer:  # Any promise about the answer restricts the input.
            yield Unknown(context)
        elif isinstance(predicate, Named) and predicate.name in history.RULES:
            yield self._with_history(predicate.name, first.terms[0], context)
        elif isinstance(predicate, OfKind) and not first.count:
            if first.places or first.restriction:  # Otherwise it only lists the kinds.
                yield Unknown(context)
        elif is_formula and not first.count and not first.restriction:
            yield from self.facts(predicate, context)
        elif is_formula or any(subject.restriction for subject in subjects):
            yield from (f for each in subjects for f in self._restricted(each, predicate, context))
        else:
            predication = replace(self._predication(subjects, context), is_condition=is_condition)
            yield from predication.quantified(predicate)
            is_generic = first.noun in NUMBER_NOUNS | STRING_NOUNS and not first.owner
            if is_generic and first.is_plural and not is_condition and not first.count:
                wider = self.glossary.referents(replace(first, scope="input"))
                facts = replace(predication, context=context.loosened(), referents=wider).facts(
                    predicate
                )
                yield from (fact for fact in facts if not isinstance(fact, Property))

    def _not_all(self, clause: Meaning, context: Context) -> Iterator[Fact]:
        match clause:
            case Says(subjects, Named("equal")):
                referents = self._predication(subjects, context).referents
                names = tuple(name for each in referents for name in each.names)
                yield Property(context, names, "not all equal")
            case Says((subject,), predicate) if not subject.count:
                yield from self._says([replace(subject, count=SOME)], negated(predicate), context)
            case _:
                yield self._claim(self._condition(Not(clause), context), context)

    @staticmethod
    def _claim(tree: Node | None, context: Context) -> Fact:
        return Claim(context, tree) if tree else Unknown(context)

    def _either(self, parts: Sequence[Meaning], context: Context) -> Iterator[Fact]:
        facts = [list(self.facts(part, context)) for part in parts]
        every = [fact for own in facts for fact in own]
        columns = [fact for fact in every if isinstance(fact, Property) and fact.rule == "distinct"]
        if len(columns) == len(every) == len(parts):  # As in `x_i != x_j or y_i != y_j`.
            yield Property(context, tuple(n for f in columns for n in f.names), "distinct rows")
        elif all(facts):
            yield self._claim(self._condition(AnyOf(tuple(parts)), context), context)

    def _on_diagonal(self, clause: If, context: Context) -> Fact:
        first, second = map(IndexVariable, INDEX_LETTERS)
        tree = self._condition(clause.then, context)
        return self._claim(tree and substituted(tree, {second: first}), context)

    def _guarded(self, clause: If, context: Context) -> Iterator[Fact]:
        guard = clause.guard
        otherwise = clause.otherwise or TRUE
        if kinds := self._kinds(guard):
            others = tuple(word for word in self.names.branches if word not in kinds)
            yield from self.facts(clause.then, replace(context, kinds=kinds))
            yield from self.facts(otherwise, replace(context, kinds=others))
            return
        then_facts = [each for each in self.facts(clause.then, context) if not each.is_loose]
        other_facts = [each for each in self.facts(otherwise, context) if not each.is_loose]
        if not then_facts and not other_facts:
            return
        if self._is_about_indexes(guard) and _is_range(guard) and not other_facts:
            is_diagonal = isinstance(guard, Compares) and guard.chain.text in ("i = j", "j = i")
            yield from [self._on_diagonal(clause, context)] if is_diagonal else then_facts
            return
        cases = [guard, clause.then, *([otherwise] if other_facts else [])]
        trees = [self._condition(each, context) for each in cases]
        yield self._claim(joined("if", trees), context)

    def _introduce(self, variables: Sequence[Variable]) -> None:
        names = [each.name for each in variables]
        if any(name not in self.names.named for name in names):
            names.append(UNNAMED)
        self.glossary.introduce(names)

    def facts(self, clause: Meaning, context: Context) -> Iterator[Fact]:
        if variables := self.names.declared.introduced.get(clause):
            self._introduce(variables)
        match clause:
            case AllOf(parts):
                yield from (fact for part in parts for fact in self.facts(part, context))
            case Compares() if not self._is_about_indexes(clause):
                yield from compared_in(context, clause)
            case Says(subjects, predicate):
                yield from self._says(subjects, predicate, context)
            case Values(terms=terms, predicate=predicate):
                subject = PRONOUN if variables or not terms else Subject(terms)
                yield from self._says([subject], predicate, context)
            case AnyOf(parts):
                yield from self._either(parts, context)
            case Not(part):
                yield from self._not_all(part, context)
            case If():
                yield from self._guarded(clause, context)
            case Hint(part) | Subtask(part):
                yield from self.facts(part, context.loosened())


def _one_of(kinds: Sequence[str | int]) -> Meaning:
    return OneOf(tuple(map(str, kinds)))


def _kinds_pictured(parsed: Parsed, names: FieldNames) -> tuple[str, ...]:
    words = (token.value[0].text for token in parsed.tokens if "FORMAT" in token.keys)
    quoted = (token.value for token in parsed.tokens[:1] if "QUOTED" in token.keys)
    return tuple(word for word in (*words, *quoted) if word in names.branches)


def _in_plain_parts(fact: Fact, *, is_directed: bool) -> Iterator[Fact]:
    if isinstance(fact, Claim):
        yield from (replace(fact, tree=tree) for tree in conjuncts(fact.tree))
    elif isinstance(fact, Property) and fact.rule == "acyclic" and not is_directed:
        yield replace(fact, rule="forest")
    else:
        yield fact


def _within_limit(facts: list[Fact]) -> Iterator[Fact]:
    """The sentences whose facts are left out then count as unread."""
    ranked = sorted(facts, key=lambda fact: fact.is_loose)
    left_out = set(ranked[MAX_FACTS:])
    return (Unknown(fact.context) if fact in left_out else fact for fact in facts)


def facts_in(parsed: Sequence[Parsed], names: FieldNames) -> list[Fact]:
    """What follows the picture of a query in its paragraph is about that kind of query."""
    reader = _ClauseReader(names)
    facts: list[Fact] = []
    context = None
    for each in parsed:
        sentence = each.sentence
        kinds = _kinds_pictured(each, names)
        if context and context.sentence.line == sentence.line:
            kinds = kinds or context.kinds
        elif sentence.section != "input":
            reader.glossary.introduce([])
        context = Context(sentence, kinds=kinds)
        facts += reader.facts(each.meaning, context)
    is_directed = any(token.keys & DIRECTED for each in parsed for token in each.tokens)
    facts = [part for fact in facts for part in _in_plain_parts(fact, is_directed=is_directed)]
    return list(_within_limit(list(with_huge_numbers_as_strings(facts))))
