"""The cases of a problem's generator module, which come with their answers."""

from judge.core.errors import JudgeError
from judge.problems.generators.choices import Choice
from judge.problems.generators.generation import Generator, seed_for, size_for
from judge.stress.model import SIZE, Candidate, Provenance, Tape
from judge.stress.sources.source import CaseSource, not_generated, size_of_case


def _with_size(size: int, tape: Tape) -> tuple[Choice, ...]:
    """The size is the first choice on the tape, so that it shrinks like any other."""
    return Choice(SIZE, size, 1), *tape


class ModuleSource(CaseSource):
    gives_answers = True
    starts_small = True

    def __init__(self, generator: Generator, seed: int) -> None:
        self.generator = generator
        self.seed = seed
        self.name = generator.path.name
        self.recorder = self

    def begin(self, index: int) -> Candidate:
        return self._generate(index, size_of_case(index), record=False)

    def record(self, index: int) -> Candidate:
        return self._generate(index, size_of_case(index), record=True)

    def record_as_tested(self, index: int) -> Candidate:
        """Record the case that `judge test` makes for this seed and number."""
        return self._generate(index, size_for(index), record=True)

    def replay(self, tape: Tape, index: int) -> Candidate:
        size = next((choice.value for choice in tape if choice.site == SIZE), 1)
        try:
            given, answer, used = self.generator.replay(tape, size)
        except JudgeError as error:
            return not_generated(index, str(error))
        return Candidate(given, answer, _with_size(size, used), index, Provenance.GENERATOR)

    def _generate(self, index: int, size: int, *, record: bool) -> Candidate:
        seed = seed_for(self.seed, index)
        try:
            given, answer, choices = self.generator.draw(seed, size, record=record)
        except JudgeError as error:
            return not_generated(index, str(error))
        tape = _with_size(size, choices) if record else ()
        return Candidate(given, answer, tape, index, Provenance.GENERATOR)
