"""The facts that a sentence states in formulas. They mean the same in any language."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, product

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, apply, plus
from judge.statements.facts.model import Claim, Fact, Property
from judge.statements.parse.maths import Chain, Maths
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import DOTS, INDEX_LETTERS, Symbol, as_symbol, symbols_in

OR = re.compile(r"[ ,()]*(?:or|или|ou|eller)[ ,()]*")
# What follows is a case, an example or a definition, and not something that always holds.
NOT_A_CLAIM = re.compile(
    r"(?i)\b(?:if|when|whether|unless|e\.g\.|example|let|such that|with),? \(?$"
)
SAME_CLAUSE = re.compile(r" (?:or|and) ")
MORE_CHOICES = re.compile(r"(?:,| or|, or) -?\d+\b(?! ?[<>*^])")  # After `t = 1`.
MORE_INDEXES = re.compile(r"(?:,? (?:\d+|\.\.\.,? ?[\w+-]+))*")  # After `i = 1`.
MAX_TERMS = 24  # Of one chain, since every two of them may make a claim.
ORDERS = {"<": "rising", "<=": "sorted", ">": "falling", ">=": "reversed"}


def _is_about_indexes(chain: Chain, names: Collection[str]) -> bool:
    """As `1 <= i < j <= n` is, unless the input itself has values called i and j."""
    letters = [IndexVariable(letter) for letter in INDEX_LETTERS if letter not in names]
    terms = [term for group in chain.groups for term in group]
    symbols = [symbol for term in terms for symbol in symbols_in(term)]
    if not any(symbol.node in letters for symbol in symbols):
        return False
    # The index is bounded in `1 <= j <= k_i`, and the item in `p_i < i`.
    middle = terms[1:-1]
    is_index_bounded = bool(middle) and all(term in letters for term in middle)
    return is_index_bounded or not any(map(_has_index, symbols))


def _has_index(symbol: Symbol) -> bool:
    return bool(symbol.subscripts) and symbol.whole_name is None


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
    parts = node.operands if isinstance(node, Apply) and node.operator == "tuple" else (node,)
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
    are_any = all(isinstance(place, IndexVariable) for place in places)
    if not are_any or len(own) > 1 or len(other) > 1 or own == other or () in own | other:
        return ()
    is_mirrored = set(own.pop()) == set(other.pop())  # As in a_{i,j} = a_{j,i}.
    return () if is_mirrored else tuple(each.base for each in first)


class _Reader:
    def __init__(self, sentence: Sentence, chain: Chain) -> None:
        self.sentence = sentence
        self.chain = chain
        self.span = chain.start, chain.end

    def _property(self, name: str, *bases: str) -> Property:
        return Property(self.sentence, self.span, (bases,), name)

    def _claim(self, sign: str, left: Node, right: Node) -> Claim:
        return Claim(self.sentence, self.span, (), apply(sign, left, right))

    def _link(self, sign: str, left: Node, right: Node) -> Iterator[Fact]:
        lists = _two_items(left, right)
        if lists and sign == "!=":
            yield self._property("distinct" if len(lists) == 1 else "distinct rows", *lists)
        elif lists and sign in ORDERS:
            yield self._property(ORDERS[sign], *lists)
        elif sign == "!=" and _is_tuple(left) and _is_tuple(right):
            assert isinstance(left, Apply) and isinstance(right, Apply)
            pairs = zip(left.operands, right.operands, strict=False)
            either = apply("or", *(apply("!=", *pair) for pair in pairs))
            yield Claim(self.sentence, self.span, (), either)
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
            yield self._claim(signs[0], terms[0], DOTS)  # It will be kept as not understood.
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
            if sign == "==" and place + 1 == own[0] and signs[dots - 1] in ("<", "<="):
                yield self._claim("<=", left, _generic(beside))

    def _terms(self, group: list[Node]) -> list[Node]:
        """`a_1, ..., a_n` is a_i."""
        if DOTS not in group:
            return group
        symbols = filter(None, map(as_symbol, group))
        terms = (_generic(each) if each.subscripts else each.node for each in symbols)
        return list(dict.fromkeys(terms))

    def facts(self) -> Iterator[Fact]:
        groups = self.chain.groups
        signs = self.chain.signs
        if [DOTS] in groups:
            yield from self._through_dots()
            return
        groups = list(map(self._terms, groups))
        if sum(map(len, groups)) > MAX_TERMS:
            return
        if set(signs) == {"!="}:  # `a != b != c` means that all three differ.
            for left, right in combinations([term for group in groups for term in group], 2):
                yield from self._link("!=", left, right)
            return
        for sign, (lefts, rights) in zip(signs, pairwise(groups), strict=True):
            for left, right in product(lefts, rights):
                if sign == "==" and len(rights) > 1:
                    yield self._claim(sign, left, DOTS)
                elif any(symbols_in(left)) or any(symbols_in(right)):
                    yield from self._link(sign, left, right)


def _is_tuple(node: Node) -> bool:
    return isinstance(node, Apply) and node.operator == "tuple"


def _all_of(facts: Sequence[Fact]) -> Node:
    trees = [fact.tree if isinstance(fact, Claim) else DOTS for fact in facts]
    return trees[0] if len(trees) == 1 else apply("and", *trees)


def _alternatives(text: str, chains: Sequence[Chain]) -> Iterator[list[Chain]]:
    """The chains, with those together that have only "or" between them."""
    run: list[Chain] = []
    for chain in chains:
        if run and not OR.fullmatch(text[run[-1].end : chain.start]):
            yield run
            run = []
        run.append(chain)
    if run:
        yield run


def index_spans(sentence: Sentence, names: Collection[str]) -> Iterator[tuple[int, int]]:
    """Where it only says which places are meant, as in "for 1 <= i <= n"."""
    for chain in Maths(sentence.text, names).chains():
        if _is_about_indexes(chain, names):
            more = MORE_INDEXES.match(sentence.text, chain.end)
            yield chain.start, more.end() if more else chain.end


def _claimed(text: str, names: Collection[str]) -> Iterator[Chain]:
    """The chains that are said to hold. A list of choices is left to the phrasings."""
    end_of_case = None
    for chain in Maths(text, names).chains():
        goes_on = end_of_case and SAME_CLAUSE.fullmatch(text[end_of_case : chain.start])
        if goes_on or NOT_A_CLAIM.search(text[: chain.start]):
            end_of_case = chain.end
            continue
        is_choice = chain.signs == ["=="] and MORE_CHOICES.match(text, chain.end)
        if not is_choice and not _is_about_indexes(chain, names):
            yield chain


def _one_of(sentence: Sentence, run: Sequence[Chain], facts: Sequence[Sequence[Fact]]) -> Fact:
    span = run[0].start, run[-1].end
    every = [fact for own in facts for fact in own]
    if all(isinstance(fact, Property) and fact.name == "distinct" for fact in every):
        columns = tuple(name for fact in every for name in fact.subjects[0])
        return Property(sentence, span, (columns,), "distinct rows")  # x_i != x_j or y_i != y_j
    return Claim(sentence, span, (), apply("or", *map(_all_of, facts)))


def comparisons_in(sentence: Sentence, names: Collection[str]) -> Iterator[Fact]:
    for run in _alternatives(sentence.text, list(_claimed(sentence.text, names))):
        facts = [list(_Reader(sentence, chain).facts()) for chain in run]
        if len(run) == 1:
            yield from facts[0]
        elif all(facts):
            yield _one_of(sentence, run, facts)
