"""Telling a source's code from its comments and strings, in time that is linear in its size.

A comment or a string that is never closed runs to the end of its line, or of the file. If its
pattern failed there instead, it would be tried again from each later mark.
"""

import functools
import re

from judge.languages.table import Language

BOM = b"\xef\xbb\xbf"
ESCAPED = rb"\\(?:\r\n|[\s\S])"
DOUBLE = rb'"(?:[^"\\\n]|%s)*+"?' % ESCAPED
SINGLE = rb"'(?:[^'\\\n]|%s)*+'?" % ESCAPED
TRIPLE_DOUBLE = rb'"""(?:[^\\]|%s)*?(?:"""|\\?\Z)' % ESCAPED
TRIPLE_SINGLE = TRIPLE_DOUBLE.replace(b'"', b"'")
BACKTICKS = rb"`[^`]*+`?"
RAW_OF_CPP = rb'\b(?:u8|[uUL])?R"(?P<mark>[^()\\\s]{0,16})\([\s\S]*?(?:\)(?P=mark)"|\Z)'
RAW_OF_RUST = rb'\bb?r(?P<mark>#{0,16})"[\s\S]*?(?:"(?P=mark)|\Z)'
LONG_OF_RUST = rb'"(?:[^"\\]|%s)*+"?' % ESCAPED
CHARACTER_OF_RUST = rb"'(?:\\[^\n][^'\n]{0,8}|[^'\\\n]|[\x80-\xff]{2,4})'"  # `'a` is a lifetime.

HASH_COMMENT = rb"(?<![${])#.*"
BLOCK_COMMENT = rb"/\*[\s\S]*?(?:\*/|\Z)"
SLASH_COMMENTS = rb"//.*|" + BLOCK_COMMENT
COMMENTS_OF_C = rb"//(?:\\\r?\n|.)*+|" + BLOCK_COMMENT
# These hold marks that start no string or comment: 1'000'000, and #include <a//b>.
WHOLE_WORDS_OF_C = rb"\b\d(?:'?\w)*+|include[ \t]*<[^>\n]{1,200}>"
LINE_END = re.compile(rb"\r?\n")
NOTHING = rb"(?!)"


@functools.cache
def _tokens(language: Language) -> re.Pattern[bytes]:
    words = NOTHING
    comments = SLASH_COMMENTS
    if language.is_python or language.id in ("python2", "shell"):
        strings = [TRIPLE_DOUBLE, TRIPLE_SINGLE, DOUBLE, SINGLE]
        comments = HASH_COMMENT
    elif language.has_headers:
        strings = [RAW_OF_CPP, DOUBLE, SINGLE]
        comments = COMMENTS_OF_C
        words = WHOLE_WORDS_OF_C
    elif language.id == "rust":
        strings = [RAW_OF_RUST, LONG_OF_RUST, CHARACTER_OF_RUST]
    elif language.id in ("javascript", "go"):
        strings = [BACKTICKS, DOUBLE, SINGLE]
    else:
        strings = [TRIPLE_DOUBLE, DOUBLE, SINGLE]
    return re.compile(b"(?P<word>%s)|(?P<string>%s)|%s" % (words, b"|".join(strings), comments))


def code_of(source: bytes, language: Language, *, with_strings: bool = False) -> bytes:
    """The source without its comments and strings, but with all of its lines.

    With `with_strings`, those of one line stay, since they may name a file.
    """

    def blank(token: re.Match[bytes]) -> bytes:
        line_ends = token[0].count(b"\n")
        if token["word"] or (token["string"] and with_strings and not line_ends):
            return token[0]
        return b" " + b"\n" * line_ends

    return _tokens(language).sub(blank, source.removeprefix(BOM))


def without_comments(source: bytes, language: Language) -> bytes:
    """The same program in C or C++, with no comment and no line that held only one."""
    code = bytearray()
    at = 0
    for token in _tokens(language).finditer(source):
        if token["word"] or token["string"]:
            continue
        code += source[at : token.start()].rstrip(b" \t")
        at = token.end()
        is_continued = code.endswith((b"\\\n", b"\\\r\n"))
        starts_line = not code or (code.endswith(b"\n") and not is_continued)
        if starts_line and (line_end := LINE_END.match(source, at)):
            at = line_end.end()
        else:
            code += b" "
    return bytes(code + source[at:])
