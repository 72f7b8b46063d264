"""Guessing from its code which convention a checker, an interactor or a validator follows."""

import functools
import re

from judge.core.model import Style
from judge.languages.lexing import code_of
from judge.languages.program import Program
from judge.languages.table import Language

USES_TESTLIB = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<][\w/.]*testlib\.h')
KATTIS_EXIT = re.compile(rb"(?i)(exit\w*\s*[(=]?\s*|halt\(|return\s+)4[23]\b")


def styles_of(style: Style, source: bytes, language: Language) -> tuple[Style, ...]:
    """The conventions that a program may follow, in the order to try. A binary has no `source`."""
    if style != "auto":
        return (style,)
    if USES_TESTLIB.search(source):
        return ("testlib",)
    code = code_of(source, language)
    if KATTIS_EXIT.search(code):
        return ("kattis",)
    has_both_numbers = re.search(rb"\b42\b", code) and re.search(rb"\b43\b", code)
    if has_both_numbers or not source:
        return ("kattis", "testlib")
    return ("testlib", "kattis")


@functools.lru_cache
def styles(program: Program) -> tuple[Style, ...]:
    """`styles_of`, for a program that has been built."""
    suffixes = {*program.language.extensions, ".h", ".hpp"}
    files = [path for path in program.folder.rglob("*") if path.suffix in suffixes]
    source = b"\n".join(path.read_bytes() for path in files)
    return styles_of(program.style, source, program.language)
