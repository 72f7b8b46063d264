"""Writing rules into a shape, each below the last line or repeat that it is about."""

from collections import defaultdict
from collections.abc import Iterable

from judge.shapes.formula.formulas import Origin
from judge.shapes.model import ONCE, Element, Field, Repeat, Shape
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import Rule
from judge.shapes.syntax.formula_parser import MAX_CHARACTERS


class RulePlacer(Rebuilder):
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.added: dict[Element, dict[str, Rule]] = defaultdict(dict)  # Each by its text.

    def _above(self, rule: Rule, scope: Repeat) -> Element:
        """Return the line or the repeat below which the rule belongs."""
        last = max(rule.fields, key=self.shape.parts.index)
        around = self.shape.repeats_around(last)
        if scope in around[:-1]:
            return around[around.index(scope) + 1]
        return self.shape.line_of[last] if scope is around[-1] else scope.body[-1]

    def can_write(self, rule: Rule, scope: Repeat) -> bool:
        """False if it is too long, or if a later field of the same name would take its place."""
        parts = self.shape.parts
        above = Repeat(ONCE, (self._above(rule, scope),))
        end = max(map(parts.index, (*rule.fields, *above.all_fields))) + 1
        for field in rule.fields:
            later = parts[parts.index(field) + 1 : end]
            if any(isinstance(each, Field) and each.name == field.name != "" for each in later):
                return False
        return len(rule.text) <= MAX_CHARACTERS

    def place(self, rule: Rule, scope: Repeat) -> None:
        stated = (each for each in self.shape.rules if each.source is Origin.STATEMENT)
        if not any(each.text == rule.text and each.fields == rule.fields for each in stated):
            self.added[self._above(rule, scope)].setdefault(rule.text, rule)

    def rules_below(self, old: Element) -> Iterable[Rule]:
        return [*super().rules_below(old), *self.added[old].values()]
