"""Judging an output by its answer, on the terms of the user and the statement."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from judge.core import data, verdict
from judge.core.compare import compare, options_that_accept
from judge.core.errors import InputError, JudgeError
from judge.core.model import Comparison, Data, Difference, Verdict
from judge.core.verdict import Ruling

if TYPE_CHECKING:
    from judge.problems.statement.givens import Givens
    from judge.problems.statement.terms import Terms
    from judge.shapes.outputs.model import OutputShape

ONLY_WHERE_IT_MAY = "several answers are right, and it differs from this one only where it may"


class Compared(NamedTuple):
    ruling: Ruling
    difference: Difference | None = None
    hint: str = ""  # The option under which the output would pass.


def by_comparison(answer: BinaryIO, output: BinaryIO, how: Comparison) -> Compared:
    difference, only_spaces = compare(answer, output, how)
    hint = options_that_accept(answer, output, how) if difference else ""
    return Compared(verdict.of_difference(difference, only_spaces=only_spaces), difference, hint)


def _by_shape(
    shape: "OutputShape", how: Comparison, given: Data, answer: BinaryIO, output: BinaryIO
) -> Compared | None:
    """Return None unless the shape shows for certain that the output is wrong."""
    from judge.shapes.model import Mismatch
    from judge.shapes.outputs.checking import MAX_BYTES, flaw_in

    expected, got = (data.read_at(file, 0, MAX_BYTES + 1) for file in (answer, output))
    try:
        flaw = flaw_in(shape, how, data.read_start(given, MAX_BYTES + 1), expected, got)
    except Mismatch:
        return None
    if not flaw or flaw.doubt:
        return None
    return Compared(Ruling(Verdict.WA, flaw.message), flaw.difference)


def _terms(givens: "Givens", how: Comparison) -> "Terms":
    from judge.problems.statement.terms import terms_of

    try:
        return terms_of(givens, how)
    except InputError as error:
        raise JudgeError(str(error)) from None


def _by_terms(terms: "Terms", given: Data, answer: BinaryIO, output: BinaryIO) -> Compared:
    compared = by_comparison(answer, output, terms.comparison)
    if compared.ruling.verdict != Verdict.WA or not terms.has_many_answers or not terms.shape:
        return compared
    if flawed := _by_shape(terms.shape, terms.comparison, given, answer, output):
        return flawed._replace(difference=flawed.difference or compared.difference)
    output.seek(0)
    if not any(map(bytes.strip, output)):
        return compared
    return Compared(Ruling(Verdict.UNCHECKED, ONLY_WHERE_IT_MAY), compared.difference)


def judge_by_answer(
    how: Comparison,
    givens: Callable[[], "Givens"] | None,
    given: Data,
    answer: BinaryIO,
    output: BinaryIO,
) -> Compared:
    """Each step reads more of the statement, and is taken only if the output has not passed."""
    if not givens:
        return by_comparison(answer, output, how)
    is_tolerance_a_guess = how.exact_integers
    sure = replace(how, absolute=None, relative=None) if is_tolerance_a_guess else how
    if not compare(answer, output, sure)[0]:
        return Compared(Ruling(Verdict.AC))
    from judge.problems.statement.givens import with_stated_tolerance

    known = givens()
    stated = with_stated_tolerance(how, known)
    if not (known.statement or known.saved_shape or known.chosen.many_answers):
        return by_comparison(answer, output, stated)
    if stated != sure and not compare(answer, output, stated)[0]:
        return Compared(Ruling(Verdict.AC))
    return _by_terms(_terms(known, how), given, answer, output)
