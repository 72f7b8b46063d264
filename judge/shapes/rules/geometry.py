"""Rules on points of the plane, which are the rows of two fields; and on segments of a line."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from judge.shapes.formula.expressions import Node, Number, apply
from judge.shapes.model import Field, Repeat
from judge.shapes.numbers import is_amount
from judge.shapes.rules import point_drawing
from judge.shapes.rules.lists import spread
from judge.shapes.rules.point_drawing import Point
from judge.shapes.rules.rule import NamedRule, Supply, span_of, width
from judge.shapes.tables import Row

MIN_VERTICES = 3
Side = tuple[Point, Point]


def _turn(start: Point, first: Point, second: Point) -> int:
    """Positive if `second` lies to the left of the line from `start` through `first`."""
    x, y = start
    return (first[0] - x) * (second[1] - y) - (first[1] - y) * (second[0] - x)


def _sides(points: Sequence[Point]) -> list[Side]:
    return list(pairwise([*points, points[0]]))


def _go_round_once(vectors: Sequence[Point]) -> bool:
    """True if each vector is to the left of the last, and together they make one full turn."""
    pairs = _sides(vectors)
    if not all(_turn((0, 0), first, second) > 0 for first, second in pairs):
        return False
    return sum(first < (0, 0) < second for first, second in pairs) == 1


def _is_seen_from_centre(points: Sequence[Point]) -> bool:
    """True for a star-shaped polygon around the mean of its vertices, which is quick to tell."""
    count = len(points)
    sum_x, sum_y = map(sum, zip(*points, strict=True))
    return _go_round_once([(x * count - sum_x, y * count - sum_y) for x, y in points])


def _meet(first: Side, second: Side) -> bool:
    def straddles(side: Side, line: Side) -> bool:
        return _turn(*line, side[0]) * _turn(*line, side[1]) <= 0

    overlap = max(min(first), min(second)) <= min(max(first), max(second))
    return overlap and straddles(first, second) and straddles(second, first)


def _has_crossing(sides: Sequence[Side]) -> bool:
    """True if two sides that are not neighbours meet. Only those that overlap in x are tried."""
    active: list[int] = []
    for index in sorted(range(len(sides)), key=lambda each: min(sides[each])):
        active = [other for other in active if max(sides[other]) >= min(sides[index])]
        apart = (other for other in active if 1 < abs(other - index) < len(sides) - 1)
        if any(_meet(sides[index], sides[other]) for other in apart):
            return True
        active.append(index)
    return False


class _PairRule(NamedRule):
    lists = 2

    @classmethod
    def suits(cls, field: Field, depth: int) -> bool:
        return depth == 1 and is_amount(field)

    def _pairs(self, row: Row) -> list[Point]:
        return list(zip(*self.lists_in(row), strict=False))

    def _put(self, row: Row, pairs: Sequence[Point]) -> None:
        if len(pairs) == len(row[self.arguments[0]]):
            row.put(self.arguments[0], [first for first, _ in pairs])
            row.put(self.arguments[1], [second for _, second in pairs])

    def _spans(self, row: Row, repeat: Repeat) -> point_drawing.Box:
        inner = set(repeat.all_fields) - set(repeat.fields)
        xs, ys = (row.whole_numbers(span_of([field], inner)) for field in self.arguments)
        return xs, ys


class Polygon(_PairRule):
    """The points go counterclockwise round a polygon whose sides meet only at their common ends."""

    name = "polygon"
    example = "polygon(x, y)"

    def holds(self, row: Row) -> bool:
        points = self._pairs(row)
        if len(points) < MIN_VERTICES or len(set(points)) < len(points):
            return False
        if _is_seen_from_centre(points):
            return True
        sides = _sides(points)
        area = sum(_turn((0, 0), *side) for side in sides)
        return area > 0 and not _has_crossing(sides)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        box = self._spans(row, repeat)
        self._put(row, point_drawing.star_shaped(supply.rng, self._pairs(row), box))

    def needs(self, count: Node) -> Iterator[Node]:
        yield apply(">=", count, Number(MIN_VERTICES))


class Convex(Polygon):
    """The points go counterclockwise round a polygon in which every angle is below 180 degrees."""

    name = "convex"
    example = "convex(x, y)"

    def holds(self, row: Row) -> bool:
        points = self._pairs(row)
        if len(points) < MIN_VERTICES:
            return False
        return _go_round_once([(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in _sides(points)])

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        box = self._spans(row, repeat)
        self._put(row, point_drawing.convex(supply.rng, self._pairs(row), box))


def _has_two_in_one_direction(start: Point, others: Sequence[Point]) -> bool:
    """Equal slopes give equal floats, so exact ones are needed only where two floats are equal."""
    x, y = start
    slanted = [(other_y - y, other_x - x) for other_x, other_y in others if other_x != x]
    if len(others) - len(slanted) > 1:
        return True
    if len({rise / run for rise, run in slanted}) == len(slanted):
        return False
    return len({Fraction(rise, run) for rise, run in slanted}) < len(slanted)


class NoThreeCollinear(_PairRule):
    """The points differ, and no line goes through three of them."""

    name = "no_three_collinear"
    example = "no_three_collinear(x, y)"

    def holds(self, row: Row) -> bool:
        points = self._pairs(row)
        if len(set(points)) < len(points):
            return False
        starts = enumerate(points, 1)
        return not any(_has_two_in_one_direction(start, points[after:]) for after, start in starts)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        same_points = (rule for rule in repeat.rules if set(rule.fields) == set(self.fields))
        if any(isinstance(rule, Polygon) for rule in same_points):
            return  # Its order would be lost.
        drawn = self._pairs(row)
        if len(drawn) > point_drawing.MAX_POINTS_LEFT_TO_CHANCE or not self.holds(row):
            box = self._spans(row, repeat)
            self._put(row, point_drawing.on_a_parabola(supply.rng, drawn, box))


class Disjoint(_PairRule):
    """No number lies in two of the segments from l to r."""

    name = "disjoint"
    example = "disjoint(l, r)"

    def holds(self, row: Row) -> bool:
        in_order = pairwise(sorted(self._pairs(row)))
        return all(end < start for (_, end), (start, _) in in_order)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        starts, ends = self._spans(row, repeat)
        span = range(starts.start, ends.stop)
        drawn = sorted(number for pair in self._pairs(row) for number in pair)
        if self.holds(row) or len(drawn) > width(span):
            return
        numbers = spread(drawn, span)
        segments = list(zip(numbers[::2], numbers[1::2], strict=True))
        self._put(row, supply.rng.sample(segments, len(segments)))
