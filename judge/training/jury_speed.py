"""Is the time limit fair on this machine? The jury's own programs tell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core import data
from judge.core.model import Result, Tool, Verdict
from judge.core.notes import Progress, note
from judge.core.problem import Problem
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.judging.runner import run_all
from judge.languages.table import identify

SECONDS_PER_PROGRAM = 3  # The start waits for this, so only the largest cases may be run.


def _is_enough(results: Sequence[Result]) -> bool:
    spent = sum(result.wall_seconds for result in results)
    return results[-1].has_failed or spent > SECONDS_PER_PROGRAM


def _plans(problem: Problem, python: Tool | None) -> Iterator[Plan]:
    """One is for the first accepted program in Python, and one for the first of the others."""
    cases = sorted(problem.cases, key=lambda case: data.size(case.input), reverse=True)
    unscored = replace(problem, scoring=None)
    accepted = reversed(problem.programs.accepted)
    first_of_kind = {identify(source).is_python: source for source in accepted}
    for is_python, source in first_of_kind.items():
        yield Plan(unscored, tuple(cases), source, python if is_python else None, stop=_is_enough)


def note_slow_juries(
    pool: Pool, problems: Sequence[Problem], python: Tool | None, progress: Progress
) -> None:
    plans = [plan for problem in problems for plan in _plans(problem, python)]
    for run in run_all(pool, plans, progress):
        if run.failure and run.failure.verdict == Verdict.TLE:
            note(
                f"{run.problem}: the jury's own {run.submission} is too slow here for the limit of "
                f"{run.limits.cpu_seconds:g} s ({run.runtime}), so a right program may get TLE"
            )
