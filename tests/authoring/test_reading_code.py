"""The code that is written from a shape reads, and checks, what the shape says."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from support import document, judge, run, write

from judge.authoring.reading_code.python import UNWRITTEN
from judge.authoring.reading_code.solution import cpp_solution, python_solution
from judge.authoring.reading_code.validator import validator_for
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.inputs.checking import objection
from judge.shapes.syntax import shape_parser

SHAPES = {
    "tests": "t: 1..5\nrepeat t:\n    n: 2..9\n    a[n]: 1..n\n    where permutation(a)\nwhere sum(n) <= 12",
    "tree": "n: 2..9\nrepeat n-1:\n    u: 1..n, v: 1..n\nwhere tree(u, v)\nrepeat 2:\n    u: 1..n, int: 0..3",
    "queries": 'q: 1..6\nrepeat q:\n    either:\n        "1", x: 1..9\n    or:\n        "2", l: 1..5, x: l..5\nwhere rows("2") >= 1',
    "rows": "n: 1..4\nrepeat n:\n    k: 1..3, a[k]: 1..9\n    where a[i] < a[i+1]\ns: [ab]{n}\nwhere s[1] != s[n] or n == 1",
    "triangle": "n: 2..5\nfor i in 1..n-1:\n    a[n-i]: 0..9\nx: 0.00..1.00\nline: [ a-c]{1..9}",
    "until": 'repeat 1..4 times until "0 0":\n    n: 1..3, m: 1..3\n    repeat n:\n        s: [.#]{m}\n    b[1..3]: 1..3',
    "graph": "n: 2..5, m: 1..4\nrepeat m:\n    u: 1..n, v: 1..n\nwhere simple(u, v)\nwhere acyclic(u, v)\np: 2..9\nwhere prime(p)",
}  # fmt: skip


def inputs_of(shape):
    return [draw_input(shape, Random(seed), Scale(2 + seed)) for seed in range(4)]


def status(argv, given):
    return subprocess.run(argv, input=given, capture_output=True).returncode


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_a_solution_reads_all_of_an_input(text):
    shape = shape_parser.read(text)
    python = python_solution(shape, "p", is_reference=False) + "    sys.exit(bool(given.peek()))\n"
    cpp = (
        cpp_solution(shape).rstrip().removesuffix("}") + "string rest; return !cin || cin >> rest;}"
    )
    headers = "".join(f"#include <{name}>\n" for name in ("iostream", "sstream", "vector"))
    write({"a.py": python, "a.cpp": cpp.replace("#include <bits/stdc++.h>", headers)})
    subprocess.run(["g++", "a.cpp", "-o", "a"], check=True)
    for given in inputs_of(shape):
        assert status([sys.executable, "a.py"], given) == 0
        assert status(["./a"], given) == 0


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_a_validator_agrees_with_its_shape(text):
    shape = shape_parser.read(text)
    write({"v.py": validator_for(shape, (), "p")})
    random = Random(1)
    for given in inputs_of(shape):
        at = random.choice([at for at, byte in enumerate(given) if chr(byte).isdigit()])
        for content in given, given[:at] + b"2" + given[at + 1 :], given + b"7 7 7 7\n":
            is_legal = not objection(shape, content)
            assert status([sys.executable, "v.py"], content) == (42 if is_legal else 43), content


STATEMENT = """\
Input
The first line contains an integer n (1 <= n <= 9).
The second line contains n integers a_1, ..., a_n (-9 <= a_i <= 9).
It is guaranteed that the list is hopeful.
Output
Print the largest item.
"""
STRESS = ("--seed", 1, "--count", 100)


def fill_in(path, line):
    Path(path).write_text(Path(path).read_text().replace(UNWRITTEN, line))


@pytest.mark.parametrize(
    ("words", "folder", "prefix"),
    [(("p",), "p", "p/"), ((), ".", "mine.")],
    ids=["problem", "file"],
)
def test_a_reference_and_a_validator_take_a_line_each_and_need_no_option(words, folder, prefix):
    write({f"{folder}/mine_1.in": "3\n4 -2 5\n", f"{folder}/mine_1.ans": "5\n", "s.txt": STATEMENT})
    write({"mine.py": "input(); print(max(1, *map(int, input().split())) % 9)"})
    subject = words[0] if words else "mine.py"
    judge("new", "--reference", subject, "--statement", "s.txt", status=0)
    assert "unedited starter" in judge("stress", *words, "mine.py", *STRESS, status=2).stderr
    fill_in(f"{prefix}reference.py", "print(max(a))")
    assert "judge new --validator" in judge("stress", *words, "mine.py", *STRESS, status=1).stdout

    judge("new", "--validator", subject, status=0)
    assert f"is hopeful.\n    {UNWRITTEN}" in Path(f"{prefix}validator.py").read_text()
    judge("stress", *words, "mine.py", *STRESS, status=3)
    fill_in(f"{prefix}validator.py", 'given.require(max(a) > 0, "it is hopeful")')
    failure = document("stress", *words, "mine.py", *STRESS, status=1)["failure"]
    assert failure["certain"]
    assert Path(failure["input_file"]).read_text() == "1\n9\n"


@pytest.mark.parametrize(("language", "file"), [("python", "a.py"), ("cpp", "a.cpp")])
def test_shape_prints_a_program_that_runs(language, file):
    write({"p/1.in": "3\n4 -2 5\n", "p/1.ans": "", "p/statement.txt": STATEMENT})
    write({file: judge("shape", "p", "--code", language, status=0).stdout})
    assert run("p", file, "--compare", "tokens")["verdict"] == "AC"
