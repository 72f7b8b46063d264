"""From a path to a `Problem`, by the reader for its format."""

import os
from dataclasses import replace
from pathlib import Path

from judge.core.errors import InputError
from judge.core.model import NormalizedFile
from judge.core.problem import Problem
from judge.problems.formats import (
    cms,
    contests,
    detection,
    domjudge,
    plain,
    unread_layouts,
    workspace,
)

EDITED = "CRLF, a BOM, UTF-16 or no final newline"


def _own(folder: Path, *, raw: bool) -> Problem:
    problem = workspace.load(folder, raw=raw)
    if not detection.is_polygon(folder):
        return problem
    unread = f"{problem.id}: problem.xml is not read, since there is a problem.toml"
    return replace(problem, notes=(*problem.notes, unread))


def _icpc(folder: Path) -> Problem:
    from judge.problems.formats.icpc import package

    return package.load(folder)


def by_its_settings(folder: Path, *, raw: bool) -> Problem:
    """A workspace's problem, or another system's, which may lie in a workspace too."""
    if detection.is_own(folder):
        return _own(folder, raw=raw)
    if detection.is_icpc(folder):
        return _icpc(folder)
    if detection.is_polygon(folder):
        from judge.problems.formats.polygon import package

        return package.load(folder, raw=raw)
    if cms.is_task(folder):
        return cms.load(folder, raw=raw)
    if detection.is_library_checker(folder):
        from judge.problems.formats.library_checker import problem

        return problem.load(folder, raw=raw)
    unread_layouts.refuse_if_unread(folder)
    return domjudge.with_time_limit(workspace.load(folder, raw=raw), folder)


def _bare(folder: Path, *, raw: bool) -> Problem:
    unread_layouts.refuse_if_unread(folder)
    others = list(contests.problems_below(folder))
    notes = [f"{other} is a problem of its own, so its cases are left out" for other in others]
    notes += unread_layouts.notes_on_unread(folder)
    problem = replace(plain.load(folder, others, raw=raw), notes=tuple(notes))
    above = [folder.parent] if folder.name in plain.CASE_FOLDERS else []
    return domjudge.with_time_limit(problem, folder, *above)


def _refuse_if_contest(folder: Path, shown: Path) -> None:
    if not (members := contests.members(folder)):
        return
    way_on = "unpack it" if shown.is_file() else f"name one of them, such as {members[0].path}"
    raise InputError(f"{shown} is a folder of problems, not one problem; {way_on}")


def from_path(path: Path, *, raw: bool) -> Problem:
    if path.is_file():
        if not detection.is_archive(path):
            raise InputError(f"{path} is a file, and neither a problem nor a program")
        from judge.problems.formats.archive import unpacked

        inside = unpacked(path)
        _refuse_if_contest(inside, path)
        problem = from_path(inside, raw=raw)
        return replace(problem, id=path.stem, regression=None, private=(path.resolve(),))
    folder = Path(os.path.abspath(path))
    if detection.is_icpc(folder):
        return _icpc(folder)
    if detection.has_settings(folder) or folder.parent.name == "testdata":
        return by_its_settings(folder, raw=raw)
    _refuse_if_contest(path, path)
    return _bare(folder, raw=raw)


def with_notice(problem: Problem) -> Problem:
    """The problem, with one note if any of its cases are read otherwise than they were saved."""
    files = (data for case in problem.cases for data in (case.input, case.answer))
    edited = [data for data in files if isinstance(data, NormalizedFile)]
    if not edited:
        return problem
    more = f" and {len(edited) - 1} more" if edited[1:] else ""
    note = f"{edited[0].path.name}{more}: {EDITED}, read as clean text; --raw keeps the bytes"
    return replace(problem, notes=(*problem.notes, note))
