"""Going through drawn queries in order, and changing each that the earlier ones do not allow."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from judge.shapes.formula.expressions import Name
from judge.shapes.formula.solving import edges_of
from judge.shapes.model import Field, Mismatch, Part, Range, Repeat
from judge.shapes.rules.history import History, HistoryCondition, Query, history_rules
from judge.shapes.tables import Outer, Table, rows

EARLIER_TRIED = 4  # Queries whose values are copied, as a removal copies those of an insertion.
OTHERS_TRIED = 12  # Drawn rows that may take the place of one that cannot be made to fit.
Values = dict[Part, Any]  # Those of one row, without the fields of other branches.


class _Walk:
    def __init__(self, repeat: Repeat, outer: Outer, rng: random.Random) -> None:
        self.outer = outer
        self.rng = rng
        self.rules = history_rules(repeat)
        self.history = History(self.rules)
        self.queries: list[Query] = []
        self.edges = {
            (rule, field): list(map(rule.function_of, edges_of(rule.tree, Name(field))))
            for rule in self.rules
            for field in rule.fields
            if field in repeat.fields and isinstance(field.kind, Range)
        }

    def _arguments(self, rule: HistoryCondition, row: Values) -> list[Any]:
        return [row[field] if field in row else self.outer[field] for field in rule.fields]

    def _broken_rule(self, row: Values) -> HistoryCondition | None:
        for rule in self.rules:
            is_own = rule.kind_of_query in row
            if is_own and not rule.allows(self._arguments(rule, row), self.history):
                return rule
        return None

    def _keeps_bounds(self, row: Values) -> bool:
        known = self.outer | row
        for field, value in row.items():
            if isinstance(field, Field) and isinstance(kind := field.kind, Range):
                is_number = not isinstance(value, str)
                if not is_number or not kind.low.value(known) <= value <= kind.high.value(known):
                    return False
        return True

    def _lowered(self, row: Values, field: Field, most: int) -> Values:
        """Lower a number to at most `most`, and with it those that must not be above it."""
        assert isinstance(field.kind, Range)
        row = dict(row)
        for lower in field.kind.low.fields:
            if lower in row and row[lower] > most and isinstance(lower.kind, Range):
                row = self._lowered(row, lower, most)
        least = int(field.kind.low.value(self.outer | row))
        row[field] = self.rng.randint(least, max(least, most))
        return row

    def _changes(self, row: Values, rule: HistoryCondition) -> Iterator[Values]:
        for field in filter(row.__contains__, rule.fields):
            for edge in self.edges.get((rule, field), ()):
                with suppress(ArithmeticError, ValueError):
                    most = int(edge(*self._arguments(rule, row), self.history))
                    yield self._lowered(row, field, most)
        if self.queries and any(len(call.operands) > 1 for call in rule.calls):
            for _, *values in self.rng.choices(self.queries, k=EARLIER_TRIED):
                yield row | dict(zip(list(row)[1:], values, strict=False))

    def fitted(self, row: Values) -> Values | None:
        """Return the row, or one of its kind, that may come next."""
        rule = self._broken_rule(row)
        if not rule:
            return row
        changes = filter(self._keeps_bounds, self._changes(row, rule))
        return next((changed for changed in changes if not self._broken_rule(changed)), None)

    def add(self, row: Values) -> None:
        self.queries.append(tuple(row.values()))
        self.history.add(self.queries[-1])


def with_history_kept(repeat: Repeat, table: Table, outer: Outer, rng: random.Random) -> Table:
    """Return a table of as many rows, each of which may follow those before it. Raises Mismatch."""
    drawn = [
        {part: value for part, value in zip(table, row, strict=True) if value is not None}
        for row in zip(*table.values(), strict=True)
    ]
    walk = _Walk(repeat, outer, rng)
    kept = []
    for index in range(rows(table)):
        row = walk.fitted(drawn[index])
        for _ in range(0 if row else OTHERS_TRIED):
            if row := walk.fitted(rng.choice(drawn)):
                break
        if not row:
            raise Mismatch(f"no query can come after {index} others")
        walk.add(row)
        kept.append(row)
    return {part: [row.get(part) for row in kept] for part in table}
