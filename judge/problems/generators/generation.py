"""A problem's generator: run directly if it is the user's own, and otherwise confined."""

import functools
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.model import MIB, helper_limits
from judge.core.problem import Case, LazyCase, Problem, Source
from judge.execution.pool import Pool, Worker
from judge.languages.build import build_helper
from judge.languages.invoke import Invocation, failure_message, invoke, open_output
from judge.problems.generators.choices import Choice
from judge.problems.generators.module import Drawn, GeneratorModule

# Case i has size SIZES[i % 10], so even a few cases hold tiny, typical and maximal ones.
SIZES = (1, 10, 100, 3, 30, 2, 5, 100, 20, 60)
KEPT_MIB = 16
CASE_NAME = re.compile(r"random/(-?[0-9]{1,100})-([0-9]{1,5})")


class ConfinedGenerator:
    """The methods of `GeneratorModule`, each as one run in the sandbox."""

    def __init__(self, pool: Pool, path: Path) -> None:
        self.pool = pool
        self.path = path
        source = Source(path.parent, path.name, "python", entry=path.name)
        built = pool.call(functools.partial(build_helper, role="generator"), source)
        program = built.with_driver(
            "judge.problems.generators.module",
            ["judge.problems.generators.choices", "judge.core.errors"],
        )
        self.how = Invocation(program, helper_limits(30), warm=True)

    def _run(self, worker: Worker, request: bytes) -> Any:
        import json

        with invoke(worker, self.how, request) as done:
            with open_output(done.scratch / "reply") or open(os.devnull, "rb") as file:
                reply = file.read()
            try:
                return json.loads(reply)
            except ValueError:
                raise JudgeError(failure_message("generator", self.how, done.usage)) from None

    def _call(self, method: str, *args: object, **options: object) -> Any:
        import pickle

        path = str(self.how.program.folder / self.path.name)
        reply = self.pool.call(self._run, pickle.dumps((path, method, args, options)))
        if "error" in reply:
            raise JudgeError(f"{reply['error']}\nit is not in your workspace, so it ran confined")
        return reply["value"]

    def _drawn(self, method: str, *args: object, **options: object) -> Drawn:
        given, answer, tape = self._call(method, *args, **options)
        return given.encode("latin-1"), answer.encode("latin-1"), list(map(Choice._make, tape))

    def has(self, function: str) -> bool:
        return bool(self._call("has", function))

    def draw(self, seed: str, size: int, *, record: bool = False) -> Drawn:
        return self._drawn("draw", seed, size, record=record)

    def replay(self, tape: Sequence[Choice], size: int) -> Drawn:
        return self._drawn("replay", tape, size)

    def objection(self, given: bytes) -> str | None:
        why = self._call("objection", given)
        return str(why) if why else None


Generator = GeneratorModule | ConfinedGenerator


def module_of(pool: Pool, problem: Problem) -> Generator | None:
    if not (file := problem.generator):
        return None
    return GeneratorModule(file.path) if file.is_trusted else ConfinedGenerator(pool, file.path)


def generator_of(pool: Pool, problem: Problem) -> Generator:
    if (generator := module_of(pool, problem)) and generator.has("generate"):
        return generator
    need = f"a workspace problem gets one from `generate` in generators/{problem.id}.py"
    raise InputError(f"{problem.id} has no generator; {need}")


def seed_for(seed: int, index: int) -> str:
    return f"{seed}/{index}"


def case_name(seed: int, index: int) -> str:
    return f"random/{seed}-{index}"


def seed_and_index(name: str) -> tuple[int, int] | None:
    """Read them from the name of a generated case."""
    found = CASE_NAME.fullmatch(name)
    return (int(found[1]), int(found[2])) if found else None


def size_for(index: int) -> int:
    return SIZES[index % len(SIZES)]


def generated_case(generator: Generator, seed: int, index: int) -> Case:
    name = case_name(seed, index)
    try:
        given, answer, _ = generator.draw(seed_for(seed, index), size_for(index))
    except JudgeError as error:
        return Case(name, b"", None, fault=str(error))
    return Case(name, given, answer)


class GeneratedCases:
    """Makes each case when it is asked for, and keeps the first few MiB for the next program."""

    def __init__(self, pool: Pool, problem: Problem, seed: int) -> None:
        self.seed = seed
        self.room = KEPT_MIB * MIB
        self.kept: dict[int, Case] = {}
        self.generator: Generator | JudgeError
        try:
            self.generator = generator_of(pool, problem)
        except JudgeError as error:
            self.generator = error

    def make(self, index: int) -> Case:
        if isinstance(self.generator, JudgeError):
            return Case(case_name(self.seed, index), b"", None, fault=str(self.generator))
        if index in self.kept:
            return self.kept[index]
        case = generated_case(self.generator, self.seed, index)
        self.room -= len(data.read(case.input)) + len(data.read(case.answer or b""))
        if self.room >= 0:
            self.kept[index] = case
        return case

    def lazy(self, index: int) -> LazyCase:
        return LazyCase(case_name(self.seed, index), functools.partial(self.make, index))
