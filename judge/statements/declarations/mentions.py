"""The variables that a run of names stands for, as `n, a_1, ..., a_n` stands for n and a."""

from collections.abc import Iterator, Sequence

from judge.shapes.formula.expressions import Node, Number, plus
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import DOTS, Symbol, as_symbol, field_name, is_tuple
from judge.statements.variables import Variable


def _flattened(terms: Sequence[Node]) -> Iterator[Node]:
    for term in terms:
        if is_tuple(term):
            yield from _flattened(term.operands)
        else:
            yield term


def _single(symbol: Symbol, sentence: Sentence) -> Variable:
    if symbol.subscripts and (name := symbol.own_name):
        return Variable(field_name(name), sentence, symbol.base)
    return Variable(field_name(symbol.base), sentence, subscripts=len(symbol.subscripts))


def _list(items: Sequence[Symbol], sentence: Sentence) -> Variable:
    first = items[0]
    last = items[-1]
    variable = Variable(field_name(first.base), sentence, subscripts=len(first.subscripts))
    variable.is_list = True
    start = first.subscripts[-1]
    if isinstance(start, Number):
        variable.first_index = int(start.value)
        if not isinstance(last.subscripts[-1], Number):
            variable.count = plus(last.subscripts[-1], 1 - variable.first_index)
    return variable


def _listed_bases(terms: Sequence[Node]) -> set[str]:
    """Those that stand with a subscript beside some dots."""
    dots = (index for index, term in enumerate(terms) if term == DOTS)
    beside = (term for index in dots for term in terms[max(index - 1, 0) : index + 2])
    return {each.base for each in map(as_symbol, beside) if each and each.subscripts}


def variables_named(terms: Sequence[Node], sentence: Sentence) -> list[Variable]:
    flat = list(_flattened(terms))
    lists = _listed_bases(flat)
    symbols = list(filter(None, map(as_symbol, flat)))
    found: dict[str, Variable] = {}
    for symbol in symbols:
        if symbol.subscripts and symbol.base in lists:
            items = [each for each in symbols if each.base == symbol.base and each.subscripts]
            variable = _list(items, sentence)
        else:
            variable = _single(symbol, sentence)
        found.setdefault(variable.name, variable)
    return list(found.values())
