"""How near the cases come to both ends of each bound."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from judge.authoring.strength.model import Strength
from judge.core import data
from judge.core.errors import InputError
from judge.core.model import MIB
from judge.core.notes import Progress, note
from judge.core.problem import Case, LazyCase, Problem, made
from judge.judging.plan import Cases
from judge.problems.known_shapes import saved_shape
from judge.problems.statement.reading import reading_of
from judge.problems.statement.text import statement_of
from judge.shapes.inputs.nearness import End, Nearness, Quantity
from judge.shapes.inputs.parser import parse
from judge.shapes.model import Mismatch, Shape

SUBJECT = "bounds"
MAX_MIB = 32  # Of the inputs that are read by their shape, which takes about a second for 4 MiB.
NEAR = 100  # A value within a hundredth of its bound tests as much as the bound itself.


def _stated_shape(problem: Problem) -> Shape | None:
    try:
        if saved := saved_shape(problem):
            return saved
    except InputError as error:
        note(str(error))
        return None
    reading = reading_of(problem, statement_of(problem))
    return reading.shape if reading else None


def _from_both_ends(cases: Cases) -> Iterator[Case | LazyCase]:
    """The smallest and the largest inputs take turns, since they come nearest to the bounds."""
    stored = [case for case in cases if isinstance(case, Case)]
    stored.sort(key=lambda case: data.size(case.input))
    in_turns = chain.from_iterable(zip(stored, reversed(stored), strict=True))
    yield from list(in_turns)[: len(stored)]
    yield from (case for case in cases if isinstance(case, LazyCase))


def _words_for(end: End) -> str:
    assert end.nearest
    gap, value, bound = end.nearest
    if gap < 0:
        return f"is {value:,} in some case, beyond its bound of {bound:,}"
    if end.bound.fields and gap:
        return f"stays {gap:,} {'below' if end.is_high else 'above'} {end.bound.text}"
    if end.bound.fields:
        return f"{'reaches' if end.is_high else 'goes down to'} {end.bound.text}"
    if end.is_high:
        return f"reaches {value:,} of {bound:,}"
    return f"goes down to {value:,}, not {bound:,}" if gap else f"goes down to its least, {bound:,}"


def _is_near(end: End) -> bool:
    assert end.nearest
    return bool(0 <= NEAR * end.nearest.gap <= abs(end.nearest.bound))


def _strength_of(quantity: Quantity) -> Strength:
    ends = [end for end in quantity.ends if end.nearest]
    if not ends:
        return Strength(SUBJECT, f"{quantity.name} is in no case", is_weak=True)
    detail = f"{quantity.name} {', and '.join(map(_words_for, ends))}"
    return Strength(SUBJECT, detail, is_weak=not all(map(_is_near, ends)))


def bounds_reached(problem: Problem, cases: Cases, progress: Progress) -> Iterator[Strength]:
    shape = _stated_shape(problem)
    nearness = Nearness(shape) if shape else None
    if not shape or not nearness or not nearness.quantities:
        note(f"{problem.id}: no statement or saved shape gives bounds to hold the cases against")
        return
    room = MAX_MIB * MIB
    read = 0
    too_large = 0
    for case in map(made, _from_both_ends(cases)):
        progress("reading the inputs", read, len(cases))
        if data.size(case.input) > room:
            too_large += 1
            continue
        room -= data.size(case.input)
        with suppress(Mismatch):
            nearness.add(parse(shape, data.read(case.input)))
            read += 1
    if too_large:
        note(f"{problem.id}: {too_large} inputs are not held against the bounds, to save time")
    if misfits := len(cases) - read - too_large:
        note(f"{problem.id}: {misfits} inputs do not fit the shape that `judge shape` shows")
    if read:
        yield from map(_strength_of, nearness.quantities)
