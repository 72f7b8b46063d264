"""Drawing points with whole coordinates that keep a rule, about as far apart as some drawn ones.

Each function returns as many points as it is given, or none if the box cannot hold them.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, islice

from judge.shapes.formula.functions import prime
from judge.shapes.rules.rule import width

Point = tuple[int, int]
Box = tuple[range, range]
MAX_POINTS_LEFT_TO_CHANCE = 50  # Among more, three are often in a line, and it is slow to tell.
SPARE_VERTICES = (3, 2, 1)  # A polygon is cut from one with so many times its vertices, if it fits.
SPARE_POINTS = 20  # Drawn beyond those that are missing, since some of them repeat others.


def _fitted(new: list[int], drawn: list[int], span: range) -> list[int]:
    """Stretch and move coordinates to about where the drawn ones lie, within `span`."""
    least = min(new)
    extent = max(new) - least
    if extent >= width(span):
        return []
    factor = max(1, (max(drawn) - min(drawn)) // max(extent, 1))
    start = min(min(drawn), span.stop - 1 - factor * extent)
    return [start + factor * (each - least) for each in new]


def _placed(new: Sequence[Point], drawn: Sequence[Point], box: Box) -> list[Point]:
    xs = _fitted([x for x, _ in new], [x for x, _ in drawn], box[0])
    ys = _fitted([y for _, y in new], [y for _, y in drawn], box[1])
    return list(zip(xs, ys, strict=False))


def _directions() -> Iterator[Point]:
    """Yield the directions of the upper half-plane as whole vectors, the shortest first."""
    yield 1, 0
    for length in count(1):
        for x in range(1 - length, length):
            if math.gcd(x, length - abs(x)) == 1:
                yield x, length - abs(x)


def _from_any_vertex(rng: random.Random, points: list[Point]) -> list[Point]:
    first = rng.randrange(len(points)) if points else 0
    return points[first:] + points[:first]


def convex(rng: random.Random, drawn: Sequence[Point], box: Box) -> list[Point]:
    """Sides that are sorted by direction make a convex polygon, and so do any of its vertices."""
    for spare in SPARE_VERTICES if drawn else ():
        half = (spare * len(drawn) + 1) // 2
        sides = rng.sample(list(islice(_directions(), spare * half)), half)
        sides.sort(key=lambda side: math.atan2(side[1], side[0]))
        sides += [(-x, -y) for x, y in sides]
        xs, ys = map(accumulate, zip(*sides, strict=True))
        vertices = list(zip(xs, ys, strict=True))
        kept = sorted(rng.sample(range(len(vertices)), len(drawn)))
        if points := _placed([vertices[index] for index in kept], drawn, box):
            return _from_any_vertex(rng, points)
    return []


def star_shaped(rng: random.Random, drawn: Sequence[Point], box: Box) -> list[Point]:
    """Points that are sorted by direction from their mean make a polygon, unless two tie."""
    points = set(drawn)
    missing = len(drawn) - len(points)
    for _ in range(2 * missing + SPARE_POINTS):
        if len(points) < len(drawn):
            x, y = (rng.randrange(span.start, span.stop) for span in box)
            points.add((x, y))
    sum_x = sum(x for x, _ in points)
    sum_y = sum(y for _, y in points)

    def direction(point: Point) -> float:
        return math.atan2(point[1] * len(points) - sum_y, point[0] * len(points) - sum_x)

    return _from_any_vertex(rng, sorted(points, key=direction))


def on_a_parabola(rng: random.Random, drawn: Sequence[Point], box: Box) -> list[Point]:
    """A line meets a parabola at most twice, even modulo a prime (Erdős's construction)."""
    side = min(map(width, box))
    spread = max(x for x, _ in drawn) - min(x for x, _ in drawn)
    modulus = next(filter(prime, count(max(len(drawn), min(spread, side // 2)))))
    factor = rng.randrange(1, modulus)
    shift = rng.randrange(modulus)
    xs: set[int] = set()
    while len(xs) < len(drawn):
        xs.add(rng.randrange(modulus))
    points = [(x, (factor * x * x + shift) % modulus) for x in sorted(xs)]
    return _placed(rng.sample(points, len(points)), drawn, box)
