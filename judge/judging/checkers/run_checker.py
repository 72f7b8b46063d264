"""Running checkers, and reading the verdict of a checker or an interactor."""

import math
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from judge.core import data
from judge.core.compare import NUMBER
from judge.core.model import Data, Limits, Style, Usage, Verdict
from judge.core.problem import Case
from judge.core.verdict import Ruling
from judge.execution.memory import memory_file, opened
from judge.execution.pool import Worker
from judge.judging.checkers.conventions import EXITS, styles
from judge.languages.invoke import (
    Invocation,
    failure_message,
    lay_files,
    open_output,
    without_build_paths,
)
from judge.languages.program import Program
from judge.languages.table import files_in

LOG = "feedback/log"  # What a testlib interactor writes for the checker.
# An uncaught error exits 1 or 2 in Python, Java, Go and Node, just as a testlib rejection does.
CRASH = re.compile(
    rb'^(Traceback \(most recent call last\)|Exception in thread "|goroutine \d+ \[|Node\.js v\d)',
    re.MULTILINE,
)
# testlib's _pc(n) exits with n, so only its words tell it from another verdict.
PERCENT = re.compile(rb"(?m)^partially correct \((\d+)\)")
POINTS = re.compile(rb"(?m)^points (\S+)")
NEXT_PASS = "nextpass.in"
CMS_MESSAGES = {
    "translate:success": "",
    "translate:wrong": "the output is not right",
    "translate:partial": "the output is partly right",
}
# The first line of a checker that exits 0 whatever it finds, as those of CMS do.
PRINTED_VERDICT = re.compile(
    rb"(?i)([-+]?[\d.]+(e[-+]?\d+)?\s*$|0(\.\d*)?\s"
    rb"|(wa|wrong|incorrect|no|false|fail(ed)?|rejected|invalid)\b)"
)
UNKNOWN_WAY = (
    "the checker {name} exited 0 but printed `{words}`\n"
    "make it exit 1 to reject, or say how it is called: --checker-style cms or testlib"
)


def write_checker_files(scratch: Path, case: Case, style: Style, *, interactive: bool) -> list[str]:
    """Write the case where a checker can read it; returns the checker's arguments."""
    given, answer, feedback = scratch / "case.in", scratch / "case.ans", scratch / "feedback"
    data.write(case.input, given)
    data.write(case.answer or b"", answer)
    feedback.mkdir()
    for name, content in case.feedback:
        data.write(content, feedback / name)
    if style == "cms":
        return [str(given), str(answer), str(scratch / "output")]
    if style == "kattis":
        return [str(given), str(answer), f"{feedback}/", *case.checker_args]
    return [str(given), str(scratch / (LOG if interactive else "output")), str(answer)]


def _message(usage: Usage, scratch: Path) -> str:
    words = b""
    for name in "judgemessage.txt", "teammessage.txt":
        if not words and (file := open_output(scratch / "feedback" / name)):
            with file:
                words = file.read(data.EXCERPT)
    return (words or data.both_ends(usage.stderr)).decode(errors="replace").strip()


def _amount(text: bytes, what: str) -> float:
    if not NUMBER.fullmatch(text.strip()) or not math.isfinite(float(text)):
        raise ValueError(f"gave {text[:40].decode(errors='replace').strip()!r} as {what}")
    return float(text)


def _share(text: bytes, what: str) -> float:
    if not 0 <= (share := _amount(text, what)) <= 1:
        raise ValueError(f"gave {share:g} as {what}, which must be from 0 to 1")
    return share


def _feedback(scratch: Path) -> dict[str, bytes]:
    found = {}
    for path in files_in(scratch / "feedback"):
        if path.resolve() == path and (file := open_output(path)):
            with file:
                found[str(path.relative_to(scratch / "feedback"))] = file.read()
    return found


def _of_kattis(found: Ruling, scratch: Path) -> Ruling:
    names = "score.txt", "score_multiplier.txt", NEXT_PASS
    if not (written := [name for name in names if os.path.lexists(scratch / "feedback" / name)]):
        return found
    if found.verdict != Verdict.AC:
        if NEXT_PASS in written:
            raise ValueError(f"rejected the output, but wrote {NEXT_PASS}")
        return found._replace(points=0)  # In a scored problem, that is a fault.
    files = _feedback(scratch)
    if NEXT_PASS in files:
        return found._replace(next_pass=tuple(files.items()))
    if written[1:]:
        raise ValueError("wrote both score.txt and score_multiplier.txt")
    if written == ["score.txt"]:
        return found._replace(points=_amount(files.get("score.txt", b""), "its score"))
    return found._replace(share=_share(files.get(written[0], b""), "its score multiplier"))


def _of_testlib(usage: Usage, message: str) -> Ruling | None:
    if percent := PERCENT.search(usage.stderr):
        share = _share(b"%fe-2" % float(percent[1]), "its share")
        return Ruling(Verdict.AC, message, share=share) if share else Ruling(Verdict.WA, message)
    if (points := POINTS.search(usage.stderr)) and usage.status in (0, 7):
        amount = _amount(points[1], "its points")
        return Ruling(Verdict.AC, message, points=amount) if amount else Ruling(Verdict.WA, message)
    return None


def _of_cms(printed: bytes, message: str) -> Ruling:
    share = _share(printed, "its outcome")
    message = CMS_MESSAGES.get(first := message.partition("\n")[0].strip(), first)
    if not share:
        return Ruling(Verdict.WA, message or CMS_MESSAGES["translate:wrong"])
    return Ruling(Verdict.AC, message, share=share if share < 1 else None)


def ruling(
    role: str, how: Invocation, style: Style, usage: Usage, scratch: Path, printed: bytes = b""
) -> Ruling:
    usage = without_build_paths(usage, how.program)
    if usage.stopped or usage.status < 0:
        return Ruling(Verdict.JE, failure_message(role, how, usage))
    verdict, message = EXITS[style].get(usage.status), _message(usage, scratch)
    try:
        if style == "testlib" and (partly := _of_testlib(usage, message)):
            return partly
        if verdict is None or (usage.status in (1, 2) and CRASH.search(usage.stderr)):
            guessed = how.program.style == "auto" and usage.status in (0, 42, 43)
            hint = f"\nit was called the {style} way; --checker-style sets that" * guessed
            return Ruling(Verdict.JE, failure_message(role, how, usage) + hint)
        if style == "cms":
            return _of_cms(printed, message)
        if verdict != Verdict.AC:
            how.program.require_intact()
            message = message or f"the {role} rejected it"
        found = Ruling(verdict, message)
        return _of_kattis(found, scratch) if style == "kattis" else found
    except ValueError as error:
        return Ruling(Verdict.JE, f"the {role} {how.program.name} {error}")


def _run_as(
    style: Style, worker: Worker, how: Invocation, case: Case, output: BinaryIO
) -> tuple[Usage, Path, bytes]:
    """With its folder, and the first line that it printed."""
    launcher = worker.launcher("partner")
    lay_files(launcher.scratch, how.program)
    args = write_checker_files(launcher.scratch, case, style, interactive=False)
    with open(launcher.scratch / "output", "wb") as copy:
        output.seek(0)
        shutil.copyfileobj(output, copy)
    with open(launcher.scratch / "output", "rb") as stdin, memory_file() as stdout:
        usage = launcher.run(how.command(args), stdin.fileno(), stdout.fileno())
        stdout.seek(0)
        return usage, launcher.scratch, stdout.read(data.EXCERPT).strip().partition(b"\n")[0]


def _check_as(
    style: Style, worker: Worker, how: Invocation, case: Case, output: BinaryIO
) -> tuple[Ruling, Usage]:
    usage, scratch, printed = _run_as(style, worker, how, case, output)
    result = ruling("checker", how, style, usage, scratch, printed)
    is_guess = style == "testlib" and how.program.style == "auto"
    if result.verdict != Verdict.AC or not is_guess or not PRINTED_VERDICT.match(printed):
        return result, usage
    # CMS passes the files in another order. If the order makes no difference, nothing is guessed.
    usage, scratch, again = _run_as("cms", worker, how, case, output)
    if again == printed and NUMBER.fullmatch(printed.strip()):
        return ruling("checker", how, "cms", usage, scratch, printed), usage
    words = printed[:40].decode(errors="replace").strip()
    return Ruling(Verdict.JE, UNKNOWN_WAY.format(name=how.program.name, words=words)), usage


def _check(worker: Worker, how: Invocation, case: Case, output: BinaryIO) -> Ruling:
    """The ruling in the first convention under which the checker gives one."""
    faults: dict[Style, Ruling] = {}
    for style in styles(how.program):
        result, usage = _check_as(style, worker, how, case, output)
        if result.verdict != Verdict.JE or usage.stopped:
            return result
        faults[style] = result
    return faults.get("testlib", result)


def _against_the_answer(worker: Worker, how: Invocation, case: Case, found: Ruling) -> Ruling:
    """Where nothing says what full credit is, it is what the answer itself earns.

    That must be 1 or 100, or else more than an empty output earns.
    """

    def earned(output: Data) -> float:
        with opened(output) as file:
            result = _check(worker, how, case, file)
        return (result.points or 0) if result.verdict == Verdict.AC else 0

    full = earned(case.answer or b"")
    is_whole = full in (1, 100) or (full > 1 and earned(b"") < full)
    return found._replace(points=None) if is_whole and (found.points or 0) >= full else found


def check(
    worker: Worker, checkers: Sequence[Program], limits: Limits, case: Case, output: BinaryIO
) -> Ruling:
    """Every checker must accept."""
    result = Ruling(Verdict.AC)
    for checker in [each for each in checkers if each.name == case.checker_name] or checkers:
        result = _check(worker, how := Invocation(checker, limits), case, output)
        if result.verdict == Verdict.AC and result.points is not None and not case.credit:
            result = _against_the_answer(worker, how, case, result)
        if result != Ruling(Verdict.AC, result.message):
            break
    return result
