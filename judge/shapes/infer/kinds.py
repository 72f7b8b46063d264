"""Which words of a layout are numbers, and which numbers give the lengths of its strings."""

from collections.abc import Iterable, Sequence

from judge.shapes.formulas import Formula
from judge.shapes.infer import guess_values
from judge.shapes.input_parser import all_match, to_numbers, words_in
from judge.shapes.model import (
    Body,
    Either,
    Field,
    Letters,
    Line,
    Mismatch,
    Repeat,
    Statement,
    Words,
)
from judge.shapes.tables import Table, picked, rows, tables_of, with_column

DIGITS = "[0-9]{1,18}+"
ROWS_LOOKED_AT = 200
NUMBERS_TRIED = 6  # The last few before a string may give its length.


def is_open(field: Field) -> bool:
    """Is it a word of the layout that may turn out to be a number or a string?"""
    return isinstance(field.kind, Words) and not field.kind.choices


def joined(repeat: Repeat, parent: Table, numbers: Sequence[Field]) -> Table:
    """All the tables of a repeat as one, with a column for each outer number too."""
    inner = [(table, row) for row, table in enumerate(parent[repeat]) if table]
    result: Table = {part: [x for table, _ in inner for x in table[part]] for part in repeat.parts}
    for field in numbers:
        result[field] = [x for table, row in inner for x in [parent[field][row]] * rows(table)]
    return result


def taking(branch: Body, table: Table) -> Table:
    """The rows that take this branch."""
    assert isinstance(branch[0], Line)
    words = table[branch[0].fields[0]]
    return dict(picked(table, [row for row, word in enumerate(words) if word]))


class Kinds:
    """It turns the table's words into numbers, where they are."""

    def __init__(self, top: Repeat, table: Table) -> None:
        self.table = table
        self.places: dict[Field, int] = {}  # Of each field that is a number.
        self.lengths: dict[Field, Formula] = {}  # Of the strings whose length a number gives.
        parts = (part for repeat in top.all_repeats for part in repeat.parts)
        lengths = (length for part in parts for length in part.lengths)
        self.counts = {field for length in lengths for field in length.low.fields}
        self._find_numbers(top)
        self._find_lengths(top.body, table, [])

    def is_whole(self, field: Field) -> bool:
        """Is it one whole number?"""
        return self.places.get(field) == 0 and not field.count

    def _find_numbers(self, top: Repeat) -> None:
        for repeat, tables in tables_of(top, [self.table]):
            if repeat.index:
                to_numbers(repeat.index, tables, 0)
            for field in filter(is_open, repeat.fields):
                words = words_in(field, tables)
                if field in self.counts and not all_match(DIGITS, words):
                    raise Mismatch(f"{field.label} gives a length, but is not a whole number")
                places = guess_values.places_of(words)
                if places is not None or field in self.counts:
                    self.places[field] = places or 0
                    to_numbers(field, tables, places or 0)

    def _are_digits(self, field: Field, table: Table, numbers: Sequence[Field]) -> bool:
        """Is it a string of digits, such as a row of a grid? Then a number gives its length."""
        found = table[field][:ROWS_LOOKED_AT] or [0]
        lengths = [len(str(value)) for value in found]
        if field in self.counts or min(found) < 0 or (max(lengths) < 4 and len(set(lengths)) < 2):
            return False
        is_counted = any(table[number][:ROWS_LOOKED_AT] == lengths for number in numbers)
        return is_counted and max(lengths) > 2

    def _look_at(self, field: Field, table: Table, numbers: list[Field]) -> None:
        if self.is_whole(field) and self._are_digits(field, table, numbers):
            del self.places[field]
            self.table.update(with_column(field, self.table, str))
            table[field] = list(map(str, table[field]))
        if self.is_whole(field):
            numbers.append(field)
        elif isinstance(field.kind, Letters) and field.kind.length.exact:
            self.lengths[field] = field.kind.length.exact
        elif field not in self.places and (is_open(field) or isinstance(field.kind, Letters)):
            last = numbers[-NUMBERS_TRIED:]
            if length := guess_values.length_formula(field, table, last, self.counts):
                self.lengths[field] = length
                self.counts.update(length.fields)

    def _find_lengths(self, body: Iterable[Statement], table: Table, outer: list[Field]) -> None:
        numbers = list(outer)
        for statement in body:
            if isinstance(statement, Repeat):
                self._find_lengths(statement.body, joined(statement, table, numbers), numbers)
            elif isinstance(statement, Line):
                for field in statement.fields:
                    self._look_at(field, table, numbers)
            elif isinstance(statement, Either):
                for branch in statement.branches:
                    self._find_lengths(branch, taking(branch, table), numbers)
