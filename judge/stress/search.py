"""One stress run: search, confirm, shrink, confirm again, and keep the result."""

import itertools
import random
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge import data, fields, folders, formats
from judge.errors import InputError, JudgeError
from judge.execution.pool import Pool, Worker
from judge.job import cold
from judge.languages import pythons
from judge.languages.build import CompileError
from judge.model import Problem, Result, Source, Verdict
from judge.runner import Plan, Progress
from judge.settings import Settings, adjusted, helper
from judge.stress.bench import Bench, Trial
from judge.stress.origins import Draft
from judge.stress.outcome import Failure, Stress, keep
from judge.stress.shrink import OutOfTime, Shrinker

SECONDS = 10
REPEATS = 5  # Cold runs that must agree before a failure is called steady.
RETRIES = 30  # Cold runs in which a failure that was seen warm may show itself.
VARIETY_CHECKS = (50, 500)


@dataclass(frozen=True)
class Effort:
    count: int | None = None
    seconds: float | None = None  # With no count either, SECONDS.
    shrink_seconds: float = 10

    def __post_init__(self) -> None:
        for name, value in ("count", self.count), ("seconds", self.seconds):
            if value is not None and not fields.is_positive(min(value, fields.LARGEST)):
                raise InputError(f"--{name} must be a number above 0, not {value}")
        if not self.shrink_seconds >= 0:
            raise InputError(f"--shrink-seconds must be 0 or more, not {self.shrink_seconds}")


@dataclass(frozen=True)
class Scripts:
    """Programs to use in place of the problem's own."""

    generator: str | Path | None = None
    reference: str | Path | None = None
    validator: str | Path | None = None


class Hunt:
    def __init__(self, bench: Bench, effort: Effort, progress: Progress) -> None:
        self.bench, self.effort, self.progress = bench, effort, progress
        self.tried, self.inputs, self.warned = 0, set[int](), False
        self.shown: Trial | None = None  # The best failure that a cold run has confirmed.
        self.original_bytes, self.flaky, self.minimal, self.interrupted = 0, False, False, False

    def _check_variety(self) -> None:
        if self.tried >= 10 and 2 * len(self.inputs) <= self.tried and not self.warned:
            self.warned = True
            self.bench.pool.notify(
                f"the generator {self.bench.origin.name} keeps repeating itself: "
                f"{len(self.inputs)} different inputs in {self.tried} cases; does it use its seed?"
            )

    def _failures(self) -> Iterator[Trial]:
        bench, count = self.bench, self.effort.count
        deadline = time.monotonic() + (self.effort.seconds or (float("inf") if count else SECONDS))

        def task(worker: Worker, draft: Draft) -> Trial:
            return bench.trial(worker, bench.origin.finish(worker, draft))

        drafts = map(bench.origin.begin, range(count) if count else itertools.count())
        with closing(bench.pool.map(task, drafts, ahead=4)) as trials:
            for trial in trials:
                self.tried += 1
                self.inputs.add(hash(trial.draft.input))
                self.progress("searching", self.tried, count or 0)
                if self.tried in VARIETY_CHECKS:
                    self._check_variety()
                if trial.result.verdict != Verdict.AC:
                    yield trial
                if time.monotonic() > deadline:
                    break
        self._check_variety()

    def _confirmed(self, seen: Trial) -> Trial | None:
        """The failure as a cold run shows it, if one does. Notes whether every run fails."""
        slow = seen.result.verdict == Verdict.TLE
        was_cold = not self.bench.job.is_warm
        failed, passed = seen if was_cold and seen.result.verdict != Verdict.AC else None, False
        for done in range(1, 1 + (1 if slow else RETRIES)):
            trial = self.bench.cold_trial(seen.draft)
            if trial.result.verdict == Verdict.AC:
                passed = True
            else:
                failed = failed or trial
            if failed and (passed or done >= REPEATS):
                break
        self.flaky = self.flaky or bool(failed and passed)
        return failed

    def _search(self) -> None:
        for seen in self._failures():
            if seen.result.verdict == Verdict.JE:
                self.shown = seen
            elif why := self.bench.objection(seen.draft):
                fault = f"the generator {self.bench.origin.name} made an illegal input: {why}"
                self.shown = self.bench.cold_trial(replace(seen.draft, answer=None, fault=fault))
            else:
                self.shown = self._confirmed(seen)
            if self.shown:
                self.original_bytes = len(self.shown.draft.input)
                return
            self.bench.job = cold(self.bench.job)
            self.bench.pool.notify(
                f"case {self.tried} gave {seen.result.verdict} in a warm run and passed cold ones: "
                "the program may fail only sometimes; the search goes on with cold runs"
            )

    def _shrink(self, found: Trial) -> None:
        seconds = self.effort.shrink_seconds
        shrinker = Shrinker(
            self.bench, found, seconds, lambda n: self.progress("shrinking, bytes", n, 0)
        )
        try:
            with suppress(OutOfTime):
                shrinker.run()
                self.minimal = True
        except KeyboardInterrupt:
            self.interrupted = True
        if shrinker.best.draft.input != found.draft.input:
            smaller = self._confirmed(shrinker.best)
            if smaller and smaller.result.verdict == found.result.verdict:
                self.shown = smaller
            else:
                self.minimal = False

    def run(self) -> None:
        try:
            self._search()
            if self.shown and self.shown.result.verdict != Verdict.JE and not self.flaky:
                self._shrink(self.shown)
        except KeyboardInterrupt:
            self.interrupted = True

    def start_from(self, draft: Draft) -> None:
        self.shown, self.original_bytes = (
            self._confirmed(self.bench.cold_trial(draft)),
            len(draft.input),
        )
        if self.shown and not self.flaky:
            self._shrink(self.shown)

    def failure(self, save_in: Path | None) -> Failure | None:
        if not self.shown:
            return None
        draft, result = self.shown.draft, self.shown.result
        if draft.fault and not draft.input:
            return Failure(result.verdict, result)
        saved = save_in if result.verdict != Verdict.JE else None
        try:
            files = keep(saved or folders.cache("failures"), draft.input, draft.answer)
        except OSError as error:
            self.bench.pool.notify(f"the case could not be saved in {saved}: {error.strerror}")
            saved, files = None, keep(folders.cache("failures"), draft.input, draft.answer)
        if saved and any(path and data.as_saved(path) != path for path in files):
            self.bench.pool.notify(
                "the saved case has CRLF or no final newline: test it with --raw"
            )
        facts = self.original_bytes, self.flaky, self.minimal, bool(saved)
        return Failure(
            result.verdict, result, draft.input, draft.answer, files[0], files[1], *facts
        )


def shrink_case(
    pool: Pool, plan: Plan, given: bytes, answer: bytes, progress: Progress
) -> Failure | None:
    """A known failure made smaller, if the problem's generator or validator can do that."""
    try:
        hunt = Hunt(Bench(pool, plan, None, None, 0), Effort(shrink_seconds=5), progress)
    except (InputError, JudgeError):
        return None
    hunt.start_from(Draft(given, answer))
    if hunt.interrupted:
        raise KeyboardInterrupt
    return hunt.failure(None) if hunt.shown and hunt.shown.draft.input != given else None


def _problem(name: str | Path | None, source: Source, scripts: Scripts, raw: bool) -> Problem:
    if name is not None:
        problem = formats.load(name, raw)
    elif scripts.generator:
        problem = Problem(source.path.stem, Path.cwd(), regression=Path.cwd() / "regression")
    else:
        raise InputError("name a PROBLEM, or give --generator FILE and --reference FILE")
    return (
        replace(problem, validators=(helper(scripts.validator),)) if scripts.validator else problem
    )


def stress(
    pool: Pool,
    name: str | Path | None,
    file: str | Path,
    settings: Settings,
    scripts: Scripts,
    effort: Effort,
    save: bool = False,
    progress: Progress = lambda *_: None,
) -> Stress:
    started, source = time.monotonic(), settings.source(file)
    generator, reference = (
        helper(p) if p else None for p in (scripts.generator, scripts.reference)
    )
    problem = adjusted(pool, _problem(name, source, scripts, settings.raw), settings)
    if save and not problem.regression:
        raise InputError(f"--save cannot add a case to {name}; unpack it first")
    # Scripts count their seeds from 1 by custom, and some take the seed for a size.
    seed = (
        settings.seed if settings.seed is not None else 1 if generator else random.randrange(10**6)
    )
    plan = Plan(problem, source, pythons.only(settings.python), settings.warm, settings.transcript)
    try:
        bench = Bench(pool, plan, generator, reference, seed)
    except (CompileError, JudgeError) as error:
        verdict = Verdict.CE if isinstance(error, CompileError) else Verdict.JE
        failure = Failure(verdict, Result("stress", verdict, message=str(error)))
        return Stress(seed, 0, time.monotonic() - started, failure)
    hunt = Hunt(bench, effort, progress)
    hunt.run()
    found, runtime = (
        hunt.failure(problem.regression if save else None),
        bench.job.program.tool.label,
    )
    return Stress(seed, hunt.tried, time.monotonic() - started, found, runtime, hunt.interrupted)
