"""The repeats that could come next in a layout."""

from collections.abc import Iterator, Sequence
from functools import partial

from judge.shapes.formula.formulas import Origin
from judge.shapes.infer.drafts import Position
from judge.shapes.infer.lines import FREE, lines_for
from judge.shapes.infer.repeat_heads import SENTINEL
from judge.shapes.infer.seen_lines import Context, SeenLine
from judge.shapes.inputs.parser import Cursor
from judge.shapes.model import (
    Body,
    Either,
    Field,
    Line,
    Mismatch,
    Words,
    numbered_rows,
)
from judge.statements.layout import costs
from judge.statements.layout.lines import field_for
from judge.statements.layout.state import NUMBERS_TRIED, Head, State, Step, lengths_for
from judge.statements.parse.symbols import Symbol, symbols_in
from judge.statements.variables import Format, Rows, Variable

MAX_DEPTH = 3  # Tests, blocks within them, and the rows of those.
ROWS_SEEN = 40  # Of each example, to tell what its queries are.
NEAR_LINES = 4  # A kind of query that no example has is listed this near to one that some has.


def repeat_heads(state: State) -> Iterator[Head]:
    first = state.waiting[0] if state.waiting else Variable("")
    hinted = next((rows for rows in first.rows if rows not in state.entered), None)
    hint = hinted.count if hinted else first.count
    is_expected = bool(hinted or first.is_list or first.subscripts)
    are_tests = len(state.numbers) == len(state.body) == 1 and not is_expected and not state.opened
    is_numbered = first.count and Symbol("i") in symbols_in(first.count)
    for cost, times in lengths_for(hint, state.numbers):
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


def most_rounds(place: Position, head: Head) -> int:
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
    word = Field("", Words((kind.word,), Origin.STATEMENT))
    return (Line((word, *(Field(name, Words(())) for name in kind.names))),)


def _opened(state: State, head: Head, places: list[Position]) -> State:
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
        line = Line(tuple(map(field_for, group)))
        left = tuple(each for each in state.waiting if each not in own)
        yield Step(0, partial(state.plus, head.repeat((line,)), left))


def repeat_steps(
    state: State, head: Head, rounds: list[int], formats: Sequence[Format]
) -> Iterator[Step]:
    pairs = [(place, count) for place, count in zip(state.places, rounds, strict=True) if count > 0]
    if not pairs:
        yield from _unseen_rows(state, head)
        return
    if len(state.entered) < MAX_DEPTH:
        yield Step(0, partial(_opened, state, head, [place for place, _ in pairs]))
    rows = [row for place, count in pairs for row in place.next_lines(min(count, ROWS_SEEN))]
    if queries := _queries(rows, formats):
        names = {name for each in queries for name in each.names}
        left = (v for v in state.waiting if v.name not in names and head.rows not in v.rows)
        either = Either(tuple(map(_branch, queries)))
        yield Step(0, partial(state.plus, head.repeat((either,)), tuple(left)))
    yield Step(costs.UNNAMED_LINE, partial(_unnamed_rows, state, head, rows))
