"""What a stress run found."""

from dataclasses import dataclass
from pathlib import Path

from judge.core.model import Result, Verdict
from judge.stress.model import LegalBy, OracleName, ShrinkStatus


@dataclass(frozen=True, kw_only=True)
class Smallest:
    """The smallest failing input that was found, and what says that it is legal."""

    result: Result
    input: bytes
    answer: bytes | None
    input_file: Path
    answer_file: Path | None
    legal_by: LegalBy
    shrinking: ShrinkStatus
    saved: bool = False  # It is one of the problem's cases now.
    shape: str = ""  # What was assumed, if that is only an inferred shape.
    is_shape_read: bool = False  # That shape is from a statement, but for its guesses.
    guessed: tuple[str, ...] = ()  # The input's fields whose bounds the statement did not give.


@dataclass(frozen=True, kw_only=True)
class Failure:
    verdict: Verdict
    result: Result
    oracle: OracleName = "run"
    doubt: str | None = None  # Why the program may be right all the same.
    input: bytes | None = None  # None if nothing compiles, or the generator made none that fails.
    answer: bytes | None = None
    input_file: Path | None = None
    answer_file: Path | None = None
    original_bytes: int = 0
    flaky: bool = False  # The program passed this very input in another run.
    shrinking: ShrinkStatus = "cut short"
    saved: bool = False
    stored_case: str = ""  # The name of the problem's own case that it was shrunk from, if any.
    is_last: bool = False  # It comes from the file's last failing input, and no search was made.
    smallest: Smallest | None = None
    family: str = ""  # The name of the family of inputs that found it, if any.
    found_in: str = ""  # That input, before it was shrunk: "a path, with n = 200,000".
    growth: str = ""  # For a time-out, how the time grows, where the measurements are clear.
    undefined: str = ""  # If only sanitizers show the failure: what the usual build does.

    @property
    def certain(self) -> bool:
        """True if a sure oracle found it, on an input that is known to be legal."""
        return self.verdict != Verdict.JE and self.doubt is None

    @property
    def minimal(self) -> bool:
        """The input was edited until no edit made it smaller."""
        return self.shrinking == "finished"


@dataclass(frozen=True)
class Stress:
    seed: int
    tried: int
    seconds: float
    failure: Failure | None
    runtime: str = ""
    interrupted: bool = False
    drawn: int = 0  # How many of the cases came from a shape.
    shape: str = ""  # That shape, if it was inferred.
    checked: bool = True  # False if there were no answers, or the reference failed to give some.
    not_checked: str = ""  # Which outputs were not checked, if only some were.
    compared_part: str = ""  # What was checked of each output, if that was not all of it.
    needs_checker: bool = False  # Several answers are right, and nothing tells them from others.
    lacks_reference: bool = False
    compared: int = 0  # Of the cases tried, those whose output was checked.
    tests_compared: int = 0  # The tests within those.
    covered: str = ""  # Which small tests were all compared: "every test with n <= 6".
    dropped: int = 0  # Those that were illegal, or that a helper failed on.
    stored_passed: int = 0  # Of the problem's own cases, which are not among those tried.
    stored_left_out: int = 0
    # With no failure, how large the compared inputs were: "n up to 20, values up to 20". If no
    # output was checked, it is of the inputs that were run.
    reach: str = ""
    reach_only_run: str = ""  # How large all inputs were, if some that were only run went further.
    skipped: tuple[str, ...] = ()  # The stages that were left out, each with its reason.
    slowest: str = ""  # With no failure, the time and memory of the slowest drawn input.
    is_shape_read: bool = False  # `shape` is from a statement, but for its guesses.
    guessed: tuple[str, ...] = ()  # Its fields whose bounds the statement did not give.
    unread: tuple[str, ...] = ()  # The statement's sentences that may restrict the input further.
    has_validator: bool = False  # Or a saved shape. Either has the last word over a statement.
