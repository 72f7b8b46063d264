"""Cutting a sentence into words, quoted text and parsed formulas."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from judge.shapes.formula.expressions import IndexVariable, Node, Number
from judge.statements.parse import vocabulary
from judge.statements.parse.maths import COMMON_WORDS, Maths
from judge.statements.parse.symbols import DOTS, as_symbol, is_tuple, symbols_in

# The kinds of token that a pattern can name. A token may be of several.
KINDS = {
    "TERM": "a formula with no comparison, or a number in words",
    "NUMBER": "a term with no name in it",
    "NAME": "a term that is one name, perhaps with subscripts",
    "TUPLE": "terms in brackets",
    "CHAIN": "a comparison, or a chain of them",
    "QUOTED": "text in quotes",
    "ORDINAL": "such as `first` or `i-th`",
    "FORMAT": "the picture of one line, such as `2 l r`",
    "SYMBOL": "one character",
    "NOUN": "a word that the grammar has no other use for",
    "PLAIN": "anything that restricts nothing",
    "FREE": "anything that promises nothing",
    "ANY": "anything",
    "END": "the end of the sentence",
}
PASSED_OVER = ("PLAIN", "FREE", "ANY")  # The value of these is the token itself.

WORD = re.compile(r"%?\w+(?:'\w+)?|\S")
QUOTED = re.compile(
    r"`([^`]+)`|(?<!\w)(?:\"([^\"]{1,80})\"|'(?!s\b[^'])([^' ][^']{0,20})'(?![a-rt-z])|' ')"
)
ORDINAL_ENDING = re.compile(r"(?:[-' ]|\^\{?|(?<=[\d)}]))(?:th|(?<! )(?:st|nd|rd))\b\}?")
ORDINAL_START = re.compile(r"(?:\([^()]{1,12}\)|\w(?:_\w)?(?:[-+]\w)?|\d+)(?=[-'^ ]?\{?[tsnr])")
GLUED_ORDINAL = re.compile(r"([ijk])th\b")
KIND_OF_QUERY = re.compile(r"\d|[A-Za-z_]{1,12}|[-+?!*=<>^&#—]{1,2}")
SHORT_NAME = re.compile(r"\b[a-z]{2,3}\b(?=$| \w\b)")  # As the pos of `1 pos x`.
BEFORE_FORMAT = re.compile(r"(?:^|\bform(?:at)?:? |: )$")
AFTER_FORMAT = re.compile(r"$|[:.,;]| [(—:]| (?:if|mean|denot|or|and)")
# Each is written as the grammar has it.
SPELLINGS = (
    (re.compile(r"(?i)\bcan't|\bcannot"), "can not"),
    (re.compile(r"(?i)\bwon't"), "will not"),
    (re.compile(r"(?i)\bdoes't"), "does not"),
    (re.compile(r"\b(?:cotain|contan|contian|conatin)(?=s?\b)"), "contain"),
    (re.compile(r"\bconstist"), "consist"),
    (re.compile(r"\bg(?:ua|au|a|u)r[ae]nt+[ei]*d\b"), "guaranteed"),
    (re.compile(r"(?i)\b(the|of|is|in) \1\b"), r"\1"),
    (re.compile(r"\^\{?[†‡§∗]+\}?|[†‡]"), ""),  # The mark of a footnote.
    (re.compile(r"(?i)n't\b"), " not"),
    (re.compile(r"(?i)\b(it|there|that)'s"), r"\1 is"),
    (re.compile(r"(?i)\bnon[- ]+(?=[a-z])"), "non"),
    (re.compile(r"(?i)\b(lower|upper|counter|co)[- ](?=case|clock|prime)"), r"\1"),
    (re.compile(r"(?i)\btest(?=case)"), "test "),
    (re.compile(r"(?i)\bi\. ?e\.?(?!\w)"), "that is"),
    (re.compile(r"(?i)\be\. ?g\.?(?!\w)"), "for example"),
    (re.compile(r"(?<=[a-z]{2})-(?=[a-z]{2})"), " "),
    (re.compile(r"\band/or\b"), "or"),
    (re.compile(r" -- "), " — "),
    (
        re.compile(
            r"(?<![\w`])`([-+?!*=]|\d|[A-Za-z]{2,12})`((?: [a-z](?:_\w)?)+)(?=$|[:.,;]| [(—])"
        ),
        r"`\1\2`",
    ),
    (re.compile(r"(?<=[\w}`'\"])'s\b"), " 's"),
    (re.compile(r"(?<=[\w}]) и (?=\w\b|\w_)"), " and "),
    (re.compile(r"^(?:[-—] )+(?!\w(?:_\w)?(?:$|[:,]| [(—]))|[.;:,!]+\s*$(?<!\.\.\.)"), ""),
)


class Token(NamedTuple):
    text: str
    keys: frozenset[str]  # Its text in lower case, its stem, and its kinds.
    value: Any = None  # A node, a chain, the text in quotes, the tokens of a format, or a noun.

    @property
    def stem(self) -> str:
        return stem_of(self.text.lower())


def stem_of(word: str) -> str:
    """Return the singular of a noun, or a verb without its s."""
    if word in vocabulary.IRREGULAR_STEMS:
        return vocabulary.IRREGULAR_STEMS[word]
    if len(word) < 3 or word in vocabulary.NOT_PLURAL or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word.removesuffix("s")


def _token(text: str, value: Any, *kinds: str) -> Token:
    stem = stem_of(text.lower())
    keys = {text.lower(), stem, "ANY", *kinds}
    if len(text) == 1:
        keys.add("SYMBOL")
    if "CHAIN" not in kinds and stem not in vocabulary.PROMISING and text not in ("(", ")"):
        keys.add("FREE")
        if stem not in vocabulary.RESTRICTING and text not in ("<", ">", "=", "!"):
            keys.add("PLAIN")
    return Token(text, frozenset(keys), value)


def _word(text: str) -> Token:
    word = text.lower()
    if word in vocabulary.NUMBERS:
        return _token(text, Number(vocabulary.NUMBERS[word]), "TERM", "NUMBER")
    if word in vocabulary.ORDINALS:
        return _token(text, Number(vocabulary.ORDINALS[word]), "ORDINAL")
    if glued := GLUED_ORDINAL.fullmatch(word):
        return _token(text, IndexVariable(glued[1]), "ORDINAL")
    stem = stem_of(word)
    others = vocabulary.FUNCTION_WORDS, vocabulary.RESTRICTING, vocabulary.PROMISING
    is_noun = word.isalpha() and len(word) > 1 and not any(stem in each for each in others)
    return _token(text, word, "NOUN") if is_noun else _token(text, text)


def _term(text: str, node: Node) -> Token:
    if node == DOTS:
        return _token(text, node)
    if as_symbol(node):
        return _token(text, node, "TERM", "NAME")
    if is_tuple(node):
        return _token(text, node, "TUPLE")
    return (
        _token(text, node, "TERM")
        if any(symbols_in(node))
        else _token(text, node, "TERM", "NUMBER")
    )


class _Tokeniser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.text = text
        self.names = names
        self.maths = Maths(text, names)

    def _format(self, text: str) -> tuple[list[Token], int] | None:
        """Read the word and the names with which `text` starts, and say where they end."""
        maths = Maths(text, {*self.names, *SHORT_NAME.findall(text)} - COMMON_WORDS)
        first = maths.symbol(0)
        kind = KIND_OF_QUERY.match(text)
        if first and (not kind or first.end >= kind.end()):
            items = [_term(text[: first.end], first.node)]
        elif kind:
            items = [_word(kind[0].replace("—", "-"))]
        else:
            return None
        end = len(items[0].text)
        while text.startswith(" ", end) and (name := maths.symbol(end + 1, is_known_name=True)):
            items.append(_term(text[end + 1 : name.end], name.node))
            end = name.end
        return items, end

    def _bare_format(self, at: int) -> tuple[Token, int] | None:
        if not BEFORE_FORMAT.search(self.text, 0, at) or not (
            found := self._format(self.text[at:])
        ):
            return None
        (first, *names), length = found
        is_word = first.text.isalpha() and "NAME" not in first.keys
        is_kind = not is_word or (names and "NOUN" in first.keys and first.text.islower())
        is_marked = names or (at == 0 and not first.text[0].isalpha())
        if not is_kind or not is_marked or not AFTER_FORMAT.match(self.text, at + length):
            return None
        return _token(self.text[at : at + length], (first, *names), "FORMAT"), at + length

    def _quoted(self, at: int) -> tuple[Token, int] | None:
        if not (match := QUOTED.match(self.text, at)):
            return None
        inner = match[1] or match[2] or match[3] or " "
        spaced = " ".join(inner.replace("`", " ").split())
        found = self._format(spaced)
        if found and found[1] == len(spaced) and len(found[0]) > 1:
            return _token(match[0], tuple(found[0]), "FORMAT"), match.end()
        return _token(match[0], inner, "QUOTED"), match.end()

    def _ordinal(self, at: int) -> tuple[Token, int] | None:
        start = ORDINAL_START.match(self.text, at)
        ending = start and ORDINAL_ENDING.match(self.text, start.end())
        if not start or not ending or not (found := Maths(start[0], self.names).expression(0)):
            return None
        return _token(self.text[at : ending.end()], found.node, "ORDINAL"), ending.end()

    def _chain(self, at: int) -> tuple[Token, int] | None:
        chain = self.maths.chain(at)
        if not chain or chain.start != at:
            return None
        return _token(self.text[at : chain.end], chain, "CHAIN"), chain.end

    def _formula(self, at: int) -> tuple[Token, int] | None:
        found = self.maths.expression(at)
        return found and (_term(self.text[at : found.end], found.node), found.end)

    def _next(self, at: int) -> tuple[Token, int]:
        for read in self._bare_format, self._ordinal, self._chain, self._quoted, self._formula:
            if found := read(at):
                return found
        if self.text.startswith("'s", at):
            return _token("'s", None), at + 2
        word = WORD.match(self.text, at)
        assert word
        return _word(word[0]), word.end()

    def tokens(self) -> Iterator[Token]:
        at = 0
        while at < len(self.text):
            if self.text[at].isspace():
                at += 1
            else:
                token, at = self._next(at)
                yield token
        yield Token("", frozenset(["END"]))


def tokens_of(text: str, names: Collection[str]) -> list[Token]:
    """`names` are the words of more than one letter that stand for values."""
    for spelling, usual in SPELLINGS:
        text = spelling.sub(usual, text)
    return list(_Tokeniser(text, names).tokens())
