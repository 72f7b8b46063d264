"""The facts that a sentence states in formulas. They mean the same in any language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

from judge.shapes.formula.expressions import IndexVariable, Node, apply, plus, walk
from judge.statements.facts.model import Claim, Context, Fact, Property, Unknown
from judge.statements.parse.maths import Chain
from judge.statements.parse.symbols import (
    DOTS,
    INDEXES,
    Symbol,
    as_symbol,
    field_name,
    is_tuple,
    symbols_in,
)
from judge.statements.parse.syntax import Compares

MAX_TERMS = 24  # Of one chain, since every two of them may make a claim.
ORDERS = {"<": "rising", "<=": "sorted", ">": "falling", ">=": "reversed"}


def _generic(symbol: Symbol) -> Node:
    """a_i for a_1 or a_n."""
    *outer, _ = symbol.subscripts
    last = IndexVariable("j" if outer else "i")
    return Symbol(symbol.base, (*outer, last)).node


def _at_any_place(left: Node, right: Node) -> tuple[Node, Node]:
    """a_i and b_i for a_1 and b_1; b_i and a_{i+1} for b_1 and a_2."""
    first = as_symbol(left)
    second = as_symbol(right)
    if first and first.subscripts:
        left = _generic(first)
    if second and second.subscripts:
        right = _generic(second)
        if first and first.subscripts and first.subscripts != second.subscripts:
            right = Symbol(second.base, (plus(IndexVariable("i"), 1),)).node
    return left, right


def _members(node: Node) -> list[Symbol]:
    parts = node.operands if is_tuple(node) else (node,)
    symbols = list(filter(None, map(as_symbol, parts)))
    return symbols if len(symbols) == len(parts) else []


def _two_items(left: Node, right: Node) -> tuple[str, ...]:
    """The lists, if these are items of them at any two places: a_i and a_j, or pairs of such."""
    first = _members(left)
    second = _members(right)
    if not first or {each.base for each in first} != {each.base for each in second}:
        return ()
    own = {each.subscripts for each in first}
    other = {each.subscripts for each in second}
    places = [place for subscripts in own | other for place in subscripts]
    are_any = all(place in INDEXES for place in places)  # The l of p_l is a part of its name.
    if not are_any or len(own) > 1 or len(other) > 1 or own == other or () in own | other:
        return ()
    is_mirrored = set(own.pop()) == set(other.pop())  # As in a_{i,j} = a_{j,i}.
    return () if is_mirrored else tuple(each.base for each in first)


def without_dots(terms: Sequence[Node]) -> list[Node]:
    """`a_1, ..., a_n` is a_i."""
    if DOTS not in terms:
        return list(terms)
    symbols = filter(None, map(as_symbol, terms))
    general = (_generic(each) if each.subscripts else each.node for each in symbols)
    return list(dict.fromkeys(general))


class _Reader:
    def __init__(self, context: Context, chain: Chain, *, is_over_tests: bool) -> None:
        self.context = replace(context, wording=chain.text)
        self.chain = chain
        self.is_over_tests = is_over_tests

    def _property(self, rule: str, *bases: str) -> Property:
        return Property(self.context, tuple(map(field_name, bases)), rule)

    def _claim(self, sign: str, left: Node, right: Node) -> Claim:
        return Claim(self.context, apply(sign, left, right), self.is_over_tests)

    def _link(self, sign: str, left: Node, right: Node) -> Iterator[Fact]:
        lists = _two_items(left, right)
        if lists and sign == "!=":
            yield self._property("distinct" if len(lists) == 1 else "distinct rows", *lists)
        elif lists and sign in ORDERS:
            yield self._property(ORDERS[sign], *lists)
        elif DOTS in (*walk(left), *walk(right)):
            yield Unknown(self.context)
        elif sign == "!=" and is_tuple(left) and is_tuple(right):
            pairs = zip(left.operands, right.operands, strict=False)
            either = apply("or", *(apply("!=", *pair) for pair in pairs))
            yield Claim(self.context, either)
        else:
            yield self._claim(sign, left, right)

    def _in_turns(self, terms: Sequence[Node]) -> Iterator[Fact]:
        """As in `0 < a_1 < b_1 < a_2 < ... < b_n < t`."""
        links = zip(self.chain.signs, pairwise(terms), strict=True)
        general = ((sign, _at_any_place(*pair)) for sign, pair in links if DOTS not in pair)
        for sign, pair in dict.fromkeys(general):
            yield self._claim(sign, *pair)

    def _through_dots(self) -> Iterator[Fact]:
        """As in `1 <= a_1 < a_2 < ... < a_n <= 10^9`."""
        terms = [group[0] for group in self.chain.groups]
        signs = self.chain.signs
        dots = terms.index(DOTS)
        beside = as_symbol(terms[dots - 1]) if dots else None
        if not beside or not beside.subscripts:
            yield Unknown(self.context)
            return
        symbols = list(map(as_symbol, terms))
        own = [place for place, each in enumerate(symbols) if each and each.base == beside.base]
        if any(each and each.base != beside.base for each in symbols[own[0] : own[-1]]):
            yield from self._in_turns(terms)
            return
        if signs[dots - 1] in ORDERS:
            yield self._property(ORDERS[signs[dots - 1]], beside.base)
        for place, sign in enumerate(signs):
            if own[0] <= place < own[-1]:
                continue
            left = _generic(beside) if place == own[-1] and sign != "==" else terms[place]
            right = _generic(beside) if place + 1 == own[0] and sign != "==" else terms[place + 1]
            yield self._claim(sign, left, right)
            if sign == "==" and signs[dots - 1] in ORDERS:  # The end of the chain bounds all items.
                order = signs[dots - 1][0] + "="
                is_first = place + 1 == own[0]
                ends = (left, _generic(beside)) if is_first else (_generic(beside), right)
                yield self._claim(order, *ends)

    def facts(self) -> Iterator[Fact]:
        groups = self.chain.groups
        signs = self.chain.signs
        if [DOTS] in groups:
            yield from self._through_dots()
            return
        groups = list(map(without_dots, groups))
        if sum(map(len, groups)) > MAX_TERMS:
            yield Unknown(self.context)
            return
        if set(signs) == {"!="}:  # `a != b != c` means that all three differ.
            for left, right in combinations([term for group in groups for term in group], 2):
                yield from self._link("!=", left, right)
            return
        for sign, (lefts, rights) in zip(signs, pairwise(groups), strict=True):
            for left, right in product(lefts, rights):
                if sign == "==" and len(rights) > 1:
                    yield Unknown(self.context)
                elif any(symbols_in(left)) or any(symbols_in(right)):
                    yield from self._link(sign, left, right)


def compared_in(context: Context, formula: Compares) -> list[Fact]:
    return list(_Reader(context, formula.chain, is_over_tests=formula.is_over_tests).facts())
