"""Which numbers of an output are an optimum, and so the same in every right answer."""

from collections.abc import Sequence

from judge.statements.output.draft import Item
from judge.statements.parse.parsing import SentenceParser
from judge.statements.parse.symbols import as_symbol
from judge.statements.parse.tokens import stem_of

ASKING = {"find", "what", "determine", "help", "calculate", "task", "want", "goal", "compute"}


def counted_things(item: Item) -> str:
    """Return the "move" of "k — the number of moves"."""
    if not item.phrase or item.rank:
        return ""
    _, noun = item.phrase.parser.longest("A_COUNT", item.phrase.start)
    return stem_of(noun or "")


def _is_called_one(item: Item, parsers: Sequence[SentenceParser]) -> bool:
    """As in "where k is the least cost"."""
    for parser in parsers:
        for at in parser.finds("IS_OPTIMUM") if parser.sentence.section == "output" else []:
            symbol = as_symbol(parser.longest("IS_OPTIMUM", at)[1])
            if symbol and symbol.base == item.variable.name:
                return True
    return False


def _is_described_as_one(item: Item) -> bool:
    """Of two numbers with one description, "the shortest segment" makes neither an optimum."""
    if not item.phrase or item.rank:
        return False
    has_description_each = item.of == 1 or any(
        "and" in each.keys for each in item.phrase.tokens[3:]
    )
    return has_description_each and bool(item.phrase.parser.end("AN_OPTIMUM", item.phrase.start))


def _is_asked_for(item: Item, parsers: Sequence[SentenceParser]) -> bool:
    """As in "find the least number of moves", with an output of "the number of moves"."""
    things = counted_things(item)
    for parser in parsers if things else []:
        is_asking = any(token.keys & ASKING for token in parser.tokens)
        for at in parser.finds("BEST_COUNT") if is_asking else []:
            if stem_of(parser.longest("BEST_COUNT", at)[1]) == things:
                return True
    return False


def is_optimum(item: Item, parsers: Sequence[SentenceParser]) -> bool:
    variable = item.variable
    if variable.is_list or variable.rows or variable.is_string:
        return False
    if _is_called_one(item, parsers) or _is_described_as_one(item):
        return True
    return _is_asked_for(item, parsers) and not any(each.finds("NO_OPTIMUM") for each in parsers)
