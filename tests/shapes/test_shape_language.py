"""What each part of the shape language accepts and refuses, on inputs that are written out."""

from dataclasses import replace
from random import Random

import pytest

from judge.core.errors import InputError
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.families import FAMILIES, families_for
from judge.shapes.generate.sizes import LARGEST, Scale
from judge.shapes.inputs.checking import objection, require
from judge.shapes.model import Mismatch
from judge.shapes.rules import NAMED
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.shape_printer import text_of


def shape(text):
    """`;` ends a line."""
    return shape_parser.read(text.replace(";", "\n"))


def content(text):
    """`/` ends a line."""
    return text.replace("/", "\n").encode() + b"\n"


LIST = "n: 1..9;a[n]: 1..9"
TESTS = "t: 1..9;repeat t:;  n: 1..9;  a[n]: 1..9"
GRAPH = "n: 1..9, m: 0..20;repeat m:;  u: 1..n, v: 1..n"
POINTS = "n: 1..40;repeat n:;  x: -900..900, y: -900..900"
SET = 'q: 1..50;repeat q:;  either:;    "+", x: 1..9;{};  or:;    "-", x: 1..9;{}'
MATRIX = "n: 1..9;repeat n:;  a[n]: 0..9"
# A shape, inputs that it accepts, and inputs that it refuses.
CASES = {
    "a sum of lengths": (
        "t: 1..5;repeat t:;  s: [a-z]{1..20};where sum(len(s)) <= 10",
        ["2/abcde/abcde", "1/abcdefghij"],
        ["2/abcdef/abcde"],
    ),
    "a sum of the lengths of lists": (
        "t: 1..5;repeat t:;  a[1..9]: 1..9;where sum(len(a)) <= 6",
        ["2/1 2 3/4 5 6"],
        ["2/1 2 3 4/4 5 6"],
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
    "a triangle": (
        "n: 2..50;for i in 1..n-1:;  a[n-i]: 1..99",
        ["3/5 6/7"],
        ["3/5/6 7", "3/5 6/7 8"],
    ),
    "a bound by the row's number": ("n: 2..999;for i in 2..n:;  p: 1..i-1", ["3/1/2"], ["3/1/3"]),
    "each item": ("n: 1..999;a[n]: 0..999;where a[i] < i", ["3/0 1 2"], ["3/0 2 2", "1/1"]),
    "neighbours": ("s: [ab]{1..99};where s[i] != s[i+1]", ["abab", "b"], ["abba"]),
    "rising neighbours": ("n: 1..99;a[n]: 1..99;where a[i] < a[i+1]", ["2/1 9"], ["2/9 9"]),
    "close neighbours": (
        "n: 1..99;a[n]: 1..999;where abs(a[i] - a[i-1]) <= 1",
        ["3/5 6 6"],
        ["3/5 6 8"],
    ),
    "two lists": ("n: 1..99;a[n]: 1..99;b[n]: 1..99;where a[i] <= b[i]", ["1/4/4"], ["1/5/4"]),
    "a border": (
        'n: 3..30, m: 3..30;repeat n:;  g: [#.S]{m};where once(g, "S")'
        ';where g[1][j] == "#";where g[n][j] == "#";where g[i][1] == "#";where g[i][m] == "#"',
        ["3 3/###/#S#/###"],
        ["3 3/#.#/#S#/###", "3 3/###/#S./###", "3 3/###/#S#/##."],
    ),
    "a corner": ('n: 1..9;repeat n:;  g: [#.]{n};where g[1][1] == "."', ["2/.#/##"], ["2/#./.."]),
    "a diagonal": (
        "n: 1..30;repeat n:;  a[n]: 0..9;where (a[i][j] == 0) == (i == j)",
        ["2/0 1/2 0"],
        ["2/0 0/2 0", "2/0 1/2 3"],
    ),
    "reachable": (
        "n: 1..99, m: 0..200, s: 1..n;repeat m:;  u: 1..n, v: 1..n;where reachable(u, v, s)",
        ["3 2 2/2 1/1 3", "1 0 1"],
        ["3 2 2/1 2/1 3"],
    ),
    "a prime": ("p: 1..10^18;where prime(p)", ["2", "97", "1000000007"], ["1", "91", "3215031751"]),
    "primes": ("n: 1..9;a[n]: 1..10^9;where prime(a[i])", ["2/3 5"], ["2/3 9"]),
    "coprime": ("a: 1..10^9, b: 1..10^9;where gcd(a, b) == 1", ["4 9"], ["4 6"]),
    "a multiple": ("k: 1..10^6, n: 1..10^9;where n % k == 0", ["7 21"], ["7 22"]),
    "a fixed sum": ("n: 1..99, s: n..999;a[n]: 1..999;where sum(a) == s", ["2 5/1 4"], ["2 5/1 5"]),
    "at least one letter": ('s: [a-z]{1..99};where count(s, "xy") >= 1', ["ay"], ["ab"]),
    "exactly one value": (
        "n: 1..99;a[n]: 0..99;where sum(a == 0) == 1",
        ["2/0 4"],
        ["2/0 0", "1/4"],
    ),
    "strings of one length": (
        "s: [a-z]{1..99};t: [a-z]{len(s)};where s != t",
        ["ab/ba"],
        ["ab/b", "ab/ab"],
    ),
    "different letters": ("s: [a-z]{1..26};where distinct(s)", ["abc"], ["aba"]),
    "brackets": (
        "n: 1..99;s: [()]{n};where balanced(s)",
        ["4/(())"],
        ["4/())(", "3/(()", "4/((()"],
    ),
    "a number": (
        "n: -2..5",
        ["-2", "5", "0"],
        ["-3", "6", "1.0", "x", "05", "+1", "-0", "1 2", ""],
    ),
    "a bound by another number": ("l: 1..9, r: l+1..2*l", ["3 4", "3 6"], ["3 3", "3 7"]),
    "a division": ("n: 2..99, k: 1..n/2", ["5 2"], ["5 3"]),
    "the items of a list": (
        "n: 1..9;a[n]: 2..7",
        ["3/2 5 7"],
        ["3/5 8 5", "3/5 1 5", "3/5 5", "3/5 5 5 5", "1/5/5"],
    ),
    "a list to the end of its line": ("a[2..3]: 0..9", ["1 2", "1 2 3"], ["1", "1 2 3 4"]),
    "an empty list": ("n: 0..9;a[n]: 1..9;k: 1..9", ["0//5", "0/5"], ["0/1/5"]),
    "the rows of a repeat": (
        "n: 1..9;repeat n:;  x: 2..7",
        ["2/2/7"],
        ["2/2/8", "2/1/7", "2/2", "2/2/2/2", "2/2 2"],
    ),
    "rows up to a last line": (
        'repeat 2..3 times until "0 0":;  x: 0..9, y: 0..9',
        ["1 0/0 1/0 0", "1 1/1 1/1 1/0 0"],
        ["1 1/0 0", "1 1/1 1/1 1/1 1/0 0", "1 1/1 1", "1 1/1 1/0 0/1 1"],
    ),
    "rows up to the end": ("repeat 2..3 times until end:;  x: 1..9", ["1/2//"], ["1", "1/2/3/4"]),
    "decimals": ("x: 0.05..1.50", ["0.05", "1.5", "1"], ["0.04", "1.51", "0.055", ".5", "1e0"]),
    "a string": ("s: [.b-e]{2..3}", ["b.", "bcd"], ["b", "bbbb", "ba", "bf", "b b"]),
    "the strings of a list": ("s[2]: [ab]{2..3}", ["ab bab"], ["ab b", "abab ab", "ab ac"]),
    "a text": ('k: 1..9, s: [ab ]{3..4};where s[1] != "a"', ["1 b a"], ["1 b a b", "1 b"]),
    "words": ('op: "add" | "remove", k: 1..9, "."', ["remove 1 ."], ["ad 1 .", "add 1 !"]),
    "a blank line": ("a: 1..9;blank;b: 1..9", ["1//2"], ["1/3/2"]),
    "branches": (
        'q: 1..9;repeat q:;  either:;    "1", x: 1..5;  or:;    "2", l: 1..9, r: l..9',
        ["2/1 5/2 3 3"],
        ["1/1 6", "1/2 3 2", "1/3 1", "1/1 1 1"],
    ),
    "a bound in a branch that is not taken": (
        'k: 0..9;either:;  "1", x: 0..9/k;or:;  "2"',
        ["0/2", "3/1 3"],
        ["0/1 0", "3/1 4"],
    ),
    "a bound in no rows": ("n: 0..9;repeat n:;  x: 1..9/n", ["0", "1/9"], ["2/5/1"]),
    "a bound by earlier rows": (
        "n: 1..9;repeat n:;  x: 1..9;k: 1..sum(x);repeat 2:;  y: 1..max(x);  where y >= min(x)",
        ["2/3/5/8/3/5"],
        ["2/3/5/9/3/5", "2/3/5/8/3/6", "2/3/5/8/2/5"],
    ),
    "guessed bounds": ("n: 3?..9?, k: 0?..5", ["1 -7", "99 5"], ["0 1", "3 6"]),
    "a guessed rule": ("a[3]: 1..9;where distinct(a)?", ["1 1 1"], ["1 1 10"]),
    "a condition": (
        "a: 1..9, b: 1..9;where a != b and (a < 5 or not b < 5)",
        ["1 2"],
        ["2 2", "6 1"],
    ),
    "a sum over tests": (TESTS + ";where sum(n) < 4", ["2/1/1/2/1 1"], ["2/2/1 1/2/1 1"]),
    "distinct": (LIST + ";where distinct(a)", ["3/3 1 2"], ["3/1 2 1"]),
    "distinct rows": (GRAPH + ";where distinct(u, v)", ["2 2/1 2/2 1"], ["2 2/1 2/1 2"]),
    "sorted": (LIST + ";where sorted(a)", ["3/1 1 2"], ["3/1 3 2", "2/2 1"]),
    "reversed": (LIST + ";where reversed(a)", ["3/2 1 1"], ["3/3 1 2", "2/1 2"]),
    "a permutation": (
        "n: 1..9, k: 1..9;p[k]: 0..n-1;where permutation(p)",
        ["3 3/2 0 1"],
        ["3 3/2 0 0", "3 2/0 1"],
    ),
    "a tree": (
        GRAPH + ";where tree(u, v)",
        ["1 0", "4 3/1 2/3 2/4 2"],
        ["4 3/1 2/2 3/3 1", "3 3/1 2/2 3/3 1", "3 1/1 2", "2 1/1 1"],
    ),
    "a tree by the rows' numbers": (
        "n: 2..9;for i in 2..n:;  u: i, v: 1..i-1;where tree(u, v)",
        ["3/2 1/3 2"],
        ["3/2 1/3 3"],
    ),
    "connected": (
        GRAPH + ";where connected(u, v)",
        ["3 3/2 1/2 2/3 2"],
        ["4 3/1 2/2 3/3 1", "4 3/1 2/1 2/3 4"],
    ),
    "simple": (
        GRAPH + ";where simple(u, v)",
        ["3 3/1 2/2 3/3 1", "2 0"],
        ["3 1/2 2", "3 2/1 2/1 2", "3 2/1 2/2 1"],
    ),
    "acyclic": (
        GRAPH + ";where acyclic(u, v)",
        ["3 4/3 2/2 1/3 1/3 1"],
        ["3 3/1 2/2 3/3 1", "3 1/2 2", "3 3/1 2/2 3/3 2"],
    ),
    "parents": ("n: 2..9;p[n-1]: 1..n;where parents(p)", ["4/1 2 1"], ["3/1 3", "2/2"]),
    "symmetric": (MATRIX + ";where symmetric(a)", ["2/1 2/2 3"], ["2/1 2/3 1"]),
    "a zero diagonal": (MATRIX + ";where zero_diagonal(a)", ["2/0 2/3 0"], ["2/0 2/2 1"]),
    "once": (
        'n: 1..9;repeat n:;  g: [.ES]{2};where once(g, "SE")',
        ["2/S./.E"],
        ["2/S./..", "2/SE/.E", "2/E./.."],
    ),
    "a guard": (
        "n: 1..9, q: 1..9;repeat q:;  t: 1..2, x: 0..9"
        ";  where if t == 1 then 1 <= x and x <= n else x == 0",
        ["3 2/1 3/2 0"],
        ["3 1/1 0", "3 1/1 4", "3 1/2 1"],
    ),
    "a guard on items": (LIST + ";where if a[i] == 1 then a[i+1] != 1", ["3/1 2 1"], ["3/2 1 1"]),
    "a count of items": (LIST + ";where sum(a > 7) == 2", ["3/8 1 9"], ["3/8 1 7", "3/8 8 8"]),
    "a count of rows": (GRAPH + ";where sum(u < v) <= 1", ["2 2/1 2/2 1"], ["2 2/1 2/1 2"]),
    "a count of one kind of query": (
        'q: 1..50;repeat q:;  either:;    "1", x: 1..9;  or:;    "2";where rows("2") == 2',
        ["3/2/1 5/2"],
        ["2/1 5/2", "3/2/2/2"],
    ),
    "a set": (
        SET.format(
            '    where before("+", x) == before("-", x)',
            '    where before("+", x) > before("-", x)',
        ),
        ["4/+ 1/+ 2/- 1/+ 1"],
        ["2/+ 1/+ 1", "2/+ 1/- 2", "3/+ 1/- 1/- 1", "2/- 1/+ 1"],
    ),
    "a length that grows and shrinks": (
        'q: 1..50;repeat q:;  either:;    "1";  or:;    "2";    where before("1") > before("2")'
        ';  or:;    "3", l: 1..50, r: l..50;    where r <= before("1")-before("2")',
        ["5/1/1/3 1 2/2/3 1 1"],
        ["1/2", "3/1/2/3 1 1", "2/1/3 1 2"],
    ),
    "two sums": (
        "t: 1..9;repeat t:;  n: 1..99, m: 1..99;  a[n]: 1..9;  b[m]: 1..9;where sum(n)+sum(m) <= 4",
        ["2/1 1/5/5/1 1/5/5"],
        ["1/3 2/1 1 1/1 1"],
    ),
    "a power": ("n: 1..10^9;where is_power(n, 2)", ["1", "1024"], ["6", "1023"]),
    "a forest": (
        GRAPH + ";where forest(u, v)",
        ["4 2/1 2/4 3", "1 0"],
        ["2 1/1 1", "3 2/1 2/2 1", "4 3/1 2/2 3/1 3"],
    ),
    "a palindrome": ("s: [a-z]{1..30};where palindrome(s)", ["abba", "aba"], ["ab", "abca"]),
    "a polygon": (
        POINTS + ";where polygon(x, y)",
        ["4/0 0/4 0/1 1/0 4", "6/0 0/9 0/9 1/1 1/1 9/0 9", "4/0 0/1 0/2 0/0 2"],
        ["3/0 0/0 1/1 0", "4/0 0/4 0/0 3/1 3", "5/0 0/4 0/4 4/2 0/0 4", "3/0 0/1 0/2 0"],
    ),
    "a convex polygon": (
        POINTS + ";where convex(x, y)",
        ["4/0 0/1 0/1 1/0 1"],
        ["4/0 0/4 0/1 1/0 4", "4/0 0/1 0/2 0/0 2", "5/0 0/5 3/-1 3/4 0/2 5", "2/0 0/1 1"],
    ),
    "no three points in a line": (
        POINTS + ";where no_three_collinear(x, y)",
        ["4/0 0/1 0/1 1/0 1"],
        ["4/0 0/5 1/3 2/6 4", "3/1 0/1 5/1 2", "2/1 1/1 1"],
    ),
    "disjoint segments": (
        "n: 1..9;repeat n:;  l: 1..30, r: l..30;where disjoint(l, r)",
        ["2/4 9/3 3"],
        ["2/1 3/3 4", "2/1 9/2 3"],
    ),
    "a guessed alphabet": ("s: [ab]?{1..9}", ["xyz"], ["abababababab"]),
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


def test_each_named_rule_has_a_case():
    written = " ".join(text for text, _, _ in CASES.values())
    assert [name for name in NAMED if f"where {name}(" not in written] == []


@pytest.mark.parametrize(
    ("text", "accepted", "refused"),
    [
        ("x: 1e-3..1", "0.001", "0.0005"),
        ("n: 1..2.5e1", "25", "2.5"),
        ("n: 1..9.", "9", "10"),
        ("n : 1 .. 9;repeat n  times :;\ta [ 2 ] : 1\u20262\u00d73", "1/6 1", "1/7 1"),
        ("count: 1..9, prime: 1..count;where 1 < prime <= count", "3 2", "3 1"),
        ('s: [#:,"\\]]{2}  # a [comment "', "#]", "ab"),
        ("a[2]: 1..9;b[2]: 1..9;where max(a, b) < sum(a, 1)", "4 4/8 1", "4 4/9 1"),
        ("a[2]: 1..9;b[1..2]: 1..9;where distinct(a, b)", "1 1/1 2", "1 1/1"),
        ("a[2]: 1..9;where sum(min(a, 3)) == 5", "2 9", "5 9"),
    ],
)
def test_other_spellings(text, accepted, refused):
    own = shape(text)
    assert objection(own, content(accepted)) is None
    assert objection(own, content(refused))
    assert objection(own, draw_input(own, Random(1), Scale(3))) is None


@pytest.mark.parametrize(
    "text",
    [
        "t: 1..100;repeat t:;  n: 1..100;  repeat n:;    k: 1..100;    repeat k:"
        ";      x: 1..9;      where x > 9",
        "n: 1..10^5;a[n]: 24..28;where prime(a[i])",
        "n: 1..10^4;repeat n:;  x: 1..10^9;  where prime(2*x+2)",
        "n: 10^9..10^9;a[n]: 1..9",
    ],
)
def test_a_shape_that_nothing_fits_is_given_up(text):
    for scale in Scale(3), LARGEST:
        with pytest.raises(Mismatch):
            draw_input(shape(text), Random(1), scale)


QUERIES = 'q: 1..20000;repeat q:;  either:;    "+", x: 1..10^9;  or:;    "-", x: 1..10^9'
FAR_POINTS = ";repeat n:;  x: -10^9..10^9, y: -10^9..10^9"


@pytest.mark.parametrize(
    "text",
    [
        "q: 1..20000;repeat q:;  t: 1..2, x: 0..10^9;  where if t == 1 then x <= 5 else x > 7",
        QUERIES + ';    where before("+", x) > before("-", x)',
        QUERIES + ';where rows("-") <= 10',
        "n: 1..20000;a[n]: 1..10^9;where sum(a%2 == 0) <= 3",
        "n: 1..20000;a[n]: 2..10^18;where prime(a[i])",
        "n: 1..20000;repeat n:;  p: 2..10^18;  where prime(p)",
        "m: 1..20000, n: 1..10^9;repeat m:;  u: 1..n, v: 1..n;where forest(u, v)",
        "n: 3..20000" + FAR_POINTS + ";where convex(x, y)",
        "n: 3..20000" + FAR_POINTS + ";where polygon(x, y)",
        "n: 3..300" + FAR_POINTS + ";where no_three_collinear(x, y)",
        "n: 1..20000;repeat n:;  l: 1..10^9, r: l..10^9;where disjoint(l, r)",
    ],
)
def test_a_rule_is_drawn_at_the_largest_size(text):
    own = shape(text)
    drawn = draw_input(own, Random(1), LARGEST, FAMILIES[0])
    assert int(drawn.split()[0]) == own.top.fields[0].kind.high.constant
    assert objection(own, drawn) is None


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('n: 1..9;where before("1") > 0', "in a branch"),
        ('"1", n: 1..9;where before("1") > 0', "needs a repeat"),
        ('repeat 2:;  either:;    "1";    where before("7") > 0;  or:;    "2"', "no branch"),
        ('n: 1..9;where rows("1") > 0', "below a repeat"),
        ("n: 1..10^2400*10^2400", "4000 digits"),
    ],
)
def test_a_function_in_the_wrong_place_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        shape(text)


def test_a_word_cannot_be_empty():
    own = shape("s: [ab]{0..3}")
    with pytest.raises(Mismatch, match="empty string"):
        require(own, {own.top.fields[0]: [""]}, ())


def test_a_hopeless_draw_asks_for_few_random_numbers():
    class Counting(Random):
        asked = 0

        def random(self):
            self.asked += 1
            return super().random()

    own = shape("n: 1..500;repeat n:;  m: 1..500;  repeat m:;    x: 1..9;    where x > 9")
    rng = Counting(1)
    with pytest.raises(Mismatch):
        draw_input(own, rng, LARGEST)
    assert rng.asked < 500 * 500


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


@pytest.mark.parametrize("name", CASES)
def test_it_is_printed_as_it_was_read(name):
    printed = text_of(replace(shape(CASES[name][0]), written=""))
    assert printed.replace(" ", "").split() == CASES[name][0].replace(" ", "").split(";")
