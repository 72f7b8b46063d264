"""The oracle that compares an output with the input's answer, where one answer is right."""

import io
from contextlib import suppress
from dataclasses import dataclass, replace

from judge.core.compare import compare
from judge.core.model import Comparison, Verdict
from judge.core.problem import Case
from judge.execution.pool import Worker
from judge.judging.comparing import by_comparison
from judge.shapes.model import Mismatch
from judge.shapes.outputs.checking import flaw_in
from judge.shapes.outputs.model import OutputShape
from judge.stress.model import Candidate, Execution, OracleName
from judge.stress.oracles.oracle import CannotTell, Opinion, Right, Wrong, rejected

TWO_ERRORS = 2  # A reference may be as far from the truth as the output is, on the other side.
BOTH_MAY_BE_RIGHT = "the output and the reference's may both be within the allowed error"
MAY_BE_ANOTHER = "it may be another right answer; if several are right, give --many-answers"


def with_two_errors(how: Comparison) -> Comparison:
    absolute = how.absolute and TWO_ERRORS * how.absolute
    relative = how.relative and TWO_ERRORS * how.relative
    return replace(how, absolute=absolute, relative=relative)


@dataclass(frozen=True)
class AnswerOracle:
    comparison: Comparison
    usual_case: Case
    output_file: str = ""
    has_stated_tolerance: bool = False
    doubted_shape: OutputShape | None = None  # If its free fields may have several right values.
    name: OracleName = "answer"

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if candidate.answer is None or run.output is None:
            return CannotTell()
        if run.output == candidate.answer:
            return Right()
        how = (candidate.stored or self.usual_case).comparison or self.comparison
        answer = io.BytesIO(candidate.answer)
        output = io.BytesIO(run.output)
        ruling, difference, hint = by_comparison(answer, output, how)
        if not difference:
            return Right()
        if self.output_file:
            ruling = ruling._replace(message=f"in {self.output_file}: {ruling.message}")
        result = replace(
            rejected(candidate, run, ruling, difference), difference=difference, hint=hint
        )
        if ruling.verdict != Verdict.WA:
            return Wrong(result)
        is_rough = self.has_stated_tolerance and candidate.has_reference_answer
        if is_rough and not compare(answer, output, with_two_errors(how))[0]:
            return Wrong(result, BOTH_MAY_BE_RIGHT)
        return Wrong(result, MAY_BE_ANOTHER if self._may_be_another(candidate, run.output) else "")

    def _may_be_another(self, candidate: Candidate, output: bytes) -> bool:
        if not self.doubted_shape:
            return False
        with suppress(Mismatch):
            flaw = flaw_in(
                self.doubted_shape, self.comparison, candidate.input, candidate.answer, output
            )
            return not flaw or bool(flaw.doubt)
        return True
