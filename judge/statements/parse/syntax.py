"""What the grammar makes of a sentence. Nothing here is tied to the values of an input yet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from judge.shapes.formula.expressions import IndexVariable, Node, Number, apply
from judge.statements.parse.maths import Chain
from judge.statements.parse.symbols import IT
from judge.statements.parse.tokens import Token

Scope = Literal["all tests", "input"]
OTHER = IndexVariable("the other")  # In a test of two items, beside `IT`.
LAST = IndexVariable("last")  # As a place.


@dataclass(frozen=True)
class Test:
    """A predicate that is a formula, in which `IT` stands for its subject."""

    tree: Node


@dataclass(frozen=True)
class Named:
    """A predicate of a whole list, string or graph, such as "sorted" or "tree"."""

    name: str
    argument: Node | None = None


@dataclass(frozen=True)
class MadeOf:
    letters: str


@dataclass(frozen=True)
class OneOf:
    words: tuple[str, ...]


@dataclass(frozen=True)
class Places:
    """It has at most so many digits after its decimal point."""

    count: int


@dataclass(frozen=True)
class OfKind:
    """It is a query of one of these kinds, each given by its word or by its rank from 1."""

    kinds: tuple[str | int, ...]


@dataclass(frozen=True)
class Has:
    """A predicate of a part or a measure of the subject, as in "has an even length"."""

    part: "Subject"
    predicate: "Meaning"


@dataclass(frozen=True)
class Subject:
    """A noun phrase. With no terms and no noun, it is a pronoun."""

    terms: tuple[Node, ...] = ()
    noun: str = ""
    qualifiers: frozenset[str] = frozenset()
    is_plural: bool = False  # So is "each string", and "all a_i".
    owner: "Subject | None" = None  # The s of "each letter of s" and of "the length of s".
    count: Node | None = None  # A test of how many there are, unless each is meant.
    places: tuple[Node, ...] = ()  # As in "the first and the last letter".
    pairs: Literal["any", "adjacent", "triples"] | None = None
    restriction: "Meaning | None" = None  # As in "the queries of type 2".
    scope: Scope | None = None


@dataclass(frozen=True)
class Says:
    subjects: tuple[Subject, ...]
    predicate: "Meaning"


@dataclass(frozen=True, eq=False)
class Compares:
    chain: Chain
    is_over_tests: bool = False


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Meaning", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Meaning", ...]


@dataclass(frozen=True)
class Not:
    part: "Meaning"


@dataclass(frozen=True)
class If:
    guard: "Meaning"
    then: "Meaning"
    otherwise: "Meaning | None" = None


@dataclass(frozen=True)
class Hint:
    """It is applied where it fits and fills a gap, and is not missed elsewhere."""

    part: "Meaning"


@dataclass(frozen=True)
class Subtask:
    """It holds in only some of the tests."""

    part: "Meaning"


@dataclass(frozen=True, eq=False)
class Lines:
    """Where the values that follow it stand, as "each of the next m lines" says."""

    count: Node | None = None
    ordinal: Node | None = None
    is_next: bool = False
    is_each: bool = False
    noun: str = "line"  # Or what is counted in place of lines, such as "query".


@dataclass(frozen=True, eq=False)
class Values:
    """Such as "n positive integers a_1, ..., a_n". As a predicate, it is such a value."""

    sort: Literal["number", "string", "letter", "list", "name"]
    quantity: Node | None = None
    terms: tuple[Node, ...] = ()
    predicate: "Meaning" = AllOf(())
    is_plural: bool = False


@dataclass(frozen=True, eq=False)
class Description:
    """Words that say what the last values mean, or else what a line holds."""

    tokens: tuple[Token, ...]
    is_of_line: bool = False


@dataclass(frozen=True, eq=False)
class Picture:
    """The picture of one line, such as `2 l r`."""

    items: tuple[Token, ...]


# A predicate or a clause. `AllOf`, `AnyOf` and `Not` join either.
Meaning: TypeAlias = (
    Test
    | Named
    | MadeOf
    | OneOf
    | Places
    | OfKind
    | Has
    | Says
    | Compares
    | AllOf
    | AnyOf
    | Not
    | If
    | Hint
    | Subtask
    | Lines
    | Values
    | Description
    | Picture
)
TRUE = AllOf(())
PRONOUN = Subject()
EXISTS = Named("exists")


def all_of(*parts: Meaning) -> Meaning:
    flat = [each for part in parts for each in parts_of(part)]
    return flat[0] if len(flat) == 1 else AllOf(tuple(flat))


def any_of(*parts: Meaning) -> Meaning:
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def parts_of(meaning: Meaning) -> tuple[Meaning, ...]:
    return meaning.parts if isinstance(meaning, AllOf) else (meaning,)


def meanings_within(meaning: Meaning) -> Iterator[Meaning]:
    """Yield it and all that it is made of, from left to right."""
    yield meaning
    inner: tuple[Meaning | None, ...] = ()
    match meaning:
        case AllOf(parts) | AnyOf(parts):
            inner = parts
        case Not(part) | Hint(part) | Subtask(part):
            inner = (part,)
        case Says(predicate=part) | Has(predicate=part) | Values(predicate=part):
            inner = (part,)
        case If(guard, then, otherwise):
            inner = guard, then, otherwise
    for each in filter(None, inner):
        yield from meanings_within(each)


def compared(sign: str, limit: Node) -> Node:
    return apply(sign, IT, limit)


def of_length(predicate: Meaning) -> Has:
    return Has(Subject(noun="length"), predicate)


# As the `count` of a subject.
NONE = compared("==", Number(0))
SOME = compared(">=", Number(1))
