"""What a stress run found, and the files that keep it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from judge import data
from judge.model import Result, Verdict


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    result: Result
    input: bytes | None = None  # None if no input was made, as when nothing compiles.
    answer: bytes | None = None
    input_file: Path | None = None
    answer_file: Path | None = None
    original_bytes: int = 0
    flaky: bool = False  # The program passed this very input in another run.
    minimal: bool = False  # Shrinking ran to its end.
    saved: bool = False


@dataclass(frozen=True)
class Stress:
    seed: int
    tried: int
    seconds: float
    failure: Failure | None
    runtime: str = ""
    interrupted: bool = False


def keep(folder: Path, given: bytes, answer: bytes | None) -> tuple[Path, Path | None]:
    """Write a case under a name made from its input, so that saving it twice keeps one."""
    stem = hashlib.sha256(given).hexdigest()[:10]
    paths = folder / f"{stem}.in", folder / f"{stem}.ans"
    if answer is not None:  # First, so that a kill never leaves an input without its answer.
        data.write(answer, paths[1])
    data.write(given, paths[0])
    return paths[0], None if answer is None else paths[1]
