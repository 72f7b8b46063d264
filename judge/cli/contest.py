"""judge contest"""

from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.browse import show_document
from judge.errors import InputError
from judge.model import Run
from judge.report import console, machine, text, training
from judge.report import stress as stress_report
from judge.report.visible import harmless
from judge.settings import Settings
from judge.training import contest as contests
from judge.training import judging
from judge.training.scoring import PENDING

NUMBER = click.IntRange(1, 10**9)
which = click.option("--contest", "number", type=NUMBER, metavar="N", help="An earlier contest.")


@click.group()
def contest() -> None:
    """Practise under contest conditions, alone or in a group."""


@contest.command()
@click.argument(
    "problems",
    nargs=-1,
    required=True,
    metavar="PROBLEM...",
    shell_complete=options.complete_problem,
)
@click.option("--minutes", type=float, required=True, metavar="N", help="How long it lasts.")
@click.option(
    "--penalty",
    type=click.IntRange(0, 10**6),
    default=20,
    metavar="N",
    help="Minutes for a rejection [default: 20].",
)
@click.option(
    "--name", "--as", "names", multiple=True, help="A participant; with none, anyone may join."
)
def start(problems: tuple[str, ...], minutes: float, penalty: int, names: tuple[str, ...]) -> None:
    """Start the clock. A folder of packages stands for each of them."""
    with options.pool_for(Settings()) as pool:
        started = contests.start(pool, problems, minutes, penalty, names)
    console.say(training.state(started))
    console.say(
        console.table(
            [[e.label, text.name(e.name), f"{e.time_limit:g} s"] for e in started.entries]
        )
    )
    console.say("next: judge show PROBLEM, then judge contest submit PROBLEM FILE")


def _as_in_a_contest(run: Run) -> list[str]:
    """`run` holds only the samples."""
    lines = text.failure(run, run.failure) if run.failure else []
    head = [console.painted(run.verdict), text.name(run.problem), text.name(run.submission)]
    samples = [f"samples passed: {text.passed(run)}"] if run.cases else []
    lines.append("  ".join([*head, run.runtime, *samples]))
    return lines + [f"    {line}" for line in harmless(run.message).splitlines()]


@contest.command()
@options.problem()
@click.argument("file", type=click.Path())
@click.option("--name", "--as", "name", help="Who submits [default: your login].")
@options.shared("python", "language")
@options.as_json
def submit(problem: str, file: str, name: str | None, as_json: bool, **chosen: Any) -> int:
    """Submit a file; only its verdict and the samples are shown."""
    settings = Settings(**chosen)
    with judging.judging_lock(shared=True), options.pool_for(settings) as pool:
        running, attempt = contests.submit(problem, file, name, settings)
        run = judging.judge_attempt(pool, running, attempt)
    if as_json:
        console.say(
            machine.document(
                attempt=attempt.id, verdict=run.verdict, runs=[machine.run_fields(run)]
            )
        )
    else:
        console.say("\n".join([*_as_in_a_contest(run), training.state(running)]))
    return options.status_of(run.verdict)


def _caught_up(number: int | None) -> contests.Contest:
    with options.pool_for(Settings()) as pool:
        return judging.caught_up(pool, number)


@contest.command()
@which
@options.as_json
@click.option("--html", type=options.FILE, help="Write the board as a page.")
def board(number: int | None, as_json: bool, html: Path | None) -> None:
    """Show the standings, by the ICPC rules."""
    options.check_writable(html)
    current = _caught_up(number)
    console.say(training.board_json(current) if as_json else training.board(current))
    if html:
        from judge.report.html import board_page

        html.write_text(board_page(current), "utf-8")


@contest.command()
def end() -> None:
    """Stop the clock, and show the final standings."""
    console.say(training.board(_caught_up(contests.end().id)))
    console.say("next: judge contest review")


@contest.command()
@which
@click.option("--name", "--as", "name", help="Only this participant's attempts.")
def review(number: int | None, name: str | None) -> None:
    """After the end: why each attempt failed, and the editorials."""
    past = _caught_up(number)
    if past.seconds_left:
        raise InputError("the contest is still running; `judge contest end` ends it")
    failed = [
        a for a in past.attempts if a.verdict not in ("AC", *PENDING) and name in (None, a.name)
    ]
    with options.pool_for(Settings()) as pool:
        for entry in past.entries:
            console.say(text.name(f"== {entry.label}  {entry.name}") + "\n")
            try:
                editorial = entry.load().editorial
            except InputError as error:
                console.note(f"{entry.name} cannot be reviewed: {error}")
                continue
            for attempt in (each for each in failed if each.label == entry.label):
                when = training.clock(attempt.time - past.starts)
                console.say(
                    text.name(
                        f"attempt {attempt.id} by {attempt.name} at {when}: {attempt.verdict}"
                    )
                )
                run, shrunk = judging.review(pool, past, attempt, console.progress)
                console.say(
                    "\n".join(text.failure(run, run.failure))
                    if run.failure
                    else text.run_report(run)
                )
                if shrunk:
                    console.say(
                        "\n".join(stress_report.failure_lines(shrunk, "shrunk", run.runtime))
                    )
                console.say()
            if editorial:
                show_document(editorial)
                console.say()
