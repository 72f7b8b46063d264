"""The values of an input, held by column so that 200,000 rows are quick to edit and check.

A repeat's table has a column for each of its parts. A field's column holds numbers, strings or
lists; that of an inner repeat holds tables. A part in a branch that a row did not take has None.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from judge.shapes.formula.formulas import Formula
from judge.shapes.model import Field, Mismatch, Part, Range, Repeat

Table = dict[Part, list[Any]]
Outer = dict[Part, Any]  # The values in the rows that enclose a table.


def rows(table: Table) -> int:
    return len(next(iter(table.values())))


def has_gaps(column: list[Any]) -> bool:
    """Does some row lack a value? `all` rules that out several times as fast as `in` does."""
    return not all(column) and None in column


def size(value: Any) -> int:
    return rows(value) if isinstance(value, dict) else len(value)


def picked(value: Any, indices: Sequence[int]) -> Any:
    """Return the given rows of a table, items of a list or letters of a string."""
    if isinstance(value, dict):
        return {part: picked(column, indices) for part, column in value.items()}
    items = list(map(value.__getitem__, indices))
    return "".join(items) if isinstance(value, str) else items


def joined(first: Any, second: Any) -> Any:
    """Return the rows of two tables as one table, or the items of two lists as one list."""
    if isinstance(first, dict):
        return {part: first[part] + second[part] for part in first}
    return first + second


def within(table: Table, row: int, outer: Outer) -> Outer:
    return outer | {part: column[row] for part, column in table.items()}


def holder(field: Field, parts: Table | Outer) -> Repeat | None:
    """The innermost repeat among `parts` that has the field, at some depth."""
    repeats = (part for part in reversed(parts) if isinstance(part, Repeat))
    return next((repeat for repeat in repeats if field in repeat.all_fields), None)


def outer_value(field: Field, outer: Outer) -> Any:
    """The value of a field of an enclosing row, or the list of those of an earlier repeat."""
    repeat = None if field in outer else holder(field, outer)
    if not repeat:
        return outer.get(field)
    return outer[repeat] and gathered(field, outer[repeat])


def gathered(field: Field, table: Table) -> list[Any]:
    """All the values of a field in a table and the tables within it."""
    if field not in table:
        return [value for inner in column(field, table, {}) if inner for value in inner]
    if has_gaps(table[field]):
        return [value for value in table[field] if value is not None]
    return list(table[field])


def column(field: Field, table: Table, outer: Outer) -> list[Any]:
    """A field's value for each row. That of a field of an inner repeat is a list."""
    if field in table:
        return table[field]
    if field not in outer and (repeat := holder(field, table)):
        return [inner and gathered(field, inner) for inner in table[repeat]]
    return [outer_value(field, outer)] * rows(table)


def for_each(function: Callable[..., Any], columns: Sequence[list[Any]]) -> list[Any]:
    """`function` of each row of the columns, or None for a row that lacks a value."""
    if any(map(has_gaps, columns)):
        return [None if None in args else function(*args) for args in zip(*columns, strict=True)]
    return list(map(function, *columns))


def _differs_by_row(field: Field, table: Table, outer: Outer) -> bool:
    return field in table or (field not in outer and holder(field, table) is not None)


def values(formula: Formula, table: Table, outer: Outer) -> list[Any]:
    """A formula's value for each row."""
    count = rows(table)
    if not formula.fields or not count:
        return [formula.constant] * count
    try:
        if any(_differs_by_row(field, table, outer) for field in formula.fields):
            columns = [column(field, table, outer) for field in formula.fields]
            return for_each(formula.function, columns)
        known = [outer_value(field, outer) for field in formula.fields]
        return [None if None in known else formula.function(*known)] * count
    except (ArithmeticError, ValueError) as error:
        raise Mismatch(f"`{formula.text}` has no value: {error}") from None


def with_column(field: Field, table: Table, change: Callable[[Any], Any]) -> Table:
    """The table with `change` applied to each value of a field, at any depth and in order."""
    if field in table:
        return table | {field: for_each(change, [table[field]])}
    inner = holder(field, table)
    assert inner
    return table | {inner: [each and with_column(field, each, change) for each in table[inner]]}


def tables_of(repeat: Repeat, tables: list[Table]) -> Iterable[tuple[Repeat, list[Table]]]:
    """This repeat and each within it, with all of its tables."""
    yield repeat, tables
    for inner in repeat.repeats:
        yield from tables_of(inner, [each for table in tables for each in table[inner] if each])


class Row:
    """One row of a table as a rule sees it: a field of an inner repeat is a list of its values.

    An edit puts new lists into the table's own columns, and changes nothing below them in place.
    """

    def __init__(self, table: Table, index: int, outer: Outer) -> None:
        self.table = table
        self.index = index
        self.outer = outer

    def __getitem__(self, field: Field) -> Any:
        if field in self.table:
            return self.table[field][self.index]
        if field in self.outer:
            return self.outer[field]
        repeat = holder(field, self.table)
        if not repeat:
            return outer_value(field, self.outer)
        inner = self.table[repeat][self.index]
        return inner and gathered(field, inner)

    @property
    def known(self) -> Outer:
        return within(self.table, self.index, self.outer)

    def value(self, formula: Formula) -> Any:
        try:
            return formula.function(*map(self.__getitem__, formula.fields))
        except (ArithmeticError, ValueError) as error:
            raise Mismatch(f"`{formula.text}` has no value: {error}") from None

    def whole_numbers(self, bounds: Range) -> range:
        return range(self.value(bounds.low), self.value(bounds.high) + 1)

    def part_with(self, field: Field) -> Part | None:
        """The field itself if it is one of the row's, or else the row's repeat that has it."""
        return field if field in self.table else holder(field, self.table)

    def list_holding(self, field: Field) -> Part | None:
        """The field itself if it is one of the row's, or the repeat that has it in every row."""
        if field in self.table:
            return field
        repeat = holder(field, self.table)
        if not repeat:
            return None
        inner = self.table[repeat][self.index]
        return repeat if field in inner and not has_gaps(inner[field]) else None

    def put(self, field: Field, value: Any) -> None:
        """Replace a value, a list or a column of an inner repeat by one of the same length."""
        if field in self.table:
            self.table[field][self.index] = value
        elif repeat := holder(field, self.table):
            inner = self.table[repeat][self.index]
            if len(value) != len(gathered(field, inner)):
                raise Mismatch(f"{field.name} does not have {len(value)} values")
            if self.list_holding(field):
                self.table[repeat][self.index] = inner | {field: list(value)}
            else:
                waiting = iter(value)
                self.table[repeat][self.index] = with_column(field, inner, lambda _: next(waiting))

    def keep(self, field: Field, indices: Sequence[int]) -> None:
        """Keep these items of a list, in this order; of a column, the whole rows."""
        if part := self.list_holding(field):
            self.table[part][self.index] = picked(self.table[part][self.index], indices)


def rows_of(table: Table, outer: Outer) -> Iterator[Row]:
    return (Row(table, index, outer) for index in range(rows(table)))
