"""Tying the names in a statement's formula to a shape's fields."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice, product

from judge.shapes.formula.expressions import (
    COMPARISONS,
    Apply,
    IndexVariable,
    Item,
    Name,
    Node,
    Number,
    Quoted,
    apply,
    calls,
    fields_in,
    plus,
    split_offset,
    walk,
)
from judge.shapes.formula.functions import FUNCTIONS
from judge.shapes.formula.printer import BINDING
from judge.shapes.model import Words, first_field, first_words
from judge.statements.bind.scopes import Bound, Scopes
from judge.statements.counts import Unbound, of_numbers, product_of
from judge.statements.facts.model import Claim
from judge.statements.names import FieldNames
from judge.statements.parse.symbols import INDEX_LETTERS, Symbol, as_symbol, field_name, symbols_in

MAX_READINGS = 64  # Of one formula, whose names may each stand for several fields.

OPERATORS = {*BINDING, *FUNCTIONS, "|", "if", "rows", "before"}


class Binder(FieldNames):
    def _meanings(self, symbol: Symbol) -> list[Node]:
        """Each thing that it could be. An item still has the statement's subscripts."""
        if symbol.own_name and (whole := self.named.get(field_name(symbol.own_name))):
            return list(map(Name, whole))
        base = self.name_of(symbol)
        if not symbol.subscripts and symbol.base in INDEX_LETTERS:
            return [IndexVariable(symbol.base)]
        if base in self.named:
            return [Item(Name(field), symbol.subscripts) for field in self.named[base]]
        if base in self.families and not (symbol.subscripts and symbol.whole_name):
            return list(map(Name, self.fields_called(base)))
        if base in self.lengths:
            return [apply("len", Name(self.lengths[base]))]
        if len(base) > 1 and all(len(self.named.get(letter, ())) == 1 for letter in base):
            return [product_of([Name(self.named[letter][0]) for letter in base])]
        raise Unbound

    def _filled(self, node: Node, chosen: Mapping[Symbol, Node]) -> Node:
        if symbol := as_symbol(node):
            found = chosen[symbol]
            if isinstance(found, Item):
                return Item(found.whole, tuple(map(self._subscript, found.subscripts)))
            return found
        if isinstance(node, Number | Quoted):
            return node
        if not isinstance(node, Apply) or node.operator not in OPERATORS:
            raise Unbound
        if node.operator == "rows":
            (word,) = node.operands
            assert isinstance(word, Quoted)
            return apply("rows", Name(first_field(self.branches[word.value])), word)
        operands = tuple(self._filled(each, chosen) for each in node.operands)
        if node.operator == "|":
            return apply("abs" if _is_number(operands[0]) else "len", operands[0])
        if node.operator == "sum" and not _is_number(operands[0]):
            return apply("sum", apply("len", operands[0]))
        return Apply(node.operator, operands)

    def _subscript(self, node: Node) -> Node:
        base, offset = split_offset(node)
        outermost = (self.shape.top, self.shape.tests)
        singles = (f for f in self.shape.line_of if f.is_number and not f.count)
        known = {f.name: f for f in singles if self.shape.repeat_of[f] in outermost}
        if isinstance(base, IndexVariable) and (
            base.name in INDEX_LETTERS or base.name not in known
        ):
            return plus(base, offset)
        match base:
            case Apply("len", (IndexVariable(name),)) if len(self.named.get(name, ())) == 1:
                return plus(apply("len", Name(self.named[name][0])), offset)
        return of_numbers(node, known)

    def _readings(self, tree: Node, kinds: Collection[str]) -> Iterator[Node]:
        symbols = list(dict.fromkeys(symbols_in(tree)))
        for meanings in islice(product(*map(self._meanings, symbols)), MAX_READINGS):
            chosen = dict(zip(symbols, meanings, strict=True))
            fields = [field for each in meanings for field in fields_in(each)]
            branches = {first_words(self.branch_of[f]) for f in fields if f in self.branch_of}
            if kinds and any(set(words).isdisjoint(kinds) for words in branches):
                continue
            # x_i <= y_i is about x1 and y1, and about x2 and y2.
            endings = {
                meaning.field.name.removeprefix(symbol.base)
                for symbol, meaning in chosen.items()
                if isinstance(meaning, Name) and symbol.subscripts and not symbol.own_name
            }
            if len(branches) <= 1 and len(endings) <= 1:
                yield self._filled(tree, chosen)

    def bound(self, tree: Node, *, is_over_tests: bool = False) -> Bound:
        """The place of a formula whose names are fields already. May raise Unbound."""
        fields = fields_in(tree)
        if not fields or not _is_well_typed(tree):
            raise Unbound
        bound = Scopes(self.shape, self.first_index).bound(tree, is_over_tests=is_over_tests)
        in_branches = (field for field in fields if field in self.branch_of)
        is_in_its_row = all(self.shape.repeat_of[field] is bound.scope for field in in_branches)
        if not is_in_its_row and not calls(tree, "rows"):
            raise Unbound
        return bound

    def readings(self, claim: Claim) -> list[Bound]:
        """One for each choice of fields that its names allow. Raises Unbound if there is none."""
        trees = self._readings(claim.tree, claim.context.kinds)
        found = [self.bound(tree, is_over_tests=claim.is_over_tests) for tree in trees]
        if not found:
            raise Unbound
        return found


def _is_number(node: Node) -> bool:
    match node:
        case Name(field) | Item(Name(field)):
            return field.is_number
    return not isinstance(node, Quoted)


def _is_well_typed(tree: Node) -> bool:
    for node in walk(tree):
        match node:
            case Apply("count", (Name(field) | Item(Name(field)), _)) if field.is_number:
                return False
            case Apply("len", (Name(field) | Item(Name(field)),)) if isinstance(field.kind, Words):
                return False
        if not isinstance(node, Apply) or node.operator in ("len", "count", "rows", "before"):
            continue
        kinds = set(map(_is_number, node.operands))
        if len(kinds) > 1 or (kinds == {False} and node.operator not in COMPARISONS):
            return False
    return True
