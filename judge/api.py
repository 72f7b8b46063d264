"""`judge test` and `judge stress` as functions. Notes are logged to the logger `judge`."""

from pathlib import Path

from judge.core.errors import InputError as InputError
from judge.core.errors import JudgeError as JudgeError
from judge.core.model import Result as Result
from judge.core.model import Run as Run
from judge.core.model import Verdict as Verdict
from judge.judging import targets
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.problems.statement.text import statement_of
from judge.stress.command import stress
from judge.stress.request import Request, problem_for
from judge.stress.scripts import Scripts
from judge.stress.search.budget import Budget
from judge.stress.summary.outcome import Failure as Failure
from judge.stress.summary.outcome import Stress as Stress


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
    fail_fast: bool = False,
    ignore_case: bool = False,
    many_answers: bool = False,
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
        fail_fast=fail_fast,
        ignore_case=ignore_case,
        many_answers=many_answers,
        sandbox=sandbox,
        jobs=jobs,
    )
    with settings.pool() as pool:
        return list(run_all(pool, targets.plans_for_test(pool, problem, files, settings)))


def run_stress(
    problem: str | Path | None,
    file: str | Path,
    *,
    generator: str | Path | None = None,
    reference: str | Path | None = None,
    validator: str | Path | None = None,
    statement: str | Path | None = None,
    count: int | None = None,
    seconds: float | None = None,
    shrink_seconds: float = Budget.shrink_seconds,
    seed: int | None = None,
    save: bool = False,
    python: str | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    compare: str | None = None,
    checker: str | Path | None = None,
    many_answers: bool = False,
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
        many_answers=many_answers,
        sandbox=sandbox,
        jobs=jobs,
        warm=True,
    )
    scripts = Scripts(*(str(path or "") for path in (generator, reference, validator)))
    budget = Budget(count, seconds, shrink_seconds)
    source = settings.source(file)
    found = problem_for(problem, source, raw=False)
    text = statement_of(found, None if statement is None else str(statement))
    request = Request(found, source, settings, scripts, budget, save, statement=text)
    with settings.pool() as pool:
        outcome = stress(pool, request)
    if outcome.interrupted and not outcome.failure:
        raise KeyboardInterrupt
    return outcome
