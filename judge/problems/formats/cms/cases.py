"""A task's cases: those in input/ and output/, and those that are still to be made."""

import functools
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

from judge.core import data
from judge.core.config import Pairs
from judge.core.errors import InputError
from judge.core.model import Data
from judge.core.problem import Case, Credit, Generated, Source
from judge.languages.table import files_in
from judge.problems.formats.cms import programs
from judge.problems.formats.cms.outline import CaseOrigin, Outline
from judge.problems.formats.cms.scores import code
from judge.problems.formats.cms.settings import MAX_CASES, Settings

CREDIT = Credit(unit="share")


def stored(root: Path, kind: str, index: int) -> Path:
    return root / kind / f"{kind}{index}.txt"


def origins_of(root: Path, settings: Settings, outline: Outline | None) -> list[CaseOrigin | None]:
    """Return where each case comes from, or None where only input/ can hold it."""
    stated = settings.case_count()
    if outline:
        if stated not in (None, listed := len(outline.cases)):
            raise settings.error(f"`n_input` is {stated}, but gen/{outline.path.name} has {listed}")
        if not listed:
            raise InputError(f"{outline.path}: it lists no cases")
        return list(outline.cases)
    there = takewhile(lambda index: stored(root, "input", index).is_file(), count())
    if not (total := stated or len(list(there))):
        raise InputError(f"{root}: the task has no cases: no gen/GEN, and no input/input0.txt")
    if total > MAX_CASES:
        raise InputError(f"{root}: more than {MAX_CASES} cases, the limit")
    if not stated and len(list(root.glob("input/input*.txt"))) > total:
        return [None] * (total + 1)  # The numbers have a gap, and that case is missing.
    return [None] * total


def names_of(settings: Settings, origins: Sequence[CaseOrigin | None]) -> list[str]:
    """A sample is a case that the statement shows, or a public one unless all are public."""
    public = settings.public_cases(len(origins))
    public = public if len(public) < len(origins) else set()
    return [
        f"sample/{code(index)}"
        if index in public
        or (origin and origin.copy.partition("/")[0] in programs.STATEMENT_FOLDERS)
        else code(index)
        for index, origin in enumerate(origins)
    ]


def are_stored_cases_stale(root: Path, count: int) -> bool:
    """task-maker makes input/ and output/ anew on each run. Has their source changed since?"""
    inputs = list(root.glob("input/input*.txt"))
    if not inputs:
        return False
    sources = [*files_in(root / "gen"), *programs.files_named(root, programs.SOLUTIONS)]
    last_edit = max(path.stat().st_mtime for path in sources if path.suffix != ".pyc")
    return len(inputs) != count or last_edit > min(path.stat().st_mtime for path in inputs)


def _validator_environment(index: int, subtask: int, outline: Outline | None) -> Pairs:
    """Return the validator's environment as task-maker sets it, counting from 0."""
    variables = {"TM_SUBTASK": str(subtask - 1), "TM_TESTCASE": str(index)}
    if outline and outline.subtasks and outline.subtasks[subtask - 1].name:
        variables["TM_SUBTASK_NAME"] = outline.subtasks[subtask - 1].name
    return tuple(variables.items())


class Absent(Exception):
    """A case is not stored, and cannot be made."""


class CaseReader:
    def __init__(
        self,
        root: Path,
        outline: Outline | None,
        origins: Sequence[CaseOrigin | None],
        reference: Source | str,
        *,
        raw: bool,
        is_stale: bool,
    ) -> None:
        self.root = root
        self.outline = outline
        self.origins = origins
        self.reference = reference
        self.raw = raw
        self.is_stale = is_stale  # What input/ and output/ hold is not to be used.
        self.generator = functools.cache(self._generator)

    def _data(self, path: Path) -> Data:
        return path if self.raw else data.normalized(path)

    def _inside(self, name: str) -> Path:
        path = self.root / name
        if not path.is_file():
            raise Absent(f"there is no {name}")
        if not path.resolve().is_relative_to(self.root.resolve()):
            raise Absent(f"{name} is outside the task's folder")
        return path

    def _generator(self, name: str) -> Source | str:
        if name:
            found = programs.first_runnable(self.root, [self._inside(name)], name)
        else:
            found = programs.find(self.root, programs.GENERATORS)
        if isinstance(found, str):
            return found
        own = (origin for origin in self.origins if origin and origin.generator == name)
        return programs.with_files_it_reads(self.root, found, (a for o in own for a in o.args))

    def _input(self, origin: CaseOrigin | None) -> tuple[Data, Generated | None]:
        if not origin:
            raise Absent("no gen/GEN says how to make it")
        if origin.copy:
            return self._data(self._inside(origin.copy)), None
        if isinstance(generator := self.generator(origin.generator), str):
            raise Absent(generator)
        return b"", Generated(generator, origin.args)

    def case(self, index: int, name: str, origin: CaseOrigin | None) -> Case:
        path = stored(self.root, "input", index)
        answer = stored(self.root, "output", index)
        has_input = path.is_file() and not self.is_stale
        lack = "is out of date" if self.is_stale else "is missing"
        try:
            given, generated = (self._data(path), None) if has_input else self._input(origin)
        except Absent as why:
            raise Absent(f"input/{path.name} {lack}, and {why}") from None
        # A generator may print another input here than it did where the answer was made.
        has_answer = answer.is_file() and not generated and not self.is_stale
        if not has_answer and isinstance(self.reference, str):
            lacking = f"input/{path.name}" if answer.is_file() else f"output/{answer.name}"
            raise Absent(f"{lacking} {lack}, and {self.reference}")
        subtask = max(origin.subtask, 1) if origin else 1
        return Case(
            name,
            given,
            self._data(answer) if has_answer else None,
            validator_args=(("", ("/dev/stdin", str(subtask))),),
            validator_env=_validator_environment(index, subtask, self.outline),
            credit=CREDIT,
            generated=generated,
        )

    def read(self, names: Sequence[str]) -> tuple[tuple[Case, ...], str]:
        """The cases that can be had, and why the others cannot."""
        cases = []
        reasons = []
        for index, (name, origin) in enumerate(zip(names, self.origins, strict=True)):
            try:
                cases.append(self.case(index, name, origin))
            except Absent as why:
                reasons.append(str(why))
        share = f"{len(reasons)} of its {len(names)} cases cannot be judged"
        return tuple(cases), f"{share}: {reasons[0]}" if reasons else ""
