"""An input that holds many tests, taken apart."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.shapes.input_parser import Cursor, Text
from judge.shapes.model import Line, Mismatch, Repeat, Rule
from judge.shapes.tables import Outer


class Tests(NamedTuple):
    lines: Sequence[str]
    starts: Sequence[int]  # The line at which each test starts, and that after the last.
    until: str | None

    def text(self, first: int, end: int) -> bytes:
        lines = self.lines[self.starts[first] : self.starts[end]]
        return "".join(line + "\n" for line in lines).encode(errors="surrogateescape")

    def input(self, first: int, end: int) -> bytes:
        """A whole input with only these tests."""
        head = b"%d\n" % (end - first) if self.until is None else b""
        return head + self.text(first, end) + (f"{self.until}\n".encode() if self.until else b"")


def tests_in(top: Repeat, text: Text) -> Tests | None:
    """The tests, if the input is only a repeat, and perhaps its count."""
    *head, repeat = (each for each in top.body if not isinstance(each, Rule))
    if not isinstance(repeat, Repeat):
        return None
    is_counted = head and isinstance(head[0], Line) and head[0].fields == repeat.count.low.fields
    if len(head) != (repeat.until is None) or (
        head and not (is_counted and repeat.count.low.offset == 0)
    ):
        return None
    cursor, row = Cursor(text), Outer()
    with suppress(Mismatch):
        cursor.read(head, row)
        starts, count = (
            [cursor.at],
            cursor.length(repeat.count.low, row) if head else len(text.lines),
        )
        while len(starts) <= count and cursor.at < text.end - bool(repeat.until):
            cursor.read(repeat.body, dict(row))
            starts.append(cursor.at)
        return Tests(text.lines, starts, repeat.until)
    return None
