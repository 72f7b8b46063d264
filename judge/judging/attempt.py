"""One attempt at a job: its passes, a look at what they left behind, and the result."""

import functools
import os
import signal
from dataclasses import replace
from typing import NamedTuple

from judge.core import data, excerpts, verdict
from judge.core.model import MIB, Data, Excerpts, Limits, Result, Usage, Verdict
from judge.core.problem import Interactor
from judge.core.verdict import Ruling
from judge.execution.memory import opened
from judge.execution.pool import Worker
from judge.judging import machine_faults, sanitizers, written_files
from judge.judging.batch import judge_batch
from judge.judging.checkers.credit import apply_credit
from judge.judging.job import DEFAULT_OUTPUT_MIB, Job, Outcome, Pass
from judge.languages.invoke import Invocation
from judge.languages.paths_in_messages import as_shown

# Where the problem sets no output limit, a right output may be this many times its answer's size.
ANSWER_SIZE_MARGIN = 2


class Attempt(NamedTuple):
    result: Result
    usage: Usage
    limits: Limits  # Those by which it was judged.
    was_slowed: bool = False


@functools.lru_cache
def _limits(given: Limits, default_output_mib: float) -> tuple[Limits, Limits]:
    """The limits that a run is judged by, and those at which it is stopped."""
    judged_by = replace(given, output_mib=given.output_mib or default_output_mib)
    stopped_at = replace(
        judged_by,
        cpu_seconds=judged_by.cpu_seconds * verdict.OVERRUN,
        fixed_wall_seconds=judged_by.wall_seconds,
    )
    return judged_by, stopped_at


def _run_pass(worker: Worker, job: Job) -> tuple[Outcome, Limits]:
    rules = job.rules
    with opened(job.case.answer or b"") as answer:
        answer_mib = answer.seek(0, os.SEEK_END) / MIB
        default_output_mib = max(DEFAULT_OUTPUT_MIB, ANSWER_SIZE_MARGIN * answer_mib)
        limits, stopped_at = _limits(rules.limits, default_output_mib)
        how = Invocation(
            job.program, stopped_at, rules.hidden, warm=rules.warm, may_write=rules.files.writable
        )
        run = Pass(job, how, limits)
        if not isinstance(rules.judged_by, Interactor):
            return judge_batch(worker, run, rules.judged_by, answer), limits
    from judge.judging.interaction import judge_interaction

    return judge_interaction(worker, run, rules.judged_by), limits


def _missing_module_hint(job: Job, usage: Usage) -> str:
    """Only a file that the user has named may have a library."""
    _, users_path = job.program.copied_from
    if not users_path or b"Error: No module named" not in usage.stderr:
        return ""
    return (
        "a module of yours must lie beside the file or in PYTHONPATH, and not on a sys.path of "
        "the program's making; for an installed one, choose its interpreter with --python"
    )


def _static_memory_hint(job: Job, usage: Usage, limits: Limits) -> str:
    """A program whose arrays the system refuses to map is killed before it starts."""
    if usage.signal != signal.SIGSEGV:
        return ""
    from judge.languages.static_memory import static_memory

    static = static_memory(job.program)
    if not static or static.mib <= limits.memory_mib:
        return ""
    return f"{static.over(limits.memory_mib)}, so it may not even have started"


def _review(job: Job, outcome: Outcome, limits: Limits) -> Ruling:
    """The ruling in view of the files that the run wrote, and of the machine's state."""
    ruling = outcome.ruling
    file_rules = job.rules.files
    if ruling.verdict in (Verdict.JE, Verdict.TLE, Verdict.MLE):
        return ruling
    are_files_free = file_rules.writable and not limits.counts_all_output
    is_passed = ruling.verdict == Verdict.AC and not job.rules.records_output
    if is_passed and are_files_free:
        return ruling

    given = [*job.program.data_files, *(name for name, _ in job.given_files)]
    sizes = written_files.sizes_in(outcome.scratch, given)
    if for_files := written_files.ruling(sizes, outcome.usage, limits, file_rules):
        return for_files
    if is_passed:
        return ruling

    job.program.require_intact()
    machine_faults.require_space(outcome.scratch)
    if ruling.verdict == Verdict.AC:  # Its output is still to be judged, and may prove wrong.
        hint = written_files.hint(Verdict.WA, sizes, outcome.usage, file_rules)
        return ruling._replace(message=hint)
    lines = [ruling.message, written_files.hint(ruling.verdict, sizes, outcome.usage, file_rules)]
    if ruling.verdict in (Verdict.RTE, Verdict.OLE):
        lines.append(machine_faults.explain_crash(outcome.usage, limits))
        lines.append(_missing_module_hint(job, outcome.usage))
        lines.append(_static_memory_hint(job, outcome.usage, limits))
    return ruling._replace(message="\n".join(line for line in lines if line))


def _job_for_next_pass(job: Job, ruling: Ruling) -> Job:
    """The checker wrote the next input. Its other files are handed back to it."""
    from judge.judging.checkers.protocol import NEXT_PASS

    feedback = dict(ruling.next_pass)
    given = feedback.pop(NEXT_PASS)
    return replace(job, case=replace(job.case, input=given, feedback=tuple(feedback.items())))


def _combine_passes(last: Outcome, usages: list[Usage]) -> Outcome:
    """The last pass, with the most time and memory that any used, and its number if it failed."""
    if len(usages) == 1:
        return last
    usage = replace(
        last.usage,
        cpu_seconds=max(each.cpu_seconds for each in usages),
        wall_seconds=max(each.wall_seconds for each in usages),
        memory_mib=max(each.memory_mib for each in usages),
    )
    ruling = last.ruling
    if ruling.verdict != Verdict.AC:
        ruling = ruling._replace(message=f"pass {len(usages)}: {ruling.message}")
    return replace(last, usage=usage, ruling=ruling)


def _run_all_passes(worker: Worker, job: Job) -> tuple[Job, Outcome, Limits]:
    """There is one pass, unless the checker asks for more. The job returned is that of the last."""
    usages = []
    for _ in range(job.rules.passes):
        outcome, limits = _run_pass(worker, job)
        outcome = replace(outcome, ruling=_review(job, outcome, limits))
        usages.append(outcome.usage)
        if not outcome.ruling.next_pass:
            return job, _combine_passes(outcome, usages), limits
        job = _job_for_next_pass(job, outcome.ruling)
    why = f"the checker asks for more passes than the problem's {job.rules.passes}"
    return job, replace(outcome, ruling=Ruling(Verdict.JE, why)), limits


def _input_excerpts(given: Data) -> Excerpts:
    with opened(given) as file:
        return excerpts.of_input(file)


def _result_of(job: Job, outcome: Outcome) -> Result:
    case = job.case
    usage = outcome.usage
    ruling = apply_credit(outcome.ruling, case.credit)
    has_failed = ruling.verdict != Verdict.AC
    is_stderr_shown = has_failed or job.rules.records_stderr
    result = Result(
        case.name,
        ruling.verdict,
        cpu_seconds=usage.cpu_seconds,
        wall_seconds=usage.wall_seconds,
        memory_mib=usage.memory_mib,
        message=ruling.message,
        stderr=data.both_ends(sanitizers.shortened(usage.stderr)) if is_stderr_shown else b"",
        transcript=outcome.transcript,
        output=outcome.output,
        share=ruling.share,
        points=ruling.points,
    )
    if not has_failed:
        return result
    return replace(
        result,
        difference=outcome.difference,
        input=data.excerpt(case.input),
        excerpts=outcome.excerpts or _input_excerpts(case.input),
        departure=outcome.departure,
        hint=outcome.hint,
        cause=outcome.cause,
        finding=as_shown(sanitizers.finding_in(usage.stderr), *job.program.copied_from),
        files=outcome.files,
        signal=usage.signal,
    )


def attempt(worker: Worker, job: Job) -> Attempt:
    """Run the job and judge it. Raises JudgeError or OSError if the machine is at fault."""
    last_pass, outcome, limits = _run_all_passes(worker, job)
    return Attempt(_result_of(last_pass, outcome), outcome.usage, limits, outcome.was_slowed)
