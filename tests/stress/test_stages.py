"""One run of `judge stress`, with no flags, looks for every kind of bug."""

from pathlib import Path
from random import Random

import pytest
from acting import Slow, acted_stress, total
from support import document, judge, need, need_python, write

from judge.core.problem import Source
from judge.shapes.edits.mutation import Constants, Mutator
from judge.shapes.inputs.checking import objection
from judge.shapes.inputs.parser import parse
from judge.shapes.inputs.printer import dump
from judge.shapes.syntax import shape_parser
from judge.stress.oracles.capacity import Capacity
from judge.stress.sources.constants import constants_in
from judge.stress.sources.rare_answers import RareAnswers
from judge.stress.sources.shape import ShapeSource
from judge.stress.summary.growth import exponent_of

READ = "n = int(input()); a = list(map(int, input().split()))\n"
SUMS = {"p/1.in": "3\n1 2 3\n", "p/1.ans": "6\n", "brute.py": READ + "print(sum(a))"}
# A count, and no time, bounds these runs, so that they do not depend on the machine's speed.
RUN = "--reference", "brute.py", "--seed", 1, "--count"


def failure(program, count, *more):
    found = document("stress", "p", program, *RUN, count, *more, status=1)["failure"]
    return found | {"input": Path(found["smallest"]["input_file"]).read_text()}


def test_the_largest_input_is_tried_beside_a_reference_and_its_family_is_named():
    mine = "n = int(input()); p = [0, 0, *map(int, input().split())]\n"
    depth = "d = [0] * (n + 1)\nfor v in range(2, n + 1): d[v] = d[p[v]] + 1\n"
    write({"p/1.in": "3\n1 1\n", "p/1.ans": "1\n", "brute.py": mine + depth + "print(max(d))"})
    write({"p/shape.txt": "n: 2..5000\np[n-1]: 1..n\nwhere parents(p)"})
    write({"mine.py": mine + depth + "assert max(d) < 4000\nprint(max(d))"})
    said = judge("stress", "p", "mine.py", *RUN, 60, "--shrink-seconds", 0, status=1).stdout
    assert "found in  a path, with n = 5,000" in said
    assert failure("mine.py", 60, "--shrink-seconds", 0)["family"] == "a path"


def slow_on_consecutive_values(seconds):
    def program(n, *a):
        assert n < 200000
        return Slow(seconds if n > 999 and a[:9] == (*range(1, 10),) else 0.001, sum(a[:n]))

    return program


def test_the_family_that_is_slowest_at_a_middling_size_is_the_first_at_the_largest():
    write(SUMS | {"p/shape.txt": "n: 1..200000\na[n]: 1..10^6"})
    found = acted_stress(slow_on_consecutive_values(0.5), total, count=70).failure
    assert found.family == "consecutive"


@pytest.mark.parametrize("nothing", ["pass", "print(None)", "print(float('inf'))"])
def test_an_input_on_which_the_reference_finds_no_answer_blames_nobody(nothing):
    """The problem promises an even number, which the samples cannot show."""
    write({"p/1.in": "3\n1 4 3\n", "p/1.ans": "4\n"})
    evens = READ + "evens = [x for x in a if x % 2 == 0]\n"
    write({"brute.py": evens + f"if evens: print(max(evens))\nelse: {nothing}"})
    write({"mine.py": evens + "print(max(evens))"})
    assert document("stress", "p", "mine.py", *RUN, 80, status=0)["dropped"] > 0
    write({"p/shape.txt": "n: 1..3\na[n]: 1..4"})
    assert failure("mine.py", 80)["input"] == "1\n1\n"


def test_a_reference_that_needs_the_chosen_python_runs_under_it():
    need_python("pypy3")
    write(SUMS | {"brute.py": "import __pypy__\n" + SUMS["brute.py"], "mine.py": "print(6)"})
    assert failure("mine.py", 40, "--python", "pypy3")["verdict"] == "WA"
    assert "__pypy__" in judge("stress", "p", "mine.py", *RUN, 40, status=3).stdout


def test_minus_one_is_no_answer_where_the_statement_promises_one():
    statement = "The line has an integer n (1 <= n <= 9).\n"
    write({"p/1.in": "4\n", "p/1.ans": "2\n", "p/statement.txt": statement})
    write({"brute.py": "n = int(input()); print(-1 if n % 2 else n // 2)"})
    write({"mine.py": "print(int(input()) // 2)"})
    assert failure("mine.py", 40)["input"] == "1\n"
    write({"p/statement.txt": statement + "It is guaranteed that an answer exists."})
    assert document("stress", "p", "mine.py", *RUN, 40, status=0)["dropped"] > 0


def test_a_reference_that_is_slow_on_every_new_input_is_given_longer():
    write(SUMS | {"p/shape.txt": "n: 1..2\na[n]: 1..9"})
    outcome = acted_stress(
        lambda *numbers: 6, lambda n, *a: Slow(3.5 * (n < 3), sum(a)), count=12, time_limit=4
    )
    assert outcome.failure.verdict == "WA"


def test_a_deep_recursion_is_shrunk_though_a_warm_run_gives_out_a_little_sooner():
    write({"p/1.in": "5\n", "p/1.ans": "5\n", "p/shape.txt": "n: 1..10^9", "big.in": "900000\n"})
    write({"brute.py": "print(input())", "big.ans": "900000\n"})
    write({"mine.py": "def depth(n): return n and depth(n - 1) + 1\nprint(depth(int(input())))"})
    outcome = document("shrink", "p", "mine.py", "big.in", "--reference", "brute.py", status=1)
    assert int(Path(outcome["failure"]["smallest"]["input_file"]).read_text()) < 10_000


def test_an_input_that_is_too_large_for_the_reference_is_still_run():
    write(SUMS | {"p/shape.txt": "n: 1..20000\na[n]: 1..9"})

    def program(n, *a):
        assert a.count(1) < 20000
        return sum(a)

    found = acted_stress(program, lambda n, *a: Slow(8 * (n > 5000), sum(a)), count=60).failure
    assert (found.verdict, found.answer_file) == ("RTE", None)


def test_with_no_failure_the_slowest_input_is_named():
    write(SUMS | {"p/shape.txt": "n: 1..20000\na[n]: 1..9", "mine.py": READ + "print(sum(a) + 0)"})
    said = judge("stress", "p", "mine.py", *RUN, 40, status=0).stdout
    assert "40 cases compared" in said and "n up to 20,000" in said.replace("20000", "20,000")
    assert " MiB, on " in said.partition("slowest")[2]


def test_few_items_with_huge_values_come_early():
    write(SUMS | {"p/shape.txt": "n: 1..10^5\na[n]: 1..10^9"})
    write({"mine.py": READ + "print(sum(a) % 2**31)"})
    assert failure("mine.py", 400, "--shrink-seconds", 0)["original_bytes"] < 100


def test_a_brute_force_that_is_slow_in_a_value_gets_small_values_first():
    write({"p/1.in": "2 2\n", "p/1.ans": "4\n", "p/shape.txt": "h: 2..10^9, w: 2..10^9"})

    def brute(h, w):
        return Slow(8 * (h * w > 10**4), h * w)

    outcome = acted_stress(lambda h, w: h * h, brute, count=60, shrink_seconds=120)
    assert outcome.failure.input == b"2 3\n"


@pytest.mark.parametrize("unread", ["", "It is guaranteed that the list is pretty."])
def test_a_wrong_answer_is_shown_rather_than_a_time_out(unread):
    statement = """
        The first line contains an integer n (1 <= n <= 20000).
        The second line contains n integers a_1, ..., a_n (1 <= a_i <= 9).
    """
    write(SUMS | {"p/statement.txt": statement + unread})

    def program(n, *a):
        return Slow(8 * (n == 20000), sum(a) + (10 < n < 1000))

    assert acted_stress(program, total, count=90, time_limit=0.5).failure.verdict == "WA"


def test_sanitizers_show_a_bad_index_whose_output_is_right():
    need("gcc")
    mine = """
        #include <stdio.h>
        int seen[1000], spare[1000];
        int main() { int x; scanf("%d", &x); seen[x] = 1; printf("%d\\n", x); }
    """
    write({"p/1.in": "5\n", "p/1.ans": "5\n", "p/shape.txt": "x: 1..1000", "mine.c": mine})
    write({"brute.py": "print(input())"})
    said = judge("stress", "p", "mine.c", *RUN, 60, status=1).stdout
    assert "mine.c:4: index 1000 out of bounds" in said
    assert "undefined behaviour" in said and "output happened to be right" in said


def test_a_generator_comes_first_and_the_saved_shape_follows_it():
    write(
        SUMS | {"p/shape.txt": "n: 1..3000\na[n]: 1..99", "mine.py": READ + "print(sum(a[:2999]))"}
    )
    write({"gen.py": "import sys; print(1); print(1 + int(sys.argv[1]) % 99)"})
    args = "stress", "p", "mine.py", *RUN, 80, "--generator", "gen.py", "--shrink-seconds", 0
    outcome = document(*args, status=1)
    assert outcome["tried"] - outcome["drawn"] == 40 and outcome["failure"]["family"]


def test_constants_come_from_the_statement_and_the_programs():
    write({"a.py": 'if x == 1234 or y > 2**31 or s == "heidi": z = 1 << 20'})
    found = constants_in("up to 10^{9}, ending in `ist`", [Source(Path("a.py"), "a.py")])
    assert found == Constants((1234, 2**31, 2**20, 10**9), ("heidi", "ist"))


@pytest.mark.parametrize(
    ("text", "start", "wanted"),
    [
        ("x: 1..10^9", b"5\n", b"123456"),
        ("s: [a-z]{1..30}", b"abc\n", b"heidi"),
        ("n: 1..9\na[n]: 1..10^9\nwhere distinct(a)", b"2\n1 2\n", b"123457"),
        ("x: -10^9..10^9", b"5\n", b"-123456"),
        ("n: 1..9\na[n]: 1..10^9", b"3\n500 600 700\n", b"2\n600 700\n"),
        ("s: [a-z]{3}", b"xyz\n", b"yza"),
    ],
)
def test_a_mutation_satisfies_the_shape_and_uses_the_constants(text, start, wanted):
    shape = shape_parser.read(text)
    mutator = Mutator(shape, Constants((123456,), ("heidi", "NO")))
    tables = filter(None, (mutator.of(parse(shape, start), Random(seed)) for seed in range(600)))
    inputs = {dump(shape, table) for table in tables}
    assert {objection(shape, each) for each in inputs} == {None} and start not in inputs
    assert any(wanted in each for each in inputs)


def test_a_rare_answer_is_picked_more_often_than_a_common_one():
    rare = RareAnswers()
    for number in range(500):
        rare.add(b"%d\n" % number, b"YES\n" if number == 77 else b"NO\n")
    assert rare.pick(Random(1)) is None
    rare.settle()
    assert 150 < [rare.pick(Random(seed)) for seed in range(200)].count(b"77\n") < 200


def test_an_answer_that_is_usual_only_for_tiny_inputs_is_rare_for_others():
    rare = RareAnswers()
    for number in range(500):
        rare.add(b"%d\n" % number, b"YES\n")
    rare.add(b"1 2 3 4\n", b"YES\n")
    rare.settle()
    assert [rare.pick(Random(seed)) for seed in range(200)].count(b"1 2 3 4\n") > 150


def test_a_small_space_is_soon_exhausted():
    source = ShapeSource(shape_parser.read("a: 1..6, b: 1..6"), seed=1)
    assert len({source.begin(index).input for index in range(150)}) == 36


def test_the_reference_is_spared_only_what_is_like_the_input_that_it_was_slow_on():
    capacity = Capacity(time_limit=0.5)
    capacity.note_answer(b"3\n1 2 3\n")
    capacity.note_time_out(b"2\n999999999 5\n")
    assert capacity.allows(b"5\n1 2 3 4 500\n") and not capacity.allows(b"1\n8888888\n")
    capacity.note_time_out(b"1 " * 400)
    assert capacity.allows(b"1 " * 30) and not capacity.allows(b"1 " * 200)


def test_one_time_out_on_a_tiny_input_does_not_stop_the_comparing():
    capacity = Capacity(time_limit=0.5)
    capacity.note_answer(b"3\n1 2 3\n")
    capacity.note_time_out(b"2\n1 1\n")
    assert capacity.allows(b"3\n3 2 1\n")
    capacity.note_time_out(b"2\n2 2\n")
    assert not capacity.allows(b"3\n3 2 1\n")


@pytest.mark.parametrize(
    ("times", "exponent"),
    [
        ([0.12, 0.18, 0.42], 2),
        ([0.1, 0.2, 0.4], 1),
        ([0.01, 0.02, 0.06], None),
        ([0.1, 0.2, 0.48], None),
    ],
)
def test_growth_is_named_only_where_it_is_clear(times, exponent):
    assert exponent_of(times) == exponent
