"""Which of a student's files start a program, and which others each of those needs."""

import functools
import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from judge.core import data
from judge.languages import java
from judge.languages.dependencies import RUST_MODULE, Use, all_uses
from judge.languages.lexing import code_of
from judge.languages.table import Language, by_extension

# These start at a function called main, and their files find each other's names without imports.
LINKED = {"c", "cpp", "java", "kotlin", "csharp", "go", "rust"}
MAIN = re.compile(rb"(?<![.\w])[mM]ain\s*\(")
NAME = rb"(?<![\w\x80-\xff])([\w\x80-\xff]++)"  # In any script.
DECLARED = re.compile(
    rb"\b(?:class|struct|enum|interface|record|object|type|fun|func|const|val)\s+" + NAME
)
CALLED = re.compile(NAME + rb"\s*\(")
ASSIGNED = re.compile(NAME + rb"\s*(?:\[\]\s*)*=")
C_FUNCTION = re.compile(NAME + rb"\s*\([^(){};]*\)\s*(?:const\s*)?\{")
C_VARIABLE = re.compile(NAME + rb"\s*(?:[\[=,]|\Z)")
C_DIRECTIVE = re.compile(rb"(?m)^[ \t]*#(?:\\\r?\n|.)*")
NOT_A_GLOBAL = re.compile(rb"\b(?:static|typedef|using)\b")
C_KEYWORDS = {b"if", b"while", b"for", b"switch", b"catch"}
INCLUDE = re.compile(rb'#\s*include\s*"([^"\n]+)"')
MAX_STEM_BYTES = 200  # A file system allows a name 255 bytes, with its suffix.
HEADERS = "include"  # The folder that a project passes to -I.
STEM = "is named as"
INCLUDED = "includes"
QUOTED = re.compile(rb"""["'](?:\./)?([\w./ -]+\.\w+)["']""")
# Many programs read such a file in place of standard input, if it is there.
OWN_TEST_DATA = re.compile(r"(^|[\W_])(in|inp|out|input|output|ans|test|sample)\d*([\W_]|$)", re.I)


class Program(NamedTuple):
    entry: Path
    language: Language
    parts: tuple[Path, ...]  # Its other files.
    included: frozenset[Path]  # Sources that are read by #include, and not compiled apart.

    @property
    def files(self) -> tuple[Path, ...]:
        return self.entry, *self.parts


class _Facts(NamedTuple):
    has_main: bool
    defines: set[bytes]
    mentions: set[bytes]


def _header(relation: str, stem: str) -> bytes:
    """A name that no code can have, by which a header finds the sources that go with it."""
    return os.fsencode(f"{relation} {stem}")


def _outermost(code: bytes) -> bytes:
    """What stands in no braces or round brackets. A function's body becomes a semicolon."""
    depth = 0
    kept = []
    for piece in re.split(rb"([{}()])", code):
        if piece in (b"{", b"("):
            depth += 1
        elif piece in (b"}", b")"):
            depth = max(depth - 1, 0)
            kept.append(b"();" if not depth else b"")
        elif not depth:
            kept.append(piece)
    return b"".join(kept)


def _c_variables(code: bytes, *, is_extern: bool) -> set[bytes]:
    """The global variables that it defines, or those that it says another file does."""
    names = set()
    for declaration in _outermost(C_DIRECTIVE.sub(b"", code)).split(b";"):
        is_declared_only = b"extern" in declaration.split() and b"=" not in declaration
        if is_declared_only == is_extern and not NOT_A_GLOBAL.search(declaration):
            names.update(C_VARIABLE.findall(declaration))
    return names


class Work:
    """The files of one student. No program is given any file but these."""

    def __init__(self, files: Collection[Path]) -> None:
        self.files = files
        self.facts = functools.cache(self._facts)
        self.sources = {path: language for path in files if (language := by_extension(path))}
        self.definers: dict[tuple[str, bytes], list[Path]] = {}
        for path, language in self.sources.items():
            # The JVM lets a class with a main of its own be part of another program.
            if language.id == "java" or not self.can_start(path):
                for name in self.facts(path, language).defines | {_header(STEM, path.stem)}:
                    self.definers.setdefault((language.id, name), []).append(path)

    @staticmethod
    def _facts(path: Path, language: Language) -> _Facts:
        content = path.read_bytes()
        code = code_of(content, language)
        if language.id == "rust":
            stem = path.parent.name if path.stem == "mod" else path.stem
            modules = set(RUST_MODULE.findall(code))
            return _Facts(bool(MAIN.search(code)), {os.fsencode(stem)}, modules)
        if language.has_headers:
            defines = (set(C_FUNCTION.findall(code)) - C_KEYWORDS) | _c_variables(
                code, is_extern=False
            )
            included = INCLUDE.findall(code_of(content, language, with_strings=True))
            headers = (Path(os.fsdecode(name)).stem for name in included)
            defines |= {_header(INCLUDED, stem) for stem in headers}
            mentions = set(CALLED.findall(code)) | _c_variables(code, is_extern=True)
        else:
            defines = set(DECLARED.findall(code))
            variables = ASSIGNED.findall(code)
            mentions = set(re.findall(NAME, code)).difference(variables)
        mentions -= defines
        if language.id == "java":
            defines = {name.encode() for _, name, _ in java.top_level(java.code_of(content))}
        return _Facts(bool(MAIN.search(code)), defines, mentions)

    def can_start(self, path: Path) -> bool:
        language = self.sources[path]
        if language.id in LINKED or language.has_headers:
            return self.facts(path, language).has_main
        return path.name != "__init__.py"

    def _imported(self, path: Path, language: Language) -> list[Path]:
        def is_own(use: Use) -> bool:
            is_standard = language.is_python and use.name in sys.stdlib_module_names
            return not is_standard and Path(os.path.normpath(use.path)) in self.files

        headers = [folder / HEADERS for folder in path.parents if language.has_headers]
        uses = all_uses(path, language, [path.parent, *headers], is_own)
        return [Path(os.path.normpath(use.path)) for use in uses]

    def _linked(self, path: Path, language: Language, known: set[bytes]) -> list[Path]:
        """The nearest files that define what `path` mentions, or that go with it as a header."""

        def nearness(other: Path) -> int:
            return len(Path(os.path.commonpath([path, other])).parts) * 100 - len(other.parts)

        def is_in_reach(other: Path) -> bool:
            """A program in another folder is another project, unless it is in a Java package."""
            is_part = other.parent == path.parent or not self.can_start(other)
            return is_part or bool(java.PACKAGE.search(java.code_of(other.read_bytes())))

        wanted = self.facts(path, language).mentions - known
        if path not in self.sources:  # For util.h: util.c, or else the files that include it.
            twin = _header(STEM, path.stem)
            wanted.add(
                twin if (language.id, twin) in self.definers else _header(INCLUDED, path.stem)
            )
        found = []
        for name in sorted(wanted):
            if others := list(filter(is_in_reach, self.definers.get((language.id, name), ()))):
                nearest = max(map(nearness, others))
                found += [other for other in others if nearness(other) == nearest]
        return found

    def _data_files(self, entry: Path, code: Iterable[Path]) -> list[Path]:
        names = {os.fsdecode(name) for path in code for name in QUOTED.findall(path.read_bytes())}
        paths = (entry.parent / name for name in sorted(names) if not OWN_TEST_DATA.search(name))
        return [path for path in paths if path in self.files and path not in self.sources]

    def program(self, entry: Path) -> Program:
        language = self.sources[entry]
        queue = [entry]
        seen = {entry}
        included = set[Path]()
        known = set[bytes]()
        for path in queue:
            is_unit = path == entry or path not in included
            imported = self._imported(path, language) if is_unit else []
            included.update(imported)
            linked = []
            if language.id in LINKED:
                if language.has_headers:
                    known.update(*(self.facts(p, language).defines for p in (path, *imported)))
                linked = self._linked(path, language, known)
            queue += (new := [p for p in dict.fromkeys([*imported, *linked]) if p not in seen])
            seen.update(new)
        parts = dict.fromkeys([*queue[1:], *self._data_files(entry, queue)])
        twice = included.intersection(self.sources) - {entry} if language.has_headers else ()
        return Program(entry, language, tuple(parts), frozenset(twice))


def copy_out(program: Program, folder: Path) -> Path:
    """Lay the program's files, and no others, in `folder`. Returns the copy of its entry."""
    top = os.path.commonpath([path.parent for path in program.files])
    copies = []
    for path in program.files:
        content = path.read_bytes()
        copy = folder / path.relative_to(top)
        if by_extension(path) and path.suffix not in program.language.extensions:
            copy = copy.with_suffix(path.suffix.lower())
        if program.language.id == "java" and (name := java.public_class(content)):
            stem = name.encode()[:MAX_STEM_BYTES].decode(errors="ignore")
            wanted = copy.with_name(f"{stem}.java")
            copy = copy if wanted.exists() else wanted
        # Every source in a folder is compiled, so one that is included takes another suffix.
        for each in program.included:
            line = rb'(#\s*include\s*["<](?:[^">\n]*/)?%s)(?=[">])' % re.escape(
                os.fsencode(each.name)
            )
            content = re.sub(line, rb"\1.inc", content)
        copy = copy.with_name(copy.name + ".inc") if path in program.included else copy
        data.write(content, copy)
        copies.append(copy)
        parts = copy.relative_to(folder).parts
        if HEADERS in parts[:-1] and not by_extension(copy):  # The compiler looks at the top.
            at_top = folder.joinpath(*parts[parts.index(HEADERS) + 1 :])
            if not at_top.exists():
                data.write(content, at_top)
    return copies[0]
