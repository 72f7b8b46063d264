"""The first line after a verdict gives the cause, in `test`, `shrink` and `stress` alike."""

import shutil

import pytest
from support import document, judge, need, refusal, run, verdict, write

from judge.judging.transcript import Transcript
from judge.languages.debug_build import with_standard_streams
from judge.languages.table import languages

PROBLEM = {
    "p/shape.txt": "t: 1..9\nrepeat t:\n  n: 1..5\n  a[n]: 1..10^9",
    "p/1.in": "2\n1\n3\n2\n4 9\n",
    "p/1.ans": "3\n13\n",
    "brute.py": "for _ in range(int(input())): input(); print(sum(map(int, input().split())))",
}
PROGRAM = """#include <algorithm>
#include <cstdio>
#include <vector>
long long all;
int main() {
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d", &n) == 1;) {
        std::vector<int> a(n);
        BEFORE
        for (int &x : a) if (scanf("%d", &x) != 1) x = 0;
        long long sum = 0;
        AFTER
        printf("%lld\\n", sum);
    }
}
"""
ADD = "for (int x : a) sum += x;"
BUGS = {
    "state": (
        "",
        f"sum = all; {ADD} all = n == 3;",
        "2\n3\n1 1 1\n1\n5\n",
        "state is left from test 1",
    ),
    "unread": (
        'if (n == 3) { puts("3"); continue; }',
        ADD,
        "2\n3\n1 1 1\n1\n5\n",
        "test 1 leaves some of its input unread",
    ),
    "overflow": (
        "",
        "int s = 0; for (int x : a) s += x; sum = s;",
        "1\n3\n1000000000 1000000000 1000000000\n",
        "a.cpp:12: signed integer overflow",
    ),
    "comparator": (
        "",
        "std::sort(a.begin(), a.end(), [](int x, int y) { return x <= y; }); "
        + f"{ADD} sum += n == 3;",
        "1\n3\n2 1 2\n",
        "a.cpp:12: the comparator is no strict order",
    ),
}
TALK = "import sys\nfor n in range({}): print(n, flush=True); input()\nsys.exit({})"
GUARDS = ["#ifndef ONLINE_JUDGE", "#ifdef LOCAL", "#if defined(LOCAL)", "#if !ONLINE_JUDGE"]
FREOPEN = 'freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);'


def plant(kind):
    need("g++")
    before, after, given, cause = BUGS[kind]
    write(
        PROBLEM
        | {"a.cpp": PROGRAM.replace("BEFORE", before).replace("AFTER", after), "x.in": given}
    )
    return cause


@pytest.mark.parametrize("kind", BUGS)
def test_test_and_shrink_name_the_cause(kind):
    cause = plant(kind)
    shrinking = "shrink", "p", "a.cpp", "x.in", "--reference", "brute.py", "--shrink-seconds", 0
    assert cause in judge(*shrinking, status=1).stdout.splitlines()[1]
    judge("add", "p", "x.in", "--reference", "brute.py", status=0)
    assert cause in judge("test", "p", "a.cpp", status=1).stdout.splitlines()[1]


@pytest.mark.parametrize("kind", ["state", "overflow"])
def test_stress_names_the_cause(kind):
    cause = plant(kind)
    options = "--reference", "brute.py", "--seed", 1, "--count", 900
    assert cause in document("stress", "p", "a.cpp", *options, status=1)["failure"]["cause"]


def test_a_plain_slip_gets_no_cause():
    mine = PROBLEM["brute.py"].replace("sum", "max")
    write(PROBLEM | {"a.py": mine})
    assert "cause" not in run("p", "a.py")["cases"][0]


@pytest.mark.parametrize("command", [("test", "p", "a.c"), ("run", "a.c", "p/1.in")])
def test_a_sanitizers_report_has_only_the_users_frames(command):
    need("gcc")
    source = """
        #include <stdlib.h>
        #include <string.h>
        int main(int count, char **words) {
            char *bytes = malloc(4);
            memset(bytes, 1, 5 * count);
            return bytes[count];
        }
    """
    write(PROBLEM | {"a.c": source})
    done = judge(*command, "--debug", status=1)
    said = done.stdout + done.stderr
    assert "heap-buffer-overflow" in said and "at a.c:6" in said and "at a.c:5" in said
    assert not any(noise in said for noise in ("libc", "Shadow", "libsanitizer", "====="))


def test_a_missing_flush_is_named():
    write({"p/1.in": "", "talk.py": TALK.format(3, 42)})
    write({"a.py": "import os\nwhile os.read(0, 9): print(1)"})
    said = judge("test", "p", "a.py", "--interactor", "talk.py", "--time-limit", 0.2, status=1)
    assert "flush?" in said.stdout.splitlines()[1]


def test_an_interactive_failure_shows_the_end_of_its_conversation():
    write({"p/1.in": "", "talk.py": TALK.format(3000, 43)})
    write({"a.py": "for _ in range(3000): print(-int(input()), flush=True)"})
    said = judge("test", "p", "a.py", "--interactor", "talk.py", status=1).stdout
    assert "<2999⏎" in said and ">-2999⏎" in said and "<2900⏎" not in said
    write({"talk.py": TALK.format(3000, 42)})
    assert "⏎" not in judge("test", "p", "a.py", "--interactor", "talk.py", status=0).stdout


def test_a_long_transcript_keeps_both_ends():
    transcript = Transcript()
    for number in range(20_000):
        transcript.add(b">", b"%d" % number)
        transcript.add(b">", b" ?\n")
    whole = transcript.whole()
    assert whole.startswith(b">0 ?\n>1 ?\n") and whole.endswith(b">19998 ?\n>19999 ?\n")
    assert len(whole) < 100_000


@pytest.mark.parametrize("guard", GUARDS[:2])
def test_debug_shows_guarded_prints_and_keeps_the_standard_streams(hello, guard):
    need("g++")
    source = f"""
        #include <cstdio>
        #define int long long
        signed main() {{
        {guard}
            {FREOPEN} freopen("error.txt", "w", stderr);
            fputs("seen", stderr);
        #endif
            char line[99];
            printf("%s", fgets(line, 99, stdin));
        }}
    """
    write({"a.cpp": source})
    assert "seen" in judge("test", "hello", "a.cpp", "--debug", status=0).stdout
    write({"a.cpp": source.replace(guard, "#if 1")})
    assert verdict("hello", "a.cpp", "--debug") != "AC"


def test_debug_does_without_a_guarded_header_that_is_missing(hello):
    need("gcc")
    guarded = '#ifndef ONLINE_JUDGE\n#include "debug.h"\n#endif\n'
    write({"a.c": guarded + '#include <stdio.h>\nint main() { puts("hello world"); }'})
    assert "debug.h" in judge("test", "hello", "a.c", "--debug", status=0).stderr


@pytest.mark.parametrize(
    ("source", "is_ignored"),
    [
        *((f"int main() {{\n{guard}\n{FREOPEN}\n#endif\n}}", True) for guard in GUARDS),
        (f"int main() {{\n#ifdef ONLINE_JUDGE\n#else\n{FREOPEN}\n#endif\n}}", True),
        (f"void io() {{ {FREOPEN} }}\nint main() {{\n#ifdef LOCAL\nio();\n#endif\n}}", True),
        (f"#define IO {FREOPEN}\nint main() {{\n#ifdef LOCAL\nIO\n#endif\n}}", True),
        (f"void io() {{ {FREOPEN} }}\nint main() {{ io(); }}", False),
        (f"int main() {{\n#ifndef LOCAL\n{FREOPEN}\n#endif\n}}", False),
        (f"int main() {{\n#ifdef LOCAL\n// freopen\n#endif\n{FREOPEN}\n}}", False),
    ],
)
def test_only_a_freopen_that_the_site_would_not_call_is_ignored(source, is_ignored):
    language = languages()["cpp"]
    assert (with_standard_streams(source.encode(), language) != source.encode()) == is_ignored


@pytest.mark.parametrize("command", [("test", "hello"), ("stress", "hello"), ("run",)])
def test_the_first_compile_error_comes_last_at_the_users_line(hello, command):
    need("g++")
    source = """
        #include <algorithm>
        #include <iostream>
        struct Point { int x; } points[3];
        template <class T> void show(T all) { std::cout << all[0]; }
        int main() { std::sort(points, points + 3); show(points); }
    """
    write({"a.cpp": source})
    done = judge(*command, "a.cpp", status=1)
    said = done.stdout or done.stderr
    first = said.rpartition("the first error:\n")[2]
    assert first.lstrip().startswith("a.cpp:5:") and "operator<<" in first
    assert "a.cpp:6:" in said and "operator<’" in said.replace("'", "’")
    assert "candidate" not in said and "/usr/" not in said


def test_gdb_stops_at_the_crash_on_that_input():
    need("gcc", "gdb")
    source = '#include <stdio.h>\nint main() {\nlong n; scanf("%ld", &n);\nreturn *(int *)n;\n}'
    write({"my dir/a.c": source, "in.txt": "17\n"})
    said = judge("run", "my dir/a.c", "in.txt", "--gdb", input="print n\n", status=0).stdout
    assert "return *(int *)n;" in said and "= 17" in said


def test_pdb_has_the_keyboard_and_the_program_has_its_input():
    write({"a.py": "n = int(open(0).read())\nprint(1 // (n - 17))", "in.txt": "17\n"})
    done = judge("run", "a.py", "in.txt", "--gdb", input="continue\np n + 1\nquit\n", status=0)
    assert "ZeroDivisionError" in done.stderr and "18" in done.stdout


def test_a_missing_debugger_is_named(tmp_path):
    need("gcc")
    write({"a.c": "int main() {}"})
    (tmp_path / "gcc").symlink_to(shutil.which("gcc"))
    assert "not installed" in refusal("run", "a.c", "--gdb", env={"PATH": str(tmp_path)})


def test_the_notes_on_a_statement_come_only_when_it_is_first_read():
    statement = "The line has an integer n (5 <= n <= 9).\n"
    write(
        {"p/1.in": "4\n", "p/1.ans": "4\n", "p/statement.txt": statement, "a.py": "print(input())"}
    )
    command = "stress", "p", "a.py", "--count", 12
    assert judge(*command).stderr.count("an example breaks that") == 1
    assert "an example breaks that" not in judge(*command).stderr
    assert "an example breaks that" in judge("shape", "p").stderr


def test_rows_of_numbers_that_are_no_tests_are_not_said_to_leave_state():
    write({"p/1.in": "3\n1\n2\n3\n4\n5\n6\n", "p/1.ans": "4\n10\n18\n"})
    write({"p/2.in": "2\n7\n8\n9\n1\n", "p/2.ans": "63\n8\n"})
    read = "n, *a = map(int, open(0))\n"
    write({"mine.py": read + "for i in range(n): print(a[i] * a[n + i] + (i == 2))"})
    shown = judge("test", "p", "mine.py", status=1).stdout
    assert "by itself" not in shown and "test 3" not in shown
