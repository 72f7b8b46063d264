"""A problem and its cases as they are after the user's settings."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice

from judge.core import compare
from judge.core.errors import InputError
from judge.core.model import Comparison, helper_limits
from judge.core.notes import note
from judge.core.problem import (
    Case,
    Checkers,
    Interactor,
    LazyCase,
    MissingInteractor,
    OutputJudge,
    Problem,
    Source,
    programs_of,
    with_programs,
)
from judge.execution.pool import Pool
from judge.judging.plan import Cases
from judge.judging.settings import Settings, helper


def _judged_by(problem: Problem, settings: Settings) -> OutputJudge[Source] | MissingInteractor:
    """Each option replaces its own part of how the problem is judged, and leaves the rest."""
    own, style = problem.judged_by, settings.checker_style
    if settings.compare:
        if problem.interactive:
            raise InputError(f"--compare does not apply: {problem.id} is judged by an interactor")
        return compare.parse(settings.compare)
    checkers = own.checkers if isinstance(own, Interactor | MissingInteractor) else programs_of(own)
    checkers = (helper(settings.checker),) if settings.checker else checkers
    interactor = own.program if isinstance(own, Interactor) else None
    interactor = helper(settings.interactor) if settings.interactor else interactor
    limits = own.limits if isinstance(own, Checkers | Interactor) else helper_limits()
    chosen: OutputJudge[Source]
    if interactor:
        chosen = Interactor(interactor, checkers, limits)
    elif checkers and not problem.interactive:
        chosen = Checkers(checkers, limits)
    else:
        return own
    return (
        chosen if style == "auto" else with_programs(chosen, lambda s, _: replace(s, style=style))
    )


def _ignoring_case(problem: Problem) -> Problem:
    if not isinstance(problem.judged_by, Comparison):
        raise InputError(
            f"--ignore-case does not apply: a program judges the output of {problem.id}"
        )
    cases = (
        replace(c, comparison=c.comparison and replace(c.comparison, ignore_case=True))
        for c in problem.cases
    )
    return replace(
        problem, judged_by=replace(problem.judged_by, ignore_case=True), cases=tuple(cases)
    )


def apply_settings(pool: Pool, problem: Problem, settings: Settings) -> Problem:
    """`problem` with the chosen comparison and limits, and a time limit if it had none."""
    problem = replace(problem, judged_by=_judged_by(problem, settings))
    if settings.compare:
        cases = tuple(replace(case, comparison=None) for case in problem.cases)
        problem = replace(problem, cases=cases)
    if settings.ignore_case:
        problem = _ignoring_case(problem)
    seconds = settings.time_limit or problem.limits.cpu_seconds
    if problem.timing and problem.cases and not settings.time_limit:
        from judge.judging.time_limit import derive_time_limit

        seconds = derive_time_limit(pool, problem, problem.timing)
    limits = replace(
        problem.limits,
        cpu_seconds=seconds,
        memory_mib=settings.memory_limit or problem.limits.memory_mib,
        output_mib=settings.output_limit or problem.limits.output_mib,
    )
    return replace(problem, limits=limits, timing=None)


def _wanted(name: str, globs: tuple[str, ...]) -> bool:
    forms = name, name.rpartition("/")[2]
    return not globs or any(
        (name + "/").startswith(glob.rstrip("/") + "/") or fnmatchcase(form, glob)
        for glob in globs
        for form in forms
    )


def _generated(pool: Pool, problem: Problem, settings: Settings) -> Sequence[Case | LazyCase]:
    usual = problem.generator.cases if problem.generator else 0
    if not (count := usual if settings.random is None else settings.random):
        return []
    from judge.problems.generation import GeneratedCases
    from judge.problems.shape_of import saved_shape

    if not problem.generator and (shape := saved_shape(problem)):
        from judge.judging.drawn_cases import drawn_cases

        source = next(iter(problem.programs.accepted), None)
        if not source and not problem.interactive:
            raise InputError(f"--random needs answers, and {problem.id} has no reference solution")
        drawn = drawn_cases(
            pool, problem, shape, settings.seed or 0, None if problem.interactive else source
        )
        return list(islice(drawn, count))

    try:
        return list(map(GeneratedCases(pool, problem, settings.seed or 0).lazy, range(count)))
    except InputError:
        if settings.random:
            raise
        return []  # The module has only a validator.


def prepare_problem(pool: Pool, problem: Problem, settings: Settings) -> tuple[Problem, Cases]:
    """The problem as `judge test` runs it, and the stored and generated cases that were chosen."""
    for remark in problem.notes:
        note(remark)
    if problem.missing and not (settings.case and problem.cases):
        way_out = "; --case '*' judges only what is there" if problem.cases else ""
        raise InputError(f"{problem.id}: {problem.missing}{way_out}")
    if problem.answered_by or any(case.generated for case in problem.cases):
        from judge.judging.generated_cases import complete_cases

        chosen = [case for case in problem.cases if _wanted(case.name, settings.case)]
        made = {case.name: case for case in complete_cases(pool, problem, chosen)}
        problem = replace(problem, cases=tuple(made.get(c.name, c) for c in problem.cases))
    problem = apply_settings(pool, problem, settings)
    every: Cases = (*problem.cases, *_generated(pool, problem, settings))
    if not every:
        raise InputError(f"{problem.id} has no cases: put NAME.in and NAME.ans in {problem.root}")
    if not (cases := tuple(case for case in every if _wanted(case.name, settings.case))):
        names = ", ".join(case.name for case in every[:3])
        raise InputError(
            f"no case of {problem.id} matches {', '.join(settings.case)}; it has {names}…"
        )
    if problem.scoring and not problem.scoring.top.cases() <= {case.name for case in cases}:
        note(f"{problem.id}: only some of its cases are chosen, so there is no score")
    return problem, cases
