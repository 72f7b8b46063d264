"""judge new, generate, validate and export"""

import itertools
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from judge.authoring import scaffold
from judge.cli import REJECTED, options
from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.files import write_files
from judge.core.problem import Case, Problem, made
from judge.execution.pool import Pool
from judge.judging.case_selection import prepare_problem
from judge.judging.drawn_cases import drawn_cases
from judge.judging.generated_cases import complete_cases
from judge.judging.saved_cases import without_illegal_saved_cases
from judge.judging.settings import MAX_RANDOM, Settings, helper
from judge.judging.validation import Validator
from judge.problems import finding
from judge.problems.generators.generation import generated_case, module_of
from judge.problems.known_shapes import best_shape
from judge.problems.statement.reading import reading_of
from judge.problems.statement.text import statement_of
from judge.report import console, text
from judge.shapes.formula.formulas import Origin
from judge.shapes.guesses import unstated_names
from judge.shapes.model import Shape

if TYPE_CHECKING:
    from judge.authoring.starters import Role

FOLDER = click.Path(file_okay=False, path_type=Path)


def _start_helper(word: str, role: "Role", statement: str | None) -> None:
    from judge.authoring.starters import add_starter

    written = add_starter(word, role, statement)
    starter, *changed = (text.name(os.path.relpath(path)) for path in written)
    console.say(f"wrote {starter}" + "".join(f", and recorded it in {each}" for each in changed))
    cases = f", store a case with `judge add {word} INPUT`" if role == "interactor" else ""
    command = "test" if role in ("checker", "interactor") else "stress"
    console.say(text.name(f"next: edit it{cases}, then run `judge {command}`"))


@click.command()
@click.argument("name", metavar="ID|PROBLEM|FILE")
@click.option("--checker", is_flag=True, help="Start a checker, where many answers are right.")
@click.option("--interactor", is_flag=True, help="Start the interactor of an interactive problem.")
@click.option("--validator", is_flag=True, help="Start a validator, which tells legal inputs.")
@click.option("--reference", is_flag=True, help="Start a slow, sure solution.")
@options.statement
def new(name: str, statement: str | None, **flags: bool) -> None:
    """Start a problem of your own, or a helper for one.

    A new problem has a solution, a generator and a validator. A helper is for a PROBLEM that
    exists, or for that of a source FILE, and has the input already read.
    """
    roles = [cast("Role", role) for role, is_given in flags.items() if is_given]
    if roles[1:]:
        raise InputError("give only one of --checker, --interactor, --validator and --reference")
    if roles:
        _start_helper(name, roles[0], statement)
        return
    if statement is not None:
        raise InputError("--statement is for --checker, --validator or --reference")
    for path in scaffold.new_problem(name):
        console.say(f"wrote {text.name(os.path.relpath(path))}")
    console.say(f"next: edit them, then run `judge verify {name}`")


def _write_case(case: Case, out: Path) -> None:
    if case.fault:
        raise JudgeError(case.fault)
    stem = case.name.replace("/", "-")
    pair = {} if case.answer is None else {out / f"{stem}.ans": case.answer}
    pair[out / f"{stem}.in"] = case.input
    for path, content in pair.items():
        if path.exists() and path.read_bytes() != data.read(content):
            raise InputError(f"{path} exists and holds something else; choose another --out")
    write_files(pair)


def _note_doubts(problem: Problem, shape: Shape, unread: Sequence[str]) -> None:
    command = f"`judge shape {problem.id}`"
    if shape.origin is Origin.EXAMPLES:
        console.note(f"the inputs are drawn from a guess, which {command} shows")
    elif guessed := ", ".join(unstated_names(shape)):
        console.note(f"the bounds of {guessed} are guesses, which {command} shows")
    for sentence in unread:
        console.note(f"the inputs may break this, which was not understood: {text.name(sentence)}")


def _cases(
    pool: Pool, problem: Problem, seed: int, reference: str | None, statement: str | None
) -> Iterator[Case]:
    if (module := module_of(pool, problem)) and module.has("generate"):
        if reference:
            raise InputError(f"--reference does not apply: the generator of {problem.id} answers")
        if statement is not None:
            raise InputError(f"--statement does not apply: {problem.id} has its own generator")
        return (generated_case(module, seed, index) for index in itertools.count())
    reading = reading_of(problem, statement_of(problem, statement))
    if not (shape := best_shape(problem, reading)):
        fix = f"write one in {text.short(problem.shape_file)}"
        raise InputError(f"{problem.id} has no generator, and no shape fits its inputs; {fix}")
    if shape.origin is not Origin.USER:
        _note_doubts(problem, shape, reading.unread if reading else ())
    source = helper(reference) if reference else next(iter(problem.programs.accepted), None)
    if not source and not problem.interactive:
        console.note("there is no reference, so only inputs are written; --reference gives one")
    return drawn_cases(pool, problem, shape, seed, None if problem.interactive else source)


@click.command()
@options.problem()
@click.option(
    "--count", type=click.IntRange(1, MAX_RANDOM), metavar="N", help="How many [default: 20]."
)
@options.shared("seed")
@click.option("--out", type=FOLDER, required=True, help="Where NAME.in and NAME.ans go.")
@click.option("--reference", type=click.Path(), help="Gives the answers for inputs from a shape.")
@options.statement
def generate(
    problem: str,
    count: int | None,
    seed: int | None,
    out: Path,
    reference: str | None,
    statement: str | None,
) -> None:
    """Write generated cases to a folder.

    Without options, these are the cases that the problem lists as commands, if it has any. Others
    are random: from its generator, or else drawn from its shape.
    """
    found = finding.load(problem)
    written = 0
    listed = [c for c in found.cases if c.generated or (found.answered_by and c.answer is None)]
    with Pool() as pool:
        if listed and (count, seed, reference, statement) == (None, None, None, None):
            count = len(listed)
            cases = iter(complete_cases(pool, found, listed))
        else:
            count = count or 20
            cases = _cases(pool, found, seed or 0, reference, statement)
        for written, case in enumerate(islice(cases, count), 1):
            _write_case(case, out)
            console.progress("generating", written, count)
    if written < count:
        console.note("no more different inputs were found")
    console.say(f"wrote {text.count(written, 'case')} to {text.name(str(out))}")


@click.command()
@options.problem()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@options.shared("raw", "sandbox")
def validate(problem: str, files: tuple[str, ...], **chosen: Any) -> int:
    """Say whether files are legal inputs of a problem."""
    settings = Settings(**chosen)
    status = 0
    found = finding.load(problem, raw=settings.raw)
    last = found.cases[-1] if found.cases else Case("", b"", None)
    with settings.pool() as pool:
        validator = Validator(pool, found)
        if not validator.exists:
            raise InputError(f"{found.id} has no input validator that runs here")
        for file in files:
            content = options.read_case_file(file, raw=settings.raw)
            case = Case(
                file,
                content,
                None,
                validator_args=last.validator_args,
                validator_env=last.validator_env,
            )
            why = validator.objection(case)
            word = console.coloured("illegal" if why else "ok")
            console.say(f"{word}  {text.name(file)}" + (f"  {text.name(why)}" if why else ""))
            status = REJECTED if why else status
    return status


EXPORT_FORMATS = {
    "2025-09": "BAPCtools",
    "legacy": "Kattis and problemtools",
    "domjudge": "DOMjudge",
}


@click.command()
@options.problem()
@click.option(
    "--format",
    "target",
    type=click.Choice(list(EXPORT_FORMATS)),
    default="2025-09",
    show_default=True,
    help="; ".join(f"{name} is for {system}" for name, system in EXPORT_FORMATS.items()) + ".",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="The package's folder: new, or empty. For domjudge, a new NAME.zip.",
)
@click.option("--pass-fail", is_flag=True, help="Drop the scores: every case must pass.")
@options.shared("random", "seed")
def export(problem: str, target: str, out: Path, *, pass_fail: bool, **chosen: Any) -> None:
    """Write a problem as a package for Kattis, BAPCtools or DOMjudge."""
    from judge.authoring.export.package import write_package
    from judge.authoring.export.pass_fail import as_pass_fail

    settings = Settings(**chosen)
    with settings.pool() as pool:
        ready, cases = prepare_problem(pool, finding.load(problem), settings)
        legal = without_illegal_saved_cases(pool, ready, list(map(made, cases)))
        ready = replace(ready, cases=tuple(legal))
        if pass_fail:
            ready = as_pass_fail(pool, ready)
        out = write_package(pool, ready, target, out)
    console.say(
        f"wrote {ready.id} to {text.name(str(out))}, with {text.count(len(ready.cases), 'case')}"
    )
    others = [
        f"--format {name} for {who}" for name, who in EXPORT_FORMATS.items() if name != target
    ]
    console.note(f"this package is for {EXPORT_FORMATS[target]}; use {', or '.join(others)}")
