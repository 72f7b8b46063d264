"""Dropping tests, rows, items or vertices from an input, and moving what refers to them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal

from judge.shapes.edits.repair import recounted, repaired
from judge.shapes.formula.expressions import Name, apply
from judge.shapes.indexing import referent
from judge.shapes.model import Field, Letters, Part, Range, Repeat, Shape, length_of
from judge.shapes.rules import graphs
from judge.shapes.rules.graphs import GraphRule, Parents, Tree
from judge.shapes.rules.history import HistoryCondition
from judge.shapes.rules.lists import Permutation
from judge.shapes.rules.rule import Rule
from judge.shapes.tables import Outer, Table, column, for_each, picked, size

# What becomes of a number that refers to a dropped place. It moves to the kept place before it, or
# to the nearest one along a graph's edges; its row is dropped; or it is taken for a plain amount.
Mode = Literal["before", "along edges", "dropped", "amount"]
LOST = -(10**9)  # The new place of what is dropped. It is far below any bound.
_neighbours = lru_cache(maxsize=1)(graphs.neighbours)  # Many cuts of one graph are tried in a row.


def _indexes(field: Field, count: Field, shape: Shape) -> bool:
    found = referent(field, shape)
    return found is not None and found[0] is count


def modes_for(count: Field, shape: Shape) -> list[Mode]:
    indexes = {field for field in shape.top.all_fields if _indexes(field, count, shape)}
    rules = [rule for rule in shape.rules if indexes.intersection(rule.fields)]
    if any(isinstance(rule, Tree | Parents) for rule in rules):
        return ["along edges"]
    if any(isinstance(rule, GraphRule) for rule in rules):
        return ["along edges", "dropped", "before"]
    return ["before", "amount", "dropped"] if indexes else ["before"]


@dataclass(frozen=True)
class Cut:
    """A cut that keeps only the indices in `kept`, of the `total` that `count` counts."""

    shape: Shape
    count: Field
    total: int
    kept: Sequence[int]
    mode: Mode
    repeat: Repeat
    row: Table  # The one row of `repeat` that has the count.

    def _rule_on(self, field: Field, *kinds: type[Rule]) -> Rule | None:
        rules = (rule for rule in self.shape.rules if isinstance(rule, kinds))
        return next((rule for rule in rules if field in rule.fields), None)

    def _merged(self, rule: Rule, first: int) -> dict[int, int]:
        """Map each vertex of the rule's graph to the kept vertex that it merges into."""
        lists = [column(field, self.row, {})[0] or [] for field in rule.fields]
        kept = [first + index for index in self.kept]
        if isinstance(rule, GraphRule):
            return graphs.nearest(kept, _neighbours(*map(tuple, lists)))
        merged = {vertex: vertex for vertex in (first, *kept)}
        for child, parent in enumerate(lists[0], first + 1):
            merged.setdefault(child, merged.get(parent, first))
        return merged

    def _stand_ins(self) -> dict[int, int]:
        """Map each vertex to the kept vertex that it merges into, 0-based."""
        for field in self.repeat.all_fields:
            rule = self._rule_on(field, GraphRule, Parents)
            found = referent(field, self.shape)
            if rule and found and found[0] is self.count:
                first = found[1]
                return {v - first: u - first for v, u in self._merged(rule, first).items()}
        return {}

    @cached_property
    def _places(self) -> list[int]:
        """Map each old index to its new one."""
        if self.mode == "dropped":
            indices = [LOST] * self.total
            for new, old in enumerate(self.kept):
                indices[old] = new
            return indices
        indices = [0] * self.total
        for new, (start, end) in enumerate(pairwise([*self.kept, self.total])):
            indices[start:end] = [new] * (end - start)
        if self.mode == "along edges":
            for old, kept in self._stand_ins().items():
                if 0 <= old < self.total:
                    indices[old] = indices[kept]
        return indices

    def _ranked(self, first: int, items: list[int]) -> list[int]:
        """Brought into the new range, with their order kept as far as it can be."""
        count = len(self.kept)
        if max(items, default=0) < first + count:
            return items
        in_order = sorted({item for item in items if item >= first})
        new = {item: first + min(rank, count - 1) for rank, item in enumerate(in_order)}
        return [new.get(item, item) for item in items]

    def _moved(self, field: Field, first: int, items: list[int]) -> list[int]:
        if self.mode == "amount" or self._rule_on(field, Permutation):
            return self._ranked(first, items)
        indices = self._places
        end = first + self.total
        return [indices[item - first] + first if first <= item < end else item for item in items]

    def _without_loops(self, table: Table) -> Table:
        """Most of a large graph's edges end here, which spares the work of repairing them."""
        for rule in self.shape.rules:
            is_simple = isinstance(rule, GraphRule) and rule.forbids_repeats
            if is_simple and all(field in table for field in rule.fields):
                edges = enumerate(zip(*(table[field] for field in rule.fields), strict=True))
                return dict(picked(table, [i for i, (u, v) in edges if u != v and u + v >= 0]))
        return table

    def _shortened(self, part: Part, length: Range, value: Any) -> Any:
        formula = length.exact
        if not formula or formula.fields != (self.count,) or value is None:
            return value
        if isinstance(part, Repeat) and any(self._rule_on(f, Tree) for f in part.all_fields):
            return value  # Merging vertices turns the right edges into loops.
        if formula.offset == 0:
            return picked(value, self.kept)
        if formula.offset == 1:
            return picked(value, [*self.kept, self.total])
        if formula.offset == -1:
            return picked(value, [index - 1 for index in self.kept[1:]])
        width, rest = divmod(size(value), self.total)  # As in `a[2*n]`, where a place has two.
        if not rest and formula.function(len(self.kept)) == width * len(self.kept):
            return picked(value, [index * width + i for index in self.kept for i in range(width)])
        return value

    def _shortened_field(self, field: Field, found: list[Any]) -> list[Any]:
        if field.lengths and self.count in field.lengths[0].fields:
            found = [self._shortened(field, field.lengths[0], value) for value in found]
        if field.count and isinstance(field.kind, Letters):
            length = field.kind.length
            found = for_each(
                lambda words: [self._shortened(field, length, w) for w in words], [found]
            )
        return found

    def _of_field(self, field: Field, found: list[Any]) -> list[Any]:
        found = self._shortened_field(field, found)
        target = referent(field, self.shape)
        if not target or target[0] is not self.count:
            return found
        first = target[1]
        if field.count:
            lists = for_each(lambda items: self._moved(field, first, items), [found])
            return for_each(lambda items: [item for item in items if item > LOST // 2], [lists])
        moved = iter(self._moved(field, first, [value for value in found if value is not None]))
        return [None if value is None else next(moved) for value in found]

    def _of_repeat(self, repeat: Repeat, table: Table | None) -> Table | None:
        if table is None:
            return None
        return self._without_loops(self.applied(self._shortened(repeat, repeat.count, table)))

    def applied(self, table: Table) -> Table:
        result: Table = {}
        for part, found in table.items():
            if isinstance(part, Field):
                result[part] = list(self._of_field(part, found))
            else:
                result[part] = [self._of_repeat(part, inner) for inner in found]
        return result


def cut(change: Cut, outer: Outer, skipped: Collection[Rule]) -> Table:
    """The row of `change`, as it is afterwards. It may still break a rule, so check it."""
    row = change.applied(change.row)
    row[change.count] = [len(change.kept)]
    is_referred_to = modes_for(change.count, change.shape) != ["before"]
    has_history = any(isinstance(rule, HistoryCondition) for rule in change.shape.rules)
    if not is_referred_to and not change.shape.indexes and not has_history:
        return recounted(change.repeat, row, outer)
    return repaired(change.shape, change.repeat, row, outer, skipped)


def cut_free(repeat: Repeat, row: Table, part: Part, kept: Sequence[int]) -> Table:
    """The row with less of a list, string or repeat that has no count; and of any as long as it."""
    result = dict(row)
    own_length = apply("len", Name(part)) if isinstance(part, Field) else None
    for each in repeat.parts:
        length = length_of(each)
        is_as_long = length and length.exact and length.exact.tree == own_length
        if (each is part or is_as_long) and row[each][0] is not None:
            result[each] = [picked(row[each][0], kept)]
    return result


def cut_sum(
    repeat: Repeat, row: Table, part: Part, kept: Sequence[int], term: Field, outer: Outer
) -> Table:
    """Return the row with less of a part whose length is a sum, and that term of it lowered."""
    result = cut_free(repeat, row, part, kept)
    dropped = size(row[part][0]) - len(kept)
    result[term] = [row[term][0] - dropped]
    return recounted(repeat, result, outer)
