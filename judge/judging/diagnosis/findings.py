"""Learning more of a failure by running its case again: with sanitizers, or test by test."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from judge.core.errors import InputError, JudgeError
from judge.core.model import Run
from judge.core.problem import Case, LazyCase, Source, made
from judge.execution.pool import Pool
from judge.judging.diagnosis import sanitizers
from judge.judging.plan import Plan
from judge.judging.runner import Event, run_all
from judge.languages.build import identify


def can_diagnose(source: Source) -> bool:
    return identify(source).has_headers and source.options.mode == "plain"


def finding_for(pool: Pool, plan: Plan, case: Case | LazyCase) -> str:
    """Nothing if the sanitizers are not installed, or see nothing wrong."""
    problem = replace(plan.problem, limits=sanitizers.allowance(plan.problem.limits))
    (run,) = run_all(pool, [Plan(problem, (case,), plan.source.with_options(mode="sanitized"))])
    return run.failure.finding if run.failure else ""


def _with_finding(pool: Pool, plan: Plan, run: Run) -> Run:
    crash = next((case for case in run.cases if case.signal), None)
    if not crash or crash.finding or not can_diagnose(plan.source):
        return run
    case = next(case for case in plan.cases if case.name == crash.name)
    found = replace(crash, finding=finding_for(pool, plan, case))
    return replace(run, cases=tuple(found if each is crash else each for each in run.cases))


def _with_test(pool: Pool, plan: Plan, run: Run) -> Run:
    first = run.failure
    if not first or plan.problem.interactive or not (first.difference or first.verdict == "RTE"):
        return run
    from judge.judging.diagnosis.which_test import which_test

    case = made(next(case for case in plan.cases if case.name == first.name))
    with suppress(InputError, JudgeError):  # The verdict stands without it.
        found = replace(first, test=which_test(pool, plan, case, first))
        return replace(run, cases=tuple(found if each is first else each for each in run.cases))
    return run


def with_diagnosis(pool: Pool, plan: Plan, news: Iterable[Event]) -> Iterator[Event]:
    """The events of one plan. Its first crash gets a finding, and its first failure a test."""
    for event in news:
        yield (
            _with_test(pool, plan, _with_finding(pool, plan, event))
            if isinstance(event, Run)
            else event
        )
