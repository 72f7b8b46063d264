"""The range of a number whose bounds depend on a guard, as in `if t == 1 then x <= n else x == 0`.

To draw within it is far quicker than to repair each row, and does not pile values up at one end.
"""

from collections.abc import Iterator
from dataclasses import replace

from judge.shapes.formula.expressions import (
    MIRRORED,
    Apply,
    Name,
    Node,
    apply,
    conjuncts,
    fields_in,
    plus,
)
from judge.shapes.formula.formulas import Formula
from judge.shapes.model import Field, Range

STRICT_STEPS = {"<": -1, ">": 1}


def _limits(condition: Node, field: Field, signs: tuple[str, ...]) -> Iterator[Node]:
    """Yield each L for which the condition has `field sign L`, made inclusive."""
    for link in conjuncts(condition):
        if not isinstance(link, Apply) or link.operator not in MIRRORED:
            continue
        left, right = link.operands
        for own, sign, limit in (
            (left, link.operator, right),
            (right, MIRRORED[link.operator], left),
        ):
            if own == Name(field) and sign in signs and field not in fields_in(limit):
                yield plus(limit, STRICT_STEPS.get(sign, 0))


def within_guard(bounds: Range, field: Field, condition: Node) -> Range | None:
    """Narrow `bounds` by a condition, if that is an `if` whose guard names only earlier values."""
    if not isinstance(condition, Apply) or condition.operator != "if" or bounds.places:
        return None
    guard, *cases = condition.operands
    if field in fields_in(guard):
        return None

    def end(old: Formula, function: str, *signs: str) -> Formula:
        ends = [apply(function, old.tree, *_limits(case, field, signs)) for case in cases]
        then, otherwise, *_ = *ends, old.tree
        return Formula(apply("if", guard, then, otherwise), old.source)

    low = end(bounds.low, "max", ">", ">=", "==")
    high = end(bounds.high, "min", "<", "<=", "==")
    return replace(bounds, low=low, high=high)
