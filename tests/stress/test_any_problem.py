"""The smallest failing input from samples alone, from a stored test, and from any generator."""

import random
from pathlib import Path

import pytest
from support import document, judge, need, refusal, run, write

PATIENT = ["--shrink-seconds", 120]
READ = "input(); a = list(map(int, input().split()))\n"
RISING = {
    "p/1.in": "5\n3 9 4 20 7\n",
    "p/1.ans": "3\n",
    "brute.py": READ
    + "d = []\nfor x in a: d.append(1 + max([n for n, y in zip(d, a) if y < x] + [0]))\nprint(max(d))",
    "mine.py": READ
    + "d = []\nfor x in a: d.append(1 + max([n for n, y in zip(d, a) if y <= x] + [0]))\nprint(max(d))",
    "gen.py": "import random, sys\nseed, n, high = map(int, sys.argv[1:])\nrandom.seed(seed)\nprint(n)\nprint(*[random.randint(1, high) for _ in range(n)])",
}
THREE_EQUAL = (
    "3\n1 1 1\n",
    "3\n2 2 2\n",
)  # Which of them depends on the least value that was drawn.
SUMS = {
    "p/1.in": "2\n2\n1 20\n1\n5\n",
    "p/1.ans": "21\n5\n",
    "brute.py": "for _ in range(int(input())): input(); print(sum(map(int, input().split())))",
}


def found(command, *args, status=1):
    failure = document(command, *args, *PATIENT, status=status)["failure"]
    best = failure["smallest"]
    return failure | {"small": Path(best["input_file"]).read_text(), "by": best["legal_by"]}


def test_samples_and_a_brute_force_are_enough():
    write(RISING)
    failure = found("stress", "p", "mine.py", "--reference", "brute.py", "--seed", 1)
    assert failure["small"] in THREE_EQUAL and failure["by"] == "inferred shape"
    said = judge("stress", "p", "brute.py", "--reference", "mine.py", "--seed", 1, status=1).stdout
    assert "legal only if the shape that was inferred is right" in said and "a[n]:" in said


def test_a_generator_takes_arguments_and_its_promise_is_kept():
    write(RISING)
    scripts = "--generator", "gen.py {seed} 12 9", "--reference", "brute.py"
    failure = found("stress", "p", "mine.py", *scripts, "--save")
    assert (failure["small"], failure["by"]) == ("3\n1 1 1\n", "inferred shape")
    (saved,) = Path("p/regression").glob("*.in")
    assert saved.read_text().startswith("12\n") and saved.samefile(failure["input_file"])


def test_the_scripts_are_remembered_from_any_folder():
    write(RISING | {"sub/.keep": ""})
    scripts = "--generator", "gen.py {seed} 3 2", "--reference", "brute.py"
    judge("stress", "p", "mine.py", *scripts, status=1)
    said = judge("stress", "../p", "../mine.py", cwd="sub", status=1).stderr
    assert "as last time: --generator ../gen.py" in said
    assert "cannot check itself" in refusal("stress", "p", "brute.py")
    said = judge("stress", "p", "mine.py", "--forget", "--count", 5, status=0)
    assert "no reference" in said.stderr and said.stdout.startswith("ok ")


def test_a_generator_that_repeats_itself_is_drawn_from_and_nothing_of_that_is_saved():
    write(RISING | {"gen.py": "print(4); print(15, 3, 8, 40)"})
    failure = found(
        "stress", "mine.py", "--generator", "gen.py", "--reference", "brute.py", "--save"
    )
    assert failure["small"] in THREE_EQUAL
    assert failure["input_file"] is None
    assert not Path("regression").exists()
    write({"gen.py": "print('\\0')", "a.py": "", "b.py": "pass"})
    said = judge(
        "stress", "a.py", "--generator", "gen.py", "--reference", "b.py", "--count", 20, status=3
    )
    assert "too few different inputs" in said.stdout


def test_a_saved_shape_is_the_validator_and_the_generator():
    write(RISING | {"long.in": "2\n500 500\n", "short.in": "2\n5\n"})
    assert "a[n]:" in judge("shape", "p", "--save", status=0).stdout
    judge("validate", "p", "long.in", status=0)
    assert "2 values expected" in judge("validate", "p", "short.in", status=1).stdout
    assert "exists already" in refusal("shape", "p", "--save")
    write({"p/shape.txt": "\ufeffn: 3..6\r\na[n]: 7..9\r\n"})
    failure = found("stress", "p", "mine.py", "--reference", "brute.py")
    assert (failure["small"], failure["by"]) == ("3\n7 7 7\n", "shape")
    write({"p/shape.txt": "n: 3..6\na[m]: 7..9\n"})
    for command in ["shape", "p"], ["validate", "p", "long.in"], ["stress", "p", "mine.py"]:
        assert "shape.txt, line 2: `m` is not named" in refusal(*command)


def test_generate_draws_different_cases_with_answers():
    write(RISING)
    judge("generate", "p", "--count", 10, "--out", "out", "--reference", "brute.py", status=0)
    assert len({path.read_text() for path in Path("out").glob("*.in")}) == 10
    assert run("out", "brute.py")["verdict"] == "AC"
    assert "only inputs" in judge("generate", "p", "--count", 2, "--out", "bare", status=0).stderr
    assert sorted(path.suffix for path in Path("bare").iterdir()) == [".in", ".in"]


def test_shape_reads_files_and_generators_and_says_when_nothing_fits():
    write(RISING | {"junk.in": b"\0\1"})
    assert document("shape", "p/1.in")["shape"].startswith("n: ")
    assert "a[n]: 1..6\n" in document("shape", "--generator", "gen.py {seed} 9 6")["shape"]
    assert "no shape fits" in judge("shape", "junk.in", status=1).stderr


def test_with_no_reference_the_largest_sizes_are_tried():
    write(
        RISING
        | {
            "p/shape.txt": "n: 1..50000\na[n]: 1..9",
            "mine.py": READ + "assert len(a) < 40000\nprint(3)",
        }
    )
    failure = document("stress", "p", "mine.py", "--count", 40, "--shrink-seconds", 0, status=1)[
        "failure"
    ]
    assert failure["verdict"] == "RTE" and failure["answer_file"] is None


def test_with_only_a_checker_the_rejected_output_is_shown():
    check = "import sys\nexit(int(open(sys.argv[2]).read().split()[0] == '0'))"
    write(RISING | {"check.py": check, "mine.py": READ + "print(max(a) - min(a), 'apart')"})
    assert "0 apart" in judge("stress", "p", "mine.py", "--checker", "check.py", status=1).stdout


def large_input(count=150_000):
    numbers = random.Random(1).choices(range(10**8, 10**9), k=count)
    numbers[count // 3] = 777
    return numbers, f"1\n{count}\n{' '.join(map(str, numbers))}\n"


def test_a_large_stored_test_is_shrunk_and_a_space_does_not_take_the_bugs_place():
    numbers, content = large_input()
    mine = "for _ in range(int(input())): input(); print(sum(x for x in map(int, input().split()) if x != 777), '')"
    write(SUMS | {"mine.py": mine, "site/7.in": content, "site/7.out": f"{sum(numbers)}\n"})
    results = [
        found("shrink", "p", "mine.py", "site/7.in", "--reference", "brute.py", "-j", j)
        for j in (1, 3)
    ]
    assert [(r["verdict"], r["small"]) for r in results] == [("WA", "1\n1\n777\n")] * 2
    assert results[0]["original_bytes"] == len(content)
    assert "give --reference" in judge("shrink", "p", "mine.py", "site/7.in", status=1).stdout
    assert "it passes 1" in judge("shrink", "p", "brute.py", "1", status=0).stdout


def test_a_crash_stays_the_same_crash_and_needs_no_reference():
    mine = "input(); input(); a = list(map(int, input().split())); a[2]; 1 // (min(a) - 777)"
    write(SUMS | {"mine.py": mine, "big.in": large_input(3000)[1]})
    assert found("shrink", "p", "mine.py", "big.in")["small"].startswith("1\n3\n77")


def test_a_reference_that_is_too_slow_for_the_whole_input_still_serves():
    brute = "import time\ninput(); n = int(input()); time.sleep(30 * (n > 1000)); print(sum(map(int, input().split())))"
    mine = "input(); input(); print(sum(map(int, input().split())) % 2**32)"
    write(SUMS | {"brute.py": brute, "mine.py": mine, "big.in": large_input(3000)[1]})
    assert (
        found("shrink", "p", "mine.py", "big.in", "--reference", "brute.py")["small"].count(" ")
        <= 6
    )


def test_the_validator_and_the_reference_have_the_last_word():
    write(
        RISING
        | {
            "big.in": "6\n50 60 60 70 80 90\n",
            "valid.py": "n, a = int(input()), input().split(' ')\nassert n == len(a) and min(map(int, a)) >= 5",
        }
    )
    args = "shrink", "p", "mine.py", "big.in", "--reference", "brute.py"
    failure = found(*args, "--validator", "valid.py")
    assert (failure["small"], failure["by"]) == ("2\n5 5\n", "validator")
    assert found(*args)["small"] == "3\n2 2 2\n"  # No input shows that they may be lower.
    write({"brute.py": RISING["brute.py"] + "\nassert len(a) > 3"})
    assert found(*args)["small"] == "4\n2 2 2 2\n"
    write({"big.in": "1\n1\n"})
    assert "not a legal input" in refusal(*args, "--validator", "valid.py")


def test_a_spent_budget_ends_the_runs_that_are_under_way():
    mine = "import time\ninput(); n = int(input()); time.sleep(0 if n == 3000 else 100); exit(1)"
    write(SUMS | {"mine.py": mine, "big.in": large_input(3000)[1]})
    args = "shrink", "p", "mine.py", "big.in", "--time-limit", 200, "--shrink-seconds", 1
    assert not document(*args, status=1, timeout=90)["failure"]["minimal"]


@pytest.mark.each_python
@pytest.mark.parametrize("name", ["mine.py", "mine.cpp"])
def test_cases_in_a_batch_share_nothing_and_a_late_failure_is_found(name):
    need("g++")
    cpp = """
        #include <iostream>
        struct Count { int runs = 0; Count() { runs++; } } count;
        int main() { int n; std::cin >> n; std::cout << n + count.runs++ - 1 + (n == 150) << "\\n"; }
    """
    python = "import os\nos.runs = getattr(os, 'runs', -1) + 1\nn = int(input())\nprint(n + os.runs + (n == 150))"
    gen = "#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[1]); }"
    write({"mine.cpp": cpp, "mine.py": python, "gen.c": gen, "echo.py": "print(input())"})
    outcome = document(
        "stress",
        name,
        "--generator",
        "gen.c",
        "--reference",
        "echo.py",
        "--count",
        200,
        "--shrink-seconds",
        0,
    )
    assert outcome["tried"] == 150 and Path(outcome["failure"]["input_file"]).read_text() == "150\n"


@pytest.mark.parametrize(
    ("body", "number", "words"),
    [
        ("s = sum(a); print(s + (s == 12))", 3, "3 4 5"),
        ("print(sum(a) // (a[0] != 9))", 4, "9"),
        (
            "best = max(best, len(a)); print(sum(a) if best == len(a) else 0)",
            4,
            "state is left from test 3",
        ),
    ],
)
def test_the_failing_test_of_many_is_named(body, number, words):
    mine = f"best = 0\nfor _ in range(int(input())):\n    input(); a = list(map(int, input().split())); {body}"
    write(
        {
            "p/1.in": "5\n1\n7\n2\n1 20\n3\n3 4 5\n1\n9\n1\n2\n",
            "p/1.ans": "7\n21\n12\n9\n2\n",
            "mine.py": mine,
        }
    )
    said = judge("test", "p", "mine.py", status=1).stdout
    assert f"test {number} of 5, from line {2 * number}" in said and words in said
    assert run("p", "mine.py")["cases"][0]["test"] == {
        "number": number,
        "of": 5,
        "line": 2 * number,
    }


def test_rows_that_are_not_tests_are_not_called_so():
    mine = "print(*sorted((input() for _ in range(int(input()))), reverse=True), sep='\\n')"
    write({"p/1.in": "3\n5\n7\n9\n", "p/1.ans": "5\n7\n9\n", "mine.py": mine})
    assert "test" not in run("p", "mine.py")["cases"][0]


def test_a_size_that_no_input_goes_below_is_kept():
    write(RISING | {"p/2.in": "2\n8 6\n", "p/2.ans": "1\n", "big.in": "4\n7 9 700 8\n"})
    write({"mine.py": RISING["brute.py"] + "\nassert max(a) < 500"})
    assert found("shrink", "p", "mine.py", "big.in")["small"] in ("2\n2 500\n", "2\n500 2\n")


MAZE = """
    import random, sys
    random.seed(sys.argv[1])
    n, m = random.randint(6, 9), random.randint(6, 9)
    cells = random.choices(".#", k=n * m - 4) + ["S", "E"]
    random.shuffle(cells)
    text = "." + "".join(cells) + "."
    print(n, m)
    for row in range(n): print(text[row * m : row * m + m])
"""
WALLS = "import sys\nwalls = sys.stdin.read().count('#')\n"


def test_a_maze_keeps_its_start_its_exit_and_its_open_corners():
    write({"gen.py": MAZE, "brute.py": WALLS + "print(walls)", "mine.py": WALLS + "print(0)"})
    scripts = "--generator", "gen.py {seed}", "--reference", "brute.py"
    cells = "".join(found("stress", "mine.py", *scripts, "--seed", 1)["small"].split()[2:])
    assert (cells[0], cells[-1], cells.count("S"), cells.count("E")) == (".", ".", 1, 1)
    assert len(cells) <= 16


def test_a_given_maze_keeps_what_the_samples_have():
    samples = {"p/1.in": "3 4\n.S.E\n#..#\n.E..\n", "p/2.in": "3 3\n..E\n.#.\nS..\n"}
    write(samples | {"p/1.ans": "2\n", "p/2.ans": "1\n", "brute.py": WALLS + "print(walls)"})
    rows = [".#.#.#.#."] * 4
    write({"big.in": "\n".join(["10 9", *rows, "..S....#.", "....E..E.", *rows, ""])})
    write({"mine.py": WALLS + "print(min(walls, 2))"})
    small = found("shrink", "p", "mine.py", "big.in", "--reference", "brute.py")["small"]
    cells = "".join(small.split()[2:])
    assert (cells[0], cells[-1], cells.count("S")) == (".", ".", 1) and "E" in cells
    assert len(cells) <= 16
