"""Running a program on some of an input's tests, for as long as a person will wait."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from judge.core.errors import JudgeError
from judge.core.model import Result, Verdict
from judge.core.problem import Case
from judge.execution.pool import Pool, Worker
from judge.judging.batch import run_on
from judge.judging.case import judge_once
from judge.judging.job import Job
from judge.judging.plan import Plan, build_solution, rules_for, with_own_limits
from judge.languages.invoke import Invocation
from judge.shapes.inputs.multitest import Tests

MAX_SECONDS = 3  # For all failures of one program. The user is waiting, and has the verdict.
OUTPUT_MIB = 64  # Each run's output is held in memory.


class OutOfTime(Exception):
    """No further run may start."""


class Rerunner:
    """Runs one program on inputs that are made from those of its failures."""

    def __init__(self, pool: Pool, plan: Plan) -> None:
        self.pool = pool
        self.plan = plan
        self.seconds_spent = 0.0

    @cached_property
    def _job(self) -> Job:
        rules = self.pool.call(rules_for, with_own_limits(self.plan).problem)
        seconds = min(rules.limits.cpu_seconds, MAX_SECONDS)
        limits = replace(rules.limits, cpu_seconds=seconds, fixed_wall_seconds=MAX_SECONDS)
        program = self.pool.call(build_solution, replace(self.plan, explains=False))
        return Job(program, replace(rules, limits=limits), Case("", b"", None))

    def _job_for(self, case: Case) -> Job:
        if self.seconds_spent >= MAX_SECONDS:
            raise OutOfTime
        return replace(self._job, case=case)

    @staticmethod
    def _output(worker: Worker, job: Job) -> bytes | None:
        limits = replace(job.rules.limits, output_mib=OUTPUT_MIB)
        with run_on(worker, Invocation(job.program, limits, job.rules.hidden), job) as done:
            if done.usage.stopped in ("cpu", "wall"):
                raise OutOfTime
            return None if done.usage.has_failed else done.stdout.read()

    def output(self, case: Case) -> bytes | None:
        """Return what the program prints, or None if it fails."""
        job = self._job_for(case)
        started = time.monotonic()
        output = self.pool.call(self._output, job)
        self.seconds_spent += time.monotonic() - started
        return output

    def judge(self, case: Case) -> Result:
        job = self._job_for(case)
        started = time.monotonic()
        result = self.pool.call(partial(judge_once, second_chance=False), job)
        self.seconds_spent += time.monotonic() - started
        if result.verdict == Verdict.TLE:
            raise OutOfTime
        if result.verdict == Verdict.JE:
            raise JudgeError(result.message)
        return result


class PartialRuns:
    """Runs the program on some of one input's tests, and remembers what it printed."""

    def __init__(self, rerunner: Rerunner, case: Case, tests: Tests) -> None:
        self.rerunner = rerunner
        self.case = case
        self.tests = tests
        self.outputs: dict[tuple[int, int], bytes | None] = {}

    def output(self, first: int, end: int) -> bytes | None:
        """Return the output for the tests from `first` up to `end`, 0-based; None if it failed."""
        if (first, end) not in self.outputs:
            case = replace(self.case, input=self.tests.input(first, end))
            self.outputs[first, end] = self.rerunner.output(case)
        return self.outputs[first, end]

    def output_for(self, texts: Sequence[bytes]) -> bytes | None:
        """Run the program anew, on an input with these tests."""
        return self.rerunner.output(replace(self.case, input=self.tests.input_of(texts)))

    def output_of_first(self, count: int) -> bytes | None:
        return self.output(0, count) if count else b""

    def lines_of_first(self, count: int) -> int:
        return len((self.output_of_first(count) or b"").splitlines())

    def crashes_on_first(self, count: int) -> bool:
        return self.output(0, count) is None

    def judge_first(self, count: int, answer: bytes) -> Result:
        case = replace(self.case, input=self.tests.input(0, count), answer=answer)
        return self.rerunner.judge(case)
