"""A practice contest: reading it, taking submissions, and ending it."""

import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from judge.core import folders
from judge.core.errors import InputError
from judge.core.model import MIB
from judge.core.problem import Problem
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.problems import finding
from judge.problems.formats.contests import Member
from judge.training import attempts
from judge.training.attempts import Attempt
from judge.training.points import Points
from judge.training.scoring import Row, board, together
from judge.training.store import transaction

BUNDLED = "bundled:"  # In place of a path, which would change with the installation.
MAX_SOURCE_MIB = 16


@dataclass(frozen=True)
class Entry:
    label: str
    name: str
    location: str
    time_limit: float
    max_score: float | None  # Only at the IOI, and only if there is a bound.
    has_only_samples: bool = False

    def load(self, *, raw: bool = False) -> Problem:
        name = self.location.removeprefix(BUNDLED)
        path = Path(name) if name == self.location else folders.BUNDLED / "testdata" / name
        problem = finding.load(path, raw=raw)
        limits = replace(problem.limits, cpu_seconds=self.time_limit)
        return replace(problem, limits=limits, timing=None, notes=())


@dataclass(frozen=True)
class Contest:
    id: int
    starts: float
    ends: float
    penalty: int
    scoring: str  # icpc or ioi.
    python: str | None  # The interpreter of the submissions that name none.
    names: tuple[str, ...]
    entries: tuple[Entry, ...]
    attempts: tuple[Attempt, ...]  # The upsolves too.

    @property
    def seconds_left(self) -> float:
        return max(0, self.ends - time.time())

    @property
    def is_ioi(self) -> bool:
        return self.scoring == "ioi"

    @property
    def rows(self) -> list[Row]:
        labels = [entry.label for entry in self.entries]
        in_time = [attempt for attempt in self.attempts if not attempt.is_upsolve]
        return board(in_time, self.names, labels, self.starts, self.penalty, is_ioi=self.is_ioi)

    def best_by(self, attempt: Attempt) -> Points | None:
        """At the IOI, what its author has earned on its problem, with all of their attempts."""
        own = (a for a in self.attempts if (a.name, a.label) == (attempt.name, attempt.label))
        return together(own)[0] if self.is_ioi else None

    def entry_named(self, word: str) -> Entry | None:
        """Return the problem with this label, id or path."""
        for found in (
            [entry for entry in self.entries if entry.label == word],
            [entry for entry in self.entries if entry.name == word],
            [entry for entry in self.entries if entry.label.upper() == word.upper()],
            [entry for entry in self.entries if entry.location == str(Path(word).resolve())],
        ):
            if len(found) == 1:
                return found[0]
        return None

    def entry_of(self, problem: Problem) -> Entry | None:
        same_id = (entry for entry in self.entries if entry.name == problem.id)
        return next((entry for entry in same_id if entry.load().root == problem.root), None)

    def entry_for(self, file: Path) -> Entry | None:
        """Return the problem that a source is for. A label or an id beats a mere likeness."""
        usual = None
        with suppress(InputError):
            usual = finding.find_for(file)
        if usual and (entry := self.entry_of(usual)):
            return entry
        if finding.is_recorded(file):
            return None
        by_member = {Member(Path(entry.name), entry.label): entry for entry in self.entries}
        member = finding.member_named_by(file, list(by_member))
        if not member:
            return None
        is_sure = not usual or usual.id == member.name or member.label.lower() == file.stem.lower()
        return by_member[member] if is_sure else None

    def entry(self, word: str | None, file: Path | None = None) -> Entry:
        """With no word, it is the problem of the file, or else the contest's only one."""
        if word is not None:
            found = self.entry_named(word)
        elif len(self.entries) == 1:
            found = self.entries[0]
        else:
            found = self.entry_for(file) if file else None
        if found:
            return found
        known = ", ".join(f"{entry.label} ({entry.name})" for entry in self.entries)
        if word is None:
            raise InputError(f"{file} is named after no problem; name one before it: {known}")
        raise InputError(f"`{word}` is not one problem of this contest, which has {known}")


def read(db: sqlite3.Connection, number: int | None = None) -> Contest | None:
    """The contest with this number, or the latest."""
    query = "SELECT * FROM contests WHERE :id IS NULL OR id = :id ORDER BY id DESC"
    if not (row := db.execute(query, {"id": number}).fetchone()):
        return None
    own = "WHERE contest = ? ORDER BY rowid"
    names = db.execute(f"SELECT name FROM participants {own}", row[:1])
    columns = "label, name, location, time_limit, max_score, has_only_samples"
    entries = db.execute(f"SELECT {columns} FROM problems {own}", row[:1])
    members = tuple(name for (name,) in names), tuple(Entry(*entry) for entry in entries)
    return Contest(
        row["id"],
        row["starts"],
        row["ends"],
        row["penalty"],
        row["scoring"],
        row["python"],
        *members,
        tuple(attempts.read(db, row["id"])),
    )


def existing(db: sqlite3.Connection, number: int | None = None) -> Contest:
    if contest := read(db, number):
        return contest
    if number is not None:
        raise InputError(f"there is no contest {number}")
    raise InputError(
        "there is no contest yet; start one: judge contest start PROBLEM... --minutes N"
    )


def get(number: int | None = None) -> Contest:
    with transaction() as db:
        return existing(db, number)


def checked_name(name: str) -> str:
    if not name.strip() or not name.isprintable() or len(name) > 100:
        raise InputError(f"{name!r} cannot be a name: use 1 to 100 printable characters")
    return name.strip()


def _submitter(contest: Contest, name: str | None) -> str:
    names = contest.names
    usual = names[0] if len(names) == 1 else attempts.default_name()
    name = usual if name is None else checked_name(name)
    if names and name not in names:
        raise InputError(f"{name} is not in this contest; give --name, one of: {', '.join(names)}")
    return name


def submit(
    number: int | None, word: str | None, file: str, name: str | None, settings: Settings
) -> tuple[Contest, Attempt]:
    """Record a submission. It counts from this moment, whenever it comes to be judged."""
    path = settings.source(file).path
    if not path.is_file() or path.stat().st_size > MAX_SOURCE_MIB * MIB:
        raise InputError(f"{path}: a submission is one file of at most {MAX_SOURCE_MIB} MiB")
    python = pythons.only(settings.python).executable if settings.python else None
    contest = get(number)
    entry = contest.entry(word, path)
    with transaction() as db:
        contest = existing(db, contest.id)  # It may have been ended meanwhile.
        now = time.time()
        attempt = Attempt(
            now,
            _submitter(contest, name),
            entry.name,
            path.name,
            settings.language,
            python or contest.python,
            contest.id,
            entry.label,
            is_upsolve=now >= contest.ends,
        )
        return contest, replace(attempt, id=attempts.add(db, attempt, path.read_bytes()))


def end() -> Contest:
    with transaction() as db:
        number = existing(db).id
        db.execute("UPDATE contests SET ends = min(ends, ?) WHERE id = ?", (time.time(), number))
        return existing(db)
