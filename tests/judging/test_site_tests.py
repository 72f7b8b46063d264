"""A test as Codeforces shows it: in a block, with a checker's line, and cut off with dots."""

from pathlib import Path

import pytest
from support import document, judge, refusal, verdict, write

from judge.core.errors import InputError
from judge.judging.site_tests.block import Block, Place, block_in, place_in
from judge.judging.site_tests.whole_tests import SiteTest, site_test
from judge.problems import finding
from judge.problems.statement.text import statement_of

LISTS = {"p/1.in": "2\n3\n4 9 2\n2\n7 1\n", "p/1.ans": "9\n7\n"}
CUT_INPUT = "100\n2\n5 3\n3\n1 8 2\n3\n2 4 6\n4\n10 2 1...\n"
WHOLE_TESTS = b"3\n2\n5 3\n3\n1 8 2\n3\n2 4 6\n"
EACH = "for _ in range(int(input())):\n    input(); a = list(map(int, input().split())); print({})"
PROGRAMS = {"right.py": EACH.format("max(a)"), "mine.py": EACH.format("max(a[:2])")}
COMMENT = "wrong answer 3rd numbers differ - expected: '6', found: '4'"


def paste(given=CUT_INPUT, answer="5\n8\n6\n31\n9...\n", comment=COMMENT):
    title = "Test: #2, time: 15 ms., memory: 0 KB, exit code: 0, verdict: WRONG_ANSWER"
    return f"{title}\nInput\n{given}Output\n5\n8\n4\n...\nAnswer\n{answer}Checker Log\n{comment}\n"


def kept(text, answer=None, *, has_reference=False):
    problem = finding.load("p")
    options = {"search": "judge stress", "has_reference": has_reference}
    return site_test(problem, statement_of(problem), text.encode(), answer, **options)


@pytest.mark.parametrize(
    "text",
    [
        "Input\n1 2\n3\nOutput\n0\nAnswer\n6\nChecker Log\nwrong answer X\n",
        "7\nTime: 0 ms, memory: 4 KB\nVerdict: WRONG_ANSWER\nInput\n1 2\n3\n"
        "Participant's output\n0\nJury's answer\n6\nChecker comment\nwrong answer X",
        "Input\n\n1 2\n\n3\n\nOutput\n\n0\n\nAnswer\n\n6\n\nChecker Log\n\nwrong answer X\n",
        "Input \n1 2 \n3 \nOutput \n0\nAnswer\n6\nwrong answer X\n",
        "InputCopy\n1 2\n3\nOutput\nCopy\n0\nAnswer\nCopy\n6\nwrong answer X\n",
        "1 2\n3\nOutput\n0\nAnswer\n6\nChecker Log\nwrong answer X\nDiagnostics\nnone\n",
        "Ввод\n1 2\n3\nВывод участника\n0\nОтвет жюри\n6\nКомментарий чекера\nwrong answer X\n",
        "→Judgement Protocol\nTest: #1, time: 0 ms.\nInput\n9\nOutput\n9\nAnswer\n9\nChecker Log\nok\n"
        "Test: #2, time: 0 ms.\nInput\n1 2\n3\nOutput\n0\nAnswer\n6\nChecker Log\nwrong answer X\n",
    ],
)
def test_each_form_of_the_block_gives_the_same_parts(text):
    assert block_in(text) == Block("1 2\n3\n", "6\n", "wrong answer X\n")


@pytest.mark.parametrize(
    ("comment", "place"),
    [
        ("wrong answer 347th numbers differ - expected: '1', found: '2'", Place("word", 347)),
        ("wrong answer expected YES, found NO [12th token]", Place("word", 12)),
        ("wrong answer 2nd lines differ - expected: 'a', found: 'b'", Place("line", 2)),
        ("wrong answer the 3rd number is too large (test case 12)", Place("test", 12)),
        ("wrong answer jury has a better answer", None),
    ],
)
def test_the_checkers_line_names_a_place(comment, place):
    assert place_in(comment) == place


def test_the_whole_tests_are_kept_with_their_answers_and_counted_anew():
    write(LISTS)
    test = kept(paste())
    assert (test.input, test.answer) == (WHOLE_TESTS, b"5\n8\n6\n")
    assert test.failing.endswith("in test 3") and not test.is_failure_lost
    assert kept(CUT_INPUT, b"5\n8\n6\n31\n...\n")[:2] == test[:2]


def test_a_cut_answer_shortens_the_input_unless_there_is_a_reference():
    write(LISTS)
    assert kept(paste(answer="5\n8...\n"))[:2] == (b"1\n2\n5 3\n", b"5\n")
    assert kept(paste(answer="5\n8...\n"), has_reference=True)[:2] == (WHOLE_TESTS, None)


def test_answers_of_several_lines_are_told_apart():
    write({"p/1.in": LISTS["p/1.in"], "p/1.ans": "YES\n1 2\nNO\n"})
    test = kept(
        paste(answer="NO\nYES\n2 3\nNO\nYES\n1...\n", comment="wrong answer 4th words differ")
    )
    assert test.answer == b"NO\nYES\n2 3\nNO\n"
    assert test.failing.endswith("in test 2")


@pytest.mark.parametrize("comment", ["347th numbers differ", "it is too large (test case 347)"])
def test_a_failure_beyond_the_cut_is_said_to_be_there(comment):
    write(LISTS | PROGRAMS)
    given = paste(comment=f"wrong answer {comment}")
    said = judge("shrink", "p", "right.py", "-", input=given, status=0).stdout
    assert said.startswith("ok ")
    assert "test 347, which lies beyond the cut; `judge stress p right.py --reference FILE`" in said


@pytest.mark.parametrize("text", ["100\n4\n10 2 1...\n", COMMENT, "Answer\n5\n8\n"])
def test_a_paste_with_no_whole_test_is_refused(text):
    write(LISTS)
    with pytest.raises(InputError, match="`judge stress` looks for"):
        kept(text)


def test_an_empty_paste_blames_nobody():
    write(LISTS | PROGRAMS)
    assert "the input is empty" in refusal("shrink", "p", "right.py", "-", input="\n")


def test_rows_that_are_no_tests_are_not_kept():
    write({"p/1.in": "3\n5\n1\n2\n", "p/1.ans": "8\n"})
    assert "no test in it is whole" in refusal("add", "p", "-", input="90\n5\n1\n2...\n")
    assert not Path("p/regression").exists()


def test_a_grid_may_end_in_dots_and_a_word_may_be_a_heading():
    write({"p/1.in": "2 3\n.#.\n##.\n", "p/1.ans": "3\n"})
    assert kept("2 3\n#..\n...\n", b"5\n") == SiteTest(b"2 3\n#..\n...\n", b"5\n")
    with pytest.raises(InputError, match="cut that input off"):
        kept("9 3\n#..\n...\n", b"5\n")
    write({"p/1.in": "2\nab\nCd\n", "p/shape.txt": "n: 1..9\nrepeat n:\n  s: [a-zA-Z]{1..9}"})
    assert kept("2\nab\nAnswer\n", b"5\n").input == b"2\nab\nAnswer\n"


def test_a_string_of_dots_is_cut_if_it_has_the_sites_length():
    write({"p/1.in": "..#.\n", "p/1.ans": "3\n", "p/shape.txt": "s: [.#]{1..10^5}"})
    with pytest.raises(InputError, match="cut that input off"):
        kept("#" * 511 + "...\n")


def test_add_stores_what_a_right_program_passes():
    write(LISTS | PROGRAMS)
    judge("add", "p", "-", input=paste().replace("\n", "\r\n"), status=0)
    assert [path.read_bytes() for path in Path("p/regression").glob("*.in")] == [WHOLE_TESTS]
    assert (verdict("p", "right.py"), verdict("p", "mine.py")) == ("AC", "WA")


def test_shrink_cuts_down_to_the_failing_test_with_no_reference():
    write(LISTS | PROGRAMS)
    found = document("shrink", "p", "mine.py", "-", input=paste(), status=1)["failure"]
    assert Path(found["input_file"]).read_text() == "1\n3\n2 4 6\n"
    assert Path(found["answer_file"]).read_text() == "6\n"
    assert found["certain"]


def test_shrink_keeps_the_earlier_test_that_a_failure_needs_and_numbers_the_answers_anew():
    each = "for t in range(int(input())):\n    input(); a = [*map(int, input().split())]\n"
    mine = f"old = 0\n{each}    print(f'Case #{{t + 1}}:', max(old, *a)); old += 9 * (9 in a)"
    answer = "".join(f"Case #{number}: {most}\n" for number, most in enumerate((5, 9, 10, 6), 1))
    write({"p/1.in": "2\n1\n1\n2\n7 1\n", "p/1.ans": "Case #1: 1\nCase #2: 7\n", "mine.py": mine})
    write({"site.in": "4\n1\n5\n2\n9 1\n1\n10\n1\n6\n", "site.ans": answer})
    found = document("shrink", "p", "mine.py", "site.in", status=1)["failure"]
    assert Path(found["answer_file"]).read_text() == "Case #1: 9\nCase #2: 6\n"
    assert found["cause"] == "test 2 of 2 passes by itself: state is left from test 1"


def test_rows_of_one_line_are_tests_only_if_a_program_shows_it():
    each = "rows = [int(input()) for _ in range(int(input()))]\nfor x in {}: print({})"
    given = paste("90\n5\n3\n7\n2...\n", "10\n6\n14\n4...\n", "")
    write({"p/1.in": "2\n2\n1\n", "p/1.ans": "4\n2\n", "a.py": each.format("rows", "2 * x % 11")})
    found = document("shrink", "p", "a.py", "-", input=given, status=1)["failure"]
    assert Path(found["input_file"]).read_text() == "1\n7\n"
    assert "may not be tests" in refusal("add", "p", "-", input=given)
    write({"p/1.ans": "2\n4\n", "a.py": each.format("sorted(rows)", "2 * x")})
    assert not document("shrink", "p", "a.py", "-", input=given, status=0)["checked"]
