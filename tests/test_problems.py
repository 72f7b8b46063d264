"""The three problems: references, generators, validators and data."""

import doctest
import hashlib
import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PROBLEMS, ROOT, document, judge, need_python, write

from judge.choices import Choices
from judge.generation import Generator

SOLUTIONS = {name: runpy.run_path(ROOT / f"solutions/{name}.py") for name in PROBLEMS}
GENERATORS = {name: Generator(ROOT / f"generators/{name}.py") for name in PROBLEMS}
BAUDOT, BOOLE, MORSE = (GENERATORS[name].module for name in PROBLEMS)
TABLES = "\n".join(BAUDOT.STANDARD) + "\n"


def solve(name, given, python=sys.executable):
    command = [python, ROOT / f"solutions/{name}.py"]
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, env=env, check=True).stdout


@pytest.mark.parametrize("name", PROBLEMS)
def test_examples_in_the_solutions_run(name):
    runner = doctest.DocTestRunner()
    for function in filter(callable, SOLUTIONS[name].values()):
        if ">>>" in (function.__doc__ or ""):
            runner.run(
                doctest.DocTestParser().get_doctest(function.__doc__, SOLUTIONS[name], name, "", 0)
            )
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("name", PROBLEMS)
@given(rng=st.randoms(use_true_random=False), size=st.integers(1, 12))
def test_round_trip(name, rng, size):
    given, answer = GENERATORS[name].module.generate(rng, size)
    assert GENERATORS[name].objection(given.encode()) is None
    assert solve(name, given.encode()) == answer.encode()


@pytest.mark.parametrize("name", PROBLEMS)
def test_generated_cases_are_legal_and_reach_the_limits(name):
    inputs = [GENERATORS[name].case(1, index).input for index in range(300)]
    assert not any(map(GENERATORS[name].objection, inputs))
    longest = max(len(line) for given in inputs for line in given.splitlines())
    assert longest == {"baudot": 80, "boole": 1000, "morse": 70}[name]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_seed_gives_the_same_bytes_for_ever(name):
    judge("generate", name, "--count", 50, "--seed", 2011, "--out", "out", status=0)
    digest = hashlib.sha256()
    for path in sorted(Path("out").iterdir()):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    assert digest.hexdigest() == json.loads((ROOT / "tests/generated.json").read_text())[name]


def test_choices_draws_what_random_draws():
    import random

    def draws(rng):
        items = list(range(9))
        rng.shuffle(items)
        numbers = rng.randint(-5, 10**12), rng.randrange(7), rng.randrange(1, 30, 3), rng.random()
        return items, numbers, rng.choice("abc"), rng.sample(range(99), 5), rng.getrandbits(9)

    for seed in range(20):
        assert draws(Choices(seed, record=True)) == draws(random.Random(seed))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("011101", "T?"),
        ("01010101010", "H?"),
        ("0101011101110", "U?"),
        ("0100001", "E?"),
        ("0100000111100", "E?"),
        ("010000", "E"),
        ("111010", "?"),
        ("01111010", "?"),
        ("000", "?"),
        ("", "?"),
    ],
)
def test_morse_readings(line, text):
    assert SOLUTIONS["morse"]["decode"](line) == MORSE.read_line(line) == text


def test_morse_agrees_with_the_literal_reading_on_every_short_line():
    for number in range(2, 1 << 16):
        line = bin(number)[3:]
        assert SOLUTIONS["morse"]["decode"](line) == MORSE.read_line(line)


@pytest.mark.parametrize("python", ["3.5", "3.14", "pypy3"])
@pytest.mark.parametrize("name", PROBLEMS)
def test_how_the_input_was_saved_changes_nothing(name, python):
    executable, sample = need_python(python).executable, ROOT / f"testdata/{name}/sample"
    given, answer = (sample / "1.in").read_bytes(), (sample / "1.ans").read_bytes()
    forms = given.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + given, given[:-1]
    for form in (*forms, given.replace(b" \n", b"\n")):
        assert solve(name, form, executable) == answer


def test_boole_takes_an_empty_last_message():
    for ending in b"", b"\n", b"\n\n\n\n\n":
        assert solve("boole", b"name\n[ab]\n" + ending) == b"name\n\n\n"


@pytest.mark.parametrize(
    ("name", "text", "objection"),
    [
        ("baudot", TABLES.replace(" \n", "\n") + "0\n", "line 1: a table has 32 characters"),
        ("baudot", "x" * 32 + TABLES[32:] + "0\n", "line 1: shift codes hold spaces"),
        ("baudot", TABLES + "0\n" + "1" * 81 + "\n", "line 4: a message has at most 80 bits"),
        ("baudot", TABLES + "012\n", "line 3: a message holds only 0 and 1"),
        ("baudot", TABLES, "line 3: two tables and at least one message"),
        ("boole", "n\n[aa]\n0\n", "line 2: no character is a leaf twice"),
        *(
            ("boole", f"n\n{c}\n0\n", "line 2: a cipher is one tree")
            for c in "a [a] [abc] [ab [ab]] [ab][cd] ]ab[ [[]a]".split()
        ),
        ("boole", "n\n[a[bc]]\n01\n", "line 3: a message ends at a leaf"),
        ("boole", "n" * 1001 + "\n[ab]\n0\n", "line 1: a line has at most 1000"),
        ("boole", "n\n[ab]\n0\nm\n", "line 5: a case is a name"),
        ("morse", "010\n000\n#\n", "line 2: a message holds at least one 1"),
        ("morse", "1" * 71 + "\n", "line 1: a message has at most 70 bits"),
        ("morse", "010\n#\n010\n", "line 3: nothing follows"),
        ("morse", "010\r\n", "line 1: a message holds only 0 and 1"),
        ("morse", "010", "line 1: every line ends with a newline"),
        *((name, "", "line 1: ") for name in PROBLEMS),
    ],
)
def test_validators_name_the_line_and_the_rule(name, text, objection):
    assert GENERATORS[name].objection(text.encode()).startswith(objection)


def test_validate_command():
    write({"good.in": "010\n#\n", "bad.in": "010\n2\n", "windows.in": b"010\r\n#"})
    assert "CRLF" in judge("validate", "morse", "good.in", "windows.in", status=0).stderr
    assert "bad.in  line 2" in judge("validate", "morse", "bad.in", "good.in", status=1).stdout
    judge("validate", "morse", "windows.in", "--raw", status=1)


def test_verify_shows_that_the_data_catches_every_wrong_program():
    checks = document("verify", "--warm", "--random", 2, status=0)["checks"]
    for name in PROBLEMS:
        verdicts = [check["verdict"] for check in checks if check["problem"] == name]
        assert verdicts[:2] == [None, "AC"]
        assert len(verdicts) >= 7 and "AC" not in verdicts[2:]


def test_morse_is_also_offered_in_the_file_that_the_statement_names():
    source = (ROOT / "solutions/morse.py").read_text()
    write({"file.py": source.replace("sys.stdin.buffer", 'open("PROBLEMJ.DAT", "rb")')})
    judge("test", "morse", "file.py", "--random", 2, status=0)
