"""Make a failing case smaller while it stays legal and fails with the same verdict."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from judge.errors import JudgeError
from judge.stress import shrink_tape, shrink_text
from judge.stress.bench import Bench, Trial
from judge.stress.origins import Draft, ScriptOrigin
from judge.stress.shrink_tape import Tape

MORE_SEEDS = 2000  # Tried for a shorter failure when a script's choices cannot be replayed.
MORE_SEEDS_ANYWAY = 100
MORE_RECORDINGS = 300


class OutOfTime(Exception):
    pass


def _complexity(draft: Draft) -> tuple[int, int, list[int]]:
    return len(draft.input), len(draft.tape), [abs(c.value - c.simplest) for c in draft.tape]


class Shrinker:
    """`best` is a failing trial at every moment, so the work can be cut off at any time."""

    def __init__(
        self, bench: Bench, found: Trial, seconds: float, progress: Callable[[int], None]
    ) -> None:
        self.bench, self.best, self.progress = bench, found, progress
        self.deadline = time.monotonic() + seconds
        self.verdict = found.result.verdict
        self.refused: set[int] = set()

    def _tick(self) -> None:
        self.progress(len(self.best.draft.input))
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def _adopt(self, draft: Draft) -> bool:
        if draft.fault or hash(draft.input) in self.refused:
            return False
        if draft.input == self.best.draft.input:
            self.best = Trial(replace(draft, answer=self.best.draft.answer), self.best.result)
            return True
        try:
            legal = not self.bench.objection(draft)
        except JudgeError:
            legal = False  # A validator may well crash on what it was never meant to see.
        if legal:
            trial = self.bench.pool.call(self.bench.trial, draft)
            if trial.result.verdict == self.verdict:
                self.best = trial
                return True
        self.refused.add(hash(draft.input))
        return False

    def _try_tape(self, tape: Tape) -> bool:
        self._tick()
        draft = self.bench.origin.replay(tape, self.best.draft.index)
        return _complexity(draft) < _complexity(self.best.draft) and self._adopt(draft)

    def _try_text(self, text: bytes) -> bool:
        self._tick()
        best = self.best.draft
        smaller = (len(text), text) < (len(best.input), best.input)
        return smaller and self._adopt(Draft(text, index=best.index))

    def _by_seeds(self, count: int, share_of_time: float) -> None:
        origin, first = self.bench.origin, self.best.draft.index + 1
        begun = map(origin.begin, range(first, first + count))
        enough = self.deadline - (1 - share_of_time) * (self.deadline - time.monotonic())
        with closing(self.bench.pool.map(origin.finish, begun, ahead=4)) as drafts:
            for draft in drafts:
                if len(draft.input) < len(self.best.draft.input):
                    self._adopt(draft)
                self._tick()
                if time.monotonic() > enough:
                    break

    def _repeat(self, shrink_once: Callable[[], None]) -> None:
        before = None
        while before != self.best.draft.input:
            before = self.best.draft.input
            shrink_once()

    def _by_tape(self) -> None:
        before = self.best
        # The first is the failing case itself, unless a script ignores its seed or the case was
        # not generated; then any that fails will do.
        for index in range(before.draft.index, before.draft.index + MORE_RECORDINGS):
            self._tick()
            recorded = self.bench.origin.record(index)
            if not recorded.tape or self._adopt(recorded):
                break
        if self.best is not before:
            try:
                tape = lambda: list(self.best.draft.tape)  # noqa: E731
                self._repeat(lambda: shrink_tape.shrink_once(tape, self._try_tape))
            finally:
                self.best = min(self.best, before, key=lambda trial: len(trial.draft.input))

    def _can_edit_text(self) -> bool:
        """An edited text needs a validator, and a reference that is known to agree."""
        bench, draft = self.bench, self.best.draft
        if not bench.validator.exists or not (bench.reference or bench.job.rules.interactive):
            return False
        return bench.pool.call(bench.answered, Draft(draft.input)).answer == draft.answer

    def run(self) -> None:
        """Raises OutOfTime if the budget ends first."""
        origin, editable = self.bench.origin, self._can_edit_text()
        if isinstance(origin, ScriptOrigin):
            taped = origin.record(self.best.draft.index).tape
            count = MORE_SEEDS_ANYWAY if taped else MORE_SEEDS
            self._by_seeds(count, 0.5 if taped or editable else 1)
        self._by_tape()
        if editable:
            text = lambda: self.best.draft.input  # noqa: E731
            self._repeat(lambda: shrink_text.shrink_once(text, self._try_text))
