"""What each part of the shape language accepts and refuses, on inputs that are written out."""

from random import Random

import pytest

from judge.core.errors import InputError
from judge.shapes import shape_parser
from judge.shapes.checking import objection
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.families import families_for
from judge.shapes.generate.sizes import LARGEST, Scale


def shape(text):
    """`;` ends a line."""
    return shape_parser.read(text.replace(";", "\n"))


def content(text):
    """`/` ends a line."""
    return text.replace("/", "\n").encode() + b"\n"


# A shape, inputs that it accepts, and inputs that it refuses.
CASES = {
    "a sum of lengths": (
        "t: 1..5;repeat t:;  s: [a-z]{1..20};where sum(len(s)) <= 10",
        ["2/abcde/abcde", "1/abcdefghij"],
        ["2/abcdef/abcde"],
    ),
    "a sum of products": (
        "t: 1..5;repeat t:;  n: 1..9, m: 1..9;  repeat n:;    a[m]: 0..0;where sum(n*m) <= 4",
        ["2/1 2/0 0/2 1/0/0"],
        ["2/1 3/0 0 0/2 1/0/0"],
    ),
    "a sum of maxima": (
        "t: 1..5;repeat t:;  n: 1..9, m: 1..9;where sum(max(n, m)) <= 10",
        ["2/5 1/5 5"],
        ["2/6 1/1 5"],
    ),
    "the number of strings": (
        "n: 1..9;s[n]: [a-z]{1..9};k: 1..min(len(s), 5)",
        ["2/a b/2"],
        ["2/abc abc/3"],
    ),
    "a sum with a named limit": (
        "T: 1..9, M: 1..50;repeat T:;  n: 1..100;  a[n]: 1..9;where sum(n) <= M",
        ["2 3/1/5/2/1 1"],
        ["2 2/1/5/2/1 1"],
    ),
    "a tree with the larger end first": (
        "n: 2..9;repeat n-1:;  u: 2..n, v: 1..u-1;where tree(u, v)",
        ["3/2 1/3 2"],
        ["3/2 1/2 1", "3/1 2/3 2"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_accepts_and_refuses(name):
    text, accepted, refused = CASES[name]
    own = shape(text)
    assert [objection(own, content(each)) for each in accepted] == [None] * len(accepted)
    assert [each for each in refused if not objection(own, content(each))] == []


@pytest.mark.parametrize("name", CASES)
def test_what_is_drawn_is_accepted(name):
    own = shape(CASES[name][0])
    drawn = {draw_input(own, Random(seed), Scale(1 + seed % 8)) for seed in range(40)}
    assert len(drawn) > 3
    drawn |= {draw_input(own, Random(1), LARGEST, family) for family in families_for(own)}
    assert {objection(own, each) for each in drawn} == {None}


def test_lists_of_different_rows_are_not_paired():
    with pytest.raises(InputError, match="not in the same rows"):
        shape("n: 1..9;repeat n:;  x: 1..9;repeat n:;  y: 1..9;where sum(x*y) < 9")


def test_a_count_that_must_be_large_is_drawn_at_any_scale():
    drawn = draw_input(shape("n: 200000..200000;a[n]: 1..9"), Random(1), Scale(1))
    assert len(drawn.split()) == 200_001


def test_each_sum_has_its_own_limit():
    text = "t: 1..9;repeat t:;  n: 1..9000, q: 1..9000;  a[n]: 1..9;  b[q]: 1..9"
    own = shape(text + ";where sum(n) <= 5000;where sum(q) <= 300")
    assert draw_input(own, Random(1), LARGEST).startswith(b"1\n5000 300\n")
