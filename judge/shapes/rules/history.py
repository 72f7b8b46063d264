"""A condition on a query that depends on the earlier ones, as when a set must hold what is removed.

`before("+")` is the number of earlier rows that start with "+", and `before("+", x)` counts only
those that go on with the value of x.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from judge.shapes.formula import expressions
from judge.shapes.formula.compiler import HISTORY, compiled
from judge.shapes.formula.expressions import Apply, Node, Quoted, walk
from judge.shapes.formula.printer import text_of
from judge.shapes.model import Either, Field, Line, Mismatch, Repeat, first_words
from judge.shapes.rules.rule import Rule
from judge.shapes.tables import Outer, Table, column

Query = tuple[Any, ...]  # The word that a row starts with, and its values.


def queries_in(table: Table) -> Iterator[Query]:
    for row in zip(*table.values(), strict=True):
        yield tuple(value for value in row if value is not None)


class History(Counter[Query]):
    """How many of the queries so far start with each word, or with each word and values."""

    def __init__(self, rules: Iterable["HistoryCondition"]) -> None:
        super().__init__()
        self.widths = {len(call.operands) for rule in rules for call in rule.calls}

    def add(self, query: Query) -> None:
        for width in self.widths:
            if width <= len(query):
                self[query[:width]] += 1


@dataclass(frozen=True, eq=False, kw_only=True)
class HistoryCondition(Rule):
    """The rows of its repeat are drawn one after another, by `generate.history`."""

    tree: Node
    kind_of_query: Field  # The first field of its branch.

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(dict.fromkeys((self.kind_of_query, *expressions.fields_in(self.tree))))

    @property
    def text(self) -> str:
        return text_of(self.tree)

    @property
    def calls(self) -> list[Apply]:
        applied = (node for node in walk(self.tree) if isinstance(node, Apply))
        return [call for call in applied if call.operator == "before"]

    @property
    def can_arrange(self) -> bool:
        return False

    def function_of(self, node: Node) -> Callable[..., Any]:
        """Make a function of the values of `fields`, and then of a `History`."""
        return compiled(node, (*self.fields, HISTORY))

    @cached_property
    def _function(self) -> Callable[..., Any]:
        return self.function_of(self.tree)

    def allows(self, values: Iterable[Any], history: History) -> bool:
        try:
            return bool(self._function(*values, history))
        except (ArithmeticError, ValueError) as error:
            raise Mismatch(f"`{self.text}` has no value: {error}") from None

    def broken_rows(self, table: Table, outer: Outer) -> Iterator[int]:
        """A row that breaks it does not count for later ones, so dropping such rows repairs it."""
        history = History([self])
        arguments = zip(*(column(field, table, outer) for field in self.fields), strict=True)
        for row, (query, values) in enumerate(zip(queries_in(table), arguments, strict=True)):
            if values[0] is None or self.allows(values, history):
                history.add(query)
            else:
                yield row

    def with_fields(self, new: Callable[[Field], Field], inner: Container[Field]) -> Self:
        tree = expressions.with_fields(self.tree, new)
        return replace(self, tree=tree, kind_of_query=new(self.kind_of_query))


def history_rules(repeat: Repeat) -> list[HistoryCondition]:
    return [rule for rule in repeat.rules if isinstance(rule, HistoryCondition)]


def has_plain_queries(repeat: Repeat) -> bool:
    """True if each row of the repeat is a branch of `either` that has only single values."""
    elements = [each for each in repeat.body if not isinstance(each, Rule)]
    if len(elements) != 1 or not isinstance(elements[0], Either) or repeat.index:
        return False
    lines = (each for each in repeat.statements if isinstance(each, Line))
    return not repeat.repeats and not any(field.count for line in lines for field in line.fields)


def require_history_fits(repeat: Repeat) -> None:
    """Raises ValueError if the repeat has a `before` that cannot be worked out in it."""
    rules = history_rules(repeat)
    if not rules:
        return
    if not has_plain_queries(repeat):
        raise ValueError("`before` needs a repeat with one `either`, and no lists, in it")
    (either,) = (each for each in repeat.body if isinstance(each, Either))
    words = {Quoted(word) for branch in either.branches for word in first_words(branch)}
    for call in (call for rule in rules for call in rule.calls):
        if call.operands[0] not in words:
            raise ValueError(f"no branch of this repeat starts with {text_of(call.operands[0])}")
