"""Shrink an input by its shape: drop tests, rows, items and vertices, and lower values."""

import math
from collections.abc import Collection
from functools import partial

from judge.shapes.formula.formulas import Origin
from judge.shapes.generate.sizes import Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.inputs.checking import broken_guesses
from judge.shapes.inputs.parser import parse
from judge.shapes.model import Mismatch, Shape
from judge.shapes.rules.rule import Rule
from judge.shapes.tables import Table
from judge.stress.model import Candidate
from judge.stress.shrink.drop_parts import PartDropper
from judge.stress.shrink.lower_values import ValueLowerer
from judge.stress.shrink.shrinker import Shrinker
from judge.stress.shrink.table_editor import TableEditor
from judge.stress.sources.shape import draw_candidate

COARSE_PARTS = 8  # At first, only chunks of at least an eighth are dropped.
DRAWS = 500  # In search of a failure with fewer words.
LARGEST_DRAW = 8  # Their size rises from 1 to this.
MIN_WORDS = 2  # An input that has no more than these is small enough.


def _skipped_rules(shape: Shape, start: Candidate, table: Table) -> Collection[Rule]:
    """A guess is kept, unless the input that is shrunk breaks it already."""
    was_an_example = shape.origin is Origin.EXAMPLES and not start.is_drawn
    if was_an_example:
        return ()
    return broken_guesses(shape, table)


def by_shape(shape: Shape, shrinker: Shrinker, *, with_rules: bool = True) -> bool:
    """Without its rules, only a validator keeps the edits legal."""
    shrinker.check_time()
    try:
        table = shrinker.best.table or parse(shape, shrinker.best.input)
    except Mismatch:
        return False
    skipped = _skipped_rules(shape, shrinker.best, table) if with_rules else shape.rules
    editor = TableEditor(shape, shrinker, table, skipped)
    parts = PartDropper(editor)
    values = ValueLowerer(editor)

    def coarse() -> None:
        for dimension in parts.dimensions():
            parts.keep_a_piece(dimension)
            parts.drop_chunks(dimension, COARSE_PARTS)
            parts.drop_mirrored_chunks(dimension, COARSE_PARTS)

    def fine() -> None:
        for dimension in parts.dimensions():
            parts.drop_chunks(dimension, math.inf)
            parts.drop_mirrored_chunks(dimension, math.inf)
        values.lower_columns()
        values.lower_cells()
        values.lower_coupled()

    coarse()
    values.lower_columns()
    shrinker.repeat(coarse)
    shrinker.repeat(fine)
    return True


def by_drawing(shape: Shape, shrinker: Shrinker) -> bool:
    """Edits end in a local minimum. A failure with fewer words may lie elsewhere."""
    words = len(shrinker.best.input.split())

    def with_fewer_words(index: int) -> Candidate | None:
        size = 1 + index * LARGEST_DRAW // DRAWS
        drawn = draw_candidate(without_guesses(shape), f"smaller/{index}", Scale(size))
        return drawn if not drawn.fault and len(drawn.input.split()) < words else None

    if words > MIN_WORDS:
        shrinker.restart(map(with_fewer_words, range(DRAWS)), partial(by_shape, shape))
    return False
