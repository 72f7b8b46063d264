"""Tying the names in a statement's formula to a shape's fields, and finding its place there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import islice, product
from typing import NamedTuple

from judge.shapes.expressions import (
    COMPARISONS,
    Apply,
    Each,
    Item,
    Name,
    Node,
    Number,
    Place,
    Quoted,
    apply,
    fields_in,
    items_in,
    plus,
    split_offset,
    walk,
)
from judge.shapes.formula_functions import FUNCTIONS
from judge.shapes.formula_printer import BINDING
from judge.shapes.formulas import Formula, Source
from judge.shapes.model import Either, Field, Letters, Repeat, Shape, first_words
from judge.shapes.statement.sections import Sentence
from judge.shapes.statement.symbols import INDEX_LETTERS, Symbol, as_symbol, field_name, symbols_in
from judge.shapes.statement.variables import UNNAMED, Declarations, Variable

PLACES = tuple(map(Place, ("i", "j", "k")))
MOST_READINGS = 64  # Of one formula, whose names may each stand for several fields.


class Unbound(ValueError):
    """The formula names something that the input does not have, or cannot be said in a shape."""


def _product(factors: Sequence[Node]) -> Node:
    return reduce(partial(apply, "*"), factors)


def _of_numbers(node: Node, named: Mapping[str, Field]) -> Node:
    if symbol := as_symbol(node):
        for name in symbol.whole_name or "", symbol.base, symbol.base.swapcase():
            if field_name(name) in named:
                return Name(named[field_name(name)])
        if all(letter in named for letter in symbol.base):
            return _product([Name(named[letter]) for letter in symbol.base])
    elif isinstance(node, Apply) and node.operator in BINDING:
        return Apply(node.operator, tuple(_of_numbers(each, named) for each in node.operands))
    elif isinstance(node, Number) and isinstance(node.value, int):
        return node
    raise Unbound


def formula_of_numbers(node: Node, numbers: Sequence[Field]) -> Formula | None:
    """A count that the statement gives, if it names only these."""
    try:
        return Formula(
            _of_numbers(node, {field.name: field for field in numbers}), Source.STATEMENT
        )
    except Unbound:
        return None


class Bound(NamedTuple):
    tree: Node  # As a `where` line has it.
    home: Repeat  # In whose rows it holds.
    plain: Node | None  # With names in place of items, if it is about every item alike.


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
        eithers = (
            s for repeat in shape.top.all_repeats for s in repeat.body if isinstance(s, Either)
        )
        self.branch_of = {
            field: branch
            for either in eithers
            for branch in either.branches
            for field in Repeat(shape.top.count, branch).all_fields
        }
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
        if (
            isinstance(variable.count, Place)
            and variable.count.name not in self.named
            and field.lengths
        ):
            self.lengths[variable.count.name] = field

    def fields_called(self, name: str) -> list[Field]:
        if name == UNNAMED:
            return self.unnamed
        names = [name] if name in self.named else self.families.get(name, [])
        return [field for each in names for field in self.named[each]]

    def _meanings(self, symbol: Symbol) -> list[Node]:
        """Each thing that it could be. An item still has the statement's subscripts."""
        if whole := self.named.get(field_name(symbol.whole_name or "") or "?"):
            return list(map(Name, whole))
        base = field_name(symbol.base)
        if not symbol.subscripts and symbol.base in INDEX_LETTERS:
            return [Place(symbol.base)]
        if base in self.named:
            return [Item(Name(field), symbol.subscripts) for field in self.named[base]]
        if (base in self.families and not symbol.whole_name) or (
            base in self.families and not symbol.subscripts
        ):
            return list(map(Name, self.fields_called(base)))
        if base in self.lengths:
            return [apply("len", Name(self.lengths[base]))]
        if len(base) > 1 and all(len(self.named.get(letter, ())) == 1 for letter in base):
            return [_product([Name(self.named[letter][0]) for letter in base])]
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
        if isinstance(base, Place) and (base.name in INDEX_LETTERS or base.name not in self.named):
            return plus(base, offset)
        outermost = (self.shape.top, self.shape.tests)
        singles = [f for f in self.shape.line_of if f.is_number and not f.count]
        return _of_numbers(
            node, {f.name: f for f in singles if self.shape.repeat_of[f] in outermost}
        )

    def _readings(self, tree: Node) -> Iterator[Node]:
        symbols = list(dict.fromkeys(symbols_in(tree)))
        for meanings in islice(product(*map(self._meanings, symbols)), MOST_READINGS):
            chosen = dict(zip(symbols, meanings, strict=True))
            fields = [field for each in meanings for field in fields_in(each)]
            branches = {id(self.branch_of[field]) for field in fields if field in self.branch_of}
            # x_i <= y_i is about x1 and y1, and about x2 and y2.
            endings = {
                meaning.field.name.removeprefix(symbol.base)
                for symbol, meaning in chosen.items()
                if isinstance(meaning, Name) and symbol.subscripts and not symbol.whole_name
            }
            if len(branches) <= 1 and len(endings) <= 1:
                yield self._filled(tree, chosen)

    def _around(self, field: Field) -> tuple[Repeat, ...]:
        return self.shape.repeats_around(field)

    def _depth(self, field: Field, home: Repeat) -> int:
        around = self._around(field)
        is_gathered = home in around[:-1]
        return sum(1 for is_list in (is_gathered, field.count) if is_list)

    def _common(self, fields: Sequence[Field]) -> Repeat:
        """The innermost repeat in which each of them has one value or one list."""
        paths = [self._around(field) for field in fields]
        longest = max(paths, key=len)
        for depth, repeat in reversed(list(enumerate(longest))):
            if all(
                (len(path) <= depth and path == longest[: len(path)])
                or path[: depth + 1] == longest[: depth + 1]
                for path in paths
            ):
                return repeat
        return self.shape.top

    def _home_of_item(self, item: Item) -> Repeat:
        """Where it has as many places as the statement gives it."""
        field = item.whole.field
        around = self._around(field)
        wanted = len(item.subscripts) - (1 if field.count else 0)
        is_in_rows = len(around) > 1 and around[-1] is not self.shape.tests
        return around[-2] if wanted > 0 and is_in_rows else around[-1]

    def _placed(self, node: Node, home: Repeat, *, is_plain: bool) -> Node:
        match node:
            case Apply("sum", (term,)):
                term = _without_subscripts(term)
                lists = tuple(field for field in fields_in(term) if self._depth(field, home))
                if not lists:
                    raise Unbound
                return apply("sum", Each(term, lists))
            case Apply("count", (whole, letters)):
                return apply("count", _without_subscripts(whole), letters)
            case Apply("len", (Name(field) | Item(Name(field)),)) if field.is_number:
                if not self._depth(field, home):
                    raise Unbound
                return apply("len", Name(field))
            case Apply(operator, operands):
                return Apply(
                    operator,
                    tuple(self._placed(each, home, is_plain=is_plain) for each in operands),
                )
            case Item(Name(field), subscripts) if not is_plain:
                return self._item(field, subscripts, home)
            case Name(field) | Item(Name(field)):
                depth = self._depth(field, home)
                return Item(Name(field), PLACES[:depth]) if depth else Name(field)
        return node

    def _item(self, field: Field, subscripts: tuple[Node, ...], home: Repeat) -> Node:
        depth = self._depth(field, home)
        most = depth + 1 if isinstance(field.kind, Letters) else depth
        if len(subscripts) < depth:
            raise Unbound
        shift = 1 - self.first_index.get(field, 1)
        kept = subscripts[len(subscripts) - min(most, len(subscripts)) :]
        if not kept:
            raise Unbound
        return Item(Name(field), (plus(kept[0], shift), *kept[1:]))

    def _home_of_sum(self, tree: Node, *, is_over_tests: bool) -> Repeat:
        sums = (
            node
            for node in walk(tree)
            if isinstance(node, Apply) and node.operator in ("sum", "count")
        )
        total = next(sums)
        field = max(fields_in(total), key=lambda each: len(self._around(each)))
        around = self._around(field)
        is_own_list = field.count or (
            total.operator == "count" and around[-1] in (self.shape.top, self.shape.tests)
        )
        if is_over_tests or len(around) == 1:
            return self.shape.top
        return around[-1] if is_own_list and around[-1] is self.shape.tests else around[-2]

    def bound(self, tree: Node, *, is_over_tests: bool = False) -> Bound:
        fields = fields_in(tree)
        if not fields or not _is_well_typed(tree):
            raise Unbound
        items = [node for node in walk(tree) if isinstance(node, Item)]
        has_total = any(isinstance(n, Apply) and n.operator in ("sum", "count") for n in walk(tree))
        is_plain = _is_plain(tree, items, self)
        if has_total:
            home = self._home_of_sum(tree, is_over_tests=is_over_tests)
        elif is_plain:
            home = self._common(fields)
        else:
            homes = [self._home_of_item(item) for item in items] or [self._common(fields)]
            home = min(homes, key=lambda repeat: len(self.shape.repeats_around(repeat)))
        if any(
            field in self.branch_of and home not in self._around(field)[-1:] for field in fields
        ):
            raise Unbound
        placed = self._placed(tree, home, is_plain=is_plain)
        if not items_in(placed) and any(isinstance(node, Place) for node in walk(placed)):
            raise Unbound
        return Bound(placed, home, _without_subscripts(tree) if is_plain else None)

    def readings(self, tree: Node, *, is_over_tests: bool = False) -> list[Bound]:
        """One for each choice of fields that its names allow. Raises Unbound if there is none."""
        found = [self.bound(each, is_over_tests=is_over_tests) for each in self._readings(tree)]
        if not found:
            raise Unbound
        return found


def _without_subscripts(node: Node) -> Node:
    if isinstance(node, Item):
        return node.whole
    if isinstance(node, Apply):
        return Apply(node.operator, tuple(map(_without_subscripts, node.operands)))
    return node


def _is_plain(tree: Node, items: Sequence[Item], binder: Binder) -> bool:
    """Is it about every item alike, so that its subscripts can be left out?"""
    if any(isinstance(node, Place) for node in walk(_without_subscripts(tree))):
        return False
    by_field = defaultdict(set)
    for item in items:
        field = item.whole.field
        are_places = all(isinstance(each, Place) for each in item.subscripts)
        most = len(binder.shape.repeats_around(field)) - 1 + (1 if field.count else 0)
        is_letter = isinstance(field.kind, Letters) and len(item.subscripts) > most
        if not are_places or len(set(item.subscripts)) < len(item.subscripts) or is_letter:
            return False
        by_field[field].add(item.subscripts)
    firsts = {subscripts[0] for each in by_field.values() for subscripts in each}
    return all(len(each) == 1 for each in by_field.values()) and len(firsts) <= 1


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
