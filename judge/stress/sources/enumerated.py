"""Every small test of a shape, in order."""

from judge.shapes.enumeration.boxes import Box
from judge.shapes.enumeration.coverage import describe_coverage
from judge.shapes.enumeration.enumerator import Enumerator, can_enumerate
from judge.shapes.generate.drawing_plan import plan_for
from judge.shapes.inputs.packing import Packing
from judge.shapes.tables import Table
from judge.stress.model import Trial
from judge.stress.sources.packed import PackedSource

MAX_VALUES_IN_SMALLEST_TEST = 12  # With more, a search would only ever change the last few.
# Packed tests cost next to nothing. One in each run is worth less than a random input.
WEIGHT_OF_PACKS = 2
WEIGHT_OF_SINGLE_TESTS = 0.4
MAX_SURPLUS_DROPPED = 20  # With so many more dropped than used, an unknown rule rejects most.


def is_worth_enumerating(packing: Packing) -> bool:
    is_small = plan_for(packing.test).limits.min_values <= MAX_VALUES_IN_SMALLEST_TEST
    return is_small and can_enumerate(packing.test)


class EnumeratedSource(PackedSource):
    def __init__(self, packing: Packing) -> None:
        super().__init__(packing)
        self.weight = WEIGHT_OF_PACKS if packing.has_tests else WEIGHT_OF_SINGLE_TESTS
        self._enumerator = Enumerator(packing.test)
        self._compared: dict[Box, int] = {}  # The boxes of which every test was compared.
        self._has_gap = False
        self._surplus_dropped = 0
        self._is_beyond_reference = False

    @property
    def coverage(self) -> str:
        """Say which tests have all been compared, if any."""
        noun = "test" if self.packing.has_tests else "input"
        return describe_coverage(self._enumerator.dimensions, self._compared, noun)

    def tests(self, count: int) -> Table:
        return self._enumerator.take(count)

    def observe(self, trial: Trial) -> None:
        super().observe(trial)
        self._surplus_dropped += 1 if trial.why_dropped else -1
        if trial.is_failure or not trial.is_compared:
            self._has_gap = True
        if trial.candidate.is_run_only:
            self._is_beyond_reference = True

    def note_slow_tests(self) -> None:
        self._enumerator.give_up_largest()

    def note_whole_round(self) -> None:
        if not self._has_gap:
            self._compared = dict(self._enumerator.finished)
        is_futile = self._is_beyond_reference and self.pace.max_pack_tests == 1
        is_mostly_illegal = self._surplus_dropped > MAX_SURPLUS_DROPPED
        if is_futile or is_mostly_illegal or self._enumerator.is_exhausted:
            self.is_exhausted = True
