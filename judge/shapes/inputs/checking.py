"""Do the values of an input keep to the bounds and rules of its shape?"""

import operator
from collections.abc import Callable, Collection, Iterator
from itertools import compress, count
from typing import Any

from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.inputs.parser import SHOWN_LETTERS, parse
from judge.shapes.model import Field, Letters, Mismatch, Part, Range, Repeat, Shape, Words
from judge.shapes.rules.rule import Rule
from judge.shapes.tables import Outer, Table, for_each, picked, size, values, within

Fault = tuple[int, str]  # A row, and what is wrong in it.
SHOWN_DIGITS = 40


def _place(line: int) -> str:
    return f"line {line} of the shape" if line else "the shape"


def _rows_where(test: Callable[[Any, Any], bool], own: list[Any], ends: list[Any]) -> Iterator[int]:
    return compress(count(), for_each(test, [own, ends]))


def _is_not_positive(value: Any, guessed_low: Any) -> bool:
    """A guess above zero still says that the value is positive."""
    return bool(value <= 0 < guessed_low)


def bound_values(end: Formula, own: list[Any], table: Table, outer: Outer) -> list[Any]:
    """A bound need have no value in a row that has nothing for it to bound."""
    try:
        return values(end, table, outer)
    except Mismatch:
        return [
            None if value is None else values(end, picked(table, [row]), outer)[0]
            for row, value in enumerate(own)
        ]


def _outside(
    bounds: Range, least: list[Any], most: list[Any], table: Table, outer: Outer
) -> Iterator[tuple[int, Any]]:
    """The rows in which the least or the most of some values is out of bounds, with that value."""
    is_too_low = _is_not_positive if bounds.low.is_guess else operator.lt
    for row in _rows_where(is_too_low, least, bound_values(bounds.low, least, table, outer)):
        yield row, least[row]
    if not bounds.high.is_guess:
        for row in _rows_where(operator.gt, most, bound_values(bounds.high, most, table, outer)):
            yield row, most[row]


def extremes(field: Field, column: list[Any]) -> tuple[list[Any], list[Any]]:
    """The least and the most in each row."""
    if not field.count:
        return column, column
    least = [min(items) if items else None for items in column]
    most = [max(items) if items else None for items in column]
    return least, most


def extreme_lengths(field: Field, column: list[Any]) -> tuple[list[Any], list[Any]]:
    """The lengths of the shortest and the longest string in each row."""
    measure: Callable[[Any], Any] = (lambda words: list(map(len, words))) if field.count else len
    return extremes(field, for_each(measure, [column]))


def _wrong_sizes(part: Part, bounds: Range, table: Table, outer: Outer) -> Iterator[Fault]:
    name = part.label if isinstance(part, Field) else "the repeat"
    sizes = for_each(size, [table[part]])
    for row, length in _outside(bounds, sizes, sizes, table, outer):
        yield row, f"{name} has length {length}; {_place(part.line)} says {bounds.text}"


def _wrong_numbers(field: Field, bounds: Range, table: Table, outer: Outer) -> Iterator[Fault]:
    for row, value in _outside(bounds, *extremes(field, table[field]), table, outer):
        shown = str(value)[:SHOWN_DIGITS]
        yield row, f"{field.name} is {shown}; {_place(field.line)} says {bounds.text}"


def _wrong_lengths(field: Field, bounds: Range, table: Table, outer: Outer) -> Iterator[Fault]:
    least, most = extreme_lengths(field, table[field])
    for row, length in _outside(bounds, least, most, table, outer):
        yield row, f"{field.name} has length {length}; {_place(field.line)} says {bounds.text}"
    if not field.is_text and 0 in least:
        yield from ((row, f"{field.name} is an empty string") for row in _zeros(least))


def _zeros(numbers: list[Any]) -> Iterator[int]:
    return (place for place, number in enumerate(numbers) if number == 0)


def _wrong_words(field: Field, kind: Letters | Words, table: Table) -> Iterator[Fault]:
    if kind.source is Origin.GUESS:
        return
    allowed = set(kind.choices if isinstance(kind, Words) else kind.alphabet)
    for row, value in enumerate(table[field]):
        if value is None:
            continue
        words = value if field.count else [value]
        pieces = words if isinstance(kind, Words) else "".join(words)
        if not allowed.issuperset(pieces):
            odd = next(piece for piece in pieces if piece not in allowed)[:SHOWN_LETTERS]
            yield row, f"{field.label} has {odd!r}, which {_place(field.line)} does not allow"


def _of_field(field: Field, table: Table, outer: Outer) -> Iterator[Fault]:
    if field.count:
        yield from _wrong_sizes(field, field.count, table, outer)
    if isinstance(field.kind, Range):
        yield from _wrong_numbers(field, field.kind, table, outer)
        return
    if isinstance(field.kind, Letters):
        yield from _wrong_lengths(field, field.kind.length, table, outer)
    yield from _wrong_words(field, field.kind, table)


def _of_repeat(
    repeat: Repeat, table: Table, outer: Outer, skipped: Collection[Rule]
) -> Iterator[Fault]:
    yield from _wrong_sizes(repeat, repeat.count, table, outer)
    for row, inner in enumerate(table[repeat]):
        if inner is None:
            continue
        if fault := next(faults(repeat, inner, within(table, row, outer), skipped), None):
            yield row, f"row {fault[0] + 1}: {fault[1]}"


def _of_rule(rule: Rule, table: Table, outer: Outer) -> Iterator[Fault]:
    for row in rule.broken_rows(table, outer):
        place = f", on {_place(rule.line)}," if rule.line else ""
        yield row, f"`{rule.text}`{place} does not hold"


def faults(
    repeat: Repeat, table: Table, outer: Outer, skipped: Collection[Rule]
) -> Iterator[Fault]:
    for part in repeat.parts:
        if isinstance(part, Field):
            yield from _of_field(part, table, outer)
        else:
            yield from _of_repeat(part, table, outer, skipped)
    for rule in repeat.rules:
        if rule not in skipped:
            yield from _of_rule(rule, table, outer)


def require(shape: Shape, table: Table, skipped: Collection[Rule]) -> None:
    if fault := next(faults(shape.top, table, {}, skipped), None):
        raise Mismatch(fault[1])


def objection(shape: Shape, content: bytes) -> str | None:
    """Why the input does not have the shape, if it does not. A guess is no reason."""
    try:
        require(shape, parse(shape, content), shape.guesses)
    except Mismatch as error:
        return str(error)
    return None


def _broken_rules(repeat: Repeat, table: Table, outer: Outer) -> Iterator[Rule]:
    for rule in repeat.rules:
        if next(rule.broken_rows(table, outer), None) is not None:
            yield rule
    for inner in repeat.repeats:
        if any(each.rules for each in inner.all_repeats):
            for row, own in enumerate(table[inner]):
                if own is not None:
                    yield from _broken_rules(inner, own, within(table, row, outer))


def broken_rules(shape: Shape, table: Table) -> frozenset[Rule]:
    return frozenset(_broken_rules(shape.top, table, {}))


def broken_guesses(shape: Shape, table: Table) -> frozenset[Rule]:
    if not shape.guesses:
        return frozenset()
    return shape.guesses & broken_rules(shape, table)
