"""Trying the cases of some sources, round by round, until one fails for certain."""

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.stress.confirmation import Confirmed, confirm, with_reference_checked
from judge.stress.model import Trial
from judge.stress.search.budget import Allowance, Budget, Clock
from judge.stress.search.lanes import Lane, next_lane
from judge.stress.search.narrowing import narrowed
from judge.stress.search.review import Review, with_standing
from judge.stress.search.rounds import RoundRunner
from judge.stress.search.tally import Tally
from judge.stress.sources.source import CaseSource
from judge.stress.tester import Tester


class Search:
    """A stage is a call of `run`. All stages share the budget and the tally.

    A doubtful failure is kept in `doubtful` while there is hope of a certain one.
    """

    def __init__(self, tester: Tester, budget: Budget, clock: Clock, progress: Progress) -> None:
        self.tester = tester
        self.budget = budget
        self.clock = clock
        self.progress = progress
        self.tally = Tally(tester.checks_output, tester.legality.count_tests)
        self.doubtful: Confirmed | None = None
        self.stage = ""
        self._review = Review()
        self._lanes: dict[CaseSource, Lane] = {}
        self._allowance = Allowance(0, clock.deadline)

    def allowance(self, share: float = 1, max_cases: int | None = None) -> Allowance:
        """Allow a stage this share of the cases and of the seconds that are left."""
        left = self.budget.max_cases - self.tally.tried
        count = min(math.ceil(share * left), left, max_cases or left)
        seconds = share * self.clock.seconds_left
        return Allowance(self.tally.tried + count, self.clock.now() + seconds)

    def run(
        self,
        stage: str,
        sources: Sequence[CaseSource],
        allowance: Allowance,
        *,
        tester: Tester | None = None,
        is_enough: Callable[[], bool] = lambda: False,
    ) -> Confirmed | None:
        """Return the failure or the JE that ends the search, if the sources' cases have one."""
        self.stage = stage
        self._allowance = allowance
        lanes = [self._lane(source, tester or self.tester) for source in sources]
        while not self._is_stage_over and not is_enough() and (lane := next_lane(lanes)):
            started = self.clock.now()
            if found := self._run_round(lane):
                return found
            lane.end_round(self.clock.now() - started)
        return None

    def settle(self, suspect: Trial, tester: Tester) -> Confirmed | None:
        """Confirm a failure, and return it if it ends the search."""
        if suspect.is_fault:
            return Confirmed(suspect, tester)
        if not self._is_news(suspect):
            return None
        found = self._confirm(suspect, tester)
        if not found or found.trial.is_fault or not found.trial.doubt:
            return found
        self.doubtful = found
        return None if tester.legality.may_vouch_after(suspect.candidate) else found

    def leftover(self) -> Confirmed | None:
        """Return what stands in the way of a pass, when no stage has ended the search."""
        if found := self._finish_overdue() or self.doubtful:
            return found
        fault = self.tally.reference_fault
        return Confirmed(self._smallest_fault(fault), self.tester) if fault else None

    def _smallest_fault(self, fault: Trial) -> Trial:
        smaller = narrowed(self.tester, fault)
        return replace(smaller, standing=fault.standing) if smaller.candidate.fault else fault

    def _finish_overdue(self) -> Confirmed | None:
        """Give a verdict to the runs that were ended when they had passed the time limit."""
        tester = self.tester
        # Cases that pass and take this long together explain why their batch was slow.
        enough = self.clock.now() + tester.time_limit
        for candidate in list(tester.program.overdue.values()):
            trial = tester.cold_trial(replace(candidate, is_run_only=candidate.answer is None))
            if trial.is_failure:
                suspect = with_reference_checked(tester, with_standing(tester, trial))
                self.tally.add(suspect)
                if suspect.is_failure:
                    return self.settle(suspect, tester)
            if self.clock.now() > enough:
                break
        return None

    def _lane(self, source: CaseSource, tester: Tester) -> Lane:
        if source not in self._lanes:
            self._lanes[source] = Lane(source, RoundRunner(tester, self.clock.now))
        self._lanes[source].work = 0
        return self._lanes[source]

    @property
    def _cases_left(self) -> int:
        return max(0, self._allowance.tried - self.tally.tried)

    @property
    def _is_stage_over(self) -> bool:
        is_late = self.clock.is_over or self.clock.now() >= self._allowance.deadline
        return is_late or not self._cases_left

    def _is_news(self, trial: Trial) -> bool:
        """True for a failure or a JE, unless it is just one more doubtful failure."""
        if not trial.is_failure:
            return False
        if trial.is_fault or not trial.doubt or not self.doubtful:
            return True
        return self.doubtful.trial.has_broken_limit and not trial.has_broken_limit

    def _run_round(self, lane: Lane) -> Confirmed | None:
        while not self._is_stage_over and (suspect := self._first_suspect(lane)):
            tester = lane.runner.tester
            smaller = narrowed(tester, suspect)
            if smaller is not suspect:
                suspect = with_standing(tester, smaller)
            suspect = with_reference_checked(tester, suspect)
            self._count(lane, suspect)
            if found := self.settle(suspect, tester):
                return found
        return None

    def _first_suspect(self, lane: Lane) -> Trial | None:
        trials = self.clock.in_time(self.tester.pool, self._trials(lane))
        with closing(trials):
            for trial in trials:
                if self._is_news(trial):
                    return trial
                self._count(lane, trial)
        return None

    def _trials(self, lane: Lane) -> Generator[Trial, None, None]:
        source = lane.source
        indices = islice(source.round_from(lane.next_index), self._cases_left)
        with closing(lane.runner.run(source, indices, self._allowance.deadline)) as trials:
            for trial in trials:
                yield self._review.of(lane.runner.tester, trial, source.name)

    def _count(self, lane: Lane, trial: Trial) -> None:
        self.tally.add(trial)
        if not lane.runner.tester.is_sanitized:
            self.tally.add_time(trial)
        lane.observe(trial)
        self._show_progress()

    def _show_progress(self) -> None:
        tally = self.tally
        if self.budget.count:
            left = f"{self.budget.count - tally.tried} cases left"
        else:
            left = f"{max(0, self.clock.seconds_left):.0f} s left"
        if tally.checks_output:
            self.progress(f"{self.stage}, {left}, tests compared", tally.tests_compared, 0)
        else:
            self.progress(f"{self.stage}, {left}, tests run", tally.tests_run, 0)

    def _confirm(self, suspect: Trial, tester: Tester) -> Confirmed | None:
        was_cold = not tester.program.job.is_warm
        found = confirm(tester, suspect, was_cold=was_cold, deadline=self.clock.deadline)
        if not found and suspect.result.verdict == Verdict.TLE:
            note("a case broke the time limit in one run, and kept it in another")
        elif not found:
            self.tester = replace(tester, program=tester.program.cold())
            for lane in self._lanes.values():
                lane.runner = RoundRunner(self.tester, self.clock.now)
            note(
                f"a case gave {suspect.result.verdict} in a warm run and passed "
                "cold ones: the program may fail only sometimes; the search goes on with cold runs"
            )
        return found
