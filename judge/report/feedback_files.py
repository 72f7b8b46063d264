"""The students' pages as files: in a folder, or in a zip that the course site takes in bulk."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.core import data
from judge.core.files import write_files
from judge.core.notes import note
from judge.grading.model import Student
from judge.report import text

MOST_NAME_BYTES = 120
DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # Windows allows no file of these names.
# How a student's page begins, in this release and in the earlier ones.
OWN_PAGE = re.compile(r"(?s)<!doctype html>.* · bytejudge</title>.*</h1>\s*<p>Total: <b>".encode())
HEAD_BYTES = 1 << 15  # Enough for a page's style and heading.
Page = tuple[Student, str]


def _key(stem: str) -> str:
    """Some systems tell neither letter case nor the encoding of accents apart."""
    return unicodedata.normalize("NFKC", stem).casefold()


def _file_name(student: Student, taken: set[str]) -> str:
    """Safe on any system, and not among those `taken`, to which it is added."""
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in student.name)
    stem = "-".join("".join(letters).split()).encode()[:MOST_NAME_BYTES].decode(errors="ignore")
    if not stem or DEVICES.fullmatch(stem):
        stem = f"student-{stem}".rstrip("-")
    name = f"{stem}.html"
    number = 1
    while _key(name) in taken:
        number += 1
        name = f"{stem}_{number}.html"
    taken.add(_key(name))
    return name


def _is_own_page(path: Path) -> bool:
    if path.suffix != ".html" or path.is_symlink() or not path.is_file():
        return False
    return bool(OWN_PAGE.match(data.read_start(path, HEAD_BYTES).lstrip()))


def write_folder(folder: Path, pages: Iterable[Page]) -> None:
    """Earlier pages go, since they may show hidden cases. No other file is touched."""
    present = list(folder.iterdir()) if folder.is_dir() else []
    earlier = set(filter(_is_own_page, present))
    taken = {_key(path.name) for path in present if path not in earlier}
    files = {folder / _file_name(student, taken): page.encode() for student, page in pages}
    write_files(files)
    current = {path.stat().st_ino for path in files}
    outdated = [path for path in earlier if path.stat().st_ino not in current]
    for path in outdated:
        path.unlink()
    if outdated:
        note(f"removed {text.count(len(outdated), 'page')} of an earlier run from {folder}")


def write_zip(path: Path, pages: Sequence[Page]) -> None:
    is_for_site = any(student.feedback_prefix for student, _ in pages)
    taken: set[str] = set()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for student, page in pages:
            prefix = text.name(student.feedback_prefix).replace("\\", "-")
            if is_for_site and not prefix:
                note(f"the site cannot pass a page on to {student.name}; send it yourself")
            name = f"{prefix}feedback.html" if prefix else _file_name(student, taken)
            archive.writestr(name, page)
    write_files({path: packed.getvalue()})
