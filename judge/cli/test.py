"""judge test"""

import functools
import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.core.errors import InputError
from judge.core.files import write_text
from judge.core.model import Run, Verdict
from judge.execution.pool import Pool
from judge.judging import planning
from judge.judging.diagnosis.findings import with_diagnosis
from judge.judging.plan import Plan
from judge.judging.runner import Dispatch, Event, events
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.problems import loading
from judge.report import console, structured, text

# A report has a command for every failure, and finding an interpreter reads many folders.
_spec_for = functools.cache(pythons.spec_for)


@dataclass(frozen=True)
class Request:
    problem: str | None
    files: tuple[str, ...]
    settings: Settings
    as_json: bool
    junit: Path | None
    csv: Path | None
    html: Path | None

    def again(self, run: Run, name: str) -> str:
        """The command that repeats one case of a run, or with no `name`, all of it."""
        python = _spec_for(run.python) if run.python and self.settings.python else None
        words = [self.problem or run.problem, *([run.submission] if self.files else [])]
        if self.problem and loading.is_program(self.problem, self.settings.language):
            words = [run.submission]
        random = self.settings.random if name.startswith("random/") else None
        only = {"case": (glob.escape(name),), "random": random} if name else {}
        return options.command_line("test", words, [], self.settings, python=python, **only)

    def _show(self, event: Event) -> None:
        if isinstance(event, Run):
            console.say(text.ending(event))
        elif event.is_first_failure:
            again = self.again(event.run, event.result.name)
            console.say(text.first_failure(event.run, event.result, again))
        elif event.result.transcript or (
            event.result.stderr and event.result.verdict == Verdict.AC
        ):
            console.say("\n".join(text.failure(event.run, event.result)))

    def events(
        self, pool: Pool, plans: Sequence[Plan], dispatch: Dispatch | None = None
    ) -> Iterator[Event]:
        news = events(pool, plans, console.progress, dispatch)
        return (
            with_diagnosis(pool, plans[0], news) if len(plans) == 1 and plans[0].explains else news
        )

    def report(self, news: Iterable[Event]) -> list[Run]:
        folders, runs = [os.path.normpath(f) for f in self.files if os.path.isdir(f)], []
        for event in news:
            runs += [event] if isinstance(event, Run) else []
            if not self.as_json and not folders:
                self._show(event)
        if self.as_json:
            console.say(structured.as_json(runs))
        else:
            if folders:
                console.say(text.grid(runs))
            if matrix := text.matrix(runs):
                console.say("\n" + matrix)
        if self.junit:
            write_text(self.junit, structured.as_junit(runs))
        if self.csv:
            write_text(self.csv, structured.as_csv(runs, folders))
        if self.html:
            from judge.report import html

            write_text(self.html, html.runs_page(runs, self.again))
        return runs


@click.command()
@options.problem(required=False)
@click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE|FOLDER]...")
@options.shared()
@click.option("--watch", is_flag=True, help="Run again on every save, last failures first.")
@click.option("--cluster", metavar="ADDRESS|local", help="Run the cases on a Dask cluster.")
@options.as_json
@click.option("--junit", type=options.FILE, help="Write a JUnit XML report.")
@click.option("--csv", type=options.FILE, help="Write a gradebook.")
@click.option("--html", type=options.FILE, help="Write a report for the browser.")
def test(
    problem: str | None, files: tuple[str, ...], *, watch: bool, cluster: str | None, **chosen: Any
) -> int:
    """Judge programs, or a folder of them, on a problem's cases.

    With a FILE alone, its problem is found from its name or its folder. With no FILE, the
    problem's reference solution is judged; with nothing, every problem.
    """
    outputs = {key: chosen.pop(key) for key in ("as_json", "junit", "csv", "html")}
    request = Request(problem, files, Settings(**chosen), **outputs)
    options.check_writable(request.junit, request.csv, request.html)
    if watch and cluster:
        raise InputError("give only one of --watch and --cluster")
    if watch:
        from judge.cli.watch import keep_judging

        keep_judging(request)
    with request.settings.pool() as pool, ExitStack() as stack:
        plans, dispatch = planning.plans_for_test(pool, problem, files, request.settings), None
        if cluster:
            from judge.cluster.client import connect

            dispatch = stack.enter_context(connect(cluster, pool))
        return options.exit_status(request.report(request.events(pool, plans, dispatch)))
