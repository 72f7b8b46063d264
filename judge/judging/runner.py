"""Run plans, and tell of each result as soon as it is known, in the order of plans and cases."""

import shutil
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.core import cache, folders, verdict
from judge.core.errors import JudgeError, describe
from judge.core.model import Result, Run, Verdict
from judge.core.notes import Progress, no_progress
from judge.core.problem import Case, Problem, made
from judge.execution.pool import Pool, Worker
from judge.judging.case import judge_job
from judge.judging.job import Job, Rules
from judge.judging.plan import Plan, build_solution, rules_for
from judge.languages.build import tool_for
from judge.languages.compiler import CompileError
from judge.languages.table import identify

if TYPE_CHECKING:
    from judge.judging.tally import Tally

MAX_FAILURE_FOLDERS = 50  # Outputs can be large, so only the latest programs keep theirs.
FOLDER_NAME_LENGTH = 8  # The path is shown to the user, so it is short.


class Task(NamedTuple):
    job: Job
    owner: "_RunInProgress"

    def is_wanted(self) -> bool:
        """False once its run has been stopped, or its case can no longer change the score."""
        return self.owner.wants(self.job.case.name)


# Judges tasks, and yields in their order. It may give None for one that is no longer wanted.
Dispatch = Callable[[Iterable[Task]], Generator[Result | None, None, None]]


class CaseJudged(NamedTuple):
    run: Run  # Without its cases or its verdict.
    result: Result
    is_first_failure: bool


Event = CaseJudged | Run


def _folder_for_failures(plan: Plan) -> Path:
    """Return the program's own folder for its failure, emptied of what the last run left."""
    key = cache.key(plan.source.path.absolute(), plan.problem.root, plan.python)
    folder = folders.cache("outputs") / key[:FOLDER_NAME_LENGTH]
    shutil.rmtree(folder, ignore_errors=True)
    cache.keep_newest(folder.parent, MAX_FAILURE_FOLDERS)
    return folder


class _RunInProgress:
    """A plan that has been built, and its results so far.

    `job` is the pattern for each case's job. If the build failed there is none, and `run` says why.
    """

    def __init__(self, plan: Plan, run: Run, job: Job | None = None) -> None:
        self.plan = plan
        self.run = run
        self.job = job
        self.case_count = len(plan.cases) if job else 0
        self.results: list[Result] = []
        self.cases_done = 0  # Judged or skipped.
        self.is_over = self.case_count == 0
        self.has_failed = False
        self.keep_in = _folder_for_failures(plan) if plan.explains and job else None
        self.tally: Tally | None = None
        self.copies: set[str] = set()
        self._start_tally()

    def _start_tally(self) -> None:
        """There is a score only if the problem has one, and all the cases for it are chosen."""
        scoring = self.plan.problem.scoring
        cases = self.plan.cases
        if not scoring or not scoring.top.cases() <= {case.name for case in cases}:
            return
        from judge.judging.tally import Tally

        self.copies = {case.name for case in cases if isinstance(case, Case) and case.same_as}
        self.tally = Tally(scoring, self.copies, skips_lost=self.plan.skips_lost)

    def wants(self, name: str) -> bool:
        if self.is_over:
            return False
        return not self.tally or self.tally.wants(name)

    def tasks(self) -> Iterator[Task]:
        for planned in self.plan.cases:
            if self.is_over or not self.job:
                return
            case = made(planned)
            yield Task(replace(self.job, case=case), self)
            if case.fault:  # A generator that has failed is not asked again.
                return

    def add(self, job: Job, result: Result | None) -> CaseJudged | None:
        """A result that is not wanted any more is dropped, whether or not it was made in time."""
        is_wanted = self.wants(job.case.name)
        self.cases_done += 1
        self.is_over = self.cases_done == self.case_count or bool(job.case.fault)
        if not result or not is_wanted:
            return None
        self.results.append(result)
        if self.tally and result.verdict != Verdict.UNCHECKED:
            self.tally.add(result)
        is_first_failure = result.has_failed and not self.has_failed
        if is_first_failure:
            self.has_failed = True
        self.is_over = self.is_over or self.plan.stop(self.results)
        return CaseJudged(self.run, result, is_first_failure)

    def finish(self, pool: Pool) -> Run:
        planned = tuple(case.name for case in self.plan.cases if case.name not in self.copies)
        run = replace(self.run, planned=planned, case_patterns=self.plan.case_patterns)
        results = tuple(self.results)
        if results:
            unjudged = len(self.plan.cases) - len(self.copies) - len(results)
            run = replace(run, verdict=verdict.of_run(results), cases=results, unjudged=unjudged)
        if not self.tally:
            return run
        if run.verdict == Verdict.JE or any(each.verdict == Verdict.JE for each in results):
            return replace(run, verdict=Verdict.JE)
        if any(each.verdict == Verdict.UNCHECKED for each in results):  # The score is not known.
            return replace(run, verdict=Verdict.UNCHECKED)
        return self.tally.add_score_to(pool, run)


def _build(worker: Worker, plan: Plan, rules: Rules | str) -> _RunInProgress:
    """`rules` is a message if the problem's checker could not be built."""
    run = Run(plan.problem.id, plan.source.name, "", Verdict.JE, (), plan.problem.limits)
    if plan.fault:
        return _RunInProgress(plan, replace(run, message=plan.fault))
    language = identify(plan.source)
    run = replace(run, runtime=language.name)
    try:
        tool = tool_for(language, plan.python)
        python = tool if language.is_python else None
        limits = run.limits.for_language(language.id, tool)
        run = replace(run, runtime=tool.label, python=python, limits=limits)
        if isinstance(rules, str):
            raise JudgeError(rules)
        program = build_solution(worker, plan)
    except CompileError as error:
        return _RunInProgress(plan, replace(run, verdict=Verdict.CE, message=str(error)))
    except (JudgeError, OSError) as error:
        return _RunInProgress(plan, replace(run, message=describe(error)))
    rules = replace(
        rules,
        limits=limits,
        warm=plan.warm,
        transcript=plan.transcript,
        records_last_words=plan.explains,
        records_stderr=plan.records_stderr,
    )
    no_case = Case("", b"", None)
    return _RunInProgress(plan, run, Job(program, rules, no_case))


def _rules_or_message(pool: Pool, problem: Problem) -> Rules | str:
    try:
        return pool.call(rules_for, problem)
    except (JudgeError, OSError) as error:
        return describe(error)


def _build_all(pool: Pool, plans: Sequence[Plan], progress: Progress) -> list[_RunInProgress]:
    problems = {id(plan.problem): plan.problem for plan in plans}  # Many plans may share one.
    rules = {key: _rules_or_message(pool, problem) for key, problem in problems.items()}

    def build(worker: Worker, plan: Plan) -> _RunInProgress:
        return _build(worker, plan, rules[id(plan.problem)])

    built: list[_RunInProgress] = []
    progress("building", 0, len(plans))
    for run in pool.map(build, plans):
        built.append(run)
        progress("building", len(built), len(plans))
    return built


def _judge_task(worker: Worker, task: Task) -> Result | None:
    if not task.is_wanted():
        return None
    job = task.job
    if folder := task.owner.keep_in:
        job = replace(job, rules=replace(job.rules, keep_in=folder))
    result = judge_job(worker, job)
    if result.has_failed:
        task.owner.keep_in = None  # A case that starts after this one is not the first failure.
    return result


def events(
    pool: Pool,
    plans: Sequence[Plan],
    progress: Progress = no_progress,
    dispatch: Dispatch | None = None,
) -> Iterator[Event]:
    """Yield each plan's cases as they are judged, and then its run.

    A case is made only shortly before it is judged, so memory does not grow with their number.
    """
    runs = _build_all(pool, plans, progress)
    total = sum(run.case_count for run in runs)
    in_earlier_runs = 0
    started: deque[Task] = deque()

    def tasks() -> Iterator[Task]:
        for run in runs:
            for task in run.tasks():
                started.append(task)
                yield task

    results = dispatch(tasks()) if dispatch else pool.map(_judge_task, tasks())
    with closing(results):
        for run in runs:
            while not run.is_over:
                result = next(results)
                task = started.popleft()
                if task.owner is not run:
                    continue  # It is left over from a run that was stopped.
                if event := run.add(task.job, result):
                    yield event
                    progress("judging", in_earlier_runs + run.cases_done, total)
            in_earlier_runs += run.case_count
            yield run.finish(pool)


def run_all(pool: Pool, plans: Sequence[Plan], progress: Progress = no_progress) -> Iterator[Run]:
    return (event for event in events(pool, plans, progress) if isinstance(event, Run))
