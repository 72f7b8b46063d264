"""Reading test data in bounded memory, and undoing what editors do to it."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from judge.core.errors import InputError
from judge.core.model import MIB, Data, NormalizedFile

CHUNK = 1 << 18
EXCERPT = 2000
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


def normalized(path: Path) -> Path | NormalizedFile:
    """`path`, marked if it is text that must be cleaned before use."""
    with open(path, "rb", buffering=0) as file:
        head = last = file.read(CHUNK)
        codec = _encoding(head)
        if not head or codec is None:
            return path
        if codec != "utf-8" or b"\r\n" in head:
            return NormalizedFile(path)
        while chunk := file.read(CHUNK):
            if b"\r\n" in last[-1:] + chunk:
                return NormalizedFile(path)
            last = chunk
    return path if last.endswith(b"\n") else NormalizedFile(path)


def _cleaned(path: Path) -> Iterator[bytes]:
    with open(path, "rb") as file:
        head = file.read(CHUNK)
    codec = _encoding(head) or "utf-8"
    # A lone CR ends a line only in a file that has no LF; elsewhere it may be data.
    newline = "" if b"\n" in head else None
    held = ""
    last = "\n"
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


def path_of(data: Data | None) -> Path | None:
    """The file that holds it, if one does."""
    if isinstance(data, NormalizedFile):
        return data.path
    return data if isinstance(data, Path) else None


def size(data: Data) -> int:
    """Of a file, it is that on the disk."""
    if isinstance(data, bytes):
        return len(data)
    return (data if isinstance(data, Path) else data.path).stat().st_size


def chunks(data: Data) -> Iterator[bytes]:
    if isinstance(data, bytes):
        yield data
    elif isinstance(data, NormalizedFile):
        yield from _cleaned(data.path)
    else:
        with open(data, "rb", buffering=0) as file:
            yield from iter(lambda: file.read(CHUNK), b"")


def read(data: Data) -> bytes:
    return b"".join(chunks(data))


def read_start(data: Data, size: int) -> bytes:
    found = bytearray()
    for chunk in chunks(data):
        found += chunk
        if len(found) >= size:
            break
    return bytes(found[:size])


def text_of(content: bytes) -> str:
    """Decode text as an editor may have saved it, and end each line with a newline."""
    codec = _encoding(content[:CHUNK]) or "utf-8"
    try:
        text = content.decode(codec)
    except UnicodeDecodeError:
        if not codec.startswith("utf-8"):
            raise InputError(f"starts as {codec.upper()}, but is damaged") from None
        text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    # A lone CR ends a line only in a text that has no LF; elsewhere it may be data.
    text = text.replace("\r\n" if "\n" in text else "\r", "\n")
    return text + "\n" if text and not text.endswith("\n") else text


def read_text(path: Path) -> str:
    """A settings file or a statement, however it was saved."""
    if path.stat().st_size > MIB:
        raise InputError(f"{path}: larger than 1 MiB, the limit for such a file")
    try:
        return text_of(path.read_bytes())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def write(data: Data, path: Path) -> None:
    if not os.path.isdir(os.path.dirname(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb") as file:
        file.writelines(chunks(data))


def excerpt(data: Data) -> bytes:
    head = next(chunks(data), b"")
    return head if len(head) <= EXCERPT else head[:EXCERPT] + ELLIPSIS


def both_ends(text: bytes) -> bytes:
    """Return the text, or its start and its end if it is long."""
    if len(text) <= 3 * EXCERPT:
        return text
    return text[:EXCERPT] + b"\n" + ELLIPSIS + b"\n" + text[-2 * EXCERPT :]


def both_ends_of(file: BinaryIO) -> bytes:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    start = file.read(2 * EXCERPT)
    file.seek(max(len(start), size - 2 * EXCERPT))
    return both_ends(start + file.read(2 * EXCERPT))


def read_at(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)
