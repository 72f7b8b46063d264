"""A problem's shape: the one that is saved with it, or one inferred from its inputs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.core import data
from judge.core.model import MIB, Data
from judge.core.problem import Problem
from judge.shapes.model import Shape

SMALL_BYTES = MIB // 4  # Of the smallest examples together.
LARGE_BYTES = 3 * MIB  # Of the one large example, which shows how high the counts go.
MOST_EXAMPLES = 300


def saved_shape(problem: Problem) -> Shape | None:
    if not problem.shape_file.is_file():
        return None
    from judge.shapes.shape_parser import read_file

    return read_file(problem.shape_file)


def _size(content: Data) -> int:
    if isinstance(content, bytes):
        return len(content)
    return (content if isinstance(content, Path) else content.path).stat().st_size


def examples_among(inputs: Iterable[Data], *, with_large: bool = True) -> list[bytes]:
    """As many as can be studied in under a second."""
    ordered = sorted(inputs, key=_size)
    chosen: list[Data] = []
    total = 0
    for content in ordered[:MOST_EXAMPLES]:
        total += _size(content)
        if total > SMALL_BYTES:
            break
        chosen.append(content)
    if with_large:
        rest = ordered[len(chosen) :]
        chosen += [content for content in rest if _size(content) <= LARGE_BYTES][-1:]
        chosen = chosen or ordered[:1]
    return list(map(data.read, chosen))


def stored_inputs(problem: Problem) -> list[Data]:
    """A saved failure may rest on a guess, so it is no evidence while there are other cases."""
    stored = [case for case in problem.cases if not case.generated and not case.same_as]
    given = [case.input for case in stored if not case.is_saved_failure]
    return given or [case.input for case in stored]


def known_inputs(problem: Problem, more: Sequence[bytes] = ()) -> list[bytes]:
    """Some of the problem's stored inputs, and all of `more`."""
    return [*examples_among(stored_inputs(problem), with_large=not more), *more]


def inferred_shape(problem: Problem, more: Sequence[bytes] = ()) -> Shape | None:
    from judge.shapes.infer.inference import infer

    return infer(known_inputs(problem, more))
