"""Shrinking a confirmed failure: first through its generator, and then by editing it."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from judge.core.notes import Progress, note
from judge.problems.shape_of import SMALL_BYTES, inferred_shape, saved_shape
from judge.shapes.model import Shape
from judge.stress.candidate import Candidate, Trial, fails_alike
from judge.stress.generators import CaseSource, ModuleGenerator, ScriptGenerator, batch_size
from judge.stress.outcome import LegalBy, Shrinking
from judge.stress.search.search import confirm
from judge.stress.setup import StressSetup, with_focus
from judge.stress.shrink.by_shape import by_drawing, by_shape
from judge.stress.shrink.by_text import by_text
from judge.stress.shrink.shrinker import Pass, Shrinker

GENERATOR_SHARE = 0.4  # Of the budget, where the input can be edited afterwards.
REFERENCE_SHARE = 0.2  # Of the budget, for one answer.
EXAMPLES = 100  # From a generator, these are enough to infer a shape that can be drawn from.
BYTES_A_SECOND = 2 << 20  # A larger input would take the whole budget to be read by its shape.


@dataclass(frozen=True)
class Shrunk:
    trial: Trial
    legal_by: LegalBy
    state: Shrinking = "cut short"
    shape: Shape | None = None  # The inferred one that it relies on.


class Shrinkage:
    """`legal` is the best that is known to be legal, and `guess` a better one that may not be."""

    def __init__(
        self, setup: StressSetup, found: Trial, seconds: float, progress: Progress
    ) -> None:
        self.setup, self.found, self.seconds, self.progress = setup, found, seconds, progress
        self.deadline = time.monotonic() + seconds
        self.legal: Shrunk | None = None
        self.guess: Shrunk | None = None
        self.interrupted = False

    @property
    def _left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def _stage(self, start: Shrunk, passes: Sequence[Pass], seconds: float) -> Shrunk:
        setup, first = self.setup, start.trial
        seconds = max(seconds / 2, seconds - first.result.wall_seconds)  # To confirm the result.
        patience = min(max(1, REFERENCE_SHARE * self.seconds), 10)
        still_failing = partial(setup.still_failing, self.found.result, patience)
        shrinker = Shrinker(with_focus(first), still_failing, seconds, self.progress)
        state: Shrinking = "cut short"
        try:
            with setup.pool.cancelling(seconds):
                state = shrinker.run(passes)
        except KeyboardInterrupt:
            self.interrupted = True
        if shrinker.best.input == first.candidate.input:
            return replace(start, state=state)
        best = Trial(replace(shrinker.best, table=None), first.result)
        smaller = confirm(setup, best, was_cold=False)[0]
        if smaller and fails_alike(self.found.result, smaller.result):
            return replace(start, trial=smaller, state=state)
        return replace(start, state="cut short")

    def _more_examples(self, generator: CaseSource | None, known: Sequence[bytes]) -> list[bytes]:
        examples, start = dict.fromkeys(known), self.found.candidate
        count = min(EXAMPLES - len(examples), SMALL_BYTES // (len(start.input) + 1))
        if isinstance(generator, ScriptGenerator) and count > 0:
            enough = time.monotonic() + self._left / 8
            with closing(
                generator.more(start.index + 1, count, batch_size(len(start.input)))
            ) as more:
                for each in more:
                    examples |= {} if each.fault else {each.input: None}
                    if time.monotonic() > enough or sum(map(len, examples)) > SMALL_BYTES:
                        break
            self.setup.pool.abandon_tasks()
        elif isinstance(generator, ModuleGenerator):
            made = map(generator.begin, range(start.index + 1, start.index + 1 + count // 2))
            examples |= {each.input: None for each in made if not each.fault}
        return list(examples)

    def _can_edit(self) -> bool:
        """An edited input needs an answer, from a reference that agrees with the generator."""
        setup, start = self.setup, self.found.candidate
        if not (setup.trusts_generator and setup.reference):
            return setup.can_answer
        return setup.pool.call(setup.answered, Candidate(start.input)).answer == start.answer

    def _edit(self, start: Shrunk, shape: Shape | None, *, can_draw: bool) -> Shrunk:
        passes: list[Pass] = []
        if shape and len(start.trial.candidate.input) <= BYTES_A_SECOND * max(self.seconds, 1):
            passes = [partial(by_shape, shape), *[partial(by_drawing, shape)] * can_draw]
        if self.setup.validator.is_program:
            passes += [partial(by_shape, shape, with_rules=False)] if passes and shape else []
            passes.append(by_text)
        return self._stage(start, passes, self._left)

    def run(
        self,
        generator: CaseSource | None,
        examples: Sequence[bytes],
        drawn_from: Shape | None,
        *,
        is_stored: bool = False,
    ) -> None:
        setup, start, validator = self.setup, self.found.candidate, self.setup.validator
        checked: LegalBy = "validator" if validator.is_program else "shape"
        checked = checked if validator.exists else "inferred shape"
        best = Shrunk(self.found, checked, shape=None if validator.exists else drawn_from)
        is_generated = bool(generator and not start.is_drawn and not is_stored)
        if is_generated:
            best = replace(best, legal_by="generator", shape=None)
        self._keep(best)
        if not self.seconds:
            return
        can_edit = self._can_edit()
        if generator and is_generated:
            seconds = self._left * (GENERATOR_SHARE if can_edit else 1)
            self._keep(best := self._stage(best, generator.passes(), seconds))
        if not can_edit or self.interrupted:
            return
        shape = drawn_from if start.is_drawn else saved_shape(setup.problem)
        if not shape and len(start.input) <= BYTES_A_SECOND * max(self.seconds, 1):
            examples = self._more_examples(generator, examples)
            shape = inferred_shape(
                setup.problem,
                [*examples, best.trial.candidate.input],
                is_cautious=not generator and not validator.exists,
            )
            if not shape and not validator.exists:
                note(
                    "no shape fits the inputs, so the judge cannot edit this one; see `judge shape`"
                )
        if not shape and not validator.exists:
            self._keep(replace(best, state=best.state if is_generated else "not possible"))
            return
        can_draw = validator.exists or start.is_drawn or len(examples) >= EXAMPLES // 2
        edited = self._edit(best, shape, can_draw=can_draw)
        if edited.trial is not best.trial or not is_generated:
            self._keep(replace(edited, legal_by=checked, shape=None if validator.exists else shape))
        elif validator.exists:
            self._keep(edited)

    def _keep(self, shrunk: Shrunk) -> None:
        if shrunk.legal_by == "inferred shape":
            self.guess = shrunk
        else:
            self.legal = shrunk
