"""A folder of problems: a contest, a workspace or an archive of tasks."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.notes import note
from judge.problems.formats import detection, domjudge, plain, unread_layouts, workspace
from judge.problems.formats.contest_files import listed_problems

DEEPEST = 3  # As in 2019/finals/task. Deeper folders are not searched.
LABEL = re.compile(r"(?:Problem )?([A-Z][0-9a-z]?|\d{1,2}) ?[.:-] ")  # As in "B1. Title".


class Member(NamedTuple):
    path: Path
    label: str = ""  # If the contest states one.

    @property
    def name(self) -> str:
        return _name(self.path)


def _name(path: Path) -> str:
    return path.stem if detection.is_archive(path) else path.name


def _is_problem(folder: Path) -> bool:
    has_settings = detection.has_settings(folder) or domjudge.has_settings(folder)
    return has_settings or bool(unread_layouts.layout_of(folder))


def _visible(folder: Path) -> list["os.DirEntry[str]"]:
    entries = os.scandir(folder) if os.access(folder, os.R_OK) else ()
    return [each for each in entries if each.name[0] != "." and each.name not in plain.IGNORED]


def problems_below(folder: Path, depth: int = DEEPEST) -> Iterator[Path]:
    """The folders inside this one that are problems by their own files."""
    names = [entry.name for entry in _visible(folder) if entry.is_dir()]
    for name in sorted(names, key=plain.natural):
        if _is_problem(folder / name):
            yield folder / name
        elif depth > 1:
            yield from problems_below(folder / name, depth - 1)


def _archives_in(folder: Path) -> list[Path]:
    names = [entry.name for entry in _visible(folder)]
    return [folder / name for name in names if name.lower().endswith(detection.ARCHIVES)]


def _loose_cases(folder: Path, problems: Sequence[Path]) -> list[str]:
    return [file for file in plain.walk(folder, skipping=problems) if plain.classify(file)]


def _is_the_folders_own(file: str) -> bool:
    return "/" not in file or file.partition("/")[0] in plain.CASE_FOLDERS


def _unlisted(folder: Path, inside: Sequence[Path]) -> list[Path]:
    """The problems of a folder that has no list of them. None, if it is a problem itself."""
    unpacked = {path.name for path in inside}
    archives = [path for path in _archives_in(folder) if path.stem not in unpacked]
    if not inside and not archives:
        return []
    loose = _loose_cases(folder, inside)
    if (loose and not inside) or any(map(_is_the_folders_own, loose)):
        return []
    for name in sorted({file.partition("/")[0] for file in loose}):
        note(f"{folder / name} is left out: it has cases, but no file that makes it a problem")
    return sorted([*inside, *archives], key=lambda path: plain.natural(str(path)))


def _as_listed(folder: Path, inside: Sequence[Path]) -> list[Member]:
    """Follow the contest's list. Return None if there is none, or only another contest's."""
    if not (listed := listed_problems(folder)):
        return []
    by_name = {_name(path): path for path in [*_archives_in(folder), *reversed(inside)]}
    found = [Member(by_name.get(name, folder / name), label) for name, label in listed]
    if inside and not any(os.path.exists(member.path) for member in found):
        note(f"the list of problems in {folder} names none of those there, so it is not used")
        return []
    for name in sorted({path.name for path in inside} - {each.name for each in listed}):
        note(f"{by_name[name]} is left out, since the contest does not list it")
    return found


def members(folder: Path) -> list[Member]:
    """The folder's problems in the contest's order, or none if it is no folder of problems."""
    if not os.path.isdir(folder) or _is_problem(folder):
        return []
    if Path(os.path.abspath(folder)).parent.name == "testdata":
        return []
    inside = list(problems_below(folder))
    if listed := _as_listed(folder, inside):
        return listed
    if any(path.parent == folder / "testdata" for path in inside):
        return list(map(Member, workspace.problems_in(folder).values()))
    return list(map(Member, _unlisted(folder, inside)))


def label_in(title: str) -> str:
    found = LABEL.match(title)
    return found[1] if found else ""


def received_for(folder: Path) -> list[Member]:
    """List the problems whose source files `listen` put in this folder, or named for it."""
    folder = Path(os.path.abspath(folder))
    if not (root := workspace.find(folder)):
        return []
    found = [
        Member(path, label_in(str(keys.get("title", ""))))
        for path, keys in workspace.received(root).items()
        if keys.get("file") and (root / str(keys["file"])).parent == folder
    ]
    return sorted(found, key=lambda member: plain.natural(member.label or member.name))
