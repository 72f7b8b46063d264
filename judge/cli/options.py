"""Options that several commands share, and the way from them to `Settings` and back."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from judge.cli import JUDGE_FAILED, REJECTED, WRONG_CALL
from judge.core import data
from judge.core.errors import InputError
from judge.core.model import MIB, Result, Run, Verdict
from judge.judging.settings import Settings, random_seed
from judge.report import console

MAX_INPUT_MIB = 256
F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)


def _adding_up(separator: str) -> dict[str, Any]:
    """Let an option whose value is a list be given several times."""
    return {
        "multiple": True,
        "callback": lambda _, __, values: separator.join(values) if values else None,
    }


def _seed(_: click.Context, __: click.Parameter, value: str | None) -> int | None:
    if value is None:
        return None
    if value == "random":
        seed = random_seed()
        console.note(f"the seed is {seed}; --seed {seed} gives the same cases again")
        return seed
    try:
        return int(value)
    except ValueError:
        raise click.BadParameter(f"{value!r} is neither a whole number nor `random`") from None


OPTIONS: dict[str, dict[str, Any]] = {
    "python": {
        "metavar": "LIST",
        "help": "Interpreters: 3.8,3.13,pypy3, all, or a path.",
        **_adding_up(","),
    },
    "language": {"metavar": "ID", "help": "The language, where the extension misleads."},
    "random": {"type": int, "metavar": "N", "help": "Generated cases to add [default: 20]."},
    "seed": {
        "metavar": "S|random",
        "help": "The seed of the generated cases, or a new one that is printed.",
        "callback": _seed,
    },
    "case": {"multiple": True, "metavar": "GLOB", "help": "Only the cases that match."},
    "jobs": {"type": int, "metavar": "N", "help": "Cases at once [default: one for each core]."},
    "time_limit": {"type": float, "metavar": "SECONDS", "help": "CPU time for one case."},
    "memory_limit": {"type": float, "metavar": "MIB", "help": "Peak resident memory."},
    "output_limit": {"type": float, "metavar": "MIB", "help": "Size of the output."},
    "compare": {"metavar": "MODE", "help": "exact, strict, lines, tokens or float:EPS."},
    "checker": {"type": click.Path(), "help": "A program that judges the output."},
    "interactor": {"type": click.Path(), "help": "A program that talks to the submission."},
    "checker_style": {
        "type": click.Choice(["auto", "kattis", "testlib", "cms"]),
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
    "fail_fast": {"is_flag": True, "help": "Stop each program at its first failing case."},
    "ignore_case": {"is_flag": True, "help": "Compare without regard to letter case."},
    "many_answers": {"is_flag": True, "help": "Several answers are right: compare what is fixed."},
    "stderr": {"is_flag": True, "help": "Show standard error for accepted cases too."},
    "debug": {
        "is_flag": True,
        "help": "Build with sanitizers and debug prints, under looser limits.",
    },
    "flags": {
        "metavar": "FLAGS",
        "help": "Further flags for the compiler, in quotes.",
        **_adding_up(" "),
    },
}
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
one_python = click.option(
    "--python",
    metavar="ONE",
    help="The interpreter: a version, pypy3 or a path.",
    **_adding_up(","),
)
statement = click.option(
    "--statement", metavar="FILE|URL|-", help="Read the input's bounds from it; - is for a paste."
)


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
    from judge.problems.formats import workspace

    ids = [CompletionItem(name) for name in workspace.problems() if name.startswith(start)]
    return ids or [CompletionItem(start, type="file")]


def problem(*, required: bool = True) -> Callable[[F], F]:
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


def _quoted(word: str) -> str:
    """`word` for a shell. What cannot be shown is spelled in the $'...' form of bash and zsh."""
    if word.isprintable():
        return shlex.quote(word)
    plain = (
        chr(b) if 32 <= b < 127 and b not in b"'\\" else f"\\x{b:02x}" for b in os.fsencode(word)
    )
    return f"$'{''.join(plain)}'"


def command_line(
    command: str, arguments: Sequence[str], flags: Sequence[str], settings: Settings, **changes: Any
) -> str:
    """The command that repeats a run."""
    flags = list(flags)
    settings = replace(settings, jobs=None, warm=False, fail_fast=False, **changes)
    for field in fields(settings):
        if (value := getattr(settings, field.name)) is True:
            flags.append(_flag(field.name))
        elif value != field.default:
            for each in value if isinstance(value, tuple) else [value]:
                shown = repr(each).removesuffix(".0") if isinstance(each, float) else str(each)
                flags += [_flag(field.name), shown]
    like_flags = any(word.startswith("-") for word in arguments)
    words = [*flags, "--", *arguments] if like_flags else [*arguments, *flags]
    return " ".join(map(_quoted, ["judge", command, *words]))


def search_command(words: Sequence[str], reference: str = "", *, has_own_reference: bool) -> str:
    """Return the `stress` command that looks for a wrong answer of this problem and file."""
    needs_option = reference or not has_own_reference
    flags = ["--reference", reference or "FILE"] if needs_option else []
    return command_line("stress", words, flags, Settings())


def status_of(verdict: str) -> int:
    return {"AC": 0, "JE": JUDGE_FAILED}.get(verdict, REJECTED)


def exit_status(runs: Iterable[Run]) -> int:
    runs = list(runs)
    results = [case for run in runs for case in run.cases or [Result("", run.verdict)]]
    if faults := [result for result in results if result.verdict == Verdict.JE]:
        return WRONG_CALL if all(result.lacks_answer for result in faults) else JUDGE_FAILED
    return max((status_of(run.verdict) for run in runs), default=0)


def check_writable(*paths: Path | None) -> None:
    """Find out before the work, and not after it."""
    for path in filter(None, paths):
        nearest = next(each for each in (path, *path.parents) if each.exists())
        if nearest != path and not nearest.is_dir():
            raise InputError(f"{path} cannot be written: {nearest} is not a folder")
        # A file is replaced by a draft that is written beside it.
        needed = [nearest, path.resolve().parent] if path.is_file() else [nearest]
        if not all(os.access(each, os.W_OK) for each in needed):
            raise InputError(f"{path} cannot be written: permission denied")


def check_one_paste(statement: str | None, inputs: Sequence[str]) -> None:
    if statement == "-" and "-" in inputs:
        raise InputError(
            "only one of the statement and the input can be -; put the other in a file"
        )


def read_case_file(file: str, *, raw: bool = False) -> bytes:
    """The content of a file or of `-`, as clean text unless `raw`."""
    if file == "-" and sys.stdin.isatty():
        console.note("type or paste it, then press Ctrl-D")
    with click.open_file(file, "rb") as stream:
        content: bytes = stream.read(MAX_INPUT_MIB * MIB + 1)
    if len(content) > MAX_INPUT_MIB * MIB:
        raise InputError(f"{file}: larger than {MAX_INPUT_MIB} MiB, the limit for a case's file")
    if raw:
        return content
    import tempfile

    from judge.problems.formats.loading import EDITED

    with tempfile.NamedTemporaryFile() as copy:
        copy.write(content)
        copy.flush()
        clean = data.read(data.normalized(Path(copy.name)))
    if clean != content:
        console.note(f"{file}: {EDITED}, read as clean text")
    return clean
