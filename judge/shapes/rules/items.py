"""A condition on items by their places: `a[i] < i`, `s[i] != s[i+1]`, `grid[1][j] == "#"`."""

import random
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from judge.shapes.formula import expressions, solving
from judge.shapes.formula.compiler import compiled
from judge.shapes.formula.expressions import Apply, IndexVariable, Item, Node, split_offset
from judge.shapes.formula.functions import NoSuchItem, item, leaves, refilled
from judge.shapes.formula.printer import text_of
from judge.shapes.model import Field, Letters, Mismatch, Range, Repeat
from judge.shapes.rules.lists import Distinct, Reversed, Sorted
from judge.shapes.rules.rule import Rule, Supply, Turn, span_of
from judge.shapes.tables import Row

ORDERS: dict[str, tuple[type[Distinct | Sorted], ...]] = {
    "<=": (Sorted,),
    "<": (Distinct, Sorted),
    ">=": (Reversed,),
    ">": (Distinct, Reversed),
}


def _own_places(subscripts: Sequence[Node]) -> set[Node | None]:
    return {split_offset(subscript)[0] for subscript in subscripts}


def _assignments(
    value: Any, subscripts: Sequence[Node], assigned: dict[IndexVariable, int]
) -> Iterator[dict[IndexVariable, int]]:
    """Yield each way to number the index variables so that they name an item of `value`."""
    if not subscripts:
        yield assigned
        return
    place, offset = split_offset(subscripts[0])
    if isinstance(place, IndexVariable) and place not in assigned:
        for number, inner in enumerate(value, 1):
            yield from _assignments(inner, subscripts[1:], assigned | {place: number - offset})
    elif not any(
        isinstance(p, IndexVariable) and p not in assigned for p in _own_places(subscripts)
    ):
        yield assigned
    elif value:
        yield from _assignments(max(value, key=len), subscripts[1:], assigned)


def _as_letters(value: Any) -> Any:
    return list(value) if isinstance(value, str) else list(map(_as_letters, value))


def _copied(value: Any) -> Any:
    return list(map(_copied, value)) if value and isinstance(value[0], list) else list(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class ItemCondition(Rule):
    """A condition that must hold wherever all the items that it names exist."""

    turn = Turn.ITEMS
    tree: Node

    def __post_init__(self) -> None:
        if not self._anchors:
            raise ValueError("one item must have all the places, as a[i][j] has i and j")

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return expressions.fields_in(self.tree)

    @property
    def text(self) -> str:
        return text_of(self.tree)

    @cached_property
    def places(self) -> tuple[IndexVariable, ...]:
        return expressions.index_variables_in(self.tree)

    @cached_property
    def _anchors(self) -> list[Item]:
        """The items that have all the places. So the work is one test for each item of one."""
        items = expressions.items_in(self.tree)
        return [each for each in items if _own_places(each.subscripts) >= set(self.places)]

    def function_of(self, node: Node) -> Callable[..., Any]:
        return compiled(node, (*self.fields, *self.places))

    @cached_property
    def _function(self) -> Callable[..., Any]:
        return self.function_of(self.tree)

    def each_case(self, values: list[Any]) -> Iterator[list[Any]]:
        """The arguments of the function, for each choice of places."""
        anchor = self._anchors[0]
        value = values[self.fields.index(anchor.whole.field)]
        for assigned in _assignments(value, anchor.subscripts, {}):
            yield [*values, *map(assigned.__getitem__, self.places)]

    def holds_at(self, arguments: list[Any]) -> bool:
        try:
            return bool(self._function(*arguments))
        except NoSuchItem:
            return True
        except (ArithmeticError, ValueError) as error:
            raise Mismatch(f"`{self.text}` has no value: {error}") from None

    def holds(self, row: Row) -> bool:
        return all(map(self.holds_at, self.each_case([row[field] for field in self.fields])))

    def with_fields(self, new: Callable[[Field], Field], inner: Container[Field]) -> Self:
        return replace(self, tree=expressions.with_fields(self.tree, new))

    @cached_property
    def _as_order(self) -> list[Rule]:
        """`a[i] < a[i+1]` is met by sorting. Item by item, it would soon reach the high bound."""
        match self.tree:
            case Apply(sign, (Item(whole, (left,)), Item(other, (right,)))) if whole == other:
                place, first = split_offset(left)
                if isinstance(place, IndexVariable) and sign in ORDERS:
                    if split_offset(right) == (place, first + 1):
                        return [kind.on([whole.field], ()) for kind in ORDERS[sign]]
                    if split_offset(right) == (place, first - 1):
                        mirrored = ORDERS[expressions.MIRRORED[sign]]
                        return [kind.on([whole.field], ()) for kind in mirrored]
        return []

    @cached_property
    def _repair(self) -> "_Repair":
        """Change the item that comes last, so that no earlier index is broken again."""

        def lateness(each: Item) -> list[int]:
            return [split_offset(subscript)[1] for subscript in each.subscripts]

        return _Repair(self, max(self._anchors, key=lateness))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        for rule in self._as_order:
            rule.arrange(row, supply, repeat)
        if not self._as_order:
            self._repair.run(row, supply.rng, repeat)


class _Repair:
    """Goes through the places in order, and changes one item wherever the condition fails."""

    def __init__(self, rule: ItemCondition, target: Item) -> None:
        self.rule = rule
        self.field = target.whole.field
        self.subscripts = [rule.function_of(each) for each in target.subscripts]
        self.edges = [rule.function_of(each) for each in solving.edges_of(rule.tree, target)]
        self.looks_far = solving.is_scattered(rule.tree)

    def _edge_values(self, arguments: list[Any]) -> list[int]:
        found = []
        for edge in self.edges:
            with suppress(ArithmeticError, ValueError):
                found.append(int(edge(*arguments)))
        return found

    def _change(
        self, cells: Any, arguments: list[Any], among: Any, rng: random.Random, solved: list[Any]
    ) -> bool:
        """`solved` has the values that earlier changes came to, and gains this one's."""
        *outer, last = (int(subscript(*arguments)) for subscript in self.subscripts)
        line = item(cells, *outer)
        drawn = item(line, last)

        def holds(value: Any) -> bool:
            line[last - 1] = value
            return self.rule.holds_at(arguments)

        if self.looks_far and len(solved) >= solving.MAX_SOLVED and holds(rng.choice(solved)):
            return True
        if isinstance(among, range):
            edges = self._edge_values(arguments)
            found = solving.solve(rng, holds, drawn, among, edges, looks_far=self.looks_far)
            if found is not None and found < drawn:  # Or else every such item would be at its edge.
                lower = rng.randint(among.start, found)
                found = lower if holds(lower) else found
        else:
            found = next(filter(holds, rng.sample(among, len(among))), None)
        line[last - 1] = drawn if found is None else found
        solved.append(line[last - 1])
        return found is not None

    def _choices(self, row: Row, repeat: Repeat) -> Any:
        kind = self.field.kind
        if isinstance(kind, Letters):
            return kind.alphabet
        if not isinstance(kind, Range):
            return kind.choices
        inner = set(repeat.all_fields) - set(repeat.fields)
        return () if kind.places else row.whole_numbers(span_of([self.field], inner))

    def run(self, row: Row, rng: random.Random, repeat: Repeat) -> None:
        old = row[self.field]
        by_letter = isinstance(self.field.kind, Letters)
        if self.rule.holds(row) or (by_letter and len(self.subscripts) <= _depth(old)):
            return
        cells = _as_letters(old) if by_letter else _copied(old)
        values = [cells if field is self.field else row[field] for field in self.rule.fields]
        among = self._choices(row, repeat)
        solved: list[Any] = []
        for arguments in self.rule.each_case(values):
            if not self.rule.holds_at(arguments):
                with suppress(NoSuchItem):
                    if not self._change(cells, arguments, among, rng, solved):
                        return  # The row is lost, whatever becomes of its other items.
        row.put(self.field, refilled(old, list(leaves(cells)), by_letter=by_letter))


def _depth(value: Any) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0
