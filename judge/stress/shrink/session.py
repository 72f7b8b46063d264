"""Shrinking a confirmed failure: first through its generator, and then by editing it."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from judge.core.model import MIB
from judge.core.notes import Progress, note
from judge.problems.known_shapes import SMALL_BYTES
from judge.shapes.model import Shape
from judge.stress.confirmation import confirm
from judge.stress.model import (
    Candidate,
    Illegal,
    Legal,
    Provenance,
    ShrinkStatus,
    Trial,
    with_focus,
)
from judge.stress.shrink.by_generator import generator_passes
from judge.stress.shrink.by_shape import by_drawing, by_shape
from judge.stress.shrink.by_tests import by_tests
from judge.stress.shrink.by_text import by_text
from judge.stress.shrink.shrinker import Pass, Shrinker
from judge.stress.shrink.still_failing import FailureTest, is_same_failure
from judge.stress.sources.examples import ENOUGH_EXAMPLES, examples_from
from judge.stress.sources.source import CaseSource
from judge.stress.tester import Tester

# Shares of the budget.
GENERATOR_SHARE = 0.4  # For the generator's passes, where the input can be edited afterwards.
EXAMPLES_SHARE = 0.125  # For making more examples of the shape.
REFERENCE_SHARE = 0.2  # For one answer, though within these bounds:
MIN_REFERENCE_SECONDS = 1
MAX_REFERENCE_SECONDS = 10
BYTES_PER_SECOND = 2 * MIB  # A larger input would take the whole budget to be read by its shape.
EXAMPLES_TO_DRAW = ENOUGH_EXAMPLES // 2  # With fewer, new inputs of the shape are too doubtful.


@dataclass(frozen=True)
class ShrinkResult:
    trial: Trial
    status: ShrinkStatus = "cut short"


class ShrinkSession:
    """`legal` is the best that is known to be legal, and `guess` a better one that may not be."""

    def __init__(self, tester: Tester, found: Trial, seconds: float, progress: Progress) -> None:
        self.tester = tester
        self.legality = tester.legality
        self.found = found
        self.seconds = seconds
        self.progress = progress
        self.deadline = time.monotonic() + seconds
        self.legal: ShrinkResult | None = None
        self.guess: ShrinkResult | None = None
        self.interrupted = False

    def run(self, generator: CaseSource | None, examples: Sequence[bytes] = ()) -> None:
        """`examples` are inputs that the generator has made."""
        best = ShrinkResult(self.found)
        self._keep(best)
        if not self.seconds:
            return
        can_edit = self._can_edit()
        if generator and self.found.candidate.is_the_problems_own:
            seconds = (GENERATOR_SHARE if can_edit else 1) * self._seconds_left
            best = self._run_passes(best, generator_passes(self.tester.pool, generator), seconds)
            self._keep(best)
        elif not can_edit:
            self._keep(self._cut_to_tests(best))
        if can_edit and not self.interrupted:
            self._edit(best, generator, examples)

    @property
    def _seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def _keep(self, result: ShrinkResult) -> None:
        if isinstance(result.trial.standing, Legal):
            self.legal = result
            self.guess = None  # It is no smaller, since each result improves on the last.
        else:
            self.guess = result

    def _can_edit(self) -> bool:
        """An edited input needs an answer, from a reference that agrees with the generator."""
        tester = self.tester
        start = self.found.candidate
        if not tester.checks_output and self.found.needs_answers:
            return False
        if start.stored or not (tester.answers.trusts_generator and tester.answers.has_reference):
            return tester.can_judge_new_inputs
        unanswered = Candidate(start.input, provenance=start.provenance)
        return tester.pool.call(tester.answers.ask, unanswered).answer == start.answer

    def _cut_to_tests(self, best: ShrinkResult) -> ShrinkResult:
        shape = self.legality.own_shape if self._can_parse(self.found.candidate) else None
        if shape and (shape.tests or self.tester.has_independent_rows):
            passes = [partial(by_tests, shape, self.tester.output_shape)]
            best = self._run_passes(best, passes, self._seconds_left)
        return replace(best, status="needs answers")

    def _can_parse(self, candidate: Candidate) -> bool:
        return len(candidate.input) <= BYTES_PER_SECOND * max(self.seconds, 1)

    def _edit(
        self, best: ShrinkResult, generator: CaseSource | None, examples: Sequence[bytes]
    ) -> None:
        start = self.found.candidate
        is_generated = best.trial.candidate.provenance is Provenance.GENERATOR
        has_validator = self.legality.validator.exists
        shape = start.shape or self.legality.saved_shape
        if not shape and self._can_parse(start):
            if generator:
                examples = self._more_examples(generator, examples)
            shape = self._shape_for(best, examples)
        if not shape and not has_validator:
            if not is_generated:
                self._keep(replace(best, status="not possible"))
            return
        passes = self._editing_passes(best.trial.candidate, shape, examples)
        edited = self._run_passes(best, passes, self._seconds_left, shape)
        # Edits by a guessed shape that find nothing leave the generator's own status.
        if edited.trial is not best.trial or has_validator or not is_generated:
            self._keep(edited)

    def _more_examples(self, generator: CaseSource, known: Sequence[bytes]) -> list[bytes]:
        examples = dict.fromkeys(known)
        size = len(self.found.candidate.input)
        first = self.found.candidate.index + 1
        count = min(ENOUGH_EXAMPLES - len(examples), SMALL_BYTES // (size + 1))
        indices = range(first, first + count)
        enough = time.monotonic() + EXAMPLES_SHARE * self._seconds_left
        with closing(examples_from(self.tester.pool, generator, indices, size)) as more:
            for each in more:
                if not each.fault:
                    examples[each.input] = None
                if time.monotonic() > enough:
                    break
        return list(examples)

    def _shape_for(self, best: ShrinkResult, examples: Sequence[bytes]) -> Shape | None:
        shape = self.legality.shape(examples, failing=best.trial.candidate.input)
        if not shape and not self.legality.validator.exists:
            note("no shape fits the inputs, so the judge cannot edit this one; see `judge shape`")
        return shape

    def _editing_passes(
        self, failing: Candidate, shape: Shape | None, examples: Sequence[bytes]
    ) -> list[Pass]:
        has_program = self.legality.validator.is_program
        passes: list[Pass] = []
        if shape and self._can_parse(failing):
            held = self.legality.held_to_examples(shape, [*examples, failing.input])
            passes.append(partial(by_shape, held))
            has_examples = failing.is_drawn or len(examples) >= EXAMPLES_TO_DRAW
            if has_examples or self.legality.vouches_for(shape):
                passes.append(partial(by_drawing, held))
            if has_program:
                passes.append(partial(by_shape, held, with_rules=False))
        if has_program:
            passes.append(by_text)
        return passes

    def _failure_test(self) -> FailureTest:
        patience = max(MIN_REFERENCE_SECONDS, REFERENCE_SHARE * self.seconds)
        rests_on_reference = self.found.is_compared or not self.legality.is_sure
        checks_reference = rests_on_reference and not self.found.assumption
        if checks_reference:
            self.tester.answers.prepare_sanitizers()
        seconds = min(patience, MAX_REFERENCE_SECONDS)
        return FailureTest(self.tester, self.found, seconds, checks_reference)

    def _run_passes(
        self,
        start: ShrinkResult,
        passes: Sequence[Pass],
        seconds: float,
        shape: Shape | None = None,
    ) -> ShrinkResult:
        """`shape` is the one by which the passes edit."""
        first = start.trial
        # Some time is left over, to confirm the result.
        seconds = max(seconds / 2, seconds - first.result.wall_seconds)
        shrinker = Shrinker(with_focus(first), self._failure_test(), seconds, self.progress)
        status: ShrinkStatus = "cut short"
        try:
            with self.tester.pool.cancelling(seconds):
                status = shrinker.run(passes)
        except KeyboardInterrupt:
            self.interrupted = True
        for smaller in shrinker.results:
            if smaller.input == first.candidate.input:
                break
            if trial := self._confirmed(replace(smaller, table=None, shape=shape)):
                return ShrinkResult(trial, status)
            status = "cut short"
        return replace(start, status=status)

    def _confirmed(self, smaller: Candidate) -> Trial | None:
        standing = self.legality.standing(smaller)
        if isinstance(standing, Illegal):
            return None
        seen = replace(self.found, candidate=smaller, standing=standing)
        confirmed = confirm(self.tester, seen, was_cold=False)
        if confirmed and is_same_failure(self.found, confirmed.trial):
            return confirmed.trial
        return None
