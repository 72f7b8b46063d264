"""What the values of an input are called, so that a later clause can speak of "the heights"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from judge.statements.parse.symbols import as_symbol, field_name
from judge.statements.parse.tokens import Token
from judge.statements.variables import Variable

COUNTING = {"number", "amount", "count", "quantity"}
BEFORE_NOUNS = {"the", "a", "an", "its", "their", "his", "her", "is", "are"}
TEST_NOUNS = {"test", "case", "dataset", "scenario", "subtest"}
MAX_ADJECTIVES = 2  # Between a number and what it counts, as in "n distinct red points".


def _leading_nouns(tokens: Iterable[Token]) -> list[str]:
    words = (token for token in tokens if not token.keys & BEFORE_NOUNS)
    return [token.stem for token in takewhile(lambda token: "NOUN" in token.keys, words)]


def _segments(tokens: Sequence[Token]) -> list[list[Token]]:
    segments: list[list[Token]] = [[]]
    for token in tokens:
        if token.keys & {",", "and"}:
            segments.append([])
        elif "respectively" not in token.keys:
            segments[-1].append(token)
    return list(filter(None, segments))


def _counted(tokens: Sequence[Token]) -> list[str]:
    """Return the nouns after "the number of"."""
    for index, (noun, after) in enumerate(pairwise(tokens)):
        if noun.stem in COUNTING and "of" in after.keys:
            return _leading_nouns(tokens[index + 2 :])
    return []


def _thing(nouns: Sequence[str]) -> str:
    is_of_data = "data" in nouns or list(nouns) == ["set"] or list(nouns) == ["input"]
    return "test" if is_of_data or TEST_NOUNS.intersection(nouns) else nouns[-1]


@dataclass
class Counters:
    """Maps a noun, such as "city", to the variable that says how many there are."""

    by_noun: dict[str, Variable]

    def describe(self, variables: Sequence[Variable], tokens: Sequence[Token]) -> None:
        """In "n and m, the number of towns and roads", each part describes one variable."""
        segments = _segments(tokens)
        is_one_each = len(segments) == len(variables)
        if not is_one_each:
            segments = [list(tokens)] * len(variables)
        is_counting = False
        for variable, segment in zip(variables, segments, strict=True):
            things = _counted(segment)
            if is_counting and not things and "the" not in segment[0].keys:
                things = _leading_nouns(segment)
            is_counting = bool(things)
            is_alone = is_one_each or len(variables) == 1
            if things and is_alone and not variable.subscripts and not variable.is_list:
                self.by_noun.setdefault(_thing(things), variable)
            elif not variable.nouns:
                variable.nouns = frozenset(things[-1:] or _leading_nouns(segment))
            variable.words |= {token.stem for token in segment if "NOUN" in token.keys}


def counted_in(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    """Yield "city" and "n" for each phrase such as "n cities"."""
    for index, token in enumerate(tokens):
        symbol = as_symbol(token.value) if "NAME" in token.keys else None
        following = tokens[index + 1 : index + 2 + MAX_ADJECTIVES]
        nouns = takewhile(lambda each: each.keys & {"NOUN", "distinct", "different"}, following)
        plural = next((each for each in nouns if each.stem != each.text.lower()), None)
        if symbol and not symbol.subscripts and plural:
            yield plural.stem, field_name(symbol.base)
