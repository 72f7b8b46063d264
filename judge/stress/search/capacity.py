"""What the reference can answer in time. A brute force may be slow in a count or in a value."""

import math
from typing import NamedTuple

HEAD_BYTES = 4096  # The start of an input shows how long its numbers are.


class Size(NamedTuple):
    words: int
    longest: int  # The digits or letters of its longest word.


def size_of(given: bytes) -> Size:
    words = given.count(b" ") + given.count(b"\n")
    return Size(words, max(map(len, given[:HEAD_BYTES].split()), default=0))


class Capacity:
    """A time-out lowers the limit to halfway between that input and the largest answered one."""

    def __init__(self) -> None:
        self.has_answered = False
        self.answered = Size(1, 1)
        self.most_words = math.inf
        self.most_longest = math.inf
        self.too_slow: list[Size] = []  # Those that were large only in both at once.

    def allows(self, given: bytes) -> bool:
        size = size_of(given)
        if size.words > self.most_words or size.longest > self.most_longest:
            return False
        return not any(
            size.words >= each.words and size.longest >= each.longest for each in self.too_slow
        )

    def note_answer(self, given: bytes) -> None:
        size = size_of(given)
        self.has_answered = True
        self.answered = Size(*map(max, self.answered, size))

    def note_time_out(self, given: bytes) -> None:
        size = size_of(given)
        answered = self.answered
        if size.words > 2 * answered.words:
            self.most_words = min(self.most_words, math.isqrt(size.words * answered.words))
        elif size.longest > answered.longest:
            self.most_longest = min(self.most_longest, (size.longest + answered.longest) // 2)
        else:
            self.too_slow.append(Size(size.words * 3 // 4, (size.longest + 1) // 2))
