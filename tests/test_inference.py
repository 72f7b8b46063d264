"""Inferring a shape from examples."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.shapes.checking import objection
from judge.shapes.expressions import Name
from judge.shapes.formulas import Formula
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.infer.inference import describe, infer
from judge.shapes.infer.lines import FREE
from judge.shapes.model import (
    ONCE,
    Either,
    Field,
    Letters,
    Line,
    Mismatch,
    Repeat,
    Words,
    exactly,
    numbered_rows,
)
from judge.shapes.shape_printer import text_of


@pytest.mark.parametrize(
    ("examples", "lines"),
    [
        (["2\n3\n1 2 2\n1\n70\n"], ["repeat t:", "    a[n]: 1..70?"]),
        (["5\n1 2\n1 3\n4 3\n3 5\n"], ["repeat n-1:", "where tree(u, v)"]),
        (["3 4\n.#..\n..S#\n#...\n", "1 2\nS.\n"], ["    s: [#.S]{m}"]),
        (["3\n101\n010\n111\n"], ["    s: [01]{n}"]),
        (["4\n1223\n2123\n2213\n3212\n"], ["    s: [123]{n}"]),
        (["6\n3 1 6 2 5 4\n"], ["where permutation(a)"]),
        (["10 20\n7 30\n0 0\n", "50 5\n0 0\n"], ['repeat 1..10? times until "0 0":']),
        (["3\nadd 5\npop\nadd 7\n"], ["    either:", '        "pop"']),
        (["9 2 4\n", "100 7 7\n"], ["x: 9?..100?, l: 1..x, r: l..x"]),
    ],
)
def test_samples_alone_give_a_shape(examples, lines):
    found = text_of(infer([each.encode() for each in examples])).splitlines()
    assert set(lines) <= set(found), found


@pytest.mark.parametrize("examples", [[], [b""], [b"\0\1\2\n"], [b"1 2\nx\n3\n" * 30, b"a b\n4\n"]])
def test_nothing_is_forced_to_fit(examples):
    assert infer(examples) is None


WORDS = st.sampled_from(
    ["0", "1", "2", "3", "-1", "10", "007", "0.5", "ab", "#.", '"', "\\", "é", "]"]
)
INPUTS = st.lists(st.lists(WORDS, max_size=4).map(" ".join), min_size=1, max_size=6).map("\n".join)


@given(st.lists(INPUTS, min_size=1, max_size=3))
def test_an_inferred_shape_accepts_its_examples(texts):
    examples = [f"{text}\n".encode() for text in texts]
    found = infer(examples)
    assert not found or [objection(found, each) for each in examples] == [None] * len(examples)


def word(name, count=None):
    return Field(name, Words(()), count and exactly(Formula(Name(count))))


def described(body, *examples):
    return text_of(describe(Repeat(ONCE, body), [each.encode() for each in examples]))


def test_a_given_layout_keeps_its_names_and_its_strings():
    size = word("size")
    digits = Field("n", Letters("", exactly(Formula(Name(size)))))
    body = (Line((size, word(""))), Line((digits, Field("code", Letters("", FREE)))))
    assert described(body, "2 70\n12 345\n").splitlines() == [
        "size: 2?..10?, m: 70?..70?",
        "n: [12]{size}, code: [345]{3?..10?}",
    ]


def test_a_given_layout_may_number_its_rows_and_have_a_branch_that_no_example_takes():
    n = word("n")
    rows = numbered_rows("i", 1, Formula(Name(n)))
    rows = replace(rows, body=(Line((word("a", rows.index),)),))
    add = Line((Field("", Words(("add",))), word("x")))
    say = Line((Field("", Words(("say",))), Field("s", Letters("", FREE))))
    found = described((Line((n,)), rows, Either(((add,), (say,)))), "2\n50\n60 70\nadd 9\n")
    assert "for i in 1..n:\n    a[i]: 50?..70?\n" in found
    assert '"say", s: [a-z]' in found


@pytest.mark.parametrize("example", ["2\nab 1\n", "x\nab\n", "3\nab\n", "2\nab\nmore\n"])
def test_an_example_must_fit_a_given_layout(example):
    n = word("n")
    body = (Line((n,)), Line((Field("s", Letters("", exactly(Formula(Name(n))))),)))
    with pytest.raises(Mismatch):
        described(body, example)


def inferred(*examples):
    return text_of(infer([each.encode() for each in examples]))


def layout(*examples):
    """The inferred shape's lines, without their bounds and rules."""
    lines = [line for line in inferred(*examples).splitlines() if "where" not in line]
    return [re.sub(r": [^,]+", "", line) for line in lines]


def test_tests_with_a_list_and_queries_are_found():
    first = "3 3\n9 4 6\n1 3 70\n2 2 8\n1 2 15\n"
    second = "5 1\n8 8 1 30 2\n2 4 11\n"
    assert layout(f"2\n{first}{second}") == [
        "t",
        "repeat t:",
        "    n, m",
        "    a[n]",
        "    repeat m:",
        "        l, r, x",
    ]


@pytest.mark.parametrize(
    ("example", "head", "row"),
    [
        ("4\n50 60 70\n80 90\n40\n", "for i in 1..n-1:", "a[n-i]"),
        ("3\n50 60 70\n80 90\n40\n", "for i in 1..n:", "a[n-i+1]"),
        ("3\n50\n60 70\n80 90 40\n", "for i in 1..n:", "a[i]"),
        ("3\n50 10\n60 70 20\n80 90 40 30\n", "for i in 1..n:", "a[i+1]"),
        ("3\n19 18 17 16 15\n18 17 16 15\n17 16 15\n16 15\n19\n", "for i in 1..2*n-1:", "a[2*n-i]"),
    ],
)
def test_rows_that_grow_or_shrink_by_one_are_a_triangle(example, head, row):
    assert layout(example) == ["n", head, f"    {row}"]
    shape = infer([example.encode()])
    for seed in range(10):
        assert objection(shape, draw_input(shape, Random(seed), Scale(6))) is None


@pytest.mark.parametrize(
    ("example", "row"),
    [
        ("3\n30 40 50\n20 20 60\n10 60 50\n", "x, y, z"),
        ("5\n7 8 8 6\n9 1 9 8\n8 8 6 9\n7 1 9 1\n7 8 9 7\n", "x, y, z, w"),
        ("3 3\n1 2 80\n2 3 30\n3 1 40\n", "u, v, x"),
        ("3 4\n1 2 80\n2 3 30\n3 1 40\n2 1 50\n", "u, v, x"),
        ("3\n0 40 50\n40 0 60\n50 60 0\n", "a[n]"),
        ("2 3\n30 40 50\n20 20 60\n", "a[m]"),
        ("3 3\n30 40 50\n20 20 60\n10 60 50\n", "a[m]"),
    ],
)
def test_a_count_may_equal_the_width_of_the_rows_by_chance(example, row):
    assert layout(example)[-1].strip() == row
