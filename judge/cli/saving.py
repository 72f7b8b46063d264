"""judge test --save"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Run, Verdict
from judge.execution.pool import Pool
from judge.judging.diagnosis.findings import case_of
from judge.judging.plan import Plan
from judge.judging.settings import Settings
from judge.problems.saving import folder_for_new_cases
from judge.report import console
from judge.report import stress as report
from judge.stress import command, last
from judge.stress.request import request_for
from judge.stress.search.budget import Budget
from judge.stress.summary.outcome import Failure


def _shrunk_and_saved(pool: Pool, plan: Plan, result: Result, settings: Settings) -> Failure:
    folder_for_new_cases(plan.problem)
    request = replace(request_for(plan, settings, Budget(), console.progress), save=True)
    outcome = command.shrink_case(pool, request, plan, case_of(plan, result))
    if not outcome.failure:
        raise JudgeError("it passed when it was run again")
    last.remember(request, outcome)
    return outcome.failure


def save_failures(
    pool: Pool, plans: Sequence[Plan], runs: Sequence[Run], settings: Settings, *, is_shown: bool
) -> Iterator[Path | None]:
    """Yield the input that was stored for each run, if any. Each keeps its own interpreter."""
    for plan, run in zip(plans, runs, strict=True):
        result = run.failure
        if not result or not result.has_failed or result.verdict == Verdict.JE:
            yield None
            continue
        try:
            failure = _shrunk_and_saved(pool, plan, result, settings)
        except (InputError, JudgeError) as error:
            console.note(f"{result.name} of {run.problem} is not saved: {error}")
            yield None
            continue
        if is_shown:
            lines = report.failure_lines(failure, f"{run.problem}  {run.submission}", run.runtime)
            console.say("\n" + "\n".join(lines))
        yield failure.input_file if failure.saved else None
