"""Building C or C++ as its author does at home, while it still reads and writes as on the site.

A template turns its debug prints on with LOCAL, or by the lack of ONLINE_JUDGE. Under the same
guard it often opens files on the author's machine, in place of the standard streams.
"""

import re

from judge.languages.lexing import code_of
from judge.languages.table import Language

SITE_FLAG = "-DONLINE_JUDGE"
HOME_FLAG = "-DLOCAL"
CONDITIONAL = re.compile(rb"\s*#\s*(if|elif|else|endif)(.*)")
GUARD = re.compile(rb"(ndef|!)?[\s(]*(?:def(?:ined)?[\s(]+)?\b(ONLINE_JUDGE|LOCAL)\b")
FREOPEN = re.compile(rb"\bfreopen\b")
# The head of a macro, or of a function that starts at the left edge.
DEFINITION = re.compile(rb"(?m)^(?:#\s*define\s+(\w+)|\w[\w :<>*&]*?\b(\w+)\s*\()")
# It takes the place of the library's function. No macro of the user's can change its words.
FREOPEN_THAT_DOES_NOTHING = b"""

void *judge_freopen(const void *, const void *, void *) __asm__("freopen");
void *judge_freopen(const void *judge_name, const void *judge_mode, void *judge_stream) {
    return (void)judge_name, (void)judge_mode, judge_stream;
}
"""


def _holds_on_site(condition: bytes) -> bool | None:
    """Return None for a condition that is no guard."""
    guard = GUARD.search(condition)
    if not guard:
        return None
    return (guard[2] == b"ONLINE_JUDGE") != bool(guard[1])


def _split_by_guards(code: bytes) -> tuple[bytes, bytes]:
    """Return the lines that a site compiles, and those that only the author does."""
    on_site: list[bytes] = []
    at_home: list[bytes] = []
    conditions: list[bool | None] = []
    for line in code.splitlines():
        directive = CONDITIONAL.match(line)
        if not directive:
            (at_home if False in conditions else on_site).append(line)
        elif directive[1] == b"if":
            conditions.append(_holds_on_site(directive[2]))
        elif directive[1] == b"endif":
            del conditions[-1:]
        elif conditions and conditions[-1] is not None:
            conditions[-1] = not conditions[-1]
    return b"\n".join(on_site), b"\n".join(at_home)


def _calls_freopen(code: bytes) -> bool:
    """False too if only a function or a macro has it that nothing uses."""
    for call in FREOPEN.finditer(code):
        names = [b"main", *map(b"".join, DEFINITION.findall(code, 0, call.start()))]
        if names[-1] == b"main" or len(re.findall(rb"\b%s\b" % names[-1], code)) > 1:
            return True
    return False


def has_guarded_freopen(source: bytes, language: Language) -> bool:
    return bool(FREOPEN.search(_split_by_guards(code_of(source, language))[1]))


def with_standard_streams(source: bytes, language: Language) -> bytes:
    """Make `freopen` do nothing, unless the program would call it on the site and only there."""
    on_site, at_home = _split_by_guards(code_of(source, language))
    if _calls_freopen(on_site) and not FREOPEN.search(at_home):
        return source
    return source + FREOPEN_THAT_DOES_NOTHING
