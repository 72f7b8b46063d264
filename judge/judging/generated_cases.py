"""Making, and keeping in the cache, the inputs and answers that a problem only describes."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from judge.core import cache, data, folders
from judge.core.errors import JudgeError
from judge.core.model import Verdict, helper_limits
from judge.core.notes import note
from judge.core.problem import Case, Generated, Interactor, Problem, Source
from judge.execution.pool import Pool, Worker
from judge.judging.checkers.run_checker import LOG
from judge.judging.interaction import judge_interaction
from judge.judging.job import Job, Pass
from judge.judging.reference import Reference
from judge.languages.build import build_helper
from judge.languages.invoke import Invocation, failure_message, invoke, open_output
from judge.languages.program import Program

SECONDS = 60  # For one run of a generator, or one answer.
PRINTED = "data"  # In a folder of the cache. What a generator wrote to files is in WRITTEN.
WRITTEN = "files"


def _cached(key: tuple[object, ...], write: Callable[[Path], object]) -> Path:
    return cache.ensure(folders.cache("cases") / cache.key(*key), write)


def _tidied(file: BinaryIO) -> Iterator[bytes]:
    """Single spaces between words, none around them, and no blank lines at either end."""
    is_begun, blank_lines = False, 0
    for line in file:
        while b"  " in line:
            line = line.replace(b"  ", b" ")
        if line := line.strip(b" \r\n"):
            yield b"\n" * blank_lines + line + b"\n"
            is_begun, blank_lines = True, 0
        elif is_begun:
            blank_lines += 1


def _keep(source: BinaryIO, path: Path, command: Generated) -> None:
    path.parent.mkdir(exist_ok=True)
    with open(path, "wb") as file:
        if command.is_tidied:
            with open(source.fileno(), "rb", closefd=False) as buffered:
                file.writelines(_tidied(buffered))
        else:
            shutil.copyfileobj(source, file)


def _run_generator(worker: Worker, program: Program, name: str, command: Generated) -> Path:
    """The folder that holds what it printed or, if the command names a file, what it wrote."""

    def write(draft: Path) -> None:
        how = Invocation(program, helper_limits(SECONDS))
        with invoke(worker, how, b"", command.args) as done:
            if done.usage.has_failed:
                raise JudgeError(f"{name}: {failure_message('generator', how, done.usage)}")
            _keep(done.stdout, draft / PRINTED, command)
            written = [p for p in done.scratch.iterdir() if p.name not in program.data_files]
            if written and not command.file and not (draft / PRINTED).stat().st_size:
                what = f"printed nothing, and wrote the file {min(written).name}"
                raise JudgeError(f"{name}: the generator {program.name} {what}")
            for path in written if command.file else ():
                if file := open_output(path):
                    with file:
                        _keep(file, draft / WRITTEN / path.name, command)

    return _cached(
        (program.folder.name, command.args, bool(command.file), command.is_tidied), write
    )


def _input_in(folder: Path, name: str, command: Generated) -> Path:
    if not command.file:
        return folder / PRINTED
    # Polygon takes 07 or 007 for the file 7.
    choices = (folder / WRITTEN / (zeros + command.file) for zeros in ("", "0", "00"))
    if "/" in command.file or not (path := next(filter(Path.is_file, choices), None)):
        raise JudgeError(
            f"{name}: the generator {command.program.name} wrote no file {command.file}"
        )
    return path


def _with_inputs(pool: Pool, cases: Sequence[Case]) -> list[Case]:
    """A command that several cases share is run once."""

    def run_of(command: Generated) -> object:
        return command._replace(file=""), bool(command.file)

    runs = {run_of(c.generated): (c.name, c.generated) for c in cases[::-1] if c.generated}
    order = list(dict.fromkeys(run_of(case.generated) for case in cases if case.generated))
    sources = list(dict.fromkeys(runs[run][1].program for run in order))
    built = pool.map(partial(build_helper, role="generator"), sources)
    programs = dict(zip(sources, built, strict=True))

    def generate(worker: Worker, run: object) -> Path:
        name, command = runs[run]
        return _run_generator(worker, programs[command.program], name, command)

    made = dict(zip(order, pool.map(generate, order), strict=True))
    return [
        replace(case, input=_input_in(made[run_of(command)], case.name, command), generated=None)
        if (command := case.generated)
        else case
        for case in cases
    ]


def _printed(worker: Worker, reference: Reference, case: Case) -> bytes:
    answer = reference.answer(worker, case, SECONDS)
    if answer.content is None:
        raise JudgeError(f"{case.name}: {answer.fault}")
    return answer.content


def _logged(worker: Worker, reference: Reference, interactor: Program, case: Case) -> bytes:
    """What the interactor writes for the checker when it talks to the reference."""
    how = reference.how._replace(limits=helper_limits(SECONDS))
    run = Pass(Job(how.program, reference.rules, case), how, how.limits)
    ruling = judge_interaction(worker, run, Interactor(interactor)).ruling
    if ruling.verdict != Verdict.AC:
        what = f"the reference {how.program.name} gets {ruling.verdict}"
        raise JudgeError(f"{case.name}: {what}: {ruling.message}")
    if not (log := open_output(worker.start_launcher("partner").scratch / LOG)):
        return b""
    with log:
        return log.read()


def _with_answers(
    pool: Pool, problem: Problem, source: Source, cases: Sequence[Case]
) -> list[Case]:
    reference, interactor = Reference(pool, problem, source), None
    if isinstance(problem.judged_by, Interactor):
        talker = replace(problem.judged_by.program, style="testlib")
        interactor = pool.call(partial(build_helper, role="interactor"), talker)
    note(f"{problem.id}: the answers that are not stored come from {reference.how.program.name}")
    builds = reference.how.program.folder.name, interactor and interactor.folder.name

    def answered(worker: Worker, case: Case) -> Case:
        def write(draft: Path) -> None:
            (draft / PRINTED).write_bytes(
                _logged(worker, reference, interactor, case)
                if interactor
                else _printed(worker, reference, case)
            )

        if case.answer is not None:
            return case
        digest = hashlib.sha256()
        for chunk in data.chunks(case.input):
            digest.update(chunk)
        key = builds, reference.rules.files, case.args, digest.digest()
        return replace(case, answer=_cached(key, write) / PRINTED)

    return list(pool.map(answered, cases))


def complete_cases(pool: Pool, problem: Problem, cases: Sequence[Case]) -> list[Case]:
    """The cases, each with its input and, if the problem says who gives them, its answer."""
    cases, judge = _with_inputs(pool, cases), problem.judged_by
    # An interactive problem needs answers only for a checker that reads the interactor's log.
    are_needed = not problem.interactive or (isinstance(judge, Interactor) and judge.checkers)
    if problem.answered_by and are_needed and any(case.answer is None for case in cases):
        return _with_answers(pool, problem, problem.answered_by, cases)
    return cases
