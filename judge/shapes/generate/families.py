"""The kinds of input that break programs, each under the name that a report gives it.

To add one, add a row to `FAMILIES`, and a bug that only it finds to tests/shapes/test_families.py.
"""

from collections.abc import Callable
from dataclasses import dataclass

from judge.shapes.formula.expressions import Name
from judge.shapes.generate import collisions, strings, structures, values
from judge.shapes.generate.sizes import Aim, Aims
from judge.shapes.model import Field, Letters, Range, Shape
from judge.shapes.ranges import extreme_value
from judge.shapes.rules.graphs import GraphRule, Parents, Tree
from judge.shapes.rules.lists import Permutation

WIDE_RANGE = 10**7
MANY_KEYS = 2000


def _any_shape(shape: Shape) -> bool:
    return True


@dataclass(frozen=True)
class Family:
    name: str
    suits: Callable[[Shape], bool] = _any_shape
    aims: Aims = Aims()
    numbers: values.NumberStyle = values.uniform
    texts: strings.StringStyle = strings.uniform
    tree: structures.TreeStyle = structures.random_tree
    permutation: structures.PermutationStyle = structures.shuffled


def _amounts(shape: Shape) -> list[Field]:
    numbers = (field for field in shape.top.all_fields if isinstance(field.kind, Range))
    return [field for field in numbers if field not in shape.counts | shape.indexes]


def _has_numbers(shape: Shape) -> bool:
    return bool(_amounts(shape))


def _has_lists(shape: Shape) -> bool:
    """True if the shape has a list of numbers that no tree draws for itself."""
    drawn_by_rule = {f for rule in shape.rules if isinstance(rule, Tree) for f in rule.fields}
    fields = (field for field in _amounts(shape) if field not in drawn_by_rule)
    return any(field.count or field not in shape.top.fields for field in fields)


def _can_collide(shape: Shape) -> bool:
    """True if there can be many keys, from a range that is far wider than their number."""
    highs = [extreme_value(Name(field), highest=True) or 0 for field in _amounts(shape)]
    counts = [extreme_value(Name(field), highest=True) or 0 for field in shape.counts]
    has_enough_keys = max(highs, default=0) >= WIDE_RANGE and max(counts, default=0) >= MANY_KEYS
    return has_enough_keys and _has_lists(shape)


def starts_of_ranges(shape: Shape) -> set[Field]:
    """The numbers that are the low end of a later one on their line, as l is of r."""
    return {
        start
        for field in _amounts(shape)
        if isinstance(field.kind, Range)
        for start in field.kind.low.fields
        if shape.line_of.get(start) is shape.line_of[field]
    }


def _has_ranges(shape: Shape) -> bool:
    return bool(starts_of_ranges(shape))


def _has_strings(shape: Shape) -> bool:
    return any(isinstance(field.kind, Letters) for field in shape.top.all_fields)


def _has_tree(shape: Shape) -> bool:
    graphs = (rule for rule in shape.rules if isinstance(rule, GraphRule))
    has_parents = any(isinstance(rule, Parents) for rule in shape.rules)
    return has_parents or any(rule.joins_all for rule in graphs)


def _has_graph(shape: Shape) -> bool:
    has_tree = any(isinstance(rule, Tree) for rule in shape.rules)
    return not has_tree and any(isinstance(rule, GraphRule) for rule in shape.rules)


def _has_permutation(shape: Shape) -> bool:
    return any(isinstance(rule, Permutation) for rule in shape.rules)


def _has_tests(shape: Shape) -> bool:
    return shape.tests is not None


def _has_two_sizes(shape: Shape) -> bool:
    free = [length for part in shape.parts for length in part.lengths if not length.exact]
    sizes = len(shape.counts) + len(free)
    if shape.tests:  # Their number is not a size of a test.
        sizes -= 1
    return sizes >= 2


def _has_two_strings(shape: Shape) -> bool:
    strings = [field for field in shape.top.all_fields if isinstance(field.kind, Letters)]
    return len(strings) > 1 and _has_two_sizes(shape)


SECOND_HALF = Aims(others=Aim.HALF)
MIXED = Family(
    "mixed",
    numbers=values.mixed,
    texts=strings.mixed,
    tree=structures.mixed_tree,
    permutation=structures.mixed_permutation,
)
# Those that break the most programs come first.
FAMILIES = (
    Family("random values"),
    Family("the largest values", _has_numbers, numbers=values.largest),
    Family("a path", _has_tree, tree=structures.path),
    Family("many tiny tests", _has_tests, Aims(Aim.MOST, Aim.FEW, Aim.FEW)),
    Family("one letter", _has_strings, texts=strings.one_letter),
    Family("a pattern of half the text", _has_two_strings, SECOND_HALF, texts=strings.one_letter),
    Family("the widest ranges", _has_ranges, numbers=values.widest_ranges),
    Family("a star", _has_tree, tree=structures.star),
    Family("rising", _has_lists, numbers=values.rising, permutation=structures.identity),
    Family("falling", _has_lists, numbers=values.falling, permutation=structures.backwards),
    Family("all equal", _has_lists, numbers=values.all_equal),
    Family("collisions in libstdc++", _can_collide, numbers=collisions.for_libstdcxx),
    Family("collisions in CPython", _can_collide, numbers=collisions.for_cpython),
    Family("the smallest values", _has_numbers, numbers=values.smallest),
    Family("a dense graph", _has_graph, Aims(vertices=Aim.ROOT)),
    Family("only the first size large", _has_two_sizes, Aims(others=Aim.LEAST)),
    Family("only the first size small", _has_two_sizes, Aims(first=Aim.LEAST)),
    Family("alternating", _has_lists, numbers=values.alternating),
    Family("consecutive", _has_lists, numbers=values.consecutive),
    Family("one long cycle", _has_permutation, permutation=structures.one_cycle),
    Family("one letter but the last", _has_strings, texts=strings.all_but_the_last),
    Family("mostly one letter", _has_strings, texts=strings.mostly_one_letter),
    Family("periodic strings", _has_strings, texts=strings.periodic),
    Family("palindromes", _has_strings, texts=strings.palindromes),
    Family("every letter", _has_strings, texts=strings.every_letter),
    Family("a caterpillar", _has_tree, tree=structures.caterpillar),
    Family("a broom", _has_tree, tree=structures.broom),
    Family("two stars", _has_tree, tree=structures.two_stars),
    Family("a binary tree", _has_tree, tree=structures.binary_tree),
    Family("powers and their neighbours", _has_numbers, numbers=values.powers),
    Family("many large tests", _has_tests, Aims(tests=Aim.MOST)),
)


def families_for(shape: Shape) -> list[Family]:
    return [family for family in FAMILIES if family.suits(shape)]
