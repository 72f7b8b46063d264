"""A plan is one run that is asked for. Here it is built into a program and the rules for it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, replace
from functools import cache, partial
from typing import TYPE_CHECKING

from judge.core import data
from judge.core.errors import InputError
from judge.core.model import Result, Tool
from judge.core.notes import note
from judge.core.problem import (
    Case,
    Interactor,
    LazyCase,
    MissingInteractor,
    Problem,
    Source,
    programs_of,
    with_programs,
)
from judge.core.values import frozen
from judge.execution.pool import Worker
from judge.judging.job import Rules
from judge.languages import diagnostics
from judge.languages.build import build, build_helper, tool_for
from judge.languages.compiler import CompileError
from judge.languages.library import HEADERS
from judge.languages.program import Program
from judge.languages.table import identify

if TYPE_CHECKING:
    from judge.problems.statement.givens import Givens

Cases = tuple[Case | LazyCase, ...]
StopRule = Callable[[Sequence[Result]], bool]  # Given the results so far: is the rest needless?


def never(results: Sequence[Result]) -> bool:
    return False


def at_first_failure(results: Sequence[Result]) -> bool:
    return results[-1].has_failed


@frozen
class Plan:
    """One source, to be judged on some cases of a problem."""

    problem: Problem
    cases: Cases
    source: Source
    python: Tool | None = None
    _: KW_ONLY
    warm: bool = False
    transcript: bool = False
    stop: StopRule = never
    skips_lost: bool = True  # A case that can no longer change the score is not run.
    records_stderr: bool = False
    case_patterns: tuple[str, ...] = ()  # Those of `--case`, if it left any case out.
    fault: str = ""  # Why the problem cannot be judged. The run is then JE.
    explains: bool = False  # Note the compiler's warnings, and keep the first failure's files.


def for_each_python(plans: Iterable[Plan], pythons: Sequence[Tool]) -> list[Plan]:
    """The plans, with that of a Python source repeated for each interpreter."""
    repeated: list[Plan] = []
    for plan in plans:
        if not plan.fault and identify(plan.source).is_python:
            repeated += [replace(plan, python=python) for python in pythons]
        else:
            repeated.append(replace(plan, python=None))
    return repeated


def with_own_limits(plan: Plan) -> Plan:
    """Return the plan with the time limit that its problem gives to its program's language."""
    language = identify(plan.source)
    limits = plan.problem.limits.for_language(language.id, tool_for(language, plan.python))
    return replace(plan, problem=replace(plan.problem, limits=limits))


def hidden_by(problem: Problem) -> tuple[str, ...]:
    """The paths that a submission must not read."""
    return tuple(map(str, (problem.root, *problem.private)))


def _givens(problem: Problem) -> "Givens":
    from judge.problems.statement.givens import givens_of
    from judge.problems.statement.text import statement_of

    return givens_of(problem, statement_of(problem))


def rules_for(worker: Worker, problem: Problem) -> Rules:
    """Build the problem's checkers and interactor."""
    judged_by = problem.judged_by
    if isinstance(judged_by, MissingInteractor):
        where = f"give --interactor FILE, or start one with `judge new --interactor {problem.id}`"
        raise InputError(f"{problem.id} is interactive and has no interactor: {where}")
    built = with_programs(judged_by, lambda source, role: build_helper(worker, source, role))
    if isinstance(built, Interactor) and built.checkers:
        from judge.judging.checkers.conventions import styles

        if "testlib" not in styles(built.program):
            raise InputError(
                f"the interactor {built.program.name} follows the Kattis convention, and leaves "
                f"no log for the checker {built.checkers[0].name} to read; use only one of them"
            )
    rules = Rules(problem.limits, built, problem.files, hidden_by(problem), problem.passes)
    return replace(rules, givens=cache(partial(_givens, problem)))


def hide_jury_files(source: Source, problem: Problem) -> Source:
    """The source, forbidden to include or import the problem's own programs and cases."""
    programs = [
        *problem.programs.accepted,
        *(submission.source for submission in problem.programs.submissions),
        *programs_of(problem.judged_by),
    ]
    if problem.answered_by:
        programs.append(problem.answered_by)
    paths = [program.path for program in programs]
    if problem.generator:
        paths.append(problem.generator.path)
    for case in problem.cases:
        for content in case.input, case.answer:
            path = data.path_of(content)
            if path and path.suffix in HEADERS:  # No other file could be included.
                paths.append(path)
    return source.with_options(off_limits=(*source.options.off_limits, *paths))


def _build_with_guards_off(worker: Worker, plan: Plan, error: CompileError) -> Program:
    """The code under a guard may need a header that only its author has."""
    source = plan.source.with_options(is_local=False, keeps_streams=False)
    program = build_solution(worker, replace(plan, source=source))
    first = next(filter(diagnostics.is_error, str(error).splitlines()), "")
    note(f"its debug prints are off, since it does not compile with them:\n{first}")
    return program


def build_solution(worker: Worker, plan: Plan) -> Program:
    problem = plan.problem
    source = hide_jury_files(plan.source, problem)
    try:
        program = build(worker, source, plan.python, hidden_by(problem), problem.build)
    except CompileError as error:
        if not source.options.is_local:
            raise
        return _build_with_guards_off(worker, plan, error)
    if plan.explains and program.warnings:
        note(f"the compiler warns of {plan.source.name}:\n{program.warnings}")
    return program
