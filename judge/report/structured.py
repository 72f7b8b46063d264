"""Runs as programs read them: JSON, JUnit XML and CSV."""

import io
from collections.abc import Sequence
from pathlib import Path

import click

from judge.core.model import Result, Run, Verdict
from judge.report import amounts, text
from judge.report.visible import PARTS_OF_SPELLING, as_spelt

SCHEMA = 1


def document(**fields: object) -> str:
    import json

    return json.dumps({"schema": SCHEMA, **fields})


def case_fields(case: Result) -> dict[str, object]:
    test = case.test if case.test and not case.test.is_guess else None
    remarks = {"hint": case.hint, "finding": case.finding, "cause": case.cause}
    return {
        "name": case.name,
        "verdict": case.verdict,
        "cpu_seconds": round(case.cpu_seconds, 4),
        "wall_seconds": round(case.wall_seconds, 4),
        "memory_mib": round(case.memory_mib, 2),
        "message": case.message,
        **{key: value for key, value in remarks.items() if value},
        **({"test": {"number": test.number, "of": test.of, "line": test.line}} if test else {}),
    }


def score_fields(run: Run) -> dict[str, object]:
    if not run.score:
        return {}
    groups = [
        {"name": s.name, "verdict": s.verdict, "score": s.points, "max_score": s.best}
        for s in run.subtasks
    ]
    return {"score": run.score.points, "max_score": run.score.best, "groups": groups}


def run_fields(run: Run) -> dict[str, object]:
    return {
        "problem": run.problem,
        "submission": run.submission,
        "runtime": run.runtime,
        "verdict": run.verdict,
        "message": run.message,
        "time_limit": run.limits.cpu_seconds,
        "memory_limit": run.limits.memory_mib,
        "unjudged": run.unjudged,
        **score_fields(run),
        "cases": [case_fields(case) for case in run.cases],
    }


def as_json(runs: Sequence[Run], saved: Sequence[Path | None] = ()) -> str:
    """`saved` has the input that was stored for each run, if failures were to be saved."""
    fields = list(map(run_fields, runs))
    for own, path in zip(fields, saved, strict=False):
        own["saved"] = path and str(path)
    return document(runs=fields)


def _class_name(run: Run) -> str:
    """Jenkins splits it into a package and a class at the last dot, so it has only one."""
    parts = run.problem, f"{run.submission} ({run.runtime})"
    return ".".join(text.name(part).replace(".", "_") for part in parts)


def as_junit(runs: Sequence[Run]) -> str:
    """A suite for each run. JE is an error, and any other rejection a failure."""
    from xml.etree import ElementTree

    def count(element: ElementTree.Element) -> None:
        for key, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            element.set(key, str(len(element.findall(".//" + tag))))
        seconds = sum(float(test.attrib["time"]) for test in element.iter("testcase"))
        element.set("time", f"{seconds:.4f}")

    root = ElementTree.Element("testsuites")
    for run in runs:
        title = text.name(f"{run.problem} {run.submission} ({run.runtime})")
        suite = ElementTree.SubElement(root, "testsuite", name=title)
        if run.score:
            properties = ElementTree.SubElement(suite, "properties")
            for key, score in ("score", run.score), *((s.name, s) for s in run.subtasks):
                value = f"{score.verdict} {amounts.exactly_of_score(score)}"
                ElementTree.SubElement(properties, "property", name=text.name(key), value=value)
        # Where a checker gave every case too few points, no case would show it.
        short = (
            [Result("score", run.verdict, message=amounts.exactly_of_score(run.score))]
            if run.score and run.cases and not run.failure and run.verdict != Verdict.AC
            else []
        )
        for case in [*run.cases, *short] or [Result("build", run.verdict, message=run.message)]:
            names = {"name": text.name(case.name), "classname": _class_name(run)}
            test = ElementTree.SubElement(suite, "testcase", names, time=f"{case.wall_seconds:.4f}")
            if case.verdict != Verdict.AC:
                tag = "error" if case.verdict == Verdict.JE else "failure"
                message = f"{case.verdict}: {text.headline(case)}"
                detail = ElementTree.SubElement(test, tag, type=case.verdict.value, message=message)
                detail.text = click.unstyle("\n".join(text.failure(run, case)))
        count(suite)
    count(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=False) + "\n"


def as_cell(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    cell = as_spelt(cell)
    first = cell.lstrip(PARTS_OF_SPELLING + " ")[:1]
    return "'" + cell if first in tuple("=+-@＝＋－＠") else cell  # noqa: RUF001


def as_csv(runs: Sequence[Run], folders: Sequence[str] = ()) -> str:
    """A gradebook: a row for each run, a column for each case. Names lose their `folders`."""
    import csv

    names = list(dict.fromkeys(case.name for run in runs for case in run.cases))
    out = io.StringIO()
    writer = csv.writer(out)
    head = "submission problem runtime verdict passed total cpu_seconds memory_mib".split()
    groups = list(dict.fromkeys(each.name for run in runs for each in run.subtasks))
    scored = ["score", "max_score", *groups] if any(run.score for run in runs) else []
    writer.writerow(head + [as_cell(name) for name in (*scored, *names)])
    for run in runs:
        verdicts = {case.name: case.verdict for case in run.cases}
        (seconds, mib) = text.peaks(run)
        own = run.submission.removeprefix(folders[0] + "/") if len(folders) == 1 else run.submission
        total = len(run.cases) + run.unjudged or max(
            len(r.cases) for r in runs if r.problem == run.problem
        )
        row = [
            *map(as_cell, (own, run.problem, run.runtime, run.verdict)),
            text.passed(run),
            total,
        ]
        earned = {each.name: each.points for each in run.subtasks}
        total_ = (run.score.points, run.score.best) if run.score else (None, None)
        points = [*total_, *map(earned.get, groups)] if scored else []
        shown = ["" if each is None else amounts.exact(each) for each in points]
        writer.writerow(
            [*row, f"{seconds:.3f}", f"{mib:.1f}", *shown, *(verdicts.get(n, "") for n in names)]
        )
    return out.getvalue()
