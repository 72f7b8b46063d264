"""How many small tests go into a round and into one input, by what the programs get through."""

import math

GROWTH = 4
MAX_ROUND_TESTS = 16_384  # More would save little, and take longer to cut down.
MAX_ROUND_INPUTS = 1000
PACKS_IN_A_ROUND = 4  # Some run while the next are made.
MIN_PACK_TESTS = 64  # Fewer are not worth a run of their own, where there are more to pack.
# Only a round that takes so much longer than starting its runs is made smaller. So the pace, and
# what a seed tries, depend on time only where the programs are slow.
SLOW_SECONDS = 0.25
NOISE_FACTOR = 2  # By which the start of a run may vary.


class Pace:
    def __init__(self, max_pack_tests: int) -> None:
        self.round_tests = 1
        self.max_pack_tests = max_pack_tests
        self.has_been_slow = False
        self._inputs = 0
        self._seconds_to_start = math.inf

    @property
    def pack_tests(self) -> int:
        share = max(MIN_PACK_TESTS, self.round_tests // PACKS_IN_A_ROUND)
        return min(share, self.max_pack_tests)

    def note_lost_pack(self, tests: int) -> None:
        """The reference could not answer it in time, or one of its tests was illegal."""
        self.max_pack_tests = min(self.max_pack_tests, max(1, tests // GROWTH))

    def end_round(self, inputs: int, seconds: float) -> float:
        """Return the seconds that each test took, if the round was slow, and otherwise 0."""
        runs = max(inputs, 1)
        self._inputs += runs
        if inputs:
            self._seconds_to_start = min(self._seconds_to_start, seconds / runs)
            seconds -= NOISE_FACTOR * runs * self._seconds_to_start
        is_slow = seconds > SLOW_SECONDS
        seconds_each = seconds / self.round_tests if is_slow else 0
        wanted = int(SLOW_SECONDS / 2 / seconds_each) if is_slow else GROWTH * self.round_tests
        max_inputs = min(max(self._inputs, PACKS_IN_A_ROUND), MAX_ROUND_INPUTS)
        self.round_tests = max(1, min(wanted, MAX_ROUND_TESTS, max_inputs * self.max_pack_tests))
        self.has_been_slow = self.has_been_slow or is_slow
        return seconds_each
