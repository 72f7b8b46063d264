"""Trying the cases of a source, round by round, until one fails."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from judge.core.errors import JudgeError
from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.stress.candidate import Trial
from judge.stress.search.budget import Budget
from judge.stress.search.confirm import Confirmed, confirm
from judge.stress.search.rounds import BATCH_SECONDS, RoundRunner
from judge.stress.search.tally import Tally
from judge.stress.setup import StressSetup
from judge.stress.sources.source import CaseSource

# Short rounds let a source learn early. Later ones are long, since workers idle as a round ends.
FIRST_ROUND_ENDS = (10, 50, 500)
ROUND_CASES = 2000
GRACE_SECONDS = 2 * BATCH_SECONDS  # For the batches that are under way at the deadline.


def _rounds(count: int) -> Iterator[range]:
    start = 0
    while start < count:
        end = next((end for end in FIRST_ROUND_ENDS if end > start), start + ROUND_CASES)
        yield range(start, min(end, count))
        start = end


class Search:
    """A stage is a call of `run` with a source. All stages share the budget and the tally."""

    def __init__(self, setup: StressSetup, budget: Budget, progress: Progress) -> None:
        self.setup = setup
        self.budget = budget
        self.progress = progress
        self.runner = RoundRunner(setup)
        self.tally = Tally()
        self.deadline = time.monotonic() + budget.search_seconds

    def run(self, source: CaseSource, most_cases: int | None = None) -> Confirmed | None:
        """The first failure among the source's cases. It is JE if a helper is at fault."""
        count = self.budget.most_cases - self.tally.tried
        if most_cases is not None:
            count = min(count, most_cases)
        for indices in _rounds(count):
            if time.monotonic() >= self.deadline:
                break
            if found := self._run_round(source, indices):
                return found
            source.end_round()
        return None

    def _run_round(self, source: CaseSource, indices: range) -> Confirmed | None:
        while indices and time.monotonic() < self.deadline:
            suspect = self._first_suspect(source, indices)
            if not suspect:
                break
            if found := self._confirm(suspect):
                return found
            indices = range(suspect.candidate.index + 1, indices.stop)
        return None

    def _first_suspect(self, source: CaseSource, indices: range) -> Trial | None:
        with closing(self.runner.run(source, indices, self.deadline)) as trials:
            for trial in trials:
                if trial.is_failure:
                    trial = self._with_legality(source, trial)
                self.tally.add(trial)
                source.observe(trial)
                self.progress("searching", self.tally.tried, self.budget.count or 0)
                if trial.is_failure:
                    return trial
                if time.monotonic() > self.deadline + GRACE_SECONDS:
                    break
        return None

    def _with_legality(self, source: CaseSource, failure: Trial) -> Trial:
        """An illegal input is dropped if it was drawn, and is otherwise its generator's fault."""
        candidate = failure.candidate
        if failure.result.verdict == Verdict.JE:
            return failure
        try:
            objection = self.setup.objection(candidate)
        except JudgeError as error:
            if not candidate.is_drawn:
                raise
            objection = str(error)
        if not objection:
            return failure
        if candidate.is_drawn:
            return failure._replace(why_dropped=objection)
        fault = f"the generator {source.name} made an illegal input: {objection}"
        return self.setup.cold_trial(replace(candidate, answer=None, fault=fault))

    def _confirm(self, suspect: Trial) -> Confirmed | None:
        if suspect.result.verdict == Verdict.JE:
            return Confirmed(suspect, is_flaky=False)
        found = confirm(self.setup, suspect, was_cold=not self.setup.job.is_warm)
        if not found:
            self.runner.go_cold()
            note(
                f"case {self.tally.tried} gave {suspect.result.verdict} in a warm run and passed "
                "cold ones: the program may fail only sometimes; the search goes on with cold runs"
            )
        return found
