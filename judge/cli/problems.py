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
from judge.problems.statement import statement_files
from judge.report import console, structured, text
from judge.report.visible import printable
from judge.training.finder import ContestFinder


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


def _text_of(path: Path, problem: Problem) -> str:
    source = data.read_text(path)
    if path.suffix == ".tex":
        source = statement_files.with_inputs(source, path.parent)
    source = statement_files.with_constants(source, problem)
    if path.suffix not in (".tex", ".html"):
        return source
    from judge.statements.markup.readable import readable_text

    try:
        return readable_text(source, path.suffix)
    except InputError as error:
        console.note(f"{path.name} is shown as it is: {error}")
        return source


def show_document(path: Path, problem: Problem) -> None:
    if path.suffix == ".pdf":
        console.say(f"see {text.short(path)}")
        return
    content = printable(_text_of(path, problem))
    if sys.stdout.isatty() and path.suffix == ".md":
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(content))
    else:
        console.say(content.rstrip("\n"))


def _show_statement(problem: Problem) -> None:
    """LaTeX often leaves the title to problem.yaml."""
    path = statement_files.find_statement(problem) or statement_files.find_pdf(problem)
    if not path or path.suffix != ".md":
        about = problem.about
        console.say(text.name(f"{about.title or problem.id}  {about.url}".rstrip()))
    if path:
        show_document(path, problem)


def _show_samples(problem: Problem) -> None:
    samples = [case for case in problem.cases if case.is_sample]
    with Pool() as pool:
        samples = complete_cases(pool, problem, samples)
    for case in samples:
        for kind, content in ("input", case.input), ("answer", case.answer or b""):
            console.say(f"\n{text.name(case.name)} {kind}:")
            console.say(printable(data.excerpt(content)).removesuffix("\n"))


@click.command()
@options.problem()
@click.option("--editorial", is_flag=True, help="Show how it is solved.")
@click.option("--solution", is_flag=True, help="Print the reference solution, ready to paste.")
def show(problem: str, *, editorial: bool, solution: bool) -> None:
    """Show a problem's statement, limits and samples.

    PROBLEM may be its label in the latest contest, or your source file.
    """
    found = ContestFinder(hides=False).named(problem)
    reference = found.programs.reference
    if editorial:
        if not found.about.editorial:
            raise InputError(f"{found.id} has no editorial")
        show_document(found.about.editorial, found)
    elif solution:
        if not reference or not reference.path.is_file():
            raise InputError(f"{found.id} has no one-file solution")
        console.say(printable(data.read_text(reference.path)).rstrip("\n"))
    else:
        _show_statement(found)
        console.say(f"\nLimits: {_limits(found)}. {text.count(len(found.cases), 'case')}.")
        _show_samples(found)
