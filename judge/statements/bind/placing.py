"""Writing rules into a shape, each below the last line or repeat that it is about."""

from collections import defaultdict
from collections.abc import Iterable

from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Element, Repeat, Shape
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import Rule


class RulePlacer(Rebuilder):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.added: dict[Element, dict[str, Rule]] = defaultdict(dict)  # Each by its text.

    def place(self, rule: Rule, scope: Repeat) -> None:
        stated = (each for each in self.shape.rules if each.source is Origin.STATEMENT)
        if any(each.text == rule.text and each.fields == rule.fields for each in stated):
            return
        last = max(rule.fields, key=self.shape.parts.index)
        around = self.shape.repeats_around(last)
        if scope in around[:-1]:
            above: Element = around[around.index(scope) + 1]
        elif scope is around[-1]:
            above = self.shape.line_of[last]
        else:
            above = scope.body[-1]
        self.added[above].setdefault(rule.text, rule)

    def rules_below(self, old: Element) -> Iterable[Rule]:
        return [*super().rules_below(old), *self.added[old].values()]
