"""Contests, their scoring, and the history database."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from support import MORSE, ROOT, SWAPPED, background, document, judge, refusal, until, write

from judge.training import store
from judge.training.attempts import Attempt
from judge.training.scoring import board


def standings(story):
    """`story` is words such as red:A:WA:90, with the time in seconds."""
    words = [word.split(":") for word in story.split()]
    attempts = [
        Attempt(float(t), name, "", "", label=label, verdict=v or None)
        for name, label, v, t in words
    ]
    return [
        (row.rank, row.name, row.solved, row.penalty) for row in board(attempts, [], "AB", 0, 20)
    ]


def test_penalties():
    story = "a:A:WA:1 a:A:CE:2 a:A:JE:3 a:A::4 a:A:PE:5 a:A:AC:179 a:A:WA:200 a:A:AC:300 a:B:TLE:9"
    assert standings(story) == [(1, "a", 1, 2 + 40)]


def test_order_and_ties():
    story = "late:A:AC:60 late:B:AC:540 b:A:AC:240 b:B:AC:360 a:A:AC:299 a:B:AC:419 "
    story += "one:A:AC:0 first:A:AC:0 first:B:AC:540 none:A:WA:1"
    ranks = [(rank, name) for rank, name, *_ in standings(story)]
    assert ranks == [(1, "first"), (2, "a"), (2, "b"), (4, "late"), (5, "one"), (6, "none")]


def rows():
    return [
        (r["rank"], r["name"], r["solved"], r["penalty"])
        for r in document("contest", "board")["rows"]
    ]


def test_a_contest_from_start_to_review(here):
    judge(
        *"contest start morse boole --minutes 60 --name red --name blue --name green".split(),
        status=0,
    )
    assert "still running" in refusal("contest", "start", "morse", "--minutes", 5)
    for flags in [], ["--json"]:
        out = judge("contest", "submit", "morse", SWAPPED, "--name", "red", *flags, status=1).stdout
        assert "WA" in out and "corner" not in out and "expected" not in out
    write({"one.py": "print(1)", "deep/x": ""})
    assert "TO WIN" in judge("contest", "submit", "A", "one.py", "--name", "blue", status=1).stdout
    judge("contest", "submit", "a", MORSE, "--name", "red", cwd="deep", status=0)
    assert "not in this contest" in refusal("contest", "submit", "A", MORSE, "--name", "der")
    assert "A (morse), B (boole)" in refusal("contest", "submit", "baudot", MORSE, "--name", "red")
    assert "still running" in refusal("contest", "review")
    (first, *others) = rows()
    assert first[:3] == (1, "red", 1) and 40 <= first[3] <= 42
    assert others == [(2, "blue", 0, 0), (2, "green", 0, 0)]
    judge("contest", "end", status=0)
    review = judge("contest", "review", "--name", "red", status=0).stdout
    assert all(
        words in review for words in ("corner/every-letter", "18 bytes, shrunk", "Morse: editorial")
    )
    past = document("history")
    assert (past["verdicts"], past["unsolved"]) == ({"WA": 3, "AC": 1}, ["boole"])
    assert document("history", "--name", "blue")["unsolved"] == ["morse", "boole"]
    assert "time to solve" in judge("history", status=0).stdout
    assert judge("history", "--source", 1).stdout == SWAPPED.read_text()


def test_a_folder_of_packages_and_the_clock():
    for name in "p10", "p2":
        files = {
            "problem.yaml": "",
            ".timelimit": "3",
            "data/secret/1.in": "",
            "data/secret/1.ans": "",
        }
        write({f"set/{name}/{file}": text for file, text in files.items()})
    judge("contest", "start", "set", "--minutes", 0.0001, status=0)
    assert document("contest", "board")["problems"] == [
        {"label": "A", "id": "p2"},
        {"label": "B", "id": "p10"},
    ]
    assert "upsolve" in judge("contest", "submit", "A", MORSE).stdout


def test_simultaneous_and_killed_submissions_are_not_lost(hello):
    write({"slow.py": "import time\ntime.sleep(2)\nprint(input())"})
    judge("contest", "start", "hello", "--minutes", 60, status=0)
    with background("contest", "submit", "A", "slow.py", "--name", "killed"):
        until(lambda: document("history")["attempts"])
    with ExitStack() as stack:
        racing = [
            stack.enter_context(background("contest", "submit", "A", "echo.py", "--name", n))
            for n in "abcd"
        ]
        assert [process.wait() for process in racing] == [0] * 4
    Path("slow.py").unlink()
    assert sorted((name, solved) for _, name, solved, _ in rows()) == [
        (n, 1) for n in [*"abcd", "killed"]
    ]


def restore_version(number):
    store.path().parent.mkdir()
    with closing(sqlite3.connect(store.path())) as db:
        db.executescript((ROOT / f"tests/history-{number}.sql").read_text())


def contents():
    with closing(sqlite3.connect(store.path())) as db:
        tables = "contests", "participants", "problems", "attempts"
        found = [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
        return db.execute("PRAGMA user_version").fetchone()[0], found


def test_version_2_opens_whole_and_takes_an_upsolve():
    restore_version(2)
    _, (contests, participants, problems, attempts) = contents()
    before = document("contest", "board", "--contest", 1)
    assert [(row["name"], row["penalty"]) for row in before["rows"]] == [("red", 20), ("blue", 0)]
    assert contents() == (
        3,
        [
            [(*row, None) for row in contests],
            participants,
            [(*row, 0) for row in problems],
            [(*row, 0) for row in attempts],
        ],
    )
    boole = ROOT / "solutions/boole.py"
    judge("contest", "submit", boole, "--contest", 1, "--name", "blue", status=0)
    assert document("contest", "board", "--contest", 1) == before
    listed = document("contest", "list")["contests"]
    assert [(each["solved"], each["upsolved"], each["left"]) for each in listed] == [
        (["A"], ["B"], []),
        ([], [], ["A"]),
    ]


def test_version_1_opens_whole():
    restore_version(1)
    assert rows() == [(1, "red", 1, 22), (2, "blue", 0, 0)]
    assert document("history")["problems"][0]["seconds_to_solve"] == 150
    assert judge("history", "--source", 2).stdout == "print(2)\n"


def test_migrating_version_1_keeps_every_value(hello):
    restore_version(1)
    _, (contests, participants, problems, attempts) = contents()
    assert document("contest", "board")["scoring"] == "icpc"
    assert contents() == (
        3,
        [
            [(*row, "icpc", None) for row in contests],
            participants,
            [(*row, None, 0) for row in problems],
            [(*row, None, 0) for row in attempts],
        ],
    )
    judge("contest", "start", "hello", "--minutes", 5, "--scoring", "ioi", status=0)
    judge("contest", "submit", "A", "echo.py", status=0)
    assert [each.get("score") for each in document("history")["attempts"]] == [None] * 3 + [100]
    assert document("contest", "board", "--contest", 1)["rows"][0]["penalty"] == 22


def test_unreadable_points_are_reported_as_damage():
    restore_version(1)
    with store.transaction() as db:
        db.execute("UPDATE attempts SET points = '{'")
    assert "damaged" in refusal("history")


def test_a_migration_is_applied_whole_or_not_at_all(monkeypatch):
    restore_version(1)
    before, step = store.path().read_bytes(), ["ALTER TABLE attempts ADD COLUMN note TEXT"]
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, [*step, "NONSENSE"]])
    with pytest.raises(store.InputError), store.transaction():
        pass
    assert store.path().read_bytes() == before
    store.MIGRATIONS[-1] = step
    with store.transaction() as db:
        assert len(db.execute("SELECT note FROM attempts").fetchall()) == 3


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: b"not a database" * 100, "damaged"),
        (lambda content: b"x", "damaged"),
        (lambda content: content[:6000], "damaged"),
        (lambda content: content[:-4096] + b"\xff" * 4096, "damaged"),
        (lambda content: content[:68] + bytes(4) + content[72:], "not a history"),
        (lambda content: content[:63] + b"\x63" + content[64:], "newer"),
    ],
)
def test_a_damaged_or_newer_database_is_left_untouched(spoil, words):
    restore_version(1)
    store.path().write_bytes(spoiled := spoil(store.path().read_bytes()))
    for command in "history", "contest board", "contest start morse --minutes 5":
        assert words in refusal(*command.split())
    assert store.path().read_bytes() == spoiled and os.listdir(store.path().parent) == [
        store.path().name
    ]


def test_a_problem_named_by_the_start_of_its_id_takes_submissions():
    files = {"problem.toml": "time_limit = 8", "sample/1.in": "a\n", "sample/1.ans": "a\n"}
    write({f"testdata/parrot/{name}": text for name, text in files.items()})
    write({"echo.py": "print(input())"})
    judge("contest", "start", "parr", "--minutes", 5, status=0)
    judge("contest", "submit", "A", "echo.py", status=0)
