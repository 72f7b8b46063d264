"""Quantifiers, negation, "or" and guards compose with each predicate, and nothing is dropped."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.guesses import unstated_names
from judge.shapes.inputs.checking import objection
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.shape_printer import marked_text, text_of
from judge.statements.parse.grammar import GRAMMAR
from judge.statements.reading import read_statement

# Each is an Input section to which a sentence is added, and a sample.
BASES = {
    "list": (
        "The first line has an integer n (1 <= n <= 9). "
        "The next line has n integers a_1, ..., a_n (0 <= a_i <= 20).",
        b"4\n1 2 3 6\n",
    ),
    "string": (
        "The first line has an integer n (1 <= n <= 9). "
        "The next line has a string s of length n of lowercase English letters.",
        b"3\naba\n",
    ),
    "numbers": ("The only line has three integers a, b and c (0 <= a, b, c <= 20).", b"1 2 6\n"),
    "graph": (
        "The first line has integers n and m (1 <= n, m <= 9), the numbers of vertices and edges. "
        "Each of the next m lines has two integers u and v (1 <= u, v <= n).",
        b"4 2\n1 2\n2 3\n",
    ),
    "points": (
        "The first line has an integer n (3 <= n <= 9), the number of points. "
        "Each of the next n lines has two integers x_i and y_i (0 <= x_i, y_i <= 50).",
        b"3\n0 1\n4 5\n7 20\n",
    ),
    "grid": (
        "The first line has integers n and m (1 <= n, m <= 9). "
        "Each of the next n lines has a string s_i of m characters, each `.` or `#`.",
        b"2 3\n..#\n#..\n",
    ),
    "queries": (
        "The first line has an integer q (1 <= q <= 99). Each of the next q lines has a query:\n"
        "`1 x` — add x to the set (1 <= x <= 9).\n`2 x` — remove x from the set (1 <= x <= 9).\n"
        "`3` — print the least item.",
        b"3\n1 4\n3\n2 4\n",
    ),
    "rows": (
        "The first line has an integer q (1 <= q <= 99). "
        "Each of the next q lines has two integers t and x (1 <= t <= 2, 0 <= x <= 50).",
        b"3\n1 4\n2 0\n1 2\n",
    ),
}


def read(base, sentence):
    text, sample = BASES[base]
    return read_statement(f"## Input\n{text}\n{sentence}", [sample])


def stated_rules(shape):
    lines = (line.strip() for line in marked_text(shape).splitlines())
    rules = (line for line in lines if line.startswith("where ") and not line.endswith("?"))
    return "; ".join(rule.removeprefix("where ") for rule in rules)


@pytest.mark.parametrize(
    ("base", "sentence", "rules"),
    [
        ("list", "Adjacent elements are distinct.", "a[i] != a[i+1]"),
        ("list", "No two adjacent elements are equal.", "a[i] != a[i+1]"),
        ("list", "No value occurs twice.", "distinct(a)"),
        ("list", "Each value appears at most once.", "distinct(a)"),
        ("list", "Neighbouring elements differ by at most 3.", "abs(a[i]-a[i+1]) <= 3"),
        ("list", "i != j ⇒ a_i != a_j", "distinct(a)"),
        ("list", "a_i != 7 for all i = 1, 2, ..., n.", "a[i] != 7"),
        ("grid", "There is at least one (i, j) such that s_{i,j} = `#`.", 'count(s, "#") >= 1'),
        ("list", "The first element is 1.", "a[1] == 1"),
        ("list", "No two elements may coincide.", "distinct(a)"),
        ("list", "All elements are distinct (i.e. nobody has a twin).", "distinct(a)"),
        ("list", "The towers form a staircase, that is, a_i < a_{i+1}.", "a[i] < a[i+1]"),
        ("graph", "There is at most one road in each direction between two towns.", "distinct(u, v)"),
        ("points", "No two trees occupy the same cell.", "distinct(x, y)"),
        ("list", "The last element is even.", "a[len(a)]%2 == 0"),
        ("list", "At least one element is even.", "sum(a%2 == 0) >= 1"),
        ("list", "Exactly two of the numbers are odd.", "sum(a%2 == 1) == 2"),
        ("list", "At most 3 elements are greater than 5.", "sum(a > 5) <= 3"),
        ("list", "Not all elements are odd.", "sum(a%2 != 1) >= 1"),
        ("list", "Not all a_i are equal.", "min(a) < max(a)"),
        ("list", "No element is a multiple of 5.", "a[i]%5 != 0"),
        ("list", "If a_i is odd, then a_i <= 5.", "if a[i]%2 == 1 then a[i] <= 5"),
        ("list", "The sum of all elements is even.", "sum(a)%2 == 0"),
        ("list", "There exists an i such that a_i = 1.", "sum(a == 1) >= 1"),
        ("list", "n is a power of two.", "is_power(n, 2)"),
        ("list", "The numbers may be equal.", ""),
        ("numbers", "a is odd or b is odd.", "a%2 == 1 or b%2 == 1"),
        ("numbers", "Exactly one of a and b is even.", "(a%2 == 0)+(b%2 == 0) == 1"),
        ("numbers", "Neither a nor b is zero.", "a != 0; b != 0"),
        ("numbers", "a and b are coprime.", "gcd(a, b) == 1"),
        ("string", "The string is a palindrome.", "palindrome(s)"),
        ("string", "The string starts and ends with `a`.", 's[1] == "a"; s[len(s)] == "a"'),
        ("string", "Adjacent characters are different.", "s[i] != s[i+1]"),
        ("string", "s contains at least one `a`.", 'count(s, "a") >= 1'),
        ("string", "s does not contain `c`.", 's[i] != "c"'),
        ("graph", "The graph is a forest.", "forest(u, v)"),
        ("graph", "The graph has no cycles.", "forest(u, v)"),
        ("graph", "The directed graph has no cycles.", "acyclic(u, v)"),
        ("points", "No three points lie on the same line.", "no_three_collinear(x, y)"),
        ("points", "The points form a convex polygon.", "convex(x, y)"),
        ("points", "No two points have the same x_i.", "distinct(x)"),
        ("grid", "There is at least one `#` in the grid.", 'count(s, "#") >= 1'),
        ("grid", "s_{1,1} is `.`.", 's[1][1] == "."'),
        ("queries", "When a query of type 2 is given, x is in the set.", 'before("1", x) > before("2", x)'),
        ("queries", "At most 10 queries are of type 2.", 'rows("2") <= 10'),
        ("queries", "There is at least one query of type 3.", 'rows("3") >= 1'),
        ("rows", "If t = 1, then x is even, and otherwise x = 0.", "if t == 1 then x%2 == 0 else x == 0"),
        ("rows", "At most 10 rows have t = 2.", "sum(t == 2) <= 10"),
    ],
)  # fmt: skip
def test_a_clause_gives_its_rule_and_inputs_are_drawn_by_it(base, sentence, rules):
    reading = read(base, sentence)
    assert (stated_rules(reading.shape), reading.unread) == (rules, ())
    saved = shape_parser.read(text_of(reading.shape))
    drawn = [draw_input(reading.shape, Random(seed), Scale(6)) for seed in range(3)]
    assert [objection(saved, each) for each in drawn] == [None] * 3


@pytest.mark.parametrize(
    ("base", "sentence"),
    [
        ("list", "All a_i are odd or all a_i are positive."),
        ("list", "The array is bitonic."),
        ("list", "The i-th number a_i is lucky."),
        ("list", "The last element is the largest."),
        ("list", "The input is random."),
        ("list", "The input is such that the answer exists."),
        ("list", "It is guaranteed that the answer is an integer."),
        ("list", "It is guaranteed that the second line holds the scores of some real game."),
        ("list", "The numbers can be paired up."),
        ("list", "a_1 can be equal to 0 only if n = 1."),
        ("list", "The elements are numbered so that the heaviest comes first."),
        ("list", "If n = 4, the array is a mountain."),
        ("numbers", "a, b and c are the sides of a triangle."),
        ("numbers", "The message has length at most 5."),
        ("string", "The password is at most 5 characters long."),
        ("string", "s does not contain `cc`."),
        ("graph", "The graph is bipartite."),
        ("grid", "The top-left cell is free."),
        ("grid", "If i+j > n+2, then the j-th character of s_i is `.`."),
        ("queries", "The first query is of type 1."),
        ("queries", "The last query has type 2."),
    ],
)
def test_a_rule_that_no_shape_has_is_unread_and_tightens_nothing(base, sentence):
    reading = read(base, sentence)
    assert (stated_rules(reading.shape), reading.unread) == ("", (sentence,))


@pytest.mark.parametrize(
    "sentence", ["For 40% of the tests, n <= 5.", "In subtask 1, n <= 5.", "n <= 5 (subtask 2)."]
)
def test_a_bound_for_some_tests_does_not_replace_the_one_for_all(sentence):
    assert marked_text(read("list", sentence).shape).startswith("n: 1..9\n")


def test_a_number_that_may_be_a_power_is_a_guess():
    text = "## Input\nThe only line has two integers n and k (1 <= n <= 220, 1 <= k <= 50)."
    shape = read_statement(text, [b"3 4\n"]).shape
    assert (marked_text(shape).splitlines()[0], unstated_names(shape)) == (
        "n: 1..220?, k: 1..50",
        ("n",),
    )


INTERACTIVE = (
    "This is an interactive problem.\n## Input\nThe first line has an integer n (1 <= n <= 50).\n"
)


def test_the_hidden_input_of_an_interactive_problem_is_that_of_its_hacks():
    hacks = "## Hacks\nThe only line has two integers n and x (1 <= x <= n <= 50)."
    reading = read_statement(INTERACTIVE + hacks, [b"5 3\n"])
    assert reading.is_whole and marked_text(reading.shape).startswith("n: 1..50, x: 1..n")


def test_without_hacks_the_hidden_input_is_a_guess():
    assert not read_statement(INTERACTIVE, [b"5\n"]).is_whole


def test_the_grammar_defines_every_rule_that_it_names():
    assert GRAMMAR.undefined_names == []


SUBJECTS = ["The array", "Each element", "a_i", "No number", "The first element", "n", "The input"]
VERBS = ["is", "is not", "is a", "has a", "contains no", "must be", "is never", "forms a"]
INVENTED = ["glorp", "snarky", "well zibbed", "frumious number", "blick of a_1", "wug sequence"]
OPENINGS = ["", "It is guaranteed that", "Note that", "If n = 4, then", "You may assume that"]


@given(*map(st.sampled_from, (OPENINGS, SUBJECTS, VERBS, INVENTED)))
def test_a_sentence_with_an_invented_rule_is_never_dropped(opening, subject, verb, rule):
    sentence = f"{opening} {subject} {verb} {rule}.".strip()
    assert read("list", sentence).unread == (sentence,)


WORDS = sorted({word for text, _ in BASES.values() for word in text.split()})
WORDS += "not no or if then otherwise sum length first last distinct tree at most exactly".split()


@given(st.sampled_from(list(BASES)), st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_no_words_crash_the_reader_or_give_a_shape_that_refuses_its_sample(base, sentence):
    shape = read(base, sentence).shape
    assert not shape or objection(shape_parser.read(text_of(shape)), BASES[base][1]) is None


@given(st.text(max_size=200))
def test_no_text_crashes_the_reader(text):
    assert read("list", text).is_statement


def test_lists_that_share_no_value_are_each_distinct_and_the_rest_is_unread():
    sentence = "A_1, ..., A_N, B_1, ..., B_N are pairwise distinct."
    text = f"## Constraints\n1 <= N <= 9\n1 <= A_i, B_i <= 99\n{sentence}\n"
    reading = read_statement(text + "## Input\nN\nA_1 ... A_N\nB_1 ... B_N", [b"2\n1 2\n3 4\n"])
    assert (stated_rules(reading.shape), reading.unread) == (
        "distinct(A); distinct(B)",
        (sentence,),
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "The password is nonempty.",
        "It is guaranteed that the data is correct.",
        "No element can be used twice in a zigzag.",
        "It is guaranteed that such a list could have been received.",
        "The list is lucky and two elements may coincide.",
    ],
)
def test_a_rule_that_only_looks_like_a_remark_is_unread(sentence):
    assert read("list", sentence).unread == (sentence,)


@pytest.mark.parametrize(
    "sentence",
    [
        "Note that two or more roses may share the same pot.",
        "It is allowed that several cars are equal.",
        "The requests should be processed from left to right.",
        "In hacks only one list is allowed, so n = 4 must hold.",
    ],
)
def test_a_remark_is_read_and_restricts_nothing(sentence):
    reading = read("list", sentence)
    assert not reading.unread
    assert text_of(reading.shape) == text_of(read("list", "").shape)


def test_two_points_that_are_distinct_differ_in_some_coordinate():
    text = "## Input\nThe line has integers x_1, y_1, x_2, y_2 (0 <= x_1, y_1, x_2, y_2 <= 9). The points are distinct."
    assert stated_rules(read_statement(text, [b"1 2 1 3\n"]).shape) == "x1 != x2 or y1 != y2"


def test_two_comparisons_with_and_between_them_are_not_one_chain():
    text = "## Input\nThe line has integers a, b, x, y (1 <= a, b, x, y <= 9). Also, a >= x and b >= y."
    shape = read_statement(text, [b"9 8 7 6\n"]).shape
    assert text_of(shape) == "a: 1..9, b: 1..9, x: 1..a, y: 1..b\n"


@pytest.mark.parametrize(
    "letters",
    ["of lowercase letters `a` and `b`, one per line", "(s_{i,j} = `a` or s_{i,j} = `b`)"],
)
def test_an_alphabet_has_only_the_letters_that_are_named(letters):
    text = f"## Input\nThe first line has n (1 <= n <= 9). Then follow n strings s_i {letters}."
    reading = read_statement(text, [b"2\nab\nba\n"])
    assert "s: [ab]{" in text_of(reading.shape)
    assert not reading.unread


@pytest.mark.parametrize(
    ("values", "is_unread"),
    [
        ("composite integers", True),
        ("distinct square-free integers", True),
        ("lucky numbers", True),
        ("city numbers", False),
        ("positive integers", False),
    ],
)
@pytest.mark.parametrize("line", ["second line", "second line of the test case"])
def test_an_unknown_kind_of_integer_is_unread(line, values, is_unread):
    first = "The first line has an integer n (1 <= n <= 9)."
    second = f"The {line} contains n {values} a_1, ..., a_n (4 <= a_i <= 20)."
    reading = read_statement(f"## Input\n{first}\n{second}", [b"3\n6 10 15\n"])
    assert reading.unread == ((second,) if is_unread else ())
