"""Reading a shape from its text. docs/shapes.md describes the language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from judge.core import data
from judge.core.config import MOST_DEPTH
from judge.core.errors import InputError
from judge.shapes.formula_parser import Scope, Visible, look_up, read_formula
from judge.shapes.model import (
    ONCE,
    Either,
    Field,
    Formula,
    Letters,
    Line,
    Range,
    Repeat,
    Rule,
    Shape,
    Statement,
    Words,
    constant,
)
from judge.shapes.rules import GRAPH_RULES, NAMED

QUOTED, BRACKETED = r'"(?:[^"\\]|\\.)*"', r"\[(?:[^\]\\]|\\.)*\]"
PIECE = re.compile(rf"{QUOTED}|{BRACKETED}|.")
FIELD = re.compile(r"([^\W\d]\w*)\s*(?:\[(.+?)\])?\s*:\s*(.+)")
REPEAT = re.compile(rf"repeat\b\s*(.*?)(?:\s+times)?\s*(?:\buntil\s+(end|{QUOTED}))?\s*:")
CALL = re.compile(r"(\w+)\s*\((.*)\)\s*(\??)")
# What comes along when bounds are pasted from a statement.
PASTED = {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "⋅": "*", "×": "*", "…": ".."}  # noqa: RUF001
UNCOUNTED = Range(constant(1), constant(20, is_guess=True))
MOST_LETTERS = 1000


@dataclass(frozen=True)
class _Source:
    number: int
    indent: int
    text: str


def _lines(text: str) -> Iterator[_Source]:
    for number, line in enumerate(text.split("\n"), 1):
        pieces = PIECE.findall(line.expandtabs(4))
        pieces = pieces[: pieces.index("#")] if "#" in pieces else pieces
        if (code := "".join(PASTED.get(piece, piece) for piece in pieces)).strip():
            yield _Source(number, len(code) - len(code.lstrip()), code.strip())


def _split(text: str, mark: str) -> list[str]:
    """At each mark that is not within quotes or brackets."""
    parts, depth = [""], 0
    for piece in PIECE.findall(text):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == mark and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1])


def _range(text: str, scope: Scope) -> Range:
    low, dots, high = text.partition("..")
    if dots and not (low.strip() and high.strip()):
        raise ValueError(f"`{text}` needs both of its ends, as in 1..100")
    places = max(map(len, re.findall(r"\d\.(\d+)(?![\de])", f"{low} {high}")), default=0)
    first = read_formula(low, scope)
    found = Range(first, read_formula(high, scope) if dots else first, places)
    ends = found.low, found.high
    if not any(end.fields for end in ends) and ends[0].function() > ends[1].function():
        raise ValueError(f"`{text}` is empty: its low end comes first")
    decimals = (f.kind.places for end in ends for f in end.fields if isinstance(f.kind, Range))
    return replace(found, places=max([places, *decimals]))


def _length(text: str, scope: Scope) -> Range:
    plain = {
        name: each
        for name, each in scope.items()
        if not each.is_list and isinstance(each.field.kind, Range)
    }
    _range(text, scope)
    if other := set(re.findall(r"\w+", text)) & (set(scope) - set(plain)):
        raise ValueError(f"a length is made of single numbers, and `{min(other)}` is not one")
    if (length := _range(text, plain)).places:
        raise ValueError(f"the length `{text}` is not a whole number")
    return length


def _alphabet(text: str) -> str:
    letters: set[str] = set()
    for low, high in re.findall(r"(\\.|.)(?:-(\\.|.))?", text):
        if not 0 <= ord((high or low)[-1]) - ord(low[-1]) < MOST_LETTERS:
            raise ValueError(f"`{low}-{high}` is backwards, or over {MOST_LETTERS} letters")
        letters.update(map(chr, range(ord(low[-1]), ord((high or low)[-1]) + 1)))
    if not letters:
        raise ValueError("an alphabet needs a letter, as in [a-z]")
    return "".join(sorted(letters, key=lambda letter: (letter == " ", letter)))


def _kind(text: str, scope: Scope) -> Range | Letters | Words:
    if text.startswith("["):
        if not (match := re.fullmatch(rf"({BRACKETED})\s*\{{(.+)\}}", text)):
            raise ValueError("a string has an alphabet and a length, as in [a-z]{n} or [01]{1..9}")
        return Letters(_alphabet(match[1][1:-1]), _length(match[2], scope))
    if not text.startswith('"'):
        return _range(text, scope)
    choices = _split(text, "|")
    if not all(re.fullmatch(QUOTED, each) and re.fullmatch(r'"\S+"', each) for each in choices):
        raise ValueError('each choice is one word in quotes, as in "add" | "remove"')
    return Words(tuple(map(_unquoted, choices)))


def _line(source: _Source, scope: dict[str, Visible]) -> Line:
    if source.text == "blank":
        return Line((Field("blank", Words(("",)), None, source.number),))
    fields: list[Field] = []
    for text in _split(source.text, ","):
        if fields and (fields[-1].is_text or (fields[-1].count and not fields[-1].count.exact)):
            raise ValueError(f"`{fields[-1].name}` takes the rest of its line, so it must be last")
        if text.startswith('"'):
            fields.append(Field("the word", _kind(text, scope), None, source.number))
        elif match := FIELD.fullmatch(text):
            count = _length(match[2], scope) if match[2] else None
            fields.append(Field(match[1], _kind(match[3], scope), count, source.number))
            scope[match[1]] = Visible(fields[-1])
            if count and fields[-1].is_text:
                raise ValueError("the strings of a list cannot hold spaces")
        else:
            forms = "`n: 1..100` or `a[n]: 1..10^9`, or else `repeat n:`, `either:` or `where`"
            raise ValueError(f"`{text}` is not understood; a line has values such as {forms}")
    return Line(tuple(fields))


def _span(fields: list[Field], scope: Scope) -> Range:
    """The lowest and the highest that these fields can be, as known outside their repeat."""
    known = {each.field for each in scope.values() if not each.is_list}
    kinds = [f.kind for f in fields if isinstance(f.kind, Range) and not f.kind.places]
    lows = [kind.low for kind in kinds if set(kind.low.fields) <= known]
    highs = [kind.high for kind in kinds if set(kind.high.fields) <= known]
    if len(kinds) < len(fields) or not lows or not highs:
        raise ValueError("this rule is for whole numbers with a range such as 1..n")
    return Range(lows[0], max(highs, key=lambda high: high.offset or 0))


def _rule(source: _Source, scope: Scope) -> Rule:
    text = source.text.removeprefix("where").strip()
    if not (call := CALL.fullmatch(text)) or call[1] not in NAMED:
        return Rule(read_formula(text, scope), source.number)
    name, args, named = call[1], _split(call[2], ","), NAMED[call[1]]
    letters = _unquoted(args.pop()) if name == "once" and re.fullmatch(QUOTED, args[-1]) else ""
    expected = {"distinct": len(args), "once": int(bool(letters)) or -1}
    if len(args) != expected.get(name, 2 if name in GRAPH_RULES else 1) or not all(args):
        raise ValueError(f"write it as {named.example}")
    found = [look_up(each, scope) for each in args]
    for each in found:
        is_string = isinstance(each.field.kind, Letters)
        if name == "once" and not is_string:
            raise ValueError(f"`{each.field.name}` is not a string")
        if name != "once" and not each.is_list:
            where = "a rule on rows goes below their repeat, and is not indented"
            raise ValueError(f"`{each.field.name}` is a single value here; {where}")
        depth = each.is_gathered + bool(each.field.count)
        if (named.has_span and depth > 1) or (
            name in ("symmetric", "zero_diagonal") and depth + is_string != 2
        ):
            raise ValueError(f"`{each.field.name}` does not suit {named.example}")
    fields = [each.field for each in found]
    formula = Formula(text.rstrip("? "), tuple(fields), named.holds, bool(call[3]))
    span = _span(fields, scope) if named.has_span else None
    return Rule(formula, source.number, name, span, letters)


class _Reader:
    def __init__(self, text: str) -> None:
        self.waiting = list(_lines(text))[::-1]
        self.number = 1  # Of the line that is being read.

    def _inner(self, head: _Source, scope: dict[str, Visible], depth: int) -> tuple[Statement, ...]:
        if not self.waiting or self.waiting[-1].indent <= head.indent:
            raise ValueError(f"`{head.text}` needs indented lines below it")
        body = self.block(scope, depth + 1)
        self.number = head.number
        return body

    def _repeat(self, head: _Source, scope: dict[str, Visible], depth: int) -> Repeat:
        if not (match := REPEAT.fullmatch(head.text)) or not (match[1] or match[2]):
            raise ValueError('write `repeat n:`, `repeat until end:` or `repeat until "0 0":`')
        count, inner = _length(match[1], scope) if match[1] else UNCOUNTED, dict(scope)
        if not match[2] and not count.exact:
            raise ValueError('a number of times that varies needs `until end` or `until "0"`')
        until = {None: None, "end": ""}.get(match[2], _unquoted(match[2] or ""))
        repeat = Repeat(count, self._inner(head, inner, depth), until, head.number)
        for name, each in inner.items():
            if each is not scope.get(name) and (name not in scope or scope[name].is_gathered):
                scope[name] = Visible(each.field, is_gathered=True)
        return repeat

    def _either(self, head: _Source, scope: dict[str, Visible], depth: int) -> Either:
        branches, seen = [], set[str]()
        while True:
            branches.append(self._inner(head, dict(scope), depth))
            kind = first.fields[0].kind if isinstance(first := branches[-1][0], Line) else None
            if not isinstance(kind, Words) or seen & set(kind.choices):
                raise ValueError('each branch starts with a word of its own, such as "1" or "add"')
            seen.update(kind.choices)
            if not self.waiting or (self.waiting[-1].text, self.waiting[-1].indent) != (
                "or:",
                head.indent,
            ):
                return Either(tuple(branches))
            self.number = (head := self.waiting.pop()).number

    def block(self, scope: dict[str, Visible], depth: int = 0) -> tuple[Statement, ...]:
        if depth > MOST_DEPTH:
            raise ValueError(f"nested more than {MOST_DEPTH} deep, the limit")
        body: list[Statement] = []
        indent = self.waiting[-1].indent if self.waiting else 0
        while self.waiting and (self.waiting[-1].indent >= indent or not depth):
            self.number = (source := self.waiting.pop()).number
            if source.indent != indent:
                raise ValueError("it is not indented like the lines before it")
            if re.match(r"repeat\b", source.text):
                body.append(self._repeat(source, scope, depth))
            elif source.text == "either:":
                body.append(self._either(source, scope, depth))
            elif re.match(r"where\b", source.text):
                body.append(_rule(source, scope))
            else:
                body.append(_line(source, scope))
        if all(isinstance(each, Rule) for each in body):
            raise ValueError("a line of values is needed, such as `n: 1..100`")
        return tuple(body)


def read(text: str, where: object = "the shape") -> Shape:
    reader = _Reader(text)
    try:
        return Shape(Repeat(ONCE, reader.block({})), text)
    except ValueError as error:
        raise InputError(f"{where}, line {reader.number}: {error}") from None


def read_file(path: Path) -> Shape:
    return read(data.read_text(path), path)
