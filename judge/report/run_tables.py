"""Many runs in one table: programs by interpreter, or programs by case."""

import shutil
from collections.abc import Sequence

from judge.core.model import Run, Score, Tool
from judge.report import account, amounts
from judge.report.console import coloured, table, width
from judge.report.text import name, passed, peaks, reason

LEGEND = ". AC   W WA   P PE   T TLE   M MLE   O OLE   R RTE   J JE   U UNCHECKED"


def matrix_of(runs: Sequence[Run]) -> tuple[list[Tool], dict[str, list[str]]]:
    """The interpreters, and for each problem (or submission) its verdict under each."""
    python = [(run, run.python) for run in runs if run.python]
    columns = list(dict.fromkeys(tool for _, tool in python))
    by_file = len({r.submission for r, _ in python}) > len({r.problem for r, _ in python})
    rows: dict[str, dict[Tool, str]] = {}
    for run, tool in python:
        key = f"{run.problem} {run.submission}" if by_file else run.problem
        rows.setdefault(name(key), {})[tool] = run.verdict
    cells = {key: [row.get(column, "-") for column in columns] for key, row in rows.items()}
    return columns, cells if len(columns) > 1 else {}


def matrix(runs: Sequence[Run]) -> str:
    tools, rows = matrix_of(runs)
    heads = [["", *(tool.name for tool in tools)], ["", *(tool.version_text for tool in tools)]]
    if any(tool.path_shown for tool in tools):
        heads.append(["", *(name(tool.path_shown) for tool in tools)])
    return table(heads + [[key, *map(coloured, row)] for key, row in rows.items()]) if rows else ""


def _with_reasons(text: str, runs: Sequence[Run]) -> str:
    failed = [
        [coloured(r.verdict), name(r.submission), reason(r)] for r in runs if r.verdict != "AC"
    ]
    return "\n\n".join(filter(None, [text, table(failed), account.accepted(runs)]))


def _subtask_cell(run: Run, subtask: Score) -> str:
    verdict = account.subtask_verdict(run, subtask)
    points = account.subtask_points(run, subtask)
    return f"{coloured(verdict)} {points}" if verdict else points


def _by_subtask(runs: Sequence[Run]) -> str:
    names = list(dict.fromkeys(each.name for run in runs for each in run.subtasks))

    def row(run: Run) -> list[str]:
        own = {each.name: _subtask_cell(run, each) for each in run.subtasks}
        head = name(run.submission), run.runtime, coloured(run.verdict)
        return [
            *head,
            amounts.of_score(run.score) if run.score else "-",
            *(own.get(n, "-") for n in names),
        ]

    head = ["submission", "runtime", "verdict", "score", *map(name, names)]
    return _with_reasons(table([head, *map(row, runs)]), runs)


def grid(runs: Sequence[Run]) -> str:
    """Submission by case. Where whole cells do not fit the terminal, one letter for each."""
    if any(run.score for run in runs):
        return _by_subtask(runs)
    names = [name(case.name) for case in max(runs, key=lambda run: len(run.cases)).cases]

    def whole(run: Run) -> list[str]:
        cells = [
            f"{coloured(c.verdict)} {c.cpu_seconds:.2f}s {c.memory_mib:.0f}M" for c in run.cases
        ]
        return cells + ["-"] * (len(names) - len(cells))

    def letters(run: Run) -> list[str]:
        return ["".join(coloured(c.verdict, c.verdict[0].replace("A", ".")) for c in run.cases)]

    def row(run: Run) -> list[str]:
        seconds, mib = peaks(run)
        totals = [
            f"{passed(run)}/{len(run.cases) + run.unjudged or len(names)}",
            f"{seconds:.2f} s",
            f"{mib:.0f} MiB",
        ]
        return [name(run.submission), run.runtime, coloured(run.verdict), *totals]

    head = ["submission", "runtime", "verdict", "passed", "time", "memory"]
    text = (
        table([head + names, *(row(run) + whole(run) for run in runs)]) if len(names) < 20 else ""
    )
    if not text or max(map(width, text.split("\n"))) > shutil.get_terminal_size((200, 0)).columns:
        text = table([[*head, "cases"], *(row(run) + letters(run) for run in runs)]) + "\n" + LEGEND
    return _with_reasons(text, runs)


def grids(runs: Sequence[Run]) -> str:
    """A grid for each problem, under its name if there are several."""
    by_problem: dict[str, list[Run]] = {}
    for run in runs:
        by_problem.setdefault(run.problem, []).append(run)
    if len(by_problem) == 1:
        return grid(runs)
    return "\n\n".join(f"== {name(problem)}\n{grid(own)}" for problem, own in by_problem.items())
