"""The oracles that go by the shape of the output: its fixed parts, and its rules."""

from dataclasses import dataclass, replace

from judge.core import data
from judge.core.model import Comparison, Verdict
from judge.core.verdict import Ruling
from judge.execution.pool import Worker
from judge.shapes.model import Mismatch
from judge.shapes.outputs.checking import Flaw, flaw_in
from judge.shapes.outputs.model import OutputShape
from judge.stress.model import Candidate, Execution, OracleName
from judge.stress.oracles.answer import with_two_errors
from judge.stress.oracles.oracle import CannotTell, Opinion, Right, Wrong, rejected


def _wrong(candidate: Candidate, run: Execution, flaw: Flaw) -> Wrong:
    result = rejected(candidate, run, Ruling(Verdict.WA, flaw.message), flaw.difference)
    if flaw.difference:
        return Wrong(replace(result, difference=flaw.difference), flaw.doubt, flaw.oracle)
    return Wrong(replace(result, output=data.both_ends(run.output or b"")), flaw.doubt, flaw.oracle)


@dataclass(frozen=True)
class FixedPartOracle:
    """Where several answers are right. It calls an output right as far as it can be checked."""

    shape: OutputShape
    comparison: Comparison
    name: OracleName = "fixed part"

    def flaw(self, candidate: Candidate, output: bytes) -> Flaw | None:
        """Raises Mismatch if nothing could be checked."""
        how = (
            with_two_errors(self.comparison) if candidate.has_reference_answer else self.comparison
        )
        return flaw_in(self.shape, how, candidate.input, candidate.answer, output)

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if candidate.answer is None or run.output is None:
            return CannotTell()
        if run.output.split() == candidate.answer.split():
            return Right()
        try:
            flaw = self.flaw(candidate, run.output)
        except Mismatch:
            return CannotTell()
        return _wrong(candidate, run, flaw) if flaw else Right()


@dataclass(frozen=True)
class OutputRuleOracle:
    """It is for an input with no answer. With one, the answer shows whether a rule is misread."""

    shape: OutputShape
    name: OracleName = "output rule"

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if candidate.answer is not None or run.output is None:
            return CannotTell()
        try:
            flaw = flaw_in(self.shape, Comparison(), candidate.input, None, run.output)
        except Mismatch:
            return CannotTell()
        return _wrong(candidate, run, flaw) if flaw else CannotTell()
