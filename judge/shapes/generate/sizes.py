"""How large the counts of a drawn input are, within the shape's limits on products and sums."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from judge.shapes.formula.expressions import (
    Apply,
    Each,
    Name,
    Node,
    Number,
    as_ceiling,
    calls,
    conjuncts,
    fields_in,
    is_condition,
    walk,
)
from judge.shapes.formula.formulas import Formula, constant
from judge.shapes.formula.solving import boundary
from judge.shapes.model import Field, Letters, Part, Range, Repeat, Shape
from judge.shapes.rules.conditions import Condition
from judge.shapes.rules.graphs import GraphRule
from judge.shapes.tables import Outer

MAX_VALUES = 1_500_000  # Numbers in one input: 5 * 10^5 rows of three, as large tests have.
LETTERS_PER_NUMBER = 4  # So many letters cost as much to draw and to read as one number.
# A small input stays small even where its counts multiply, as in many tests that are each a grid.
MIN_SIZE_BUDGET = 60
SIZE_BUDGET_PER_COUNT = 30
FEW = 3


@dataclass(frozen=True)
class Scale:
    """How large an input is to be."""

    counts: int  # How far a count may be above its least.
    values: int | None = None  # How far any other number may be from its bound nearest to zero.
    is_full: bool = False  # Counts are as high as that allows, where otherwise they vary.
    max_values: int = MAX_VALUES

    @property
    def size_budget(self) -> int:
        return min(MIN_SIZE_BUDGET + SIZE_BUDGET_PER_COUNT * self.counts, self.max_values)


LARGEST = Scale(10**9, is_full=True)


class Aim(Enum):
    """Where in its range a count lies."""

    LEAST = "least"
    FEW = "few"
    ANY = "any"
    ROOT = "root"  # The fewest vertices that have room for the most edges.
    HALF = "half"
    MOST = "most"

    def pick(self, rng: random.Random, low: int, high: int) -> int:
        if self is Aim.ANY:  # The higher of two, since an input that is nearly empty shows little.
            return max(rng.randint(low, high), rng.randint(low, high))
        if self is Aim.FEW:
            return rng.randint(low, min(high, low + FEW))
        wanted = {Aim.LEAST: 1, Aim.HALF: high // 2}
        return min(max(wanted.get(self, high), low), high)


class Aims(NamedTuple):
    tests: Aim = Aim.LEAST
    first: Aim = Aim.MOST
    others: Aim = Aim.MOST
    vertices: Aim | None = None  # Of a graph, wherever their count stands.

    def loosened(self) -> "Aims":
        """The least count may fit nothing, as one vertex does not if there must be an edge."""
        first, others = (Aim.FEW if aim is Aim.LEAST else aim for aim in (self.first, self.others))
        return self._replace(first=first, others=others)


VARIED = Aims(Aim.ANY, Aim.ANY, Aim.ANY)


class Load(NamedTuple):
    """`term`, once for each item or row of these nested lengths."""

    lengths: tuple[Range, ...]
    term: Formula
    weight: float = 1


class Ceiling(NamedTuple):
    loads: list[Load]
    limit: Formula


Later = Callable[[Range, int], int]  # Given a size's range and its low end.


def _lowest(bounds: Range, low: int) -> int:
    return low


class Estimate:
    """The input as it would be if all rows were like this one, and `later` gave the open counts."""

    def __init__(self, known: Outer, chosen: Mapping[Range, int], later: Later = _lowest) -> None:
        self.known = known
        self.chosen = chosen
        self.later = later
        self.asked: set[Range] = set()  # The sizes that the answers so far depend on.

    def length(self, bounds: Range) -> int:
        self.asked.add(bounds)
        if bounds in self.chosen:
            return self.chosen[bounds]
        low = self.value(bounds.low)
        if bounds.exact:
            return int(max(low, 0))
        return int(max(low, min(self.value(bounds.high), self.later(bounds, low))))

    def count(self, lengths: tuple[Range, ...]) -> int:
        return math.prod(map(self.length, lengths))

    def _field(self, field: Field) -> Any:
        if self.known.get(field) is not None:
            return self.known[field]
        if field.lengths:
            return range(self.length(field.lengths[0]))  # Only its `len` is asked for.
        return self.length(field.kind) if isinstance(field.kind, Range) else 0

    def value(self, formula: Formula) -> Any:
        if not formula.fields:
            return formula.constant
        return formula.function(*map(self._field, formula.fields))

    def total(self, loads: list[Load]) -> float:
        return sum(self.count(load.lengths) * self.value(load.term) * load.weight for load in loads)


def _loads_of_values(shape: Shape) -> Iterator[Load]:
    for field in shape.line_of:
        lengths = (*(repeat.count for repeat in shape.repeats_around(field)), *field.lengths)
        weight = 1 / LETTERS_PER_NUMBER if isinstance(field.kind, Letters) else 1
        yield Load(lengths, constant(1), weight)


def _names_only_sizes(node: Node, shape: Shape) -> bool:
    match node:
        case Apply("len", (Name(),)):
            return True
        case Apply(_, operands):
            return all(_names_only_sizes(operand, shape) for operand in operands)
        case Name(field):
            return field in shape.counts
    return isinstance(node, Number)


def _is_single(node: Node, repeat: Repeat) -> bool:
    """Does it name only single numbers, as seen from the repeat?"""
    inner = set(repeat.all_fields) - set(repeat.fields)
    fields = (each.field for each in walk(node) if isinstance(each, Name))
    return all(isinstance(f.kind, Range) and not f.count and f not in inner for f in fields)


def lengths_below(shape: Shape, repeat: Repeat, field: Field) -> tuple[Range, ...]:
    """The lengths that say how many values a field has in one row of a repeat around it."""
    around = shape.repeats_around(field)
    below = around[around.index(repeat) + 1 :] if repeat in around else ()
    return *(each.count for each in below), *filter(None, [field.count])


def _loads_of(amount: Node, shape: Shape, repeat: Repeat) -> list[Load] | None:
    """Return the loads that an amount adds up, if it is made of sizes and of sums of sizes."""
    match amount:
        case Apply("sum", (Each(Apply("len", (Name(Field(kind=Letters() as kind) as field),))),)):
            return [Load((*lengths_below(shape, repeat, field), kind.length), constant(1))]
        case Apply("sum", (Each(term, lists),)) if _names_only_sizes(term, shape):
            load = Load(lengths_below(shape, repeat, lists[0]), Formula(term))
            return None if is_condition(term) else [load]
        case _ if _names_only_sizes(amount, shape):
            return [Load((), Formula(amount))]
        case Apply("+", (left, right)):
            first = _loads_of(left, shape, repeat)
            second = _loads_of(right, shape, repeat)
            return first and second and first + second
    return None


def _ceilings(shape: Shape, repeat: Repeat, condition: Condition) -> Iterator[Ceiling]:
    for amount, limit in filter(None, map(as_ceiling, conjuncts(condition.tree))):
        is_known = _is_single(limit, repeat) if calls(amount, "sum") else not fields_in(limit)
        if is_known and (loads := _loads_of(amount, shape, repeat)):
            yield Ceiling(loads, Formula(limit))


class SizeLimits:
    """What holds a shape's counts down, beyond their own bounds."""

    def __init__(self, shape: Shape) -> None:
        self.values = list(_loads_of_values(shape))
        self.ceilings = [
            ceiling
            for repeat in shape.top.all_repeats
            for rule in repeat.rules
            if isinstance(rule, Condition)
            for ceiling in _ceilings(shape, repeat, rule)
        ]
        self.tests = _count_of_tests(shape)
        others = (each for part in shape.parts for each in _open_lengths(part, shape))
        self.first = next((each for each in others if each is not self.tests), None)
        self.edge_counts = dict(_edge_counts(shape))
        self.min_values = self._room(_lowest)
        self.max_values = self._room(lambda bounds, low: LARGEST.counts)  # By the bounds alone.

    def _room(self, later: Later) -> int:
        try:
            return int(Estimate({}, {}, later).total(self.values))
        except (ArithmeticError, ValueError, TypeError):
            return 0

    def aim_for(self, bounds: Range, aims: Aims) -> Aim:
        if bounds is self.tests:
            return aims.tests
        if aims.vertices and bounds in self.edge_counts:
            return aims.vertices
        return aims.first if bounds is self.first else aims.others

    def fit(self, estimate: Estimate, size_budget: int, bounds: Range | None = None) -> bool:
        """True if the sizes keep the limits; with `bounds`, those that depend on that size."""
        try:
            for loads, limit in [Ceiling(self.values, constant(size_budget)), *self.ceilings]:
                estimate.asked.clear()
                is_over = estimate.total(loads) > estimate.value(limit)
                if is_over and (bounds is None or bounds in estimate.asked):
                    return False
        except (ArithmeticError, ValueError, TypeError):
            return False
        return True

    def highest(
        self, bounds: Range, span: range, aims: Aims, size_budget: int, row: Estimate
    ) -> int:
        """The highest count in `span` that leaves room for the later ones, or else the lowest."""

        def fits(count: int) -> bool:
            def later(other: Range, low: int) -> int:
                shares_budget = self.tests not in (bounds, other)
                is_wanted = self.aim_for(other, aims) in (Aim.MOST, Aim.ANY, Aim.HALF)
                return count if shares_budget and is_wanted else max(low, 1)

            return self.fit(
                Estimate(row.known, {**row.chosen, bounds: count}, later), size_budget, bounds
            )

        return last_true(fits, span.start, span.stop - 1)

    def densest(self, bounds: Range, span: range, size_budget: int, row: Estimate) -> int:
        """The count of vertices in `span` whose pairs are about as many as the most edges."""
        most_edges = size_budget // 2
        chosen = {**row.chosen, bounds: span.stop - 1}
        try:
            largest = Estimate(row.known, chosen, lambda _, low: most_edges)
            edges = min(largest.count(self.edge_counts[bounds]), most_edges)
        except (ArithmeticError, ValueError, TypeError):
            edges = most_edges
        return min(max(math.isqrt(2 * edges) + 1, span.start), span.stop - 1)


def _edge_counts(shape: Shape) -> Iterator[tuple[Range, tuple[Range, ...]]]:
    """Yield each graph's range of vertex counts, and the lengths that count its edges."""
    for repeat in shape.top.all_repeats:
        for rule in repeat.rules:
            if isinstance(rule, GraphRule) and rule.span:
                for count in rule.span.high.fields:
                    if isinstance(count.kind, Range):
                        yield count.kind, lengths_below(shape, repeat, rule.fields[0])


def last_true(test: Callable[[int], bool], low: int, high: int) -> int:
    """The highest number that passes a test which the low ones pass, or else `low`."""
    return high if test(high) else boundary(test, low, high)


def _open_lengths(part: Part, shape: Shape) -> list[Range]:
    """The ranges in which a size is chosen when this part is drawn."""
    if isinstance(part, Field) and part in shape.counts and isinstance(part.kind, Range):
        return [part.kind]
    return [length for length in part.lengths if not length.exact]


def _count_of_tests(shape: Shape) -> Range | None:
    if not shape.tests:
        return None
    return _open_lengths(shape.top.parts[0], shape)[0]
