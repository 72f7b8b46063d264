"""The kinds of query that a statement lists, such as `1 x` and `2 l r`."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, takewhile

from judge.statements.parse.maths import Maths
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import as_symbol, field_name
from judge.statements.variables import Format, Variable

# In quotes, at the start of a sentence, or after "the format".
START = re.compile(
    r"(?:^|(?<=[`\"'])|(?<=format )|(?<=form )|(?<=: ))(\d|[A-Za-z]{1,12}|[-+?!*=])(?=[ `\"':]|$)"
)
END = re.compile(r"$|[`\"':.,;]| [(—:-]| (?:if|mean|denot)")
# As in "if t = 1, then two integers x and y follow".
TYPE_AND_NAMES = re.compile(
    r"(?:[Ii]f \w+ (?:=|is|equals) |type )(\d)\b[^.()]{0,60}?\b(?:integers?|numbers?) "
    r"((?:[a-z](?:_\w)?(?:,? and |, ))*[a-z](?:_\w)?)\b"
)
# As in "if T_i = 1, then 1 <= A_i <= N".
TYPE_AND_BOUNDS = re.compile(r"[Ii]f (\w)(?:_\w)? (?:=|is) (\d),(?: then)? \S+(?: and \S+)? ?[<=]")
PLAIN_WORDS = re.compile(r"(?i)if|for|let|and|the|all|here|then|each|print|note|where|a|an")


def _format_at(start: re.Match[str], sentence: Sentence, names: Collection[str]) -> Format | None:
    maths = Maths(sentence.text.replace("` `", "   ").replace("` ", "  "), names)
    found = []
    at = start.end()
    while True:
        after = at + len(maths.text[at:]) - len(maths.text[at:].lstrip(" "))
        symbol = maths.symbol(after) if after > at else None
        if not symbol or not (name := as_symbol(symbol.node)):
            break
        found.append(field_name((name.subscripts and name.whole_name) or name.base))
        at = symbol.end
    is_marked = start.start() > 0 or found or at == len(sentence.text) or sentence.text[at] == ":"
    if not END.match(sentence.text, at) or not is_marked or PLAIN_WORDS.fullmatch(start[1]):
        return None
    return Format(start[1], found, sentence)


def _formats(sentences: Sequence[Sentence], names: Collection[str]) -> Iterator[Format]:
    for sentence in sentences:
        for start in START.finditer(sentence.text):
            if found := _format_at(start, sentence, names):
                yield found
        for match in TYPE_AND_NAMES.finditer(sentence.text):
            yield Format(match[1], re.findall(r"\b([a-z])(?:_\w)?\b", match[2]), sentence)


def _rest_of_row(name: str, variables: Sequence[Variable]) -> list[str]:
    for place, first in enumerate(variables):
        if first.name == name and first.starts_line and first.rows:
            rest = takewhile(lambda each: not each.starts_line, variables[place + 1 :])
            return [each.name for each in rest]
    return []


def _typed_rows(sentences: Sequence[Sentence], variables: Sequence[Variable]) -> Iterator[Format]:
    """Rows that all have the same names, and whose first number says which bounds they keep."""
    for sentence in sentences:
        if match := TYPE_AND_BOUNDS.match(sentence.text):
            name, word = match.groups()
            if others := _rest_of_row(name, variables):
                yield Format(word, others, sentence)


def query_formats(
    sentences: Sequence[Sentence], names: Collection[str], variables: Sequence[Variable]
) -> list[Format]:
    """All that may be one. Which of them are is for the examples to say."""
    by_word: dict[str, Format] = {}
    about_input = sorted(
        (each for each in sentences if each.section != "output"),
        key=lambda each: each.section != "input",
    )
    for found in chain(_formats(about_input, names), _typed_rows(about_input, variables)):
        if found.word not in by_word or (found.names and not by_word[found.word].names):
            by_word[found.word] = found
    return list(by_word.values())
