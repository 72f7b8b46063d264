"""The things that a predicate can be said of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from judge.shapes.formula.expressions import IndexVariable, Node, apply
from judge.shapes.model import Field
from judge.statements.facts.model import Names


@dataclass(frozen=True)
class Referent:
    """One thing that a predicate can be said of. A row is several values, such as a point."""

    sort: Literal["number", "string", "letter", "list", "row"]
    node: Node  # As a formula would write it, or any one of its items.
    fields: tuple[Field, ...] = ()  # A measure, such as a length or a sum, has none.
    is_each: bool = True  # False for an item at some place, such as the first letter.

    @property
    def names(self) -> Names:
        return tuple(dict.fromkeys(field.name for field in self.fields))


Referents = list[Referent]


def measure(node: Node) -> Referent:
    return Referent("number", node)


def one_of_each(fields: Iterable[Field]) -> Referents:
    by_name = {field.name: field for field in fields}
    return [
        Referent("number" if field.is_number else "string", IndexVariable(name), (field,))
        for name, field in by_name.items()
    ]


def row_of(fields: Sequence[Field]) -> Referents:
    values = one_of_each(fields)
    if len(values) < 2:
        return values
    return [Referent("row", apply("tuple", *(each.node for each in values)), tuple(fields))]


def values_of(referents: Iterable[Referent]) -> Referents:
    """Replace each list and row by the values in it."""
    found = []
    for each in referents:
        found += one_of_each(each.fields) if each.sort in ("list", "row") else [each]
    return found


def as_lists(fields: Iterable[Field]) -> Referents:
    return [replace(each, sort="list") for each in one_of_each(fields)]
