"""The repeats that could come next in a layout, with the statement's variables in their rounds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from judge.shapes.formula.expressions import Node
from judge.shapes.formula.formulas import Origin
from judge.shapes.infer.drafts import Draft, Head, Step
from judge.shapes.infer.layouts import rows_of_one_line
from judge.shapes.infer.repeat_heads import COUNTED_COST
from judge.shapes.infer.seen_lines import SeenLine
from judge.shapes.inputs.parser import Cursor
from judge.shapes.model import Body, Either, Field, Line, Mismatch, Words, exactly, numbered_rows
from judge.statements.counts import formula_of_numbers
from judge.statements.layout import costs
from judge.statements.layout.expected import Expected
from judge.statements.layout.lines import field_for
from judge.statements.parse.symbols import Symbol, symbols_in
from judge.statements.variables import Format, Rows

MAX_DEPTH = 3  # Tests, blocks within them, and the rows of those.
ROWS_SEEN = 40  # Of each example, to tell what its queries are.
NEAR_LINES = 4  # A kind of query that no example has is listed this near to one that some has.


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


def _query_rows(draft: Draft, expected: Expected, head: Head, rows: Rows) -> Iterator[Step]:
    pairs = zip(draft.places, head.lengths, strict=True)
    lines = [line for place, count in pairs for line in place.next_lines(min(count, ROWS_SEEN))]
    if queries := _queries(lines, expected.formats):
        names = {name for each in queries for name in each.names}
        left = [v for v in expected.waiting if v.name not in names and rows not in v.rows]
        either = Either(tuple(map(_branch, queries)))
        yield Step(0, partial(draft.plus, head.repeat((either,)), expected.leaving(left)))


def _unseen_rows(draft: Draft, expected: Expected, head: Head, rows: Rows) -> Iterator[Step]:
    """The first test may have no rows, as a tree of one vertex has not. Later ones check them."""
    own = [each for each in expected.waiting if rows in each.rows]
    group = [each for each in own if each.is_sure]
    if draft.opened and group and not any(each.is_list for each in group):
        line = Line(tuple(map(field_for, group)))
        left = [each for each in expected.waiting if each not in own]
        yield Step(0, partial(draft.plus, head.repeat((line,)), expected.leaving(left)))


def _stated_count(expected: Expected) -> Node | None:
    return expected.next_rows.count if expected.next_rows else expected.first.count


def _is_repeat_expected(expected: Expected) -> bool:
    return bool(expected.next_rows or expected.first.is_list or expected.first.subscripts)


def _bodies(draft: Draft, expected: Expected, head: Head) -> Iterator[Step]:
    follows_one_number = len(draft.all_numbers) == len(draft.body) == 1 and not draft.opened
    are_tests = not _is_repeat_expected(expected) and (follows_one_number or not draft.body)
    rows = expected.next_rows or Rows(_stated_count(expected), are_tests)
    if not any(head.lengths):
        yield from _unseen_rows(draft, expected, head, rows)
        return
    count = expected.first.count
    if head.until is None and count and Symbol("i") in symbols_in(count):
        head = head._replace(row_number=numbered_rows("i", 1, head.times.low).index)
    if draft.depth < MAX_DEPTH and expected.waiting:
        inner = replace(expected, entered=(*expected.entered, rows))
        yield Step(0, partial(draft.first_round, head, inner))
    if expected.formats:
        yield Step(0, partial(_query_rows, draft, expected, head, rows))


def stated_repeat(draft: Draft, expected: Expected) -> Iterator[Step]:
    count = _stated_count(expected)
    if not count or not (formula := formula_of_numbers(count, draft.all_numbers)):
        return
    with suppress(Mismatch):
        rounds = [Cursor(place.text).length(formula, place.known) for place in draft.places]
        pairs = zip(rounds, draft.places, strict=True)
        if all(count <= place.lines_left + 1 for count, place in pairs):
            head = Head(0, exactly(formula), None, rounds)
            cost = 0 if _is_repeat_expected(expected) else costs.UNHINTED_REPEAT
            yield Step(cost, partial(_bodies, draft, expected, head))
            if any(rounds):
                yield Step(cost + costs.UNNAMED_ROWS, partial(rows_of_one_line, draft, head))


def guessed_repeat(draft: Draft, expected: Expected, head: Head) -> Iterator[Step]:
    count = _stated_count(expected)
    has_other_count = count and formula_of_numbers(count, draft.all_numbers)
    cost = head.cost + (costs.OTHER_LENGTH - COUNTED_COST if has_other_count else 0)
    cost += 0 if _is_repeat_expected(expected) else costs.UNHINTED_REPEAT
    yield Step(cost, partial(_bodies, draft, expected, head))
