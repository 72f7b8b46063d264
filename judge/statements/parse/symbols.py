"""The mathematics of a statement as a syntax tree, before its names are tied to any field.

A name is a `Place`, and `a_i` is the operator `_` on a and i. `|x|` is the operator `|`, since only
the kind of x will tell a length from an absolute value.
"""

import keyword
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeGuard

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, Number, apply, children
from judge.shapes.formula.functions import FUNCTIONS

DOTS = IndexVariable("...")
IT = IndexVariable("it")  # In a predicate, its subject.
INDEX_LETTERS = ("i", "j")
INDEXES = tuple(map(IndexVariable, "ijk"))  # As subscripts, these stand for any item.
TAKEN_NAMES = {*FUNCTIONS, *keyword.kwlist, "repeat", "where", "blank"}


class Symbol(NamedTuple):
    base: str
    subscripts: tuple[Node, ...] = ()

    @property
    def node(self) -> Node:
        return (
            apply("_", IndexVariable(self.base), *self.subscripts)
            if self.subscripts
            else IndexVariable(self.base)
        )

    @property
    def whole_name(self) -> str | None:
        """`x1` for x_1 and `s_x` for s_x, where each may be a number of its own."""
        name = self.base
        for subscript in self.subscripts:
            match subscript:
                case Number(value):
                    name += f"_{value}" if name[-1].isdigit() else str(value)
                case IndexVariable(letters) if letters not in INDEX_LETTERS:
                    name += f"_{letters}"
                case _:
                    return None
        return name

    @property
    def own_name(self) -> str | None:
        """Its whole name, or `x1` for x_{i,1} and x_{1,i}, where each row has an x1 and an x2."""
        match self.subscripts:
            case (IndexVariable(i), Number(column)) | (Number(column), IndexVariable(i)) if (
                i in INDEX_LETTERS
            ):
                return f"{self.base}{column}"
        return self.whole_name


def as_symbol(node: Node) -> Symbol | None:
    match node:
        case IndexVariable(name) if node != DOTS:
            return Symbol(name)
        case Apply("_", (IndexVariable(name), *subscripts)):
            return Symbol(name, tuple(subscripts))
    return None


def is_tuple(node: Node) -> TypeGuard[Apply]:
    return isinstance(node, Apply) and node.operator == "tuple"


def symbols_in(node: Node) -> Iterator[Symbol]:
    """Not those within subscripts."""
    if symbol := as_symbol(node):
        yield symbol
    else:
        for child in children(node):
            yield from symbols_in(child)


def substituted(node: Node, values: Mapping[Node, Node]) -> Node:
    if node in values:
        return values[node]
    if isinstance(node, Apply):
        return Apply(node.operator, tuple(substituted(each, values) for each in node.operands))
    return node


def field_name(name: str) -> str:
    """The name as a shape can have it."""
    name = re.sub(r"\W", "_", name)
    return name + "_" if name in TAKEN_NAMES else name
