"""From "this problem, these files" to the runs that `judge test` makes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge import formats
from judge.errors import InputError
from judge.execution.pool import Notify, Pool
from judge.formats import plain, workspace
from judge.languages import pythons
from judge.languages.gather import MOST_MIB
from judge.languages.table import files_in, language_of
from judge.model import MIB, Problem, Source
from judge.runner import Plan, plans_for
from judge.settings import Settings, prepared


def _in_folder(folder: Path, settings: Settings, notify: Notify) -> list[Source]:
    sources = []
    for path in sorted(files_in(folder), key=lambda path: plain.natural(str(path))):
        try:
            if not language_of(Source(path, "")):
                notify(f"skipped {path}: not a program in a known language")
            elif path.stat().st_size > MOST_MIB * MIB:
                notify(f"skipped {path}: larger than {MOST_MIB} MiB")
            else:
                sources.append(settings.source(path))
        except OSError as error:
            notify(f"skipped {path}: {error.strerror}")
    if not sources:
        raise InputError(f"{folder} holds no program in a known language")
    return sources


def sources_in(files: Sequence[str | Path], settings: Settings, notify: Notify) -> list[Source]:
    """A file is one submission, and so is each program in a folder."""
    return [
        source
        for file in files
        for source in (
            _in_folder(Path(file), settings, notify)
            if Path(file).is_dir()
            else [settings.source(file)]
        )
    ]


def problems_for(name: str | Path | None, settings: Settings) -> list[Problem]:
    names = workspace.default_ids() if name is None else [name]
    return [formats.load(each, settings.raw) for each in names]


def plan(
    pool: Pool, name: str | Path | None, files: Sequence[str | Path], settings: Settings
) -> list[Plan]:
    """No files: the problem's own solutions. No name: every problem."""
    if not settings.warm:
        pool.head_start()
    problems, plans = problems_for(name, settings), []
    sources, interpreters = (
        sources_in(files, settings, pool.notify),
        pythons.choose(settings.python),
    )
    for problem in problems:
        if chosen := sources or problem.solutions:
            plans += plans_for(prepared(pool, problem, settings), chosen, interpreters)
        elif name is None:
            pool.notify(f"skipped {problem.id}: there is no solutions/{problem.id}.py")
    if not plans:
        raise InputError(
            f"there is no solution to judge; name one: judge test {name or 'PROBLEM'} FILE"
        )
    return [replace(each, warm=settings.warm, transcript=settings.transcript) for each in plans]
