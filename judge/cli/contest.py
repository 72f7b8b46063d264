"""judge contest"""

from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.problems import show_document
from judge.core.errors import InputError
from judge.core.files import write_text
from judge.core.model import Run, Verdict
from judge.execution.pool import Pool
from judge.judging.settings import Settings
from judge.problems.formats.contest_files import MAX_PENALTY
from judge.report import console, structured, text, training
from judge.report import stress as stress_report
from judge.report.visible import printable
from judge.training import contest as contests
from judge.training import judging, starting
from judge.training.attempts import Attempt
from judge.training.listing import list_contests
from judge.training.points import Points
from judge.training.scoring import PENDING

UPSOLVE = "; this is an upsolve, and the board does not change"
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
@click.option(
    "--minutes", type=float, metavar="N", help="How long it lasts [default: as contest.yaml says]."
)
@click.option(
    "--scoring",
    type=click.Choice(["icpc", "ioi"], case_sensitive=False),
    help="By problems solved, or by points [default: ioi if a problem has points].",
)
@click.option(
    "--penalty",
    type=click.IntRange(0, MAX_PENALTY),
    metavar="N",
    help="Minutes for a rejection, with ICPC scoring [default: as contest.yaml says, or 20].",
)
@click.option(
    "--name", "--as", "names", multiple=True, help="A participant; with none, anyone may join."
)
@options.one_python
@click.option("--skip-broken", is_flag=True, help="Leave out the problems that cannot be judged.")
def start(problems: tuple[str, ...], **chosen: Any) -> None:
    """Start the clock.

    A folder of packages stands for each of them, and so does one that `judge listen` made.
    """
    with Pool() as pool:
        started = starting.start(pool, problems, starting.Choices(**chosen), console.progress)
    console.say(f"{training.state(started)}, {started.scoring.upper()} scoring")
    console.say(training.entries(started))
    label = text.name(started.entries[0].label)
    console.say(
        f"next: judge show {label}, judge test {label} FILE, judge contest submit {label} FILE"
    )


def _as_in_a_contest(run: Run, points: Points | None, best: Points | None) -> list[str]:
    """`run` holds only the samples."""
    lines = text.failure(run, run.failure) if run.failure else []
    head = [console.coloured(run.verdict), text.name(run.problem), text.name(run.submission)]
    earned = [f"{training.out_of(points)} points"] if points else []
    samples = [f"samples passed: {text.passed(run)}"] if run.cases else []
    lines.append("  ".join([*head, run.runtime, *earned, *samples]))
    lines += [f"    {line}" for line in printable(run.message).splitlines()]
    lines += training.subtasks(points, best)
    return lines + ([f"Your score on this problem: {training.out_of(best)}"] if best else [])


@contest.command()
@options.problem_and_file
@which
@click.option("--name", "--as", "name", help="Who submits [default: your login].")
@options.one_python
@options.shared("language")
@options.as_json
def submit(
    words: tuple[str, ...], number: int | None, name: str | None, *, as_json: bool, **chosen: Any
) -> int:
    """Submit a file; only its verdict, its points and the samples are shown.

    After the end it is an upsolve, which the history shows and the board does not.
    """
    settings = Settings(**chosen)
    with judging.judging_lock(shared=True), settings.pool() as pool:
        running, attempt = contests.submit(number, *options.split(words), name, settings)
        run = judging.judge_attempt(pool, running, attempt)
    running = contests.get(running.id)
    points = next(each.points for each in running.attempts if each.id == attempt.id)
    best = running.best_by(attempt)
    if as_json:
        fields = training.points_fields(points)
        fields |= {"best": training.points_fields(best)} if best else {}
        runs = [structured.run_fields(run)]
        head = {"attempt": attempt.id, "verdict": run.verdict, "upsolve": attempt.is_upsolve}
        console.say(structured.document(**head, **fields, runs=runs))
    else:
        state = training.state(running) + (UPSOLVE if attempt.is_upsolve else "")
        console.say("\n".join([*_as_in_a_contest(run, points, best), state]))
    return options.status_of(run.verdict)


def _caught_up(number: int | None) -> contests.Contest:
    with Pool() as pool:
        return judging.caught_up(pool, number)


@contest.command()
@which
@options.as_json
@click.option("--html", type=options.FILE, help="Write the board as a page.")
def board(number: int | None, *, as_json: bool, html: Path | None) -> None:
    """Show the standings."""
    options.check_writable(html)
    current = _caught_up(number)
    console.say(training.board_json(current) if as_json else training.board(current))
    if html:
        from judge.report.html import board_page

        write_text(html, board_page(current))


@contest.command("list")
@click.option("--name", "--as", "name", help="Count only this participant's attempts.")
@options.as_json
def list_(name: str | None, *, as_json: bool) -> None:
    """Show each contest, with what was solved, upsolved and left."""
    listed = list_contests(name)
    console.say(training.contests_json(listed) if as_json else training.contests(listed))


@contest.command()
def end() -> None:
    """Stop the clock, and show the final standings."""
    console.say(training.board(_caught_up(contests.end().id)))
    console.say("next: judge contest review")


def _review_attempt(pool: Pool, past: contests.Contest, attempt: Attempt) -> None:
    clock = training.clock(attempt.time - past.starts)
    when = "after the end" if attempt.is_upsolve else f"at {clock}"
    head = f"attempt {attempt.id} by {attempt.name} {when}: {attempt.verdict}"
    earned = f", {training.out_of(attempt.points)} points" if attempt.points else ""
    console.say("\n".join([text.name(head + earned), *training.subtasks(attempt.points)]))
    run, shrunk = judging.review(pool, past, attempt, console.progress)
    failures = [case for case in run.cases if case.verdict != Verdict.AC]
    lines = text.failure(run, failures[0]) if failures else [text.run_report(run)]
    lines += stress_report.failure_lines(shrunk, "shrunk", run.runtime) if shrunk else []
    lines += [line for case in failures[1:] for line in text.failure(run, case)]
    console.say("\n".join(lines) + "\n")


@contest.command()
@which
@click.option("--name", "--as", "name", help="Only this participant's attempts.")
def review(number: int | None, name: str | None) -> None:
    """After the end: why each attempt failed, and the editorials."""
    past = _caught_up(number)
    if past.seconds_left:
        raise InputError("the contest is still running; `judge contest end` ends it")
    failed: dict[str | None, list[Attempt]] = {}
    for attempt in past.attempts:
        if attempt.verdict not in ("AC", *PENDING) and name in (None, attempt.name):
            failed.setdefault(attempt.label, []).append(attempt)
    rows = [row for row in past.rows if name in (None, row.name)]
    with Pool() as pool:
        for index, entry in enumerate(past.entries):
            console.say(text.name(f"== {entry.label}  {entry.name}") + "\n")
            try:
                problem = entry.load()
            except InputError as error:
                console.note(f"{entry.name} cannot be reviewed: {error}")
                continue
            for row in rows:
                if points := row.problems[index].points:
                    console.say(text.name(f"{row.name}: {training.out_of(points)} points") + "\n")
            for attempt in failed.get(entry.label, ()):
                _review_attempt(pool, past, attempt)
            if editorial := problem.about.editorial:
                show_document(editorial, problem)
                console.say()
