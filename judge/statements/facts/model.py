"""What a sentence can say of the input."""

from dataclasses import dataclass
from typing import Literal

from judge.shapes.formula.expressions import Node
from judge.statements.parse.sections import Sentence

# Names that a fact may be about, the likeliest first. The first group that has a value of the
# right kind is taken.
Subjects = tuple[tuple[str, ...], ...]
Span = tuple[int, int]
Measure = Literal["value", "length", "size"]


@dataclass(frozen=True, eq=False)
class Fact:
    sentence: Sentence
    span: Span  # The part of the sentence that says it.
    subjects: Subjects


@dataclass(frozen=True, eq=False)
class Claim(Fact):
    """A condition. With subjects, `IT` stands for each of them in turn."""

    tree: Node
    measure: Measure = "value"  # What `IT` must have: a number, a length, or either as a count.
    is_loose: bool = False  # Its subject is not named, so it only fills a gap that others leave.


@dataclass(frozen=True, eq=False)
class Property(Fact):
    """One of the keys of `rule_choices.READINGS`, such as "tree" or "distinct"."""

    name: str
    argument: Node | None = None


@dataclass(frozen=True, eq=False)
class Alphabet(Fact):
    letters: str  # With none, it only says that its subjects are strings.
    is_listed: bool = False  # One by one, as the choices of a number could be too.
    is_vague: bool = False  # As "Latin letters" is, where another phrase gives their case.


@dataclass(frozen=True, eq=False)
class Choices(Fact):
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Decimals(Fact):
    places: int
