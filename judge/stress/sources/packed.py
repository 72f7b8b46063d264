"""What the sources share that make small tests in bulk, and pack many into each input."""

from collections.abc import Iterator

from judge.shapes.inputs.packing import Pack, Packing
from judge.shapes.tables import Table
from judge.stress.model import Candidate, Provenance, Trial
from judge.stress.sources.pace import Pace
from judge.stress.sources.source import CaseSource

TESTS_AT_ONCE = 256  # At least, where packs are smaller. A table of fewer costs more for each.
MAX_EMPTY_ROUNDS = 12  # By then a round asks for thousands of tests, and the rules reject all.
SLOW_TEST_SECONDS = 0.001


class PackedSource(CaseSource):
    """A case is kept until it has been observed, since it cannot be made a second time."""

    name = "the shape"

    def __init__(self, packing: Packing) -> None:
        self.packing = packing
        self.pace = Pace(packing.max_tests)
        self._waiting: dict[int, Candidate] = {}
        self._made = 0
        self._made_before_round = 0
        self._empty_rounds = 0
        self._round: Iterator[Pack] | None = self._packs()  # None once all have been made.

    def tests(self, count: int) -> Table:
        """Return a table with up to so many new tests."""
        raise NotImplementedError

    def note_slow_tests(self) -> None:
        """The programs took long over each test of the last round."""

    def note_whole_round(self) -> None:
        """Every test that was made has been observed."""

    def round_from(self, start: int) -> Iterator[int]:
        yield from range(start, self._made)
        for pack in self._round or ():
            index = self._made
            self._made += 1
            self._waiting[index] = Candidate(
                pack.input,
                index=index,
                provenance=Provenance.DRAWN,
                shape=self.packing.shape,
                tests=pack.tests,
                largest_test=pack.largest_test,
            )
            yield index
        self._round = None

    def begin(self, index: int) -> Candidate:
        return self._waiting[index]

    def observe(self, trial: Trial) -> None:
        packed = self._waiting.pop(trial.candidate.index)
        if trial.why_dropped or trial.candidate.is_run_only:
            self.pace.note_lost_pack(packed.tests)

    def end_round(self, seconds: float) -> None:
        if self._waiting or self._round:
            return
        inputs = self._made - self._made_before_round
        self._made_before_round = self._made
        if self.pace.end_round(inputs, seconds) > SLOW_TEST_SECONDS:
            self.note_slow_tests()
        self.is_slow = self.pace.has_been_slow
        self._empty_rounds = 0 if inputs else self._empty_rounds + 1
        if self._empty_rounds >= MAX_EMPTY_ROUNDS:
            self.is_exhausted = True
        self.note_whole_round()
        self._round = self._packs()

    def _packs(self) -> Iterator[Pack]:
        """The pace is read once, since how far ahead cases are made depends on -j."""
        pack_tests = self.pace.pack_tests
        left = self.pace.round_tests
        while left:
            count = min(left, max(pack_tests, TESTS_AT_ONCE))
            yield from self.packing.packs(self.tests(count), pack_tests)
            left -= count
