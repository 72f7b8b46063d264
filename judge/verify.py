"""Is a problem sound? Its data is legal, its references pass, its wrong programs fail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.errors import JudgeError
from judge.execution.pool import Pool
from judge.languages.tools import Tool
from judge.model import Expectation, Jury, Problem, Run, Verdict
from judge.runner import Progress, plans_for, run_all
from judge.validation import Validator
from judge.verdict import in_icpc_terms

PASSES = (Expectation(frozenset(["AC"]), frozenset(["AC"])),)


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool
    detail: str
    run: Run | None = None


def _unmet(run: Run, expectation: Expectation) -> str | None:
    results = [result for result in run.cases if re.fullmatch(expectation.cases, result.name)]
    seen: set[str] = set()
    for result in results:
        # Judges disagree on whether too much output is a wrong answer or a crash.
        names = {in_icpc_terms(result.verdict), *["RTE"] * (result.verdict == Verdict.OLE)}
        if not names & expectation.permitted:
            allowed = " or ".join(sorted(expectation.permitted))
            return f"{result.verdict} on {result.name}, where {allowed} is expected"
        seen |= names
    if results and not seen & expectation.required:
        return f"no case gives {' or '.join(sorted(expectation.required))}"
    if results and not any(expectation.message in result.message for result in results):
        return f"no message holds {expectation.message!r}"
    return None


def _judged(run: Run, jury: Jury) -> Finding:
    unmet = next(filter(None, (_unmet(run, each) for each in jury.expectations)), None)
    where = f" on {run.failure.name}" if run.failure else ""
    ok = bool(run.cases) and not unmet
    return Finding(run.submission, ok, unmet or f"{run.verdict}{where}", run)


def _data(pool: Pool, problem: Problem) -> Iterator[Finding]:
    faults = [(c.name, why) for c in problem.cases if (why := c.obstacle(problem.interactive))]
    try:
        validator = Validator(pool, problem)
        objections = [(c.name, validator.objection(c)) for c in problem.cases if not c.fault]
    except JudgeError as error:
        yield Finding("data", False, str(error))
        return
    faults += [(name, why) for name, why in objections if why]
    yield from (Finding(name, False, why) for name, why in faults)
    if not validator.exists:
        pool.notify(f"{problem.id} has no validator that runs here: its inputs are not checked")
    elif not faults:
        yield Finding("data", True, f"{len(problem.cases)} inputs are legal")


def verify(
    pool: Pool, problem: Problem, pythons: list[Tool], warm: bool, progress: Progress
) -> Iterator[Finding]:
    yield from _data(pool, problem)
    juries = {source: Jury(source, PASSES) for source in problem.solutions}
    juries |= {jury.source: jury for jury in problem.jury}
    if not juries:
        yield Finding("solutions", False, "there is none to check the answers with")
    plans = [replace(plan, warm=warm) for plan in plans_for(problem, juries, pythons)]
    for plan, run in zip(plans, run_all(pool, plans, progress), strict=True):
        yield _judged(run, juries[plan.source])
