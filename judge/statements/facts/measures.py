"""The letters, lengths, totals and single items of what a subject stands for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from judge.shapes.formula.expressions import IndexVariable, Name, Node, apply, calls, plus
from judge.shapes.model import Field
from judge.statements.counts import sum_of
from judge.statements.facts.referents import Referent, Referents, measure, one_of_each, values_of
from judge.statements.names import FieldNames
from judge.statements.parse.symbols import INDEXES, Symbol, as_symbol, substituted
from judge.statements.parse.syntax import LAST, Subject


def letters_of(names: FieldNames, strings: Iterable[Field]) -> Referents:
    found = []
    for each in one_of_each(field for field in strings if not field.is_number):
        subscripts = INDEXES[: names.depth(each.fields[0]) + 1]
        found.append(Referent("letter", Symbol(each.names[0], subscripts).node, each.fields))
    return found


def _size(names: FieldNames, field: Field) -> Node:
    """Return the number of its items, as the layout has it."""
    length = field.count or names.shape.repeat_of[field].count
    if not length.exact:
        return apply("len", IndexVariable(field.name))
    written: dict[Node, Node] = {Name(each): IndexVariable(each.name) for each in length.fields}
    return substituted(length.exact.tree, written)


def lengths_of(names: FieldNames, owners: Referents) -> Referents:
    found = []
    for owner in owners:
        if owner.sort == "string":
            found.append(measure(apply("len", owner.node)))
        elif calls(owner.node, "len"):  # As in "its length is at most 9 letters".
            found.append(owner)
        elif owner.sort in ("list", "number") and owner.fields and names.depth(owner.fields[0]):
            found.append(measure(_size(names, owner.fields[0])))
    return found


def totals_of(names: FieldNames, subject: Subject, owners: Referents) -> Referents:
    terms = [each.node for each in values_of(owners)]
    if not terms or any(each.sort in ("string", "letter") for each in values_of(owners)):
        return []
    are_singles = all(each.fields and not names.depth(each.fields[0]) for each in owners)
    if subject.is_plural and subject.noun == "sum":
        return [measure(apply("sum", term)) for term in terms]
    added = sum_of(terms)
    if are_singles and len(terms) > 1 and not subject.scope:
        return [measure(added)]
    sums = (term if calls(term, "sum") else apply("sum", term) for term in terms)
    return [measure(sum_of(sums))]


def items_at(names: FieldNames, items: Referents, places: Sequence[Node]) -> Referents:
    found = []
    for item in items:
        symbol = as_symbol(item.node)
        if not symbol or not item.fields:
            return []
        outer = names.depth(item.fields[0]) - (item.sort != "letter")
        is_column = item.sort == "number" and not item.fields[0].count and len(items) > 1
        if outer < 0 or (outer and LAST in places) or is_column:
            return []
        whole = IndexVariable(symbol.base)
        shift = names.first_index.get(item.fields[0], 1) - 1
        for place in places:
            index = plus(apply("len", whole) if place == LAST else place, 0 if outer else shift)
            node = Symbol(symbol.base, (*INDEXES[:outer], index)).node
            found.append(replace(item, node=node, is_each=False))
    return found
