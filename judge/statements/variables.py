"""The values that a statement says the input has, in order, with its hints at their layout."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from judge.shapes.formula.expressions import Node
from judge.statements.parse.sections import Sentence
from judge.statements.parse.syntax import Meaning

UNNAMED = "?"  # As a subject: the values that the examples have, and the statement does not list.
ITEM_ENDING = "_i"  # For the name of h_i, where the input also has an h.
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
    is_letter: bool = False  # It is a string that is called "a letter".
    is_number: bool = False  # It is called one.
    is_amount: bool = False  # It is bounded by a large number, so its digits are no string.
    is_stand_in: bool = False  # For whatever some rows have, where the statement does not say.
    is_sure: bool = True  # It is introduced as a value of the input, and not only mentioned.
    is_named: bool = True  # By the statement.
    nouns: frozenset[str] = frozenset()  # What it is: "height", for "the height of a tower".
    words: frozenset[str] = frozenset()  # All the nouns of its description.

    @property
    def has_items(self) -> bool:
        return bool(self.subscripts or self.is_list or self.is_string)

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
    growth: int = 0  # 1 if it is said to add an item to a collection, and -1 if to remove one.


@dataclass
class Declarations:
    variables: list[Variable]
    formats: list[Format]
    introduced: Mapping[Meaning, Sequence[Variable]]  # By each phrase that brings values in.
    counters: Mapping[str, str]  # The name of the number of some things, by their noun.
    taken_names: set[str]

    def spare_name(self, role: str) -> str:
        """One that the statement does not use for anything else."""
        letters = SPARE_NAMES[role]
        numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
        names = itertools.chain(letters, numbered)
        name = next(name for name in names if name not in self.taken_names)
        self.taken_names.add(name)
        return name
