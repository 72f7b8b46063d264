"""Where two outputs differ, with enough of each around that place for a person to read."""

import io
from itertools import islice
from typing import BinaryIO

from judge.core.data import CHUNK, ELLIPSIS, read_at
from judge.core.model import Difference, Lines

# Bytes of context around a difference.
BEFORE = 30
AFTER = 50
LINES_AROUND = 2
LINE_BYTES = 80
WINDOW = 1 << 16


def _context(file: BinaryIO, offset: int) -> tuple[bytes, bytes]:
    """The part of a line just before `offset`, and that from there on."""
    before = read_at(file, max(0, offset - BEFORE - 1), min(offset, BEFORE + 1)).rpartition(b"\n")[
        2
    ]
    after, newline, _ = read_at(file, offset, AFTER + 1).partition(b"\n")
    before = before if len(before) <= BEFORE else ELLIPSIS + before[1:]
    return before, (after + newline if len(after) <= AFTER else after[:-1] + ELLIPSIS)


def _line_at(file: BinaryIO, offset: int) -> tuple[int, int]:
    """The number of the line, and where it starts."""
    line = 1
    line_start = 0
    for start in range(0, offset, CHUNK):
        chunk = read_at(file, start, min(CHUNK, offset - start))
        line += chunk.count(b"\n")
        line_start = start + chunk.rfind(b"\n") + 1 if b"\n" in chunk else line_start
    return line, line_start


def _around(file: BinaryIO, line: int, line_start: int) -> Lines:
    """The start of that line and of its neighbours, as far as they lie near."""
    window = read_at(file, max(0, line_start - WINDOW), min(line_start, WINDOW))
    before = io.BytesIO(window).readlines()[int(line_start > WINDOW) :][-LINES_AROUND:]
    after = list(islice(io.BytesIO(read_at(file, line_start, WINDOW)), LINES_AROUND + 1))
    lines = (
        text if len(text) <= LINE_BYTES else text[:LINE_BYTES] + ELLIPSIS for text in before + after
    )
    return tuple(enumerate(lines, line - len(before)))


def locate(expected: BinaryIO, got: BinaryIO, offsets: tuple[int, int]) -> Difference:
    theirs = _line_at(expected, offsets[0])
    line, line_start = _line_at(got, offsets[1])
    before, after = _context(got, offsets[1])
    expected_before, expected_after = _context(expected, offsets[0])
    return Difference(
        line,
        offsets[1] - line_start + 1,
        expected_before + expected_after,
        before + after,
        got_before=before,
        around=(_around(expected, *theirs), _around(got, line, line_start)),
        expected_line=theirs[0],
        expected_before=expected_before,
    )
