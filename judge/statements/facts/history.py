"""Conditions on a collection that the queries change, as in "x is in the set at that point"."""

from collections.abc import Sequence

from judge.shapes.formula.expressions import Node, Number, Quoted, apply
from judge.statements.counts import sum_of
from judge.statements.names import FieldNames
from judge.statements.variables import Format

RULES = ("held", "not held", "within size")


def _earlier(kinds: Sequence[Format], *values: Node) -> Node:
    counts = [apply("before", Quoted(kind.word), *values) for kind in kinds]
    return sum_of(counts) if counts else Number(0)


def history_condition(rule: str, item: Node, names: FieldNames) -> Node | None:
    """It is known only if the collection starts empty, and each query adds or removes one item."""
    kinds = [each for each in names.declared.formats if each.word in names.branches]
    adding = [each for each in kinds if each.growth > 0]
    removing = [each for each in kinds if each.growth < 0]
    starts_empty = all(f in names.branch_of or not f.lengths for f in names.shape.line_of)
    if not adding or not starts_empty or any(len(each.names) != 1 for each in adding):
        return None
    values_to_remove = 0 if rule == "within size" else 1
    if any(len(each.names) != values_to_remove for each in removing):
        return None
    if rule == "within size":
        size = apply("-", _earlier(adding), _earlier(removing)) if removing else _earlier(adding)
        return apply("<=", item, size)
    return apply(">" if rule == "held" else "==", _earlier(adding, item), _earlier(removing, item))
