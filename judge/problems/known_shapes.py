"""A problem's shape: the one that is saved with it, its statement's, or one that is inferred."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from judge.core import data
from judge.core.model import MIB, Data
from judge.core.notes import note
from judge.core.problem import Problem
from judge.shapes.model import Shape

if TYPE_CHECKING:
    from judge.statements.reading import Reading

SMALL_BYTES = MIB // 4  # Of the smallest examples together.
LARGE_BYTES = 3 * MIB  # Of the one large example, which shows how high the counts go.
MAX_EXAMPLES = 300


def saved_shape(problem: Problem) -> Shape | None:
    if not problem.shape_file.is_file():
        return None
    from judge.shapes.syntax.shape_parser import read_file

    return read_file(problem.shape_file)


def examples_among(inputs: Iterable[Data], *, with_large: bool = True) -> list[bytes]:
    """Choose as many of the inputs as can be studied in under a second."""
    ordered = sorted(inputs, key=data.size)
    chosen: list[Data] = []
    total = 0
    for content in ordered[:MAX_EXAMPLES]:
        total += data.size(content)
        if total > SMALL_BYTES:
            break
        chosen.append(content)
    if with_large:
        rest = ordered[len(chosen) :]
        chosen += [content for content in rest if data.size(content) <= LARGE_BYTES][-1:]
        chosen = chosen or ordered[:1]
    return list(map(data.read, chosen))


def stored_inputs(problem: Problem) -> list[Data]:
    """Return the inputs that are evidence of the shape.

    One that the judge drew is none. Other saved failures count only if there is no other case.
    """
    stored = [
        case for case in problem.cases if not (case.generated or case.same_as or case.is_drawn)
    ]
    given = [case.input for case in stored if not case.is_saved_failure]
    return given or [case.input for case in stored]


def known_inputs(problem: Problem, more: Sequence[bytes] = ()) -> list[bytes]:
    """Some of the problem's stored inputs, and all of `more`."""
    return [*examples_among(stored_inputs(problem), with_large=not more), *more]


def inferred_shape(problem: Problem, more: Sequence[bytes] = ()) -> Shape | None:
    from judge.shapes.infer.inference import infer

    return infer(known_inputs(problem, more))


def best_shape(
    problem: Problem,
    reading: "Reading | None",
    more: Sequence[bytes] = (),
    *,
    failing: bytes | None = None,
) -> Shape | None:
    """The saved shape, else the statement's, else one inferred from the stored inputs and `more`.

    The statement's is passed over if it does not allow `failing`, an input that is to be edited.
    """
    from judge.shapes.inputs.checking import objection

    if saved := saved_shape(problem):
        return saved
    if reading and reading.shape:
        why = None if failing is None else objection(reading.shape, failing)
        if not why:
            return reading.shape
        note(
            f"the failing input does not fit the shape that was read from the statement ({why}), "
            "so it may be illegal; it is shrunk by an inferred shape"
        )
    return inferred_shape(problem, more if failing is None else [*more, failing])
