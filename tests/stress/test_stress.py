"""`judge stress`: finding, shrinking and keeping failures."""

import os
import pty
import signal
from pathlib import Path

import pytest
from support import MORSE, ROOT, SWAPPED, background, document, judge, need, run, write

PATIENT = ["--shrink-seconds", 120]
SCRIPTS = {
    "gen.py": """
        import random, sys
        random.seed(int(sys.argv[1]))
        n = random.randint(20, 60) - 19
        print(n)
        print(*[random.randint(-1000, 1000) for _ in range(n)])
    """,
    "brute.py": "input()\nprint(max(map(int, input().split())))",
    "mine.py": "input()\nprint(max(x for x in [-1000, *map(int, input().split())] if x < 900))",
    "valid.py": """
        n, numbers = int(input()), [int(word) for word in input().split(" ")]
        assert n == len(numbers) >= 1 and all(abs(x) <= 1000 for x in numbers)
    """,
    "gen.c": """
        #include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            srand(atoi(argv[1]) + 1);
            int n = 1 + rand() % 40;
            printf("%d\\n", n);
            for (int i = 1; i <= n; i++) printf("%d%c", rand() % 2001 - 1000, i < n ? ' ' : '\\n');
        }
    """,
}


def failure(*args, status=1):
    found = document("stress", *args, *PATIENT, status=status)["failure"]
    return found | {"input": found["input_file"] and Path(found["input_file"]).read_text()}


def with_scripts(*args, program="mine.py", generator="gen.py", **options):
    return failure(program, "--generator", generator, "--reference", "brute.py", *args, **options)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("problem", "bug", "most"),
    [
        ("morse", "swapped_letters", 24),
        ("baudot", "shift_toggles", 90),
        ("baudot", "shift_not_reset", 90),
        ("boole", "skips_space_leaf", 30),
        ("boole", "digits_are_not_leaves", 30),
    ],
)
def test_the_failing_input_is_small_legal_and_rightly_answered(problem, bug, most, seed):
    program = ROOT / f"testdata/{problem}/submissions/wrong_answer/{bug}.py"
    found = failure(problem, program, "--seed", seed)
    assert len(found["input"]) <= min(most, found["original_bytes"]) and found["minimal"]
    judge("validate", problem, found["input_file"], "--raw", status=0)
    write(
        {
            "p/1.in": Path(found["input_file"]).read_bytes(),
            "p/1.ans": Path(found["answer_file"]).read_bytes(),
        }
    )
    runs = document("test", "p", program, ROOT / f"solutions/{problem}.py")["runs"]
    assert [run["verdict"] for run in runs] == [found["verdict"], "AC"]


def test_a_seed_gives_the_same_failure_whatever_the_jobs():
    program = SWAPPED.with_name("space_before_error.py")
    outcomes = [
        document("stress", "morse", program, "--seed", 7, "-j", j, *PATIENT) for j in (1, 4)
    ]
    assert len({(each["tried"], str(each["failure"])) for each in outcomes}) == 1


def test_a_right_program_passes():
    outcome = document("stress", "morse", MORSE, "--count", 150, "--seed", 3, status=0)
    assert (outcome["tried"], outcome["seed"], outcome["failure"]) == (150, 3, None)


def test_save_keeps_a_bundled_problems_case_in_the_users_workspace(here):
    out = judge("stress", "morse", SWAPPED, "--seed", 1, "--save", status=1).stdout
    assert all(word in out for word in ("expected", "got", "seed 1", "testdata/morse/regression"))
    (saved,) = here.glob("testdata/morse/regression/*.in")
    cases = {
        case["name"]: case["verdict"] for case in run("morse", SWAPPED, "--random", 0)["cases"]
    }
    assert cases[f"regression/{saved.stem}"] == "WA" and "sample/1" in cases
    judge("test", "morse", "--random", 0, status=0)


def test_a_new_problem_shrinks_with_no_shrinker_of_its_own():
    judge("new", "sums", status=0)
    judge("verify", "sums", "--warm", status=0)
    write({"mine.py": "input()\nprint(sum(x for x in map(int, input().split()) if x < 50))"})
    assert failure("sums", "mine.py", "--seed", 1)["input"] == "1\n50\n"
    assert "exists already" in judge("new", "sums", status=2).stderr


@pytest.mark.each_python
def test_a_python_script_is_shrunk_through_its_random_numbers():
    write(SCRIPTS)
    assert with_scripts()["input"] == "1\n900\n"
    unseeded = SCRIPTS["gen.py"].replace(
        "random.seed(int(sys.argv[1]))", "random = random.Random()"
    )
    write({"gen.py": unseeded})
    assert with_scripts()["input"] == "1\n900\n"


def test_lists_of_one_length_lose_their_items_together():
    lists = "print(*[random.randint(0, 9) for _ in range(n)])\n"
    write(
        {
            "gen.py": f"import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 300)\nprint(n)\n{lists}{lists}"
        }
    )
    write(
        {
            "brute.py": "print(0)",
            "mine.py": "input()\nprint(int(('7', '3') in zip(input().split(), input().split())))",
        }
    )
    assert with_scripts()["input"] == "1\n7\n3\n"


def test_another_generator_is_shrunk_by_seeds_or_under_a_validator():
    need("gcc")
    write(SCRIPTS)
    by_seeds = with_scripts(generator="gen.c")["input"].split()
    assert int(by_seeds[0]) == len(by_seeds) - 1 <= 2
    assert with_scripts("--validator", "valid.py", generator="gen.c")["input"] == "1\n900\n"


@pytest.mark.parametrize(
    ("broken", "text", "words"),
    [
        ("gen.py", "1 / 0", "the generator gen.py failed"),
        ("gen.py", "(", "the generator gen.py does not compile"),
        ("brute.py", "1 / 0", "the reference brute.py failed"),
        ("valid.py", "exit(1)", "the generator gen.py made an illegal input"),
    ],
)
def test_a_failing_helper_is_named(broken, text, words):
    write(SCRIPTS | {broken: text})
    found = with_scripts("--validator", "valid.py", status=3)
    assert found["verdict"] == "JE" and words in found["message"]


@pytest.mark.parametrize("body", ["return 1 / 0", "print('noise'); exit(0)", "return 'no answer'"])
def test_a_failing_generator_module_is_named(body):
    judge("new", "p", status=0)
    write({"generators/p.py": f"def generate(rng, size):\n    {body}\n"})
    assert "the generator p.py" in failure("p", "solutions/p.py", status=3)["message"]
    assert "the generator p.py" in run("p", status=3)["cases"][-1]["message"]


def test_a_generator_that_repeats_itself_is_noticed():
    write(SCRIPTS | {"gen.py": "print('1\\n5')"})
    args = "stress mine.py --generator gen.py --reference brute.py --count 60".split()
    assert judge(*args, status=0).stderr.count("keeps repeating itself") == 1


def test_a_program_that_fails_only_sometimes_is_reported_as_that():
    write(
        SCRIPTS
        | {"dice.py": "import random\n" + SCRIPTS["brute.py"] + "\nassert random.random() < 0.7"}
    )
    found = with_scripts(program="dice.py")
    assert found["flaky"] and "only sometimes" in found["message"]


def test_the_budget_and_ctrl_c_keep_the_best_so_far():
    write({"slow.py": "import time\ntime.sleep(0.15)\n" + SWAPPED.read_text()})
    found = document("stress", "morse", "slow.py", "--seed", 1, "--shrink-seconds", 0, status=1)[
        "failure"
    ]
    assert not found["minimal"] and os.path.getsize(found["input_file"]) == found["original_bytes"]
    ours, theirs = pty.openpty()
    with background(
        "stress", "morse", "slow.py", "--seed", 1, "--save", *PATIENT, stderr=theirs
    ) as process:
        while b"shrinking" not in os.read(ours, 4096):
            pass
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and "cut short" in process.stdout.read()
    os.close(ours)
    os.close(theirs)
    assert run("morse", SWAPPED, "--case", "regression")["verdict"] == "WA"


def test_a_program_is_not_its_own_reference():
    judge("new", "p", status=0)
    write(SCRIPTS | {"solutions/p.py": "print(3)", "copy.py": "print(3)"})
    for program in "solutions/p.py", "copy.py":
        done = judge("stress", "p", program, "--generator", "gen.py", "--count", 3, status=0)
        assert done.stdout.startswith("ok") and "--reference FILE" in done.stdout
    flags = "--generator", "gen.py", "--count", 3
    assert (
        "on trial too"
        in judge("stress", "p", "copy.py", *flags, "--reference", "copy.py", status=0).stderr
    )
    write(
        {"testdata/p/submissions/accepted/sum.py": "input()\nprint(sum(map(int, input().split())))"}
    )
    assert (
        "accepted/sum.py gives the answers"
        in judge("stress", "p", "copy.py", *flags, status=1).stderr
    )


def test_a_case_that_could_not_be_edited_is_not_called_minimal():
    write(SCRIPTS | {"gen.py": "print(2); print(950, 1)"})
    assert not with_scripts()["minimal"]
    assert with_scripts("--validator", "valid.py")["minimal"]


def test_an_old_saved_case_still_runs_but_is_noted_and_not_exported():
    write({"testdata/morse/regression/old.in": "010\n", "testdata/morse/regression/old.ans": "E\n"})
    judge("test", "morse", "--case", "regression/old", status=0)
    assert (
        "regression/old is no longer legal"
        in judge("verify", "morse", "--warm", "--random", 0, status=0).stderr
    )
    assert "left out regression/old" in judge("export", "morse", "--out", "out", status=0).stderr
    assert not list(Path("out").rglob("*old*"))
