"""Where in a shape a statement's formula belongs, and how its items are written there."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.shapes.formula.expressions import (
    Apply,
    Each,
    IndexVariable,
    Item,
    Name,
    Node,
    apply,
    fields_in,
    index_variables_in,
    items_in,
    plus,
    walk,
)
from judge.shapes.model import Field, Letters, Repeat, Shape
from judge.statements.counts import Unbound
from judge.statements.parse.symbols import INDEXES

TOTALS = ("sum", "count", "rows")


class Bound(NamedTuple):
    tree: Node  # As a `where` line has it.
    scope: Repeat  # In whose rows it holds.
    plain: Node | None  # With names in place of items, if it is about every item alike.


def _without_subscripts(node: Node) -> Node:
    if isinstance(node, Item):
        return node.whole
    if isinstance(node, Apply):
        return Apply(node.operator, tuple(map(_without_subscripts, node.operands)))
    return node


def _first_total(tree: Node) -> Apply | None:
    calls = (node for node in walk(tree) if isinstance(node, Apply))
    return next((call for call in calls if call.operator in TOTALS), None)


class Scopes:
    def __init__(self, shape: Shape, first_index: Mapping[Field, int]) -> None:
        self.shape = shape
        self.first_index = first_index  # Of each list, as the statement numbers its items.
        self.around = shape.repeats_around

    def _depth(self, field: Field, scope: Repeat) -> int:
        """How many lists deep its value is, as a rule in `home` sees it."""
        depth = 1 if field.count else 0
        if scope in self.around(field)[:-1]:
            depth += 1
        return depth

    def _common(self, fields: Sequence[Field]) -> Repeat:
        """The innermost repeat in which each of them has one value or one list."""
        paths = list(map(self.around, fields))
        longest = max(paths, key=len)
        for depth in range(len(longest), 0, -1):
            if all(path[:depth] == longest[: min(depth, len(path))] for path in paths):
                return longest[depth - 1]
        return self.shape.top

    def _scope_of_item(self, item: Item) -> Repeat:
        """Where it has as many places as the statement gives it."""
        field = item.whole.field
        around = self.around(field)
        own_places = 1 if field.count else 0
        is_in_rows = len(around) > 1 and around[-1] is not self.shape.tests
        return around[-2] if len(item.subscripts) > own_places and is_in_rows else around[-1]

    def _scope_of_total(self, total: Apply) -> Repeat:
        if not (fields := fields_in(total)):
            raise Unbound
        field = max(fields, key=lambda each: len(self.around(each)))
        around = self.around(field)
        if len(around) == 1:
            return self.shape.top
        is_own_list = field.count or total.operator == "count"
        return around[-1] if is_own_list and around[-1] is self.shape.tests else around[-2]

    def _item(self, field: Field, subscripts: tuple[Node, ...], scope: Repeat) -> Node:
        depth = self._depth(field, scope)
        most = depth + 1 if isinstance(field.kind, Letters) else depth
        if len(subscripts) < depth or not most or not subscripts:
            raise Unbound
        first, *others = subscripts[-most:]
        shift = 1 - self.first_index.get(field, 1)
        return Item(Name(field), (plus(first, shift), *others))

    def _written(self, node: Node, scope: Repeat, *, is_plain: bool) -> Node:
        match node:
            case Apply("sum", (term,)):
                term = _without_subscripts(term)
                lists = tuple(field for field in fields_in(term) if self._depth(field, scope))
                measured = (
                    each.operands[0]
                    for each in walk(term)
                    if isinstance(each, Apply) and each.operator == "len"
                )
                is_scalar = (isinstance(n, Name) and not n.field.lengths for n in measured)
                if not lists or any(is_scalar):
                    raise Unbound
                return apply("sum", Each(term, lists))
            case Apply("count" | "rows" as total, (whole, letters)):
                return apply(total, _without_subscripts(whole), letters)
            case Apply("len", (Name(field) | Item(Name(field)),)) if field.is_number:
                if not self._depth(field, scope):
                    raise Unbound
                return apply("len", Name(field))
            case Apply(operator, operands):
                written = (self._written(each, scope, is_plain=is_plain) for each in operands)
                return apply(operator, *written)
            case Item(Name(field), subscripts) if not is_plain:
                return self._item(field, subscripts, scope)
            case Name(field) | Item(Name(field)):
                depth = self._depth(field, scope)
                return Item(Name(field), INDEXES[:depth]) if depth else Name(field)
        return node

    def _is_any_item(self, item: Item) -> bool:
        """As a_i is, and as a_1, a_{i,i} and a letter of a string are not."""
        field = item.whole.field
        subscripts = item.subscripts
        lists = len(self.around(field)) if field.count else len(self.around(field)) - 1
        if isinstance(field.kind, Letters) and len(subscripts) > lists:
            return False
        are_places = all(isinstance(each, IndexVariable) for each in subscripts)
        return are_places and len(set(subscripts)) == len(subscripts)

    def _is_plain(self, tree: Node) -> bool:
        """Is it about every item alike, so that its subscripts can be left out?"""
        items = items_in(tree)
        if index_variables_in(_without_subscripts(tree)) or not all(map(self._is_any_item, items)):
            return False
        by_field = defaultdict(set)
        for item in items:
            by_field[item.whole.field].add(item.subscripts)
        firsts = {item.subscripts[0] for item in items if item.subscripts}
        return all(len(each) == 1 for each in by_field.values()) and len(firsts) <= 1

    def _scope(self, tree: Node, *, is_over_tests: bool) -> Repeat:
        if total := _first_total(tree):
            return self.shape.top if is_over_tests else self._scope_of_total(total)
        if self._is_plain(tree) or not items_in(tree):
            return self._common(fields_in(tree))
        scopes = map(self._scope_of_item, items_in(tree))
        return min(scopes, key=lambda repeat: len(self.around(repeat)))

    def bound(self, tree: Node, *, is_over_tests: bool) -> Bound:
        """May raise Unbound."""
        is_plain = self._is_plain(tree)
        scope = self._scope(tree, is_over_tests=is_over_tests)
        written = self._written(tree, scope, is_plain=is_plain)
        if index_variables_in(written) and not items_in(written):
            raise Unbound
        return Bound(written, scope, _without_subscripts(tree) if is_plain else None)
