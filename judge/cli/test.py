"""judge test"""

from contextlib import ExitStack
from typing import Any

import click

from judge.cli import options
from judge.core.errors import InputError
from judge.judging.settings import Settings


@click.command()
@options.problem(required=False)
@click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE|FOLDER]...")
@options.shared()
@click.option("--save", is_flag=True, help="Shrink each first failure, and add it to regression/.")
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
    problem's own solution is judged; with nothing, the whole workspace.
    """
    outputs = {key: chosen.pop(key) for key in ("as_json", "junit", "csv", "html", "save")}
    settings = Settings(**chosen)
    options.check_writable(outputs["junit"], outputs["csv"], outputs["html"])
    if watch and (cluster or outputs["save"]):
        raise InputError(f"give only one of --watch and {'--cluster' if cluster else '--save'}")
    with settings.pool() as pool, ExitStack() as stack:
        if not settings.warm and not watch:
            pool.start_first_launcher()  # It starts while the rest of the judge is imported.
        from judge.cli.test_request import TestRequest

        request = TestRequest(problem, files, settings, **outputs)
        if watch:
            from judge.cli.watch import keep_judging

            keep_judging(request)
        plans = request.plans(pool)
        dispatch = None
        if cluster:
            from judge.cluster.client import connect

            dispatch = stack.enter_context(connect(cluster, pool))
        runs = request.report(request.events(pool, plans, dispatch))
        request.finish(pool, plans, runs)
        return options.exit_status(runs)
