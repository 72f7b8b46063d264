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
from judge.judging.case_selection import prepare_problem
from judge.judging.plan import rules_for
from judge.judging.settings import Settings
from judge.problems import finding
from judge.problems.formats import workspace
from judge.training import points
from judge.training.contest import BUNDLED, Contest, Entry, checked_name, existing, read
from judge.training.store import transaction

LABELS = [*string.ascii_uppercase, *map("".join, product(string.ascii_uppercase, repeat=2))]
USUAL_PENALTY = 20


def _stated_labels(words: Sequence[str]) -> dict[str | Path, str]:
    """The problems in order, each with its contest's label or "". A folder stands for its own."""
    found: dict[str | Path, str] = {}
    for word in words:
        members = finding.members_of(word)
        for member in members:
            found.setdefault(member.path, member.label)
        if not members:
            found.setdefault(word, "")
    return found


def _labels(stated: Sequence[str]) -> list[str]:
    """The contests' own, unless two of them clash. A problem without one gets a free letter."""
    taken = [label.upper() for label in stated if label]
    if len(set(taken)) < len(taken):
        note("the contests have labels in common, so the problems are lettered anew")
        return LABELS[: len(stated)]
    free = (letter for letter in LABELS if letter not in taken)
    return [label or next(free) for label in stated]


def _loaded(pool: Pool, names: Sequence[str | Path]) -> list[Problem]:
    """Every problem that cannot be judged is named, before the clock starts."""
    problems = []
    faults = []
    for name in names:
        try:
            problems.append(_ready(pool, finding.load(name)))
        except InputError as error:
            faults.append(str(error))
    for fault in faults[:-1]:
        note(fault)
    if faults and names[1:]:
        count = f"{len(faults)} of the {len(names)} problems cannot be judged"
        raise InputError(f"{faults[-1]}; {count}: fix that, or name only the others")
    if faults:
        raise InputError(faults[0])
    return problems


def _ready(pool: Pool, problem: Problem) -> Problem:
    problem, cases = prepare_problem(pool, problem, Settings())
    pool.call(rules_for, problem)
    for case in map(made, cases):
        if why := case.why_not_judged(interactive=problem.interactive):
            raise InputError(f"{problem.id}: {case.name}: {why}")
    return problem


def _entry(label: str, name: str | Path, problem: Problem, *, is_ioi: bool) -> Entry:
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
    stated = _stated_labels(words)
    problems = list(stated)
    if len(problems) > len(LABELS):
        raise InputError(f"a contest has at most {len(LABELS)} problems")
    loaded = _loaded(pool, problems)
    rules = _chosen_scoring(loaded, rules, penalty)
    if penalty is None:
        penalty = 0 if rules == "ioi" else USUAL_PENALTY
    labels = _labels(list(stated.values()))
    entries = [
        _entry(label, name, problem, is_ioi=rules == "ioi")
        for label, name, problem in zip(labels, problems, loaded, strict=True)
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
