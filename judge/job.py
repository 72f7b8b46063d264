"""One program on one case: a self-contained job, and how it is judged."""

import functools
import os
from dataclasses import dataclass, replace
from typing import BinaryIO

from judge import data, verdict
from judge.compare import compare
from judge.errors import JudgeError, describe
from judge.execution.pool import Worker
from judge.invoke import Finished, Invocation, invoke, open_left
from judge.languages.build import Program, disk_is_full
from judge.model import (
    MIB,
    Case,
    Comparison,
    Difference,
    Limits,
    Result,
    Usage,
    Verdict,
    helper_limits,
)
from judge.verdict import Ruling

DEFAULT_OUTPUT_MIB = 8


@dataclass(frozen=True)
class Rules:
    """All that judging needs to know of a problem."""

    limits: Limits
    comparison: Comparison
    checkers: tuple[Program, ...] = ()
    checker_seconds: float = 10
    interactive: bool = False
    input_file: str = ""
    output_file: str = ""
    hidden: tuple[str, ...] = ()
    warm: bool = False
    transcript: bool = False


@dataclass(frozen=True)
class Job:
    program: Program
    rules: Rules
    case: Case

    @property
    def is_warm(self) -> bool:
        return self.rules.warm and self.program.language.can_run_warm


def _result(
    case: Case, usage: Usage, ruling: Ruling, difference: Difference | None = None
) -> Result:
    used = usage.cpu_seconds, usage.wall_seconds, usage.memory_mib
    result = Result(case.name, ruling[0], *used, message=ruling[1])
    if ruling[0] == Verdict.AC:
        return result
    given = data.excerpt(case.input)
    return replace(result, difference=difference, input=given, stderr=usage.stderr)


def run_on(worker: Worker, how: Invocation, rules: Rules, case: Case) -> Finished:
    """Run a solution on a case. Its `stdout` is its output, wherever the problem wants that."""
    files = case.files + (((rules.input_file, case.input),) if rules.input_file else ())
    done = invoke(worker, how, case.input, case.args, files)
    if not rules.output_file:
        return done
    with done:
        written = open_left(done.scratch / rules.output_file) or data.nameless()
        size = max(done.usage.output_bytes, os.fstat(written.fileno()).st_size)
        return Finished(replace(done.usage, output_bytes=size), written, done.scratch)


def _assess(
    worker: Worker, job: Job, answer: BinaryIO, output: BinaryIO
) -> tuple[Ruling, Difference | None]:
    for checker in job.rules.checkers:
        from judge import checkers

        how = Invocation(checker, helper_limits(job.rules.checker_seconds))
        ruling = checkers.check(worker, how, job.case, output)
        if ruling[0] != Verdict.AC:
            break
    if job.rules.checkers:
        return ruling, None
    difference, spaces = compare(answer, output, job.case.comparison or job.rules.comparison)
    return verdict.of_difference(difference, spaces), difference


@functools.lru_cache
def _limits(given: Limits, usual_output_mib: float) -> tuple[Limits, Limits]:
    """The limits that a run is judged by, and those at which it is stopped."""
    limits = replace(given, output_mib=given.output_mib or usual_output_mib)
    stop_at = limits.cpu_seconds * verdict.OVERRUN
    return limits, replace(limits, cpu_seconds=stop_at, fixed_wall_seconds=limits.wall_seconds)


def _attempt(worker: Worker, job: Job) -> tuple[Result, bool]:
    """The result, and whether it is a TLE that a quiet machine might not repeat."""
    rules, case = job.rules, job.case
    with data.opened(case.answer or b"") as answer:
        limits, allowed = _limits(
            rules.limits, max(DEFAULT_OUTPUT_MIB, 2 * answer.seek(0, 2) / MIB)
        )
        how = Invocation(job.program, allowed, rules.hidden, rules.warm)
        if rules.interactive:
            from judge.interaction import interact

            patience = helper_limits(rules.checker_seconds + limits.wall_seconds)
            other = Invocation(rules.checkers[0], patience)
            usage, ruling, said = interact(worker, how, other, case, limits, rules.transcript)
            result = replace(_result(case, usage, ruling), transcript=said)
        else:
            with run_on(worker, how, rules, case) as done:
                usage, failed = done.usage, verdict.of_usage(done.usage, limits)
                judged = (failed, None) if failed else _assess(worker, job, answer, done.stdout)
            result = _result(case, usage, *judged)
            if result.verdict in (Verdict.RTE, Verdict.WA) and disk_is_full(done.scratch):
                raise JudgeError(f"no space is left on the disk of {done.scratch.parent}")
            if result.verdict == Verdict.WA and rules.output_file:
                result = replace(result, message=f"in {rules.output_file}: {result.message}")
    return result, result.verdict == Verdict.TLE and verdict.is_borderline(usage, limits)


def judge_once(worker: Worker, job: Job) -> Result:
    """Judge a job as it stands, but for a borderline TLE, which is run again alone."""
    case = job.case
    if why := case.obstacle(job.rules.interactive):
        return Result(case.name, Verdict.JE, message=why)
    try:
        result, borderline = _attempt(worker, job)
        if borderline:
            with worker.pool.alone():
                result, _ = _attempt(worker, job)
    except (JudgeError, OSError) as error:
        return Result(case.name, Verdict.JE, message=describe(error))
    return result


def cold(job: Job) -> Job:
    return replace(job, rules=replace(job.rules, warm=False))


def judge_job(worker: Worker, job: Job) -> Result:
    """Judge a job; only a cold run can fail it."""
    result = judge_once(worker, job)
    if result.verdict != Verdict.AC and job.is_warm:
        return judge_once(worker, cold(job))
    return result
