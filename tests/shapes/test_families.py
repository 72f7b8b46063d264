"""Each family earns its place with a planted bug, and draws what no other family does."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from planted_bugs import BUGS, GRAPH, GRID, KEYS, LIST, PATTERN, PERMUTATION, RANGES, STRING, TESTS

from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.families import FAMILIES, families_for
from judge.shapes.generate.sizes import LARGEST, Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.inputs.checking import objection
from judge.shapes.syntax import shape_parser

TREE = "n: 2..60;repeat n-1:;  u: 1..n, v: 1..n;where tree(u, v)"
BY_NAME = {family.name: family for family in FAMILIES}


def shape(text):
    return shape_parser.read(text.replace(";", "\n"))


def lines_of(content):
    """A line of numbers is their list, and any other is its text."""
    lines = content.decode().splitlines()
    return [line if line.isalpha() else list(map(int, line.split())) for line in lines]


def degrees(lines):
    """How many vertices have each degree."""
    return Counter(Counter(vertex for edge in lines[1:] for vertex in edge).values())


def steps(items):
    return [second - first for first, second in pairwise(items)]


def is_unordered(items):
    return min(steps(items)) < 0 < max(steps(items))


def is_one_cycle(items):
    seen = [1]
    while items[seen[-1] - 1] != 1:
        seen.append(items[seen[-1] - 1])
    return len(seen) == len(items)


def has_period(text):
    return len(set(text)) > 1 and any(text[period:] == text[:-period] for period in (2, 3, 4))


def is_mostly_one_letter(text):
    return len(set(text)) > 2 and max(Counter(text).values()) > len(text) / 2


def has_every_length(items):
    lengths = Counter(len(str(item)) for item in set(items))
    is_round = any(item in (2**19, 10**5, 10**6, 60) for item in items)
    return all(lengths[digits] >= 4 for digits in range(2, 6)) and not is_round


def are_varied(items):
    return len(set(items)) > len(items) / 2


# For each family, a shape and what only its inputs have.
TRAITS = {
    "random values": (LIST, lambda x: len(set(x[1])) == 60 and is_unordered(x[1])),
    "the largest values": (LIST, lambda x: sum(x[1]) == 60 * 10**6),
    "the smallest values": (LIST, lambda x: sum(x[1]) == 60),
    "all equal": (LIST, lambda x: len(set(x[1])) == 1 and 1 < x[1][0] < 10**6),
    "rising": (LIST, lambda x: min(steps(x[1])) >= 0 and max(steps(x[1])) > 1),
    "falling": (LIST, lambda x: max(steps(x[1])) <= 0 and are_varied(x[1])),
    "alternating": (LIST, lambda x: min(map(abs, steps(x[1]))) == 10**6 - 1),
    "consecutive": (LIST, lambda x: set(steps(x[1])) == {1}),
    "collisions in libstdc++": (
        KEYS,
        lambda x: {key % 1109 for key in x[1]} == {0} and len(set(x[1])) > 541,
    ),
    "collisions in CPython": (KEYS, lambda x: x[1][:3] == [2049, 6, 31] and x[1].count(1) == 1000),
    "powers and their neighbours": (LIST, lambda x: {2**19 - 1, 2**19, 2**19 + 1} & set(x[1])),
    "the widest ranges": (RANGES, lambda x: all(end - start > 990 for start, end in x[1:])),
    "a path": (TREE, lambda x: degrees(x) == {1: 2, 2: 58}),
    "a star": (TREE, lambda x: degrees(x) == {1: 59, 59: 1}),
    "a caterpillar": (TREE, lambda x: degrees(x) == {1: 30, 2: 2, 3: 28} and depth(x) == 30),
    "a broom": (TREE, lambda x: degrees(x) == {1: 31, 2: 28, 31: 1}),
    "two stars": (TREE, lambda x: degrees(x) == {1: 58, 30: 2}),
    "a binary tree": (TREE, lambda x: max(degrees(x)) == 3 and depth(x) == 5),
    "a dense graph": (GRAPH, lambda x: x[0] == [21, 200]),
    "one long cycle": (PERMUTATION, lambda x: is_one_cycle(x[1]) and steps(x[1]).count(1) == 58),
    "many tiny tests": (TESTS, lambda x: x[0] == [30] and max(map(len, x)) < 5),
    "many large tests": (TESTS, lambda x: x[0] == [30] and x[1::2] == [[10]] * 30),
    "only the first size large": (GRID, lambda x: x[0] == [100, 1]),
    "only the first size small": (GRID, lambda x: x[0] == [1, 100]),
    "one letter": (STRING, lambda x: len(set(x[0])) == 1),
    "one letter but the last": (STRING, lambda x: x[0].count(x[0][0]) == x[0].find(x[0][-1]) == 77),
    "mostly one letter": (STRING, lambda x: is_mostly_one_letter(x[0])),
    "periodic strings": (STRING, lambda x: has_period(x[0])),
    "palindromes": (STRING, lambda x: x[0] == x[0][::-1] and len(set(x[0])) > 4),
    "every letter": (STRING, lambda x: set(Counter(x[0]).values()) == {3}),
    "a pattern of half the text": (PATTERN, lambda x: x[0] == x[1] * 2),
}


def depth(lines):
    """Of a tree whose root is 1."""
    reached = {1}
    levels = 0
    while len(reached) < lines[0][0]:
        reached |= {vertex for edge in lines[1:] if reached.intersection(edge) for vertex in edge}
        levels += 1
    return levels


def test_each_family_has_a_planted_bug_and_a_trait():
    assert sorted(BUGS) == sorted(TRAITS) == sorted(BY_NAME)


def exposes(family, bug, seed):
    lines = lines_of(draw_input(shape(bug.shape), Random(seed), LARGEST, BY_NAME[family]))
    try:
        output = bug.program(lines)
    except (IndexError, ValueError, RecursionError, TimeoutError):
        return True
    return bool(bug.right) and output != bug.right(lines)


@pytest.mark.parametrize("name", BUGS)
def test_a_family_exposes_a_bug_that_random_values_miss(name):
    control = "all equal" if name == "random values" else "random values"
    assert any(exposes(name, BUGS[name], seed) for seed in range(2))
    assert not any(exposes(control, BUGS[name], seed) for seed in range(2))


@pytest.mark.parametrize("name", TRAITS)
def test_only_its_own_family_has_a_trait(name):
    text, fails = TRAITS[name]
    own = shape(text)
    finders = {
        family.name
        for family in families_for(own)
        for seed in range(2)
        if fails(lines_of(draw_input(own, Random(seed), LARGEST, family)))
    }
    assert finders == {name}


@pytest.mark.parametrize(
    ("text", "name", "first_line"),
    [
        (GRID, "random values", "10 10"),
        (TESTS, "random values", "1"),
        (
            GRAPH.replace("m: 1..200", "m: 1..n*(n-1)/2").replace("200", "40"),
            "a dense graph",
            "40 780",
        ),
        (GRAPH.replace("2..200", "2..10^9"), "a dense graph", "21 200"),
        (GRAPH.replace("2..200", "2..10^9"), "random values", "1000000000 200"),
        (GRAPH.replace("2..200", "2..10^19"), "random values", "1000000002 200"),
        (GRAPH.replace("n: 2..200, m: 1..200", "m: 1..200, n: 2..200"), "a dense graph", "200 21"),
        (
            "n: 1..999;s[n]: [ab]{1..999};where sum(len(s)) <= 999",
            "only the first size large",
            "999",
        ),
    ],
)
def test_the_largest_counts(text, name, first_line):
    own = shape(text)
    drawn = draw_input(own, Random(1), LARGEST, BY_NAME[name])
    assert drawn.decode().splitlines()[0] == first_line
    assert objection(own, drawn) is None


DAG = GRAPH.replace("simple", "acyclic")
FULL = Scale(100, is_full=True)
SEEN_WHEN_MIXED = {
    **{name: TRAITS[name] for name in ["a path", "a star", "a caterpillar", "a broom"]},
    **{name: TRAITS[name] for name in ["a binary tree", "one long cycle", "rising", "falling"]},
    **{name: TRAITS[name] for name in ["the largest values", "powers and their neighbours"]},
    **{name: TRAITS[name] for name in ["one letter", "periodic strings", "palindromes"]},
    **{name: TRAITS[name] for name in ["mostly one letter", "every letter", "random values"]},
    "a falling permutation": (PERMUTATION, lambda x: set(steps(x[1])) == {-1}),
    "the ends of an alphabet": (STRING, lambda x: set(x[0]) == set("abyz")),
    "numbers of every length": (LIST, lambda x: has_every_length(x[1])),
    "a centre at either end of its edges": (
        TREE,
        lambda x: 9 < [u for u, _ in x[1:]].count(1) < 49 and degrees(x)[59],
    ),
    "a half that is to be rounded": ("x: 1..10^9", lambda x: x[0][0] % 10**6 == 500_000 < x[0][0]),
    "numbers of one digit": (LIST, lambda x: set(x[1]) == {1, 11}),
    "the high end first": (LIST, lambda x: x[1] == [10**6, 1] * 30),
    "both ends": (LIST, lambda x: {1, 2, 10**6 - 1, 10**6} == set(x[1])),
    "small values": (LIST, lambda x: max(x[1]) < 103 and are_varied(x[1])),
    "a copy of a string": (
        PATTERN,
        lambda x: x[0] == x[1] and x[0][:26] != x[0][26:52] and len(set(x[0])) > 15,
    ),
    "a copy of a number": (
        "a: 1..10^9, b: 1..10^9",
        lambda x: 999 < x[0][0] == x[0][1] < 10**9 - 999,
    ),
    "a parent above its child": (
        TREE,
        lambda x: degrees(x)[2] == 58 and [1, 2] not in map(sorted, x),
    ),
    "an edge into the first vertex": (DAG, lambda x: any(end == 1 for _, end in x[1:])),
}


@pytest.mark.parametrize("name", SEEN_WHEN_MIXED)
def test_mixed_draws_show_it(name):
    text, fails = SEEN_WHEN_MIXED[name]
    own = shape(text)
    assert any(fails(lines_of(draw_input(own, Random(seed), FULL))) for seed in range(2000))


def test_a_scale_holds_values_down_but_not_places():
    own = shape("n: 50..50;a[n]: 100..10^9;p[n]: 1..n")
    drawn = draw_input(own, Random(1), Scale(5, values=3), BY_NAME["the largest values"])
    assert lines_of(drawn)[1:] == [[103] * 50, [50] * 50]


def test_the_largest_values_share_a_limit_on_their_sum():
    own = shape(LIST + ";where sum(a) <= 600")
    drawn = draw_input(own, Random(1), LARGEST, BY_NAME["the largest values"])
    assert lines_of(drawn) == [[60], [10] * 60]


def test_without_its_guesses_a_shape_reaches_from_1_to_20():
    own = without_guesses(shape("a[2]: 3?..5?;where distinct(a)?"))
    assert draw_input(own, Random(1), LARGEST, BY_NAME["alternating"]) == b"1 20\n"
    assert draw_input(own, Random(1), LARGEST, BY_NAME["the smallest values"]) == b"1 1\n"


def test_a_number_that_only_bounds_the_ends_of_edges_is_drawn_as_a_size():
    own = shape("n: 2..10^5, m: 1..9;repeat m:;  u: 1..n, v: 1..n")
    sizes = [lines_of(draw_input(own, Random(seed), Scale(5)))[0][0] for seed in range(100)]
    assert 75 < sum(size <= 7 for size in sizes) < 100
    assert lines_of(draw_input(own, Random(1), LARGEST, BY_NAME["random values"]))[0] == [10**5, 9]
