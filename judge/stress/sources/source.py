"""What every source of cases does, and how to get some cases from any of them."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import Protocol

from judge.execution.pool import Pool, Worker
from judge.stress.model import Candidate, Fault, Provenance, Tape, Trial

# The first cases are the smallest: ten each of the sizes 1 to 5.
SMALLEST_CASES = 50
CASES_PER_SIZE = 10
# After them come mostly small ones, which are quick and find most bugs.
SIZES = (2, 5, 3, 10, 1, 7, 4, 20, 2, 6, 3, 8, 4, 12, 2, 5, 3, 7, 4, 40) * 2 + (100,)
# What one task of `make_cases` makes at most, so that a caller who stops early wastes little.
CASES_AT_ONCE = 20
BYTES_AT_ONCE = 100_000
# Short rounds let a source learn early. Later ones are long, since workers idle as a round ends.
FIRST_ROUND_ENDS = (10, 40, 100, 200, 350, 600, 1000)
ROUND_CASES = 2000


class Recorder(Protocol):
    """Makes a generator's cases with their random choices on a tape, which can be edited."""

    def record(self, index: int) -> Candidate:
        """Make the case of that number, with its tape."""

    def replay(self, tape: Tape, index: int) -> Candidate:
        """Make a case from a tape."""


class CaseSource(Protocol):
    """A numbered series of cases, which may learn from the runs of earlier rounds.

    Cases are begun ahead of their runs, how far depends on -j, and some are begun twice. So that a
    seed repeats a run, a case may depend only on its number and on the rounds that have ended.
    """

    name: str
    gives_answers: bool = False
    starts_small: bool = False  # Its first cases are so small that they may well be equal.
    is_timed: bool = False  # Each case must run by itself, since a batch has only one time.
    recorder: Recorder | None = None
    seeds_to_shrink_by: int = 0  # How many further cases are worth a look for a shorter failure.
    weight: float = 1  # Its share of the work, beside other sources.
    is_slow: bool = False  # The size of its cases says too little about their time.
    is_exhausted: bool = False

    def round_from(self, start: int) -> Iterable[int]:
        """Return the numbers of the cases that are left in the round."""
        later_end = (start // ROUND_CASES + 1) * ROUND_CASES
        return range(start, next((end for end in FIRST_ROUND_ENDS if end > start), later_end))

    def begin(self, index: int) -> Candidate:
        """The part of making a case that belongs in the main thread."""

    def finish(self, worker: Worker, begun: Sequence[Candidate]) -> list[Candidate]:
        """The part that needs a worker. The list may end early, at a case with a fault."""
        return list(begun)

    def observe(self, trial: Trial) -> None:
        """Take note of a run. It is told of each case in order, dropped ones too."""
        return

    def end_round(self, seconds: float) -> None:
        """Act on what was observed. The end of a stage may have cut the round short."""
        return


def not_generated(index: int, why: str) -> Candidate:
    fault = Fault("generator", why)
    return Candidate(b"", index=index, provenance=Provenance.GENERATOR, fault=fault)


def size_of_case(index: int) -> int:
    if index < SMALLEST_CASES:
        return 1 + index // CASES_PER_SIZE
    return SIZES[index % len(SIZES)]


def make_cases(
    pool: Pool, source: CaseSource, indices: range, usual_bytes: int
) -> Generator[Candidate, None, None]:
    """These cases of the source, without running a program on them."""
    at_once = max(1, min(CASES_AT_ONCE, BYTES_AT_ONCE // (usual_bytes + 1)))
    parts = (indices[start : start + at_once] for start in range(0, len(indices), at_once))
    begun = ([source.begin(index) for index in part] for part in parts)
    try:
        with closing(pool.map(source.finish, begun, ahead=1)) as batches:
            for batch in batches:
                yield from batch
    finally:
        pool.abandon_tasks()
