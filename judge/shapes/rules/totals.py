"""Bringing a total to its bound: the sum of a list, or how often a letter or a value occurs."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.shapes.formula.expressions import (
    MIRRORED,
    Apply,
    Each,
    Name,
    Node,
    Number,
    Quoted,
)
from judge.shapes.formula.formulas import Formula
from judge.shapes.formula.functions import leaves, refilled
from judge.shapes.model import Field, Letters, Range, Repeat, Words
from judge.shapes.rules.rule import span_of
from judge.shapes.tables import Row

STEPS = {"==": 0, "<=": 0, ">=": 0, "<": -1, ">": 1}  # From a bound to the nearest legal total.


def _shifted(rng: random.Random, items: list[int], change: int, span: range) -> list[int]:
    """The items with `change` added to their sum, as far as their range allows."""
    items = list(items)
    indices = rng.sample(range(len(items)), len(items))
    for is_last_round in (False, True):
        for done, index in enumerate(indices):
            share = change if is_last_round else change // (len(items) - done)
            new = min(max(items[index] + share, span.start), span.stop - 1)
            change -= new - items[index]
            items[index] = new
    return items


def _recounted(
    rng: random.Random, items: list[Any], change: int, counted: Sequence[Any], others: Sequence[Any]
) -> list[Any]:
    """The items with `change` more of the counted values among them."""
    items = list(items)
    is_raised = change > 0
    indices = [index for index, item in enumerate(items) if (item in counted) != is_raised]
    new = counted if is_raised else others
    if new:
        for index in rng.sample(indices, min(abs(change), len(indices))):
            items[index] = rng.choice(new)
    return items


class Target(NamedTuple):
    """`amount sign bound`."""

    amount: Formula
    sign: str
    bound: Formula

    @classmethod
    def readings_of(cls, condition: Node) -> Iterator["Target"]:
        """Yield a comparison with each of its sides as the amount."""
        match condition:
            case Apply(sign, (left, right)) if sign in STEPS:
                yield cls(Formula(left), sign, Formula(right))
                yield cls(Formula(right), MIRRORED[sign], Formula(left))

    def change(self, row: Row) -> int:
        """Return what must be added to the amount."""
        change = int(row.value(self.bound)) + STEPS[self.sign] - int(row.value(self.amount))
        if self.sign.startswith("<"):
            return min(change, 0)
        return max(change, 0) if self.sign.startswith(">") else change


class Total(NamedTuple):
    """The sum of a field, or a count of some of its values."""

    field: Field
    counted: Sequence[Any] | None  # None for the sum.
    target: Target

    def _span(self, row: Row, repeat: Repeat) -> range:
        inner = set(repeat.all_fields) - set(repeat.fields)
        return row.whole_numbers(span_of([self.field], inner))

    def meet(self, row: Row, rng: random.Random, repeat: Repeat) -> None:
        kind = self.field.kind
        change = self.target.change(row)
        if not change:
            return
        old = row[self.field]
        items = list(leaves(old))
        others: list[Any]
        if self.counted is None:
            new = _shifted(rng, items, change, self._span(row, repeat))
        elif isinstance(kind, Letters):
            others = [letter for letter in kind.alphabet if letter not in self.counted]
            new = _recounted(rng, list("".join(items)), change, self.counted, others)
        else:
            values = self._span(row, repeat)[:2] if isinstance(kind, Range) else kind.choices
            others = [value for value in values if value not in self.counted]
            new = _recounted(rng, items, change, self.counted, others)
        row.put(self.field, refilled(old, new, by_letter=isinstance(kind, Letters)))


def _what_is_totalled(node: Node) -> tuple[Field, Sequence[Any] | None] | None:
    match node:
        case Apply("count", (Name(field), Quoted(letters))):
            return field, letters
        case Apply("sum", (Each(Name(Field(kind=Range(places=0)) as field)),)):
            return field, None
        case Apply("sum", (Each(Apply("==", (Name(field), Number(value) | Quoted(value)))),)):
            is_whole = isinstance(field.kind, Range) and not field.kind.places
            if is_whole or isinstance(field.kind, Words):
                return field, [value]
    return None


def total_in(condition: Node) -> Total | None:
    """A limit on a sum is not one of these, since it is kept while the values are drawn."""
    for target in Target.readings_of(condition):
        found = _what_is_totalled(target.amount.tree)
        if not found or found[0] in target.bound.fields:
            continue
        field, counted = found
        if counted is not None or not target.sign.startswith("<"):
            return Total(field, counted, target)
    return None
