"""Inferring a shape from examples."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.shapes.formula.expressions import Name
from judge.shapes.formula.formulas import Formula
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.infer.inference import describe, infer, is_text
from judge.shapes.infer.invariants import keeping_what_holds
from judge.shapes.infer.layouts import find_layout
from judge.shapes.infer.lines import FREE
from judge.shapes.inputs.checking import objection, require
from judge.shapes.inputs.parser import Text, parse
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
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.shape_printer import text_of


@pytest.mark.parametrize(
    ("examples", "lines"),
    [
        (["2\n3\n1 2 2\n1\n70\n"], ["repeat t:", "    a[n]: 1..70?"]),
        (["5\n1 2\n1 3\n4 3\n3 5\n"], ["repeat n-1:", "where tree(u, v)"]),
        (["3 4\n.#..\n..S#\n#...\n", "1 2\nS.\n"], ["    s: [#.S]?{m}"]),
        (["3\n101\n010\n111\n"], ["    s: [01]?{n}"]),
        (["4\n1223\n2123\n2213\n3212\n"], ["    s: [123]?{n}"]),
        (["6\n1 0 1 1 1 0\n"], ["a[n]: 0..1?"]),
        (["6\n3 1 6 2 5 4\n"], ["where permutation(a)"]),
        (["10 20\n7 30\n0 0\n", "50 5\n0 0\n"], ['repeat 1..10? times until "0 0":']),
        (["3\nadd 5\npop\nadd 7\n"], ["    either:", '        "pop"']),
        (["9 2 4\n", "100 7 7\n"], ["x: 9?..100?, l: 1..x?, r: l?..x?"]),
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


def assert_accepts_its_examples(examples):
    """As it is inferred, as it is saved and read back, and as a shrinker is held to it."""
    found = infer(examples)
    if not found:
        assert not examples or not all(map(is_text, examples)) or not layout_of(examples)
        return
    for shape in found, shape_parser.read(text_of(found)), keeping_what_holds(found, examples):
        for example in examples:
            require(shape, parse(shape, example), skipped=())


def layout_of(examples):
    ordered = sorted(set(examples), key=lambda content: (len(content), content))
    return find_layout(list(map(Text, ordered)))


@settings(derandomize=True)
@given(st.lists(INPUTS, min_size=1, max_size=3))
def test_an_inferred_shape_accepts_any_examples(texts):
    assert_accepts_its_examples([f"{text}\n".encode() for text in texts])


SHAPES = [
    "n: 1..9, k: 0..n;a[n]: 0..n",
    "t: 1..3;repeat t:; n: 1..9, q: 1..9; s: [ab]{n}; repeat q:;  l: 1..n, r: l..n",
    "n: 2..9;repeat n-1:; u: 0..n-1, v: 0..n-1, w: -3..3;where tree(u, v)",
    "n: 1..9, m: 1..9;repeat n:; s: [.#S]{m}",
    "n: 1..9;repeat n:; a[n]: 0..1",
    "n: 2..9;for i in 1..n-1:; a[n-i]: 0.0..9.9",
    'q: 1..9;repeat q:; either:;  "add", s: [a-c]{2}; or:;  "pop"',
    'repeat until "0 0":; x: 1..9, y: x..9',
]


@pytest.mark.parametrize("text", SHAPES)
def test_an_inferred_shape_accepts_drawn_examples(text):
    own = shape_parser.read(text.replace(";", "\n"))
    for seed in range(12):
        rng = Random(seed)
        count = 1 + seed % 4
        assert_accepts_its_examples([draw_input(own, rng, Scale(5)) for _ in range(count)])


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
        "n: [12]?{size}, code: [345]?{3?..10?}",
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


@pytest.mark.parametrize(
    ("examples", "legal"),
    [
        (["5\n4 1 1 4 2\n"], "2\n60 90\n"),
        (["9 2\n", "7 7\n"], "3 50\n"),
        (["3\n1 2\n2 2\n3 1\n"], "1\n40 50\n"),
        (["9 3\n1 2\n2 5\n4 9\n"], "9 2\n5 5\n7 1\n"),
        (["9 3\n0 2\n2 5\n4 8\n"], "9 1\n7 0\n"),
        (["4 4\n1 2\n2 3\n1 4\n3 4\n"], "4 2\n1 2\n2 1\n"),
        (["4\n1 2\n1 3\n3 4\n"], "3\n3 1\n2 1\n"),
        (["5\n1 1 3 2\n"], "3\n3 3\n"),
        (["9\n1 2 3 3 2 1 1 3 2\n"], "9\n1 2 3 4 5 6 7 8 9\n"),
        (["3\n011\n001\n110\n"], "2\n11\n12\n"),
        (["abba\n", "baba\n", "abab\n", "aabb\n"], "xyz\n"),
        (["5\nred\nred\nblue\nred\nblue\n"], "1\ngreen\n"),
    ],
)
def test_what_may_be_chance_refuses_nothing(examples, legal):
    saved = shape_parser.read(inferred(*examples))
    assert objection(saved, legal.encode()) is None, saved.written


@pytest.mark.parametrize(
    ("text", "illegal"),
    [
        ("n: 1..9;a[n]: 1..n", "2\n1 3\n"),
        ("n: 1..9, q: 1..9;repeat q:; l: 1..n, r: l..n", "5 1\n3 2\n"),
        ("n: 2..9, m: 1..9;repeat m:; u: 1..n, v: 1..n; where u != v", "5 1\n3 3\n"),
        ("s: [ab]{4}", "abca\n"),
        ("s: [ab]{4}", "aba\n"),
        ('s: "red" | "blue"', "green\n"),
    ],
)
def test_what_many_examples_keep_is_no_guess(text, illegal):
    own = shape_parser.read("t: 5..9\nrepeat t:\n " + text.replace(";", "\n "))
    shape = infer([draw_input(own, Random(seed), Scale(9)) for seed in range(20)])
    assert objection(shape, f"5\n{illegal * 5}".encode()), text_of(shape)


@pytest.mark.parametrize("example", ["4\n1 2\n1 3\n3 4\n", "5 3\n1 2\n1 3\n3 4\n"])
def test_the_ends_of_edges_stay_within_the_graph_without_the_guesses(example):
    shape = without_guesses(infer([example.encode()]))
    for seed in range(10):
        first, *edges = draw_input(shape, Random(seed), Scale(6)).splitlines()
        assert max(map(int, b" ".join(edges).split()), default=0) <= int(first.split()[0])


def test_the_number_of_tests_is_not_a_length_within_them():
    tests = "2 70 80 90 60\n50 50\n3 60 70 70 90\n40 50 40\n"
    assert layout(f"4\n{tests}{tests}")[2] == "    n, x, y, z, w"


def test_a_power_of_ten_beside_an_eleven_is_not_a_string_of_bits():
    assert layout("11\n", "1000000\n") == ["n"]
    assert layout("11\n", "1001000\n") == ["s"]
