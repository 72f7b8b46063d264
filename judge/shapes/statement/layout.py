"""The layout that fits the examples and differs least from what the statement says.

It is a best-first search like that of `infer.layouts`, but each line takes the next few of the
statement's variables.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from judge.shapes.expressions import Node
from judge.shapes.formulas import Source
from judge.shapes.infer.drafts import Place
from judge.shapes.infer.lengths import lengths_from, value_of
from judge.shapes.infer.lines import FREE, lines_for
from judge.shapes.infer.repeat_heads import SENTINEL
from judge.shapes.infer.seen_lines import COUNT, Context, SeenLine
from judge.shapes.input_parser import Cursor, Text
from judge.shapes.model import (
    ONCE,
    Body,
    Either,
    Field,
    Letters,
    Line,
    Mismatch,
    Range,
    Repeat,
    Statement,
    Words,
    exactly,
    numbered_rows,
)
from judge.shapes.statement import layout_costs as costs
from judge.shapes.statement.binding import formula_of_numbers
from judge.shapes.statement.symbols import Symbol, symbols_in
from judge.shapes.statement.variables import Declarations, Format, Rows, Variable
from judge.shapes.tables import Outer

MOST_STEPS = 600
MOST_LINES_READ = 40_000
NUMBERS_TRIED = 4  # The last few may give a length of which the statement says nothing.
MOST_DEPTH = 3
MOST_ON_A_LINE = 16
ROWS_SEEN = 40  # Of each example, to tell what its queries are.
NEAR_LINES = 4  # A kind of query that no example has is listed this near to one that some has.
LONG_WORD = 3


class Head(NamedTuple):
    """How a repeat could start."""

    cost: float
    times: Range
    rows: Rows
    until: str | None = None
    row_number: Field | None = None  # The number of a row, if its length depends on that.

    def repeat(self, body: Body) -> Repeat:
        return Repeat(self.times, body, self.until, index=self.row_number)


@dataclass(frozen=True)
class State:
    places: Sequence[Place]
    waiting: tuple[Variable, ...]
    body: Body = ()
    numbers: tuple[Field, ...] = ()  # Those that could be counts.
    opened: "tuple[State, Head] | None" = None  # The repeat that this body belongs to.
    is_complete: bool = False

    @property
    def entered(self) -> tuple[Rows, ...]:
        return (*self.opened[0].entered, self.opened[1].rows) if self.opened else ()

    @property
    def is_at_end(self) -> bool:
        return all(place.at >= place.text.end for place in self.places)

    def next_rows(self) -> list[SeenLine]:
        return [place.next_line() for place in self.places]

    def plus(self, statement: Statement, waiting: tuple[Variable, ...]) -> "State":
        """Raises Mismatch if the statement does not fit."""
        places = [place.after(statement) for place in self.places]
        own = statement.fields if isinstance(statement, Line) else ()
        singles = [field for field in own if not field.count and isinstance(field.kind, Words)]
        numbers = [f for f in singles if all(COUNT.fullmatch(place.known[f]) for place in places)]
        body = (*self.body, statement)
        return State(places, waiting, body, (*self.numbers, *numbers), self.opened)


class Step(NamedTuple):
    """Work that waits for its turn. It gives a state, if that fits, or more steps."""

    cost: float
    take: Callable[[], "State | Iterator[Step]"]


def _lengths(hint: Node | None, numbers: Sequence[Field]) -> Iterator[tuple[float, Range]]:
    formula = formula_of_numbers(hint, numbers) if hint else None
    if formula:
        yield 0, exactly(formula)
    doubt = costs.OTHER_LENGTH if formula else costs.UNHINTED_LENGTH
    for cost, guess in lengths_from(numbers[-NUMBERS_TRIED:], ()):
        yield doubt + cost, exactly(guess)


def _field(variable: Variable, count: Range | None = None) -> Field:
    return Field(variable.name, Letters("a", FREE) if variable.is_string else Words(()), count)


def _single(variable: Variable, place: int, state: State) -> Field:
    """A list whose items stand together, as in `X_1X_2X_3X_4`, is a string even if of digits."""
    formula = variable.count and formula_of_numbers(variable.count, state.numbers)
    if variable.is_list and formula:
        rows = state.next_rows()
        lengths = [_length_in(row.known, exactly(formula)) for row in rows]
        if lengths == [len(row.words[place]) for row in rows] and set(lengths) != {1}:
            return Field(variable.name, Letters("a", FREE))
    return _field(variable)


def _with_a_list(
    state: State, group: Sequence[Variable], place: int
) -> Iterator[tuple[float, Line]]:
    """The line on which one of the variables is a list."""
    fields = [_field(variable) for variable in group]
    variable = group[place]
    numbers = [*state.numbers, *(each for each in fields[:place] if isinstance(each.kind, Words))]
    hint = variable.count or next((r.count for r in variable.rows if r not in state.entered), None)
    lengths = list(_lengths(hint, numbers))
    if place == len(group) - 1:
        lengths.append((costs.FREE_LENGTH, FREE))
    first = state.places[0].next_line()
    known = first.known | dict(zip(fields[:place], first.words, strict=False))
    for cost, length in lengths:
        if length is FREE or _length_in(known, length) == len(first.words) - len(group) + 1:
            line = Line((*fields[:place], _field(variable, length), *fields[place + 1 :]))
            yield cost + costs.of_list(variable), line


def _length_in(known: Outer, length: Range) -> int | None:
    words = [known.get(field, "") for field in length.fields]
    return value_of(length.low, list(map(int, words))) if all(map(COUNT.fullmatch, words)) else None


def _lines_of(state: State, group: Sequence[Variable]) -> Iterator[tuple[float, Line]]:
    rows = state.next_rows()
    widths = {len(row.words) for row in rows}
    entered = state.entered
    is_long = any(len(word) >= LONG_WORD for row in rows for word in row.words[-1:])
    singles = [costs.of_single(variable, entered, is_long_word=is_long) for variable in group]
    if widths == {len(group)}:
        fields = [_single(each, place, state) for place, each in enumerate(group)]
        yield sum(singles), Line(tuple(fields))
    if group[-1].is_string and max(widths) > len(group):
        text = Field(group[-1].name, Letters(" ", FREE))
        yield sum(singles) + costs.TEXT_WITH_SPACES, Line((*map(_field, group[:-1]), text))
    for place in range(len(group)):
        others = sum(singles) - singles[place]
        is_likely = group[place].is_list or group[place].subscripts or place == len(group) - 1
        if is_likely and others < costs.LIST_AS_SINGLE:
            yield from ((cost + others, line) for cost, line in _with_a_list(state, group, place))


def _groups(state: State) -> Iterator[tuple[float, list[Variable], tuple[Variable, ...]]]:
    """The variables that the next line could have, and those that are then left."""
    most = min(len(state.waiting), MOST_ON_A_LINE)
    for end in range(1, most + 1):
        taken = state.waiting[:end]
        left = state.waiting[end:]
        sure = [each for each in taken if each.is_sure or each is taken[0] or each is taken[-1]]
        for group in [list(taken), *([sure] if len(sure) < end else [])]:
            cost = costs.SKIPPED_MENTION * (end - len(group))
            cost += sum(costs.JOINED_LINES for each in group[1:] if each.starts_line)
            cost += max(costs.of_place(each, state.entered) for each in group)
            if left and not left[0].starts_line and left[0].is_sure:
                cost += costs.BROKEN_LINE
            if cost < 2 * costs.SKIPPED + len(group):
                yield cost, group, left


def _named_lines(
    state: State, group: Sequence[Variable], left: tuple[Variable, ...]
) -> Iterator[Step]:
    for cost, line in _lines_of(state, group):
        yield Step(cost, partial(state.plus, line, left))


def _unnamed_lines(state: State) -> Iterator[Step]:
    for cost, line in lines_for(state.next_rows(), Context(state.numbers[-NUMBERS_TRIED:], ())):
        yield Step(cost, partial(state.plus, line, state.waiting))


def _heads(state: State) -> Iterator[Head]:
    first = state.waiting[0] if state.waiting else Variable("")
    hinted = next((rows for rows in first.rows if rows not in state.entered), None)
    hint = hinted.count if hinted else first.count
    is_expected = bool(hinted or first.is_list or first.subscripts)
    are_tests = len(state.numbers) == len(state.body) == 1 and not is_expected and not state.opened
    is_numbered = first.count and Symbol("i") in symbols_in(first.count)
    for cost, times in _lengths(hint, state.numbers):
        index = numbered_rows("i", 1, times.low).index if is_numbered else None
        cost += 0 if is_expected else costs.UNHINTED_REPEAT
        yield Head(cost, times, hinted or Rows(hint, are_tests), row_number=index)
    if state.opened:
        return
    last = {" ".join(place.text.words[place.text.end - 1]) for place in state.places}
    rows = hinted or Rows(None, are_tests=not state.body)
    if len(last) == 1 and SENTINEL.fullmatch(until := last.pop()):
        yield Head(costs.UNTIL_SENTINEL, FREE, rows, until)
    yield Head(costs.UNTIL_END, FREE, rows, "")


def _rounds(place: Place, head: Head) -> int:
    """At most; a repeat without a count may have all the lines that are left."""
    left = place.text.end - place.at
    if head.until is not None:
        return left - 1 if head.until else left
    rounds = Cursor(place.text).length(head.times.low, place.known)
    if rounds > left + 1:
        raise Mismatch("the input is too short for the repeat")
    return rounds


def _queries(rows: Sequence[SeenLine], formats: Sequence[Format]) -> list[Format]:
    """The formats, if they explain all of these rows."""
    widths = {each.word: 1 + len(each.names) for each in formats}
    if not all(row.words and widths.get(row.words[0]) == len(row.words) for row in rows):
        return []
    words = {row.words[0] for row in rows}
    seen = [each for each in formats if each.word in words]

    def is_like_those(other: Format) -> bool:
        is_near = any(abs(other.sentence.line - each.sentence.line) <= NEAR_LINES for each in seen)
        kinds = {(each.word.isdigit(), each.word.isalpha()) for each in (other, *seen)}
        return is_near and len(kinds) == 1 and bool(other.names) and other.word.isdigit()

    chosen = [each for each in formats if each in seen or is_like_those(each)]
    return chosen if len(chosen) > 1 and any(each.names for each in chosen) else []


def _branch(kind: Format) -> Body:
    word = Field("", Words((kind.word,), Source.STATEMENT))
    return (Line((word, *(Field(name, Words(())) for name in kind.names))),)


def _opened(state: State, head: Head, places: list[Place]) -> State:
    numbers = state.numbers
    if head.row_number:
        numbers += (head.row_number,)
        places = [place._replace(known=place.known | {head.row_number: "1"}) for place in places]
    return State(places, state.waiting, (), numbers, (state, head))


def _unnamed_rows(state: State, head: Head, rows: Sequence[SeenLine]) -> Iterator[Step]:
    for cost, line in lines_for(rows, Context(state.numbers[-NUMBERS_TRIED:], (), head.times)):
        yield Step(cost, partial(state.plus, head.repeat((line,)), state.waiting))


def _unseen_rows(state: State, head: Head) -> Iterator[Step]:
    """The first test may have no rows, as a tree of one vertex has not. Later ones check them."""
    own = [each for each in state.waiting if head.rows in each.rows]
    group = [each for each in own if each.is_sure]
    if state.opened and group and not any(each.is_list for each in group):
        line = Line(tuple(map(_field, group)))
        left = tuple(each for each in state.waiting if each not in own)
        yield Step(0, partial(state.plus, head.repeat((line,)), left))


def _repeat_steps(
    state: State, head: Head, rounds: list[int], formats: Sequence[Format]
) -> Iterator[Step]:
    pairs = [(place, count) for place, count in zip(state.places, rounds, strict=True) if count > 0]
    if not pairs:
        yield from _unseen_rows(state, head)
        return
    if len(state.entered) < MOST_DEPTH:
        yield Step(0, partial(_opened, state, head, [place for place, _ in pairs]))
    rows = [row for place, count in pairs for row in place.next_lines(min(count, ROWS_SEEN))]
    if queries := _queries(rows, formats):
        names = {name for each in queries for name in each.names}
        left = (v for v in state.waiting if v.name not in names and head.rows not in v.rows)
        either = Either(tuple(map(_branch, queries)))
        yield Step(0, partial(state.plus, head.repeat((either,)), tuple(left)))
    yield Step(costs.UNNAMED_LINE, partial(_unnamed_rows, state, head, rows))


def _steps(state: State, formats: Sequence[Format]) -> Iterator[Step]:
    if state.opened and state.body:
        outer, head = state.opened
        yield Step(0, partial(outer.plus, head.repeat(state.body), state.waiting))
    if state.is_at_end:
        if state.body and not state.opened:
            cost = sum(map(costs.of_skipping, state.waiting))
            yield Step(cost, partial(replace, state, is_complete=True))
        return
    if state.waiting:
        cost = costs.of_skipping(state.waiting[0])
        yield Step(cost, partial(replace, state, waiting=state.waiting[1:]))
    for cost, group, left in _groups(state):
        yield Step(cost, partial(_named_lines, state, group, left))
    yield Step(costs.UNNAMED_LINE, partial(_unnamed_lines, state))
    for head in _heads(state):
        with suppress(Mismatch):
            rounds = [_rounds(place, head) for place in state.places]
            yield Step(head.cost, partial(_repeat_steps, state, head, rounds, formats))


def _key(state: State) -> object:
    """States that are alike in this have the same future, so only the cheapest is followed."""
    places = tuple(place.at for place in state.places)
    names = tuple(field.name for field in state.numbers)
    inside = state.opened and (id(state.opened[1]), state.body)
    return places, state.waiting, names, inside, state.is_complete


def layout_for(declared: Declarations, examples: Sequence[bytes]) -> Repeat | None:
    """Its fields have the names of the variables, or none."""
    order = itertools.count()
    start = State([Place(Text(content), 0, {}) for content in examples], tuple(declared.variables))
    queue = [(0.0, next(order), Step(0, lambda: start))]
    followed: set[object] = set()
    most_cost = costs.MOST + costs.SKIPPED_MENTION * len(declared.variables)
    for _ in range(MOST_STEPS):
        if not queue or sum(place.text.lines_read for place in start.places) > MOST_LINES_READ:
            break
        cost, _, step = heapq.heappop(queue)
        with suppress(Mismatch):
            found = step.take()
            if isinstance(found, State):
                if found.is_complete:
                    return Repeat(ONCE, found.body)
                if _key(found) in followed:
                    continue
                followed.add(_key(found))
                found = _steps(found, declared.formats)
            for each in found:
                if cost + each.cost <= most_cost:
                    heapq.heappush(queue, (cost + each.cost, next(order), each))
    return None
