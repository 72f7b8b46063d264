"""judge shape"""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from judge.authoring.reading_code.solution import cpp_solution, python_solution
from judge.cli import REJECTED, options
from judge.core.errors import InputError, JudgeError
from judge.core.files import write_files
from judge.core.model import Comparison, Data
from judge.core.problem import Problem
from judge.judging.settings import Settings
from judge.problems import finding, saving
from judge.problems.formats import detection
from judge.problems.known_shapes import examples_among, saved_shape, stored_inputs
from judge.problems.statement.givens import givens_of
from judge.problems.statement.reading import reading_of
from judge.problems.statement.terms import Terms, terms_by
from judge.problems.statement.text import statement_of
from judge.report import console, structured, text, visible
from judge.shapes.formula.formulas import Origin
from judge.shapes.guesses import with_examples_as_guesses
from judge.shapes.infer.inference import infer
from judge.shapes.inputs.checking import objection
from judge.shapes.model import Shape
from judge.shapes.outputs.model import AnswerCount
from judge.shapes.syntax.output_printer import output_text
from judge.shapes.syntax.shape_printer import marked_text
from judge.statements.output.facts import OutputFacts
from judge.statements.reading import Reading
from judge.stress.scripts import Scripts
from judge.stress.sources.examples import examples_from
from judge.stress.sources.own import own_generator

HEADING = """\
# The shape of the input. Correct it, and put in the bounds of the statement.
# A ? marks a guess: inputs are drawn within it, but none is refused for passing it.
"""
STATEMENT_HEADING = """\
# The shape of the input, as it was read from the statement. Check it, and correct it.
# A ? marks a guess from the examples: inputs are drawn within it, but none is refused for passing
# it. All other bounds are the statement's, except that the range of a graph's vertices has no ?.
"""
UNREAD = "# These sentences of the statement may restrict the input, and were not understood:\n"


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
                    raise JudgeError(each.fault.message)
                found.append(each.input)
    return found


def _is_input(word: str) -> bool:
    is_archive = word.lower().endswith(detection.ARCHIVES)
    return word == "-" or (os.path.isfile(word) and not is_archive and not finding.is_program(word))


def _comments(sentences: Sequence[str]) -> str:
    if not sentences:
        return ""
    return UNREAD + "".join(f"# - {text.name(sentence)}\n" for sentence in sentences)


def _note_output(facts: OutputFacts) -> None:
    if facts.tolerance:
        console.note(f"the output may have an error of {facts.tolerance.text}")
    if facts.modulus:
        console.note(f"the answer is taken modulo {facts.modulus}")
    if facts.ignore_case:
        what = "YES and NO" if facts.ignore_case == "yes-no" else "the output"
        console.note(f"{what} may be in any letter case")


def _output_part(terms: Terms, found: Shape | None) -> str:
    """An output's shape names the values of one input's shape, and is shown only below that."""
    shape = terms.shape
    if not shape or not found:
        return ""
    is_below_its_own = shape.origin is Origin.USER or shape.input is found
    is_telling = shape.origin is not Origin.EXAMPLES or terms.has_many_answers
    if not is_telling or not (is_below_its_own or found.origin is Origin.USER):
        return ""
    if terms.has_many_answers:
        console.note(
            "several answers are right, and only the fixed parts of an output are compared"
        )
    if terms.answers is AnswerCount.PERHAPS_MANY:
        console.note("several answers may be right; if they are, mark `free` what may differ")
    return output_text(shape, has_many_answers=terms.has_many_answers)


def _accepts(read: Shape, examples: Sequence[bytes]) -> bool:
    """Only the smallest examples checked the reading, but a saved shape must allow them all."""
    as_saved = with_examples_as_guesses(read)
    for content in examples:
        if why := objection(as_saved, content):
            console.note(f"the statement's shape is not used, since an example breaks it: {why}")
            return False
    return True


def _new_shape(problem: Problem, reading: Reading | None, given: Sequence[Data]) -> Shape | None:
    """The statement's, or else an inferred one. A note says which."""
    examples = examples_among(given)
    if reading and reading.shape and _accepts(reading.shape, examples):
        console.note("read from the statement; a ? marks a guess from the examples")
        return reading.shape
    counted = text.count(len(examples), "input")
    if len(given) > len(examples):
        counted += f" of {len(given)}"
    if found := infer(examples):
        console.note(f"inferred from {counted}; a ? marks a guess")
    elif problem.id:
        place = text.short(problem.shape_file)
        console.note(f"no shape fits the {counted}; you can write one in {place}")
    else:
        console.note(f"no shape fits the {counted}")
    return found


def _program(found: Shape, language: str) -> str:
    try:
        return (
            cpp_solution(found)
            if language == "cpp"
            else python_solution(found, "", is_reference=False)
        )
    except ValueError as error:
        raise InputError(str(error)) from None


def _check_can_save(problem: Problem) -> None:
    path = problem.shape_file
    if path.exists():
        raise InputError(f"{text.short(path)} exists already; edit it, or delete it first")
    saving.refuse_if_archive(problem, "a shape")


def _save(found: Shape, written: str, path: Path) -> None:
    is_read = found.origin is Origin.STATEMENT
    heading = STATEMENT_HEADING if is_read else HEADING
    write_files({path: (heading + written).encode(errors="surrogateescape")})
    advice = "check it against the statement" if is_read else "add the statement's bounds"
    console.note(f"saved in {text.short(path)}: correct it there, and {advice}")


@click.command()
@click.argument(
    "words", nargs=-1, metavar="PROBLEM|INPUT...", shell_complete=options.complete_problem
)
@options.statement
@click.option("--generator", metavar="COMMAND", help="Learn from what this prints too.")
@click.option("--save", is_flag=True, help="Keep it with the problem, for you to correct.")
@click.option(
    "--code", type=click.Choice(["python", "cpp"]), help="Print code that reads the input."
)
@options.shared("raw", "sandbox")
@options.as_json
def shape(
    words: tuple[str, ...],
    statement: str | None,
    generator: str | None,
    code: str | None,
    *,
    save: bool,
    as_json: bool,
    **chosen: Any,
) -> int:
    """Show how a problem's input and output are laid out, by its statement and examples.

    The examples are the problem's cases and generator, and any INPUT files.
    """
    settings = Settings(**chosen)
    named = [word for word in words if not _is_input(word)]
    if named[1:] or not (words or generator) or (save and not named):
        raise InputError("give one PROBLEM, or INPUT files, or both; --save needs the PROBLEM")
    options.check_one_paste(statement, words)
    problem = finding.load(named[0], raw=settings.raw) if named else Problem("", Path.cwd())
    files = [options.read_case_file(word, raw=settings.raw) for word in words if _is_input(word)]
    path = problem.shape_file
    if save:
        _check_can_save(problem)
    stated = statement_of(problem, statement)
    saved = saved_shape(problem) if named and not files and not generator else None
    more = [] if saved else [*files, *_generated(settings, problem, generator or "")]
    reading = reading_of(problem, stated, more, over_saved_shape=not saved, repeats_notes=True)
    if saved:
        console.note(f"this is the shape in {text.short(path)}")
    found = saved or _new_shape(problem, reading, [*stored_inputs(problem), *more])
    if reading:
        _note_output(reading.output)
    unread = reading.unread if reading else ()
    written = found and marked_text(found) + ("" if saved else _comments(unread))
    of_output = _output_part(terms_by(givens_of(problem, stated), Comparison(), reading), found)
    if found and written and save:
        _save(found, written + of_output, path)
    program = _program(found, code) if found and code else None
    if as_json:
        file = str(path) if saved or (found and save) else None
        console.say(
            structured.document(
                shape=written,
                output=of_output or None,
                code=program,
                file=file,
                unread=list(unread),
            )
        )
    elif program:
        console.say(program.rstrip())
    elif written:
        console.say(visible.printable(written + of_output).rstrip())
    return 0 if found else REJECTED
