"""Does the validator refuse the inputs that a package files as invalid?"""

from collections.abc import Iterator

from judge.authoring.strength.model import Strength
from judge.core.errors import InputError, JudgeError
from judge.core.problem import Case, Problem
from judge.execution.pool import Pool
from judge.judging.validation import Validator
from judge.problems.formats import detection

SUBJECT = "invalid inputs"
MAX_NAMES = 5


def _invalid_inputs(problem: Problem) -> list[Case]:
    if detection.is_icpc(problem.root):
        from judge.problems.formats.icpc import package as icpc

        return icpc.invalid_inputs(problem.root)
    if detection.is_polygon(problem.root):
        from judge.problems.formats.polygon import package as polygon

        return polygon.invalid_inputs(problem.root)
    return []


def _some_of(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMES]) + (", …" if names[MAX_NAMES:] else "")


def invalid_inputs_refused(pool: Pool, problem: Problem) -> Iterator[Strength]:
    try:
        cases = _invalid_inputs(problem)
        validator = Validator(pool, problem) if cases else None
    except (InputError, JudgeError) as error:
        yield Strength(SUBJECT, f"they are not checked: {error}", is_weak=True)
        return
    if not validator:
        return
    if not validator.exists:
        detail = f"no validator runs here, so the {len(cases)} are not checked"
        yield Strength(SUBJECT, detail, is_weak=True)
        return
    accepted = []
    crashed = []
    for case in cases:
        try:
            if not validator.objection(case):
                accepted.append(case.name)
        except JudgeError:
            crashed.append(case.name)
    parts = [f"{len(cases) - len(accepted) - len(crashed)} of {len(cases)} are refused"]
    if accepted:
        parts.append(f"the validators that run here accept {_some_of(accepted)}")
    if crashed:
        parts.append(f"a validator crashes on {_some_of(crashed)}")
    yield Strength(SUBJECT, "; ".join(parts), is_weak=bool(accepted or crashed))
