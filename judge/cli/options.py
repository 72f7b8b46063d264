"""Options that several commands share, and the way from them to `Settings` and back."""

import shlex
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from judge.cli import JUDGE_FAILED, REJECTED, WRONG_CALL
from judge.errors import InputError
from judge.execution.pool import Pool
from judge.model import NO_ANSWER, Run, Verdict
from judge.report import console
from judge.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
OPTIONS: dict[str, dict[str, Any]] = {
    "python": {"metavar": "LIST", "help": "Interpreters: 3.8,3.13,pypy3, all, or a path."},
    "language": {"metavar": "ID", "help": "The language, where the extension misleads."},
    "random": {"type": int, "metavar": "N", "help": "Generated cases to add [default: 20]."},
    "seed": {"type": int, "metavar": "S", "help": "The seed of the generated cases."},
    "case": {"multiple": True, "metavar": "GLOB", "help": "Only the cases that match."},
    "jobs": {"type": int, "metavar": "N", "help": "Cases at once [default: one for each core]."},
    "time_limit": {"type": float, "metavar": "SECONDS", "help": "CPU time for one case."},
    "memory_limit": {"type": float, "metavar": "MIB", "help": "Peak resident memory."},
    "output_limit": {"type": float, "metavar": "MIB", "help": "Size of the output."},
    "compare": {"metavar": "MODE", "help": "exact, lines, tokens or float:EPS."},
    "checker": {"type": click.Path(), "help": "A program that judges the output."},
    "interactor": {"type": click.Path(), "help": "A program that talks to the submission."},
    "checker_style": {
        "type": click.Choice(["auto", "kattis", "testlib"]),
        "default": "auto",
        "help": "How the checker or interactor is called.",
    },
    "transcript": {"is_flag": True, "help": "Show what the interactor and the submission said."},
    "raw": {"is_flag": True, "help": "Keep the cases' bytes: CRLF, BOM and all."},
    "sandbox": {
        "type": click.Choice(["auto", "require", "off"]),
        "default": "auto",
        "help": "Confine programs as far as possible, fully or not at all.",
    },
    "warm": {"is_flag": True, "help": "Fork each Python case from a running interpreter."},
}
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def shared(*names: str, but: Iterable[str] = ()) -> Callable[[F], F]:
    """Add the named options of `Settings`, or all but some."""

    def decorate(function: F) -> F:
        for name in reversed(names or [name for name in OPTIONS if name not in but]):
            flags = ["-j", "--jobs"] if name == "jobs" else [_flag(name)]
            function = click.option(*flags, **OPTIONS[name])(function)
        return function

    return decorate


def complete_problem(
    context: click.Context, _: click.Parameter, start: str
) -> list[CompletionItem]:
    from judge.formats import workspace

    ids = [CompletionItem(name) for name in workspace.problems() if name.startswith(start)]
    return ids or [CompletionItem(start, type="file")]


def problem(required: bool = True) -> Callable[[F], F]:
    return click.argument("problem", required=required, shell_complete=complete_problem)


def problem_and_file(function: F) -> F:
    decorate = click.argument(
        "words", nargs=-1, metavar="[PROBLEM] FILE", shell_complete=complete_problem
    )
    return decorate(function)


def split(words: tuple[str, ...]) -> tuple[str | None, str]:
    if not 1 <= len(words) <= 2:
        raise InputError(f"expected [PROBLEM] FILE, and got {len(words)} arguments")
    return words[0] if words[1:] else None, words[-1]


def pool_for(settings: Settings) -> Pool:
    return Pool(settings.jobs, settings.sandbox, console.note)


def command_line(words: Iterable[str | Path], settings: Settings, **changes: Any) -> str:
    """The command that repeats a run."""
    parts, settings = (
        ["judge", *map(str, words)],
        replace(settings, jobs=None, warm=False, **changes),
    )
    for field in fields(settings):
        if (value := getattr(settings, field.name)) is True:
            parts.append(_flag(field.name))
        elif value != field.default:
            for each in value if isinstance(value, tuple) else [value]:
                parts += [_flag(field.name), f"{each:g}" if isinstance(each, float) else str(each)]
    return shlex.join(parts)


def status_of(verdict: str) -> int:
    return {"AC": 0, "JE": JUDGE_FAILED}.get(verdict, REJECTED)


def exit_status(runs: Iterable[Run]) -> int:
    verdicts = [(case.verdict, case.message) for run in runs for case in run.cases or [run]]
    faults = {message for verdict, message in verdicts if verdict == Verdict.JE}
    if faults:
        return WRONG_CALL if faults == {NO_ANSWER} else JUDGE_FAILED
    return REJECTED if any(verdict != Verdict.AC for verdict, _ in verdicts) else 0


def check_writable(*paths: Path | None) -> None:
    """Find out before the work, and not after it."""
    for path in filter(None, paths):
        existed = path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a").close()
        if not existed:
            path.unlink()
