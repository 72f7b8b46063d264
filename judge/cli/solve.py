"""judge run, add and bundle"""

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
from judge.core.model import Data, Limits, Verdict
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool
from judge.judging.settings import Settings, helper
from judge.languages import pythons
from judge.languages.build import identify
from judge.languages.compiler import CompileError
from judge.problems import loading
from judge.report import console, text

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)


def _sink(stream: TextIO) -> Callable[[bytes], None]:
    def write(chunk: bytes) -> None:
        stream.buffer.write(chunk)
        stream.buffer.flush()

    return write


def _problem_of(source: Source) -> Problem:
    """Its limits apply if it can be found; a run needs no problem."""
    with suppress(InputError):
        if problem := loading.find_for(source.path):
            return replace(
                problem,
                timing=None,
                limits=replace(problem.limits, cpu_seconds=10)
                if problem.timing
                else problem.limits,
            )
    return Problem(source.path.stem, Path(os.devnull), limits=Limits(cpu_seconds=10))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.argument("given", metavar="[INPUT]", type=INPUT, default="-")
@options.shared(
    "python", "language", "time_limit", "memory_limit", "debug", "flags", "raw", "sandbox"
)
def run(file: str, given: str, **chosen: Any) -> int:
    """Run a program on a file or the keyboard, and show all that it prints."""
    from judge.judging.live import run_live
    from judge.judging.planning import plan_for
    from judge.judging.preparation import apply_settings

    settings = Settings(**chosen, jobs=1)
    source, path = settings.source(file), Path("/dev/stdin" if given == "-" else given)
    settings.check_build_options([source])
    content: Data | None = None
    if path.is_file():
        content = path if settings.raw else data.normalized(path)
    elif given != "-":
        content = path.read_bytes()
    with settings.pool() as pool:
        plan = plan_for(apply_settings(pool, _problem_of(source), settings), (), source, settings)
        plan = replace(plan, python=pythons.only(settings.python))
        try:
            result = run_live(pool, plan, content, _sink(sys.stdout), _sink(sys.stderr))
        except CompileError as error:
            console.note(f"{file} does not compile\n{error}", "CE")
            return REJECTED
    console.note(
        text.live_summary(result), "ok" if result.verdict == Verdict.AC else result.verdict
    )
    return options.status_of(result.verdict)


@click.command()
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] INPUT [ANSWER]", shell_complete=options.complete_problem
)
@click.option("--reference", type=click.Path(), help="Gives the answer, where there is no ANSWER.")
def add(words: tuple[str, ...], reference: str | None) -> None:
    """Store a case with a problem.

    PROBLEM may be your source file. `-` reads standard input. With no ANSWER, the reference
    solution gives it.
    """
    from judge.authoring.adding import add_case, problem_named

    if not 1 <= len(words) <= 3:
        raise InputError(f"expected [PROBLEM] INPUT [ANSWER], and got {len(words)} arguments")
    is_data = words[0] == "-" or (os.path.exists(words[0]) and not os.path.isdir(words[0]))
    is_data = (
        is_data
        and not loading.is_program(words[0])
        and not words[0].lower().endswith(loading.ARCHIVES)
    )
    name, files = (
        (None, words) if len(words) == 1 or (len(words) == 2 and is_data) else (words[0], words[1:])
    )
    if files == ("-", "-") and not sys.stdin.isatty():
        raise InputError("only one of INPUT and ANSWER can come from a pipe")
    problem = problem_named(name)
    given, answer, *_ = (*map(options.read_case_file, files), None)
    with Pool(1) as pool:
        paths = add_case(
            pool, problem, given or b"", answer, helper(reference) if reference else None
        )
    console.say(text.name(f"added to {problem.id}: {'  '.join(text.short(p) for p in paths if p)}"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@options.shared("language", "flags")
def bundle(file: str, **chosen: Any) -> None:
    """Print a program with its own headers or modules, as the one file that a site takes."""
    from judge.submit.checks import bundled

    source = Settings(**chosen).source(file)
    language = identify(source)
    if not (language.has_headers or language.is_python):
        raise InputError(f"{file} is {language.name}; only C, C++ and Python can be bundled")
    sys.stdout.buffer.write(bundled(source, _problem_of(source)))
