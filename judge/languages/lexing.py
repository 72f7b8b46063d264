"""Telling a source's code from its comments and strings."""

import re

from judge.languages.table import Language

STRING = rb'"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
HASH_COMMENT, SLASH_COMMENT = rb"(?<![${])#.*", rb"//.*|/\*[\s\S]*?\*/"


def code_of(source: bytes, language: Language, *, with_strings: bool = False) -> bytes:
    """The source without its comments and strings, but with all of its lines."""

    def blank(match: re.Match[bytes]) -> bytes:
        return match[1] if match[1] and with_strings else b" " + b"\n" * match[0].count(b"\n")

    comment = HASH_COMMENT if language.is_python or language.id == "shell" else SLASH_COMMENT
    return re.sub(b"(%s)|%s" % (STRING, comment), blank, source.removeprefix(b"\xef\xbb\xbf"))
