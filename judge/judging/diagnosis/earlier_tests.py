"""Why a test fails after other tests, and not by itself: state is left, or input is unread."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from judge.judging.diagnosis.answer_parts import HEADING
from judge.judging.diagnosis.partial_runs import OutOfTime, PartialRuns

MAX_TESTS_BACK = 8  # So many of the tests before the failing one are each tried with it.
MAX_CUTS = 30  # At the ends of lines, and as many at the ends of words.
Words = list[bytes]


def _words(output: bytes) -> Words:
    """A heading such as "Case #3" differs with the test's place, and is left out."""
    return HEADING.sub(b"", output).split()


def _cut_short(test: bytes) -> Iterator[bytes]:
    """Yield the test without its last lines, and then without its last words."""
    for gap in rb"\n", rb" +":
        ends = [found.start() for found in re.finditer(gap, test.rstrip())]
        yield from (test[:end] + b"\n" for end in ends[:MAX_CUTS])


@dataclass(frozen=True)
class _Experiments:
    runs: PartialRuns
    number: int
    samples: Sequence[bytes]  # Tests that the program is known to get through.

    def _printed(self, *tests: bytes) -> Words | None:
        output = self.runs.output_for(tests)
        return None if output is None else _words(output)

    def _text(self, number: int) -> bytes:
        return self.runs.tests.text(number - 1, number)

    @cached_property
    def alone(self) -> Words | None:
        return self._printed(self._text(self.number))

    def depends_on_earlier(self) -> bool:
        before = self.runs.output_of_first(self.number - 1)
        if before is None or self.alone is None:
            return False
        after = self.runs.output_of_first(self.number)
        if after is not None and _words(after) == _words(before) + self.alone:
            return False
        return self._printed(self._text(self.number)) == self.alone  # Or it is merely random.

    def _leaves_alone(self, first: bytes, printed: Words, others: Sequence[bytes]) -> bool:
        """True if the other tests give their own output after the first, which prints this."""
        own = self._printed(*others)
        return own is not None and self._printed(first, *others) == printed + own

    def culprit(self) -> int | None:
        """Return the number of an earlier test that is enough to change the result."""
        for number in range(self.number - 1, 0, -1)[:MAX_TESTS_BACK]:
            printed = self._printed(self._text(number))
            failing = [self._text(self.number)]
            if printed is not None and not self._leaves_alone(self._text(number), printed, failing):
                return number
        return None

    def leaves_input_unread(self, number: int) -> bool:
        """True if all is well once the end of that test is taken away."""
        printed = self._printed(self._text(number)) or []
        failing = self._text(self.number)
        for start in _cut_short(self._text(number)):
            sequels = [[failing], [start, failing], *([self.samples] if self.samples else [])]
            if all(self._leaves_alone(start, printed, others) for others in sequels):
                return True
        return False


def cause_in_earlier_tests(
    runs: PartialRuns, number: int, answer: bytes | None, samples: Sequence[bytes]
) -> str:
    """`answer` is the part for that test, if it is known. Raises OutOfTime."""
    experiments = _Experiments(runs, number, samples)
    if number == 1 or not experiments.depends_on_earlier():
        return ""
    passes = answer is not None and experiments.alone == _words(answer)
    if runs.tests.may_be_items and answer is not None and not passes:
        return ""
    result = "passes" if passes else "gives another result"
    symptom = f"test {number} of {runs.tests.count} {result} by itself"
    culprit = None
    with suppress(OutOfTime):
        culprit = experiments.culprit()
        if culprit and experiments.leaves_input_unread(culprit):
            return f"{symptom}: test {culprit} leaves some of its input unread"
        return f"{symptom}: state is left from {f'test {culprit}' if culprit else 'earlier tests'}"
    return f"{symptom}: an earlier test leaves state behind, or input unread"
