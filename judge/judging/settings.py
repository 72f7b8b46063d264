"""What a user may choose for a run."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from judge.core import config
from judge.core.errors import InputError
from judge.core.model import Style
from judge.core.notes import note
from judge.core.problem import BuildOptions, Source
from judge.core.values import frozen_by_keyword
from judge.execution.pool import Pool
from judge.languages.table import identify

# Anything above these is a slip of the finger, and would exhaust the machine.
MAX_RANDOM = 100_000
MAX_JOBS = 1024
RANDOM_SEEDS = 10**6  # Few enough digits to type again.


def random_seed() -> int:
    import random

    return random.randrange(RANDOM_SEEDS)


def check_limit(option: str, value: float | None) -> None:
    if value is not None and not config.is_positive(value):
        bounds = f"a number above 0 and at most {config.LARGEST}"
        raise InputError(f"{option} must be {bounds}, not {value}")


def _check_range(option: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{option} must be from {low} to {high}, not {value}")


@frozen_by_keyword
class Settings:
    """Each field is the command-line option of that name."""

    python: str | None = None
    language: str | None = None
    random: int | None = None
    seed: int | None = None
    case: tuple[str, ...] = ()
    jobs: int | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    compare: str | None = None
    checker: str | Path | None = None
    interactor: str | Path | None = None
    checker_style: Style = "auto"
    raw: bool = False
    sandbox: str = "auto"
    warm: bool = False
    transcript: bool = False
    fail_fast: bool = False
    ignore_case: bool = False
    many_answers: bool = False
    stderr: bool = False
    debug: bool = False
    flags: str | None = None

    def __post_init__(self) -> None:
        check_limit("--time-limit", self.time_limit)
        check_limit("--memory-limit", self.memory_limit)
        check_limit("--output-limit", self.output_limit)
        _check_range("--random", self.random, 0, MAX_RANDOM)
        _check_range("--jobs", self.jobs, 1, MAX_JOBS)
        if self.sandbox not in ("auto", "require", "off"):
            raise InputError(f"--sandbox must be auto, require or off, not {self.sandbox}")
        if self.compare and (self.checker or self.interactor):
            raise InputError("give only one of --compare and a checker or interactor")

    def pool(self) -> Pool:
        return Pool(self.jobs, self.sandbox)

    def source(self, path: str | Path) -> Source:
        """A program that the user names, and which may therefore use the code around it."""
        try:
            flags = tuple(shlex.split(self.flags or ""))
        except ValueError as error:
            raise InputError(f"--flags {self.flags}: {str(error).lower()}") from None
        options = BuildOptions(
            flags=flags, mode="sanitized" if self.debug else "plain", library="own"
        )
        source = Source(Path(path), str(path), self.language, options=options)
        identify(source)  # Refuses an unknown language at once.
        return source

    def check_build_options(self, sources: Sequence[Source]) -> None:
        """Object to --flags or --debug if no source's language has a use for it."""
        languages = list(map(identify, sources))
        if self.flags and not any("{flags}" in language.compile for language in languages):
            raise InputError(f"--flags does not apply: {languages[0].name} has no compiler flags")
        if self.debug and not any(language.sanitizer_flags for language in languages):
            note(f"{languages[0].name} has no sanitizers, so --debug only shows standard error")


def helper(path: str | Path) -> Source:
    """A checker, interactor, generator or reference that the user names."""
    source = Source(Path(path), str(path), helper=True, options=BuildOptions(library="own"))
    identify(source)  # Refuses an unknown language at once.
    return source
