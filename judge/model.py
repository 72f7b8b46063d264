"""The judge's words, as frozen values. Nothing here does I/O."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal

MIB = 1 << 20
NO_ANSWER = "it has no answer file, so nothing can be compared"


class Verdict(StrEnum):
    CE = "CE"
    JE = "JE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    PE = "PE"
    WA = "WA"
    AC = "AC"


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 2.0
    memory_mib: float = 1024
    output_mib: float | None = None  # None: 8 MiB, or twice the answer if that is more.
    fixed_wall_seconds: float | None = None

    @property
    def wall_seconds(self) -> float:
        return self.fixed_wall_seconds or 2 * self.cpu_seconds + 1


def helper_limits(seconds: float = 10) -> Limits:
    """The limits of a compiler, generator, validator or checker."""
    return Limits(seconds, 4096, 1024, seconds + 1)


@dataclass(frozen=True)
class Usage:
    """The facts of one finished process tree."""

    status: int  # The exit status, or minus the number of the fatal signal.
    cpu_seconds: float
    wall_seconds: float
    memory_mib: float
    output_bytes: int
    stderr: bytes  # The tail.
    stopped: str  # Why the launcher ended it: "", "cpu", "wall", "memory", "output", "cancel".
    starved: bool  # It spent much of its time waiting for a core, a disk or fresh memory.


@dataclass(frozen=True)
class Edited:
    """A text file that an editor has left with CRLF, a BOM, UTF-16 or no final newline."""

    path: Path


Data = bytes | Path | Edited
Style = Literal["auto", "kattis", "testlib"]


@dataclass(frozen=True)
class Comparison:
    spaces: Literal["exact", "lines", "tokens"] = "exact"
    ignore_case: bool = False
    absolute: float | None = None
    relative: float | None = None


@dataclass(frozen=True)
class Case:
    name: str
    input: Data
    answer: Data | None
    fault: str = ""  # Why the case could not be made.
    comparison: Comparison | None = None  # In place of the problem's.
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, Data], ...] = ()  # Laid in the submission's working folder.
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()  # By name; "" is for all.

    def obstacle(self, interactive: bool) -> str:
        """Why the case cannot be judged, if it cannot. An interactor needs no answer."""
        return self.fault or (NO_ANSWER if self.answer is None and not interactive else "")

    @property
    def is_sample(self) -> bool:
        return self.name.lower().startswith(("sample", "example"))


@dataclass(frozen=True)
class Source:
    """A program as it was given: one file, or a folder."""

    path: Path
    name: str
    language: str | None = None
    entry: str | None = None
    include: Path | None = None  # The problem's, once the two are brought together.
    helper: bool = False  # A problem's own tool: it may use the code beside it, or build itself.
    style: Style = "auto"  # Its calling convention, if it checks, interacts or validates.


@dataclass(frozen=True)
class Expectation:
    """Of the cases whose names match: each gets a permitted verdict, and one a required one."""

    permitted: frozenset[str]
    required: frozenset[str]
    cases: str = ".*"
    message: str = ""


@dataclass(frozen=True)
class Jury:
    """A program whose verdict is known."""

    source: Source
    expectations: tuple[Expectation, ...]
    timed: str | None = None  # The cases on which it sets a derived time limit.


@dataclass(frozen=True)
class Timing:
    """How a time limit that is not given follows from the slowest accepted run."""

    multiplier: float
    resolution: float


@dataclass(frozen=True)
class Problem:
    id: str
    root: Path
    title: str = ""
    credit: str = ""
    url: str = ""
    cases: tuple[Case, ...] = ()
    limits: Limits = Limits()
    timing: Timing | None = None
    comparison: Comparison = Comparison()
    checkers: tuple[Source, ...] = ()
    checker_seconds: float = 10
    interactive: bool = False  # The one checker then talks to the submission.
    include: Path | None = None  # Holds, for each language, files to add to a submission.
    input_file: str = ""
    output_file: str = ""
    reference: Source | None = None
    solutions: tuple[Source, ...] = ()  # What is judged when no file is named.
    generator: Path | None = None
    random_cases: int = 0
    validators: tuple[Source, ...] = ()
    jury: tuple[Jury, ...] = ()
    statement: Path | None = None
    editorial: Path | None = None
    regression: Path | None = None  # Where a found failure is saved.
    private: tuple[Path, ...] = ()  # Further folders that hold its answers.
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # Notes on jury programs and validators that cannot run here.


@dataclass(frozen=True)
class Difference:
    """Where an output first goes wrong, and that part of each side's line."""

    line: int
    column: int
    expected: bytes
    got: bytes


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
    executable: str = ""  # The interpreter, where the run was under a Python.

    @property
    def failure(self) -> Result | None:
        return next((case for case in self.cases if case.verdict != Verdict.AC), None)
