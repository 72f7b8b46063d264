"""How near some inputs come to each bound of their shape. Guessed bounds are passed over."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from judge.shapes.formula.expressions import Apply, as_ceiling, conjuncts
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.inputs.checking import bound_values, extreme_lengths, extremes
from judge.shapes.model import Field, Letters, Part, Range, Repeat, Shape
from judge.shapes.rules.conditions import Condition
from judge.shapes.tables import Outer, Table, for_each, size, values, within

STATED = (Origin.USER, Origin.STATEMENT)


class Approach(NamedTuple):
    """A value, and what its bound was in that row."""

    gap: Any
    value: Any
    bound: Any


@dataclass
class End:
    bound: Formula
    is_high: bool
    nearest: Approach | None = None

    def observe(self, own: list[Any], table: Table, outer: Outer) -> None:
        pairs = zip(own, bound_values(self.bound, own, table, outer), strict=True)
        known = [pair for pair in pairs if None not in pair]
        if not known:
            return
        value, bound = min(known, key=self._gap)
        gap = self._gap((value, bound))
        if not self.nearest or gap < self.nearest.gap:
            self.nearest = Approach(gap, value, bound)

    def _gap(self, pair: tuple[Any, Any]) -> Any:
        value, bound = pair
        return bound - value if self.is_high else value - bound


@dataclass
class Quantity:
    """A number, a length or a total that has a bound."""

    name: str
    low: End | None
    high: End | None

    @property
    def ends(self) -> list[End]:
        return list(filter(None, [self.high, self.low]))

    def observe(self, least: list[Any], most: list[Any], table: Table, outer: Outer) -> None:
        for end in self.ends:
            end.observe(most if end.is_high else least, table, outer)


def _end(bound: Formula, *, is_high: bool) -> End | None:
    return End(bound, is_high) if bound.source in STATED else None


def _named_ranges(part: Part) -> Iterator[tuple[str, Range]]:
    if isinstance(part, Repeat):
        yield "the number of rows", part.count
        return
    if part.count:
        yield f"the length of {part.name}", part.count
    if isinstance(part.kind, Range):
        yield part.name, part.kind
    elif isinstance(part.kind, Letters):
        strings = f"the strings in {part.name}" if part.count else part.name
        yield f"the length of {strings}", part.kind.length


def _ceilings(repeat: Repeat) -> Iterator[tuple[Formula, Formula]]:
    """Yield the two sides of each condition such as `sum(n) <= 10^5` or `n*m <= 10^5`."""
    stated = (
        each for each in repeat.rules if isinstance(each, Condition) and each.source in STATED
    )
    ceilings = (as_ceiling(part) for rule in stated for part in conjuncts(rule.tree))
    for left, right in filter(None, ceilings):
        amount = Formula(left)
        limit = Formula(right)
        is_sum = isinstance(left, Apply) and left.operator == "sum"
        singles = (each in repeat.fields and not each.count for each in amount.fields)
        if amount.fields and not limit.fields and (is_sum or all(singles)):
            yield amount, limit


def _least_and_most(part: Part, bounds: Range, table: Table) -> tuple[list[Any], list[Any]]:
    if isinstance(part, Field) and bounds is part.kind:
        return extremes(part, table[part])
    if isinstance(part, Field) and bounds is not part.count:
        return extreme_lengths(part, table[part])
    sizes = for_each(size, [table[part]])
    return sizes, sizes


class Nearness:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._ranges: dict[Part, list[tuple[Range, Quantity]]] = {}
        self._totals: dict[Repeat, list[tuple[Formula, Quantity]]] = {}
        for part in shape.parts:
            named = () if part in shape.indexes else _named_ranges(part)
            self._ranges[part] = [
                (each, Quantity(name, _end(each.low, is_high=False), _end(each.high, is_high=True)))
                for name, each in named
                if not each.exact
            ]
        for repeat in shape.top.all_repeats:
            self._totals[repeat] = [
                (amount, Quantity(amount.text, None, End(limit, is_high=True)))
                for amount, limit in _ceilings(repeat)
            ]

    @property
    def quantities(self) -> list[Quantity]:
        found = [quantity for pairs in self._ranges.values() for _, quantity in pairs]
        found += [quantity for pairs in self._totals.values() for _, quantity in pairs]
        return [quantity for quantity in found if quantity.ends]

    def add(self, table: Table) -> None:
        """Take in the values of one input."""
        self._add(self._shape.top, table, {})

    def _add(self, repeat: Repeat, table: Table, outer: Outer) -> None:
        for part in repeat.parts:
            for bounds, quantity in self._ranges[part]:
                quantity.observe(*_least_and_most(part, bounds, table), table, outer)
        for amount, quantity in self._totals[repeat]:
            quantity.observe([], values(amount, table, outer), table, outer)
        for inner in repeat.repeats:
            for row, own in enumerate(table[inner]):
                if own is not None:
                    self._add(inner, own, within(table, row, outer))
