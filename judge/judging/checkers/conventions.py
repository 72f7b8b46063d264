"""How checkers, interactors and validators are called, and how they give a verdict."""

import functools
import re

from judge.core.model import Style, Verdict
from judge.languages.dependencies import code_of
from judge.languages.program import Program
from judge.languages.table import Language

EXITS = {
    "kattis": {42: Verdict.AC, 43: Verdict.WA},
    "testlib": {0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
    "cms": {0: Verdict.AC},
}
USES_TESTLIB = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<][\w/.]*testlib\.h')
KATTIS_EXIT = re.compile(rb"(?i)(exit\w*\s*[(=]?\s*|halt\(|return\s+)4[23]\b")


def styles_of(style: Style, source: bytes, language: Language) -> tuple[Style, ...]:
    """The conventions that a program may follow, going by its code, in the order to try."""
    if style != "auto":
        return (style,)
    if USES_TESTLIB.search(source):
        return ("testlib",)
    code = code_of(source, language)
    if KATTIS_EXIT.search(code):
        return ("kattis",)
    has_both_numbers = re.search(rb"\b42\b", code) and re.search(rb"\b43\b", code)
    return ("kattis", "testlib") if has_both_numbers or not source else ("testlib", "kattis")


@functools.lru_cache
def styles(program: Program) -> tuple[Style, ...]:
    suffixes = {*program.language.extensions, ".h", ".hpp"}
    files = [path for path in program.folder.rglob("*") if path.suffix in suffixes]
    source = b"\n".join(path.read_bytes() for path in files)
    return styles_of(program.style, source, program.language)
