"""A program that is trusted to give the answer for a new input."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from judge.core.errors import InputError, JudgeError
from judge.core.model import Comparison, Tool, Usage, helper_limits
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool, Worker
from judge.judging import machine_faults
from judge.judging.job import Job, Rules
from judge.languages.build import build_helper
from judge.languages.invoke import Finished, Invocation, failure_message, invoke, open_output
from judge.languages.thread_crashes import thread_crash_in

# A reference is often a brute force, so it gets more time than the problem allows.
TIME_LIMIT_FACTOR = 5
MIN_SECONDS = 10
STARTER_IS_UNWRITTEN = "this line of the starter is still to be written"
EXHAUSTION = re.compile(rb"(?:Memory|Recursion|StackOverflow)Error|bad_alloc")


class Answer(NamedTuple):
    content: bytes | None
    fault: str = ""  # Why there is none.
    timed_out: bool = False
    is_exhausted: bool = False  # It ran out of memory or stack.
    stderr: bytes = b""


def like_stored(problem: Problem, name: str, given: bytes = b"") -> Case:
    """A new case with the flags of the last stored one, since a package's belong to its cases."""
    last = problem.cases[-1] if problem.cases else Case("", b"", None)
    new = replace(last, name=name, input=given, answer=None, files=())
    return replace(new, generated=None, same_as="", published=None)


class Reference:
    """Unless it `is_submission`, it may print its answer where the problem wants a file."""

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        source: Source,
        *,
        warm: bool = False,
        python: Tool | None = None,
        is_submission: bool = False,
    ) -> None:
        self.is_submission = is_submission
        build = partial(build_helper, role="reference", rules=problem.build, python=python)
        program = pool.call(build, source)
        seconds = max(MIN_SECONDS, TIME_LIMIT_FACTOR * problem.limits.cpu_seconds)
        limits = helper_limits(seconds)
        self.how = Invocation(program, limits, warm=warm)
        self.rules = Rules(limits, Comparison(), replace(problem.files, is_input_only_there=False))

    def answer(self, worker: Worker, case: Case, seconds: float | None = None) -> Answer:
        """Run it on the case, for `seconds` in place of its usual time limit.

        Raises JudgeError or OSError if the machine is at fault.
        """
        how = self.how._replace(limits=helper_limits(seconds)) if seconds else self.how
        files = Job(how.program, self.rules, case).given_files
        with invoke(worker, how, case.input, case.args, files) as done:
            machine_faults.require_space(done.scratch)
            if done.usage.has_failed:
                return _failure(how, done.usage)
            crash = thread_crash_in(done.usage.stderr)
            if crash and not crash.is_end_of_input:
                why = f"the reference {how.program.name} failed: {crash.message}"
                return Answer(None, why, is_exhausted=bool(EXHAUSTION.search(done.usage.stderr)))
            return self._output(done)

    def _output(self, done: Finished) -> Answer:
        name = self.rules.files.output
        if name and (written := open_output(done.scratch / name)):
            with written:
                return Answer(written.read(), stderr=done.usage.stderr)
        printed = done.stdout.read()
        if name and (self.is_submission or not printed):
            return Answer(None, f"the reference {self.how.program.name} did not write {name}")
        return Answer(printed, stderr=done.usage.stderr)


def _failure(how: Invocation, usage: Usage) -> Answer:
    if f"NotImplementedError: {STARTER_IS_UNWRITTEN}".encode() in usage.stderr:
        raise InputError(
            f"the reference {how.program.name} is an unedited starter; write the answer in place "
            "of its line that raises NotImplementedError"
        )
    why = failure_message("reference", how, usage)
    if machine_faults.is_outside_kill(usage):
        raise JudgeError(why)
    return Answer(
        None,
        why,
        timed_out=usage.stopped in ("cpu", "wall"),
        is_exhausted=usage.stopped in ("memory", "stack") or bool(EXHAUSTION.search(usage.stderr)),
        stderr=usage.stderr,
    )
