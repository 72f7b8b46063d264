"""Small tests that are drawn at random, thousands for each run."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from judge.shapes.generate.drawing import draw_many
from judge.shapes.generate.sizes import Scale
from judge.shapes.inputs.packing import Packing
from judge.shapes.tables import Table
from judge.stress.sources.packed import PackedSource
from judge.stress.sources.shape import weighted

TESTS_IN_ONE_STYLE = 64  # A style is chosen for a whole column, which makes drawing quick.


class Scales(NamedTuple):
    """How often each limit on sizes and on values is drawn. None is the shape's own limit."""

    counts: Mapping[int, float]
    values: Mapping[int | None, float]


FEW_ITEMS = {2: 2, 3: 3, 4: 3, 5: 2, 7: 1}
MORE_ITEMS = {10: 3, 15: 2, 30: 1}
SMALL_VALUES: dict[int | None, float] = {2: 1, 4: 2, 10: 3, 30: 2, 100: 1}
LARGE_VALUES: dict[int | None, float] = {1000: 1, 10**5: 1, None: 4}
# Each has packs of its own, since a brute force may be slow in a size or in a value.
SCALES = (
    Scales(FEW_ITEMS, SMALL_VALUES),
    Scales(FEW_ITEMS, LARGE_VALUES),
    Scales(MORE_ITEMS, SMALL_VALUES | {None: 3}),
)


class RandomPackSource(PackedSource):
    weight = 1 / len(SCALES)

    def __init__(self, packing: Packing, scales: Scales, seed: str) -> None:
        super().__init__(packing)
        self._scales = scales
        self._rng = random.Random(seed)

    def tests(self, count: int) -> Table:
        rng = self._rng
        shape = self.packing.test
        table: Table = {part: [] for part in shape.top.parts}
        for start in range(0, count, TESTS_IN_ONE_STYLE):
            scale = Scale(weighted(rng, self._scales.counts), weighted(rng, self._scales.values))
            drawn = draw_many(shape, rng, scale, min(TESTS_IN_ONE_STYLE, count - start))
            for part, column in table.items():
                column += drawn[part]
        return table

    def note_whole_round(self) -> None:
        if self.pace.max_pack_tests == 1:  # Other sources draw single tests.
            self.is_exhausted = True


def random_pack_sources(packing: Packing, seed: int) -> list[RandomPackSource]:
    if not packing.has_tests:
        return []
    numbered = enumerate(SCALES)
    return [RandomPackSource(packing, each, f"{seed}/packs/{number}") for number, each in numbered]
