"""Small tests come in thousands, and a failing pack is cut down to its test."""

import runpy
from pathlib import Path

import pytest
from acting import Slow, acted_stress
from support import ROOT, document, judge, need, write

from judge.stress.search.budget import MIN_SMALL_CASES
from judge.stress.sources.pace import MAX_ROUND_TESTS, Pace

rare = runpy.run_path(str(ROOT / "benchmarks" / "rare_bugs.py"))
PAIRS = {
    "p/shape.txt": "t: 1..1000\nrepeat t:\n  a: 1..99, b: 1..99",
    "p/1.in": "2\n1 1\n2 2\n",
    "p/1.ans": "2\n4\n",
}


@pytest.mark.parametrize("kind", rare["RARE_BUGS"])
def test_one_wrong_test_in_fifty_thousand_is_found_and_shown_alone(kind):
    need("gcc")
    bug = rare["RARE_BUGS"][kind]
    # The count bounds the search, and no time does. The first third of it is for small inputs.
    options = "--count", 9000, "--shrink-seconds", 0
    found = document("stress", *rare["plant"](bug, Path("p")), *options, status=1)["failure"]
    assert found["certain"]
    assert Path(found["input_file"]).read_text() == f"1\n{bug.wrong}"


def sums(count, *numbers):
    return "\n".join(str(a + b) for a, b in zip(numbers[::2], numbers[1::2], strict=True))


def test_a_result_counts_the_tests_and_says_which_were_all_compared():
    write(PAIRS | {"p/shape.txt": "t: 1..1000\nrepeat t:\n  a: 1..9, b: 1..9"})
    each = "for _ in range(int(input())): print({}(map(int, input().split())))"
    write({"mine.py": each.format("sum"), "brute.py": each.format("0 + sum")})
    args = "stress", "p", "mine.py", "--reference", "brute.py", "--seed", 1, "--count", 150
    outcome = document(*args, status=0)
    assert outcome["covered"] == "every test"
    assert outcome["tests_compared"] > 2 * outcome["compared"]
    assert "every test" in judge(*args, status=0).stdout


def test_nothing_is_said_to_be_covered_without_answers():
    write(PAIRS)
    outcome = acted_stress(sums, count=200)
    assert (outcome.tests_compared, outcome.covered) == (0, "")


@pytest.mark.parametrize("verdict", ["WA", "RTE", "TLE"])
def test_a_failing_pack_is_cut_down_without_shrinking(verdict):
    def program(count, *numbers):
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        if (13, 17) not in pairs:
            return sums(count, *numbers)
        assert verdict != "RTE"
        wrong = "\n".join(str(a + b + ((a, b) == (13, 17))) for a, b in pairs)
        return Slow(9, wrong) if verdict == "TLE" else wrong

    write(PAIRS)
    found = acted_stress(program, sums, count=900).failure
    assert (found.verdict, found.input) == (verdict, b"1\n13 17\n")


def test_a_bug_that_only_a_single_test_shows_is_still_found():
    write(PAIRS)
    found = acted_stress(lambda t, *a: sums(t, *a) if t > 1 else 0, sums, count=50).failure
    assert found.input.startswith(b"1\n")


def test_a_slow_brute_force_gets_packs_that_it_can_answer():
    write(PAIRS)
    outcome = acted_stress(sums, lambda t, *a: Slow(0.01 * t, sums(t, *a)), seconds=60)
    assert not outcome.failure
    assert outcome.compared > 0.9 * outcome.tried
    assert outcome.tests_compared > 2000


def test_a_program_that_is_slow_to_start_gets_its_small_inputs_before_any_large_one():
    write({"p/shape.txt": "n: 1..10^5\na[n]: 1..9", "p/1.in": "1\n1\n", "p/1.ans": "1\n"})
    sizes = []

    def program(n, *a):
        sizes.append(n)
        return Slow(0.015, sum(a))

    assert not acted_stress(program, lambda n, *a: sum(a)).failure
    assert max(sizes[:MIN_SMALL_CASES]) <= 200 < 10**4 <= max(sizes)


def test_a_seed_tries_the_same_packs_whatever_the_number_of_jobs():
    def inputs(jobs):
        seen = set()
        acted_stress(lambda *a: seen.add(a) or sums(*a), sums, count=300, jobs=jobs)
        return seen

    write(PAIRS)
    assert inputs(1) == inputs(3)


def test_rounds_grow_while_they_are_quick_and_shrink_when_the_tests_take_long():
    pace = Pace(max_pack_tests=10**4)
    for _ in range(12):
        pace.end_round(inputs=4, seconds=0.01)
    assert pace.round_tests == MAX_ROUND_TESTS
    pace.end_round(inputs=4, seconds=20)
    assert pace.round_tests < 200
