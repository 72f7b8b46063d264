"""What the tests share: running the real command, and laying out files."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pytest
from forked import can_fork, run_forked

from judge.core.errors import InputError, JudgeError
from judge.core.problem import Source
from judge.languages import pythons
from judge.languages.build import tool_for
from judge.languages.table import identify

ROOT = Path(__file__).resolve().parents[1]
VERDICTS = ROOT / "tests" / "verdicts"
JUDGE = [sys.executable, "-m", "judge"]
PROBLEMS = ["baudot", "boole", "morse"]
MORSE = ROOT / "solutions" / "morse.py"
SWAPPED = ROOT / "testdata/morse/submissions/wrong_answer/swapped_letters.py"


def seconds_for(expected):
    """Only TLE is about time; the others must not depend on the machine's speed."""
    return 1 if expected == "TLE" else 8


def limits_for(expected):
    return ["--time-limit", seconds_for(expected), "--memory-limit", 256, "--output-limit", 8]


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())


def judge(*args, status=None, env=None, command=JUDGE, **options):
    options.setdefault("input", "")
    args = list(map(str, args))
    env = os.environ | (env or {})
    if command is JUDGE and can_fork(env, options):
        done = run_forked(args, env, **options)
    else:
        done = subprocess.run(
            [*command, *args], capture_output=True, encoding="utf-8", env=env, **options
        )
    assert "this is a bug" not in done.stderr
    assert status in (None, done.returncode), done.stdout + done.stderr
    return done


def document(*args, **options):
    parsed = json.loads(judge(*args, "--json", **options).stdout)
    assert parsed["schema"] == 1
    return parsed


def run(*args, **options):
    (only,) = document("test", *args, **options)["runs"]
    return only


def verdict(*args, **options):
    return run(*args, **options)["verdict"]


def refusal(*args, **options):
    """The one line with which a wrong call is refused."""
    done = judge(*args, status=2, **options)
    (line,) = [line for line in done.stderr.splitlines() if not line.startswith("note: ")]
    return line


@contextmanager
def background(*args, command=JUDGE, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options
    with subprocess.Popen([*command, *map(str, args)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def processes(mark):
    """The ids of the processes whose command line holds `mark`."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [int(path.parent.name)] if mark.encode() in path.read_bytes() else []
        except OSError:
            continue
    return found


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def need_own_mounts():
    need("unshare")
    if subprocess.run(["unshare", "-Urm", "mount", "-t", "tmpfs", "none", "."]).returncode:
        pytest.skip("a test cannot mount a file system of its own here")


def without_privileges():
    """The start of a command under which even root is held to the modes of files."""
    if os.geteuid():
        return []
    need("setpriv")
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def need_language(path):
    try:
        tool_for(identify(Source(Path(path), "")))
    except JudgeError as error:
        pytest.skip(str(error))


def need_python(spec):
    try:
        return pythons.find(spec)
    except InputError as error:
        pytest.skip(str(error))
