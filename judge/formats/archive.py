"""Unpacking a zipped problem into the cache, within limits."""

import hashlib
import os
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from judge import folders
from judge.data import CHUNK
from judge.errors import InputError
from judge.languages.build import publish
from judge.model import MIB

MOST_MIB, MOST_ENTRIES = 1024, 100_000
MOST_LINK_DEPTH = 8


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """The member, or the one that it links to: links are unpacked as copies."""
    for _ in range(MOST_LINK_DEPTH):
        if not stat.S_ISLNK(member.external_attr >> 16):
            return member
        with archive.open(member) as link:
            target = os.path.join(os.path.dirname(member.filename), os.fsdecode(link.read(4096)))
        try:
            member = archive.getinfo(os.path.normpath(target))
        except KeyError:
            break
    raise ValueError(f"{member.filename} is a link to no file inside the archive")


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    if len(archive.infolist()) > MOST_ENTRIES:
        raise ValueError(f"it has more than {MOST_ENTRIES} entries, the limit")
    members = {}
    for member in archive.infolist():
        name = PurePosixPath(member.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise ValueError(f"{member.filename} would be written outside its folder")
        if name.parts and name.parts[0] != "__MACOSX" and member.filename[-1] not in "/\\":
            members[name] = _content(archive, member)
    # zipfile never yields more of a member than its declared size.
    if sum(member.file_size for member in members.values()) > MOST_MIB * MIB:
        raise ValueError(f"it would unpack to more than {MOST_MIB} MiB, the limit")
    folder.mkdir()
    for name, member in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as packed, open(folder / name, "wb") as file:
            file.writelines(iter(lambda: packed.read(CHUNK), b""))
        (folder / name).chmod(0o644 | (member.external_attr >> 16) & 0o111)


def unpacked(path: Path) -> Path:
    """The problem's folder: the archive's top, or the one folder that it holds."""
    with open(path, "rb") as file:
        folder = folders.cache("packages") / hashlib.file_digest(file, "sha256").hexdigest()[:32]
    if not folder.is_dir():
        try:
            with zipfile.ZipFile(path) as archive:
                publish(folder, lambda draft: _extract(archive, draft))
        except (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path} cannot be unpacked: {error}") from None
    os.utime(folder)
    inside = [entry for entry in folder.iterdir() if entry.name[0] != "."]
    single = len(inside) == 1 and inside[0].is_dir() and inside[0].name != "data"
    return inside[0] if single else folder
