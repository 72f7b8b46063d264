"""Printing: results on standard output, notes and progress on standard error."""

import os
import sys
import time
import unicodedata
from collections.abc import Sequence

import click

from judge.report.visible import PARTS_OF_SPELLING, in_its_place, printable

COLOURS = {
    "AC": "green",
    "ok": "green",
    "yes": "green",
    "JE": "magenta",
    "CE": "yellow",
    "weak": "yellow",
    "UNCHECKED": "yellow",
}
KEPT_IN_NOTES = "\n\t" + PARTS_OF_SPELLING
QUIET_SECONDS = 0.5
TERMINAL_SECONDS = 0.1
LOG_SECONDS = 10
_noted: set[str] = set()


def say(text: str = "") -> None:
    progress.erase()
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    click.echo(text, color=coloured and os.environ.get("TERM") != "dumb")


def note(text: str, kind: str = "note") -> None:
    """A plain note is printed only once."""
    if kind == "note":
        if text in _noted:
            return
        _noted.add(text)
    progress.erase()
    click.echo(f"{kind}: {printable(text, keep=KEPT_IN_NOTES)}", err=True)


def clear() -> None:
    """Empty a terminal's screen. The notes that it showed may then be printed again."""
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        click.clear()
        _noted.clear()


def coloured(word: str, text: str | None = None) -> str:
    """`text` in the colour of the verdict `word`."""
    return click.style(word if text is None else text, fg=COLOURS.get(word, "red"), bold=True)


def width(text: str) -> int:
    plain = click.unstyle(text)
    if plain.isascii():
        return len(plain)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in plain)
    unseen = sum(unicodedata.category(char) in ("Mn", "Cf") for char in plain)
    return len(plain) + wide - unseen


def table(rows: Sequence[Sequence[str]]) -> str:
    """Columns that are never wrapped or cut, so that names can be copied and searched for."""
    rows = [list(map(in_its_place, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = ([c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)] for row in rows)
    return "\n".join("  ".join(row).rstrip() for row in padded)


class _Progress:
    """One line that is rewritten on a terminal; elsewhere, a line now and then."""

    def __init__(self) -> None:
        self.due = 0.0
        self.drawn = 0

    def __call__(self, doing: str, done: int, total: int) -> None:
        if (now := time.monotonic()) < self.due:
            return
        terminal = sys.stderr.isatty()
        text = f"{doing}: {done}" + (f" of {total}" if total else "")
        if self.due and terminal:
            click.echo("\r" + text.ljust(self.drawn), err=True, nl=False)
            self.drawn = len(text)
        elif self.due:
            click.echo(text, err=True)
        self.due = now + (
            (TERMINAL_SECONDS if self.due else QUIET_SECONDS) if terminal else LOG_SECONDS
        )

    def erase(self) -> None:
        if self.drawn:
            click.echo("\r" + " " * self.drawn + "\r", err=True, nl=False)
            self.drawn = 0


progress = _Progress()
