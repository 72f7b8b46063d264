"""What stress, shrink, shape and generate make of a statement."""

from pathlib import Path

import pytest
from support import MORSE, document, judge, refusal, verdict, write

from judge import api

STATEMENT = """\
# Sum

## Input

The first line contains an integer $n$ ($1 \\le n \\le 100$).
The second line contains $n$ integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 10^{{12}}$).
{more}

## Output

Print the sum. {output}
"""
WHOLE = STATEMENT.format(more="", output="")
ODD_RULE = "It is guaranteed that the list is a pretty one."
WITH_ODD_RULE = STATEMENT.format(more=ODD_RULE, output="")
WITHOUT_VALUES = WHOLE.replace(" ($1 \\le a_i \\le 10^{12}$)", "")
QUICK = ["--reference", "brute.py", "--shrink-seconds", 120, "-j", 1]
SEARCH = [*QUICK, "--seed", 1, "--seconds", 120]
SUM = "input()\ntotal = sum(map(int, input().split()))\n"


@pytest.fixture(autouse=True)
def _sum_problem():
    write(
        {
            "p/1.in": "4\n6 2 9 3\n",
            "p/1.ans": "20\n",
            "brute.py": SUM + "print(total)",
            "right.py": SUM + "print(+total)",
            "overflow.py": SUM + "print(total % 2**31)",
            "wrong.py": SUM + "print(total if total == 20 else 0)",
            "s.md": WHOLE,
        }
    )


def smallest(found):
    best = found["failure"]["smallest"]
    return best["legal_by"], Path(best["input_file"]).read_text()


def test_a_pasted_statement_finds_an_overflow_and_is_kept():
    found = document("stress", "p", "overflow.py", *SEARCH, "--statement", "-", input=WHOLE)
    assert smallest(found) == ("statement", f"1\n{2**31}\n")
    assert found["unread"] == [] and found["failure"]["family"] is None
    (kept,) = Path("p").glob("statement.*")
    assert kept.read_text() == WHOLE
    shown = judge("stress", "p", "overflow.py", *SEARCH, status=1).stdout
    assert "by the statement" in shown and "a[n]" not in shown and "--statement" not in shown


def test_a_statement_that_is_not_kept_is_given_again():
    write({"q/problem.yaml": "name: Q", "q/.timelimit": "8"})
    write({"q/data/secret/1.in": "4\n6 2 9 3\n", "q/data/secret/1.ans": "20\n"})
    shown = judge("stress", "q", "wrong.py", *SEARCH, "--statement", "s.md", status=1).stdout
    assert "--statement s.md" in shown
    assert not list(Path("q").glob("statement*"))


def test_the_statement_of_another_problem_is_neither_used_nor_kept():
    grid = (
        "Input\nThe first line contains two integers n and m (1 <= n, m <= 50).\nOutput\nPrint it."
    )
    write({"grid.txt": grid, "p/statement.md": WHOLE})
    done = judge("shape", "p", "--statement", "grid.txt", status=0)
    assert "another problem" in done.stderr and "1..50" not in done.stdout
    write({"p/sample/1.in": "2\n5 7\n", "p/sample/1.ans": "12\n"})
    write({"s.md": WHOLE + "\n## Example\n\n```\n3\n1 1 1\n```\n"})
    assert "another problem" in refusal("shape", "p", "--statement", "s.md")
    assert [path.read_text() for path in Path("p").glob("statement*")] == [WHOLE]
    write({"s.md": WHOLE + "\n## Example\n\n```\n2\n5 7\n```\n"})
    assert "1..100" in judge("shape", "p", "--statement", "s.md", status=0).stdout


@pytest.mark.parametrize("program", ["right.py", "wrong.py"])
def test_without_a_statement_one_line_says_how_to_give_one(program):
    done = judge("stress", "p", program, *SEARCH, "--count", 20)
    assert (done.stdout + done.stderr).count("--statement") == 1


@pytest.mark.parametrize(
    ("statement", "unread", "expected"),
    [
        (WHOLE, [], ("statement", "1\n1\n")),
        (WITH_ODD_RULE, [ODD_RULE], ("inferred shape", "2\n1 1\n")),
        (WITHOUT_VALUES, [], ("inferred shape", "2\n1 1\n")),
    ],
    ids=["all read", "unread", "guessed"],
)
def test_an_even_size_stays_even_unless_all_is_read(statement, unread, expected):
    write({"p/statement.md": statement, "p/2.in": "2\n1 1\n", "p/2.ans": "2\n"})
    write({"big.in": "6\n7 7 8 8 9 1\n"})
    found = document("shrink", "p", "wrong.py", "big.in", *QUICK, status=1)
    assert (found["unread"], smallest(found)) == (unread, expected)


def test_an_unread_sentence_is_shown():
    write({"p/statement.md": WITH_ODD_RULE, "big.in": "2\n7 8\n"})
    assert ODD_RULE in judge("shrink", "p", "wrong.py", "big.in", *QUICK).stdout
    for program in "right.py", "wrong.py":
        assert ODD_RULE in judge("stress", "p", program, *SEARCH, "--count", 20).stdout


@pytest.mark.parametrize("program", ["right.py", "wrong.py"])
def test_the_fields_with_guessed_bounds_are_named(program):
    write({"p/statement.md": WITHOUT_VALUES})
    shown = judge("stress", "p", program, *SEARCH, "--count", 20).stdout
    assert "the bounds of a are guesses" in shown and "by the statement" not in shown


@pytest.mark.parametrize("problem", [["p"], []])
def test_a_given_input_is_shrunk_to_the_statements_bounds(problem):
    write({"big.in": "5\n7 7 8 8 9\n"})
    found = document("shrink", *problem, "wrong.py", "big.in", *QUICK, "--statement", "s.md")
    assert smallest(found) == ("statement", "1\n1\n")


@pytest.mark.parametrize("problem", [["p"], []])
def test_a_generators_input_is_shrunk_to_the_statements_bounds(problem):
    write({"gen.py": "import sys\nprint(4)\nprint(7, 8, 9, 10 + int(sys.argv[1]))"})
    given = ["--generator", "gen.py", "--statement", "s.md"]
    found = document("stress", *problem, "wrong.py", *SEARCH, *given)
    assert smallest(found) == ("statement", "1\n1\n")


def test_an_input_that_breaks_the_statement_is_not_refused():
    write({"p/statement.md": WHOLE, "p/2.in": "2\n5 1\n", "p/2.ans": "6\n", "x.in": "2\n-7 9\n"})
    done = judge("shrink", "p", "wrong.py", "x.in", *QUICK, status=1)
    assert "does not fit" in done.stderr and "by the statement" in done.stdout
    write({"p/3.in": "1\n-7\n", "p/3.ans": "-7\n"})
    assert verdict("p", "brute.py") == "AC"
    done = judge("stress", "p", "right.py", *SEARCH, "--count", 5, status=0)
    assert "an example breaks that" in done.stderr


def test_a_saved_shape_comes_before_the_statement():
    write({"p/shape.txt": "n: 2..5\na[n]: 2..9\n"})
    found = document("stress", "p", "wrong.py", *SEARCH, "--statement", "s.md")
    assert smallest(found) == ("shape", "2\n2 2\n")


def test_a_text_that_is_no_statement():
    write({"s.md": "Please log in to go on."})
    command = ["stress", "p", "right.py", *SEARCH, "--count", 5]
    assert "does not read as a problem's statement" in refusal(*command, "--statement", "s.md")
    assert not list(Path("p").glob("statement.*"))
    Path("s.md").rename("p/statement.md")
    assert "statement.md is not used" in judge(*command, status=0).stderr


def test_only_one_thing_can_be_pasted():
    assert "only one" in refusal("shrink", "p", "wrong.py", "-", "--statement", "-")


def test_the_api_takes_a_statement():
    outcome = api.run_stress("p", "wrong.py", reference="brute.py", statement=Path("s.md"), seed=1)
    assert outcome.failure.smallest.legal_by == "statement"


@pytest.mark.parametrize(
    ("sentence", "answer", "printed", "word"),
    [
        ("An error of at most $10^{-6}$ is allowed.", "0.5", "0.5000001", "AC"),
        ("If there are several answers, print any of them.", "1", "2", "ok"),
        ("You may print each letter in any case.", "Red", "RED", "AC"),
    ],
)
def test_what_the_statement_allows_is_no_failure(sentence, answer, printed, word):
    write(
        {
            "p/statement.md": STATEMENT.format(more="", output=sentence),
            "p/1.ans": f"{answer}\n",
            "brute.py": f"print('{answer}')",
            "mine.py": f"print('{printed}')",
            "crash.py": "exit(1)",
        }
    )
    for command in ["stress", "p", "mine.py", "--count", 5], ["shrink", "p", "mine.py", "p/1.in"]:
        assert judge(*command, *QUICK, status=0).stdout.startswith(word)
    judge("stress", "p", "crash.py", *QUICK, status=1)


def test_a_warm_search_lets_no_file_be_written_where_the_package_forbids_it():
    """The first cases run alone, and a file that is left behind is noticed in any case."""
    if not all((document("doctor")["protections"] | {"signals": True}).values()):
        pytest.skip("this system lacks some protections")
    write(
        {
            "q/problem.yaml": "problem_format_version: 2025-09\nname: Q\nlimits: {time_limit: 8}",
            "q/data/secret/1.in": "4\n6 2 9 3\n",
            "q/data/secret/1.ans": "20\n",
            "writer.py": """
                import os
                n = int(input())
                total = sum(map(int, input().split()))
                if n > 4 and total > 20:
                    open("x", "w").close()
                    os.remove("x")
                print(total)
            """,
        }
    )
    found = document("stress", "q", "writer.py", *SEARCH, "--count", 60, status=1)
    assert found["failure"]["verdict"] == "RTE"


def test_shape_marks_what_the_statement_did_not_say_and_saves_what_was_unread():
    text = WITHOUT_VALUES.replace("## Output", f"{ODD_RULE}\n\n## Output")
    write({"s.md": text})
    for number in range(2, 30):  # So many that inference would be sure of their bounds.
        write({f"p/{number}.in": f"3\n1 {number} 50\n", f"p/{number}.ans": f"{number + 51}\n"})
    found = document("shape", "p", "--statement", "s.md", "--save", status=0)
    assert found["unread"] == [ODD_RULE]
    lines = found["shape"].splitlines()
    assert lines[0] == "n: 1..100" and lines[1].count("?") == 2 and lines[-1] == f"# - {ODD_RULE}"
    assert all(line.endswith("?") for line in lines if line.startswith("where"))
    saved = Path("p/shape.txt").read_text()
    assert saved.endswith(found["shape"] + found["output"]) and "read from the statement" in saved
    judge("validate", "p", *Path("p").glob("*.in"), status=0)
    assert judge("shape", "p").stdout == saved


def test_shape_leaves_the_range_of_vertices_firm():
    text = (
        "Input\nThe first line contains an integer n (2 <= n <= 50). Each of the next n-1 lines "
        "contains two integers u and v.\nOutput\nPrint the answer.\n"
    )
    path = "".join(f"{i} {i + 1}\n" for i in range(1, 12))
    star = "".join(f"3 {i}\n" for i in range(1, 10) if i != 3)
    write({"a.in": f"12\n{path}", "b.in": f"9\n{star}"})
    shown = judge("shape", "a.in", "b.in", "--statement", "-", input=text, status=0).stdout
    assert "u: 1..n, v: 1..n\n" in shown and "where tree(u, v)?" in shown


def test_shape_notes_what_is_said_of_the_output():
    output = "Print it modulo 998244353, with an error of at most $10^{-4}$. Print any of them."
    write({"p/statement.md": STATEMENT.format(more="", output=output)})
    notes = judge("shape", "p", status=0).stderr
    assert "1e-4" in notes and "998244353" in notes and "several answers are right" in notes


def test_a_sentence_cannot_act_on_the_terminal():
    write({"p/statement.md": WITH_ODD_RULE.replace("pretty", "pre\u202etty\x1b[2J")})
    for command in ["shape", "p"], ["stress", "p", "wrong.py", *SEARCH]:
        shown = judge(*command).stdout
        assert "guaranteed" in shown and shown.replace("\n", "").isprintable()


def test_generate_draws_within_the_statements_bounds():
    write({"s.md": WITH_ODD_RULE})
    done = judge("generate", "p", "--statement", "s.md", "--count", 10, "--out", "out", status=0)
    assert ODD_RULE in done.stderr
    inputs = [list(map(int, path.read_text().split())) for path in Path("out").glob("*.in")]
    assert max(numbers[0] for numbers in inputs) == 100
    assert 2**31 < max(map(max, inputs)) <= 10**12
    assert "own generator" in refusal("generate", "morse", "--statement", "s.md", "--out", "o")


def test_a_shape_that_a_large_example_breaks_is_not_saved():
    write({"p/2.in": "20000\n" + "5 " * 19999 + "5\n", "p/2.ans": "100000\n"})
    done = judge("shape", "p", "--statement", "s.md", "--save", status=0)
    assert "an example breaks it: n is 20000" in done.stderr
    judge("validate", "p", "p/1.in", "p/2.in", status=0)


def test_the_reading_is_not_remarked_on_where_the_problem_has_a_generator():
    fresh = {"JUDGE_CACHE": str(Path("cache").absolute())}
    done = judge("stress", "morse", MORSE, "--count=5", env=fresh, status=0)
    assert done.stderr == ""
