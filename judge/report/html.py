"""Self-contained pages. Jinja escapes the markup, and the script only ever sets text."""

import base64
import hashlib
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from judge.model import Result, Run, Verdict
from judge.report import text, visible
from judge.report.visible import harmless
from judge.verdict import OVERRUN

if TYPE_CHECKING:
    from judge.training.contest import Contest

TEMPLATES = Path(__file__).with_name("templates")
STDERR_CHARACTERS = 600
PLOT_STEPS = 150  # Times are rounded to this many heights, and equal points are drawn once.


def _render(template: str, **values: object) -> str:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (TEMPLATES / "report.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return jinja.get_template(template).render(values, script=script, digest=digest, text=text)


def _points(runs: Sequence[Run], accepted: bool) -> str:
    """An SVG path with a dot for each case, as high as its share of the limit."""
    points = {
        (
            index,
            round(PLOT_STEPS * (1 - min(case.cpu_seconds / run.limits.cpu_seconds / OVERRUN, 1))),
        )
        for run in runs
        for index, case in enumerate(run.cases)
        if (case.verdict == Verdict.AC) == accepted
    }
    return "".join(f"M{x + (0.4 if accepted else 0.6)} {y}h.001" for x, y in sorted(points))


def _details(runs: Sequence[Run]) -> dict[str, object]:
    """What a click shows. Texts are listed once, since many programs fail on one input."""
    strings: dict[str, int] = {}
    inputs: dict[bytes, str] = {}

    def fields(case: Result) -> list[float]:
        texts = [text.name(case.name), case.verdict.value]
        if case.verdict != Verdict.AC:
            if case.input not in inputs:
                inputs[case.input] = "\n".join(visible.lines(case.input))
            sides = (case.difference.expected, case.difference.got) if case.difference else ()
            texts += [harmless(case.message), *([visible.line(side) for side in sides] or ["", ""])]
            texts += [
                inputs[case.input],
                harmless(case.stderr[-STDERR_CHARACTERS:]),
                harmless(case.transcript),
            ]
        numbers = [round(case.cpu_seconds, 3), round(case.memory_mib, 1)]
        return numbers + [strings.setdefault(each, len(strings)) for each in texts]

    rows = [
        {"name": text.name(run.submission), "cases": list(map(fields, run.cases))} for run in runs
    ]
    return {"runs": rows, "strings": list(strings)}


def runs_page(runs: Sequence[Run]) -> str:
    sections = []
    for problem, group in groupby(enumerate(runs), key=lambda pair: pair[1].problem):
        rows = list(group)
        own = [run for _, run in rows]
        names = [text.name(case.name) for case in max(own, key=lambda run: len(run.cases)).cases]
        plot = {"passed": _points(own, True), "failed": _points(own, False)}
        sections.append(
            {"problem": problem, "rows": rows, "names": names, "limits": own[0].limits, **plot}
        )
    runtimes, matrix = text.matrix_of(runs)
    return _render(
        "runs.html",
        title=text.name(", ".join(dict.fromkeys(run.problem for run in runs))),
        accepted=sum(run.verdict == Verdict.AC for run in runs),
        total=len(runs),
        sections=sections,
        runtimes=runtimes,
        matrix=matrix,
        details=_details(runs),
        steps=PLOT_STEPS,
        limit_percent=100 * (1 - 1 / OVERRUN),
        harmless=harmless,
    )


def board_page(contest: "Contest") -> str:
    from judge.report import training

    return _render("board.html", title=training.state(contest), contest=contest, training=training)
