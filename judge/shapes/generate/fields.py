"""Drawing one field for all the rows of a table."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from judge.shapes.generate import strings, values
from judge.shapes.generate.families import Family
from judge.shapes.generate.plan import Plan, Requirement
from judge.shapes.generate.sizes import LETTERS_A_NUMBER, VARIED, Estimate, Scale
from judge.shapes.model import Field, Letters, Mismatch, Range, Words
from judge.shapes.numbers import scaled, unscaled
from judge.shapes.solving import solve
from judge.shapes.tables import Outer, Row, Table, column, rows, within
from judge.shapes.tables import values as values_of

REMEMBERED = 4  # Values of each field, for later ones to copy.
MOST_WIDTH = 100  # However large the input, a small number is no further from zero than this.
ODD_SPACE = re.compile(r"^ | $|(?<= ) ")
SKEWED_SHARE = 0.25  # Of the columns of words or kinds of query, in which one is far the commonest.


class OutOfEffort(Exception):
    """An attempt has drawn several times as many values as its input may have."""


def _split(items: list[Any], counts: list[int]) -> list[list[Any]]:
    waiting = iter(items)
    return [list(islice(waiting, count)) for count in counts]


def _for_each_item(ends: list[int], counts: list[int]) -> Iterator[int]:
    for end, count in zip(ends, counts, strict=True):
        yield from [end] * count


def _moved_within(number: int, low: int, high: int, widest: tuple[int, int]) -> int:
    """A number of the widest range, in a narrower one. One at an end stays at that end."""
    if low <= number <= high:
        return number
    if number == widest[0] or low >= high:
        return low
    if number == widest[1]:
        return high
    return low + (number - low) % (high - low + 1)


class FieldDrawing:
    """It adds to `bad` each row for which a field has no legal value."""

    def __init__(self, plan: Plan, rng: random.Random, scale: Scale, family: Family) -> None:
        self.plan = plan
        self.rng = rng
        self.scale = scale
        self.family = family
        self.is_retry = False  # Then values are drawn evenly, which breaks fewer rules.
        self.effort = 0
        self.most_effort = 0
        self.entered: dict[Range, int] = {}  # The lengths of the repeats that are being drawn.
        self.earlier_numbers: list[int] = []
        self.earlier_strings: dict[str, list[str]] = {}  # By alphabet.
        self.letter_orders: dict[str, str] = {}

    def spend(self, effort: int) -> None:
        self.effort += effort
        if self.effort > self.most_effort:
            raise OutOfEffort

    def _ends(self, bounds: Range, table: Table, outer: Outer, bad: set[int]) -> list[list[int]]:
        lows = values_of(bounds.low, table, outer)
        highs = values_of(bounds.high, table, outer)
        if None in lows or None in highs:
            raise Mismatch(f"`{bounds.text}` names a value of another branch")
        if bounds.places:
            lows = [scaled(low, bounds.places) for low in lows]
            highs = [scaled(high, bounds.places) for high in highs]
        if bounds.fields and max(lows) > min(highs):
            bad.update(row for row, low in enumerate(lows) if low > highs[row])
            highs = list(map(max, lows, highs))
        return [lows, highs]

    def sizes(self, bounds: Range, table: Table, outer: Outer, bad: set[int]) -> list[int]:
        """A count or a length for each row."""
        if bounds.exact:
            return values_of(bounds.low, table, outer)
        limits = self.plan.limits
        aims = self.family.aims if self.scale.is_full else VARIED
        aim = limits.aim_for(bounds, aims)
        has_room = self.plan.has_room(self.scale)
        counts = [table[field] for field in self.plan.shape.counts if field in table]
        highest: dict[object, int] = {}  # Rows with the same counts so far have the same room.
        sizes = []
        for row, key in enumerate(
            zip(*self._ends(bounds, table, outer, bad), *counts, strict=True)
        ):
            low, high = key[:2]
            high = min(high, low + self.scale.counts)
            if not has_room and key not in highest:
                so_far = Estimate(within(table, row, outer), self.entered)
                room = self.plan.room(self.scale)
                highest[key] = limits.highest(bounds, range(low, high + 1), aims, room, so_far)
            sizes.append(aim.pick(self.rng, low, highest.get(key, high)))
        return sizes

    def lengths(self, bounds: Range, table: Table, outer: Outer, bad: set[int]) -> list[int]:
        sizes = self.sizes(bounds, table, outer, bad)
        if min(sizes) < 0:
            bad.update(row for row, size in enumerate(sizes) if size < 0)
        for row in bad:
            sizes[row] = 0
        return sizes

    def _share(self, field: Field, known: Outer) -> int | None:
        """The most that each value can be if all are to keep a limit on their sum."""
        if field not in self.plan.shares:
            return None
        lengths, limit = self.plan.shares[field]
        if not all(each in known for each in limit.fields):
            return None
        estimate = Estimate(known, self.entered, lambda _, low: low + self.scale.counts)
        return int(estimate.value(limit) // max(estimate.count(lengths), 1))

    def _numbers(
        self,
        field: Field,
        kind: Range,
        counts: list[int],
        table: Table,
        outer: Outer,
        bad: set[int],
    ) -> list[Any]:
        """All of them in one list."""
        lows, highs = self._ends(kind, table, outer, bad)
        if field in self.plan.shares and not kind.places:
            shares = (self._share(field, within(table, row, outer)) for row in range(len(counts)))
            highs = [
                high if share is None else max(low, min(high, share))
                for low, high, share in zip(lows, highs, shares, strict=True)
            ]
        widest = min(lows), max(highs)
        is_place = not self.plan.shape.counts.isdisjoint(kind.high.fields)
        if self.scale.values is not None and not is_place:
            widest = values.near_zero(*widest, self.scale.values * 10**kind.places)
        ask = values.Numbers(
            self.rng,
            *widest,
            sum(counts),
            min(self.scale.counts, MOST_WIDTH) + 1,
            self.earlier_numbers,
            field in self.plan.starts_of_ranges,
        )
        numbers = (values.uniform if self.is_retry else self.family.numbers)(ask)
        if max(lows) > widest[0] or min(highs) < widest[1]:
            if field.count:
                lows = list(_for_each_item(lows, counts))
                highs = list(_for_each_item(highs, counts))
            triples = zip(numbers, lows, highs, strict=True)
            numbers = [_moved_within(number, low, high, widest) for number, low, high in triples]
        self.earlier_numbers += numbers[:REMEMBERED]
        return [unscaled(number, kind.places) for number in numbers] if kind.places else numbers

    def _strings(
        self, kind: Letters, counts: list[int], table: Table, outer: Outer, bad: set[int]
    ) -> list[str]:
        lengths = self.lengths(kind.length, table, outer, bad)
        if " " not in kind.alphabet:  # An empty word cannot be written.
            if kind.length.exact:
                bad.update(row for row, length in enumerate(lengths) if counts[row] and not length)
            lengths = [length or 1 for length in lengths]
        lengths = list(_for_each_item(lengths, counts))
        self.spend(sum(lengths) // LETTERS_A_NUMBER)
        if not kind.length.exact and len(lengths) > len(counts) and not self.scale.is_full:
            shortest = _for_each_item(values_of(kind.length.low, table, outer), counts)
            pairs = zip(shortest, lengths, strict=True)
            lengths = [self.rng.randint(min(max(low, 1), high), high) for low, high in pairs]
        alphabet = kind.alphabet
        if alphabet not in self.letter_orders:
            self.letter_orders[alphabet] = "".join(self.rng.sample(alphabet, len(alphabet)))
        earlier = self.earlier_strings.setdefault(alphabet, [])
        ask = strings.Strings(self.rng, self.letter_orders[alphabet], lengths, earlier)
        texts = (strings.uniform if self.is_retry else self.family.texts)(ask)
        if " " in alphabet:
            texts = [ODD_SPACE.sub(lambda _: alphabet[0], text) for text in texts]
        earlier += texts[:REMEMBERED]
        return texts

    def choices(self, among: tuple[Any, ...], count: int) -> list[Any]:
        """Words, or the branches that rows take."""
        if len(among) == 1 or self.is_retry or self.rng.random() > SKEWED_SHARE:
            return self.rng.choices(among, k=count)
        weights = [1] * len(among)
        weights[self.rng.randrange(len(among))] = 4 * len(among)
        return self.rng.choices(among, weights, k=count)

    def _solved(self, field: Field, kind: Range, wanted: list[Requirement], row: Row) -> Any:
        """A value near the one that the row has, with which its conditions hold; or None."""

        def holds(number: int) -> bool:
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

        drawn = row[field]
        low = scaled(row.value(kind.low), kind.places)
        high = scaled(row.value(kind.high), kind.places)
        looks_far = any(each.is_scattered for each in wanted)
        start = scaled(drawn, kind.places)
        found = solve(self.rng, holds, start, range(low, high + 1), edges(), looks_far=looks_far)
        row.put(field, drawn)
        return None if found is None else unscaled(found, kind.places)

    def _meet_requirements(self, field: Field, table: Table, outer: Outer, bad: set[int]) -> None:
        assert isinstance(field.kind, Range)
        wanted = self.plan.requirements[field]
        try:
            results = [values_of(each.condition, table, outer) for each in wanted]
        except Mismatch:
            results = [[False] * rows(table)]
        failing = {row for own in results for row, result in enumerate(own) if not result}
        if not failing:
            return
        named = [*field.kind.fields, *(each for own in wanted for each in own.condition.fields)]
        columns = [column(each, table, outer) for each in named]
        solved: dict[str, Any] = {}  # Rows that are alike get one solution.
        for row in sorted(failing - bad):
            key = repr([each[row] for each in columns]) if len(failing) > 1 else ""
            if key not in solved:
                self.spend(1)
                solved[key] = self._solved(field, field.kind, wanted, Row(table, row, outer))
            if solved[key] is None:
                bad.add(row)
            else:
                table[field][row] = solved[key]

    def draw(self, field: Field, table: Table, outer: Outer, bad: set[int]) -> None:
        """Add the field's column to the table."""
        kind = field.kind
        counts = self.lengths(field.count, table, outer, bad) if field.count else [1] * rows(table)
        self.spend(max(sum(counts), len(counts)))
        items: list[Any]
        if isinstance(kind, Words):
            items = self.choices(kind.choices, sum(counts))
        elif isinstance(kind, Letters):
            items = self._strings(kind, counts, table, outer, bad)
        elif field in self.plan.shape.counts:
            items = self.sizes(kind, table, outer, bad)
            self.earlier_numbers += items[:REMEMBERED]
        else:
            items = self._numbers(field, kind, counts, table, outer, bad)
        table[field] = _split(items, counts) if field.count else items
        if field in self.plan.requirements:
            self._meet_requirements(field, table, outer, bad)
