"""A folder or a zip as a tree of names, which is read only as it is copied.

No link is followed, since a student's could lead to another's work or to the answers.
"""

import errno
import fnmatch
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from judge.core.config import MAX_DEPTH
from judge.core.model import MIB
from judge.problems.formats import archive

LITTER_NAMES = """.* __MACOSX __pycache__ Thumbs.db desktop.ini *~ #*# ~$* *.bak *.orig
    *.iml tempCodeRunnerFile.*
    node_modules venv site-packages CMakeFiles cmake-build-*"""
LITTER = re.compile("|".join(map(fnmatch.translate, LITTER_NAMES.split())), re.IGNORECASE)
UTF8_FLAG = 0x800
LINK = "it is a link, or not a plain file"
# What zipfile raises, beside OSError, for a zip that is damaged, encrypted or of an unknown kind.
ZIP_ERRORS = (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


class Unreadable(Exception):
    """The file is at fault, and not the machine."""


class NoAccess(Unreadable):
    """This machine cannot read the file, which is no fault of the student's."""


class File(NamedTuple):
    where: str  # Its path in the export.
    size: int = 0
    source: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = None
    fault: str = ""  # Why it has no source.
    lacks_access: bool = False  # The fault is this machine's.

    def open(self) -> IO[bytes]:
        if self.source is None:
            raise (NoAccess if self.lacks_access else Unreadable)(self.fault)
        if isinstance(self.source, Path):
            return open(self.source, "rb")
        return self.source[0].open(self.source[1])


class Folder(NamedTuple):
    entries: dict[str, "File | Folder"]
    is_repository: bool = False


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except ZIP_ERRORS as error:
        words = "it needs a password" if "password required" in str(error) else str(error)
        raise Unreadable(words or "it ends too soon") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):  # No other student would fare better.
            raise
        if error.errno not in (None, errno.ENAMETOOLONG, errno.EINVAL):
            raise NoAccess(f"it cannot be read: {error.strerror}") from None
        raise Unreadable(error.strerror or str(error)) from None


def _is_dropped(name: str) -> bool:
    """ann_1_2_main.bak is litter, but its name is all that shows that Ann is in the class."""
    return bool(LITTER.match(name)) and (name.startswith("._") or not re.search(r"_\d+_", name))


def _of_entry(entry: Path, but: Collection[Path], where: str) -> File | Folder:
    inner = where + entry.name
    if (where and entry.is_symlink()) or not (entry.is_dir() or entry.is_file()):
        return File(inner, fault=LINK)
    if where.count("/") >= MAX_DEPTH:
        return File(inner, fault=f"it is more than {MAX_DEPTH} folders deep")
    if entry.is_dir():
        return of_folder(entry, but, inner + "/")
    return File(inner, entry.stat().st_size, entry)


def of_folder(path: Path, but: Collection[Path] = (), where: str = "") -> Folder:
    """`path` is resolved. Links directly in it are the coach's own, so they are followed."""
    entries: dict[str, File | Folder] = {}
    try:
        for entry in sorted(path.iterdir()):
            if not _is_dropped(entry.name) and entry not in but:
                entries[entry.name] = _of_entry(entry, but, where)
    except OSError as error:
        if not where:
            raise
        why = f"its folder cannot be read: {error.strerror}"
        return Folder({"*": File(where + "*", fault=why, lacks_access=True)})
    return Folder(entries, os.path.lexists(path / ".git"))


class Allowance:
    """What is left of the limits on an archive, for it and the archives inside it."""

    def __init__(self) -> None:
        self.size = archive.MAX_MIB * MIB
        self.entries = archive.MAX_ENTRIES

    def take(self, members: list[zipfile.ZipInfo]) -> None:
        size = sum(member.file_size for member in members)
        if len(members) > self.entries:
            raise Unreadable(f"it has more than {archive.MAX_ENTRIES} entries, the limit")
        if size > self.size:
            raise Unreadable(f"it would unpack to more than {archive.MAX_MIB} MiB, the limit")
        self.size = self.size - size
        self.entries = self.entries - len(members)


def of_zip(packed: zipfile.ZipFile, allowance: Allowance, where: str = "") -> Folder:
    allowance.take(packed.infolist())
    for member in packed.infolist():
        if not member.flag_bits & UTF8_FLAG:  # macOS and `zip` write UTF-8 without saying so.
            member.filename = os.fsdecode(member.orig_filename.encode("cp437"))

    def folder(tree: archive.Tree, where: str) -> Folder:
        entries: dict[str, File | Folder] = {}
        for name in sorted(name for name in tree if not _is_dropped(name)):
            if isinstance(entry := tree[name], dict):
                entries[name] = folder(entry, f"{where}{name}/")
            elif stat.S_ISLNK(entry.external_attr >> 16):
                entries[name] = File(where + name, fault=LINK)
            else:
                entries[name] = File(where + name, entry.file_size, (packed, entry))
        return Folder(entries, ".git" in tree)

    return folder(archive.tree_of(packed), where)


def files_of(folder: Folder, prefix: str = "") -> Iterator[tuple[str, File]]:
    for name, entry in folder.entries.items():
        if LITTER.match(name):
            continue
        if isinstance(entry, Folder):
            yield from files_of(entry, f"{prefix}{name}/")
        else:
            yield prefix + name, entry
