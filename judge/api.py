"""`judge test` and `judge stress` as functions. Notes are logged to the logger `judge`."""

import logging
from pathlib import Path

from judge import suite
from judge.errors import InputError as InputError
from judge.errors import JudgeError as JudgeError
from judge.execution.pool import Pool
from judge.model import Result as Result
from judge.model import Run as Run
from judge.model import Verdict as Verdict
from judge.runner import run_all
from judge.settings import Settings
from judge.stress.outcome import Failure as Failure
from judge.stress.outcome import Stress as Stress
from judge.stress.search import Effort, Scripts, stress

_notify = logging.getLogger("judge").warning


def run_tests(
    problem: str | Path | None = None,
    *files: str | Path,
    python: str | None = None,
    random: int | None = None,
    seed: int | None = None,
    case: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    output_limit: float | None = None,
    compare: str | None = None,
    checker: str | Path | None = None,
    raw: bool = False,
    warm: bool = False,
    sandbox: str = "auto",
    jobs: int | None = None,
) -> list[Run]:
    """Judge `files`, or else the problem's own solutions; one run for each file and interpreter."""
    settings = Settings(
        python=python,
        random=random,
        seed=seed,
        case=(case,) if case else (),
        time_limit=time_limit,
        memory_limit=memory_limit,
        output_limit=output_limit,
        compare=compare,
        checker=checker,
        raw=raw,
        warm=warm,
        sandbox=sandbox,
        jobs=jobs,
    )
    with Pool(jobs, sandbox, _notify) as pool:
        return list(run_all(pool, suite.plan(pool, problem, files, settings)))


def run_stress(
    problem: str | Path | None,
    file: str | Path,
    *,
    generator: str | Path | None = None,
    reference: str | Path | None = None,
    validator: str | Path | None = None,
    count: int | None = None,
    seconds: float | None = None,
    shrink_seconds: float = Effort.shrink_seconds,
    seed: int | None = None,
    save: bool = False,
    python: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    compare: str | None = None,
    checker: str | Path | None = None,
    sandbox: str = "auto",
    jobs: int | None = None,
) -> Stress:
    """Search for an input on which `file` fails, and shrink it."""
    settings = Settings(
        seed=seed,
        python=python,
        time_limit=time_limit,
        memory_limit=memory_limit,
        compare=compare,
        checker=checker,
        sandbox=sandbox,
        jobs=jobs,
        warm=True,
    )
    scripts, effort = (
        Scripts(generator, reference, validator),
        Effort(count, seconds, shrink_seconds),
    )
    with Pool(jobs, sandbox, _notify) as pool:
        outcome = stress(pool, problem, file, settings, scripts, effort, save)
    if outcome.interrupted and not outcome.failure:
        raise KeyboardInterrupt
    return outcome
