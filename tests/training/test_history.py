"""The history and the board over several contests, and how their work grows."""

import sqlite3
import sys

import pytest
from support import document

from judge.training import attempts, contest
from judge.training.attempts import Attempt
from judge.training.history import history
from judge.training.points import Points, Subtask
from judge.training.store import transaction

SUBTASKS = Subtask("small", "AC", 30, 30), Subtask("large", "WA", 0, 70)


def add_contest(db, problems, entered=(), tries=(), scoring="icpc"):
    """Contest N starts at second 1000 N. A try is a name, a problem and a verdict, a minute in."""
    number = db.execute("SELECT count(*) + 1 FROM contests").fetchone()[0]
    db.execute(
        "INSERT INTO contests VALUES (?, ?, ?, 20, ?, NULL)",
        (number, 1000 * number, 10**6, scoring),
    )
    for name in entered:
        db.execute("INSERT INTO participants VALUES (?, ?)", (number, name))
    for problem in problems:
        db.execute(
            "INSERT INTO problems VALUES (?, ?, ?, '', 1, NULL, 0)", (number, problem, problem)
        )
    for name, problem, verdict in tries:
        where = {"contest": number, "label": problem, "verdict": verdict}
        if scoring == "ioi":
            where["points"] = Points(30, 100, SUBTASKS, adds_up=True)
        attempts.add(db, Attempt(1000 * number + 60, name, problem, "a.py", **where), b"")


def test_a_person_has_met_the_problems_of_the_contests_that_they_took_part_in():
    with transaction() as db:
        add_contest(db, "ba", entered=["red", "blue"], tries=[("blue", "a", "AC")])
        add_contest(db, "cd", tries=[("red", "c", "WA"), ("red", "c", "AC")])
        add_contest(db, "e", entered=["blue"])
    red = document("history", "--name", "red")
    assert red["unsolved"] == ["b", "a", "d"]
    assert red["problems"] == [
        {"name": "red", "problem": "c", "attempts": 2, "seconds_to_solve": 60}
    ]
    assert document("history", "--name", "blue")["unsolved"] == ["b", "e"]
    assert document("history")["unsolved"] == ["b", "d", "e"]
    assert document("history", "--name", "nobody")["unsolved"] == []


@pytest.mark.parametrize("scoring", ["icpc", "ioi"])
def test_four_times_the_data_is_four_times_the_work(monkeypatch, scoring):
    """Work is counted in lines of Python and instructions of SQLite, which load cannot change."""
    steps, connect = 0, sqlite3.connect

    def step():
        nonlocal steps
        steps += 1

    def trace(*_):
        step()
        return trace

    def counting(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(step, 1)
        return db

    def work(size):
        monkeypatch.setenv("JUDGE_HOME", f"history-{size}")
        with transaction() as db:
            for n in range(size):
                add_contest(db, [f"p{n}"], tries=[("red", f"p{n}", "AC")], scoring=scoring)
            tries = [(f"team {n}", "a", "AC") for n in range(size)]
            add_contest(db, "a", tries=[("team 0", "a", "WA")] * size + tries, scoring=scoring)
        before, tracer = steps, sys.gettrace()
        sys.settrace(trace)
        try:
            for number in range(1, size):  # As the board does for each pending attempt.
                attempts.source(number)
            found = (
                history(None, None).standings,
                history(None, "red").standings,
                contest.get().rows,
            )
        finally:
            sys.settrace(tracer)
        assert list(map(len, found)) == [2 * size, size, size]
        return steps - before

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert work(400) < 4.2 * work(100)
