"""Text without markup, as it is typed: wrapped lines, bullets, and perhaps formulas in TeX."""

import re

from judge.statements.markup.embedded_tex import with_plain_formulas
from judge.statements.markup.headings import title_of
from judge.statements.markup.latex import TexReader

BULLET = re.compile(r"\s*(?:[-*+] +|[•◦▪‣・] *|\d{1,2}[.)] +)(?=\S)")
UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")
QUERY = re.compile(r"\s*(([-+*?!=])(?: [a-z](?:_\w)?)*)(?= [-—–] |: | \()")  # As in "+ x — add x".
BARE_RELATION = re.compile(r"\\(?:leq?|geq?|lt|gt|neq?|cdot|times|l?dots)\b")
BARE_COMMAND = re.compile(r"\\[A-Za-z]{2,}(?:\{[^{}]*\}){0,2}")
SHORTEST_WRAPPED = 45  # A line that is shorter than this was ended on purpose.
WIDEST_WRAPPED = 130  # A longer line is a whole paragraph.


def _is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether `following` goes on with the paragraph of `line`."""
    words = following.split()
    if not SHORTEST_WRAPPED <= len(line) <= WIDEST_WRAPPED:
        return False
    if not words or BULLET.match(following) or title_of(following):
        return False
    if line.endswith((".", ":", ";", "!", "?", "。")) or not re.search(r"[^\W\d_]{3}", line):
        return False
    if len(words[0]) > 1 and words[0].isalpha() and words[0].islower():
        return True
    is_full = len(line) + 1 + len(words[0]) > 0.85 * width
    return is_full and width <= WIDEST_WRAPPED


def _with_queries_quoted(lines: list[str]) -> list[str]:
    """A list has one kind of bullet, so lines that start with several signs are queries."""
    signs = {found[2] for found in map(QUERY.match, lines) if found}
    if len(signs) < 2:
        return lines
    return [QUERY.sub(r"`\1`", line, count=1) if QUERY.match(line) else line for line in lines]


def _with_bare_tex_read(text: str, reader: TexReader) -> str:
    """Text that is copied from CSES has the TeX of its formulas, but not their dollars."""
    if not BARE_RELATION.search(text):
        return text
    return BARE_COMMAND.sub(lambda command: reader.formula(command[0]), text)


def typed_text(source: str) -> str:
    lines = [line.rstrip() for line in source.split("\n") if not UNDERLINE.fullmatch(line)]
    lines = _with_queries_quoted(lines)
    width = max(map(len, lines), default=0)
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        bullet = BULLET.match(line)
        parts.append(line[bullet.end() :] if bullet else line)
        parts.append(" " if _is_wrapped(line, following, width) else "\n")
    reader = TexReader()
    return _with_bare_tex_read(with_plain_formulas("".join(parts), reader), reader)
