"""judge run"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

import click

from judge.cli import REJECTED, options
from judge.core import data
from judge.core.errors import InputError
from judge.core.model import Data, Result, Verdict
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool
from judge.judging import last_failure
from judge.judging.case_selection import apply_settings
from judge.judging.live import run_live
from judge.judging.plan import Plan
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.judging.targets import plan_for
from judge.languages import pythons
from judge.languages.compiler import CompileError
from judge.problems import finding
from judge.report import console, text
from judge.report.visible import printable

SECONDS_WITHOUT_A_LIMIT = 10


def _sink(stream: TextIO) -> Callable[[bytes], None]:
    def write(chunk: bytes) -> None:
        stream.buffer.write(chunk)
        stream.buffer.flush()

    return write


def _problem_of(source: Source) -> Problem:
    """Return the source's problem for its limits, or a bare one, since a run needs none."""
    problem = Problem(source.path.stem, Path(os.devnull))
    with suppress(InputError):
        found = finding.find_for(source.path)
        if found and not found.timing:
            return found
        problem = found or problem
    limits = replace(problem.limits, cpu_seconds=SECONDS_WITHOUT_A_LIMIT)
    return replace(problem, limits=limits, timing=None)


def _input_of_case(pool: Pool, problem: Problem, word: str) -> Data:
    from judge.judging.named_case import case_named, why_no_input

    if case := case_named(pool, problem, word):
        return case.input
    raise InputError(why_no_input(problem, word))


def _input(pool: Pool, source: Source, problem: Problem, given: str, *, raw: bool) -> Data | None:
    """Return the input, or None for the keyboard or a pipe on standard input."""
    if last_failure.is_meant(given, problem):
        return last_failure.named(source, problem).input
    path = Path("/dev/stdin" if given == "-" else given)
    if path.is_file():
        return path if raw else data.normalized(path)
    if given == "-":
        return None
    is_stream = path.exists() and not path.is_dir()
    return path.read_bytes() if is_stream else _input_of_case(pool, problem, given)


def _converse(pool: Pool, plan: Plan, secret: Data) -> Result:
    (run,) = run_all(pool, [replace(plan, cases=(Case("run", secret, None),))])
    if run.verdict == Verdict.CE:
        raise CompileError(run.message)
    result = run.cases[0] if run.cases else Result("run", run.verdict, message=run.message)
    click.echo(printable(result.transcript), nl=False)
    click.echo(printable(result.stderr), nl=False, err=True)
    return result


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.argument("given", metavar="[INPUT]", type=click.Path(allow_dash=True), default="-")
@options.one_python
@options.shared(
    "language",
    "time_limit",
    "memory_limit",
    "interactor",
    "checker_style",
    "debug",
    "flags",
    "raw",
    "sandbox",
)
@click.option("--gdb", is_flag=True, help="Run it under gdb, or under pdb if it is Python.")
def run(file: str, given: str, *, gdb: bool, **chosen: Any) -> int:
    """Run a program on a file or the keyboard, and show all that it prints.

    INPUT may be the name of a case, such as sample/1 or random/0-3, or `last` for the file's last
    failing input. With --interactor, that program gets INPUT, and the conversation is shown.
    """
    settings = Settings(**chosen, jobs=1, transcript=True, stderr=True)
    limits = settings.time_limit or settings.memory_limit or settings.sandbox == "require"
    if gdb and (limits or settings.interactor):
        raise InputError("--gdb runs the program with no limits, no sandbox and no interactor")
    source = settings.source(file)
    settings.check_build_options([source])
    problem = _problem_of(source)
    with settings.pool() as pool:
        content = _input(pool, source, problem, given, raw=settings.raw)
        plan = plan_for(apply_settings(pool, problem, settings), (), source, settings)
        plan = replace(plan, python=pythons.only(settings.python))
        try:
            if gdb:
                from judge.judging.debugger import debug

                return REJECTED if debug(pool, plan, content) else 0
            if not settings.interactor:
                result = run_live(pool, plan, content, _sink(sys.stdout), _sink(sys.stderr))
            elif content is None:
                result = _converse(pool, plan, options.read_case_file("-", raw=settings.raw))
            else:
                result = _converse(pool, plan, content)
        except CompileError as error:
            lines = [f"{file} does not compile", *text.compile_error(str(error))]
            console.note("\n".join(lines), "CE")
            return REJECTED
    is_only_run = result.verdict == Verdict.AC and not settings.interactor
    console.note(text.live_summary(result).lstrip(), "ok" if is_only_run else result.verdict)
    return options.status_of(result.verdict)
