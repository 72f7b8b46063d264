"""What holds for every shape, tried on generated ones. Each test is seeded."""

import re
from dataclasses import replace
from random import Random

import pytest

from judge.core.errors import InputError
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.families import FAMILIES, MIXED, families_for
from judge.shapes.generate.sizes import LARGEST, Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.inputs.checking import objection
from judge.shapes.model import Mismatch
from judge.shapes.syntax import shape_parser
from judge.shapes.syntax.shape_printer import text_of
from judge.stress.model import Candidate
from judge.stress.shrink.by_shape import by_shape
from judge.stress.shrink.shrinker import Shrinker

# In these forms, N is a single number, L a list of them, S a string or strings, and X any name.
RANGES = [
    *["1..6", "2..9", "0..4", "1..6", "1..9", "-5..5", "3", "1..10^18", "2?..5?", "-1.5..2.0"],
    *["1..N", "1..N", "1..N", "0..N-1", "N..9", "N+1..N", "1..N?", "N", "-N..N", "1..N*N"],
    *["1..N/N", "0..2^N", "1..len(X)", "min(L)..max(L)", "0..sum(L)", "1..min(N, 4)", "0..N%3"],
    *["1e-1..3", "1..9.", "0.5..N"],
]
LENGTHS = ["N", "N", "N", "N", "N-1", "N+1", "2*N", "N*N", "N/2", "3", "0", "len(S)"]
FREE_LENGTHS = ["1..4", "0..3", "1..N", "N..5", "2?..3?"]
ALPHABETS = ["[ab]", "[a-z]", "[01]", "[()]", "[.#SE]", "[a ]", "[ab]?"]
RULES = [
    *["distinct(X)", "distinct(L)", "distinct(X, X)", "sorted(X)", "reversed(X)", "balanced(S)"],
    *["permutation(L)", "parents(L)", "symmetric(X)", "zero_diagonal(X)", 'once(S, "SE")'],
    *["tree(L, L)", "connected(L, L)", "simple(L, L)", "acyclic(L, L)", "reachable(L, L, N)"],
    *["N != N", "N < N", "N*N <= 20", "N % N == 0", "prime(N)", "gcd(N, N) == 1", "S != S"],
    *["N <= N <= N or not N", "abs(N - N) > 1", "N / N < 3", "len(X) > 1", "max(L, N) > 2"],
    *["sum(L) <= 12", "sum(L) <= N", "sum(L) == N", "sum(L) >= 5", "sum(L*L) <= 40"],
    *["sum(len(X)) <= 9", "sum(L == 1) == 1", 'count(S, "a") >= 1', "sum(max(L, N)) < 30"],
    *["max(len(X)) < 4", "min(abs(L), N) < 3", "max(L) - min(L) < 3", "min(max(L, 2)) < 5"],
    *["L[i] < i", "L[i] < L[i+1]", "X[i] != X[i+1]", "L[1] == N", "L[N] > 1", "prime(L[i])"],
    *['S[i][1] == "a"', 'S[1] != "a"', "L[i][j] >= L[j][i]", "L[L[i]] != i", "len(S[i]) > i"],
    *["if N > 1 then N < 4 else N > 2", "if L[i] > 1 then L[i+1] < 3", "sum(L > N) >= 1"],
    *["forest(L, L)", "convex(L, L)", "polygon(L, L)", "no_three_collinear(L, L)"],
    *["disjoint(L, L)", "palindrome(X)", "is_power(N, 2)", "sum(L) + sum(L) <= 30"],
]
MARK = r"\b[NLSX]\b"
NAMES = "abcdefghklmnpqrstuvwxyz"  # The others are for places and the numbers of rows.


class ShapeWriter:
    """It knows only roughly what may be named where, so some of its shapes are refused."""

    def __init__(self, seed):
        self.rng = Random(seed)

    def _filled(self, forms, names):
        """One of the forms for which there are names."""
        names = names | {"X": [*names["N"], *names["L"], *names["S"]]}
        possible = [form for form in forms if all(names[k] for k in re.findall(MARK, form))]
        if not possible:
            return "1"
        return re.sub(MARK, lambda mark: self.rng.choice(names[mark[0]]), self.rng.choice(possible))

    def _field(self, names, *, is_last):
        rng = self.rng
        lengths = LENGTHS + FREE_LENGTHS if is_last else LENGTHS
        count = f"[{self._filled(lengths, names)}]" if rng.random() < 0.25 else ""
        (sort,) = rng.choices(["number", "string", "word"], [15, 4, 1])
        if sort == "number":
            kind = self._filled(RANGES, names)
        elif sort == "string":
            kind = f"{rng.choice(ALPHABETS)}{{{self._filled(LENGTHS + FREE_LENGTHS, names)}}}"
        else:
            kind = '"a" | "b"'
        name = rng.choice(NAMES)
        for known in names.values():
            known[:] = [each for each in known if each != name]
        names["S" if sort != "number" else "L" if count else "N"].append(name)
        return f"{name}{count}: {kind}"

    def _line(self, names):
        width = self.rng.choice([1, 1, 2, 2, 3])
        return ", ".join(self._field(names, is_last=i == width - 1) for i in range(width))

    def _inner(self, names, depth, index=()):
        inner = {"N": [*names["N"], *index], "L": [*names["L"]], "S": [*names["S"]]}
        return ["  " + line for line in self._block(inner, depth + 1)], inner

    def _repeat(self, names, depth):
        count = self._filled(LENGTHS, names)
        heads = [f"repeat {count}:", f"for o in 1..{count}:", 'repeat 0..4 times until "0":']
        (head,) = self.rng.choices(heads, [6, 2, 1])
        lines, inner = self._inner(names, depth, ["o"] if head.startswith("for") else [])
        names["L"] += [name for name in inner["N"] + inner["L"] if name not in [*names["N"], "o"]]
        names["S"] = inner["S"]
        return [head, *lines]

    def _either(self, names, depth):
        first, _ = self._inner(names, depth)
        second, _ = self._inner(names, depth)
        return ["either:", '  "1"', *first, "or:", '  "2"', *second]

    def _block(self, names, depth):
        lines = [self._line(names)]
        for _ in range(self.rng.randint(0, max(3 - depth, 0)) + (depth == 0)):
            (what,) = self.rng.choices(["line", "repeat", "either", "rule"], [3, 4, 0.5, 4])
            if what == "line":
                lines.append(self._line(names))
            elif what == "rule":
                lines.append("where " + self._filled(RULES, names))
            elif depth < 2:
                lines += (self._repeat if what == "repeat" else self._either)(names, depth)
        return lines

    def text(self):
        return "\n".join(self._block({"N": [], "L": [], "S": []}, 0)) + "\n"


def read_or_none(text):
    try:
        return shape_parser.read(text)
    except InputError as error:
        line = re.match(r"the shape, line (\d+): \S", str(error))
        assert line and 1 <= int(line[1]) <= text.count("\n") + 1
        return None


def drawn_from(shape, rng, count):
    families = [MIXED, MIXED, *families_for(shape)]
    for _ in range(count):
        scale = Scale(rng.choice([1, 2, 4, 7]), rng.choice([None, 3]), rng.random() < 0.3)
        try:
            yield draw_input(shape, rng, scale, rng.choice(families))
        except Mismatch:
            return


def damaged(content, rng):
    pieces = re.split(rb"(\s)", content)
    place = rng.randrange(len(pieces))
    pieces[place] = rng.choice([b"", b"0", b"1", b"2", b"-1", b"7", b"a", b"\n", b"1.5", b"9" * 30])
    return b"".join(pieces)


def shrunk(shape, content, fails):
    """Every candidate that the shrinker would run must fit the shape."""

    def still_failing(candidates):
        for each in candidates:
            assert objection(shape, each.input) is None, (text_of(shape), content, each.input)
            yield each if fails(each.input) else None

    shrinker = Shrinker(Candidate(content), still_failing, seconds=60)
    by_shape(shape, shrinker)
    return shrinker.best.input


def try_everything(shape, rng):
    """Returns whether an input could be drawn."""
    printed = shape_parser.read(text_of(replace(shape, written="")))
    inputs = list(drawn_from(shape, rng, 4))
    for content in inputs:
        assert objection(shape, content) is None, (shape.written, content)
        other = damaged(content, rng)
        assert bool(objection(shape, other)) == bool(objection(printed, other)), shape.written
    for content in drawn_from(without_guesses(shape), rng, 1 if inputs else 0):
        assert objection(shape, content) is None, (shape.written, content)
    if inputs:
        shrunk(shape, inputs[0], lambda content: len(content) * 2 > len(inputs[0]))
    return bool(inputs)


@pytest.mark.parametrize("first_seed", range(0, 200, 100))
def test_what_is_drawn_and_cut_fits_its_shape(first_seed):
    seeds = range(first_seed, first_seed + 100)
    shapes = filter(None, (read_or_none(ShapeWriter(seed).text()) for seed in seeds))
    were_drawn = [try_everything(shape, Random(first_seed)) for shape in shapes]
    assert sum(were_drawn) > 15


SCRAPS = [*'()[]{}"\\#?:,|-^. \n\t\0', "..", "9^9^9", "1e999", "0", "where ", "repeat ", "or:", "é"]


def mistyped(text, rng):
    start = rng.randrange(len(text))
    return text[:start] + rng.choice(SCRAPS) + text[start + rng.choice([0, 1, 3]) :]


def test_any_text_gives_a_shape_or_an_error_with_its_line():
    rng = Random(1)
    for seed in range(400):
        text = mistyped(ShapeWriter(seed).text(), rng)
        if shape := read_or_none(text):
            objection(shape, b"2 1\n1 2\n2\n")


@pytest.mark.parametrize("piece", ["(", "[", '"', " ", "\\", "1.", "a", "a[", "until ", "]{", "?"])
def test_a_very_long_line_is_read_or_refused(piece):
    for start in "", "n: ", "s: [", "repeat ", "n: 1..9\nwhere ":
        read_or_none(start + piece * 5000 + ":")


@pytest.mark.parametrize("bound", ["x", "x+x"])
def test_a_long_chain_of_bounds_is_read_or_refused(bound):
    read_or_none("repeat 2:\n x: 1..9\n" + f" x: 1..{bound}\n" * 1000 + "where permutation(x)")


def largest_is_at_least(wanted):
    return lambda content: max(map(int, content.split())) >= wanted


@pytest.mark.parametrize(
    ("text", "fails", "small"),
    [
        ("n: 2..30;for i in 1..n-1:;  a[n-i]: 1..999", largest_is_at_least(900), "2/900"),
        ("n: 2..30;for i in 1..n:;  a[i]: 1..999", largest_is_at_least(900), "2/1/1 900"),
        (
            'n: 3..20, m: 3..20;repeat n:;  g: [#.S]{m};where once(g, "S");where g[1][j] == "#"'
            ';where g[n][j] == "#";where g[i][1] == "#";where g[i][m] == "#"',
            lambda content: b"S" in content,
            "3 3/###/#S#/###",
        ),
        (
            "n: 2..30, m: 1..60;repeat m:;  u: 1..n, v: 1..n, w: 1..999;where reachable(u, v, 1)",
            largest_is_at_least(900),
            "2 2/1 1 900/1 2 1",
        ),
        (
            "s: [a-z]{1..99};t: [a-z]{len(s)}",
            lambda content: b"z" in content.split()[1],
            "a/z",
        ),
        (
            'q: 1..60;repeat q:;  either:;    "+", x: 1..999;  or:;    "-", x: 1..999'
            ';    where before("+", x) > before("-", x)',
            lambda content: b"-" in content,
            "2/+ 999/- 999",
        ),
        (
            "n: 3..30;repeat n:;  x: 0..99, y: 0..99;where convex(x, y)",
            largest_is_at_least(50),
            "3/0 0/50 0/0 1",
        ),
    ],
    ids=["triangle", "pyramid", "bordered grid", "reachable", "one length", "set", "convex"],
)
def test_shrinking_keeps_the_shape_and_ends_small(text, fails, small):
    shape = shape_parser.read(text.replace(";", "\n"))
    drawn = (draw_input(shape, Random(seed), LARGEST, FAMILIES[0]) for seed in range(5))
    results = [shrunk(shape, content, fails) for content in drawn if fails(content)]
    assert max(map(len, results)) <= len(small) + 1, results
