"""The lines that could come next in a layout."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import starmap

from judge.shapes.infer.drafts import Draft, Step
from judge.shapes.infer.lengths import value_of
from judge.shapes.infer.lines import FREE
from judge.shapes.infer.seen_lines import COUNT
from judge.shapes.model import (
    Field,
    Letters,
    Line,
    Range,
    Words,
    exactly,
)
from judge.shapes.tables import Outer
from judge.statements.counts import formula_of_numbers
from judge.statements.layout import costs
from judge.statements.layout.expected import Expected, lengths_for
from judge.statements.variables import Variable

MAX_PER_LINE = 16  # Variables. More would be written as a list.
FIELDS_KEPT = 256  # More than any statement has.
LONG_WORD = 3  # A word of so many letters could well be a list whose items stand together.


@lru_cache(maxsize=FIELDS_KEPT)
def _shared_field(variable: Variable) -> Field:
    """All drafts share it, so that the lengths that it could give are compiled only once."""
    return field_for(variable)


def field_for(variable: Variable, count: Range | None = None) -> Field:
    return Field(variable.name, Letters("a", FREE) if variable.is_string else Words(()), count)


def _single(variable: Variable, place: int, draft: Draft) -> Field:
    """A list whose items stand together, as in `X_1X_2X_3X_4`, is a string even if of digits."""
    formula = variable.count and formula_of_numbers(variable.count, draft.all_numbers)
    if variable.is_list and formula:
        rows = draft.next_lines()
        lengths = [_length_in(row.known, exactly(formula)) for row in rows]
        if lengths == [len(row.words[place]) for row in rows] and set(lengths) != {1}:
            return Field(variable.name, Letters("a", FREE))
    return _shared_field(variable)


def _with_a_list(
    draft: Draft, expected: Expected, group: Sequence[Variable], place: int
) -> Iterator[tuple[float, Line]]:
    """The line on which one of the variables is a list."""
    fields = list(map(_shared_field, group))
    variable = group[place]
    numbers = [
        *draft.all_numbers,
        *(each for each in fields[:place] if isinstance(each.kind, Words)),
    ]
    hint = variable.count or next(
        (r.count for r in variable.rows if r not in expected.entered), None
    )
    lengths = list(lengths_for(hint, numbers))
    if place == len(group) - 1:
        lengths.append((costs.FREE_LENGTH, FREE))
    first = draft.places[0].next_line()
    known = first.known | dict(zip(fields[:place], first.words, strict=False))
    for cost, length in lengths:
        if length is FREE or _length_in(known, length) == len(first.words) - len(group) + 1:
            line = Line((*fields[:place], field_for(variable, length), *fields[place + 1 :]))
            yield cost + costs.of_list(variable), line


def _length_in(known: Outer, length: Range) -> int | None:
    words = [known.get(field, "") for field in length.fields]
    return value_of(length.low, list(map(int, words))) if all(map(COUNT.fullmatch, words)) else None


def _lines_of(
    draft: Draft, expected: Expected, group: Sequence[Variable]
) -> Iterator[tuple[float, Line]]:
    rows = draft.next_lines()
    widths = {len(row.words) for row in rows}
    entered = expected.entered
    is_long = any(len(word) >= LONG_WORD for row in rows for word in row.words[-1:])
    singles = [costs.of_single(variable, entered, is_long_word=is_long) for variable in group]
    if widths == {len(group)}:
        fields = [_single(each, place, draft) for place, each in enumerate(group)]
        columns = zip(group, zip(*(row.words for row in rows), strict=True), strict=True)
        yield sum(singles) + sum(starmap(costs.of_words, columns)), Line(tuple(fields))
    if group[-1].is_string and max(widths) > len(group):
        text = Field(group[-1].name, Letters(" ", FREE))
        yield sum(singles) + costs.TEXT_WITH_SPACES, Line((*map(field_for, group[:-1]), text))
    for place in range(len(group)):
        others = sum(singles) - singles[place]
        is_likely = group[place].is_list or group[place].subscripts or place == len(group) - 1
        if is_likely and others < costs.LIST_AS_SINGLE:
            yield from (
                (cost + others, line) for cost, line in _with_a_list(draft, expected, group, place)
            )


def _line_groups(
    expected: Expected,
) -> Iterator[tuple[float, list[Variable], tuple[Variable, ...]]]:
    """The variables that the next line could have, and those that are then left."""
    most = min(len(expected.waiting), MAX_PER_LINE)
    for end in range(1, most + 1):
        taken = expected.waiting[:end]
        left = expected.waiting[end:]
        sure = [each for each in taken if each.is_sure or each is taken[0] or each is taken[-1]]
        for group in [list(taken), *([sure] if len(sure) < end else [])]:
            cost = costs.SKIPPED_MENTION * (end - len(group))
            cost += sum(costs.JOINED_LINES for each in group[1:] if each.starts_line)
            cost += max(costs.of_place(each, expected.entered) for each in group)
            if left and not left[0].starts_line and left[0].is_sure:
                cost += costs.BROKEN_LINE
            if cost < 2 * costs.SKIPPED + len(group):
                yield cost, group, left


def _named_lines(
    draft: Draft, expected: Expected, group: Sequence[Variable], left: Sequence[Variable]
) -> Iterator[Step]:
    for cost, line in _lines_of(draft, expected, group):
        yield Step(cost, partial(draft.plus, line, expected.leaving(left)))


def line_steps(draft: Draft, expected: Expected) -> Iterator[Step]:
    for cost, group, left in _line_groups(expected):
        yield Step(cost, partial(_named_lines, draft, expected, group, left))
