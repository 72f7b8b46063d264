"""Every contest, with what was solved in it, what was upsolved, and what is left."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judge.training import attempts
from judge.training.attempts import Attempt
from judge.training.history import first_solve, ioi_contests
from judge.training.store import transaction

Status = Literal["solved", "upsolved", "left"]
STATUSES: tuple[Status, ...] = "solved", "upsolved", "left"


class ListedProblem(NamedTuple):
    label: str
    name: str
    status: Status


@dataclass(frozen=True)
class ListedContest:
    id: int
    starts: float
    ends: float
    problems: list[ListedProblem]

    def having(self, status: Status) -> list[ListedProblem]:
        return [problem for problem in self.problems if problem.status == status]


def _status(by_person: Iterable[list[Attempt]], ioi: set[int]) -> Status:
    solves = list(filter(None, (first_solve(own, ioi) for own in by_person)))
    if not solves:
        return "left"
    return "upsolved" if all(solve.is_upsolve for solve in solves) else "solved"


def list_contests(name: str | None) -> list[ListedContest]:
    """With a name, only that person's attempts count; otherwise anyone's do."""
    with transaction() as db:
        made = [attempt for attempt in attempts.read(db) if name in (None, attempt.name)]
        ioi = ioi_contests(db)
        contests = db.execute("SELECT id, starts, ends FROM contests ORDER BY id").fetchall()
        entries = db.execute("SELECT contest, label, name FROM problems ORDER BY rowid").fetchall()
    tries: dict[tuple[int | None, str | None], dict[str, list[Attempt]]] = defaultdict(dict)
    for attempt in made:
        tries[attempt.contest, attempt.label].setdefault(attempt.name, []).append(attempt)
    problems = defaultdict(list)
    for number, label, problem in entries:
        status = _status(tries[number, label].values(), ioi)
        problems[number].append(ListedProblem(label, problem, status))
    return [
        ListedContest(number, starts, ends, problems[number]) for number, starts, ends in contests
    ]
