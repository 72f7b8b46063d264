"""Which of an input's many tests failed? The program is run on the first few, to find out."""

import math
from bisect import bisect_left
from dataclasses import replace

from judge.core import data
from judge.core.model import MIB, Difference, Result, Test, Verdict
from judge.core.problem import Case
from judge.execution.pool import Pool, Worker
from judge.judging.batch import run_on
from judge.judging.job import Job
from judge.judging.plan import Plan, build_solution, rules_for
from judge.languages.invoke import Invocation
from judge.problems.shape_of import LARGE_BYTES, examples_among, saved_shape, stored_inputs
from judge.shapes.infer.layouts import find_layout
from judge.shapes.input_parser import Text
from judge.shapes.multitest import Tests, tests_in

MOST_SECONDS = 3  # The user is waiting, and has the verdict already.
EXTRA_RUNS = 2  # Beside the binary search: the whole input, and the failing test alone.
MOST_EXAMPLES = 5  # Each further one slows the search for the layout, and seldom changes it.
MOST_ANSWER_BYTES = 8 * MIB  # It is read into memory, only to count its lines.
OUTPUT_MIB = 64  # Each run's output is held in memory too.


def _split_into_tests(plan: Plan, given: bytes) -> Tests | None:
    text = Text(given)
    if shape := saved_shape(plan.problem):
        return tests_in(shape.top, text)
    others = examples_among(stored_inputs(plan.problem), with_large=False)[:MOST_EXAMPLES]
    found = find_layout([*map(Text, others), text])
    return tests_in(found[0], text) if found else None


class _PartialRuns:
    """Runs the program on some of an input's tests, and remembers what it printed."""

    def __init__(self, pool: Pool, plan: Plan, case: Case, tests: Tests) -> None:
        rules = pool.call(rules_for, plan.problem)
        program = pool.call(build_solution, replace(plan, explains=False))
        self.pool = pool
        self.tests = tests
        self.job = Job(program, rules, case)
        self.how = Invocation(program, replace(rules.limits, output_mib=OUTPUT_MIB), rules.hidden)
        self.outputs: dict[tuple[int, int], bytes | None] = {}

    def _run(self, worker: Worker, given: bytes) -> bytes | None:
        job = replace(self.job, case=replace(self.job.case, input=given))
        with run_on(worker, self.how, job) as done:
            return None if done.usage.has_failed else done.stdout.read()

    def output(self, first: int, end: int) -> bytes | None:
        """For the tests from `first` up to `end`, counted from 0. None if the run failed."""
        if (first, end) not in self.outputs:
            self.outputs[first, end] = self.pool.call(self._run, self.tests.input(first, end))
        return self.outputs[first, end]

    def output_of_first(self, count: int) -> bytes | None:
        return self.output(0, count) if count else b""

    def lines_of_first(self, count: int) -> int:
        return len((self.output_of_first(count) or b"").splitlines())

    def crashes_on_first(self, count: int) -> bool:
        return self.output_of_first(count) is None


def _first_crashing_test(runs: _PartialRuns, count: int) -> int | None:
    """Its number, counted from 1."""
    numbers = range(1, count + 1)
    index = bisect_left(numbers, x=True, key=runs.crashes_on_first)
    return numbers[index] if index < count else None


def _first_wrong_test(
    runs: _PartialRuns, count: int, difference: Difference, answer_lines: int
) -> int | None:
    """The number of the test that printed the first wrong line, if that is surely to blame."""
    whole = runs.output_of_first(count)
    if whole is None:
        return None
    number = bisect_left(range(count + 1), difference.line, key=runs.lines_of_first)
    if not 1 <= number <= count:
        return None
    start = runs.output_of_first(number)
    if not start or not whole.startswith(start):
        return None  # It prints otherwise when there are fewer tests.
    is_its_first_line = runs.lines_of_first(number - 1) + 1 == difference.line
    if number == 1 or not is_its_first_line:
        return number
    # Its first line differs, so it may be the test before that printed too few lines.
    has_one_line_each = answer_lines == count and runs.lines_of_first(number) == number
    has_every_line = runs.lines_of_first(count) == answer_lines
    are_both_words = difference.got[:1].isalpha() and difference.expected[:1].isalpha()
    if has_one_line_each or has_every_line or are_both_words:
        return number
    return None


def _depends_on_earlier_tests(runs: _PartialRuns, number: int) -> bool:
    """Does the test give another output when it is run alone?"""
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


def which_test(pool: Pool, plan: Plan, case: Case, result: Result) -> Test | None:
    """None if the input is not a series of tests, or the search would be slow or unsure."""
    given = data.read_start(case.input, LARGE_BYTES + 1)
    answer_lines = data.read_start(case.answer or b"", MOST_ANSWER_BYTES).count(b"\n")
    if len(given) > LARGE_BYTES or answer_lines < 2:
        return None
    tests = _split_into_tests(plan, given)
    if not tests:
        return None
    count = len(tests.starts) - 1
    if not 2 <= count <= answer_lines:
        return None
    expected_runs = math.log2(count) + EXTRA_RUNS
    if result.wall_seconds * expected_runs > MOST_SECONDS:
        return None

    runs = _PartialRuns(pool, plan, case, tests)
    number = None
    if result.verdict == Verdict.RTE:
        number = _first_crashing_test(runs, count)
    elif result.difference:
        number = _first_wrong_test(runs, count, result.difference, answer_lines)
    if number is None:
        return None
    depends_on_earlier = _depends_on_earlier_tests(runs, number)
    first_line = tests.starts[number - 1] + 1
    excerpt = data.excerpt(tests.text(number - 1, number))
    return Test(number, count, first_line, excerpt, depends_on_earlier=depends_on_earlier)
