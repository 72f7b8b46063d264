"""How long a stress run may search, and shrink."""

import math
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from judge.core import config
from judge.core.errors import InputError
from judge.core.notes import note
from judge.core.verdict import OVERRUN
from judge.execution.pool import Pool
from judge.stress.model import Trial

DEFAULT_SECONDS = 10
# With fewer small cases, a bug that one input in a hundred shows is too often missed.
MIN_SMALL_CASES = 1000
MIN_SMALL_TESTS = 20_000  # These will do too, where an input holds many.
MAX_OVERTIME_SECONDS = 20  # For those, or for a build, where the programs or the machine are slow.
GRACE_SECONDS = 0.5  # Enough for the batches that are under way at the deadline.
STALL_SECONDS = 3  # To wait so long for one case is worth a note: some program may be stuck.


@dataclass(frozen=True)
class Budget:
    count: int | None = None
    seconds: float | None = None
    shrink_seconds: float = 10

    def __post_init__(self) -> None:
        for name, value in ("count", self.count), ("seconds", self.seconds):
            if value is not None and not config.is_positive(min(value, config.LARGEST)):
                raise InputError(f"--{name} must be a number above 0, not {value}")
        if not self.shrink_seconds >= 0:
            raise InputError(f"--shrink-seconds must be 0 or more, not {self.shrink_seconds}")

    @property
    def max_cases(self) -> int:
        return self.count or sys.maxsize

    @property
    def is_default(self) -> bool:
        return not self.count and not self.seconds

    @property
    def search_seconds(self) -> float:
        if self.seconds:
            return self.seconds
        return math.inf if self.count else DEFAULT_SECONDS

    def grace_seconds(self, time_limit: float) -> float:
        """Unless the user sets the seconds, a slow case may go on until it shows its verdict."""
        return GRACE_SECONDS if self.seconds else GRACE_SECONDS + OVERRUN * time_limit


class Allowance(NamedTuple):
    """A stage ends once the whole search has tried so many cases, or at this time."""

    tried: int
    deadline: float


class Clock:
    """No case is begun after `deadline`, and those under way are cancelled a little later."""

    def __init__(
        self,
        seconds: float,
        grace_seconds: float = GRACE_SECONDS,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.seconds = seconds
        self.grace_seconds = grace_seconds
        self.now = now
        self.deadline = now() + seconds

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.now()

    @property
    def is_over(self) -> bool:
        return self.seconds_left <= 0

    @contextmanager
    def overtime(self, charged_seconds: float = 0) -> Iterator[float]:
        """Give the block more time, and yield its deadline. Only so many of its seconds count."""
        started = self.now()
        deadline = self.deadline
        self.deadline = started + charged_seconds + MAX_OVERTIME_SECONDS
        try:
            yield self.deadline
        finally:
            self.deadline = deadline + max(0, self.now() - started - charged_seconds)

    def in_time(
        self, pool: Pool, trials: Generator[Trial, None, None]
    ) -> Generator[Trial, None, None]:
        """The trials that end in time. Close this before any run that must not be cancelled."""
        cutoff = self.deadline + self.grace_seconds
        last = self.now()
        with pool.cancelling(cutoff - last), closing(trials):
            for trial in trials:
                now = self.now()
                if now >= cutoff:  # Its runs may have been cancelled, and then mean nothing.
                    if now - last > STALL_SECONDS:
                        note(f"the time ran out on a case that had taken {now - last:.0f} s")
                    return
                last = now
                yield trial
