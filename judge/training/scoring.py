"""The ICPC and IOI scoring rules, as pure functions."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from judge.core.scoring import PLACES
from judge.training.attempts import Attempt
from judge.training.points import Best, Points

PENDING = (None, "JE", "UNCHECKED")


@dataclass(frozen=True)
class Cell:
    """How one participant stands on one problem."""

    label: str
    rejected: int = 0  # Those before the first acceptance; CE is free.
    pending: int = 0
    minute: int | None = None  # Of the first acceptance; at the IOI, of reaching full marks.
    points: Points | None = None  # Only at the IOI, once an attempt has run.


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    solved: int
    penalty: int
    last_solve: int
    problems: tuple[Cell, ...]
    score: float = 0


def together(attempts: Iterable[Attempt]) -> tuple[Points | None, Attempt | None]:
    """What attempts at one problem earn at the IOI, and the one that brought full marks."""
    best = Best()
    for attempt in attempts:
        if attempt.points:
            best.add(attempt.points)
        if best.points and best.points.is_full:
            return best.points, attempt
    return best.points, None


def first_accepted(attempts: Iterable[Attempt]) -> Attempt | None:
    return next((attempt for attempt in attempts if attempt.verdict == "AC"), None)


def _cell(label: str, attempts: Sequence[Attempt], starts: float, *, is_ioi: bool) -> Cell:
    points, solve = together(attempts) if is_ioi else (None, first_accepted(attempts))
    before = [attempt.verdict for attempt in takewhile(lambda a: a is not solve, attempts)]
    pending = sum(verdict in PENDING for verdict in before)
    rejected = sum(verdict not in ("AC", "CE", *PENDING) for verdict in before)
    minute = max(0, int((solve.time - starts) // 60)) if solve else None
    return Cell(label, rejected, pending, minute, points)


def _row(name: str, cells: tuple[Cell, ...], penalty: int, *, is_ioi: bool) -> Row:
    solves = [(cell.minute, cell.rejected) for cell in cells if cell.minute is not None]
    total = 0 if is_ioi else sum(minute + penalty * rejected for minute, rejected in solves)
    score = round(math.fsum(cell.points.score for cell in cells if cell.points), PLACES)
    return Row(0, name, len(solves), total, max(solves, default=(0, 0))[0], cells, score)


def board(
    attempts: Sequence[Attempt],
    names: Iterable[str],
    labels: Sequence[str],
    starts: float,
    penalty: int,
    *,
    is_ioi: bool = False,
) -> list[Row]:
    """The best first. Ties share a rank."""

    def merit(row: Row) -> tuple[float, ...]:
        """Smaller is better."""
        return (-row.score,) if is_ioi else (-row.solved, row.penalty, row.last_solve)

    tries: dict[tuple[str, str | None], list[Attempt]] = {}
    for attempt in attempts:
        tries.setdefault((attempt.name, attempt.label), []).append(attempt)
    rows = []
    for name in dict.fromkeys([*names, *(attempt.name for attempt in attempts)]):
        cells = (_cell(x, tries.get((name, x), ()), starts, is_ioi=is_ioi) for x in labels)
        rows.append(_row(name, tuple(cells), penalty, is_ioi=is_ioi))
    rows.sort(key=lambda row: (merit(row), row.name))
    ranks: dict[tuple[float, ...], int] = {}
    return [
        replace(row, rank=ranks.setdefault(merit(row), place)) for place, row in enumerate(rows, 1)
    ]
