"""Turning a syntax tree into a Python function, since a rule may be asked of a million rows.

The code holds only constants, the operators and functions that are listed, and names of its own.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from judge.shapes.formula import functions
from judge.shapes.formula.expressions import (
    Apply,
    Each,
    IndexVariable,
    Item,
    Name,
    Node,
    Number,
    Quoted,
)

FUNCTIONS_KEPT = 1024  # A search for a layout tries the same few formulas on many fields.
PYTHON_OPERATORS = {"/": "//"}
HISTORY = "history"  # The parameter that counts the earlier queries, for `before`.
GLOBALS: dict[str, Any] = {
    "__builtins__": {},
    "Decimal": Decimal,
    "power": functions.power,
    "each": functions.each,
    "item": functions.item,
    **functions.FUNCTIONS,
}


def _code(node: Node, names: Mapping[object, str], items: Collection[object] = ()) -> str:
    """Within an `Each`, `items` are the lists of which a name means one item."""
    match node:
        case Number(int(value)):
            return f"({value})"
        case Number(value):
            return f"Decimal('{value}')"
        case Quoted(value):
            return repr(value)
        case IndexVariable():
            return names[node]
        case Item(whole, subscripts):
            places = ", ".join(_code(each, names, items) for each in subscripts)
            return f"item({names[whole.field]}, {places})"
        case Name(field):
            return names[field] + ("_item" if field in items else "")
        case Apply("len", (Name(field),)) if field.is_number:
            return f"len({names[field]})"
        case Each(Apply("len", (Name(field),))) if field.is_number:
            return f"[len(row) for row in {names[field]}]"
        case Each(Name(field)):
            return names[field]
        case Each(body, lists):
            parameters = ", ".join(f"{names[field]}_item" for field in lists)
            arguments = ", ".join(names[field] for field in lists)
            return f"each(lambda {parameters}: {_code(body, names, lists)}, {arguments})"
    operands = [_code(each, names, items) for each in node.operands]
    if node.operator == "before":
        return f"{names[HISTORY]}[{', '.join(operands)},]"
    return _applied(node, operands)


def _applied(node: Apply, operands: list[str]) -> str:
    if node.operator == "if":
        guard, then, otherwise, *_ = *operands, "True"
        return f"({then} if {guard} else {otherwise})"
    if node.operator == "rows":
        return f"{operands[0]}.count({operands[1]})"
    if node.operator == "^":
        return f"power({', '.join(operands)})"
    if node.operator in functions.FUNCTIONS:
        return f"{node.operator}({', '.join(operands)})"
    if len(operands) == 1:
        return f"({node.operator} {operands[0]})"
    operator = PYTHON_OPERATORS.get(node.operator, node.operator)
    return "(" + f" {operator} ".join(operands) + ")"


def compiled(node: Node, parameters: Sequence[object]) -> Callable[..., Any]:
    """A function that takes a value for each of `parameters`, the tree's fields and places."""
    names = {parameter: f"x{number}" for number, parameter in enumerate(parameters)}
    return _function(f"lambda {', '.join(names.values())}: {_code(node, names)}")


@lru_cache(maxsize=FUNCTIONS_KEPT)
def _function(source: str) -> Callable[..., Any]:
    function: Callable[..., Any] = eval(source, GLOBALS)
    return function
