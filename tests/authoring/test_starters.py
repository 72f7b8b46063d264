"""`judge new --checker` and `--interactor`, and the commands that then use them."""

import re
from pathlib import Path

import pytest
from support import document, judge, refusal, run, verdict, write

from judge.authoring.reading_code.python import UNWRITTEN

SPLIT = {"p/1.in": "5\n", "p/1.ans": "1 4\n", "other.py": "n = int(input()); print(2, n - 2)"}
FROM_A_SITE = 'url = "https://codeforces.com/contest/1/problem/A"\ncompare = "tokens" # mine\n'
SEARCH = """
    low, high = 1, int(input())
    while low < high:
        middle = (low + high + 1) // 2
        print("?", middle, flush=True)
        low, high = (low, middle - 1) if input() == "<" else (middle, high)
    print("!", low)
"""


def use_its_example(starter):
    """As a user would: the commented example takes the place of the lines above it."""
    head, docstring, rest = Path(starter).read_text().partition('."""\n    ')
    example = re.findall(r"(?m)^    #     (.*)$", rest)
    body = "\n    ".join(example)
    Path(starter).write_text(f"{head}{docstring}{body}\n\n\n" + rest.split("\n\n\n", 1)[1])


def test_a_checker_accepts_nothing_new_until_it_is_edited():
    write(SPLIT | {"same.py": "print(1, 4)"})
    assert "p/checker.py" in judge("new", "--checker", "./p", status=0).stdout
    assert (verdict("./p", "same.py"), verdict("./p", "other.py")) == ("AC", "WA")
    use_its_example("p/checker.py")
    assert verdict("./p", "other.py") == "AC"
    assert "has a checker already" in refusal("new", "--checker", "./p")


@pytest.mark.parametrize("printed", ["2 2", "2", "2 3 1", "x y", "0 5", "² 3", ""])
def test_a_checker_rejects_an_output_that_it_cannot_read(printed):
    write(SPLIT | {"bad.py": f"print({printed!r})"})
    judge("new", "--checker", "./p", status=0)
    use_its_example("p/checker.py")
    assert verdict("./p", "bad.py") == "WA"


def test_a_wrong_answer_points_to_a_checker_which_stress_and_submit_then_use():
    settings = "\ufeff" + FROM_A_SITE.replace("\n", "\r\n") + "[generate]\r\nmore = []\r\n"
    write(SPLIT | {"p/problem.toml": settings, "p/shape.txt": "n: 3..9"})
    write({"p/a.py": SPLIT["other.py"], "brute.py": "print(1, int(input()) - 1)"})
    write(
        {
            "p/statement.txt": "Input\nn (3 <= n <= 9)\nOutput\nIf there are several answers, print any."
        }
    )
    assert "`judge new --checker p/a.py`" in judge("test", "p/a.py", status=1).stderr
    judge("new", "--checker", "p/a.py", status=0)
    assert "# mine" in Path("p/problem.toml").read_text()
    rule = 'if output.number() + output.number() != n: reject("no")'
    code = Path("p/checker.py").read_text()
    Path("p/checker.py").write_text(code.replace(UNWRITTEN, rule))
    assert not judge("test", "p/a.py", status=0).stderr
    assert document("stress", "p/a.py", "--reference", "brute.py", "--count", 9)["failure"] is None
    assert "AC" in judge("submit", "p/a.py", status=0).stdout


def test_a_source_with_cases_beside_it_gets_a_checker_of_its_own():
    write({"a.in1": "5\n", "a.ans1": "1 4\n", "b.in1": "5\n", "b.ans1": "1 4\n"})
    write(dict.fromkeys(["a.py", "b.py"], SPLIT["other.py"]))
    judge("new", "--checker", "a.py", status=0)
    use_its_example("a.checker.py")
    assert (verdict("a.py"), verdict("b.py")) == ("AC", "WA")


def test_nothing_is_replaced_and_no_package_is_changed():
    write(SPLIT | {"p/checker.py": "mine"})
    assert "exists already" in refusal("new", "--checker", "./p")
    assert Path("p/checker.py").read_text() == "mine" and not Path("p/problem.toml").exists()
    assert "left as it is" in refusal("new", "--checker", "morse")
    assert "only one of" in refusal("new", "--checker", "--interactor", "./p")


def test_an_interactive_problem_from_its_starter_to_a_verdict():
    write({"p/problem.toml": "interactive = true\n" + FROM_A_SITE, "p/a.py": SEARCH})
    write({"secret.txt": "100 37\n", "p/a2.py": "input(); print('! 1')"})
    assert "judge new --interactor" in refusal("test", "p/a.py")
    said = judge("submit", "p/a.py", status=0)
    assert "contest/1/problem/A" in said.stdout and "no tests are run" in said.stderr
    judge("new", "--interactor", "p/a.py", status=0)
    assert "judge add" in refusal("test", "p/a.py")
    judge("add", "p/a.py", "secret.txt", status=0)
    assert "not been edited" in run("p/a.py", status=3)["cases"][0]["message"]
    use_its_example("p/interactor.py")
    assert (verdict("p/a.py"), verdict("p/a2.py")) == ("AC", "WA")
    talk = judge("run", "p/a.py", "secret.txt", "--interactor", "p/interactor.py", status=0)
    assert ">? 51" in talk.stdout and ">! 37" in talk.stdout and "AC" in talk.stderr
    wrong = judge("run", "p/a2.py", "--interactor", "p/interactor.py", input="9 4\n", status=1)
    assert "the number is 4, and not 1" in wrong.stderr


def test_a_run_takes_a_stored_case_by_its_name():
    write({"p/problem.toml": "", "p/sample/1.in": "5\n", "p/sample/1.ans": "1 4\n"})
    write({"p/a.py": SPLIT["other.py"]})
    assert judge("run", "p/a.py", "sample/1", status=0).stdout == "2 3\n"
    assert judge("run", "p/a.py", "1", status=0).stdout == "2 3\n"
    assert "which has sample/1" in refusal("run", "p/a.py", "sample/2")
