"""Making a guess of each bound that a paste leaves in doubt, as 105 may be 10^5."""

from collections.abc import Collection
from dataclasses import replace

from judge.shapes.formula.expressions import Number, walk
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.model import Field, Letters, Range, Shape
from judge.shapes.rebuilding import Rebuilder


class _Doubting(Rebuilder):
    def __init__(self, numbers: Collection[int]) -> None:
        self.numbers = {*numbers, *(number - 1 for number in numbers)}  # As `n < 105` gives.

    def _end(self, end: Formula) -> Formula:
        values = (abs(node.value) for node in walk(end.tree) if isinstance(node, Number))
        return end if self.numbers.isdisjoint(values) else Formula(end.tree, Origin.GUESS)

    def field(self, old: Field) -> Field:
        kind = old.kind
        if isinstance(kind, Range):
            kind = kind.with_ends(self._end)
        elif isinstance(kind, Letters) and not kind.length.exact:
            kind = replace(kind, length=kind.length.with_ends(self._end))
        return replace(old, kind=kind)


def with_guesses_for(shape: Shape, numbers: Collection[int]) -> Shape:
    """The bound stays as it is written, since a value below that is legal in either reading."""
    return _Doubting(numbers).rebuild(shape) if numbers else shape
