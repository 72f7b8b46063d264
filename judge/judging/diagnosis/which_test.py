"""Which of an input's many tests failed? The program is run on the first few, to find out."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from judge.core import data
from judge.core.model import MIB, Result, Test, Verdict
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

MOST_SECONDS = 3
Printed = Callable[[int, int], bytes | None]  # For some of the tests; None if the run failed.


def _tests(plan: Plan, given: bytes) -> Tests | None:
    text = Text(given)
    if shape := saved_shape(plan.problem):
        return tests_in(shape.top, text)
    others = examples_among(stored_inputs(plan.problem), with_large=False)[:5]
    found = find_layout([*map(Text, others), text])
    return tests_in(found[0], text) if found else None


def _wrong_test(printed: Printed, count: int, result: Result, answer: bytes) -> int | None:
    difference, whole = result.difference, printed(0, count)
    if not difference or whole is None:
        return None

    def lines(end: int) -> int:
        return len((printed(0, end) or b"").splitlines()) if end else 0

    number = bisect_left(range(count + 1), difference.line, key=lines)
    if number > count or not whole.startswith(printed(0, number) or b"\0"):
        return None
    # If its first line differs and lines are missing, the test before may have printed too few.
    is_first_line = number > 1 and lines(number - 1) + 1 == difference.line
    are_alike = difference.got[:1].isalpha() == difference.expected[:1].isalpha()
    is_single = answer.count(b"\n") == count and lines(number) == number
    is_sure = (
        is_single
        or lines(count) == answer.count(b"\n")
        or (are_alike and difference.got[:1].isalpha())
    )
    return number if is_sure or not is_first_line else None


def which_test(pool: Pool, plan: Plan, case: Case, result: Result) -> Test | None:
    given, answer = (
        data.read_start(case.input, LARGE_BYTES + 1),
        data.read_start(case.answer or b"", 8 * MIB),
    )
    tests = _tests(plan, given) if len(given) <= LARGE_BYTES and answer.count(b"\n") > 1 else None
    count = len(tests.starts) - 1 if tests else 0
    if not tests or not 2 <= count <= answer.count(b"\n"):
        return None
    if result.wall_seconds * (math.log2(count) + 2) > MOST_SECONDS:
        return None
    rules, program = (
        pool.call(rules_for, plan.problem),
        pool.call(build_solution, replace(plan, explains=False)),
    )
    how = Invocation(program, replace(rules.limits, output_mib=64), rules.hidden)

    def run(worker: Worker, content: bytes) -> bytes | None:
        with run_on(worker, how, Job(program, rules, replace(case, input=content))) as done:
            return None if done.usage.has_failed else done.stdout.read()

    @cache
    def printed(first: int, end: int) -> bytes | None:
        return pool.call(run, tests.input(first, end))

    if result.verdict == Verdict.RTE:
        number: int | None = 1 + bisect_left(
            range(1, count + 1), 1, key=lambda n: printed(0, n) is None
        )
    else:
        number = _wrong_test(printed, count, result, answer)
    if not number or number > count:
        return None
    alone, before = printed(number - 1, number), printed(0, number - 1) if number > 1 else b""
    with_others = printed(0, number)
    # A label such as "Case 3" differs anyway, so only the last words are compared.
    differs = alone is not None and (
        with_others is None or alone.split()[-1:] != with_others[len(before or b"") :].split()[-1:]
    )
    excerpt = data.excerpt(tests.text(number - 1, number))
    return Test(number, count, tests.starts[number - 1] + 1, excerpt, depends_on_earlier=differs)
