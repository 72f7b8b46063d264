"""The pieces that phrasings are made of, and the reading of an amount in words or in figures."""

import re
from collections.abc import Collection, Iterable

from judge.shapes.formula.expressions import Node, Number
from judge.statements.parse.maths import Maths

QUOTES = "`'\""
SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
NUMBER_WORDS = {
    **{word: number for number, word in enumerate(SMALL_NUMBERS)},
    "once": 1,
    "sixteen": 16,
    "twenty-six": 26,
    "twenty": 20,
    "thirty": 30,
    "fifty": 50,
    "hundred": 100,
    "thousand": 1000,
    "million": 10**6,
    "billion": 10**9,
}
_WORD = rf"(?:(?:one|a) (?=hundred|thousand|[mb]illion))?(?:{'|'.join(NUMBER_WORDS)})\b"
_SCRIPT = r"(?:[_^](?:\{[^{}]{1,20}\}|-?\w+))"
_BRACKETS = r"(?:min|max|floor|ceil)?\((?:[^()<>=]|\([^()<>=]{1,30}\)){1,60}\)"
_NAME = rf"(?:[^\W\d_]{{1,12}}{_SCRIPT}|[^\W\d_]\d?\b(?!-th|'s)|(?-i:[A-Z]{{2}})\b)"
_FACTOR = (
    rf"(?:\d+(?:\.\d+)?(?:e\d+)?{_SCRIPT}?{_NAME}?|{_NAME}{_SCRIPT}?|{_BRACKETS}|\|\w+{_SCRIPT}?\|)"
)
_OR = r"(?: ?\([^()]{1,40}\))?(?:,? (?:and/or|and|or)|,) "
_LETTER = r"(?:`[^`]`|'[^']'|\"[^\"]\"|(?!\.\.)[^\s,](?![\w`'\"-]))"
_QUOTED = r"(?:`[^`]`|'[^']'|\"[^\"]\")"
_AMOUNT = rf"(?:{_WORD}|(?:- ?)?{_FACTOR}(?: ?[-+*/] ?{_FACTOR}|{_BRACKETS}){{0,8}})"
_ONE_CAN = r"(?:it(?: is|'s) possible to|one can|you can)"
PIECES = {
    "AMOUNT": _AMOUNT,  # Such as "ten", "n-1" or "2*10^5". The next three hand it to the meaning.
    "VALUE": rf"(?P<amount>{_AMOUNT})",
    "LOW": rf"(?P<low>{_AMOUNT})",
    "HIGH": rf"(?P<high>{_AMOUNT})",
    "NAME": _NAME,
    "LETTER": _LETTER,
    "LETTERS": rf"(?P<items>{_LETTER}(?:{_OR}{_LETTER}){{0,40}})",
    "QUOTED_LETTER": r"(?P<letter>`[^`]`|'[^']'|\"[^\"]\"|[#*.@$](?=[ .s]))",
    "QUOTED": _QUOTED,
    "RANGE_OF_LETTERS": rf"(?P<items>{_QUOTED}(?:,? (?:and |or |\.\.\.,? )*{_QUOTED}){{1,40}})",
    "WORD": r"(?:`[^`\s]+`|'[^'\s]+'|\"[^\"\s]+\"|-?\d+\b)",
    "OR": _OR,
    "IS": r"\b(?:is|are|will be|must be|can be|be)",
    "NO": r"(?:\b(?:no|not|never|without|neither|nor)|n't)",
    # "The letters `A` and `B`" are only those, and so are "the letters from `A` to `J`".
    "NO_LIST": rf"\b(?!:? \(?(?:from |between )?{_QUOTED}(?:{_OR}| to | through ){_QUOTED})",
    "CASE": r"(?:[- ]?case)?",
    "FILLERS": r"(?: (?:only|the|either|characters?|symbols?|letters?|digits?))*:?",
    "LETTER_NOUN": r"(?:\w+ ){0,2}(?:letter|character|digit|symbol)s",
    "LETTER_OF": r"(?:character|letter|symbol)s?(?: of (?:the string )?\S+)?",
    "POINTS": r"(?:pair|point|edge|position|coordinate|cell|segment|location|square|querie)s",
    "REACH": rf"(?:{_ONE_CAN} )?(?:reach|get|travel|go|move|path|way|route)\w*",
    "ANY_TWO": r"(?:any|every|each|all) (?:two|pairs? of)",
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


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With spaces in their place."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def unquoted(text: str) -> str:
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in QUOTES
    return text[1:-1] if is_quoted else text
