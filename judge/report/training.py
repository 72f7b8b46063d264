"""A contest's board and the history, for a person and as JSON."""

import time
from dataclasses import asdict

from judge.report import machine, text
from judge.report.console import painted, table
from judge.training.contest import Contest
from judge.training.history import History
from judge.training.scoring import Cell

LEGEND = "+2 (31): solved in minute 31 after 2 rejections   -2: 2 rejections   ?: being judged"


def clock(seconds: float) -> str:
    return f"{int(seconds // 3600)}:{int(seconds // 60 % 60):02}:{int(seconds % 60):02}"


def state(contest: Contest) -> str:
    left = contest.seconds_left
    return f"Contest {contest.id}: " + (f"{clock(left)} left" if left else "over")


def cell(cell: Cell) -> str:
    if cell.minute is not None:
        return f"+{cell.rejected or ''} ({cell.minute})"
    return (f"-{cell.rejected}" if cell.rejected else "") + "?" * bool(cell.pending) or "."


def board(contest: Contest) -> str:
    head = [
        "rank",
        "name",
        "solved",
        "penalty",
        *(text.name(f"{e.label} {e.name}") for e in contest.entries),
    ]
    rows = [
        [
            str(row.rank),
            text.name(row.name),
            str(row.solved),
            str(row.penalty),
            *map(cell, row.problems),
        ]
        for row in contest.rows
    ]
    return "\n".join([state(contest), table([head, *rows]), LEGEND])


def board_json(contest: Contest) -> str:
    return machine.document(
        contest=contest.id,
        seconds_left=round(contest.seconds_left, 1),
        problems=[{"label": entry.label, "id": entry.name} for entry in contest.entries],
        rows=[asdict(row) for row in contest.rows],
    )


def history(past: History) -> str:
    attempts = [["attempt", "when", "name", "problem", "file", "where", "verdict"]]
    for a in past.attempts:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(a.time))
        names = map(text.name, (a.name, a.problem, a.file, a.site or f"contest {a.contest}"))
        attempts.append([str(a.id), when, *names, painted(text.name(a.verdict or "pending"))])
    standings = [["name", "problem", "attempts", "time to solve"]]
    for s in past.standings:
        solved = "unsolved" if s.seconds_to_solve is None else clock(s.seconds_to_solve)
        standings.append([text.name(s.name), text.name(s.problem), str(s.attempts), solved])
    verdicts = ", ".join(
        f"{number} {text.name(verdict)}" for verdict, number in past.verdicts.items()
    )
    parts = [table(attempts), table(standings), f"verdicts: {verdicts}"]
    parts = (
        parts
        if past.attempts
        else ["No attempts yet: `judge contest` and `judge submit` record them."]
    )
    return "\n\n".join(
        parts + [f"unsolved: {text.name(', '.join(past.unsolved))}"] * bool(past.unsolved)
    )


def history_json(past: History) -> str:
    keys = "id time name problem file contest site verdict".split()
    return machine.document(
        attempts=[{key: getattr(attempt, key) for key in keys} for attempt in past.attempts],
        problems=[asdict(standing) for standing in past.standings],
        verdicts=past.verdicts,
        unsolved=past.unsolved,
    )
