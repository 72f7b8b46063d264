"""Where cases come from: a problem's generator module, a script that takes a seed, or a shape.

Each makes a case in two steps: `begin` in the main thread, and `finish` in a worker.
"""

import marshal
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cached_property, partial

from judge.core.errors import JudgeError
from judge.execution.pool import Pool, Worker
from judge.languages.batches import Batches
from judge.languages.invoke import Invocation, failure_message, invoke, open_output
from judge.languages.program import Program
from judge.problems import generation
from judge.problems.choices import Choice
from judge.problems.generation import seed_for
from judge.problems.generator_module import Drawn
from judge.shapes.generate.drawing import LARGEST, draw
from judge.shapes.model import Mismatch, Shape
from judge.stress.candidate import Candidate
from judge.stress.shrink.by_tape import SIZE, Tape, by_tape
from judge.stress.shrink.shrinker import Pass, Shrinker

# After the first, smallest cases: mostly small ones, which are quick and find most bugs.
SIZES = (2, 5, 3, 10, 1, 7, 4, 20, 2, 6, 3, 8, 4, 12, 2, 5, 3, 7, 4, 40) * 2 + (100,)
MORE_SEEDS = 2000  # Tried for a shorter failure when a script's choices cannot be replayed.
MORE_SEEDS_ANYWAY = 100
SEEDS_AT_ONCE = 20
MOST_HELD = 1 << 24  # Bytes of shorter inputs.
CASES_WITH_GUESSES = 30  # After these, half of the drawn cases are free of the shape's guesses.


def _size(index: int) -> int:
    return 1 + index // 10 if index < 50 else SIZES[index % len(SIZES)]


class ModuleGenerator:
    def __init__(self, generator: generation.Generator, seed: int) -> None:
        self.generator, self.seed, self.name = generator, seed, generator.path.name

    @staticmethod
    def _candidate(make: Callable[[int], Drawn], size: int, index: int) -> Candidate:
        try:
            given, answer, tape = make(size)
        except JudgeError as error:
            return Candidate(b"", index=index, fault=str(error))
        return Candidate(given, answer, (Choice(SIZE, size, 1), *tape), index)

    def begin(self, index: int) -> Candidate:
        draw = partial(self.generator.draw, seed_for(self.seed, index))
        return self._candidate(draw, _size(index), index)

    def finish(self, worker: Worker, begun: Sequence[Candidate]) -> list[Candidate]:
        return list(begun)

    def record(self, index: int) -> Candidate:
        draw = partial(self.generator.draw, seed_for(self.seed, index), record=True)
        return self._candidate(draw, _size(index), index)

    def replay(self, tape: Tape, index: int) -> Candidate:
        size = next((choice.value for choice in tape if choice.site == SIZE), 1)
        return self._candidate(partial(self.generator.replay, tape), size, index)

    def passes(self) -> list[Pass]:
        return [partial(by_tape, self.record, self.replay)]


class ScriptGenerator:
    """Case i is what the script prints with seed + i in place of each {seed} in its arguments."""

    def __init__(self, pool: Pool, how: Invocation, args: Sequence[str], seed: int) -> None:
        self.pool, self.how, self.args, self.seed = pool, how, args, seed
        self.name, self.batches = how.program.name, Batches(pool, how)

    def _args(self, index: int) -> list[str]:
        return [word.replace("{seed}", str(self.seed + index)) for word in self.args]

    def _run(
        self, worker: Worker, how: Invocation, index: int, stdin: bytes, *script: str
    ) -> Candidate:
        with invoke(worker, how, stdin, (*script, *self._args(index))) as done:
            if done.usage.has_failed:
                why = failure_message("generator", how, done.usage)
                return Candidate(b"", index=index, fault=f"with seed {self.seed + index}, {why}")
            tape: tuple[Choice, ...] = ()
            if script and (file := open_output(done.scratch / "tape")):
                with file:
                    tape = tuple(map(Choice._make, marshal.loads(file.read())))
            return Candidate(done.stdout.read(), None, tape, index)

    def begin(self, index: int) -> Candidate:
        return Candidate(b"", index=index)

    def finish(self, worker: Worker, begun: Sequence[Candidate]) -> list[Candidate]:
        own = [each.index for each in begun if not each.is_drawn]
        outputs = iter(self.batches.run(worker, [(self._args(index), b"") for index in own]))
        made: list[Candidate] = []
        for each in begun:
            if each.is_drawn:
                made.append(each)
            elif (output := next(outputs)) is not None:
                made.append(Candidate(output, index=each.index))
            else:
                made.append(self._run(worker, self.how, each.index, b""))
            if made[-1].fault and not each.is_drawn:
                break
        return made

    def more(self, first: int, count: int, at_once: int) -> Generator[Candidate, None, None]:
        starts = range(first, first + count, at_once)
        begun = ([self.begin(start + i) for i in range(at_once)] for start in starts)
        with closing(self.pool.map(self.finish, begun, ahead=1)) as batches:
            for batch in batches:
                yield from batch

    def _run_recorded(self, index: int, stdin: bytes) -> Candidate:
        program = self.how.program
        if not program.language.is_python:
            return Candidate(b"", index=index, fault="only Python's random numbers can be replayed")
        how = self.how._replace(program=self._driver)
        script = str(how.program.folder / program.entry)
        return self.pool.call(lambda worker, _: self._run(worker, how, index, stdin, script), None)

    @cached_property
    def _driver(self) -> Program:
        return self.how.program.with_driver("judge.stress.driver", ["judge.problems.choices"])

    def record(self, index: int) -> Candidate:
        return self._run_recorded(index, b"")

    def replay(self, tape: Tape, index: int) -> Candidate:
        return self._run_recorded(index, marshal.dumps([tuple(choice) for choice in tape]))

    def _by_seeds(self, shrinker: Shrinker) -> bool:
        """Look for a shorter failure among the next seeds."""
        is_python, first = self.how.program.language.is_python, shrinker.best.index + 1
        count, shorter = MORE_SEEDS_ANYWAY if is_python else MORE_SEEDS, dict[bytes, Candidate]()
        halfway, size = (time.monotonic() + shrinker.deadline) / 2, len(shrinker.best.input)
        with closing(self.more(first, count, batch_size(size))) as candidates:
            for candidate in candidates:
                if not candidate.fault and len(candidate.input) < size:
                    shorter.setdefault(candidate.input, candidate)
                if time.monotonic() > halfway or len(shorter) * size > MOST_HELD:
                    break
        self.pool.abandon_tasks()
        shrinker.first(shorter[content] for content in sorted(shorter, key=len))
        return False

    def passes(self) -> list[Pass]:
        return [self._by_seeds, partial(by_tape, self.record, self.replay)]


def batch_size(case_bytes: int) -> int:
    return max(1, min(SEEDS_AT_ONCE, 100_000 // (case_bytes + 1)))


class ShapeGenerator:
    """With `largest`, some cases are as large as the shape allows."""

    name = "the shape"

    def __init__(self, shape: Shape, seed: int, *, largest: bool) -> None:
        self.shape, self.seed, self.largest = shape, seed, largest

    def begin(self, index: int) -> Candidate:
        is_large = self.largest and index % (4 if index > 200 else 20) == 3 and index > 20
        with_guesses = index < CASES_WITH_GUESSES or index % 8 < 4
        size = LARGEST if is_large else _size(index)
        try:
            given = draw(self.shape, seed_for(self.seed, index), size, with_guesses=with_guesses)
        except Mismatch as error:
            return Candidate(b"", index=index, fault=f"the shape: {error}", is_drawn=True)
        return Candidate(given, index=index, is_drawn=True)

    def finish(self, worker: Worker, begun: Sequence[Candidate]) -> list[Candidate]:
        return list(begun)

    def passes(self) -> list[Pass]:
        return []


CaseSource = ModuleGenerator | ScriptGenerator | ShapeGenerator
