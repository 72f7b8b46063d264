"""A random source that can record the choices a generator makes, and replay edited ones.

Whatever is replayed, each choice stays inside the range that the generator asked for. So every
replay is an input that the generator could have made, and is as legal as any of them.

A copy of this file runs beside users' generator scripts, so it imports only the standard library.
"""

import random
import sys
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple

FLOAT_STEPS = 1 << 53


class Choice(NamedTuple):
    site: str  # The lines of the generator that asked.
    value: int
    simplest: int  # The value in range that is nearest to 0.


class Overrun(BaseException):
    """A replay is stuck, as when it draws the same number again to find a different one."""


class Choices(random.Random):
    """Seeded alike, it draws what `random.Random` draws today, and will keep to that."""

    def __init__(self, seed: Any = None, *, record: bool = False) -> None:
        super().__init__(seed)
        self.tape: list[Choice] | None = [] if record else None
        self.queues: dict[str, deque[int]] | None = None
        self.most = 0

    def replay(self, tape: Sequence[Choice]) -> None:
        """Each site gets its own values back, so cutting some choices does not shift the rest."""
        self.tape = []
        self.queues = defaultdict(deque)
        self.most = 2 * len(tape) + 1000
        for site, value, _ in tape:
            self.queues[site].append(value)

    def _note(self, low: int, high: int, value: int) -> int:
        if self.tape is None:
            return value
        lines: list[int] = []
        frame: Any = sys._getframe(2)
        while frame and len(lines) < 3 and frame.f_code.co_name != "_enter_generator":
            if frame.f_code.co_filename not in (__file__, random.__file__):
                lines.append(frame.f_lineno)
            frame = frame.f_back
        site = str(lines)
        if self.queues is not None:
            if len(self.tape) > self.most:
                raise Overrun
            value = min(max(self.queues[site].popleft() if self.queues[site] else 0, low), high)
        self.tape.append(Choice(site, value, min(max(0, low), high)))
        return value

    def randint(self, a: int, b: int) -> int:
        count = b - a + 1
        if count < 1 or not isinstance(count, int):
            return super().randint(a, b)  # It has the right words for this.
        while (offset := super().getrandbits(count.bit_length())) >= count:
            pass
        return self._note(a, b, a + offset)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is not None and step == 1 and start < stop and isinstance(stop - start, int):
            return self.randint(start, stop - 1)
        return super().randrange(start, stop, step)

    def _randbelow(self, n: int) -> int:
        return self.randint(0, n - 1)

    def choice(self, seq: Any) -> Any:
        return seq[self.randint(0, len(seq) - 1) if len(seq) else 0]

    def shuffle(self, x: Any) -> None:
        for i in reversed(range(1, len(x))):
            j = i + self.randint(-i, 0)  # The simplest choice leaves the order as it is.
            x[i], x[j] = x[j], x[i]

    def random(self) -> float:
        return self._note(0, FLOAT_STEPS - 1, int(super().random() * FLOAT_STEPS)) / FLOAT_STEPS

    def getrandbits(self, k: int) -> int:
        return self._note(0, (1 << k) - 1, super().getrandbits(k))
