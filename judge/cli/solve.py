"""judge add and judge bundle"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from judge.cli import options
from judge.core.errors import InputError
from judge.core.problem import Problem
from judge.execution.pool import Pool
from judge.judging.settings import Settings, helper
from judge.languages.table import identify
from judge.problems import finding
from judge.problems.formats import detection
from judge.report import console, text


def _case_to_add(
    problem: Problem, name: str | None, files: Sequence[str], reference: str | None
) -> tuple[bytes, bytes | None]:
    from judge.judging import last_failure
    from judge.judging.site_tests.whole_tests import site_test
    from judge.problems.statement.text import statement_of

    is_source = bool(name and finding.is_program(name))
    last = None
    if name and is_source and last_failure.is_meant(files[0], problem):
        last = last_failure.named(Settings().source(name), problem)
    given = last.input if last else options.read_case_file(files[0])
    answer = options.read_case_file(files[1]) if files[1:] else None
    if last:
        return given, answer if files[1:] or reference else last.answer
    has_reference = bool(reference or problem.programs.reference)
    words = [name] if name and is_source else [name or problem.id, "FILE"]
    search = options.search_command(words, has_own_reference=bool(problem.programs.reference))
    test = site_test(
        problem, statement_of(problem), given, answer, search=search, has_reference=has_reference
    )
    if test.is_guess and not has_reference:
        raise InputError(
            "the site cut that input off, and its rows may not be tests of their own; give "
            f"--reference FILE, or the statement with `judge shape {problem.id} --statement FILE`"
        )
    for remark in filter(None, [test.kept, test.failing]):
        console.note(remark)
    is_from_site = test.input != given or test.answer != answer
    return test.input, None if test.is_guess or (reference and is_from_site) else test.answer


@click.command()
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] INPUT [ANSWER]", shell_complete=options.complete_problem
)
@click.option("--reference", type=click.Path(), help="Gives the answer, where there is no ANSWER.")
def add(words: tuple[str, ...], reference: str | None) -> None:
    """Store a case with a problem.

    PROBLEM may be your source file. `-` reads standard input. With no ANSWER, the reference
    solution gives it. INPUT may be a test as Codeforces shows it, with its answer.
    """
    from judge.authoring.adding import add_case, problem_named

    if not 1 <= len(words) <= 3:
        raise InputError(f"expected [PROBLEM] INPUT [ANSWER], and got {len(words)} arguments")
    is_data = words[0] == "-" or (os.path.exists(words[0]) and not os.path.isdir(words[0]))
    is_data = (
        is_data
        and not finding.is_program(words[0])
        and not words[0].lower().endswith(detection.ARCHIVES)
    )
    name, files = (
        (None, words) if len(words) == 1 or (len(words) == 2 and is_data) else (words[0], words[1:])
    )
    if files == ("-", "-") and not sys.stdin.isatty():
        raise InputError("only one of INPUT and ANSWER can come from a pipe")
    problem = problem_named(name)
    given, answer = _case_to_add(problem, name, files, reference)
    with Pool(1) as pool:
        paths = add_case(pool, problem, given, answer, helper(reference) if reference else None)
    console.say(text.name(f"added to {problem.id}: {'  '.join(text.short(p) for p in paths if p)}"))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@options.shared("language", "flags")
def bundle(file: str, **chosen: Any) -> None:
    """Print a program with its own headers or modules, as the one file that a site takes."""
    from judge.submit.bundles import bundled, require_whole

    source = Settings(**chosen).source(file)
    language = identify(source)
    if not (language.has_headers or language.is_python):
        raise InputError(f"{file} is {language.name}; only C, C++ and Python can be bundled")
    problem = None
    with suppress(InputError):  # Where it is not clear which problem is meant, none is hidden.
        problem = finding.find_for(source.path)
    content = bundled(source, problem)
    require_whole(source, content)
    sys.stdout.buffer.write(content)
