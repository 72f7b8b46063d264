"""What the recorded attempts add up to."""

from collections import Counter
from dataclasses import dataclass

from judge.training import attempts, contest
from judge.training.attempts import Attempt
from judge.training.store import transaction


@dataclass(frozen=True)
class Standing:
    """One person on one problem."""

    name: str
    problem: str
    attempts: int
    seconds_to_solve: float | None


@dataclass(frozen=True)
class History:
    attempts: list[Attempt]
    standings: list[Standing]
    verdicts: dict[str, int]
    unsolved: list[str]


def _standing(own: list[Attempt], starts: dict[int | None, float]) -> Standing:
    """The clock runs from the start of the contest; outside one, from the first attempt."""
    solve = next((attempt for attempt in own if attempt.verdict == "AC"), None)
    seconds = solve.time - starts.get(solve.contest, own[0].time) if solve else None
    return Standing(own[0].name, own[0].problem, len(own), seconds)


def history(problem: str | None, name: str | None) -> History:
    with transaction() as db:
        made = attempts.read(db)
        numbers = [number for (number,) in db.execute("SELECT id FROM contests")]
        contests = [found for number in numbers if (found := contest.read(db, number))]
    made = [a for a in made if problem in (None, a.problem) and name in (None, a.name)]
    groups: dict[tuple[str, str], list[Attempt]] = {}
    for attempt in made:
        groups.setdefault((attempt.name, attempt.problem), []).append(attempt)
    joined = [c for c in contests if name is None or name in (row.name for row in c.rows)]
    met = [a.problem for a in made] + [entry.name for c in joined for entry in c.entries]
    solved = {attempt.problem for attempt in made if attempt.verdict == "AC"}
    return History(
        made,
        [_standing(own, {c.id: c.starts for c in contests}) for own in groups.values()],
        dict(Counter(attempt.verdict or "pending" for attempt in made).most_common()),
        [each for each in dict.fromkeys(met) if each not in solved and problem in (None, each)],
    )
