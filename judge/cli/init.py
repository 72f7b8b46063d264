"""judge init"""

import os
from pathlib import Path

import click

from judge.authoring import repository
from judge.cli import options
from judge.report import console, text


@click.command()
@options.shared("python")
def init(python: str | None) -> None:
    """Make this folder a workspace that tox and GitHub Actions check.

    tox gets one environment for each interpreter. No file is replaced.
    """
    written = repository.init(Path.cwd(), python)
    for word, paths in ("wrote", written.new), ("kept", written.kept):
        for path in paths:
            console.say(f"{word} {text.name(os.path.relpath(path))}")
    console.say("next: run `tox`; `judge new ID` adds a problem")
