"""What is wrong with an output, as far as its shape and one right answer can show."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

from judge.core.compare import compare
from judge.core.difference import locate
from judge.core.model import MIB, Comparison, Difference
from judge.shapes.formula.formulas import Origin
from judge.shapes.inputs.checking import faults
from judge.shapes.model import Field, Mismatch, Words
from judge.shapes.outputs.model import OutputShape
from judge.shapes.outputs.parser import Answer, ParsedOutput, Span, parse_output, tests_of
from judge.shapes.tables import Outer

MAX_BYTES = 16 * MIB  # Of each of the three texts, which are held in memory as words.
WORD = re.compile(rb"\S+")


class Flaw(NamedTuple):
    oracle: Literal["fixed part", "output rule"]
    message: str
    doubt: str = ""  # Why the output may be right all the same.
    difference: Difference | None = None
    field: Field | None = None  # The fixed one that differs.


class _BrokenRule(NamedTuple):
    why: str
    number: int  # Of the test, from 1.


def _broken_rule(shape: OutputShape, parsed: ParsedOutput) -> _BrokenRule | None:
    if parsed.misfit:
        return _BrokenRule(str(parsed.misfit), len(parsed.answers))
    for number, answer in enumerate(parsed.answers, 1):
        table = {part: [answer.values.get(part)] for part in shape.answer.parts}
        try:
            fault = next(faults(shape.answer, table, answer.given, ()), None)
        except Mismatch:  # A bound has no value for this test.
            continue
        if fault:
            return _BrokenRule(fault[1], number)
    return None


def _kindest_reading(
    shape: OutputShape, tests: Sequence[Outer], output: bytes
) -> tuple[ParsedOutput, _BrokenRule | None]:
    """A right program may print the answers of all tests, and so each -1, on one line."""
    by_lines = parse_output(shape, tests, output)
    broken = _broken_rule(shape, by_lines)
    if broken:
        by_words = parse_output(shape, tests, output, minds_lines=False)
        if not _broken_rule(shape, by_words):
            return by_words, None
    return by_lines, broken


def _offset(text: bytes, index: int) -> int:
    word = next(islice(WORD.finditer(text), index, None), None)
    return word.start() if word else len(text)


def _in_test(number: int, tests: Sequence[Outer]) -> str:
    return f"test {number} of {len(tests)}: " if len(tests) > 1 else ""


class _FixedParts:
    """Compares the fixed fields of an output with those of an answer."""

    def __init__(
        self, shape: OutputShape, how: Comparison, expected: ParsedOutput, got: ParsedOutput
    ) -> None:
        self.shape = shape
        self.how = replace(how, spaces="tokens")
        self.expected = expected
        self.got = got

    def _are_equal(self, expected: Span, got: Span) -> bool:
        theirs = b" ".join(self.expected.words[expected.start : expected.end])
        own = b" ".join(self.got.words[got.start : got.end])
        return theirs == own or not compare(io.BytesIO(theirs), io.BytesIO(own), self.how)[0]

    def _has_another_word(self, theirs: int, own: int) -> bool:
        """False where the output has ended, or only its line breaks make a -1 seem a value."""
        word = self.got.words[own : own + 1]
        return bool(word) and word != self.expected.words[theirs : theirs + 1]

    def _in_answer(self, expected: Answer, got: Answer) -> tuple[Field, int, int] | None:
        """Once the two have other fields, as after a free count, nothing more is compared."""
        at = expected.start, got.start
        for theirs, own in zip_longest(expected.spans, got.spans):
            if not theirs or not own or theirs.field is not own.field:
                fields = (span.field for span in (theirs, own) if span)
                words = self.shape.fixed & self.shape.branch_words
                word = next((field for field in fields if field in words), None)
                return (word, *at) if word and self._has_another_word(*at) else None
            if own.field in self.shape.fixed and not self._are_equal(theirs, own):
                return own.field, theirs.start, own.start
            at = theirs.end, own.end
        return None

    def differences(self) -> Iterator[tuple[int, Field, int, int]]:
        """Yield the test's number, the field, and the index of the word on each side."""
        pairs = list(zip(self.expected.answers, self.got.answers, strict=False))
        is_division_sure = not self.expected.misfit and not self.got.misfit
        for number, pair in enumerate(pairs if is_division_sure else pairs[:1], 1):
            if found := self._in_answer(*pair):
                yield number, *found


def _why_fixed(field: Field) -> tuple[str, str]:
    """Return the message for a difference in the field, and any doubt of it."""
    if not isinstance(field.kind, Words) or field.name:
        return f"{field.name} differs, and is the same in every right answer", ""
    word = field.kind.choices[0]
    is_guess = field.kind.source is Origin.GUESS
    doubt = f"{word} is taken to mean that there is no solution" if is_guess else ""
    return f"{word} stands in every right answer or in none", doubt


def broken_rule(shape: OutputShape, given: bytes, output: bytes) -> str | None:
    """Say why an output does not fit. Raises Mismatch if the input has another layout."""
    broken = _broken_rule(shape, parse_output(shape, tests_of(shape, given), output))
    return broken.why if broken else None


def flaw_in(
    shape: OutputShape, how: Comparison, given: bytes, answer: bytes | None, output: bytes
) -> Flaw | None:
    """A rule that the answer breaks too is taken to be misread.

    Raises Mismatch if nothing could be checked.
    """
    if max(len(given), len(answer or b""), len(output)) > MAX_BYTES:
        raise Mismatch(f"it is larger than {MAX_BYTES // MIB} MiB")
    tests = tests_of(shape, given)
    got, broken = _kindest_reading(shape, tests, output)
    if answer is not None:
        expected, broken_by_answer = _kindest_reading(shape, tests, answer)
        for number, field, theirs, own in _FixedParts(shape, how, expected, got).differences():
            offsets = _offset(answer, theirs), _offset(output, own)
            difference = locate(io.BytesIO(answer), io.BytesIO(output), offsets)
            message, doubt = _why_fixed(field)
            return Flaw("fixed part", _in_test(number, tests) + message, doubt, difference, field)
        if broken_by_answer:
            return None
    if not broken:
        return None
    return Flaw("output rule", _in_test(broken.number, tests) + broken.why, shape.doubt)
