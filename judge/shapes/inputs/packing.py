"""Putting many tests into one input, within the bound on their number and the limits on sums."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.shapes.inputs.printer import row_texts
from judge.shapes.model import ONCE, Mismatch, Range, Repeat, Shape
from judge.shapes.tables import Table, picked, rows


class Pack(NamedTuple):
    input: bytes
    tests: int
    largest_test: bytes  # As an input by itself.


def _number_of_tests(shape: Shape, tests: Repeat) -> Range:
    if not shape.top.fields:
        return tests.count
    (count,) = shape.top.fields
    assert isinstance(count.kind, Range)
    return count.kind


def _are_independent(shape: Shape, tests: Repeat) -> bool:
    """True if each test could be an input by itself."""
    head = set(shape.top.fields)
    rules = (rule for repeat in tests.all_repeats for rule in repeat.rules)
    if tests.index or len(head) > 1 or any(head.intersection(rule.fields) for rule in rules):
        return False
    bounds = _number_of_tests(shape, tests)
    return not bounds.fields and bounds.low.constant <= 1 < bounds.high.constant


def _has_too_short_answer(given: bytes, answer: bytes) -> bool:
    count = b"".join(given.split(maxsplit=1)[:1])
    return count.isdigit() and len(answer.split()) < float(count)


class Packing:
    """`test` is the shape of one test. An input that holds no tests is one test itself.

    The `solved` inputs and answers may show that rows which look like tests have no answer each.
    """

    def __init__(self, shape: Shape, solved: Iterable[tuple[bytes, bytes]] = ()) -> None:
        self.shape = shape
        self.test = shape
        self.max_tests = 1
        self._tests: Repeat | None = None
        if not shape.tests or not _are_independent(shape, shape.tests):
            return
        if shape.top.fields and any(_has_too_short_answer(*pair) for pair in solved):
            return
        self._tests = shape.tests
        self.test = Shape(Repeat(ONCE, shape.tests.body), shape.origin)
        self.max_tests = int(_number_of_tests(shape, shape.tests).high.constant)

    @property
    def has_tests(self) -> bool:
        return self._tests is not None

    def count_in(self, given: bytes) -> int:
        """Return the number of tests that an input says it has, or else 1."""
        if not self._tests or not self.shape.top.fields:
            return 1
        word = given.partition(b"\n")[0].strip()
        return int(word) if word.isdigit() and float(word) <= self.max_tests else 1

    def packs(self, table: Table, max_tests: int) -> Iterator[Pack]:
        """Yield inputs with the table's tests. One that the shape rejects alone is left out."""
        texts = row_texts(self.test.top, table) if rows(table) else []
        if not self._tests:
            yield from (Pack(given, 1, given) for given in map(_encoded, texts))
            return
        numbers = [number for number, text in enumerate(texts) if not self._ends_tests(text)]
        for start in range(0, len(numbers), max_tests):
            for part in self._within_rules(table, numbers[start : start + max_tests]):
                own = [texts[number] for number in part]
                yield Pack(self._input(own), len(own), self._input([max(own, key=len)]))

    def _ends_tests(self, text: str) -> bool:
        assert self._tests
        last_line = self._tests.until
        return last_line is not None and text.partition("\n")[0].split() == last_line.split()

    def _within_rules(self, table: Table, numbers: Sequence[int]) -> Iterator[Sequence[int]]:
        if self._satisfies_rules(table, numbers):
            yield numbers
        elif half := len(numbers) // 2:
            yield from self._within_rules(table, numbers[:half])
            yield from self._within_rules(table, numbers[half:])

    def _satisfies_rules(self, table: Table, numbers: Sequence[int]) -> bool:
        assert self._tests
        top = self.shape.top
        if not top.rules:
            return True
        whole: Table = {field: [len(numbers)] for field in top.fields}
        whole[self._tests] = [picked(table, numbers)]
        try:
            return not any(list(rule.broken_rows(whole, {})) for rule in top.rules)
        except Mismatch:
            return False

    def _input(self, texts: Sequence[str]) -> bytes:
        assert self._tests
        head = f"{len(texts)}\n" if self.shape.top.fields else ""
        last_line = f"{self._tests.until}\n" if self._tests.until else ""
        return _encoded(head + "".join(texts) + last_line)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
