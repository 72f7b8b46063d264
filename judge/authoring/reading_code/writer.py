"""The one walk through a shape. A subclass says how each step is written in its language."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import count as numbers

from judge.shapes.formula.expressions import Node
from judge.shapes.model import (
    Body,
    Either,
    Element,
    Field,
    Line,
    Repeat,
    Words,
    first_field,
    first_words,
)
from judge.shapes.rules.rule import Rule

INDENT = "    "
LOOP_NAMES = ("i", "j", "ii", "jj")


def _is_value(field: Field) -> bool:
    """False for a word that is always the same, and for an empty line."""
    return bool(field.name) or not (isinstance(field.kind, Words) and len(field.kind.choices) < 2)


class Writer:
    """The value of a field in rows is one item of a list, which is made before the loop."""

    reserved: Collection[str] = ()  # The words that no value can be called.

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.depth = 0
        self.is_at_line_start = True
        self.indexes: list[str] = []  # Of the loops around the line in hand.
        self.names: dict[Field, str] = {}
        self.loops_around: dict[Field, int] = {}
        self.row_numbers: dict[Field, str] = {}
        self.kinds: dict[Either, Field] = {}  # The variable that holds the first word of each.

    def say(self, *lines: str) -> None:
        self.lines += [INDENT * self.depth + line if line else "" for line in lines]

    def block(self, head: str) -> AbstractContextManager[None]:
        raise NotImplementedError

    def code_of(self, node: Node) -> str:
        raise NotImplementedError

    def read(self, field: Field, target: str) -> None:
        raise NotImplementedError

    def skip(self, field: Field) -> None:
        raise NotImplementedError

    def read_kind(self, either: Either, target: str) -> None:
        raise NotImplementedError

    def declare(self, field: Field) -> None:
        """Give it a value before the branches, of which only some read it."""
        raise NotImplementedError

    def make_column(self, field: Field, count: str | None) -> None:
        raise NotImplementedError

    def add_row(self, columns: Sequence[Field], index: str) -> None:
        """Lengthen the columns of rows whose number is not known beforehand."""
        raise NotImplementedError

    def loop_head(self, repeat: Repeat, index: str) -> str:
        raise NotImplementedError

    def branch_head(self, kind: str, words: Sequence[str], *, is_first: bool) -> str:
        raise NotImplementedError

    def end_line(self, line: Line) -> None:
        """Only a validator minds where the lines end."""

    def check(self, rule: Rule) -> None:
        """A solution takes the rules for granted."""

    def know_values_of(self, other: "Writer") -> None:
        self.names |= other.names
        self.loops_around |= other.loops_around

    def free_name(self, wanted: str) -> str:
        taken = {*self.names.values(), *self.reserved, *self.indexes}
        names = (wanted if number == 1 else f"{wanted}{number}" for number in numbers(1))
        return next(name for name in names if name not in taken)

    def target(self, field: Field) -> str:
        """Return the code for the field's value here: `u[i]` in its rows, and `u` after them."""
        if field in self.row_numbers:
            return self.row_numbers[field]
        indexes = self.indexes[: self.loops_around[field]]
        return self.names[field] + "".join(f"[{index}]" for index in indexes)

    def _name_all(self, body: Body, loops: int, shared: dict[str, Field]) -> None:
        """The values of one name in several branches are one variable, if they are alike."""
        for element in body:
            if isinstance(element, Repeat):
                self._name_all(element.body, loops + 1, {})
            elif isinstance(element, Either):
                self.kinds[element] = Field("kind", Words(()))
                self._name(self.kinds[element], loops, {})
                of_branches: dict[str, Field] = {}
                for branch in element.branches:
                    self._name_all(after_first_word(branch), loops, of_branches)
                for branch in filter(first_words, element.branches):
                    self.names[first_field(branch)] = self.names[self.kinds[element]]
                    self.loops_around[first_field(branch)] = loops
            elif isinstance(element, Line):
                for field in filter(_is_value, element.fields):
                    self._name(field, loops, shared)

    def _name(self, field: Field, loops: int, shared: dict[str, Field]) -> None:
        twin = shared.setdefault(field.name, field)
        is_alike = (twin.is_number, bool(twin.count)) == (field.is_number, bool(field.count))
        is_shared = twin is not field and is_alike and field.name
        self.names[field] = (
            self.names[twin] if is_shared else self.free_name(field.name or "choice")
        )
        self.loops_around[field] = loops

    def variables_in(self, body: Body) -> list[Field]:
        """List one field for each variable that is read within."""
        found: list[Field] = []
        for element in body:
            if isinstance(element, Repeat):
                found += self.variables_in(element.body)
            elif isinstance(element, Either):
                found.append(self.kinds[element])
                found += (f for each in element.branches for f in self.variables_in(each))
            elif isinstance(element, Line):
                found += (field for field in element.fields if field in self.names)
        return list({self.names[field]: field for field in found}.values())

    def _line(self, line: Line) -> None:
        for field in line.fields:
            self.is_at_line_start = field is line.fields[0]
            if field in self.names:
                self.read(field, self.target(field))
            elif not field.is_blank:
                self.skip(field)
        self.end_line(line)

    def _repeat(self, repeat: Repeat) -> None:
        columns = self.variables_in(repeat.body)
        count = self.code_of(repeat.count.low.tree) if repeat.until is None else None
        for field in columns:
            self.make_column(field, count)
        index = self.free_name(LOOP_NAMES[min(len(self.indexes), len(LOOP_NAMES) - 1)])
        if repeat.index:
            first = repeat.row_numbers(1).start
            self.row_numbers[repeat.index] = f"({index} + {first})" if first else index
        with self.block(self.loop_head(repeat, index)):
            if count is None:
                self.add_row(columns, index)
            self.indexes.append(index)
            self._elements(repeat.body)
            self.indexes.pop()

    def _either(self, either: Either) -> None:
        kind = self.kinds[either]
        for field in [] if self.indexes else self.variables_in((either,))[1:]:
            self.declare(field)
        self.read_kind(either, self.target(kind))
        is_first = True
        for branch in either.branches:
            head = self.branch_head(self.target(kind), first_words(branch), is_first=is_first)
            with self.block(head):
                self._elements(after_first_word(branch))
            is_first = False

    def _elements(self, body: Iterable[Element]) -> None:
        for element in body:
            if isinstance(element, Line):
                self._line(element)
            elif isinstance(element, Repeat):
                self._repeat(element)
            elif isinstance(element, Either):
                self._either(element)
            else:
                self.check(element)

    def write(self, body: Body) -> list[str]:
        """Return the lines that read it. Its values may name those that were read before."""
        self.lines = []
        self._name_all(body, 0, {})
        self._elements(body)
        return self.lines


def after_first_word(branch: Body) -> Body:
    if not first_words(branch):
        return branch
    first, *rest = branch
    assert isinstance(first, Line)
    return Line(first.fields[1:]), *rest
