"""Shrink an input by its shape: drop tests, rows, items and vertices, and lower values."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from judge.shapes import numbers
from judge.shapes.checking import broken_guesses, require
from judge.shapes.cutting import Cut, Mode, cut, modes_for, referent
from judge.shapes.generate.drawing import draw
from judge.shapes.input_parser import dump, parse
from judge.shapes.model import Field, Mismatch, Part, Repeat, Rule, Shape, length_of
from judge.shapes.tables import Outer, Table, picked, rows, size, within
from judge.stress.candidate import Candidate
from judge.stress.shrink.shrinker import Shrinker, descend

Route = tuple[tuple[int, Repeat], ...]  # From the top table: a row, and the repeat to enter there.
Cell = tuple[Field, int]
MOST_PLACES = 10**6  # A larger number is lowered as a value, even if others refer to it.
COARSE_PARTS = 8
FEW, SPREAD = 100, 12  # Where pieces are quick to try, small ones are taken from this many places.
DRAWS = 500


class Dimension(NamedTuple):
    """Something that can be made shorter: a count, or a list or repeat that has none."""

    path: Route
    row: int
    part: Part
    is_count: bool


def _with_row(table: Table, row: int, one: Table) -> Table:
    return {part: [*found[:row], *one[part], *found[row + 1 :]] for part, found in table.items()}


def _replaced(table: Table, path: Route, row: int, one: Table) -> Table:
    if not path:
        return _with_row(table, row, one)
    at, repeat = path[0]
    inner = _replaced(table[repeat][at], path[1:], row, one)
    return _with_row(table, at, picked(table, [at]) | {repeat: [inner]})


class _Edits:
    def __init__(self, shape: Shape, shrinker: Shrinker, skipped: Collection[Rule]) -> None:
        self.shape, self.shrinker, self.skipped = shape, shrinker, skipped
        self.referents = {
            f: found[0] for f in shape.top.all_fields if (found := referent(f, shape))
        }

    @property
    def table(self) -> Table:
        assert self.shrinker.best.table
        return self.shrinker.best.table

    def _candidate(self, edit: Callable[[], Table]) -> Candidate | None:
        with suppress(Mismatch):
            require(self.shape, table := edit(), self.skipped)
            if self.shrinker.is_smaller(content := dump(self.shape, table)):
                return Candidate(content, table=table)
        return None

    def _first(self, edits: Iterable[Callable[[], Table]]) -> int | None:
        return self.shrinker.first(map(self._candidate, edits))

    def _at(self, path: Route) -> tuple[Repeat, Table, Outer]:
        repeat, table, outer = self.shape.top, self.table, Outer()
        for row, repeat in path:
            table, outer = table[repeat][row], within(table, row, outer)
        return repeat, table, outer

    def _dimensions(self, path: Route = ()) -> Iterator[Dimension]:
        """Outer ones come first, and a count that nothing refers to before one that is."""
        repeat, referred = self._at(path)[0], set(self.referents.values())
        own: list[tuple[Part, bool]] = [
            (p, True) for p in repeat.parts if p in self.shape.counts or p in referred
        ]
        own += [(p, False) for p in repeat.parts if (x := length_of(p)) and not x.exact]
        # Few edges can be dropped from a graph that must stay connected, until it loses vertices.
        joined = (r.span.high.fields for r in self.shape.rules if r.span and r.name == "connected")
        graphs = {field for fields in joined for field in fields}
        later, row = {p for p, _ in own} - graphs if graphs else referred, 0
        while (own or repeat.repeats) and row < rows(self._at(path)[1]):
            here = [Dimension(path, row, part, is_count) for part, is_count in own]
            yield from sorted(here, key=lambda each: (each.part in later, -self._total(each)))
            for inner in repeat.repeats:
                if self._at(path)[1][inner][row]:
                    yield from self._dimensions((*path, (row, inner)))
            row += 1

    def _total(self, dimension: Dimension) -> int:
        value = self._at(dimension.path)[1][dimension.part][dimension.row]
        total = 0 if value is None else value if dimension.is_count else size(value)
        return total if isinstance(total, int) and total <= MOST_PLACES else 0

    def _modes(self, dimension: Dimension) -> list[Mode]:
        part = dimension.part
        return modes_for(part, self.shape) if isinstance(part, Field) else ["before"]

    def _keeping(self, dimension: Dimension, kept: Sequence[int], mode: Mode) -> Table:
        path, row, part, is_count = dimension
        repeat, table, outer = self._at(path)
        one = picked(table, [row])
        if is_count and isinstance(part, Field):
            change = Cut(self.shape, part, self._total(dimension), kept, mode, repeat, one)
            one = cut(change, outer, self.skipped)
        else:
            one[part] = [picked(one[part][0], kept)]
        return _replaced(self.table, path, row, one)

    def _keep_a_piece(self, dimension: Dimension) -> None:
        """Small pieces come first: they are quick to try, even for a brute force."""
        total, focus, pieces = self._total(dimension), self.shrinker.best.focus, list[list[int]]()
        modes = self._modes(dimension)[:2]
        others = (each for each in islice(self._dimensions(), 20) if each != dimension)
        are_cheap = modes == ["before"] and all(self._total(each) <= FEW for each in others)
        for length in (1, 2, 5, *(4**power for power in range(2, 10))):
            if 3 * length > total:
                break
            near = [] if focus is None else [max(0, int(focus * total) - length + 1)]
            starts = [*near, 0, total - length]
            pieces += [[*range(start, start + length)] for start in dict.fromkeys(starts)]
            if (
                are_cheap and 1 < length <= FEW < total
            ):  # The first row often has a role of its own.
                starts = [1 + (total - length) * i // SPREAD for i in range(1, SPREAD)]
                pieces += [[0, *range(start, start + length - 1)] for start in starts]
        self._first(partial(self._keeping, dimension, *each) for each in product(pieces, modes))

    def _drop_chunks(self, dimension: Dimension, most_parts: float) -> None:
        modes, length = self._modes(dimension), (self._total(dimension) + 1) // 2

        def without(start: int, mode: Mode) -> Table:
            kept = [*range(start), *range(start + length, self._total(dimension))]
            return self._keeping(dimension, kept, mode)

        while length and length * most_parts >= self._total(dimension):
            start = 0
            while length <= (total := self._total(dimension)):
                starts = range(start, total, length if length > 3 else 1)
                place = self._first(partial(without, s, mode) for s in starts for mode in modes)
                if place is None:
                    break
                start = starts[place // len(modes)]
                length = min(length, max(1, (self._total(dimension) + 1) // 2))
            length = length // 2 if length > 3 else length - 1

    def _values(self) -> dict[Field, list[int]]:
        fields = (f for f in self.shape.top.all_fields if numbers.can_lower(f, self.shape))
        return {field: numbers.of(field, self.table) for field in fields}

    def _with_values(self, changed: dict[Field, list[int]]) -> Table:
        table = self.table
        for field, found in changed.items():
            table = numbers.put(field, table, found)
        return table

    def _lower_columns(self) -> None:
        amounts = [f for f in self._values() if numbers.is_amount(f) and f not in self.referents]
        for fields in [amounts] * (len(amounts) > 1) + [[field] for field in self._values()]:
            found = {field: numbers.of(field, self.table) for field in fields}
            self._first(
                lambda change=change, found=found: self._with_values(
                    {field: list(map(change, own)) for field, own in found.items()}
                )
                for change in numbers.lowerings([x for own in found.values() for x in own])
            )

    def _lower(self, cells: Sequence[Cell]) -> None:
        """Give these cells one value, as near to zero as will do."""
        found = {field: numbers.of(field, self.table) for field in {field for field, _ in cells}}

        def with_value(value: int) -> Table:
            changed = {field: list(own) for field, own in found.items()}
            for field, i in cells:
                changed[field][i] = value
            return self._with_values(changed)

        start = max((found[field][i] for field, i in cells), key=abs)
        if start < 0 and self._first([partial(with_value, -start)]) is not None:
            start = -start
        descend(start, 0, lambda values: self._first(partial(with_value, v) for v in values))

    def _lower_values(self) -> None:
        found = self._values()
        for field, own in found.items():
            length = len(own) // 2
            while length > 3:
                for start in range(0, len(own), length):
                    cells = [(field, i) for i in range(start, min(start + length, len(own)))]
                    self._flatten(cells)
                length //= 2
        twins: dict[tuple[object, int], list[Cell]] = {}
        for field, own in self._values().items():
            family = self.referents.get(field) if numbers.is_amount(field) else field
            for i, value in enumerate(own):
                twins.setdefault((family, value), []).append((field, i))
        for cells in twins.values():  # A bug may need two values to be equal.
            if cells[1:]:
                self._lower(cells)
        for field, own in found.items():
            for i in range(len(own)):
                self._lower([(field, i)])

    def _flatten(self, cells: Sequence[Cell]) -> None:
        field, places = cells[0][0], {i for _, i in cells}
        own = numbers.of(field, self.table)
        lows = ([low if i in places else x for i, x in enumerate(own)] for low in (0, 1))
        self._first(partial(self._with_values, {field: each}) for each in lows)

    def coarse(self) -> None:
        for dimension in self._dimensions():
            self._keep_a_piece(dimension)
            self._drop_chunks(dimension, COARSE_PARTS)

    def fine(self) -> None:
        for dimension in self._dimensions():
            self._drop_chunks(dimension, float("inf"))
        self._lower_columns()
        self._lower_values()

    def run(self) -> None:
        self.coarse()
        self._lower_columns()
        self.shrinker.repeat(self.coarse)
        self.shrinker.repeat(self.fine)


def by_shape(shape: Shape, shrinker: Shrinker, *, with_rules: bool = True) -> bool:
    """Without its rules, only a validator keeps the edits legal."""
    shrinker.check_time()
    try:
        table = shrinker.best.table or parse(shape, shrinker.best.input)
    except Mismatch:
        return False
    shrinker.best = replace(shrinker.best, table=table)
    skipped = (
        shape.rules
        if not with_rules
        else ()
        if shape.is_inferred and not shrinker.best.is_drawn
        else broken_guesses(shape, table)
    )
    _Edits(shape, shrinker, skipped).run()
    return True


def by_drawing(shape: Shape, shrinker: Shrinker) -> bool:
    """Edits end in a local minimum. A failure with fewer words may lie elsewhere."""

    def drawn(index: int) -> Candidate | None:
        with suppress(Mismatch):
            content = draw(shape, f"smaller/{index}", 1 + index * 8 // DRAWS, with_guesses=False)
            if len(content.split()) < len(before.input.split()):
                return Candidate(content, is_drawn=True)
        return None

    before = shrinker.best
    try:
        if len(before.input.split()) > 2 and shrinker.first(map(drawn, range(DRAWS))) is not None:
            by_shape(shape, shrinker)
    finally:
        shrinker.best = min(before, shrinker.best, key=lambda each: len(each.input))
    return False
