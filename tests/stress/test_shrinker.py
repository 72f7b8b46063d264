"""The shrinker and its passes, with no program and no process."""

import random
from collections import Counter
from functools import partial
from itertools import combinations
from textwrap import dedent

import pytest

from judge.problems.generators.choices import Choices
from judge.shapes.inputs.checking import objection
from judge.shapes.syntax import shape_parser
from judge.stress.model import Candidate
from judge.stress.shrink.by_shape import by_shape
from judge.stress.shrink.by_tape import by_tape
from judge.stress.shrink.by_text import by_text
from judge.stress.shrink.shrinker import Shrinker, descend


def failing_if(test):
    def still_fails(candidate):
        try:
            count, numbers = (list(map(int, line.split())) for line in candidate.input.splitlines())
        except ValueError:
            return None
        return candidate if count == [len(numbers)] and test(numbers) else None

    return lambda candidates: (still_fails(each) for each in candidates)


def as_input(numbers):
    return f"{len(numbers)}\n{' '.join(map(str, numbers))}\n".encode()


def _enter_generator(rng):
    """`Choices` looks no further up the stack than a function of this name."""
    count = rng.randint(1, 60)
    return [rng.randint(10, 99) for _ in range(count)]


def generated(rng, index):
    numbers = _enter_generator(rng)
    return Candidate(as_input(numbers), tape=tuple(rng.tape), index=index)


def replayed(tape, index):
    rng = Choices(0)
    rng.replay(tape)
    return generated(rng, index)


def has_twins(numbers):
    return len(set(numbers)) < len(numbers)


def test_text_loses_items_with_their_count_and_numbers_fall_to_the_threshold():
    start = Candidate(as_input(range(700, 760)))
    shrinker = Shrinker(start, failing_if(lambda numbers: max(numbers) >= 737), seconds=60)
    assert shrinker.run([by_text]) == "finished" and shrinker.best.input == b"1\n737\n"


def test_equal_numbers_fall_together():
    shrinker = Shrinker(Candidate(as_input([5, 481, 7, 481])), failing_if(has_twins), seconds=60)
    shrinker.run([by_text])
    assert shrinker.best.input == b"2\n0 0\n"


def test_a_tape_stays_within_the_ranges_that_were_asked_for():
    start = Candidate(as_input([50] * 99))
    shrinker = Shrinker(start, failing_if(has_twins), seconds=60)
    record = lambda index: generated(Choices(index, record=True), index)  # noqa: E731
    assert shrinker.run([partial(by_tape, record, replayed)]) == "finished"
    assert shrinker.best.input == b"2\n10 10\n"


def test_the_start_is_kept_with_no_time_or_no_pass():
    start = Candidate(as_input([1, 1, 1]))
    for seconds, passes, end in (0, [by_text], "cut short"), (60, [], "not possible"):
        shrinker = Shrinker(start, failing_if(has_twins), seconds)
        assert (shrinker.run(passes), shrinker.best) == (end, start)


def test_a_number_is_bisected():
    tried = []

    def first(values):
        return next((i for i, x in enumerate(values) if tried.append(x) or x <= -12345), None)

    descend(-(10**9), 0, first)
    assert max(value for value in tried if value <= -12345) == -12345 and len(tried) < 35


def shrunk(shape, start, fails):
    """Every candidate must keep to the shape, and not only the last."""
    shape = shape_parser.read(dedent(shape))

    def still_failing(candidates):
        for each in candidates:
            assert objection(shape, each.input) is None
            lines = [line.split() for line in each.input.decode().splitlines()]
            yield (
                each
                if fails([[int(x) if x.isdigit() else x for x in row] for row in lines])
                else None
            )

    shrinker = Shrinker(Candidate(start.encode()), still_failing, seconds=100)
    assert shrinker.run([partial(by_shape, shape)]) == "finished"
    return shrinker.best.input.decode()


def text(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def test_a_tree_stays_a_tree_as_it_loses_vertices():
    rng = random.Random(1)
    edges = [(v, rng.randint(1, v - 1)) for v in range(2, 301)]
    shape = "n: 1..999\nrepeat n-1:\n  u: 1..n, v: 1..n\nwhere tree(u, v)"

    def has_a_fork(rows):
        return max(Counter(v for edge in rows[1:] for v in edge).values(), default=0) >= 3

    result = shrunk(shape, text([300], *edges), has_a_fork)
    assert result.startswith("4\n") and len(result) == 14


def test_parents_and_permutations_are_numbered_anew():
    shape = "n: 1..99\np[n-1]: 0..n-1\nwhere parents(p)"
    start = text([40], [max(0, v - 2) for v in range(1, 40)])
    assert shrunk(shape, start, lambda rows: 2 in rows[1]) == "4\n0 0 2\n"
    shape = "n: 1..99\np[n]: 1..n\nwhere permutation(p)"
    start = text([60], random.Random(2).sample(range(1, 61), 60))

    def falls_twice(rows):
        return any(a > b > c for a, b, c in combinations(rows[1], 3))

    assert shrunk(shape, start, falls_twice) == "3\n3 2 1\n"


def test_tests_queries_and_the_places_that_they_name_are_dropped():
    shape = """
        t: 1..9
        repeat t:
            n: 1..99, q: 1..99
            a[n]: 1..1000
            repeat q:
                either:
                    "set", i: 1..n, x: 1..1000
                or:
                    "max", l: 1..n, r: l..n
    """
    test = [[30, 3], range(500, 530), ["set", 7, 9], ["max", 11, 25], ["max", 3, 3]]

    def asks_of_three(rows):
        return any(row[0] == "max" and row[2] - row[1] >= 2 for row in rows)

    assert shrunk(shape, text([3], *test * 3), asks_of_three) == "1\n3 1\n1 1 1\nmax 1 3\n"


def test_a_grid_loses_rows_and_columns_and_keeps_its_marks():
    shape = 'n: 1..9, m: 1..9\nrepeat n:\n  s: [.#S]{m}\nwhere once(s, "S")'
    start = "4 5\n..#..\n.#..#\n..S#.\n#....\n"
    assert shrunk(shape, start, lambda rows: any("S#" in str(r[0]) for r in rows)) == "1 2\nS#\n"


def test_cases_before_a_sentinel_and_decimals():
    shape = 'repeat until "0":\n  k: 1..9, a[k]: 0.00..9.99'
    start = "2 1.25 3.50\n3 0.10 7.77 2.00\n0\n"

    def has_a_large_one(rows):
        return any(float(x) > 5 for row in rows for x in row[1:])

    assert shrunk(shape, start, has_a_large_one) == "1 5.01\n0\n"


def test_more_than_a_million_items_are_cut_too():
    count = 10**6 + 1
    start = f"{count}\n{'b' * count}\n"
    assert shrunk("n: 1..2000000\ns: [ab]{n}", start, lambda rows: "b" in rows[1][0]) == "1\nb\n"


@pytest.mark.parametrize(
    ("start", "fails", "smallest"),
    [
        ("987654328 987654321 5", lambda a, b, c: a - b == 7 and a >= 1000, "1000 993 1"),
        ("900000014 900000007 900000000", lambda a, b, c: a - b == b - c == 7 < c, "22 15 8"),
        ("370370367 9 123456789", lambda a, b, c: a == 3 * c and c >= 50, "150 1 50"),
        ("400000000 600000000 3", lambda a, b, c: a + b == 10**9, "1 999999999 1"),
        ("765432100 765432101 3", lambda a, b, c: abs(a - b) == 1 and a > 98, "99 98 1"),
    ],
)
def test_coupled_values_fall_together(start, fails, smallest):
    shape = "a: 1..10^9, b: 1..10^9, c: 1..10^9"
    assert shrunk(shape, f"{start}\n", lambda rows: fails(*rows[0])) == f"{smallest}\n"


def test_a_string_whose_length_is_a_sum_is_cut_at_any_place():
    shape = "a: 0..99, b: 0..99\ns: [xy]{a+b}"
    start = f"30 32\n{'x' * 60}yy\n"

    def fails(rows):
        a, b = rows[0]
        return a > 0 and b > 0 and rows[1][0].endswith("xyy")

    assert shrunk(shape, start, fails) == "2 1\nxyy\n"


@pytest.mark.parametrize(
    ("shape", "head"),
    [
        ("s: [a-z]{1..99}", ""),
        ("n: 1..99\ns: [a-z]{n}", "62\n"),
        ("a: 0..99, b: 0..99\ns: [a-z]{a+b}", "31 31\n"),
    ],
)
def test_a_string_stays_nearly_a_palindrome(shape, head):
    half = "".join(random.Random(1).choices("bcdefgh", k=15))
    start = f"{head}{half}x{half}{half[::-1]}y{half[::-1]}\n"

    def fails(rows):
        word = rows[-1][0]
        unequal = sum(a != b for a, b in zip(word, reversed(word), strict=True))
        return unequal == 2 and len(word) >= 6 and word[0] == word[-1] and word[2] == word[-3]

    assert shrunk(shape, start, fails).split()[-1] == "aaaaba"


def test_a_value_that_has_reached_zero_with_one_partner_is_left_alone():
    shape = "a: 0..999, b: 0..999, c: 0..999"
    assert (
        shrunk(shape, "500 507 8\n", lambda rows: rows[0][1] - rows[0][0] == 7 < rows[0][2])
        == "0 7 8\n"
    )


def test_a_long_list_that_must_stay_long_is_lowered_in_runs():
    """The array of 300 is too short, but only where a value over 900 comes last."""
    calls = []
    start = text([301], [*random.Random(1).choices(range(1, 901), k=300), 950])

    def fails(rows):
        calls.append(1)
        return rows[0][0] > 300 and rows[1][-1] > 900 >= max(rows[1][:-1])

    assert shrunk("n: 301..301\na[n]: 1..999", start, fails) == text([301], [*[1] * 300, 901])
    assert len(calls) < 100
