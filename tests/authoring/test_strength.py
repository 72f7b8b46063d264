"""What `judge verify` says of the strength of a problem's tests."""

import pytest
from support import document, judge, write

from judge.authoring.strength import bounds
from judge.core.notes import no_progress
from judge.core.problem import Case, Problem


def reached(here, shape, *inputs):
    write({"shape.txt": shape})
    cases = tuple(Case(str(index), text.encode(), b"") for index, text in enumerate(inputs))
    found = bounds.bounds_reached(Problem("p", here), cases, no_progress)
    return [("weak: " if each.is_weak else "") + each.detail for each in found]


@pytest.mark.parametrize(
    ("shape", "inputs", "expected"),
    [
        (
            "n: 1..100\na[n]: -5..1000",
            ["3\n1 2 995\n", "1\n-5\n"],
            [
                "weak: n reaches 3 of 100, and goes down to its least, 1",
                "a reaches 995 of 1,000, and goes down to its least, -5",
            ],
        ),
        (
            "l: 1..9, r: l..9",
            ["1 9\n", "7 9\n"],
            [
                "weak: l reaches 7 of 9, and goes down to its least, 1",
                "weak: r reaches 9 of 9, and stays 2 above l",
            ],
        ),
        ("n: 1?..9?, k: 1?..n", ["4 4\n"], ["k reaches n"]),
        (
            "s: [a-z]{2..3}",
            ["ab\n", "abc\n"],
            ["the length of s reaches 3 of 3, and goes down to its least, 2"],
        ),
        (
            "t: 1?..9?\nrepeat t:\n    n: 1?..9?\nwhere sum(n) <= 50",
            ["2\n4\n5\n"],
            ["weak: sum(n) reaches 9 of 50"],
        ),
        ("n: 1?..9?, m: 1?..9?\nwhere n*m <= 20", ["4 5\n"], ["n*m reaches 20 of 20"]),
        (
            'either:\n    "a", x: 1..2\nor:\n    "b", y: 1..2',
            ["a 1\n", "a 2\n"],
            ["x reaches 2 of 2, and goes down to its least, 1", "weak: y is in no case"],
        ),
        (
            "n: 1..5",
            ["7\n", "1\n", "not a number\n"],
            ["weak: n is 7 in some case, beyond its bound of 5, and goes down to its least, 1"],
        ),
    ],
)
def test_each_bound_is_held_against_the_cases(here, shape, inputs, expected):
    assert reached(here, shape, *inputs) == expected


def test_of_too_much_data_the_smallest_and_the_largest_are_read(here, monkeypatch, caplog):
    monkeypatch.setattr(bounds, "MAX_MIB", 12 / bounds.MIB)
    inputs = ["a" * length + "\n" for length in (3, 9, 4, 1, 5)]
    assert reached(here, "s: [a]{1..9}", *inputs) == [
        "the length of s reaches 9 of 9, and goes down to its least, 1"
    ]


def busy(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass\nprint(input())\n"


@pytest.fixture
def package():
    files = {
        "problem.yaml": "name: Echo",
        ".timelimit": "1",
        "problem_statement/problem.en.tex": r"\section*{Input} The only line has an integer $n$ ($1 \le n \le 100$). \section*{Output} Print $n$.",
        "data/sample/1.in": "3\n",
        "data/sample/1.ans": "3\n",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "1\n",
        "data/invalid_input/zero.in": "0\n",
        "data/invalid_input/large.in": "101\n",
        "input_validators/v.py": "assert int(input()) > 0\nraise SystemExit(42)",
        "submissions/accepted/a.py": busy(0.6),
        "submissions/time_limit_exceeded/very.py": busy(5),
    }
    write({f"echo/{name}": text for name, text in files.items()})


def test_weak_tests_are_reported_and_fail_nothing(package):
    write({"echo/submissions/time_limit_exceeded/just.py": busy(1.25)})
    found = document("verify", "echo", status=0)["strength"]
    assert [(each["subject"], each["weak"]) for each in found] == [
        ("bounds", True),
        ("time", True),
        ("time", True),
        ("invalid inputs", True),
    ]
    words = ["n reaches 3 of 100", "accepted/a.py", "just.py, takes 1.", "1 of 2 are refused"]
    assert all(word in each["detail"] for word, each in zip(words, found, strict=True))
    assert found[-1]["detail"].endswith("accept invalid_input/large")


def test_strong_tests_are_reported_too(package):
    write({"echo/data/secret/2.in": "100\n", "echo/data/secret/2.ans": "100\n"})
    write({"echo/input_validators/w.py": "assert int(input()) <= 100\nraise SystemExit(42)"})
    write({"echo/submissions/accepted/a.py": busy(0)})
    shown = judge("verify", "echo", status=0).stdout
    assert (
        "weak" not in shown
        and "more than 200% of the limit" in shown
        and "2 of 2 are refused" in shown
    )
