"""Trying cases until one fails, and making sure that it does."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from judge.core import config
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Verdict
from judge.core.notes import Progress, note
from judge.execution.pool import Worker
from judge.problems.shape_of import MOST_EXAMPLES, SMALL_BYTES, inferred_shape, saved_shape
from judge.stress.candidate import Candidate, Trial
from judge.stress.generators import CaseSource, ScriptGenerator, ShapeGenerator
from judge.stress.search.screening import Screen
from judge.stress.setup import StressSetup

SECONDS = 10
REPEATS = 5  # Cold runs that must agree before a failure is called steady.
REPEAT_SECONDS = 1  # After this long, those that have been made are enough.
RETRIES = 30  # Cold runs in which a failure that was seen warm may show itself.
VARIETY_CHECKS = (10, 50, 500)
ROUND = 1000  # Cases between two looks at the shape of a generator that repeats itself.
BATCH_CASES, BATCH_BYTES, BATCH_SECONDS = 64, 1 << 17, 0.25


@dataclass(frozen=True)
class Budget:
    count: int | None = None
    seconds: float | None = None  # With no count either, SECONDS.
    shrink_seconds: float = 10

    def __post_init__(self) -> None:
        for name, value in ("count", self.count), ("seconds", self.seconds):
            if value is not None and not config.is_positive(min(value, config.LARGEST)):
                raise InputError(f"--{name} must be a number above 0, not {value}")
        if not self.shrink_seconds >= 0:
            raise InputError(f"--shrink-seconds must be 0 or more, not {self.shrink_seconds}")


def confirm(setup: StressSetup, seen: Trial, *, was_cold: bool) -> tuple[Trial | None, bool]:
    """The failure as a cold run shows it, if one does; and whether another run passed."""
    failed, passed = seen if was_cold else None, False
    if failed and failed.result.verdict == Verdict.TLE:  # A doubtful one has had its second run.
        return failed, False
    enough = time.monotonic() + REPEAT_SECONDS
    for done in range(1, 1 + (1 if seen.result.verdict == Verdict.TLE else RETRIES)):
        trial = setup.cold_trial(seen.candidate)
        if trial.result.verdict == Verdict.AC:
            passed = True
        else:
            failed = failed or trial
        if failed and (passed or done >= REPEATS or time.monotonic() > enough):
            break
    return failed, bool(failed and passed)


class Search:
    def __init__(
        self, setup: StressSetup, generator: CaseSource, budget: Budget, progress: Progress
    ) -> None:
        self.setup, self.generator, self.budget, self.progress = setup, generator, budget, progress
        self.screen, self.batch_size = Screen(setup), 1
        self.tried = self.drawn = self.dropped = self.generated = 0
        self.inputs, self.examples, self.room = set[int](), list[bytes](), SMALL_BYTES
        self.repeats_itself = self.flaky = False
        self.drawer = generator if isinstance(generator, ShapeGenerator) else None
        self.why_dropped, self.deadline = "", 0.0

    def _check_variety(self) -> None:
        """From a generator that repeats itself, every other case is drawn from its shape."""
        is_script, different = isinstance(self.generator, ScriptGenerator), len(self.inputs)
        is_poor = (
            2 * different <= self.generated
            if self.generated >= 50
            else is_script and different <= 2
        )
        if self.generated < VARIETY_CHECKS[0] or not (is_poor or self.repeats_itself):
            return
        problem = self.setup.problem
        if self.setup.can_answer and (
            shape := saved_shape(problem) or inferred_shape(problem, self.examples)
        ):
            self.drawer = ShapeGenerator(
                shape, self.generator.seed, largest=self.setup.is_unchecked
            )
        if not self.repeats_itself:
            self.repeats_itself = True
            remedy = "cases are drawn from its shape too" if self.drawer else "no shape fits them"
            note(
                f"the generator {self.generator.name} keeps repeating itself: {different} "
                f"different inputs in {self.generated} cases, so {remedy}; does it use its seed?"
            )

    def _batches(self, indices: range) -> Iterator[list[Candidate]]:
        batch, size = list[Candidate](), 0
        for index in indices:
            source = self.drawer if self.drawer and index % 3 else self.generator
            batch.append(source.begin(index))
            size += len(batch[-1].input)
            if len(batch) >= self.batch_size or size > BATCH_BYTES or index == indices[-1]:
                yield batch
                batch, size = [], 0
                if time.monotonic() > self.deadline:
                    return

    def _task(
        self, worker: Worker, begun: Sequence[Candidate]
    ) -> tuple[list[Trial], list[Candidate]]:
        """The trials up to a failure, and the candidates after it."""
        started, made = time.monotonic(), self.generator.finish(worker, begun)
        trials = self.screen.trials(worker, made)
        each = (time.monotonic() - started) / len(trials)
        by_size = BATCH_BYTES // (1 + sum(len(one.input) for one in made) // len(made))
        self.batch_size = max(
            1, min(2 * len(begun), BATCH_CASES, by_size, int(BATCH_SECONDS / each))
        )
        return trials, made[len(trials) :]

    def _trials(self, indices: range) -> Generator[Trial, None, None]:
        pool = self.setup.pool
        try:
            with closing(pool.map(self._task, self._batches(indices), ahead=2)) as results:
                for trials, rest in results:
                    yield from trials
                    yield from (pool.call(self.setup.trial, candidate) for candidate in rest)
        finally:
            pool.abandon_tasks()

    def _count(self, candidate: Candidate) -> None:
        self.tried += 1
        self.drawn += candidate.is_drawn
        if not candidate.is_drawn and not candidate.fault:
            self.generated += 1
            is_new = hash(candidate.input) not in self.inputs
            self.inputs.add(hash(candidate.input))
            if is_new and len(self.examples) < MOST_EXAMPLES and len(candidate.input) <= self.room:
                self.examples.append(candidate.input)
                self.room -= len(candidate.input)

    def _failures(self) -> Generator[Trial, None, None]:
        count = self.budget.count or 1 << 62
        seconds = self.budget.seconds or (float("inf") if self.budget.count else SECONDS)
        self.deadline = time.monotonic() + seconds
        while self.tried < count and time.monotonic() < self.deadline:
            later = self.tried + ROUND if self.repeats_itself else count
            end = min(count, next((n for n in VARIETY_CHECKS if n > self.tried), later))
            with closing(self._trials(range(self.tried, end))) as trials:
                for trial in trials:
                    self._count(trial.candidate)
                    self.progress("searching", self.tried, self.budget.count or 0)
                    if trial.result.verdict != Verdict.AC:
                        yield trial
                    if time.monotonic() > self.deadline + 2 * BATCH_SECONDS:
                        break
            self._check_variety()

    def _objection(self, candidate: Candidate) -> str | None:
        try:
            return self.setup.objection(candidate)
        except JudgeError as error:
            if candidate.is_drawn:
                return str(error)
            raise

    def _real(self, seen: Trial) -> Trial | None:
        """The failure, if it is one."""
        candidate, setup = seen.candidate, self.setup
        is_fault = seen.result.verdict == Verdict.JE
        why = seen.result.message if is_fault else self._objection(candidate)
        if why and candidate.is_drawn:  # It is taken for an illegal input.
            self.dropped, self.why_dropped = self.dropped + 1, why
            return None
        if is_fault:
            return seen
        if why:
            fault = f"the generator {self.generator.name} made an illegal input: {why}"
            return setup.cold_trial(replace(candidate, answer=None, fault=fault))
        found, self.flaky = confirm(setup, seen, was_cold=not setup.job.is_warm)
        if not found:
            setup.job = setup.job.cold()
            self.screen.program.works = False
            note(
                f"case {self.tried} gave {seen.result.verdict} in a warm run and passed cold ones: "
                "the program may fail only sometimes; the search goes on with cold runs"
            )
        return found

    def run(self) -> Trial | None:
        with closing(self._failures()) as failures:
            if found := next(filter(None, map(self._real, failures)), None):
                return found
        fault = ""
        if self.drawn and self.dropped == self.tried:
            fault = f"none of the {self.tried} drawn inputs could be used: {self.why_dropped}"
        elif self.repeats_itself and len(self.inputs) <= 2 and not self.drawer:
            fault = f"the generator {self.generator.name} made too few different inputs to tell"
        if not fault:
            return None
        return Trial(Candidate(b"", fault=fault), Result("stress", Verdict.JE, message=fault))
