"""What a problem's statement says, read once for a command, with notes on how that went."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from judge.core import data
from judge.core.errors import InputError
from judge.core.model import Data
from judge.core.notes import note
from judge.core.problem import Problem
from judge.problems.known_shapes import examples_among, stored_inputs
from judge.problems.statement.first_reading import note_once
from judge.problems.statement.text import Statement, keep_statement

if TYPE_CHECKING:
    from judge.statements.reading import Reading

# Each fact is tried on each example, and a statement is to be read in under a second.
MAX_EXAMPLES = 40
MAX_EXAMPLE_BYTES = 20_000
FROM_EXAMPLES = "so the shape is inferred from the examples alone"


def small_examples(inputs: Iterable[Data]) -> list[bytes]:
    chosen: list[bytes] = []
    total = 0
    for content in examples_among(inputs, with_large=False)[:MAX_EXAMPLES]:
        total += len(content)
        if chosen and total > MAX_EXAMPLE_BYTES:
            break
        chosen.append(content)
    return chosen


def small_samples(problem: Problem) -> tuple[tuple[bytes, bytes], ...]:
    """Return the first few cases of the problem's own that are small, each with its answer."""
    own = (case for case in problem.cases if not (case.generated or case.is_saved_failure))
    samples = []
    room = MAX_EXAMPLE_BYTES
    for case in islice(sorted(own, key=lambda case: not case.is_sample), MAX_EXAMPLES):
        given = data.read_start(case.input, room + 1)
        answer = data.read_start(case.answer or b"", room + 1)
        if answer.strip() and len(given) + len(answer) <= room:
            samples.append((given, answer))
            room -= len(given) + len(answer)
    return tuple(samples)


def _refuse(statement: Statement, remark: Callable[[str], None]) -> None:
    """The problem's own is only noted, since the user did not ask for it."""
    why = "no bound and no layout of an input was found in it"
    if statement.given is None:
        remark(f"{statement.name} is not used: {why}")
        return
    remedy = "give the whole statement, with its sections on the input and the constraints"
    raise InputError(f"{statement.name} does not read as a problem's statement: {why}; {remedy}")


def _lacks_samples(text: str, samples: Sequence[bytes]) -> bool:
    """True if the statement shows examples, and none of them is one of these samples."""
    from judge.statements.parse.sections import examples_in

    shown = "".join(examples_in(text).split())
    if not samples or not any(map(str.isdigit, shown)):
        return False
    whole = "".join(text.split())
    return not any("".join(each.decode(errors="replace").split()) in whole for each in samples)


def _require_own_samples(problem: Problem, statement: Statement) -> None:
    samples = small_examples(case.input for case in problem.cases if case.is_sample)
    if statement.given is not None and _lacks_samples(statement.text, samples):
        raise InputError(
            f"{statement.name} seems to be the statement of another problem, since its examples "
            f"are not the samples of {problem.id}; if it is the right one, leave its examples out"
        )


def _doubts(statement: Statement, reading: "Reading", *, has_examples: bool) -> Iterator[str]:
    name = statement.name
    for remark in statement.notes:
        yield f"{name}: {remark}"
    for fact in reading.broken:
        yield f"{name} seems to say `{fact}`, but an example breaks that; it is dropped"
    if not has_examples:
        yield f"{name} gives no shape without a small example input; `judge add` stores one"
    elif not reading.shape:
        yield f"no layout was found for {name}, {FROM_EXAMPLES}"


def reading_of(
    problem: Problem,
    statement: Statement | None,
    examples: Iterable[Data] = (),
    spare_examples: Callable[[], Iterable[Data]] = tuple,
    *,
    over_saved_shape: bool = False,
    repeats_notes: bool = False,
) -> "Reading | None":
    """It is checked by the stored inputs and `examples`; if none is small, by the spare ones.

    A saved shape comes before it, unless `over_saved_shape`. A statement that was given is kept
    with the problem, where that can be done. Its notes are given once, unless `repeats_notes`.
    """
    if not statement:
        return None
    from judge.statements.reading import read_statement

    remark = note if repeats_notes else partial(note_once, problem, statement)
    _require_own_samples(problem, statement)
    small = small_examples([*stored_inputs(problem), *examples])
    small = small or small_examples(spare_examples())
    reading = read_statement(statement.text, small, small_samples(problem))
    if not reading.is_statement:
        _refuse(statement, remark)
        return None
    if reading.misfit:
        remark(f"{statement.name} is not used, and may be of another problem: {reading.misfit}")
        return None
    if problem.shape_file.is_file() and not over_saved_shape:
        if statement.given is not None:
            note(f"the saved shape {problem.shape_file} comes before the statement's bounds")
    elif repeats_notes or not problem.generator:  # A generator's inputs owe nothing to the shape.
        for doubt in _doubts(statement, reading, has_examples=bool(small)):
            remark(doubt)
    if path := keep_statement(problem, statement):
        note(f"the statement is kept in {path}, and is used from now on")
    return reading
