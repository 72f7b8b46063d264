"""The lines of a C++ source up to its include of bits/stdc++.h, if they can be precompiled.

The source is compiled whole after the precompiled lines, so each must mean the same a second time.
"""

import os
import re
from pathlib import Path

from judge.languages.dependencies import uses
from judge.languages.lexing import code_of
from judge.languages.library import Library
from judge.languages.table import Language

ALL_HEADERS = "bits/stdc++.h"
DIRECTIVE = re.compile(rb"\s*#[ \t]*((?:\\\r?\n|[^\r\n])*)")
INCLUDE = re.compile(rb"include[ \t]*[<\"](.+?)[>\"]")
PRAGMA = re.compile(
    rb"pragma\s+(?:GCC\s+(?:optimi[sz]|target|diagnostic ignored)|comment|warning|region)"
)
DEFINITION = re.compile(rb"(?:define|undef)\s+(\w+)")
# The library's own macros are defined the second time, and not the first.
CONDITION = re.compile(rb"ifn?def\s+(?!_GLIBC|__GLIBC)(\w+)")


def _can_be_repeated(directives: list[bytes]) -> bool:
    defined = []
    tested = []
    depth = 0
    for directive in directives:
        if definition := DEFINITION.match(directive):
            defined.append(definition[1])
        elif condition := CONDITION.match(directive):
            tested.append(condition[1])
            depth += 1
        elif directive == b"endif":
            depth -= 1
        elif directive != b"else" and not PRAGMA.match(directive):
            return False
    return not depth and set(defined).isdisjoint(tested)


def _first_include(code: bytes) -> tuple[list[bytes], str]:
    """Return the directives before the first include, and its name. Code before it gives none."""
    directives: list[bytes] = []
    position = 0
    while found := DIRECTIVE.match(code, position):
        directive = found[1].strip()
        if include := INCLUDE.match(directive):
            return directives, os.fsdecode(include[1])
        if directive != b"pragma once":
            directives.append(directive)
        position = found.end()
    return directives, ""


def opening_lines(path: Path, language: Language, library: Library) -> bytes | None:
    """They may go on in a header of the user's that is the first include."""
    has_own_copy = any(use.name == ALL_HEADERS for use in library.files)
    if ".cpp" not in language.extensions or has_own_copy:
        return None
    top = path.parent
    unseen = {use.path for use in library.files}
    directives: list[bytes] = []
    while True:
        own, name = _first_include(code_of(path.read_bytes(), language, with_strings=True))
        directives += own
        if name == ALL_HEADERS:
            break
        inner = uses(path, language, library.search, top)[:1]
        if not inner or inner[0].name != name or inner[0].path not in unseen:
            return None
        path = inner[0].path
        unseen.remove(path)
    if not _can_be_repeated(directives):
        return None
    lines = [*directives, f"include <{ALL_HEADERS}>".encode()]
    return b"".join(b"#%s\n" % line for line in lines)
