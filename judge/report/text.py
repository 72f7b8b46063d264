"""Runs and failures as a person reads them."""

import shutil
from collections.abc import Sequence

from judge.model import Result, Run, Verdict
from judge.report import visible
from judge.report.console import painted, table, width
from judge.report.visible import harmless

MOST_LINES, MOST_COLUMNS, MOST_NAMES = 12, 200, 8
LEGEND = ". AC   W WA   P PE   T TLE   M MLE   O OLE   R RTE   J JE"


def name(text: str) -> str:
    return harmless(text, keep="")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def labelled(label: str, lines: Sequence[str], most: int = MOST_LINES) -> list[str]:
    shown = [
        line if len(line) <= MOST_COLUMNS else line[:MOST_COLUMNS] + "…" for line in lines[:most]
    ]
    shown += ["…"] if len(lines) > most else []
    return [f"    {'' if i else label:<10}{line}".rstrip() for i, line in enumerate(shown)]


def evidence(result: Result, with_input: bool = True) -> list[str]:
    """All that is known of a failure, beyond the first line of its message."""
    lines = labelled("", harmless(result.message).splitlines()[1:], 40)
    if result.difference:
        lines += labelled("expected", [visible.line(result.difference.expected)])
        lines += labelled("got", [visible.line(result.difference.got)])
    if with_input and result.input:
        lines += labelled("input", visible.lines(result.input), 30)
    if result.transcript:
        lines += labelled("talk", visible.lines(result.transcript), 200)
    return lines + labelled("stderr", harmless(result.stderr).splitlines()[-MOST_LINES:])


def headline(result: Result) -> str:
    return harmless(result.message).partition("\n")[0]


def failure(run: Run, result: Result) -> list[str]:
    head = [painted(result.verdict), name(run.problem), name(result.name), run.runtime]
    return ["  ".join([*head, headline(result)]), *evidence(result)]


def passed(run: Run) -> int:
    return sum(case.verdict == Verdict.AC for case in run.cases)


def peaks(run: Run) -> tuple[float, float]:
    """The most CPU seconds and MiB that any case used."""
    cases = run.cases or [Result("", run.verdict)]
    return max(case.cpu_seconds for case in cases), max(case.memory_mib for case in cases)


def summary(run: Run) -> str:
    parts = [painted(run.verdict), name(run.problem), name(run.submission), run.runtime]
    if run.cases:
        (seconds, mib), limits = peaks(run), run.limits
        parts.append(f"{passed(run)}/{len(run.cases)} cases")
        parts.append(f"{seconds:.2f} s ({seconds / limits.cpu_seconds:.0%} of the limit)")
        parts.append(f"{mib:.0f} MiB ({mib / limits.memory_mib:.0%})")
    return "  ".join(parts)


def run_report(run: Run, again: str = "") -> str:
    """The first failure in full, the names of the others, and a summary."""
    lines = [
        line
        for case in run.cases
        if case.transcript and case is not run.failure
        for line in failure(run, case)
    ]
    if run.failure:
        lines += failure(run, run.failure)
        lines += [f"    again:    {name(again)}"] if again else []
        others = [f"{c.verdict} {name(c.name)}" for c in run.cases if c.verdict != Verdict.AC][1:]
        more = [f"and {len(others) - MOST_NAMES} more"] if len(others) > MOST_NAMES else []
        lines += [f"    also:     {', '.join(others[:MOST_NAMES] + more)}"] if others else []
    message = [f"    {line}" for line in harmless(run.message).splitlines()]
    return "\n".join([*lines, summary(run), *message])


def matrix_of(runs: Sequence[Run]) -> tuple[list[str], dict[str, list[str]]]:
    """The interpreters, and for each problem (or submission) its verdict under each."""
    python = [run for run in runs if run.executable]
    columns = {run.executable: run.runtime for run in python}
    by_file = len({r.submission for r in python}) > len({r.problem for r in python})
    rows: dict[str, dict[str, str]] = {}
    for run in python:
        key = f"{run.problem} {run.submission}" if by_file else run.problem
        rows.setdefault(name(key), {})[run.executable] = run.verdict
    cells = {key: [row.get(column, "-") for column in columns] for key, row in rows.items()}
    return list(columns.values()), cells if len(columns) > 1 else {}


def matrix(runs: Sequence[Run]) -> str:
    runtimes, rows = matrix_of(runs)
    heads = [["", *words] for words in zip(*(runtime.split() for runtime in runtimes), strict=True)]
    return table(heads + [[key, *map(painted, row)] for key, row in rows.items()]) if rows else ""


def reason(run: Run) -> str:
    if run.failure:
        last = harmless(run.failure.stderr).strip().rpartition("\n")[2]
        crash = f": {last[:80]}" if last and run.verdict == Verdict.RTE else ""
        return f"{name(run.failure.name)}: {headline(run.failure)}{crash}"
    lines = harmless(run.message).splitlines()
    return next((line for line in lines if "error" in line.lower()), "".join(lines[:1]))[:120]


def grid(runs: Sequence[Run]) -> str:
    """Submission by case. Where whole cells do not fit the terminal, one letter for each."""
    names = [name(case.name) for case in max(runs, key=lambda run: len(run.cases)).cases]

    def whole(run: Run) -> list[str]:
        cells = [
            f"{painted(c.verdict)} {c.cpu_seconds:.2f}s {c.memory_mib:.0f}M" for c in run.cases
        ]
        return cells or ["-"] * len(names)

    def letters(run: Run) -> list[str]:
        return ["".join(painted(c.verdict, c.verdict[0].replace("A", ".")) for c in run.cases)]

    def row(run: Run) -> list[str]:
        seconds, mib = peaks(run)
        totals = [f"{passed(run)}/{len(names)}", f"{seconds:.2f} s", f"{mib:.0f} MiB"]
        return [name(run.submission), run.runtime, painted(run.verdict), *totals]

    head = ["submission", "runtime", "verdict", "passed", "time", "memory"]
    text = (
        table([head + names, *(row(run) + whole(run) for run in runs)]) if len(names) < 20 else ""
    )
    if not text or max(map(width, text.split("\n"))) > shutil.get_terminal_size((200, 0)).columns:
        text = table([[*head, "cases"], *(row(run) + letters(run) for run in runs)]) + "\n" + LEGEND
    failed = [
        [painted(r.verdict), name(r.submission), reason(r)] for r in runs if r.verdict != "AC"
    ]
    total = f"{len(runs) - len(failed)} of {len(runs)} accepted"
    return "\n\n".join(filter(None, [text, table(failed), total]))
