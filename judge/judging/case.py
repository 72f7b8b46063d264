"""Judging one case, and every rule for running it again.

A failure that the program may not have earned is not reported at once:

    failure                                 is run again
    a borderline TLE                        while no other case runs
    a TLE in a long, recorded conversation  with nothing recorded
    killed by a signal from outside         while no other case runs
    MLE, if its runtime collects garbage    with a small heap
    any failure of a warm run               cold, where the rules above apply anew
"""

from dataclasses import replace

from judge.core import verdict
from judge.core.errors import JudgeError, describe
from judge.core.model import Result, Verdict
from judge.core.problem import Interactor
from judge.execution.pool import Worker
from judge.judging import machine_faults
from judge.judging.attempt import Attempt, attempt
from judge.judging.job import Job


def _is_borderline_tle(run: Attempt) -> bool:
    return run.result.verdict == Verdict.TLE and verdict.is_borderline(run.usage, run.limits)


def _rerun_borderline_tle(worker: Worker, job: Job) -> Result:
    """The judge's other cases may have slowed it down."""
    with worker.pool.alone():
        return attempt(worker, job).result


def _rerun_unrecorded(worker: Worker, job: Job, first: Result) -> Result:
    """To record a conversation, the judge passes each line on, and that takes time."""
    rules = replace(job.rules, transcript=False, records_last_words=False)
    unrecorded = replace(job, rules=rules)
    result = _rerun_if_in_doubt(worker, unrecorded, attempt(worker, unrecorded))
    is_same_talk = job.rules.transcript or result.verdict == first.verdict
    return replace(result, transcript=first.transcript) if is_same_talk else result


def _was_killed_from_outside(run: Attempt) -> bool:
    if run.result.verdict != Verdict.RTE:
        return False
    return machine_faults.is_outside_kill(run.usage)


def _rerun_after_outside_kill(worker: Worker, job: Job) -> Result:
    """The system may have been short of memory. If it still is, the case cannot be judged."""
    with worker.pool.alone():
        kills_before = machine_faults.out_of_memory_kills()
        second = attempt(worker, job)
        kills_after = machine_faults.out_of_memory_kills()
    if not _was_killed_from_outside(second):
        return second.result
    if kills_after != kills_before:
        raise JudgeError("the system ran out of memory, and killed the program within its limit")
    doubt = "in two runs, and not by the judge: by the program itself, or from outside"
    return replace(second.result, message=f"{second.result.message}\n{doubt}")


def _rerun_with_small_heap(worker: Worker, job: Job, first: Result) -> Result:
    """A garbage collector that has room to spare lets garbage pile up past the memory limit."""
    program = job.program.with_small_heap()
    if not program:
        return first
    second = attempt(worker, replace(job, program=program)).result
    if second.verdict in (Verdict.AC, Verdict.UNCHECKED, Verdict.WA, Verdict.PE):
        return second
    return first  # It crashed or timed out, so what is alive does not fit the smaller heap.


def _rerun_if_in_doubt(worker: Worker, job: Job, first: Attempt) -> Result:
    if first.was_slowed:
        return _rerun_unrecorded(worker, job, first.result)
    if _is_borderline_tle(first):
        return _rerun_borderline_tle(worker, job)
    if _was_killed_from_outside(first):
        return _rerun_after_outside_kill(worker, job)
    if first.result.verdict == Verdict.MLE:
        return _rerun_with_small_heap(worker, job, first.result)
    return first.result


def judge_once(worker: Worker, job: Job, *, second_chance: bool = True) -> Result:
    """Judge a job warm or cold, as it says. Without `second_chance`, nothing is run again."""
    case = job.case
    is_interactive = isinstance(job.rules.judged_by, Interactor)
    if why := case.why_not_judged(interactive=is_interactive):
        return Result(case.name, Verdict.JE, message=why, lacks_answer=not case.fault)
    try:
        first = attempt(worker, job)
        return _rerun_if_in_doubt(worker, job, first) if second_chance else first.result
    except (JudgeError, OSError) as error:
        return Result(case.name, Verdict.JE, message=describe(error))


def judge_job(worker: Worker, job: Job) -> Result:
    """Judge a job by all the rules. A fork is not quite a new process, so only a cold run fails."""
    result = judge_once(worker, job)
    if result.has_failed and job.is_warm:
        return judge_once(worker, job.cold())
    return result
