"""Rules on a matrix, on a grid of letters, or on one string."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from judge.shapes.formula.expressions import Node, Number, apply
from judge.shapes.formula.formulas import Origin
from judge.shapes.formula.functions import leaves, refilled
from judge.shapes.model import Field, Letters, Repeat
from judge.shapes.rules.lists import MIN_ITEMS
from judge.shapes.rules.rule import NamedRule, Supply, Turn, sure_if
from judge.shapes.tables import Row


def _is_square(matrix: Sequence[Any]) -> bool:
    return all(len(line) == len(matrix) for line in matrix)


def _like(line: Any, cells: list[Any]) -> Any:
    """The cells as a string, if `line` is one."""
    return "".join(cells) if isinstance(line, str) else cells


class _MatrixRule(NamedRule):
    turn = Turn.ORDER

    @classmethod
    def suits(cls, field: Field, depth: int) -> bool:
        return depth == (1 if isinstance(field.kind, Letters) else 2)


class Symmetric(_MatrixRule):
    name = "symmetric"
    example = "symmetric(grid)"

    def holds(self, row: Row) -> bool:
        (matrix,) = self.lists_in(row)
        return list(map(tuple, matrix)) == list(zip(*matrix, strict=False))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        (matrix,) = self.lists_in(row)
        if not _is_square(matrix):
            return
        columns = zip(*matrix, strict=True)
        mirrored = [
            _like(line, [*column[:i], *line[i:]])
            for i, (line, column) in enumerate(zip(matrix, columns, strict=True))
        ]
        row.put(self.arguments[0], mirrored)

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        side = max(len(row[self.arguments[0]]) for row in rows)
        if side < MIN_ITEMS:
            return None
        return sure_if(side > MIN_ITEMS or len(rows) >= MIN_ITEMS)


class ZeroDiagonal(_MatrixRule):
    name = "zero_diagonal"
    example = "zero_diagonal(grid)"
    SURE_ZEROS = 7  # So many bits are all zero less than once in 100.

    def holds(self, row: Row) -> bool:
        (matrix,) = self.lists_in(row)
        return all(i < len(line) and line[i] in (0, "0") for i, line in enumerate(matrix))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        (matrix,) = self.lists_in(row)
        zero = "0" if isinstance(self.arguments[0].kind, Letters) else 0
        if _is_square(matrix):
            lines = [
                _like(line, [*line[:i], zero, *line[i + 1 :]]) for i, line in enumerate(matrix)
            ]
            row.put(self.arguments[0], lines)

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        matrices = [row[self.arguments[0]] for row in rows]
        zeros = sum(map(len, matrices))
        if not all(map(_is_square, matrices)) or zeros < MIN_ITEMS:
            return None
        return sure_if(zeros >= self.SURE_ZEROS)


class Once(NamedRule):
    """Each of some letters occurs exactly once, as the start and the exit of a maze do."""

    name = "once"
    example = 'once(grid, "SE")'
    takes_letters = True
    # A maze is mostly floor and walls, with a few other kinds of cell, and fewer marks.
    MAX_MARKS = 3
    MAX_KINDS = 7
    MIN_CELLS = 4

    @classmethod
    def suits(cls, field: Field, depth: int) -> bool:
        return isinstance(field.kind, Letters)

    def _text(self, row: Row) -> str:
        return "".join(leaves(row[self.arguments[0]]))

    def holds(self, row: Row) -> bool:
        text = self._text(row)
        return all(text.count(letter) == 1 for letter in self.letters)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        field = self.arguments[0]
        assert isinstance(field.kind, Letters)
        others = [letter for letter in field.kind.alphabet if letter not in self.letters]
        text = self._text(row)
        if len(text) < len(self.letters):
            return
        for letter in self.letters:
            text = text.replace(letter, supply.rng.choice(others or [letter]))
        indices = supply.rng.sample(range(len(text)), len(self.letters))
        for letter, index in zip(self.letters, indices, strict=True):
            text = text[:index] + letter + text[index + 1 :]
        row.put(field, refilled(row[field], text, by_letter=True))

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        texts = [self._text(row) for row in rows]
        kinds = Counter("".join(texts))
        commonest_two = sum(count for _, count in kinds.most_common(2))
        if len(self.letters) > self.MAX_MARKS or len(kinds) > self.MAX_KINDS:
            return None
        if 2 * commonest_two <= kinds.total() or len(texts[0]) < self.MIN_CELLS:
            return None
        is_grid = isinstance(rows[0][self.arguments[0]], list)
        return sure_if(is_grid and (len(rows) >= MIN_ITEMS or self.letters.isupper()))


class Balanced(NamedRule):
    """A string of brackets, each of which is closed."""

    name = "balanced"
    example = "balanced(s)"

    @classmethod
    def suits(cls, field: Field, depth: int) -> bool:
        return isinstance(field.kind, Letters) and field.kind.alphabet == "()" and not depth

    def holds(self, row: Row) -> bool:
        depths = self._depths(row[self.arguments[0]])
        return min(depths) == depths[-1] == 0

    @staticmethod
    def _depths(text: str) -> list[int]:
        return list(accumulate((1 if letter == "(" else -1 for letter in text), initial=0))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        """With as many of one bracket as of the other, it is balanced from its lowest point on."""
        drawn = row[self.arguments[0]]
        left = dict.fromkeys("()", max(len(drawn) // 2, 1))
        letters = []
        for wanted in drawn.ljust(2, "(")[: sum(left.values())]:
            letters.append(wanted if left[wanted] else max(left, key=left.__getitem__))
            left[letters[-1]] -= 1
        text = "".join(letters)
        depths = self._depths(text)
        lowest = depths.index(min(depths))
        row.put(self.arguments[0], text[lowest:] + text[:lowest])

    def needs(self, count: Node) -> Iterator[Node]:
        yield apply("==", apply("%", count, Number(2)), Number(0))


class Palindrome(NamedRule):
    """A string or a list is the same from either end."""

    name = "palindrome"
    example = "palindrome(s)"
    turn = Turn.ORDER

    def holds(self, row: Row) -> bool:
        (items,) = self.lists_in(row)
        return bool(items == items[::-1])

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        (items,) = self.lists_in(row)
        half = len(items) // 2
        row.put(self.arguments[0], items[: len(items) - half] + items[:half][::-1])
