"""Judging recorded attempts: when they are made, after a crash, and again for the review."""

import fcntl
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from judge import data, folders
from judge.errors import InputError, JudgeError
from judge.execution.pool import Pool
from judge.job import Job, judge_job
from judge.languages import pythons
from judge.model import Result, Run, Source, Verdict
from judge.runner import Plan, Progress, run_all
from judge.settings import Settings, prepared
from judge.stress.outcome import Failure
from judge.stress.search import shrink_case
from judge.training import attempts
from judge.training.attempts import Attempt
from judge.training.contest import Contest, get
from judge.training.scoring import PENDING


@contextmanager
def _plan(pool: Pool, contest: Contest, attempt: Attempt) -> Iterator[Plan]:
    problem = prepared(pool, contest.entry(attempt.label or "").load(), Settings())
    with tempfile.TemporaryDirectory(dir=folders.cache("attempts")) as folder:
        path = Path(folder, attempt.file)
        path.write_bytes(attempts.source(attempt.id))
        path.chmod(0o755)
        python = pythons.probe(attempt.python) if attempt.python else None
        yield Plan(problem, Source(path, attempt.file, attempt.language), python)


def _first_failure(pool: Pool, plan: Plan, progress: Progress = lambda *_: None) -> Run:
    def until_failure(jobs: Iterable[Job]) -> Iterator[Result]:
        with closing(pool.map(judge_job, jobs, ahead=1)) as results:
            for result in results:
                yield result
                if result.verdict != Verdict.AC:
                    break

    return next(run_all(pool, [plan], progress, until_failure))


@contextmanager
def judging_lock(shared: bool) -> Iterator[bool]:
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
    """Judge it as a contest does, up to the first failure, and record the verdict."""
    with _plan(pool, contest, attempt) as plan:
        run = _first_failure(pool, plan)
    attempts.settle(attempt.id, run.verdict, run.failure.name if run.failure else None)
    samples = {case.name for case in plan.problem.cases if case.is_sample}
    fault = run.failure.message if run.failure and run.verdict == Verdict.JE else run.message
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
                pool.notify(f"attempt {attempt.id} stays pending: {error}")
    return get(contest.id)


def review(
    pool: Pool, contest: Contest, attempt: Attempt, progress: Progress
) -> tuple[Run, Failure | None]:
    """A failed attempt, run again on the case that it failed; and that failure, shrunk."""
    with _plan(pool, contest, attempt) as plan:
        problem = plan.problem
        cases = tuple(case for case in problem.cases if case.name == attempt.failed_case)
        run = _first_failure(
            pool, replace(plan, problem=replace(problem, cases=cases or problem.cases)), progress
        )
        shrunk = None
        if run.failure and run.verdict != Verdict.JE and problem.generator:
            case = next(case for case in problem.cases if case.name == run.failure.name)
            given, answer = data.read(case.input), data.read(case.answer or b"")
            shrunk = shrink_case(pool, replace(plan, warm=True), given, answer, progress)
    return run, shrunk
