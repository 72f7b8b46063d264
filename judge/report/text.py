"""Runs and failures as a person reads them."""

from collections.abc import Sequence
from pathlib import Path

from judge.core.model import Difference, Result, Run, Verdict
from judge.languages import diagnostics
from judge.report import account, amounts, visible
from judge.report.console import coloured, table, width
from judge.report.visible import printable

MAX_LINES = 12
MAX_COLUMNS = 200
MAX_NAMES = 8
MAX_TALK_LINES = 200
MAX_ERROR_LINES = 6  # The error, and the source that the compiler quotes.
MAX_TEST_LINES = 50  # About a screenful.
SIDE_COLUMNS = 36


def name(text: str) -> str:
    return visible.as_spelt(text)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _within_columns(line: str) -> str:
    return line if len(line) <= MAX_COLUMNS else line[:MAX_COLUMNS] + "…"


def labelled(label: str, lines: Sequence[str], most: int = MAX_LINES) -> list[str]:
    shown = list(map(_within_columns, lines[:most]))
    shown += ["…"] if len(lines) > most else []
    return [f"    {'' if i else label:<10}{line}".rstrip() for i, line in enumerate(shown)]


def short(path: Path) -> str:
    for base, prefix in (Path.cwd(), ""), (Path.home(), "~/"):
        if path.is_relative_to(base):
            return name(prefix + str(path.relative_to(base)))
    return name(str(path))


def _both_ends(lines: list[str]) -> list[str]:
    return lines if len(lines) <= 2 * MAX_LINES else [*lines[:MAX_LINES], "…", *lines[-MAX_LINES:]]


def _around(difference: Difference) -> list[str]:
    """The two sides next to each other, each with its own line numbers."""
    sides = [dict(lines) for lines in difference.around]
    if all(len(side) <= 1 for side in sides):
        return []
    rows = [["", "", "expected", "", "got"]]
    for step in range(-2, 3):
        row = [">" if step == 0 else ""]
        for side, line in zip(
            sides, (difference.expected_line + step, difference.line + step), strict=True
        ):
            shown = visible.line(side[line]) if line in side else ""
            row += [
                str(line) if shown else "",
                shown[:SIDE_COLUMNS] + ("…" if shown[SIDE_COLUMNS:] else ""),
            ]
        rows += [row] if any(row[1:]) else []
    return table(rows).split("\n")


def _difference(difference: Difference) -> list[str]:
    expected, got = account.spots(difference)
    lines = labelled("expected", [expected.text])
    lines += labelled("got", [got.text, " " * width(got.text[: got.column]) + "^"])
    return lines + labelled("around", _around(difference))


def compile_error(message: str) -> list[str]:
    """The first error comes last, so that it stays on the screen."""
    items = diagnostics.items_of(printable(message))
    first = next(filter(diagnostics.is_error, items), None)
    errors = sum(map(diagnostics.is_error, items))
    lines = "\n".join(items).splitlines()
    if first and (errors > 1 or len(lines) > MAX_LINES):
        items.remove(first)
        others = "\n".join(items).splitlines()
        lines = [*others, "the first error:", *first.splitlines()[:MAX_ERROR_LINES]]
    return [f"    {_within_columns(line)}" for line in lines]


def rest_of_message(result: Result) -> list[str]:
    return labelled("", printable(result.message).splitlines()[1:], 40)


def _talk(transcript: bytes) -> list[str]:
    lines = visible.lines(transcript)
    if len(lines) <= MAX_TALK_LINES:
        return lines
    return [*lines[: MAX_TALK_LINES - MAX_LINES], "…", *lines[-MAX_LINES:]]


def causes(result: Result) -> list[str]:
    lines = labelled("cause", [name(result.cause)] if result.cause else [])
    found = [f"{name(result.finding)}  (with sanitizers)"] if result.finding else []
    return lines + labelled("found", found)


def evidence(result: Result, *, with_input: bool = True) -> list[str]:
    """All that is known of a failure, beyond its causes and the first line of its message."""
    lines = rest_of_message(result)
    if result.departure:
        lines += labelled("differs", [account.departure(result)])
    if difference := result.difference or result.departure:
        lines += _difference(difference)
    lines += labelled("hint", [f"it would pass with {result.hint}"] if result.hint else [])
    if with_input and result.input:
        lines += labelled("input", visible.lines(result.input), 30)
    if result.output:
        lines += labelled("printed", _both_ends(visible.lines(result.output)), 40)
    if result.transcript:
        lines += labelled("talk", _talk(result.transcript), MAX_TALK_LINES + 1)
    return lines + labelled("stderr", _both_ends(printable(result.stderr).splitlines()), 40)


def live_summary(result: Result) -> str:
    used = f"{result.cpu_seconds:.2f} s  {result.memory_mib:.0f} MiB"
    return f"{result.message}  {used}" + (f"\nfound: {result.finding}" if result.finding else "")


def headline(result: Result) -> str:
    return printable(result.message).partition("\n")[0]


def verdict_line(run: Run, result: Result) -> str:
    head = [coloured(result.verdict), name(run.problem), name(result.name), run.runtime]
    return "  ".join([*head, headline(result)]).rstrip()


def failure(run: Run, result: Result) -> list[str]:
    return [verdict_line(run, result), *causes(result), *evidence(result)]


def passed(run: Run) -> int:
    return sum(case.verdict == Verdict.AC for case in run.cases)


def peaks(run: Run) -> tuple[float, float]:
    """The most CPU seconds and MiB that any case used."""
    cases = run.cases or [Result("", run.verdict)]
    return max(case.cpu_seconds for case in cases), max(case.memory_mib for case in cases)


def subtasks(run: Run) -> list[str]:
    rows = [
        [
            coloured(account.subtask_verdict(run, each) or "-"),
            name(each.name),
            account.subtask_points(run, each),
        ]
        for each in run.subtasks
    ]
    return labelled("subtasks", table(rows).split("\n"), len(rows)) if rows and run.cases else []


def _failed_for_nothing(run: Run) -> str:
    """What a run with full marks has failed all the same."""
    if not run.score or not run.failure or run.score.points != run.score.best:
        return ""
    failed = [each for each in run.subtasks if each.verdict != Verdict.AC and not each.best]
    what = ", ".join(each.name for each in failed) or run.failure.name
    return f", but fails {name(what)} (worth 0)"


def summary(run: Run) -> str:
    parts = [coloured(run.verdict), name(run.problem), name(run.submission), run.runtime]
    parts += (
        [f"{amounts.of_score(run.score)} points{_failed_for_nothing(run)}"] if run.score else []
    )
    if run.cases:
        (seconds, mib) = peaks(run)
        limits = run.limits
        parts.append(f"{passed(run)}/{len(run.cases) + run.unjudged} cases")
        parts += [f"{run.unjudged} not run"] if run.unjudged else []
        parts.append(f"{seconds:.2f} s ({seconds / limits.cpu_seconds:.0%} of the limit)")
        parts.append(f"{mib:.0f} MiB ({mib / limits.memory_mib:.0%})")
    return "  ".join(filter(None, parts))


def details(result: Result, again: str = "") -> list[str]:
    """Return what stands below the verdict of a run's first failure."""
    files = [f"    {'' if i else 'files':<10}{short(path)}" for i, path in enumerate(result.files)]
    command = [f"    again:    {name(again)}"] if again else []
    return [*causes(result), *evidence(result), *files, *command]


def first_failure(run: Run, result: Result, again: str = "") -> str:
    return "\n".join([verdict_line(run, result), *details(result, again)])


def _which_test(result: Result | None) -> list[str]:
    if not result or not (test := result.test):
        return []
    where = f"{account.which_test(test)} of {name(result.name)}"
    return labelled("in", [where, *visible.lines(test.input)], MAX_TEST_LINES)


def ending(run: Run) -> str:
    """What follows the first failure: the names of the others, and a summary."""
    rest = (case for case in run.cases if case.verdict != Verdict.AC and case is not run.failure)
    others = [f"{case.verdict} {name(case.name)}" for case in rest]
    more = [f"and {len(others) - MAX_NAMES} more"] if len(others) > MAX_NAMES else []
    also = [f"    also:     {', '.join(others[:MAX_NAMES] + more)}"] if others else []
    message = [f"    {line}" for line in printable(run.message).splitlines()]
    if run.verdict == Verdict.CE:
        message = compile_error(run.message)
    crash = next((case for case in run.cases if case.signal and case.finding), None)
    found = (
        [f"    found     {name(crash.finding)}  (on {name(crash.name)}, with sanitizers)"]
        if crash and crash is not run.failure
        else []
    )
    return "\n".join(
        [*_which_test(run.failure), *found, *also, *subtasks(run), summary(run), *message]
    )


def run_report(run: Run) -> str:
    return f"{first_failure(run, run.failure)}\n{ending(run)}" if run.failure else ending(run)


def reason(run: Run) -> str:
    if cause := run.cause:
        last = printable(cause.stderr).strip().rpartition("\n")[2]
        crash = f": {last[:80]}" if last and run.verdict == Verdict.RTE else ""
        other = "" if cause.verdict == run.verdict else f" ({cause.verdict})"
        return f"{name(cause.name)}{other}: {headline(cause)}{crash}"
    lines = printable(run.message).splitlines()
    return next((line for line in lines if "error" in line.lower()), "".join(lines[:1]))[:120]
