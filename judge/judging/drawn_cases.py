"""Cases drawn from a shape: all different, legal to any validator, and answered if they can be."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from judge.core.errors import JudgeError
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool
from judge.judging.reference import Reference, like_stored
from judge.judging.validation import Validator
from judge.problems.generation import case_name, seed_for
from judge.shapes.generate.drawing import LARGEST, draw
from judge.shapes.model import Mismatch, Shape

SIZES = (3, 10, 100, 5, 30, 4, 7, LARGEST, 20, 1000)
MOST_TRIES = 40  # For one case.
REFERENCE_SECONDS = 2


def drawn_cases(
    pool: Pool, problem: Problem, shape: Shape, seed: int, source: Source | None
) -> Iterator[Case]:
    """They end when no new one is found. Raises JudgeError if there is not even one."""
    validator, seen, why = Validator(pool, problem), set[int](), ""
    reference = Reference(pool, problem, source, warm=True) if source else None
    seconds, most = max(REFERENCE_SECONDS, problem.limits.cpu_seconds), LARGEST
    for index in count():
        for attempt in range(MOST_TRIES):
            size = min(SIZES[(index + attempt) % len(SIZES)], most)
            try:
                given = draw(
                    shape,
                    f"{seed_for(seed, index)}/{attempt}",
                    size,
                    with_guesses=attempt < MOST_TRIES // 2,
                )
            except Mismatch as error:
                raise JudgeError(f"the shape of {problem.id}: {error}") from None
            case = like_stored(problem, case_name(seed, index), given)
            if hash(given) in seen or (why := validator.objection(case) or ""):
                continue
            if reference:
                answer = pool.call(lambda worker, c: reference.answer(worker, c, seconds), case)
                most = max(size // 4, 1) if answer.timed_out else most
                if answer.content is None:
                    why = answer.fault
                    continue
                case = replace(case, answer=answer.content)
            seen.add(hash(given))
            yield case
            break
        else:
            if not seen:
                raise JudgeError(f"no input drawn from the shape of {problem.id} would do: {why}")
            return
