"""Making an output's shape from a draft, for one choice of all that the statement leaves open."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from judge.shapes.formula.expressions import Name, Node, apply
from judge.shapes.formula.formulas import Formula, Origin, constant
from judge.shapes.model import (
    Body,
    Either,
    Element,
    Field,
    Kind,
    Letters,
    Line,
    Range,
    Repeat,
    Shape,
    exactly,
)
from judge.shapes.outputs.model import ANY_COUNT, ANYTHING, INTEGER, WORD, OutputShape, word_field
from judge.shapes.rules import condition
from judge.shapes.rules.lists import Distinct
from judge.shapes.rules.rule import Rule
from judge.shapes.syntax.field_parser import in_alphabet_order
from judge.statements.counts import Unbound, formula_of_numbers
from judge.statements.output.bounds import Bound
from judge.statements.output.draft import Draft, Item
from judge.statements.output.phrases import PrintedWords
from judge.statements.variables import Declarations, Rows


class Form(NamedTuple):
    """How one item is printed."""

    kind: Kind
    length: Node | None = None  # Of its words, if it is a list.
    is_guess: bool = False


@dataclass(frozen=True)
class Choice:
    tests: Repeat | None
    rows: Rows | None  # Each has one of the words, or the items. With no count, it ends the output.
    opening: PrintedWords | None  # The words after which the items follow.
    forms: Mapping[Item, Form]
    has_unknown_rest: bool = False
    bounds: Sequence[Bound] = ()

    @property
    def is_guess(self) -> bool:
        return any(form.is_guess for form in self.forms.values())


def single_numbers(shape: Shape | None, tests: Repeat | None) -> list[Field]:
    repeats = filter(None, [shape.top if shape else None, tests])
    fields = (field for repeat in repeats for field in repeat.fields)
    return [field for field in fields if field.is_number and not field.count]


def name_items(draft: Draft, declared: Declarations) -> None:
    """A name that the input has too stays, since the output's then hides it."""
    spare = replace(declared, taken_names={*declared.taken_names})
    spare.taken_names.update(item.variable.name for item in draft.items)
    is_one_value = len(draft.items) == 1 and not draft.items[0].variable.is_list
    for item in draft.items:
        variable = item.variable
        variable.name = variable.name or (
            "result" if is_one_value else spare.spare_name(variable.role)
        )


class _Builder:
    def __init__(self, choice: Choice, shape: Shape | None) -> None:
        self.choice = choice
        self.numbers = single_numbers(shape, choice.tests)
        self.fields: dict[Item, Field] = {}

    def length(self, count: Node | None) -> Range:
        formula = formula_of_numbers(count, self.numbers) if count else None
        if not formula:
            raise Unbound
        return exactly(formula)

    def _bounds(self, item: Item, kind: str) -> list[Bound]:
        return [each for each in self.choice.bounds if each.item is item and each.kind == kind]

    def _limits(self, item: Item, sign: str) -> Iterator[Formula]:
        limits = (each.limit for each in self._bounds(item, sign) if each.limit)
        formulas = (formula_of_numbers(limit, self.numbers) for limit in limits)
        return filter(None, formulas)

    def _kind(self, item: Item, form: Form) -> Kind:
        letters = [each.letters for each in self._bounds(item, "letters")]
        length = item.variable.count and formula_of_numbers(item.variable.count, self.numbers)
        if form.kind is WORD and letters and length and not form.length:
            return Letters(in_alphabet_order(set(letters[0])), exactly(length), Origin.STATEMENT)
        if form.kind is not INTEGER:
            return form.kind
        if form.length and self._bounds(item, "permutation"):
            return Range(constant(1, Origin.STATEMENT), self.length(form.length).low)
        low = next(self._limits(item, ">="), INTEGER.low)
        high = next(self._limits(item, "<="), INTEGER.high)
        return INTEGER if (low, high) == (INTEGER.low, INTEGER.high) else Range(low, high)

    def _field(self, item: Item) -> Field:
        form = self.choice.forms[item]
        count = self.length(form.length) if form.length else None
        field = Field(item.variable.name, self._kind(item, form), count)
        self.fields[item] = field
        if isinstance(field.kind, Range) and not field.kind.places and not count:
            self.numbers = [each for each in self.numbers if each.name != field.name] + [field]
        return field

    def _rules(self, item: Item) -> Iterator[Rule]:
        field = self.fields[item]
        if field.count and (self._bounds(item, "distinct") or self._bounds(item, "permutation")):
            yield Distinct.on([field], (), source=Origin.STATEMENT)
        earlier = self.numbers[: self.numbers.index(field)] if field in self.numbers else None
        for other in self._limits(item, "!="):
            if earlier is not None and set(other.fields) <= set(earlier):
                yield condition(apply("!=", other.tree, Name(field)), Origin.STATEMENT)

    def _lines(self, items: Sequence[Item]) -> Iterator[Element]:
        for _, together in groupby(items, lambda item: item.phrase):
            own = list(together)
            yield Line(tuple(map(self._field, own)))
            yield from (rule for item in own for rule in self._rules(item))

    def values(self) -> Iterator[Element]:
        def rows_of(item: Item) -> Rows | None:
            return next((each for each in item.variable.rows if each is not self.choice.rows), None)

        for rows, together in groupby(self.choice.forms, rows_of):
            if not rows or self._counts_tests(rows):
                yield from self._lines(list(together))
                continue
            outside = self.numbers
            yield Repeat(self.length(rows.count), tuple(self._lines(list(together))))
            self.numbers = outside
        if self.choice.has_unknown_rest:
            yield ANYTHING

    def _counts_tests(self, rows: Rows) -> bool:
        """True for the t of "print t lines"."""
        tests = self.choice.tests
        formula = rows.count and formula_of_numbers(rows.count, self.numbers)
        return bool(tests and formula and formula.text == tests.count.text)


def _word_line(phrase: PrintedWords) -> Line:
    return Line(tuple(map(word_field, phrase.words)))


def built(
    draft: Draft, choice: Choice, shape: Shape | None, optima: Sequence[Item]
) -> OutputShape | None:
    """Return None if a count names something that is not known where it is needed."""
    builder = _Builder(choice, shape)
    try:
        count = builder.length(choice.rows.count) if choice.rows and choice.rows.count else None
        values: Body = tuple(builder.values())
    except Unbound:
        return None
    lines = {phrase: _word_line(phrase) for phrase in draft.words.values()}
    branches: list[Body] = [(line,) for each, line in lines.items() if each is not choice.opening]
    if choice.opening:
        branches.append((lines[choice.opening], *values))
    elif values:
        branches.append(values)
    if not branches:
        return None
    body: Body = (Either(tuple(branches)),) if branches[1:] else branches[0]
    if choice.rows:
        body = (Repeat(count, body) if count else Repeat(ANY_COUNT, body, until=""),)
    fixed = {field for each, line in lines.items() if each.is_fixed for field in line.fields}
    fixed.update(field for item, field in builder.fields.items() if item in optima)
    return OutputShape(body, shape, choice.tests, frozenset(fixed))
