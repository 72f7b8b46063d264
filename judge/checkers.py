"""Checkers and interactors, in the Kattis and testlib conventions."""

import functools
import re
import shutil
from pathlib import Path
from typing import BinaryIO

from judge import data
from judge.execution.pool import Worker
from judge.invoke import Invocation, breakdown, open_left, tidied
from judge.languages.build import Program
from judge.model import Case, Style, Usage, Verdict
from judge.verdict import Ruling

EXITS = {
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
    "testlib": {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
}
# An uncaught error exits 1 or 2 in Python, Java, Go and Node, just as a testlib rejection does.
CRASH = re.compile(
    rb'^(Traceback \(most recent call last\)|Exception in thread "|goroutine \d+ \[|Node\.js v\d)',
    re.MULTILINE,
)
KATTIS_EXIT = re.compile(rb"(?i)(exit\w*\s*[(=]?\s*|return\s+)4[23]\b|\b42\b.*\b43\b")


def styles_of(style: Style, source: bytes) -> tuple[Style, ...]:
    """The conventions that a program may follow, going by its source, in the order to try."""
    if style != "auto":
        return (style,)
    if b"testlib.h" in source or (source and not re.search(rb"\b4[23]\b", source)):
        return ("testlib",)
    return ("kattis",) if KATTIS_EXIT.search(source) else ("kattis", "testlib")


@functools.lru_cache
def styles(program: Program) -> tuple[Style, ...]:
    suffixes = {*program.language.extensions, ".h", ".hpp"}
    files = [path for path in program.folder.rglob("*") if path.suffix in suffixes]
    return styles_of(program.style, b"\n".join(path.read_bytes() for path in files))


def lay_out(scratch: Path, case: Case, style: Style, interactive: bool) -> list[str]:
    """Write the case where a checker can read it; returns the checker's arguments."""
    given, answer, feedback = scratch / "case.in", scratch / "case.ans", scratch / "feedback"
    data.write(case.input, given)
    data.write(case.answer or b"", answer)
    feedback.mkdir()
    if style == "kattis":
        return [str(given), str(answer), f"{feedback}/", *case.checker_args]
    output = feedback / "log" if interactive else scratch / "output"
    return [str(given), str(output), str(answer)]


def ruling(role: str, how: Invocation, style: Style, usage: Usage, scratch: Path) -> Ruling:
    usage = tidied(usage, how.program)
    verdict = None if usage.stopped else EXITS[style].get(usage.status)
    if verdict is None or (usage.status in (1, 2) and CRASH.search(usage.stderr)):
        return Verdict.JE, breakdown(role, how, usage)
    words = b""
    for name in "judgemessage.txt", "teammessage.txt":
        if not words and (file := open_left(scratch / "feedback" / name)):
            with file:
                words = file.read(data.EXCERPT)
    message = (words or usage.stderr).decode(errors="replace").strip()
    return verdict, message or ("" if verdict == Verdict.AC else f"the {role} rejected it")


def check(worker: Worker, how: Invocation, case: Case, output: BinaryIO) -> Ruling:
    for style in styles(how.program):
        launcher = worker.launcher("partner")
        args = lay_out(launcher.scratch, case, style, interactive=False)
        with open(launcher.scratch / "output", "wb") as copy:
            output.seek(0)
            shutil.copyfileobj(output, copy)
        with open(launcher.scratch / "output", "rb") as stdin, data.nameless() as stdout:
            command = how.program.command(how.limits, args=args)
            usage = launcher.run(command, stdin.fileno(), stdout.fileno())
        result = ruling("checker", how, style, usage, launcher.scratch)
        if result[0] != Verdict.JE or usage.stopped:
            break
    return result
