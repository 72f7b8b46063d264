"""A contest from a jury's folder or from `listen`: its start, its labels, and upsolving."""

import shutil
from pathlib import Path

import pytest
from support import document, judge, need_python, refusal, run, write

from judge.core.errors import InputError
from judge.problems.formats.contest_files import stated_minutes, stated_penalty
from judge.statements.markup.readable import readable_text
from judge.training import store

FACTORS = {"twice": 2, "thrice": 3}


def multiplier(factor):
    return f"print({factor} * int(input()))\n"


@pytest.fixture(autouse=True)
def finals(here):
    for name, factor in FACTORS.items():
        files = {
            "problem.yaml": f"name: {name.title()}\n",
            ".timelimit": "8\n",
            "data/sample/1.in": "0\n",
            "data/sample/1.ans": "0\n",
            "data/secret/1.in": "5\n",
            "data/secret/1.ans": f"{5 * factor}\n",
            "problem_statement/problem.en.tex": rf"\newcommand{{\maxn}}{{9}} Multiply $n \le \maxn$ by {factor}.",
            "problem_statement/problem-slide.en.tex": "A slide.",
            "problem_statement/solution.en.tex": r"\begin{itemize}\item<+-> Use a loop.\end{itemize}",
        }
        write({f"finals/{name}/{file}": text for file, text in files.items()})
    write({"finals/problems.yaml": "[{id: twice, label: A}, {id: thrice, label: M}]"})
    write({"finals/contest.yaml": "duration: 5:00:00\n"})
    write({"a.py": multiplier(2), "m.py": multiplier(3), "zero.py": "print(0)"})


def start(*words, status=0):
    return judge("contest", "start", *words, status=status)


def case_names(*words, **options):
    return [case["name"] for case in run(*words, **options)["cases"]]


@pytest.mark.parametrize(
    ("text", "minutes", "penalty"),
    [
        ("duration: 5:00:00\npenalty_time: 10", 300, 10),
        ("duration:  05:30:00.000  # Long.\r\npenalty-time: 0:15:00\r\n", 330, 15),
        ("duration: '1:30:30'\npenalty_time: '0'", 90.5, 0),
        ("duration: 2:15", 135, None),
        ("start: 1000\nstop: 8200", 120, None),
        ("start: 1000\nstop: 999000\nper_user_time: 600", 10, None),
        ("name: x", None, None),
    ],
)
def test_the_length_and_the_penalty_are_read(text, minutes, penalty):
    write({"c/contest.yaml": text})
    assert (stated_minutes(Path("c")), stated_penalty(Path("c"))) == (minutes, penalty)


def test_a_length_with_no_unit_is_refused():
    write({"c/contest.yaml": "duration: 300\npenalty_time: soon"})
    with pytest.raises(InputError, match="--minutes"):
        stated_minutes(Path("c"))
    with pytest.raises(InputError, match="--penalty"):
        stated_penalty(Path("c"))
    assert "--minutes" in refusal("contest", "start", "finals/twice")


def test_labels_and_files_find_the_problem_and_only_samples_are_run():
    assert "4:59:5" in start("finals").stdout
    assert "Multiply n <= 9 by 3." in judge("show", "m", status=0).stdout
    assert "by 2." in judge("show", "a.py", status=0).stdout
    for words in ["A", "zero.py"], ["twice", "zero.py"], ["finals/twice", "zero.py"], ["m.py"]:
        assert case_names(*words, status=0) == ["sample/1"]
    assert case_names("finals", "m.py", status=0) == ["sample/1"]
    assert "matches secret" in refusal("test", "A", "zero.py", "--case=secret")
    assert len(case_names("morse", "--random=0", status=0)) > 1
    judge("contest", "submit", "m.py", status=0)
    judge("submit", "A", "zero.py", status=1)
    assert "its own rules" in refusal("submit", "a.py", "--time-limit=9")
    judge("submit", "a.py", status=0)
    assert "A (twice), M (thrice)" in refusal("contest", "submit", "zero.py")
    (row,) = document("contest", "board")["rows"]
    assert (row["solved"], row["problems"][0]["rejected"]) == (2, 1)
    judge("contest", "end", status=0)
    assert case_names("M", "zero.py", status=1) == ["sample/1", "secret/1"]
    assert "- Use a loop." in judge("contest", "review", status=0).stdout


def test_a_case_that_is_added_during_the_contest_is_run():
    start("finals")
    write({"in": "7\n", "ans": "14\n"})
    judge("add", "finals/twice", "in", "ans", status=0)
    assert len(case_names("A", "zero.py", status=1)) == 2


def test_a_damaged_history_does_not_stop_a_test():
    write({store.path(): "not a database" * 100})
    judge("test", "finals/twice", "a.py", status=0)
    assert "no problem or folder" in refusal("test", "Q", "a.py")


def test_broken_problems_are_named_and_left_out_when_asked():
    shutil.rmtree("finals/twice/data/secret")
    said = start("finals", status=2).stderr
    assert "problem A cannot be judged: twice" in said and "--skip-broken" in said
    assert "twice" in start("finals", "--skip-broken").stderr
    assert document("contest", "board")["problems"] == [{"label": "M", "id": "thrice"}]


def test_the_contests_interpreter_runs_tests_and_submissions():
    need_python("3.8")
    start("finals", "--python=3.8")
    assert "3.8" in run("a.py")["runtime"]
    assert "3.8" in document("contest", "submit", "a.py")["runs"][0]["runtime"]


def test_a_jury_that_is_too_slow_here_is_named():
    write({"finals/twice/.timelimit": "0.2"})
    slow = "import time\nwhile time.process_time() < 2: pass\n" + multiplier(2)
    write({"finals/twice/submissions/accepted/slow.py": slow})
    write({"finals/thrice/submissions/accepted/quick.py": multiplier(3)})
    said = start("finals").stderr
    assert "accepted/slow.py is too slow" in said and "quick.py" not in said


def test_the_folder_of_a_round_is_a_contest_of_samples():
    for name, title in ("b-two", "B. Two"), ("a10-one", "A. One"), ("a-old", "A. Old"):
        file = f"{'old' if 'old' in name else 'round'}/{title[0].lower()}"
        files = {
            "problem.toml": f'title = "{title}"\nfile = "{file}"',
            "sample/1.in": "1\n",
            "sample/1.ans": "2\n",
        }
        write({f"testdata/{name}/{each}": text for each, text in files.items()})
    write({"round/b.py": multiplier(2), "round/input.txt": "", "old/a.py": multiplier(2)})
    assert "only samples" in start("round", "--minutes=5").stdout
    assert [
        (each["label"], each["id"], each["only_samples"])
        for each in document("contest", "board")["problems"]
    ] == [
        ("A", "a10-one", True),
        ("B", "b-two", True),
    ]
    assert "only on samples" in judge("contest", "board", "--html=board.html").stdout
    assert "only on samples" in Path("board.html").read_text()
    assert run("old/a.py")["problem"] == "a-old"
    assert run("B")["submission"] == "round/b.py"
    judge("contest", "submit", "round/b.py", status=0)


def test_an_upsolve_is_in_the_history_and_not_on_the_board():
    start("finals")
    judge("contest", "submit", "a.py", "--name=red", status=0)
    judge("contest", "end", status=0)
    board = document("contest", "board")
    judge("contest", "submit", "M", "zero.py", "--name=blue", status=1)
    assert document("contest", "list")["contests"][0]["left"] == ["M"]
    assert document("contest", "submit", "m.py", "--name=blue", status=0)["upsolve"]
    assert document("contest", "board") == board
    past = document("history")
    assert [each["upsolve"] for each in past["attempts"]] == [False, True, True]
    assert past["unsolved"] == [] and past["problems"][1]["seconds_to_solve"] is None
    assert "upsolved" in judge("history").stdout
    assert judge("contest", "list").stdout.split()[-5:] == ["A", "twice", "M", "thrice", "-"]
    (for_red,) = document("contest", "list", "--name=red")["contests"]
    assert (for_red["solved"], for_red["upsolved"], for_red["left"]) == (["A"], [], ["M"])
    assert "after the end: WA" in judge("contest", "review").stdout


def test_constants_are_filled_in():
    write({"finals/twice/problem.yaml": "problem_format_version: 2025-09\nconstants: {top: 77}"})
    write({"finals/twice/statement/problem.en.tex": r"At most $\constant{top}$. \input{more}"})
    write({"finals/twice/statement/more.tex": "Or {{top}}."})
    write({"finals/twice/solution/solution.en.tex": r"Count to \constant{top}."})
    shutil.rmtree("finals/twice/problem_statement")
    assert "At most 77. Or 77." in judge("show", "finals/twice", status=0).stdout
    assert judge("show", "finals/twice", "--editorial").stdout == "Count to 77.\n"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (
            r"\begin{Input}Two:\begin{itemize}\item $a$\item<2-> $b<c>d$\end{itemize}\end{Input}",
            "## Input\n\nTwo:\n- a\n- b < c > d",
        ),
        (r"${\frac{9}{10}}^{k}$ and $\frac{m-1}{m}$", "(9/10)^k and ((m-1)/m)"),
        (r"\begin{block}{Idea} Sort.\end{block}", "## Idea\n\nSort."),
        (r"\includegraphics[width=2cm]{map}", "[picture: map]"),
    ],
)
def test_latex_is_readable(latex, text):
    assert readable_text(latex, ".tex") == text


def test_a_file_goes_to_the_contests_problem_where_the_workspace_has_one_of_that_id():
    write(
        {"testdata/twice/1.in": "", "testdata/twice/1.ans": "", "solutions/twice.py": multiplier(2)}
    )
    start("finals")
    judge("contest", "submit", "solutions/twice.py", status=0)
