"""Bringing a count of items or rows to its bound, as in `sum(a > 0) >= 1` or `rows("2") <= 9`."""

from typing import Any, NamedTuple

from judge.shapes.formula.expressions import Apply, Each, Name, Node, apply, is_condition
from judge.shapes.formula.formulas import Formula
from judge.shapes.formula.functions import each
from judge.shapes.model import Field, Part, Range, Repeat
from judge.shapes.rules.rule import Supply
from judge.shapes.rules.totals import Target
from judge.shapes.tables import Row, Table, joined, picked, size, values

REDRAWS = 3  # Of the whole list, in search of items of the kind that is lacking.


class Count(NamedTuple):
    """The items of `field`'s list, or the rows of its repeat, that meet `condition`."""

    field: Field
    condition: Formula
    target: Target

    def _flags(self, row: Row, part: Part, items: Any) -> list[Any]:
        """Tell for each item or row whether it is counted."""
        if isinstance(part, Repeat):
            return values(self.condition, items, row.known)
        known = [items if field is part else row[field] for field in self.condition.fields]
        return list(each(self.condition.function, *known))

    def _with_ends(self, row: Row, items: Any) -> Any:
        """Where drawn numbers seldom meet the condition, an end of their range often does."""
        kind = self.field.kind
        if isinstance(items, dict) or not isinstance(kind, Range):
            return items
        return [*items, row.value(kind.low), row.value(kind.high)]

    def _is_flat(self, row: Row, part: Part | None) -> bool:
        """True if the condition has one value for each item of `part`."""
        if isinstance(part, Repeat):
            own = [field for field in self.condition.fields if field in part.all_fields]
            return not part.index and all(f in part.fields and not f.count for f in own)
        others = (field for field in self.condition.fields if field is not part)
        return part is not None and not any(isinstance(row[field], list) for field in others)

    def meet(self, row: Row, supply: Supply) -> None:
        """Put copies of items of the lacking kind in place of some others."""
        change = self.target.change(row)
        part = row.part_with(self.field)
        if not change or not part or not self._is_flat(row, part):
            return
        is_counted = change > 0
        pool: list[Any] | Table = row.table[part][row.index]
        count = size(pool)
        for _ in range(REDRAWS):
            pool = self._with_ends(row, joined(pool, supply.again(part, row)))
            flags = list(map(bool, self._flags(row, part, pool)))
            if donors := [index for index, flag in enumerate(flags) if flag == is_counted]:
                break
        else:
            return
        chosen = list(range(count))
        others = [index for index in chosen if flags[index] != is_counted]
        for index in supply.rng.sample(others, min(abs(change), len(others))):
            chosen[index] = supply.rng.choice(donors)
        row.table[part][row.index] = picked(pool, chosen)


def count_in(condition: Node) -> Count | None:
    for target in Target.readings_of(condition):
        match target.amount.tree:
            case Apply("rows", (Name(field) as kind, word)):
                return Count(field, Formula(apply("==", kind, word)), target)
            case Apply("sum", (Each(body, (field, *_)),)) if is_condition(body):
                return Count(field, Formula(body), target)
    return None
