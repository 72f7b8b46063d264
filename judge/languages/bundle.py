"""A program and the user's own headers or modules, as the one file that a site takes."""

import ast
import importlib.util
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.config import MAX_DEPTH
from judge.core.errors import InputError
from judge.core.model import MIB
from judge.core.notes import note
from judge.core.problem import Source
from judge.languages.dependencies import DIRECTIVE, uses
from judge.languages.lexing import BOM, code_of, without_comments
from judge.languages.library import Library, find_library
from judge.languages.table import Language, identify

MAX_MIB = 16
INSTALLED_HEADERS = (Path("/usr/local/include"),)  # A compiler finds these here, but not on a site.
PRAGMA_ONCE = re.compile(rb"[ \t]*#[ \t]*pragma[ \t]+once\b")
GUARD = re.compile(rb"\s*#[ \t]*ifndef[ \t]+(\w+)\s*#[ \t]*define[ \t]+\1\b")
MODULES = "_BUNDLED"
# It follows the table of sources, and runs on Python 3.5 and later.
IMPORTER = f"""

class _BundledImporter:
    def find_spec(self, name, path=None, target=None, sources={MODULES}):
        stem = name.replace(".", "/")
        for file in stem + "/__init__.py", stem + ".py":
            if file in sources:
                from importlib.util import spec_from_loader

                return spec_from_loader(name, self, origin=file, is_package=file != stem + ".py")

    def create_module(self, spec):
        return None

    def exec_module(self, module, sources={MODULES}):
        module.__file__ = file = module.__spec__.origin
        exec(compile(sources[file], file, "exec", dont_inherit=True), vars(module))


__import__("sys").meta_path.insert(0, _BundledImporter())
"""


def _is_guarded(code: bytes) -> bool:
    """Is all of it between `#ifndef X`, `#define X` and their `#endif`?"""
    lines = code.strip().split(b"\n")
    depth = 0
    for number, line in enumerate(lines if GUARD.match(code) else [], 1):
        if match := DIRECTIVE.match(line):
            depth += {b"if": 1, b"endif": -1}.get(match[1], 0)
        if depth == 0 or (depth == 1 and re.match(rb"[ \t]*#[ \t]*el", line)):
            return number == len(lines)
    return False


class _Inliner:
    def __init__(self, top: Path, language: Language, library: Library, *, is_terse: bool) -> None:
        self.is_terse = is_terse
        self.top = top
        self.language = language
        self.search = library.search
        self.numbers = {use.path.resolve(): number for number, use in enumerate(library.files)}
        self.done: set[Path] = set()  # Headers that are read once, and certainly have been.
        self.open: list[Path] = []
        self.text = bytearray()

    def _write(self, text: bytes) -> None:
        self.text += text
        if len(self.text) > MAX_MIB * MIB:
            raise InputError(f"the bundle would be larger than {MAX_MIB} MiB, the limit")

    def add(self, path: Path, *, is_certain: bool = True) -> None:
        """`is_certain` is false inside an #if, where the compiler may or may not read it."""
        real = path.resolve()
        source = path.read_bytes().removeprefix(BOM)
        if self.is_terse and real in self.numbers:
            source = without_comments(source, self.language)
        code = code_of(source, self.language, with_strings=True)
        pairs = list(zip(source.split(b"\n"), code.split(b"\n"), strict=True))
        has_guard = _is_guarded(code)
        has_pragma = real in self.numbers and any(PRAGMA_ONCE.match(bare) for _, bare in pairs)
        if real in self.done or (real in self.open and (has_guard or has_pragma)):
            return
        if len(self.open) > MAX_DEPTH:
            raise InputError(
                f"{path} is included more than {MAX_DEPTH} deep; does it lack a guard?"
            )
        if is_certain and (has_guard or has_pragma):
            self.done.add(real)
        self.open.append(real)
        used = uses(path, self.language, self.search, self.top, source)
        inner = {use.line: use.path for use in used}
        if has_pragma:  # That pragma means nothing once the header is pasted in.
            self._write(b"#ifndef BUNDLED_%d\n#define BUNDLED_%d\n" % (2 * (self.numbers[real],)))
        depth = -1 if has_guard else 0
        for number, (line, bare) in enumerate(pairs if pairs[-1][0] else pairs[:-1], 1):
            if directive := DIRECTIVE.match(bare):
                depth += {b"if": 1, b"endif": -1}.get(directive[1], 0)
            if directive and number in inner and inner[number].resolve() in self.numbers:
                before, _, after = re.split(rb'(#[ \t]*include[ \t]*["<].+?[">])', line, maxsplit=1)
                self._write(before + b"\n" if before.strip() else b"")
                self.add(inner[number], is_certain=is_certain and depth <= 0)
                self._write(after + b"\n" if after.strip() else b"")
            elif not (has_pragma and PRAGMA_ONCE.match(bare)):
                self._write(line + b"\n")
        self._write(b"#endif\n" if has_pragma else b"")
        self.open.pop()


def _without_python_comments(text: str) -> str:
    try:
        return ast.unparse(ast.parse(text)) + "\n"
    except (SyntaxError, ValueError, RecursionError):  # It may be for a newer Python.
        return text


def _with_modules(path: Path, modules: dict[str, Path], *, is_terse: bool) -> bytes:
    """The modules' sources go in as text, behind an importer, so each keeps its own names."""
    texts = {f"{folder}/__init__.py": "" for name in modules for folder in Path(name).parents[:-1]}
    source = path.read_bytes()
    try:
        for name, file in modules.items():
            path = file
            texts[name] = importlib.util.decode_source(file.read_bytes())
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be bundled: {error}") from None
    if is_terse:
        texts = {name: _without_python_comments(text) for name, text in texts.items()}
    table = [f"{MODULES} = {{"]
    for name, text in texts.items():
        table += [f"    {name!a}: (", *map(ascii, text.splitlines(keepends=True) or [""]), "    ),"]
    # The encoding's line, and imports from __future__, must stay at the top.
    top = [*re.finditer(rb"(?m)^from[ \t]+__future__[ \t]+import[ \t]*(\([^)]*)?.*\n", source)]
    top = top or [*re.finditer(rb"\A(%s)?([ \t]*(#.*)?\r?\n)*" % BOM, source)]
    cut = top[-1].end()
    return source[:cut] + "\n".join([*table, "}", IMPORTER]).encode() + source[cut:]


def modules_in(tree: ast.Module) -> dict[str, str]:
    """The sources that a bundle carries, by file name."""
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Dict(keys, values)) if name == MODULES:
                pairs = zip(keys, values, strict=True)
                return {
                    str(key.value): str(value.value)
                    for key, value in pairs
                    if isinstance(key, ast.Constant) and isinstance(value, ast.Constant)
                }
    return {}


def private_files(source: Source, language: Language, hidden: Sequence[str] = ()) -> Library:
    """What the program uses that no site has."""
    library = find_library(
        source, language, hidden, INSTALLED_HEADERS if language.has_headers else ()
    )
    files = (use for use in library.files if not use.name.startswith("bits/"))
    return replace(library, files=tuple(files))


def bundle(source: Source, hidden: Sequence[str] = (), *, is_terse: bool = False) -> bytes:
    """The source as it is, if it uses nothing of the user's or is in another language.

    With `is_terse`, the library goes in without its comments.
    """
    language = identify(source)
    library = private_files(source, language, hidden)
    for why in library.refused:
        note(why)
    if library.files and language.is_python:
        return _with_modules(source.path, library.by_name(source.path.parent), is_terse=is_terse)
    if library.files and language.has_headers:
        inliner = _Inliner(source.path.parent, language, library, is_terse=is_terse)
        inliner.add(source.path)
        return bytes(inliner.text)
    return source.path.read_bytes()
