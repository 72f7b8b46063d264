"""The order of the boxes. All that come next take turns, so that a huge one holds up no other."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from judge.shapes.enumeration.boxes import LARGER, WIDER, Box, Dimensions
from judge.shapes.enumeration.walk import TooLarge, Walk
from judge.shapes.model import Field, Mismatch, Range, Shape
from judge.shapes.tables import Table

MAX_TRIES_IN_A_TURN = 500
MIN_TRIES_IN_A_TURN = 40  # So that a few items also get to large values.
TRIES_PER_INPUT = 30  # Beyond these, the rules reject too many, and `take` returns what it has.


def _has_few_values(field: Field) -> bool:
    has_decimals = isinstance(field.kind, Range) and field.kind.places
    return not has_decimals and not field.is_text


def can_enumerate(shape: Shape) -> bool:
    """Decimals and texts are too many, and a row may look like the line that ends its repeat."""
    has_last_line = any(repeat.until is not None for repeat in shape.top.all_repeats)
    return not has_last_line and all(map(_has_few_values, shape.top.all_fields))


class _OpenBox(NamedTuple):
    walk: Walk
    inputs: Iterator[tuple[Any, ...] | None]


class Enumerator:
    """`finished` has each box whose inputs have all been taken, with its `Walk.exceeded`."""

    def __init__(self, shape: Shape) -> None:
        self.dimensions = Dimensions(shape)
        self.finished: dict[Box, int] = {}
        self._parts = shape.top.parts
        self._open: deque[_OpenBox] = deque()
        self._begin(Box())

    @property
    def is_exhausted(self) -> bool:
        return not self._open

    def take(self, count: int) -> Table:
        """Return a table with a row for each of the next inputs, and at most `count` rows."""
        rows: list[tuple[Any, ...]] = []
        tries_left = TRIES_PER_INPUT * count
        while self._open and len(rows) < count and tries_left > 0:
            tries = min(self._tries_in_next_turn(), count - len(rows))
            rows += self._take_turn(tries)
            tries_left -= tries
        columns = zip(*rows, strict=True) if rows else [()] * len(self._parts)
        return dict(zip(self._parts, map(list, columns), strict=True))

    def give_up_largest(self) -> None:
        """Leave the box with the largest sizes unfinished, unless it is the only one."""
        if len(self._open) > 1:
            self._open.remove(max(self._open, key=lambda each: each.walk.box))

    def _tries_in_next_turn(self) -> int:
        weights = [each.walk.box.weight for each in self._open]
        return max(MIN_TRIES_IN_A_TURN, int(MAX_TRIES_IN_A_TURN * weights[0] / max(weights)))

    def _take_turn(self, tries: int) -> Iterator[tuple[Any, ...]]:
        current = self._open.popleft()
        try:
            tried = list(islice(current.inputs, tries))
        except (TooLarge, Mismatch):
            return iter(())
        if len(tried) == tries:
            self._open.append(current)
        else:
            self._finish(current.walk.box, current.walk.exceeded)
        return filter(None, tried)

    def _finish(self, box: Box, exceeded: int) -> None:
        self.finished[box] = exceeded
        for each in box.following:
            earlier = filter(None, [each.smaller, each.narrower])
            if each not in self.finished and all(map(self.finished.__contains__, earlier)):
                self._begin(each)

    def _begin(self, box: Box) -> None:
        for earlier, mark in (box.smaller, LARGER), (box.narrower, WIDER):
            if earlier and not self.finished[earlier] & mark:  # It has the same inputs.
                self._finish(box, self.finished[earlier])
                return
        walk = Walk(self.dimensions, box)
        self._open.append(_OpenBox(walk, walk.new_inputs()))
