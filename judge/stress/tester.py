"""Trying one input: its answer, the program's run, and the first oracle that can tell."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from judge.core import data
from judge.core.model import Result, Verdict
from judge.execution.pool import Pool, Worker
from judge.stress.legality import Legality
from judge.stress.model import Candidate, Execution, Trial, faulty
from judge.stress.oracles.answers import Answers
from judge.stress.oracles.oracle import Failed, Oracle, Right, Wrong
from judge.stress.program import ProgramOnTrial

if TYPE_CHECKING:
    from judge.problems.statement.terms import Terms
    from judge.shapes.outputs.model import OutputShape

PASSED = Result("stress", Verdict.AC)


@dataclass(frozen=True)
class Tester:
    pool: Pool
    program: ProgramOnTrial
    answers: Answers
    oracles: tuple[Oracle, ...]  # In the order in which they are asked.
    legality: Legality
    is_sanitized: bool = False
    terms: "Terms | None" = None  # Unless a program of the problem judges the output.

    @property
    def time_limit(self) -> float:
        return self.legality.problem.limits.cpu_seconds

    @property
    def output_shape(self) -> "OutputShape | None":
        return self.terms.shape if self.terms else None

    @property
    def checks_output(self) -> bool:
        has_answers = self.answers.has_reference or self.answers.trusts_generator
        return has_answers or not self.program.needs_answers

    @property
    def has_independent_rows(self) -> bool:
        """True if the program answers each row of a sample alone as it does among the others."""
        return any(oracle.name == "itself" for oracle in self.oracles)

    @property
    def can_judge_new_inputs(self) -> bool:
        """False where only the generator knows the answers."""
        if self.answers.has_reference or self.legality.problem.interactive:
            return True
        return not self.answers.trusts_generator

    def trial(self, worker: Worker, candidate: Candidate) -> Trial:
        return self.judge(worker, self.answers.answered(worker, candidate))

    def judge(
        self,
        worker: Worker,
        candidate: Candidate,
        *,
        cold: bool = False,
        second_chance: bool = True,
    ) -> Trial:
        """Judge the program on a candidate that has been answered, if it can be."""
        if candidate.fault:
            return faulty(candidate, candidate.fault)
        run = self.program.run(worker, candidate, cold=cold, second_chance=second_chance)
        return self._consult(worker, candidate, run)

    def judge_output(self, worker: Worker, candidate: Candidate, output: bytes) -> Trial:
        """Judge the output of a run that has kept its limits."""
        return self._consult(worker, candidate, Execution(PASSED, output))

    def cold_trial(self, candidate: Candidate) -> Trial:
        return self.pool.call(partial(self.judge, cold=True), candidate)

    def _consult(self, worker: Worker, candidate: Candidate, run: Execution) -> Trial:
        for oracle in self.oracles:
            match oracle.opinion(worker, candidate, run):
                case Right():
                    return Trial(candidate, run.result, oracle.name)
                case Wrong(result, assumption, name):
                    return Trial(candidate, result, name or oracle.name, assumption)
                case Failed(why):
                    printed = data.both_ends(run.output or b"")
                    result = replace(run.result, verdict=Verdict.JE, message=why, output=printed)
                    return Trial(candidate, result, oracle.name)
        return Trial(candidate, replace(run.result, verdict=Verdict.AC))
