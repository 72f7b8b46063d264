"""The shape of an output. It has the parts of an input's shape, and may name the input's values."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import Self

from judge.shapes.formula.expressions import Number
from judge.shapes.formula.formulas import Formula, Origin, constant
from judge.shapes.model import (
    ONCE,
    Body,
    Either,
    Field,
    Line,
    Range,
    Repeat,
    Shape,
    Words,
    first_field,
    first_words,
)


class AnswerCount(Enum):
    ONE = auto()
    PERHAPS_MANY = auto()  # The statement does not say so, but it looks like a construction.
    MANY = auto()


class _NoBound(Formula):
    @cached_property
    def text(self) -> str:
        return "inf" if self.constant > 0 else "-inf"


NO_LOW = _NoBound(Number(Decimal("-inf")))
NO_HIGH = _NoBound(Number(Decimal("inf")))
ANY_PLACES = 1  # An output's real number may have any number of places, and an exponent.
INTEGER = Range(NO_LOW, NO_HIGH)
REAL = Range(NO_LOW, NO_HIGH, ANY_PLACES)
ANY_COUNT = Range(constant(0), NO_HIGH)
WORD = Words((), Origin.GUESS)
# It stands for the rest of an answer, of which nothing is known.
ANYTHING = Line((Field("", WORD),))


def word_field(*choices: str, source: Origin = Origin.STATEMENT) -> Field:
    return Field("", Words(choices, source))


def label_of(field: Field) -> str:
    """Return a field's name, or else the word that it is."""
    choices = field.kind.choices if isinstance(field.kind, Words) else ()
    return " or ".join(choices) or field.name or "the rest"


@dataclass(frozen=True, eq=False)
class OutputShape:
    """A field is fixed if every right answer has the same value there, and otherwise free."""

    body: Body  # Of the answer to one test.
    input: Shape | None = None
    tests: Repeat | None = None  # The input's repeat that has an answer for each row.
    fixed: frozenset[Field] = frozenset()
    free: frozenset[Field] = frozenset()  # Those that a user or an example has shown to be.
    doubt: str = ""  # Why an output that does not fit may be right all the same.
    origin: Origin = Origin.STATEMENT
    written: str = ""  # The text that it was read from, if a user wrote it.

    @cached_property
    def answer(self) -> Repeat:
        return Repeat(ONCE, self.body)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return self.answer.all_fields

    @cached_property
    def branch_words(self) -> frozenset[Field]:
        """The fields whose word tells which branch of an `either` an answer takes."""
        elements = (each for repeat in self.answer.all_repeats for each in repeat.body)
        branches = (b for each in elements if isinstance(each, Either) for b in each.branches)
        return frozenset(first_field(branch) for branch in branches if first_words(branch))

    @property
    def is_all_fixed(self) -> bool:
        return self.fixed.issuperset(self.fields)

    def with_free(self, field: Field) -> Self:
        return replace(self, fixed=self.fixed - {field}, free=self.free | {field})
