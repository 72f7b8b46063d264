"""A formula of single numbers, such as the `n-1` of "the next n-1 lines"."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial, reduce

from judge.shapes.formula.expressions import Apply, Name, Node, Number, apply
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.formula.printer import BINDING
from judge.shapes.model import Field
from judge.statements.parse.symbols import as_symbol, field_name


class Unbound(ValueError):
    """The formula names something that the input does not have, or cannot be said in a shape."""


def sum_of(terms: Iterable[Node]) -> Node:
    return reduce(partial(apply, "+"), terms)


def product_of(factors: Sequence[Node]) -> Node:
    return reduce(partial(apply, "*"), factors)


def of_numbers(node: Node, named: Mapping[str, Field]) -> Node:
    if symbol := as_symbol(node):
        for name in symbol.whole_name or "", symbol.base, symbol.base.swapcase():
            if field_name(name) in named:
                return Name(named[field_name(name)])
        if all(letter in named for letter in symbol.base):
            return product_of([Name(named[letter]) for letter in symbol.base])
    elif isinstance(node, Apply) and node.operator in BINDING:
        return Apply(node.operator, tuple(of_numbers(each, named) for each in node.operands))
    elif isinstance(node, Number) and isinstance(node.value, int):
        return node
    raise Unbound


def formula_of_numbers(node: Node, numbers: Sequence[Field]) -> Formula | None:
    """A count that the statement gives, if it names only these."""
    named = {field.name: field for field in numbers}
    try:
        return Formula(of_numbers(node, named), Origin.STATEMENT)
    except Unbound:
        return None
