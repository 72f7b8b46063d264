"""What holds between two numbers on a line, and is written as a condition and not as a bound."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

from judge.shapes.infer.chance import PLENTY, would_meet
from judge.shapes.infer.guess_bounds import Bounds, LineBounds
from judge.shapes.model import Field


class Comparison(NamedTuple):
    first: Field
    sign: str
    second: Field
    is_sure: bool = False


def _different_ends(line: LineBounds) -> Iterator[Comparison]:
    pair = line.pair()
    if not pair:
        return
    first, second = pair
    order = line.of[second].above
    if (order and order.is_strict) or any(map(operator.eq, line.table[first], line.table[second])):
        return
    ceiling = line.of[first].ceiling
    assert ceiling
    yield Comparison(first, "!=", second, is_sure=would_meet(line.table[ceiling]))


def _doubtful_order(field: Field, bounds: Bounds) -> Iterator[Comparison]:
    """As a low end, a guess would still refuse a zero."""
    order = bounds.above
    if order and not order.is_sure and bounds.low.value <= 0:
        bounds.above = None
        yield Comparison(order.other, "<" if order.is_strict else "<=", field)


def _doubtful_strictness(field: Field, bounds: Bounds) -> Iterator[Comparison]:
    """It may be sure that k <= n, and still be chance that k was never n."""
    if bounds.seen >= PLENTY:
        return
    if bounds.above and bounds.above.is_sure and bounds.above.is_strict:
        bounds.above = bounds.above._replace(is_strict=False)
        yield Comparison(bounds.above.other, "!=", field)
    counts_from_zero = bounds.low.value < 1
    if bounds.below and bounds.below.is_sure and bounds.below.is_strict and not counts_from_zero:
        bounds.below = bounds.below._replace(is_strict=False)
        yield Comparison(field, "!=", bounds.below.other)


def take_comparisons(line: LineBounds) -> list[Comparison]:
    """The line's conditions. What they say is taken out of its bounds."""
    comparisons = list(_different_ends(line))
    for field, bounds in line.of.items():
        if not field.count:
            comparisons += _doubtful_order(field, bounds)
            comparisons += _doubtful_strictness(field, bounds)
    return comparisons
