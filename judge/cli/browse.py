"""judge list and judge show"""

import sys
from pathlib import Path

import click

from judge import data, formats
from judge.cli import WRONG_CALL, options
from judge.errors import InputError
from judge.formats import workspace
from judge.model import Problem
from judge.report import console, machine, text
from judge.report.visible import harmless


def _facts(problem: Problem) -> dict[str, object]:
    return {
        "id": problem.id,
        "title": problem.title,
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
def list_(as_json: bool) -> int:
    """List the problems of this workspace, and the bundled ones."""
    problems, status = [], 0
    for name in workspace.problems():
        try:
            problems.append(formats.load(name))
        except InputError as error:
            console.note(str(error), "error")
            status = WRONG_CALL
    if as_json:
        console.say(machine.document(problems=[_facts(problem) for problem in problems]))
        return status
    rows = [
        [
            text.name(p.id),
            text.name(p.title),
            str(len(p.cases)),
            _limits(p),
            "yes" if p.generator else "no",
        ]
        for p in problems
    ]
    console.say(console.table([["id", "title", "cases", "limits", "generator"], *rows]))
    return status


def show_document(path: Path) -> None:
    content = harmless(data.read_text(path))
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
def show(problem: str, editorial: bool, solution: bool) -> None:
    """Show a problem's statement, limits and samples."""
    found = formats.load(problem)
    if editorial or solution:
        path = found.editorial if editorial else found.reference and found.reference.path
        if not path or not path.is_file():
            raise InputError(
                f"{found.id} has no {'editorial' if editorial else 'one-file solution'}"
            )
        show_document(path)
        return
    if found.statement:
        show_document(found.statement)
    else:
        console.say(text.name(f"{found.title or found.id}  {found.url}".rstrip()))
    console.say(f"\nLimits: {_limits(found)}. {text.count(len(found.cases), 'case')}.")
    for case in filter(lambda case: case.is_sample, found.cases):
        for kind, content in ("input", case.input), ("answer", case.answer or b""):
            console.say(f"\n{text.name(case.name)} {kind}:")
            console.say(harmless(data.excerpt(content)).removesuffix("\n"))
