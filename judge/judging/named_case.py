"""The case that a user means by a name that `judge test` printed."""

from judge.core.errors import JudgeError
from judge.core.problem import Case, Problem, made
from judge.execution.pool import Pool
from judge.judging.case_selection import EXAMPLE_NAMES, random_cases
from judge.judging.generated_cases import complete_cases
from judge.judging.settings import Settings
from judge.problems.generators.generation import seed_and_index


def _stored_case(problem: Problem, word: str) -> Case | None:
    """Return the case of this name, or else the only one whose name ends so."""
    same = [case for case in problem.cases if case.name == word]
    fitting = same or [case for case in problem.cases if case.name.endswith(f"/{word}")]
    return fitting[0] if len(fitting) == 1 else None


def _random_case(pool: Pool, problem: Problem, seed: int, index: int) -> Case | None:
    cases = random_cases(pool, problem, Settings(random=index + 1, seed=seed))
    return made(cases[index]) if index < len(cases) else None


def case_named(pool: Pool, problem: Problem, word: str) -> Case | None:
    """Return it with its input and answer, which are made if need be."""
    case = None
    if stored := _stored_case(problem, word):
        (case,) = complete_cases(pool, problem, [stored])
    elif numbers := seed_and_index(word):
        case = _random_case(pool, problem, *numbers)
    if case and case.fault:
        raise JudgeError(case.fault)
    return case


def why_no_input(problem: Problem, word: str) -> str:
    examples = ", ".join(case.name for case in problem.cases[:EXAMPLE_NAMES])
    known = f", and no case of {problem.id}, which has {examples}" if examples else ""
    return f"{word}: no such file{known}"
