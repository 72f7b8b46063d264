"""judge list and judge show"""

import sys
from pathlib import Path

import click

from judge.cli import WRONG_CALL, options
from judge.core import data
from judge.core.errors import InputError
from judge.core.problem import Problem
from judge.execution.pool import Pool
from judge.judging.generated_cases import complete_cases
from judge.problems import finding
from judge.problems.formats import workspace
from judge.report import console, structured, text
from judge.report.visible import printable


def _facts(problem: Problem) -> dict[str, object]:
    return {
        "id": problem.id,
        "title": problem.about.title,
        "cases": len(problem.cases),
        "time_limit": None if problem.timing else problem.limits.cpu_seconds,
        "memory_limit": problem.limits.memory_mib,
        "generator": problem.generator is not None,
        "path": str(problem.root),
    }


def _limits(problem: Problem) -> str:
    seconds = "time from its solutions" if problem.timing else f"{problem.limits.cpu_seconds:g} s"
    return f"{seconds}, {problem.limits.memory_mib:g} MiB"


@click.command("list")
@options.as_json
def list_(*, as_json: bool) -> int:
    """List the problems of this workspace, and the bundled ones."""
    problems = []
    status = 0
    for name in workspace.problems():
        try:
            problems.append(finding.load(name))
        except InputError as error:
            console.note(str(error), "error")
            status = WRONG_CALL
    if as_json:
        console.say(structured.document(problems=[_facts(problem) for problem in problems]))
        return status
    rows = [
        [
            text.name(p.id),
            text.name(p.about.title),
            str(len(p.cases)),
            _limits(p),
            "yes" if p.generator else "no",
        ]
        for p in problems
    ]
    console.say(console.table([["id", "title", "cases", "limits", "generator"], *rows]))
    return status


def show_document(path: Path) -> None:
    content = printable(data.read_text(path))
    if sys.stdout.isatty() and path.suffix == ".md":
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(content))
    else:
        console.say(content.rstrip("\n"))


@click.command()
@options.problem()
@click.option("--editorial", is_flag=True, help="Show how it is solved.")
@click.option("--solution", is_flag=True, help="Print the reference solution, ready to paste.")
def show(problem: str, *, editorial: bool, solution: bool) -> None:
    """Show a problem's statement, limits and samples."""
    found = finding.load(problem)
    if editorial or solution:
        path = (
            found.about.editorial
            if editorial
            else (reference := found.programs.reference) and reference.path
        )
        if not path or not path.is_file():
            raise InputError(
                f"{found.id} has no {'editorial' if editorial else 'one-file solution'}"
            )
        show_document(path)
        return
    if found.about.statement:
        show_document(found.about.statement)
    else:
        console.say(text.name(f"{found.about.title or found.id}  {found.about.url}".rstrip()))
    console.say(f"\nLimits: {_limits(found)}. {text.count(len(found.cases), 'case')}.")
    samples = [case for case in found.cases if case.is_sample]
    with Pool() as pool:
        samples = complete_cases(pool, found, samples)
    for case in samples:
        for kind, content in ("input", case.input), ("answer", case.answer or b""):
            console.say(f"\n{text.name(case.name)} {kind}:")
            console.say(printable(data.excerpt(content)).removesuffix("\n"))
