"""An input that holds many tests, taken apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.shapes.inputs.parser import Cursor, Text
from judge.shapes.model import Line, Mismatch, Repeat
from judge.shapes.rules.rule import Rule
from judge.shapes.tables import Outer


@dataclass(frozen=True)
class Tests:
    lines: Sequence[str]
    starts: Sequence[int]  # The line at which each test starts, and that after the last.
    until: str | None
    has_lengths: bool = True  # A test holds a list, a string or rows, whose length varies.

    @property
    def count(self) -> int:
        return len(self.starts) - 1

    @property
    def may_be_items(self) -> bool:
        """Single lines, or rows of one fixed size, may as well be items or queries as tests."""
        return not self.has_lengths or self.starts[-1] - self.starts[0] == self.count

    def text(self, first: int, end: int) -> bytes:
        lines = self.lines[self.starts[first] : self.starts[end]]
        return "".join(line + "\n" for line in lines).encode(errors="surrogateescape")

    def input(self, first: int, end: int) -> bytes:
        """A whole input with only these tests."""
        return self._framed(self.text(first, end), end - first)

    def each(self) -> list[bytes]:
        return [self.text(index, index + 1) for index in range(self.count)]

    def input_of(self, texts: Sequence[bytes]) -> bytes:
        """Return a whole input with a test for each of these texts."""
        return self._framed(b"".join(texts), len(texts))

    def _framed(self, body: bytes, count: int) -> bytes:
        head = b"%d\n" % count if self.until is None else b""
        tail = f"{self.until}\n".encode() if self.until else b""
        return head + body + tail


def _has_lengths(repeat: Repeat) -> bool:
    lengths = (length for part in repeat.parts for length in part.lengths)
    return any(length.fields or not length.exact for length in lengths)


def _split(head: list[Line], repeat: Repeat, text: Text, *, is_cut: bool) -> Tests:
    cursor = Cursor(text)
    row: Outer = {}
    cursor.read(head, row)
    count = cursor.length(repeat.count.low, row) if head else len(text.lines)
    end = text.end - 1 if repeat.until and not is_cut else text.end
    starts = [cursor.at]
    try:
        while len(starts) <= count and cursor.at < end:
            cursor.read(repeat.body, dict(row))
            starts.append(cursor.at)
    except Mismatch:
        if not is_cut:
            raise
    return Tests(text.lines, starts, repeat.until, _has_lengths(repeat))


def tests_in(top: Repeat, text: Text, *, is_cut: bool = False) -> Tests | None:
    """The tests, if the input is only a repeat, and perhaps its count.

    Of an input that `is_cut` off, they are those that are whole.
    """
    try:
        match [statement for statement in top.body if not isinstance(statement, Rule)]:
            case [Repeat(until=str()) as repeat]:
                return _split([], repeat, text, is_cut=is_cut)
            case [Line() as head, Repeat(until=None) as repeat]:
                count = repeat.count.low
                is_counted = head.fields == count.fields and count.offset == 0
                return _split([head], repeat, text, is_cut=is_cut) if is_counted else None
    except Mismatch:
        pass
    return None
