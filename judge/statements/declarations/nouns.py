"""The two things that prose brings a value in by: a noun, as in "n integers", and a name."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judge.shapes.formula.expressions import Node, Number
from judge.statements import wording
from judge.statements.parse.maths import COMMON_WORDS, START, Maths
from judge.statements.parse.symbols import DOTS, Symbol, as_symbol
from judge.statements.wording import phrase

ADJECTIVES = (
    r"(?:(?:single|space|separated|spaced|positive|negative|non|nonnegative|integer|distinct|real"
    r"|pairwise|different|unique|empty|nonempty|lower|upper|case|lowercase|uppercase|english|latin"
    r"|capital|small|binary|decimal|floating|point|natural|whole|even|odd|prime|more|other|by|a"
    r"|spaces|zero|bracket|additional|and|or|large|long)[-, ]+){0,6}"
)
STRINGS = r"(?:bit)?string|word|name|bracket sequence|pattern|text|message"
LETTERS = r"character|letter|symbol|digit|char"
LISTS = r"array|sequence|permutation|list"
NUMBERS = r"integer|number|value|element|int|real|coordinate"
NOUN = phrase(
    r"\b(?:(?P<quantity>an?|the only|the|single|{AMOUNT}) "
    rf"(?:(?!{STRINGS}|{LISTS}|{NUMBERS}|line|row|contain|consist|with|follow)[a-z]{{4,}} )??)?"
    rf"(?P<adjectives>(?!and |or |by |a ){ADJECTIVES}(?:(?-i:[A-Z]{{3,}}) )?)"
    rf"(?P<noun>{STRINGS}|{LETTERS}|{LISTS}|{NUMBERS})(?P<plural>s)?\b"
    r"(?: (?:of length|of size|with length) (?P<length>{AMOUNT}))?"
)
HAS = phrase(
    r"\b(?:contain|consist|ha[sv]|with|follow|given|are|is|hold|give|includ|com|start|begin)"
)
DESCRIPTION = phrase(
    r" [—-] |\b(?:denot|represent|describ|indicat|mean|specif|where|which|that|whether"
    r"|the number of)"
)
ANOTHER = phrase(r"(?:\band|\bthen|followed by|\bcontains?|;|\b(?:lines|rows)(?: of)?),? $")
PART_OF = phrase(r"\b(?:of|with|containing|from)(?: only| exactly)? $")
SPACED_DOTS = phrase(r"(?:(?:,| [<>]=?)? ?{NAME})?(?: [<>]=?)? ?\.\.\.(?:,| [<>]=?)? ?")
NAME_AFTER_NOUN = re.compile(
    r"(?:integers?|numbers?|strings?|and|,) ([a-zA-Z]{2,3})(?= ?[(,—]| and\b)"
)
WORDS_FOR_ONE = ("a", "an", "the only", "single")
MAX_UNNAMED_SINGLES = 6  # "Seven integers" with no names are a list.


class Noun(NamedTuple):
    """Such as "n positive integers". The names that follow it take its hints."""

    quantity: Node | None
    length: Node | None
    end: int
    is_string: bool = False
    is_list: bool = False
    is_number: bool = False
    is_given: bool = False  # The line is said to have it; it does not only help to describe.
    is_part: bool = False  # It follows "of", and so says what the last noun is made of.

    @property
    def size(self) -> Node | None:
        return self.length if self.is_string else self.quantity

    @property
    def may_be_unnamed(self) -> bool:
        return self.is_given and self.quantity is not None

    @property
    def few(self) -> int | None:
        """How many single values it stands for, unless they are so many as to be a list."""
        if isinstance(self.quantity, Number) and self.quantity.value <= MAX_UNNAMED_SINGLES:
            return int(self.quantity.value)
        return None


class Mention(NamedTuple):
    symbol: Symbol
    last: Symbol | None  # The a_n of `a_1, ..., a_n`.


def _is_given(match: re.Match[str], clause: str) -> bool:
    if match["noun"].lower() == "number" and match.string.startswith(" of ", match.end()):
        return False
    follows_verb = HAS.search(clause) and not DESCRIPTION.search(clause)
    return bool(follows_verb or ANOTHER.search(clause))


def noun_from(match: re.Match[str], names: Collection[str], clause: str) -> Noun:
    """`clause` is what stands before it, since the last noun or line."""
    word = match["noun"].lower()
    article = (match["quantity"] or "").lower()
    is_list = bool(re.fullmatch(LISTS, word)) and not match["plural"]
    is_string = bool(re.fullmatch(STRINGS, word))
    quantity = wording.amount(match["quantity"] or "", names)
    is_the_one = article == "the" and (is_string or is_list)
    if is_the_one or article in WORDS_FOR_ONE:
        quantity = None if match["plural"] else Number(1)
    length = wording.amount(match["length"] or "", names)
    if re.fullmatch(LETTERS, word) and "separated" not in match["adjectives"] and word != "digit":
        is_string = True
        length = quantity
        quantity = quantity and Number(1)
    return Noun(
        quantity,
        length,
        match.end(),
        is_string=is_string,
        is_list=is_list,
        is_number=word in ("integer", "number") and "binary" not in match["adjectives"],
        is_given=_is_given(match, clause),
        is_part=bool(PART_OF.search(clause)),
    )


def mentions_in(maths: Maths, skipped: Sequence[range]) -> Iterator[tuple[int, Mention]]:
    """Each with its place in the text."""
    at = 0
    while start := START.search(maths.text, at):
        at = start.end()
        if any(start.start() in span for span in skipped):
            continue
        found = maths.symbol(start.start())
        if not found or not (symbol := as_symbol(found.node)):
            continue
        at = found.end
        terms, end = maths.terms(start.start())
        if spaced := SPACED_DOTS.match(maths.text, found.end):
            terms = [found.node, DOTS, *maths.terms(spaced.end())[0][:1]]
        has_dots = DOTS in terms or maths.text.startswith((" ...", "..."), found.end)
        if not has_dots or not symbol.subscripts:
            yield start.start(), Mention(symbol, None)
            continue
        same = [each for each in map(as_symbol, terms) if each and each.base == symbol.base]
        if len(same) == len(terms) - 1:
            at = max(at, end)
        yield start.start(), Mention(symbol, same[-1] if same else symbol)


def names_after_nouns(text: str) -> set[str]:
    """Names such as `len` or `hp` that are followed by a bracket or a dash, as values are."""
    return {word for word in NAME_AFTER_NOUN.findall(text) if word.lower() not in COMMON_WORDS}
