"""The `judge` command. This module imports next to nothing, so that Ctrl-C is handled at once."""

import _signal  # type: ignore[import-not-found]
import gc
import os
import sys

REJECTED = 1
WRONG_CALL = 2
JUDGE_FAILED = 3
INTERRUPTED = 130


def on_interrupt(handler: object) -> None:
    for number in _signal.SIGINT, _signal.SIGTERM, _signal.SIGHUP:
        if number != _signal.SIGHUP or _signal.getsignal(number) != _signal.SIG_IGN:  # nohup
            _signal.signal(number, handler)


def exit_at_once(*_: object) -> None:
    """The handler before a command starts and after it ends, when there is nothing to clean up."""
    os._exit(INTERRUPTED)


def main() -> None:
    if sys.platform == "win32":
        from judge.core.errors import NEEDS_WSL

        print(f"error: {NEEDS_WSL}", file=sys.stderr)
        sys.exit(WRONG_CALL)
    on_interrupt(exit_at_once)
    gc.set_threshold(50_000)  # Collecting garbage while modules load is a tenth of a short run.
    from judge.cli.commands import run

    sys.exit(run())
