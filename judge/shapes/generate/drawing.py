"""Drawing an input from a shape, with a lean towards what breaks programs."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from judge.shapes.checking import faults, holds, spans
from judge.shapes.formula_parser import read_formula
from judge.shapes.generate import structures
from judge.shapes.input_parser import dump
from judge.shapes.model import (
    Either,
    Field,
    Letters,
    Mismatch,
    Range,
    Repeat,
    Rule,
    Shape,
    Statement,
    Words,
)
from judge.shapes.numbers import scaled, unscaled
from judge.shapes.rules import NAMED, keys
from judge.shapes.tables import Outer, Table, column, for_each, holder, picked, rows, values, within

LARGEST = 10**6  # A size at which every count is as high as its bounds and the room allow.
ROOM = 10**6  # About how many values an input may have.
MOST_VALUES = 4 * ROOM
TRIES = 12
WIDER = 20
Pick = Callable[[int, int], int]


class _TooLarge(Exception):
    pass


class _Drawing:
    def __init__(self, shape: Shape, rng: random.Random, size: int, *, with_guesses: bool):
        self.shape, self.rng, self.size, self.with_guesses = shape, rng, size, with_guesses
        self.skipped = () if with_guesses else shape.guesses
        self.left = min(MOST_VALUES, 20_000 + 1000 * size)
        self.is_retry = False  # Then values are plain random ones, which break fewer rules.

    def _spend(self, count: int) -> int:
        self.left -= count
        if self.left < 0:
            raise _TooLarge
        return max(count, 0)

    def _ends(self, bounds: Range, table: Table, outer: Outer) -> list[list[Any]]:
        """Without the guesses, a range starts from 1, and goes on to 20 if it ended before."""
        lows, highs = (values(end, table, outer) for end in (bounds.low, bounds.high))
        if bounds.low.is_guess and not self.with_guesses:
            step = unscaled(1, bounds.places)
            lows = [min(low, step if low > 0 else -WIDER) for low in lows]
        if bounds.high.is_guess and not self.with_guesses and not bounds.places:
            highs = [max(high, WIDER) for high in highs]
        return [lows, highs]

    def _style(self) -> Pick:
        """How the numbers of one column or list are picked."""
        rng, width = self.rng, min(self.size, 100) + 1

        def near_zero(low: int, high: int) -> int:
            middle = min(max(0, low), high)
            return rng.randint(max(low, middle - width), min(high, middle + width))

        def extreme(low: int, high: int) -> int:
            return rng.choice([low, high, high, min(low + 1, high), max(high - 1, low)])

        def few(count: int) -> Pick:
            pick, kept = rng.choice([near_zero, rng.randint, extreme]), list[int]()

            def of_few(low: int, high: int) -> int:
                if len(kept) < count:
                    kept.append(pick(low, high))
                return min(max(rng.choice(kept), low), high)

            return of_few

        styles = [rng.randint] * 4 + [near_zero] * 3 + [extreme, few(1), few(2), few(3)]
        return rng.choice(styles[:7] if self.is_retry else styles)

    def _count(self, low: int, high: int, room: int, *, has_counts: bool = False) -> int:
        high = min(high, max(low, room), low + self.size)
        if self.size < LARGEST:
            return max(self.rng.randint(low, high), self.rng.randint(low, high))
        is_few = has_counts and self.rng.random() < 0.8  # One large test, or else many.
        return min(max(low, 1), high) if is_few else high

    def _sizes(self, length: Range, table: Table, outer: Outer, room: int) -> list[Any]:
        def size(low: int, high: int) -> int:
            return self._spend(self._count(low, high, room) if low < high else low)

        return for_each(size, self._ends(length, table, outer))

    def _numbers(self, kind: Range, low: Any, high: Any, count: int, pick: Pick) -> list[Any]:
        low, high = scaled(low, kind.places), scaled(high, kind.places)
        found = [pick(low, max(low, high)) for _ in range(count)]
        return [unscaled(each, kind.places) for each in found] if kind.places else found

    def _list(self, kind: Range, low: Any, high: Any, count: int) -> list[Any]:
        found, order = self._numbers(kind, low, high, count, self._style()), self.rng.random()
        return sorted(found, reverse=order < 0.08) if order < 0.16 else found

    def _field(self, field: Field, table: Table, outer: Outer, room: int) -> list[Any]:
        rng, kind, self.left = self.rng, field.kind, self.left - rows(table)
        counts = self._sizes(field.count, table, outer, room) if field.count else [1] * rows(table)
        if isinstance(kind, Range):
            ends = self._ends(kind, table, outer)
            if field.count:
                return for_each(lambda *args: self._list(kind, *args), [*ends, counts])
            if field in self.shape.counts:
                has_counts = any(
                    field in each.count.low.fields and self.shape.counts & set(each.all_fields)
                    for each in self.shape.top.all_repeats
                )
                return [
                    self._count(low, max(low, high), room, has_counts=has_counts)
                    for low, high in zip(*ends, strict=True)
                ]
            pick = self._style()
            return [self._numbers(kind, a, b, 1, pick)[0] for a, b in zip(*ends, strict=True)]
        if isinstance(kind, Words):
            lists = [rng.choices(kind.choices, k=count) for count in counts]
        else:
            few = rng.sample(kind.alphabet, min(len(kind.alphabet), rng.choice([1, 2, 2, 3])))
            letters = few if rng.random() < 0.4 and not self.is_retry else kind.alphabet
            lists = [
                [self._string(kind, letters, within(table, row, outer), room) for _ in range(count)]
                for row, count in enumerate(counts)
            ]
        return lists if field.count else [each[0] for each in lists]

    def _string(self, kind: Letters, letters: Any, row: Outer, room: int) -> str:
        (length,) = self._sizes(kind.length, {self.shape.top: [None]}, row, room)
        text = "".join(self.rng.choices(letters, k=length))
        if kind.length.exact or " " not in letters:
            return text
        return " ".join(text.split()) or kind.alphabet[0]

    def _inner(self, repeat: Repeat, table: Table, outer: Outer, room: int) -> list[Table]:
        return [
            self.table(repeat, count, within(table, row, outer), room // max(count, 1))
            for row, count in enumerate(self._sizes(repeat.count, table, outer, room))
        ]

    def _fill(self, body: tuple[Statement, ...], table: Table, outer: Outer, room: int) -> None:
        for each in body:
            if isinstance(each, Repeat):
                table[each] = self._inner(each, table, outer, room)
            elif isinstance(each, Either):
                chosen = self.rng.choices(each.branches, k=rows(table))
                for branch in each.branches:
                    taken = [row for row, choice in enumerate(chosen) if choice is branch]
                    self._fill(branch, own := picked(table, taken), outer, room)
                    for part in [part for part in own if part not in table]:
                        table[part] = [
                            *map(dict(zip(taken, own[part], strict=True)).get, range(len(chosen)))
                        ]
            elif not isinstance(each, Rule):
                for field in each.fields:
                    table[field] = self._field(field, table, outer, room)

    def _distinct(self, rule: Rule, table: Table, row: int, outer: Outer) -> None:
        """Draw more items or rows, and keep those that are new."""
        first, known = rule.formula.fields[0], within(table, row, outer)
        part = first if first in table else holder(first, table)
        count, kind, found = len(column(first, table, outer)[row]), first.kind, dict[Any, Any]()
        is_plain = isinstance(kind, Range) and not rule.formula.fields[1:] and not kind.places
        if (
            is_plain
            and isinstance(kind, Range)
            and {*kind.low.fields, *kind.high.fields} <= {*known}
        ):
            (span,) = spans(kind, {part: [None]}, known)
            if span.stop - span.start >= count and (part is first or not first.count):
                most = min(span.stop - span.start, self.rng.choice([count + 2, 4 * count, 10**18]))
                start = min(max(span.start, -most // 2), span.stop - most)
                structures.put(
                    first, table, row, self.rng.sample(range(start, start + most), count)
                )
                return
        self.is_retry, more = True, table[part][row]
        for _ in range(TRIES):
            if isinstance(part, Repeat):
                names = keys(*(more.get(field, [None] * count) for field in rule.formula.fields))
                found = dict(zip(names, zip(*more.values(), strict=True), strict=False)) | found
                more = self.table(part, count, known, ROOM // max(count, 1))
            else:
                found |= dict.fromkeys(more)
                more = self._field(part, picked(table, [row]), outer, ROOM)[0]
            if len(found) >= count > 0:
                kept = list(found.values() if isinstance(part, Repeat) else found)[-count:]
                columns = map(list, zip(*kept, strict=True))
                table[part][row] = (
                    dict(zip(more, columns, strict=True)) if isinstance(part, Repeat) else kept
                )
                return

    def _fresh(self, repeat: Repeat, count: int, outer: Outer, room: int) -> Table:
        table: Table = {repeat: [None] * count}  # It gives the number of rows meanwhile.
        self._fill(repeat.body, table, outer, room)
        table = {part: table[part] for part in repeat.parts}
        named = [rule for rule in repeat.rules if rule.name and rule not in self.skipped]
        for rule in sorted(named, key=lambda rule: list(NAMED).index(rule.name)):
            for row in range(count):
                if rule.name != "distinct":
                    structures.arrange(self.rng, rule, named, table, row, outer)
                elif (
                    holds(rule, picked(table, [row]), outer) == [False]
                    and rule.formula.fields[0] not in outer
                ):
                    self._distinct(rule, table, row, outer)
        return table

    def table(self, repeat: Repeat, count: int, outer: Outer, room: int) -> Table:
        """`count` rows that keep their rules, or fewer if that many were not found."""
        good: Table = {part: [] for part in repeat.parts}
        was_retry = self.is_retry
        for _ in range(TRIES if repeat is not self.shape.top else 1):
            if rows(good) == count:
                break
            fresh = self._fresh(repeat, count - rows(good), outer, room)
            bad = {row for row, _ in faults(repeat, fresh, outer, self.skipped)}
            kept = picked(fresh, [row for row in range(rows(fresh)) if row not in bad])
            good = {part: good[part] + kept[part] for part in good}
            self.is_retry = True
        self.is_retry = was_retry
        return good


def _room(shape: Shape) -> int:
    """A rule such as `sum(n) <= 200000` says how much the tests may share."""
    found = (re.fullmatch(r"sum\((\w+)\)\s*<=?([^a-df-z]+)", r.formula.text) for r in shape.rules)
    names = {field.name for field in shape.counts}
    sums = [match[2] for match in found if match and match[1] in names]
    return int(min([ROOM, *(read_formula(text, {}).function() for text in sums)]))


def draw(shape: Shape, seed: str, size: int, *, with_guesses: bool = True) -> bytes:
    """An input whose counts are at most `size` above their lowest. May raise Mismatch."""
    rng, room = random.Random(seed), _room(shape)
    for attempt in range(10 * TRIES):
        may_guess = with_guesses and attempt < 5 * TRIES  # Guesses may leave no room at all.
        drawing = _Drawing(shape, rng, size + attempt // 4, with_guesses=may_guess)
        drawing.is_retry = attempt >= TRIES
        try:
            with suppress(Mismatch):
                if rows(table := drawing.table(shape.top, 1, {}, room)):
                    return dump(shape, table)
            room = room * 2 // 3 if size >= LARGEST else room
        except _TooLarge:
            room = max(1, min(room, size) // 4)
    raise Mismatch("no input could be drawn that keeps all of its bounds and rules")
