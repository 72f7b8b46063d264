"""Following a statement into and out of its tests, blocks and rows."""

from judge.shapes.formula.expressions import Node, Number
from judge.statements.parse.symbols import symbols_in
from judge.statements.parse.syntax import Lines
from judge.statements.variables import Rows


class Nesting:
    """The repeats that the next value lies in."""

    def __init__(self) -> None:
        self.tests: Rows | None = None
        self.block: Rows | None = None  # Each of its rounds may have several lines.
        self.rows: Rows | None = None
        self.are_rows_empty = False  # Nothing is said yet of what they hold.

    @property
    def around(self) -> tuple[Rows, ...]:
        return tuple(filter(None, (self.tests, self.block, self.rows)))

    def open_tests(self, count: Node | None) -> None:
        self.tests = Rows(count, are_tests=True)
        self.block = None
        self.rows = None

    def open_rows(self, count: Node | None) -> None:
        self.rows = Rows(count)
        self.are_rows_empty = True

    def open_block(self, count: Node | None) -> None:
        """The rows in hand may turn out to be blocks, as "the first line of each" shows."""
        if (self.block and count in (None, self.block.count)) or (
            count and self.counts_tests(count)
        ):
            return
        if self.rows and self.are_rows_empty:
            self.block = Rows(count) if count else self.rows
            self.rows = None
        elif count:
            self.block = Rows(count)
            self.rows = None

    def counts_tests(self, count: Node) -> bool:
        """True for the count in "the next 2t lines hold the test cases"."""
        names = [symbol.node for symbol in symbols_in(count)]
        return self.tests is not None and self.tests.count in names

    def starts_rows(self, lines: Lines) -> bool:
        """False if these are the rows in hand again, or a single line."""
        if not lines.count:
            return lines.is_each and lines.is_next and not self.rows and not self.block
        if self.counts_tests(lines.count):
            return False
        if self.rows and self.rows.count == lines.count:
            return lines.is_next and not self.are_rows_empty
        return True

    @property
    def only_counts_lines(self) -> bool:
        """True after "it has three lines", where each of those is yet to be described."""
        return bool(self.rows and self.are_rows_empty and isinstance(self.rows.count, Number))
