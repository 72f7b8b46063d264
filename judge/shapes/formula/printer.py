"""Writing a syntax tree as the text that a shape has for it."""

import re
from decimal import Decimal

from judge.shapes.formula.expressions import (
    COMPARISONS,
    Apply,
    Each,
    IndexVariable,
    Item,
    Name,
    Node,
    Number,
    Quoted,
)

# From the loosest to the tightest. A part that binds more loosely than its place needs brackets.
IF, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(10)
BINDING = {
    "or": OR,
    "and": AND,
    **dict.fromkeys(COMPARISONS, COMPARISON),
    **dict.fromkeys(("+", "-"), SUM),
    **dict.fromkeys(("*", "/", "%"), PRODUCT),
    "^": POWER,
}
ROUND_NUMBER = re.compile(r"([1-9])(0{5,})")  # More than four zeros are hard to count.


def quoted(word: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def _number(value: int | Decimal) -> tuple[str, int]:
    if value < 0:
        text, binding = _number(-value)
        return "-" + text, min(binding, SIGN)
    if isinstance(value, Decimal):
        return f"{value:f}", ATOM
    match = ROUND_NUMBER.fullmatch(str(value))
    if not match:
        return str(value), ATOM
    power = f"10^{len(match[2])}"
    if match[1] == "1":
        return power, POWER
    return f"{match[1]}*{power}", PRODUCT


def _operand(node: Node, least_binding: int) -> str:
    text, binding = _written(node)
    return text if binding >= least_binding else f"({text})"


def _infix(operator: str, operands: tuple[Node, ...]) -> tuple[str, int]:
    binding = BINDING[operator]
    first, *others = operands
    groups_from_the_left = binding in (SUM, PRODUCT)
    texts = [_operand(first, binding if groups_from_the_left else binding + 1)]
    texts += [_operand(each, binding + 1) for each in others]
    separator = operator if binding >= SUM else f" {operator} "
    return separator.join(texts), binding


def _written(node: Node) -> tuple[str, int]:
    """Return a node's text, and how tightly that binds."""
    match node:
        case Number(value):
            return _number(value)
        case Name(field):
            return field.name, ATOM
        case Quoted(value):
            return quoted(value), ATOM
        case IndexVariable(name):
            return name, ATOM
        case Item(Name(field), subscripts):
            return field.name + "".join(f"[{text_of(each)}]" for each in subscripts), ATOM
        case Each(body):
            return _written(body)
        case Apply("-", (operand,)):
            return "-" + _operand(operand, SIGN), SIGN
        case Apply("not", (operand,)):
            return "not " + _operand(operand, NOT), NOT
        case Apply("if", operands):
            parts = zip(("if", "then", "else"), operands, strict=False)
            return " ".join(f"{word} {_operand(part, OR)}" for word, part in parts), IF
        case Apply("rows", (_, word)):
            return f"rows({text_of(word)})", ATOM
        case Apply(operator, operands) if operator in BINDING:
            return _infix(operator, operands)
    return f"{node.operator}({', '.join(map(text_of, node.operands))})", ATOM


def text_of(node: Node) -> str:
    return _written(node)[0]
