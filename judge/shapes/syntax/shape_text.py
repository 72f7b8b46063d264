"""The text of a shape, cut into lines and pieces. Nothing in quotes or brackets is cut."""

import re
from collections.abc import Iterator
from typing import NamedTuple

QUOTED = r'"(?:[^"\\]|\\.)*+"'
BRACKETED = r"\[(?:[^\]\\]|\\.)*+\]"
# A mark that is never closed takes the rest of the line, so that no line is searched twice.
PIECE = re.compile(rf'{QUOTED}|{BRACKETED}|["\[].*|.', re.DOTALL)
# What comes along when bounds are pasted from a statement.
PASTED = {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "⋅": "*", "×": "*", "…": ".."}  # noqa: RUF001
TAB_WIDTH = 4
OUTPUT_HEAD = "output:"
GUESSED_OUTPUT_HEAD = "output?:"
OUTPUT_HEADS = (OUTPUT_HEAD, GUESSED_OUTPUT_HEAD)


class TextLine(NamedTuple):
    number: int
    indent: int
    text: str


def lines_of(text: str) -> Iterator[TextLine]:
    """Return the lines that hold more than a comment."""
    for number, line in enumerate(text.split("\n"), 1):
        pieces = PIECE.findall(line.expandtabs(TAB_WIDTH))
        if "#" in pieces:
            pieces = pieces[: pieces.index("#")]
        code = "".join(PASTED.get(piece, piece) for piece in pieces)
        if code.strip():
            yield TextLine(number, len(code) - len(code.lstrip()), code.strip())


def split(text: str, mark: str) -> list[str]:
    """At each mark that is not within quotes or brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for piece in PIECE.findall(text):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == mark and not depth:
            parts.append([])
        else:
            parts[-1].append(piece)
    return ["".join(part).strip() for part in parts]


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text))


def unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1])
