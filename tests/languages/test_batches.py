"""No case of a batch finds what an earlier one left."""

from pathlib import Path

import pytest
from support import need, need_python, write

from judge.core.model import Limits
from judge.core.problem import Source
from judge.execution.pool import Pool
from judge.languages.batches import Batches
from judge.languages.build import build
from judge.languages.invoke import Invocation

PROGRAMS = {
    "py": """
        import fcntl, os, time
        n = int(open("in.txt").read())
        if n == 1: {first}
        if n == 2: {second}
        print(n)
    """,
    "c": """
        #include <fcntl.h>
        #include <stdio.h>
        #include <sys/stat.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main() {{
            int n;
            fscanf(fopen("in.txt", "r"), "%d", &n);
            if (n == 1) {{ {first}; }}
            if (n == 2) {{ {second}; }}
            printf("%d\\n", n);
        }}
    """,
}
# What the first case leaves, and how the second removes it, so that nothing shows at the end.
LEFT = {
    "file": {
        "py": ("open('x', 'w').close()", "os.unlink('x')"),
        "c": ('creat("x", 0600)', 'unlink("x")'),
    },
    "folder": {
        "py": ("os.mkdir('x')", "os.rmdir('x')"),
        "c": ('mkdir("x", 0700)', 'rmdir("x")'),
    },
    "shared memory": {
        "py": ("open('/dev/shm/x', 'w').close()", "os.unlink('/dev/shm/x')"),
        "c": ('creat("/dev/shm/x", 0600)', 'unlink("/dev/shm/x")'),
    },
    "input file": {
        "py": (
            "os.unlink('in.txt'); open('in.txt', 'w').write('2')",
            "os.unlink('in.txt'); os.symlink('/dev/stdin', 'in.txt')",
        ),
        "c": (
            'unlink("in.txt"); write(creat("in.txt", 0600), "2", 1)',
            'unlink("in.txt"); symlink("/dev/stdin", "in.txt")',
        ),
    },
    "process": {
        "py": ("os.fork() or (os.setsid(), time.sleep(2), os._exit(0))", "pass"),
        "c": ("if (!fork()) { setsid(); sleep(2); _exit(0); }", ""),
    },
    "stream flags": {
        "py": ("fcntl.fcntl(1, fcntl.F_SETFL, os.O_APPEND)", "fcntl.fcntl(1, fcntl.F_SETFL, 0)"),
        "c": ("fcntl(1, F_SETFL, O_APPEND)", "fcntl(1, F_SETFL, 0)"),
    },
}
TIDY = {
    "py": "open('x', 'w').close(); os.unlink('x'); os.wait() if os.fork() else os._exit(0)",
    "c": 'creat("x", 0600); unlink("x"); if (fork()) wait(0); else _exit(0)',
}
INPUTS = [b"1\n", b"2\n", b"3\n"]
CASES = [((), given) for given in INPUTS]


@pytest.fixture(scope="module")
def pool(_own_cache):
    with Pool(1) as pool:
        yield pool


def batches_of(pool, language, first, second, python=None):
    if language == "c":
        need("gcc")
    name = f"mine.{language}"
    write({name: PROGRAMS[language].format(first=first, second=second)})
    program = pool.call(
        lambda worker, source: build(worker, source, python), Source(Path(name), name)
    )
    return Batches(pool, Invocation(program, Limits(8, 256, 8), warm=True), "in.txt")


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize("kind", LEFT)
def test_a_case_that_leaves_something_ends_the_batches(pool, kind, language):
    protections = pool.call(lambda worker, _: worker.launcher().protections(), None)
    if kind == "shared memory" and not protections.get(kind):
        pytest.skip("there is no private /dev/shm here")
    batches = batches_of(pool, language, *LEFT[kind][language])
    assert pool.call(batches.run, CASES[2:] * 2) == [b"3\n", b"3\n"]
    assert pool.call(batches.run, CASES) == [None, None, None]
    assert not batches.works


@pytest.mark.parametrize(
    ("language", "python"), [("c", ""), ("py", "3.5"), ("py", "3.11"), ("py", "pypy3")]
)
def test_a_case_that_tidies_up_stays_in_its_batch(pool, language, python):
    interpreter = need_python(python) if python else None
    batches = batches_of(pool, language, TIDY[language], TIDY[language], interpreter)
    assert pool.call(batches.run, CASES) == INPUTS


@pytest.mark.parametrize("start", ["", "ios::sync_with_stdio(false); cin.tie(nullptr);"])
def test_each_case_has_its_own_streams_and_they_are_flushed(pool, start):
    need("g++")
    body = f"{start} int n; cin >> n; cout << n; cout << hex << 10; cin >> n;"
    write({"a.cpp": f"#include <iostream>\nusing namespace std;\nint main() {{ {body} }}"})
    program = pool.call(build, Source(Path("a.cpp"), "a.cpp"))
    batches = Batches(pool, Invocation(program, Limits(8, 256, 8), warm=True))
    assert pool.call(batches.run, [((), b"11"), ((), b"12")]) == [b"11a", b"12a"]
