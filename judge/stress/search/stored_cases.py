"""The first stage: the reference, the checker and the program on the problem's own cases."""

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from judge.core import data
from judge.core.model import Difference, Result, Verdict
from judge.core.notes import Progress, note
from judge.core.problem import Case, Problem
from judge.execution.pool import Worker
from judge.stress.model import Candidate, Fault, Illegal, Provenance, Trial
from judge.stress.search.budget import DEFAULT_SECONDS, Clock
from judge.stress.search.review import with_standing
from judge.stress.stored_order import in_order_of_trial
from judge.stress.tester import Tester

# Shares of the budget, after which no more cases are begun. The program gets every sample anyway.
REFERENCE_SHARE = 0.15
PROGRAM_SHARE = 0.25
MAX_REFERENCE_SECONDS = 1  # For one case: a brute force may never answer it.
TOO_MUCH = "it is beyond the reference"


class ReferenceTest(NamedTuple):
    """With neither a pass nor a fault, every case was too much for the reference."""

    has_passed: bool
    fault: Trial | None = None


def _candidate(case: Case) -> Candidate:
    answer = None if case.answer is None else data.read(case.answer)
    return Candidate(data.read(case.input), answer, provenance=Provenance.STORED, stored=case)


def _helper_fault(
    case: Case, why: str, like: Trial | None = None, difference: Difference | None = None
) -> Trial:
    """Return a JE that names the case, and does not show its input."""
    result = Result(case.name, Verdict.JE, message=why, difference=difference)
    fault = Fault("reference", why)
    candidate = Candidate(b"", provenance=Provenance.STORED, fault=fault, stored=case)
    return Trial(candidate, result, like.oracle if like else "answer")


def _disagreement(case: Case, name: str, judged: Trial) -> Trial:
    """Return the JE for a reference whose output on a stored case was not accepted."""
    result = judged.result
    if judged.is_fault:
        return _helper_fault(case, f"on the stored case {case.name}, {result.message}", judged)
    if judged.oracle == "checker":
        why = f"the checker rejects the reference {name} on the stored case {case.name}"
        return _helper_fault(
            case, f"{why}\n{result.message}\none of the two is wrong: fix it", judged
        )
    why = f"the reference {name} differs from the answer of the stored case {case.name}"
    if judged.oracle != "answer":
        advice = f"{result.message}; if that is allowed, correct `judge shape PROBLEM --save`"
    elif result.verdict == Verdict.PE:
        advice = "only whitespace differs: fix it, or give --compare tokens"
    else:
        advice = (
            "either it is wrong, or several answers are right: give --many-answers or --checker"
        )
    return _helper_fault(case, f"{why}\n{advice}", judged, result.difference)


class StoredCases:
    """With `doubts_checker`, the checker is not the problem's own, and must accept its answers."""

    def __init__(
        self, problem: Problem, clock: Clock, progress: Progress, *, doubts_checker: bool
    ) -> None:
        self.problem = problem
        self.clock = clock
        self.progress = progress
        self.doubts_checker = doubts_checker
        self.cases = in_order_of_trial(problem)
        self.passed = 0
        self.other_answers: dict[str, bytes] = {}  # The reference's, by case, where they differ.
        self._seconds = DEFAULT_SECONDS if math.isinf(clock.seconds) else clock.seconds
        self._patience = min(MAX_REFERENCE_SECONDS, REFERENCE_SHARE * self._seconds)

    @property
    def left_out(self) -> int:
        return sum(not case.same_as for case in self.problem.cases) - self.passed

    def test_reference(self, tester: Tester) -> ReferenceTest:
        """A drawn case is no test of the reference, which may rightly refuse it."""
        cases = [case for case in self.cases if case.answer is not None and not case.is_drawn]
        # What a reference prints in one pass of several says nothing by itself.
        if not tester.answers.has_reference or not cases or self.problem.passes > 1:
            return ReferenceTest(has_passed=True)
        has_passed = False
        with closing(self._trials(tester, self._try_reference, cases, REFERENCE_SHARE)) as trials:
            for trial in trials:
                if trial.is_failure and not self._is_outdated(tester, trial):
                    return ReferenceTest(has_passed=False, fault=trial)
                if not trial.is_failure and not trial.why_dropped:
                    has_passed = True
                elif trial.candidate.is_large:  # The rest are larger still.
                    break
        return ReferenceTest(has_passed)

    def first_failure(self, tester: Tester) -> Trial | None:
        """Return the first certain failure or JE, or else the first doubtful failure."""
        doubtful = None
        trials = self._trials(
            tester, self._try_program, self.cases, PROGRAM_SHARE, every_sample=True
        )
        with closing(trials):
            for trial in trials:
                self.progress("stored cases", self.passed, len(self.cases))
                if not trial.is_failure:
                    self.passed += 1
                    continue
                weighed = trial if trial.candidate.fault else with_standing(tester, trial)
                if weighed.why_dropped:
                    note(f"left out {trial.result.name}, since {weighed.why_dropped}")
                elif weighed.is_fault or not weighed.doubt:
                    return weighed
                else:
                    doubtful = doubtful or weighed
        return doubtful

    def _trials(
        self,
        tester: Tester,
        task: Callable[[Tester, Worker, Case], Trial],
        cases: Sequence[Case],
        share: float,
        *,
        every_sample: bool = False,
    ) -> Generator[Trial, None, None]:
        pool = tester.pool
        enough = self.clock.now() + share * self._seconds

        def is_due(case: Case) -> bool:
            return self.clock.now() < enough or (every_sample and case.is_sample)

        def trials() -> Generator[Trial, None, None]:
            try:
                yield from pool.map(partial(task, tester), filter(is_due, cases), ahead=1)
            finally:
                pool.abandon_tasks()

        return self.clock.in_time(pool, trials())

    def _is_outdated(self, tester: Tester, trial: Trial) -> bool:
        """A failure that was saved earlier may have become illegal, and then blames nobody."""
        case = trial.candidate.stored
        if not case or not case.is_saved_failure:
            return False
        return isinstance(tester.legality.standing(_candidate(case)), Illegal)

    def _try_reference(self, tester: Tester, worker: Worker, case: Case) -> Trial:
        stored = _candidate(case)
        own = tester.answers.ask(worker, stored, self._patience)
        if not own.fault:
            output = own.answer or b""
            judged = tester.judge_output(worker, stored, output)
            if output.lower().split() != (stored.answer or b"").lower().split():
                self.other_answers[case.name] = output
            return _disagreement(case, tester.answers.name, judged) if judged.is_failure else judged
        # A brute force may be slow on any case, and its arrays too small for a large one.
        if own.fault.is_beyond_reference:
            return Trial(stored, Result(case.name, Verdict.AC), why_dropped=TOO_MUCH)
        why = f"on the stored case {case.name}, {own.fault.message}"
        if own.fault.culprit == "reference":
            why += "\nits answers are not trusted: fix it, or give another --reference"
        return _helper_fault(case, why)

    def _try_program(self, tester: Tester, worker: Worker, case: Case) -> Trial:
        candidate = _candidate(case)
        if candidate.answer is None:
            asked = tester.answers.ask(worker, candidate, self._patience)
            if not asked.fault:
                candidate = asked
            elif not asked.fault.is_beyond_reference:
                return _helper_fault(case, f"on the stored case {case.name}, {asked.fault.message}")
        trial = tester.judge(worker, candidate)
        if trial.is_failure and trial.is_compared and self._rejects_answer(tester, worker, case):
            why = f"the checker rejects even the answer of the stored case {case.name}"
            return _helper_fault(
                case, f"{why}\nfix it, or name its convention with --checker-style", trial
            )
        return trial

    def _rejects_answer(self, tester: Tester, worker: Worker, case: Case) -> bool:
        if not self.doubts_checker or tester.answers.has_reference or case.answer is None:
            return False
        return tester.judge_output(worker, _candidate(case), data.read(case.answer)).is_failure
