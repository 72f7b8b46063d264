"""What a page shows of a case or a run: a list of parts, which evidence.html lays out."""

from typing import NamedTuple

from judge.core.data import ELLIPSIS
from judge.core.model import Difference, Excerpt, Result, Run, Score, Verdict
from judge.report import account, amounts, text, visible
from judge.report.account import Spot
from judge.report.visible import printable

GAP = "⋮"
ENDS = 15  # Of a longer message or standard error, so many lines are shown at each end.
TRANSCRIPT_ENDS = 100
GUESSED_LINES = "which lines led to the failure is not known, and those shown are a guess"


class Line(NamedTuple):
    number: str
    text: str
    is_marked: bool = False
    spot: Spot | None = None  # In place of the text.


class Part(NamedTuple):
    """Either words, or labelled lines."""

    label: str
    words: str = ""
    lines: tuple[Line, ...] = ()
    note: str = ""
    is_file: bool = False


def size(count: int) -> str:
    for unit, scale in ("MiB", 1 << 20), ("KiB", 1 << 10):
        if count >= scale:
            return f"{count / scale:.1f} {unit}"
    return text.count(count, "byte")


def usage(run: Run, result: Result) -> str:
    seconds = run.limits.cpu_seconds
    mib = run.limits.memory_mib
    time = account.time_used(result, run.limits)
    if not account.was_waiting(result, run.limits):
        time += f" of {seconds:g} s"
    return f"{time}, {result.memory_mib:.0f} MiB of {mib:g}"


def _words(label: str, content: str | bytes, ends: int = ENDS) -> Part:
    lines = printable(content).splitlines()
    if len(lines) > 2 * ends + 1:
        middle = lines[ends:-ends]
        was_cut = ELLIPSIS.decode() in middle
        gap = f"{GAP} {'over ' if was_cut else ''}{len(middle)} lines left out"
        lines = [*lines[:ends], gap, *lines[-ends:]]
    return Part(label, "\n".join(lines))


def _file(label: str, excerpt: Excerpt, marked: range = range(0), spot: Spot | None = None) -> Part:
    """An excerpt has only the start of a long line, so `spot` stands in for the marked one."""
    lines = []
    last = 0
    for number, content in excerpt.lines:
        if number > last + 1:
            lines.append(Line(GAP, f"{text.count(number - last - 1, 'line')} left out"))
        shown = visible.line(content)
        is_marked = number in marked
        is_in_spot = spot and (content.endswith(ELLIPSIS) or shown == spot.text)
        lines.append(
            Line(str(number), shown, is_marked, spot if is_marked and is_in_spot else None)
        )
        last = number
    if marked.start > last or not lines:
        lines.append(Line("", "(end of output)" if lines else "(empty)", is_marked=bool(marked)))
    note = f"{text.count(excerpt.line_count, 'line')}, {size(excerpt.size)}"
    return Part(label, lines=tuple(lines), note=note, is_file=True)


def _input(result: Result, given: Excerpt) -> Part:
    test = result.test
    part = _file(
        "input", given, range(test.line, test.line + test.line_count) if test else range(0)
    )
    return part._replace(note=f"{part.note}; {GUESSED_LINES}") if given.is_guess else part


def _files(result: Result) -> list[Part]:
    if not result.excerpts:
        return []
    given, answer, output = result.excerpts
    parts = [_input(result, given)]
    if not answer or not output:
        return parts
    if not (at := result.difference or result.departure):
        return [*parts, _file("expected", answer), _file("printed", output)]
    expected, got = account.spots(at)
    parts.append(_file("expected", answer, range(at.expected_line, at.expected_line + 1), expected))
    parts.append(_file("printed", output, range(at.line, at.line + 1), got))
    return parts


def _difference(difference: Difference | None, note: str) -> Part:
    if not difference:
        return Part("")
    expected, got = account.spots(difference)
    lines = Line("expected", "", spot=expected), Line("printed", "", spot=got)
    return Part("difference", lines=lines, note=note)


def _test(result: Result) -> Part:
    if not (test := result.test):
        return Part("")
    note = f"{account.which_test(test)} of the input"
    label = "test of the first difference" if test.is_guess else "failing test"
    return Part(label, "\n".join(visible.lines(test.input)), note=note)


def parts(result: Result, *, with_hint: bool = True) -> list[Part]:
    """The hint names an option of the judge, which is of no use to a student."""
    stderr = _words("stderr", result.stderr)
    has_crashed = result.verdict == Verdict.RTE
    found = [
        _words("message", result.message),
        _words("cause", result.cause),
        *([stderr] if has_crashed else []),
        _difference(result.difference or result.departure, account.departure(result)),
        Part("hint", f"it would pass with {result.hint}" if result.hint and with_hint else ""),
        _words("sanitizer", result.finding),
        _test(result),
        *_files(result),
        _words("transcript", result.transcript, TRANSCRIPT_ENDS),
        *([] if has_crashed else [stderr]),
    ]
    return [part for part in found if part.words or part.lines]


def summary(run: Run) -> str:
    words = [f"{amounts.of_score(run.score)} points"] if run.score else []
    if not run.cases:
        return ", ".join([*words, "no case was run"])
    words.append(
        f"{text.passed(run)} of {text.count(len(run.cases) + run.unjudged, 'case')} passed"
    )
    words += [f"{run.unjudged} not run"] if run.unjudged else []
    seconds, mib = text.peaks(run)
    return ", ".join([*words, f"at most {seconds:.2f} s and {mib:.0f} MiB"])


def _subtask(run: Run, subtask: Score) -> str:
    verdict = account.subtask_verdict(run, subtask)
    return f"{verdict:<4}{text.name(subtask.name)}: {account.subtask_points(run, subtask)}"


def run_parts(run: Run) -> list[Part]:
    subtasks = [_subtask(run, each) for each in run.subtasks if run.cases]
    found = [Part("message", printable(run.message)), Part("subtasks", "\n".join(subtasks))]
    return [part for part in found if part.words]
