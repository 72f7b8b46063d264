"""How long a stress run may search, and shrink."""

import math
import sys
from dataclasses import dataclass

from judge.core import config
from judge.core.errors import InputError

DEFAULT_SECONDS = 10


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
    def most_cases(self) -> int:
        return self.count or sys.maxsize

    @property
    def search_seconds(self) -> float:
        if self.seconds:
            return self.seconds
        return math.inf if self.count else DEFAULT_SECONDS
