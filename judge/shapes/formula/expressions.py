"""The syntax tree of a bound or a condition, and the questions that code asks of one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.shapes.model import Field


@dataclass(frozen=True)
class Number:
    value: int | Decimal


@dataclass(frozen=True)
class Name:
    field: "Field"


@dataclass(frozen=True)
class Apply:
    """An operator or a function, such as `+`, `<=` or `min`. A `-` with one operand negates.

    `if` has a guard, what holds under it, and perhaps what holds otherwise. `rows` has the first
    field of a branch of `either`, and the word whose rows it counts.
    """

    operator: str
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Each:
    """The list of the values that `body` has, one for each item of `lists`."""

    body: "Node"
    lists: tuple["Field", ...]


@dataclass(frozen=True)
class Quoted:
    """A letter or a word."""

    value: str


@dataclass(frozen=True)
class IndexVariable:
    """The `i` of `a[i] < i`, which stands for every place of the list in turn."""

    name: str


@dataclass(frozen=True)
class Item:
    """`a[i]`, or `grid[i][j]`. Places count from 1."""

    whole: Name
    subscripts: tuple["Node", ...]


Node = Number | Quoted | Name | IndexVariable | Item | Apply | Each
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def apply(operator: str, *operands: Node) -> Apply:
    return Apply(operator, operands)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Apply(_, operands):
            return operands
        case Each(body):
            return (body,)
        case Item(whole, subscripts):
            return whole, *subscripts
    return ()


def walk(node: Node) -> Iterator[Node]:
    """The node and all that are below it, from left to right."""
    yield node
    for child in children(node):
        yield from walk(child)


def fields_in(node: Node) -> tuple["Field", ...]:
    named = (each.field for each in walk(node) if isinstance(each, Name))
    return tuple(dict.fromkeys(named))


def index_variables_in(node: Node) -> tuple[IndexVariable, ...]:
    return tuple(dict.fromkeys(each for each in walk(node) if isinstance(each, IndexVariable)))


def items_in(node: Node) -> list[Item]:
    return [each for each in walk(node) if isinstance(each, Item)]


def calls(node: Node, *functions: str) -> bool:
    return any(isinstance(each, Apply) and each.operator in functions for each in walk(node))


def with_fields(node: Node, new: Callable[["Field"], "Field"]) -> Node:
    """Return the same tree, naming `new(field)` wherever it named a field."""
    match node:
        case Name(field):
            return Name(new(field))
        case Apply(operator, operands):
            return Apply(operator, tuple(with_fields(each, new) for each in operands))
        case Each(body, lists):
            return Each(with_fields(body, new), tuple(map(new, lists)))
        case Item(Name(field), subscripts):
            return Item(Name(new(field)), tuple(with_fields(each, new) for each in subscripts))
    return node


def split_offset(node: Node) -> tuple[Node | None, int]:
    """`n-1` is n and -1, and `5` is nothing and 5. Any other node is itself and 0."""
    match node:
        case Number(int(value)):
            return None, value
        case Apply("+", (rest, Number(int(value))) | (Number(int(value)), rest)):
            base, offset = split_offset(rest)
            return base, offset + value
        case Apply("-", (rest, Number(int(value)))):
            base, offset = split_offset(rest)
            return base, offset - value
    return node, 0


def plus(node: Node, amount: int) -> Node:
    """`node` + `amount`, written as a person would: n-1 plus 1 is n."""
    base, offset = split_offset(node)
    total = offset + amount
    if base is None:
        return Number(total)
    if total == 0:
        return base
    return apply("+" if total > 0 else "-", base, Number(abs(total)))


def conjuncts(node: Node) -> Iterator[Node]:
    """The conditions that `a and b and c` is made of."""
    if isinstance(node, Apply) and node.operator == "and":
        for operand in node.operands:
            yield from conjuncts(operand)
    else:
        yield node


def as_ceiling(node: Node) -> tuple[Node, Node] | None:
    """Return the amount and the limit, if the condition says that one is at most the other."""
    match node:
        case Apply("<=", (amount, limit)) | Apply(">=", (limit, amount)):
            return amount, limit
        case Apply("<", (amount, limit)) | Apply(">", (limit, amount)):
            return amount, plus(limit, -1)
    return None


def is_condition(node: Node) -> bool:
    """True if the node's value is true or false, and not an amount."""
    tests = (*COMPARISONS, "and", "or", "not", "prime", "is_power")
    return isinstance(node, Apply) and node.operator in tests
