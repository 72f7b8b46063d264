"""Finding the cheapest layout that explains every example, by a best-first search.

A layout is a shape without bounds or rules. The search adds one statement at a time, and follows
a cursor in each example. A repeat of several lines is guessed from its first round, and is tried
on the other rounds when it is closed.
"""

import heapq
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from judge.shapes.formulas import constant
from judge.shapes.infer.lengths import Length, lengths_from
from judge.shapes.infer.lines import FREE, Row, lines_for
from judge.shapes.input_parser import Cursor, Text
from judge.shapes.model import (
    ONCE,
    Field,
    Line,
    Mismatch,
    Range,
    Repeat,
    Statement,
    exactly,
)
from judge.shapes.tables import Outer, Table

MOST_COST, MOST_DEPTH, MOST_STEPS = 32, 2, 1000
MOST_LINES_READ = 40_000  # Beyond reading each example three times.
CHEAPEST = 1.4  # Of any line.
ROWS_SEEN = 60  # Of each repeat, to guess the line that they have.
COSTS = {"repeat": 1, "tests": 1, "block": 3.5, "sentinel": 2.5, "fixed": 9, "end": 10}
COUNT = re.compile(r"[0-9]{1,9}")
SENTINEL = re.compile(r"(?i)(0|-1)( \1)*|[#*.$]+|end\w*|stop|quit|exit")


class Place(NamedTuple):
    text: Text
    at: int
    row: Outer

    def after(self, statement: Statement) -> "Place":
        cursor, row = Cursor(self.text, self.at), dict(self.row)
        cursor.read([statement], row)
        return Place(self.text, cursor.at, row)

    def rows(self, count: int) -> list[Row]:
        last = min(self.at + count, len(self.text.lines))
        self.text.lines_read += 3 * (last - self.at)  # Each is tried with many lengths.
        return [Row(self.text.words[at], self.row) for at in range(self.at, last)]


class Head(NamedTuple):
    """How a repeat could start here."""

    cost: float
    times: Range
    until: str | None
    lengths: list[int]  # At each place: its rounds, or the lines that are left for it.


def _counted_by(statement: Statement) -> Iterator[Field]:
    if isinstance(statement, Repeat):
        yield from statement.count.low.fields
        yield from (field for inner in statement.body for field in _counted_by(inner))
    elif isinstance(statement, Line):
        yield from (n for field in statement.fields if field.count for n in field.count.low.fields)


@dataclass(frozen=True)
class State:
    places: Sequence[Place]
    body: tuple[Statement, ...] = ()
    numbers: tuple[Field, ...] = ()  # Those that could be counts.
    used: frozenset[Field] = frozenset()
    opened: "tuple[State, Head] | None" = None  # The repeat that this body belongs to.
    depth: int = 0

    def plus(self, statement: Statement) -> "State":
        places = [place.after(statement) for place in self.places]
        own = statement.fields if isinstance(statement, Line) else ()
        numbers = [
            field
            for field in own
            if not field.count and all(COUNT.fullmatch(p.row[field]) for p in places)
        ]
        return replace(
            self,
            places=places,
            body=(*self.body, statement),
            numbers=(*self.numbers, *numbers)[-6:],
            used=self.used.union(_counted_by(statement)),
        )

    def counts(self) -> list[Length]:
        return lengths_from(self.numbers, self.used)


def _heads(state: State) -> Iterator[Head]:
    left = [place.text.end - place.at for place in state.places]
    for cost, formula in state.counts():
        with suppress(Mismatch):
            lengths = [Cursor(p.text).length(formula, p.row) for p in state.places]
            if any(lengths) and all(n <= most for n, most in zip(lengths, left, strict=True)):
                cost += 2 * (formula.offset is None)  # Two repeats in a row say more than 2*n.
                yield Head(COSTS["repeat"] + cost, exactly(formula), None, lengths)
    if state.opened or min(left) < 1:
        return
    last = {" ".join(place.text.words[place.text.end - 1]) for place in state.places}
    if len(last) == 1 and max(left) > 1 and SENTINEL.fullmatch(until := last.pop()):
        yield Head(COSTS["sentinel"], FREE, until, [each - 1 for each in left])
    if len(set(left)) == 1 and len(left) > 1 and 2 < left[0] <= 30:
        yield Head(COSTS["fixed"], exactly(constant(left[0])), None, left)
    if max(left) > 1:
        yield Head(COSTS["end"], FREE, "", left)


class Step(NamedTuple):
    """Work that waits for its turn. It gives a state, if that fits, or more steps."""

    cost: float
    take: Callable[[], "State | Iterator[Step]"]


def _opened(state: State, head: Head) -> State:
    places = [place for place, length in zip(state.places, head.lengths, strict=True) if length]
    used = state.used.union(head.times.low.fields)
    return State(places[:ROWS_SEEN], (), state.numbers, used, (state, head), state.depth + 1)


def _with_one_line(state: State, head: Head) -> Iterator[Step]:
    pairs = list(zip(state.places, head.lengths, strict=True))
    share = max(3, ROWS_SEEN * 4 // len(pairs))
    seen = [row for place, length in pairs for row in place.rows(min(length, share))]
    used = state.used.union(head.times.low.fields)
    for cost, line in lines_for(seen, state.numbers, used, head.times):
        yield Step(cost - CHEAPEST, partial(state.plus, Repeat(head.times, (line,), head.until)))


def _steps(state: State) -> Iterator[Step]:
    if state.opened and (state.body[1:] or any(isinstance(s, Repeat) for s in state.body)):
        outer, head = state.opened
        yield Step(0, partial(outer.plus, Repeat(head.times, state.body, head.until)))
    if all(place.at >= place.text.end for place in state.places):
        return
    next_lines = [(place.rows(1) or [Row([], place.row)])[0] for place in state.places]
    for cost, line in lines_for(next_lines, state.numbers, state.used):
        yield Step(cost, partial(state.plus, line))
    for head in _heads(state):
        yield Step(head.cost + CHEAPEST, partial(_with_one_line, state, head))
        is_plain = head.until is not None or head.times.low.offset == 0
        if state.depth < MOST_DEPTH and is_plain and _has_room_for_rounds(state, head):
            is_first = len(state.numbers) == len(state.body) == 1 and not state.opened
            yield Step(
                head.cost + COSTS["tests" if is_first else "block"], partial(_opened, state, head)
            )


def _has_room_for_rounds(state: State, head: Head) -> bool:
    """Each round of this repeat, and of that around it, needs two lines or more."""
    if head.until is not None:
        return True
    pairs = zip(state.places, head.lengths, strict=True)
    return all(2 * length <= place.text.end - place.at + 1 for place, length in pairs)


def find_layout(texts: Sequence[Text]) -> tuple[Repeat, list[Table]] | None:
    """A layout, and the words of each text in it. The smallest texts should come first."""
    order, start = itertools.count(), State([Place(text, 0, {}) for text in texts])
    queue = [(0.0, next(order), Step(0, lambda: start))]
    allowed = MOST_LINES_READ + sum(3 * len(text.lines) + 600 for text in texts)
    for _ in range(MOST_STEPS):
        if not 0 < len(queue) <= 5 * MOST_STEPS or sum(text.lines_read for text in texts) > allowed:
            break
        cost, _, step = heapq.heappop(queue)
        with suppress(Mismatch):
            if isinstance(found := step.take(), State):
                if (
                    found.body
                    and not found.opened
                    and all(p.at >= p.text.end for p in found.places)
                ):
                    top = Repeat(ONCE, found.body)
                    return top, [{x: [p.row.get(x)] for x in top.parts} for p in found.places]
                found = _steps(found)
            for each in found:
                if cost + each.cost <= MOST_COST:
                    heapq.heappush(queue, (cost + each.cost, next(order), each))
    return None
