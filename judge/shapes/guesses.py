"""A shape as it is if its guesses are wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from judge.shapes.expressions import Number, apply
from judge.shapes.formulas import Formula, Source, constant
from judge.shapes.model import Field, Letters, Range, Repeat, Shape, Statement
from judge.shapes.numbers import unscaled
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import Rule

WIDER = 20  # A range that was guessed to end before this goes on to it.
SHAPES_KEPT = 8


def ranges_of(shape: Shape) -> Iterator[Range]:
    for part in shape.parts:
        yield from part.lengths
        if isinstance(part, Field) and isinstance(part.kind, Range):
            yield part.kind


def has_guesses(shape: Shape) -> bool:
    ends = (end for each in ranges_of(shape) for end in (each.low, each.high))
    return bool(shape.guesses) or any(end.is_guess for end in ends)


def _lowered(low: Formula, places: int) -> Formula:
    """A guess above zero still says that the value is positive."""
    if low.fields:
        return Formula(apply("min", low.tree, Number(1)), Source.GUESS)
    lowest = unscaled(1, places) if low.constant > 0 else -WIDER
    return constant(min(low.constant, lowest), Source.GUESS)


def _raised(high: Formula) -> Formula:
    if high.fields:
        return Formula(apply("max", high.tree, Number(WIDER)), Source.GUESS)
    return constant(max(high.constant, WIDER), Source.GUESS)


def _widened(bounds: Range) -> Range:
    if bounds.exact:
        return bounds
    low = _lowered(bounds.low, bounds.places) if bounds.low.is_guess else bounds.low
    is_raised = bounds.high.is_guess and not bounds.places
    return Range(low, _raised(bounds.high) if is_raised else bounds.high, bounds.places)


def _widened_length(length: Range) -> Range:
    wide = _widened(length)
    is_negative = not wide.low.fields and wide.low.constant < 0
    return replace(wide, low=length.low) if is_negative else wide


class _Widening(Rebuilder):
    def __init__(self, shape: Shape) -> None:
        self.counts = shape.counts

    def field(self, old: Field) -> Field:
        kind = old.kind
        if isinstance(kind, Range):
            kind = _widened_length(kind) if old in self.counts else _widened(kind)
        elif isinstance(kind, Letters):
            kind = replace(kind, length=_widened_length(kind.length))
        return replace(old, kind=kind, count=old.count and _widened_length(old.count))

    def count(self, old: Repeat) -> Range:
        return _widened_length(old.count)

    def rules_below(self, old: Statement) -> Iterable[Rule]:
        return [rule for rule in super().rules_below(old) if rule.source is not Source.GUESS]


@lru_cache(maxsize=SHAPES_KEPT)
def without_guesses(shape: Shape) -> Shape:
    """Guessed rules are dropped, and a guessed range starts from 1 and goes on to 20 or more."""
    return _Widening(shape).rebuild(shape) if has_guesses(shape) else shape
