"""Parsing a sentence whole or, where that fails, those of its parts that stand by themselves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

from judge.statements.parse.grammar import GRAMMAR
from judge.statements.parse.maths import Chain
from judge.statements.parse.patterns import Parser
from judge.statements.parse.sections import Sentence
from judge.statements.parse.syntax import (
    TRUE,
    Compares,
    Description,
    Hint,
    Lines,
    Meaning,
    Values,
    all_of,
    meanings_within,
    parts_of,
)
from judge.statements.parse.tokens import Token, tokens_of
from judge.statements.parse.vocabulary import PROMISING

BEFORE_CLAUSE = {"(", ",", ";", ":", "—", "and", "that", "where"}
AFTER_CLAUSE = {")", ",", ";", ":", "—", "and", "END"}
BEFORE_VALUES = {":", "—", "and", "then", "by", "with"}
# If one of these was not understood, the clauses after it may hold only in some cases.
CONDITIONAL = {"if", "unless", "when", "either", "or", "otherwise", "except", "%", "subtask"}
# After one of these, the story is about what is to be found, or what might be.
ASKING = {"find", "count", "choose", "construct", "many", "such", "if", "want", "called", "call"}


class Parsed(NamedTuple):
    sentence: Sentence
    tokens: Sequence[Token]
    meaning: Meaning
    is_whole: bool  # Nothing in it that may restrict the input was left out.

    @property
    def chains(self) -> list[Chain]:
        return [token.value for token in self.tokens if "CHAIN" in token.keys]


class SentenceParser(Parser):
    """Finds the phrases of any rule of the grammar in one sentence."""

    def __init__(self, sentence: Sentence, tokens: Sequence[Token]) -> None:
        super().__init__(GRAMMAR, tokens)
        self.sentence = sentence

    def longest(self, name: str, at: int) -> tuple[int, Any]:
        """Return the end and the value of the longest match, or 0 and None."""
        end = self.end(name, at)
        return (end, self.values(name, at)[end]) if end else (0, None)


def _longest(parser: Parser, name: str, at: int, *before: str) -> tuple[int, Meaning]:
    """The longest reading from `at`; with `before`, of those that such a token follows."""
    readings = parser.values(name, at)
    ends = [end for end in readings if not before or parser.tokens[end].keys & set(before)]
    return (max(ends), readings[max(ends)]) if ends else (at, TRUE)


def _starts_clause(tokens: Sequence[Token], at: int) -> bool:
    return at == 0 or bool(tokens[at - 1].keys & BEFORE_CLAUSE)


def _is_layout(phrase: Meaning, tokens: Sequence[Token], at: int, *, is_after_verb: bool) -> bool:
    """Among unknown words, "the number" and "a line" seldom bring in anything."""
    match phrase:
        case Lines(noun=noun):
            return noun == "line"
        case Values(terms=terms, quantity=quantity, sort=sort):
            is_introduced = is_after_verb or (at > 0 and tokens[at - 1].keys & BEFORE_VALUES)
            return sort != "name" and bool(
                (terms and quantity) or (is_introduced and (terms or quantity))
            )
    return False


def _parts(parser: Parser) -> Iterator[Meaning]:
    """Yield the phrases on the layout, and the clauses, that a sentence has among unknown words."""
    tokens = parser.tokens
    is_conditional = False
    is_promise = False
    is_after_verb = False
    at = 0
    while at < len(tokens) - 1:
        end, part = _longest(parser, "LAYOUT_PHRASE", at)
        is_promise = is_promise or "guaranteed" in tokens[at].keys
        if is_promise or not _is_layout(part, tokens, at, is_after_verb=is_after_verb):
            end = at
        if _starts_clause(tokens, at) or "CHAIN" in tokens[at].keys:
            clause_end, clause = _longest(parser, "CLAUSE", at, *AFTER_CLAUSE)
            is_rule = not any(isinstance(each, Description) for each in parts_of(clause))
            if clause_end > end and clause != TRUE and is_rule and not is_conditional:
                end = clause_end
                part = clause if _starts_clause(tokens, at) else Hint(clause)
        if end == at:
            end, part = _longest(parser, "LETTERS_IN_PASSING", at)
        if end > at:
            yield part
            is_after_verb = isinstance(part, Lines)
        else:
            yield Description((tokens[at],))
            is_conditional = is_conditional or bool(tokens[at].keys & CONDITIONAL)
            is_after_verb = is_after_verb and not tokens[at].keys & {"—", "describe", "number"}
        at = max(end, at + 1)


def _joined(parts: Iterable[Meaning]) -> Iterator[Meaning]:
    """Make one description of each run of unknown words."""
    for is_unknown, run in groupby(parts, lambda part: isinstance(part, Description)):
        if is_unknown:
            words = (part.tokens for part in run if isinstance(part, Description))
            yield Description(tuple(chain.from_iterable(words)))
        else:
            yield from run


def _in_passing(parser: Parser) -> Iterator[Meaning]:
    """Yield what a sentence of the story says of the things that are given."""
    tokens = parser.tokens
    is_asked = False
    at = 0
    while at < len(tokens) - 1:
        is_asked = is_asked or bool(tokens[at].keys & ASKING)
        end, given = _longest(parser, "GIVEN_THING", at)
        if end > at and not is_asked:
            yield given
        elif "CHAIN" in tokens[at].keys and not is_asked:
            yield Hint(Compares(tokens[at].value))
        else:
            end, mentioned = _longest(parser, "MENTION", at)
            yield Hint(mentioned) if end > at else TRUE
        at = max(end, at + 1)


def _passes_over_a_promise(meaning: Meaning, tokens: Sequence[Token]) -> bool:
    """What is guaranteed is a rule, even if it has only the words of a description."""
    promises = [index for index, token in enumerate(tokens) if token.stem in PROMISING]
    promised = tokens[promises[0] :] if promises else ()
    descriptions = (each for each in meanings_within(meaning) if isinstance(each, Description))
    return any(word is token for each in descriptions for word in each.tokens for token in promised)


def parse(sentence: Sentence, names: Collection[str]) -> Parsed:
    """`names` are the words of more than one letter that stand for values."""
    if sentence.section == "unknown":
        return Parsed(sentence, (), TRUE, is_whole=False)
    tokens = tokens_of(sentence.text, names)
    parser = Parser(GRAMMAR, tokens)
    if not sentence.must_be_read:
        is_story = sentence.section == "legend"
        return Parsed(
            sentence, tokens, all_of(*_in_passing(parser)) if is_story else TRUE, is_whole=True
        )
    if whole := parser.values("SENTENCE", 0):
        meaning = whole[len(tokens) - 1]
        return Parsed(sentence, tokens, meaning, not _passes_over_a_promise(meaning, tokens))
    return Parsed(sentence, tokens, all_of(*_joined(_parts(parser))), is_whole=False)
