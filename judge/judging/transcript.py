"""What a submission and an interactor said to each other."""

from collections import deque
from collections.abc import Iterable

from judge.core.data import ELLIPSIS

MAX_START_BYTES = 1 << 16  # More than anyone reads on a terminal.
LAST_LINES = 12
MAX_LINE_BYTES = 200
Piece = tuple[bytes, bytes]  # The speaker's mark, and what one read gave.


def _lines(pieces: Iterable[Piece]) -> list[bytes]:
    lines: list[bytes] = []
    for mark, words in pieces:
        for line in words.splitlines(keepends=True):
            is_open = bool(lines) and not lines[-1].endswith(b"\n")
            if is_open and lines[-1].startswith(mark):
                lines[-1] += line
                continue
            if is_open:
                lines[-1] += b"\n"
            lines.append(mark + line)
    return lines


class Transcript:
    def __init__(self) -> None:
        self.count = 0  # Of the pieces.
        self._start: list[Piece] = []
        self._start_bytes = 0
        self._end: deque[Piece] = deque(maxlen=8 * LAST_LINES)  # A line may come in pieces.

    def add(self, mark: bytes, words: bytes) -> None:
        self.count += 1
        self._end.append((mark, words))
        if self._start_bytes < MAX_START_BYTES:
            self._start.append((mark, words))
            self._start_bytes += len(words)

    def end(self) -> bytes:
        lines = _lines(self._end)
        is_whole = self.count == len(self._end) and len(lines) <= LAST_LINES
        last = (
            line[:MAX_LINE_BYTES] + ELLIPSIS + b"\n" if line[MAX_LINE_BYTES:] else line
            for line in lines[-LAST_LINES:]
        )
        return (b"" if is_whole else ELLIPSIS + b"\n") + b"".join(last)

    def whole(self) -> bytes:
        """Of a long conversation, return the start and the end."""
        start = b"".join(_lines(self._start))
        return start if self.count == len(self._start) else start.rstrip(b"\n") + b"\n" + self.end()
