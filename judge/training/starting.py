"""Starting a contest: its problems are found and checked before the clock runs."""

import os
import sqlite3
import string
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from judge.core import folders
from judge.core.errors import InputError, JudgeError, describe
from judge.core.notes import Progress, note
from judge.core.problem import Problem, made
from judge.execution.pool import Pool
from judge.judging.case_selection import case_count, prepare_problem
from judge.judging.plan import rules_for
from judge.judging.settings import Settings, check_limit
from judge.languages import pythons
from judge.problems import finding
from judge.problems.formats import contests, workspace
from judge.problems.formats.contest_files import stated_minutes, stated_penalty
from judge.training import points
from judge.training.contest import BUNDLED, Contest, Entry, checked_name, existing, read
from judge.training.jury_speed import note_slow_juries
from judge.training.store import transaction

LABELS = [*string.ascii_uppercase, *map("".join, product(string.ascii_uppercase, repeat=2))]
USUAL_PENALTY = 20


@dataclass(frozen=True, kw_only=True)
class Choices:
    """The options of `judge contest start`. What is None is left to the contest's files."""

    minutes: float | None = None
    scoring: str | None = None  # icpc or ioi.
    penalty: int | None = None
    names: Sequence[str] = ()
    python: str | None = None
    skip_broken: bool = False


class _Ready(NamedTuple):
    label: str
    name: str | Path  # By which it was found.
    problem: Problem


def _members(word: str) -> list[contests.Member]:
    is_id = word in workspace.problems()
    return finding.members_of(word) or ([] if is_id else contests.received_for(Path(word)))


def _stated_labels(words: Sequence[str]) -> dict[str | Path, str]:
    """The problems in order, each with its contest's label or "". A folder stands for its own."""
    found: dict[str | Path, str] = {}
    for word in words:
        members = _members(word)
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


def _usable(
    pool: Pool, stated: dict[str | Path, str], progress: Progress, *, skip_broken: bool
) -> list[_Ready]:
    """Every problem that cannot be judged is named, before the clock starts."""
    usable: list[_Ready] = []
    faults: list[str] = []
    for label, name in zip(_labels(list(stated.values())), stated, strict=True):
        progress("preparing the problems", len(usable) + len(faults), len(stated))
        try:
            usable.append(_Ready(label, name, _ready(pool, finding.load(name))))
        except (InputError, JudgeError, OSError) as error:
            if len(stated) == 1:
                raise
            faults.append(f"problem {label} cannot be judged: {describe(error)}")
    for fault in faults:
        note(fault)
    count = f"{len(faults)} of the {len(stated)} problems cannot be judged"
    if not usable:
        raise InputError(count)
    if faults and not skip_broken:
        raise InputError(f"{count}; fix them, or leave them out with --skip-broken")
    return usable


def _ready(pool: Pool, problem: Problem) -> Problem:
    problem, cases = prepare_problem(pool, problem, Settings())
    pool.call(rules_for, problem)
    for case in map(made, cases):
        if why := case.why_not_judged(interactive=problem.interactive):
            raise InputError(f"{problem.id}: {case.name}: {why}")
    return problem


def _has_only_samples(problem: Problem) -> bool:
    is_generated = case_count(problem, Settings()) > len(problem.cases)
    return not is_generated and all(c.is_sample or c.is_saved_failure for c in problem.cases)


def _entry(ready: _Ready, *, is_ioi: bool) -> Entry:
    label, name, problem = ready
    known = workspace.problems() if isinstance(name, str) else {}
    is_id = name in known or not os.path.exists(name)  # Or the start of one.
    path = known[problem.id] if is_id and problem.id in known else Path(name)
    shipped = not path.exists() or path.is_relative_to(folders.PACKAGE)
    location = BUNDLED + problem.id if shipped else str(path.resolve())
    max_score = points.max_score(problem) if is_ioi else None
    seconds = problem.limits.cpu_seconds
    return Entry(label, problem.id, location, seconds, max_score, _has_only_samples(problem))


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


def _minutes(words: Sequence[str], chosen: float | None) -> float:
    if chosen is None:
        stated = set(filter(None, (stated_minutes(Path(word)) for word in words)))
        if len(stated) != 1:
            why = "the contests differ in length" if stated else "no contest.yaml gives its length"
            raise InputError(f"give --minutes N, since {why}")
        chosen = stated.pop()
    check_limit("--minutes", chosen)
    return chosen


def _penalty(words: Sequence[str], chosen: int | None, scoring: str) -> int:
    if scoring == "ioi":
        return 0
    if chosen is not None:
        return chosen
    stated = (stated_penalty(Path(word)) for word in words)
    return next((each for each in stated if each is not None), USUAL_PENALTY)


def start(pool: Pool, words: Sequence[str], choices: Choices, progress: Progress) -> Contest:
    minutes = _minutes(words, choices.minutes)
    names = dict.fromkeys(map(checked_name, choices.names))
    python = None if choices.python is None else pythons.only(choices.python)
    with transaction() as db:
        _refuse_second(db)
    stated = _stated_labels(words)
    if len(stated) > len(LABELS):
        raise InputError(f"a contest has at most {len(LABELS)} problems")
    usable = _usable(pool, stated, progress, skip_broken=choices.skip_broken)
    problems = [each.problem for each in usable]
    scoring = _chosen_scoring(problems, choices.scoring, choices.penalty)
    penalty = _penalty(words, choices.penalty, scoring)
    entries = [_entry(each, is_ioi=scoring == "ioi") for each in usable]
    note_slow_juries(pool, problems, python, progress)
    with transaction() as db:
        _refuse_second(db)
        now = time.time()
        query = (
            "INSERT INTO contests (starts, ends, penalty, scoring, python) VALUES (?, ?, ?, ?, ?)"
        )
        values = now, now + 60 * minutes, penalty, scoring, python and python.executable
        number = db.execute(query, values).lastrowid
        for name in names:
            db.execute("INSERT INTO participants VALUES (?, ?)", (number, name))
        for entry in entries:
            row = number, *astuple(entry)
            db.execute("INSERT INTO problems VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        return existing(db)
