"""`judge new --checker` and the like: a program to edit, recorded in its problem."""

import os
import re
from pathlib import Path
from typing import Literal

from judge.authoring.adding import problem_named
from judge.authoring.reading_code.checker import checker_for
from judge.authoring.reading_code.solution import python_solution
from judge.authoring.reading_code.validator import validator_for
from judge.authoring.scaffold import template
from judge.core import data
from judge.core.errors import InputError
from judge.core.files import write_files
from judge.core.model import Comparison
from judge.core.notes import note
from judge.core.problem import Interactor, Problem, Source, programs_of
from judge.problems import finding
from judge.problems.formats import beside, problem_toml
from judge.problems.known_shapes import best_shape
from judge.problems.statement.givens import givens_of
from judge.problems.statement.reading import reading_of
from judge.problems.statement.statement_files import is_bundled, is_package
from judge.problems.statement.terms import terms_by
from judge.problems.statement.text import Statement, statement_of
from judge.shapes.formula.formulas import Origin
from judge.shapes.guesses import with_examples_as_guesses
from judge.statements.reading import Reading

Role = Literal["checker", "interactor", "validator", "reference"]
JUDGES = ("checker", "interactor")
FIRST_TABLE = re.compile(r"^\s*\[", re.MULTILINE)
# A checker or an interactor takes the place of these.
COMPARISON_KEY = re.compile(
    r"^(?=[ \t]*(?:(?:compare|ignore_case|many_answers|checker_style)\s*="
    r"|interactive\s*=\s*false))",
    re.MULTILINE,
)


def _existing(problem: Problem, role: Role) -> tuple[str, Source] | None:
    if role == "validator":
        return next((("a validator", each) for each in problem.programs.validators), None)
    if role == "reference":
        return next(
            (("a reference", each) for each in problem.programs.accepted if each.helper), None
        )
    has = "an interactor" if isinstance(problem.judged_by, Interactor) else "a checker"
    return next(((has, each) for each in programs_of(problem.judged_by)), None)


def _refuse_if_unsuited(problem: Problem, role: Role) -> None:
    if existing := _existing(problem, role):
        what, source = existing
        raise InputError(f"{problem.id} has {what} already: {source.path}")
    if role in ("checker", "reference") and problem.interactive:
        raise InputError(f"{problem.id} is interactive, so what it needs is --interactor")
    if is_package(problem) or is_bundled(problem) or not problem.regression:
        kind = "a package, an archive or a bundled problem"
        command = "test" if role in JUDGES else "stress"
        raise InputError(
            f"{problem.id} is {kind}, which is left as it is; give `judge {command}` --{role}"
        )


def _settings_with(settings: Path, role: Role, name: str) -> bytes:
    """The user's own lines and comments stay."""
    if not settings.exists():
        return problem_toml.as_text({role: name}).encode()
    text = data.read_text(settings)
    table = FIRST_TABLE.search(text)
    end = table.start() if table else len(text)
    own_keys = COMPARISON_KEY.sub("# ", text[:end]) if role in JUDGES else text[:end]
    own_keys = re.sub(rf"^(?=[ \t]*{role}\s*=)", "# ", own_keys, flags=re.MULTILINE)
    return f'{role} = "{name}"\n{own_keys}{text[end:]}'.encode()


def _checker(problem: Problem, statement: Statement | None, reading: Reading | None) -> bytes:
    """With no shape for the output, the user reads all three texts by hand."""
    how = problem.judged_by if isinstance(problem.judged_by, Comparison) else Comparison()
    terms = terms_by(givens_of(problem, statement), how, reading)
    code = terms.shape and checker_for(terms.shape, terms.comparison, problem.id)
    return code.encode() if code else template("checker", problem.id)


def _code(problem: Problem, role: Role, given_statement: str | None) -> bytes:
    if role == "interactor":
        return template(role, problem.id)
    statement = statement_of(problem, given_statement)
    reading = reading_of(problem, statement)
    if role == "checker":
        return _checker(problem, statement, reading)
    if not (shape := best_shape(problem, reading)):
        fix = f"store a case with `judge add`, or write one in {problem.shape_file}"
        raise InputError(f"no shape fits the inputs of {problem.id}, so they cannot be read; {fix}")
    if role == "reference":
        return python_solution(shape, problem.id, is_reference=True).encode()
    if shape.origin is not Origin.USER:
        shape = with_examples_as_guesses(shape)
    unread = reading.unread if reading else ()
    return validator_for(shape, unread, problem.id).encode()


def add_starter(word: str, role: Role, statement: str | None = None) -> list[Path]:
    """`word` names a problem or a source file. Returns the starter, and any file it changed."""
    problem = problem_named(word)
    _refuse_if_unsuited(problem, role)
    settings = problem.root / "problem.toml"
    if finding.is_program(word) and not settings.exists():
        starter = beside.judge_file(Path(os.path.abspath(word)), role)
        changed = {}
    else:
        starter = problem.root / f"{role}.py"
        changed = {settings: _settings_with(settings, role, starter.name)}
    if os.path.lexists(starter):
        raise InputError(f"{starter} exists already; nothing was written")
    write_files({starter: _code(problem, role, statement), **changed})
    if role == "interactor" and any(case.is_sample for case in problem.cases):
        note("the interactor gets each case's input; remove any sample that is only a transcript")
    return [starter, *changed]
