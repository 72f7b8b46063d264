"""Learning more of a failure by running its case again: with sanitizers, or test by test."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core import excerpts
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Run, Test, Verdict
from judge.core.problem import Case, LazyCase, Source, made
from judge.execution.memory import opened
from judge.execution.pool import Pool
from judge.judging import sanitizers
from judge.judging.diagnosis.many_answers import point_to_checker
from judge.judging.plan import Plan
from judge.judging.runner import Event, run_all
from judge.languages.table import identify

if TYPE_CHECKING:
    from judge.judging.diagnosis.which_test import Splitter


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


def _with_test(result: Result, case: Case, test: Test | None) -> Result:
    if not test or not result.excerpts:
        return result
    with opened(case.input) as given:
        around = excerpts.around_lines(given, range(test.line, test.line + test.line_count))
    shown = result.excerpts._replace(input=around._replace(is_guess=test.is_guess))
    return replace(result, test=test, excerpts=shown)


def _may_lie_in_a_test(result: Result) -> bool:
    return bool(result.difference or result.departure) or result.verdict == Verdict.RTE


class _TestFinder:
    """Adds to failures the test of their input that they lie in."""

    def __init__(self, pool: Pool, *, only_first: bool) -> None:
        self.pool = pool
        self.only_first = only_first
        self.splitters: dict[tuple[Path, str], Splitter] = {}

    def in_run(self, plan: Plan, run: Run) -> Run:
        failures = [result for result in run.cases if result.has_failed]
        wanted = list(filter(_may_lie_in_a_test, failures[:1] if self.only_first else failures))
        if not wanted or plan.problem.interactive:
            return run
        from judge.judging.diagnosis.partial_runs import OutOfTime, Rerunner
        from judge.judging.diagnosis.which_test import Splitter, which_test

        problem = plan.problem
        splitter = self.splitters.setdefault((problem.root, problem.id), Splitter(problem))
        rerunner = Rerunner(self.pool, plan)
        planned = {case.name: case for case in plan.cases}
        found = {}
        for result in wanted:
            case = made(planned[result.name])
            is_first = result is wanted[0]
            with suppress(InputError, JudgeError, OutOfTime):  # The verdict stands without it.
                test = which_test(rerunner, splitter, case, result, runs_it_alone=is_first)
                found[result.name] = _with_test(result, case, test)
        return replace(run, cases=tuple(found.get(each.name, each) for each in run.cases))


def with_failing_tests(
    pool: Pool, plans: Sequence[Plan], events: Iterable[Event], *, only_first: bool = False
) -> Iterator[Event]:
    """Yield the events of the plans, with the test that each failure, or the first, lies in."""
    finder = _TestFinder(pool, only_first=only_first)
    waiting = iter(plans)
    for event in events:
        yield finder.in_run(next(waiting), event) if isinstance(event, Run) else event


def with_diagnosis(pool: Pool, plan: Plan, events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events of one plan, with a sanitizer's finding for its first crash."""
    for event in events:
        if isinstance(event, Run):
            run = _with_finding(pool, plan, event)
            yield run
            if run.failure and run.failure.verdict in (Verdict.WA, Verdict.UNCHECKED):
                point_to_checker(plan, run.failure)
        else:
            yield event
