"""Problems with several right answers and no checker, as a user meets them."""

from pathlib import Path

import pytest
from support import document, judge, run, write

STATEMENT = """\
Input
The first line contains an integer t (1 <= t <= 20), the number of test cases.
The first line of each test case contains an integer n (1 <= n <= 30).
The second line of each test case contains n integers a_1, ..., a_n (1 <= a_i <= 9).
Output
For each test case, print `NO` if no two items are equal. Otherwise print `YES` and two indices
l and r (1 <= l < r <= n) of equal items. If there are several answers, print any of them.
""".replace("indices\n", "indices ")
SOLUTION = """\
for _ in range(int(input())):
    n = int(input())
    a = input().split()
    pairs = [(l + 1, r + 1) for r in range(n) for l in range(r) if a[l] == a[r]]
    {}
    print("YES\\n%d %d" % pairs[{}] if pairs else "NO")
"""
STRESS = ("--seed", 1, "--count", 150, "--shrink-seconds", 3)


@pytest.fixture(autouse=True)
def _pairs():
    write(
        {
            "p/statement.txt": STATEMENT,
            "p/1.in": "2\n4\n5 5 2 5\n2\n1 2\n",
            "p/1.ans": "YES\n1 2\nNO\n",
            "first.py": SOLUTION.format("", 0),
            "last.py": SOLUTION.format("", -1),
            "no_nines.py": SOLUTION.format("pairs = [p for p in pairs if a[p[0] - 1] != '9']", -1),
            "from_zero.py": SOLUTION.format(
                "if n == 3: pairs = [(l - 1, r - 1) for l, r in pairs]", -1
            ),
            "unequal.py": SOLUTION.format("pairs = pairs and [(1, n)]", 0),
        }
    )


def test_two_right_programs_are_ok_and_the_result_says_what_was_not_compared():
    done = judge("stress", "p", "first.py", "--reference", "last.py", *STRESS, status=0)
    assert done.stdout.startswith("ok ")
    assert "(NO, YES)" in done.stdout
    assert "only a checker can judge: l, r" in done.stdout
    assert "judge new --checker" in done.stdout
    assert "the reference gives another answer to 1" in done.stderr


@pytest.mark.parametrize(
    ("program", "reference", "oracle", "smallest"),
    [
        ("no_nines.py", ("--reference", "first.py"), "fixed part", "1\n2\n9 9\n"),
        ("from_zero.py", ("--reference", "first.py"), "output rule", "1\n3\n"),
        ("from_zero.py", (), "output rule", "1\n3\n"),
    ],
)
def test_a_bug_is_found_for_certain_and_shrunk(program, reference, oracle, smallest):
    failure = document("stress", "p", program, *reference, *STRESS, status=1)["failure"]
    assert (failure["verdict"], failure["oracle"], failure["certain"]) == ("WA", oracle, True)
    assert Path(failure["input_file"]).read_text().startswith(smallest)


def test_a_reference_with_another_verdict_than_the_sample_is_a_fault():
    write({"never.py": SOLUTION.format("pairs = []", 0)})
    done = judge("stress", "p", "first.py", "--reference", "never.py", *STRESS, status=3)
    assert "the reference never.py differs" in done.stdout


def test_another_answer_is_unchecked_and_hides_no_later_failure():
    assert run("p", "first.py", status=0)["verdict"] == "AC"
    done = judge("test", "p", "last.py", status=1)
    assert done.stdout.startswith("UNCHECKED")
    assert "judge new --checker" in done.stderr
    write({"p/2.in": "1\n2\n9 9\n", "p/2.ans": "YES\n1 2\n"})
    wrong = run("p", "no_nines.py", "--fail-fast", status=1)
    assert [wrong["verdict"], *(case["verdict"] for case in wrong["cases"])] == [
        "WA",
        "UNCHECKED",
        "WA",
    ]
    judge("preflight", "p", "last.py", "--to", "codeforces", status=0)


def test_an_unchecked_program_has_no_mark():
    write(
        {
            "class/ann/p.py": Path("last.py").read_text(),
            "class/ben/p.py": Path("first.py").read_text(),
        }
    )
    students = document("grade", "class", "p")["students"]
    assert [student["total"] for student in students] == [None, 1]


def test_the_user_has_the_last_word_on_whether_several_are_right():
    write({"p/problem.toml": "many_answers = false\n"})
    assert run("p", "last.py")["verdict"] == "WA"
    assert run("p", "last.py", "--many-answers")["verdict"] == "UNCHECKED"


def test_with_no_statement_the_verdict_words_are_compared():
    Path("p/statement.txt").unlink()
    write({"p/2.in": "3\n2\n1 1\n1\n4\n3\n9 2 9\n", "p/2.ans": "YES\n1 2\nNO\nYES\n1 3\n"})
    write({"p/problem.toml": "many_answers = true\n"})
    assert run("p", "last.py")["verdict"] == "UNCHECKED"
    assert "test 3 of 3" in run("p", "no_nines.py")["cases"][-1]["message"]


def test_a_saved_shape_can_fix_a_field():
    shown = judge("shape", "p", "--save", status=0).stdout
    assert "l: 1..inf free, r: l+1..n free" in shown
    path = Path("p/shape.txt")
    path.write_text(path.read_text().replace("l+1..n free", "l+1..n fixed"))
    assert "r differs" in run("p", "last.py")["cases"][0]["message"]


def test_a_reference_can_show_that_a_construction_has_several_answers():
    text = STATEMENT.replace(
        "two indices l and r (1 <= l < r <= n)", "2 lines, each with an integer"
    )
    write({"p/statement.txt": text.partition(" If there are several")[0]})
    judge("stress", "p", "first.py", "--reference", "last.py", *STRESS, status=0)
    failure = document("stress", "p", "last.py", "--reference", "first.py", *STRESS)["failure"]
    assert "--many-answers" in failure["doubt"]


def test_a_checker_takes_two_lines():
    judge("new", "--checker", "p", status=0)
    assert [run("p", each)["verdict"] for each in ("first.py", "last.py")] == ["AC", "JE"]
    path = Path("p/checker.py")
    (line,) = (line for line in path.read_text().splitlines() if "raise NotImpl" in line)
    rule = '    if a[l - 1] != a[r - 1]:\n        reject("they differ")'
    path.write_text(path.read_text().replace(line, rule))
    assert run("p", "last.py")["verdict"] == "AC"
    for program in "unequal.py", "no_nines.py", "from_zero.py":
        failure = document("stress", "p", program, "--reference", "first.py", *STRESS)["failure"]
        assert (failure["verdict"], failure["oracle"]) == ("WA", "checker")


def test_such_a_problem_is_not_exported_without_a_checker():
    assert "no checker" in judge("export", "p", "--out", "package", status=2).stderr


MEAN = "Input\nThe line has an integer n (1 <= n <= 99).\nOutput\nPrint n/3. An absolute error of at most 10^{-9} is accepted.\n"


@pytest.mark.parametrize(
    ("settings", "options", "verdicts"),
    [
        ("", (), ["AC", "WA"]),
        ('guessed.compare = "float:1e-6"', (), ["AC", "WA"]),
        ('compare = "float:1e-6"', (), ["AC", "AC"]),
        ('compare = "float:1e-6"', ("--compare", "tokens"), ["WA", "WA"]),
    ],
)
def test_the_tolerance_is_the_users_then_the_statements_then_a_guess(settings, options, verdicts):
    write(
        {
            "m/statement.txt": MEAN,
            "m/problem.toml": settings,
            "m/1.in": "1\n",
            "m/1.ans": "0.333333333333\n",
        }
    )
    write({"near.py": "print(1 / 3)", "far.py": "print(0.3333333)"})
    assert [run("m", each, *options)["verdict"] for each in ("near.py", "far.py")] == verdicts


def test_the_statement_frees_the_case_of_yes_and_no():
    write({"shout.py": Path("first.py").read_text().replace("YES", "yEs")})
    assert run("p", "shout.py")["verdict"] == "WA"
    write({"p/statement.txt": STATEMENT + "You can print YES and NO in any case.\n"})
    assert run("p", "shout.py")["verdict"] == "AC"


def test_an_unchecked_attempt_is_pending_until_there_is_a_checker():
    judge("contest", "start", "p", "--minutes", 60, status=0)
    assert judge("contest", "submit", "p", "last.py", status=1).stdout.startswith("UNCHECKED")
    (cell,) = document("contest", "board")["rows"][0]["problems"]
    assert (cell["rejected"], cell["pending"]) == (0, 1)
    write({"p/problem.toml": 'checker = "any.py"', "p/any.py": "exit(42)"})
    (cell,) = document("contest", "board")["rows"][0]["problems"]
    assert (cell["pending"], cell["minute"]) == (0, 0)


def test_a_cluster_judges_on_the_same_terms():
    assert run("p", "last.py", "--cluster", "local")["verdict"] == "UNCHECKED"
