"""What can be used of a test that a site shows: its whole tests, with their answers."""

import os
import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from judge.core.errors import InputError
from judge.core.model import Comparison
from judge.core.problem import Problem
from judge.judging.diagnosis.answer_parts import leading_part_starts, part_starts, parts_of
from judge.judging.site_tests import block
from judge.judging.site_tests.block import Block, Place
from judge.problems.known_shapes import best_shape
from judge.problems.statement.givens import givens_of
from judge.problems.statement.reading import reading_of, small_samples
from judge.problems.statement.terms import terms_by
from judge.problems.statement.text import Statement
from judge.shapes.inputs.multitest import Tests, tests_in
from judge.shapes.inputs.parser import Text, parse
from judge.shapes.model import Mismatch, Shape
from judge.shapes.outputs.model import OutputShape

if TYPE_CHECKING:
    from judge.statements.reading import Reading

DOT = re.compile(rb"(?<!\d)\.|\.(?!\d)")  # That is no decimal point.


class SiteTest(NamedTuple):
    input: bytes
    answer: bytes | None
    kept: str = ""  # Which of its tests these are, if it was cut off.
    failing: str = ""  # Where the site's checker saw the failure, if it says.
    is_failure_lost: bool = False  # That is, or may be, in the part that was cut off.
    is_guess: bool = False  # The answer is right only if the input's rows are tests of their own.


@dataclass(frozen=True)
class _Reader:
    problem: Problem
    statement: Statement | None

    @cached_property
    def _reading(self) -> "Reading | None":
        return reading_of(self.problem, self.statement)

    @cached_property
    def _shape(self) -> Shape | None:
        return best_shape(self.problem, self._reading)

    @cached_property
    def _samples(self) -> tuple[tuple[bytes, bytes], ...]:
        return small_samples(self.problem)

    @cached_property
    def _output_shape(self) -> OutputShape | None:
        return terms_by(givens_of(self.problem, self.statement), Comparison(), self._reading).shape

    @property
    def has_tests(self) -> bool:
        """Without a statement, rows of one line each may as well be items with one answer."""
        return bool(self._shape and self._shape.tests)

    @property
    def needs_input(self) -> bool:
        return bool(self._shape) and not self.fits("")

    def fits(self, text: str) -> bool:
        try:
            return bool(self._shape and parse(self._shape, os.fsencode(text)))
        except Mismatch:
            return False

    def is_input_cut(self, text: str) -> bool:
        """A grid or a line of text may end in dots too."""
        if not block.ends_in_dots(text):
            return False
        if block.has_length_of_a_cut(text):
            return True
        if self._shape:
            return not self.fits(text)
        return not any(DOT.search(given) for given, _ in self._samples)

    def is_answer_cut(self, pasted: Block) -> bool:
        if not block.ends_in_dots(pasted.answer):
            return False
        texts = [os.fsencode(pasted.input), *(answer for _, answer in self._samples)]
        is_odd = self.is_input_cut(pasted.input) or not any(map(DOT.search, texts))
        return is_odd or block.has_length_of_a_cut(pasted.answer)

    def tests(self, text: str | bytes, *, is_cut: bool = False) -> Tests | None:
        if not self._shape:
            return None
        return tests_in(self._shape.top, Text(os.fsencode(text)), is_cut=is_cut)

    @cached_property
    def sample_parts(self) -> list[bytes]:
        """Return the answer for each test of the samples, or none if one is not a single line."""
        parts = []
        for given, answer in self._samples:
            tests = self.tests(given)
            if not tests or tests.count != len(answer.splitlines()):
                return []
            parts += answer.splitlines(keepends=True)
        return parts if parts[1:] else []

    def answers(self, tests: Tests, answer: str, *, is_whole: bool) -> list[bytes]:
        """Return the answers of the first tests, for as long as they can be told apart."""
        lines = os.fsencode(answer).splitlines(keepends=True)
        if is_whole and (starts := part_starts(tests, lines, self._output_shape)):
            return parts_of(lines, starts)
        parts = parts_of(lines, leading_part_starts(tests, lines, self._output_shape))
        is_line_by_line = self.sample_parts and parts == lines[: len(parts)]
        return lines if is_line_by_line else parts


def _test_at(place: Place, answers: list[bytes], sample_parts: list[bytes]) -> int | None:
    """Return the number of the test with that word or line, if the known answers tell."""
    if place.unit == "test":
        return place.number
    split = bytes.splitlines if place.unit == "line" else bytes.split
    ends = list(accumulate(len(split(each)) for each in answers))
    if ends and place.number <= ends[-1]:
        return bisect_left(ends, place.number) + 1
    sizes = {len(split(each)) for each in (*answers, *sample_parts)}
    is_regular = len(sizes) == 1 and 0 not in sizes and len(answers) + len(sample_parts) > 1
    return (place.number - 1) // sizes.pop() + 1 if is_regular else None


def _refuse(why: str, search: str) -> InputError:
    return InputError(f"{why}; `{search}` looks for an input that fails")


def _with_failing_test(
    kept: SiteTest, count: int, place: Place, number: int | None, search: str
) -> SiteTest:
    where = f"test {number}" if number else f"{place.unit} {place.number} of the output"
    failing = f"the site's checker saw the failure in {where}"
    if number and (number <= count or not kept.kept):
        return kept._replace(failing=failing, is_failure_lost=False)
    if not kept.kept:
        return kept
    is_lost = "lies" if number else "may lie"
    return kept._replace(
        failing=f"{failing}, which {is_lost} beyond the cut; `{search}` looks for it"
    )


def _whole_tests(reader: _Reader, pasted: Block, search: str, *, has_reference: bool) -> SiteTest:
    is_cut = reader.is_input_cut(pasted.input)
    is_answer_cut = reader.is_answer_cut(pasted)
    given = block.whole_lines(pasted.input) if is_cut else pasted.input
    answer = block.whole_lines(pasted.answer) if is_answer_cut else pasted.answer
    kept = SiteTest(os.fsencode(given), None if is_answer_cut else os.fsencode(answer) or None)
    tests = reader.tests(given, is_cut=is_cut)
    is_sure = reader.has_tests or "test case" in pasted.comment
    if not tests or not tests.count or not (is_sure or reader.sample_parts):
        if is_cut:
            why = "the site cut that input off with `...`, and no test in it is whole"
            raise _refuse(why, search)
        return kept
    answers = reader.answers(tests, answer, is_whole=not (is_cut or is_answer_cut))
    count = tests.count if has_reference or not answers else min(tests.count, len(answers))
    if is_cut or count < tests.count:
        known = b"".join(answers[:count]) if len(answers) >= count else None
        words = f"the site cut it off, so only the whole tests are used, up to test {count}"
        kept = SiteTest(
            tests.input(0, count), known, words, is_failure_lost=True, is_guess=not is_sure
        )
    if not (place := block.place_in(pasted.comment)):
        return kept
    return _with_failing_test(
        kept, count, place, _test_at(place, answers, reader.sample_parts), search
    )


def site_test(
    problem: Problem,
    statement: Statement | None,
    given: bytes,
    answer: bytes | None,
    *,
    search: str,
    has_reference: bool,
) -> SiteTest:
    """Return a plain input and answer as they are. `search` is the `stress` command to name."""
    reader = _Reader(problem, statement)
    text = os.fsdecode(given)
    if not text.strip() and reader.needs_input:
        raise InputError(f"the input is empty, and {problem.id} has no such input")
    pasted = block.block_in(text)
    if not pasted or (pasted.input and text.startswith(pasted.input) and reader.fits(text)):
        pasted = Block(text)
    if answer is not None:
        own = block.block_in(os.fsdecode(answer))
        pasted = pasted._replace(answer=own.answer if own and own.answer else os.fsdecode(answer))
        pasted = pasted._replace(comment=pasted.comment or (own.comment if own else ""))
    is_plain = pasted == Block(text, os.fsdecode(answer or b""))
    if is_plain and not reader.is_input_cut(text) and not reader.is_answer_cut(pasted):
        return SiteTest(given, answer)
    if not pasted.input:
        place = block.place_in(pasted.comment)
        number = place and _test_at(place, [], reader.sample_parts)
        where = f", whose test {number} failed" if number else ""
        raise _refuse(f"that has no part with the input{where}", search)
    return _whole_tests(reader, pasted, search, has_reference=has_reference)
