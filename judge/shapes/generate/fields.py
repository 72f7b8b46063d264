"""Drawing one field for all the rows of a table."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from judge.shapes.generate import strings, values
from judge.shapes.generate.attempt import Attempt, Draft
from judge.shapes.generate.counts import draw_counts, draw_lengths
from judge.shapes.generate.requirements import meet_requirements
from judge.shapes.generate.sizes import LETTERS_PER_NUMBER, Estimate
from judge.shapes.model import Field, Letters, Range, Words
from judge.shapes.numbers import unscaled
from judge.shapes.ranges import near_zero
from judge.shapes.tables import Outer, rows, within
from judge.shapes.tables import values as values_of

REMEMBERED = 4  # Values of each field, for later ones to copy.
MAX_WIDTH = 100  # However large the input, a small number is no further from zero than this.
ODD_SPACE = re.compile(r"^ | $|(?<= ) ")
FEW_PLACES_SHARE = 0.85  # Of small inputs. Among many places, a few items would never meet.
SKEWED_SHARE = 0.25  # Of the columns of words or kinds of query, in which one is far the commonest.
SKEW = 4  # That one weighs about so many times as much as the others together.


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
    """Draws fields, and remembers some values so that later ones can resemble them."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.plan = attempt.plan
        self.rng = attempt.rng
        self.scale = attempt.scale
        self.earlier_numbers: list[int] = []
        self.earlier_strings: dict[str, list[str]] = {}  # By alphabet.
        self.letter_orders: dict[str, str] = {}
        self.sizes = self.plan.shape.counts
        if self.plan.index_bounds and (self.scale.is_full or self.rng.random() < FEW_PLACES_SHARE):
            self.sizes |= self.plan.index_bounds

    def _share(self, field: Field, known: Outer) -> int | None:
        """The most that each value can be if all are to keep a limit on their sum."""
        lengths, limit = self.plan.shares[field]
        if not all(each in known for each in limit.fields):
            return None
        estimate = Estimate(known, self.attempt.entered, lambda _, low: low + self.scale.counts)
        return int(estimate.value(limit) // max(estimate.count(lengths), 1))

    def _ends(self, field: Field, kind: Range, draft: Draft) -> tuple[list[int], list[int]]:
        lows, highs = draft.ends(kind)
        if field in self.plan.shares and not kind.places:
            for row, low in enumerate(lows):
                share = self._share(field, within(draft.table, row, draft.outer))
                if share is not None:
                    highs[row] = max(low, min(highs[row], share))
        return lows, highs

    def _numbers(self, field: Field, kind: Range, counts: list[int], draft: Draft) -> list[Any]:
        """All of them in one list."""
        lows, highs = self._ends(field, kind, draft)
        widest = min(lows), max(highs)
        is_place = not self.sizes.isdisjoint(kind.high.fields)
        if self.scale.values is not None and not is_place:
            widest = near_zero(*widest, self.scale.values * 10**kind.places)
        ask = values.Numbers(
            self.rng,
            *widest,
            amount=sum(counts),
            width=min(self.scale.counts, MAX_WIDTH) + 1,
            earlier=self.earlier_numbers,
            starts_a_range=field in self.plan.starts_of_ranges,
        )
        style = values.uniform if self.attempt.is_retry else self.attempt.family.numbers
        numbers = style(ask)
        if max(lows) > widest[0] or min(highs) < widest[1]:
            if field.count:
                lows = list(_for_each_item(lows, counts))
                highs = list(_for_each_item(highs, counts))
            triples = zip(numbers, lows, highs, strict=True)
            numbers = [_moved_within(number, low, high, widest) for number, low, high in triples]
        self.earlier_numbers += numbers[:REMEMBERED]
        return [unscaled(number, kind.places) for number in numbers] if kind.places else numbers

    def _string_lengths(self, kind: Letters, counts: list[int], draft: Draft) -> list[int]:
        lengths = draw_lengths(self.attempt, kind.length, draft)
        if " " not in kind.alphabet:  # An empty word cannot be written.
            if kind.length.exact:
                empty = (row for row, length in enumerate(lengths) if counts[row] and not length)
                draft.bad.update(empty)
            lengths = [length or 1 for length in lengths]
        lengths = list(_for_each_item(lengths, counts))
        self.attempt.spend(sum(lengths) // LETTERS_PER_NUMBER)
        if kind.length.exact or len(lengths) <= len(counts) or self.scale.is_full:
            return lengths
        # So far, the strings of one list are all of one length.
        shortest = _for_each_item(values_of(kind.length.low, draft.table, draft.outer), counts)
        pairs = zip(shortest, lengths, strict=True)
        return [self.rng.randint(min(max(low, 1), high), high) for low, high in pairs]

    def _strings(self, alphabet: str, lengths: list[int]) -> list[str]:
        if alphabet not in self.letter_orders:
            self.letter_orders[alphabet] = "".join(self.rng.sample(alphabet, len(alphabet)))
        earlier = self.earlier_strings.setdefault(alphabet, [])
        style = strings.uniform if self.attempt.is_retry else self.attempt.family.texts
        texts = style(strings.Strings(self.rng, self.letter_orders[alphabet], lengths, earlier))
        if " " in alphabet:
            texts = [ODD_SPACE.sub(lambda _: alphabet[0], text) for text in texts]
        earlier += texts[:REMEMBERED]
        return texts

    def choices(self, among: tuple[Any, ...], count: int) -> list[Any]:
        """Words, or the branches that rows take."""
        if len(among) == 1 or self.attempt.is_retry or self.rng.random() > SKEWED_SHARE:
            return self.rng.choices(among, k=count)
        weights = [1] * len(among)
        weights[self.rng.randrange(len(among))] = SKEW * len(among)
        return self.rng.choices(among, weights, k=count)

    def draw(self, field: Field, draft: Draft) -> None:
        """Add the field's column to the table."""
        kind = self.plan.guarded_ranges.get(field, field.kind)
        if field.count:
            counts = draw_lengths(self.attempt, field.count, draft)
        else:
            counts = [1] * rows(draft.table)
        self.attempt.spend(max(sum(counts), len(counts)))
        items: list[Any]
        if isinstance(kind, Words):
            items = self.choices(kind.choices, sum(counts))
        elif isinstance(kind, Letters):
            items = self._strings(kind.alphabet, self._string_lengths(kind, counts, draft))
        elif field in self.sizes:
            assert isinstance(field.kind, Range)  # The size limits know a count by its own range.
            items = draw_counts(self.attempt, field.kind, draft)
            self.earlier_numbers += items[:REMEMBERED]
        else:
            items = self._numbers(field, kind, counts, draft)
        draft.table[field] = _split(items, counts) if field.count else items
        if field in self.plan.requirements:
            meet_requirements(self.attempt, field, draft)
