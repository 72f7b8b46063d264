"""Limits, measurements and results, as frozen values. Nothing here does I/O.

`Result` and `Run` are public, and so stay plain dataclasses, which a user may extend.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from judge.core.values import frozen

MIB = 1 << 20


class Verdict(StrEnum):
    CE = "CE"
    JE = "JE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    PE = "PE"
    WA = "WA"
    UNCHECKED = "UNCHECKED"  # It differs from the answer only where a right output may.
    AC = "AC"


@frozen
class Limits:
    cpu_seconds: float = 2.0
    memory_mib: float = 1024
    output_mib: float | None = None  # None: 8 MiB, or twice the answer if that is more.
    fixed_wall_seconds: float | None = None
    counts_all_output: bool = False  # Standard error and written files count as output too.
    time_factors: tuple[tuple[str, float], ...] = ()  # By a language's id, or "pypy".

    @property
    def wall_seconds(self) -> float:
        return self.fixed_wall_seconds or 2 * self.cpu_seconds + 1

    def for_language(self, language: str, tool: "Tool") -> "Limits":
        """Return the limits of one program, where a site gives some languages more time."""
        factors = dict(self.time_factors)
        factor = factors.get(language, 1)
        if tool.name == "PyPy":
            factor = factors.get("pypy", factor)
        return replace(self, cpu_seconds=self.cpu_seconds * factor, time_factors=())


def helper_limits(seconds: float = 10) -> Limits:
    """The limits of a compiler, generator, validator or checker."""
    return Limits(seconds, 4096, 1024, seconds + 1)


@frozen
class Usage:
    """The facts of one finished process tree."""

    status: int  # The exit status, or minus the number of the fatal signal.
    cpu_seconds: float
    wall_seconds: float
    memory_mib: float
    output_bytes: int
    stderr: bytes  # Its start and its end.
    stopped: str  # Why the launcher ended it: "", cpu, wall, memory, stack, output or cancel.
    starved: bool  # It spent much of its time waiting for a core, a disk or fresh memory.

    @property
    def has_failed(self) -> bool:
        return bool(self.status or self.stopped)

    @property
    def signal(self) -> int:
        """The one that ended it, unless the launcher did; or else 0."""
        return 0 if self.stopped else max(0, -self.status)


@frozen
class NormalizedFile:
    """A text file with CRLF, a BOM, UTF-16 or no final newline, which is read as clean text."""

    path: Path


Data = bytes | Path | NormalizedFile
Lines = tuple[tuple[int, bytes], ...]  # Each with its number.
Style = Literal["auto", "kattis", "testlib", "cms", "cph"]


@frozen
class Comparison:
    # `strict` is exact, but the last newline may be missing.
    # `words` wants the same tokens on each line, however they are spaced.
    spaces: Literal["exact", "strict", "lines", "words", "tokens"] = "exact"
    ignore_case: bool | Literal["yes-no"] = False  # In every word, or only in YES and NO.
    absolute: float | None = None
    relative: float | None = None
    exact_integers: bool = False  # Where the answer has an integer, the output must round to it.


@frozen
class Tool:
    """A compiler or an interpreter."""

    executable: str
    name: str  # Such as "CPython" or "C++ g++".
    version: tuple[int, ...] = ()
    readable: tuple[str, ...] = ()  # What it needs to read when it is confined.
    runtime: str = ""  # What runs the compiler's output, such as `java`, if that is another tool.
    path_shown: str = ""  # Its path, where another tool in the same run has its name and version.

    @property
    def version_text(self) -> str:
        return ".".join(map(str, self.version))

    @property
    def label(self) -> str:
        path = f"({self.path_shown})" if self.path_shown else ""
        return " ".join(filter(None, [self.name, self.version_text, path]))


@frozen
class Difference:
    """Where an output first goes wrong, and that part of each side's line."""

    line: int
    column: int
    expected: bytes
    got: bytes
    got_before: bytes = b""  # The part of `got` before the difference.
    around: tuple[Lines, Lines] = ((), ())  # Some lines of the answer, and of the output.
    expected_line: int = 0
    expected_before: bytes = b""


class Excerpt(NamedTuple):
    """Some lines of a file, with long ones cut, and the size of the whole."""

    lines: Lines
    line_count: int
    size: int
    is_guess: bool = False  # The lines were chosen by a guess at where the failure lies.


class Excerpts(NamedTuple):
    input: Excerpt
    answer: Excerpt | None = None  # An interactive case has no answer and no output.
    output: Excerpt | None = None


class Test(NamedTuple):
    """One of the many tests in an input."""

    number: int
    of: int
    line: int  # Where it starts.
    line_count: int
    input: bytes
    is_guess: bool = False  # It holds the first difference, and no run has shown that it fails.


@dataclass(frozen=True)
class Result:
    """One case, judged. A failure also keeps excerpts of what went in and came out."""

    name: str
    verdict: Verdict
    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    memory_mib: float = 0.0
    message: str = ""
    difference: Difference | None = None
    input: bytes = b""
    stderr: bytes = b""
    transcript: bytes = b""
    output: bytes = b""  # What it had printed, if that was not compared.
    hint: str = ""  # The option under which the output would pass.
    finding: str = ""  # What a sanitizer found, and on which line.
    cause: str = ""  # Another reason for the failure, where one is known.
    files: tuple[Path, ...] = ()  # The whole input, answer and output, where they were kept.
    signal: int = 0  # The one that ended it.
    lacks_answer: bool = False  # It is JE because the problem is unusable, not because of a fault.
    test: Test | None = None  # The one that failed, where that is known.
    # What a checker gave an output that it did not reject: a share of the case's worth, or points.
    # With less than the whole, the verdict is WA.
    share: float | None = None
    points: float | None = None
    excerpts: Excerpts | None = None  # Around the place where it failed.
    # Where an output that a checker rejected first departs from the answer. That may be allowed.
    departure: Difference | None = None

    @property
    def has_failed(self) -> bool:
        """True for any verdict but AC and UNCHECKED."""
        return self.verdict not in (Verdict.AC, Verdict.UNCHECKED)

    @property
    def is_accepted(self) -> bool:
        """True if the output was accepted wholly or in part."""
        return self.verdict == Verdict.AC or self.share is not None or self.points is not None


class Score(NamedTuple):
    """What a run earned in one group of cases, or in all."""

    name: str
    verdict: Verdict  # AC only with full marks.
    points: float
    best: float | None  # None if there is no bound.
    is_accepted: bool  # As ICPC tools see it, for whom a partial score is AC.
    is_skipped: bool  # It did not count, because of a failure in another group.


class Loss(NamedTuple):
    """Why a subtask lacks points: one of its own cases, or a group that it needs.

    With neither, the run had stopped counting before it.
    """

    subtask: str
    case: str = ""
    needs: str = ""


@dataclass(frozen=True)
class Run:
    """One program on one runtime, over a problem's cases."""

    problem: str
    submission: str
    runtime: str
    verdict: Verdict
    cases: tuple[Result, ...]
    limits: Limits
    message: str = ""  # Why no case ran: the compiler's words, or the judge's fault.
    python: Tool | None = None  # The interpreter, where the run was under one.
    unjudged: int = 0  # How many cases were left out, because the run was stopped early.
    score: Score | None = None  # For a scored problem, if all of its cases were asked for.
    subtasks: tuple[Score, ...] = ()
    groups: tuple[Score, ...] = ()  # Every group, whether a subtask or not.
    planned: tuple[str, ...] = ()  # The names of all its cases, whether they were run or not.
    worthless: frozenset[str] = frozenset()  # The cases that earn no points, such as samples.
    losses: tuple[Loss, ...] = ()
    case_patterns: tuple[str, ...] = ()  # Those of `--case`, if it left any case out.

    @property
    def failure(self) -> Result | None:
        """The first case that failed, or else the first that is unchecked."""
        others = (case for case in self.cases if case.verdict != Verdict.AC)
        return min(others, key=lambda case: not case.has_failed, default=None)

    @property
    def is_open(self) -> bool:
        """True if it says nothing for or against the program, and so is no mark or penalty."""
        return self.verdict in (Verdict.JE, Verdict.UNCHECKED)

    @property
    def cause(self) -> Result | None:
        """The failure behind the run's verdict; in a scored run, one that cost points."""
        failed = [case for case in self.cases if Verdict.AC not in (case.verdict, self.verdict)]
        return min(
            failed,
            key=lambda case: (case.name in self.worthless, case.verdict != self.verdict),
            default=None,
        )
