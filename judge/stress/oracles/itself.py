"""The oracle that needs no answer: a test must give the same output alone as after others."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.core.model import Result, Verdict
from judge.execution.pool import Pool, Worker
from judge.judging.diagnosis.answer_parts import joined
from judge.shapes.inputs.multitest import Tests, tests_in
from judge.shapes.inputs.parser import Text
from judge.shapes.model import Shape
from judge.stress.model import Candidate, Execution, OracleName
from judge.stress.oracles.oracle import CannotTell, Opinion, Oracle, Right, Wrong
from judge.stress.program import ProgramOnTrial

# Only the first tests of an input are run alone, and fewer if the program is slow to start.
MAX_TESTS = 24
MAX_SLOW_TESTS = 3
SLOW_SECONDS = 0.05  # For one run.
SAMPLE_SECONDS = 1  # A program that needs more for a sample has no time for further runs.
MAX_BYTES = 1 << 16  # Of the start of an input, in which they are looked for.
DIFFERS = "the output differs from that of each test run alone"
MANY_ANSWERS = "several answers are right, and both outputs may be"
NOT_STEADY = "two runs of the same input differ, so the program may be random by design"
NOT_TESTS = "the rows of the input may not be tests of their own"


@dataclass(frozen=True)
class ItselfOracle:
    program: ProgramOnTrial
    shape: Shape
    by_answer: Oracle  # It compares two outputs, one of them as the answer.
    doubt: str = ""
    max_tests: int = MAX_TESTS
    name: OracleName = "itself"

    def first_tests(self, given: bytes) -> Tests | None:
        """Return None unless there are at least two."""
        is_cut = len(given) > MAX_BYTES
        start = given[:MAX_BYTES].rpartition(b"\n")[0] if is_cut else given
        tests = tests_in(self.shape.top, Text(start), is_cut=is_cut)
        if not tests or tests.count < 2:
            return None
        return replace(tests, starts=tests.starts[: self.max_tests + 1])

    def _outputs(self, worker: Worker, tests: Tests) -> tuple[bytes, bytes] | None:
        """Return the output for all the tests, and those for each alone, joined."""
        inputs = [tests.input(0, tests.count), *(tests.input_of([each]) for each in tests.each())]
        candidates = list(map(Candidate, inputs))
        outputs = []
        for candidate, output in zip(
            candidates, self.program.run_batch(worker, candidates), strict=True
        ):
            if output is None:
                output = self.program.run(worker, candidate, second_chance=False).output
            if output is None:
                return None
            outputs.append(output)
        return outputs[0], joined(outputs[1:])

    def _compared(
        self, worker: Worker, tests: Tests, run: Result, outputs: Sequence[bytes]
    ) -> Opinion:
        together, alone = outputs
        supposed = Candidate(tests.input(0, tests.count), alone, has_reference_answer=True)
        return self.by_answer.opinion(worker, supposed, Execution(run, together))

    def holds_on(self, worker: Worker, tests: Tests) -> bool:
        outputs = self._outputs(worker, tests)
        passed = Result("stress", Verdict.AC)
        return bool(outputs and self._compared(worker, tests, passed, outputs) == Right())

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if candidate.answer is not None or run.output is None:
            return CannotTell()
        tests = self.first_tests(candidate.input)
        if not tests or not (outputs := self._outputs(worker, tests)):
            return CannotTell()
        opinion = self._compared(worker, tests, run.result, outputs)
        if not isinstance(opinion, Wrong):
            return CannotTell()
        is_whole = tests.input(0, tests.count) == candidate.input
        is_steady = self._outputs(worker, tests) == outputs and (
            run.output == outputs[0] or not is_whole
        )
        result = replace(opinion.result, message=f"{DIFFERS}, at {opinion.result.message}", hint="")
        return Wrong(result, self.doubt or opinion.assumption or ("" if is_steady else NOT_STEADY))


def tried_on_samples(
    pool: Pool, oracle: ItselfOracle, samples: Sequence[tuple[bytes, bytes]]
) -> ItselfOracle | None:
    """Return None if a sample that the program passes shows that the rows depend on each other."""
    split = list(filter(None, (oracle.first_tests(given) for given, _ in samples)))
    hurried = replace(oracle, program=oracle.program.with_time_limit(SAMPLE_SECONDS))
    started = time.monotonic()
    if not all(pool.call(hurried.holds_on, tests) for tests in split):
        return None
    runs = sum(tests.count + 1 for tests in split)
    is_slow = split and time.monotonic() - started > SLOW_SECONDS * runs
    if is_slow or not oracle.program.has_batches:
        oracle = replace(oracle, max_tests=MAX_SLOW_TESTS)
    rows = oracle.shape.tests
    if not rows and not split:
        return None
    is_sure = rows and (split or len(rows.body) - len(rows.rules) > 1)
    return oracle if is_sure else replace(oracle, doubt=oracle.doubt or NOT_TESTS)
