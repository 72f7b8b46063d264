"""Attempts: each is recorded, source and all, before it is judged."""

import getpass
import json
import os
import sqlite3
from dataclasses import asdict, dataclass, fields, replace

from judge.core.errors import InputError
from judge.training.points import Points, Subtask
from judge.training.store import transaction


@dataclass(frozen=True)
class Attempt:
    time: float
    name: str
    problem: str
    file: str
    language: str | None = None
    python: str | None = None
    contest: int | None = None
    label: str | None = None
    site: str | None = None
    verdict: str | None = None  # None until it is judged.
    failed_case: str | None = None
    id: int | None = None
    points: Points | None = None
    is_upsolve: bool = False  # It was made after its contest had ended.


COLUMNS = ", ".join(field.name for field in fields(Attempt))


def default_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "me"


def storable(text: str) -> str:
    """A file's name need not be UTF-8, and SQLite's text must be."""
    return os.fsencode(text).decode(errors="replace")


def _encoded(points: Points | None) -> str | None:
    return json.dumps(asdict(points)) if points else None


def _decoded(text: str | None) -> Points | None:
    if text is None:
        return None
    try:
        stored = json.loads(text)
        return Points(**stored | {"subtasks": tuple(Subtask(*s) for s in stored["subtasks"])})
    except (ValueError, TypeError, KeyError):
        raise sqlite3.DatabaseError("the points of an attempt cannot be read") from None


def add(db: sqlite3.Connection, attempt: Attempt, source: bytes) -> int:
    row = vars(attempt) | {"points": _encoded(attempt.points)}
    values = [storable(v) if isinstance(v, str) else v for v in row.values()]
    query = f"INSERT INTO attempts ({COLUMNS}, source) VALUES ({'?, ' * len(values)}?)"
    return db.execute(query, [*values, source]).lastrowid or 0


def settle(
    number: int | None, verdict: str, failed_case: str | None = None, points: Points | None = None
) -> None:
    """Give an attempt its verdict, unless another judge has done so."""
    query = """UPDATE attempts SET verdict = ?, failed_case = ?, points = ?
        WHERE id = ? AND ifnull(verdict, 'JE') IN ('JE', 'UNCHECKED')"""
    with transaction() as db:
        case = failed_case and storable(failed_case)
        db.execute(query, (verdict, case, _encoded(points), number))


def _from_row(row: sqlite3.Row) -> Attempt:
    points = _decoded(row["points"])
    return replace(Attempt(*row), points=points, is_upsolve=bool(row["is_upsolve"]))


def read(db: sqlite3.Connection, contest: int | None = None) -> list[Attempt]:
    """Return the attempts of one contest, or all, in the order in which they were made."""
    query = f"SELECT {COLUMNS} FROM attempts WHERE :id IS NULL OR contest = :id ORDER BY id"
    rows = db.execute(query, {"id": contest})
    return list(map(_from_row, rows))


def source(number: int | None) -> bytes:
    with transaction() as db:
        row = db.execute("SELECT source FROM attempts WHERE id = ?", (number,)).fetchone()
    if not row:
        raise InputError(f"there is no attempt {number}; `judge history` lists them")
    return bytes(row[0])
