"""Finding the cheapest layout that explains every example, by a best-first search.

A layout is a shape without bounds or rules. The search adds one statement at a time, and follows
a cursor in each example. A repeat of several lines is guessed from its first round, and is tried
on the other rounds when it is closed. A statement's hints add steps of their own, and make the
others dearer.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from judge.shapes.infer.drafts import NO_HINTS, READS_FOR_A_LOOK, Draft, Head, Hints, Position, Step
from judge.shapes.infer.lines import lines_for
from judge.shapes.infer.list_lines import LIST_COST
from judge.shapes.infer.repeat_heads import COUNTED_COST, RARE_HEAD_COST, rare_heads, usual_heads
from judge.shapes.infer.triangles import triangles
from judge.shapes.inputs.parser import Text
from judge.shapes.model import ONCE, Mismatch, Repeat
from judge.shapes.tables import Table

MAX_COST = 32  # A dearer layout would be forced on the examples, and not found in them.
MAX_DEPTH = 2  # Of repeats of several lines: tests, and blocks within them.
# These limits keep a search that finds nothing to a second or two.
MAX_WAITING_STEPS = 10_000
COST_DIGITS = 2  # Sums are rounded, so that equal costs are equal.
SPARE_READS = 40_000  # Of lines, beyond one look at each.
SPARE_READS_PER_TEXT = 600

CHEAPEST_LINE = LIST_COST  # The rows of a repeat cost at least this, whatever they turn out to be.
TESTS_COST = 1  # For rounds of several lines that are counted by the input's one first number.
BLOCK_COST = 3.5  # For any other such rounds.
ROWS_SEEN = 240  # Of a repeat in all examples together, to guess the line that they have.
MIN_ROWS_SEEN = 3  # In each example.
LINES_A_ROUND = 2  # At least, or it would be a repeat of one line.


def rows_of_one_line(draft: Draft, head: Head) -> Iterator[Step]:
    share = max(MIN_ROWS_SEEN, ROWS_SEEN // len(draft.places))
    pairs = zip(draft.places, head.lengths, strict=True)
    rows_by_place = [place.next_lines(min(length, share)) for place, length in pairs]
    rows = list(itertools.chain.from_iterable(rows_by_place))
    for cost, line in lines_for(rows, draft.context(head)):
        yield Step(cost - CHEAPEST_LINE, partial(draft.plus, head.repeat((line,))))
    most_rows = max(head.lengths)
    longest = rows_by_place[head.lengths.index(most_rows)]
    for cost, triangle in triangles(longest, head.times, most_rows):
        yield Step(cost - CHEAPEST_LINE, partial(draft.plus, triangle))


def _may_have_rounds(draft: Draft, head: Head) -> bool:
    """Could this be a repeat of several lines?"""
    if draft.depth >= MAX_DEPTH:
        return False
    if head.until is not None:
        return True
    if head.times.low.offset != 0:
        return False
    pairs = zip(draft.places, head.lengths, strict=True)
    # The very last line may be an empty list that was left out.
    return all(LINES_A_ROUND * rounds <= place.lines_left + 1 for place, rounds in pairs)


def _cost_of_rounds(draft: Draft) -> float:
    follows_first_number = not draft.opened and len(draft.body) == len(draft.numbers) == 1
    return TESTS_COST if follows_first_number else BLOCK_COST


def _is_more_than_a_line(draft: Draft) -> bool:
    return len(draft.body) > 1 or any(isinstance(each, Repeat) for each in draft.body)


def _next_lines(draft: Draft) -> Iterator[Step]:
    for cost, line in lines_for(draft.next_lines(), draft.context()):
        yield Step(cost + draft.hints.unexplained_cost, partial(draft.plus, line))


def _repeats(draft: Draft, heads: Callable[[Draft], Iterator[Head]]) -> Iterator[Step]:
    for head in heads(draft):
        cost = head.cost + draft.hints.unexplained_cost
        yield Step(cost + CHEAPEST_LINE, partial(rows_of_one_line, draft, head))
        if _may_have_rounds(draft, head):
            yield Step(cost + _cost_of_rounds(draft), partial(draft.first_round, head))
        yield from draft.hints.rounds(draft, head)


def _put_off(least_cost: float, steps: Iterator[Step]) -> Step:
    """Steps that cost at least so much need not be listed until all cheaper ones have failed."""
    return Step(least_cost, lambda: (Step(cost - least_cost, take) for cost, take in steps))


def _steps_from(draft: Draft) -> Iterator[Step]:
    opened = draft.opened
    if opened and draft.body and (opened.may_have_one_line or _is_more_than_a_line(draft)):
        yield Step(0, partial(opened.closed, draft))
    if draft.is_at_end:
        if draft.body and not opened:
            yield Step(draft.hints.cost_of_ending, partial(replace, draft, is_complete=True))
        return
    yield from draft.hints.steps(draft)
    cheapest_body = 0 if draft.hints is not NO_HINTS else min(CHEAPEST_LINE, _cost_of_rounds(draft))
    yield _put_off(CHEAPEST_LINE + draft.hints.unexplained_cost, _next_lines(draft))
    yield _put_off(COUNTED_COST + cheapest_body, _repeats(draft, usual_heads))
    yield _put_off(RARE_HEAD_COST + cheapest_body, _repeats(draft, rare_heads))


class _Search:
    def __init__(self, texts: Sequence[Text], hints: Hints) -> None:
        self.texts = texts
        self.hints = hints
        self.max_cost = MAX_COST + hints.cost_of_ending
        self.followed: set[object] = set()
        self.max_reads = SPARE_READS
        for text in texts:
            self.max_reads += READS_FOR_A_LOOK * len(text.lines) + SPARE_READS_PER_TEXT
        self.order = itertools.count()  # Of steps that cost the same, the earlier is taken first.
        self.waiting: list[tuple[float, int, Step]] = []

    def _add(self, cost_so_far: float, step: Step) -> None:
        cost = round(cost_so_far + step.cost, COST_DIGITS)
        if cost <= self.max_cost:
            heapq.heappush(self.waiting, (cost, next(self.order), step))

    def _can_go_on(self) -> bool:
        reads = sum(text.lines_read for text in self.texts)
        return 0 < len(self.waiting) <= MAX_WAITING_STEPS and reads <= self.max_reads

    def _take_cheapest(self) -> Draft | None:
        """Returns the draft that the step gives, if that explains all of every example."""
        cost, _, step = heapq.heappop(self.waiting)
        found = step.take()
        if isinstance(found, Draft):
            if found.is_complete:
                return found
            key = found.hints.key(found)
            if key in self.followed:
                return None
            self.followed.add(key)
            found = _steps_from(found)
        for further in found:
            self._add(cost, further)
        return None

    def run(self) -> Draft | None:
        start = Draft([Position(text, 0, {}) for text in self.texts], hints=self.hints)
        self._add(0, Step(0, lambda: start))
        for _ in range(self.hints.max_steps):
            if not self._can_go_on():
                break
            with suppress(Mismatch):
                if whole := self._take_cheapest():
                    return whole
        return None


def find_layout(
    texts: Sequence[Text], hints: Hints = NO_HINTS
) -> tuple[Repeat, list[Table]] | None:
    """A layout, and the words of each text in it. The smallest texts should come first."""
    whole = _Search(texts, hints).run()
    if not whole:
        return None
    top = Repeat(ONCE, whole.body)
    return top, [{part: [place.known.get(part)] for part in top.parts} for place in whole.places]
