"""The bounds that the examples suggest for a number."""

import itertools
import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from judge.shapes.infer.guess_values import PLENTY
from judge.shapes.input_parser import words_in
from judge.shapes.model import Field
from judge.shapes.tables import Table


@dataclass
class Bounds:
    """A number lies between two constants, unless an earlier number is its bound."""

    low: int | Decimal
    high: int | Decimal
    seen: int
    is_low_a_guess: bool = False
    is_high_a_guess: bool = True
    above: Field | None = None
    is_strictly_above: bool = False
    below: Field | None = None
    is_strictly_below: bool = False


def _rounded_up(most: int, seen: int) -> int:
    power = 10 ** len(str(most - 1))
    return power if seen >= 10 and most * 10 >= power * 9 > 9000 else most


def _of_decimals(found: Sequence[Decimal], places: int) -> Bounds:
    low, high = (Decimal(f"{pick(found):.{places}f}") for pick in (min, max))
    return Bounds(low, high, len(found), is_low_a_guess=low != 0)


def _constants(found: Sequence[int], *, is_count: bool) -> Bounds:
    least, most, seen = min(found, default=1), max(found, default=1), len(found)
    is_marker = least == -1 and seen >= 8 and (0 not in found or most < 2 or seen >= PLENTY)
    if least < 0 and not is_marker:
        edge = _rounded_up(max(most, -least), seen)
        high = edge if most > 0 or seen < PLENTY else most and -1
        return Bounds(-edge, high, seen, is_low_a_guess=True, is_high_a_guess=high > 0)
    is_sharp = seen >= PLENTY and least < most and found.count(least) > 1
    if is_count:
        is_sure = least <= 1 or (is_sharp and least <= 3)
        high = most if is_sharp else max(most, 10)
        return Bounds(min(least, 3), _rounded_up(high, seen), seen, is_low_a_guess=not is_sure)
    is_full = seen >= max(8, 3 * (most - least + 1)) and least < most < 10
    low = least if is_sharp or seen < PLENTY else min(least, 1)
    is_sure = low <= 1 or is_sharp
    return Bounds(low, _rounded_up(most, seen), seen, not is_sure, is_high_a_guess=not is_full)


def bounds_of(
    field: Field,
    table: Table,
    places: int,
    earlier: Sequence[Field],
    beside: Sequence[Field],
    counts: Collection[Field],
    *,
    is_row: bool,
    is_edge: bool,
) -> Bounds:
    """`earlier` are the whole numbers that could bound it, the likeliest first, and `beside` are
    those on its own line. A row is a line that is repeated."""
    found = words_in(field, [table])
    if places:
        return _of_decimals(found, places)
    is_count, is_single = field in counts, not is_row and not field.count
    bounds = _constants(found, is_count=is_count)
    if not found or (bounds.low < 0 and bounds.is_low_a_guess):
        return bounds
    most = [max(each, default=0) for each in table[field]] if field.count else table[field]
    # A few small values that keep recurring, as 1 and 2 do for the kind of a query.
    is_code = not is_count and 1 <= bounds.low < bounds.high <= 3 and len(found) >= 3 * bounds.high
    is_code = is_code and bool(
        field.count or (not beside and not is_edge and found != sorted(found))
    )
    for other in earlier:
        if not all(map(operator.le, most, table[other])):
            continue
        if is_code and all(map(operator.lt, most, table[other])):
            continue
        if len(found) >= max(PLENTY, 5 * bounds.high) and bounds.high < min(table[other]) - 1:
            continue  # There were values enough to come near it.
        pairs = set(zip(most[:1000], table[other], strict=False))
        is_reached = is_single or any(4 * own > bound for own, bound in pairs)
        needed = (
            6 if is_count and not is_row else 3 if is_count or (is_row and other in beside) else 1
        )
        if len(pairs) >= needed and (is_reached or other not in counts):
            bounds.below = other
            bounds.is_strictly_below = all(map(operator.lt, most, table[other]))
            break
    for other in reversed(beside) if not field.count and not is_count else ():
        is_above = other not in counts and all(map(operator.ge, table[field], table[other]))
        if is_above and other is not bounds.below and len(found) >= 2 + is_row:
            bounds.above = other
            bounds.is_strictly_above = all(map(operator.gt, table[field], table[other]))
            break
    return bounds


def pair_in(own: Mapping[Field, Bounds], counts: Collection[Field]) -> tuple[Field, Field] | None:
    """The first two numbers on a line that have one outer bound, such as an edge's ends."""
    for u, v in itertools.pairwise(field for field in own if not field.count):
        if (
            own[u].below
            and own[v].below in (own[u].below, u)
            and u not in counts
            and v not in counts
        ):
            return u, v
    return None


def settle(own: Mapping[Field, Bounds], counts: Collection[Field], *, is_row: bool) -> None:
    """Make the bounds on a line agree, and drop those that likely hold by chance."""
    pair = pair_in(own, counts) or ()
    others = [bounds for field, bounds in own.items() if bounds.below and field not in pair]
    if is_row and pair and len(others) == 1 and others[0].seen < PLENTY:  # An edge's weight.
        others[0].below = None
    for bounds in own.values():
        other = own[bounds.above] if bounds.above else None
        if other and other.below is not bounds.below and (other.below or bounds.seen < PLENTY):
            bounds.above = None
        bounds.is_strictly_above &= bounds.seen >= 3
    for field, bounds in own.items():
        if not bounds.below or field in counts:
            bounds.is_strictly_below = False
            continue
        group = [b for f, b in own.items() if b.below is bounds.below and f not in counts]
        low = min(each.low for each in group)
        is_likely = low < 1 or (
            len(group) == 1 and not (is_row or field.count) and bounds.seen >= 4
        )
        bounds.is_strictly_below = is_likely and all(each.is_strictly_below for each in group)
        if group[1:] or bounds.is_low_a_guess:
            bounds.low, bounds.is_low_a_guess = min(low, 1), False
