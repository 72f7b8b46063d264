"""judge stress"""

from typing import Any

import click

from judge.cli import INTERRUPTED, options
from judge.report import console
from judge.report import stress as report
from judge.settings import Settings
from judge.stress import search


@click.command()
@options.problem_and_file
@click.option(
    "--generator", type=click.Path(), help="Prints an input for the seed in its argument."
)
@click.option(
    "--reference", type=click.Path(), help="A slow, sure solution that gives the answers."
)
@click.option(
    "--validator", type=click.Path(), help="Exits 0 or 42 on a legal input; shrinks further."
)
@click.option("--count", type=int, metavar="N", help="Stop searching after N cases.")
@click.option("--seconds", type=float, metavar="S", help="Stop searching after S s [default: 10].")
@click.option("--shrink-seconds", type=float, default=10, metavar="S", help="Budget [default: 10].")
@click.option("--save", is_flag=True, help="Add the failing case to the problem's regression/.")
@click.option("--warm/--cold", default=True, help="Fork Python cases, or start each anew.")
@options.shared(but=["random", "case", "warm"])
@options.as_json
def stress(words: tuple[str, ...], save: bool, as_json: bool, **chosen: Any) -> int:
    """Find an input that breaks a program, and shrink it."""
    problem, file = options.split(words)
    paths = {key: chosen.pop(key) for key in ("generator", "reference", "validator")}
    effort = search.Effort(chosen.pop("count"), chosen.pop("seconds"), chosen.pop("shrink_seconds"))
    settings, scripts = Settings(**chosen), search.Scripts(**paths)
    with options.pool_for(settings) as pool:
        outcome = search.stress(
            pool, problem, file, settings, scripts, effort, save, console.progress
        )
        flags = [word for key, path in paths.items() if path for word in (f"--{key}", path)]
        flags += ["--count", str(outcome.tried)] if effort.count or effort.seconds else []
        again = options.command_line(["stress", *words, *flags], settings, seed=outcome.seed)
        subject = "  ".join(words)
        console.say(report.as_json(outcome) if as_json else report.as_text(outcome, subject, again))
    if outcome.interrupted:
        return INTERRUPTED
    return options.status_of(outcome.failure.verdict) if outcome.failure else 0
