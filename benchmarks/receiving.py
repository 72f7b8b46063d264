"""Bringing a problem in as a contestant does: the browser posts it to `judge listen`."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

import httpx
from material import Problem

PROBLEM = "problem"
PORT = re.compile(r"127\.0\.0\.1:(\d+)")
PATIENCE_SECONDS = 60


def _address(problem: Problem) -> str:
    """Its site decides what `listen` guesses. Nothing is fetched from it."""
    if problem.package:
        return "https://open.kattis.com/problems/problem"
    if problem.name.startswith("abc"):
        return "https://atcoder.jp/contests/abc/tasks/abc_a"
    return "https://codeforces.com/contest/1/problem/A"


def receive(judge: Sequence[str], problem: Problem, seconds: float, folder: Path) -> None:
    """Make `folder` a workspace that has the problem, with its statement."""
    message = {
        "name": PROBLEM,
        "url": _address(problem),
        "timeLimit": 1000 * seconds,
        "memoryLimit": 1024,
        "tests": [
            {"input": sample.input.decode(), "output": sample.answer.decode()}
            for sample in problem.samples
        ],
    }
    argv = [*judge, "listen", "--once", "--port=0"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        argv, cwd=folder, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        port = PORT.findall(process.stdout.readline())[0]
        httpx.post(f"http://127.0.0.1:{port}", json=message, trust_env=False)
        process.communicate(timeout=PATIENCE_SECONDS)
    (folder / "testdata" / PROBLEM / f"statement{problem.suffix}").write_text(problem.statement)
