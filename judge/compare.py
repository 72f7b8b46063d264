"""Is this output right, and where does it first differ? In bounded memory, whatever the size."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from judge.data import CHUNK, ELLIPSIS
from judge.errors import InputError
from judge.model import Comparison, Difference

BEFORE, AFTER = 30, 50  # Bytes of context around a difference.
NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
TOKEN, RUN = re.compile(rb"\S+"), re.compile(rb"\s+|\S+")
SPACE = b" \t\n\r\f\v"
NOT_SPACE = bytes(byte for byte in range(256) if byte not in SPACE)
Offsets = tuple[int, int]


def parse(text: str) -> Comparison:
    """The comparison that `exact`, `lines`, `tokens` or `float:EPS` names."""
    for spaces in ("exact", "lines", "tokens"):
        if text == spaces:
            return Comparison(spaces)
    kind, _, tolerance = text.partition(":")
    if kind == "float" and NUMBER.fullmatch(tolerance.encode()) and 0 <= float(tolerance) < 1e300:
        return Comparison("tokens", absolute=float(tolerance), relative=float(tolerance))
    raise InputError(f"unknown comparison `{text}`; use exact, lines, tokens or float:1e-6")


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _common(left: bytes, right: bytes) -> int:
    """The length of the common prefix."""
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if left[low:middle] == right[low:middle] else (low, middle - 1)
    return low


def _first_byte(expected: BinaryIO, got: BinaryIO) -> int | None:
    offset = 0
    while (left := _read(expected, offset, CHUNK)) == (right := _read(got, offset, CHUNK)):
        if len(left) < CHUNK:
            return None
        offset += len(left)
    return offset + _common(left, right)


def _end_of_text(file: BinaryIO, end: int) -> int:
    """`end`, moved back over whitespace."""
    while end > 0:
        start = max(0, end - CHUNK)
        if text := _read(file, start, end - start).rstrip():
            return start + len(text)
        end = start
    return 0


class Pieces:
    """A file as lists of tokens, with the gaps between them if the comparison looks at those."""

    def __init__(self, file: BinaryIO, how: Comparison, start: int) -> None:
        self.file, self.how, self.start, self.block = file, how, start, b""
        size = file.seek(0, 2)
        self.end = size if how.spaces == "exact" else _end_of_text(file, size)

    def __iter__(self) -> Iterator[list[bytes]]:
        while self.start < self.end:
            block = _read(self.file, self.start, min(CHUNK + 1, self.end - self.start))
            whole = block
            if len(block) > CHUNK:  # Its last run may go on: leave that for the next block.
                whole = block.rstrip(SPACE if block[-1] in SPACE else NOT_SPACE)
            self.block = block = whole or block[:CHUNK]
            block = block.lower() if self.how.ignore_case else block
            if self.how.spaces == "lines":
                *lines, last = block.split(b"\n")
                block = b"\n".join([*map(bytes.rstrip, lines), last])
            pieces = block.split() if self.how.spaces == "tokens" else RUN.findall(block)
            if pieces:  # The mark tells a part of a giant token from a token that ends here.
                yield pieces if whole else [pieces[0] + b" more"]
            self.start += len(self.block)
        self.block = b""

    def offset(self, index: int) -> int:
        """Where the piece with this index in the latest list starts."""
        pattern = TOKEN if self.how.spaces == "tokens" else RUN
        match = next(islice(pattern.finditer(self.block), index, None), None)
        return self.start + match.start() if match else self.end


def _close(expected: bytes, got: bytes, how: Comparison) -> bool:
    tolerant = how.absolute is not None or how.relative is not None
    if not (tolerant and NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
        return False
    want, have = float(expected), float(got)
    allowed = max(how.absolute or 0, (how.relative or 0) * abs(want))
    return math.isfinite(want) and abs(have - want) <= allowed


def _first_piece(expected: BinaryIO, got: BinaryIO, how: Comparison, same: int) -> Offsets | None:
    # The first `same` bytes agree, so start at the end of the last whole token among them.
    window = _read(got, max(0, same - CHUNK), min(same, CHUNK))
    settled = window.rstrip(NOT_SPACE).rstrip()
    start = same - len(window) + len(settled) if settled else 0
    sides = Pieces(expected, how, start), Pieces(got, how, start)
    lefts, rights = map(iter, sides)
    left: list[bytes] = []
    right: list[bytes] = []
    i = j = 0
    while True:
        if i == len(left):
            left, i = next(lefts, []), 0
        if j == len(right):
            right, j = next(rights, []), 0
        count = min(len(left) - i, len(right) - j)
        if count == 0:
            return (sides[0].offset(i), sides[1].offset(j)) if left or right else None
        if left[i : i + count] != right[j : j + count]:
            for k, (want, have) in enumerate(zip(left[i:], right[j:], strict=False)):
                if want != have and not _close(want, have, how):
                    return sides[0].offset(i + k), sides[1].offset(j + k)
        i, j = i + count, j + count


def _context(file: BinaryIO, offset: int) -> bytes:
    before = _read(file, max(0, offset - BEFORE - 1), min(offset, BEFORE + 1)).rpartition(b"\n")[2]
    after, newline, _ = _read(file, offset, AFTER + 1).partition(b"\n")
    before = before if len(before) <= BEFORE else ELLIPSIS + before[1:]
    return before + (after + newline if len(after) <= AFTER else after[:-1] + ELLIPSIS)


def _locate(expected: BinaryIO, got: BinaryIO, offsets: Offsets) -> Difference:
    line, line_start = 1, 0
    for start in range(0, offsets[1], CHUNK):
        chunk = _read(got, start, min(CHUNK, offsets[1] - start))
        line += chunk.count(b"\n")
        line_start = start + chunk.rfind(b"\n") + 1 if b"\n" in chunk else line_start
    column = offsets[1] - line_start + 1
    return Difference(line, column, _context(expected, offsets[0]), _context(got, offsets[1]))


def compare(expected: BinaryIO, got: BinaryIO, how: Comparison) -> tuple[Difference | None, bool]:
    """The first difference, if any, and whether the outputs differ in whitespace only."""
    same = _first_byte(expected, got)
    if same is None:
        return None, False
    offsets = (same, same) if how == Comparison() else _first_piece(expected, got, how, same)
    if offsets is None:
        return None, False
    loose = Comparison("tokens", how.ignore_case, how.absolute, how.relative)
    only_spaces = how != loose and _first_piece(expected, got, loose, same) is None
    return _locate(expected, got, offsets), only_spaces
