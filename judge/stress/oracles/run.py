"""The oracles that need no answer: crashes, broken limits and the findings of sanitizers."""

from dataclasses import replace

from judge.core import data
from judge.core.model import Verdict
from judge.core.verdict import Ruling
from judge.execution.pool import Worker
from judge.judging.sanitizers import is_undefined_behaviour
from judge.languages.thread_crashes import thread_crash_in
from judge.stress.model import Candidate, Execution, OracleName
from judge.stress.oracles.oracle import CannotTell, Failed, Opinion, Right, Wrong, rejected

FAILED_RUN = (Verdict.RTE, Verdict.TLE, Verdict.MLE, Verdict.OLE)


class RunOracle:
    name: OracleName = "run"

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if run.result.verdict == Verdict.JE:
            return Failed(run.result.message)
        if run.result.verdict in FAILED_RUN:
            return Wrong(run.result)
        return CannotTell()


class ThreadOracle:
    """A site sees only the output of such a run, so this oracle is asked after the others."""

    name: OracleName = "run"

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        crash = thread_crash_in(run.result.stderr)
        output = (run.output or b"").strip()
        if not crash or (output and crash.is_end_of_input):
            return CannotTell()
        result = rejected(candidate, run, Ruling(Verdict.RTE, crash.message), None)
        if not output:
            return Wrong(result)
        assumption = "the program exits 0, and may have printed all of its answer before the crash"
        return Wrong(replace(result, output=data.both_ends(output)), assumption)


class SanitizerOracle:
    """A build with sanitizers is slower and larger, so nothing but a finding counts against it."""

    name: OracleName = "run"

    def opinion(self, worker: Worker, candidate: Candidate, run: Execution) -> Opinion:
        if is_undefined_behaviour(run.result.finding):
            return Wrong(run.result)
        return Right() if run.result.verdict == Verdict.AC else CannotTell()
