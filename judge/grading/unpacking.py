"""One student's files, copied into a folder of their own, with their zips opened."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from judge.core.model import MIB
from judge.grading import tree
from judge.grading.model import Unmatched
from judge.grading.students import ARCHIVE
from judge.grading.tree import File, NoAccess, Unreadable
from judge.languages.table import by_extension
from judge.problems.formats import archive

MAX_FILE_MIB = 16
MAX_NESTING = 3


def is_code(path: Path) -> bool:
    """True for a source in a known language, or a header."""
    return bool(by_extension(path)) or path.suffix in (".h", ".hpp")


class Unpacked:
    def __init__(self, folder: Path, files: Iterable[tuple[str, File]]) -> None:
        self.folder = folder
        self.allowance = tree.Allowance()
        self.where: dict[Path, str] = {}  # Each copy, and its original's path in the export.
        self.refused: list[Unmatched] = []
        self._add(files, 0)

    def name(self, path: Path) -> str:
        return str(path.relative_to(self.folder))

    def _add(self, files: Iterable[tuple[str, File]], nesting: int) -> None:
        for name, file in files:
            is_zip = name.lower().endswith(".zip")
            try:
                with tree.reading():
                    self._unzip(name, file, nesting) if is_zip else self._copy(name, file)
            except Unreadable as error:
                why = f"it cannot be unpacked: {error}" if is_zip else str(error)
                is_work = bool(file.fault or ARCHIVE.search(name) or is_code(Path(name)))
                self.refused.append(Unmatched(name, why, is_work, isinstance(error, NoAccess)))

    def _free_path(self, name: str) -> Path:
        """A second file of one name goes into a folder `(2)`, so that neither is lost."""
        path = self.folder / name
        number = 1
        while path.exists() or any(parent in self.where for parent in path.parents):
            path = self.folder / f"({(number := number + 1)})" / name
        return path

    def _copy(self, name: str, file: File) -> None:
        if ARCHIVE.search(name):
            raise Unreadable("of all kinds of archive, only zip is opened")
        if file.size > MAX_FILE_MIB * MIB:
            raise Unreadable(f"it is larger than {MAX_FILE_MIB} MiB, the limit")
        with file.open() as original:
            content = original.read(file.size)
        (path := self._free_path(name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        self.where[path] = file.where

    def _unzip(self, name: str, file: File, nesting: int) -> None:
        if nesting == MAX_NESTING:
            raise Unreadable(f"zips are opened only {MAX_NESTING} deep")
        if file.size > archive.MAX_MIB * MIB:
            raise Unreadable(f"it is larger than {archive.MAX_MIB} MiB, the limit")
        # Seeking in a zip's member would unpack it again from its start.
        with file.open() as original, tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(original, copy)
            with zipfile.ZipFile(copy) as packed:
                inside = tree.of_zip(packed, self.allowance, file.where + "/")
                self._add(tree.files_of(inside, name + "/"), nesting + 1)
