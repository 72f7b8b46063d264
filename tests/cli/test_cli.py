"""`judge test` and its companions, as a user meets them."""

import os
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import (
    JUDGE,
    MORSE,
    PROBLEMS,
    SWAPPED,
    background,
    document,
    judge,
    need_python,
    refusal,
    run,
    write,
)


@pytest.mark.each_python
def test_an_empty_folder_judges_the_bundled_problems_and_stays_empty(here):
    runs = document("test", "--random", 3, status=0)["runs"]
    assert [(run["problem"], run["verdict"]) for run in runs] == [(p, "AC") for p in PROBLEMS]
    case = runs[0]["cases"][0]
    assert set(case) >= {"name", "verdict", "cpu_seconds", "wall_seconds", "memory_mib", "message"}
    groups = [case["name"].partition("/")[0] for case in runs[0]["cases"]]
    assert list(dict.fromkeys(groups)) == ["sample", "corner", "random"]
    assert not list(here.iterdir())


def test_a_failure_shows_the_difference_and_how_to_repeat_it(hello):
    write(
        {
            "my prog.py": "import sys\nprint('hello\\tworld ')\nprint('oops\\x1b[2J', file=sys.stderr)"
        }
    )
    out = judge("test", "hello", "my prog.py", "--time-limit", 3, status=1).stdout
    for part in "line 1, column 6", "hello world⏎", "hello⇥world·⏎", "oops\\x1b[2J", "input":
        assert part in out
    again = shlex.split(out.partition("again:")[2].splitlines()[0])
    assert again == ["judge", "test", "hello", "my prog.py", "--case", "1", "--time-limit", "3"]


def test_the_command_that_repeats_a_generated_case_does_so():
    out = judge("test", "morse", SWAPPED, "--case", "random/*", "--seed", 5, "--random", 30).stdout
    again = shlex.split(out.partition("again:")[2].splitlines()[0])
    (case,) = run(*again[2:], status=1)["cases"]
    assert case["name"] in out.splitlines()[0]


def test_several_interpreters_give_a_matrix_and_really_run(hello):
    old = need_python("3.8")
    write({"new.py": "import sys\nprint(input() if sys.version_info >= (3, 9) else 'old')"})
    both = ["test", "hello", "new.py", "--python", f"3.8,{sys.executable}"]
    runs = document(*both, status=1)["runs"]
    assert [run["verdict"] for run in runs] == ["WA", "AC"] and runs[0]["runtime"] == old.label
    out = judge(*both).stdout
    assert out.splitlines()[-1].split() == ["hello", "WA", "AC"] and "--python 3.8" in out


@pytest.mark.parametrize(
    "place", [".pyenv/versions/x", ".local/share/uv/python/x", ".conda/envs/x"]
)
def test_interpreters_are_found_under_each_manager(hello, here, place):
    old = need_python("3.7")
    (here / place / "bin").mkdir(parents=True)
    (here / place / "bin/python3").symlink_to(old.executable)
    bare = {"HOME": str(here), "PATH": "/nowhere", "PYENV_ROOT": "", "XDG_DATA_HOME": ""}
    assert run("hello", "echo.py", "--python", "3.7", env=bare)["runtime"] == old.label


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("test mrose", "did you mean morse"),
        ("tset", "did you mean test"),
        ("test morse nothing.py", "nothing.py: no such file"),
        ("test echo.py", "name the problem before it"),
        ("test hello/1.in", "neither a problem nor a program"),
        ("test b", "could mean baudot, boole"),
        ("test hello echo.py --flags -O3", "--flags does not apply"),
        ("test hello hello/1.in", "not a program"),
        ("test hello", "no solution to judge"),
        ("test morse --python 3.99", "uv python install 3.99"),
        ("test morse --python /bin/true", "not a working Python"),
        ("test morse --case nothing", "no case of morse matches"),
        ("test morse --time-limit nan", "--time-limit"),
        ("test morse --memory-limit -1", "--memory-limit"),
        ("test morse --random 1000000000", "--random"),
        ("test morse -j 0", "--jobs"),
        ("test morse --compare float:x", "unknown comparison"),
        ("test morse --junit echo.py/x.xml", "echo.py"),
        ("test hello echo.py --random 3", "has no generator"),
        ("test --frobnicate", "--frobnicate"),
        ("validate hello hello/1.in", "no input validator"),
        ("shrink echo.py", "FILE INPUT"),
        ("stress echo.py", "has no generator"),
        ("new ../up", "cannot be an id"),
    ],
)
def test_a_wrong_call_gets_one_line(hello, args, cause):
    assert cause in refusal(*args.split())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("time_limit = ", "not valid TOML"),
        ("time_limt = 1", "did you mean time_limit"),
        ('time_limit = "1"', "`time_limit` must be a number"),
        ("memory_limit = true", "`memory_limit` must be a number"),
        ("format = 2", "upgrade bytejudge"),
        ('input_file = "../x"', "plain file name"),
        ('checker = "gone.py"', "gone.py"),
    ],
)
def test_a_bad_problem_toml_gets_one_line(hello, settings, cause):
    write({"hello/problem.toml": settings})
    line = refusal("test", "hello", "echo.py")
    assert cause in line and "problem.toml" in line


@pytest.mark.each_python
def test_format_1_of_problem_toml_opens_whole(hello):
    settings = """
        format = 1
        title = "Hello"
        source = "Us"
        url = "https://example.org/hello"
        time_limit = 3
        memory_limit = 64
        output_limit = 1
        compare = "tokens"
        checker_style = "auto"
        interactive = false
        input_file = "in.txt"
        output_file = "out.txt"
        random = 0
    """
    write(
        {
            "hello/problem.toml": settings,
            "files.py": "print(*open('in.txt'), file=open('out.txt', 'w'))",
        }
    )
    judged = run("hello", "files.py", status=0)
    assert (judged["time_limit"], judged["memory_limit"]) == (3, 64)
    assert "out.txt" in run("hello", "echo.py", status=1)["cases"][0]["message"]


def test_junit(hello):
    write({"bad.py": "print('<&\\0')", "broken.py": "("})
    judge("test", "hello", "echo.py", "bad.py", "broken.py", "--junit", "out/j.xml", status=1)
    root = ElementTree.parse("out/j.xml").getroot()
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("3", "2", "0")
    assert [failure.get("type") for failure in root.iter("failure")] == ["WA", "CE"]
    assert "<&\\x00" in root.find(".//failure").text


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal(hello, env, coloured):
    assert "\x1b" not in judge("test", "hello", "echo.py").stdout
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | env
    subprocess.run([*JUDGE, "test", "hello", "echo.py"], stdout=theirs, env=env, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_the_first_failing_case_decides_however_they_are_scheduled():
    write({"p/2.in": "slow\n", "p/2.ans": "x\n", "p/10.in": "crash\n", "p/10.ans": "x\n"})
    write({"s.py": "import time\nassert input() == 'slow'\ntime.sleep(0.3)"})
    judged = run("p", "s.py", "-j", 2)
    assert [judged["verdict"], *(case["verdict"] for case in judged["cases"])] == [
        "WA",
        "WA",
        "RTE",
    ]


@pytest.mark.each_python
def test_list_show_doctor_and_help():
    assert [problem["id"] for problem in document("list")["problems"]] == PROBLEMS
    shown = judge("show", "boole", status=0).stdout
    assert "Bob Walton" in shown and "Hi There" in shown and "1 s, 256 MiB" in shown
    assert judge("show", "morse", "--solution").stdout == MORSE.read_text()
    assert "editorial" in judge("show", "morse", "--editorial").stdout
    assert {"files", "network", "signals"} < set(document("doctor", status=0)["protections"])
    assert "Solve:\n  test" in judge("--help", status=0).stdout


def test_shell_completion():
    assert "_JUDGE_COMPLETE" in judge("completion", "bash", status=0).stdout
    for words, wanted in ("judge str", "stress"), ("judge test mo", "morse"):
        env = {"_JUDGE_COMPLETE": "bash_complete", "COMP_WORDS": words}
        env["COMP_CWORD"] = str(words.count(" "))
        assert judge(env=env).stdout.split() == [f"plain,{wanted}"]


@pytest.mark.each_python
def test_watch_runs_again_on_save_with_the_last_failures_first():
    write(
        {"p/1.in": "a\n", "p/1.ans": "a\n", "p/2.in": "b\n", "p/2.ans": "b\n", "s.py": "print('a')"}
    )
    with background("test", "p", "s.py", "--watch", "--json") as process:
        assert '"verdict": "WA"' in process.stdout.readline()
        write({"draft": "print(input())"})
        Path("draft").replace("s.py")
        second = process.stdout.readline()
        assert "WA" not in second and second.index('"name": "2"') < second.index('"name": "1"')
        process.terminate()
        assert process.wait() == 130


def test_watch_clears_a_terminal_before_each_run(hello):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"}
    with background("test", "hello", "echo.py", "--watch", stdout=theirs, env=env) as process:
        assert "watching" in process.stderr.readline()
        write({"echo.py": "print(0)"})
        assert "watching" in process.stderr.readline()
        screens = os.read(ours, 1 << 16).split(b"\x1b[2J")
    os.close(ours)
    os.close(theirs)
    assert b"AC" in screens[1] and b"WA" in screens[-1] and b"AC" not in screens[-1]


def test_a_passing_run_loads_no_reader_that_it_does_not_need(hello):
    command = [sys.executable, "-X", "importtime", "-m", "judge"]
    loaded = judge("test", "hello", "echo.py", command=command, status=0).stderr
    assert " judge.judging.runner" in loaded
    assert not re.search(r" (yaml|judge\.statements|judge\.shapes\.\w+)$", loaded, re.MULTILINE)


def test_a_search_with_no_statement_does_not_load_the_grammar(hello):
    command = [sys.executable, "-X", "importtime", "-m", "judge"]
    loaded = judge("stress", "hello", "echo.py", "--count=3", command=command, status=0).stderr
    assert " judge.stress.run" in loaded
    assert "judge.statements.parse.grammar" not in loaded
