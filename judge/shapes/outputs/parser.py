"""From the text of an output to the answer for each test.

An output is read word by word, since sites do not mind where its lines break.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from judge.shapes.inputs.parser import SHOWN_LETTERS, parse
from judge.shapes.model import (
    Body,
    Either,
    Element,
    Field,
    Line,
    Range,
    Repeat,
    Words,
    first_words,
)
from judge.shapes.outputs.model import ANYTHING, OutputShape, label_of
from judge.shapes.tables import Outer, Table, outer_value, rows_of

WHOLE_NUMBER = re.compile(rb"[+-]?\d+")
REAL_NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,4})?")
MAX_INT_DIGITS = 4000  # Python refuses to make an int of many more.


class Span(NamedTuple):
    """The words of an output that are one value of a field."""

    field: Field
    start: int
    end: int


@dataclass
class Answer:
    """What an output has for one test, as far as it could be read."""

    given: Outer  # The values of the test.
    start: int  # The index of its first word.
    values: Outer = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)


class Misfit(Exception):
    """The output does not have the shape's layout, at the word with this index."""

    def __init__(self, why: str, at: int, *, is_past_end: bool = False) -> None:
        super().__init__(why)
        self.at = at
        self.is_past_end = is_past_end


class _UnknownRest(Exception):
    """The shape says nothing of what follows in this answer."""


class ParsedOutput(NamedTuple):
    words: list[bytes]
    answers: list[Answer]  # They are fewer than the tests if the end of one is not known.
    misfit: Misfit | None  # It is in the last of the answers.


def tests_of(shape: OutputShape, given: bytes) -> list[Outer]:
    """Return the values of each test of an input. Raises Mismatch if it has another layout."""
    if not shape.input:
        return [{}]
    (whole,) = rows_of(parse(shape.input, given), {})
    known = whole.known
    if not shape.tests:
        return [known]
    return [row.known for row in rows_of(known[shape.tests], known)]


def _shown(word: bytes) -> str:
    return repr(word[:SHOWN_LETTERS].decode(errors="replace"))


class _Cursor:
    def __init__(self, output: bytes, *, minds_lines: bool) -> None:
        self.words = output.split()
        self.minds_lines = minds_lines
        self.line_starts = {0, *accumulate(len(line.split()) for line in output.split(b"\n"))}
        self.at = 0
        self.spans: list[Span] = []
        self.is_last_answer = False

    @property
    def next_word(self) -> str:
        word = self.words[self.at] if self.at < len(self.words) else b""
        return word.decode(errors="replace").lower()

    def _number(self, field: Field, kind: Range, word: bytes) -> int | Decimal:
        if not (REAL_NUMBER if kind.places else WHOLE_NUMBER).fullmatch(word):
            what = "a number" if kind.places else "a whole number"
            raise Misfit(f"{field.name} is {_shown(word)}, which is not {what}", self.at)
        return Decimal(word.decode()) if kind.places or len(word) > MAX_INT_DIGITS else int(word)

    def _choice(self, field: Field, kind: Words, word: bytes) -> str:
        for choice in kind.choices:
            if choice.lower() == self.next_word:
                return choice
        raise Misfit(f"{_shown(word)} stands in place of {label_of(field)}", self.at)

    def _item(self, field: Field) -> Any:
        if self.at == len(self.words):
            raise Misfit(f"the output ends where {label_of(field)} is expected", self.at)
        word = self.words[self.at]
        value: Any = word.decode(errors="replace")
        if isinstance(field.kind, Range):
            value = self._number(field, field.kind, word)
        elif isinstance(field.kind, Words) and field.kind.choices:
            value = self._choice(field, field.kind, word)
        self.at += 1
        return value

    def _length(self, length: Range, known: Outer) -> int:
        formula = length.low
        try:
            value = int(formula.function(*(outer_value(each, known) for each in formula.fields)))
        except (ArithmeticError, TypeError, ValueError):
            raise _UnknownRest from None
        if value < 0:
            raise Misfit(f"the count {formula.text} is negative", self.at - 1)
        return value

    def _value(self, field: Field, known: Outer) -> Any:
        if field.count:
            return [self._item(field) for _ in range(self._length(field.count, known))]
        is_string = len(field.lengths) == 1 and field.lengths[0].exact
        is_empty_string = is_string and not self._length(field.lengths[0], known)
        return None if is_empty_string else self._item(field)

    def _line(self, line: Line, known: Outer) -> None:
        for each in line.fields:
            start = self.at
            known[each] = self._value(each, known)
            self.spans.append(Span(each, start, self.at))

    def _stands_alone(self, branch: Body, *, is_outermost: bool) -> bool:
        """A number such as -1 may also start a solution, and is then followed by more."""
        assert isinstance(branch[0], Line)
        words = [each.kind for each in branch[0].fields if isinstance(each.kind, Words)]
        end = self.at + len(words)
        found = [word.decode(errors="replace") for word in self.words[self.at : end]]
        if len(found) < len(words) or len(branch) > 1:
            return len(branch) > 1
        if not all(word in kind.choices for word, kind in zip(found, words, strict=True)):
            return False
        if not self.minds_lines:
            return True
        if is_outermost and self.is_last_answer:
            return end == len(self.words)
        return end in self.line_starts

    def _branch(self, either: Either, *, is_outermost: bool) -> Body:
        others = [branch for branch in either.branches if not first_words(branch)]
        is_number = WHOLE_NUMBER.fullmatch(self.next_word.encode())
        for branch in either.branches:
            is_its_word = self.next_word in map(str.lower, first_words(branch))
            may_be_a_value = is_number and others
            if is_its_word and (
                not may_be_a_value or self._stands_alone(branch, is_outermost=is_outermost)
            ):
                return branch
        if others:
            return others[0]
        words = " or ".join(word for branch in either.branches for word in first_words(branch))
        if self.at == len(self.words):
            raise Misfit(f"the output ends where {words} is expected", self.at)
        raise Misfit(f"{_shown(self.words[self.at])} stands in place of {words}", self.at)

    def _table(self, repeat: Repeat, outer: Outer) -> Table:
        table: Table = {part: [] for part in repeat.parts}
        count = len(self.words) if repeat.until == "" else self._length(repeat.count, outer)
        for _ in range(count):
            if repeat.until == "" and self.at == len(self.words):
                break
            start = self.at
            row = dict(outer)
            self.read(repeat.body, row)
            for part, column in table.items():
                column.append(row.get(part))
            if self.at == start:  # Its rows are empty, and there may be ever so many.
                raise _UnknownRest
        return table

    def read(self, body: Iterable[Element], known: Outer, *, is_outermost: bool = False) -> None:
        """Add the values of one pass through `body` to `known`."""
        for element in body:
            if element is ANYTHING:
                raise _UnknownRest
            if isinstance(element, Line):
                self._line(element, known)
            elif isinstance(element, Repeat):
                known[element] = self._table(element, known)
            elif isinstance(element, Either):
                self.read(self._branch(element, is_outermost=is_outermost), known)


def _headings(shape: OutputShape, cursor: _Cursor) -> list[int]:
    """Find the lines that start with a word such as YES, if every answer starts with one."""
    either = shape.body[0]
    if not isinstance(either, Either) or not all(map(first_words, either.branches)):
        return []
    words = {word.lower().encode() for each in either.branches for word in first_words(each)}
    starts = (at for at in sorted(cursor.line_starts) if at < len(cursor.words))
    found = [at for at in starts if cursor.words[at].lower() in words]
    return found if all(word.isalpha() for word in words) and found[:1] == [0] else []


def _read_answers(
    shape: OutputShape, tests: Sequence[Outer], cursor: _Cursor, answers: list[Answer]
) -> None:
    headings = None
    for number, given in enumerate(tests, 1):
        answer = Answer(given, cursor.at, dict(given))
        answers.append(answer)
        cursor.spans = answer.spans
        cursor.is_last_answer = number == len(tests)
        try:
            cursor.read(shape.body, answer.values, is_outermost=True)
        except _UnknownRest:
            headings = _headings(shape, cursor) if headings is None else headings
            if len(headings) != len(tests) or cursor.is_last_answer:
                return
            cursor.at = headings[number]
    if cursor.at < len(cursor.words):
        why = f"the output goes on after its end, with {_shown(cursor.words[cursor.at])}"
        raise Misfit(why, cursor.at, is_past_end=True)


def parse_output(
    shape: OutputShape, tests: Sequence[Outer], output: bytes, *, minds_lines: bool = True
) -> ParsedOutput:
    """With `minds_lines`, a -1 is a whole answer only where it ends its line."""
    cursor = _Cursor(output, minds_lines=minds_lines)
    answers: list[Answer] = []
    try:
        _read_answers(shape, tests, cursor, answers)
    except Misfit as misfit:
        return ParsedOutput(cursor.words, answers, misfit)
    return ParsedOutput(cursor.words, answers, None)
