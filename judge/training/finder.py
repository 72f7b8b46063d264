"""Finding a problem by its label in the latest contest, and hiding its cases while that runs.

Every `judge test` comes through here, so the rest of training is imported only when it is needed.
"""

import os
import time
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core import data, folders
from judge.core.errors import InputError
from judge.core.notes import note
from judge.core.problem import Case, Problem
from judge.problems import finding

if TYPE_CHECKING:
    from judge.training.contest import Contest, Entry

NO_SAMPLES = "it has no samples, and its other cases are hidden until the contest ends"


def _is_open(case: Case, contest: "Contest") -> bool:
    """True for a sample, and for a case that the contestant has saved since the start."""
    path = data.path_of(case.input)
    is_own = case.is_saved_failure and path and path.stat().st_mtime >= contest.starts
    return case.is_sample or bool(is_own)


def _without_hidden_parts(problem: Problem, contest: "Contest") -> Problem:
    cases = tuple(case for case in problem.cases if _is_open(case, contest))
    if len(cases) < len(problem.cases) or problem.generator:
        note(f"contest {contest.id} is running, so only the samples of {problem.id} are run")
    return replace(
        problem,
        cases=cases,
        missing="" if cases else NO_SAMPLES,
        scoring=None,
        generator=None,
        random_cases=None,
    )


class ContestFinder(finding.Finder):
    def __init__(self, *, raw: bool = False, hides: bool = True) -> None:
        super().__init__(raw=raw)
        self.hides = hides

    @cached_property
    def _last_end(self) -> float:
        if not os.path.exists(folders.history()):
            return 0
        from judge.training import store

        return store.last_end()

    @cached_property
    def _latest(self) -> "Contest | None":
        if not self._last_end:
            return None
        from judge.training import contest

        return contest.get()

    @cached_property
    def running(self) -> "Contest | None":
        return self._latest if time.time() < self._last_end else None

    def named(self, name: str | Path) -> Problem:
        if finding.is_program(name):
            return self.of_source(Path(name))
        if entry := self._entry_named(str(name)):
            return self._load(entry)
        problem = super().named(name)
        entry = self.running.entry_of(problem) if self.running else None
        return self._load(entry) if entry else problem

    def of_source(self, file: Path) -> Problem:
        entry = self.running.entry_for(file) if self.running else None
        return self._load(entry) if entry else super().of_source(file)

    def _entry_named(self, word: str) -> "Entry | None":
        """After the end, a label still holds where the word means nothing else."""
        if self.running:
            return self.running.entry_named(word)
        if finding.exists(word):
            return None
        with suppress(InputError):  # The history may be unusable, and the word need none.
            return self._latest.entry_named(word) if self._latest else None
        return None

    def _load(self, entry: "Entry") -> Problem:
        assert self._latest
        self.python = self._latest.python
        problem = entry.load(raw=self.raw)
        if self.running and self.hides:
            return _without_hidden_parts(problem, self.running)
        return problem
