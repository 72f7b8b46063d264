"""The history database. Every change is one transaction, so a kill loses nothing recorded."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from judge.core import folders
from judge.core.errors import InputError, JudgeError

APPLICATION_ID = int.from_bytes(b"BJDG", "big")
# Entry i takes a database from version i to i + 1. Released entries never change: add one.
MIGRATIONS = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE contests (
            id INTEGER PRIMARY KEY, starts REAL NOT NULL, ends REAL NOT NULL,
            penalty INTEGER NOT NULL)""",
        """CREATE TABLE participants (
            contest INTEGER NOT NULL REFERENCES contests, name TEXT NOT NULL,
            PRIMARY KEY (contest, name))""",
        """CREATE TABLE problems (
            contest INTEGER NOT NULL REFERENCES contests, label TEXT NOT NULL, name TEXT NOT NULL,
            location TEXT NOT NULL, time_limit REAL NOT NULL, PRIMARY KEY (contest, label))""",
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, problem TEXT NOT NULL,
            file TEXT NOT NULL, source BLOB NOT NULL, language TEXT, python TEXT,
            contest INTEGER REFERENCES contests, label TEXT, site TEXT,
            verdict TEXT, failed_case TEXT)""",
    ],
    [
        "ALTER TABLE contests ADD COLUMN scoring TEXT NOT NULL DEFAULT 'icpc'",
        "ALTER TABLE problems ADD COLUMN max_score REAL",
        "ALTER TABLE attempts ADD COLUMN points TEXT",
    ],
    [
        "ALTER TABLE contests ADD COLUMN python TEXT",
        "ALTER TABLE problems ADD COLUMN has_only_samples INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE attempts ADD COLUMN is_upsolve INTEGER NOT NULL DEFAULT 0",
    ],
]
_checked: set[Path] = set()


def path() -> Path:
    return folders.history()


def last_end() -> float:
    """When the latest contest ends, or 0. This only reads, and a damaged history stops nobody."""
    try:
        with closing(sqlite3.connect(f"{path().as_uri()}?mode=ro", uri=True)) as db:
            return float(db.execute("SELECT ifnull(max(ends), 0) FROM contests").fetchone()[0])
    except sqlite3.Error:
        return 0


def _version(db: sqlite3.Connection) -> int:
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version > len(MIGRATIONS):
        newer = f"is from a newer bytejudge (schema {version}; this one knows {len(MIGRATIONS)})"
        raise InputError(f"{path()} {newer} and was left untouched; upgrade bytejudge")
    if not (ours and version > 0) and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is not a history of bytejudge")
    return version


def _check_once(db: sqlite3.Connection) -> None:
    """The check reads the whole file, and a command may make a transaction for each attempt."""
    if (file := path().absolute()) not in _checked:
        if (state := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(state.split()))
        _checked.add(file)


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """The database, checked, up to date and locked; changes are kept only if the block ends."""
    path().parent.mkdir(parents=True, exist_ok=True)
    try:
        if path().is_file() and 0 < path().stat().st_size < 512:  # SQLite takes one byte for empty.
            raise sqlite3.DatabaseError("it is cut short")
        with closing(sqlite3.connect(path(), timeout=60, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.execute("BEGIN IMMEDIATE")
            version = _version(db)
            _check_once(db)
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in (*statements, f"PRAGMA user_version = {number}"):
                    db.execute(statement)
            yield db
            db.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(
            ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IO")
        ):
            raise JudgeError(f"{path()}: {error}") from None
        advice = "move it away to start afresh, or set JUDGE_HOME"
        raise InputError(
            f"{path()} is damaged or unusable ({error}) and was left untouched; {advice}"
        ) from None
