"""Make a failing input smaller. It needs a start, a test for "still fails", and some passes."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from judge.core.notes import Progress, no_progress
from judge.stress.candidate import Candidate
from judge.stress.outcome import Shrinking


class OutOfTime(Exception):
    pass


# For each candidate in turn: itself with its answer, if it is legal and fails in the same way.
# It may work on several at once.
StillFailing = Callable[[Iterable[Candidate]], Generator[Candidate | None, None, None]]
# Offers candidates to a shrinker. Returns False if it had no way to edit this input.
Pass = Callable[["Shrinker"], bool]


class Shrinker:
    """`best` fails at every moment, so the work can be cut off at any time."""

    def __init__(
        self,
        start: Candidate,
        still_failing: StillFailing,
        seconds: float,
        progress: Progress = no_progress,
    ) -> None:
        self.best, self.still_failing, self.progress = start, still_failing, progress
        self.deadline = time.monotonic() + seconds
        self.refused: set[int] = set()

    def check_time(self) -> None:
        self.progress("shrinking, bytes", len(self.best.input), 0)
        if time.monotonic() >= self.deadline:
            raise OutOfTime

    def is_smaller(self, content: bytes) -> bool:
        return (len(content), content) < (len(self.best.input), self.best.input)

    def first(self, offers: Iterable[Candidate | None]) -> int | None:
        """Make the first of these that still fails the best, and return its place among them.

        Results count in the order of the offers, so they do not depend on how many run at once.
        """
        asked, same = deque[tuple[int, int]](), list[tuple[int, Candidate]]()

        def new() -> Iterator[Candidate]:
            seen = set[int]()
            self.check_time()
            for place, each in enumerate(offers):
                if each and each.input == self.best.input:
                    same.append((place, replace(each, answer=self.best.answer)))
                    return
                key = hash(each.input) if each else 0
                if each and not each.fault and key not in self.refused and key not in seen:
                    seen.add(key)
                    asked.append((place, key))
                    yield each
                self.check_time()

        with closing(self.still_failing(new())) as results:
            for failing in results:
                self.check_time()  # After the deadline, runs are cancelled and mean nothing.
                place, key = asked.popleft()
                if failing:
                    self.best = failing
                    return place
                self.refused.add(key)
        if not same:
            return None
        place, self.best = same[0]
        return place

    def repeat(self, edit: Callable[[], object]) -> None:
        """Until the best input stays as it is."""
        before = None
        while before != self.best.input:
            before = self.best.input
            edit()

    def run(self, passes: Iterable[Pass]) -> Shrinking:
        try:
            could_edit = [each(self) for each in passes]
        except OutOfTime:
            return "cut short"
        return "finished" if any(could_edit) else "not possible"


def descend(value: int, simplest: int, first: Callable[[Sequence[int]], int | None]) -> None:
    """Move a number towards `simplest`: jump there or near it, or else bisect.

    `first` tries some values, and gives the place of the first that works.
    """
    sign, good, bad = 1 if value > simplest else -1, abs(value - simplest), 2
    if first([simplest + sign * distance for distance in range(min(good, 3))]) is not None:
        return
    while good - bad > 1:
        # The steps that a bisection takes for as long as none works.
        steps = [bad]
        while good - steps[-1] > 1:
            steps.append((good + steps[-1]) // 2)
        if (place := first([simplest + sign * distance for distance in steps[1:]])) is None:
            return
        bad, good = steps[place], steps[place + 1]
