"""Runs as programs read them: JSON, JUnit XML and CSV."""

import io
from collections.abc import Sequence

import click

from judge.model import Result, Run, Verdict
from judge.report import text
from judge.report.visible import harmless

SCHEMA = 1


def document(**fields: object) -> str:
    import json

    return json.dumps({"schema": SCHEMA, **fields})


def case_fields(case: Result) -> dict[str, object]:
    return {
        "name": case.name,
        "verdict": case.verdict,
        "cpu_seconds": round(case.cpu_seconds, 4),
        "wall_seconds": round(case.wall_seconds, 4),
        "memory_mib": round(case.memory_mib, 2),
        "message": case.message,
    }


def run_fields(run: Run) -> dict[str, object]:
    return {
        "problem": run.problem,
        "submission": run.submission,
        "runtime": run.runtime,
        "verdict": run.verdict,
        "message": run.message,
        "time_limit": run.limits.cpu_seconds,
        "memory_limit": run.limits.memory_mib,
        "cases": [case_fields(case) for case in run.cases],
    }


def as_json(runs: Sequence[Run]) -> str:
    return document(runs=[run_fields(run) for run in runs])


def as_junit(runs: Sequence[Run]) -> str:
    """A suite for each run. JE is an error, and any other rejection a failure."""
    from xml.etree import ElementTree

    def count(element: ElementTree.Element) -> None:
        for key, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            element.set(key, str(len(element.findall(".//" + tag))))

    root = ElementTree.Element("testsuites")
    for run in runs:
        title = text.name(f"{run.problem} {run.submission} ({run.runtime})")
        suite = ElementTree.SubElement(root, "testsuite", name=title)
        for case in run.cases or [Result("build", run.verdict, message=run.message)]:
            names = {"name": text.name(case.name), "classname": title}
            test = ElementTree.SubElement(suite, "testcase", names, time=f"{case.wall_seconds:.4f}")
            if case.verdict != Verdict.AC:
                tag = "error" if case.verdict == Verdict.JE else "failure"
                message = f"{case.verdict}: {text.headline(case)}"
                detail = ElementTree.SubElement(test, tag, type=case.verdict.value, message=message)
                detail.text = click.unstyle("\n".join(text.failure(run, case)))
        count(suite)
    count(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=False) + "\n"


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    cell = harmless(cell, keep="")
    return "'" + cell if cell.lstrip()[:1] in tuple("=+-@＝＋－＠") else cell  # noqa: RUF001


def as_csv(runs: Sequence[Run], folders: Sequence[str] = ()) -> str:
    """A gradebook: a row for each run, a column for each case. Names lose their `folders`."""
    import csv

    names = list(dict.fromkeys(case.name for run in runs for case in run.cases))
    out = io.StringIO()
    writer = csv.writer(out)
    head = "submission problem runtime verdict passed total cpu_seconds memory_mib".split()
    writer.writerow(head + [_as_text(name) for name in names])
    for run in runs:
        verdicts, (seconds, mib) = {case.name: case.verdict for case in run.cases}, text.peaks(run)
        own = run.submission.removeprefix(folders[0] + "/") if len(folders) == 1 else run.submission
        total = len(run.cases) or max(len(r.cases) for r in runs if r.problem == run.problem)
        row = [
            *map(_as_text, (own, run.problem, run.runtime, run.verdict)),
            text.passed(run),
            total,
        ]
        writer.writerow(
            [*row, f"{seconds:.3f}", f"{mib:.1f}", *(verdicts.get(n, "") for n in names)]
        )
    return out.getvalue()
