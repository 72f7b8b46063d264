"""Writing a shape as the text that `shape_parser` reads."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby

from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.formula.printer import quoted
from judge.shapes.guesses import with_examples_as_guesses
from judge.shapes.model import Body, Either, Field, Kind, Letters, Line, Range, Repeat, Shape
from judge.shapes.outputs.model import ANY_COUNT

INDENT = "    "
SHORTEST_RUN = 4  # `abc` is no longer than `a-c`.
LONGEST_RUN = 999


def _mark(source: Origin) -> str:
    return "?" if source is Origin.GUESS else ""


def _end(formula: Formula, places: int) -> str:
    """A constant shows how many places the range has."""
    if places and not formula.fields and Decimal(formula.constant).is_finite():
        return f"{Decimal(formula.constant):.{places}f}{_mark(formula.source)}"
    return formula.text + _mark(formula.source)


def range_text(bounds: Range) -> str:
    low = _end(bounds.low, bounds.places)
    if bounds.exact:
        return low
    return f"{low}..{_end(bounds.high, bounds.places)}"


def alphabet_text(alphabet: str) -> str:
    text = ""
    numbered = enumerate(sorted(alphabet))
    for _, neighbours in groupby(numbered, lambda pair: ord(pair[1]) - pair[0]):
        run = [re.sub(r"([]\\-])", r"\\\1", letter) for _, letter in neighbours]
        is_range = SHORTEST_RUN <= len(run) <= LONGEST_RUN and all(map(str.isalnum, run))
        text += f"{run[0]}-{run[-1]}" if is_range else "".join(run)
    return f"[{text}]"


def _kind(kind: Kind) -> str:
    if isinstance(kind, Range):
        return range_text(kind)
    if isinstance(kind, Letters):
        return f"{alphabet_text(kind.alphabet)}{_mark(kind.source)}{{{range_text(kind.length)}}}"
    return " | ".join(map(quoted, kind.choices)) + _mark(kind.source)


def field_text(field: Field) -> str:
    if field.is_blank:
        return "blank"
    if not field.name:
        return _kind(field.kind)
    count = f"[{range_text(field.count)}]" if field.count else ""
    return f"{field.name}{count}: {_kind(field.kind)}"


def head_text(repeat: Repeat) -> str:
    if repeat.index:
        return f"for {repeat.index.name} in {_kind(repeat.index.kind)}:"
    times = range_text(repeat.count)
    if repeat.until is None:
        return f"repeat {times}:"
    end = quoted(repeat.until) if repeat.until else "end"
    return (
        f"repeat until {end}:"
        if repeat.count is ANY_COUNT
        else f"repeat {times} times until {end}:"
    )


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (INDENT + line for line in lines)


def lines_of(body: Body, text_of_field: Callable[[Field], str] = field_text) -> Iterator[str]:
    for statement in body:
        if isinstance(statement, Line):
            yield ", ".join(map(text_of_field, statement.fields))
        elif isinstance(statement, Repeat):
            yield head_text(statement)
            yield from indented(lines_of(statement.body, text_of_field))
        elif isinstance(statement, Either):
            for number, branch in enumerate(statement.branches):
                yield "or:" if number else "either:"
                yield from indented(lines_of(branch, text_of_field))
        else:
            yield f"where {statement.text}{_mark(statement.source)}"


def text_of(shape: Shape) -> str:
    """A shape that a user wrote is shown as it was written, with its comments."""
    return shape.written or "".join(line + "\n" for line in lines_of(shape.top.body))


def marked_text(shape: Shape) -> str:
    """In a shape that was read from a statement, what the statement did not say has a `?`."""
    if shape.origin is Origin.STATEMENT:
        return text_of(with_examples_as_guesses(shape))
    return text_of(shape)
