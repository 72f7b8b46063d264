"""The bounds and rules that an Output section gives to the values that are printed."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from judge.shapes.formula.expressions import MIRRORED, Apply, Node, Number, conjuncts, plus
from judge.statements.facts.comparisons import compared_in
from judge.statements.facts.model import Claim, Context, Property
from judge.statements.output.draft import Draft, Item
from judge.statements.output.optimum import counted_things
from judge.statements.parse.parsing import SentenceParser
from judge.statements.parse.symbols import INDEXES, IT, as_symbol, field_name
from judge.statements.parse.syntax import (
    Compares,
    MadeOf,
    Meaning,
    Named,
    Says,
    Subject,
    Test,
    parts_of,
)

LIST_SUBJECTS = {"number", "integer", "element", "index", "value"}


class Bound(NamedTuple):
    item: Item
    kind: Literal["<=", ">=", "!=", "distinct", "permutation", "letters"]
    limit: Node | None = None
    letters: str = ""


def _item_named(node: Node, items: Sequence[Item]) -> Item | None:
    """Find the item that the node stands for in full, as `a_i` does and `a_1` does not."""
    symbol = as_symbol(node)
    for item in items if symbol else []:
        assert symbol
        name = item.variable.name
        is_each = all(each in INDEXES for each in symbol.subscripts)
        if name == field_name(symbol.own_name or "") or (
            name == field_name(symbol.base) and is_each
        ):
            return item
    return None


def _one_sided(item: Item, sign: str, limit: Node) -> Iterator[Bound]:
    if sign in ("<=", "<", "=="):
        yield Bound(item, "<=", plus(limit, -1) if sign == "<" else limit)
    if sign in (">=", ">", "=="):
        yield Bound(item, ">=", plus(limit, 1) if sign == ">" else limit)
    if sign == "!=":
        yield Bound(item, "!=", limit)


def _of_comparison(tree: Node, items: Sequence[Item]) -> Iterator[Bound]:
    match tree:
        case Apply(sign, (left, right)) if sign in MIRRORED:
            if item := _item_named(left, items):
                yield from _one_sided(item, sign, right)
            if item := _item_named(right, items):
                yield from _one_sided(item, MIRRORED[sign], left)


def _of_formula(formula: Compares, context: Context, items: Sequence[Item]) -> Iterator[Bound]:
    for fact in compared_in(context, formula):
        if isinstance(fact, Claim):
            yield from _of_comparison(fact.tree, items)
        elif isinstance(fact, Property) and fact.rule in ("distinct", "rising", "falling"):
            named = (each for each in items if (each.variable.name,) == fact.names)
            yield from (Bound(item, "distinct") for item in named)


def _of_predicate(item: Item, predicate: Meaning, *, is_alone: bool = True) -> Iterator[Bound]:
    for part in parts_of(predicate):
        match part:
            case Test(tree):
                for test in conjuncts(tree):
                    match test:
                        case Apply(sign, (subject, limit)) if subject == IT and sign in MIRRORED:
                            yield from _one_sided(item, sign, limit)
            case Named("distinct" | "permutation" as rule) if is_alone and item.variable.is_list:
                yield Bound(item, "distinct" if rule == "distinct" else "permutation")
            case MadeOf(letters):
                yield Bound(item, "letters", letters=letters)


def _subject(subject: Subject, items: Sequence[Item]) -> Item | None:
    if subject.count or subject.pairs or subject.places or subject.restriction or subject.owner:
        return None
    if subject.terms:
        return _item_named(subject.terms[0], items) if len(subject.terms) == 1 else None
    lists = [each for each in items if each.variable.is_list]
    is_of_list = subject.is_plural and subject.noun in LIST_SUBJECTS and not subject.qualifiers
    return lists[0] if is_of_list and len(lists) == 1 else None


def _of_sentence(parser: SentenceParser, items: Sequence[Item]) -> Iterator[Bound]:
    """As in "All b_i must be distinct"."""
    is_demand = any(token.keys & {"should", "must"} for token in parser.tokens)
    _, meaning = parser.longest("SENTENCE", 0) if is_demand else (0, None)
    for clause in parts_of(meaning) if meaning else ():
        match clause:
            case Says((subject,), predicate) if item := _subject(subject, items):
                yield from _of_predicate(item, predicate)


def _of_item(item: Item, items: Sequence[Item]) -> Iterator[Bound]:
    phrase = item.phrase
    if not phrase:
        return
    if phrase.values:
        yield from _of_predicate(item, phrase.values.predicate, is_alone=item.of == 1)
    is_of_input = any("NAME" in token.keys for token in phrase.tokens) and not phrase.values
    if item.noun == "permutation" and item.variable.is_list and not is_of_input:
        yield Bound(item, "permutation")
    for chain in phrase.bounds if not item.rank else []:
        yield from _of_formula(Compares(chain), Context(phrase.parser.sentence), items)


def _implied(draft: Draft, modulus: int | None) -> Iterator[Bound]:
    singles = [each for each in draft.items if not each.variable.is_list]
    for item in singles:
        if counted_things(item):
            yield Bound(item, ">=", Number(0))
    if modulus and len(draft.items) == 1:
        yield Bound(draft.items[0], ">=", Number(0))
        yield Bound(draft.items[0], "<=", Number(modulus - 1))


def bounds_in(draft: Draft, parsers: Sequence[SentenceParser], modulus: int | None) -> list[Bound]:
    """Of two bounds for one end, the first that can be written is taken."""
    if draft.has_odd_items:
        return []
    found = [bound for item in draft.items for bound in _of_item(item, draft.items)]
    for parser in parsers:
        if parser.sentence.section == "output":
            found += _of_sentence(parser, draft.items)
    return [*found, *_implied(draft, modulus)]
