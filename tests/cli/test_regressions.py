"""From a failure of `judge test` to a regression case."""

import re
import sys
from pathlib import Path

import pytest
from support import document, judge, need_python, refusal, run, write

GENERATOR = """
def generate(rng, size):
    numbers = [rng.randint(0, 10 * size) for _ in range(rng.randint(1, size))]
    return " ".join(map(str, numbers)) + "\\n", f"{sum(numbers)}\\n"
"""
RIGHT = "print(sum(map(int, input().split())))\n"
WRONG = "print(sum(x for x in map(int, input().split()) if x < 900))\n"
# Only a large number reaches the call that Python 3.9 brought.
NEEDS_3_9 = "print(sum(int(x.removeprefix('+') if int(x) >= 50 else x) for x in input().split()))\n"


@pytest.fixture(autouse=True)
def total(here):
    files = {"problem.toml": "time_limit = 8", "sample/1.in": "1 2\n", "sample/1.ans": "3\n"}
    write({f"testdata/total/{name}": text for name, text in files.items()})
    write({"generators/total.py": GENERATOR, "solutions/total.py": RIGHT})


def saved():
    return sorted(path.read_text() for path in Path("testdata/total/regression").glob("*"))


def first_failure(*args):
    return next(case["name"] for case in run(*args)["cases"] if case["verdict"] != "AC")


def test_a_failure_is_shrunk_and_saved_once():
    write({"solutions/total.py": WRONG})
    stored = run("--save", status=1)["saved"]
    assert Path(stored).read_text() == "900\n" and saved() == ["900\n", "900\n"]
    assert first_failure("--random=0").startswith("regression/")
    assert "saved already" in judge("test", "--save", status=1).stderr
    write({"solutions/total.py": RIGHT})
    assert run("--save", status=0)["saved"] is None and len(saved()) == 2


def test_it_is_shrunk_on_the_interpreter_that_failed():
    need_python("3.8")
    write({"solutions/total.py": NEEDS_3_9})
    shown = judge("test", f"--python=3.8,{sys.executable}", "--save", status=1).stdout
    assert re.search(r"RTE +total +solutions/total.py +CPython 3\.8", shown) and "saved" in shown
    assert saved() == ["50\n", "50\n"]


def test_a_case_from_a_shape_is_shrunk_by_the_interpreter_that_passes():
    need_python("3.8")
    Path("generators/total.py").unlink()
    write({"solutions/total.py": NEEDS_3_9, "testdata/total/shape.txt": "a[1..20]: 0..99\n"})
    judge("test", "--python=3.8", "--random=5", "--save", status=1)
    assert saved() == ["50\n", "50\n"]


def test_a_stored_failure_is_saved_smaller():
    write({"solutions/total.py": WRONG})
    write({"testdata/total/corner/1.in": "5 999 7\n", "testdata/total/corner/1.ans": "1011\n"})
    judge("test", "--save", status=1)
    assert saved() == ["900\n", "900\n"]


def test_what_is_not_the_programs_fault_is_not_saved():
    write({"generators/total.py": "def generate(rng, size):\n    return 1 / 0"})
    judge("test", "--save", status=3)
    assert saved() == []
    assert "--save" in refusal("test", "--save", "--watch")


@pytest.mark.parametrize("seed", [0, -4])
def test_a_generated_case_is_known_by_its_name(seed):
    write({"solutions/total.py": WRONG})
    name = first_failure("--seed", seed)
    for words in ["total"], ["solutions/total.py"], ["total", "solutions/total.py"]:
        failure = document("shrink", *words, name, status=1)["failure"]
        assert Path(failure["input_file"]).read_text() == "900\n" and failure["certain"]
    assert judge("run", "solutions/total.py", name, status=0).stdout.strip().isdigit()
    assert "no case of total" in refusal("shrink", "total", "random/x")


def test_a_random_seed_is_new_and_printed():
    seeds = set()
    for _ in range(3):
        done = judge("test", "--seed=random", "--random=1", "--json", status=0)
        seed = re.search(r"--seed (\d+)", done.stderr)[1]
        assert f"random/{seed}-0" in done.stdout
        seeds.add(seed)
    assert len(seeds) > 1
    assert "neither" in refusal("test", "--seed=any")


def test_stress_takes_the_problems_own_solution_on_each_interpreter():
    need_python("3.8")
    write({"solutions/total.py": NEEDS_3_9})
    args = "stress", "total", "--count=200", "--seed=1"
    assert document(*args, status=0)["checked"]
    found = document(*args, f"--python={sys.executable},3.8", status=1)
    assert [bool(each["failure"]) for each in found["runs"]] == [False, True]
    assert found["failure"]["verdict"] == "RTE" and "3.8" in found["runtime"]
    shown = judge(*args, f"--python={sys.executable},3.8", status=1).stdout
    assert "again:    judge stress total solutions/total.py" in shown and "--python 3.8" in shown


def test_a_solution_that_is_its_only_reference_earns_no_ac():
    Path("generators/total.py").unlink()
    done = judge("stress", "total", "--count=30", status=0)
    assert done.stdout.startswith("ok") and "cannot check itself" in done.stderr
    Path("solutions/total.py").unlink()
    assert "solutions/total.py" in refusal("stress", "total")
