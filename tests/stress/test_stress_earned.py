"""A result of `judge stress` says what was really tested, and blames only the guilty."""

from pathlib import Path

import pytest
from support import document, judge, write

READ = "input(); a = list(map(int, input().split()))\n"
SUMS = {
    "p/1.in": "3\n4 1 2\n",
    "p/1.ans": "7\n",
    "brute.py": READ + "print(sum(a))",
    "mine.py": READ + "print(sum(reversed(a)))",
}
STRESS = "stress", "p", "mine.py", "--seed", 1, "--shrink-seconds", 120
WITH_BRUTE = *STRESS, "--reference", "brute.py"


@pytest.mark.parametrize("flags", [[], ["--save"]])
def test_failures_on_one_input_keep_their_own_answers(flags):
    write({"five": "5\n", "zero.py": "print(0)", "a.py": "print(1)", "b.py": "print(2)"})
    args = "shrink", "zero.py", "five", "--shrink-seconds", 0, *flags
    failures = [document(*args, "--reference", name)["failure"] for name in ("a.py", "b.py")]
    assert [Path(each["answer_file"]).read_text() for each in failures] == ["1\n", "2\n"]


@pytest.mark.parametrize("slow", ["gen.py", "brute.py", "mine.py"])
def test_the_budget_ends_a_slow_run_and_nobody_is_blamed_for_it(slow):
    write({"gen.py": "print(1)", "brute.py": "print(1)", "mine.py": "print(2 - 1)"})
    write({slow: "import time\ntime.sleep(100)"})
    scripts = "--generator", "gen.py", "--reference", "brute.py"
    outcome = document(
        "stress", "mine.py", *scripts, "--seconds", 0.3, "--time-limit", 200, status=3
    )
    assert outcome["tried"] == 0 and "the time ran out" in outcome["failure"]["message"]


def test_dropped_cases_are_not_counted_as_compared():
    write(SUMS | {"brute.py": READ + "assert len(a) != 2\nprint(sum(a))"})
    outcome = document(*WITH_BRUTE, "--count", 40, status=0)
    assert (
        outcome["dropped"] > 0
        and outcome["compared"] + outcome["dropped"] == outcome["tried"] == 40
    )
    line = judge(*WITH_BRUTE, "--count", 40, status=0).stdout.splitlines()[0]
    assert f"{outcome['compared']} cases compared and {outcome['dropped']} dropped" in line


@pytest.mark.parametrize(
    ("picky", "flags"),
    [
        ("brute.py", []),
        ("valid.py", ["--validator", "valid.py"]),
        ("valid.py", ["--validator", "valid.py", "--generator", "gen.py"]),
    ],
)
def test_there_is_no_ac_if_next_to_nothing_could_be_used(picky, flags):
    write(SUMS | {"gen.py": "import sys\nprint(1)\nprint(sys.argv[1])"})
    write({picky: READ + "assert a in ([4, 1, 2], [3])\nprint(sum(a))"})
    outcome = document(*WITH_BRUTE, *flags, "--count", 25, status=3)
    assert outcome["compared"] < 5 and "could not be used" in outcome["failure"]["message"]


@pytest.mark.parametrize("test", ["output == answer", "all(map(str.__eq__, output, answer))"])
def test_a_checker_is_not_given_an_answer_that_does_not_exist(test):
    read = "import sys\noutput, answer = (open(name).read().split() for name in sys.argv[2:4])\n"
    refuse_nothing = "if answer and not output: exit(1)\n"
    write(SUMS | {"check.py": f"{read}{refuse_nothing}exit(0 if {test} else 1)"})
    said = judge(*STRESS, "--checker", "check.py", "--count", 5, status=0)
    assert said.stdout.startswith("ok ") and "the checker reads the answer" in said.stderr


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print(sum(a[1:]))", ["the reference brute.py differs", "--many-answers", "--checker"]),
        ("print(a[3])", ["the reference brute.py failed", "IndexError", "not trusted"]),
    ],
)
def test_a_reference_that_fails_a_stored_case_is_named(body, words):
    write(SUMS | {"brute.py": READ + body})
    said = judge(*WITH_BRUTE, status=3).stdout
    assert said.startswith("JE") and all(each in said for each in [*words, "stored case 1"])


@pytest.mark.parametrize("args", [STRESS, WITH_BRUTE])
@pytest.mark.parametrize("checker", ["exit(1)", "import os\nos.abort()"])
def test_a_checker_that_fails_a_stored_case_is_named(checker, args):
    write(SUMS | {"check.py": checker})
    failure = document(*args, "--checker", "check.py", status=3)["failure"]
    assert "checker" in failure["message"] and failure["stored_case"] == "1"


def test_with_a_checker_the_reference_may_give_another_answer():
    check = "import sys\nexit(float(open(sys.argv[2]).read()) != float(open(sys.argv[3]).read()))"
    write(SUMS | {"check.py": check, "brute.py": READ + "print(float(sum(a)))"})
    outcome = document(*WITH_BRUTE, "--checker", "check.py", "--count", 3, status=0)
    assert (outcome["stored_passed"], outcome["tried"], outcome["compared"]) == (1, 3, 3)


def test_a_stored_case_that_fails_is_shrunk_or_else_shown_as_it_is():
    write(
        SUMS
        | {"p/2.in": "5\n1 2 777 3 4\n", "p/2.ans": "787\n", "p/shape.txt": "n: 1..9\na[n]: 1..999"}
    )
    write({"mine.py": READ + "print(sum(x for x in a if x != 777))"})
    failure = document(*STRESS, status=1)["failure"]
    assert (failure["stored_case"], failure["smallest"]["legal_by"]) == ("2", "stored case")
    assert not failure["minimal"]
    outcome = document(*WITH_BRUTE, "--count", 1, status=1)
    assert (
        outcome["tried"] == 0 and Path(outcome["failure"]["input_file"]).read_text() == "1\n777\n"
    )


def test_a_brute_force_may_be_too_slow_for_a_stored_case():
    write(SUMS | {"p/2.in": "4\n9 9 9 999\n", "p/2.ans": "1026\n"})
    write(
        {
            "brute.py": READ
            + "for _ in range(10**10 if a == [9, 9, 9, 999] else 0): pass\nprint(sum(a))"
        }
    )
    assert document(*WITH_BRUTE, "--count", 3, status=0)["stored_passed"] == 2


def test_many_slow_stored_cases_leave_time_for_the_search():
    write(
        SUMS
        | {"mine.py": READ + "import time\ntime.sleep(0.5 if len(a) == 500 else 0)\nprint(sum(a))"}
    )
    write({"p/shape.txt": "n: 1..9\na[n]: 1..9"})
    for number in range(2, 100):
        write(
            {f"p/{number}.in": "500\n" + f"{number} " * 500, f"p/{number}.ans": f"{500 * number}\n"}
        )
    said = judge(*WITH_BRUTE, "--count", 3, "-j", 2, status=0).stdout
    assert "3 cases compared" in said and "left out; `judge test` runs them all" in said


def test_a_saved_failure_that_is_no_longer_legal_blames_nobody():
    write(SUMS | {"p/regression/old.in": "0\n", "p/regression/old.ans": "0\n"})
    write({"p/shape.txt": "n: 1..9\na[n]: 1..9"})
    assert document(*WITH_BRUTE, "--count", 3, status=0)["stored_left_out"] == 1


def test_with_no_failure_the_reach_of_the_search_is_told():
    write(SUMS)
    said = judge(*WITH_BRUTE, "--count", 100, status=0).stdout
    assert "reached   n up to " in said and "judge shape PROBLEM --save" in said
    write({"p/shape.txt": "n: 1..4\na[n]: -2..6"})
    assert document(*WITH_BRUTE, "--count", 100)["reach"] == "n up to 4, values from -2 to 6"


def test_the_reach_of_a_generator_counts_its_late_cases():
    gen = "import sys\nseed = int(sys.argv[1])\nn = 1 + seed % 7\nprint(n)\nprint(*range(seed, seed + n))"
    write(SUMS | {"gen.py": gen})
    outcome = document(*WITH_BRUTE, "--generator", "gen.py", "--count", 349, status=0)
    assert outcome["reach"] == "n up to 7, values up to 355"
