"""Rules on the items of a list, or on the rows of a repeat."""

import math
import operator
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import Any, ClassVar

from judge.shapes import ranges
from judge.shapes.formula.expressions import Name, Node, apply, plus
from judge.shapes.formula.formulas import Origin
from judge.shapes.formula.functions import leaves
from judge.shapes.model import Field, Letters, Range, Repeat
from judge.shapes.rules.rule import NamedRule, Supply, Turn, sure_if, width
from judge.shapes.tables import Row, joined, picked, size

MIN_ITEMS = 3  # Any two items are in some order, and are usually different.
SURE_COLLISIONS = 3  # Items are distinct by rule if chance would have made this many pairs equal.
REDRAWS = 12  # Of a whole list, in search of items that are new.


def _are_telling(lists: Sequence[Any]) -> bool:
    is_long_enough = max(map(len, lists)) >= MIN_ITEMS
    return is_long_enough and any(len(set(_keys([items]))) > 1 for items in lists)


def _keys(lists: Sequence[Any]) -> list[Any]:
    """What `distinct` compares: the items of one list, or the rows of several."""
    hashable = [
        list(map(tuple, items)) if items and isinstance(items[0], list) else items
        for items in lists
    ]
    if len(hashable) == 1:
        return list(hashable[0])
    return list(zip(*hashable, strict=False))


def first_places(keys: Sequence[Any]) -> list[int]:
    """The place at which each key first occurs."""
    firsts: dict[Any, int] = {}
    for index, key in enumerate(keys):
        firsts.setdefault(key, index)
    return list(firsts.values())


def would_collide(counts: Sequence[int], choices: Sequence[int]) -> bool:
    """Would lists of so many items, each picked among so many, have had repeats by chance?"""
    pairs = zip(counts, choices, strict=True)
    return sum(math.comb(count, 2) / max(among, 1) for count, among in pairs) >= SURE_COLLISIONS


def spread(items: list[int], span: range) -> list[int]:
    """The items, moved apart as little as will make them different within `span`."""
    order = sorted(range(len(items)), key=items.__getitem__)
    result = list(items)
    floor = span.start
    for rank, index in enumerate(order):
        ceiling = span.stop - (len(items) - rank)
        result[index] = min(max(items[index], floor), ceiling)
        floor = result[index] + 1
    return result


class Distinct(NamedRule):
    """No item occurs twice; with several lists, no row of them does."""

    name = "distinct"
    example = "distinct(a)"
    lists = None
    turn = Turn.REPEATS

    def holds(self, row: Row) -> bool:
        lists = self.lists_in(row)
        return len(set(_keys(lists))) == len(lists[0])

    def _own_span(self, row: Row, repeat: Repeat) -> range | None:
        """The values of its one list, if they are whole numbers on which nothing else depends."""
        field, *others = self.arguments
        kind = field.kind
        if others or not isinstance(kind, Range) or kind.places:
            return None
        if (field.count and field not in row.table) or not set(kind.fields) <= set(row.known):
            return None
        bounds = (each.kind for each in repeat.all_fields if isinstance(each.kind, Range))
        if any(field in each.fields for each in bounds):
            return None
        return row.whole_numbers(kind)

    def _top_up(self, row: Row, supply: Supply) -> None:
        """Draw more items or rows, and put those that are new in place of the repeats."""
        part = row.list_holding(self.arguments[0])
        if not part or (isinstance(part, Field) and self.arguments[1:]):
            return
        if isinstance(part, Repeat) and part.index:  # A row suits only its own place.
            return
        column = row.table[part]
        drawn = column[row.index]
        for _ in range(REDRAWS):
            column[row.index] = joined(column[row.index], supply.again(part, row))
            self.repair(row)
            if size(column[row.index]) >= size(drawn):
                column[row.index] = picked(column[row.index], range(size(drawn)))
                return
        column[row.index] = drawn

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        if self.holds(row):
            return
        field = self.arguments[0]
        if isinstance(field.kind, Letters) and isinstance(text := row[field], str):
            if len(text) <= len(field.kind.alphabet):
                row.put(field, "".join(supply.rng.sample(field.kind.alphabet, len(text))))
        elif span := self._own_span(row, repeat):
            row.put(field, spread(row[field], span))
        else:
            self._top_up(row, supply)

    def repair(self, row: Row) -> None:
        first, *others = self.arguments
        if first not in row.table or not others:
            row.keep(first, first_places(_keys(self.lists_in(row))))

    def needs(self, count: Node) -> Iterator[Node]:
        choices: list[Node] = []
        for field in self.arguments:
            kind = field.kind
            if not isinstance(kind, Range) or kind.places:
                return
            own = self.arguments
            low = ranges.extreme(Name(field), own, highest=False)
            high = ranges.extreme(Name(field), own, highest=True)
            if not low or not high:
                return
            choices.append(plus(apply("-", high, low), 1))
        yield apply("<=", count, reduce(partial(apply, "*"), choices))

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        lists = [self.lists_in(row) for row in rows]
        counts = [len(own[0]) for own in lists]
        if max(counts) < MIN_ITEMS:
            return None
        if not all(isinstance(field.kind, Range) for field in self.arguments):
            return Origin.GUESS
        choices = math.prod(_values_between_ends(list(each)) for each in zip(*lists, strict=True))
        return sure_if(would_collide(counts, [choices] * len(counts)))


def _values_between_ends(lists: list[Any]) -> int:
    numbers = list(leaves(lists))
    return int(max(numbers, default=0) - min(min(numbers, default=0), 1)) + 1


class Sorted(NamedRule):
    """The items never fall."""

    name = "sorted"
    example = "sorted(a)"
    turn = Turn.ORDER
    falls: ClassVar[bool] = False
    # How many orders the items could have had. Three items are sorted one time in six.
    TELLING_ORDERS = 7
    SURE_ORDERS = 10**6
    MAX_COUNTED = 20  # Of a list's different items; more only make a sure thing surer.

    def holds(self, row: Row) -> bool:
        (items,) = self.lists_in(row)
        return all(map(operator.ge if self.falls else operator.le, items, items[1:]))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        field = self.arguments[0]
        items = row[field]
        holder = row.list_holding(field)
        if isinstance(holder, Repeat) and holder.index:  # Its rows must stay in their places.
            row.put(field, sorted(items, reverse=self.falls))
        else:
            row.keep(field, sorted(range(len(items)), key=items.__getitem__, reverse=self.falls))

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        lists = [row[self.arguments[0]] for row in rows]
        if not _are_telling(lists):
            return None
        orders = 1
        for items in lists:
            different = len(set(_keys([items])))
            orders *= math.factorial(min(different, self.MAX_COUNTED))
            if orders >= self.SURE_ORDERS:
                return Origin.EXAMPLES
        return Origin.GUESS if orders >= self.TELLING_ORDERS else None


class Reversed(Sorted):
    """The items never rise."""

    name = "reversed"
    example = "reversed(a)"
    falls = True


class Permutation(NamedRule):
    """Each value of the range occurs once."""

    name = "permutation"
    example = "permutation(a)"
    has_span = True
    SURE_ITEMS = 5
    SURE_ITEMS_IN_ORDER = 12  # People write 1 2 3 4 5 as a sample of any list.

    def holds(self, row: Row) -> bool:
        (items,) = self.lists_in(row)
        span = self.span_in(row)
        return len(items) == width(span) and sorted(items) == list(span)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        span = self.span_in(row)
        if width(span) == len(row[self.arguments[0]]):
            row.put(self.arguments[0], [span[each] for each in supply.permutation(len(span))])

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        lists = [row[self.arguments[0]] for row in rows]
        if not _are_telling(lists):
            return None
        are_in_order = all(items in (sorted(items), sorted(items)[::-1]) for items in lists)
        needed = self.SURE_ITEMS_IN_ORDER if are_in_order else self.SURE_ITEMS
        return sure_if(sum(map(len, lists)) >= needed)
