"""Edits that move an input's numbers towards zero, and its letters towards the first."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from judge.shapes import numbers
from judge.shapes.model import Field
from judge.shapes.tables import Table
from judge.stress.shrink.shrinker import descend
from judge.stress.shrink.table_editor import TableEditor

Cell = tuple[Field, int]  # A field, and a place among all of its values.
Columns = dict[Field, list[int]]
SHORT_RUN = 3  # A run of no more values than these is lowered one value at a time.
MAX_COUPLED_CELLS = 12  # Only so many of the largest values are tried in pairs.


def _sign(value: int) -> int:
    return 1 if value > 0 else -1


def _couplings(first: int, second: int) -> Iterator[tuple[int, int]]:
    """Yield steps that take the first value towards zero, and keep a relation to the second."""
    if not first:
        return
    step = _sign(first)
    yield step, step  # Their difference.
    yield step, -step  # Their sum.
    if (divisor := math.gcd(first, second)) > 1:
        yield first // divisor, second // divisor  # Their ratio.


class ValueLowerer:
    def __init__(self, editor: TableEditor) -> None:
        self.editor = editor
        shape = editor.shape
        self.fields = [field for field in shape.top.all_fields if numbers.can_lower(field, shape)]

    def lower_columns(self) -> None:
        """Change all the values of a field at once. First, those of all the plain amounts."""
        indices = self.editor.indexed_counts
        amounts = [f for f in self.fields if numbers.is_amount(f) and f not in indices]
        if len(amounts) > 1:
            self._lower_together(amounts)
        for field in self.fields:
            self._lower_together([field])

    def lower_cells(self) -> None:
        """Flatten runs of values, then lower equal values together, and then each by itself."""
        lengths = {field: len(column) for field, column in self._columns(self.fields).items()}
        for field, total in lengths.items():
            length = total // 2
            while length > SHORT_RUN:
                for start in range(0, total, length):
                    self._flatten(field, range(start, start + length))
                length //= 2
        for cells in self._twins():
            self._lower(cells)
        for field, total in lengths.items():
            for index in range(total):
                self._lower([(field, index)])

    def lower_coupled(self) -> None:
        """Move several values at once, since a bug may rest on their difference, sum or ratio."""
        columns = self._columns(self.fields)
        values = {(f, i): value for f, own in columns.items() for i, value in enumerate(own)}
        by_size = sorted(values, key=lambda cell: -abs(values[cell]))
        largest = set(by_size[:MAX_COUPLED_CELLS])
        cells = [cell for cell, value in values.items() if cell in largest and value]
        large = [cell for cell in cells if abs(values[cell]) >= abs(values[by_size[0]]) / 2]
        if len(large) > 2:
            self._slide(large, [_sign(values[large[0]])] * len(large))
        for pair in combinations(cells, 2):
            for steps in _couplings(*self._values(pair)):
                self._slide(pair, steps)

    def _values(self, cells: Sequence[Cell]) -> list[int]:
        return [numbers.of(field, self.editor.table)[index] for field, index in cells]

    def _with_values(self, cells: Sequence[Cell], values: Sequence[int]) -> Table:
        changed = self._columns(list({field for field, _ in cells}))
        for (field, index), value in zip(cells, values, strict=True):
            changed[field][index] = value
        return self._with_columns(changed)

    def _slide(self, cells: Sequence[Cell], steps: Sequence[int]) -> None:
        """Subtract the steps from the cells as often as will do, and until the first is zero."""
        start = self._values(cells)
        most = start[0] // steps[0]

        def short_by(distance: int) -> Table:
            pairs = zip(start, steps, strict=True)
            return self._with_values(cells, [old - (most - distance) * step for old, step in pairs])

        def try_distances(distances: Sequence[int]) -> int | None:
            return self.editor.offer(partial(short_by, distance) for distance in distances)

        if most > 0 and try_distances([most - 1]) is not None:
            descend(most - 1, 0, try_distances)

    def _columns(self, fields: Sequence[Field]) -> Columns:
        return {field: numbers.of(field, self.editor.table) for field in fields}

    def _with_columns(self, changed: Columns) -> Table:
        table = self.editor.table
        for field, column in changed.items():
            table = numbers.put(field, table, column)
        return table

    def _lower_together(self, fields: Sequence[Field]) -> None:
        columns = self._columns(fields)

        def lowered(change: Callable[[int], int]) -> Table:
            return self._with_columns({f: list(map(change, own)) for f, own in columns.items()})

        values = [value for column in columns.values() for value in column]
        self.editor.offer(partial(lowered, change) for change in numbers.lowerings(values))

    def _flatten(self, field: Field, indices: range) -> None:
        column = numbers.of(field, self.editor.table)

        def flattened(low: int) -> Table:
            flat = [low if index in indices else value for index, value in enumerate(column)]
            return self._with_columns({field: flat})

        self.editor.offer(partial(flattened, low) for low in (0, 1))

    def _twins(self) -> list[list[Cell]]:
        """Groups of cells with one value and one meaning. A bug may need them to be equal."""
        groups: dict[tuple[Field | None, int], list[Cell]] = {}
        for field, column in self._columns(self.fields).items():
            meaning = self.editor.indexed_counts.get(field) if numbers.is_amount(field) else field
            for index, value in enumerate(column):
                groups.setdefault((meaning, value), []).append((field, index))
        return [cells for cells in groups.values() if len(cells) > 1]

    def _lower(self, cells: Sequence[Cell]) -> None:
        """Give these cells one value, as near to zero as will do."""

        def try_values(values: Sequence[int]) -> int | None:
            edits = (partial(self._with_values, cells, [value] * len(cells)) for value in values)
            return self.editor.offer(edits)

        columns = self._columns(list({field for field, _ in cells}))
        start = max((columns[field][index] for field, index in cells), key=abs)
        if start < 0 and try_values([-start]) is not None:
            start = -start
        descend(start, 0, try_values)
