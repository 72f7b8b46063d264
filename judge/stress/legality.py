"""May a site give this input? One value answers that for a whole run.

The strongest word comes first: a validator, the problem's own cases and generator, the saved shape,
the statement, and the examples. The examples alone never make an input more than a guess.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from judge.core.errors import JudgeError
from judge.core.notes import note
from judge.core.problem import Case, Problem
from judge.execution.pool import Worker
from judge.judging.reference import like_stored
from judge.judging.validation import Validator
from judge.problems.known_shapes import best_shape, known_inputs, saved_shape
from judge.problems.statement.reading import small_samples
from judge.shapes.formula.formulas import Origin
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.sizes import Scale
from judge.shapes.guesses import SHAPES_KEPT, rests_on_statement, unstated_names
from judge.shapes.infer.invariants import keeping_what_holds
from judge.shapes.inputs.checking import broken_guesses
from judge.shapes.inputs.packing import Packing
from judge.shapes.inputs.parser import parse
from judge.shapes.model import Mismatch, Shape
from judge.stress.model import Candidate, Illegal, InDoubt, Legal, Provenance, Standing, as_case

if TYPE_CHECKING:
    from judge.statements.reading import Reading

SAMPLED_INPUTS = 200  # Enough to meet every input of a shape that has only a handful.
MAX_SAMPLED_SIZE = 4
FROM_EXAMPLES = "the input may be illegal, since its shape is inferred from the examples alone"

_packing = lru_cache(maxsize=SHAPES_KEPT)(Packing)


def small_inputs(shape: Shape) -> Iterator[bytes]:
    """Yield a fixed sample of the shape's smallest inputs."""
    for number in range(SAMPLED_INPUTS):
        with suppress(Mismatch):
            yield draw_input(shape, random.Random(number), Scale(1 + number % MAX_SAMPLED_SIZE))


@dataclass(frozen=True)
class Legality:
    problem: Problem
    validator: Validator
    reading: "Reading | None" = None
    has_generator: bool = False

    @property
    def is_sure(self) -> bool:
        """True if every input that the judge draws or edits is known to be legal or illegal."""
        return self.validator.exists or bool(self.reading and self.reading.is_whole)

    @property
    def unread(self) -> tuple[str, ...]:
        return self.reading.unread if self.reading else ()

    def standing(self, candidate: Candidate) -> Standing:
        """Only the main thread may ask. Raises JudgeError if a validator crashes."""
        if self.validator.is_program and (why := self._objection(candidate)):
            return Illegal(why)
        if candidate.stored and not candidate.is_made_by_judge:
            return self._as_stored(candidate, candidate.stored)
        if candidate.provenance is Provenance.GENERATOR:
            return Legal("generator")
        if self.validator.is_program:
            return Legal("validator")
        if self.validator.shape:
            return self._by_saved_shape(candidate, self.validator.shape)
        return self._by_statement(candidate)

    def note_disagreement(self, generated: Candidate) -> None:
        """A generator has the stronger word, but the user should know of a shape that objects."""
        if self.validator.shape and (why := self._objection(generated)):
            note(f"the saved shape does not allow this input of the generator: {why}")

    def may_vouch_after(self, doubtful: Candidate) -> bool:
        """Can an input that the search tries after this one be known to be legal?"""
        is_generator_left = self.has_generator and not doubtful.is_drawn
        return is_generator_left or self.is_sure or self._is_sure_of_some

    def shape(self, examples: Sequence[bytes] = (), failing: bytes | None = None) -> Shape | None:
        """Return the best shape by which to draw, or to edit `failing`."""
        return best_shape(self.problem, self.reading, examples, failing=failing)

    @cached_property
    def own_shape(self) -> Shape | None:
        """The best shape by what the problem has. To infer one takes time, so it is done once."""
        return self.shape()

    @cached_property
    def saved_shape(self) -> Shape | None:
        """The user's own shape. Unless a validator program decides, it has been read already."""
        return self.validator.shape or saved_shape(self.problem)

    @cached_property
    def firm_shape(self) -> Shape | None:
        """Return the saved shape, or the statement's if its bounds are no guess."""
        if self.saved_shape:
            return self.saved_shape
        return self.reading.shape if self.reading and self.reading.is_whole else None

    def packing(self, shape: Shape) -> Packing:
        return _packing(shape, self.samples)

    def count_tests(self, candidate: Candidate) -> int:
        """An input counts as one test, unless its own shape or a firm one shows more."""
        if candidate.is_pack:
            return candidate.tests
        shape = candidate.shape or self.firm_shape
        return self.packing(shape).count_in(candidate.input) if shape else 1

    @cached_property
    def samples(self) -> tuple[tuple[bytes, bytes], ...]:
        return small_samples(self.problem)

    def vouches_for(self, shape: Shape) -> bool:
        return self.validator.exists or rests_on_statement(shape)

    def held_to_examples(self, shape: Shape, examples: Sequence[bytes]) -> Shape:
        """Where legality is a guess, an edit must also keep what holds in all known inputs."""
        if self.vouches_for(shape):
            return shape
        return keeping_what_holds(shape, known_inputs(self.problem, examples))

    def allows_edit(self, edited: Candidate) -> bool:
        """Ask the validators that run in the main thread. An edit that crashes one is not used."""
        if edited.table and self.validator.shape:  # The pass that made it has checked it.
            return True
        if edited.provenance is Provenance.GENERATOR and self.validator.shape:
            return True
        try:
            return not self.validator.ask_here(edited.input)
        except JudgeError:
            return False

    def programs_allow_edit(self, worker: Worker, edited: Candidate) -> bool:
        """Ask the validators that need a worker."""
        try:
            return not self.validator.ask_programs(worker, as_case(edited, self._usual_case))
        except JudgeError:
            return False

    @cached_property
    def _usual_case(self) -> Case:
        return like_stored(self.problem, "stress")

    @cached_property
    def _is_sure_of_some(self) -> bool:
        """A statement may give the bounds of some kinds of query, and not those of others."""
        shape = self.reading.shape if self.reading else None
        if not shape or shape.unread:
            return False
        return any(rests_on_statement(shape, given) for given in small_inputs(shape))

    def _objection(self, candidate: Candidate) -> str | None:
        return self.validator.objection(as_case(candidate, self._usual_case))

    def _as_stored(self, candidate: Candidate, case: Case) -> Standing:
        """A saved failure, unlike the problem's other cases, yields to the saved shape."""
        if case.is_saved_failure and self.validator.shape and (why := self._objection(candidate)):
            return Illegal(why)
        return Legal("stored case")

    def _by_saved_shape(self, candidate: Candidate, shape: Shape) -> Standing:
        if why := self._objection(candidate):
            return Illegal(why)
        if shape.guesses and candidate.is_made_by_judge:
            broken = broken_guesses(shape, parse(shape, candidate.input))
            if rule := min((each.text for each in broken), default=""):
                return InDoubt(f"the input breaks `{rule}`, which the saved shape marks as a guess")
        return Legal("shape")

    def _by_statement(self, candidate: Candidate) -> Standing:
        if why := self._statement_objection(candidate):
            if candidate.stored:
                return Illegal(why)
            return InDoubt(f"the input does not fit the statement as it was read: {why}")
        shape = self.reading.shape if self.reading else None
        if shape and rests_on_statement(shape, candidate.input):
            return Legal("statement")
        if candidate.provenance is Provenance.GIVEN:
            return Legal("given")
        if not shape:
            return InDoubt(FROM_EXAMPLES)
        if shape.unread:
            return InDoubt("the input may break a sentence of the statement that is unread")
        names = ", ".join(unstated_names(shape, candidate.input))
        return InDoubt(f"the input may be illegal, since the bounds of {names} are guesses")

    def _statement_objection(self, candidate: Candidate) -> str | None:
        is_made_by_it = candidate.shape and candidate.shape.origin is Origin.STATEMENT
        if not self.reading or is_made_by_it:
            return None
        return self.reading.objection(candidate.input)
