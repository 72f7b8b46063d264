"""The order in which a search tries inputs from a shape, and how the stages share the budget.

Small inputs come first, since a wrong answer on one is of most use. Then each family is timed at a
middling size, and tried at the largest, the slowest first. Then come sanitizers for C and C++, and
then more small and middling inputs for as long as there is time.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace

from judge.core import data
from judge.judging.plan import Plan
from judge.languages.program import Program
from judge.shapes.edits.mutation import Constants
from judge.shapes.generate.families import Family, families_for
from judge.shapes.model import Shape
from judge.stress.confirmation import Confirmed
from judge.stress.oracles.run import SanitizerOracle
from judge.stress.search.sanitized import sanitized_build
from judge.stress.search.search import Search
from judge.stress.sources.largest import (
    TRIAL_SIZE,
    FamilySource,
    UncomparedSource,
    is_worth_trials,
    largest_source,
    slow_families,
)
from judge.stress.sources.rare_answers import MAX_BYTES
from judge.stress.sources.shape import ShapeSource

# Each stage's share of the cases and the seconds that are left when it starts.
SMALL_SHARE = 0.33
TRIALS_SHARE = 0.25
CROSSINGS_SHARE = 0.1
LARGEST_SHARE = 0.55
LARGEST_SHARE_WITH_SANITIZERS = 0.45
SANITIZED_SHARE = 0.7
SANITIZED_CASES = 90
SHARE_AFTER_A_BROKEN_LIMIT = 0.5  # In search of a wrong answer, which would be shown instead.
# A trial that takes this share of the time limit goes to the largest size before time runs out.
NEAR_THE_LIMIT = 0.5
MAX_SLOW_FAMILIES = 2  # That go before the others at the largest size.
MAX_SOLVED = 20  # Stored cases that are varied.
NO_BUDGET = "since the budget was spent"


class Stages:
    def __init__(
        self, search: Search, plan: Plan, shape: Shape, seed: int, constants: Constants
    ) -> None:
        self.search = search
        self.plan = plan
        self.shape = shape
        self.seed = seed
        self.constants = constants
        self.seconds: dict[Family, float] = {}  # The program's, at the size of the trials.
        self.skipped: list[str] = []  # The stages that were left out, each with its reason.

    def _small_source(self, seed: int, *, is_later: bool) -> ShapeSource:
        stored = [case for case in self.plan.problem.cases if not case.generated][:MAX_SOLVED]
        solved = [
            (data.read_start(case.input, MAX_BYTES + 1), data.read_start(case.answer, MAX_BYTES))
            for case in stored
            if case.answer is not None
        ]
        return ShapeSource(self.shape, seed, self.constants, solved, is_later=is_later)

    def _small(self) -> Confirmed | None:
        found = self.search.run(self._small_source(self.seed, is_later=False), SMALL_SHARE)
        if found or self.search.doubtful:
            return found
        return self.search.run_in_overtime(self._small_source(self.seed + 1, is_later=False))

    def _trials(self, families: Sequence[Family], share: float) -> Confirmed | None:
        source = FamilySource(self.shape, self.seed, families, TRIAL_SIZE)
        found = self.search.run(source, share, max_cases=len(families)) if families else None
        self.seconds |= source.seconds
        return found

    def _climb(self) -> Confirmed | None:
        """Times each family, and then the slowest with the traits of each other one."""
        families = families_for(self.shape)
        if found := self._trials(families, TRIALS_SHARE):
            return found
        if not (slow := slow_families(self.seconds)):
            return None
        if self.seconds[slow[0]] > NEAR_THE_LIMIT * self.plan.problem.limits.cpu_seconds:
            return None
        crossings = filter(None, map(slow[0].crossed_with, dict.fromkeys([*slow, *families])))
        return self._trials(list(crossings), CROSSINGS_SHARE)

    def _largest(self, share: float) -> Confirmed | None:
        if is_worth_trials(self.shape) and (found := self._climb()):
            return found
        slowest = slow_families(self.seconds)[:MAX_SLOW_FAMILIES]
        source = largest_source(self.shape, self.seed, slowest)
        tried = self.search.tally.tried
        found = self.search.run(source, share, max_cases=len(source.families))
        if self.search.tally.tried == tried:
            self.skipped.append(f"the largest inputs, {NO_BUDGET}")
        return found

    def _sanitized(self, build: "Future[Program | None]") -> Confirmed | None:
        search = self.search
        seconds = search.clock.seconds_left
        wait([build], None if seconds == math.inf else SANITIZED_SHARE * seconds)
        if not build.done():
            self.skipped.append("sanitizers, since their build was not ready in time")
            return None
        if not (program := build.result()):
            self.skipped.append("sanitizers, since the program cannot be built with them here")
            return None
        tester = replace(
            search.tester,
            program=search.tester.program.sanitized(program),
            oracles=(SanitizerOracle(),),
            is_sanitized=True,
        )
        source = UncomparedSource(self.shape, self.seed)
        tried = search.tally.tried
        found = search.run(source, SANITIZED_SHARE, SANITIZED_CASES, tester)
        if search.tally.tried == tried:
            self.skipped.append(f"sanitizers, {NO_BUDGET}")
        elif not source.has_been_judged:
            self.skipped.append("sanitizers, since their build does not run here")
        return found

    def run(self) -> Confirmed | None:
        search = self.search
        with sanitized_build(self.plan, search.tester.pool.sandbox) as build:
            if found := self._small():
                return found
            found = self._largest(LARGEST_SHARE_WITH_SANITIZERS if build else LARGEST_SHARE)
            if not found and build:
                found = self._sanitized(build)
        if not found:
            return search.run(self._small_source(self.seed, is_later=True))
        if not found.trial.has_broken_limit:
            return found
        better = search.run(
            self._small_source(self.seed, is_later=True), SHARE_AFTER_A_BROKEN_LIMIT
        )
        return better if better and not better.trial.is_fault else found
