"""What a failure shows: the difference, what was printed, hints, warnings and the line of a crash."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from support import JUDGE, background, judge, need, refusal, run, verdict, write


def test_the_lines_around_a_difference_and_where_the_whole_files_are():
    write({"p/1.in": "x\n", "p/1.ans": "".join(f"row {n}\n" for n in range(1, 100))})
    write({"s.py": "for n in range(1, 100): print('row', n + (n == 57))"})
    out = judge("test", "p", "s.py", status=1).stdout
    assert "    got       row 58⏎\n                   ^\n" in out
    assert re.findall(r"(>?) +(\d+) +row (\d+)⏎ +\d+ +row (\d+)⏎", out)[1:4] == [
        ("", "56", "56", "56"),
        (">", "57", "57", "58"),
        ("", "58", "58", "58"),
    ]
    given, answer, printed = out.partition("files")[2].split()[:3]
    assert (given, answer) == ("p/1.in", "p/1.ans")
    assert Path(printed).expanduser().read_text().count("row") == 99


def test_a_crash_shows_what_was_printed_and_both_ends_of_stderr(hello):
    write(
        {
            "s.py": "import sys\nprint('so far', flush=True)\nfor n in range(20000): print('debug', n, file=sys.stderr)\n1 / 0"
        }
    )
    out = judge("test", "hello", "s.py", status=1).stdout
    assert all(part in out for part in ("printed   so far⏎", "debug 0\n", "ZeroDivisionError"))
    assert len(out.splitlines()) < 45


def test_debug_prints_of_a_passing_case(hello):
    write({"s.py": "import sys\nprint('trace', file=sys.stderr)\nprint(input())"})
    assert "trace" not in judge("test", "hello", "s.py", status=0).stdout
    assert "trace" in judge("test", "hello", "s.py", "--stderr", status=0).stdout


@pytest.mark.parametrize(
    ("answer", "printed", "hint"),
    [
        ("a b\n", "a b ", "--compare lines"),
        ("a b\n", "a\nb", "--compare tokens"),
        ("YES\n", "Yes", "--ignore-case"),
        ("YES 1\n", "yes\n1", "--compare tokens --ignore-case"),
        ("0.3333333\n", "0.33333333333", "--compare float:1e-6"),
        ("1000000007\n", "1000000008", None),
        ("0.5\n", "0.6", None),
    ],
)
def test_the_option_that_would_accept_it_is_named(answer, printed, hint):
    write({"p/1.in": "\n", "p/1.ans": answer, "s.py": f"print({printed!r})"})
    assert run("p", "s.py", status=1)["cases"][0].get("hint") == hint
    if hint:
        assert verdict("p", "s.py", *hint.split()) == "AC"


def test_ignore_case_is_refused_where_a_checker_decides(hello):
    assert "--ignore-case does not" in refusal(
        "test", "hello", "echo.py", "--ignore-case", "--checker", "echo.py"
    )


def test_a_warning_is_shown_once_and_flags_reach_the_compiler(hello):
    need("gcc")
    write({"w.c": "#include <stdio.h>\nint main() { int x = 0; if (x = 1) puts(WORDS); }"})
    args = "test", "hello", "w.c", "--flags", """-DWORDS='"hello world"' -lm"""
    assert [judge(*args, status=0).stderr.count("-Wparentheses") for _ in range(2)] == [1, 0]


CRASHES = {
    "null.c": (
        "int main() {\n  int *volatile p = 0;\n  return *p;\n}",
        "null.c:3: load of null pointer",
    ),
    "1A.cpp": (
        "#include <vector>\nint main() {\n  std::vector<int> v(1);\n  return v[1 << 28];\n}",
        "1A.cpp:4: attempt to subscript",
    ),
    "throws.cpp": (
        "#include <string>\nint main() {\n  return std::string().at(3);\n}",
        "throws.cpp:3: std::out_of_range",
    ),
}


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_names_its_line_and_keeps_its_verdict(hello, name):
    need("g++")
    write({name: CRASHES[name][0]})
    out = judge("test", "hello", name, status=1).stdout
    assert out.startswith("RTE") and CRASHES[name][1] in out and "of the limit" in out
    assert run("hello", name)["time_limit"] == 2


def test_debug_finds_undefined_behaviour_behind_a_right_answer(hello):
    need("gcc")
    source = '#include <stdio.h>\nint main() {\n#ifdef LOCAL\nfputs("local", stderr);\n#endif\nvolatile int n = N; n += n;\nputs("hello world"); }'
    write({"a.c": source})
    assert verdict("hello", "a.c", "--flags", "-DN=2000000000") == "AC"
    (case,) = run("hello", "a.c", "--flags", "-DN=2000000000", "--debug", status=1)["cases"]
    assert case["finding"].startswith("a.c:6: signed integer overflow")
    assert (
        "local"
        in judge(
            "test", "hello", "a.c", "--flags", "-DN=1", "--debug", "--memory-limit", 8, status=0
        ).stdout
    )


def test_run_shows_both_streams_whole_and_confines(here):
    source = f"import sys\nprint(input() * 10**7)\nprint('e' * 10**5, file=sys.stderr)\nopen({str(here / 'in')!r})"
    write({"s.py": source, "in": b"x\r\n", "loop.py": "while True: pass", "bad.py": "("})
    for done in judge("run", "s.py", "in", status=1), judge("run", "s.py", input="x\n", status=1):
        assert done.stdout == "x" * 10**7 + "\n" and "e" * 10**5 in done.stderr
        assert "PermissionError" in done.stderr and re.search(
            r"RTE: exit status 1  \S+ s  \d+ MiB", done.stderr
        )
    assert "TLE" in judge("run", "loop.py", "--time-limit", 0.2, status=1).stderr
    assert "CE: " in judge("run", "bad.py", status=1).stderr


def test_run_lets_a_person_play_the_other_side():
    write({"s.py": "for _ in range(2): print('?', flush=True); print(input().upper(), flush=True)"})
    with background("run", "s.py", "--time-limit", 0.3, stdin=subprocess.PIPE) as process:
        for word in "one", "two":
            assert process.stdout.readline() == "?\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)
            print(word, file=process.stdin, flush=True)
            assert process.stdout.readline() == word.upper() + "\n"
        assert process.wait() == 0


def test_run_on_a_terminal_keeps_what_was_printed_before_a_crash_and_names_its_line():
    need("gcc")
    write(
        {
            "a.c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); puts("so far");\nreturn 100 / n; }'
        }
    )
    ours, theirs = pty.openpty()
    done = subprocess.run(
        [*JUDGE, "run", "a.c"], input=b"0\n", stdout=theirs, stderr=subprocess.PIPE
    )
    assert b"so far" in os.read(ours, 4096) and b"a.c:3: division by zero" in done.stderr
    os.close(ours)
    os.close(theirs)
