"""Dividing the answer to an input of many tests into a part for each test."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from judge.shapes.inputs.multitest import Tests
from judge.shapes.model import Mismatch
from judge.shapes.outputs.model import OutputShape
from judge.shapes.outputs.parser import parse_output, tests_of

# With fewer tests, a count of lines may fit by chance: it does so once in as many tries.
MIN_TESTS_FOR_A_COUNT = 10
NUMBERED = re.compile(rb"[A-Za-z][A-Za-z ]*#?\s*(\d+)\b")  # As in "Case #3:".
HEADING = re.compile(rb"(?i)((?:case|test|scenario|data ?set)[a-z ]*#? *)\d+")
VERDICT_WORD = re.compile(rb"(?i)\s*(yes|no|possible|impossible)\s*")
Starts = list[int]  # The index of the line at which each part starts, and then the line count.


def _by_headings(lines: Sequence[bytes]) -> Iterator[Starts]:
    """Yield the divisions in which each part starts with its number or with YES or NO."""
    numbered: Starts = []
    for index, line in enumerate(lines):
        heading = NUMBERED.match(line)
        if heading and heading[1] == b"%d" % (len(numbered) + 1):
            numbered.append(index)
    yield [*numbered, len(lines)]
    yield [*(i for i, line in enumerate(lines) if VERDICT_WORD.fullmatch(line)), len(lines)]


def _by_blank_lines(lines: Sequence[bytes]) -> Starts:
    after_blank = (index + 1 for index, line in enumerate(lines[:-1]) if not line.strip())
    return [0, *after_blank, len(lines)]


def _by_counts(tests: Tests, line_count: int) -> Iterator[Starts]:
    """Yield the divisions with equally many lines for each test, or with one for each query."""
    count = tests.count
    if line_count % count == 0:
        yield list(range(0, line_count + 1, line_count // count))
    first_lines = [tests.lines[start].split() for start in tests.starts[:-1]]
    for column in zip(*first_lines, strict=False):
        if all(word.isdecimal() and len(word) <= len(str(line_count)) for word in column):
            yield [0, *accumulate(map(int, column))]
    lengths = [end - start for start, end in pairwise(tests.starts)]
    other_lines = (sum(lengths) - line_count) // count
    if min(lengths) >= other_lines:
        yield [0, *accumulate(length - other_lines for length in lengths)]


def _by_shape(shape: OutputShape | None, tests: Tests, lines: Sequence[bytes]) -> Starts:
    """Return the starts of as many parts as the shape can read."""
    if not shape or not shape.tests:
        return []
    try:
        values = tests_of(shape, tests.input(0, tests.count))
    except Mismatch:
        return []
    parsed = parse_output(shape, values, b"".join(lines))
    word_starts = [each.start for each in parsed.answers]
    if parsed.misfit and parsed.misfit.is_past_end:
        word_starts.append(parsed.misfit.at)
    words_above = accumulate((len(line.split()) for line in lines), initial=0)
    line_of = {words: index for index, words in enumerate(words_above)}
    return [line_of[start] for start in word_starts] if line_of.keys() >= {*word_starts} else []


def part_starts(
    tests: Tests, lines: Sequence[bytes], shape: OutputShape | None = None
) -> Starts | None:
    """Return the one division of the answer's lines that fits the tests, if there is just one."""

    def fits(starts: Starts) -> bool:
        return len(starts) == tests.count + 1 and starts[0] == 0 and starts[-1] == len(lines)

    if len(lines) == tests.count:
        return list(range(len(lines) + 1))
    by_shape = [*_by_shape(shape, tests, lines), len(lines)]
    marked = next(filter(fits, [*_by_headings(lines), by_shape, _by_blank_lines(lines)]), None)
    if marked or tests.count < MIN_TESTS_FOR_A_COUNT:
        return marked
    fitting = set(map(tuple, filter(fits, _by_counts(tests, len(lines)))))
    return list(fitting.pop()) if len(fitting) == 1 else None


def leading_part_starts(tests: Tests, lines: Sequence[bytes], shape: OutputShape | None) -> Starts:
    """Divide an answer that is cut off, or has more tests. The last start ends the whole parts."""
    headed = (starts[:-1] for starts in _by_headings(lines))
    divisions = [_by_shape(shape, tests, lines), *headed]
    return next((starts for starts in divisions if starts[:1] == [0] and starts[1:]), [0])


def parts_of(lines: Sequence[bytes], starts: Starts) -> list[bytes]:
    return [b"".join(lines[start:end]) for start, end in pairwise(starts)]


def joined(parts: Sequence[bytes]) -> bytes:
    """Return the answer that has these parts. Headings such as "Case #3" are numbered anew."""
    parts = [part if part.endswith(b"\n") or not part else part + b"\n" for part in parts]
    headings = [HEADING.match(part) for part in parts]
    numbered = []
    for number, (part, heading) in enumerate(zip(parts, headings, strict=True), 1):
        if not heading:
            return b"".join(parts)
        numbered.append(b"%s%d%s" % (heading[1], number, part[heading.end() :]))
    return b"".join(numbered)
