"""The table of results: what is certain, what is doubtful, and what is never a pass."""

import errno
from pathlib import Path

import pytest
from acting import Slow, acted_stress, total
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import write

from judge.core.errors import JudgeError
from judge.core.model import Verdict
from judge.core.verdict import Ruling
from judge.report.stress import as_text
from judge.stress.search.budget import MIN_SMALL_CASES

SHAPE = "n: 1..30\na[n]: 1..99\n"
STATEMENT = """\
Input
The first line contains an integer n (1 <= n <= 30).
The second line contains n integers a_1, ..., a_n (1 <= a_i <= 99).
{input}
Output
Print the sum. {output}
"""


@pytest.fixture(autouse=True)
def _sums():
    write({"p/1.in": "3\n4 1 2\n", "p/1.ans": "7\n"})


def state(about_input="", about_output=""):
    write({"p/statement.txt": STATEMENT.format(input=about_input, output=about_output)})


def headline(outcome):
    return as_text(outcome, "p", "a.py", "again").split()[0].strip("\x1b[0123456789m")


def wrong_for_one_item(n, *a):
    return 0 if n == 1 else sum(a)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    culprit=st.sampled_from(
        ["checker", "validator", "reference", "its disk", "the program's disk"]
    ),
    legal_by=st.sampled_from(["validator", "shape", "statement", None]),
    period=st.integers(1, 9),
    is_wrong_there=st.booleans(),
    seed=st.integers(1, 99),
)
def test_no_fault_of_a_checker_validator_reference_or_disk_ends_in_ac_or_blame(
    culprit, legal_by, period, is_wrong_there, seed
):
    if culprit == "validator" or (culprit == "reference" and not legal_by):
        legal_by = "validator"  # A reference may refuse an input that is in doubt.
    faults = []

    def is_hit(numbers):
        return list(numbers) != [3, 4, 1, 2] and sum(numbers) % period == 0

    def fail_as(who, numbers, error):
        if who == culprit and is_hit(numbers):
            faults.append(numbers)
            raise error

    def reference(*numbers):
        fail_as("reference", numbers, AssertionError())
        fail_as("its disk", numbers, OSError(errno.ENOSPC, "full"))
        return total(*numbers)

    def program(*numbers):
        fail_as("the program's disk", numbers, OSError(errno.ENOSPC, "full"))
        return total(*numbers) + (is_wrong_there and is_hit(numbers))

    def check(worker, checkers, case, output, submission):
        fail_as("checker", list(map(int, case.input.split())), JudgeError("the checker failed"))
        return Ruling(Verdict.AC if output.read() == case.answer else Verdict.WA)

    def objection(validator, case):
        fail_as("validator", list(map(int, case.input.split())), JudgeError("the validator failed"))

    for name in "p/shape.txt", "p/statement.txt":
        Path(name).unlink(missing_ok=True)
    write({"helper.py": ""})
    if legal_by == "shape":
        write({"p/shape.txt": SHAPE})
    if legal_by == "statement":
        state()
    validator = "helper.py" if legal_by == "validator" else None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("judge.stress.oracles.checker.check", check)
        patch.setattr("judge.judging.validation.Validator.objection", objection)
        outcome = acted_stress(
            program, reference, checker="helper.py", validator=validator, count=25, seed=seed
        )
    verdict = outcome.failure.verdict if outcome.failure else "AC"
    assert verdict == ("JE" if faults else "AC")


def test_a_failure_on_a_legal_input_is_certain():
    state()
    outcome = acted_stress(wrong_for_one_item, total, count=50)
    failure = outcome.failure
    assert (failure.certain, failure.doubt, failure.oracle) == (True, None, "answer")
    assert headline(outcome) == "WA"
    assert acted_stress(lambda n, *a: 7 + 0 // (n - 1), count=50).failure.oracle == "run"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "inferred from the examples"),
        (
            {
                "p/statement.txt": STATEMENT.format(
                    input="It is guaranteed that the list is pretty.", output=""
                )
            },
            "unread",
        ),
        (
            {
                "p/statement.txt": STATEMENT.format(input="", output="").replace(
                    "(1 <= a_i <= 99)", ""
                )
            },
            "the bounds of a are guesses",
        ),
    ],
)
def test_a_doubtful_failure_says_why(files, words):
    write(files)
    outcome = acted_stress(lambda *numbers: 7, total, count=50)
    assert not outcome.failure.certain and words in outcome.failure.doubt
    assert headline(outcome) == "WA?" and outcome.failure.verdict == "WA"


def test_an_input_that_breaks_a_guess_of_the_saved_shape_is_in_doubt():
    write({"p/shape.txt": "n: 1..4\na[n]: 1..9\nwhere distinct(a)?"})
    failure = acted_stress(lambda n, *a: sum(set(a)), total, count=200).failure
    assert "distinct(a)" in failure.doubt


def test_after_a_doubtful_failure_the_search_goes_on_for_a_certain_one():
    state(about_output="An absolute error of at most 10^{-6} is allowed.")
    failure = acted_stress(
        lambda n, *a: sum(a) + 1.5e-6 * (n == 2) + 0 // (n - 30), total, count=200
    ).failure
    assert (failure.verdict, failure.certain) == ("RTE", True)


def test_where_nothing_can_be_certain_the_first_failure_ends_the_search():
    assert acted_stress(lambda *numbers: 7, total, count=500).tried < 10


def test_a_difference_within_twice_the_statements_tolerance_is_doubtful():
    state(about_output="An absolute error of at most 10^{-6} is allowed.")
    assert not acted_stress(lambda n, *a: sum(a) + 1e-9, total, count=20).failure
    near = acted_stress(lambda n, *a: sum(a) + (1.5e-6 if n == 2 else 0), total, count=50).failure
    assert "allowed error" in near.doubt
    far = acted_stress(lambda n, *a: sum(a) + (0.5 if n == 2 else 1e-9), total, count=50).failure
    assert far.certain and far.input.startswith(b"2\n")


def refuses_two_items(n, *a):
    assert n != 2
    return sum(a)


def test_a_reference_may_refuse_only_an_input_that_is_in_doubt():
    outcome = acted_stress(total, refuses_two_items, count=50)
    assert outcome.dropped and not outcome.failure
    state()
    failure = acted_stress(total, refuses_two_items, count=50).failure
    assert (failure.verdict, failure.oracle, failure.certain) == ("JE", "answer", False)
    assert failure.input.startswith(b"2\n")


def test_a_reference_that_fails_on_a_stored_case_without_an_answer_is_je():
    write({"p/2.in": "2\n5 5\n"})
    failure = acted_stress(total, refuses_two_items, count=20).failure
    assert (failure.verdict, failure.stored_case) == ("JE", "2")


def test_a_failure_of_the_program_is_shown_rather_than_a_fault_of_the_reference():
    state()
    failure = acted_stress(lambda n, *a: sum(a[:9]), refuses_two_items, count=200).failure
    assert (failure.verdict, failure.certain) == ("WA", True)


def test_a_reference_that_fails_only_on_large_inputs_gives_ok():
    write({"p/shape.txt": "n: 1..20000\na[n]: 1..9"})
    outcome = acted_stress(total, lambda n, *a: sum(a) + 0 // (n < 20000), count=60)
    assert headline(outcome) == "ok" and "larger inputs" in outcome.not_checked


def test_ac_tells_what_was_compared_from_what_was_only_run():
    write({"p/shape.txt": SHAPE})
    outcome = acted_stress(total, lambda n, *a: Slow(99 * (n > 8), sum(a)), count=300)
    assert headline(outcome) == "AC"
    assert outcome.reach.startswith("n up to 8,")
    assert outcome.reach_only_run.startswith("n up to 30,")


def test_a_stage_that_the_budget_left_out_is_named():
    write({"p/shape.txt": SHAPE})
    assert acted_stress(total, total, count=50).skipped == ()
    assert "the largest inputs" in as_text(
        acted_stress(total, total, count=1), "p", "a.py", "again"
    )


def takes_two_seconds(n, *a):
    return Slow(2, sum(a))


def test_a_handful_of_cases_is_no_ac_unless_the_count_or_the_bounds_allow_no_more():
    write({"p/shape.txt": SHAPE})
    options = {"seconds": 16, "time_limit": 3}
    assert "too few" in acted_stress(takes_two_seconds, total, **options).failure.result.message
    assert not acted_stress(takes_two_seconds, total, count=3, time_limit=3).failure
    write({"p/shape.txt": "n: 1..1\na[n]: 7..7"})
    assert not acted_stress(takes_two_seconds, total, **options).failure


def test_a_saved_guess_counts_until_the_statement_rejects_it():
    def ignores_repeats(n, *a):
        return sum(set(a))

    saved = acted_stress(ignores_repeats, total, count=300, save=True).failure.input_file
    assert saved.parent.name == "regression" and saved.name.startswith("guess-")
    again = acted_stress(ignores_repeats, total, count=300).failure
    assert again.stored_case == f"regression/{saved.stem}" and not again.certain
    state(about_input="All a_i are distinct.")
    outcome = acted_stress(ignores_repeats, total, count=50)
    assert not outcome.failure and outcome.stored_left_out == 1


def test_a_slow_program_gets_overtime_for_small_cases_unless_the_user_sets_the_budget():
    state()

    def slow(n, *a):
        return Slow(0.02, sum(a))

    assert acted_stress(slow, total).tried >= MIN_SMALL_CASES
    assert acted_stress(slow, total, seconds=10).tried < MIN_SMALL_CASES / 2
