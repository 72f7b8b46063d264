"""From the plain text of a statement and its samples to a shape."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PROBLEMS, ROOT

from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.inputs.checking import objection
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.shape_printer import text_of
from judge.statements.markup import plain_text
from judge.statements.reading import read_statement


def read(text, *samples):
    """`/` ends a line of a sample."""
    return read_statement(text, [each.replace("/", "\n").encode() + b"\n" for each in samples])


def lines(reading):
    shown = text_of(reading.shape).splitlines()
    return "; ".join(line.strip() for line in shown if not line.startswith("#"))


def block(constraints, picture):
    return f"## Constraints\n{constraints}\n## Input\nThe input is as follows:\n{picture}".replace(
        " / ", "\n"
    )


# A statement, its samples, and the shape that it gives with nothing left unread.
READ_WHOLLY = {
    "tests with a sum": (
        "The first line has an integer t (1 <= t <= 10^4) — the number of test cases.\n"
        "The first line of each test has two integers n and k (1 <= k <= n <= 2*10^5).\n"
        "The second line has n integers a_1, a_2, ..., a_n (|a_i| <= 10^9).\n"
        "The sum of n over all test cases does not exceed 3*10^5.",
        ["2/2 2/5 5/1 1/7"],
        "t: 1..10^4; repeat t:; n: 1..2*10^5, k: 1..n; a[n]: -10^9..10^9; where sum(n) <= 3*10^5",
    ),
    "a chain and strict bounds": (
        "The first line contains n and q (2 <= n, q < 500). "
        "Each of the next q lines contains two integers l and r (0 <= l < r < n).",
        ["4 2/0 3/1 2"],
        "n: 2..499, q: 2..499; repeat q:; l: 0..n-2, r: l+1..n-1",
    ),
    "names that come twice": (
        "The first line has two integers n and m, 1 <= n, m <= 90.\n"
        "Then n lines follow, each with two integers x and y (0 <= x, y <= 7).\n"
        "The next m lines each contain two integers x and y.",
        ["1 2/3 4/0 1/2 2"],
        "n: 1..90, m: 1..90; repeat n:; x: 0..7, y: 0..7; repeat m:; x: 0..7, y: 0..7",
    ),
    "bounds in words": (
        "The first line has a positive integer n, at most one thousand. "
        "The second line has n integers, each between 5 and 10^6.",
        ["2/5 9"],
        "n: 1..1000; a[n]: 5..10^6",
    ),
    "a tree": (
        "The first line contains an integer n (2 <= n <= 10^5). Each of the next n-1 lines contains "
        "two integers u and v (1 <= u, v <= n). It is guaranteed that the edges form a tree.",
        ["2/1 2"],
        "n: 2..10^5; repeat n-1:; u: 1..n, v: 1..n; where tree(u, v)",
    ),
    "a simple connected graph": (
        block(
            "2 <= N <= 400 / N-1 <= M <= (N(N-1))/(2) / 1 <= U_i, V_i <= N / "
            "The graph is connected. / There are no self-loops or multiple edges.",
            "N M / U_1 V_1 / ... / U_M V_M",
        ),
        ["3 3/1 2/2 3/3 1"],
        "N: 2..400, M: N-1..N*(N-1)/2; repeat M:; U: 1..N, V: 1..N; where U != V; "
        "where connected(U, V); where simple(U, V)",
    ),
    "reachable": (
        "The first line has integers n and m (1 <= n, m <= 99). Then there are m lines, each with "
        "two integers a and b (1 <= a, b <= n). Every town can be reached from town 1.",
        ["2 1/1 2"],
        "n: 1..99, m: 1..99; repeat m:; a: 1..n, b: 1..n; where reachable(a, b, 1)",
    ),
    "a grid": (
        block(
            "1 <= H, W <= 50 / S_{ij} is `#` or `.`.",
            "H W / S_{1,1} S_{1,2} ... S_{1,W} / ... / S_{H,1} S_{H,2} ... S_{H,W}",
        ),
        ["2 3/#../..."],
        "H: 1..50, W: 1..50; repeat H:; S: [#.]{W}",
    ),
    "strings of digits": (
        block(
            "S and T are strings of the same length. / 1 <= |S| <= 100 / "
            "S and T consist of `0` and `1`.",
            "S / T",
        ),
        ["10/11"],
        "S: [01]{1..100}; T: [01]{len(S)}",
    ),
    "a length that is not in the input": (
        "The only line has a string of length n, made of lowercase English letters.\n"
        "## Constraints\n3 <= n <= 10^6",
        ["abc"],
        "s: [a-z]{3..10^6}",
    ),
    "a text and a pattern": (
        "The first line has a string of length n, and the second line has a pattern of length m. "
        "Both consist of the letters a-z.\n## Constraints\n1 <= n, m <= 500",
        ["abc/b"],
        "s: [a-z]{1..500}; g: [a-z]{1..500}",
    ),
    "rising and distinct": (
        block(
            "1 <= N <= 9 / 0 <= A_1 < A_2 < ... < A_N <= 70 / 1 <= X_i, Y_i <= 5 / "
            "(X_i, Y_i) != (X_j, Y_j) if i != j",
            "N / A_1 ... A_N / X_1 Y_1 / ... / X_N Y_N",
        ),
        ["2/0 4/1 1/1 2"],
        "N: 1..9; A[N]: 0..70; where distinct(A); where sorted(A); repeat N:; X: 1..5, Y: 1..5; "
        "where distinct(X, Y)",
    ),
    "a permutation": (
        "The first line has an integer n (1 <= n <= 50). "
        "The second line has n integers p_1, ..., p_n (1 <= p_i <= n), a permutation.",
        ["2/2 1"],
        "n: 1..50; p[n]: 1..n; where permutation(p)",
    ),
    "parents": (
        block("2 <= N <= 50 / 1 <= P_i < i (2 <= i <= N)", "N / P_2 P_3 ... P_N"),
        ["3/1 1"],
        "N: 2..50; P[N-1]: 1..N-1; where P[i-1] < i",
    ),
    "queries": (
        block(
            "1 <= N, Q <= 99 / 1 <= p <= N / 0 <= x <= 10^9 / 1 <= l <= r <= N",
            "N Q / query_1 / ... / query_Q / Each query is one of: / 1 p x / 2 l r",
        ),
        ["3 2/1 2 50/2 1 3"],
        'N: 1..99, Q: 1..99; repeat Q:; either:; "1", p: 1..N, x: 0..10^9; or:; '
        '"2", l: 1..N, r: l..N',
    ),
    "numbered values": (
        block("-9 <= x_i, y_i <= 9", "x_1 y_1 / x_2 y_2"),
        ["1 2/3 4"],
        "x1: -9..9, y1: -9..9; x2: -9..9, y2: -9..9",
    ),
    "a triangle": (
        "The first line contains an integer n (2 <= n <= 20). "
        "The i-th of the next n-1 lines contains n-i integers, each between 1 and 99.",
        ["4/1 2 3/4 5/6"],
        "n: 2..20; for i in 1..n-1:; a[n-i]: 1..99",
    ),
    "decimals": (
        block("0 < X <= 2.5 / X has at most three decimal places.", "X"),
        ["1.25"],
        "X: 0.001..2.500",
    ),
    "parity and a product": (
        block("1 <= H, W / HW <= 10^5 / H is even.", "H W"),
        ["2 3"],
        "H: 1..10^5, W: 1..10^5; where H*W <= 10^5; where H%2 == 0",
    ),
    "a special value": (
        "The only line has two integers n and x (1 <= n <= 9; x = -1 or 1 <= x <= n).",
        ["3 -1"],
        "n: 1..9, x: -1..n; where x == -1 or 1 <= x and x <= n",
    ),
    "a huge number": (
        "The only line has an integer n (1 <= n <= 10^{100000}).",
        ["42"],
        'n: [0-9]{1..10^5}; where n[1] != "0"',
    ),
    "rows that are only said to be strings": (
        "The first line has an integer n (1 <= n <= 50). The next n lines contain words. "
        "They consist of lowercase English letters, and their lengths don't exceed 20.",
        ["2/ab/ab"],
        "n: 1..50; repeat n:; s: [a-z]{1..20}",
    ),
    "a count is no subject": (
        "The first line has an integer n (1 <= n <= 50). "
        "The second line has n integers, each equal to 0 or 1.",
        ["1/1"],
        "n: 1..50; a[n]: 0..1",
    ),
    "a small fixed grid": (
        "The input is three lines, three characters each. A cell is `X`, `O` or `.`.",
        ["X.O/.../..."],
        "repeat 3:; s: [.OX]{3}",
    ),
    "digits that stand together": (
        block(
            "1 <= H, W <= 9 / 1 <= c_{i,j} <= 7",
            "H W / c_{1,1}...c_{1,W} / ... / c_{H,1}...c_{H,W}",
        ),
        ["2 3/123/123"],
        "H: 1..9, W: 1..9; repeat H:; c: [1-7]{W}",
    ),
    "a time of day": (
        "The only line has a string s in the format hh:mm.",
        ["07:45"],
        's: [0123456789:]{5}; where s[3] == ":"; where count(s, ":") == 1; where s[4] <= "5"; '
        'where s <= "23:59"',
    ),
    "single letters": (
        "The first line has an integer n (1 <= n <= 9). "
        "The second line has n space-separated capital Latin letters.",
        ["3/R G G"],
        "n: 1..9; s[n]: [A-Z]{1}",
    ),
    "listed letters of a class": (
        "The only line has a string s (1 <= |s| <= 9) of uppercase letters `L` and `R`.",
        ["LR"],
        "s: [LR]{1..9}",
    ),
    "a binary number": (
        "The only line has a binary number s (1 <= s < 2^{80}).",
        ["101"],
        's: [01]{1..80}; where s[1] != "0"',
    ),
    "two sums, which also bound the tests": (
        "The first line has an integer t — the number of test cases.\n"
        "Each test has two integers n and m (1 <= n, m <= 900).\n"
        "The sum of n over all tests does not exceed 1000 and the sum of m does not exceed 2000.",
        ["1/5 5"],
        "t: 1..1000; repeat t:; n: 1..900, m: 1..900; where sum(n) <= 1000; where sum(m) <= 2000",
    ),
    "a first test without rows": (
        "The first line has an integer t (1 <= t <= 9) — the number of test cases.\n"
        "The first line of each test has an integer n (1 <= n <= 9). "
        "The next n-1 lines contain two integers u and v (1 <= u, v <= n), the edges of a tree.",
        ["2/1/3/1 2/3 2"],
        "t: 1..9; repeat t:; n: 1..9; repeat n-1:; u: 1..n, v: 1..n; where tree(u, v)",
    ),
    "each kind of query has its own bounds": (
        "The first line has an integer q (1 <= q <= 9). The next q lines hold queries:\n"
        "`1 x` (1 <= x <= 1000)\n`2 x` (1 <= x <= 5)",
        ["2/1 3/2 3"],
        'q: 1..9; repeat q:; either:; "1", x: 1..1000; or:; "2", x: 1..5',
    ),
    "the last subtask": (
        "The only line has an integer n.\nThe limits for scoring 20 points are:\n1 <= n <= 5\n"
        "The limits for scoring 100 points are:\n1 <= n <= 500",
        ["3"],
        "n: 1..500",
    ),
    "distinct ends, and a weight that is free": (
        "The first line has n and m (2 <= n, m <= 50). Each of the next m lines has three integers "
        "p, q and c (1 <= p, q <= n, 0 <= c <= 99): two distinct towns, and a toll. "
        "There is at most one road between any two towns.",
        ["3 2/1 2 7/2 3 9"],
        "n: 2..50, m: 2..50; repeat m:; p: 1..n, q: 1..n, c: 0..99; where p != q; where simple(p, q)",
    ),
    "names that could be letters": (
        "The only line has two integers u, v, and a word w (1 <= u, v, |w| <= 9) of lowercase letters.",
        ["1 2 abc"],
        "u: 1..9, v: 1..9, w: [a-z]{1..9}",
    ),
    "a number and rows of the same name": (
        "The first line has integers n and h (1 <= n, h <= 9). "
        "Each of the next n lines has an integer h_i (0 <= h_i < h).",
        ["2 5/1/4"],
        "n: 1..9, h: 1..9; repeat n:; h_i: 0..h-1",
    ),
    "columns that take turns": (
        block(
            "1 <= N <= 9 / 0 <= x_{i,1}, x_{i,2} <= 5 / 0 <= y_{i,1}, y_{i,2} <= 7",
            "N / x_{1,1} y_{1,1} x_{1,2} y_{1,2} / ... / x_{N,1} y_{N,1} x_{N,2} y_{N,2}",
        ),
        ["1/0 1 3 2"],
        "N: 1..9; repeat N:; x1: 0..5, y1: 0..7, x2: 0..5, y2: 0..7",
    ),
    "a divisor": (
        "The only line has two integers n and k (1 <= k <= n <= 60, k is a divisor of n).",
        ["6 3"],
        "n: 1..60, k: 1..n; where n%k == 0",
    ),
    "a story does not tighten a bound": (
        "Count the cells with 1 <= x. You are given strings, and must find distinct ones.\n"
        "## Input\nThe only line has two integers x and y (-9 <= x, y <= 9).",
        ["2 3"],
        "x: -9..9, y: -9..9",
    ),
    "rows whose first number says which bounds they keep": (
        block(
            "1 <= N, Q <= 50 / K_i is 1 or 2. / If K_i = 1, then 1 <= X_i <= N and 0 <= Y_i < 8. / "
            "If K_i = 2, then 1 <= X_i <= Y_i <= N.",
            "N Q / K_1 X_1 Y_1 / ... / K_Q X_Q Y_Q",
        ),
        ["3 3/1 3 0/2 1 2/1 2 7"],
        'N: 1..50, Q: 1..50; repeat Q:; either:; "1", X: 1..N, Y: 0..7; or:; "2", X: 1..N, Y: X..N',
    ),
    "points that differ in one place or the other": (
        block(
            "1 <= N <= 9 / 0 <= X_i, Y_i <= 9 / X_i != X_j or Y_i != Y_j, if i != j.",
            "N / X_1 Y_1 / ... / X_N Y_N",
        ),
        ["2/1 2/1 3"],
        "N: 1..9; repeat N:; X: 0..9, Y: 0..9; where distinct(X, Y)",
    ),
    "pairs that differ, though each has two different numbers too": (
        block(
            "1 <= N <= 9 / 0 <= X_i, Y_i <= 9 / (X_i, Y_i) are distinct.",
            "N / X_1 Y_1 / ... / X_N Y_N",
        ),
        ["2/1 2/3 4"],
        "N: 1..9; repeat N:; X: 0..9, Y: 0..9; where distinct(X, Y)",
    ),
    "a chain through two lists in turn": (
        block("1 <= M <= 3 / 0 < A_1 < B_1 < A_2 < ... < B_M < 99", "M / A_1 B_1 / ... / A_M B_M"),
        ["2/1 5/7 9"],
        "M: 1..3; repeat M:; A: 1..97, B: A+1..98; where B[i] < A[i+1]",
    ),
    "rows of three items": (
        block(
            "1 <= N <= 9 / 0 <= P_{i,j} <= 30",
            "N / P_{1,1} P_{1,2} P_{1,3} / ... / P_{N,1} P_{N,2} P_{N,3}",
        ),
        ["1/4 5 6"],
        "N: 1..9; repeat N:; P[3]: 0..30",
    ),
    "columns with numbers in their names": (
        "The first line has an integer q (1 <= q <= 9). Each of the next q lines has two integers "
        "x_{1i} and x_{2i} (1 <= x_{1i} < x_{2i} <= 70).",
        ["1/4 6"],
        "q: 1..9; repeat q:; x1: 1..69, x2: x1+1..70",
    ),
    "a number that looks like a string of bits": (
        block("2 <= A <= 99 / 1 <= B <= 10^9", "A B"),
        ["2 10", "6 101100"],
        "A: 2..99, B: 1..10^9",
    ),
    "a number of very many digits": (
        "The only line has an integer n. The number of digits in this number does not exceed 10^5.",
        ["198"],
        "n: [0-9]{1..10^5}",
    ),
    "a range of letters": (
        block("1 <= |S| <= 9 / S consists of uppercase letters from `A` through `F`.", "S"),
        ["BAB"],
        "S: [A-F]{1..9}",
    ),
    "letters that only the story names": (
        "A robot goes U for up and D for down.\n## Input\nThe line has a string s (1 <= |s| <= 20).",
        ["UUDDUD"],
        "s: [DU]{1..20}",
    ),
    "every letter once": (
        block("S is a permutation of `a`, `b`, ..., `e`.", "S"),
        ["badce"],
        "S: [a-e]{5}; where distinct(S)",
    ),
    "every letter once, each as a word": (
        block("S_1, S_2 are a permutation of `L`, `R`.", "S_1 S_2"),
        ["R L"],
        "S1: [LR]{1}, S2: [LR]{1}; where S1 != S2",
    ),
    "the ends of a string": (
        block(
            "2 <= |S| <= 9 / S consists of `<` and `>`. / "
            "The first and last characters of S are `>` and `<`, respectively.",
            "S",
        ),
        ["><><"],
        'S: [<>]{2..9}; where S[1] == ">"; where S[len(S)] == "<"',
    ),
    "a start and an exit": (
        block(
            "1 <= H, W <= 9 / C_i is a string of length W consisting of `.`, `S` and `E`. / "
            "Each of `S` and `E` appears exactly once.",
            "H W / C_1 / ... / C_H",
        ),
        ["2 3/S../..E"],
        'H: 1..9, W: 1..9; repeat H:; C: [.ES]{W}; where once(C, "SE")',
    ),
    "a string that is no longer than another": (
        block(
            "S and T consist of lowercase letters. / 1 <= |S|, |T| <= 40 / "
            "The length of T is at most that of S.",
            "S / T",
        ),
        ["abc/ab"],
        "S: [a-z]{1..40}; T: [a-z]{1..len(S)}",
    ),
    "a remainder of a formula": (
        "The line has two integers n and m (1 <= n, m <= 9, n*m is even).",
        ["2 4"],
        "n: 1..9, m: 1..9; where n*m%2 == 0",
    ),
    "items that only their sum bounds": (
        "The first line has an integer k (2 <= k <= 9). The second line has k integers "
        "a_1, a_2, ..., a_k (0 <= a_i). Here a_1+a_2+...+a_k <= 600.",
        ["2/3 4"],
        "k: 2..9; a[k]: 0..600; where sum(a) <= 600",
    ),
    "a value that is ruled out": (
        "The line contains odd integer x (1 <= x <= 9). Here x can't be equal to 5.",
        ["3"],
        "x: 1..9; where x%2 == 1; where x != 5",
    ),
    "remarks that restrict nothing": (
        block(
            "N is an integer satisfying 1 <= N <= 80. (Added 21:10) / "
            "The constraints guarantee that the answer is below 2^{63}. / "
            "Please do not use %lld to read 64-bit numbers.",
            "N",
        ),
        ["7"],
        "N: 1..80",
    ),
    "a rule on things that the story counts": (
        "There are n towers.\n## Input\nThe first line has an integer n (1 <= n <= 9). The next line "
        "has n integers h_i (1 <= h_i <= 50). It is guaranteed that all tower values are distinct.",
        ["2/4 6"],
        "n: 1..9; h[n]: 1..50; where distinct(h)",
    ),
}


@pytest.mark.parametrize("name", READ_WHOLLY)
def test_a_statement_gives_its_shape(name):
    text, samples, shape = READ_WHOLLY[name]
    reading = read(text, *samples)
    assert (lines(reading), reading.unread) == (shape, ())
    saved = shape_parser.read(text_of(reading.shape))
    drawn = [draw_input(reading.shape, Random(seed), Scale(4)) for seed in range(5)]
    assert [objection(saved, each) for each in drawn] == [None] * 5


@pytest.mark.parametrize(
    "text",
    [
        "## Входные данные\nВ первой строке дано число n (1 <= n <= 500).\n"
        "Во второй строке даны числа a_1, a_2, ..., a_n (0 <= a_i < n).",
        "## Entrée\nLa première ligne donne un entier n (1 <= n <= 500).\n"
        "La ligne suivante donne a_1, a_2, ..., a_n (0 <= a_i < n).",
    ],
)
def test_formulas_are_read_in_any_language_and_the_words_are_left_to_check(text):
    reading = read(text, "2/0 0")
    assert lines(reading) == "n: 1..500; a[n]: 0..n-1" and len(reading.unread) == 2


@pytest.mark.parametrize(
    "sentence",
    [
        "It is guaranteed that the answer fits in 64 bits.",
        "No three of the numbers have the same sum of digits.",
        "At least one of the numbers is a square.",
        "Also, f(a_i) <= 7.",
        "It is guaranteed that every number fits into a 32-bit type.",
        "There is at least one query in the format `2 x`.",
        "It is guaranteed that it is possible.",
        "It is guaranteed that the numbers can be painted nicely.",
        "If a_i = 1, then its neighbours are not both odd.",
        "The number of ones does not exceed 5.",
        "The same is guaranteed for n.",
    ],
)
def test_a_rule_that_is_not_understood_is_kept(sentence):
    text = "The first line has n (1 <= n <= 9). The next line has n integers a_i (1 <= a_i <= 9). "
    assert read(text + sentence, "3/1 2 1").unread == (sentence,)


@pytest.mark.parametrize("sentence", ["S_i is a lucky string.", "S_i is `x` on the border."])
def test_a_constraint_on_strings_that_is_only_half_understood_is_kept(sentence):
    constraints = (
        f"- 1 <= N <= 9\n- S_i is a string of length N consisting of `x` and `o`.\n- {sentence}"
    )
    reading = read(block(constraints, "N / S_1 / S_2 / ... / S_N"), "2/xo/ox")
    assert reading.unread == (f"- {sentence}",)


def test_none_of_them_is_said_of_each():
    text = "The only line has integers p and q (-9 <= p, q <= 9). Of p and q, none of them is 0."
    reading = read(text, "3 -1")
    assert lines(reading).endswith("where p != 0; where q != 0") and not reading.unread


def test_values_that_are_not_all_equal():
    reading = read(
        block("- 1 <= P, Q, R <= 9\n- Not all of P, Q and R are equal.", "P Q R"), "1 1 2"
    )
    assert not reading.unread and objection(reading.shape, b"2 1 2\n") is None
    assert objection(reading.shape, b"2 2 2\n")


def test_a_count_that_is_said_of_several_letters():
    rule = "- W is a string of length 5 with exactly one `x`, and exactly two `y`'s and `z`'s."
    reading = read(block(rule, "W"), "xyzzy")
    assert objection(reading.shape, b"zzyxy\n") is None
    assert objection(reading.shape, b"zxyxy\n") and 'count(W, "z") == 2' in lines(reading)


def test_a_promise_that_only_the_story_makes_is_kept():
    promise = "It is known that no cow stands beside a goat."
    reading = read(f"{promise}\n## Input\nThe only line has an integer n (1 <= n <= 9).", "3")
    assert reading.unread == (promise,)


def test_a_rule_that_holds_for_only_one_of_its_columns_is_kept():
    text = (
        "The first line has an integer n (1 <= n <= 9). Each of the next n lines has two integers "
        "h and m (0 <= h, m <= 23). They are sorted."
    )
    assert read(text, "2/1 9/2 0").unread == ("They are sorted.",)


@pytest.mark.parametrize("piece", ["a, ", "1 <= n <= 9, ", "It is a tree. ", "1 <= a_i <= n\n"])
def test_a_text_that_is_too_long_is_read_in_part_and_says_so(piece):
    reading = read("The first line has n (1 <= n <= 9).\n" + piece * 3000, "3")
    assert lines(reading) == "n: 1..9"
    assert "too long" in reading.unread[-1]


def test_what_a_statement_only_allows_is_no_rule():
    text = (
        "The first line has n (1 <= n <= 9). The next line has n integers a_i (1 <= a_i <= 9). "
        "They are not necessarily distinct, and may be sorted."
    )
    assert lines(read(text, "4/1 2 3 4")) == "n: 1..9; a[n]: 1..9"


def test_a_fact_that_a_sample_breaks_is_dropped_and_named():
    reading = read("The only line has two integers n and k (1 <= n <= 5, 1 <= k <= 9).", "7 2")
    assert reading.broken == ("1 <= n <= 5",) and len(reading.unread) == 1
    assert objection(reading.shape, b"7 2\n") is None
    assert "k is 10" in objection(reading.shape, b"1 10\n")


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("An absolute or relative error of 10^{-6} is accepted.", {"tolerance": (1e-6, 1e-6)}),
        ("Print the count modulo 10^9+7.", {"modulus": 10**9 + 7}),
        ("If there are several answers, print any of them.", {"has_many_answers": True}),
        ("You can print YES and NO in any case.", {"ignore_case": "yes-no"}),
        ("Print the number of ways.", {}),
    ],
)
def test_the_output_is_noted(sentence, facts):
    output = read(f"## Input\nAn integer n (1 <= n <= 9).\n## Output\n{sentence}", "1").output
    assert {name: value for name, value in output._asdict().items() if value} == facts


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_bundled_statement_gives_a_shape_that_accepts_its_samples(problem):
    folder = ROOT / "testdata" / problem
    samples = list(map(Path.read_bytes, folder.glob("sample/*.in")))
    reading = read_statement(plain_text((folder / "statement.md").read_text(), ".md").text, samples)
    assert [objection(reading.shape, each) for each in samples] == [None] * len(samples)
    assert reading.unread  # No shape can say what a Morse message or a cipher is.


PIECES = (
    "the first next line lines contains two n m a_i a_1 a_n s |s| 1 2 10^9 <= < != = , . ... ( ) "
    "integers string distinct tree sum of at most between and or `#` i \n ## Input"
).split(" ")


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join),
    st.sampled_from(["3/1 2 2", "2 1/1 2", "ab", "2/#./..", "1/2/5 -1.5"]),
)
def test_any_text_gives_a_shape_that_accepts_the_sample(text, sample):
    shape = shape_parser.read(text_of(read(text, sample).shape))
    assert objection(shape, sample.replace("/", "\n").encode() + b"\n") is None


def test_a_sum_of_nothing_from_the_input_is_left_unread():
    text = "The first line has n (1 <= n <= 9). It is guaranteed that n <= sum_{k=1}^9 7."
    assert len(read(text, "3").unread) == 1


def test_a_length_that_names_one_string_is_not_tried_on_the_other():
    text = (
        "## Input\nThe first line has a word of length p, and the second line has a word of length q. "
        "Both consist of lowercase letters.\n## Constraints\n1 <= p, q <= 50"
    )
    reading = read(text, "abc/d")
    assert (lines(reading), reading.broken) == ("s: [a-z]{1..50}; g: [a-z]{1..50}", ())
