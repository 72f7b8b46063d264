"""`judge listen`, on a loopback port of its own."""

import http.client
import json
import re
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from support import background, document, run, write

PROBLEM = {
    "name": 'A. "Échos" ../..',
    "group": "Site - Round 1",
    "url": "https://example.org/1/A",
    "timeLimit": 1500,
    "memoryLimit": 128,
    "tests": [{"input": "a\n", "output": "a\n"}, {"input": "b\n", "output": "b\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "batch": {"id": "one", "size": 2},
}


@contextmanager
def listening(*args):
    with background("listen", "--port", 0, *args) as process:
        port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])

        def post(message, **headers):
            body = message if isinstance(message, str) else json.dumps(message)
            headers = {"Content-Type": "application/json"} | headers
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
                connection.request("POST", "/", body, headers)
                return connection.getresponse().status

        yield process, post


def test_a_contest_arrives_with_its_limits_samples_and_files():
    files = {
        "input": {"type": "file", "fileName": "b.in"},
        "output": {"type": "file", "fileName": "b.out"},
    }
    with listening("--once") as (process, post):
        assert post(PROBLEM, Origin="chrome-extension://abc") == 200
        assert post(PROBLEM | files | {"name": "Задача", "url": "https://example.org/1/B"}) == 200
        assert process.wait(20) == 0
    write(
        {"echo.py": "print(input())", "files.py": "open('b.out', 'w').write(open('b.in').read())"}
    )
    judged = run("a-echos", "echo.py", status=0)
    assert (len(judged["cases"]), judged["time_limit"], judged["memory_limit"]) == (2, 1.5, 128)
    run("problem", "files.py", status=0)


def test_the_users_work_is_never_overwritten():
    with listening() as (_, post):
        post(PROBLEM)
        write({"testdata/a-echos/sample/1.ans": "mine\n"})
        assert [
            post(PROBLEM | change)
            for change in ({}, {"url": "https://example.org/2/A"}, {"name": "Morse"})
        ] == [200] * 3
    assert Path("testdata/a-echos/sample/1.ans").read_text() == "mine\n"
    ids = {problem["id"] for problem in document("list")["problems"]}
    assert ids == {"a-echos", "a-echos-2", "morse-2", "baudot", "boole", "morse"}


@pytest.mark.parametrize(
    ("message", "headers", "status"),
    [
        (PROBLEM, {"Origin": "https://example.org"}, 403),
        (PROBLEM, {"Origin": "null"}, 403),
        (PROBLEM, {"Host": "example.org"}, 403),
        (PROBLEM, {"Content-Type": "text/plain"}, 415),
        ("", {"Content-Length": str(1 << 30)}, 413),
        ("{", {}, 400),
        ([], {}, 400),
        (PROBLEM | {"tests": [{"input": 1}]}, {}, 400),
        (PROBLEM | {"input": {"type": "file", "fileName": "../x"}}, {}, 400),
    ],
)
def test_what_is_refused_leaves_nothing_and_the_server_up(here, message, headers, status):
    with listening() as (_, post):
        assert post(message, **headers) == status
        assert not list(here.iterdir())
        assert post(PROBLEM) == 200
