"""Folders in the cache. Each is sealed with checksums, since anything may clean or damage it."""

import contextlib
import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Callable
from pathlib import Path

from judge.core import data
from judge.core.files import drafts

KEEP_SECONDS = 30 * 24 * 3600
SEAL = ".seal"


def key(*parts: object) -> str:
    """The name of a folder that is made from these parts."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _seal(folder: Path, names: list[str]) -> bytes:
    """A checksum of the named files, and then their names."""
    checksum = 0
    for name in names:
        checksum = zlib.crc32(os.fsencode(name), checksum)
        for chunk in data.chunks(folder / name):
            checksum = zlib.crc32(chunk, checksum)
    return os.fsencode("\0".join([str(checksum), *names, ""]))


def is_intact(folder: Path) -> bool:
    """Is the folder there, with every byte that it was made with?"""
    try:
        seal = (folder / SEAL).read_bytes()
        return seal == _seal(folder, os.fsdecode(seal).split("\0")[1:-1])
    except OSError:
        return False


def _remove_unused(parent: Path) -> None:
    for old in os.scandir(parent):
        with contextlib.suppress(OSError):  # Another judge may be removing it too.
            if old.stat().st_mtime < time.time() - KEEP_SECONDS:
                (shutil.rmtree if old.is_dir() else os.unlink)(old.path)


def ensure(folder: Path, make: Callable[[Path], object]) -> Path:
    """`folder`, made by `make` unless it is intact. Of two judges that race, either may win."""
    if folder.exists():
        if is_intact(folder):
            os.utime(folder)
            return folder
        shutil.rmtree(folder, ignore_errors=True)
    try:
        with drafts(folder) as (draft,):
            draft.mkdir()
            make(draft)
            names = [str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file()]
            data.write(_seal(draft, [name for name in names if name != SEAL]), draft / SEAL)
    except OSError:
        if not is_intact(folder):
            raise
    _remove_unused(folder.parent)
    return folder


def keep_newest(parent: Path, count: int) -> None:
    """Remove all but the folders that were used last."""
    last_used = {}
    for entry in os.scandir(parent):
        with contextlib.suppress(FileNotFoundError):  # Another thread or judge has removed it.
            if entry.is_dir():
                last_used[entry.path] = entry.stat().st_mtime
    for old in sorted(last_used, key=last_used.__getitem__, reverse=True)[count:]:
        shutil.rmtree(old, ignore_errors=True)
