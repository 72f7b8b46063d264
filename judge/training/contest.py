"""A practice contest: starting it, taking submissions, and ending it."""

import sqlite3
import string
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from judge import fields, folders, formats
from judge.errors import InputError
from judge.execution.pool import Pool
from judge.formats import plain, workspace
from judge.languages import pythons
from judge.model import MIB, Problem
from judge.runner import rules_for
from judge.settings import Settings, prepared
from judge.training import attempts, scoring
from judge.training.attempts import Attempt
from judge.training.store import transaction

LABELS = [*string.ascii_uppercase, *map("".join, product(string.ascii_uppercase, repeat=2))]
BUNDLED = "bundled:"  # In place of a path, which would change with the installation.
MOST_SOURCE_MIB = 16


@dataclass(frozen=True)
class Entry:
    label: str
    name: str
    location: str
    time_limit: float

    def load(self) -> Problem:
        name = self.location.removeprefix(BUNDLED)
        problem = formats.load(
            Path(name) if name == self.location else folders.BUNDLED / "testdata" / name
        )
        limits = replace(problem.limits, cpu_seconds=self.time_limit)
        return replace(problem, limits=limits, timing=None, notes=())


@dataclass(frozen=True)
class Contest:
    id: int
    starts: float
    ends: float
    penalty: int
    names: tuple[str, ...]
    entries: tuple[Entry, ...]
    attempts: tuple[Attempt, ...]

    @property
    def seconds_left(self) -> float:
        return max(0, self.ends - time.time())

    @property
    def rows(self) -> list[scoring.Row]:
        labels = [entry.label for entry in self.entries]
        return scoring.board(self.attempts, self.names, labels, self.starts, self.penalty)

    def entry(self, word: str) -> Entry:
        """The problem with this label, id or path."""
        for found in (
            [entry for entry in self.entries if entry.label == word],
            [entry for entry in self.entries if entry.name == word],
            [entry for entry in self.entries if entry.label == word.upper()],
            [entry for entry in self.entries if entry.location == str(Path(word).resolve())],
        ):
            if len(found) == 1:
                return found[0]
        known = ", ".join(f"{entry.label} ({entry.name})" for entry in self.entries)
        raise InputError(f"`{word}` is not one problem of this contest, which has {known}")


def read(db: sqlite3.Connection, number: int | None = None) -> Contest | None:
    """The contest with this number, or the latest."""
    query = "SELECT * FROM contests WHERE :id IS NULL OR id = :id ORDER BY id DESC"
    if not (row := db.execute(query, {"id": number}).fetchone()):
        return None
    own = "WHERE contest = ? ORDER BY rowid"
    names = db.execute(f"SELECT name FROM participants {own}", row[:1])
    entries = db.execute(f"SELECT label, name, location, time_limit FROM problems {own}", row[:1])
    members = tuple(name for (name,) in names), tuple(Entry(*entry) for entry in entries)
    return Contest(
        row["id"],
        row["starts"],
        row["ends"],
        row["penalty"],
        *members,
        tuple(attempts.read(db, row["id"])),
    )


def _existing(db: sqlite3.Connection, number: int | None = None) -> Contest:
    if contest := read(db, number):
        return contest
    if number is not None:
        raise InputError(f"there is no contest {number}")
    raise InputError(
        "there is no contest yet; start one: judge contest start PROBLEM... --minutes N"
    )


def get(number: int | None = None) -> Contest:
    with transaction() as db:
        return _existing(db, number)


def _expanded(word: str) -> list[str | Path]:
    """A folder of packages or problems stands for each of them."""

    def is_problem(path: Path) -> bool:
        return path.suffix == ".zip" or any(
            (path / f"problem.{x}").is_file() for x in ("yaml", "toml")
        )

    folder = Path(word)
    if word in workspace.problems() or not folder.is_dir() or is_problem(folder):
        return [word]
    folder = folder / "testdata" if (folder / "testdata").is_dir() else folder
    inside = sorted(filter(is_problem, folder.iterdir()), key=lambda path: plain.natural(path.name))
    return [path for path in inside if not path.name.startswith(".")] or [word]


def _entry(pool: Pool, label: str, name: str | Path) -> Entry:
    """Also makes sure, before the clock starts, that the problem can be judged."""
    problem = prepared(pool, formats.load(name), Settings())
    pool.call(rules_for, problem)
    for case in problem.cases:
        if why := case.obstacle(problem.interactive):
            raise InputError(f"{problem.id}: {case.name}: {why}")
    path = (workspace.problems().get(name) if isinstance(name, str) else None) or Path(name)
    shipped = not path.exists() or path.is_relative_to(folders.PACKAGE)
    location = BUNDLED + problem.id if shipped else str(path.resolve())
    return Entry(label, problem.id, location, problem.limits.cpu_seconds)


def _refuse_second(db: sqlite3.Connection) -> None:
    if (running := read(db)) and running.seconds_left:
        raise InputError(f"contest {running.id} is still running; `judge contest end` ends it")


def _checked(name: str) -> str:
    if not name.strip() or not name.isprintable() or len(name) > 100:
        raise InputError(f"{name!r} cannot be a name: use 1 to 100 printable characters")
    return name.strip()


def start(
    pool: Pool, words: Sequence[str], minutes: float, penalty: int, names: Sequence[str]
) -> Contest:
    if not fields.is_positive(minutes):
        raise InputError(
            f"--minutes must be a number above 0 and at most {fields.LARGEST}, not {minutes}"
        )
    with transaction() as db:
        _refuse_second(db)
    problems = list(dict.fromkeys(name for word in words for name in _expanded(word)))
    if len(problems) > len(LABELS):
        raise InputError(f"a contest has at most {len(LABELS)} problems")
    entries = [_entry(pool, label, name) for label, name in zip(LABELS, problems, strict=False)]
    with transaction() as db:
        _refuse_second(db)
        now = time.time()
        query = "INSERT INTO contests (starts, ends, penalty) VALUES (?, ?, ?)"
        number = db.execute(query, (now, now + 60 * minutes, penalty)).lastrowid
        for name in dict.fromkeys(map(_checked, names)):
            db.execute("INSERT INTO participants VALUES (?, ?)", (number, name))
        for each in entries:
            row = number, each.label, each.name, each.location, each.time_limit
            db.execute("INSERT INTO problems VALUES (?, ?, ?, ?, ?)", row)
        return _existing(db)


def submit(word: str, file: str, name: str | None, settings: Settings) -> tuple[Contest, Attempt]:
    """Record a submission. It counts from this moment, whenever it comes to be judged."""
    path = settings.source(file).path
    if not path.is_file() or path.stat().st_size > MOST_SOURCE_MIB * MIB:
        raise InputError(f"{path}: a submission is one file of at most {MOST_SOURCE_MIB} MiB")
    python = pythons.only(settings.python).executable if settings.python else None
    with transaction() as db:
        contest, now = _existing(db), time.time()
        if now >= contest.ends:
            raise InputError(f"contest {contest.id} is over; see `judge contest review`")
        entry, names = contest.entry(word), contest.names
        name = (
            _checked(name)
            if name is not None
            else names[0]
            if len(names) == 1
            else attempts.default_name()
        )
        if names and name not in names:
            raise InputError(
                f"{name} is not in this contest; give --name, one of: {', '.join(names)}"
            )
        attempt = Attempt(
            now, name, entry.name, path.name, settings.language, python, contest.id, entry.label
        )
        return contest, replace(attempt, id=attempts.add(db, attempt, path.read_bytes()))


def end() -> Contest:
    with transaction() as db:
        number = _existing(db).id
        db.execute("UPDATE contests SET ends = min(ends, ?) WHERE id = ?", (time.time(), number))
        return _existing(db)
