"""A picture of the input, as AtCoder gives it: `N M`, then `A_1 A_2 ... A_N`, and so on."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.shapes.formula.expressions import Node, Number, plus
from judge.statements.parse.maths import COMMON_WORDS, WORD, Maths
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import Symbol, as_symbol, field_name
from judge.statements.variables import Rows, Variable

PLACEHOLDER = re.compile(r"(?i)(test_?)?case|test|query|operation|op")
LONGEST_PLAIN_NAME = 3  # A longer word without a subscript is prose.
DOTS = re.compile(r"\.{2,}|:$")


class BlockLine(NamedTuple):
    symbols: list[Symbol]
    has_dots: bool
    sentence: Sentence


def _read_line(sentence: Sentence) -> BlockLine | None:
    text = sentence.text.replace("`", "")
    words = {word for word in WORD.findall(text) if len(word) <= LONGEST_PLAIN_NAME}
    maths = Maths(text, words - COMMON_WORDS)
    symbols = []
    has_dots = False
    at = 0
    while at < len(text):
        if text[at] == " ":
            at += 1
        elif dots := DOTS.match(text, at):
            has_dots = True
            at = dots.end()
        elif (found := maths.symbol(at)) and (symbol := as_symbol(found.node)):
            symbols.append(symbol)
            at = found.end
        else:
            return None
    return BlockLine(symbols, has_dots, sentence)


def is_picture(sentence: Sentence) -> bool:
    """True for a line of the picture of an input. Such a line has only names and dots."""
    line = _read_line(sentence) if sentence.section == "input" else None
    return line is not None and "`" not in sentence.text


def _blocks(sentences: Sequence[Sentence]) -> Iterator[list[BlockLine]]:
    lines = (_read_line(each) for each in sentences if each.section == "input")
    for is_block, run in groupby(lines, bool):
        if is_block:
            yield list(filter(None, run))


def _span(first: Node, last: Node) -> tuple[Node | None, int]:
    """How many there are from one subscript to another, and the number of the first."""
    if isinstance(first, Number) and isinstance(first.value, int):
        return plus(last, 1 - first.value), first.value
    return None, 1


def _stand_together(items: list[Symbol], line: BlockLine) -> bool:
    """False for the x's of `x_{1,1} y_{1,1} x_{1,2} y_{1,2}`, which are a column each."""
    start = line.symbols.index(items[0])
    return line.symbols[start : start + len(items)] == items


class _Block:
    def __init__(self, lines: list[BlockLine], around: tuple[Rows, ...]) -> None:
        self.lines = lines
        self.around = around
        self.rows_at: dict[int, Rows] = {}  # By the line of the dots.

    def _uses(self, base: str) -> list[tuple[int, Symbol]]:
        return [
            (number, symbol)
            for number, line in enumerate(self.lines)
            for symbol in line.symbols
            if symbol.base == base and symbol.subscripts
        ]

    def _rows(self, uses: list[tuple[int, Symbol]]) -> tuple[Rows, int] | None:
        (first_line, first) = uses[0]
        (last_line, last) = uses[-1]
        for number in range(first_line, last_line):
            if not self.lines[number].symbols:
                count, first_index = _span(first.subscripts[0], last.subscripts[0])
                return self.rows_at.setdefault(number, Rows(count)), first_index
        return None

    def _variable(self, symbol: Symbol, line: BlockLine) -> Variable:
        variable = Variable(field_name(symbol.base), line.sentence, rows=self.around)
        if not symbol.subscripts:
            return variable
        uses = self._uses(symbol.base)
        variable.subscripts = len(symbol.subscripts)
        if found := self._rows(uses):
            rows, variable.first_index = found
            variable.rows += (rows,)
        on_line = [each for each in line.symbols if each.base == symbol.base]
        if line.has_dots and len(on_line) > 1:
            variable.is_list = True
            count, first_index = _span(on_line[0].subscripts[-1], on_line[-1].subscripts[-1])
            variable.count = count
            variable.first_index = variable.first_index if found else first_index
        elif found and len(on_line) > 1 and not _stand_together(on_line, line):
            column = Symbol(symbol.base, symbol.subscripts[-1:]).whole_name or symbol.base
            return Variable(field_name(column), line.sentence, symbol.base, rows=variable.rows)
        elif found and len(on_line) > 1:  # As in `P_{1,1} P_{1,2} P_{1,3}`.
            variable.is_list = True
            variable.count = Number(len(on_line))
        elif not found and (name := symbol.whole_name):
            return Variable(field_name(name), line.sentence, symbol.base, rows=self.around)
        return variable

    def variables(self) -> list[Variable]:
        found: dict[str, Variable] = {}
        for line in self.lines:
            for place, symbol in enumerate(line.symbols):
                variable = self._variable(symbol, line)
                variable.starts_line = place == 0
                found.setdefault(variable.name, variable)
        return list(found.values())


def block_variables(sentences: Sequence[Sentence]) -> list[Variable]:
    """There are none without such a picture. A second one may show a test of the first."""
    blocks = _blocks(sentences)
    variables = []
    for variable in _Block(next(blocks, []), ()).variables():
        if not PLACEHOLDER.fullmatch(variable.name):
            variables.append(variable)
            continue
        are_tests = variable.name.lower() not in ("query", "operation", "op")
        rows = Rows(variable.rows[0].count if variable.rows else None, are_tests)
        inner = _Block(next(blocks, []), (rows,)).variables()
        variables += inner or [Variable("", rows=(rows,), starts_line=True, is_named=False)]
    is_only_a_count = len(variables) == 1 and variables[0].name.lower() == "t"
    if is_only_a_count:
        rows = Rows(Symbol(variables[0].name).node, are_tests=True)
        variables += _Block(next(blocks, []), (rows,)).variables()
    return variables
