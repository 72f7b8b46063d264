"""Passing many cases at once. A case that does not plainly pass is judged by itself."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.model import Result, Verdict
from judge.core.problem import Interactor
from judge.execution.pool import Worker
from judge.judging.job import DEFAULT_OUTPUT_MIB, Rules
from judge.languages.batches import Batches, Request
from judge.languages.invoke import Invocation
from judge.stress.candidate import Candidate, Trial
from judge.stress.setup import StressSetup

PASSED = Result("stress", Verdict.AC)


def _can_batch(rules: Rules) -> bool:
    """A case in a batch has one pass, and nothing but its standard input and output."""
    if not rules.warm or rules.passes > 1 or isinstance(rules.judged_by, Interactor):
        return False
    needs_input_file = rules.files.input and rules.files.is_input_only_there
    return not (rules.files.output or needs_input_file)


class Screen:
    def __init__(self, setup: StressSetup) -> None:
        self.setup = setup
        rules = setup.job.rules
        warm = _can_batch(rules)
        limits = replace(rules.limits, output_mib=rules.limits.output_mib or DEFAULT_OUTPUT_MIB)
        how = Invocation(
            setup.job.program, limits, rules.hidden, warm, may_write=rules.files.writable
        )
        self.program = Batches(setup.pool, how, rules.files.input)
        self.reference = None
        if setup.reference:  # A batch of its cases gets the time of one of the program's.
            how = setup.reference.how._replace(limits=limits, warm=warm)
            self.reference = Batches(setup.pool, how, rules.files.input)

    def trials(self, worker: Worker, candidates: Sequence[Candidate]) -> list[Trial]:
        """Those of the candidates, in order, up to the first that fails."""
        setup = self.setup
        requests: list[Request] = [(setup.job.case.args, each.input) for each in candidates]
        answers: list[bytes | None] = [None] * len(requests)
        if self.reference and any(map(setup.lacks_answer, candidates)):
            answers = self.reference.run(worker, requests)
        outputs = self.program.run(worker, requests)
        trials = []
        for candidate, answer, output in zip(candidates, answers, outputs, strict=True):
            trial = self._trial(worker, candidate, answer, output)
            trials.append(trial)
            if trial.is_failure or setup.pool.is_cancelling:
                break
        return trials

    def _trial(
        self, worker: Worker, candidate: Candidate, answer: bytes | None, output: bytes | None
    ) -> Trial:
        """`answer` and `output` are what the batches gave, if they gave anything."""
        setup = self.setup
        if answer is not None and setup.lacks_answer(candidate):
            candidate = replace(candidate, answer=answer)
        else:
            candidate = setup.answered(worker, candidate)
        if output is not None and not candidate.fault and setup.accepts(worker, candidate, output):
            return Trial(candidate, PASSED)
        return setup.judge(worker, candidate)
