"""Do the values of an input keep to the bounds and rules of its shape?"""

from collections.abc import Collection, Iterator
from typing import Any

from judge.shapes.input_parser import parse
from judge.shapes.model import Field, Letters, Mismatch, Range, Repeat, Rule, Shape, Words
from judge.shapes.tables import Outer, Table, column, for_each, rows, size, values, within

Fault = tuple[int, str]  # A row, and what is wrong in it.


def spans(span: Range, table: Table, outer: Outer) -> list[Any]:
    ends = [values(span.low, table, outer), values(span.high, table, outer)]
    return for_each(lambda low, high: range(low, high + 1), ends)


def _outside(
    bounds: Range, least: list[Any], most: list[Any], table: Table, outer: Outer
) -> Iterator[tuple[int, Any]]:
    """The rows in which the least or the most of some values is out of bounds, with that value."""
    pairs = enumerate(zip(least, values(bounds.low, table, outer), strict=True))
    if not bounds.low.is_guess:
        yield from ((row, x) for row, (x, low) in pairs if x is not None and x < low)
    else:  # A guess above zero still says that the value is positive.
        yield from ((row, x) for row, (x, low) in pairs if x is not None and x <= 0 < low)
    if not bounds.high.is_guess:
        pairs = enumerate(zip(most, values(bounds.high, table, outer), strict=True))
        yield from ((row, x) for row, (x, high) in pairs if x is not None and x > high)


def _wrong_sizes(
    name: str, line: int, bounds: Range, found: list[Any], table: Table, outer: Outer
) -> Iterator[Fault]:
    sizes = for_each(size, [found])
    for row, count in _outside(bounds, sizes, sizes, table, outer):
        yield row, f"{name} has length {count}; line {line} of the shape says {bounds.text}"


def _of_field(field: Field, table: Table, outer: Outer) -> Iterator[Fault]:
    kind, found, said = field.kind, table[field], f"line {field.line} of the shape"
    if field.count:
        yield from _wrong_sizes(field.name, field.line, field.count, found, table, outer)

    def extreme(pick: Any, measure: Any = None) -> list[Any]:
        if not field.count:
            return for_each(measure, [found]) if measure else found
        return [pick(map(measure, x) if measure else x) if x else None for x in found]

    if isinstance(kind, Range):
        for row, value in _outside(kind, extreme(min), extreme(max), table, outer):
            yield row, f"{field.name} is {str(value)[:40]}; {said} says {kind.text}"
        return
    if isinstance(kind, Letters):
        for row, count in _outside(kind.length, extreme(min, len), extreme(max, len), table, outer):
            yield row, f"{field.name} has length {count}; {said} says {kind.length.text}"
    allowed = set(kind.choices if isinstance(kind, Words) else kind.alphabet)
    for row, value in enumerate(found):
        words = (value if field.count else [value]) if value is not None else []
        pieces = words if isinstance(kind, Words) else "".join(words)
        if not allowed.issuperset(pieces):
            odd = next(piece for piece in pieces if piece not in allowed)
            yield row, f"{field.name} has {odd[:20]!r}, which {said} does not allow"
        elif isinstance(kind, Letters) and not field.is_text and not all(words):
            yield row, f"{field.name} is an empty string"


def holds(rule: Rule, table: Table, outer: Outer) -> list[Any]:
    """For each row: whether the rule holds, or None if it does not apply."""
    if not rule.name:
        return values(rule.formula, table, outer)
    args = [column(field, table, outer) for field in rule.formula.fields]
    args += [spans(rule.span, table, outer)] if rule.span else []
    args += [[rule.letters] * rows(table)] if rule.letters else []
    return for_each(rule.formula.function, args)


def faults(
    repeat: Repeat, table: Table, outer: Outer, skipped: Collection[Rule]
) -> Iterator[Fault]:
    for part in repeat.parts:
        if isinstance(part, Field):
            yield from _of_field(part, table, outer)
            continue
        yield from _wrong_sizes("the repeat", part.line, part.count, table[part], table, outer)
        for row, inner in enumerate(table[part]):
            if inner and (
                fault := next(faults(part, inner, within(table, row, outer), skipped), None)
            ):
                yield row, f"row {fault[0] + 1}: {fault[1]}"
    for rule in repeat.rules:
        if rule not in skipped:
            why = f"`{rule.formula.text}`, on line {rule.line} of the shape, does not hold"
            results = enumerate(holds(rule, table, outer))
            yield from ((row, why) for row, result in results if result is not None and not result)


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


def broken_guesses(shape: Shape, table: Table) -> frozenset[Rule]:
    everything = set(shape.rules)
    return frozenset(
        rule for rule in shape.guesses if any(faults(shape.top, table, {}, everything - {rule}))
    )
