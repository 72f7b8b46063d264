"""Starting a contest: its problems are found and checked before the clock runs."""

import os
import sqlite3
import string
import time
from collections.abc import Sequence
from dataclasses import astuple
from itertools import product
from pathlib import Path

from judge.core import config, folders
from judge.core.errors import InputError
from judge.core.notes import note
from judge.core.problem import Problem, made
from judge.execution.pool import Pool
from judge.judging.plan import rules_for
from judge.judging.preparation import prepare_problem
from judge.judging.settings import Settings
from judge.problems import formats, loading, plain, workspace
from judge.training import points
from judge.training.contest import BUNDLED, Contest, Entry, checked_name, existing, read
from judge.training.store import transaction

LABELS = [*string.ascii_uppercase, *map("".join, product(string.ascii_uppercase, repeat=2))]
USUAL_PENALTY = 20


def _expanded(word: str) -> list[str | Path]:
    """A folder of packages or problems stands for each of them."""

    def is_problem(path: Path) -> bool:
        return formats.is_archive(path) or formats.has_settings(path)

    folder = Path(word)
    if word in workspace.problems() or not folder.is_dir() or is_problem(folder):
        return [word]
    if (folder / "testdata").is_dir():
        folder /= "testdata"
    elif any(folder.glob("problems/*/problem.xml")):  # A contest, as Polygon exports it.
        folder /= "problems"
    inside = sorted(filter(is_problem, folder.iterdir()), key=lambda path: plain.natural(path.name))
    return [path for path in inside if not path.name.startswith(".")] or [word]


def _entry(pool: Pool, label: str, name: str | Path, problem: Problem, *, is_ioi: bool) -> Entry:
    """Also makes sure, before the clock starts, that the problem can be judged."""
    problem, cases = prepare_problem(pool, problem, Settings())
    pool.call(rules_for, problem)
    for case in map(made, cases):
        if why := case.why_not_judged(interactive=problem.interactive):
            raise InputError(f"{problem.id}: {case.name}: {why}")
    known = workspace.problems() if isinstance(name, str) else {}
    is_id = name in known or not os.path.exists(name)  # Or the start of one.
    path = known[problem.id] if is_id and problem.id in known else Path(name)
    shipped = not path.exists() or path.is_relative_to(folders.PACKAGE)
    location = BUNDLED + problem.id if shipped else str(path.resolve())
    max_score = points.max_score(problem) if is_ioi else None
    return Entry(label, problem.id, location, problem.limits.cpu_seconds, max_score)


def _refuse_second(db: sqlite3.Connection) -> None:
    if (running := read(db)) and running.seconds_left:
        raise InputError(f"contest {running.id} is still running; `judge contest end` ends it")


def _chosen_scoring(problems: Sequence[Problem], asked: str | None, penalty: int | None) -> str:
    scored = next((problem for problem in problems if problem.scoring), None)
    chosen = asked or ("ioi" if scored else "icpc")
    if scored and not asked:
        note(f"{scored.id} has points, so the scoring is ioi; --scoring icpc changes that")
    if chosen == "ioi" and penalty is not None:
        raise InputError("IOI scoring has no penalty; leave out --penalty, or give --scoring icpc")
    for problem in problems:
        points.check_rankable(problem, is_ioi=chosen == "ioi")
    return chosen


def start(
    pool: Pool,
    words: Sequence[str],
    minutes: float,
    penalty: int | None,
    names: Sequence[str],
    rules: str | None = None,
) -> Contest:
    """`rules` is icpc or ioi; without it, the problems decide."""
    if not config.is_positive(minutes):
        raise InputError(
            f"--minutes must be a number above 0 and at most {config.LARGEST}, not {minutes}"
        )
    with transaction() as db:
        _refuse_second(db)
    problems = list(dict.fromkeys(name for word in words for name in _expanded(word)))
    if len(problems) > len(LABELS):
        raise InputError(f"a contest has at most {len(LABELS)} problems")
    loaded = [loading.load(name) for name in problems]
    rules = _chosen_scoring(loaded, rules, penalty)
    if penalty is None:
        penalty = 0 if rules == "ioi" else USUAL_PENALTY
    entries = [
        _entry(pool, label, name, problem, is_ioi=rules == "ioi")
        for label, name, problem in zip(LABELS, problems, loaded, strict=False)
    ]
    with transaction() as db:
        _refuse_second(db)
        now = time.time()
        query = "INSERT INTO contests (starts, ends, penalty, scoring) VALUES (?, ?, ?, ?)"
        number = db.execute(query, (now, now + 60 * minutes, penalty, rules)).lastrowid
        for name in dict.fromkeys(map(checked_name, names)):
            db.execute("INSERT INTO participants VALUES (?, ?)", (number, name))
        for each in entries:
            db.execute("INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?)", (number, *astuple(each)))
        return existing(db)
