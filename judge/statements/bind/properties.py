"""Giving a shape the rules that its statement names, and then those that only its examples show."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from judge.shapes.formula.expressions import Node, Quoted
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.guesses import unstated_parts
from judge.shapes.infer.guess_rules import with_noticed_rules
from judge.shapes.model import Element, Field, Range, Shape
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.graphs import GraphRule, Parents, Tree
from judge.shapes.rules.lists import Distinct, Permutation
from judge.shapes.rules.rule import Rule
from judge.statements.bind.findings import Findings, Stage
from judge.statements.bind.placing import RulePlacer
from judge.statements.bind.rule_choices import READINGS, Placed, Subject
from judge.statements.facts.model import Fact, Property


def _is_for_one_column(choice: list[Placed], subject: Subject) -> bool:
    """Of several that were meant, as when times are sorted, and the rule is on their hours."""
    ruled = {field for rule, _ in choice for field in rule.fields}
    return len(ruled) == 1 and len(subject.lists()) > 1


def _is_joint(fact: Property, choice: list[Placed]) -> bool:
    """True if several lists are distinct. They may also share no value, which no rule says."""
    has_list = any(isinstance(rule, Distinct) for rule, _ in choice)
    return fact.rule == "distinct" and has_list and len(set(fact.names)) > 1


class _Properties(RulePlacer):
    def __init__(self, stage: Stage, findings: Findings) -> None:
        super().__init__(stage.shape)
        self.stage = stage
        self.findings = findings
        self.spanned: set[Field] = set()  # Vertices and the like, whose range the rule implies.

    def add(self, fact: Property, argument: Node | None) -> None:
        fields = self.stage.fields_called(fact.names)
        if fact.rule not in READINGS or any(each in self.stage.binder.branch_of for each in fields):
            return
        subject = Subject(self.shape, fields, argument)
        with suppress(ValueError):  # The rule does not suit the kinds of these fields.
            for choice in READINGS[fact.rule](subject):
                if all(self.stage.holds(*each) for each in choice):
                    self._keep(choice)
                    if not _is_for_one_column(choice, subject) and not _is_joint(fact, choice):
                        self.findings.applied.add(fact)
                    return

    def _keep(self, choice: list[Placed]) -> None:
        for rule, scope in choice:
            self.place(rule, scope)
            self.spanned.update(rule.fields if rule.span else ())

    def field(self, old: Field) -> Field:
        if old not in self.spanned or not isinstance(old.kind, Range) or not old.kind.high.fields:
            return old
        stated = old.kind.with_ends(lambda end: Formula(end.tree, Origin.STATEMENT))
        return replace(old, kind=stated)


def _argument(fact: Property, others: Sequence[Property]) -> Node | None:
    """All the letters that occur once in a string make one rule."""
    if fact.rule != "once":
        return fact.argument
    marks = (each.argument for each in others if each.rule == "once" and each.names == fact.names)
    return Quoted("".join(dict.fromkeys(each.value for each in marks if isinstance(each, Quoted))))


def with_properties(stage: Stage, facts: Sequence[Fact], findings: Findings) -> Shape:
    builder = _Properties(stage, findings)
    properties = [fact for fact in facts if isinstance(fact, Property)]
    for fact in properties:
        builder.add(fact, _argument(fact, properties))
    return builder.rebuild(stage.shape)


def _holds_in_any_tree(rule: Rule) -> bool:
    return isinstance(rule, GraphRule) and not isinstance(rule, Tree) and not rule.is_directed


class _Sifting(Rebuilder):
    def __init__(self, shape: Shape, *, is_all_read: bool) -> None:
        self.is_all_read = is_all_read
        self.unstated = set(unstated_parts(shape))
        self.stated = [rule for rule in shape.rules if rule.source is Origin.STATEMENT]

    def _is_kept(self, rule: Rule) -> bool:
        on_same = [each for each in self.stated if set(each.fields) == set(rule.fields)]
        if rule.source is Origin.STATEMENT:
            is_tree = any(isinstance(each, Tree) for each in on_same)
            return not (is_tree and _holds_in_any_tree(rule))
        if any(isinstance(each, Tree | Permutation) or each.text == rule.text for each in on_same):
            return False
        # A story may describe a tree without ever using the word.
        is_structure = isinstance(rule, Tree | Parents) and rule.source is Origin.EXAMPLES
        has_unstated = not self.unstated.isdisjoint(rule.fields)
        return is_structure or has_unstated or not self.is_all_read

    def rules_below(self, old: Element) -> Iterable[Rule]:
        return filter(self._is_kept, super().rules_below(old))


def with_rules_of_examples(stage: Stage, *, is_all_read: bool) -> Shape:
    """A sentence that was not understood may well be one of these."""
    shape = with_noticed_rules(stage.shape, stage.tables)
    return _Sifting(shape, is_all_read=is_all_read).rebuild(shape)
