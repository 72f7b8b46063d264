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
    Chosen,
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

EXAMPLE_NAMES = 3  # Enough to show how a problem's cases are named.
USUAL_RANDOM_CASES = 20


def _checkers(problem: Problem, settings: Settings) -> tuple[Source, ...]:
    if settings.checker:
        return (helper(settings.checker),)
    if isinstance(problem.judged_by, Interactor | MissingInteractor):
        return problem.judged_by.checkers
    return programs_of(problem.judged_by)


def _interactor(problem: Problem, settings: Settings) -> Source | None:
    if settings.interactor:
        return helper(settings.interactor)
    if isinstance(problem.judged_by, Interactor):
        return problem.judged_by.program
    return None


def _judged_by(problem: Problem, settings: Settings) -> OutputJudge[Source] | MissingInteractor:
    """Each option replaces its own part of how the problem is judged, and leaves the rest."""
    if settings.compare:
        if problem.interactive:
            raise InputError(f"--compare does not apply: {problem.id} is judged by an interactor")
        return compare.parse(settings.compare)
    own = problem.judged_by
    checkers = _checkers(problem, settings)
    interactor = _interactor(problem, settings)
    limits = own.limits if isinstance(own, Checkers | Interactor) else helper_limits()
    chosen: OutputJudge[Source]
    if interactor:
        chosen = Interactor(interactor, checkers, limits)
    elif checkers and not problem.interactive:
        chosen = Checkers(checkers, limits)
    else:
        return own
    if settings.checker_style == "auto":
        return chosen
    return with_programs(chosen, lambda source, _: replace(source, style=settings.checker_style))


def _ignore_letter_case(problem: Problem) -> Problem:
    if not isinstance(problem.judged_by, Comparison):
        raise InputError(
            f"--ignore-case does not apply: a program judges the output of {problem.id}"
        )
    cases = []
    for case in problem.cases:
        if case.comparison:
            case = replace(case, comparison=replace(case.comparison, ignore_case=True))
        cases.append(case)
    comparison = replace(problem.judged_by, ignore_case=True)
    return replace(problem, judged_by=comparison, cases=tuple(cases))


def _chosen(problem: Problem, settings: Settings) -> Chosen:
    if settings.many_answers and not isinstance(problem.judged_by, Comparison):
        raise InputError(
            f"--many-answers does not apply: a program judges the output of {problem.id}"
        )
    own = problem.chosen
    return Chosen(
        numbers=own.numbers or bool(settings.compare),
        letter_case=own.letter_case or settings.ignore_case,
        many_answers=settings.many_answers or own.many_answers,
    )


def _time_limit(pool: Pool, problem: Problem, settings: Settings) -> float:
    if settings.time_limit:
        return settings.time_limit
    if problem.timing and problem.cases:
        from judge.judging.time_limit import derive_time_limit

        return derive_time_limit(pool, problem, problem.timing)
    return problem.limits.cpu_seconds


def apply_settings(pool: Pool, problem: Problem, settings: Settings) -> Problem:
    """`problem` with the chosen comparison and limits, and a time limit if it had none."""
    problem = replace(problem, judged_by=_judged_by(problem, settings))
    if settings.compare:
        cases = tuple(replace(case, comparison=None) for case in problem.cases)
        problem = replace(problem, cases=cases)
    if settings.ignore_case:
        problem = _ignore_letter_case(problem)
    limits = replace(
        problem.limits,
        cpu_seconds=_time_limit(pool, problem, settings),
        memory_mib=settings.memory_limit or problem.limits.memory_mib,
        output_mib=settings.output_limit or problem.limits.output_mib,
        time_factors=() if settings.time_limit else problem.limits.time_factors,
    )
    return replace(problem, limits=limits, timing=None, chosen=_chosen(problem, settings))


def _matches(name: str, pattern: str) -> bool:
    """A pattern is a case's folder, or a glob for its whole name or for the last part of it."""
    if f"{name}/".startswith(pattern.rstrip("/") + "/"):
        return True
    last_part = name.rpartition("/")[2]
    return fnmatchcase(name, pattern) or fnmatchcase(last_part, pattern)


def _is_chosen(case: Case | LazyCase, settings: Settings) -> bool:
    return not settings.case or any(_matches(case.name, pattern) for pattern in settings.case)


def _random_count(problem: Problem, settings: Settings) -> int:
    if settings.random is not None:
        return settings.random
    if problem.random_cases is not None:
        return problem.random_cases
    return USUAL_RANDOM_CASES if problem.generator else 0


def case_count(problem: Problem, settings: Settings) -> int:
    """Return how many cases a run has if `--case` leaves none out."""
    return len(problem.cases) + _random_count(problem, settings)


def random_cases(pool: Pool, problem: Problem, settings: Settings) -> Sequence[Case | LazyCase]:
    """Make the random cases, from the problem's generator or else from its saved shape."""
    count = _random_count(problem, settings)
    if not count:
        return []
    from judge.problems.generators.generation import GeneratedCases, module_of
    from judge.problems.known_shapes import saved_shape

    seed = settings.seed or 0
    shape = None if problem.generator else saved_shape(problem)
    if shape:
        from judge.judging.drawn_cases import drawn_cases

        return list(islice(drawn_cases(pool, problem, shape, seed, _answerer(problem)), count))
    try:
        generated = GeneratedCases(pool, problem, seed)
        return [generated.lazy(index) for index in range(count)]
    except InputError:
        is_asked = settings.random or problem.random_cases
        module = module_of(pool, problem)
        if not is_asked and module and module.has("validate"):
            return []
        raise


def _answerer(problem: Problem) -> Source | None:
    """The solution that gives the answers for drawn inputs. An interactive problem needs none."""
    if problem.interactive:
        return None
    if not problem.programs.accepted:
        raise InputError(f"random cases need answers, and {problem.id} has no reference solution")
    return problem.programs.accepted[0]


def _complete_chosen_cases(pool: Pool, problem: Problem, settings: Settings) -> Problem:
    """Make the inputs and answers that the problem only describes, for the cases to be run."""
    if not problem.answered_by and not any(case.generated for case in problem.cases):
        return problem
    from judge.judging.generated_cases import complete_cases

    chosen = [case for case in problem.cases if _is_chosen(case, settings)]
    complete = {case.name: case for case in complete_cases(pool, problem, chosen)}
    return replace(problem, cases=tuple(complete.get(case.name, case) for case in problem.cases))


def _how_to_get_cases(problem: Problem) -> str:
    adding = f"`judge add {problem.id} INPUT` stores what the interactor is to read"
    if isinstance(problem.judged_by, MissingInteractor):
        return f"it is interactive; `judge new --interactor {problem.id}` starts its interactor"
    return adding if problem.interactive else f"put NAME.in and NAME.ans in {problem.root}"


def prepare_problem(
    pool: Pool, problem: Problem, settings: Settings, *, takes_case_option: bool = False
) -> tuple[Problem, Cases]:
    """The problem as `judge test` runs it, and the stored and generated cases that were chosen."""
    for remark in problem.notes:
        note(remark)
    if problem.missing and not (settings.case and problem.cases):
        has_way_out = takes_case_option and problem.cases
        way_out = "; --case '*' judges only what is there" if has_way_out else ""
        raise InputError(f"{problem.id}: {problem.missing}{way_out}")
    if any(case.is_drawn for case in problem.cases):
        from judge.judging.saved_cases import without_illegal_drawn_cases

        problem = without_illegal_drawn_cases(pool, problem)
    problem = _complete_chosen_cases(pool, problem, settings)
    problem = apply_settings(pool, problem, settings)
    available: Cases = (*problem.cases, *random_cases(pool, problem, settings))
    if not available:
        raise InputError(f"{problem.id} has no cases: {_how_to_get_cases(problem)}")
    cases = tuple(case for case in available if _is_chosen(case, settings))
    if not cases:
        patterns = ", ".join(settings.case)
        names = ", ".join(case.name for case in available[:EXAMPLE_NAMES])
        raise InputError(f"no case of {problem.id} matches {patterns}; it has {names}…")
    if problem.scoring and not problem.scoring.top.cases() <= {case.name for case in cases}:
        note(f"{problem.id}: only some of its cases are chosen, so there is no score")
    return problem, cases
