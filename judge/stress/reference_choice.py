"""Which program gives the answers. It is a fast one, and never the program on trial."""

import math
import time
from dataclasses import replace
from functools import partial

from judge.core.errors import JudgeError
from judge.core.notes import note
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.judging.reference import Reference
from judge.languages import pythons
from judge.languages.gather import gather
from judge.languages.table import identify
from judge.stress.stored_order import in_order_of_trial

MAX_TIMED = 3  # Each costs a build.
QUICK_SECONDS = 0.05  # For a small case. A faster reference would hardly speed up the search.
PATIENCE_SECONDS = 1


def _contents(source: Source) -> list[bytes]:
    files = gather(replace(source, helper=False), identify(source))[0]
    return sorted(files.values())


def _is_on_trial(source: Source, plan: Plan) -> bool:
    return _contents(source) == _contents(plan.source)


def runs_under_another_python(source: Source, plan: Plan) -> bool:
    """True if `--python` chooses another interpreter than the one that a reference gets."""
    return identify(source).is_python and plan.python not in (None, pythons.current())


def _slowness(source: Source) -> int:
    """Rank a language by the cost of a small case: native code, then forked Python, then others."""
    language = identify(source)
    if language.has_headers or language.id in ("rust", "go"):
        return 0
    return 1 if language.can_run_warm else 2


def _seconds_of(pool: Pool, problem: Problem, source: Source) -> float:
    """Time it on the first stored case. Its first run only warms it up."""
    try:
        reference = Reference(pool, problem, source, warm=True)
    except JudgeError:
        return math.inf
    ask = partial(reference.answer, seconds=PATIENCE_SECONDS)
    case = in_order_of_trial(problem)[0]
    if pool.call(ask, case).fault:
        return math.inf
    started = time.monotonic()
    pool.call(ask, case)
    return time.monotonic() - started


def _fastest(pool: Pool, problem: Problem, sources: list[Source]) -> Source:
    ranked = sorted(sources, key=_slowness)[:MAX_TIMED]
    if len(ranked) == 1 or not in_order_of_trial(problem):
        return ranked[0]
    seconds = {}
    for source in ranked:
        seconds[source] = _seconds_of(pool, problem, source)
        if seconds[source] <= QUICK_SECONDS:
            break
    return min(seconds, key=seconds.__getitem__)


def own_code_as_reference(pool: Pool, plan: Plan, failing: Case) -> Source | None:
    """A problem's solution that fails under one interpreter may be right under the judge's own."""
    problem = plan.problem
    own = next((each for each in problem.programs.accepted if _is_on_trial(each, plan)), None)
    if not own or failing.answer is None or not runs_under_another_python(own, plan):
        return None
    answer = pool.call(Reference(pool, problem, own).answer, failing)
    return own if answer.content == failing.answer else None


def choose_reference(pool: Pool, plan: Plan, named: Source | None) -> Source | None:
    problem = plan.problem
    if problem.interactive:
        return None
    if named:
        if _is_on_trial(named, plan) and not runs_under_another_python(named, plan):
            note(f"{named.name} is the program on trial too, so it gives no answers")
            return None
        return named
    accepted = problem.programs.accepted
    others = [each for each in accepted if not _is_on_trial(each, plan)]
    if not others:
        return None
    chosen = _fastest(pool, problem, others)
    if accepted[0] not in others:
        note(f"{accepted[0].name} is the program on trial, so {chosen.name} gives the answers")
    return chosen
