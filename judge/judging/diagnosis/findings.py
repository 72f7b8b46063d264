"""Learning more of a failure by running its case again: test by test, or with sanitizers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Run, Verdict
from judge.core.notes import note
from judge.core.problem import Case, Source, made
from judge.execution.pool import Pool
from judge.judging import sanitizers
from judge.judging.diagnosis.many_answers import point_to_checker
from judge.judging.plan import Plan
from judge.judging.runner import CaseJudged, Event, run_all
from judge.languages import compiler
from judge.languages.table import identify

if TYPE_CHECKING:
    from judge.judging.diagnosis.which_test import Splitter
    from judge.shapes.model import Shape

# The library's own checks make a binary search linear, so they are only for inputs up to this.
MAX_CHECKED_BYTES = 10_000
# Most wrong answers have no finding, so the user is not kept waiting long for one.
MAX_SECONDS_OF_WRONG_RUN = 1
MAX_BUILD_SECONDS = 15


def can_diagnose(source: Source) -> bool:
    """Is it C or C++, and not yet built with sanitizers?"""
    return identify(source).has_headers and source.options.mode == "plain"


def finding_for(pool: Pool, plan: Plan, case: Case) -> str:
    """What the sanitizers say of a case. Empty if they are not installed, or see nothing wrong."""
    limits = plan.problem.limits
    limits = sanitizers.allowance(limits) if can_diagnose(plan.source) else limits
    problem = replace(plan.problem, limits=limits)
    answered = replace(case, answer=case.answer or b"")

    def run_built_as(mode: str) -> Run:
        (run,) = run_all(pool, [Plan(problem, (answered,), plan.source.with_options(mode=mode))])
        return run

    is_small = len(data.read_start(case.input, MAX_CHECKED_BYTES + 1)) <= MAX_CHECKED_BYTES
    run = run_built_as("checked" if is_small else "sanitized")
    if run.message.startswith(compiler.STOPPED):
        note("a build with sanitizers takes long, so none was made; --debug makes one")
    elif run.verdict == Verdict.CE and is_small:  # Not all code suits the checked containers.
        run = run_built_as("sanitized")
    return run.failure.finding if run.failure else ""


def _with_quick_builds(plan: Plan) -> Plan:
    rules = plan.problem.build
    limits = replace(rules.limits, cpu_seconds=min(rules.limits.cpu_seconds, MAX_BUILD_SECONDS))
    return replace(plan, problem=replace(plan.problem, build=replace(rules, limits=limits)))


def _with_finding(pool: Pool, plan: Plan, case: Case, result: Result) -> Result:
    if result.finding or not identify(plan.source).has_headers:
        return result
    if result.signal:
        return replace(result, finding=finding_for(pool, plan, case))
    is_unexplained = result.verdict == Verdict.WA and not result.cause and not result.hint
    if not is_unexplained or result.cpu_seconds > MAX_SECONDS_OF_WRONG_RUN:
        return result
    finding = finding_for(pool, _with_quick_builds(plan), case)
    return replace(result, finding=finding if sanitizers.is_undefined_behaviour(finding) else "")


def _may_lie_in_a_test(plan: Plan, result: Result) -> bool:
    if plan.problem.interactive:
        return False
    return bool(result.difference or result.departure) or result.verdict == Verdict.RTE


class Diagnosis:
    """Looks into the failures of one plan. Its runs on parts of inputs share one budget."""

    def __init__(self, pool: Pool, plan: Plan, splitter: "Splitter") -> None:
        from judge.judging.diagnosis.partial_runs import Rerunner

        self.plan = plan
        self.splitter = splitter
        self.rerunner = Rerunner(pool, plan)

    def with_test(self, case: Case, result: Result, *, seeks_cause: bool) -> Result:
        from judge.judging.diagnosis.partial_runs import OutOfTime
        from judge.judging.diagnosis.which_test import with_failing_test

        with suppress(InputError, JudgeError, OutOfTime):  # The verdict stands without it.
            return with_failing_test(
                self.rerunner, self.splitter, case, result, seeks_cause=seeks_cause
            )
        return result


def explained(
    pool: Pool, plan: Plan, case: Case, result: Result, shape: "Shape | None" = None
) -> Result:
    """Return the failure with the test that it lies in, and its cause where one can be found."""
    if _may_lie_in_a_test(plan, result):
        from judge.judging.diagnosis.which_test import Splitter

        diagnosis = Diagnosis(pool, plan, Splitter(plan.problem, shape))
        result = diagnosis.with_test(case, result, seeks_cause=True)
    return _with_finding(pool, plan, case, result)


def case_of(plan: Plan, result: Result) -> Case:
    return made(next(case for case in plan.cases if case.name == result.name))


def _with_results(run: Run, new: Iterable[Result]) -> Run:
    by_name = {result.name: result for result in new}
    return replace(run, cases=tuple(by_name.get(each.name, each) for each in run.cases))


def _with_tests(
    pool: Pool, plan: Plan, run: Run, splitters: "dict[tuple[Path, str], Splitter]"
) -> Run:
    failures = [result for result in run.cases if result.has_failed and not result.test]
    wanted = [result for result in failures if _may_lie_in_a_test(plan, result)]
    if not wanted:
        return run
    from judge.judging.diagnosis.which_test import Splitter

    problem = plan.problem
    splitter = splitters.setdefault((problem.root, problem.id), Splitter(problem))
    diagnosis = Diagnosis(pool, plan, splitter)
    found = [
        diagnosis.with_test(case_of(plan, result), result, seeks_cause=result is run.failure)
        for result in wanted
    ]
    return _with_results(run, found)


def with_failing_tests(
    pool: Pool, plans: Sequence[Plan], events: Iterable[Event]
) -> Iterator[Event]:
    """Yield the events of the plans, with the test that each failure lies in."""
    splitters: dict[tuple[Path, str], Splitter] = {}
    waiting = iter(plans)
    for event in events:
        yield (
            _with_tests(pool, next(waiting), event, splitters) if isinstance(event, Run) else event
        )


def _with_first_crash(pool: Pool, plan: Plan, run: Run) -> Run:
    crash = next((result for result in run.cases if result.signal), None)
    if not crash or crash is run.failure:
        return run
    return _with_results(run, [_with_finding(pool, plan, case_of(plan, crash), crash)])


def with_diagnosis(pool: Pool, plan: Plan, events: Iterable[Event]) -> Iterator[Event]:
    """Yield the events of one plan, with the causes of its first failure and its first crash."""
    first: list[Result] = []
    for event in events:
        if isinstance(event, CaseJudged) and event.is_first_failure:
            first.append(explained(pool, plan, case_of(plan, event.result), event.result))
            yield event._replace(result=first[0])
        elif isinstance(event, Run):
            run = _with_first_crash(pool, plan, _with_results(event, first))
            yield run
            if run.failure and run.failure.verdict in (Verdict.WA, Verdict.UNCHECKED):
                point_to_checker(plan, run.failure)
        else:
            yield event
