"""Finding the problem that a word means: an id, the start of one, a path or a source file."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import config, folders
from judge.core.errors import InputError
from judge.core.problem import Problem
from judge.languages.table import by_extension, is_executable
from judge.problems.formats import (
    contests,
    detection,
    domjudge,
    unread_layouts,
    workspace,
)
from judge.problems.formats.loading import by_its_settings, from_path, with_notice

FOLDERS_ABOVE = 4  # A source may lie so deep in its problem, as in submissions/accepted/big/.
ANOTHER_ATTEMPT = r"(?:(?<!\d)\d+|[-_. ][^/]*)"


def is_program(name: str | Path, language: str | None = None) -> bool:
    """Is this word, where a problem could stand, a source file?"""
    path = Path(name)
    if detection.is_archive(path) or name in workspace.problems() or path.is_dir():
        return False
    return bool(by_extension(path) or (path.is_file() and (language or is_executable(path))))


def _starting_with(prefix: str, known: Mapping[str, Path]) -> list[str]:
    """List the ids that start so. Whole words come first: `a` is a-sum, and not about-sums."""
    found = [name for name in known if name.lower().startswith(prefix.lower())]
    whole = [name for name in found if len(name) == len(prefix)]
    return whole or [name for name in found if name[len(prefix)] in "-_"] or found


def _only(what: object, choices: Sequence[str]) -> str:
    if choices[1:]:
        listed = ", ".join(choices[:12]) + (", …" if choices[12:] else "")
        raise InputError(f"{what} could mean {listed}; name the problem")
    return choices[0]


def exists(name: str) -> bool:
    """Is `name` a problem here, the start of one of the workspace's own, or meant as a path?"""
    known = workspace.problems()
    own = {
        key: f for key, f in known.items() if f.is_dir() and not f.is_relative_to(folders.BUNDLED)
    }
    path_like = "/" in name or name.lower().endswith(detection.ARCHIVES)
    return path_like or name in known or os.path.isdir(name) or bool(_starting_with(name, own))


def load(name: str | Path, *, raw: bool = False) -> Problem:
    """The problem with this id, at this path, with an id that starts so, or of this source file."""
    known = workspace.problems() if isinstance(name, str) and "/" not in name else {}
    if name in known:
        problem = by_its_settings(known[str(name)], raw=raw)
    elif os.path.exists(name) and is_program(name):
        return load_for(Path(name), raw=raw)
    elif os.path.exists(name):
        problem = from_path(Path(name), raw=raw)
    elif name and (choices := _starting_with(str(name), known)):
        problem = by_its_settings(known[_only(f"`{name}`", choices)], raw=raw)
    elif known:
        hint = config.suggestion(str(name), known)
        raise InputError(f"no problem or folder is called `{name}`; {hint}")
    else:
        raise InputError(f"{name}: no such folder")
    return with_notice(problem)


def members_of(name: str | Path | None) -> list[contests.Member]:
    """The problems of the contest at this path. None, if the name means one problem."""
    is_id = isinstance(name, str) and "/" not in name and name in workspace.problems()
    return [] if is_id or name is None else contests.members(Path(name))


def member_named_by(file: Path, members: Sequence[contests.Member]) -> contests.Member | None:
    """The problem of a contest whose name or label this source file has."""
    labels = _named_like(file.stem, [member.label for member in members if member.label])
    names = _named_like(file.stem, [member.name for member in members])
    for fitting in (
        [member for member in members if member.label.lower() == file.stem.lower()],
        [member for member in members if member.name in names],
        [member for member in members if member.label in labels],
    ):
        if fitting:
            _only(file, [str(member.path) for member in fitting])
            return fitting[0]
    return None


def member_for(file: Path, members: Sequence[contests.Member]) -> contests.Member:
    """The problem of a contest that holds this source file, or that it is named after."""
    for member in members:
        if not members[1:] or file.resolve().is_relative_to(member.path.resolve()):
            return member
    if named := member_named_by(file, members):
        return named
    fix = f"call it {members[0].name}{file.suffix} or the like, or name one, as {members[0].path}"
    raise InputError(f"{file} is named after none of the problems; {fix}")


def _named_like(stem: str, known: Collection[str]) -> list[str]:
    """The ids that a file's name is, or begins, or begins with: a.cpp, sums_fast.py, sums2.py."""

    def words(name: str) -> list[str]:
        return re.findall(r"[^\W_]+", name.lower())

    own = words(stem)
    ids = {name: words(name) for name in known}
    same = [name for name, each in ids.items() if "".join(each) == "".join(own)]
    longer = [name for name, each in ids.items() if own and each[: len(own)] == own]
    shorter = [
        name for name in known if re.match(rf"{re.escape(name)}(\d*$|[-_. ])", stem, re.IGNORECASE)
    ]
    return same or longer or sorted(shorter, key=len)[-1:]


def _received_files(file: Path) -> tuple[str, dict[str, Path]]:
    """The file's name as `listen` would record it, and the problems by their recorded names."""
    if not (root := workspace.find(file.parent)):
        return "", {}
    received = workspace.received(root).items()
    by_name = {str(keys["file"]).lower(): folder for folder, keys in received if keys.get("file")}
    return str(file.relative_to(root).with_suffix("")).lower(), by_name


def _of_first_attempt(file: Path) -> Path | None:
    """Beside the a.py that `listen` made, a2.py and a_dfs.py are for the same problem."""
    own, by_name = _received_files(file)
    earlier = [name for name in by_name if re.fullmatch(re.escape(name) + ANOTHER_ATTEMPT, own)]
    return by_name[max(earlier, key=len)] if earlier else None


def _recorded(file: Path) -> Path | None:
    """The problem that `listen` saved for it, or whose folder is named like it or holds it."""
    own, by_name = _received_files(file)
    if own in by_name:
        return by_name[own]
    near = file.with_suffix(""), *file.parents[:FOLDERS_ABOVE]
    return next(filter(detection.has_settings, near), None)


def is_recorded(file: Path) -> bool:
    """True if more than its name ties a source file to a problem."""
    return bool(_recorded(Path(os.path.abspath(file))))


def _of_loose_cases(problem: Problem, file: Path) -> Problem:
    """`problem` has the cases beside `file`, or in the folder that is named like it."""
    own_folder = file.with_suffix("")
    unread_layouts.refuse_if_unread(own_folder)
    unread_layouts.refuse_if_unread(file.parent)
    notes = unread_layouts.notes_on_unread(own_folder if own_folder.is_dir() else file.parent)
    problem = domjudge.with_time_limit(problem, own_folder, file.parent)
    return with_notice(replace(problem, notes=(*problem.notes, *notes)))


def _found_for(file: Path, *, raw: bool) -> Problem | None:
    from judge.problems.formats.beside import problems_beside

    if not file.exists():
        raise InputError(f"{file}: no such file")
    shown = file
    file = Path(os.path.abspath(file))
    if folder := _recorded(file):
        return with_notice(from_path(folder, raw=raw))
    named_after, in_folder = problems_beside(file, raw=raw)
    if named_after:
        return _of_loose_cases(named_after, file)
    if folder := _of_first_attempt(file):
        return with_notice(from_path(folder, raw=raw))
    known = workspace.problems(file.parent if workspace.find(file.parent) else None)
    here = [os.path.join(os.path.dirname(shown) or ".", "")] if in_folder else []
    if not (choices := _named_like(file.stem, known) + here):
        return None
    name = _only(shown, choices)
    if in_folder:
        return _of_loose_cases(in_folder, file)
    return with_notice(by_its_settings(known[name], raw=raw))


def without_cases(file: Path) -> Problem:
    """Return a problem for a source file that has none, in the current folder."""
    from judge.problems.formats import beside

    return replace(beside.empty(file), root=Path.cwd())


def find_for(file: Path, *, raw: bool = False) -> Problem | None:
    """The problem that a source file is for, if anything says so."""
    from judge.problems.formats.beside import with_own_judge

    problem = _found_for(file, raw=raw)
    return problem and with_own_judge(problem, Path(os.path.abspath(file)))


def load_for(file: Path, *, raw: bool = False) -> Problem:
    if problem := find_for(file, raw=raw):
        return problem
    for folder in Path(os.path.abspath(file)).parents[:FOLDERS_ABOVE]:
        unread_layouts.refuse_if_unread(folder)
    why = "no problem has its name, and no cases lie beside it"
    fix = f"name the problem before it, or give it a case: judge add {file} INPUT ANSWER"
    raise InputError(f"{file}: {why}; {fix}")


class Finder:
    """Loads the problems that a command names. A contest has a kind that knows its labels."""

    def __init__(self, *, raw: bool = False) -> None:
        self.raw = raw
        self.python: str | None = None  # The interpreter that the problems it found ask for.

    def named(self, name: str | Path) -> Problem:
        return load(name, raw=self.raw)

    def of_source(self, file: Path) -> Problem:
        return load_for(file, raw=self.raw)
