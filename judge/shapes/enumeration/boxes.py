"""A box holds the inputs whose sizes and values are within two limits."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from judge.shapes.model import Field, Letters, Range, Repeat, Shape
from judge.shapes.ranges import extreme_value

MAX_SIZE_LEVEL = 30  # No search gets through the inputs of two values at a greater size.
MAX_WIDTH = 10**6
WIDTH_GROWTH = 1.26  # The box of three numbers then doubles from one width to the next.
MAX_SQUARE_RATIO = 2  # Of the longer side of a box to the shorter, while it counts as square.
UNBOUNDED = 10**30  # Stands in for an end that cannot be told.

# An input has these marks if it lies outside the next smaller box, or the next narrower one.
LARGER = 1
WIDER = 2


def _widths() -> Iterator[int]:
    width = 2
    while width <= MAX_WIDTH:
        yield width
        width = max(width + 1, int(width * WIDTH_GROWTH))


WIDTHS = tuple(_widths())  # How many values a field takes, at each level.


class Box(NamedTuple):
    size_level: int = 0  # How far above 1, or above its least, a size may be.
    width_level: int = 0

    @property
    def smaller(self) -> "Box | None":
        return self._replace(size_level=self.size_level - 1) if self.size_level else None

    @property
    def narrower(self) -> "Box | None":
        return self._replace(width_level=self.width_level - 1) if self.width_level else None

    @property
    def following(self) -> Iterator["Box"]:
        if self.size_level < MAX_SIZE_LEVEL:
            yield self._replace(size_level=self.size_level + 1)
        if self.width_level + 1 < len(WIDTHS):
            yield self._replace(width_level=self.width_level + 1)

    @property
    def marks_of_new_inputs(self) -> int:
        """An input with these marks is in no box that comes before this one."""
        return (LARGER if self.smaller else 0) | (WIDER if self.narrower else 0)

    @property
    def sides(self) -> tuple[int, int]:
        return self.size_level + 1, WIDTHS[self.width_level]

    @property
    def weight(self) -> float:
        """Its share of the effort. A box about as wide as large has every order of its items."""
        ratio = max(self.sides) / min(self.sides)
        return min(1, MAX_SQUARE_RATIO / ratio) ** 2

    def sizes(self, widest: range) -> range:
        stop = max(widest.start, 1) + self.size_level + 1
        return range(widest.start, min(widest.stop, stop))

    def values(self, widest: range) -> range:
        """Return the values that are nearest to zero."""
        width = WIDTHS[self.width_level]
        start = max(widest.start, min(-((width - 1) // 2), widest.stop - width))
        return range(start, min(widest.stop, start + width))

    def letters(self, kind: Letters) -> str:
        return kind.alphabet[: WIDTHS[self.width_level]]


def widest_range(bounds: Range) -> range:
    """Return the whole numbers that the bounds allow in any input."""
    low = extreme_value(bounds.low.tree, highest=False)
    high = extreme_value(bounds.high.tree, highest=True)
    start = -UNBOUNDED if low is None else int(low)
    return range(start, UNBOUNDED if high is None else int(high) + 1)


class Dimensions:
    """Which ranges of a shape a box limits as sizes, and which as values."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        # The vertices of a graph and the items of a permutation follow from their count.
        self.spanning = {field for rule in shape.rules if rule.span for field in rule.fields}

    @cached_property
    def sizes(self) -> dict[tuple[Field | Repeat, Range], range]:
        found: dict[tuple[Field | Repeat, Range], range] = {}
        for part in self.shape.parts:
            bounds = [length for length in part.lengths if not length.exact]
            if isinstance(part, Field) and part in self.shape.counts:
                assert isinstance(part.kind, Range)
                bounds.append(part.kind)
            for each in bounds:
                widest = widest_range(each)
                found[part, each] = range(max(widest.start, 0), widest.stop)
        return found

    @cached_property
    def values(self) -> dict[Field, range]:
        others = self.shape.counts | self.spanning
        fields = (field for field in self.shape.line_of if field not in others)
        return {
            field: widest_range(field.kind) for field in fields if isinstance(field.kind, Range)
        }
