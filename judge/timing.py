"""The time limit of a package that gives none, derived from its accepted submissions."""

import hashlib
import math
import re
from dataclasses import replace

from judge import folders
from judge.errors import InputError
from judge.execution.pool import Pool
from judge.languages import pythons
from judge.languages.table import files_in
from judge.model import Problem, Timing, Verdict
from judge.runner import Plan, run_all

PROVISIONAL_SECONDS = 60


def _slowest(pool: Pool, problem: Problem) -> float:
    patient = replace(problem, limits=replace(problem.limits, cpu_seconds=PROVISIONAL_SECONDS))
    plans = []
    for jury in problem.jury:
        cases = tuple(c for c in problem.cases if jury.timed and re.fullmatch(jury.timed, c.name))
        plans += [Plan(replace(patient, cases=cases), jury.source)] if cases else []
    results = [result for run in run_all(pool, plans) for result in run.cases]
    times = [r.cpu_seconds for r in results if r.verdict not in (Verdict.JE, Verdict.TLE)]
    if not times:
        cause = "no accepted submission that runs here to derive one from"
        raise InputError(f"{problem.id} has no time limit and {cause}; give --time-limit")
    return max(times)


def derive_time_limit(pool: Pool, problem: Problem, timing: Timing) -> float:
    """It is measured once for each state of the package, so that it does not drift."""
    state = [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files_in(problem.root)]
    key = hashlib.sha256(repr((state, pythons.current())).encode()).hexdigest()[:32]
    memo = folders.cache("timings") / key
    try:
        slowest = float(memo.read_text())
    except (OSError, ValueError):
        slowest = _slowest(pool, problem)
        memo.write_text(repr(slowest))
    steps = max(1, math.ceil(slowest * timing.multiplier / timing.resolution))
    seconds = round(steps * timing.resolution, 9)
    basis = f"{timing.multiplier:g} times the slowest accepted run ({slowest:.2f} s), rounded up"
    pool.notify(f"{problem.id}: the time limit is {seconds:g} s: {basis}")
    return seconds
