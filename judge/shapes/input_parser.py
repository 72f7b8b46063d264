"""From the text of an input to its table, and back."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any

from judge.shapes.model import (
    Either,
    Field,
    Formula,
    Line,
    Mismatch,
    Range,
    Repeat,
    Shape,
    Statement,
    Words,
)
from judge.shapes.tables import Outer, Table, for_each, rows

INTEGER = r"(?:0|-?[1-9][0-9]{0,999}+)"


def number_pattern(places: int) -> str:
    return rf"-?(?:0|[1-9][0-9]{{0,999}}+)(?:\.[0-9]{{1,{places}}}+)?" if places else INTEGER


def all_match(pattern: str, words: Iterable[str]) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{pattern}) )*+", " ".join([*words, ""])))


class Text:
    """An input, as lines and as words."""

    def __init__(self, content: bytes) -> None:
        self.lines = content.decode(errors="surrogateescape").removesuffix("\n").split("\n")
        self.lines_read = 0  # One by one, by all cursors: a measure of the work done on it.

    @cached_property
    def words(self) -> list[list[str]]:
        return list(map(str.split, self.lines))

    @cached_property
    def end(self) -> int:
        """The number of lines, without blank ones at the end."""
        return next((i + 1 for i in reversed(range(len(self.lines))) if self.words[i]), 0)


def first_words(branch: tuple[Statement, ...]) -> tuple[str, ...]:
    assert isinstance(branch[0], Line) and isinstance(branch[0].fields[0].kind, Words)
    return branch[0].fields[0].kind.choices


class Cursor:
    """A place in a text. It reads values as words; `parse` turns them into numbers afterwards."""

    def __init__(self, text: Text, at: int = 0) -> None:
        self.text, self.at = text, at

    def _fault(self, what: str) -> Mismatch:
        return Mismatch(f"line {self.at + 1}: {what}")

    def length(self, formula: Formula, row: Outer) -> int:
        try:
            length = int(formula.function(*[int(row[field]) for field in formula.fields]))
        except (ValueError, ArithmeticError):
            length = -1
        if length < 0:
            raise self._fault(f"`{formula.text}` is not a length here")
        return length

    def _line(self, line: Line, row: Outer) -> None:
        is_there = self.at < len(self.text.lines)
        self.text.lines_read += 1
        words, taken = self.text.words[self.at] if is_there else [], 0
        for field in line.fields:
            if field.count:
                exact = field.count.exact
                count = self.length(exact, row) if exact else max(0, len(words) - taken)
                row[field] = words[taken : taken + count]
                taken += count
            elif field.is_text and is_there:
                text = self.text.lines[self.at]
                row[field] = "".join(text.split(None, taken)[taken:]) if taken else text
                if not taken:
                    words = []
                taken = max(taken, len(words))
            elif isinstance(field.kind, Words) and field.kind.choices == ("",):
                row[field] = ""
            else:
                row[field] = words[taken] if taken < len(words) else ""
                taken += 1
        if taken == len(words) and is_there:
            self.at += 1
        elif taken:  # The line of an empty list may be left out.
            names = ", ".join(field.name for field in line.fields)
            found = f"it has {len(words)}" if is_there else "the input ends"
            raise self._fault(f"{taken} value{'s' * (taken > 1)} expected ({names}), but {found}")

    def read(self, body: Iterable[Statement], row: Outer) -> None:
        """Add the values of one pass through `body` to `row`."""
        for statement in body:
            if isinstance(statement, Line):
                self._line(statement, row)
            elif isinstance(statement, Repeat):
                row[statement] = self._table(statement, row)
            elif isinstance(statement, Either):
                word = "".join(self.text.words[self.at][:1]) if self.at < self.text.end else ""
                branch = next((b for b in statement.branches if word in first_words(b)), None)
                if branch is None:
                    raise self._fault(f"no branch of `either` starts with {word[:20]!r}")
                self.read(branch, row)

    def _columns(self, repeat: Repeat, count: int) -> Table | None:
        """The quick way, for rows that are each one line of single words."""
        line, block = repeat.statements[0], self.text.words[self.at : self.at + count]
        if not isinstance(line, Line) or line.fields != repeat.parts or len(block) < count:
            return None
        if any(f.count or f.is_text for f in line.fields) or {*map(len, block)} != {
            len(line.fields)
        }:
            return None
        self.at += count
        return {field: [words[i] for words in block] for i, field in enumerate(line.fields)}

    def _is_over(self, until: str) -> bool:
        if self.at >= self.text.end and until:
            raise self._fault(f"the input ends without the line {until!r}")
        return self.text.words[self.at] == until.split() if until else self.at >= self.text.end

    def _table(self, repeat: Repeat, outer: Outer) -> Table:
        until, table = repeat.until, dict[Any, list[Any]]({part: [] for part in repeat.parts})
        count = self.length(repeat.count.low, outer) if until is None else len(self.text.lines)
        if count > len(self.text.lines) + 1:
            raise self._fault(f"{count} rows expected, but the input has fewer lines than that")
        if until is None and (columns := self._columns(repeat, count)):
            return columns
        for _ in range(count):
            if until is not None and self._is_over(until):
                break
            self.read(repeat.body, row := dict(outer))
            for part, values in table.items():
                values.append(row.get(part))
        if until is not None and not self._is_over(until):
            raise self._fault("it does not fit the repeat")
        self.at += bool(until)
        return table


def words_of(top: Repeat, text: Text) -> Table:
    cursor, row = Cursor(text), Outer()
    cursor.read(top.body, row)
    if cursor.at < text.end:
        raise Mismatch(f"line {cursor.at + 1}: the input goes on after its end")
    return {part: [row.get(part)] for part in top.parts}


def tables_of(repeat: Repeat, tables: list[Table]) -> Iterable[tuple[Repeat, list[Table]]]:
    """This repeat and each within it, with all of its tables."""
    yield repeat, tables
    for inner in repeat.repeats:
        yield from tables_of(inner, [each for table in tables for each in table[inner] if each])


def words_in(field: Field, tables: list[Table]) -> list[Any]:
    found = [value for table in tables for value in table[field] if value is not None]
    return [word for value in found for word in value] if field.count else found


def to_numbers(field: Field, tables: list[Table], places: int) -> None:
    convert: Any = Decimal if places else int
    change = (lambda words: list(map(convert, words))) if field.count else convert
    for table in tables:
        table[field] = for_each(change, [table[field]])


def parse(shape: Shape, content: bytes) -> Table:
    """Raises Mismatch if the layout differs. Bounds and rules are not looked at."""
    top = words_of(shape.top, Text(content))
    for repeat, tables in tables_of(shape.top, [top]):
        for field in repeat.parts:
            if isinstance(field, Field) and isinstance(field.kind, Range):
                words, places = words_in(field, tables), field.kind.places
                if not all_match(pattern := number_pattern(places), words):
                    word = next(word for word in words if not re.fullmatch(pattern, word))
                    kind = f"a number of at most {places} places" if places else "a whole number"
                    raise Mismatch(f"{field.name} is {word[:20]!r}, which is not {kind}")
                to_numbers(field, tables, places)
    return top


def _shown(field: Field, values: list[Any]) -> list[Any]:
    show: Any = "{:f}".format if isinstance(field.kind, Range) and field.kind.places else str
    return for_each((lambda items: " ".join(map(show, items))) if field.count else show, [values])


def _texts(repeat: Repeat, table: Table) -> list[str]:
    """The text of each row."""
    pieces = []
    for each in repeat.statements:
        if isinstance(each, Line):
            cells = zip(*(_shown(field, table[field]) for field in each.fields), strict=True)
            pieces.append(["" if c[0] is None else " ".join(filter(None, c)) + "\n" for c in cells])
        elif isinstance(each, Repeat):
            end = [f"{each.until}\n"] if each.until else []
            pieces.append(["".join(_texts(each, t) + end) if t else "" for t in table[each]])
    texts = list(map("".join, zip(*pieces, strict=True))) if pieces[1:] else pieces[0]
    if repeat.until and rows(table) and any(t.startswith(f"{repeat.until}\n") for t in texts):
        raise Mismatch(f"a row starts with the line {repeat.until!r}, which ends the rows")
    if repeat.until == "" and texts and not texts[-1].strip():
        raise Mismatch("the last row is blank, and so would not be read")
    return texts


def dump(shape: Shape, table: Table) -> bytes:
    return _texts(shape.top, table)[0].encode(errors="surrogateescape")
