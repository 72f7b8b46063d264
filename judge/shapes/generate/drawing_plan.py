"""What is worked out once for a shape, so that each draw from it is quick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from judge.shapes.formula.expressions import Name, Node, conjuncts, fields_in
from judge.shapes.formula.formulas import Formula
from judge.shapes.formula.solving import edges_of, is_scattered
from judge.shapes.generate.families import starts_of_ranges
from judge.shapes.generate.guards import within_guard
from judge.shapes.generate.sizes import Estimate, Scale, SizeLimits, lengths_below
from judge.shapes.indexing import referent
from judge.shapes.model import Field, Range, Repeat, Shape
from judge.shapes.ranges import extreme_value
from judge.shapes.rules.conditions import Condition
from judge.shapes.rules.history import HistoryCondition
from judge.shapes.rules.rule import NamedRule, Rule

SHAPES_KEPT = 8  # One run draws from a shape, and from a few that are made from it.
MAX_PLACES = 10**6  # A program has an array for so many. A larger bound is on coordinates.


class Requirement(NamedTuple):
    """A condition that can be met by the choice of the last number that it names."""

    condition: Formula
    edges: list[Formula]  # Values of that number at which it is just met.
    is_scattered: bool


class Share(NamedTuple):
    """The values of a field, so many of them, add up to at most `limit`."""

    lengths: tuple[Range, ...]
    limit: Formula


def _in_turn(rules: Iterable[Rule]) -> list[Rule]:
    """A rule on earlier queries waits until all the rows of its repeat are drawn."""
    own = (rule for rule in rules if not isinstance(rule, HistoryCondition))
    return sorted(own, key=lambda rule: rule.turn)


class DrawingPlan:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.limits = SizeLimits(shape)
        self.starts_of_ranges = starts_of_ranges(shape)
        self.rules_in_turn = {repeat: _in_turn(repeat.rules) for repeat in shape.top.all_repeats}
        tests = shape.tests
        has_long_tests = tests and not tests.index and any(part.lengths for part in tests.parts)
        self.may_copy_tests = has_long_tests and all(
            isinstance(rule, Condition) for rule in shape.top.rules
        )
        self._outermost = (shape.top, tests)
        self._fits_budget: dict[Scale, bool] = {}

    @cached_property
    def index_bounds(self) -> set[Field]:
        """The numbers that only bound indices, as a number of towns bounds the roads' ends."""
        shape = self.shape
        many = (f for f in shape.line_of if f.count or shape.repeat_of[f] not in self._outermost)
        bounds = {found[0] for field in many if (found := referent(field, shape))}
        singles = (f for f in bounds - shape.counts if shape.repeat_of[f] in self._outermost)
        return {f for f in singles if 0 < (extreme_value(Name(f), highest=True) or 0) <= MAX_PLACES}

    def size_budget(self, scale: Scale) -> int:
        return max(scale.size_budget, 2 * self.limits.min_values)

    def fits_budget(self, scale: Scale) -> bool:
        """Do even the highest counts of this scale keep the limits? Then none need be asked."""
        if scale not in self._fits_budget:
            highest = Estimate({}, {}, lambda _, low: low + scale.counts)
            self._fits_budget[scale] = self.limits.fit(highest, self.size_budget(scale))
        return self._fits_budget[scale]

    def _conditions(self, repeat: Repeat, rule: Rule) -> Iterator[Node]:
        if isinstance(rule, Condition):
            yield from conjuncts(rule.tree)
            return
        lengths = lengths_below(self.shape, repeat, rule.fields[0])
        lengths = lengths or rule.fields[0].lengths  # A rule on the letters of one string.
        if isinstance(rule, NamedRule) and len(lengths) == 1 and lengths[0].exact:
            yield from rule.needs(lengths[0].exact.tree)

    def _last_number(self, condition: Node, repeat: Repeat) -> Field | None:
        """The last field that it names, if that is a single number of the repeat or around it."""
        last = max(fields_in(condition), key=self.shape.parts.index, default=None)
        if not last or last.count or not isinstance(last.kind, Range):
            return None
        around = (*self.shape.repeats_around(repeat), repeat)
        return last if self.shape.repeat_of[last] in around else None

    @cached_property
    def requirements(self) -> dict[Field, list[Requirement]]:
        found = defaultdict(list)
        for repeat in self.shape.top.all_repeats:
            for rule in repeat.rules:
                for condition in self._conditions(repeat, rule):
                    if last := self._last_number(condition, repeat):
                        edges = list(map(Formula, edges_of(condition, Name(last))))
                        found[last].append(
                            Requirement(Formula(condition), edges, is_scattered(condition))
                        )
        return dict(found)

    @cached_property
    def guarded_ranges(self) -> dict[Field, Range]:
        """The range in which to draw each number that has bounds under an `if`."""
        found: dict[Field, Range] = {}
        for field, requirements in self.requirements.items():
            assert isinstance(field.kind, Range)
            for each in requirements:
                if bounds := within_guard(found.get(field, field.kind), field, each.condition.tree):
                    found[field] = bounds
        return found

    @cached_property
    def shares(self) -> dict[Field, Share]:
        found = {}
        for repeat in self.shape.top.all_repeats:
            conditions = (rule for rule in repeat.rules if isinstance(rule, Condition))
            for term, lists, limit in (each for rule in conditions for each in rule.sum_limits):
                if term.offset == 0:
                    found[lists[0]] = Share(lengths_below(self.shape, repeat, lists[0]), limit)
        return found


plan_for = lru_cache(maxsize=SHAPES_KEPT)(DrawingPlan)
