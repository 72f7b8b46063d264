"""Trying the cases of a source, round by round, until one fails for certain."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace

from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.stress.confirmation import Confirmed, confirm, with_reference_checked
from judge.stress.model import Trial
from judge.stress.search.budget import MAX_OVERTIME_SECONDS, MIN_SMALL_CASES, Budget, Clock
from judge.stress.search.review import Review, with_standing
from judge.stress.search.rounds import RoundRunner
from judge.stress.search.tally import Tally
from judge.stress.sources.source import CaseSource
from judge.stress.tester import Tester

# Short rounds let a source learn early. Later ones are long, since workers idle as a round ends.
FIRST_ROUND_ENDS = (10, 40, 100, 200, 350, 600, 1000)
ROUND_CASES = 2000


def _rounds(count: int) -> Iterator[range]:
    start = 0
    while start < count:
        end = next((end for end in FIRST_ROUND_ENDS if end > start), start + ROUND_CASES)
        yield range(start, min(end, count))
        start = end


class Search:
    """A stage is a call of `run` with a source. All stages share the budget and the tally.

    A doubtful failure is kept in `doubtful` while there is hope of a certain one.
    """

    def __init__(self, tester: Tester, budget: Budget, clock: Clock, progress: Progress) -> None:
        self.tester = tester
        self.budget = budget
        self.clock = clock
        self.progress = progress
        self.tally = Tally(tester.checks_output)
        self.doubtful: Confirmed | None = None
        self._review = Review()
        self._runner = RoundRunner(tester, clock.now)
        self._stage_end = clock.deadline  # No case of the stage is begun after it.

    def run(
        self,
        source: CaseSource,
        share: float = 1,
        max_cases: int | None = None,
        tester: Tester | None = None,
    ) -> Confirmed | None:
        """Return the failure or the JE that ends the search, if the source's cases have one.

        It takes at most `share` of the cases and of the seconds that are left.
        """
        left = self.budget.max_cases - self.tally.tried
        count = min(math.ceil(share * left), left, max_cases or left)
        self._stage_end = self.clock.now() + share * self.clock.seconds_left
        self._runner = RoundRunner(tester or self.tester, self.clock.now)
        for indices in _rounds(count):
            if self._is_stage_over:
                break
            if found := self._run_round(source, indices):
                return found
            source.end_round()
        return None

    def run_in_overtime(self, source: CaseSource) -> Confirmed | None:
        """Make up the least number of cases. Their time is not charged to the later stages."""
        missing = MIN_SMALL_CASES - self.tally.tried
        if missing <= 0 or not self.budget.is_default:
            return None
        clock = self.clock
        seconds_left = clock.seconds_left
        clock.deadline = clock.now() + MAX_OVERTIME_SECONDS
        found = self.run(source, max_cases=missing)
        clock.deadline = clock.now() + seconds_left
        return found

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
        return Confirmed(fault, self.tester) if fault else None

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

    @property
    def _is_stage_over(self) -> bool:
        return self.clock.is_over or self.clock.now() >= self._stage_end

    def _is_news(self, trial: Trial) -> bool:
        """True for a failure or a JE, unless it is just one more doubtful failure."""
        if not trial.is_failure:
            return False
        if trial.is_fault or not trial.doubt or not self.doubtful:
            return True
        return self.doubtful.trial.has_broken_limit and not trial.has_broken_limit

    def _run_round(self, source: CaseSource, indices: range) -> Confirmed | None:
        while indices and not self._is_stage_over:
            suspect = self._first_suspect(source, indices)
            if not suspect:
                break
            tester = self._runner.tester
            suspect = with_reference_checked(tester, suspect)
            self._count(source, suspect)
            if found := self.settle(suspect, tester):
                return found
            indices = range(suspect.candidate.index + 1, indices.stop)
        return None

    def _first_suspect(self, source: CaseSource, indices: range) -> Trial | None:
        trials = self.clock.in_time(self.tester.pool, self._trials(source, indices))
        with closing(trials):
            for trial in trials:
                if self._is_news(trial):
                    return trial
                self._count(source, trial)
        return None

    def _trials(self, source: CaseSource, indices: range) -> Generator[Trial, None, None]:
        with closing(self._runner.run(source, indices, self._stage_end)) as trials:
            for trial in trials:
                yield self._review.of(self._runner.tester, trial, source.name)

    def _count(self, source: CaseSource, trial: Trial) -> None:
        self.tally.add(trial)
        if not self._runner.tester.is_sanitized:
            self.tally.add_time(trial)
        source.observe(trial)
        self.progress("searching", self.tally.tried, self.budget.count or 0)

    def _confirm(self, suspect: Trial, tester: Tester) -> Confirmed | None:
        was_cold = not tester.program.job.is_warm
        found = confirm(tester, suspect, was_cold=was_cold, deadline=self.clock.deadline)
        if not found and suspect.result.verdict == Verdict.TLE:
            note("a case broke the time limit in one run, and kept it in another")
        elif not found:
            self.tester = replace(tester, program=tester.program.cold())
            self._runner = RoundRunner(self.tester, self.clock.now)
            note(
                f"a case gave {suspect.result.verdict} in a warm run and passed "
                "cold ones: the program may fail only sometimes; the search goes on with cold runs"
            )
        return found
