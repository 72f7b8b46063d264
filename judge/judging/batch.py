"""One pass of a program that reads its whole input from a file, and is judged afterwards."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.core import data, excerpts, verdict
from judge.core.compare import compare, options_that_accept
from judge.core.files import drafts, write_files
from judge.core.model import Comparison, Data, Verdict
from judge.core.problem import Case, Checkers
from judge.execution.memory import memory_file, opened
from judge.execution.pool import Worker
from judge.judging.checkers.credit import apply_credit
from judge.judging.job import Job, Outcome, Pass
from judge.languages.invoke import Finished, Invocation, invoke, open_output
from judge.languages.program import Program


def run_on(worker: Worker, how: Invocation, job: Job) -> Finished:
    """Run a solution on a job's case. Its `stdout` is its output, wherever the problem wants it."""
    files = job.rules.files
    stdin = b"" if files.input and files.is_input_only_there else job.case.input
    done, name = invoke(worker, how, stdin, job.case.args, job.given_files), files.output
    if not name:
        return done
    with done:
        written = open_output(done.scratch / name) or memory_file()
        size = max(done.usage.output_bytes, os.fstat(written.fileno()).st_size)
        return Finished(replace(done.usage, output_bytes=size), written, done.scratch)


def _kept(folder: Path, case: Case, output: BinaryIO) -> tuple[Path, ...]:
    """The paths of the input, the answer and the output. A stored file is not copied."""
    stem, paths = folder / re.sub(r"[^\w.-]+", "-", case.name)[-50:], []
    copies: dict[Path, Data] = {}
    for suffix, content in (".in", case.input), (".ans", case.answer or b""):
        if isinstance(content, bytes):
            copies[Path(f"{stem}{suffix}")] = content
        paths.append(data.path_of(content) or Path(f"{stem}{suffix}"))
    try:
        write_files(copies)
        with drafts(printed := Path(f"{stem}.out")) as (draft,), open(draft, "wb") as file:
            output.seek(0)
            shutil.copyfileobj(output, file)
    except OSError:
        return ()  # The verdict stands without them.
    return *paths, printed


def _judged(
    worker: Worker,
    run: Pass,
    judge: Comparison | Checkers[Program],
    answer: BinaryIO,
    done: Finished,
) -> Outcome:
    case = run.job.case
    if failed := verdict.of_usage(done.usage, run.limits):
        return Outcome(done.usage, failed, done.scratch)
    if isinstance(judge, Checkers):
        from judge.judging.checkers.run_checker import check

        return Outcome(
            done.usage, check(worker, judge.programs, judge.limits, case, done.stdout), done.scratch
        )
    how = case.comparison or judge
    difference, spaces = compare(answer, done.stdout, how)
    hint = options_that_accept(answer, done.stdout, how) if difference else ""
    ruling = verdict.of_difference(difference, only_spaces=spaces)
    return Outcome(done.usage, ruling, done.scratch, difference, hint=hint)


def judge_batch(
    worker: Worker, run: Pass, judge: Comparison | Checkers[Program], answer: BinaryIO
) -> Outcome:
    rules = run.job.rules
    with run_on(worker, run.how, run.job) as done:
        outcome = _judged(worker, run, judge, answer, done)
        found = apply_credit(outcome.ruling, run.job.case.credit).verdict
        if found == Verdict.AC or outcome.ruling.next_pass:
            return outcome
        message = outcome.ruling.message
        if found == Verdict.WA and rules.files.output:
            message = f"in {rules.files.output}: {message}"
        with opened(run.job.case.input) as given:
            parts = excerpts.of_failure(given, answer, done.stdout, outcome.difference)
        return replace(
            outcome,
            excerpts=parts,
            ruling=outcome.ruling._replace(message=message),
            output=b"" if outcome.difference else data.both_ends_of(done.stdout),
            files=_kept(rules.keep_in, run.job.case, done.stdout) if rules.keep_in else (),
        )
