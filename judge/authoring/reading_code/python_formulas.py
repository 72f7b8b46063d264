"""A formula or a rule of a shape, as a person would write it in Python."""

import ast
from collections.abc import Callable, Mapping

from judge.shapes.formula.expressions import (
    Apply,
    Each,
    IndexVariable,
    Item,
    Name,
    Node,
    Number,
    Quoted,
    items_in,
    plus,
    split_offset,
)
from judge.shapes.model import Field
from judge.shapes.rules.conditions import Condition
from judge.shapes.rules.items import ItemCondition
from judge.shapes.rules.rule import NamedRule, Rule

OPERATORS = {"/": "//", "^": "**"}
FUNCTIONS = {"min", "max", "abs", "len", "sum", "count", "prime", "is_power", "gcd"}
# The starter's template has a function for each of these rules.
NAMED_RULES = {"distinct", "permutation", "sorted", "reversed", "tree", "forest", "connected"}
NAMED_RULES |= {"simple", "acyclic", "reachable", "parents", "once", "balanced", "palindrome"}
NAMED_RULES |= {"symmetric", "disjoint"}
PLACE = "at"  # The index of an item, from 0.


class NotWritten(Exception):
    """It is too intricate to be written out, and is left to the user."""


class Translator:
    """`depth_of` tells how many lists deep the value of a field is, where the code stands."""

    def __init__(self, target: Callable[[Field], str], depth_of: Callable[[Field], int]) -> None:
        self.target = target
        self.depth_of = depth_of

    def _each(self, each: Each) -> str:
        depths = {self.depth_of(field) for field in each.lists}
        is_length = each.body == Apply("len", (Name(each.lists[0]),)) and each.lists[0].is_number
        if len(depths) > 1 or is_length:
            raise NotWritten
        lists = [self.target(field) for field in each.lists]
        lists = lists if depths == {1} else [f"leaves({name})" for name in lists]
        if isinstance(each.body, Name):
            return lists[0]
        items = {field: f"{field.name}_item" for field in each.lists}
        source = f"zip({', '.join(lists)})" if lists[1:] else lists[0]
        return f"[{self._code(each.body, items)} for {', '.join(items.values())} in {source}]"

    def _applied(self, node: Apply, items: Mapping[Field, str]) -> str:
        operands = [self._code(each, items) for each in node.operands]
        if node.operator == "if":
            guard, then, otherwise, *_ = *operands, "True"
            return f"({then} if {guard} else {otherwise})"
        if node.operator in FUNCTIONS:
            is_mixed = operands[1:] and any(isinstance(each, Each) for each in node.operands)
            if is_mixed and node.operator != "count":
                raise NotWritten
            return f"{node.operator}({', '.join(operands)})"
        if node.operator == "rows":
            return f"{operands[0]}.count({operands[1]})"
        if node.operator == "before":
            raise NotWritten
        if len(operands) == 1:
            return f"({node.operator} {operands[0]})"
        return "(" + f" {OPERATORS.get(node.operator, node.operator)} ".join(operands) + ")"

    def _subscript(self, node: Node, items: Mapping[Field, str]) -> str:
        base, offset = split_offset(node)
        if isinstance(base, IndexVariable):
            return f"{PLACE} + {offset}" if offset else PLACE
        return self._code(plus(node, -1), items)

    def _code(self, node: Node, items: Mapping[Field, str]) -> str:
        match node:
            case Number(value):
                return f"({value})" if isinstance(value, int) else f"Decimal('{value}')"
            case Quoted(value):
                return repr(value)
            case IndexVariable():
                return f"({PLACE} + 1)"
            case Item(whole, subscripts):
                places = (self._subscript(each, items) for each in subscripts)
                return self.target(whole.field) + "".join(f"[{each}]" for each in places)
            case Name(field):
                return items.get(field) or self.target(field)
            case Each():
                return self._each(node)
        return self._applied(node, items)

    def formula(self, node: Node) -> str:
        """Python's own printer drops the brackets that are needless."""
        return ast.unparse(ast.parse(self._code(node, {})))

    def _for_each_item(self, rule: ItemCondition) -> str:
        if not rule.places:
            return self.formula(rule.tree)
        ends = []
        for item in items_in(rule.tree):
            base, offset = split_offset(item.subscripts[0])
            if len(item.subscripts) > 1 or len(rule.places) > 1 or offset < 0:
                raise NotWritten
            if isinstance(base, IndexVariable):
                ends.append((offset, self.target(item.whole.field)))
        offset, longest = max(ends)
        count = f"len({longest}) - {offset}" if offset else f"len({longest})"
        return f"all({self.formula(rule.tree)} for {PLACE} in range({count}))"

    def _named(self, rule: NamedRule) -> str:
        if rule.name not in NAMED_RULES:
            raise NotWritten
        arguments = [self.target(field) for field in rule.arguments]
        if rule.span:
            high = self.formula(plus(rule.span.high.tree, 1))
            arguments.append(f"range({self.formula(rule.span.low.tree)}, {high})")
        if rule.start:
            arguments.append(self.formula(rule.start.tree))
        if rule.letters:
            arguments.append(repr(rule.letters))
        return f"is_{rule.name}({', '.join(arguments)})"

    def rule(self, rule: Rule) -> str:
        """Raises NotWritten."""
        if isinstance(rule, NamedRule):
            return self._named(rule)
        if isinstance(rule, ItemCondition):
            return self._for_each_item(rule)
        if type(rule) is not Condition:
            raise NotWritten
        return self.formula(rule.tree)
