"""judge grade"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from judge.cli import REJECTED, options
from judge.core.errors import InputError
from judge.core.files import write_files, write_text
from judge.judging.settings import Settings
from judge.report import console

FOR_ONE_PROGRAM = ("language", "transcript", "fail_fast", "stderr", "debug")


@click.command()
@click.argument("export", type=click.Path(path_type=Path))
@click.argument(
    "names", nargs=-1, required=True, metavar="PROBLEM...", shell_complete=options.complete_problem
)
@options.as_json
@click.option("--csv", type=options.FILE, help="Write a gradebook.")
@click.option("--html", type=options.FILE, help="Write a report for the browser.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a page for each student.",
)
@click.option("--show-hidden", is_flag=True, help="Let those pages show what is in hidden cases.")
@click.option(
    "--starter", type=click.Path(path_type=Path), help="The code that every student was given."
)
@click.option("--cluster", metavar="ADDRESS|local", help="Run the cases on a Dask cluster.")
@options.shared(but=FOR_ONE_PROGRAM)
def grade(
    export: Path,
    names: tuple[str, ...],
    *,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
    feedback: Path | None,
    show_hidden: bool,
    starter: Path | None,
    cluster: str | None,
    **chosen: Any,
) -> int:
    """Mark a class's work on some problems, with a row for each student.

    EXPORT is the zip or folder from Moodle, Canvas, Blackboard or GitHub Classroom, or has a folder
    for each student. Files are matched to problems by name; the others are listed, and not judged.
    """
    from judge.grading import marking
    from judge.grading.export import read
    from judge.grading.model import without_hidden_cases
    from judge.judging.runner import events
    from judge.report import grades

    settings, outputs = Settings(**chosen), list(filter(None, (csv, html, feedback)))
    if show_hidden and not feedback:
        raise InputError("--show-hidden is about the students' pages; give --feedback DIR too")
    if any(path.resolve() == export.resolve() for path in outputs):
        raise InputError(f"{export} is the export; write the results somewhere else")
    options.check_writable(csv, html, feedback and feedback / "page.html")
    problems = marking.load_problems(names, settings)
    with tempfile.TemporaryDirectory(prefix="judge-class-") as folder, ExitStack() as stack:
        copies = Path(folder).resolve()
        work = read(export, problems, copies, console.progress, starter=starter, but=outputs)
        pool, dispatch = stack.enter_context(settings.pool()), None
        plans = marking.plans(pool, work, problems, settings, [export, copies, *outputs])
        if cluster:
            from judge.cluster.client import connect

            dispatch = stack.enter_context(connect(cluster, pool))
        book = marking.gradebook(work, problems, events(pool, plans, console.progress, dispatch))
    console.say(grades.as_json(book) if as_json else grades.as_text(book))
    if csv:
        write_text(csv, grades.as_csv(book))
    if html:
        from judge.report.grade_pages import class_page

        write_text(html, class_page(book))
    if feedback:
        from judge.report.grade_pages import feedback_pages

        students = book.students if show_hidden else map(without_hidden_cases, book.students)
        pages = feedback_pages(students, shows_hidden=show_hidden)
        write_files({feedback / name: page.encode() for name, page in pages})
    is_missing = any(not mark.run for column in book.columns for mark in column)
    return max(options.exit_status(book.runs), REJECTED if is_missing else 0)
