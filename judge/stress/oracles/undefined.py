"""Does a reference in C or C++ reach its answer through undefined behaviour?"""

from functools import cached_property

from judge.core.errors import JudgeError
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool, Worker
from judge.judging.diagnosis.findings import can_diagnose
from judge.judging.reference import Reference
from judge.judging.sanitizers import finding_in, is_undefined_behaviour
from judge.languages.compiler import CompileError
from judge.stress.stored_order import in_order_of_trial

PROBED_CASES = 3
SECONDS = 2  # For one input. If it needs longer, nothing is held against it.


def _line_of(finding: str) -> str:
    return finding.partition(": ")[0]


def _finding(worker: Worker, reference: Reference, case: Case) -> str:
    finding = finding_in(reference.answer(worker, case, SECONDS).stderr)
    return finding if is_undefined_behaviour(finding) else ""


class SanitizedReference:
    """It is built only once a failure rests on the reference."""

    def __init__(self, pool: Pool, problem: Problem, source: Source) -> None:
        self.pool = pool
        self.problem = problem
        self.source = source

    @cached_property
    def _reference(self) -> Reference | None:
        if not can_diagnose(self.source):
            return None
        try:
            return Reference(self.pool, self.problem, self.source.with_options(mode="sanitized"))
        except (CompileError, JudgeError):  # The sanitizers may not be installed.
            return None

    @cached_property
    def _harmless_lines(self) -> set[str]:
        """A finding that stored cases show too, such as an overflow in a hash, says nothing."""
        reference = self._reference
        if not reference:
            return set()
        own = [case for case in in_order_of_trial(self.problem) if not case.is_saved_failure]
        findings = self.pool.map(
            lambda worker, case: _finding(worker, reference, case), own[:PROBED_CASES]
        )
        return set(map(_line_of, findings))

    def build(self) -> None:
        """Call this in the main thread, before `finding` is called in a worker."""
        _ = self._harmless_lines

    def finding(self, worker: Worker, case: Case) -> str:
        if not self._reference:
            return ""
        finding = _finding(worker, self._reference, case)
        return "" if _line_of(finding) in self._harmless_lines else finding
