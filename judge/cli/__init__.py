"""The `judge` command. A subcommand's module is imported only when it is called."""

import gc
import importlib
import io
import os
import signal
import sys
from typing import NoReturn

import click

from judge.errors import InputError, JudgeError, describe
from judge.report import console

SECTIONS = {
    "Check a solution": {"test": "test", "stress": "stress"},
    "Find or bring a problem": {
        "list": "browse",
        "show": "browse",
        "new": "bring",
        "listen": "bring",
    },
    "Set a problem": dict.fromkeys(["generate", "validate", "verify", "export"], "setting"),
    "Submit": {"preflight": "remote", "submit": "remote"},
    "Train": {"contest": "contest", "history": "history"},
    "Set up": {"doctor": "doctor", "completion": "doctor"},
}
MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}
REJECTED, WRONG_CALL, JUDGE_FAILED, INTERRUPTED = 1, 2, 3, 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            if ctx.resilient_parsing:
                return None
            from judge.fields import suggestion

            raise InputError(f"no command is called `{cmd_name}`; {suggestion(cmd_name, MODULES)}")
        members = vars(importlib.import_module(f"judge.cli.{MODULES[cmd_name]}")).values()
        return next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:<10}", c.get_short_help_str(70)) for c in commands])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bytejudge")
def judge() -> None:
    """Judge competitive-programming solutions byte for byte, and find the inputs that break them.

    PROBLEM is an id (see `judge list`) or a path: a folder of cases, or an ICPC package.
    """


def _fail(message: str, status: int) -> int:
    console.note(message, "error")
    return status


def _run() -> int:
    try:
        return int(judge.main(sys.argv[1:] or ["--help"], "judge", standalone_mode=False) or 0)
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


def main() -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, signal.default_int_handler)
    # Collecting garbage while modules load, and again at exit, is a tenth of a short run.
    gc.set_threshold(50_000)
    status = _run()
    gc.freeze()
    sys.exit(status)
