"""A problem, whatever format it came from, as frozen values. Nothing here does I/O."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from judge.core.model import Comparison, Data, Limits, Style, helper_limits
from judge.core.scoring import Group
from judge.core.values import frozen, frozen_by_keyword

P = TypeVar("P")
Q = TypeVar("Q")
SHAPE_FILE = "shape.txt"
SAMPLE_NAME = re.compile(r"(?i)(sample|example)s?(?![^\W\d_])")  # Not "sampler".
# The name of a saved failure says where it came from, unless a generator or the user gave it.
DRAWN_PREFIX = "drawn-"
GUESS_PREFIX = "guess-"
NO_ANSWER = "it has no answer file, so nothing can be compared"


class Credit(NamedTuple):
    """How a checker's points count on one case of a scored problem."""

    worth: float | None = None  # The most that it may give, if there is a most.
    unit: Literal["points", "percent", "share"] = "points"
    partial: Literal["allowed", "required", "refused", "ignored"] = "allowed"


class Generated(NamedTuple):
    """The command that prints a case's input."""

    program: "Source"
    args: tuple[str, ...]
    file: str = ""  # It writes many inputs, each to a file, and this is the case's.
    is_tidied: bool = False  # Needless spaces and outer blank lines are removed, as Polygon does.


@frozen
class Case:
    name: str
    input: Data
    answer: Data | None
    fault: str = ""  # Why the case could not be made.
    comparison: Comparison | None = None  # In place of the problem's.
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, Data], ...] = ()  # Laid in the submission's working folder.
    checker_args: tuple[str, ...] = ()
    checker_name: str = ""  # Of a problem's several checkers, the only one that judges this case.
    validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()  # By name; "" is for all.
    validator_env: tuple[tuple[str, str], ...] = ()
    credit: Credit | None = None  # None: it passes only with full credit.
    same_as: str = ""  # An earlier case with the same data, which groups name in its place.
    generated: Generated | None = None  # Until it is made, `input` is empty.
    feedback: tuple[tuple[str, bytes], ...] = ()  # What the checker left in the pass before.
    published: tuple[str, str] | None = None  # The SHA-256 of its input and answer on its site.

    def why_not_judged(self, *, interactive: bool) -> str:
        """Why the case cannot be judged, if it cannot. An interactor needs no answer."""
        return self.fault or (NO_ANSWER if self.answer is None and not interactive else "")

    @property
    def is_sample(self) -> bool:
        return bool(SAMPLE_NAME.match(self.name))

    @property
    def is_saved_failure(self) -> bool:
        return self.name.startswith(("regression/", "secret/regression/"))

    @property
    def is_drawn(self) -> bool:
        """True for a saved failure that the judge drew or edited, and which may prove illegal."""
        file_name = self.name.rpartition("/")[2]
        return self.is_saved_failure and file_name.startswith((DRAWN_PREFIX, GUESS_PREFIX))


@frozen
class LazyCase:
    """A case that is made only when its turn comes."""

    name: str
    make: Callable[[], Case]


def made(case: Case | LazyCase) -> Case:
    return case.make() if isinstance(case, LazyCase) else case


@frozen_by_keyword
class BuildOptions:
    """How the user, or a site, wants a source built."""

    flags: tuple[str, ...] = ()  # Added to the language's own.
    site_flags: tuple[str, ...] | None = None  # In place of the language's own.
    stack_mib: int | None = None  # For a runtime that has a stack of its own.
    # A checked build has sanitizers, and also the slow checks of the C++ library.
    mode: Literal["plain", "sanitized", "checked", "debugger"] = "plain"
    is_local: bool = False  # LOCAL is defined, and ONLINE_JUDGE is not.
    keeps_streams: bool = False  # A freopen that the site would not call does nothing.
    # What it may use: no library; the folders that are named for all, as by -I; also its own.
    library: Literal["none", "shared", "own"] = "shared"
    off_limits: tuple[Path, ...] = ()  # Answers, and other people's programs.


@frozen
class Source:
    """A program as it was given: one file, or a folder."""

    path: Path
    name: str
    language: str | None = None
    entry: str | None = None
    helper: bool = False  # It may use the code beside it, or build itself.
    style: Style = "auto"  # Its calling convention, if it checks, interacts or validates.
    ignored: tuple[str, ...] = ()  # Files in its folder that are no part of it.
    options: BuildOptions = BuildOptions()
    reads: tuple[tuple[str, Path], ...] = ()  # Files for its working folder, by their names there.

    def with_options(self, **changes: Any) -> "Source":
        return replace(self, options=replace(self.options, **changes))


@frozen
class BuildRules:
    """What a problem asks of the sources of its solutions, and adds to them."""

    include: Path | None = None  # Holds, for each language, files to add.
    languages: tuple[str, ...] = ()  # The ICPC codes of those allowed; none means all.
    code_kib: float | None = None
    limits: Limits = Limits(60, 2048, 1024, 61)
    graders: tuple[Path, ...] = ()  # For each language, the program that calls it; and headers.
    solution_name: str = "solution"  # What a grader calls the solution's file.
    defines: tuple[str, ...] = ()  # Macros for C and C++.


@frozen
class FileRules:
    """How a solution may use the files in its working folder."""

    input: str = ""  # The input is offered in this file too.
    output: str = ""  # The output is taken from this file.
    writable: bool = True
    is_input_only_there: bool = False  # With an `input` file, standard input is then empty.
    is_shown_to_checker: bool = False  # Its own files lie in the checker's working folder too.


@frozen
class Checkers(Generic[P]):
    """Programs, as sources or built, that must all accept the output."""

    programs: tuple[P, ...]
    limits: Limits = helper_limits()


@frozen
class Interactor(Generic[P]):
    """A program that talks to the submission. If it accepts, any checkers then read its log."""

    program: P
    checkers: tuple[P, ...] = ()
    limits: Limits = helper_limits()

    @property
    def programs(self) -> tuple[P, ...]:
        return self.program, *self.checkers


@frozen
class MissingInteractor:
    """The problem is interactive, and cannot be judged until it is given an interactor."""

    checkers: tuple[Source, ...] = ()


OutputJudge = Comparison | Checkers[P] | Interactor[P]


def with_programs(judge: OutputJudge[P], change: Callable[[P, str], Q]) -> OutputJudge[Q]:
    """`judge` with each program replaced; `change` is also told the program's role."""
    if isinstance(judge, Comparison):
        return judge
    if isinstance(judge, Checkers):
        return Checkers(tuple(change(each, "checker") for each in judge.programs), judge.limits)
    checkers = tuple(change(each, "checker") for each in judge.checkers)
    return Interactor(change(judge.program, "interactor"), checkers, judge.limits)


def programs_of(judge: OutputJudge[P] | MissingInteractor) -> tuple[P, ...]:
    return judge.programs if isinstance(judge, Checkers | Interactor) else ()


@frozen
class Expectation:
    """A rule on the matching cases: each gets a permitted verdict, and one a required one."""

    permitted: frozenset[str]
    required: frozenset[str]
    cases: str = ".*"
    message: str = ""
    score: tuple[float, float] | None = None  # Its least and most, for the groups that match.
    overall: str = ""  # The verdict of a whole scored run, in ICPC terms, or "partial".
    part_is_ac: bool = False  # An output that earns a part of its points counts as AC.


@frozen
class JurySubmission:
    """A program whose verdict is known."""

    source: Source
    folder: str  # Such as "accepted".
    expectations: tuple[Expectation, ...]
    timed: str | None = None  # The cases on which it sets a derived time limit.


@frozen
class Timing:
    """How a time limit that is not given follows from the slowest accepted run."""

    multiplier: float
    resolution: float


@frozen
class About:
    """What people read."""

    title: str = ""
    credit: str = ""
    url: str = ""
    statement: Path | None = None
    editorial: Path | None = None


@frozen
class GeneratorFile:
    path: Path
    is_trusted: bool  # It is the user's own code, and may run unconfined.


@frozen
class Programs:
    """The programs that come with a problem, apart from those that judge an output."""

    reference: Source | None = None
    solutions: tuple[Source, ...] = ()  # What is judged when no file is named.
    submissions: tuple[JurySubmission, ...] = ()
    validators: tuple[Source, ...] = ()
    skipped: tuple[str, ...] = ()  # Notes on those that cannot run here.

    @property
    def accepted(self) -> list[Source]:
        """Every program that should be right, the reference first."""
        filed = (each.source for each in self.submissions if each.folder == "accepted")
        return list(dict.fromkeys(filter(None, (self.reference, *self.solutions, *filed))))


@frozen
class Scoring:
    top: Group
    grader: Source | None = None  # For the groups that have `grader_args`.
    lowest_wins: bool = False


class Chosen(NamedTuple):
    """What the user has chosen of the comparison. The statement may decide the rest."""

    numbers: bool = False
    letter_case: bool = False
    many_answers: bool | None = None


@frozen
class Problem:
    id: str
    root: Path
    about: About = About()
    cases: tuple[Case, ...] = ()  # The stored ones.
    missing: str = ""  # Why `cases` are not all of its cases, if they are not.
    limits: Limits = Limits()
    timing: Timing | None = None  # Set if the time limit is still to be derived.
    judged_by: OutputJudge[Source] | MissingInteractor = Comparison()
    chosen: Chosen = Chosen()
    scoring: Scoring | None = None
    passes: int = 1  # The most runs that the checker may ask for on one case.
    answered_by: Source | None = None  # Makes the answers that `cases` lack.
    build: BuildRules = BuildRules()
    files: FileRules = FileRules()
    generator: GeneratorFile | None = None
    random_cases: int | None = None  # How many it asks for in each run, if it says.
    programs: Programs = Programs()
    shape: Path | None = None  # Where its shape belongs, if not in its root.
    regression: Path | None = None  # Where a found failure is saved.
    filled_in: Path | None = None  # A copy of its programs, with its constants put in.
    private: tuple[Path, ...] = ()  # Further paths that hold its answers.
    notes: tuple[str, ...] = ()

    @property
    def shape_file(self) -> Path:
        return self.shape or self.root / SHAPE_FILE

    @property
    def interactive(self) -> bool:
        return isinstance(self.judged_by, Interactor | MissingInteractor)
