"""Drawing an input from a shape: its rows, and then the rules that chance would seldom keep."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from judge.shapes.generate import structures, values
from judge.shapes.generate.attempt import Attempt, Draft, OutOfEffort
from judge.shapes.generate.counts import draw_lengths
from judge.shapes.generate.drawing_plan import DrawingPlan, plan_for
from judge.shapes.generate.families import MIXED, Family
from judge.shapes.generate.fields import FieldDrawing
from judge.shapes.generate.history import with_history_kept
from judge.shapes.generate.sizes import Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.inputs.checking import faults
from judge.shapes.inputs.printer import dump
from judge.shapes.model import Body, Either, Field, Line, Mismatch, Part, Repeat, Shape, Words
from judge.shapes.rules.history import history_rules
from judge.shapes.rules.rule import Edge
from judge.shapes.tables import Outer, Row, Table, picked, rows, rows_of, size, within

ATTEMPTS = 60
ROW_TRIES = 10
EVEN_FROM_ATTEMPT = 10  # A family may be at odds with a rule, as "all equal" is with `a != b`.
# Effort is counted in values drawn. An attempt may draw its room a few times over, and all
# attempts together a few times that, so that a shape which nothing fits is given up quickly.
DRAWS_PER_VALUE = 4
MIN_DRAWS = 1000
ATTEMPTS_OF_EFFORT = 3
MIN_TOTAL_DRAWS = 20_000
DRAWS_PER_RETRY = 20  # Beyond that of its values.
MAX_VALUES_IN_SMALLEST_INPUT = 20_000_000  # The smallest input of a shape must fit the memory.
MAX_TINY_COUNT = 60
SHRINKING = 3  # A large input that failed is tried again so many times smaller.
ATTEMPTS_A_SCALE = 4  # A tiny one grows after so many.
DIFFERENT_TESTS = 300  # More tests than this are copies of them, which is quicker to draw.
RELABELLED_SHARE = 0.7  # In the other graphs a parent is lower than its child, as in many samples.
EDGES_AT_ONCE = 64
PLACEHOLDER = Field("", Words(()))  # Its column gives a table its rows until it has others.
HOPELESS_ROWS = 100  # If a retry repairs none of so many, the next will not fix them all.


class _Drawing:
    """One attempt to draw an input. It is also the `Supply` of the rules."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.plan = attempt.plan
        self.rng = attempt.rng
        self.family = attempt.family
        self.fields = FieldDrawing(attempt)

    def parents(self, vertices: int) -> list[int]:
        return self.family.tree(self.rng, vertices)

    def permutation(self, count: int) -> list[int]:
        return self.family.permutation(self.rng, count)

    def labels(self, vertices: int) -> Sequence[int]:
        if self.rng.random() > RELABELLED_SHARE:
            return range(vertices)
        return [0, *(1 + label for label in structures.shuffled(self.rng, max(vertices - 1, 0)))]

    def edges(self, vertices: int) -> Iterator[Edge]:
        while True:
            ends = iter(values.evenly(self.rng, 0, vertices - 1, 2 * EDGES_AT_ONCE))
            for u, v in zip(ends, ends, strict=True):
                if u != v:
                    yield (u, v) if u < v else (v, u)

    @contextmanager
    def _evenly(self) -> Iterator[None]:
        was_retry = self.attempt.is_retry
        self.attempt.is_retry = True
        try:
            yield
        finally:
            self.attempt.is_retry = was_retry

    def again(self, part: Part, row: Row) -> Any:
        with self._evenly():
            if isinstance(part, Repeat):
                old = row.table[part][row.index]
                count = row.value(part.count.low) if part.count.exact else size(old)
                return self.table(part, count, row.known) or old
            one = picked(row.table, [row.index])
            self.fields.draw(part, Draft(one, row.outer, set()))
            return one[part][0]

    def _inner(self, repeat: Repeat, draft: Draft) -> None:
        table, outer, bad = draft
        inner = []
        for row, count in enumerate(draw_lengths(self.attempt, repeat.count, draft)):
            self.attempt.spend(count // 2 + 1)
            inner.append(
                None if row in bad else self.table(repeat, count, within(table, row, outer))
            )
            if inner[-1] is None:
                bad.add(row)
        table[repeat] = inner

    def _branches(self, either: Either, draft: Draft) -> None:
        table, outer, bad = draft
        count = rows(table)
        chosen = self.fields.choices(either.branches, count)
        for branch in either.branches:
            taken = [row for row in range(count) if chosen[row] is branch]
            own = picked(table, taken)
            own_bad: set[int] = set()
            if taken:
                self._fill(branch, Draft(own, outer, own_bad))
            bad.update(taken[row] for row in own_bad)
            for part in Repeat(self.plan.shape.top.count, branch).parts:
                by_row = dict(zip(taken, own.get(part, ()), strict=True))
                table[part] = list(map(by_row.get, range(count)))

    def _fill(self, body: Body, draft: Draft) -> None:
        for statement in body:
            if isinstance(statement, Line):
                for field in statement.fields:
                    self.fields.draw(field, draft)
            elif isinstance(statement, Repeat):
                self._inner(statement, draft)
            elif isinstance(statement, Either):
                self._branches(statement, draft)

    def _keep_rules(self, repeat: Repeat, draft: Draft) -> None:
        table, outer, bad = draft
        was_edited = False
        for rule in self.plan.rules_in_turn[repeat]:
            if not rule.can_arrange:
                continue
            was_edited = True
            for row in rows_of(table, outer):
                if row.index not in bad and rule.applies(row):
                    rule.arrange(row, self, repeat)
        if was_edited:
            bad.update(row for row, _ in faults(repeat, table, outer, history_rules(repeat)))
            return
        for rule in self.plan.rules_in_turn[repeat]:
            bad.update(rule.broken_rows(table, outer))

    def new_rows(
        self, repeat: Repeat, places: Sequence[int], outer: Outer
    ) -> tuple[Table, set[int]]:
        """New rows for these places, and which of them break a bound or a rule."""
        count = len(places)
        table: Table = {PLACEHOLDER: [None] * count}
        if repeat.index:
            first = repeat.row_numbers(0).start
            table[repeat.index] = [first + index for index in places]
        bad: set[int] = set()
        draft = Draft(table, outer, bad)
        self._fill(repeat.body, draft)
        del table[PLACEHOLDER]
        if len(bad) < count:
            self._keep_rules(repeat, draft)
        if len(bad) < count:
            self.attempt.succeed(repeat)
        else:
            self.attempt.fail(repeat, DRAWS_PER_RETRY + min(count, HOPELESS_ROWS))
        return table, bad

    def _good_rows(self, repeat: Repeat, count: int, outer: Outer) -> Table | None:
        table, bad = self.new_rows(repeat, range(count), outer)
        if repeat is self.plan.shape.top:
            return None if bad else table
        for _ in range(ROW_TRIES):
            if not bad:
                break
            places = sorted(bad)
            with self._evenly():
                fresh, still_bad = self.new_rows(repeat, places, outer)
            if len(still_bad) == len(places) >= HOPELESS_ROWS:
                break
            for part, column in table.items():
                for index, value in zip(places, fresh[part], strict=True):
                    column[index] = value
            bad = {places[row] for row in still_bad}
        return None if bad else table

    def _in_history(self, repeat: Repeat, table: Table, outer: Outer) -> Table | None:
        try:
            table = with_history_kept(repeat, table, outer, self.rng)
        except Mismatch:
            return None
        return None if any(faults(repeat, table, outer, ())) else table

    def table(self, repeat: Repeat, count: int, outer: Outer) -> Table | None:
        """`count` rows that keep their bounds and rules, if they are found."""
        if not count:
            return {part: [] for part in repeat.parts}
        self.attempt.entered[repeat.count] = count
        has_copies = repeat is self.plan.shape.tests and self.plan.may_copy_tests
        different = min(count, DIFFERENT_TESTS) if has_copies else count
        table = self._good_rows(repeat, different, outer)
        del self.attempt.entered[repeat.count]
        if table and history_rules(repeat):
            table = self._in_history(repeat, table, outer)
        if table and different < count:
            return dict(picked(table, self.rng.choices(range(different), k=count)))
        return table


def _next_scale(scale: Scale, number: int) -> Scale:
    """A large input may fit its rules once it is smaller, and a tiny one once it is larger."""
    if scale.counts > MAX_TINY_COUNT:
        return replace(scale, counts=min(scale.counts, scale.size_budget) // SHRINKING)
    if (number + 1) % ATTEMPTS_A_SCALE:
        return scale
    # A large value may force a large size, as r does in `s: [a-z]{r..10^5}`.
    values = scale.counts if scale.values is None else 2 * scale.values + 1
    return Scale(scale.counts + 1, values)


def _total_effort(plan: DrawingPlan, scale: Scale) -> int:
    return ATTEMPTS_OF_EFFORT * DRAWS_PER_VALUE * plan.size_budget(scale) + MIN_TOTAL_DRAWS


def draw(shape: Shape, rng: random.Random, scale: Scale, family: Family = MIXED) -> Table:
    """The values of an input that keeps every bound and rule. May raise Mismatch."""
    plan = plan_for(shape)
    if plan.limits.min_values > MAX_VALUES_IN_SMALLEST_INPUT:
        raise Mismatch(
            f"even its smallest input has over {MAX_VALUES_IN_SMALLEST_INPUT:,} values, the limit"
        )
    left = _total_effort(plan, scale)
    for number in range(ATTEMPTS):
        most_effort = min(left, DRAWS_PER_VALUE * plan.size_budget(scale) + MIN_DRAWS)
        is_retry = number >= EVEN_FROM_ATTEMPT
        attempt = Attempt(plan, rng, scale, family, most_effort, is_retry)
        with suppress(Mismatch, OutOfEffort):
            if table := _Drawing(attempt).table(shape.top, 1, {}):
                _require_writable(shape, table)
                return table
        left -= attempt.effort
        if left <= 0:
            break
        scale = _next_scale(scale, number)
        family = replace(family, aims=family.aims.loosened())
        left = min(left, _total_effort(plan, scale))
    raise Mismatch("no input could be drawn that keeps all of its bounds and rules")


def draw_many(shape: Shape, rng: random.Random, scale: Scale, count: int) -> Table:
    """Return a table with a row for each of up to `count` inputs, which all have one style."""
    plan = plan_for(shape)
    most_effort = count * DRAWS_PER_VALUE * plan.size_budget(scale)
    attempt = Attempt(plan, rng, scale, MIXED, most_effort, is_retry=False)
    try:
        table, bad = _Drawing(attempt).new_rows(shape.top, range(count), {})
    except (Mismatch, OutOfEffort):
        return {part: [] for part in shape.top.parts}
    return dict(picked(table, [row for row in range(count) if row not in bad])) if bad else table


def _require_writable(shape: Shape, table: Table) -> None:
    """A row may happen to look like the line that ends its repeat, or a text start with a space."""
    has_text = any(field.is_text for field in shape.top.all_fields)
    if has_text or any(repeat.until is not None for repeat in shape.top.all_repeats):
        dump(shape, table)


def draw_input(shape: Shape, rng: random.Random, scale: Scale, family: Family = MIXED) -> bytes:
    """The text of an input. If the shape's guesses leave room for none, it passes them."""
    try:
        return dump(shape, draw(shape, rng, scale, family))
    except Mismatch:
        wider = without_guesses(shape)
        if wider is shape:
            raise
        return dump(wider, draw(wider, rng, scale, family))
