"""Cases drawn from a shape."""

import random
from dataclasses import replace

from judge.problems.generation import seed_for
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import LARGEST, Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.model import Mismatch, Shape
from judge.stress.candidate import Candidate
from judge.stress.sources.source import CaseSource, size_of_case

# The first cases keep to the shape's guesses, being likeliest to be legal. Later, half do.
CASES_WITH_GUESSES = 30
GUESS_PERIOD = 8
# A largest case takes long, so there is none at first, then a few, and only then many.
FIRST_LARGE_CASE = 23
MANY_LARGE_FROM = 200
RARE_LARGE_PERIOD = 20
FREQUENT_LARGE_PERIOD = 4


def _keeps_guesses(index: int) -> bool:
    return index < CASES_WITH_GUESSES or index % GUESS_PERIOD < GUESS_PERIOD // 2


def _is_large(index: int) -> bool:
    period = FREQUENT_LARGE_PERIOD if index > MANY_LARGE_FROM else RARE_LARGE_PERIOD
    return index >= FIRST_LARGE_CASE and (index - FIRST_LARGE_CASE) % period == 0


def draw_candidate(shape: Shape, seed: str, scale: Scale, index: int = 0) -> Candidate:
    try:
        given = draw_input(shape, random.Random(seed), scale)
    except Mismatch as error:
        return Candidate(b"", index=index, fault=f"the shape: {error}", drawn_from=shape)
    return Candidate(given, index=index, drawn_from=shape)


class ShapeSource(CaseSource):
    """With `largest`, some cases are as large as the shape allows."""

    name = "the shape"
    starts_small = True

    def __init__(self, shape: Shape, seed: int, *, largest: bool) -> None:
        self.shape = shape
        self.seed = seed
        self.largest = largest

    def begin(self, index: int) -> Candidate:
        scale = LARGEST if self.largest and _is_large(index) else Scale(size_of_case(index))
        shape = self.shape if _keeps_guesses(index) else without_guesses(self.shape)
        drawn = draw_candidate(shape, seed_for(self.seed, index), scale, index)
        return replace(drawn, drawn_from=self.shape)
