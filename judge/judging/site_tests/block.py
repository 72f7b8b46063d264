"""The parts of a test as it is copied from a Codeforces submission, in English or in Russian."""

import re
from typing import Literal, NamedTuple

Part = Literal["input", "output", "answer", "comment", "other"]
HEADINGS: dict[Part, str] = {
    "input": "input|ввод|входные данные",
    "output": "output|participant.s output|вывод|вывод участника",
    "answer": "answer|jury.s answer|ответ|ответ жюри",
    "comment": "checker log|checker comment|комментарий чекера|протокол тестирования",
    "other": "diagnostics|диагностика",
}
COPY_BUTTON = r" *(?:copy|скопировать)"
TITLE = r"→?(?:judgement protocol|(?:test|тест): *#|(?:time|время): \d|(?:verdict|вердикт): ).*"
HEADING = re.compile(
    r"(?im)^ *(?:(?:{}):?(?:{})?|(?P<title>{})) *$".format(
        "|".join(f"(?P<{part}>{words})" for part, words in HEADINGS.items()), COPY_BUTTON, TITLE
    )
)
COMMENT = re.compile(r"(?m)^wrong (?:answer|output format) \S")
DOTS = ("...", "…")
# Of the text before the dots. The site counts two bytes for the end of a line.
CUT_LENGTHS = (255, 511)
TEST_NUMBER = re.compile(r"(?i)\b(?:test[ _-]?case|case|test) *[#№:]? *(\d{1,9})\b")
ORDINAL = re.compile(r"\b(\d{1,9})(?:st|nd|rd|th) (number|word|token|line)")


class Block(NamedTuple):
    input: str = ""
    answer: str = ""
    comment: str = ""  # The checker's line.


class Place(NamedTuple):
    """Where the checker says that the output went wrong. The number counts from 1."""

    unit: Literal["test", "line", "word"]
    number: int


def _part_headed_by(line: str) -> Part | None:
    heading = HEADING.match(line)
    if not heading:
        return None
    return next((part for part in HEADINGS if heading[part]), "other")


def _text_of(lines: list[str]) -> str:
    """Some browsers put a blank line around each part, or after each of its lines."""
    if lines and re.fullmatch(f"(?i){COPY_BUTTON}", lines[0].strip()):
        lines = lines[1:]
    lines = "\n".join(lines).strip("\n").split("\n")
    if not any(lines):
        return ""
    is_double_spaced = all(lines[::2]) and not any(lines[1::2])
    return "\n".join(lines[::2] if is_double_spaced else lines) + "\n"


def block_in(paste: str) -> Block | None:
    """Return None for a text with no heading. Of several tests, the last is the one that failed."""
    if not HEADING.search(paste) and not COMMENT.search(paste):
        return None
    parts: dict[Part, list[str]] = {"input": []}
    current: Part = "input"
    for line in paste.split("\n"):
        heading = _part_headed_by(line)
        is_comment = current != "comment" and bool(COMMENT.match(line))
        if heading == "input":
            parts.clear()
        if heading or is_comment:
            current = heading or "comment"
            parts[current] = []
        if not heading:
            parts[current].append(line)
    parts["input"] = [line.rstrip() for line in parts["input"]]
    wanted: tuple[Part, ...] = "input", "answer", "comment"
    return Block(*(_text_of(parts.get(part, [])) for part in wanted))


def ends_in_dots(text: str) -> bool:
    return text.rstrip().endswith(DOTS)


def has_length_of_a_cut(text: str) -> bool:
    kept = text.rstrip().removesuffix("...")
    lengths = len(kept), len(kept) + kept.count("\n")
    return ends_in_dots(text) and any(length in CUT_LENGTHS for length in lengths)


def whole_lines(cut: str) -> str:
    """Return a text that was cut off, without the line that has the dots."""
    return "".join(cut.rstrip().splitlines(keepends=True)[:-1])


def place_in(comment: str) -> Place | None:
    if test := TEST_NUMBER.search(comment):
        return Place("test", int(test[1]))
    if ordinal := ORDINAL.search(comment):
        return Place("line" if ordinal[2] == "line" else "word", int(ordinal[1]))
    return None
