"""Learning more of a failure by running its case again: with sanitizers, or test by test."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.core import excerpts
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Run, Verdict
from judge.core.problem import Case, LazyCase, Source, made
from judge.execution.memory import opened
from judge.execution.pool import Pool
from judge.judging.diagnosis import sanitizers
from judge.judging.diagnosis.many_answers import point_to_checker
from judge.judging.plan import Plan
from judge.judging.runner import Event, run_all
from judge.languages.table import identify


def can_diagnose(source: Source) -> bool:
    """Is it C or C++, and not yet built with sanitizers?"""
    return identify(source).has_headers and source.options.mode == "plain"


def finding_for(pool: Pool, plan: Plan, case: Case | LazyCase) -> str:
    """What the sanitizers say of a case. Empty if they are not installed, or see nothing wrong."""
    problem = replace(plan.problem, limits=sanitizers.allowance(plan.problem.limits))
    source = plan.source.with_options(mode="sanitized")
    (run,) = run_all(pool, [Plan(problem, (case,), source)])
    return run.failure.finding if run.failure else ""


def _case_of(plan: Plan, result: Result) -> Case | LazyCase:
    return next(case for case in plan.cases if case.name == result.name)


def _replace_result(run: Run, old: Result, new: Result) -> Run:
    return replace(run, cases=tuple(new if each is old else each for each in run.cases))


def _with_finding(pool: Pool, plan: Plan, run: Run) -> Run:
    crash = next((result for result in run.cases if result.signal), None)
    if not crash or crash.finding or not can_diagnose(plan.source):
        return run
    finding = finding_for(pool, plan, _case_of(plan, crash))
    return _replace_result(run, crash, replace(crash, finding=finding))


def _with_failing_test(pool: Pool, plan: Plan, run: Run) -> Run:
    failure = run.failure
    if not failure or plan.problem.interactive:
        return run
    if not failure.difference and failure.verdict != Verdict.RTE:
        return run
    from judge.judging.diagnosis.which_test import which_test

    case = made(_case_of(plan, failure))
    try:
        test = which_test(pool, plan, case, failure)
    except (InputError, JudgeError):
        return run  # The verdict stands without it.
    if not test or not failure.excerpts:
        return run
    with opened(case.input) as given:
        shown = failure.excerpts._replace(input=excerpts.around_line(given, test.line))
    return _replace_result(run, failure, replace(failure, test=test, excerpts=shown))


def with_failing_tests(
    pool: Pool, plans: Sequence[Plan], events: Iterable[Event]
) -> Iterator[Event]:
    """The events of the plans, with the test that each run's first failure lies in."""
    waiting = iter(plans)
    for event in events:
        yield _with_failing_test(pool, next(waiting), event) if isinstance(event, Run) else event


def with_diagnosis(pool: Pool, plan: Plan, events: Iterable[Event]) -> Iterator[Event]:
    """The events of one plan, with more said of its failures.

    The first crash gets a sanitizer's finding. The first failure gets the number of the test in
    its input that failed.
    """
    for event in events:
        if isinstance(event, Run):
            run = _with_finding(pool, plan, event)
            yield _with_failing_test(pool, plan, run)
            if run.failure and run.failure.verdict == Verdict.WA:
                point_to_checker(plan, run.failure)
        else:
            yield event
