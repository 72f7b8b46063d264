"""One pass of a program that reads its whole input from a file, and is judged afterwards."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.core import data, excerpts, verdict
from judge.core.compare import compare
from judge.core.files import drafts, write_files
from judge.core.model import Comparison, Data, Verdict
from judge.core.problem import Case, Checkers
from judge.execution.memory import memory_file, opened
from judge.execution.pool import Worker
from judge.judging.checkers.credit import apply_credit
from judge.judging.comparing import judge_by_answer
from judge.judging.job import Job, Outcome, Pass
from judge.languages.invoke import Finished, Invocation, invoke, open_output
from judge.languages.program import Program

BY_TOKENS = Comparison("tokens")
MAX_NAME_CHARACTERS = 50  # Of a kept file. At four bytes each, that fits every file system.


def run_on(worker: Worker, how: Invocation, job: Job) -> Finished:
    """Run a solution on a job's case. Its `stdout` is its output, wherever the problem wants it."""
    files = job.rules.files
    stdin = b"" if files.input and files.is_input_only_there else job.case.input
    done = invoke(worker, how, stdin, job.case.args, job.given_files)
    if not files.output:
        return done
    with done:
        written = open_output(done.scratch / files.output) or memory_file()
        size = max(done.usage.output_bytes, os.fstat(written.fileno()).st_size)
        return Finished(replace(done.usage, output_bytes=size), written, done.scratch)


def _keep_failure(folder: Path, case: Case, output: BinaryIO) -> tuple[Path, ...]:
    """Save the input, answer and output, and return their paths. A stored file is not copied."""
    stem = re.sub(r"[^\w.-]+", "-", case.name)[-MAX_NAME_CHARACTERS:]
    paths = []
    copies: dict[Path, Data] = {}
    for suffix, content in (".in", case.input), (".ans", case.answer or b""):
        copy = folder / f"{stem}{suffix}"
        if isinstance(content, bytes):
            copies[copy] = content
        paths.append(data.path_of(content) or copy)
    output_path = folder / f"{stem}.out"
    try:
        write_files(copies)
        with drafts(output_path) as (draft,), open(draft, "wb") as file:
            output.seek(0)
            shutil.copyfileobj(output, file)
    except OSError:
        return ()  # The verdict stands without them.
    return (*paths, output_path)


def _judge_output(
    worker: Worker,
    run: Pass,
    judged_by: Comparison | Checkers[Program],
    answer: BinaryIO,
    done: Finished,
) -> Outcome:
    case = run.job.case
    if failure := verdict.of_usage(done.usage, run.limits):
        return Outcome(done.usage, failure, done.scratch)
    if isinstance(judged_by, Checkers):
        from judge.judging.checkers.run_checker import check

        ruling = check(worker, judged_by, case, done.stdout, run.job.shown_to_checker)
        return Outcome(done.usage, ruling, done.scratch)
    comparison = case.comparison or judged_by
    givens = run.job.rules.givens
    ruling, difference, hint = judge_by_answer(comparison, givens, case.input, answer, done.stdout)
    return Outcome(done.usage, ruling, done.scratch, difference, hint=hint)


def judge_batch(
    worker: Worker, run: Pass, judged_by: Comparison | Checkers[Program], answer: BinaryIO
) -> Outcome:
    """Run and judge one pass. A failure also gets what a report shows of the output."""
    rules = run.job.rules
    case = run.job.case
    with run_on(worker, run.how, run.job) as done:
        outcome = _judge_output(worker, run, judged_by, answer, done)
        ruling = outcome.ruling
        final_verdict = apply_credit(ruling, case.credit).verdict
        if final_verdict == Verdict.AC and rules.records_output:
            done.stdout.seek(0)
            return replace(outcome, output=done.stdout.read())
        if final_verdict == Verdict.AC or ruling.next_pass:
            return outcome
        if final_verdict == Verdict.WA and rules.files.output:
            ruling = ruling._replace(message=f"in {rules.files.output}: {ruling.message}")
        departure = None
        is_rejected = final_verdict in (Verdict.WA, Verdict.PE)
        if is_rejected and isinstance(judged_by, Checkers) and answer.seek(0, os.SEEK_END):
            departure, _ = compare(answer, done.stdout, BY_TOKENS)
        with opened(case.input) as given:
            place = outcome.difference or departure
            around_failure = excerpts.of_failure(given, answer, done.stdout, place)
        keep_in = None if final_verdict == Verdict.UNCHECKED else rules.keep_in
        return replace(
            outcome,
            excerpts=around_failure,
            departure=departure,
            ruling=ruling,
            output=b"" if outcome.difference else data.both_ends_of(done.stdout),
            files=_keep_failure(keep_in, case, done.stdout) if keep_in else (),
        )
