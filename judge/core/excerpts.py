"""The lines of a failed case's input, answer and output that a person will want to read."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from judge.core.data import CHUNK, ELLIPSIS, EXCERPT
from judge.core.model import Difference, Excerpt, Excerpts

WHOLE = 40  # A file of no more lines is shown whole.
FIRST = 3
AROUND = 5
LAST = 2
LINE_BYTES = 100  # Where there are few lines, each may be longer.


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    return iter(lambda: file.read(CHUNK), b"")


def _count_lines(file: BinaryIO) -> int:
    count = 0
    last = b"\n"
    for last in _chunks(file):
        count += last.count(b"\n")
    return count + (not last.endswith(b"\n"))


def _numbers(count: int, places: Iterable[int]) -> list[int]:
    """Both ends and the lines near each place. With no place, more of the start."""
    near = {line for at in places if at for line in range(at - AROUND, at + AROUND + 1)}
    first = WHOLE if count <= WHOLE else FIRST if near else WHOLE // 2
    wanted = {*range(1, first + 1), *near, *range(count - LAST + 1, count + 1)}
    return sorted(line for line in wanted if 1 <= line <= count)


def _cut(line: bytes, most: int) -> bytes:
    if len(line) <= most:
        return line
    whole = (end for end in range(most, most - 4, -1) if line[end] & 0xC0 != 0x80)
    return line[: next(whole, most)] + ELLIPSIS  # Not in the middle of a UTF-8 character.


def _excerpt(file: BinaryIO, count: int, *places: int) -> Excerpt:
    lines = dict.fromkeys(_numbers(count, places), b"")
    first = 1
    most = max(LINE_BYTES, EXCERPT // (len(lines) or 1))
    for chunk in _chunks(file):
        last = first + chunk.count(b"\n")
        if here := [line for line in lines if first <= line <= last]:
            parts = chunk.split(b"\n", here[-1] - first + 1)
            for line in here:
                ending = b"\n" if line < last else b""
                lines[line] = (lines[line] + parts[line - first] + ending)[: most + 1]
        first = last
    return Excerpt(tuple((n, _cut(text, most)) for n, text in lines.items()), count, file.tell())


def _likely_input_lines(line: int, answer_lines: int, input_lines: int) -> tuple[int, ...]:
    """Where the question to a line of the answer stands: if the input is made of tests of one
    length, and if it ends with a query on each line."""
    if not line or answer_lines < 2:
        return ()
    line = min(line, answer_lines)
    in_proportion = 1 + (2 * line - 1) * input_lines // (2 * answer_lines)
    return in_proportion, max(0, input_lines - answer_lines + line)


def around_lines(file: BinaryIO, lines: range) -> Excerpt:
    """Return an excerpt around these lines, or around the first of them if they are many."""
    return _excerpt(file, _count_lines(file), *lines[:WHOLE])


def of_input(given: BinaryIO) -> Excerpts:
    return Excerpts(_excerpt(given, _count_lines(given)))


def of_failure(
    given: BinaryIO, answer: BinaryIO, output: BinaryIO, difference: Difference | None
) -> Excerpts:
    """Around the difference. Without one, both outputs around the last line that was printed."""
    input_lines, answer_lines, output_lines = map(_count_lines, (given, answer, output))
    if difference:
        expected = difference.expected_line
        got = difference.line
    else:
        expected = got = output_lines if WHOLE // 2 < output_lines < answer_lines else 0
    guessed = _likely_input_lines(expected, answer_lines, input_lines)
    is_guess = bool(guessed) and input_lines > WHOLE
    return Excerpts(
        _excerpt(given, input_lines, *guessed)._replace(is_guess=is_guess),
        _excerpt(answer, answer_lines, expected),
        _excerpt(output, output_lines, got),
    )
