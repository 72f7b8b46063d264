"""What a user asks of `stress` or `shrink`, and the plan that follows from it."""

from dataclasses import dataclass, replace
from pathlib import Path

from judge.core.errors import InputError
from judge.core.notes import Progress, no_progress, note
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool
from judge.judging.case_selection import apply_settings
from judge.judging.last_failure import LastFailure
from judge.judging.plan import Plan
from judge.judging.settings import Settings, helper, random_seed
from judge.judging.targets import plan_for
from judge.languages import pythons
from judge.problems import finding, saving
from judge.problems.statement.text import Statement, statement_of
from judge.stress.scripts import Scripts
from judge.stress.search.budget import Budget


@dataclass(frozen=True)
class Request:
    problem: Problem
    source: Source
    settings: Settings
    scripts: Scripts
    budget: Budget
    save: bool = False
    progress: Progress = no_progress
    statement: Statement | None = None
    tried_first: tuple[LastFailure, ...] = ()


def problem_for(name: str | Path | None, source: Source, *, raw: bool) -> Problem:
    """With no name: the problem that is found for the source, or else one without cases."""
    if name is not None:
        return finding.load(name, raw=raw)
    bare = finding.without_cases(source.path)
    try:
        return finding.find_for(source.path, raw=raw) or bare
    except InputError as error:
        note(f"no problem's limits or cases are used: {error}")
        return bare


def plan_of(pool: Pool, request: Request) -> Plan:
    problem = request.problem
    settings = request.settings
    settings.check_build_options([request.source])
    if request.scripts.validator:
        programs = replace(problem.programs, validators=(helper(request.scripts.validator),))
        problem = replace(problem, programs=programs)
    problem = apply_settings(pool, problem, settings)
    for remark in problem.notes:
        note(remark)
    if request.save:
        saving.folder_for_new_cases(problem)  # If there is none, that is said before the search.
    plan = plan_for(problem, (), request.source, settings)
    return replace(plan, python=pythons.only(settings.python))


def seed_of(request: Request) -> int:
    if request.settings.seed is not None:
        return request.settings.seed
    if request.scripts.generator:
        return 1  # Scripts count their seeds from 1 by custom, and some take it for a size.
    return random_seed()


def reference_of(scripts: Scripts) -> Source | None:
    return helper(scripts.reference) if scripts.reference else None


def request_for(plan: Plan, settings: Settings, budget: Budget, progress: Progress) -> Request:
    """Return a request that needs nothing but what the plan's problem has."""
    statement = statement_of(plan.problem)
    return Request(
        plan.problem,
        plan.source,
        settings,
        Scripts(),
        budget,
        progress=progress,
        statement=statement,
    )
