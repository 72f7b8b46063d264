"""Edits that drop some of an input's tests, rows, items or vertices."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from judge.shapes.edits.cutting import Cut, Mode, cut, cut_free, cut_sum, modes_for
from judge.shapes.model import Field, Part, Repeat, Shape, length_of
from judge.shapes.rules.graphs import GraphRule
from judge.shapes.tables import Outer, Table, picked, rows, size, within
from judge.stress.shrink.table_editor import TableEditor

Route = tuple[tuple[int, Repeat], ...]  # From the top table: a row, and the repeat to enter there.
Repair = Mode | Field  # A field is the term of a sum that takes the loss in length.
# A cut lists every place. A count that is above this, and above the input's size too, counts
# nothing that the input holds: it is only a bound on other values.
MAX_PLACES = 10**6
PIECE_LENGTHS = (1, 2, 5, *(4**power for power in range(2, 10)))
MIN_PIECES = 3  # A piece that is more than a third of the whole is found by dropping chunks.
PIECE_MODES = 2  # Only the likeliest ways to repair a piece are tried.
FEW_ITEMS = 100  # An input with no more than these in any dimension is quick to try.
DIMENSIONS_SEEN = 20  # Enough to tell whether the others are short.
SPREAD = 12  # Where pieces are quick to try, small ones are taken from this many places.
SHORT_CHUNK = 3  # Chunks of up to so many items are tried in every length, and at every place.


class Dimension(NamedTuple):
    """Something that can be made shorter: a count, or a list or repeat with none of its own."""

    route: Route
    row: int
    part: Part
    is_count: bool


class _Location(NamedTuple):
    repeat: Repeat
    table: Table
    outer: Outer


def _with_row(table: Table, row: int, one: Table) -> Table:
    return {part: [*found[:row], *one[part], *found[row + 1 :]] for part, found in table.items()}


def _replaced(table: Table, route: Route, row: int, one: Table) -> Table:
    """The table with `one` as that row of the table at the end of the route."""
    if not route:
        return _with_row(table, row, one)
    at, repeat = route[0]
    inner = _replaced(table[repeat][at], route[1:], row, one)
    return _with_row(table, at, picked(table, [at]) | {repeat: [inner]})


def _connected_vertex_counts(shape: Shape) -> set[Field]:
    counts: set[Field] = set()
    for rule in shape.rules:
        if rule.span and isinstance(rule, GraphRule) and rule.joins_all and not rule.forbids_loops:
            counts.update(rule.span.high.fields)
    return counts


def _terms_of_length(part: Part, repeat: Repeat) -> list[Field]:
    """Return the fields of a length such as `a+b`, which is the count of neither."""
    length = length_of(part)
    fields = length.exact.fields if length and length.exact else ()
    is_compound = len(fields) > 1 and set(fields) <= set(repeat.fields)
    return list(fields) if is_compound else []


def _has_no_count(part: Part, repeat: Repeat) -> bool:
    length = length_of(part)
    return length is not None and (not length.exact or bool(_terms_of_length(part, repeat)))


def _is_read_both_ways(part: Part, shape: Shape) -> bool:
    """True for a string or a list, and for a count of one."""
    lines = (field for field in shape.line_of if field.lengths)
    return any(field is part or part in field.lengths[0].fields for field in lines)


class PartDropper:
    def __init__(self, editor: TableEditor) -> None:
        self.editor = editor
        self.shape = editor.shape
        self.indexed = set(editor.indexed_counts.values())
        self.vertex_counts = _connected_vertex_counts(self.shape)

    def dimensions(self, route: Route = ()) -> Iterator[Dimension]:
        """Outer ones come first. The table may lose rows between one and the next."""
        repeat = self._at(route).repeat
        counts = [p for p in repeat.parts if p in self.shape.counts or p in self.indexed]
        lists = [part for part in repeat.parts if _has_no_count(part, repeat)]
        if not (counts or lists or repeat.repeats):
            return
        row = 0
        while row < rows(self._at(route).table):
            here = [Dimension(route, row, part, is_count=True) for part in counts]
            here += [Dimension(route, row, part, is_count=False) for part in lists]
            yield from sorted(here, key=self._turn)
            for inner in repeat.repeats:
                if self._at(route).table[inner][row]:
                    yield from self.dimensions((*route, (row, inner)))
            row += 1

    def keep_a_piece(self, dimension: Dimension) -> None:
        """Small pieces come first: they are quick to try, even for a brute force."""
        modes = self._modes(dimension)[:PIECE_MODES]
        are_cheap = modes == ["before"] and self._are_others_short(dimension)
        pieces = self._pieces(self._total(dimension), are_cheap=are_cheap)
        self.editor.offer(
            partial(self._keeping, dimension, piece, mode) for piece, mode in product(pieces, modes)
        )

    def drop_chunks(self, dimension: Dimension, most_parts: float) -> None:
        """Drop halves, then quarters, and so on until a chunk is one of `most_parts`."""
        length = self._half(dimension)
        while length and length * most_parts >= self._total(dimension):
            length = self._drop_chunks_of(length, dimension)
            length = length // 2 if length > SHORT_CHUNK else length - 1

    def drop_mirrored_chunks(self, dimension: Dimension, most_parts: float) -> None:
        """Drop a chunk with its mirror image, which keeps a palindrome, or what is nearly one."""
        if not _is_read_both_ways(dimension.part, self.shape):
            return
        length = (self._half(dimension) + 1) // 2
        while length and 2 * length * most_parts >= self._total(dimension):
            starts = range(0, self._total(dimension) // 2 - length + 1, length)
            found = self.editor.offer(
                partial(self._without_mirrored, dimension, range(at, at + length), mode)
                for at in starts
                for mode in self._modes(dimension)[:PIECE_MODES]
            )
            if found is None:
                length //= 2

    def _drop_chunks_of(self, length: int, dimension: Dimension) -> int:
        """Returns the length at the end, which falls so as to stay within half of what is left."""
        modes = self._modes(dimension)
        start = 0
        while length <= self._total(dimension):
            step = length if length > SHORT_CHUNK else 1
            starts = range(start, self._total(dimension), step)
            location = self.editor.offer(
                partial(self._without, dimension, range(at, at + length), mode)
                for at in starts
                for mode in modes
            )
            if location is None:
                break
            start = starts[location // len(modes)]
            length = min(length, max(1, self._half(dimension)))
        return length

    def _pieces(self, total: int, *, are_cheap: bool) -> Iterator[list[int]]:
        focus = self.editor.shrinker.best.focus
        for length in PIECE_LENGTHS:
            if MIN_PIECES * length > total:
                return
            starts = [0, total - length]
            if focus is not None:  # The piece that ends where the output first goes wrong.
                starts.insert(0, max(0, int(focus * total) - length + 1))
            for start in dict.fromkeys(starts):
                yield list(range(start, start + length))
            if are_cheap and 1 < length <= FEW_ITEMS < total:
                for step in range(1, SPREAD):
                    start = 1 + (total - length) * step // SPREAD
                    # The first row often has a role of its own.
                    yield [0, *range(start, start + length - 1)]

    def _turn(self, dimension: Dimension) -> tuple[bool, int]:
        """Of those in one row, the longest goes first, unless it has a reason to wait."""
        if self.vertex_counts:
            # Few edges can be dropped from a graph that must stay connected, until it has lost
            # vertices.
            waits = dimension.part not in self.vertex_counts
        else:
            waits = dimension.part in self.indexed
        return waits, -self._total(dimension)

    def _are_others_short(self, dimension: Dimension) -> bool:
        others = (each for each in islice(self.dimensions(), DIMENSIONS_SEEN) if each != dimension)
        return all(self._total(each) <= FEW_ITEMS for each in others)

    def _at(self, route: Route) -> _Location:
        location = _Location(self.shape.top, self.editor.table, {})
        for row, repeat in route:
            outer = within(location.table, row, location.outer)
            location = _Location(repeat, location.table[repeat][row], outer)
        return location

    def _total(self, dimension: Dimension) -> int:
        """How many places it has; 0 if it cannot be cut."""
        value = self._at(dimension.route).table[dimension.part][dimension.row]
        if value is None:
            return 0
        total = value if dimension.is_count else size(value)
        most = max(MAX_PLACES, len(self.editor.shrinker.best.input))
        return total if isinstance(total, int) and total <= most else 0

    def _half(self, dimension: Dimension) -> int:
        return (self._total(dimension) + 1) // 2

    def _modes(self, dimension: Dimension) -> Sequence[Repair]:
        part = dimension.part
        if terms := _terms_of_length(part, self._at(dimension.route).repeat):
            return terms
        return modes_for(part, self.shape) if isinstance(part, Field) else ["before"]

    def _without(self, dimension: Dimension, chunk: range, mode: Repair) -> Table:
        kept = [*range(chunk.start), *range(chunk.stop, self._total(dimension))]
        return self._keeping(dimension, kept, mode)

    def _without_mirrored(self, dimension: Dimension, chunk: range, mode: Repair) -> Table:
        total = self._total(dimension)
        kept = [index for index in range(total) if min(index, total - 1 - index) not in chunk]
        return self._keeping(dimension, kept, mode)

    def _keeping(self, dimension: Dimension, kept: Sequence[int], mode: Repair) -> Table:
        part = dimension.part
        location = self._at(dimension.route)
        one = picked(location.table, [dimension.row])
        if isinstance(mode, Field):
            one = cut_sum(location.repeat, one, part, kept, mode, location.outer)
        elif dimension.is_count and isinstance(part, Field):
            change = Cut(self.shape, part, self._total(dimension), kept, mode, location.repeat, one)
            one = cut(change, location.outer, self.editor.skipped)
        else:
            one = cut_free(location.repeat, one, part, kept)
        return _replaced(self.editor.table, dimension.route, dimension.row, one)
