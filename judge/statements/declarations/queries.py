"""The kinds of query that a statement lists, such as `1 x` and `2 l r`."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from judge.statements.declarations.mentions import variables_named
from judge.statements.parse.guards import case_in
from judge.statements.parse.parsing import Parsed
from judge.statements.parse.syntax import (
    Compares,
    If,
    Picture,
    Says,
    Values,
    meanings_within,
)
from judge.statements.parse.tokens import Token
from judge.statements.variables import Format, Variable

ADDING = {"add", "insert", "append", "push", "put", "added", "inserted", "adding"}
REMOVING = {"remove", "delete", "erase", "pop", "removed", "deleted", "removing"}


def _growth(tokens: Sequence[Token]) -> int:
    words = {token.stem for token in tokens}
    return bool(words & ADDING) - bool(words & REMOVING)


def _pictured(parsed: Parsed) -> Iterator[Format]:
    tokens = parsed.tokens
    is_listed = any(token.keys & {"format", "form", "FORMAT"} for token in tokens)
    for index, token in enumerate(tokens):
        if "FORMAT" in token.keys:
            word, *items = token.value
            named = variables_named([item.value for item in items], parsed.sentence)
            yield Format(word.text, [each.name for each in named], parsed.sentence)
        elif "QUOTED" in token.keys and " " not in token.value and (index == 0 or is_listed):
            yield Format(token.value, [], parsed.sentence)


def _rest_of_row(name: str, variables: Sequence[Variable]) -> list[str]:
    for index, first in enumerate(variables):
        if first.name == name and first.starts_line and first.rows:
            rest = takewhile(lambda each: not each.starts_line, variables[index + 1 :])
            return [each.name for each in rest]
    return []


def _guarded(parsed: Parsed, variables: Sequence[Variable]) -> Iterator[Format]:
    """As in "if t = 1, two integers x and y follow", and in "if t = 1, then 1 <= x <= n"."""
    for clause in meanings_within(parsed.meaning):
        if not isinstance(clause, If) or not (case := case_in(clause.guard)):
            continue
        name, words = case
        inner = list(meanings_within(clause.then))
        terms = [term for each in inner if isinstance(each, Values) for term in each.terms]
        added = [each.name for each in variables_named(terms, parsed.sentence)]
        has_rule = any(isinstance(each, Compares | Says) for each in inner)
        has_picture = any(isinstance(each, Picture) for each in inner)
        if (added or has_rule) and not has_picture:
            names = dict.fromkeys([*_rest_of_row(name, variables), *added])
            names.pop(name, None)
            yield from (Format(word, list(names), parsed.sentence) for word in words)


def query_formats(parsed: Sequence[Parsed], variables: Sequence[Variable]) -> list[Format]:
    """Return all that may be one. Which of them are is for the examples to say."""
    told = [each for each in parsed if each.sentence.section != "output"]
    told.sort(key=lambda each: each.sentence.section != "input")
    by_word: dict[str, Format] = {}
    pictured = [(each, found) for each in told for found in _pictured(each)]
    guarded = [(each, found) for each in told for found in _guarded(each, variables)]
    for _, found in pictured + guarded:
        if found.word not in by_word or (found.names and not by_word[found.word].names):
            by_word[found.word] = found
    for each, found in pictured:
        kept = by_word[found.word]
        kept.growth = kept.growth or _growth(each.tokens)
    return list(by_word.values())
