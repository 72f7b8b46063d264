"""The values that a statement says the input has, in order, with its hints at their layout."""

import itertools
from dataclasses import dataclass

from judge.shapes.formula.expressions import Node
from judge.statements.parse.sections import Sentence

UNNAMED = "?"  # As a subject: the values that the examples have, and the statement does not list.
SPARE_NAMES = {"list": "abcd", "string": "sgw", "number": "xyzk"}


@dataclass(frozen=True, eq=False)
class Rows:
    """ "The next m lines", or the dots between two lines of an input block."""

    count: Node | None  # None if the statement does not say.
    are_tests: bool = False


@dataclass(eq=False)
class Variable:
    """Each hint makes some layouts cheaper. The examples decide which of them fit."""

    name: str
    sentence: Sentence | None = None
    base: str = ""  # The `x` of x_1, if that is a number of its own.
    subscripts: int = 0
    is_list: bool = False
    count: Node | None = None  # Of its items, or of its letters.
    first_index: int = 1
    rows: tuple[Rows, ...] = ()  # Those that it lies in, from the outside inwards.
    starts_line: bool = False
    is_string: bool = False
    is_number: bool = False  # It is called one.
    is_amount: bool = False  # It is bounded by a large number, so its digits are no string.
    is_stand_in: bool = False  # For whatever some rows have, where the statement does not say.
    is_sure: bool = True  # It is introduced as a value of the input, and not only mentioned.
    is_named: bool = True  # By the statement.

    @property
    def role(self) -> str:
        """A key of `SPARE_NAMES`."""
        if self.is_string:
            return "string"
        return "list" if self.is_list else "number"


@dataclass
class Format:
    """One kind of query, such as `2 l r`."""

    word: str
    names: list[str]
    sentence: Sentence


@dataclass
class Declarations:
    variables: list[Variable]
    formats: list[Format]
    long_names: set[str]  # The words of more than one letter that are names.
    taken_names: set[str]

    def spare_name(self, role: str) -> str:
        """One that the statement does not use for anything else."""
        letters = SPARE_NAMES[role]
        numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
        names = itertools.chain(letters, numbered)
        name = next(name for name in names if name not in self.taken_names)
        self.taken_names.add(name)
        return name
