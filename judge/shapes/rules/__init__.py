"""What a `where` line can say. Each rule is one class."""

from judge.shapes.formula.expressions import Node, calls, items_in
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Field
from judge.shapes.rules.conditions import Condition
from judge.shapes.rules.geometry import Convex, Disjoint, NoThreeCollinear, Polygon
from judge.shapes.rules.graphs import Acyclic, Connected, Forest, Parents, Reachable, Simple, Tree
from judge.shapes.rules.grids import Balanced, Once, Palindrome, Symmetric, ZeroDiagonal
from judge.shapes.rules.history import HistoryCondition
from judge.shapes.rules.items import ItemCondition
from judge.shapes.rules.lists import Distinct, Permutation, Reversed, Sorted
from judge.shapes.rules.rule import NamedRule, Rule

_RULES: tuple[type[NamedRule], ...] = (
    Tree,
    Forest,
    Connected,
    Reachable,
    Simple,
    Acyclic,
    Parents,
    Permutation,
    Distinct,
    Sorted,
    Reversed,
    Symmetric,
    ZeroDiagonal,
    Once,
    Balanced,
    Palindrome,
    Polygon,
    Convex,
    NoThreeCollinear,
    Disjoint,
)
NAMED = {rule.name: rule for rule in _RULES}


def condition(
    tree: Node, source: Origin, line: int = 0, kind_of_query: Field | None = None
) -> Rule:
    """Make the rule for a formula, in the branch that has that field. May raise ValueError."""
    if calls(tree, "before"):
        if not kind_of_query or items_in(tree):
            raise ValueError("`before` is for single values, in a branch of `either`")
        return HistoryCondition(tree=tree, kind_of_query=kind_of_query, source=source, line=line)
    kind = ItemCondition if items_in(tree) else Condition
    return kind(tree=tree, source=source, line=line)
