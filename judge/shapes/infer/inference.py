"""Inferring a shape from examples: find their layout, then write down what holds in all of them."""

import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from judge.shapes import shape_parser
from judge.shapes.infer import guess_rules, guess_values
from judge.shapes.infer.guess_bounds import Bounds, bounds_of, pair_in, settle, shown
from judge.shapes.infer.guess_rules import Lists
from judge.shapes.infer.guess_values import quoted
from judge.shapes.infer.layouts import find_layout
from judge.shapes.input_parser import Text, tables_of, to_numbers, words_in
from judge.shapes.model import Either, Field, Formula, Line, Repeat, Shape, Statement, Words
from judge.shapes.tables import Table, column, picked, rows, size, with_column

NAMES = {"count": "nmqk", "list": "abcd", "string": "sgh", "number": "xyzwpe"}
INDENT = "    "
CONTROLS = bytes(set(range(32)) - set(b"\n\t"))


def _joined(repeat: Repeat, parent: Table, numbers: Sequence[Field]) -> Table:
    """All the tables of a repeat as one, with a column for each outer number too."""
    inner = [(table, row) for row, table in enumerate(parent[repeat]) if table]
    own = {part: [x for table, _ in inner for x in table[part]] for part in repeat.parts}
    return own | {
        field: [x for table, row in inner for x in [parent[field][row]] * rows(table)]
        for field in numbers
    }


def _taking(branch: tuple[Statement, ...], table: Table) -> Table:
    assert isinstance(branch[0], Line)
    taken: Table = picked(table, [i for i, word in enumerate(table[branch[0].fields[0]]) if word])
    return taken


class _Description:
    def __init__(self, top: Repeat, table: Table, *, is_cautious: bool) -> None:
        self.is_cautious = is_cautious
        self.top, self.top_table = top, table
        self.places: dict[Field, int] = {}  # Of each field that is a number.
        self.lengths: dict[Field, Formula] = {}  # Of the strings whose length a number gives.
        self.bounds: dict[Field, Bounds] = {}
        self.names: dict[Field, str] = {}
        parts = (part for repeat in top.all_repeats for part in repeat.parts)
        self.counts = {field for part in parts if part.count for field in part.count.low.fields}
        self._classify(table)
        self._measure(top.body, table, [])
        # The number of tests bounds nothing within them.
        first, *rest = top.statements
        tests = rest[0] if len(rest) == 1 and isinstance(rest[0], Repeat) else None
        is_alone = isinstance(first, Line) and len(first.fields) == 1
        self.tests = top.parts[0] if tests and is_alone and tests.body[1:] else None

    def _is_whole(self, part: object) -> bool:
        return isinstance(part, Field) and self.places.get(part) == 0 and not part.count

    def _classify(self, table: Table) -> None:
        """Turn into numbers the words that are."""
        for repeat, own in tables_of(self.top, [table]):
            for field in repeat.parts:
                if isinstance(field, Field) and _is_open(field):
                    places = guess_values.places_of(words_in(field, own))
                    if places is not None or field in self.counts:
                        self.places[field] = places or 0
                        to_numbers(field, own, places or 0)

    def _are_digits(self, field: Field, table: Table, numbers: Sequence[Field]) -> bool:
        """Is it a string of digits, such as a row of a grid? Then a number gives its length."""
        found = table[field][:200] or [0]
        lengths = [len(str(value)) for value in found]
        if field in self.counts or min(found) < 0 or (max(lengths) < 4 and len(set(lengths)) < 2):
            return False
        return any(table[number][:200] == lengths for number in numbers) and max(lengths) > 2

    def _measure(self, body: Iterable[Statement], table: Table, outer: list[Field]) -> None:
        """Find what gives the length of each string."""
        numbers = list(outer)
        for each in body:
            if isinstance(each, Repeat):
                self._measure(each.body, _joined(each, table, numbers), numbers)
            for field in each.fields if isinstance(each, Line) else ():
                if self._is_whole(field) and self._are_digits(field, table, numbers):
                    del self.places[field]
                    self.top_table.update(with_column(field, self.top_table, str))
                    table[field] = list(map(str, table[field]))
                if self._is_whole(field):
                    numbers.append(field)
                elif field not in self.places and (_is_open(field) or field.is_text):
                    found = guess_values.length_formula(field, table, numbers[-6:], self.counts)
                    if found:
                        self.lengths[field] = found
                        self.counts.update(found.fields)

    def _name(self, field: Field, letters: str) -> str:
        taken = set(self.names.values())
        numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
        names = itertools.chain(letters, numbered)
        return self.names.setdefault(field, next(name for name in names if name not in taken))

    def _formula(self, formula: Formula) -> str:
        return formula.text.format(*(self.names[field] for field in formula.fields))

    def _range(self, field: Field) -> str:
        bounds = self.bounds[field]
        low = shown(bounds.low) + "?" * bounds.is_low_a_guess
        high = shown(bounds.high) + "?" * bounds.is_high_a_guess
        if (
            self.is_cautious
            and bounds.low > 1
            and (
                self.names[field] == "n"
                or any(field in each.fields for each in self.lengths.values())
            )
        ):
            low = shown(min(bounds.low, 3))
        if bounds.above:
            low = self.names[bounds.above] + "+1" * bounds.is_strictly_above
        if bounds.below:
            high = self.names[bounds.below] + "-1" * bounds.is_strictly_below
        return f"{low}..{high}"

    def _kind(self, field: Field, table: Table) -> str:
        if field in self.places:
            return self._range(field)
        words = words_in(field, [table])
        is_free = field not in self.lengths
        if is_free and not field.is_text and (choices := guess_values.choices_of(words)):
            return choices
        length = self.lengths.get(field)
        written = self._formula(length) if length else guess_values.free_length([*map(len, words)])
        return f"{guess_values.alphabet_of(words, is_text=field.is_text)}{{{written}}}"

    def _field(self, field: Field, table: Table) -> str:
        if not _is_open(field) and isinstance(field.kind, Words):
            return quoted(field.kind.choices[0]) if field.kind.choices[0] else "blank"
        role = "list" if field.count else "number" if field in self.places else "string"
        name = self._name(field, "t" if field is self.tests else NAMES[role])
        if field.count:
            exact, sizes = field.count.exact, [*map(len, table[field])]
            name += f"[{self._formula(exact) if exact else guess_values.free_length(sizes)}]"
        return f"{name}: {self._kind(field, table)}"

    def _bounds_on(self, line: Line) -> dict[Field, Bounds]:
        return {field: self.bounds[field] for field in line.fields if field in self.bounds}

    def _line(self, line: Line, table: Table, outer: list[Field], owner: Repeat) -> Iterator[str]:
        is_row = owner is not self.top and len(owner.body) == 1
        beside: list[Field] = []
        for field in filter(self.places.__contains__, line.fields):
            own = (
                *owner.count.low.fields * (owner.count.low.offset == 0),
                *(field.count.low.fields if field.count else ()),
            )
            earlier = sorted(
                (each for each in (*outer, *beside)[-8:] if each is not self.tests),
                key=lambda each: (is_row and each in beside, each in own, sum(table[each])),
            )
            self.bounds[field] = bounds_of(
                field,
                table,
                self.places[field],
                earlier,
                beside,
                self.counts,
                is_row=is_row,
                is_edge=owner.count.low.offset == -1,
            )
            beside += [field] if self._is_whole(field) else []
        settle(self._bounds_on(line), self.counts, is_row=is_row)
        pair = pair_in(self._bounds_on(line), self.counts)
        differ = pair and all(map(operator.ne, table[pair[0]], table[pair[1]]))
        if pair:
            is_span = self.bounds[pair[1]].above and not differ
            self._name(pair[0], "l" if is_span else "u")
            self._name(pair[1], "r" if is_span else "v")
        for field in line.fields:
            if field in self.counts or (
                not is_row and self._is_whole(field) and not outer + beside[1:-1]
            ):
                self._name(field, "t" if field is self.tests else NAMES["count"])
        yield ", ".join(self._field(field, table) for field in line.fields)
        if pair and differ and not self.bounds[pair[1]].is_strictly_above:
            yield f"where {self.names[pair[0]]} != {self.names[pair[1]]}"
        first = next(iter((*outer, *beside)), None)
        for field in beside if self.is_cautious and not is_row and first in self.counts else ():
            is_free = field not in self.counts and self.bounds[field].below is not first
            if first and is_free and all(map(operator.le, table[field], table[first])):
                yield f"where {self.names[field]} <= {self.names[first]}"
        for field in line.fields:
            if field.count and not self.places.get(field):
                yield from guess_rules.of_list(self._lists(field, table))
            elif field in self.lengths and not is_row:
                yield from guess_rules.of_grid(self._lists(field, table), has_letters=True)

    def _lists(self, field: Field, table: Table) -> Lists:
        lists, bounds = column(field, table, {}), self.bounds.get(field)
        if not bounds or self.places[field]:
            return Lists(self.names[field], lists)
        while bounds.below and bounds.below not in table:  # Its bound is on its own line.
            bounds = self.bounds[bounds.below]
        low = int(bounds.low)
        if bounds.below:
            spans = [range(low, n + (not bounds.is_strictly_below)) for n in table[bounds.below]]
        else:
            spans = [range(low, int(bounds.high) + 1)] * len(lists)
        return Lists(self.names[field], lists, spans, is_index=bool(bounds.below))

    def _rules_on_rows(self, repeat: Repeat, line: Line, table: Table) -> Iterator[str]:
        own = [field for field in line.fields if field in self.names]
        pair = pair_in(self._bounds_on(line), self.counts)
        if pair and self.bounds[pair[0]].below in table:
            bounds = self.bounds[pair[1]]
            is_oriented = bounds.above is pair[0] or bounds.below is pair[0]
            lists = (self._lists(field, table) for field in pair)
            yield from guess_rules.of_graph(
                *lists, is_oriented=is_oriented, may_be_tree=repeat.count.low.offset == -1
            )
            return
        found: list[str] = []
        for field in own:
            lists_ = self._lists(field, table)
            if field in self.lengths or (field.count and len(own) == 1):
                has_letters = field in self.lengths and not field.count
                found += guess_rules.of_grid(lists_, has_letters=has_letters)
            elif not field.count and field not in self.counts and not self.places.get(field):
                is_key = not own[1:] or (field is own[0] and field not in self.places)
                found += (
                    x
                    for x in guess_rules.of_list(lists_)
                    if is_key or "?" not in x or "sorted" in x
                )
        if not found and own[1:] and not any(f.count or self.places.get(f) for f in own[:2]):
            found += guess_rules.of_points(*(self._lists(field, table) for field in own[:2]))
        yield from found

    def _repeat(self, repeat: Repeat, table: Table, numbers: list[Field]) -> Iterator[str]:
        if repeat.until is None:
            yield f"repeat {self._formula(repeat.count.low)}:"
        else:
            sizes = [*map(size, table[repeat])]
            end = quoted(repeat.until) if repeat.until else "end"
            yield f"repeat {min(*sizes, 1)}..{max(*sizes, 10)}? times until {end}:"
        inner = self.lines(repeat.body, _joined(repeat, table, numbers), numbers, repeat)
        yield from (INDENT + line for line in inner)
        if len(repeat.body) == 1 and isinstance(repeat.body[0], Line):
            yield from self._rules_on_rows(repeat, repeat.body[0], table)
            return
        for field in filter(self.counts.__contains__, repeat.parts):
            assert isinstance(field, Field)
            if (most := max(map(sum, column(field, table, {})))) >= 1000:
                yield f"where sum({self.names[field]}) <= {shown(most)}?"

    def lines(
        self, body: Iterable[Statement], table: Table, outer: list[Field], owner: Repeat
    ) -> Iterator[str]:
        numbers = list(outer)
        for each in body:
            if isinstance(each, Line):
                yield from self._line(each, table, numbers, owner)
                numbers += filter(self._is_whole, each.fields)
            elif isinstance(each, Repeat):
                yield from self._repeat(each, table, numbers)
            elif isinstance(each, Either):
                names = self.names
                for branch in each.branches:
                    self.names = dict(names)
                    yield "or:" if branch is not each.branches[0] else "either:"
                    inner = self.lines(branch, _taking(branch, table), numbers, owner)
                    yield from (INDENT + line for line in inner)
                self.names = names


def _is_open(field: Field) -> bool:
    """Is it a word of the layout that may turn out to be a number or a string?"""
    return isinstance(field.kind, Words) and not field.kind.choices


def is_text(content: bytes) -> bool:
    return bool(content.strip()) and content.translate(None, CONTROLS) == content


def infer(examples: Sequence[bytes], *, is_cautious: bool = False) -> Shape | None:
    """The shape that all of the examples have, if any is found.

    Many problems need n of at least 2 or 3, so a cautious shape lets it go lower only if seen to.
    """
    if not examples or not all(map(is_text, examples)):
        return None
    found = find_layout(
        [Text(content) for content in sorted(set(examples), key=lambda x: (len(x), x))]
    )
    if not found:
        return None
    top, tables = found
    table: dict[Any, Any] = {part: [each[part][0] for each in tables] for part in top.parts}
    text = "".join(
        line + "\n"
        for line in _Description(top, table, is_cautious=is_cautious).lines(
            top.body, table, [], top
        )
    )
    return replace(shape_parser.read(text, "the inferred shape"), is_inferred=True)
