"""Every kind of problem folder becomes a `Problem` here, and its dialect goes no further."""

import os
from dataclasses import replace
from pathlib import Path

from judge import fields
from judge.errors import InputError
from judge.formats import plain, workspace
from judge.model import Edited, Problem

ARCHIVES = (".zip", ".kpp")
EDITED = "CRLF, a BOM, UTF-16 or no final newline"


def _from_path(path: Path, raw: bool) -> Problem:
    if path.is_file():
        if path.suffix.lower() not in ARCHIVES:
            usage = "give the problem first: judge test PROBLEM FILE"
            raise InputError(f"{path} is a file, not a problem; {usage}")
        from judge.formats.archive import unpacked

        problem = _from_path(unpacked(path), raw)
        return replace(problem, id=path.stem, regression=None, private=(path.resolve(),))
    folder = Path(os.path.abspath(path))
    if any((folder / name).exists() for name in ("problem.yaml", "data/secret")):
        from judge.formats import icpc

        return icpc.load(folder)
    if (folder / "problem.toml").exists() or folder.parent.name == "testdata":
        return workspace.load(folder, raw)
    if any(folder.glob("testdata/*/problem.toml")):
        raise InputError(
            f"{path} is a workspace, not a problem; name one of those in its testdata/"
        )
    return plain.load(folder, raw)


def with_notice(problem: Problem) -> Problem:
    """The problem, with one note if any of its cases are read otherwise than they were saved."""
    files = (data for case in problem.cases for data in (case.input, case.answer))
    edited = [data for data in files if isinstance(data, Edited)]
    if not edited:
        return problem
    more = f" and {len(edited) - 1} more" if edited[1:] else ""
    note = f"{edited[0].path.name}{more}: {EDITED}, read as clean text; --raw keeps the bytes"
    return replace(problem, notes=(*problem.notes, note))


def exists(name: str) -> bool:
    """Is `name` a problem here, or at least meant as a path?"""
    path_like = "/" in name or name.lower().endswith(ARCHIVES)
    return path_like or name in workspace.problems() or os.path.isdir(name)


def load(name: str | Path, raw: bool = False) -> Problem:
    """The problem with this id or, failing that, at this path."""
    known = workspace.problems() if isinstance(name, str) and "/" not in name else {}
    if name in known:
        problem = workspace.load(known[str(name)], raw)
    elif os.path.exists(name):
        problem = _from_path(Path(name), raw)
    elif known:
        raise InputError(
            f"no problem or folder is called `{name}`; {fields.suggestion(str(name), known)}"
        )
    else:
        raise InputError(f"{name}: no such folder")
    return with_notice(problem)
