"""What a search can tell with no reference, and what is remembered of a failure."""

from pathlib import Path

import pytest
from support import document, judge, need, refusal, run, write

PROBLEM = {
    "p/shape.txt": "t: 1..50\nrepeat t:\n  n: 1..5\n  a[n]: 1..9",
    "p/1.in": "2\n1\n3\n2\n4 9\n",
    "p/1.ans": "3\n9\n",
}
EACH = (
    "old = 0\nfor t in range(int(input())):\n    input(); a = [*map(int, input().split())]\n    {}"
)
RIGHT = EACH.format("print(max(a))")
STALE = EACH.format("old = max(old, *a); print(old)")
SLIP = EACH.format("print(a[-1])")
SEARCH = "--seed", 1, "--count", 150


def failure(*more):
    return document("stress", "p", "a.py", *SEARCH, *more, status=1)["failure"]


def test_a_test_that_changes_after_another_is_a_certain_failure():
    write(PROBLEM | {"a.py": STALE})
    found = failure()
    assert (found["verdict"], found["oracle"], found["certain"]) == ("WA", "itself", True)
    assert Path(found["input_file"]).read_text() == "2\n1\n2\n1\n1\n"
    assert found["answer_file"] is None and "state is left from test 1" in found["cause"]


def test_it_is_doubtful_where_several_answers_are_right():
    write(PROBLEM | {"p/1.ans": "NO\nNO\n"})
    write({"a.py": EACH.format("print('YES' if old > 9 else 'NO'); old += sum(a)")})
    assert not failure("--many-answers", "--shrink-seconds", 0)["certain"]


def test_it_is_doubtful_where_two_runs_differ():
    mine = EACH.format("print(max(a) + (len(a) == 5) * int.from_bytes(os.urandom(4), 'big'))")
    write(PROBLEM | {"a.py": f"import os\n{mine}"})
    assert "two runs of the same input differ" in failure("--shrink-seconds", 0)["doubt"]


def test_numbered_answers_and_rows_that_build_on_each_other_are_not_blamed():
    write(PROBLEM | {"p/1.ans": "Case #1: 3\nCase #2: 9\n"})
    write({"a.py": EACH.format("print(f'Case #{t + 1}:', max(a))")})
    assert "alone" in document("stress", "p", "a.py", *SEARCH, status=0)["checked_part"]
    write({"p/1.ans": "3\n16\n", "a.py": EACH.format("old += sum(a); print(old)")})
    assert document("stress", "p", "a.py", *SEARCH, status=0)["checked_part"] is None


def test_a_clean_result_leads_to_a_reference_which_is_then_found():
    write(PROBLEM | {"a.py": SLIP})
    said = judge("stress", "p", "a.py", *SEARCH, status=0).stdout
    assert said.startswith("ok ") and "answers were not checked" in said
    assert "judge new --reference" in said
    judge("new", "--reference", "p", status=0)
    assert "reference.py is an unedited starter" in refusal("stress", "p", "a.py")
    starter = Path("p/reference.py")
    unwritten = next(each for each in starter.read_text().splitlines() if "raise NotImpl" in each)
    starter.write_text(starter.read_text().replace(unwritten, "    print(max(a))"))
    assert failure()["oracle"] == "answer"


@pytest.fixture
def failed():
    write(PROBLEM | {"a.py": SLIP, "brute.py": RIGHT})
    return Path(failure("--reference", "brute.py")["input_file"]).read_text()


def test_last_names_the_input_wherever_a_case_is_named(failed):
    assert judge("run", "a.py", "last", status=0).stdout == failed.split()[-1] + "\n"
    assert [each["name"] for each in run("p", "a.py", "--case", "last")["cases"]] == ["last"]
    assert document("shrink", "p", "a.py", "last", status=1)["failure"]["certain"]
    assert "brute.py has none" in refusal("run", "brute.py", "last")


def test_stress_tries_last_first_and_goes_on_once_it_passes(failed):
    again = document("stress", "p", "a.py", status=1)
    assert (again["tried"], again["failure"]["stored_case"]) == (0, "last")
    write({"a.py": RIGHT + "  # mended"})
    assert document("stress", "p", "a.py", *SEARCH, status=0)["tried"] == 150


def test_a_seed_still_repeats_its_search_and_forget_drops_last(failed):
    assert failure()["stored_case"] is None
    assert failure("--seed", 2)["stored_case"] == "last"
    judge("stress", "p", "a.py", "--forget", "--count", 20, status=0)


def test_preflight_runs_it_even_after_a_failure_on_a_sample(failed):
    write({"a.py": "print(0)"})
    judge("test", "p", "a.py", status=1)
    assert judge("run", "a.py", "last", status=0).stdout == "0\n"
    write({"a.py": SLIP + "  # edited"})
    said = judge("preflight", "p", "a.py", "--for", "codeforces", status=1).stdout
    assert said.startswith("WA  p  last") and "AC" not in said and "ok " not in said
    write({"a.py": RIGHT})
    judge("preflight", "p", "a.py", "--for", "codeforces", status=0)


def test_a_file_that_is_used_for_another_problem_starts_anew(failed):
    write({"p/1.in": "1\n2\n5 1\n", "p/1.ans": "1\n"})
    judge("preflight", "p", "a.py", "--for", "codeforces", status=0)


def test_a_doubtful_failure_does_not_hold_a_file_back():
    write({"p/1.in": PROBLEM["p/1.in"], "p/1.ans": "3\n9\n", "a.py": SLIP, "brute.py": RIGHT})
    assert not failure("--reference", "brute.py")["certain"]
    judge("preflight", "p", "a.py", "--for", "codeforces", status=0)


def test_preflight_repeats_a_failure_that_has_no_answer():
    write(PROBLEM | {"a.py": STALE})
    failure()
    assert "state is left" in judge("preflight", "p", "a.py", "--for", "atcoder", status=1).stdout


def test_preflight_repeats_a_failure_that_only_sanitizers_show():
    need("gcc")
    mine = '#include <stdio.h>\nint a[9], b[9];\nint main() { int x; scanf("%d", &x); a[x] = 1; puts("1"); }'
    write({"p/1.in": "5\n", "p/1.ans": "1\n", "p/shape.txt": "x: 1..9", "a.c": mine})
    assert document("stress", "p", "a.c", "--count", 60)["failure"]["undefined_behaviour"]
    assert "out of bounds" in judge("preflight", "p", "a.c", "--for", "kattis", status=1).stdout
