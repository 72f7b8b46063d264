"""The values of a stress run: an input, the program's run on it, and what is made of both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from judge.core.model import Result, Verdict
from judge.core.problem import Case
from judge.problems.generators.choices import Choice
from judge.shapes.generate.families import Family
from judge.shapes.model import Shape
from judge.shapes.tables import Table

LARGE_BYTES = 10_000  # A brute force may well give out on a legal input of this size.
SIZE = "size"  # The site of the one choice that the judge makes for a generator module.

Tape = Sequence[Choice]
OracleName = Literal["run", "checker", "answer", "fixed part", "output rule", "itself"]
ShrinkStatus = Literal["finished", "cut short", "not possible", "needs answers"]
LegalBy = Literal[
    "validator", "stored case", "given", "generator", "shape", "statement", "inferred shape"
]


class Provenance(Enum):
    """Where an input came from."""

    STORED = auto()
    GIVEN = auto()  # To `judge shrink`.
    GENERATOR = auto()
    DRAWN = auto()
    EDITED = auto()


class Fault(NamedTuple):
    """Why an input could not be made, answered or checked. It is never the program's doing."""

    culprit: Literal["generator", "shape", "reference", "validator", "machine"]
    message: str
    timed_out: bool = False
    is_overload: bool = False  # The input was large, or the reference ran out of memory or stack.

    @property
    def is_beyond_reference(self) -> bool:
        return self.timed_out or self.is_overload


@dataclass(frozen=True)
class Candidate:
    """An input, with whatever is known of it."""

    input: bytes
    answer: bytes | None = None
    tape: tuple[Choice, ...] = ()  # The generator's choices, if they were recorded.
    index: int = 0  # Which of its source's cases it is, or came from.
    provenance: Provenance = Provenance.EDITED
    fault: Fault | None = None
    shape: Shape | None = None  # By which it was drawn or edited.
    family: Family | None = None  # That it was drawn from, unless each field had its own style.
    stored: Case | None = None  # The problem's own case that it is, with that case's flags.
    table: Table | None = None  # Its values, while it is edited by its shape.
    focus: float | None = None  # How far through the answer the output first differs, 0 to 1.
    is_run_only: bool = False  # It gets no answer, so only a run that fails can show anything.
    has_reference_answer: bool = False
    tests: int = 1  # How many small tests were packed into it.
    largest_test: bytes = b""  # Of those, as an input by itself.

    @property
    def is_pack(self) -> bool:
        return self.tests > 1

    @property
    def hardest_part(self) -> bytes:
        """What shows whether a brute force can answer it."""
        return self.largest_test if self.is_pack else self.input

    @property
    def is_drawn(self) -> bool:
        return self.provenance is Provenance.DRAWN

    @property
    def is_made_by_judge(self) -> bool:
        """True if it was drawn or edited, in this run or in the one that saved it."""
        if self.stored:
            return self.stored.is_drawn
        return self.provenance in (Provenance.DRAWN, Provenance.EDITED)

    @property
    def is_the_problems_own(self) -> bool:
        """True for an input of the problem's generator, and for one of its stored cases."""
        return not self.is_made_by_judge and self.provenance is not Provenance.GIVEN

    @property
    def is_large(self) -> bool:
        return len(self.input) > LARGE_BYTES


@dataclass(frozen=True)
class Legal:
    by: LegalBy


@dataclass(frozen=True)
class InDoubt:
    why: str


@dataclass(frozen=True)
class Illegal:
    why: str


Standing = Legal | InDoubt | Illegal


class Execution(NamedTuple):
    """One run of the program, before an oracle has seen it."""

    result: Result  # AC if it kept the limits, and no interactor objected.
    output: bytes | None = None  # None if the run failed, or an interactor read the output.


@dataclass(frozen=True)
class Trial:
    """What a run of the program showed."""

    candidate: Candidate  # With its answer, if it has one.
    result: Result
    oracle: OracleName | None = None  # The one that decided. None if none could tell.
    assumption: str = ""  # What a failure rests on, if the oracle is not sure of it.
    standing: Standing = InDoubt("the input's legality was not checked")
    why_dropped: str = ""  # Why the case says nothing about the program, if it does not.
    reference_fault: Fault | None = None  # Why a legal input was only run.

    @property
    def is_failure(self) -> bool:
        """True for JE too."""
        return self.result.verdict != Verdict.AC and not self.why_dropped

    @property
    def is_fault(self) -> bool:
        return self.is_failure and self.result.verdict == Verdict.JE

    @property
    def has_broken_limit(self) -> bool:
        """A failure of this kind needs a large input, so any other is of more use."""
        return self.result.verdict in (Verdict.TLE, Verdict.MLE)

    @property
    def needs_answers(self) -> bool:
        """True if no other input can be shown to fail in this way without its answer."""
        is_wrong = self.result.verdict in (Verdict.WA, Verdict.PE)
        return is_wrong and self.oracle not in ("output rule", "itself")

    @property
    def is_compared(self) -> bool:
        is_usable = not self.why_dropped and not self.is_fault
        return is_usable and self.oracle in ("answer", "checker", "fixed part")

    @property
    def doubt(self) -> str:
        """Why a failure may not be the program's fault. It is empty for a certain one."""
        if self.assumption:
            return self.assumption
        return "" if isinstance(self.standing, Legal) else self.standing.why

    @property
    def program_seconds(self) -> float | None:
        """Its CPU time. That is unknown for a case that passed in a batch, or was not run."""
        return self.result.cpu_seconds if self.result.wall_seconds else None

    def dropped(self, why: str) -> "Trial":
        return replace(self, why_dropped=why)


def faulty(candidate: Candidate, fault: Fault) -> Trial:
    """Return the JE for an input on which something other than the program failed."""
    result = Result("stress", Verdict.JE, message=fault.message, input=candidate.input)
    oracle: OracleName = "answer" if fault.culprit == "reference" else "run"
    return Trial(replace(candidate, fault=fault), result, oracle)


def with_focus(trial: Trial) -> Candidate:
    """Return the candidate, marked with the place where its output first goes wrong."""
    candidate = trial.candidate
    difference = trial.result.difference
    lines = (candidate.answer or b"").count(b"\n")
    if not difference or not lines:
        return candidate
    middle_of_line = min(difference.expected_line, lines) - 0.5
    return replace(candidate, focus=middle_of_line / lines)


def as_case(candidate: Candidate, usual: Case) -> Case:
    """Return the candidate as a case. A new input has the flags of `usual`."""
    return replace(candidate.stored or usual, input=candidate.input, answer=candidate.answer or b"")
