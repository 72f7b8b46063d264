"""What an oracle is, and the four things that it can say."""

import io
from dataclasses import dataclass, replace
from typing import Protocol

from judge.core import data, excerpts
from judge.core.model import Difference, Result
from judge.core.verdict import Ruling
from judge.execution.pool import Worker
from judge.stress.model import Candidate, Execution, OracleName


@dataclass(frozen=True)
class Right:
    pass


@dataclass(frozen=True)
class Wrong:
    result: Result  # The verdict, and why.
    assumption: str = ""  # What it rests on, if the program may be right after all.
    oracle: OracleName | None = None  # If it is another than the one that says so.


@dataclass(frozen=True)
class CannotTell:
    pass


@dataclass(frozen=True)
class Failed:
    """The oracle itself, or the machine, failed. That is JE."""

    why: str


Opinion = Right | Wrong | CannotTell | Failed


class Oracle(Protocol):
    @property
    def name(self) -> OracleName: ...

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion: ...


def rejected(
    candidate: Candidate, run: Execution, ruling: Ruling, place: Difference | None
) -> Result:
    """Return the result of a run whose output is wrong, with excerpts from around `place`."""
    files = map(io.BytesIO, [candidate.input, candidate.answer or b"", run.output or b""])
    given, answer, output = files
    return replace(
        run.result,
        verdict=ruling.verdict,
        message="\n".join(filter(None, [ruling.message, run.result.message])),
        input=data.excerpt(candidate.input),
        excerpts=excerpts.of_failure(given, answer, output, place),
        share=ruling.share,
        points=ruling.points,
    )
