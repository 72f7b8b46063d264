"""What a page shows of a case or a run: a list of parts, which evidence.html lays out."""

from typing import NamedTuple

from judge.core.model import Difference, Excerpt, Result, Run, Verdict
from judge.report import amounts, text, visible
from judge.report.visible import printable

GAP = "⋮"


class Line(NamedTuple):
    number: str
    text: str
    is_marked: bool = False


class Part(NamedTuple):
    """Either words, or the numbered lines of a file."""

    label: str
    words: str = ""
    lines: tuple[Line, ...] = ()
    note: str = ""


def size(count: int) -> str:
    for unit, scale in ("MiB", 1 << 20), ("KiB", 1 << 10):
        if count >= scale:
            return f"{count / scale:.1f} {unit}"
    return text.count(count, "byte")


def usage(run: Run, result: Result) -> str:
    seconds, mib = run.limits.cpu_seconds, run.limits.memory_mib
    return f"{result.cpu_seconds:.2f} s of {seconds:g} s, {result.memory_mib:.0f} MiB of {mib:g}"


def _file(label: str, excerpt: Excerpt, marked: int = 0) -> Part:
    lines, last = [], 0
    for number, content in excerpt.lines:
        if number > last + 1:
            lines.append(Line(GAP, ""))
        lines.append(Line(str(number), visible.line(content), is_marked=number == marked))
        last = number
    if marked > last or not lines:
        lines.append(Line("", "(end of output)" if lines else "(empty)", is_marked=marked > 0))
    note = f"{text.count(excerpt.line_count, 'line')}, {size(excerpt.size)}"
    return Part(label, lines=tuple(lines), note=note)


def _files(result: Result) -> list[Part]:
    if not result.excerpts:
        return []
    (given, answer, output), at = result.excerpts, result.difference
    parts = [_file("input", given, result.test.line if result.test else 0)]
    if answer and output:
        parts.append(_file("expected", answer, at.expected_line if at else 0))
        parts.append(_file("printed", output, at.line if at else 0))
    return parts


def _difference(difference: Difference) -> str:
    """It may lie far into a line, of which an excerpt has only the start."""
    expected, got = visible.line(difference.expected), visible.line(difference.got)
    return f"expected  {expected}\nprinted   {got}"


def _test(result: Result) -> Part:
    if not (test := result.test):
        return Part("")
    note = f"test {test.number} of {test.of}, from line {test.line} of the input"
    if test.depends_on_earlier:
        note += "; by itself it gives another result"
    return Part("failing test", "\n".join(visible.lines(test.input)), note=note)


def parts(result: Result) -> list[Part]:
    stderr, has_crashed = Part("stderr", printable(result.stderr)), result.verdict == Verdict.RTE
    found = [
        Part("message", printable(result.message)),
        *([stderr] if has_crashed else []),
        Part("difference", _difference(result.difference) if result.difference else ""),
        Part("hint", f"it would pass with {result.hint}" if result.hint else ""),
        Part("sanitizer", printable(result.finding)),
        _test(result),
        *_files(result),
        Part("transcript", printable(result.transcript)),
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


def run_parts(run: Run) -> list[Part]:
    subtasks = [
        f"{each.verdict:<4}{text.name(each.name)}: {amounts.of_score(each)}"
        + (" (an earlier failure cost it)" if each.is_skipped else "")
        for each in (run.subtasks if run.cases else ())
    ]
    found = [Part("message", printable(run.message)), Part("subtasks", "\n".join(subtasks))]
    return [part for part in found if part.words]
