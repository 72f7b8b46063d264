"""Running a round of cases, in batches that are as large as is worthwhile."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from judge.execution.pool import Worker
from judge.stress.model import Candidate, Trial
from judge.stress.search.screening import screen
from judge.stress.sources.source import CaseSource
from judge.stress.tester import Tester

# A larger batch saves little more, and wastes more when one of its cases fails.
BATCH_CASES = 200
BATCH_BYTES = 1 << 17
BATCH_SECONDS = 0.25


class _Batch(NamedTuple):
    trials: list[Trial]  # Up to the first failure.
    rest: list[Candidate]


class RoundRunner:
    def __init__(self, tester: Tester, now: Callable[[], float]) -> None:
        self.tester = tester
        self.now = now
        self.batch_size = 1

    def run(
        self, source: CaseSource, indices: Iterable[int], deadline: float
    ) -> Generator[Trial, None, None]:
        """The trials of these cases, in order. No case is begun after the deadline."""
        pool = self.tester.pool
        task = partial(self._run_batch, source, deadline)
        batches = self._begin_batches(source, indices, deadline)
        try:
            with closing(pool.map(task, batches, ahead=2)) as results:
                for batch in results:
                    yield from batch.trials
                    for candidate in batch.rest:
                        yield pool.call(self.tester.trial, candidate)
        finally:
            pool.abandon_tasks()

    def _begin_batches(
        self, source: CaseSource, indices: Iterable[int], deadline: float
    ) -> Iterator[list[Candidate]]:
        waiting = iter(indices)
        while batch := self._begin_batch(source, waiting, deadline):
            yield batch

    def _begin_batch(
        self, source: CaseSource, waiting: Iterator[int], deadline: float
    ) -> list[Candidate]:
        """Drawing may be slow, so the clock is read for each case."""
        batch: list[Candidate] = []
        size = 0
        enough = self.now() + BATCH_SECONDS
        while len(batch) < self.batch_size and size <= BATCH_BYTES and self.now() < deadline:
            index = next(waiting, None)
            if index is None:
                break
            batch.append(source.begin(index))
            size += len(batch[-1].input)
            if self.now() > enough:
                break
        return batch

    def _run_batch(
        self, source: CaseSource, deadline: float, worker: Worker, begun: Sequence[Candidate]
    ) -> _Batch:
        started = self.now()
        if source.is_timed and started >= deadline:  # It has waited behind slow ones.
            return _Batch([], [])
        made = source.finish(worker, begun)
        trials = screen(self.tester, worker, made)
        if not source.is_timed:
            self._resize(made, seconds_each=(self.now() - started) / len(trials))
        return _Batch(trials, made[len(trials) :])

    def _resize(self, last: Sequence[Candidate], seconds_each: float) -> None:
        """Batches double, for as long as they stay small and quick."""
        bytes_each = sum(len(candidate.input) for candidate in last) // len(last)
        by_size = BATCH_BYTES // (bytes_each + 1)
        by_time = int(BATCH_SECONDS / seconds_each) if seconds_each else BATCH_CASES
        self.batch_size = max(1, min(2 * len(last), BATCH_CASES, by_size, by_time))
