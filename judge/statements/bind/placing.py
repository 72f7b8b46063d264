"""Writing rules into a shape, each below the last line or repeat that it is about."""

from collections import defaultdict
from collections.abc import Iterable

from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Element, Field, Repeat, Shape
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import Rule
from judge.shapes.syntax.formula_parser import MAX_CHARACTERS


class RulePlacer(Rebuilder):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.added: dict[Element, dict[str, Rule]] = defaultdict(dict)  # Each by its text.

    def can_write(self, rule: Rule) -> bool:
        """False if it is too long, or if a later field of the same name would take its place."""
        parts = self.shape.parts
        last = max(map(parts.index, rule.fields))
        for field in rule.fields:
            later = parts[parts.index(field) + 1 : last + 1]
            if any(isinstance(each, Field) and each.name == field.name != "" for each in later):
                return False
        return len(rule.text) <= MAX_CHARACTERS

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
