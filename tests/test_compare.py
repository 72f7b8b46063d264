"""Comparison, checkers and interactors."""

import io
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import judge, refusal, run, verdict, write

from judge import compare as module
from judge.model import Comparison
from judge.verdict import of_difference


def compared(expected, got, how):
    how = module.parse(how) if isinstance(how, str) else how
    return module.compare(io.BytesIO(expected), io.BytesIO(got), how)


@pytest.mark.parametrize(
    ("how", "expected", "got", "wanted"),
    [
        ("exact", b"a b\n", b"a b\n", "AC"),
        ("exact", b"a b\n", b"a\nb", "PE"),
        ("exact", b"1 23\n", b"12 3\n", "WA"),
        ("exact", b"a\n", b"a\nb\n", "WA"),
        ("lines", b"a b\nc\n", b"a b \r\nc\n\n", "AC"),
        ("lines", b"a b\n", b"a  b\n", "PE"),
        ("lines", b"a\nb\n", b"a\n\nb\n", "PE"),
        ("tokens", b"a b\n", b"\n a\n\nb", "AC"),
        ("tokens", b"a\n", b"A\n", "WA"),
        ("tokens", b"1.0\n", b"1\n", "WA"),
        ("float:1e-6", b"1.0 x\n", b"1.0000005 x", "AC"),
        ("float:1e-6", b"1e9\n", b"1000000500\n", "AC"),
        ("float:1e-6", b"1.0\n", b"1.00001\n", "WA"),
        ("float:1e-6", b"1.0\n", b"nan\n", "WA"),
        ("float:1e-6", b"nan\n", b"1.0\n", "WA"),
        ("float:1e-6", b"inf\n", b"inf\n", "AC"),
        ("float:1e-6", b"inf\n", b"1e999\n", "WA"),
        ("float:1e-6", b"1e999\n", b"5\n", "WA"),
        ("float:1e-6", b"10\n", b"1_0\n", "WA"),
        ("float:1e-6", b"16\n", b"0x10\n", "WA"),
        ("float:1e-6", b"1 2\n", b"1\n", "WA"),
    ],
)
def test_modes(how, expected, got, wanted):
    assert of_difference(*compared(expected, got, how))[0] == wanted


def test_the_place_is_that_in_the_output():
    difference, _ = compared(b"1 2 3\n", b"1\n\n  2   4\n", "tokens")
    assert (difference.line, difference.column, difference.got) == (3, 7, b"  2   4\n")


PIECES = st.lists(st.sampled_from([b"a", b"A", b"b", b"aaaaaaaaaaa", b" ", b"\n"]), max_size=14)


@settings(max_examples=600)
@given(PIECES, PIECES, PIECES, PIECES)
def test_small_blocks_agree_with_the_plain_definitions(head, left, right, tail):
    a, b = b"".join(head + left[:2] + tail), b"".join(head + right[:2] + tail)

    def lines(text):
        return [line.rstrip() for line in text.rstrip().split(b"\n")]

    with mock.patch.object(module, "CHUNK", 16):
        assert (compared(a, b, "exact")[0] is None) == (a == b)
        assert (compared(a, b, "tokens")[0] is None) == (a.split() == b.split())
        assert (compared(a, b, "lines")[0] is None) == (lines(a) == lines(b))
        assert (compared(a, b, Comparison("exact", True))[0] is None) == (a.lower() == b.lower())


KATTIS = """
    import sys
    right = sys.stdin.read().lower() == open(sys.argv[2]).read()
    open(sys.argv[3] + "judgemessage.txt", "w").write("my reason")
    sys.exit(42 if right else 43)
"""
TESTLIB = """
    import sys
    sys.exit(0 if open(sys.argv[2]).read().lower() == open(sys.argv[3]).read() else "my reason")
"""
DISGUISED = KATTIS.replace("42 if right else 43", "44 - right - len('x')") + "    # 42\n"


@pytest.mark.parametrize("checker", [KATTIS, TESTLIB, DISGUISED, TESTLIB + "    # 42\n"])
def test_both_conventions_are_recognised(hello, checker):
    write({"check.py": checker, "loud.py": "print(input().upper())", "wrong.py": "print(1)"})
    assert verdict("hello", "loud.py", "--checker", "check.py") == "AC"
    (case,) = run("hello", "wrong.py", "--checker", "check.py", status=1)["cases"]
    assert (case["verdict"], case["message"]) == ("WA", "my reason")


@pytest.mark.parametrize(
    ("checker", "style"),
    [
        ("1 / 0", "auto"),
        ("import os; os.abort()", "auto"),
        ("import sys; sys.exit(3)", "auto"),
        ("(", "auto"),
        ("pass", "kattis"),
        ("import time; time.sleep(19)", "auto"),
    ],
)
def test_a_broken_checker_is_the_judges_fault(hello, checker, style):
    write({"check.py": checker})
    assert (
        verdict("hello", "echo.py", "--checker", "check.py", "--checker-style", style, status=3)
        == "JE"
    )


INTERACTOR = """
    import sys
    secret = int(open(sys.argv[1]).read())
    for _ in range(7):
        guess = sys.stdin.readline().strip()
        if not guess.isdigit():
            break
        print("=" if int(guess) == secret else "<" if secret < int(guess) else ">", flush=True)
        if int(guess) == secret:
            sys.exit(42)
    sys.exit(43)
"""
BISECT = """
    low, high = 1, 100
    while print((low + high) // 2, flush=True) or (reply := input()) != "=":
        low, high = (low, (low + high) // 2 - 1) if reply == "<" else ((low + high) // 2 + 1, high)
"""


@pytest.mark.parametrize("flags", [[], ["--transcript"]])
@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        (BISECT, "AC"),
        ("while True: print(1, flush=True); input()", "WA"),
        ("import time; print('x', flush=True); time.sleep(15)", "WA"),
        ("pass", "WA"),
        ("print(1, flush=True); input(); 1 / 0", "RTE"),
        ("print(37, flush=True); input(); 1 / 0", "RTE"),
        ("input()", "TLE"),
    ],
)
def test_interaction(source, wanted, flags):
    write({"p/1.in": "37\n", "p/problem.toml": 'interactor = "talk.py"\ntime_limit = 0.5'})
    write({"p/talk.py": INTERACTOR, "s.py": source})
    assert verdict("p", "s.py", *flags) == wanted


def test_the_transcript_and_a_crashing_interactor():
    write({"p/1.in": "25\n", "talk.py": INTERACTOR, "s.py": BISECT, "crash.py": "1 / 0"})
    out = judge("test", "p", "s.py", "--interactor", "talk.py", "--transcript", status=0).stdout
    assert ">50⏎ <<⏎ >25⏎ <=⏎" in " ".join(out.split())
    assert verdict("p", "s.py", "--interactor", "crash.py") == "JE"
    write({"p/problem.toml": "interactive = true"})
    assert "no interactor" in refusal("test", "p", "s.py")


@pytest.mark.parametrize("flags", [[], ["--transcript"]])
def test_an_interactor_may_end_its_output_and_go_on_reading(flags):
    talk = "import os, sys\nprint('1\\n' * 99999, flush=True)\nos.close(1)\n"
    write(
        {"p/1.in": "\n", "talk.py": talk + "os._exit(42 if sys.stdin.read() == '99999\\n' else 43)"}
    )
    write(
        {
            "sum.py": "print(sum(map(int, open(0).read().split())))",
            "crash.py": "open(0).read(); 1 / 0",
        }
    )
    assert verdict("p", "sum.py", "--interactor", "talk.py", *flags) == "AC"
    assert verdict("p", "crash.py", "--interactor", "talk.py", *flags) == "RTE"
