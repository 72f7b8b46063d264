"""The small inputs of a shape are listed whole, legal and once each, and are packed within sums."""

from itertools import product

import pytest

from judge.shapes.enumeration.coverage import describe_coverage
from judge.shapes.enumeration.enumerator import Enumerator, can_enumerate
from judge.shapes.inputs.checking import objection
from judge.shapes.inputs.packing import Packing
from judge.shapes.syntax import shape_parser

TREE = "n: 1..{};repeat n-1:;  u: 1..n, v: 1..n;where tree(u, v)"
TESTS = "t: 1..100;repeat t:;  n: 1..4;  a[n]: 1..3"


def shape(text):
    return shape_parser.read(text.replace(";", "\n"))


def listed(own, count):
    """Return up to so many inputs, and the words for what they cover."""
    enumerator = Enumerator(own)
    packing = Packing(own)
    inputs = []
    while not enumerator.is_exhausted and len(inputs) < count:
        inputs += [pack.input for pack in packing.packs(enumerator.take(500), 1)]
    return inputs, describe_coverage(enumerator.dimensions, enumerator.finished, "test")


def lists_up_to(length, values):
    for count in range(1, length + 1):
        for items in product(values, repeat=count):
            yield f"{count}\n{' '.join(map(str, items))}\n".encode()


@pytest.mark.parametrize(
    "text",
    [
        "n: 1..4;a[n]: -2..4",
        "n: 1..4;a[n]: 1..n",
        "n: 2..4;a[n]: 0..4;where distinct(a)",
        "n: 1..4;a[n]: 1..n;where permutation(a)",
        "n: 1..4;a[n]: 1..4;where sorted(a)",
        "n: 1..4;a[n]: 1..4;where sorted(a);where distinct(a)",
        "n: 1..4;a[n]: 0..4;where sum(a) <= 5",
    ],
)
def test_the_lists_are_those_that_a_brute_force_finds(text):
    own = shape(text)
    legal = [each for each in lists_up_to(4, range(-2, 5)) if not objection(own, each)]
    inputs, covered = listed(own, 10**5)
    assert sorted(inputs) == sorted(legal)
    assert covered == "every test"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (TREE.format(6), 1 + 1 + 3 + 16 + 125 + 1296),  # By Cayley's formula.
        ("n: 2..6;p[n-1]: 1..n;where parents(p)", 1 + 2 + 6 + 24 + 120),
        ("n: 2..4, m: 1..6;repeat m:;  u: 1..n, v: 1..n;where simple(u, v)", 1 + 7 + 63),
        ("s: [()]{1..10};where balanced(s)", 1 + 2 + 5 + 14 + 42),
        ("s: [abc]{1..4};where palindrome(s)", 3 + 3 + 9 + 9),
        ("h: 1..2, w: 1..3;repeat h:;  s: [.#]{w}", 2 + 4 + 8 + 4 + 16 + 64),
        ("a: 1..30, b: a..30", 465),
        ("n: 1..3, q: 1..2;repeat q:;  l: 1..n, r: l..n", 1 + 1 + 3 + 9 + 6 + 36),
    ],
)
def test_each_structure_comes_once_and_is_legal(text, count):
    own = shape(text)
    inputs, _ = listed(own, 10**5)
    assert len(set(inputs)) == len(inputs) == count
    assert {objection(own, each) for each in inputs} == {None}


def test_what_is_said_to_be_covered_has_been_listed():
    inputs, covered = listed(shape("n: 1..10^5;a[n]: 1..10^9"), 30_000)
    assert covered == "every test with n <= 5 and a in 1..5"
    assert set(lists_up_to(5, range(1, 6))) <= set(inputs)
    assert len(set(inputs)) == len(inputs)


def test_trees_are_said_to_be_covered_with_their_edges_in_one_order():
    _, covered = listed(shape(TREE.format(10**5)), 4000)
    assert covered == "every test with n <= 6, each graph with its edges in one order and direction"


def test_a_rule_that_rejects_nearly_all_holds_up_no_round():
    enumerator = Enumerator(shape("a: 1..10^9, b: 1..10^9;where a * b == 10^18"))
    assert not any(enumerator.take(100).values())


def test_decimals_are_not_listed():
    assert not can_enumerate(shape("x: 0.000..1.000"))


@pytest.mark.parametrize("rule", ["", ";where sum(n) <= 50"])
def test_packs_keep_the_number_of_tests_and_the_sums(rule):
    own = shape(TESTS + rule)
    packing = Packing(own)
    packs = list(packing.packs(Enumerator(packing.test).take(1000), packing.max_tests))
    assert {objection(own, pack.input) for pack in packs} == {None}
    assert sum(packing.count_in(pack.input) for pack in packs) == 3 + 9 + 27 + 81
    assert max(pack.tests for pack in packs) >= (12 if rule else 100)


def test_rows_that_share_one_answer_are_not_tests():
    own = shape("t: 1..100;repeat t:;  x: 1..9")
    assert Packing(own, [(b"2\n1\n2\n", b"1\n2\n")]).has_tests
    assert not Packing(own, [(b"2\n1\n2\n", b"3\n")]).has_tests
