"""Where cases come from: a problem's generator module, or a script that takes a seed."""

import marshal
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from judge import choices
from judge.choices import Choice, Choices, Overrun
from judge.errors import JudgeError
from judge.execution.pool import Pool, Worker
from judge.generation import Generator, rng_for
from judge.invoke import Invocation, breakdown, invoke, open_left
from judge.languages.build import publish
from judge.stress.shrink_tape import Tape

# After the first, smallest cases: mostly small ones, which are quick and find most bugs.
SIZES = (2, 5, 3, 10, 1, 7, 4, 20, 2, 6, 3, 8, 4, 12, 2, 5, 3, 7, 4, 40) * 2 + (100,)


@dataclass(frozen=True)
class Draft:
    """An input; with its answer if the generator knows it, and its tape if that was recorded."""

    input: bytes
    answer: bytes | None = None
    tape: tuple[Choice, ...] = ()
    index: int = 0
    fault: str = ""


class ModuleOrigin:
    def __init__(self, generator: Generator, seed: int) -> None:
        self.generator, self.seed, self.name = generator, seed, generator.path.name

    @staticmethod
    def _size(index: int) -> int:
        return 1 + index // 10 if index < 50 else SIZES[index % len(SIZES)]

    def _draw(self, rng: Choices, size: int, index: int) -> Draft:
        try:
            given, answer = self.generator.draw(rng, size)
        except (JudgeError, Overrun) as error:
            return Draft(b"", index=index, fault=str(error) or "stuck")
        return Draft(given, answer, (Choice("size", size, 1), *(rng.tape or ())), index)

    def begin(self, index: int) -> Draft:
        """The part of making a case that belongs in the main thread: here, all of it."""
        return self._draw(rng_for(self.seed, index), self._size(index), index)

    def finish(self, worker: Worker, draft: Draft) -> Draft:
        return draft

    def record(self, index: int) -> Draft:
        return self._draw(rng_for(self.seed, index, record=True), self._size(index), index)

    def replay(self, tape: Tape, index: int) -> Draft:
        rng = Choices(0)
        rng.replay(tape)
        return self._draw(rng, next((c.value for c in tape if c.site == "size"), 1), index)


class ScriptOrigin:
    """Case i is what the script prints for the argument seed + i."""

    def __init__(self, pool: Pool, how: Invocation, seed: int) -> None:
        self.pool, self.how, self.seed, self.name = pool, how, seed, how.program.name

    def _run(self, worker: Worker, how: Invocation, index: int, stdin: bytes, *args: str) -> Draft:
        seed = str(self.seed + index)
        with invoke(worker, how, stdin, (*args, seed)) as done:
            if done.usage.status or done.usage.stopped:
                why = breakdown("generator", how, done.usage)
                return Draft(b"", index=index, fault=f"with seed {seed}, {why}")
            tape: tuple[Choice, ...] = ()
            if args and (file := open_left(done.scratch / "tape")):
                with file:
                    tape = tuple(map(Choice._make, marshal.loads(file.read())))
            return Draft(done.stdout.read(), None, tape, index)

    def begin(self, index: int) -> Draft:
        return Draft(b"", index=index)

    def finish(self, worker: Worker, draft: Draft) -> Draft:
        return self._run(worker, self.how, draft.index, b"")

    def _driven(self, index: int, stdin: bytes) -> Draft:
        program = self.how.program
        if not program.language.is_python:
            return Draft(b"", index=index, fault="only Python's random numbers can be replayed")
        own = {
            "choices.py": Path(choices.__file__),
            "_driver.py": Path(__file__).with_name("driver.py"),
        }
        stamp = max(path.stat().st_mtime_ns for path in own.values())
        folder = program.folder.with_name(f"{program.folder.name}-driven-{stamp}")

        def assemble(draft: Path) -> None:
            shutil.copytree(program.folder, draft)
            for name, path in own.items():
                shutil.copyfile(path, draft / name)

        if not folder.exists():
            publish(folder, assemble)
        how = self.how._replace(program=replace(program, folder=folder, entry="_driver.py"))
        script = str(folder / program.entry)
        return self.pool.call(lambda worker, _: self._run(worker, how, index, stdin, script), None)

    def record(self, index: int) -> Draft:
        return self._driven(index, b"")

    def replay(self, tape: Tape, index: int) -> Draft:
        return self._driven(index, marshal.dumps([tuple(choice) for choice in tape]))
