"""What a sentence can say of the input."""

from dataclasses import dataclass, replace
from typing import Self

from judge.shapes.formula.expressions import Node
from judge.statements.parse.sections import Sentence

Names = tuple[str, ...]


@dataclass(frozen=True)
class Context:
    """Where a fact is stated, and how firmly."""

    sentence: Sentence
    is_loose: bool = False  # It only fills a gap that others leave, and is not missed otherwise.
    kinds: tuple[str, ...] = ()  # It is about only the queries that start with these words.
    wording: str = ""  # The part of the sentence that says it, if that is a formula.

    def loosened(self) -> Self:
        return replace(self, is_loose=True)


@dataclass(frozen=True, eq=False)
class Fact:
    context: Context

    @property
    def sentence(self) -> Sentence:
        return self.context.sentence

    @property
    def is_loose(self) -> bool:
        return self.context.is_loose


class Unknown(Fact):
    """A clause that was parsed, but says something that no shape can."""


@dataclass(frozen=True, eq=False)
class Claim(Fact):
    """A condition, written with the statement's names."""

    tree: Node
    is_over_tests: bool = False  # Its sums go over all the tests of an input.


@dataclass(frozen=True, eq=False)
class Property(Fact):
    names: Names
    rule: str  # One of the keys of `rule_choices.READINGS`, such as "tree" or "distinct".
    argument: Node | None = None


@dataclass(frozen=True, eq=False)
class Alphabet(Fact):
    names: Names
    letters: str


@dataclass(frozen=True, eq=False)
class Choices(Fact):
    names: Names
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Decimals(Fact):
    names: Names
    places: int
