"""judge shape"""

import os
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from judge.cli import REJECTED, options
from judge.core.errors import InputError, JudgeError
from judge.core.files import write_files
from judge.core.problem import Problem
from judge.judging.settings import Settings
from judge.problems import loading
from judge.problems.shape_of import examples_among, saved_shape, stored_inputs
from judge.report import console, structured, text, visible
from judge.shapes.infer.inference import infer
from judge.shapes.shape_printer import text_of
from judge.stress.scripts import Scripts
from judge.stress.sources.examples import examples_from
from judge.stress.sources.own import own_generator

HEADING = """\
# The shape of the input. Correct it, and put in the bounds of the statement.
# A ? marks a guess: inputs are drawn within it, but none is refused for passing it.
"""


def _generated(settings: Settings, problem: Problem, command: str) -> list[bytes]:
    found: list[bytes] = []
    if not command and not problem.generator:
        return found
    with settings.pool() as pool:
        generator = own_generator(pool, problem, Scripts(command), 1)
        if not generator:
            return found
        with closing(examples_from(pool, generator)) as made:
            for each in made:
                if each.fault:
                    raise JudgeError(each.fault)
                found.append(each.input)
    return found


def _is_input(word: str) -> bool:
    is_archive = word.lower().endswith(loading.ARCHIVES)
    return word == "-" or (os.path.isfile(word) and not is_archive and not loading.is_program(word))


@click.command()
@click.argument(
    "words", nargs=-1, metavar="PROBLEM|INPUT...", shell_complete=options.complete_problem
)
@click.option("--generator", metavar="COMMAND", help="Learn from what this prints too.")
@click.option("--save", is_flag=True, help="Keep it with the problem, for you to correct.")
@options.shared("raw", "sandbox")
@options.as_json
def shape(
    words: tuple[str, ...], generator: str | None, *, save: bool, as_json: bool, **chosen: Any
) -> int:
    """Show how a problem's input is laid out, as inferred from examples.

    The examples are the problem's cases and generator, and any INPUT files.
    """
    settings, named = Settings(**chosen), [word for word in words if not _is_input(word)]
    if named[1:] or not (words or generator) or (save and not named):
        raise InputError("give one PROBLEM, or INPUT files, or both; --save needs the PROBLEM")
    problem = loading.load(named[0], raw=settings.raw) if named else Problem("", Path.cwd())
    files = [options.read_case_file(word, raw=settings.raw) for word in words if _is_input(word)]
    path = problem.shape_file
    found = saved_shape(problem) if named and not files and not generator else None
    if save and path.exists():
        raise InputError(f"{text.short(path)} exists already; edit it, or delete it first")
    if save and not problem.regression:
        raise InputError(f"--save cannot add a shape to the archive {problem.id}; unpack it first")
    if found:
        console.note(f"this is the shape in {text.short(path)}")
    else:
        given = [*stored_inputs(problem), *files, *_generated(settings, problem, generator or "")]
        found = infer(examples := examples_among(given))
        counted = text.count(len(examples), "input") + (
            f" of {len(given)}" if given[len(examples) :] else ""
        )
        console.note(
            f"inferred from {counted}; a ? marks a guess"
            if found
            else f"no shape fits the {counted}; you can write one in {text.short(path)}"
            if named
            else f"no shape fits the {counted}"
        )
    if found and save:
        write_files({path: (HEADING + text_of(found)).encode(errors="surrogateescape")})
        console.note(
            f"saved in {text.short(path)}: correct it there, and add the statement's bounds"
        )
    if as_json:
        is_stored = found and (save or not found.is_inferred)
        console.say(
            structured.document(
                shape=found and text_of(found), file=str(path) if is_stored else None
            )
        )
    elif found:
        console.say(visible.printable(text_of(found)).rstrip())
    return 0 if found else REJECTED
