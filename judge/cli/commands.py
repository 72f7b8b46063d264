"""The table of subcommands, each imported only when it is called, and the exit status of errors."""

import errno
import gc
import importlib
import os
import signal
import sys

import click

from judge.cli import INTERRUPTED, JUDGE_FAILED, WRONG_CALL, exit_at_once, on_interrupt, streams
from judge.cli.repeats import note_dropped_values
from judge.core import notes
from judge.core.errors import InputError, JudgeError, describe
from judge.report import console

SECTIONS = {
    "Solve": {
        "test": "test",
        "run": "run",
        "add": "solve",
        "list": "problems",
        "show": "problems",
        "listen": "listen",
        "bundle": "solve",
        "preflight": "preflight",
        "submit": "submit",
    },
    "Debug": {"stress": "stress", "shrink": "stress", "shape": "shape"},
    "Train": {"contest": "contest", "history": "history"},
    "Set": {
        "new": "authoring",
        "generate": "authoring",
        "validate": "authoring",
        "verify": "verify",
        "export": "authoring",
    },
    "Grade": {"grade": "grade"},
    "Set up": {"init": "init", "doctor": "doctor", "completion": "doctor"},
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            if ctx.resilient_parsing:
                return None
            from judge.core.config import suggestion

            raise InputError(f"no command is called `{cmd_name}`; {suggestion(cmd_name, MODULES)}")
        members = vars(importlib.import_module(f"judge.cli.{MODULES[cmd_name]}")).values()
        return next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            note_dropped_values(command, rest)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:<10}", c.get_short_help_str(70)) for c in commands])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bytejudge")
def judge() -> None:
    """Judge competitive-programming solutions byte for byte, and find the inputs that break them.

    PROBLEM is an id (see `judge list`) or a path: a folder of cases, or an ICPC, Polygon or
    CMS package.
    The start of an id will do, and with a FILE it can usually be left out: judge test a.cpp
    """
    on_interrupt(signal.default_int_handler)  # The subcommand has been imported, and starts now.


def _fail(message: str, status: int) -> int:
    console.note(message, "error")
    return status


def _call() -> int:
    try:
        return int(judge.main(sys.argv[1:] or ["--help"], "judge", standalone_mode=False) or 0)
    finally:
        on_interrupt(exit_at_once)


def _status() -> int:
    try:
        return _call()
    except click.ClickException as error:
        return _fail(error.format_message(), WRONG_CALL)
    except InputError as error:
        return _fail(str(error), WRONG_CALL)
    except JudgeError as error:
        return _fail(str(error), JUDGE_FAILED)
    except (
        FileNotFoundError,
        FileExistsError,
        PermissionError,
        NotADirectoryError,
        IsADirectoryError,
    ) as error:
        return _fail(describe(error), WRONG_CALL)
    except OSError as error:
        return _fail(describe(error), JUDGE_FAILED)
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted", INTERRUPTED)
    except Exception as error:
        if os.environ.get("JUDGE_DEBUG"):
            raise
        hint = "this is a bug in bytejudge, and JUDGE_DEBUG=1 shows where"
        return _fail(f"{type(error).__name__}: {error}; {hint}", JUDGE_FAILED)


def run() -> int:
    stdout = streams.install()
    notes.send_to(console.note)
    status = _status()
    gc.freeze()  # Or all would be looked through once more at exit.
    sys.stdout.flush()
    if stdout.error and stdout.error.errno not in (errno.EPIPE, errno.EBADF, errno.EIO):
        return _fail(f"standard output was lost: {describe(stdout.error)}", JUDGE_FAILED)
    return status
