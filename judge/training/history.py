"""What the recorded attempts add up to."""

import sqlite3
from collections import Counter
from dataclasses import dataclass

from judge.training import attempts
from judge.training.attempts import Attempt
from judge.training.points import Points
from judge.training.scoring import first_accepted, together
from judge.training.store import transaction


@dataclass(frozen=True)
class Standing:
    """One person on one problem."""

    name: str
    problem: str
    attempts: int
    seconds_to_solve: float | None
    points: Points | None  # The most in one contest that was scored as at the IOI.
    is_upsolved: bool  # It was solved only after a contest's end.

    @property
    def is_solved(self) -> bool:
        return self.is_upsolved or self.seconds_to_solve is not None


@dataclass(frozen=True)
class History:
    attempts: list[Attempt]
    standings: list[Standing]
    verdicts: dict[str, int]
    unsolved: list[str]


def _ioi_results(own: list[Attempt], ioi: set[int]) -> list[tuple[Points | None, Attempt | None]]:
    by_contest: dict[int | None, list[Attempt]] = {}
    for attempt in own:
        if attempt.contest in ioi:
            by_contest.setdefault(attempt.contest, []).append(attempt)
    return list(map(together, by_contest.values()))


def first_solve(own: list[Attempt], ioi: set[int]) -> Attempt | None:
    """`own` are one person's attempts at one problem, and `ioi` the contests with that scoring."""
    solves = [first_accepted(own), *(solve for _, solve in _ioi_results(own, ioi))]
    return min(filter(None, solves), key=lambda attempt: attempt.time, default=None)


def ioi_contests(db: sqlite3.Connection) -> set[int]:
    return {number for (number,) in db.execute("SELECT id FROM contests WHERE scoring = 'ioi'")}


def _standing(own: list[Attempt], starts: dict[int | None, float], ioi: set[int]) -> Standing:
    """The clock runs from the start of the contest; outside one, from the first attempt."""
    in_time = [attempt for attempt in own if not attempt.is_upsolve]
    solve = first_solve(in_time, ioi)
    seconds = solve.time - starts.get(solve.contest, own[0].time) if solve else None
    earned = (points for points, _ in _ioi_results(in_time, ioi) if points)
    points = max(earned, key=lambda each: each.score, default=None)
    is_upsolved = not solve and bool(first_solve(own, ioi))
    return Standing(own[0].name, own[0].problem, len(own), seconds, points, is_upsolved)


def _kind(attempt: Attempt) -> str:
    """The verdict without its score: SCORED for `SCORED (30)`."""
    return (attempt.verdict or "pending").partition(" (")[0]


def _contest_problems(db: sqlite3.Connection, name: str | None) -> list[str]:
    """The problems of the contests that `name` was entered in or submitted to; or of all."""
    query = """SELECT name FROM problems WHERE :name IS NULL OR contest IN (
            SELECT contest FROM participants WHERE name = :name
            UNION SELECT contest FROM attempts WHERE name = :name)
        ORDER BY contest, rowid"""
    return [problem for (problem,) in db.execute(query, {"name": name and attempts.storable(name)})]


def history(problem: str | None, name: str | None) -> History:
    with transaction() as db:
        made = attempts.read(db)
        starts = dict(db.execute("SELECT id, starts FROM contests").fetchall())
        ioi = ioi_contests(db)
        in_contests = _contest_problems(db, name)
    made = [a for a in made if problem in (None, a.problem) and name in (None, a.name)]
    groups: dict[tuple[str, str], list[Attempt]] = {}
    for attempt in made:
        groups.setdefault((attempt.name, attempt.problem), []).append(attempt)
    met = [attempt.problem for attempt in made] + in_contests
    standings = [_standing(own, starts, ioi) for own in groups.values()]
    solved = {each.problem for each in standings if each.is_solved}
    return History(
        made,
        standings,
        dict(Counter(map(_kind, made)).most_common()),
        [each for each in dict.fromkeys(met) if each not in solved and problem in (None, each)],
    )
