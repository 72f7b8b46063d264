"""Judging recorded attempts: when they are made, after a crash, and again for the review."""

import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from judge.core import folders
from judge.core.errors import InputError, JudgeError
from judge.core.model import Run, Tool, Verdict
from judge.core.notes import Progress, note
from judge.core.problem import Case, Source
from judge.execution.pool import Pool
from judge.judging.case_selection import prepare_problem
from judge.judging.diagnosis.findings import case_of
from judge.judging.plan import Plan, at_first_failure, never
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.stress.command import shrink_case
from judge.stress.request import request_for
from judge.stress.search.budget import Budget
from judge.stress.summary.outcome import Failure
from judge.training import attempts, points
from judge.training.attempts import Attempt
from judge.training.contest import Contest, get
from judge.training.scoring import PENDING

SHRINK_SECONDS = 5  # For each attempt in a review.


def _interpreter(attempt: Attempt) -> Tool | None:
    if not attempt.python:
        return None
    if python := pythons.probe(attempt.python):
        return python
    raise JudgeError(f"its interpreter, {attempt.python}, does not run any more")


@contextmanager
def _plan(pool: Pool, contest: Contest, attempt: Attempt) -> Iterator[Plan]:
    problem, cases = prepare_problem(pool, contest.entry(attempt.label or "").load(), Settings())
    with tempfile.TemporaryDirectory(dir=folders.cache("attempts")) as folder:
        path = Path(folder, attempt.file)
        path.write_bytes(attempts.source(attempt.id))
        path.chmod(0o755)
        python = _interpreter(attempt)
        yield Plan(
            problem,
            cases,
            Source(path, attempt.file, attempt.language),
            python,
            stop=never if problem.scoring else at_first_failure,
        )


@contextmanager
def judging_lock(*, shared: bool) -> Iterator[bool]:
    """Submitters share it. Whoever gets it alone knows that nobody is judging what is pending."""
    folders.data().mkdir(parents=True, exist_ok=True)
    with open(folders.data() / "judging.lock", "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            fcntl.flock(file, fcntl.LOCK_SH)  # Submitters need not wait for us.
            yield True


def judge_attempt(pool: Pool, contest: Contest, attempt: Attempt) -> Run:
    """Judge it and record the result. Of the cases, the run that is returned has only samples."""
    with _plan(pool, contest, attempt) as plan:
        (run,) = run_all(pool, [plan])
    earned = points.earned(plan.problem, run, is_ioi=contest.is_ioi)
    attempts.settle(attempt.id, run.verdict, run.cause.name if run.cause else None, earned)
    samples = {case.name for case in plan.problem.cases if case.is_sample}
    fault = next((case.message for case in run.cases if case.verdict == Verdict.JE), run.message)
    return replace(run, cases=tuple(c for c in run.cases if c.name in samples), message=fault)


def caught_up(pool: Pool, number: int | None = None) -> Contest:
    """The contest, after judging what a killed or failed judge left pending."""
    contest = get(number)
    if not any(attempt.verdict in PENDING for attempt in contest.attempts):
        return contest
    with judging_lock(shared=False) as alone:
        for attempt in get(contest.id).attempts if alone else ():
            try:
                if attempt.verdict in PENDING:
                    judge_attempt(pool, contest, attempt)
            except (InputError, JudgeError) as error:
                note(f"attempt {attempt.id} stays pending: {error}")
    return get(contest.id)


def _shrunk(pool: Pool, plan: Plan, case: Case, progress: Progress) -> Failure | None:
    """Return a smaller failure, if one is found. The review goes on without it."""
    request = request_for(plan, Settings(), Budget(shrink_seconds=SHRINK_SECONDS), progress)
    try:
        failure = shrink_case(pool, request, plan, case).failure
    except (InputError, JudgeError):
        return None
    if not failure or failure.input is None or not failure.certain:
        return None
    return failure if len(failure.input) < failure.original_bytes else None


def review(
    pool: Pool, contest: Contest, attempt: Attempt, progress: Progress
) -> tuple[Run, Failure | None]:
    """An attempt, run again on the first failure of each subtask; and the very first, shrunk."""
    subtasks = attempt.points.subtasks if attempt.points else ()
    failed = {attempt.failed_case, *(each.failed_case for each in subtasks)}
    with _plan(pool, contest, attempt) as plan:
        cases = tuple(case for case in plan.cases if case.name in failed)
        (run,) = run_all(pool, [replace(plan, cases=cases or plan.cases)], progress)
        shrunk = None
        if run.failure and not run.is_open and plan.problem.generator:
            shrunk = _shrunk(pool, plan, case_of(plan, run.failure), progress)
    return run, shrunk
