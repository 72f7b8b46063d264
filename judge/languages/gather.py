"""The files that make up a program. It is built from copies, so it never sees its own folder."""

import re
import sys
from pathlib import Path

from judge.core.errors import InputError
from judge.core.model import MIB
from judge.core.problem import Source
from judge.languages import java
from judge.languages.dependencies import local_files
from judge.languages.table import Language, by_extension, files_in

MAX_MIB = 256
MAIN = re.compile(rb"\bmain\s*\(|__main__")


def _safe_name(source: Source, language: Language, include: Path | None) -> str:
    """A name that no compiler misreads: not `-o.c`, `random.py` or `my_test.go`."""
    path = source.path
    if language.id == "java" and (name := java.public_class(path.read_bytes())):
        return name + ".java"
    if include:
        return path.name  # The package's own code may import it by this name.
    plain = re.fullmatch(
        r"\w[\w.+ -]*" if language.has_headers else r"[A-Za-z0-9][A-Za-z0-9_-]*(?<!_test)",
        path.stem,
    )
    shadows = language.is_python and path.stem in sys.stdlib_module_names
    stem = path.stem if plain and not shadows else "main"
    known = path.suffix in language.extensions or not language.extensions
    return stem + (path.suffix if known else language.extensions[0])


def sources(files: dict[str, bytes], language: Language) -> list[str]:
    return [name for name in files if Path(name).suffix in language.extensions]


def _entry(files: dict[str, bytes], language: Language) -> str:
    def rank(name: str) -> tuple[bool, bool]:
        return Path(name).stem.lower() in ("__main__", "main"), bool(MAIN.search(files[name]))

    return max(sources(files, language), key=rank, default="run")


def gather(
    source: Source, language: Language, include: Path | None = None
) -> tuple[dict[str, bytes], str]:
    """The program's files by name, and the name of the one that it starts from."""
    path = source.path
    entry = source.entry
    if path.is_dir():
        paths = {str(file.relative_to(path)): file for file in files_in(path)}
        paths = {name: file for name, file in paths.items() if name not in source.ignored}
    else:
        if path.stat().st_size > MAX_MIB * MIB:
            raise InputError(f"{path}: larger than {MAX_MIB} MiB, the limit for a program")
        entry = _safe_name(source, language, include)
        written_in = by_extension(path) if source.helper else None
        paths = (local_files(path, written_in) if written_in else {}) | {entry: path}
    if include:
        choices = [include / name for name in (*language.icpc_codes, language.id)]
        extra = next(filter(Path.is_dir, choices), include / "default")
        added = {str(file.relative_to(extra)): file for file in files_in(extra)}
        paths |= added
        if any(Path(name).stem.lower() in ("main", "__main__") for name in added):
            entry = source.entry
    paths |= dict(source.reads)
    if sum(file.stat().st_size for file in paths.values()) > MAX_MIB * MIB:
        raise InputError(f"{path}: larger than {MAX_MIB} MiB, the limit for a program")
    files = {name: file.read_bytes() for name, file in paths.items()}
    return files, entry or _entry(files, language)
