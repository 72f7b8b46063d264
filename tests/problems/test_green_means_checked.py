"""A command that names no problem covers the whole workspace, and nothing else."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import MORSE, PROBLEMS, document, judge, refusal, write

TWICE = "print(2 * int(input()))\n"
GENERATOR = "def generate(rng, size):\n    return '1\\n', '2\\n'\n"
VALIDATOR = "def validate(text):\n    pass\n"


def add_problem(name, settings=""):
    files = {"problem.toml": settings, "sample/1.in": "4\n", "sample/1.ans": "8\n"}
    write({f"testdata/{name}/{file}": text for file, text in files.items()})
    write({f"solutions/{name}.py": TWICE})


def runs(*args, status=0):
    found = document("test", "--case=sample", *args, status=status)["runs"]
    return [(run["problem"], run["submission"], run["verdict"]) for run in found]


def junit_errors():
    return [each.get("message") for each in ElementTree.parse("report.xml").iter("error")]


def test_only_outside_a_workspace_are_the_bundled_problems_judged():
    assert [problem for problem, *_ in runs()] == PROBLEMS
    Path("testdata").mkdir()
    assert "has no problem" in refusal("test")
    assert "has no problem" in refusal("verify")
    add_problem("twice")
    assert runs() == [("twice", "solutions/twice.py", "AC")]


def test_solutions_alone_make_a_workspace():
    write({"solutions/morse.py": "print()"})
    assert runs(status=1) == [("morse", "solutions/morse.py", "WA")]
    shutil.copy(MORSE, "solutions")
    assert runs() == [("morse", "solutions/morse.py", "AC")]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        ({"solutions/cipher.py": "1 / 0"}, "no problem has its name"),
        ({"solutions/round/c.cpp": ""}, "no problem has its name"),
        ({"testdata/bare/1.in": "", "testdata/bare/1.ans": ""}, "solutions/bare.py"),
        (
            {
                "testdata/morse/regression/1.in": "010\n#\n",
                "testdata/morse/regression/1.ans": "E\n",
            },
            "solutions/morse.py",
        ),
        ({"testdata/twice/problem.toml": "random = 5"}, "has no generator"),
        (
            {"testdata/twice/problem.toml": "random = 5", "generators/twice.py": VALIDATOR},
            "has no generator",
        ),
        ({"generators/twice.py": GENERATOR.replace("generate", "generat")}, "has no generator"),
        ({"testdata/twice/problem.toml": "time_limit ="}, "problem.toml"),
    ],
)
def test_what_cannot_be_checked_fails_and_the_rest_is_judged(spoil, words):
    add_problem("twice")
    add_problem("sound")
    write(spoil)
    shown = judge(
        "test", "--junit=report.xml", "--random=0" if "morse" in words else "-j2", status=3
    ).stdout
    assert words in shown and "AC  sound" in shown
    (error,) = junit_errors()
    assert words in error
    checks = document("verify", "--warm", status=1)["checks"]
    (failed,) = [check for check in checks if not check["ok"]]
    assert words in failed["detail"]


def test_a_refusal_replaces_the_last_junit_file():
    add_problem("twice")
    judge("test", "twice", "--junit=report.xml", status=0)
    assert not junit_errors()
    judge("test", "twice", "--random=3", "--junit=report.xml", status=2)
    assert "has no generator" in junit_errors()[0]


def test_wrong_programs_alone_do_not_verify_a_problem():
    add_problem("twice")
    write({"testdata/twice/submissions/wrong_answer/a.py": "print(0)"})
    Path("solutions/twice.py").unlink()
    assert "solutions/twice.py" in judge("verify", "twice", status=1).stdout
    write({"testdata/twice/submissions/accepted/a.py": TWICE})
    judge("verify", "twice", status=0)
    assert runs() == [("twice", "accepted/a.py", "AC")]


def test_a_generator_module_may_hold_only_a_validator():
    add_problem("twice")
    write({"generators/twice.py": VALIDATOR})
    judge("test", status=0)


def test_other_attempts_are_judged_and_libraries_are_not():
    add_problem("twice")
    write({"solutions/twice_fast.py": "from maths import double\nprint(double(input()))"})
    write({"solutions/maths.py": "def double(text):\n    return 2 * text"})
    write({"solutions/_scratch.py": "", "solutions/README.md": "", "solutions/conftest.py": ""})
    assert runs(status=1) == [
        ("twice", "solutions/twice.py", "AC"),
        ("twice", "solutions/twice_fast.py", "WA"),
    ]
    assert "judge test twice solutions/twice_fast.py" in judge("test", status=1).stdout
    assert runs(".", status=1) == runs(status=1)


def test_a_received_problem_is_judged_with_its_file():
    add_problem("a-twice", 'file = "round/a"')
    Path("solutions/a-twice.py").unlink()
    write({"round/a.py": TWICE})
    assert runs() == [("a-twice", "round/a.py", "AC")]


def test_a_package_in_the_workspace_keeps_its_rules_and_gets_the_users_solution():
    files = {
        "problem.yaml": "validator_flags: float_tolerance 0.1",
        ".timelimit": "8",
        "data/sample/1.in": "4\n",
        "data/sample/1.ans": "8.01\n",
        "data/secret/1.in": "4\n",
        "data/secret/1.ans": "8.01\n",
        "submissions/accepted/a.py": TWICE,
    }
    write({f"testdata/twice/{name}": text for name, text in files.items()})
    write({"solutions/twice.py": TWICE})
    assert runs() == [("twice", "solutions/twice.py", "AC")]
