"""The local files that a program uses: headers for C and C++, modules for Python and Node."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages.lexing import code_of
from judge.languages.table import Language

DIRECTIVE = re.compile(rb'[ \t]*#[ \t]*(if|endif|include[ \t]*(["<])(.+?)[">])')
IMPORT = re.compile(
    rb"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|(?:\\\r?\n|[^\n;])*)"
)
REQUIRE = re.compile(rb"""(?:require\(|from )['"](\.{1,2}/.+?)['"]""")


class Use(NamedTuple):
    line: int
    name: str  # As the source spells it.
    path: Path
    is_conditional: bool = False  # It is inside an #if.


def _headers(code: bytes, folder: Path, top: Path, search: Sequence[Path]) -> Iterator[Use]:
    depth = 0
    for number, line in enumerate(code.split(b"\n"), 1):
        if match := DIRECTIVE.match(line):
            depth += {b"if": 1, b"endif": -1}.get(match[1], 0)
            name = os.fsdecode(match[3] or b"")
            places = (folder, top, *search) if match[2] == b'"' else search
            if path := name and next(filter(os.path.isfile, (at / name for at in places)), None):
                yield Use(number, name, path, is_conditional=depth > 0)


def _modules(code: bytes, folder: Path, roots: Sequence[Path]) -> Iterator[Use]:
    line, counted = 1, 0
    for match in IMPORT.finditer(code):
        line, counted = line + code.count(b"\n", counted, match.start()), match.start()
        package = (match[1] or b"").decode()
        dots = len(package) - len(package.lstrip("."))
        members = [each.decode() for each in re.findall(rb"([\w.]+)(?:\s+as\s+\w+)?", match[2])]
        for member in members or [""]:
            parts = [part for part in f"{package}.{member}".split(".") if part]
            for base in [folder.joinpath(*[".."] * (dots - 1))] if dots else roots:
                stems = {
                    ".".join(parts[:n]): base.joinpath(*parts[:n]) for n in range(1, len(parts) + 1)
                }
                choices = (
                    (name, (stem / "__init__.py", Path(f"{stem}.py")))
                    for name, stem in stems.items()
                )
                found = [
                    Use(line, name, path)
                    for name, paths in choices
                    for path in paths
                    if os.path.isfile(path)
                ]
                yield from found
                if found:
                    break


def uses(
    path: Path, language: Language, search: Sequence[Path] = (), top: Path | None = None
) -> list[Use]:
    """The files that this one names itself. `top` is the folder of its program's main file."""
    source, top = path.read_bytes(), top or path.parent
    found: Iterable[Use] = ()
    if language.is_python:
        found = _modules(code_of(source, language), path.parent, (top, *search))
    elif language.id == "javascript":
        lines = enumerate(code_of(source, language, with_strings=True).split(b"\n"), 1)
        names = [(n, os.fsdecode(name)) for n, line in lines for name in REQUIRE.findall(line)]
        guesses = (
            Use(n, name, path.parent / (name + end)) for n, name in names for end in ("", ".js")
        )
        found = (use for use in guesses if os.path.isfile(use.path))
    elif language.has_headers:
        found = _headers(code_of(source, language, with_strings=True), path.parent, top, search)
    return [use for use in dict.fromkeys(found) if use.path != path]


def all_uses(
    path: Path, language: Language, search: Sequence[Path], is_followed: Callable[[Use], bool]
) -> list[Use]:
    """The files that `path` uses, directly or through those that are followed. Each comes once."""
    seen, queue, found = {os.path.realpath(path)}, [path], []
    for file in queue:
        for use in uses(file, language, search, path.parent):
            if (real := os.path.realpath(use.path)) not in seen and is_followed(use):
                seen.add(real)
                queue.append(use.path)
                found.append(use)
    return found


def relative_name(path: Path, roots: Sequence[Path]) -> str | None:
    """The path below the first of `roots` that holds it."""
    names = (os.path.relpath(path, root) for root in roots)
    return next((name for name in names if not name.startswith("../")), None)


def local_files(path: Path, language: Language) -> dict[str, Path]:
    """The files in and below its folder that `path` uses, directly or not, by relative name."""
    here = [path.parent]
    found = all_uses(path, language, here, lambda use: bool(relative_name(use.path, here)))
    return {os.path.relpath(use.path, path.parent): use.path for use in found}
