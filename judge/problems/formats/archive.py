"""Unpacking a zipped problem into the cache, within limits."""

import hashlib
import os
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from judge.core import cache, folders
from judge.core.config import MAX_DEPTH
from judge.core.data import CHUNK
from judge.core.errors import InputError
from judge.core.model import MIB

MAX_MIB = 1024
MAX_ENTRIES = 100_000
MAX_LINKS = 8  # On the way to one file.
Tree = dict[str, "Tree | zipfile.ZipInfo"]  # A folder of the archive.


def tree_of(archive: zipfile.ZipFile) -> Tree:
    top: Tree = {}
    for member in archive.infolist():
        name = PurePosixPath(member.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise ValueError(f"{member.filename} would be written outside its folder")
        if len(name.parts) > MAX_DEPTH:
            raise ValueError(f"it has folders more than {MAX_DEPTH} deep, the limit")
        if not name.parts or name.parts[0] == "__MACOSX":
            continue
        is_folder = member.filename[-1] in "/\\"
        folder = top
        for part in name.parts if is_folder else name.parts[:-1]:
            if not isinstance(inner := folder.setdefault(part, {}), dict):
                raise ValueError(f"{member.filename} lies inside a file or a link")
            folder = inner
        if not is_folder:
            folder[name.name] = member
    return top


def _find(
    archive: zipfile.ZipFile, top: Tree, path: str, links: int = 0
) -> "Tree | zipfile.ZipInfo":
    """What is at `path`, with links followed."""
    found: Tree | zipfile.ZipInfo = top
    parts = path.split("/")
    for index, part in enumerate(parts):
        if not isinstance(found, dict) or part not in found or links > MAX_LINKS:
            raise KeyError(path)
        found = found[part]
        if isinstance(found, zipfile.ZipInfo) and stat.S_ISLNK(found.external_attr >> 16):
            with archive.open(found) as link:
                target = os.path.join(
                    *parts[:index], os.fsdecode(link.read(4096)), *parts[index + 1 :]
                )
            return _find(archive, top, os.path.normpath(target), links + 1)
    return found


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files to write. A link, to a file or a folder, is unpacked as a copy."""
    top = tree_of(archive)
    members = {}
    paths = list(top)
    for path in paths:
        try:
            found = _find(archive, top, path)
        except KeyError:
            raise ValueError(f"{path} is a link to no file inside the archive") from None
        if isinstance(found, dict):
            paths += (f"{path}/{name}" for name in found)
        else:
            members[path] = found
        if path.count("/") > MAX_DEPTH:
            raise ValueError(f"the links in {path.partition('/')[0]} lead round in a circle")
        if len(paths) > MAX_ENTRIES:
            raise ValueError(
                f"with its links copied it has more than {MAX_ENTRIES} entries, the limit"
            )
    return members


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    if len(archive.infolist()) > MAX_ENTRIES:
        raise ValueError(f"it has more than {MAX_ENTRIES} entries, the limit")
    members = _members(archive)
    # zipfile never yields more of a member than its declared size.
    if sum(member.file_size for member in members.values()) > MAX_MIB * MIB:
        raise ValueError(f"it would unpack to more than {MAX_MIB} MiB, the limit")
    for name, member in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as packed, open(folder / name, "wb") as file:
            file.writelines(iter(lambda: packed.read(CHUNK), b""))
        (folder / name).chmod(0o644 | (member.external_attr >> 16) & 0o111)


def unpacked(path: Path) -> Path:
    """The problem's folder: the archive's top, or the one folder that it holds."""
    with open(path, "rb") as file:
        folder = folders.cache("packages") / hashlib.file_digest(file, "sha256").hexdigest()[:32]
    try:
        with zipfile.ZipFile(path) as archive:
            cache.ensure(folder, lambda draft: _extract(archive, draft))
    except (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} cannot be unpacked: {error}") from None
    inside = [entry for entry in folder.iterdir() if entry.name[0] != "."]
    single = len(inside) == 1 and inside[0].is_dir() and inside[0].name != "data"
    return inside[0] if single else folder
