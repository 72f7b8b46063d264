"""Reading test data in bounded memory, and undoing what editors do to it."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from judge.errors import InputError
from judge.model import MIB, Data, Edited

CHUNK = 1 << 18
EXCERPT = 2000
MFD_CLOEXEC = 1
ELLIPSIS = "…".encode()


def _encoding(head: bytes) -> str | None:
    """The codec of a file that starts with `head`, or None if it is not text."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" not in head:
        return "utf-8-sig" if head.startswith(codecs.BOM_UTF8) else "utf-8"
    for codec, low, high in ("utf-16-le", 0, 1), ("utf-16-be", 1, 0):
        if len(head) % 2 == 0 and b"\0" not in head[low::2] and not any(head[high::2]):
            return codec
    return None


def as_saved(path: Path) -> Path | Edited:
    """`path`, marked if it is text that must be cleaned before use."""
    with open(path, "rb", buffering=0) as file:
        head = last = file.read(CHUNK)
        codec = _encoding(head)
        if not head or codec is None:
            return path
        if codec != "utf-8" or b"\r\n" in head:
            return Edited(path)
        while chunk := file.read(CHUNK):
            if b"\r\n" in last[-1:] + chunk:
                return Edited(path)
            last = chunk
    return path if last.endswith(b"\n") else Edited(path)


def _cleaned(path: Path) -> Iterator[bytes]:
    with open(path, "rb") as file:
        head = file.read(CHUNK)
    codec = _encoding(head) or "utf-8"
    # A lone CR ends a line only in a file that has no LF; elsewhere it may be data.
    newline, held, last = "" if b"\n" in head else None, "", "\n"
    with open(path, encoding=codec, errors="surrogateescape", newline=newline) as text:
        try:
            while chunk := text.read(CHUNK):
                chunk = (held + chunk).replace("\r\n", "\n")
                chunk, held = (chunk[:-1], "\r") if chunk.endswith("\r") else (chunk, "")
                last = chunk[-1:] or last
                yield chunk.encode(errors="surrogateescape")
        except UnicodeError:
            raise InputError(f"{path}: starts as {codec.upper()}, but is damaged") from None
    if held or last != "\n":
        yield b"\n"


def chunks(data: Data) -> Iterator[bytes]:
    if isinstance(data, bytes):
        yield data
    elif isinstance(data, Edited):
        yield from _cleaned(data.path)
    else:
        with open(data, "rb", buffering=0) as file:
            yield from iter(lambda: file.read(CHUNK), b"")


def read(data: Data) -> bytes:
    return b"".join(chunks(data))


def read_text(path: Path) -> str:
    """A settings file or a statement, however it was saved."""
    if path.stat().st_size > MIB:
        raise InputError(f"{path}: larger than 1 MiB, the limit for such a file")
    content = read(as_saved(path))
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def write(data: Data, path: Path) -> None:
    if not os.path.isdir(os.path.dirname(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb") as file:
        file.writelines(chunks(data))


def excerpt(data: Data) -> bytes:
    head = next(chunks(data), b"")
    return head if len(head) <= EXCERPT else head[:EXCERPT] + ELLIPSIS


def _memory_file() -> int:
    """Unlike a file on disk, the sandbox lets a program open this again, as /dev/stdin."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("judge")
    from judge.execution.launcher import kernel  # Conda's and uv's Pythons are built without it.

    return kernel.call("memfd_create", b"judge", MFD_CLOEXEC)


def nameless(data: Data = b"") -> BinaryIO:
    """A regular file that holds `data` and has no name: nothing can be left behind."""
    if sys.platform == "linux":
        file = cast(BinaryIO, io.FileIO(_memory_file(), "r+"))
    else:
        import tempfile

        file = cast(BinaryIO, tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
    if data:
        for chunk in chunks(data):
            while chunk:
                chunk = chunk[file.write(chunk) :]
        file.seek(0)
    return file


def opened(data: Data) -> BinaryIO:
    """`data` as a file that only the judge reads; unlike `nameless`, it avoids a copy."""
    if isinstance(data, bytes):
        return io.BytesIO(data)
    return open(data, "rb", buffering=0) if isinstance(data, Path) else nameless(data)
