"""A contest's board and the history, for a person and as JSON."""

import time
from collections.abc import Sequence
from typing import Literal

from judge.report import amounts, structured, text
from judge.report.console import coloured, table
from judge.training.attempts import Attempt
from judge.training.contest import Contest, Entry
from judge.training.history import History, Standing
from judge.training.listing import STATUSES, ListedContest
from judge.training.points import Points, Subtask
from judge.training.scoring import Cell, Row

IOI_LEGEND = "points: each subtask counts with its best attempt   ?: being judged"
ICPC_LEGEND = "+2 (31): solved in minute 31 after 2 rejections   -2: 2 rejections   ?: being judged"


def clock(seconds: float) -> str:
    return f"{int(seconds // 3600)}:{int(seconds // 60 % 60):02}:{int(seconds % 60):02}"


def state(contest: Contest) -> str:
    left = contest.seconds_left
    return f"Contest {contest.id}: " + (f"{clock(left)} left" if left else "over")


def entries(contest: Contest) -> str:
    def worth(entry: Entry) -> str:
        return (
            "no bound" if entry.max_score is None else f"{amounts.rounded(entry.max_score)} points"
        )

    def row(entry: Entry) -> list[str]:
        cells = [text.name(entry.label), text.name(entry.name), f"{entry.time_limit:g} s"]
        cells += [worth(entry)] if contest.is_ioi else []
        return [*cells, "only samples" if entry.has_only_samples else ""]

    return table(list(map(row, contest.entries)))


def out_of(points: Points | Subtask) -> str:
    return amounts.out_of(points.score, points.max_score)


def subtasks(points: Points | None, best: Points | None = None) -> list[str]:
    """A line for each; with its best over all attempts, where that is more."""
    records = {each.name: each.score for each in best.subtasks} if best and best.adds_up else {}
    rows = []
    for each in points.subtasks if points else ():
        record = records.get(each.name, each.score)
        more = f"your best: {amounts.rounded(record)}" if record > each.score else ""
        rows.append([coloured(each.verdict), text.name(each.name), out_of(each), more])
    return text.labelled("subtasks", table(rows).split("\n"), len(rows)) if rows else []


def cell(cell: Cell) -> str:
    pending = "?" if cell.pending else ""
    if cell.points:
        return amounts.rounded(cell.points.score) + pending
    if cell.minute is not None:
        return f"+{cell.rejected or ''} ({cell.minute})"
    return (f"-{cell.rejected}" if cell.rejected else "") + pending or "."


def standing(cell: Cell) -> Literal["solved", "partial", "rejected", "pending", ""]:
    if cell.minute is not None:
        return "solved"
    if cell.points and cell.points.score > 0:
        return "partial"
    return "pending" if cell.pending else "rejected" if cell.rejected else ""


def head(contest: Contest) -> list[str]:
    """The titles of the columns before the problems."""
    return ["rank", "name", *(["score"] if contest.is_ioi else ["solved", "penalty"])]


def totals(contest: Contest, row: Row) -> list[str]:
    """What stands under each title of `head`."""
    own = [amounts.rounded(row.score)] if contest.is_ioi else [str(row.solved), str(row.penalty)]
    return [str(row.rank), text.name(row.name), *own]


def legend(contest: Contest) -> str:
    return IOI_LEGEND if contest.is_ioi else ICPC_LEGEND


def only_samples(contest: Contest) -> str:
    labels = ", ".join(entry.label for entry in contest.entries if entry.has_only_samples)
    return (
        text.name(f"judged only on samples, so a wrong program may pass: {labels}")
        if labels
        else ""
    )


def board(contest: Contest) -> str:
    titles = [*head(contest), *(text.name(f"{e.label} {e.name}") for e in contest.entries)]
    rows = [[*totals(contest, row), *map(cell, row.problems)] for row in contest.rows]
    parts = [state(contest), table([titles, *rows]), legend(contest), only_samples(contest)]
    return "\n".join(filter(None, parts))


def _picked(value: object, keys: str) -> dict[str, object]:
    return {key: getattr(value, key) for key in keys.split()}


def points_fields(points: Points | None) -> dict[str, object]:
    """Return points as in the JSON of a scored run. The cases that failed stay hidden."""
    if not points:
        return {}
    groups = [_picked(each, "name verdict score max_score") for each in points.subtasks]
    return {**_picked(points, "score max_score"), "groups": groups}


def board_json(contest: Contest) -> str:
    def at_the_ioi(**fields: object) -> dict[str, object]:
        return fields if contest.is_ioi else {}

    def row_fields(row: Row) -> dict[str, object]:
        cells = [
            _picked(cell, "label rejected pending minute")
            | at_the_ioi(score=0.0, max_score=entry.max_score, groups=[])
            | points_fields(cell.points)
            for entry, cell in zip(contest.entries, row.problems, strict=True)
        ]
        fields = _picked(row, "rank name solved penalty last_solve")
        return fields | at_the_ioi(score=row.score) | {"problems": cells}

    return structured.document(
        contest=contest.id,
        scoring=contest.scoring,
        seconds_left=round(contest.seconds_left, 1),
        problems=[
            {"label": entry.label, "id": entry.name}
            | at_the_ioi(max_score=entry.max_score)
            | ({"only_samples": True} if entry.has_only_samples else {})
            for entry in contest.entries
        ],
        rows=list(map(row_fields, contest.rows)),
    )


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def contests(listed: Sequence[ListedContest]) -> str:
    if not listed:
        return "No contests yet: `judge contest start` starts one."
    rows = [["contest", "started", "length", "state", *STATUSES]]
    for each in listed:
        state = "running" if time.time() < each.ends else "over"
        row = [str(each.id), _date(each.starts), clock(each.ends - each.starts), state]
        for status in STATUSES:
            names = (f"{problem.label} {problem.name}" for problem in each.having(status))
            row.append(text.name(", ".join(names)) or "-")
        rows.append(row)
    return table(rows)


def contests_json(listed: Sequence[ListedContest]) -> str:
    def fields(each: ListedContest) -> dict[str, object]:
        problems = [{"label": problem.label, "id": problem.name} for problem in each.problems]
        labels: dict[str, object] = {
            status: [problem.label for problem in each.having(status)] for status in STATUSES
        }
        return {"contest": each.id, **_picked(each, "starts ends"), "problems": problems, **labels}

    return structured.document(contests=list(map(fields, listed)))


def _where(attempt: Attempt) -> str:
    if attempt.site:
        return attempt.site
    return f"contest {attempt.contest}" + (", upsolve" if attempt.is_upsolve else "")


def _time_to_solve(standing: Standing) -> str:
    if standing.seconds_to_solve is not None:
        return clock(standing.seconds_to_solve)
    return "upsolved" if standing.is_upsolved else "unsolved"


def _with_points(rows: list[list[str]], points: Sequence[Points | None]) -> str:
    """The table, with a last column of points if there are any."""
    if not any(points):
        return table(rows)
    column = ["points", *(out_of(each) if each else "" for each in points)]
    return table([[*row, last] for row, last in zip(rows, column, strict=True)])


def history(past: History) -> str:
    attempts = [["attempt", "when", "name", "problem", "file", "where", "verdict"]]
    for a in past.attempts:
        when = _date(a.time)
        names = map(text.name, (a.name, a.problem, a.file, _where(a)))
        attempts.append([str(a.id), when, *names, coloured(text.name(a.verdict or "pending"))])
    standings = [["name", "problem", "attempts", "time to solve"]]
    for s in past.standings:
        solved = _time_to_solve(s)
        standings.append([text.name(s.name), text.name(s.problem), str(s.attempts), solved])
    verdicts = ", ".join(
        f"{number} {text.name(verdict)}" for verdict, number in past.verdicts.items()
    )
    parts = [
        _with_points(attempts, [a.points for a in past.attempts]),
        _with_points(standings, [s.points for s in past.standings]),
        f"verdicts: {verdicts}",
    ]
    parts = (
        parts
        if past.attempts
        else ["No attempts yet: `judge contest` and `judge submit` record them."]
    )
    return "\n\n".join(
        parts + [f"unsolved: {text.name(', '.join(past.unsolved))}"] * bool(past.unsolved)
    )


def history_json(past: History) -> str:
    keys = "id time name problem file contest site verdict"
    return structured.document(
        attempts=[
            _picked(a, keys) | {"upsolve": a.is_upsolve} | points_fields(a.points)
            for a in past.attempts
        ],
        problems=[
            _picked(s, "name problem attempts seconds_to_solve")
            | ({"upsolved": True} if s.is_upsolved else {})
            | points_fields(s.points)
            for s in past.standings
        ],
        verdicts=past.verdicts,
        unsolved=past.unsolved,
    )
