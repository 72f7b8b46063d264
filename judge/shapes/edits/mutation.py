"""Changing an input a little, since a bug often lies next to an input that was rare to find."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.shapes import numbers
from judge.shapes.edits.cutting import Cut, cut, modes_for
from judge.shapes.inputs.checking import require
from judge.shapes.model import Field, Letters, Mismatch, Range, Shape
from judge.shapes.ranges import extreme_value, near_zero
from judge.shapes.tables import Table, gathered, with_column

TRIES = 8  # Most changes of an input with many rules break one.
MAX_CHANGES = 3
SMALL_STEP = 5
LARGEST_STEP = 100  # A constant up to this may be a period, and one above it is a limit.
CUT_SHARE = 0.2  # Of the changes, those that drop rows or items.
MAX_ITEMS_CUT = 1000  # A larger count in a small input counts nothing that is there.
STRING_SHARE = 0.7  # Of the changes to a string, those that may also change its length.


class Constants(NamedTuple):
    """What the statement and the programs mention, and so may treat in a way of their own."""

    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


class _Change:
    """Each method changes one field's values, as `numbers.of` gives them, in place."""

    def __init__(
        self, rng: random.Random, own: list[int], others: list[int], steps: Sequence[int]
    ) -> None:
        self.rng = rng
        self.own = own
        self.others = others  # Numbers from elsewhere: the input, its bounds, the constants.
        self.steps = steps  # Small constants, such as the width of a week.
        self.place = rng.randrange(len(own))

    def _step(self) -> int:
        constant = self.rng.choice(self.steps or [1])
        size = self.rng.choice([1, 1, self.rng.randint(1, SMALL_STEP), constant])
        return self.rng.choice([-size, size])

    def nudge(self) -> None:
        self.own[self.place] += self._step()

    def borrow(self) -> None:
        self.own[self.place] = self.rng.choice(self.others)

    def borrow_a_neighbour(self) -> None:
        self.own[self.place] = self.rng.choice(self.others) + self._step()

    def shift_all(self) -> None:
        step = self._step()
        self.own[:] = [value + step for value in self.own]


WEIGHTS: dict[Callable[[_Change], None], int] = {
    _Change.nudge: 6,
    _Change.borrow: 5,
    _Change.borrow_a_neighbour: 3,
    _Change.shift_all: 3,
}


def _edited(rng: random.Random, text: str, kind: Letters, words: list[str]) -> str:
    """Insert, remove or overwrite a piece of the text. The piece may be one of `words`."""
    start = rng.choice([0, len(text), rng.randint(0, len(text))])
    own_piece = text[rng.randint(0, len(text)) :][: rng.randint(1, SMALL_STEP)]
    piece = rng.choice(
        [rng.choice(kind.alphabet), own_piece, *rng.sample(words, min(2, len(words)))]
    )
    over = text[: max(0, min(start, len(text) - len(piece)))] + piece
    overwritten = (over + text[len(over) :])[: len(text)]
    if kind.length.exact:
        return overwritten
    inserted = text[:start] + piece + text[start:]
    shortened = text[:start] + text[start + rng.randint(1, 2) :]
    return rng.choice([overwritten, inserted, inserted, shortened, text[:-1], piece])


class Mutator:
    def __init__(self, shape: Shape, constants: Constants) -> None:
        self.shape = shape
        self.constants = constants
        self.fields = [field for field in shape.line_of if numbers.can_lower(field, shape)]
        self.fields = [field for field in self.fields if field.name]
        self.amounts = [field for field in shape.line_of if numbers.is_amount(field)]
        self.counts = [field for field in shape.top.fields if field in shape.counts]
        self.steps = [number for number in constants.numbers if number <= LARGEST_STEP]
        self.landmarks = {field: self._landmarks(field) for field in self.fields}

    def _landmarks(self, field: Field) -> list[int]:
        """The ends of its range and the constants within it; for letters or words, all of them."""
        kind = field.kind
        if not isinstance(kind, Range):
            return list(range(len(kind.alphabet if isinstance(kind, Letters) else kind.choices)))
        low = extreme_value(kind.low.tree, highest=False)
        high = extreme_value(kind.high.tree, highest=True)
        if low is None or high is None:
            return list(self.constants.numbers) or [1]
        signed = (each for number in self.constants.numbers for each in (number, -number))
        within = [number for number in signed if low - 1 <= number <= high + 1]
        landmarks = [low, high, near_zero(low, high, 0)[0], *within]
        return [numbers.scaled(number, kind.places) for number in landmarks]

    def _with_string_edited(self, field: Field, table: Table, rng: random.Random) -> Table:
        kind = field.kind
        assert isinstance(kind, Letters)
        strings = [
            each for each in self.fields if isinstance(each.kind, Letters) and not each.count
        ]
        words = [*self.constants.words, *gathered(rng.choice(strings), table)[:MAX_CHANGES]]
        words = [word for word in words if set(word) <= set(kind.alphabet)]
        texts = gathered(field, table)
        index = rng.randrange(len(texts))
        texts[index] = _edited(rng, texts[index], kind, words)
        waiting = iter(texts)
        return with_column(field, table, lambda _: next(waiting))

    def _with_a_cut(self, table: Table, rng: random.Random) -> Table:
        """Keep only a run of the rows or items that one count counts."""
        count = rng.choice(self.counts)
        (total,) = table[count]
        if not 1 < total <= MAX_ITEMS_CUT:
            return table
        length = rng.randint(1, total - 1)
        start = rng.randint(0, total - length)
        kept = range(start, start + length)
        mode = modes_for(count, self.shape)[0]
        return cut(Cut(self.shape, count, total, kept, mode, self.shape.top, table), {}, ())

    def _changed(self, table: Table, rng: random.Random) -> Table:
        if self.counts and rng.random() < CUT_SHARE:
            return self._with_a_cut(table, rng)
        field = rng.choice(self.fields)
        own = numbers.of(field, table)
        if not own:
            return table
        if isinstance(field.kind, Letters) and not field.count and rng.random() < STRING_SHARE:
            return self._with_string_edited(field, table, rng)
        others = self.landmarks[field]
        if numbers.is_amount(field) and rng.random() < 1 / 2:
            others = numbers.of(rng.choice(self.amounts), table) or others
        (change,) = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        change(_Change(rng, own, others, self.steps))
        if isinstance(field.kind, Letters):  # After z comes a.
            own = [index % len(field.kind.alphabet) for index in own]
        return numbers.put(field, table, own)

    def of(self, table: Table, rng: random.Random) -> Table | None:
        """A table near this one that keeps the shape, if one is found."""
        for _ in range(TRIES if self.fields else 0):
            try:
                changed = table
                for _ in range(min(rng.randint(1, MAX_CHANGES), rng.randint(1, MAX_CHANGES))):
                    changed = self._changed(changed, rng)
                require(self.shape, changed, ())
            except Mismatch:
                continue
            if changed != table:
                return changed
        return None
