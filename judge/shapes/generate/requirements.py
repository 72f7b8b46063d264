"""Changing a number that was just drawn, so that the conditions which end with it hold."""

from collections.abc import Iterator
from typing import Any

from judge.shapes.formula.solving import MAX_SOLVED, solve
from judge.shapes.generate.attempt import Attempt, Draft
from judge.shapes.generate.drawing_plan import Requirement
from judge.shapes.model import Field, Mismatch, Range
from judge.shapes.numbers import scaled, unscaled
from judge.shapes.tables import Row, column, rows, values


def _solved(attempt: Attempt, field: Field, kind: Range, row: Row) -> Any:
    """A value near the one that the row has, with which its conditions hold; or None."""
    wanted = attempt.plan.requirements[field]
    drawn = row[field]
    tries = 0

    def holds(number: int) -> bool:
        nonlocal tries
        tries += 1
        row.put(field, unscaled(number, kind.places))
        try:
            return all(row.value(each.condition) for each in wanted)
        except Mismatch:
            return False

    def edges() -> Iterator[int]:
        for edge in (edge for each in wanted for edge in each.edges):
            row.put(field, drawn)
            try:
                yield scaled(row.value(edge), kind.places)
            except Mismatch:
                continue

    low = scaled(row.value(kind.low), kind.places)
    high = scaled(row.value(kind.high), kind.places)
    looks_far = any(each.is_scattered for each in wanted)
    start = scaled(drawn, kind.places)
    found = solve(attempt.rng, holds, start, range(low, high + 1), edges(), looks_far=looks_far)
    row.put(field, drawn)
    if found is None:
        attempt.fail(field, tries)
        return None
    attempt.succeed(field)
    return unscaled(found, kind.places)


def _failing_rows(wanted: list[Requirement], draft: Draft) -> set[int]:
    try:
        results = [values(each.condition, draft.table, draft.outer) for each in wanted]
    except Mismatch:
        return set(range(rows(draft.table)))
    return {row for own in results for row, result in enumerate(own) if not result}


def meet_requirements(attempt: Attempt, field: Field, draft: Draft) -> None:
    assert isinstance(field.kind, Range)
    table, outer, bad = draft
    wanted = attempt.plan.requirements[field]
    failing = _failing_rows(wanted, draft)
    if not failing:
        return
    named = [*field.kind.fields, *(each for own in wanted for each in own.condition.fields)]
    columns = [column(each, table, outer) for each in named]
    solved: dict[str, Any] = {}  # Rows that are alike get one solution.
    solutions: list[Any] = []
    is_dear = any(each.is_scattered for each in wanted) and set(named) == {field}
    for row in sorted(failing - bad):
        if is_dear and len(solutions) >= MAX_SOLVED:
            table[field][row] = attempt.rng.choice(solutions)
            continue
        key = repr([each[row] for each in columns]) if len(failing) > 1 else ""
        if key not in solved:
            attempt.spend(1)
            solved[key] = _solved(attempt, field, field.kind, Row(table, row, outer))
        if solved[key] is None:
            bad.add(row)
        else:
            table[field][row] = solved[key]
            solutions.append(solved[key])
