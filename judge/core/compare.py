"""Is this output right, and where does it first differ? In bounded memory, whatever the size."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from judge.core.data import CHUNK, read_at
from judge.core.difference import locate
from judge.core.errors import InputError
from judge.core.model import Comparison, Difference

YES_OR_NO = re.compile(rb"(?i)(?<!\S)(?:yes|no)(?!\S)")
NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
RUN = re.compile(rb"\s+|\S+")
PIECE = {"tokens": re.compile(rb"\S+"), "words": re.compile(rb"\S+|\n")}  # Otherwise it is a RUN.
MILDER = ("lines", "tokens", "float:1e-9", "float:1e-6", "float:1e-4", "float:1e-3")
SPACE = b" \t\n\r\f\v"
NOT_SPACE = bytes(byte for byte in range(256) if byte not in SPACE)
Offsets = tuple[int, int]


def parse(text: str) -> Comparison:
    """The comparison that `exact`, `strict`, `lines`, `tokens` or `float:EPS` names."""
    for spaces in ("exact", "strict", "lines", "tokens"):
        if text == spaces:
            return Comparison(spaces)
    kind, _, tolerance = text.partition(":")
    if kind == "float" and NUMBER.fullmatch(tolerance.encode()) and (eps := float(tolerance)) >= 0:
        if eps >= 1:
            hint = "a tolerance is below 1, such as float:1e-6"
            raise InputError(f"`{text}` would accept 0 in place of every number; {hint}")
        return Comparison("tokens", absolute=eps, relative=eps)
    raise InputError(f"unknown comparison `{text}`; use exact, strict, lines, tokens or float:1e-6")


def _common(left: bytes, right: bytes) -> int:
    """The length of the common prefix."""
    low = 0
    high = min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if left[low:middle] == right[low:middle] else (low, middle - 1)
    return low


def _first_byte(expected: BinaryIO, got: BinaryIO) -> int | None:
    offset = 0
    while (left := read_at(expected, offset, CHUNK)) == (right := read_at(got, offset, CHUNK)):
        if len(left) < CHUNK:
            return None
        offset += len(left)
    return offset + _common(left, right)


def _end_of_text(file: BinaryIO, end: int) -> int:
    """`end`, moved back over whitespace."""
    while end > 0:
        start = max(0, end - CHUNK)
        if text := read_at(file, start, end - start).rstrip():
            return start + len(text)
        end = start
    return 0


def _compared_size(file: BinaryIO, how: Comparison) -> int:
    """Return the size of the file without the whitespace at its end that does not count."""
    size = file.seek(0, os.SEEK_END)
    if how.spaces == "exact":
        return size
    if how.spaces == "strict":
        return size - 1 if size and read_at(file, size - 1, 1) == b"\n" else size
    return _end_of_text(file, size)


class Pieces:
    """A file as lists of tokens, with the gaps between them if the comparison looks at those."""

    def __init__(self, file: BinaryIO, how: Comparison, start: int) -> None:
        self.file = file
        self.how = how
        self.start = start
        self.block = b""
        self.piece = PIECE.get(how.spaces, RUN)
        self.end = _compared_size(file, how)

    def __iter__(self) -> Iterator[list[bytes]]:
        while self.start < self.end:
            block = read_at(self.file, self.start, min(CHUNK + 1, self.end - self.start))
            whole = block
            if len(block) > CHUNK:  # Its last run may go on: leave that for the next block.
                whole = block.rstrip(SPACE if block[-1] in SPACE else NOT_SPACE)
            self.block = block = whole or block[:CHUNK]
            if self.how.ignore_case == "yes-no":
                block = YES_OR_NO.sub(lambda word: word[0].lower(), block)
            elif self.how.ignore_case:
                block = block.lower()
            if self.how.spaces == "lines":
                *lines, last = block.split(b"\n")
                block = b"\n".join([*map(bytes.rstrip, lines), last])
            pieces = block.split() if self.how.spaces == "tokens" else self.piece.findall(block)
            is_whole = whole or (self.how.spaces == "words" and block.isspace())
            if pieces:  # The mark tells a part of a giant token from a token that ends here.
                yield pieces if is_whole else [pieces[0] + b" more"]
            self.start += len(self.block)
        self.block = b""

    def offset(self, index: int) -> int:
        """Return the offset of the piece with this index in the latest list."""
        match = next(islice(self.piece.finditer(self.block), index, None), None)
        return self.start + match.start() if match else self.end


def _close(expected: bytes, got: bytes, how: Comparison) -> bool:
    tolerant = how.absolute is not None or how.relative is not None
    if not (tolerant and NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
        return False
    if how.exact_integers and expected.lstrip(b"+-").isdigit():
        rounds_to_it = Comparison(absolute=0.5)
        if not _close_in_decimal(expected, got, rounds_to_it):
            return False
    want = float(expected)
    have = float(got)
    allowed = max(how.absolute or 0, (how.relative or 0) * abs(want))
    rounding = 1e-15 * (abs(want) + abs(have))
    return abs(have - want) + rounding < allowed or _close_in_decimal(expected, got, how)


def _close_in_decimal(expected: bytes, got: bytes, how: Comparison) -> bool:
    """Slower, but it tells apart numbers that round to one float, such as large integers."""
    import decimal

    traps = [decimal.InvalidOperation, decimal.Overflow, decimal.Underflow]
    wide = decimal.Context(100, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX, traps=traps)
    with decimal.localcontext(wide):
        try:
            texts = (
                expected.decode(),
                got.decode(),
                repr(how.absolute or 0),
                repr(how.relative or 0),
            )
            want, have, absolute, relative = map(decimal.Decimal, texts)
            return abs(have - want) <= max(absolute, relative * abs(want))
        except decimal.DecimalException:
            return False


def _first_piece(expected: BinaryIO, got: BinaryIO, how: Comparison, same: int) -> Offsets | None:
    # The first `same` bytes agree, so start at the end of the last whole token among them.
    window = read_at(got, max(0, same - CHUNK), min(same, CHUNK))
    settled = window.rstrip(NOT_SPACE).rstrip()
    start = same - len(window) + len(settled) if settled else 0
    sides = Pieces(expected, how, start), Pieces(got, how, start)
    lefts, rights = map(iter, sides)
    left: list[bytes] = []
    right: list[bytes] = []
    i = j = 0
    while True:
        if i == len(left):
            left = next(lefts, [])
            i = 0
        if j == len(right):
            right = next(rights, [])
            j = 0
        count = min(len(left) - i, len(right) - j)
        if count == 0:
            return (sides[0].offset(i), sides[1].offset(j)) if left or right else None
        if left[i : i + count] != right[j : j + count]:
            for k, (want, have) in enumerate(zip(left[i:], right[j:], strict=False)):
                if want != have and not _close(want, have, how):
                    return sides[0].offset(i + k), sides[1].offset(j + k)
        i = i + count
        j = j + count


def compare(expected: BinaryIO, got: BinaryIO, how: Comparison) -> tuple[Difference | None, bool]:
    """The first difference, if any, and whether the outputs differ in whitespace only."""
    same = _first_byte(expected, got)
    if same is None:
        return None, False
    offsets = (same, same) if how == Comparison() else _first_piece(expected, got, how, same)
    if offsets is None:
        return None, False
    loose = replace(how, spaces="tokens")
    only_spaces = how != loose and _first_piece(expected, got, loose, same) is None
    return locate(expected, got, offsets), only_spaces


def options_that_accept(expected: BinaryIO, got: BinaryIO, how: Comparison) -> str:
    """The mildest options that would pass an output that `how` rejects, if there are any."""
    same = _first_byte(expected, got) or 0
    modes = {"": how} | {
        f"--compare {name}": replace(parse(name), ignore_case=how.ignore_case, exact_integers=True)
        for name in MILDER
    }

    def accepts(mode: Comparison) -> bool:
        return _first_piece(expected, got, mode, same) is None

    if accepts(replace([*modes.values()][-1], ignore_case=True)):
        for flag, mode in modes.items():
            if flag and accepts(mode):
                return flag
            if accepts(replace(mode, ignore_case=True)):
                return f"{flag} --ignore-case".strip()
    return ""
