"""A class's marks, as frozen values. Nothing here does I/O."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from judge.core.model import Result, Run, Verdict
from judge.core.problem import Case

Site = Literal["Moodle", "Canvas", "Blackboard"]


class Unmatched(NamedTuple):
    """A file that is part of no judged program."""

    file: str
    why: str
    may_be_work: bool = True  # Unlike a README, it could have been meant for a problem.
    lacks_access: bool = False  # This machine could not read it.


@dataclass(frozen=True)
class Mark:
    """What one student earned on one problem."""

    problem: str
    best: float | None  # None if there is no bound.
    file: str | None = None  # Where the program starts, by its path in the export.
    files: tuple[str, ...] = ()  # All of the program, as the student named it.
    run: Run | None = None
    is_ambiguous: bool = False  # Several programs could be meant, so none was judged.
    title: str = ""  # The problem's.

    @property
    def verdict(self) -> Verdict | None:
        return self.run.verdict if self.run else None

    @property
    def score(self) -> float | None:
        """The points, or None if the run says nothing about the student."""
        if self.run and self.run.is_open:
            return None
        if self.run and self.run.score:
            return self.run.score.points
        return int(self.verdict == Verdict.AC)


def _sum(amounts: list[float | None]) -> float | None:
    return None if None in amounts else round(sum(filter(None, amounts)), 9)


@dataclass(frozen=True)
class Student:
    name: str  # Unique in the class.
    id: str = ""  # Canvas's id of the user, or Moodle's participant number in this assignment.
    is_late: bool = False
    marks: tuple[Mark, ...] = ()
    unmatched: tuple[Unmatched, ...] = ()
    feedback_prefix: str = ""  # How the name of a file must start, for the site to pass it on.

    @property
    def total(self) -> float | None:
        return _sum([mark.score for mark in self.marks])

    @property
    def best(self) -> float | None:
        return _sum([mark.best for mark in self.marks])

    @property
    def to_check(self) -> list[Unmatched]:
        """The unmatched files that might change a mark."""
        is_open = any(mark.verdict != Verdict.AC for mark in self.marks)
        return [each for each in self.unmatched if each.may_be_work and is_open]


@dataclass(frozen=True)
class Gradebook:
    students: tuple[Student, ...]  # At least one, each with a mark for every problem.
    strays: tuple[Unmatched, ...] = ()  # Files that are nobody's.
    site: Site | None = None

    @property
    def columns(self) -> list[tuple[Mark, ...]]:
        """Everybody's mark, problem by problem."""
        return list(zip(*(student.marks for student in self.students), strict=True))

    @property
    def runs(self) -> list[Run]:
        return [mark.run for student in self.students for mark in student.marks if mark.run]


def is_hidden(result: Result) -> bool:
    return not Case(result.name, b"", None).is_sample


def without_hidden_cases(student: Student) -> Student:
    """Of a hidden case only the name, verdict, time and memory stay.

    A program can copy its input to any channel, and so can a checker that fails.
    """

    def bare(case: Result) -> Result:
        if is_hidden(case) or case.verdict == Verdict.JE:
            used = case.cpu_seconds, case.wall_seconds, case.memory_mib
            return Result(case.name, case.verdict, *used)
        return case

    def public(run: Run) -> Run:
        message = run.message if run.verdict == Verdict.CE else ""
        return replace(run, cases=tuple(map(bare, run.cases)), message=message)

    marks = (replace(mark, run=mark.run and public(mark.run)) for mark in student.marks)
    return replace(student, marks=tuple(marks))
