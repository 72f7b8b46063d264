"""The order in which a search tries inputs from a shape, and how the stages share the budget.

Small inputs come first, since a wrong answer on one is of most use. Then each family is timed at a
middling size, and tried at the largest, the slowest first. Then come sanitizers for C and C++, and
then more small and middling inputs for as long as there is time.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial

from judge.judging.plan import Plan
from judge.languages.program import Program
from judge.shapes.edits.mutation import Constants
from judge.shapes.generate.families import Family, families_for
from judge.shapes.model import Shape
from judge.stress.confirmation import Confirmed
from judge.stress.oracles.run import SanitizerOracle
from judge.stress.search.budget import MIN_SMALL_CASES, MIN_SMALL_TESTS, Allowance
from judge.stress.search.sanitized import sanitized_build
from judge.stress.search.search import Search
from judge.stress.sources.enumerated import EnumeratedSource, is_worth_enumerating
from judge.stress.sources.largest import (
    TRIAL_SIZE,
    FamilySource,
    UncomparedSource,
    is_worth_trials,
    largest_source,
    slow_families,
)
from judge.stress.sources.random_packs import random_pack_sources
from judge.stress.sources.shape import ShapeSource
from judge.stress.sources.source import CaseSource

# Each stage's share of the cases and the seconds that are left when it starts.
SMALL_SHARE = 0.33
MAX_SMALL_SHARE = 0.67  # Of the seconds that the user sets, if the minimum needs them.
TRIALS_SHARE = 0.25
LARGEST_SHARE = 0.55
LARGEST_SHARE_WITH_SANITIZERS = 0.45
SANITIZED_SHARE = 0.7
SANITIZED_CASES = 90
SHARE_AFTER_A_BROKEN_LIMIT = 0.5  # In search of a wrong answer, which would be shown instead.
MAX_SLOW_FAMILIES = 2  # That go before the others at the largest size.
SMALL = "small inputs"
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
        self.solved = search.tester.legality.samples
        packing = search.tester.legality.packing(shape)
        self.enumerated = EnumeratedSource(packing) if is_worth_enumerating(packing) else None
        self.in_bulk = [*filter(None, [self.enumerated]), *random_pack_sources(packing, seed)]

    @property
    def coverage(self) -> str:
        return self.enumerated.coverage if self.enumerated else ""

    def _small_sources(self, *, is_later: bool) -> list[CaseSource]:
        singles = ShapeSource(self.shape, self.seed, self.constants, self.solved, is_later=is_later)
        return [singles, *self.in_bulk]

    def _has_minimum(self) -> bool:
        return self.search.tally.tests_run >= MIN_SMALL_TESTS or bool(self.search.doubtful)

    def _minimum(self, sources: Sequence[CaseSource], usual: Allowance) -> Confirmed | None:
        """Try the least number of small tests, however long their usual share of time is."""
        search = self.search
        tried = min(usual.tried, MIN_SMALL_CASES)
        run = partial(search.run, SMALL, sources, is_enough=self._has_minimum)
        if not search.budget.is_default:
            return run(Allowance(tried, search.allowance(MAX_SMALL_SHARE).deadline))
        with search.clock.overtime(usual.deadline - search.clock.now()) as deadline:
            return run(Allowance(tried, deadline))

    def _time_families(self) -> Confirmed | None:
        families = families_for(self.shape)
        source = FamilySource(self.shape, self.seed, families, TRIAL_SIZE)
        allowance = self.search.allowance(TRIALS_SHARE, len(families))
        found = self.search.run("families", [source], allowance)
        self.seconds = source.seconds
        return found

    def _largest(self, share: float) -> Confirmed | None:
        if is_worth_trials(self.shape) and (found := self._time_families()):
            return found
        slowest = slow_families(self.seconds)[:MAX_SLOW_FAMILIES]
        source = largest_source(self.shape, self.seed, slowest)
        tried = self.search.tally.tried
        allowance = self.search.allowance(share, len(source.families))
        found = self.search.run("the largest inputs", [source], allowance)
        if self.search.tally.tried == tried:
            self.skipped.append(f"the largest inputs, {NO_BUDGET}")
        return found

    def _until_built(
        self, build: "Future[Program | None]", small: Sequence[CaseSource]
    ) -> Confirmed | None:
        """Small inputs fill the wait. Under --count they do not, so that a seed tries the same."""
        search = self.search
        run = partial(search.run, SMALL, small, is_enough=build.done)
        allowance = search.allowance(SANITIZED_SHARE)
        if search.budget.is_default:
            with search.clock.overtime() as deadline:
                return run(allowance._replace(deadline=deadline))
        if not search.budget.count:
            return run(allowance)
        seconds = allowance.deadline - search.clock.now()
        wait([build], None if seconds == math.inf else seconds)
        return None

    def _sanitized(self, build: "Future[Program | None]") -> Confirmed | None:
        search = self.search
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
        allowance = search.allowance(SANITIZED_SHARE, SANITIZED_CASES)
        found = search.run("sanitizers", [source], allowance, tester=tester)
        if search.tally.tried == tried:
            self.skipped.append(f"sanitizers, {NO_BUDGET}")
        elif not source.has_been_judged:
            self.skipped.append("sanitizers, since their build does not run here")
        return found

    def _first_failure(self) -> Confirmed | None:
        """The build with sanitizers takes a core, so it starts only after the minimum."""
        search = self.search
        small = self._small_sources(is_later=False)
        allowance = search.allowance(SMALL_SHARE)
        if found := self._minimum(small, allowance):
            return found
        with sanitized_build(self.plan, search.tester.pool.sandbox) as build:
            if found := search.run(SMALL, small, allowance):
                return found
            if found := self._largest(LARGEST_SHARE_WITH_SANITIZERS if build else LARGEST_SHARE):
                return found
            if not build:
                return None
            return self._until_built(build, small) or self._sanitized(build)

    def _later(self, share: float = 1) -> Confirmed | None:
        sources = self._small_sources(is_later=True)
        return self.search.run("small and middling inputs", sources, self.search.allowance(share))

    def run(self) -> Confirmed | None:
        found = self._first_failure()
        if not found:
            return self._later()
        is_small = self.search.stage == SMALL and not found.trial.candidate.is_pack
        if is_small or not found.trial.has_broken_limit:
            return found
        better = self._later(SHARE_AFTER_A_BROKEN_LIMIT)
        is_better = better and not better.trial.is_fault and not better.trial.candidate.is_pack
        return better if is_better else found
