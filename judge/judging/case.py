"""From a job to its result: one pass, a look at what it left, and a second if that is fair."""

import functools
from dataclasses import replace

from judge.core import data, excerpts, verdict
from judge.core.errors import JudgeError, describe
from judge.core.model import MIB, Data, Excerpts, Limits, Result, Usage, Verdict
from judge.core.problem import Interactor
from judge.core.verdict import Ruling
from judge.execution.memory import opened
from judge.execution.pool import Worker
from judge.judging import machine_faults, written_files
from judge.judging.batch import judge_batch
from judge.judging.checkers.credit import apply_credit
from judge.judging.diagnosis import sanitizers
from judge.judging.job import DEFAULT_OUTPUT_MIB, Job, Outcome, Pass
from judge.languages.invoke import Invocation


@functools.lru_cache
def _limits(given: Limits, usual_output_mib: float) -> tuple[Limits, Limits]:
    """The limits that a run is judged by, and those at which it is stopped."""
    limits = replace(given, output_mib=given.output_mib or usual_output_mib)
    stop_at = limits.cpu_seconds * verdict.OVERRUN
    return limits, replace(limits, cpu_seconds=stop_at, fixed_wall_seconds=limits.wall_seconds)


def _reviewed(job: Job, outcome: Outcome, limits: Limits) -> Ruling:
    """The ruling in view of the files that the run wrote, and of the machine's state."""
    found, message, rules = outcome.ruling.verdict, outcome.ruling.message, job.rules
    if found in (Verdict.JE, Verdict.TLE, Verdict.MLE):
        return outcome.ruling
    if found == Verdict.AC and rules.files.writable and not limits.counts_all_output:
        return outcome.ruling
    given = [*job.program.data_files, *(name for name, _ in job.given_files)]
    sizes = written_files.written(outcome.scratch, given)
    if by_files := written_files.ruling(sizes, outcome.usage, limits, rules.files):
        return by_files
    if found == Verdict.AC:
        return outcome.ruling
    job.program.require_intact()
    machine_faults.require_space(outcome.scratch)
    hints = [written_files.hint(found, sizes, outcome.usage, rules.files)]
    if found in (Verdict.RTE, Verdict.OLE):
        hints.append(machine_faults.explain_crash(outcome.usage, limits))
    return outcome.ruling._replace(message="\n".join(filter(None, [message, *hints])))


def _one_pass(worker: Worker, job: Job) -> tuple[Outcome, Limits]:
    rules = job.rules
    with opened(job.case.answer or b"") as answer:
        usual_output_mib = max(DEFAULT_OUTPUT_MIB, 2 * answer.seek(0, 2) / MIB)
        limits, allowed = _limits(rules.limits, usual_output_mib)
        how = Invocation(
            job.program, allowed, rules.hidden, warm=rules.warm, may_write=rules.files.writable
        )
        if not isinstance(rules.judged_by, Interactor):
            return judge_batch(worker, Pass(job, how, limits), rules.judged_by, answer), limits
    from judge.judging.interaction import judge_interaction

    return judge_interaction(worker, Pass(job, how, limits), rules.judged_by), limits


def _all_passes(worker: Worker, job: Job) -> tuple[Outcome, Limits]:
    """The last pass, with the most time and memory that any pass used."""
    earlier: list[Usage] = []
    for _ in range(job.rules.passes):
        outcome, limits = _one_pass(worker, job)
        outcome = replace(outcome, ruling=_reviewed(job, outcome, limits))
        if not (files := dict(outcome.ruling.next_pass)):
            break
        earlier.append(outcome.usage)
        given = files.pop("nextpass.in")
        job = replace(job, case=replace(job.case, input=given, feedback=tuple(files.items())))
    else:
        why = f"the checker asks for more passes than the problem's {job.rules.passes}"
        return replace(outcome, ruling=Ruling(Verdict.JE, why)), limits
    if not earlier:
        return outcome, limits
    most = {
        name: max(getattr(usage, name) for usage in (*earlier, outcome.usage))
        for name in ("cpu_seconds", "wall_seconds", "memory_mib")
    }
    where = f"pass {len(earlier) + 1}: " * (outcome.ruling.verdict != Verdict.AC)
    ruling = outcome.ruling._replace(message=where + outcome.ruling.message)
    return replace(outcome, usage=replace(outcome.usage, **most), ruling=ruling), limits


def _input_alone(given: Data) -> Excerpts:
    with opened(given) as file:
        return excerpts.of_input(file)


def _attempt(worker: Worker, job: Job) -> tuple[Result, Usage, Limits]:
    (outcome, limits), case = _all_passes(worker, job), job.case
    usage, (found, message, share, points, _) = (
        outcome.usage,
        apply_credit(outcome.ruling, case.credit),
    )
    used = usage.cpu_seconds, usage.wall_seconds, usage.memory_mib
    result = Result(
        case.name, found, *used, message, transcript=outcome.transcript, share=share, points=points
    )
    if found != Verdict.AC:
        result = replace(
            result,
            difference=outcome.difference,
            input=data.excerpt(case.input),
            output=outcome.output,
            excerpts=outcome.excerpts or _input_alone(case.input),
            hint=outcome.hint,
            finding=sanitizers.finding_in(usage.stderr),
            files=outcome.files,
            signal=usage.signal,
        )
    if found != Verdict.AC or job.rules.keeps_stderr:
        result = replace(result, stderr=data.both_ends(usage.stderr))
    return result, usage, limits


def _after_outside_kill(worker: Worker, job: Job) -> Result:
    kills = machine_faults.out_of_memory_kills()
    result, usage, _ = _attempt(worker, job)
    if result.verdict != Verdict.RTE or not machine_faults.was_killed_from_outside(usage):
        return result
    if machine_faults.out_of_memory_kills() != kills:
        raise JudgeError("the system ran out of memory, and killed the program within its limit")
    doubt = "in two runs, and not by the judge: by the program itself, or from outside"
    return replace(result, message=f"{result.message}\n{doubt}")


def _with_second_chance(worker: Worker, job: Job) -> Result:
    """A failure that the program may not have earned is run again."""
    result, usage, limits = _attempt(worker, job)
    if result.verdict == Verdict.TLE and verdict.is_borderline(usage, limits):
        with worker.pool.alone():
            return _attempt(worker, job)[0]
    if result.verdict == Verdict.RTE and machine_faults.was_killed_from_outside(usage):
        with worker.pool.alone():
            return _after_outside_kill(worker, job)
    if result.verdict == Verdict.MLE and (frugal := job.program.with_small_heap()):
        second = _attempt(worker, replace(job, program=frugal))[0]
        # A crash or a time-out there means that what is alive does not fit the smaller heap.
        return second if second.verdict in (Verdict.AC, Verdict.WA, Verdict.PE) else result
    return result


def judge_once(worker: Worker, job: Job, *, second_chance: bool = True) -> Result:
    """Judge a job as it stands, warm or cold."""
    case = job.case
    if why := case.why_not_judged(interactive=isinstance(job.rules.judged_by, Interactor)):
        return Result(case.name, Verdict.JE, message=why, lacks_answer=not case.fault)
    try:
        return _with_second_chance(worker, job) if second_chance else _attempt(worker, job)[0]
    except (JudgeError, OSError) as error:
        return Result(case.name, Verdict.JE, message=describe(error))


def judge_job(worker: Worker, job: Job) -> Result:
    """Judge a job; only a cold run can fail it."""
    result = judge_once(worker, job)
    if result.verdict != Verdict.AC and job.is_warm:
        return judge_once(worker, job.cold())
    return result
