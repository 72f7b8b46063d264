"""The bounds that the examples suggest for the numbers on one line."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from judge.shapes.infer.chance import PLENTY, is_sure_ceiling
from judge.shapes.infer.constant_bounds import End, ends_of_decimals, ends_of_whole_numbers
from judge.shapes.infer.kinds import Kinds
from judge.shapes.inputs.parser import words_in
from judge.shapes.model import Field, Line, Repeat
from judge.shapes.tables import Table

BOUNDS_TRIED = 8  # The last few numbers before a field may be its bound.
ROWS_COMPARED = 1000
# A few small values that keep recurring are codes, as 1 and 2 are for the kind of a query, and
# 0 and 1 for a colour.
LARGEST_CODE = 3
VALUES_A_CODE = 3
VALUES_TO_REACH = 5  # With so many for each possible value, a true bound would have been reached.
NEAR_FRACTION = 4  # Some place in a list of n is above n/4.
# The different pairs of a number and its bound that are needed. One count is often below another.
PAIRS_FOR_A_COUNT = 6
PAIRS_WITHIN_A_ROW = 3
# The values that are needed to say that one number is not below another, or is above it.
VALUES_FOR_ORDER = 2
ROWS_FOR_ORDER = 3
VALUES_FOR_STRICT_ORDER = 3
VALUES_FOR_STRICT_BOUND = 4
# Each pair is in order half of the time. Equal ends suggest a span, since few graphs have loops.
VALUES_FOR_SURE_ORDER = 7
SPANS_FOR_SURE_ORDER = 4
ROWS_FOR_SURE_PLACES = 2


class Relation(NamedTuple):
    """An earlier number as a bound."""

    other: Field
    is_strict: bool
    is_sure: bool = False


@dataclass
class Bounds:
    """A number lies between two constants, unless an earlier number is its bound."""

    low: End
    high: End
    seen: int
    above: Relation | None = None
    below: Relation | None = None

    @property
    def ceiling(self) -> Field | None:
        return self.below.other if self.below else None


class Setting(NamedTuple):
    """Where a line stands."""

    table: Table  # Its values in all examples, with those of the outer numbers.
    outer: Sequence[Field]  # The whole numbers before it that could be bounds.
    repeat: Repeat
    is_row: bool  # Is it all that its repeat has?


class LineBounds:
    """`of` has the bounds of each number on the line."""

    def __init__(self, line: Line, setting: Setting, kinds: Kinds) -> None:
        self.setting = setting
        self.table = setting.table
        self.kinds = kinds
        self.counts = kinds.counts
        self.of: dict[Field, Bounds] = {}
        self.beside: list[Field] = []  # The whole numbers on the line so far.
        for field in line.fields:
            if field in kinds.places:
                self.of[field] = self._bounds(field)
            if kinds.is_whole(field):
                self.beside.append(field)
        self._free_the_weight()
        for bounds in self.of.values():
            self._settle_order(bounds)
        for field in self.of:
            self._settle_ends(field)
        for field in self.of:
            self._weigh_ceiling(field)
            self._weigh_order(field)

    def pair(self) -> tuple[Field, Field] | None:
        """The first two numbers that have one outer bound, such as an edge's ends."""
        for first, second in pairwise(field for field in self.of if not field.count):
            ceiling = self.of[first].ceiling
            are_counts = first in self.counts or second in self.counts
            if ceiling and self.of[second].ceiling in (ceiling, first) and not are_counts:
                return first, second
        return None

    def _bounds(self, field: Field) -> Bounds:
        found = words_in(field, [self.table])
        if places := self.kinds.places[field]:
            return Bounds(*ends_of_decimals(found, places), len(found))
        bounds = Bounds(*ends_of_whole_numbers(found, is_count=field in self.counts), len(found))
        is_signed = bounds.low.value < 0 and not bounds.low.is_sure
        if found and not is_signed:
            bounds.below = self._upper_relation(field, bounds)
            bounds.above = self._lower_relation(field, bounds)
        return bounds

    def _possible_ceilings(self, field: Field) -> list[Field]:
        """The likeliest first: the length of its own list is not, and a low number is."""
        own_lengths = list(field.count.low.fields) if field.count else []
        times = self.setting.repeat.count.low
        if times.offset == 0:
            own_lengths += times.fields

        def doubts(other: Field) -> tuple[bool, bool, int]:
            is_in_same_row = self.setting.is_row and other in self.beside
            return is_in_same_row, other in own_lengths, sum(self.table[other])

        return sorted([*self.setting.outer, *self.beside][-BOUNDS_TRIED:], key=doubts)

    def _is_code(self, field: Field, bounds: Bounds) -> bool:
        high = bounds.high.value
        if field in self.counts:
            return False
        if field.count and (bounds.low.value, high) == (0, 1):
            return bounds.seen >= VALUES_A_CODE
        if not 1 <= bounds.low.value < high <= LARGEST_CODE:
            return False
        if bounds.seen < VALUES_A_CODE * high:
            return False
        if field.count:
            return True
        is_tree_edge = self.setting.repeat.count.low.offset == -1
        column = self.table[field]
        return not self.beside and not is_tree_edge and column != sorted(column)

    def _pairs_needed(self, field: Field, other: Field) -> int:
        if not self.setting.is_row:
            return PAIRS_FOR_A_COUNT if field in self.counts else 1
        return PAIRS_WITHIN_A_ROW if field in self.counts or other in self.beside else 1

    def _stays_far_below(self, bounds: Bounds, other: Field) -> bool:
        high = bounds.high.value
        had_its_chance = bounds.seen >= max(PLENTY, VALUES_TO_REACH * high)
        return had_its_chance and high < min(self.table[other]) - 1

    def _is_telling(self, field: Field, highest: Sequence[int], other: Field) -> bool:
        pairs = set(zip(highest[:ROWS_COMPARED], self.table[other], strict=False))
        if len(pairs) < self._pairs_needed(field, other):
            return False
        is_single = not self.setting.is_row and not field.count
        comes_near = any(NEAR_FRACTION * own > bound for own, bound in pairs)
        return is_single or comes_near or other not in self.counts

    def _upper_relation(self, field: Field, bounds: Bounds) -> Relation | None:
        highest = self.table[field]
        if field.count:
            highest = [max(items, default=0) for items in highest]
        is_code = self._is_code(field, bounds)
        for other in self._possible_ceilings(field):
            if not all(map(operator.le, highest, self.table[other])):
                continue
            is_strict = all(map(operator.lt, highest, self.table[other]))
            if (is_code and is_strict) or self._stays_far_below(bounds, other):
                continue
            if self._is_telling(field, highest, other):
                return Relation(other, is_strict)
        return None

    def _lower_relation(self, field: Field, bounds: Bounds) -> Relation | None:
        needed = ROWS_FOR_ORDER if self.setting.is_row else VALUES_FOR_ORDER
        if field.count or field in self.counts or bounds.seen < needed:
            return None
        column = self.table[field]
        for other in reversed(self.beside):
            if other in self.counts or other is bounds.ceiling:
                continue
            if all(map(operator.ge, column, self.table[other])):
                is_strict = all(map(operator.gt, column, self.table[other]))
                return Relation(other, is_strict and bounds.seen >= VALUES_FOR_STRICT_ORDER)
        return None

    def _free_the_weight(self) -> None:
        """The third number of an edge is below n only because samples have small weights."""
        pair = self.pair()
        if not pair or not self.setting.is_row:
            return
        others = [bounds for field, bounds in self.of.items() if bounds.below and field not in pair]
        if len(others) == 1 and others[0].seen < PLENTY:
            others[0].below = None

    def _settle_order(self, bounds: Bounds) -> None:
        """Two numbers with different ceilings are not the ends of one span."""
        if not bounds.above:
            return
        lower = self.of[bounds.above.other]
        if lower.ceiling is not bounds.ceiling and (lower.ceiling or bounds.seen < PLENTY):
            bounds.above = None

    def _settle_ends(self, field: Field) -> None:
        """Numbers with one ceiling all count from 0 to n-1, or all from 1 to n."""
        bounds = self.of[field]
        if not bounds.below:
            return
        if field in self.counts:
            bounds.below = bounds.below._replace(is_strict=False)
            return
        group = [
            each
            for other, each in self.of.items()
            if each.ceiling is bounds.ceiling and other not in self.counts
        ]
        low = min(each.low.value for each in group)
        is_alone = len(group) == 1 and not self.setting.is_row and not field.count
        may_be_strict = low < 1 or (is_alone and bounds.seen >= VALUES_FOR_STRICT_BOUND)
        are_strict = all(each.below and each.below.is_strict for each in group)
        bounds.below = bounds.below._replace(is_strict=may_be_strict and are_strict)
        if len(group) > 1 or not bounds.low.is_sure:
            bounds.low = End(min(low, 1), is_sure=True)

    def _is_in_pair_of_places(self, field: Field) -> bool:
        """Rows of two numbers up to n are edges or spans, unless n counts those very rows."""
        bounds = self.of[field]
        if not self.setting.is_row or field not in (self.pair() or ()):
            return False
        times = self.setting.repeat.count.low
        counts_the_rows = times.offset == 0 and bounds.ceiling in times.fields
        is_outer = bounds.ceiling in self.setting.outer
        return is_outer and not counts_the_rows and bounds.seen >= ROWS_FOR_SURE_PLACES

    def _weigh_ceiling(self, field: Field) -> None:
        bounds = self.of[field]
        if not bounds.below:
            return
        lists = self.table[field] if field.count else [[value] for value in self.table[field]]
        ceilings = self.table[bounds.below.other]
        if bounds.below.is_strict:
            ceilings = [ceiling - 1 for ceiling in ceilings]
        is_sure = self._is_in_pair_of_places(field) or is_sure_ceiling(lists, ceilings)
        bounds.below = bounds.below._replace(is_sure=is_sure)

    def _weigh_order(self, field: Field) -> None:
        bounds = self.of[field]
        if not bounds.above:
            return
        if self.setting.repeat.count.low.offset == -1:
            needed = PLENTY  # People write the lower end of a tree's edge first, from habit.
        elif bounds.above.is_strict or field not in (self.pair() or ()):
            needed = VALUES_FOR_SURE_ORDER
        else:
            needed = SPANS_FOR_SURE_ORDER
        bounds.above = bounds.above._replace(is_sure=bounds.seen >= needed)
