"""Reading the part of a shape that is below the line `output:`."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import InputError
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Body, Field, Kind, Line, Repeat, Shape
from judge.shapes.outputs.model import ANY_COUNT, ANYTHING, NO_HIGH, NO_LOW, OutputShape
from judge.shapes.syntax import shape_text
from judge.shapes.syntax.field_parser import read_field, read_kind, read_range
from judge.shapes.syntax.formula_parser import Scope, Visible
from judge.shapes.syntax.output_printer import NAMED_KINDS, UNKNOWN_REST
from judge.shapes.syntax.shape_parser import BlockReader, Names, two_parts
from judge.shapes.syntax.shape_printer import head_text
from judge.shapes.syntax.shape_text import GUESSED_OUTPUT_HEAD, TextLine

MARK = re.compile(r"\s(fixed|free)$")
DOUBT = "the saved shape marks that of the output as a guess"


def _kind(text: str, scope: Scope) -> Kind:
    if text in NAMED_KINDS:
        return NAMED_KINDS[text]
    low, _, high = map(str.strip, text.partition(".."))
    if low != NO_LOW.text and high != NO_HIGH.text:
        return read_kind(text, scope)
    if low == NO_LOW.text and high == NO_HIGH.text:
        return NAMED_KINDS["integer"]
    if high == NO_HIGH.text:
        return replace(read_range(low, scope), high=NO_HIGH)
    return replace(read_range(high, scope), low=NO_LOW)


def _names_of(repeat: Repeat) -> dict[str, Visible]:
    inner = {f.name: Visible(f, each) for each in repeat.repeats for f in each.all_fields}
    return inner | {field.name: Visible(field) for field in repeat.fields}


class _OutputReader(BlockReader):
    uncounted = ANY_COUNT
    may_end_in_other_branch = True

    def __init__(self, lines: Sequence[TextLine]) -> None:
        super().__init__(lines)
        self.marked: dict[str, set[Field]] = {"fixed": set(), "free": set()}

    def _field(self, text: str, number: int, scope: Names) -> Field:
        mark = MARK.search(text)
        plain = MARK.sub("", text).strip()
        field = (
            ANYTHING.fields[0] if plain == UNKNOWN_REST else read_field(plain, number, scope, _kind)
        )
        if field.is_text or (field.count and not field.count.exact):
            raise ValueError(f"an output is read word by word; write {UNKNOWN_REST} for the rest")
        if field.name:
            scope[field.name] = Visible(field)
        if mark or (not field.name and plain != UNKNOWN_REST):
            self.marked[mark[1] if mark else "fixed"].add(field)
        return field

    def _values(self, line: TextLine, scope: Names) -> Line:
        texts = shape_text.split(line.text, ",")
        fields = tuple(self._field(text, line.number, scope) for text in texts)
        if fields == ANYTHING.fields:
            return ANYTHING
        if ANYTHING.fields[0] in fields:
            raise ValueError(f"{UNKNOWN_REST} needs a line of its own")
        return Line(fields)

    def _takes_head_of(self, repeat: Repeat) -> bool:
        """True if all the rest stands below a line such as the input's own `repeat t:`."""
        *inner, head = self.waiting
        is_all_inside = inner and all(line.indent > head.indent for line in inner)
        if head.text.split() != head_text(repeat).split() or not is_all_inside:
            return False
        self._take()
        return True

    def answer(self, shape: Shape) -> tuple[Body, Repeat | None]:
        head = self._take()
        if not self.waiting:
            raise ValueError(f"`{head.text}` needs indented lines below it")
        last = shape.top.repeats[-1:]
        tests = next(filter(self._takes_head_of, last), None)
        scope = ChainMap({}, _names_of(tests or shape.top), _names_of(shape.top))
        return self.block(scope), tests


def read_output_shape(text: str, shape: Shape, where: object = "the shape") -> OutputShape | None:
    """`shape` is the one that was read from the same text."""
    _, lines = two_parts(text)
    if not lines:
        return None
    reader = _OutputReader(lines)
    try:
        body, tests = reader.answer(shape)
    except ValueError as error:
        raise InputError(f"{where}, line {reader.number}: {error}") from None
    found = OutputShape(
        body,
        shape,
        tests,
        fixed=frozenset(reader.marked["fixed"]),
        free=frozenset(reader.marked["free"]),
        origin=Origin.USER,
        written=text.removeprefix(shape.written),
    )
    if any(repeat.until or repeat.index for repeat in found.answer.all_repeats):
        raise InputError(f"{where}: an output has only `repeat n:` and `repeat until end:`")
    is_guess = lines[0].text == GUESSED_OUTPUT_HEAD
    return replace(found, doubt=DOUBT) if is_guess else found
