"""A user's generator, watched for variety."""

from collections.abc import Sequence

from judge.core.notes import note
from judge.execution.pool import Worker
from judge.problems.known_shapes import MAX_EXAMPLES, SMALL_BYTES
from judge.stress.model import Candidate, Trial
from judge.stress.sources.source import SMALLEST_CASES, CaseSource

MIN_CASES = 10  # With fewer, equal inputs may be chance.
MAX_CASES = 500  # Later on, even a good generator of small inputs repeats itself.
HARDLY_ANY = 2  # Different inputs. A generator that is seeded by the clock makes about so many.


class WatchedSource(CaseSource):
    def __init__(self, generator: CaseSource) -> None:
        self.generator = generator
        self.name = generator.name
        self.examples: list[bytes] = []  # The first of its different inputs.
        self.repeats_itself = False
        self._bytes_left = SMALL_BYTES
        self._generated = 0
        self._hashes: set[int] = set()  # Of its first different inputs.

    def begin(self, index: int) -> Candidate:
        return self.generator.begin(index)

    def finish(self, worker: Worker, begun: Sequence[Candidate]) -> list[Candidate]:
        return self.generator.finish(worker, begun)

    def observe(self, trial: Trial) -> None:
        given = trial.candidate.input
        if trial.candidate.fault:
            return
        self._generated += 1
        if len(self._hashes) > MAX_CASES or hash(given) in self._hashes:
            return
        self._hashes.add(hash(given))
        if len(self.examples) < MAX_EXAMPLES and len(given) <= self._bytes_left:
            self.examples.append(given)
            self._bytes_left -= len(given)

    def end_round(self, seconds: float) -> None:
        if not self.repeats_itself and self._lacks_variety():
            self.repeats_itself = True
            note(
                f"the generator {self.name} keeps repeating itself: {len(self._hashes)} "
                f"different inputs in {self._generated} cases; does it use its seed?"
            )
        self.is_exhausted = self.has_hardly_any and self._generated >= SMALLEST_CASES

    @property
    def has_hardly_any(self) -> bool:
        """True if its different inputs are too few to show anything."""
        return self.repeats_itself and len(self._hashes) <= HARDLY_ANY

    def _lacks_variety(self) -> bool:
        different = len(self._hashes)
        if not MIN_CASES <= self._generated <= MAX_CASES:
            return False
        if self._generated >= SMALLEST_CASES:
            return 2 * different <= self._generated
        return different <= HARDLY_ANY and not self.generator.starts_small
