"""Which of an input's many tests failed?

Where the answer divides into a part for each test, the place of the difference tells. Otherwise,
and to be sure of a crash or of a checker's ruling, the program is run on the first few tests.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from judge.core import data, excerpts
from judge.core.model import MIB, Difference, Result, Test, Verdict
from judge.core.problem import Case, Problem
from judge.execution.memory import opened
from judge.judging.diagnosis.answer_parts import part_starts, parts_of
from judge.judging.diagnosis.earlier_tests import cause_in_earlier_tests
from judge.judging.diagnosis.partial_runs import OutOfTime, PartialRuns, Rerunner
from judge.problems.known_shapes import LARGE_BYTES, examples_among, saved_shape, stored_inputs
from judge.shapes.infer.layouts import find_layout
from judge.shapes.inputs.multitest import Tests, tests_in
from judge.shapes.inputs.parser import Text
from judge.shapes.model import Repeat, Shape

MAX_EXAMPLES = 5  # Each further one slows the search for the layout, and seldom changes it.
MAX_ANSWER_BYTES = 8 * MIB  # It is read into memory.
MAX_TEST_BYTES = 1 << 16  # Nobody reads a longer test, and a page holds one for each failure.


class Splitter:
    """Splits a problem's inputs into tests. The search for a layout is made once for each case."""

    def __init__(self, problem: Problem, shape: Shape | None = None) -> None:
        self.problem = problem
        self.shape = shape
        self.layouts: dict[str, Repeat | None] = {}

    @cached_property
    def _examples(self) -> list[bytes]:
        return examples_among(stored_inputs(self.problem), with_large=False)[:MAX_EXAMPLES]

    def _layout(self, text: Text) -> Repeat | None:
        if shape := self.shape or saved_shape(self.problem):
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

    def sample_tests(self, case: Case) -> list[bytes]:
        """Return the tests of another stored input, by the layout that was found for this case."""
        layout = self.layouts.get(case.name)
        own = data.read_start(case.input, LARGE_BYTES)
        other = next((each for each in self._examples if each != own), None)
        tests = tests_in(layout, Text(other)) if layout and other else None
        return tests.each() if tests else []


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
    is_last = number == failure.count  # Then that run cuts nothing off, and shows nothing.
    if is_last and failure.judge_first(number - 1).verdict != Verdict.AC:
        return False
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
    are_tests = not failure.runs.tests.may_be_items
    try:
        if not (are_tests or _has_same_difference(failure, number, difference)):
            return None, True
        return _test_that_checker_rejects(failure, number) if has_checker else number, True
    except OutOfTime:
        return number, False


def _located(failure: _Failure) -> tuple[int | None, bool]:
    """Return the failing test's number, and whether that is sure."""
    if failure.runs.case.answer is None:  # It has been shrunk, so its last test is needed.
        return failure.count, True
    if difference := failure.result.difference or failure.result.departure:
        return _wrong_test(failure, difference)
    return _crashing_test(failure), True


def _cause(failure: _Failure, number: int, samples: Sequence[bytes]) -> str:
    answer = parts_of(failure.answer_lines, failure.parts)[number - 1] if failure.parts else None
    try:
        return cause_in_earlier_tests(failure.runs, number, answer, samples)
    except OutOfTime:
        return ""


def _failure_on_tests(
    rerunner: Rerunner, splitter: Splitter, case: Case, result: Result
) -> _Failure | None:
    answer = data.read_start(case.answer or b"", MAX_ANSWER_BYTES + 1)
    is_answered = case.answer is not None
    if len(answer) > MAX_ANSWER_BYTES or (is_answered and answer.count(b"\n") < 2):
        return None
    lines = answer.splitlines(keepends=True)
    tests = splitter.tests_of(case)
    if not tests or tests.count < 2 or (is_answered and tests.count > len(lines)):
        return None
    return _Failure(result, lines, PartialRuns(rerunner, case, tests))


def with_failing_test(
    rerunner: Rerunner, splitter: Splitter, case: Case, result: Result, *, seeks_cause: bool
) -> Result:
    """Add the test that is to blame, if the input is a series of tests and one of them is.

    Raises OutOfTime, and JudgeError if a run cannot be judged.
    """
    failure = _failure_on_tests(rerunner, splitter, case, result)
    if not failure:
        return result
    number, is_sure = _located(failure)
    if number is None:
        return result
    if seeks_cause and is_sure:
        result = replace(result, cause=_cause(failure, number, splitter.sample_tests(case)))
    if case.answer is None:
        return result
    tests = failure.runs.tests
    text = tests.text(number - 1, number)
    test = Test(
        number,
        tests.count,
        line=tests.starts[number - 1] + 1,
        line_count=tests.starts[number] - tests.starts[number - 1],
        input=text if len(text) <= MAX_TEST_BYTES else data.excerpt(text),
        is_guess=not is_sure,
    )
    return _with_test(result, case, test)


def _with_test(result: Result, case: Case, test: Test) -> Result:
    if not result.excerpts:
        return result
    with opened(case.input) as given:
        around = excerpts.around_lines(given, range(test.line, test.line + test.line_count))
    shown = result.excerpts._replace(input=around._replace(is_guess=test.is_guess))
    return replace(result, test=test, excerpts=shown)
