"""Inferring a shape from examples: find their layout, then note what holds in all of them."""

import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.shapes.checking import require
from judge.shapes.expressions import Name, apply, plus
from judge.shapes.formulas import Formula, Source, constant
from judge.shapes.infer import guess_values
from judge.shapes.infer.guess_bounds import Bounds, bounds_of, pair_in, settle
from judge.shapes.infer.guess_rules import with_noticed_rules
from judge.shapes.infer.kinds import Kinds, is_open, joined, taking
from judge.shapes.infer.layouts import find_layout
from judge.shapes.input_parser import Text, parse, words_in, words_of
from judge.shapes.model import (
    Body,
    Either,
    Field,
    Kind,
    Letters,
    Line,
    Mismatch,
    Range,
    Repeat,
    Shape,
    Statement,
    Words,
    exactly,
)
from judge.shapes.rules.conditions import Condition
from judge.shapes.tables import Table, size

NAMES = {"count": "nmqk", "list": "abcd", "string": "sgh", "number": "xyzwpe"}
CONTROLS = bytes(set(range(32)) - set(b"\n\t"))
BOUNDS_TRIED = 8  # The last few numbers before a field may be its bound.
USUAL_ROWS = 10  # A repeat without a count is guessed to have at least so many rows, at times.


def _number_of_tests(top: Repeat) -> Field | None:
    match top.statements:
        case (Line((count,)), Repeat(body=(_, _, *_))):
            return count
    return None


def _source(*, is_guess: bool) -> Source:
    return Source.GUESS if is_guess else Source.EXAMPLES


class _Description:
    """Makes a shape's statements from those of a layout, and the words that it has read."""

    def __init__(self, top: Repeat, table: Table, *, is_cautious: bool) -> None:
        self.is_cautious = is_cautious
        self.top = top
        self.kinds = Kinds(top, table)
        self.tests = _number_of_tests(top)  # It bounds nothing within them.
        self.bounds: dict[Field, Bounds] = {}
        self.names = {field: field.name for field in top.all_fields if field.name}
        self.new: dict[Field, Field] = {}

    def _name(self, field: Field, letters: str) -> str:
        if field not in self.names:
            taken = set(self.names.values())
            numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
            names = itertools.chain("t" if field is self.tests else letters, numbered)
            self.names[field] = next(name for name in names if name not in taken)
        return self.names[field]

    def _length(self, formula: Formula) -> Range:
        return exactly(formula.with_fields(self.new.__getitem__))

    def _range(self, field: Field) -> Range:
        bounds = self.bounds[field]
        low = constant(bounds.low, _source(is_guess=bounds.is_low_a_guess))
        high = constant(bounds.high, _source(is_guess=bounds.is_high_a_guess))
        gives_length = any(field in each.fields for each in self.kinds.lengths.values())
        if self.is_cautious and bounds.low > 1 and (self.names[field] == "n" or gives_length):
            low = constant(min(bounds.low, 3), Source.EXAMPLES)
        if bounds.above:
            step = 1 if bounds.is_strictly_above else 0
            low = Formula(plus(Name(self.new[bounds.above]), step), Source.EXAMPLES)
        if bounds.below:
            step = -1 if bounds.is_strictly_below else 0
            high = Formula(plus(Name(self.new[bounds.below]), step), Source.EXAMPLES)
        return Range(low, high, self.kinds.places[field])

    def _kind(self, field: Field, table: Table) -> Kind:
        if field in self.kinds.places:
            return self._range(field)
        words = words_in(field, [table])
        formula = self.kinds.lengths.get(field)
        if not formula and is_open(field) and (choices := guess_values.choices_of(words)):
            return choices
        length = self._length(formula) if formula else guess_values.free_length([*map(len, words)])
        alphabet = guess_values.alphabet_of(words, is_text=field.is_text)
        return Letters(alphabet, length, Source.EXAMPLES)

    def _count(self, field: Field, table: Table) -> Range | None:
        if not field.count:
            return None
        if field.count.exact:
            return self._length(field.count.exact)
        return guess_values.free_length([*map(len, table[field])])

    def _field(self, field: Field, table: Table) -> Field:
        if isinstance(field.kind, Words) and not is_open(field):
            return field
        role = "number" if field in self.kinds.places else "string"
        name = self._name(field, NAMES["list" if field.count else role])
        self.new[field] = Field(name, self._kind(field, table), self._count(field, table))
        return self.new[field]

    def _find_bounds(self, line: Line, table: Table, outer: list[Field], owner: Repeat) -> None:
        is_row = owner is not self.top and len(owner.body) == 1
        beside: list[Field] = []
        for field in line.fields:
            if field not in self.kinds.places:
                continue
            own_lengths = [*field.count.low.fields] if field.count else []
            if owner.count.low.offset == 0:
                own_lengths += owner.count.low.fields
            earlier = [each for each in [*outer, *beside][-BOUNDS_TRIED:] if each is not self.tests]
            earlier.sort(key=lambda f: (is_row and f in beside, f in own_lengths, sum(table[f])))
            self.bounds[field] = bounds_of(
                field,
                table,
                self.kinds.places[field],
                earlier,
                beside,
                self.kinds.counts,
                is_row=is_row,
                is_edge=owner.count.low.offset == -1,
            )
            if self.kinds.is_whole(field):
                beside.append(field)

    def _condition(self, sign: str, first: Field, second: Field) -> Condition:
        tree = apply(sign, Name(self.new[first]), Name(self.new[second]))
        return Condition(tree=tree, source=Source.EXAMPLES)

    def _line(
        self, line: Line, table: Table, outer: list[Field], owner: Repeat
    ) -> Iterator[Statement]:
        is_row = owner is not self.top and len(owner.body) == 1
        counts = self.kinds.counts
        self._find_bounds(line, table, outer, owner)
        bounds = {field: self.bounds[field] for field in line.fields if field in self.bounds}
        settle(bounds, counts, is_row=is_row)
        pair = pair_in(bounds, counts)
        differ = pair and all(map(operator.ne, table[pair[0]], table[pair[1]]))
        if pair:
            is_span = bounds[pair[1]].above and not differ
            self._name(pair[0], "l" if is_span else "u")
            self._name(pair[1], "r" if is_span else "v")
        whole = list(filter(self.kinds.is_whole, line.fields))
        is_heading = not is_row and not outer and len(whole) <= 2
        for field in whole:
            if field in counts or is_heading:
                self._name(field, NAMES["count"])
        yield Line(tuple(self._field(field, table) for field in line.fields))
        if pair and differ and not bounds[pair[1]].is_strictly_above:
            yield self._condition("!=", *pair)
        first = next(iter((*outer, *whole)), None)
        if first and self.is_cautious and not is_row and first in counts:
            for field in whole:
                is_free = field not in counts and bounds[field].below is not first
                if is_free and all(map(operator.le, table[field], table[first])):
                    yield self._condition("<=", field, first)

    def _repeat(self, repeat: Repeat, table: Table, numbers: list[Field]) -> Repeat:
        if repeat.until is None:
            count = self._length(repeat.count.low)
        else:
            sizes = list(map(size, table[repeat]))
            low = constant(min([*sizes, 1]), Source.EXAMPLES)
            count = Range(low, constant(max([*sizes, USUAL_ROWS]), Source.GUESS))
        index = repeat.index and self._index(repeat.index)
        body = self.body(repeat.body, joined(repeat, table, numbers), numbers, repeat)
        return replace(repeat, count=count, body=body, index=index)

    def _index(self, old: Field) -> Field:
        assert isinstance(old.kind, Range)
        last = old.kind.high.with_fields(self.new.__getitem__)
        self.new[old] = Field(self._name(old, "ij"), Range(old.kind.low, last))
        return self.new[old]

    def _either(self, either: Either, table: Table, numbers: list[Field], owner: Repeat) -> Either:
        names = self.names
        branches = []
        for branch in either.branches:
            self.names = dict(names)  # Each branch may use the same new ones.
            branches.append(self.body(branch, taking(branch, table), numbers, owner))
        self.names = names
        return Either(tuple(branches))

    def body(
        self, old: Iterable[Statement], table: Table, outer: list[Field], owner: Repeat
    ) -> Body:
        numbers = list(outer)
        body: list[Statement] = []
        for statement in old:
            if isinstance(statement, Line):
                body += self._line(statement, table, numbers, owner)
                numbers += filter(self.kinds.is_whole, statement.fields)
            elif isinstance(statement, Repeat):
                body.append(self._repeat(statement, table, numbers))
            elif isinstance(statement, Either):
                body.append(self._either(statement, table, numbers, owner))
        return tuple(body)


def is_text(content: bytes) -> bool:
    return bool(content.strip()) and content.translate(None, CONTROLS) == content


def describe(top: Repeat, examples: Sequence[bytes], *, is_cautious: bool = False) -> Shape:
    """The layout `top`, with the bounds and rules that the examples suggest.

    Its fields keep their names, and one that comes as `Letters` stays a string. Raises Mismatch
    if an example does not fit it.
    """
    examples = _smallest_first(examples)
    words = [words_of(top, Text(content)) for content in examples]
    table: Table = {part: [each[part][0] for each in words] for part in top.parts}
    body = _Description(top, table, is_cautious=is_cautious).body(top.body, table, [], top)
    shape = Shape(replace(top, body=body))
    tables = [parse(shape, content) for content in examples]
    for each in tables:
        require(shape, each, ())
    return with_noticed_rules(shape, tables)


def _smallest_first(examples: Sequence[bytes]) -> list[bytes]:
    return sorted(set(examples), key=lambda content: (len(content), content))


def infer(examples: Sequence[bytes], *, is_cautious: bool = False) -> Shape | None:
    """The shape that all of the examples have, if any is found.

    Many problems need n of at least 2 or 3, so a cautious shape lets it go lower only if seen to.
    """
    if not examples or not all(map(is_text, examples)):
        return None
    found = find_layout(list(map(Text, _smallest_first(examples))))
    if not found:
        return None
    try:
        return describe(found[0], examples, is_cautious=is_cautious)
    except Mismatch:
        return None
