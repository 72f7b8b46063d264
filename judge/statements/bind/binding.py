"""Tying the names in a statement's formula to a shape's fields."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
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
    fields_in,
    plus,
    split_offset,
    walk,
)
from judge.shapes.formula.functions import FUNCTIONS
from judge.shapes.formula.printer import BINDING
from judge.shapes.model import ONCE, Body, Either, Field, Repeat, Shape, first_words
from judge.statements.bind.scopes import Bound, Scopes
from judge.statements.counts import Unbound, of_numbers, product_of
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import INDEX_LETTERS, Symbol, as_symbol, field_name, symbols_in
from judge.statements.variables import UNNAMED, Declarations, Variable

MAX_READINGS = 64  # Of one formula, whose names may each stand for several fields.


def _fields_of_branches(shape: Shape) -> Iterator[tuple[Field, Body]]:
    statements = (each for repeat in shape.top.all_repeats for each in repeat.body)
    eithers = (each for each in statements if isinstance(each, Either))
    for branch in (branch for either in eithers for branch in either.branches):
        for field in Repeat(ONCE, branch).all_fields:
            yield field, branch


class Binder:
    def __init__(self, shape: Shape, declared: Declarations) -> None:
        self.shape = shape
        variables = declared.variables
        self.named: dict[str, list[Field]] = defaultdict(list)
        for field in shape.line_of:
            self.named[field.name].append(field)
        self.families: dict[str, list[str]] = defaultdict(list)  # x1 and x2, for x.
        self.lengths: dict[str, Field] = {}  # n, for "a string of length n".
        self.first_index: dict[Field, int] = {}
        for variable in variables:
            for field in self.named.get(variable.name, ()):
                self._note(variable, field)
        self.branch_of = dict(_fields_of_branches(shape))
        self.kinds_of_query = {w for branch in self.branch_of.values() for w in first_words(branch)}
        self.sentence_of = self._introductions(declared)
        listed = {variable.name for variable in variables}
        others = [f for f in shape.line_of if f.name not in listed and f not in self.branch_of]
        is_one_line = len({shape.line_of[field] for field in others}) == 1
        self.unnamed = others if is_one_line else []

    def _introductions(self, declared: Declarations) -> dict[Field, Sentence | None]:
        """The sentence that brings each field in, which tells those of one name apart."""
        found: dict[Field, Sentence | None] = {}
        for name, fields in self.named.items():
            sentences = [each.sentence for each in declared.variables if each.name == name]
            outside = [field for field in fields if field not in self.branch_of]
            if len(sentences) == len(outside):
                found.update(zip(outside, sentences, strict=True))
        for kind in declared.formats:
            for field, branch in self.branch_of.items():
                if kind.word in first_words(branch):
                    found[field] = kind.sentence
        return found

    def _note(self, variable: Variable, field: Field) -> None:
        self.first_index[field] = variable.first_index
        if variable.base:
            self.families[variable.base].append(variable.name)
        match variable.count:
            case IndexVariable(name) if name not in self.named and field.lengths:
                self.lengths[name] = field

    def fields_called(self, name: str) -> list[Field]:
        if name == UNNAMED:
            return self.unnamed
        names = [name] if name in self.named else self.families.get(name, [])
        return [field for each in names for field in self.named[each]]

    def _meanings(self, symbol: Symbol) -> list[Node]:
        """Each thing that it could be. An item still has the statement's subscripts."""
        if symbol.own_name and (whole := self.named.get(field_name(symbol.own_name))):
            return list(map(Name, whole))
        base = field_name(symbol.base)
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
        if base.swapcase() in self.named:
            return self._meanings(Symbol(base.swapcase(), symbol.subscripts))
        raise Unbound

    def _filled(self, node: Node, chosen: Mapping[Symbol, Node]) -> Node:
        if symbol := as_symbol(node):
            found = chosen[symbol]
            if isinstance(found, Item):
                return Item(found.whole, tuple(map(self._subscript, found.subscripts)))
            return found
        if isinstance(node, Number | Quoted):
            return node
        if not isinstance(node, Apply) or node.operator not in (*BINDING, *FUNCTIONS, "|"):
            raise Unbound
        operands = tuple(self._filled(each, chosen) for each in node.operands)
        if node.operator == "|":
            return apply("abs" if _is_number(operands[0]) else "len", operands[0])
        if node.operator == "sum" and not _is_number(operands[0]):
            return apply("sum", apply("len", operands[0]))
        return Apply(node.operator, operands)

    def _subscript(self, node: Node) -> Node:
        base, offset = split_offset(node)
        if isinstance(base, IndexVariable) and (
            base.name in INDEX_LETTERS or base.name not in self.named
        ):
            return plus(base, offset)
        match base:
            case Apply("len", (IndexVariable(name),)) if len(self.named.get(name, ())) == 1:
                return plus(apply("len", Name(self.named[name][0])), offset)
        outermost = (self.shape.top, self.shape.tests)
        singles = (f for f in self.shape.line_of if f.is_number and not f.count)
        known = {f.name: f for f in singles if self.shape.repeat_of[f] in outermost}
        return of_numbers(node, known)

    def _readings(self, tree: Node) -> Iterator[Node]:
        symbols = list(dict.fromkeys(symbols_in(tree)))
        for meanings in islice(product(*map(self._meanings, symbols)), MAX_READINGS):
            chosen = dict(zip(symbols, meanings, strict=True))
            fields = [field for each in meanings for field in fields_in(each)]
            branches = {id(self.branch_of[field]) for field in fields if field in self.branch_of}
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
        if any(self.shape.repeat_of[field] is not bound.scope for field in in_branches):
            raise Unbound
        return bound

    def readings(self, tree: Node, *, is_over_tests: bool = False) -> list[Bound]:
        """One for each choice of fields that its names allow. Raises Unbound if there is none."""
        found = [self.bound(each, is_over_tests=is_over_tests) for each in self._readings(tree)]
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
        if not isinstance(node, Apply) or node.operator in ("len", "count"):
            continue
        kinds = set(map(_is_number, node.operands))
        if len(kinds) > 1 or (kinds == {False} and node.operator not in COMPARISONS):
            return False
    return True
