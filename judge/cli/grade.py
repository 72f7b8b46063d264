"""judge grade"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from judge.cli import REJECTED, options
from judge.core.errors import InputError
from judge.core.files import write_text
from judge.core.notes import note
from judge.grading.model import Gradebook
from judge.judging.settings import Settings
from judge.report import console

FOR_ONE_PROGRAM = ("language", "transcript", "fail_fast", "stderr", "debug")


def _is_zip(feedback: Path) -> bool:
    return feedback.suffix.lower() == ".zip" and not feedback.is_dir()


def _write_feedback(path: Path, book: Gradebook, export: Path, *, show_hidden: bool) -> None:
    from judge.report import feedback_files
    from judge.report.grade_pages import feedback_page

    pages = [(each, feedback_page(each, shows_hidden=show_hidden)) for each in book.students]
    if _is_zip(path):
        feedback_files.write_zip(path, pages)
    else:
        feedback_files.write_folder(path, pages, export)


@click.command()
@click.argument("export", type=click.Path(path_type=Path))
@click.argument(
    "names", nargs=-1, required=True, metavar="PROBLEM...", shell_complete=options.complete_problem
)
@options.as_json
@click.option("--csv", type=options.FILE, help="Write the marks as a spreadsheet.")
@click.option(
    "--gradebook", type=options.FILE, help="Write the totals for Moodle or Canvas to import."
)
@click.option("--html", type=options.FILE, help="Write a report for the browser.")
@click.option(
    "--feedback",
    type=click.Path(path_type=Path),
    metavar="DIR|FILE.zip",
    help="Write a page for each student. Moodle and Canvas take the zip in bulk.",
)
@click.option("--show-hidden", is_flag=True, help="Let those pages show what is in hidden cases.")
@click.option(
    "--starter", type=click.Path(path_type=Path), help="The code that every student was given."
)
@click.option("--cluster", metavar="ADDRESS|local", help="Run the cases on a Dask cluster.")
@options.one_python
@options.shared(but=(*FOR_ONE_PROGRAM, "python"))
def grade(
    export: Path,
    names: tuple[str, ...],
    *,
    as_json: bool,
    csv: Path | None,
    gradebook: Path | None,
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
    from judge.judging.diagnosis.findings import with_failing_tests
    from judge.judging.runner import events
    from judge.report import grades, site_gradebook

    settings = Settings(**chosen)
    outputs = list(filter(None, (csv, gradebook, html, feedback)))
    if show_hidden and not feedback:
        raise InputError("--show-hidden is about the students' pages; give --feedback DIR too")
    if any(path.resolve() == export.resolve() for path in outputs):
        raise InputError(f"{export} is the export; write the results somewhere else")
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("two of the results would go to the same file; give each its own")
    options.check_writable(csv, gradebook, html)
    feedback_zip = feedback if feedback and _is_zip(feedback) else None
    goes_to_site = bool(gradebook or feedback_zip)
    if feedback:
        options.check_writable(feedback_zip or feedback / "page.html")
    problems = marking.load_problems(names, settings)
    with tempfile.TemporaryDirectory(prefix="judge-class-") as folder, ExitStack() as stack:
        copies = Path(folder).resolve()
        work = read(export, problems, copies, console.progress, starter=starter, but=outputs)
        if goes_to_site and work.id_doubt:
            raise InputError(
                f"no file for {work.site} can be made of this export, since {work.id_doubt};"
                " --csv FILE and --feedback DIR give the marks and the pages by name"
            )
        if gradebook:
            site_gradebook.check_can_import(work.site, [each.student for each in work.entrants])
        pool = stack.enter_context(settings.pool())
        dispatch = None
        plans = marking.plans(pool, work, problems, settings, [export, copies, *outputs])
        if cluster:
            from judge.cluster.client import connect

            dispatch = stack.enter_context(connect(cluster, pool))
        news = events(pool, plans, console.progress, dispatch)
        if html or feedback:
            news = with_failing_tests(pool, plans, news)
        book = marking.gradebook(work, problems, news)
    console.say(grades.as_json(book) if as_json else grades.as_text(book))
    if csv:
        write_text(csv, grades.as_csv(book))
    if gradebook:
        write_text(gradebook, site_gradebook.as_site_gradebook(book))
    if html:
        from judge.report.grade_pages import class_page

        write_text(html, class_page(book))
    if feedback:
        _write_feedback(feedback, book, export, show_hidden=show_hidden)
    if goes_to_site and book.site == "Moodle":
        note(site_gradebook.moodle_steps(gradebook, feedback_zip))
    is_missing = any(not mark.run for column in book.columns for mark in column)
    return max(options.exit_status(book.runs), REJECTED if is_missing else 0)
