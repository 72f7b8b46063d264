"""Reading a shape from its text. docs/shapes.md describes the language."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import data
from judge.core.config import MAX_DEPTH
from judge.core.errors import InputError
from judge.shapes.formula.formulas import Origin, constant
from judge.shapes.formula.printer import quoted
from judge.shapes.model import (
    ONCE,
    Body,
    Either,
    Element,
    Line,
    Range,
    Repeat,
    Shape,
    first_field,
    first_words,
    numbered_rows,
)
from judge.shapes.rules.history import require_history_fits
from judge.shapes.rules.rule import Rule
from judge.shapes.syntax import shape_text
from judge.shapes.syntax.field_parser import NAME, read_length, read_line
from judge.shapes.syntax.formula_parser import Visible
from judge.shapes.syntax.rule_parser import read_rule
from judge.shapes.syntax.shape_text import OUTPUT_HEADS, QUOTED, TextLine

FOR = re.compile(rf"for\s++({NAME})\s++in\b")
UNTIL = re.compile(rf"\buntil\s++(end|{QUOTED})\s*+$")
UNCOUNTED = Range(constant(1), constant(20, Origin.GUESS))  # The rows of `repeat until end:`.
Names = ChainMap[str, Visible]


def _for_head(line: TextLine, scope: Names) -> Repeat:
    match = FOR.match(line.text)
    assert match
    numbers = read_length(line.text[match.end() :].removesuffix(":"), scope)
    if numbers.exact or numbers.low.fields or not line.text.endswith(":"):
        raise ValueError("write it as `for i in 1..n:`, with a plain number first")
    return numbered_rows(match[1], numbers.low.constant, numbers.high, line.number)


def _repeat_head(line: TextLine, scope: Names, uncounted: Range) -> Repeat:
    text = line.text
    head = text.removeprefix("repeat").removesuffix(":").strip()
    if not head or not text.endswith(":"):
        raise ValueError('write `repeat n:`, `repeat until end:` or `repeat until "0 0":`')
    until = None
    if match := UNTIL.search(head):
        until = "" if match[1] == "end" else shape_text.unquoted(match[1])
        head = head[: match.start()].strip()
    count = read_length(head.removesuffix(" times"), scope) if head else uncounted
    if until is None and not count.exact:
        raise ValueError('a number of times that varies needs `until end` or `until "0"`')
    return Repeat(count, (), until, line.number)


class BlockReader:
    uncounted = UNCOUNTED
    may_end_in_other_branch = False  # The last branch of `either` then needs no word of its own.

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.waiting = list(lines)[::-1]
        self.number = 1  # Of the line that is being read.

    def _take(self) -> TextLine:
        line = self.waiting.pop()
        self.number = line.number
        return line

    def _inner(self, head: TextLine, scope: Names, depth: int) -> Body:
        if not self.waiting or self.waiting[-1].indent <= head.indent:
            raise ValueError(f"`{head.text}` needs indented lines below it")
        body = self.block(scope, depth + 1)
        self.number = head.number
        return body

    def _repeat(self, head: TextLine, scope: Names, depth: int) -> Repeat:
        is_numbered = FOR.match(head.text)
        repeat = (
            _for_head(head, scope) if is_numbered else _repeat_head(head, scope, self.uncounted)
        )
        inner = scope.new_child()
        if repeat.index:
            inner[repeat.index.name] = Visible(repeat.index)
        repeat = replace(repeat, body=self._inner(head, inner, depth))
        require_history_fits(repeat)
        for name, each in inner.maps[0].items():
            is_free = name not in scope or scope[name].is_gathered
            if is_free and each.field is not repeat.index:
                scope[name] = Visible(each.field, each.repeat or repeat)
        return repeat

    def _goes_on_with_or(self, head: TextLine) -> bool:
        if not self.waiting:
            return False
        return self.waiting[-1].text == "or:" and self.waiting[-1].indent == head.indent

    def _either(self, head: TextLine, scope: Names, depth: int) -> Either:
        branches: list[Body] = []
        seen: set[str] = set()
        while True:
            branches.append(self._inner(head, scope.new_child(), depth))
            words = first_words(branches[-1])
            is_other = self.may_end_in_other_branch and not self._goes_on_with_or(head)
            if not (words or is_other) or seen.intersection(words):
                raise ValueError('each branch starts with a word of its own, such as "1" or "add"')
            seen.update(words)
            for word in words:
                scope[quoted(word)] = Visible(first_field(branches[-1]))
            if not self._goes_on_with_or(head):
                return Either(tuple(branches))
            head = self._take()

    def _statement(self, line: TextLine, scope: Names, depth: int, earlier: Body) -> Element:
        if re.match(r"repeat\b", line.text) or FOR.match(line.text):
            return self._repeat(line, scope, depth)
        if line.text == "either:":
            return self._either(line, scope, depth)
        if re.match(r"where\b", line.text):
            return read_rule(line, scope, first_field(earlier) if first_words(earlier) else None)
        return self._values(line, scope)

    def _values(self, line: TextLine, scope: Names) -> Line:
        return read_line(line, scope)

    def block(self, scope: Names, depth: int = 0) -> Body:
        if depth > MAX_DEPTH:
            raise ValueError(f"nested more than {MAX_DEPTH} deep, the limit")
        body: list[Element] = []
        indent = self.waiting[-1].indent if self.waiting else 0
        while self.waiting and (self.waiting[-1].indent >= indent or not depth):
            line = self._take()
            if line.indent != indent:
                raise ValueError("it is not indented like the lines before it")
            body.append(self._statement(line, scope, depth, tuple(body)))
        if all(isinstance(statement, Rule) for statement in body):
            raise ValueError("a line of values is needed, such as `n: 1..100`")
        return tuple(body)


def two_parts(text: str) -> tuple[list[TextLine], list[TextLine]]:
    """Return the lines of the input's shape, and those from the line `output:` on."""
    lines = list(shape_text.lines_of(text))
    start = next((i for i, line in enumerate(lines) if line.text in OUTPUT_HEADS), len(lines))
    return lines[:start], lines[start:]


def read(text: str, where: object = "the shape") -> Shape:
    lines, of_output = two_parts(text)
    reader = BlockReader(lines)
    try:
        top = Repeat(ONCE, reader.block(ChainMap()))
        require_history_fits(top)
    except ValueError as error:
        raise InputError(f"{where}, line {reader.number}: {error}") from None
    if of_output:
        text = "".join(line + "\n" for line in text.split("\n")[: of_output[0].number - 1])
    return Shape(top, Origin.USER, text)


def read_file(path: Path) -> Shape:
    return read(data.read_text(path), path)
