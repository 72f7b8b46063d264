"""All that decides how a problem's outputs are compared, as values that can go to any machine."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from judge.core import data
from judge.core.model import Comparison
from judge.core.problem import Chosen, Problem
from judge.problems.known_shapes import stored_inputs
from judge.problems.statement.reading import small_examples, small_samples
from judge.problems.statement.statement_files import is_bundled, is_package
from judge.problems.statement.text import Statement
from judge.statements.output.tolerance import Tolerance, tolerance_in
from judge.statements.parse.sections import sentences_of

PROBLEMS_KEPT = 32  # More than a contest has.


class Givens(NamedTuple):
    chosen: Chosen
    statement: str = ""
    saved_shape: str = ""
    shape_file: str = ""
    examples: tuple[bytes, ...] = ()
    samples: tuple[tuple[bytes, bytes], ...] = ()


def givens_of(problem: Problem, statement: Statement | None) -> Givens:
    """A package and a bundled problem say themselves how their outputs are compared."""
    chosen = problem.chosen
    if is_package(problem) or is_bundled(problem):
        chosen = Chosen(numbers=True, letter_case=True, many_answers=bool(chosen.many_answers))
    path = problem.shape_file
    return Givens(
        chosen,
        statement.text if statement else "",
        data.read_text(path) if path.is_file() else "",
        str(path),
        tuple(small_examples(stored_inputs(problem))),
        small_samples(problem),
    )


@lru_cache(maxsize=PROBLEMS_KEPT)
def stated_tolerance(givens: Givens) -> Tolerance | None:
    """Return the statement's, unless the user has chosen how numbers are compared."""
    return None if givens.chosen.numbers else tolerance_in(sentences_of(givens.statement))


def with_stated_tolerance(how: Comparison, givens: Givens) -> Comparison:
    if not (tolerance := stated_tolerance(givens)):
        return how
    absolute, relative = tolerance
    return replace(how, spaces="tokens", absolute=absolute, relative=relative, exact_integers=False)
