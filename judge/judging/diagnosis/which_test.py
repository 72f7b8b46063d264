"""Which of an input's many tests failed?

Where the answer divides into a part for each test, the place of the difference tells. Otherwise,
and to be sure of a crash or of a checker's ruling, the program is run on the first few tests.
"""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from judge.core import data
from judge.core.model import MIB, Difference, Result, Test, Verdict
from judge.core.problem import Case, Problem
from judge.judging.diagnosis.answer_parts import part_starts
from judge.judging.diagnosis.partial_runs import OutOfTime, PartialRuns, Rerunner
from judge.problems.known_shapes import LARGE_BYTES, examples_among, saved_shape, stored_inputs
from judge.shapes.infer.layouts import find_layout
from judge.shapes.inputs.multitest import Tests, tests_in
from judge.shapes.inputs.parser import Text
from judge.shapes.model import Repeat

MAX_EXAMPLES = 5  # Each further one slows the search for the layout, and seldom changes it.
MAX_ANSWER_BYTES = 8 * MIB  # It is read into memory.
MAX_TEST_BYTES = 1 << 16  # Nobody reads a longer test, and a page holds one for each failure.


class Splitter:
    """Splits a problem's inputs into tests. The search for a layout is made once for each case."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.layouts: dict[str, Repeat | None] = {}

    @cached_property
    def _examples(self) -> list[bytes]:
        return examples_among(stored_inputs(self.problem), with_large=False)[:MAX_EXAMPLES]

    def _layout(self, text: Text) -> Repeat | None:
        if shape := saved_shape(self.problem):
            return shape.top
        found = find_layout([*map(Text, self._examples), text])
        return found[0] if found else None

    def tests_of(self, case: Case) -> Tests | None:
        given = data.read_start(case.input, LARGE_BYTES + 1)
        if len(given) > LARGE_BYTES:
            return None
        text = Text(given)
        if case.name not in self.layouts:
            self.layouts[case.name] = self._layout(text)
        layout = self.layouts[case.name]
        tests = tests_in(layout, text) if layout else None
        if not tests:
            self.layouts[case.name] = None
        return tests


@dataclass(frozen=True)
class _Failure:
    """A failure on an input of many tests."""

    result: Result
    answer_lines: list[bytes]
    runs: PartialRuns

    @property
    def count(self) -> int:
        return self.runs.tests.count

    @property
    def output_line_count(self) -> int:
        excerpts = self.result.excerpts
        return excerpts.output.line_count if excerpts and excerpts.output else 0

    @cached_property
    def parts(self) -> list[int] | None:
        return part_starts(self.runs.tests, self.answer_lines)

    def judge_first(self, count: int) -> Result:
        assert self.parts
        return self.runs.judge_first(count, b"".join(self.answer_lines[: self.parts[count]]))

    def may_belong_to_test_before(self, difference: Difference) -> bool:
        """A test's first line differs too, if the one before printed another number of lines."""
        line_count = len(self.answer_lines)
        are_both_words = difference.got[:1].isalpha() and difference.expected[:1].isalpha()
        return not (line_count in (self.count, self.output_line_count) or are_both_words)


def _crashing_test(failure: _Failure) -> int | None:
    """No test is to blame for a crash after the last answer, or for one that needs no test."""
    runs = failure.runs
    if failure.output_line_count >= len(failure.answer_lines):
        return None
    number = bisect_left(range(failure.count + 1), x=True, lo=1, key=runs.crashes_on_first)
    if number > failure.count or (number == 1 and runs.crashes_on_first(0)):
        return None
    return number


def _test_by_place(failure: _Failure, difference: Difference) -> int | None:
    """Return the number of the test whose part of the answer holds the difference."""
    if not failure.parts:
        return None
    line = difference.expected_line - 1
    has_extra_word = difference.got_before.strip() and not difference.expected_before.strip()
    if has_extra_word and difference.line == line:  # It stands at the end of the line before.
        return bisect_right(failure.parts, line - 1)
    number = bisect_right(failure.parts, line)
    is_first_line = number > 1 and failure.parts[number - 1] == line
    if number > failure.count or (is_first_line and failure.may_belong_to_test_before(difference)):
        return None
    return number


def _test_by_printed_lines(failure: _Failure, difference: Difference) -> int | None:
    """Return the number of the test that printed the first wrong line, if it is surely to blame."""
    runs = failure.runs
    whole = runs.output_of_first(failure.count)
    if whole is None:
        return None
    number = bisect_left(range(failure.count + 1), difference.line, key=runs.lines_of_first)
    if not 1 <= number <= failure.count:
        return None
    start = runs.output_of_first(number)
    if not start or not whole.startswith(start):
        return None  # It prints otherwise when there are fewer tests.
    is_first_line = number > 1 and runs.lines_of_first(number - 1) + 1 == difference.line
    return None if is_first_line and failure.may_belong_to_test_before(difference) else number


def _has_same_difference(failure: _Failure, number: int, difference: Difference) -> bool:
    """Rows that are no tests, such as items to sort, give another output when some are cut off."""
    result = failure.judge_first(number)
    again = result.difference or result.departure
    if not again or again.line != difference.line:
        return False
    return again.got.strip() in (difference.got.strip(), b"")


def _test_that_checker_rejects(failure: _Failure, suspect: int) -> int | None:
    """The checker may allow the first difference, so it is asked about the first few tests."""

    def rejects_first(count: int) -> bool:
        return count > 0 and failure.judge_first(count).verdict != Verdict.AC

    if rejects_first(suspect):
        return None if rejects_first(suspect - 1) else suspect
    numbers = range(failure.count + 1)
    number = bisect_left(numbers, x=True, lo=suspect + 1, key=rejects_first)
    return number if number <= failure.count else None


def _wrong_test(failure: _Failure, difference: Difference) -> tuple[int | None, bool]:
    """Return the test's number, and whether that is sure."""
    has_checker = not failure.result.difference
    number = _test_by_place(failure, difference)
    if not number:
        return _test_by_printed_lines(failure, difference), not has_checker
    has_long_tests = any(end - start > 1 for start, end in pairwise(failure.runs.tests.starts))
    try:
        if not (has_long_tests or _has_same_difference(failure, number, difference)):
            return None, True
        return _test_that_checker_rejects(failure, number) if has_checker else number, True
    except OutOfTime:
        return number, False


def _depends_on_earlier_tests(runs: PartialRuns, number: int) -> bool:
    """True if the test gives another output when it is run alone."""
    alone = runs.output(number - 1, number)
    before = runs.output_of_first(number - 1) or b""
    with_earlier = runs.output_of_first(number)
    if alone is None:
        return False
    if with_earlier is None:
        return True
    after_earlier = with_earlier[len(before) :]
    # A label such as "Case 3" differs anyway, so only the last words are compared.
    return alone.split()[-1:] != after_earlier.split()[-1:]


def which_test(
    rerunner: Rerunner, splitter: Splitter, case: Case, result: Result, *, runs_it_alone: bool
) -> Test | None:
    """Return None if the input is not a series of tests, or if none of them is to blame.

    With `runs_it_alone`, it is also found out whether the test depends on the earlier ones.
    Raises OutOfTime, and JudgeError if a run cannot be judged.
    """
    answer = data.read_start(case.answer or b"", MAX_ANSWER_BYTES + 1)
    if len(answer) > MAX_ANSWER_BYTES or answer.count(b"\n") < 2:
        return None
    answer_lines = answer.splitlines(keepends=True)
    tests = splitter.tests_of(case)
    if not tests or not 2 <= tests.count <= len(answer_lines):
        return None
    failure = _Failure(result, answer_lines, PartialRuns(rerunner, case, tests))
    if difference := result.difference or result.departure:
        number, is_sure = _wrong_test(failure, difference)
    else:
        number = _crashing_test(failure)
        is_sure = True
    if number is None:
        return None
    depends_on_earlier = False
    if runs_it_alone and is_sure:
        with suppress(OutOfTime):
            depends_on_earlier = _depends_on_earlier_tests(failure.runs, number)
    text = tests.text(number - 1, number)
    return Test(
        number,
        tests.count,
        line=tests.starts[number - 1] + 1,
        line_count=tests.starts[number] - tests.starts[number - 1],
        input=text if len(text) <= MAX_TEST_BYTES else data.excerpt(text),
        depends_on_earlier=depends_on_earlier,
        is_guess=not is_sure,
    )
