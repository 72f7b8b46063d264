"""The program on trial, built, and the two ways to run it: by itself, or in a batch."""

import time
from collections.abc import Sequence
from dataclasses import replace

from judge.core.model import Verdict
from judge.core.problem import Checkers, Interactor
from judge.execution.pool import Pool, Worker
from judge.judging import sanitizers
from judge.judging.case import judge_once
from judge.judging.job import DEFAULT_OUTPUT_MIB, Job, Rules
from judge.languages.batches import Batches
from judge.languages.invoke import Invocation
from judge.languages.program import Program
from judge.stress.model import Candidate, Execution, as_case

UNCHECKED_OUTPUT_MIB = 256  # With no answer to go by, a right output may be of any usual size.
ANY_OUTPUT: Checkers[Program] = Checkers(())


def is_judged_as_it_runs(rules: Rules) -> bool:
    """True with an interactor, or with a checker that makes the input of a further pass."""
    return isinstance(rules.judged_by, Interactor) or rules.passes > 1


def can_batch(rules: Rules) -> bool:
    """A case in a batch has one pass, and nothing but its standard input and output."""
    if not rules.warm or is_judged_as_it_runs(rules):
        return False
    needs_input_file = rules.files.input and rules.files.is_input_only_there
    return not (rules.files.output or needs_input_file)


def _batches_of(pool: Pool, job: Job) -> Batches:
    rules = job.rules
    limits = replace(rules.limits, output_mib=rules.limits.output_mib or DEFAULT_OUTPUT_MIB)
    how = Invocation(job.program, limits, rules.hidden, can_batch(rules), rules.files.writable)
    return Batches(pool, how, rules.files.input)


class ProgramOnTrial:
    """With `needs_answers`, no output can be judged unless its input has an answer."""

    def __init__(self, pool: Pool, job: Job, *, needs_answers: bool) -> None:
        self.pool = pool
        self.job = job
        self.needs_answers = needs_answers
        # The inputs of runs that passed the time limit and then got no verdict.
        self.overdue: dict[bytes, Candidate] = {}
        self._batches = _batches_of(pool, job)

    @property
    def has_batches(self) -> bool:
        return self._batches.works

    def cold(self) -> "ProgramOnTrial":
        return ProgramOnTrial(self.pool, self.job.cold(), needs_answers=self.needs_answers)

    def with_time_limit(self, seconds: float) -> "ProgramOnTrial":
        limits = replace(self.job.rules.limits, cpu_seconds=seconds)
        job = replace(self.job, rules=replace(self.job.rules, limits=limits))
        return type(self)(self.pool, job, needs_answers=self.needs_answers)

    def sanitized(self, program: Program) -> "ProgramOnTrial":
        """Return the same trial for a build with sanitizers, which needs more time and memory."""
        limits = sanitizers.allowance(self.job.rules.limits)
        rules = replace(self.job.rules, limits=limits, warm=False)
        job = Job(program, rules, self.job.case)
        return ProgramOnTrial(self.pool, job, needs_answers=self.needs_answers)

    def run(
        self,
        worker: Worker,
        candidate: Candidate,
        *,
        cold: bool = False,
        second_chance: bool = True,
    ) -> Execution:
        job = Job(self.job.program, self._rules_for(candidate), as_case(candidate, self.job.case))
        started = time.monotonic()
        result = judge_once(worker, job.cold() if cold else job, second_chance=second_chance)
        if self.pool.is_cancelling:
            self._note_if_overdue([candidate], started)
        else:
            self.overdue.pop(candidate.input, None)
        if result.verdict != Verdict.AC or not job.rules.records_output:
            return Execution(result)
        return Execution(replace(result, output=b""), result.output)

    def run_batch(self, worker: Worker, candidates: Sequence[Candidate]) -> list[bytes | None]:
        """Return each output, or None for a case that must be run by itself."""
        started = time.monotonic()
        cases = [(self.job.case.args, each.input) for each in candidates]
        outputs = self._batches.run(worker, cases)
        if None in outputs:
            self._note_if_overdue(candidates, started)
        return outputs

    def _note_if_overdue(self, candidates: Sequence[Candidate], started: float) -> None:
        if time.monotonic() - started > self.job.rules.limits.cpu_seconds:
            self.overdue |= {each.input: each for each in candidates if not each.fault}

    def _rules_for(self, candidate: Candidate) -> Rules:
        """The output is left to the oracles, unless it has to be judged as the program runs."""
        rules = self.job.rules
        lacks_answer = self.needs_answers and candidate.answer is None
        if lacks_answer:
            output_mib = rules.limits.output_mib or UNCHECKED_OUTPUT_MIB
            rules = replace(rules, limits=replace(rules.limits, output_mib=output_mib))
        elif is_judged_as_it_runs(rules):
            return rules
        return replace(rules, judged_by=ANY_OUTPUT, records_output=True, records_stderr=True)
