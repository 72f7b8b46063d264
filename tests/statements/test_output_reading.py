"""The Output section is read into a shape, and that judges what it can."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.core.errors import InputError
from judge.core.model import Comparison
from judge.shapes.outputs.checking import flaw_in
from judge.shapes.outputs.model import AnswerCount
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.output_parser import read_output_shape
from judge.shapes.syntax.output_printer import output_text
from judge.shapes.syntax.shape_printer import marked_text
from judge.statements.output.uniqueness import answer_count
from judge.statements.reading import read_statement

INPUT = """## Input
The first line has t (1 <= t <= 9), the number of test cases.
The first line of each test case has an integer n (1 <= n <= 9).
The second line of each test case has n integers a_1, ..., a_n (1 <= a_i <= 50).
"""
SAMPLE = b"2\n3\n4 5 6\n2\n7 7\n"
SUBSET = (
    "For each test case, print `NO` if there is no such set. Otherwise print `YES`. "
    "Then print an integer k (1 <= k <= n) — the minimum number of items. "
    "In the next line print k distinct integers b_1, ..., b_k (1 <= b_i <= n). "
    "If there are several answers, print any of them."
)
SUBSET_ANSWER = b"YES\n2\n1 3\nNO\n"


def read(section, answer, story=""):
    return read_statement(f"{story}\n{INPUT}## Output\n{section}", [SAMPLE], [(SAMPLE, answer)])


def one_line(shape):
    lines = output_text(shape, has_many_answers=True).splitlines()
    return "; ".join(line.strip() for line in lines[2:])


@pytest.mark.parametrize(
    ("section", "answer", "expected"),
    [
        (SUBSET, SUBSET_ANSWER, 'either:; "NO" fixed; or:; "YES" fixed; k: 1..n fixed; b[k]: 1..n free; where distinct(b)'),
        ("For each test case print the number of ways modulo 998244353.", b"5\n0\n", "result: 0..998244352 free"),
        ("Print t integers, one for each test case.", b"5\n-3\n", "b: integer free"),
        ("For each test case print the permutation, or -1 if there is none.", b"2 3 1\n-1\n", 'either:; "-1" fixed; or:; b[n]: 1..n free; where distinct(b)'),
        ("For each test case print the winner: `Ann` or `Ben`.", b"Ann\nBen\n", 'either:; "Ann" free; or:; "Ben" free'),
        ("For each test case print m — the number of moves. In each of the next m lines print two integers x and y (1 <= x, y <= n, x != y).", b"1\n1 2\n0\n", "m: 0..inf free; repeat m:; x: 1..n free, y: 1..n free; where x != y"),
        ("For each test case print a string of length n of letters `L` and `R`.", b"LRL\nRR\n", "result: [LR]{n} free"),
        ("For each test case print the largest sum. Then draw the picture, if you can.", b"5\n# #\n7\n.\n", "result: integer fixed; ... free"),
    ],
)  # fmt: skip
def test_a_section_gives_its_shape_which_can_be_saved_and_read_again(section, answer, expected):
    reading = read(section, answer)
    assert one_line(reading.output_shape) == expected
    text = marked_text(reading.shape) + output_text(reading.output_shape, has_many_answers=True)
    saved = read_output_shape(text, shape_parser.read(text))
    assert one_line(replace(saved, written="")) == expected
    assert not flaw_in(saved, Comparison(), SAMPLE, None, answer)


@pytest.mark.parametrize(
    ("output", "oracle", "words"),
    [
        (b"YES 2 3 2 NO", None, ""),
        (b"yes\n2\n1\n2\nNO\n", "fixed part", "test 1 of 2: YES"),
        (b"YES\n2\n1 3\nYES\n1\n1\n", "fixed part", "test 2 of 2: NO"),
        (b"YES\n3\n1 2 3\nNO\n", "fixed part", "k differs"),
        (b"YES\n2\n1 1\nNO\n", "output rule", "distinct(b)"),
        (b"YES\n2\n1 4\nNO\n", "output rule", "b is 4"),
        (b"YES\n2\n1 3\n", "output rule", "the output ends where NO or YES"),
        (b"YES\n2\n1 3\nNO\nNO\n", "output rule", "goes on after its end"),
        (b"YES\n2\n1 x\nNO\n", "output rule", "not a whole number"),
    ],
)
def test_only_what_no_right_answer_can_have_is_a_flaw(output, oracle, words):
    shape = read(SUBSET, SUBSET_ANSWER).output_shape
    flaw = flaw_in(shape, Comparison(), SAMPLE, SUBSET_ANSWER, output)
    assert (flaw and flaw.oracle) == oracle
    assert not flaw or (words in flaw.message and not flaw.doubt)


def test_a_rule_that_the_answer_breaks_too_is_not_held_against_the_output():
    shape = read(SUBSET, SUBSET_ANSWER).output_shape
    assert not flaw_in(shape, Comparison(), SAMPLE, b"YES\n2\n0 1\nNO\n", b"YES\n2\n0 2\nNO\n")


def test_a_list_that_starts_with_minus_one_is_a_solution():
    section = "For each test case print n integers, each 1 or -1. If that is impossible, print -1."
    shape = read(section, b"1 -1 1\n-1\n").output_shape
    assert not flaw_in(shape, Comparison(), SAMPLE, b"1 -1 1\n-1\n", b"-1 1 -1\n-1\n")
    assert flaw_in(shape, Comparison(), SAMPLE, b"1 -1 1\n-1\n", b"-1\n-1\n").oracle == "fixed part"


@pytest.mark.parametrize(
    ("section", "answer", "wrong"),
    [
        (
            "For each test case print any fitting integer. If there is none, print -1.",
            b"-1\n2\n",
            b"3\n2\n",
        ),
        (
            "For each test case print any index x (1 <= x <= n). If there is none, print 0.",
            b"0\n1\n",
            b"1\n1\n",
        ),
        (
            "For each test case print n integers. If that is impossible, print -1.",
            b"-1\n4 5\n",
            b"1 2 3\n4 5\n",
        ),
    ],
)
def test_the_answers_of_all_tests_may_share_a_line(section, answer, wrong):
    shape = read(section, answer).output_shape
    joined = b" ".join(answer.split())
    assert not flaw_in(shape, Comparison(), SAMPLE, answer, joined)
    assert not flaw_in(shape, Comparison(), SAMPLE, joined, answer)
    assert flaw_in(shape, Comparison(), SAMPLE, answer, wrong).oracle == "fixed part"


def test_tests_are_told_apart_by_their_first_words_where_the_rest_is_not_understood():
    section = "For each test case print `NO`, or else print `YES` and then paint any fitting maze."
    answer = b"YES\n# . #\n.\nNO\n"
    shape = read(section, answer).output_shape
    assert not flaw_in(shape, Comparison(), SAMPLE, answer, b"YES\n#\nNO\n")
    assert (
        "test 2 of 2" in flaw_in(shape, Comparison(), SAMPLE, answer, b"YES\n#\nYES\n#\n").message
    )


LIST = "For each test case print an integer k. Then print k integers."


@pytest.mark.parametrize(
    ("story", "more", "count"),
    [
        ("", "If there are several answers, print any.", AnswerCount.MANY),
        ("", "If there are several, output one of them.", AnswerCount.MANY),
        ("", "You do not need to minimize k.", AnswerCount.MANY),
        ("", "You may print them in any order.", AnswerCount.MANY),
        ("Find a set of items such that their sum is even.", "", AnswerCount.MANY),
        ("", "", AnswerCount.PERHAPS_MANY),
        ("", "If there are several, print the lexicographically smallest.", AnswerCount.ONE),
        ("Ann may choose any item. List them in increasing order.", "", AnswerCount.ONE),
        ("", "Sort them in ascending order, and print each letter in any case.", AnswerCount.ONE),
    ],
)
def test_the_wording_tells_whether_several_answers_are_right(story, more, count):
    reading = read(f"{LIST} {more}", b"2\n4 6\n2\n7 7\n", story)
    assert answer_count(reading.output, reading.output_shape) is count


@pytest.mark.parametrize(
    ("thing", "count"),
    [
        ("an index such that its item is even", AnswerCount.MANY),
        ("an integer representing the day such that half of the items are used", AnswerCount.ONE),
        ("an integer: the first index such that its item is even", AnswerCount.ONE),
        ("a and b such that the middle item is item b of box a", AnswerCount.PERHAPS_MANY),
        ("x such that the middle item is in box x", AnswerCount.PERHAPS_MANY),
    ],
)
def test_such_that_seeks_an_example_only_after_an_indefinite_thing(thing, count):
    reading = read("For each test case print one integer.", b"1\n2\n", f"Find {thing}.")
    assert answer_count(reading.output, reading.output_shape) is count


@pytest.mark.parametrize(
    ("story", "more", "is_fixed"),
    [
        ("Find the minimum number of moves.", "", True),
        ("Find the minimum number of moves.", "You need not minimize it.", False),
        ("Find the minimum cost.", "", False),
    ],
)
def test_a_count_is_fixed_only_if_it_is_what_is_to_be_least(story, more, is_fixed):
    section = f"For each test case print k — the number of moves. Then print k integers. {more}"
    assert bool(read(section, b"1\n4\n0\n", story).output_shape.fixed) is is_fixed


@pytest.mark.parametrize(
    ("sentence", "tolerance"),
    [
        ("The absolute or relative error must not exceed 10^{-6}.", (1e-6, 1e-6)),
        ("An absolute error of 5*10^{-3} is allowed.", (5e-3, None)),
        ("Print it with at least 4 digits after the decimal point.", (1e-4, 1e-4)),
        ("It must have at least 4 digits.", None),
    ],
)
def test_the_tolerance_is_read(sentence, tolerance):
    assert read(f"Print the mean. {sentence}", b"5.0\n7.0\n").output.tolerance == tolerance


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("", "needs indented lines"),
        ("    x[m]: integer", "line 3: `m` is not named"),
        ("    x[1..9]: integer", "word by word"),
        ("    x: integer, ...", "a line of its own"),
    ],
)
def test_a_slip_in_a_saved_shape_is_named(output, words):
    text = f"n: 1..9\noutput:\n{output}\n"
    with pytest.raises(InputError, match=words):
        read_output_shape(text, shape_parser.read(text))


WORDS = sorted({*SUBSET.split(), *LIST.split(), "-1", "lines", "or", "the", "query", "|a|"})


@given(st.lists(st.sampled_from(WORDS), max_size=25), st.binary(max_size=12))
def test_no_section_or_output_crashes_the_reader(words, output):
    shape = read(" ".join(words), SUBSET_ANSWER).output_shape
    assert not flaw_in(shape, Comparison(), SAMPLE, SUBSET_ANSWER, SUBSET_ANSWER)
    flaw = flaw_in(shape, Comparison(), SAMPLE, SUBSET_ANSWER, output)
    assert not flaw or flaw.message


def test_a_solution_that_is_promised_to_exist_may_not_be_the_only_one():
    reading = read(
        "Print two integers l and r. It is guaranteed that the solution exists.", b"1 2\n"
    )
    assert answer_count(reading.output, reading.output_shape) is AnswerCount.PERHAPS_MANY
