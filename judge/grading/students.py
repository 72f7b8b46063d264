"""Whose files are whose, by the way that course sites and GitHub Classroom name them."""

import os
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import InputError
from judge.grading.model import Site, Unmatched
from judge.grading.names import COPY_NUMBER, Names
from judge.grading.sites import (
    MOODLE,
    Attempt,
    blackboard_attempts,
    canvas_uploads,
    moodle_doubt,
    moodle_feedback_prefix,
)
from judge.grading.tree import LITTER, File, Folder, files_of
from judge.languages.table import by_extension
from judge.problems.formats.plain import natural

ARCHIVE = re.compile(r"\.(zip|rar|7z|tgz|tar(\.\w+)?|gz|xz|bz2|jar)$", re.IGNORECASE)
TYPED = File("", fault="it was typed into the course site, and only files are judged")
EARLIER = File("", fault="it is from an earlier attempt")


class Owner(NamedTuple):
    name: str
    id: str = ""


@dataclass
class HandIn:
    name: str
    id: str = ""
    is_late: bool = False
    is_repository: bool = False
    feedback_prefix: str = ""
    files: list[tuple[str, File]] = field(default_factory=list)  # As the student named each.


class HandIns(NamedTuple):
    students: list[HandIn]
    strays: list[Unmatched]  # The files that are nobody's.
    site: Site | None
    id_doubt: str  # Why the numbers in the names may not be the students' ids.


def _folders(top: Folder) -> dict[str, Folder]:
    return {name: entry for name, entry in top.entries.items() if isinstance(entry, Folder)}


def _is_work(name: str) -> bool:
    return bool(by_extension(Path(name)) or ARCHIVE.search(name))


def _owner_of_file(name: str, names: Names) -> str:
    """ann.py, ann_sums.py and ann.zip are Ann's."""
    stem = ARCHIVE.sub("", name) if ARCHIVE.search(name) else Path(name).stem
    return names.owner(stem) if _is_work(name) else ""


def _site_of(top: Folder) -> Site | None:
    """Go by most of the names, since a student may call a file anything."""
    files = [name for name, entry in top.entries.items() if isinstance(entry, File)]
    uploads = canvas_uploads(files)
    others = [name for name in files if _is_work(name) and name not in uploads]
    votes: dict[Site, int] = {
        "Moodle": sum(bool(MOODLE.fullmatch(name)) for name in top.entries),
        "Blackboard": len(blackboard_attempts(top.entries)),
        # A few names could look like Canvas's by chance.
        "Canvas": len(uploads) if len(uploads) > len(others) else 0,
    }
    site = max(votes, key=votes.__getitem__)
    return site if votes[site] else None


def _is_moodle(top: Folder) -> bool:
    return _site_of(top) == "Moodle"


def _is_wrapper(name: str, folder: Folder, names: Names, *, is_zipped: bool) -> bool:
    """Is an export's only folder the class, and not a class's only student?"""
    if MOODLE.fullmatch(name):
        return False
    if _site_of(folder):
        return True
    if any(each == "src" or names.exactly(each) for each in folder.entries):
        return False
    if len(inside := _folders(folder)) > 1:
        return True
    if any(names.of(each).problems and not inside[each].is_repository for each in inside):
        return False
    loose = [each for each in folder.entries if each not in inside and _is_work(each)]
    if folder.is_repository or not all(_owner_of_file(each, names) for each in loose):
        return False
    if not loose:
        return any(map(_is_work, dict(files_of(folder))))
    return len(loose) + len(inside) > 1 and (is_zipped or all(map(ARCHIVE.search, loose)))


def _unwrapped(top: Folder, path: Path, names: Names) -> tuple[Folder, str, list[File]]:
    """The folder that holds the class, its name, and the files that lie outside it."""
    top_name = path.resolve().name.removesuffix(".zip")
    strays = list[File]()
    while len(inner := _folders(top)) == 1:
        ((name, only),) = inner.items()
        has_students = _site_of(top) or any(map(_is_work, top.entries))
        if has_students or not _is_wrapper(name, only, names, is_zipped=path.is_file()):
            break
        strays += [entry for entry in top.entries.values() if isinstance(entry, File)]
        top = only
        top_name = name
    if not _is_moodle(top) and (several := [n for n, f in inner.items() if _is_moodle(f)]):
        raise InputError(f"{path}: {several[0]} is an export of its own; grade each by itself")
    return top, top_name, strays


def _classroom_prefix(top: Folder, top_name: str) -> str:
    """GitHub Classroom clones `assignment-user` into `assignment-submissions`."""
    folders = _folders(top)
    slug = top_name.removesuffix("submissions")
    if slug != top_name and slug.endswith("-") and any(n.startswith(slug) for n in folders):
        return slug
    repositories = [name for name, folder in folders.items() if folder.is_repository]
    parts = [name.split("-")[:-1] for name in repositories] if repositories[1:] else []
    same = takewhile(lambda column: len(set(column)) == 1, zip(*parts, strict=False))
    return "".join(column[0] + "-" for column in same)


def _as_uploaded(name: str, names: Names) -> str:
    """Canvas calls a student's second upload of util.h util-1.h."""
    stem, suffix = os.path.splitext(name)
    plain = COPY_NUMBER.sub("", stem)
    is_part_of_name = names.exactly(stem) or (names.of(stem).problems != names.of(plain).problems)
    return name if is_part_of_name or not plain else plain + suffix


def _add(hand_in: HandIn, name: str, entry: File | Folder) -> None:
    if isinstance(entry, Folder):
        hand_in.files += files_of(entry, name and name + "/")
        hand_in.is_repository |= entry.is_repository
    elif not LITTER.match(name) and (name, entry) not in hand_in.files[-1:]:
        hand_in.files.append((name, entry))


def _add_attempt(hand_in: HandIn, attempt: Attempt, entry: File | Folder) -> None:
    if attempt.file and attempt.is_latest:
        _add(hand_in, attempt.file, entry)
    elif attempt.file:
        _add(hand_in, f"earlier/{attempt.file}", EARLIER)


def _unique_names(found: list[HandIn]) -> None:
    shared = Counter(each.name for each in found)
    for each in found:
        each.name += f" ({each.id})" if shared[each.name] > 1 and each.id else ""


def _shared_id(students: list[HandIn]) -> str:
    """Name an id that two students have, as when the names only look like a site's."""
    owners: dict[str, str] = {}
    for each in students:
        if each.id and owners.setdefault(each.id, each.name) != each.name:
            return f"{owners[each.id]} and {each.name} both have the number {each.id}"
    return ""


def hand_ins(top: Folder, path: Path, names: Names) -> HandIns:
    top, top_name, strays = _unwrapped(top, path, names)
    found: dict[Owner, HandIn] = {}

    def of(name: str, site_id: str | None = None) -> HandIn:
        owner = Owner(unicodedata.normalize("NFC", name), site_id or "")
        return found.setdefault(owner, HandIn(*owner))

    site = _site_of(top)
    prefix = _classroom_prefix(top, top_name)
    attempts = blackboard_attempts(top.entries) if site == "Blackboard" else {}
    uploads = canvas_uploads(top.entries) if site == "Canvas" else {}
    for name, entry in top.entries.items():
        if site == "Moodle" and (match := MOODLE.fullmatch(name)):
            student = of(match["name"], match["id"])
            own = match["file"] or ""
            student.feedback_prefix = moodle_feedback_prefix(match)
            if match["kind"] == "onlinetext":
                _add(student, "onlinetext.html", TYPED)
            else:
                _add(student, own if isinstance(entry, Folder) else own or name, entry)
        elif attempt := attempts.get(name):
            _add_attempt(of(attempt.user), attempt, entry)
        elif isinstance(entry, Folder):
            _add(of(name.removeprefix(prefix) or name), "", entry)
        elif upload := uploads.get(name):
            student = of(upload.name, upload.id)
            student.is_late |= upload.is_late
            if upload.is_typed:
                _add(student, upload.file, TYPED)
            else:
                student.feedback_prefix = upload.feedback_prefix
                _add(student, _as_uploaded(upload.file, names), entry)
        elif not site and (owner := _owner_of_file(name, names)):
            _add(of(owner), name, entry)
        else:
            strays.append(entry)
    students = list(found.values())
    doubts = [*(upload.doubt for upload in uploads.values()), _shared_id(students)]
    if site == "Moodle":
        doubts.append(moodle_doubt(list(filter(None, map(MOODLE.fullmatch, top.entries)))))
    _unique_names(students)
    students.sort(key=lambda each: natural(each.name))
    nobodys = [Unmatched(f.where, "it is no student's", _is_work(f.where)) for f in strays]
    return HandIns(students, nobodys, site, next(filter(None, doubts), ""))
