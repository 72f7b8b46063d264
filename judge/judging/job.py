"""A job is one program on one case, with all that is needed to judge it on any machine."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core.model import Data, Difference, Excerpts, Limits, Usage
from judge.core.problem import Case, FileRules, OutputJudge
from judge.core.values import frozen
from judge.core.verdict import Ruling
from judge.languages.invoke import Invocation
from judge.languages.program import Program

if TYPE_CHECKING:
    from judge.problems.statement.givens import Givens

DEFAULT_OUTPUT_MIB = 8  # As in the ICPC package format.


@frozen
class Rules:
    """All that judging needs to know of a problem."""

    limits: Limits
    judged_by: OutputJudge[Program]
    files: FileRules = FileRules()
    hidden: tuple[str, ...] = ()  # Paths that the program must not read.
    passes: int = 1  # The most that a checker may ask for.
    warm: bool = False  # A Python script is forked from a running interpreter.
    transcript: bool = False  # The conversation with an interactor is recorded.
    records_last_words: bool = False  # Its end is, for a case that fails.
    records_stderr: bool = False  # Of an accepted case too.
    records_output: bool = False  # The result of an accepted case holds its whole output.
    keep_in: Path | None = None  # A folder for the whole input and output, if the case fails.
    # Asked only once an output differs from its answer, since reading a statement takes time.
    givens: Callable[[], "Givens"] | None = None


@frozen
class Job:
    program: Program
    rules: Rules
    case: Case

    @property
    def is_warm(self) -> bool:
        return self.rules.warm and self.program.language.can_run_warm

    def cold(self) -> "Job":
        return replace(self, rules=replace(self.rules, warm=False))

    @property
    def shown_to_checker(self) -> Program | None:
        """The submission, if the problem's checker or interactor may read its files."""
        return self.program if self.rules.files.is_shown_to_checker else None

    @property
    def given_files(self) -> tuple[tuple[str, Data], ...]:
        """What is put in the program's working folder for this case."""
        name = self.rules.files.input
        if not name:
            return self.case.files
        return (*self.case.files, (name, self.case.input))


@frozen
class Pass:
    """One start of a job's program."""

    job: Job
    how: Invocation  # With the limits at which it is stopped, which allow some overrun.
    limits: Limits  # Those by which it is judged.


@frozen
class Outcome:
    """What a pass used, and the ruling on its limits and its output."""

    usage: Usage
    ruling: Ruling
    scratch: Path  # Its working folder.
    difference: Difference | None = None
    transcript: bytes = b""
    output: bytes = b""  # What it printed, if that was not compared or is to be recorded.
    hint: str = ""  # The option under which the output would pass.
    files: tuple[Path, ...] = ()  # Where the input, the answer and the output were kept.
    excerpts: Excerpts | None = None
    departure: Difference | None = None  # From the answer, if a checker rejected the output.
    cause: str = ""
    was_slowed: bool = False  # It is TLE, perhaps only since it was recorded.
