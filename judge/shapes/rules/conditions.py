"""A condition that is written as a formula, such as `u != v` or `sum(n) <= 2*10^5`."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from judge.shapes.formula.expressions import Apply, Each, Node, as_ceiling, conjuncts, is_condition
from judge.shapes.formula.formulas import Formula
from judge.shapes.model import Field, Repeat
from judge.shapes.rules.counting import Count, count_in
from judge.shapes.rules.rule import Rule, Supply, Turn
from judge.shapes.rules.totals import Total, total_in
from judge.shapes.tables import Outer, Row, Table, values


class SumLimit(NamedTuple):
    """`sum(term) <= limit`, over the items of `lists`."""

    term: Formula
    lists: tuple[Field, ...]
    limit: Formula


@dataclass(frozen=True, eq=False, kw_only=True)
class Condition(Rule):
    turn = Turn.TOTALS
    tree: Node

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.tree, self.source)

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.formula.fields

    @property
    def text(self) -> str:
        return self.formula.text

    @cached_property
    def sum_limits(self) -> list[SumLimit]:
        found = []
        for condition in conjuncts(self.tree):
            match as_ceiling(condition):
                case (Apply("sum", (Each(term, lists),)), limit) if not is_condition(term):
                    found.append(SumLimit(Formula(term), lists, Formula(limit)))
        return found

    @property
    def can_arrange(self) -> bool:
        """A condition on single numbers is met while they are drawn, and one on totals here."""
        return bool(self._totals or self._counts)

    @cached_property
    def _totals(self) -> list[Total]:
        return list(filter(None, map(total_in, conjuncts(self.tree))))

    @cached_property
    def _counts(self) -> list[Count]:
        others = (each for each in conjuncts(self.tree) if not total_in(each))
        return list(filter(None, map(count_in, others)))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        for total in self._totals:
            total.meet(row, supply.rng, repeat)
        for count in self._counts:
            count.meet(row, supply)

    def holds(self, row: Row) -> bool:
        return bool(row.value(self.formula))

    def broken_rows(self, table: Table, outer: Outer) -> Iterator[int]:
        results = values(self.formula, table, outer)
        if all(results):
            return iter(())
        return (row for row, result in enumerate(results) if result is not None and not result)

    def with_fields(self, new: Callable[[Field], Field], inner: Container[Field]) -> Self:
        return replace(self, tree=self.formula.with_fields(new).tree)
