"""What a `where` line can say. Each rule is one class."""

from judge.shapes.rules.graphs import Acyclic, Connected, Parents, Simple, Tree
from judge.shapes.rules.grids import Once, Symmetric, ZeroDiagonal
from judge.shapes.rules.lists import Distinct, Permutation, Reversed, Sorted
from judge.shapes.rules.rule import NamedRule

_RULES: tuple[type[NamedRule], ...] = (
    Tree,
    Connected,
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
)
NAMED = {rule.name: rule for rule in _RULES}
