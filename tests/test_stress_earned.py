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
    write({"p/shape.txt": "n: 1..9\na[n]: 1..9"})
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
