"""Passing many cases at once. A case that does not plainly pass is judged by itself."""

import io
from collections.abc import Sequence
from dataclasses import replace

from judge.core.compare import compare
from judge.core.model import Comparison, Result, Verdict
from judge.core.problem import Interactor
from judge.execution.pool import Worker
from judge.judging.checkers.credit import apply_credit
from judge.judging.checkers.run_checker import check
from judge.judging.job import DEFAULT_OUTPUT_MIB
from judge.languages.batches import Batches
from judge.languages.invoke import Invocation
from judge.stress.candidate import Candidate, Trial
from judge.stress.setup import StressSetup

PASSED = Result("stress", Verdict.AC)


class Screen:
    def __init__(self, setup: StressSetup) -> None:
        self.setup, job, rules = setup, setup.job, setup.job.rules
        warm = (
            rules.warm
            and rules.passes == 1
            and not (rules.files.output or (rules.files.input and rules.files.is_input_only_there))
            and not isinstance(rules.judged_by, Interactor)
        )
        limits = replace(rules.limits, output_mib=rules.limits.output_mib or DEFAULT_OUTPUT_MIB)
        self.program = Batches(
            setup.pool, Invocation(job.program, limits, rules.hidden, warm), rules.files.input
        )
        self.reference = None
        if setup.reference:  # A batch of its cases gets the time of one of the program's.
            how = setup.reference.how._replace(limits=limits, warm=warm)
            self.reference = Batches(setup.pool, how, rules.files.input)

    def _passes(self, worker: Worker, candidate: Candidate, output: bytes) -> bool:
        judged_by, answer = self.setup.job.rules.judged_by, candidate.answer or b""
        if isinstance(judged_by, Comparison):
            how = self.setup.job.case.comparison or judged_by
            return output == answer or not compare(io.BytesIO(answer), io.BytesIO(output), how)[0]
        assert not isinstance(judged_by, Interactor)
        case, printed = self.setup.job_for(candidate).case, io.BytesIO(output)
        found = check(worker, judged_by.programs, judged_by.limits, case, printed)
        return not found.next_pass and apply_credit(found, case.credit).verdict == Verdict.AC

    def trials(self, worker: Worker, candidates: Sequence[Candidate]) -> list[Trial]:
        """Those of the candidates, in order, up to the first that fails."""
        setup, trials = self.setup, list[Trial]()
        cases = [(setup.job.case.args, each.input) for each in candidates]
        answers: list[bytes | None] = [None] * len(cases)
        if self.reference and any(map(setup.lacks_answer, candidates)):
            answers = self.reference.run(worker, cases)
        outputs = self.program.run(worker, cases)
        for candidate, answer, output in zip(candidates, answers, outputs, strict=True):
            if answer is not None and setup.lacks_answer(candidate):
                candidate = replace(candidate, answer=answer)
            else:
                candidate = setup.answered(worker, candidate)
            if (
                output is not None
                and not candidate.fault
                and self._passes(worker, candidate, output)
            ):
                trials.append(Trial(candidate, PASSED))
                continue
            trials.append(trial := Trial(candidate, setup.judge(worker, candidate)))
            if trial.result.verdict != Verdict.AC and not (candidate.is_drawn and candidate.fault):
                break
            if setup.pool.is_cancelling:
                break
        return trials
