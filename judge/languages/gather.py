"""The files that make up a program. It is built from copies, so it never sees its own folder."""

import re
import sys
from pathlib import Path

from judge.errors import InputError
from judge.languages import java
from judge.languages.table import Language, by_extension, files_in
from judge.model import MIB, Source

MOST_MIB = 256
INCLUDE_FOLDERS = {"python": "python3"}  # Where the ICPC format's name differs from ours.
USES = re.compile(
    rb'^[ \t]*(?:#\s*include\s*["<](.+?)[">]|from\s+(\w+)|import\s+([\w, ]+))', re.MULTILINE
)
MAIN = re.compile(rb"\bmain\s*\(|__main__")


def _safe_name(source: Source, language: Language) -> str:
    """A name that no compiler misreads: not `-o.c`, `random.py` or `my_test.go`."""
    path = source.path
    if language.id == "java" and (name := java.public_class(path.read_bytes())):
        return name + ".java"
    if source.include:
        return path.name  # The package's own code may import it by this name.
    plain = re.fullmatch(r"[A-Za-z][\w-]*(?<!_test)", path.stem, re.ASCII)
    stem = path.stem if plain and path.stem not in sys.stdlib_module_names else "main"
    known = path.suffix in language.extensions or not language.extensions
    return stem + (path.suffix if known else language.extensions[0])


def _neighbours(path: Path) -> dict[str, Path]:
    """The headers and modules beside `path` that it uses, directly or not."""
    found: dict[str, Path] = {}
    queue = [path]
    for file in queue:
        for header, package, modules in USES.findall(file.read_bytes()):
            names = [header.decode(errors="replace")] if header and b".." not in header else []
            names += [name.decode() + ".py" for name in re.findall(rb"\w+", package or modules)]
            for name in names:
                beside = path.parent / name
                if name[0] != "/" and name not in found and beside != path and beside.is_file():
                    found[name] = beside
                    queue.append(beside)
    return found


def sources(files: dict[str, bytes], language: Language) -> list[str]:
    return [name for name in files if Path(name).suffix in language.extensions]


def _entry(files: dict[str, bytes], language: Language) -> str:
    def rank(name: str) -> tuple[bool, bool]:
        return Path(name).stem.lower() in ("__main__", "main"), bool(MAIN.search(files[name]))

    return max(sources(files, language), key=rank, default="run")


def gather(source: Source, language: Language) -> tuple[dict[str, bytes], str]:
    """The program's files by name, and the name of the one that it starts from."""
    path, entry = source.path, source.entry
    if path.is_dir():
        paths = {str(file.relative_to(path)): file for file in files_in(path)}
    else:
        if path.stat().st_size > MOST_MIB * MIB:
            raise InputError(f"{path}: larger than {MOST_MIB} MiB, the limit for a program")
        entry = _safe_name(source, language)
        paths = (_neighbours(path) if source.helper and by_extension(path) else {}) | {entry: path}
    if source.include:
        own = source.include / INCLUDE_FOLDERS.get(language.id, language.id)
        extra = own if own.is_dir() else source.include / "default"
        added = {str(file.relative_to(extra)): file for file in files_in(extra)}
        paths |= added
        if any(Path(name).stem.lower() in ("main", "__main__") for name in added):
            entry = source.entry
    if sum(file.stat().st_size for file in paths.values()) > MOST_MIB * MIB:
        raise InputError(f"{path}: larger than {MOST_MIB} MiB, the limit for a program")
    files = {name: file.read_bytes() for name, file in paths.items()}
    return files, entry or _entry(files, language)
