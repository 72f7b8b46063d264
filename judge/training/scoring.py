"""The ICPC scoring rules, as pure functions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from judge.training.attempts import Attempt

PENDING = (None, "JE")


@dataclass(frozen=True)
class Cell:
    """How one participant stands on one problem."""

    label: str
    rejected: int = 0  # Those before the first acceptance; CE is free.
    pending: int = 0
    minute: int | None = None  # Of the first acceptance.


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    solved: int
    penalty: int
    last_solve: int
    problems: tuple[Cell, ...]


def _cell(label: str, attempts: Iterable[Attempt], starts: float) -> Cell:
    cell = Cell(label)
    for attempt in attempts:
        if attempt.verdict == "AC":
            return replace(cell, minute=max(0, int((attempt.time - starts) // 60)))
        if attempt.verdict in PENDING:
            cell = replace(cell, pending=cell.pending + 1)
        elif attempt.verdict != "CE":
            cell = replace(cell, rejected=cell.rejected + 1)
    return cell


def board(
    attempts: Sequence[Attempt],
    names: Iterable[str],
    labels: Sequence[str],
    starts: float,
    penalty: int,
) -> list[Row]:
    """Most solved first, then least penalty, then earliest last solve; ties share a rank."""
    rows = []
    for name in dict.fromkeys([*names, *(attempt.name for attempt in attempts)]):
        own = [attempt for attempt in attempts if attempt.name == name]
        cells = tuple(_cell(x, (a for a in own if a.label == x), starts) for x in labels)
        solves = [(cell.minute, cell.rejected) for cell in cells if cell.minute is not None]
        total = sum(minute + penalty * rejected for minute, rejected in solves)
        rows.append(Row(0, name, len(solves), total, max(solves, default=(0, 0))[0], cells))
    keys = [(-row.solved, row.penalty, row.last_solve) for row in rows]
    ranked = (
        replace(row, rank=1 + sum(k < key for k in keys))
        for row, key in zip(rows, keys, strict=True)
    )
    return sorted(ranked, key=lambda row: (row.rank, row.name))
