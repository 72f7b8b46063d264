"""The variables that a layout has yet to place, and the lengths that they are said to have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from judge.shapes.formula.expressions import Node
from judge.shapes.infer.drafts import Hints
from judge.shapes.infer.lengths import lengths_from
from judge.shapes.model import Field, Range, exactly
from judge.statements.counts import formula_of_numbers
from judge.statements.layout import costs
from judge.statements.variables import Format, Rows, Variable

NUMBERS_TRIED = 4  # The last few may give a length of which the statement says nothing.


@dataclass(frozen=True)
class Expected(Hints):
    waiting: tuple[Variable, ...]
    formats: Sequence[Format]
    entered: tuple[Rows, ...] = ()  # The repeats that the next line lies in.

    def leaving(self, waiting: Sequence[Variable]) -> Self:
        return replace(self, waiting=tuple(waiting))

    @property
    def first(self) -> Variable:
        return self.waiting[0] if self.waiting else Variable("")

    @property
    def next_rows(self) -> Rows | None:
        """The outermost repeat that the next variable lies in, and that is not yet entered."""
        return next((rows for rows in self.first.rows if rows not in self.entered), None)


def lengths_for(hint: Node | None, numbers: Sequence[Field]) -> Iterator[tuple[float, Range]]:
    formula = formula_of_numbers(hint, numbers) if hint else None
    if formula:
        yield 0, exactly(formula)
    doubt = costs.OTHER_LENGTH if formula else costs.UNHINTED_LENGTH
    for cost, guess in lengths_from(numbers[-NUMBERS_TRIED:], ()):
        yield doubt + cost, exactly(guess)
