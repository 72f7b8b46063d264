"""The largest inputs that a shape allows, one of each family that suits it."""

from dataclasses import replace

from judge.problems.generation import seed_for
from judge.shapes.generate.families import MIXED, families_for
from judge.shapes.generate.sizes import LARGEST
from judge.shapes.model import Shape
from judge.stress.candidate import Candidate
from judge.stress.sources.shape import ShapeSource, draw_candidate
from judge.stress.sources.source import CaseSource

MIXED_CASES = 8  # After the families, in which each field has a style of its own.
LARGE_PERIOD = 3  # With sanitizers, one case in so many is large.


class LargestSource(CaseSource):
    name = "the shape"

    def __init__(self, shape: Shape, seed: int) -> None:
        self.shape = shape
        self.seed = seed
        self.families = [*families_for(shape), *[MIXED] * MIXED_CASES]

    def begin(self, index: int) -> Candidate:
        family = self.families[index % len(self.families)]
        seed = f"{seed_for(self.seed, index)}/largest"
        return draw_candidate(self.shape, seed, LARGEST, index, family)


class UncomparedSource(CaseSource):
    """Large and small cases in turn, on which the program is only run."""

    name = "the shape"

    def __init__(self, shape: Shape, seed: int) -> None:
        self.large = LargestSource(shape, seed)
        self.small = ShapeSource(shape, seed, is_later=True)

    def begin(self, index: int) -> Candidate:
        large_index, rest = divmod(index, LARGE_PERIOD)
        candidate = self.small.begin(index) if rest else self.large.begin(large_index)
        return replace(candidate, index=index, is_run_only=True)
