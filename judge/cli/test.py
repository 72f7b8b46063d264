"""judge test"""

import glob
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from judge import suite
from judge.cli import options
from judge.errors import InputError
from judge.execution.pool import Pool
from judge.languages import pythons
from judge.model import Run
from judge.report import console, machine, text
from judge.runner import Dispatch, Plan, run_all
from judge.settings import Settings


@dataclass(frozen=True)
class Request:
    problem: str | None
    files: tuple[str, ...]
    settings: Settings
    as_json: bool
    junit: Path | None
    csv: Path | None
    html: Path | None

    def again(self, run: Run) -> str:
        if not run.failure:
            return ""
        name, python = run.failure.name, None
        if run.executable and self.settings.python:
            python = pythons.spec_for(run.runtime, run.executable)
        random = self.settings.random if name.startswith("random/") else None
        words = ["test", self.problem or run.problem, *([run.submission] if self.files else [])]
        changes = {"python": python, "case": (glob.escape(name),), "random": random}
        return options.command_line(words, self.settings, **changes)

    def judge(self, pool: Pool, plans: Sequence[Plan], dispatch: Dispatch | None) -> list[Run]:
        folders, runs = [os.path.normpath(f) for f in self.files if os.path.isdir(f)], []
        for run in run_all(pool, plans, console.progress, dispatch):
            runs.append(run)
            if not self.as_json and not folders:
                console.say(text.run_report(run, self.again(run)))
        if self.as_json:
            console.say(machine.as_json(runs))
        else:
            if folders:
                console.say(text.grid(runs))
            if matrix := text.matrix(runs):
                console.say("\n" + matrix)
        if self.junit:
            self.junit.write_text(machine.as_junit(runs), "utf-8")
        if self.csv:
            self.csv.write_text(machine.as_csv(runs, folders), "utf-8", newline="")
        if self.html:
            from judge.report import html

            self.html.write_text(html.runs_page(runs), "utf-8")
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
    problem: str | None, files: tuple[str, ...], watch: bool, cluster: str | None, **chosen: Any
) -> int:
    """Judge programs, or a folder of them, on a problem's cases.

    With no FILE, the problem's reference solution is judged; with no PROBLEM, every problem.
    """
    outputs = {key: chosen.pop(key) for key in ("as_json", "junit", "csv", "html")}
    request = Request(problem, files, Settings(**chosen), **outputs)
    options.check_writable(request.junit, request.csv, request.html)
    if watch and cluster:
        raise InputError("give only one of --watch and --cluster")
    if watch:
        from judge.cli.watch import keep_judging

        keep_judging(request)
    with options.pool_for(request.settings) as pool, ExitStack() as stack:
        plans, dispatch = suite.plan(pool, problem, files, request.settings), None
        if cluster:
            from judge.cluster.client import connect

            dispatch = stack.enter_context(connect(cluster, pool))
        return options.exit_status(request.judge(pool, plans, dispatch))
