"""The parts of a shape. Each part is equal only to itself, so it can be the key of its values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from judge.shapes.formula.expressions import plus
from judge.shapes.formula.formulas import Formula, Origin, constant

if TYPE_CHECKING:
    from judge.shapes.rules.rule import Rule


class Mismatch(Exception):
    """An input does not have the shape, or none could be drawn that does."""


@dataclass(frozen=True, eq=False)
class Range:
    low: Formula
    high: Formula
    places: int = 0  # Digits after the decimal point.

    @property
    def exact(self) -> Formula | None:
        """The one formula that gives both ends, as in the length of `a[n]`."""
        return self.low if self.low is self.high else None

    @cached_property
    def fields(self) -> tuple["Field", ...]:
        return tuple(dict.fromkeys((*self.low.fields, *self.high.fields)))

    @property
    def text(self) -> str:
        return self.low.text if self.exact else f"{self.low.text}..{self.high.text}"

    def with_ends(self, change: Callable[[Formula], Formula]) -> "Range":
        low = change(self.low)
        high = low if self.exact else change(self.high)
        return replace(self, low=low, high=high)


@dataclass(frozen=True, eq=False)
class Letters:
    """A string. If its alphabet has a space, it is the rest of its line."""

    alphabet: str
    length: Range
    source: Origin = Origin.USER  # Of the alphabet.


@dataclass(frozen=True, eq=False)
class Words:
    choices: tuple[str, ...]  # None are listed while a layout is being inferred.
    source: Origin = Origin.USER


Kind = Range | Letters | Words


@dataclass(frozen=True, eq=False)
class Field:
    """One value on a line or, with a `count`, a list of them. A fixed word has no name."""

    name: str
    kind: Kind
    count: Range | None = None
    line: int = 0  # In the shape's file, if it was read from one.

    @property
    def is_number(self) -> bool:
        """True for a number or a list of numbers."""
        return isinstance(self.kind, Range)

    @cached_property
    def is_text(self) -> bool:
        return isinstance(self.kind, Letters) and " " in self.kind.alphabet

    @cached_property
    def is_blank(self) -> bool:
        """Does it stand for an empty line?"""
        return isinstance(self.kind, Words) and self.kind.choices == ("",)

    @property
    def label(self) -> str:
        return self.name or ("blank" if self.is_blank else "the word")

    @cached_property
    def lengths(self) -> tuple[Range, ...]:
        """The length of the field's list and that of its strings, as far as it has them."""
        letters = self.kind.length if isinstance(self.kind, Letters) else None
        return tuple(filter(None, (self.count, letters)))


@dataclass(frozen=True, eq=False)
class Line:
    fields: tuple[Field, ...]


@dataclass(frozen=True, eq=False)
class Either:
    """Each branch starts with a line whose first word is its own."""

    branches: tuple[tuple["Element", ...], ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    """Statements that occur `count` times. The whole input is a repeat that occurs once."""

    count: Range
    body: tuple["Element", ...]
    until: str | None = None  # The line that ends it, or "" for the end of the input.
    line: int = 0
    index: Field | None = None  # The number of each row. It has a column, but is not in the text.

    def row_numbers(self, count: int) -> range:
        assert self.index and isinstance(self.index.kind, Range)
        first = self.index.kind.low.constant
        return range(first, first + count)

    @cached_property
    def statements(self) -> tuple["Line | Repeat | Rule", ...]:
        """The repeat's body, with the elements of each branch in place of an `either`."""
        return tuple(flattened(self.body))

    @cached_property
    def parts(self) -> tuple["Part", ...]:
        """Its own fields and repeats, in order."""
        parts: list[Part] = [self.index] if self.index else []
        for statement in self.statements:
            if isinstance(statement, Line):
                parts += statement.fields
            elif isinstance(statement, Repeat):
                parts.append(statement)
        return tuple(parts)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(part for part in self.parts if isinstance(part, Field))

    @cached_property
    def repeats(self) -> tuple["Repeat", ...]:
        return tuple(part for part in self.parts if isinstance(part, Repeat))

    @cached_property
    def rules(self) -> tuple["Rule", ...]:
        return tuple(each for each in self.statements if not isinstance(each, Line | Repeat))

    @cached_property
    def all_repeats(self) -> tuple["Repeat", ...]:
        """Itself, and those at any depth within it."""
        return self, *(inner for each in self.repeats for inner in each.all_repeats)

    @cached_property
    def all_fields(self) -> tuple[Field, ...]:
        return tuple(field for repeat in self.all_repeats for field in repeat.fields)

    @property
    def lengths(self) -> tuple[Range, ...]:
        return (self.count,)


Part = Field | Repeat
Element: TypeAlias = "Line | Repeat | Either | Rule"
Body = tuple[Element, ...]


def first_words(branch: Body) -> tuple[str, ...]:
    """The words that a branch of `either` can start with."""
    match branch:
        case (Line((Field(kind=Words(choices)), *_)), *_):
            return choices
    return ()


def first_field(branch: Body) -> Field:
    """The field whose word tells that a row takes this branch of `either`."""
    assert isinstance(branch[0], Line)
    return branch[0].fields[0]


def flattened(body: Body) -> Iterator["Line | Repeat | Rule"]:
    for statement in body:
        if isinstance(statement, Either):
            for branch in statement.branches:
                yield from flattened(branch)
        else:
            yield statement


def length_of(part: Part) -> Range | None:
    """How many rows, items or letters its value has, if it is not a single word or number."""
    return part.lengths[0] if part.lengths else None


def exactly(formula: Formula) -> Range:
    return Range(formula, formula)


def numbered_rows(name: str, first: int, last: Formula, line: int = 0) -> Repeat:
    """The head of `for i in 2..n:`, with no body yet."""
    index = Field(name, Range(constant(first, last.source), last), line=line)
    count = Formula(plus(last.tree, 1 - first), last.source)
    return Repeat(exactly(count), (), line=line, index=index)


ONCE = exactly(constant(1))


@dataclass(frozen=True, eq=False)
class Shape:
    top: Repeat
    origin: Origin = Origin.EXAMPLES
    written: str = ""  # The text that it was read from, if a user wrote it.
    unread: tuple[str, ...] = ()  # The statement's sentences that may restrict the input further.

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """In the order in which they are written."""
        return tuple(_parts_within(self.top))

    @cached_property
    def rules(self) -> tuple["Rule", ...]:
        return tuple(rule for repeat in self.top.all_repeats for rule in repeat.rules)

    @cached_property
    def guesses(self) -> frozenset["Rule"]:
        return frozenset(rule for rule in self.rules if rule.source is Origin.GUESS)

    @cached_property
    def counts(self) -> frozenset[Field]:
        """The numbers that say how long something is, or how many vertices a graph has."""
        formulas = [length.exact for part in self.parts for length in part.lengths]
        formulas += [rule.span.high for rule in self.rules if rule.span]
        named = (field for formula in formulas if formula for field in formula.fields)
        singles = (field for field in named if field.is_number and not field.count)
        return frozenset(singles) - self.indexes

    @cached_property
    def indexes(self) -> frozenset[Field]:
        """The numbers of rows."""
        return frozenset(repeat.index for repeat in self.top.all_repeats if repeat.index)

    @cached_property
    def tests(self) -> Repeat | None:
        """The repeat of the tests, if the input has nothing else but perhaps their number."""
        *head, last = self.top.parts
        if not isinstance(last, Repeat) or tuple(head) != last.count.fields:
            return None
        if last.until is None and last.count.low.offset != 0:
            return None
        has_lengths = any(part.lengths for part in last.parts)
        is_used_within = any(field in _named_in(last) for field in head)
        is_named_so = any(field.name.lower() == "t" for field in last.count.fields)
        has_lines = len(last.body) - len(last.rules) > 1
        if is_used_within or not (is_named_so or (has_lengths and has_lines)):
            return None
        return last

    @cached_property
    def line_of(self) -> dict[Field, Line]:
        statements = (each for repeat in self.top.all_repeats for each in repeat.statements)
        lines = (each for each in statements if isinstance(each, Line))
        return {field: line for line in lines for field in line.fields}

    @cached_property
    def repeat_of(self) -> dict[Part, Repeat]:
        """The repeat that directly holds each part."""
        return {part: repeat for repeat in self.top.all_repeats for part in repeat.parts}

    def repeats_around(self, part: Part) -> tuple[Repeat, ...]:
        """Return the repeats that enclose a part, from the whole input inwards."""
        if part is self.top:
            return ()
        repeat = self.repeat_of[part]
        return *self.repeats_around(repeat), repeat


def _parts_within(repeat: Repeat) -> Iterator[Part]:
    for part in repeat.parts:
        yield part
        if isinstance(part, Repeat):
            yield from _parts_within(part)


def _named_in(repeat: Repeat) -> set[Field]:
    """The fields that the bounds and lengths within a repeat name."""
    parts = [part for inner in repeat.all_repeats for part in inner.parts]
    ranges = [length for part in parts for length in part.lengths]
    ranges += [field.kind for field in repeat.all_fields if isinstance(field.kind, Range)]
    return {field for each in ranges for field in each.fields}
