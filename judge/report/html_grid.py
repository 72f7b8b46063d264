"""Runs as tables of submission by case. Each run and each cell has an address in the page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from judge.core.model import Limits, Result, Run, Score, Tool, Verdict
from judge.report import account, amounts, text

NEAR = 0.5  # A pass that takes this share of a limit would fail on a machine half as fast.


class Cell(NamedTuple):
    words: str
    style: str  # A class of page.css.


@dataclass(frozen=True)
class Row:
    address: str
    run: Run
    name: str  # Without the folder that all submissions share.
    is_repeated: bool  # The program has a row for each of several interpreters.

    @cached_property
    def results(self) -> dict[str, Result]:
        return {result.name: result for result in self.run.cases}

    def subtask(self, name: str) -> Score | None:
        return next((each for each in self.run.subtasks if each.name == name), None)


@dataclass(frozen=True)
class Grid:
    problem: str
    limits: Limits
    rows: Sequence[Row]

    @cached_property
    def cases(self) -> list[str]:
        planned = (name for row in self.rows for name in row.run.planned)
        fullest_first = sorted((row.results for row in self.rows), key=len, reverse=True)
        return list(dict.fromkeys([*planned, *(name for each in fullest_first for name in each)]))

    @cached_property
    def subtasks(self) -> list[str]:
        return list(dict.fromkeys(each.name for row in self.rows for each in row.run.subtasks))

    @cached_property
    def failures(self) -> Counter[str]:
        return account.failures_by_case([row.run for row in self.rows])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.cases, 1)}

    def address(self, row: Row, result: Result | None) -> str:
        """Return the address of a case or, with none, of the whole run."""
        return f"{row.address}c{self._numbers[result.name]}" if result else row.address

    @property
    def is_scored(self) -> bool:
        return any(row.run.score for row in self.rows)


def _shared_folder(paths: Sequence[str]) -> str:
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False)
    return "".join(f"{names[0]}/" for names in takewhile(lambda n: len(set(n)) == 1, levels))


def rows_of(runs: Sequence[Run]) -> list[Row]:
    folder = _shared_folder([run.submission for run in runs])
    copies = Counter((run.problem, run.submission) for run in runs)
    return [
        Row(
            f"r{number}",
            run,
            text.name(run.submission.removeprefix(folder)),
            is_repeated=copies[run.problem, run.submission] > 1,
        )
        for number, run in enumerate(runs, 1)
    ]


def grids_of(rows: Sequence[Row]) -> list[Grid]:
    groups: dict[tuple[str, Limits], list[Row]] = {}
    for row in rows:
        groups.setdefault((row.run.problem, row.run.limits), []).append(row)
    return [Grid(text.name(problem), limits, own) for (problem, limits), own in groups.items()]


def matrix_of(rows: Sequence[Row]) -> tuple[list[Tool], dict[str, dict[Tool, Row]]]:
    """The interpreters, if there are several, and each program's run under each."""
    has_problems = len({row.run.problem for row in rows}) > 1
    programs: dict[str, dict[Tool, Row]] = {}
    for row in rows:
        if row.run.python:
            name = f"{text.name(row.run.problem)}: {row.name}" if has_problems else row.name
            programs.setdefault(name, {})[row.run.python] = row
    tools = list(dict.fromkeys(tool for own in programs.values() for tool in own))
    return (tools, programs) if len(tools) > 1 else ([], {})


def case_cell(result: Result, limits: Limits) -> Cell:
    if result.verdict == Verdict.AC:
        if result.cpu_seconds >= NEAR * limits.cpu_seconds:
            return Cell(f"{result.cpu_seconds:.2f} s", "near")
        if result.memory_mib >= NEAR * limits.memory_mib:
            return Cell(f"{result.memory_mib:.0f} MiB", "near")
        return Cell("✓", "good")
    if result.share:
        return Cell(amounts.percent(result.share), "partial")
    if result.points:
        return Cell(f"{amounts.rounded(result.points)} pt", "partial")
    return Cell(result.verdict, style_of(result.verdict))


def style_of(verdict: Verdict, score: Score | None = None) -> str:
    if verdict == Verdict.AC:
        return "good"
    if verdict == Verdict.UNCHECKED:
        return "partial"
    return "partial" if score and score.points > 0 else "bad"
