"""Is a problem sound? Its data is legal, its references pass, its wrong programs fail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge.authoring.strength.bounds import bounds_reached
from judge.authoring.strength.invalid_inputs import invalid_inputs_refused
from judge.authoring.strength.margins import accepted_margin, slow_margin
from judge.authoring.strength.model import Strength
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Run, Verdict
from judge.core.notes import Progress, note
from judge.core.problem import Case, Expectation, Problem, Source, made
from judge.core.verdict import in_icpc_terms
from judge.execution.pool import Pool
from judge.judging.case_selection import prepare_problem
from judge.judging.generated_cases import is_as_published
from judge.judging.plan import Cases, Plan, for_each_python, never
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.judging.validation import Validator
from judge.languages import pythons
from judge.problems.formats.jury import ANY, FAILING_FOLDERS
from judge.problems.solutions import Target, is_in_workspace, why_no_solution

PASSES = (Expectation(frozenset(["AC"]), frozenset(["AC"])),)
ENOUGH_TIMEOUTS = 2
SLACK = 1e-5


@dataclass(frozen=True, kw_only=True)
class Finding:
    subject: str
    ok: bool
    detail: str
    run: Run | None = None
    is_judge_error: bool = False  # A validator or the like failed, so nothing was found out.


def _icpc_verdicts(result: Result, expectation: Expectation) -> set[str]:
    """Judges disagree on whether too much output is a wrong answer or a crash."""
    if expectation.part_is_ac and result.is_accepted:
        return {"AC"}
    verdict = result.verdict
    return {verdict, in_icpc_terms(verdict), *(["RTE"] if verdict == Verdict.OLE else [])}


def _forbidden(result: Result, expectation: Expectation) -> bool:
    applies = re.fullmatch(expectation.cases, result.name)
    return bool(applies) and not _icpc_verdicts(result, expectation) & expectation.permitted


def _unmet(results: Sequence[Result], expectation: Expectation) -> str | None:
    own = [result for result in results if re.fullmatch(expectation.cases, result.name)]
    if bad := next((result for result in own if _forbidden(result, expectation)), None):
        allowed = " or ".join(sorted(expectation.permitted))
        return f"{bad.verdict} on {bad.name}, where {allowed} is expected"
    if own and not any(_icpc_verdicts(each, expectation) & expectation.required for each in own):
        return f"no case gives {' or '.join(sorted(expectation.required))}"
    if own and not any(expectation.message in result.message for result in own):
        return f"no message holds {expectation.message!r}"
    return None


def _unmet_score(run: Run, expectation: Expectation) -> str | None:
    wanted = expectation.overall
    total = run.score
    if not total:
        return "a score is expected, and there is none" if wanted or expectation.score else None
    if wanted == "partial" and total.best is not None and total.verdict == Verdict.AC:
        return "it has full marks"
    if wanted == "partial" and not (total.is_accepted or total.points > 0):
        return f"{total.verdict} with no points, where some are expected"
    found = "AC" if total.is_accepted else in_icpc_terms(total.verdict)
    if wanted not in ("", "partial", found):
        return f"the whole run is {found}, where {wanted} is expected"
    if not expectation.score:
        return None
    (least, most) = expectation.score
    is_total = expectation.cases == ".*"
    named = [each for each in run.groups if re.fullmatch(expectation.cases, each.name)]
    outermost = [s for s in named if not any(s.name.startswith(f"{o.name}/") for o in named)]
    for each in [total] if is_total else outermost:
        if not least - SLACK <= each.points <= most + SLACK:
            span = f"{least:g}" if least == most else f"{least:g} to {most:g}"
            where = "" if is_total else f" in {each.name}"
            return f"{each.points:g} points{where}, where {span} are expected"
    return None if is_total or named else "`score` is given for something that is not a group"


def _with_copies(run: Run, cases: Cases) -> list[Result]:
    """A shared case ran once, but the rules may name it by any of its names."""
    known = {result.name: result for result in run.cases}
    copies = (
        c for c in cases if isinstance(c, Case) and c.same_as in known and c.name not in known
    )
    return [*run.cases, *(replace(known[case.same_as], name=case.name) for case in copies)]


def _is_settled(rules: Sequence[Expectation], cases: Cases, results: Sequence[Result]) -> bool:
    """True once a run has broken a rule, or met them all and is not worth more time."""
    if any(_forbidden(results[-1], rule) for rule in rules):
        return True
    if results[-1].verdict == Verdict.AC:
        return False
    for rule in rules:
        is_begun = any(re.fullmatch(rule.cases, result.name) for result in results)
        if _unmet(results, rule) or (
            not is_begun and any(re.fullmatch(rule.cases, c.name) for c in cases)
        ):
            return False
    timeouts = sum(result.verdict == Verdict.TLE for result in results)
    return timeouts >= ENOUGH_TIMEOUTS or all(rule.permitted == set(ANY) for rule in rules)


def _judged(run: Run, rules: Sequence[Expectation], cases: Cases) -> Finding:
    results = _with_copies(run, cases)
    faults = (_unmet(results, rule) or _unmet_score(run, rule) for rule in rules)
    unmet = next(filter(None, faults), None) if run.verdict != Verdict.JE else None
    detail = run.verdict + (f" on {run.cause.name}" if run.cause else "")
    if run.score:
        detail = f"{run.score.points:g} points" + (f"; {detail}" if run.cause else "")
    elif run.unjudged:
        detail += f"; {run.unjudged} later cases were not run"
    return Finding(
        subject=run.submission,
        ok=bool(run.cases) and not unmet and run.verdict != Verdict.JE,
        detail=unmet or detail,
        run=run,
    )


def _data(pool: Pool, problem: Problem, cases: Cases) -> Iterator[Finding]:
    faults = [("data", problem.missing)] if problem.missing else []
    legal = 0
    try:
        validator = Validator(pool, problem)
        for case in map(made, cases):
            if why := case.why_not_judged(interactive=problem.interactive):
                faults.append((case.name, why))
            if case.fault:
                break
            if not (objection := validator.objection(case)):
                legal += 1
            elif case.is_saved_failure:  # It was legal when it was found, and still runs.
                news = f"the saved case {case.name} is no longer legal ({objection})"
                note(f"{problem.id}: {news}; fix or delete it")
            else:
                faults.append((case.name, objection))
    except JudgeError as error:
        yield Finding(subject="data", ok=False, detail=str(error), is_judge_error=True)
        return
    yield from (Finding(subject=name, ok=False, detail=why) for name, why in faults)
    if not validator.exists:
        note(f"{problem.id} has no validator that runs here: its inputs are not checked")
    elif not faults:
        yield Finding(subject="data", ok=True, detail=f"{legal} inputs are legal")


def _hashes(cases: Cases) -> Iterator[Finding]:
    hashed = [case for case in cases if isinstance(case, Case) and case.published]
    others = [case.name for case in hashed if not is_as_published(case)]
    if others:
        detail = f"{len(others)} of {len(hashed)} cases differ from the site's, first {others[0]}"
        yield Finding(subject="hashes", ok=False, detail=detail)
    elif hashed:
        detail = f"{len(hashed)} cases are the site's, byte for byte"
        yield Finding(subject="hashes", ok=True, detail=detail)


def _plan(
    problem: Problem,
    cases: Cases,
    source: Source,
    rules: Sequence[Expectation],
    settings: Settings,
    *,
    all_cases: bool,
) -> Plan:
    needs_score = any(rule.overall or rule.score for rule in rules)
    needs_cases = any(rule.permitted != set(ANY) or rule.required != set(ANY) for rule in rules)
    return Plan(
        problem,
        cases,
        source,
        warm=settings.warm,
        stop=never if all_cases or needs_score else partial(_is_settled, rules, cases),
        skips_lost=not (all_cases or needs_cases),
    )


def _lack_of_solution(problem: Problem) -> Iterator[Finding]:
    """A package may have only wrong programs that run here, and those can still be checked."""
    detail = f"{why_no_solution(problem)}, so the answers are not checked"
    if problem.programs.submissions and not is_in_workspace(problem):
        note(f"{problem.id}: {detail}")
    else:
        yield Finding(subject="solutions", ok=False, detail=detail)


def _margins(
    pool: Pool, target: Target, judged: Sequence[tuple[Plan, Run]], progress: Progress
) -> Iterator[Strength]:
    programs = target.problem.programs
    accepted = {*target.sources, *programs.accepted}
    slow = {each.source for each in programs.submissions if each.folder == FAILING_FOLDERS["TLE"]}
    yield from accepted_margin([run for plan, run in judged if plan.source in accepted])
    yield from slow_margin(pool, [each for each in judged if each[0].source in slow], progress)


def verify_problem(
    pool: Pool, target: Target, settings: Settings, progress: Progress, *, all_cases: bool
) -> Iterator[Finding | Strength]:
    problem, solutions = target
    for remark in problem.programs.skipped:
        note(remark)
    # What is missing is reported as a finding, and the rest is still checked.
    problem, cases = prepare_problem(pool, problem, replace(settings, case=("*",)))
    yield from _data(pool, problem, cases)
    yield from _hashes(cases)
    if not solutions:
        yield from _lack_of_solution(problem)
    rules: dict[Source, Sequence[Expectation]] = dict.fromkeys(solutions, PASSES)
    rules |= {each.source: each.expectations for each in problem.programs.submissions}
    plans = [_plan(problem, cases, *each, settings, all_cases=all_cases) for each in rules.items()]
    plans = for_each_python(plans, pythons.choose(settings.python))
    judged = []
    for plan, run in zip(plans, run_all(pool, plans, progress), strict=True):
        judged.append((plan, run))
        yield _judged(run, rules[plan.source], cases)
    yield from bounds_reached(problem, cases, progress)
    yield from _margins(pool, Target(problem, solutions), judged, progress)
    yield from invalid_inputs_refused(pool, problem)


def verify_among_many(
    pool: Pool, target: Target, settings: Settings, progress: Progress, *, all_cases: bool
) -> Iterator[Finding | Strength]:
    """A problem that cannot be used is a finding, and the others are still checked."""
    try:
        yield from verify_problem(pool, target, settings, progress, all_cases=all_cases)
    except (InputError, JudgeError) as error:
        is_stray = not target.problem.root.is_dir() and len(target.sources) == 1
        subject = target.sources[0].name if is_stray else "problem"
        yield Finding(subject=subject, ok=False, detail=str(error))
