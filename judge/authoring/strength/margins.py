"""How far the time limit is from the slowest accepted program, and from the fastest slow one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.authoring.strength.model import Strength
from judge.core.model import Limits, Result, Run, Verdict
from judge.core.notes import Progress
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.judging.runner import run_all

SUBJECT = "time"
# These are the margins that the ICPC format asks for by default.
MAX_ACCEPTED_SHARE = 0.5
MIN_SLOW_SHARE = 1.5
PATIENCE = 2  # A slow program is timed up to this many times the limit.


class _Time(NamedTuple):
    share: float  # Of the program's time limit.
    seconds: float
    program: str
    case: str

    @property
    def text(self) -> str:
        taken = f"{self.seconds:.2f} s on {self.case}, {self.share:.0%} of the limit"
        return f"{self.program}, takes {taken}"


def _times(run: Run, limits: Limits) -> Iterator[_Time]:
    """A program that waits is held to the limit on the clock."""
    for case in run.cases:
        share = max(case.cpu_seconds / limits.cpu_seconds, case.wall_seconds / limits.wall_seconds)
        yield _Time(share, case.cpu_seconds, run.submission, case.name)


def accepted_margin(runs: Sequence[Run]) -> Iterator[Strength]:
    times = [
        _Time(
            case.cpu_seconds / run.limits.cpu_seconds, case.cpu_seconds, run.submission, case.name
        )
        for run in runs
        if run.verdict in (Verdict.AC, Verdict.TLE)
        for case in run.cases
    ]
    if slowest := max(times, default=None):
        detail = f"the slowest accepted program, {slowest.text}"
        yield Strength(SUBJECT, detail, is_weak=slowest.share > MAX_ACCEPTED_SHARE)


def _has_timed_out(results: Sequence[Result]) -> bool:
    return results[-1].verdict == Verdict.TLE


def _with_more_time(plan: Plan, run: Run) -> Plan:
    """It has the cases on which the program was stopped, and then those that were not run."""
    verdicts = {result.name: result.verdict for result in run.cases}
    stopped = [case for case in plan.cases if verdicts.get(case.name) == Verdict.TLE]
    not_run = [case for case in plan.cases if case.name not in verdicts]
    limits = replace(plan.problem.limits, cpu_seconds=PATIENCE * plan.problem.limits.cpu_seconds)
    problem = replace(plan.problem, limits=limits, scoring=None)
    return replace(plan, problem=problem, cases=(*stopped, *not_run), stop=_has_timed_out)


def slow_margin(
    pool: Pool, slow: Sequence[tuple[Plan, Run]], progress: Progress
) -> Iterator[Strength]:
    """`slow` are the runs of the programs that should be too slow."""
    slow = [(plan, run) for plan, run in slow if run.cases and run.verdict != Verdict.JE]
    again = run_all(pool, [_with_more_time(*each) for each in slow], progress)
    times = []
    for (_, first), second in zip(slow, again, strict=True):
        slowest = max([*_times(first, first.limits), *_times(second, first.limits)])
        is_unbounded = bool(second.cases) and _has_timed_out(second.cases)
        times.append(slowest._replace(share=math.inf) if is_unbounded else slowest)
    if not (fastest := min(times, default=None)):
        return
    if fastest.share == math.inf:
        yield Strength(SUBJECT, f"each slow program takes more than {PATIENCE:.0%} of the limit")
    else:
        detail = f"the fastest slow program, {fastest.text}"
        yield Strength(SUBJECT, detail, is_weak=fastest.share < MIN_SLOW_SHARE)
