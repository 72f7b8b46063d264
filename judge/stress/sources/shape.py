"""Small cases from a shape: the tiniest first, then new ones and changes of the rare ones."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from judge.problems.generators.generation import seed_for
from judge.shapes.edits.mutation import Constants, Mutator
from judge.shapes.formula.formulas import Origin
from judge.shapes.generate.drawing import draw_input
from judge.shapes.generate.families import MIXED, Family, families_for
from judge.shapes.generate.sizes import Aim, Aims, Scale
from judge.shapes.guesses import without_guesses
from judge.shapes.inputs.parser import parse
from judge.shapes.inputs.printer import dump
from judge.shapes.model import Mismatch, Shape
from judge.stress.model import Candidate, Fault, Provenance, Trial
from judge.stress.sources.rare_answers import RareAnswers
from judge.stress.sources.source import CaseSource

T = TypeVar("T")

# The first cases keep to the shape's guesses, being likeliest to be legal. Later, half do. With a
# statement, a guess may be a rule that was not understood, so only the last stage passes them.
CASES_WITH_GUESSES = 30
GUESS_PERIOD = 8

# The tiniest cases come first, with values that any brute force can take. Then come few items
# with values of any size, which is where most overflows are.
TINY_CASES = 18
TINY_VALUES = (1, 2, 3, 3, 5)
FEW_ITEMS_CASES = 70
CASES_PER_SIZE = 6
MAX_FEW_ITEMS = 4
# How often each size and each limit on values comes after those. None is the shape's own limit.
SMALL_COUNTS = {1: 2, 2: 6, 3: 8, 4: 8, 5: 6, 7: 6, 10: 4, 15: 2, 30: 2, 100: 1}
LARGER_COUNTS = {2: 3, 4: 6, 6: 6, 8: 6, 12: 6, 20: 4, 30: 4, 60: 3, 100: 2, 300: 1, 1000: 0.5}
VALUES = {2: 2, 4: 2, 10: 3, 30: 2, 100: 2, 1000: 1, 10**5: 1, None: 8}
VARIED_SHARE = 0.4
FAMILY_SHARE = 0.12
MANY_TESTS_SHARE = 0.1
MANY_TESTS = replace(MIXED, aims=Aims(Aim.MOST, Aim.FEW, Aim.FEW))
TESTS_AT_ONCE = 50
TRIES_FOR_A_NEW_INPUT = 4
MAX_REMEMBERED_INPUTS = 50_000  # Then they are forgotten, so that a long search does not grow.


def draw_candidate(
    shape: Shape, seed: str, scale: Scale, index: int = 0, family: Family = MIXED
) -> Candidate:
    named = None if family.name == MIXED.name else family
    drawn = Candidate(b"", index=index, provenance=Provenance.DRAWN, shape=shape)
    try:
        given = draw_input(shape, random.Random(seed), scale, family)
    except Mismatch as error:
        return replace(drawn, fault=Fault("shape", f"the shape: {error}"))
    return replace(drawn, input=given, family=named)


def weighted(rng: random.Random, weights: Mapping[T, float]) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]


class ShapeSource(CaseSource):
    """`solved` are inputs with their answers. With `is_later`, it skips the tiniest cases."""

    name = "the shape"

    def __init__(
        self,
        shape: Shape,
        seed: int,
        constants: Constants = Constants(),
        solved: Iterable[tuple[bytes, bytes]] = (),
        *,
        is_later: bool = False,
    ) -> None:
        self.shape = shape
        self.seed = seed
        self.is_later = is_later
        self.families: Sequence[Family] = families_for(shape)
        self.mutator_of = lru_cache(lambda each: Mutator(each, constants))
        self.first_with: dict[int, int] = {}  # For the hash of each input, the case that had it.
        self.rare = RareAnswers()
        for given, answer in solved:
            self.rare.add(given, answer)
        self.rare.settle()

    def _shape_for(self, number: int) -> Shape:
        if self.shape.origin is Origin.STATEMENT and not self.is_later:
            return self.shape
        keeps_guesses = number < CASES_WITH_GUESSES or number % GUESS_PERIOD < GUESS_PERIOD // 2
        return self.shape if keeps_guesses else without_guesses(self.shape)

    def _drawn(self, shape: Shape, number: int, rng: random.Random) -> Candidate:
        seed = str(rng.random())
        if number < TINY_CASES:
            scale = Scale(1 + number // CASES_PER_SIZE, rng.choice(TINY_VALUES))
            return draw_candidate(shape, seed, scale)
        values = weighted(rng, VALUES)
        if number < FEW_ITEMS_CASES:
            return draw_candidate(shape, seed, Scale(rng.randint(1, MAX_FEW_ITEMS), values))
        counts = weighted(rng, LARGER_COUNTS if self.is_later else SMALL_COUNTS)
        if rng.random() < FAMILY_SHARE:
            scale = Scale(counts, values, is_full=True)
            return draw_candidate(shape, seed, scale, family=rng.choice(self.families))
        if shape.tests and rng.random() < MANY_TESTS_SHARE:
            scale = Scale(TESTS_AT_ONCE, values, is_full=True)
            return draw_candidate(shape, seed, scale, family=MANY_TESTS)
        return draw_candidate(shape, seed, Scale(counts, values))

    def _varied(self, shape: Shape, rng: random.Random) -> Candidate | None:
        if not (model := self.rare.pick(rng)):
            return None
        try:
            table = self.mutator_of(shape).of(parse(shape, model), rng)
            return Candidate(dump(shape, table)) if table else None
        except Mismatch:
            return None

    def begin(self, index: int) -> Candidate:
        """An input that an earlier case had is passed over, so a small space is soon exhausted."""
        rng = random.Random(f"{seed_for(self.seed, index)}/{self.is_later}")
        number = index + FEW_ITEMS_CASES if self.is_later else index
        shape = self._shape_for(number)
        for _ in range(TRIES_FOR_A_NEW_INPUT):
            is_varied = number >= TINY_CASES and rng.random() < VARIED_SHARE
            varied = self._varied(shape, rng) if is_varied else None
            candidate = varied or self._drawn(shape, number, rng)
            if candidate.fault or self.first_with.setdefault(hash(candidate.input), index) == index:
                break
        return replace(candidate, index=index, provenance=Provenance.DRAWN, shape=self.shape)

    def observe(self, trial: Trial) -> None:
        if trial.candidate.answer is not None and not trial.why_dropped:
            self.rare.add(trial.candidate.input, trial.candidate.answer)

    def end_round(self, seconds: float) -> None:
        if len(self.first_with) > MAX_REMEMBERED_INPUTS:
            self.first_with.clear()
        self.rare.settle()
