"""What an attempt earned, and what several attempts earn together under the IOI rules."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.core.errors import InputError
from judge.core.model import Run, Score, Verdict
from judge.core.problem import Problem
from judge.core.scoring import PLACES, Group, Member, best_of

PASS_FAIL_WORTH = 100.0
SLACK = 1e-3  # Scores are rounded, so three thirds may fall short of the whole.


class Subtask(NamedTuple):
    name: str
    verdict: str
    score: float
    max_score: float | None
    failed_case: str | None = None


@dataclass(frozen=True)
class Points:
    """The points of one attempt. They are stored as JSON under these names."""

    score: float
    max_score: float | None  # None if there is no bound.
    subtasks: tuple[Subtask, ...] = ()
    adds_up: bool = False  # The score is the sum of the subtasks, so each counts by itself.

    @property
    def is_full(self) -> bool:
        return bool(self.max_score and self.score >= self.max_score)


def max_score(problem: Problem) -> float | None:
    return best_of(problem.scoring.top) if problem.scoring else PASS_FAIL_WORTH


def check_rankable(problem: Problem, *, is_ioi: bool) -> None:
    lowest_wins = bool(problem.scoring and problem.scoring.lowest_wins)
    is_bounded = max_score(problem) is not None
    if is_ioi and lowest_wins:
        why = "the lowest score wins, so its points cannot be added up as at the IOI"
    elif not is_ioi and not is_bounded:
        why = "its score has no bound, so it has no full marks with which to be solved"
    else:
        return
    other = f", or give --scoring {'icpc' if is_ioi else 'ioi'}"
    way_out = "" if lowest_wins and not is_bounded else other
    raise InputError(f"{problem.id}: {why}; leave it out{way_out}")


def _is_sum(member: Member | Group) -> bool:
    """Are its points those of the subtasks in it, added together?"""
    if isinstance(member, Member) or not any(each.is_subtask for each in member.groups()):
        return best_of(member) == 0
    if member.is_subtask:
        return True
    counted = member.counted
    if member.grader_args is not None:  # A program decides, so only the bounds can tell.
        bounds = list(map(best_of, counted))
        if None in bounds or member.best != round(math.fsum(filter(None, bounds)), PLACES):
            return False
    return (member.combine == "sum" or len(counted) == 1) and all(map(_is_sum, counted))


def earned(problem: Problem, run: Run, *, is_ioi: bool) -> Points | None:
    """Return the points, or None if it never ran or the problem has none in such a contest."""
    if run.verdict == Verdict.CE or run.is_open:
        return None
    if not (problem.scoring and run.score):
        score = PASS_FAIL_WORTH if run.verdict == Verdict.AC else 0.0
        return Points(score, PASS_FAIL_WORTH) if is_ioi else None
    groups = {group.name: group for group in problem.scoring.top.groups()}
    failed = [case.name for case in run.cases if case.verdict != Verdict.AC]

    def subtask(score: Score) -> Subtask:
        cases = set() if score.verdict == Verdict.AC else groups[score.name].cases()
        case = next((name for name in failed if name in cases), None)
        return Subtask(score.name, score.verdict, score.points, score.best, case)

    total = run.score.points
    bound = run.score.best
    parts = math.fsum(each.points for each in run.subtasks)
    adds_up = _is_sum(problem.scoring.top) and abs(parts - total) <= SLACK
    if bound and run.score.verdict == Verdict.AC and abs(total - bound) <= SLACK:
        total = bound
    return Points(total, bound, tuple(map(subtask, run.subtasks)), adds_up)


def _sum(subtasks: tuple[Subtask, ...], bound: float | None) -> float:
    total = round(math.fsum(each.score for each in subtasks), PLACES)
    is_whole = all(each.verdict == "AC" or each.max_score == 0 for each in subtasks)
    return bound if bound and is_whole and abs(total - bound) <= SLACK else total


class Best:
    """One person's points on one problem, kept up as the attempts come in."""

    def __init__(self) -> None:
        self.points: Points | None = None
        # If a problem is edited in mid-contest, its old and new subtasks are not mixed.
        self._by_layout: dict[tuple[tuple[str, float | None], ...], tuple[Subtask, ...]] = {}

    def add(self, points: Points) -> None:
        if points.adds_up:
            layout = tuple((each.name, each.max_score) for each in points.subtasks)
            pairs = zip(self._by_layout.get(layout, points.subtasks), points.subtasks, strict=True)
            best = tuple(new if new.score > old.score else old for old, new in pairs)
            self._by_layout[layout] = best
            score = max(points.score, _sum(best, points.max_score))
            points = replace(points, score=score, subtasks=best)
        if not self.points or points.score > self.points.score:
            self.points = points
