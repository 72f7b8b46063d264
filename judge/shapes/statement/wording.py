"""The pieces that phrasings are made of, and the reading of an amount in words or in figures."""

import re
from collections.abc import Collection

from judge.shapes.expressions import Node, Number
from judge.shapes.statement.maths import Maths

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )
} | {"twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100, "thousand": 1000}
NUMBER_WORDS |= {"million": 10**6, "billion": 10**9}
_WORD = rf"(?:(?:one|a) (?=hundred|thousand|[mb]illion))?(?:{'|'.join(NUMBER_WORDS)})\b"
_SCRIPT = r"(?:[_^](?:\{[^{}]{1,20}\}|-?\w+))"
_BRACKETS = r"(?:min|max|floor|ceil)?\((?:[^()<>=]|\([^()<>=]{1,30}\)){1,60}\)"
_NAME = rf"(?:[^\W\d_]{{1,12}}{_SCRIPT}|[^\W\d_]\d?\b(?!-th|'s)|(?-i:[A-Z]{{2}})\b)"
_FACTOR = (
    rf"(?:\d+(?:\.\d+)?(?:e\d+)?{_SCRIPT}?{_NAME}?|{_NAME}{_SCRIPT}?|{_BRACKETS}|\|\w+{_SCRIPT}?\|)"
)
PIECES = {
    "AMOUNT": rf"(?:{_WORD}|(?:- ?)?{_FACTOR}(?: ?[-+*/] ?{_FACTOR}|{_BRACKETS}){{0,8}})",
    "NAME": _NAME,
    "LETTER": r"(?:`[^`]`|'[^']'|\"[^\"]\"|[^\s,](?![\w-]))",
    "WORD": r"(?:`[^`\s]+`|'[^'\s]+'|\"[^\"\s]+\"|-?\d+\b)",
    "OR": r"(?: ?\([^()]{1,40}\))?(?:,? (?:and/or|and|or)|,) ",
    "IS": r"(?:is|are|will be|must be|can be|be)",
    "NO": r"(?:no|not|n't|never|without|neither|nor)",
}


def phrase(pattern: str) -> re.Pattern[str]:
    """A pattern in which `{AMOUNT}` and the like stand for those pieces. Case is ignored."""
    for name, piece in PIECES.items():
        pattern = pattern.replace(f"{{{name}}}", piece)
    return re.compile(pattern, re.IGNORECASE)


def amount(text: str, names: Collection[str] = ()) -> Node | None:
    last_word = text.lower().rpartition(" ")[2]
    if last_word in NUMBER_WORDS:
        return Number(NUMBER_WORDS[last_word])
    found = Maths(text, {*names, *re.findall(r"\b[A-Z]{2}\b", text)}).expression(0)
    return found.node if found else None


def unquoted(text: str) -> str:
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "`'\""
    return text[1:-1] if is_quoted else text
