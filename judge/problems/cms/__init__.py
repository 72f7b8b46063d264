"""Tasks in the Italian format, which CMS imports and task-maker builds."""

import os
from pathlib import Path

from judge.core.problem import Problem

SETTINGS = ("task.yaml", "task.yml", "task.yaml.orig")


def settings_file(folder: Path) -> Path | None:
    """task.yaml or, in the older layout, the file beside the folder that is named after it."""
    choices = [folder / name for name in SETTINGS]
    if os.path.isfile(folder / "gen/GEN") or os.path.isfile(folder / "input/input0.txt"):
        choices.append(folder.parent / f"{folder.name}.yaml")
    return next(filter(os.path.isfile, choices), None)


def is_task(folder: Path) -> bool:
    return settings_file(folder) is not None


def load(folder: Path, *, raw: bool) -> Problem:
    from judge.problems.cms.task import read_task

    return read_task(folder, settings_file(folder) or folder / SETTINGS[0], raw=raw)
