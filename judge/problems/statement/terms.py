"""How the outputs of a problem with no checker are judged.

The strongest word comes first: the user's options and files, the statement, and what was guessed.
"""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from judge.core.model import Comparison
from judge.problems.statement.givens import (
    PROBLEMS_KEPT,
    Givens,
    stated_tolerance,
    with_stated_tolerance,
)
from judge.shapes.infer.inference import infer
from judge.shapes.outputs.model import AnswerCount, OutputShape
from judge.shapes.outputs.verdict_words import verdict_shape
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.output_parser import read_output_shape
from judge.shapes.syntax.shape_text import OUTPUT_HEADS, lines_of

if TYPE_CHECKING:  # The reader is slow to import, and many problems have no statement.
    from judge.statements.reading import Reading


class Terms(NamedTuple):
    comparison: Comparison
    answers: AnswerCount
    shape: OutputShape | None  # There is one wherever several answers are right.
    has_stated_tolerance: bool = False

    @property
    def has_many_answers(self) -> bool:
        return self.answers is AnswerCount.MANY


def saved_output_shape(givens: Givens) -> OutputShape | None:
    if not any(line.text in OUTPUT_HEADS for line in lines_of(givens.saved_shape)):
        return None
    shape = shape_parser.read(givens.saved_shape, givens.shape_file)
    return read_output_shape(givens.saved_shape, shape, givens.shape_file)


def _count(givens: Givens, saved: OutputShape | None, reading: "Reading | None") -> AnswerCount:
    if givens.chosen.many_answers:
        return AnswerCount.MANY
    if saved and saved.free:
        return AnswerCount.MANY
    if givens.chosen.many_answers is False or (saved and saved.is_all_fixed):
        return AnswerCount.ONE
    if not reading or not reading.output_shape:
        return AnswerCount.ONE
    from judge.statements.output.uniqueness import answer_count

    return answer_count(reading.output, reading.output_shape)


def _first_words(givens: Givens) -> OutputShape:
    """With no statement, the examples show where the tests of an input start."""
    answers = [answer for _, answer in givens.samples]
    if givens.saved_shape:
        return verdict_shape(
            shape_parser.read(givens.saved_shape, givens.shape_file), answers, None
        )
    inferred = infer(givens.examples)
    return verdict_shape(inferred if inferred and inferred.tests else None, answers, None)


def terms_by(givens: Givens, how: Comparison, reading: "Reading | None") -> Terms:
    """`how` is the comparison that holds where the statement says nothing."""
    if reading:
        how = with_stated_tolerance(how, givens)
        if not givens.chosen.letter_case and how.ignore_case is not True:
            how = replace(how, ignore_case=reading.output.ignore_case or how.ignore_case)
    saved = saved_output_shape(givens)
    count = _count(givens, saved, reading)
    if saved and count is AnswerCount.MANY and saved.is_all_fixed:
        saved = None  # The user's option is the later word.
    shape = saved or (reading.output_shape if reading else None)
    if not shape and count is AnswerCount.MANY:
        shape = _first_words(givens)
    return Terms(how, count, shape, bool(reading and stated_tolerance(givens)))


@lru_cache(maxsize=PROBLEMS_KEPT)
def terms_of(givens: Givens, how: Comparison) -> Terms:
    """The statement is read here, unless the user has left nothing to it."""
    chosen = givens.chosen
    is_needless = chosen.numbers and chosen.letter_case and chosen.many_answers is False
    if is_needless or not givens.statement:
        return terms_by(givens, how, None)
    from judge.statements.reading import read_statement

    reading = read_statement(givens.statement, givens.examples, givens.samples)
    return terms_by(givens, how, None if reading.misfit else reading)
