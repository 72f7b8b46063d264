"""What came of a statement's facts when they were put to the examples."""

from collections.abc import Sequence

from judge.shapes.infer.examples import Examples
from judge.shapes.inputs.parser import parse
from judge.shapes.model import Field, Mismatch, Repeat, Shape
from judge.shapes.rules.rule import Rule
from judge.statements.bind.binding import Binder
from judge.statements.facts.model import Fact
from judge.statements.variables import Declarations


class Findings:
    def __init__(self) -> None:
        self.applied: set[Fact] = set()
        self.broken: list[Fact] = []  # By an example.


class Stage:
    """One shape on the way from the layout to the result, with the examples as it reads them."""

    def __init__(self, shape: Shape, declared: Declarations, examples: Sequence[bytes]) -> None:
        self.shape = shape
        self.declared = declared
        self.tables = [parse(shape, content) for content in examples]
        self.examples = Examples(shape, self.tables)
        self.binder = Binder(shape, declared)

    def holds(self, rule: Rule, scope: Repeat) -> bool:
        try:
            return self.examples.keep(scope, rule)
        except Mismatch:
            return False

    def fields_called(self, names: Sequence[str]) -> list[Field]:
        return [field for name in names for field in self.binder.fields_called(name)]
