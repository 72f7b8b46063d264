"""Reading a bound or a condition, such as `n*(n-1)/2` or `sum(n) <= 2*10^5`.

Python parses it, and it is rebuilt from the few kinds of node that a formula may have.
"""

import ast
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from judge.core.config import suggestion
from judge.shapes.model import Field, Formula, Range
from judge.shapes.rules import NAMED, leaves

MOST_CHARACTERS, MOST_BITS = 200, 10_000
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "//", ast.FloorDiv: "//"}
OPERATORS |= {ast.Mod: "%"}
SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class Visible(NamedTuple):
    """A field that a line can name. From outside its repeat, it is the list of its values."""

    field: Field
    is_gathered: bool = False

    @property
    def is_list(self) -> bool:
        return self.is_gathered or self.field.count is not None


Scope = Mapping[str, Visible]


def _power(base: Any, exponent: Any) -> Any:
    if not 0 <= exponent * int(base).bit_length() <= MOST_BITS:
        raise ValueError("the power is too large, or negative")
    return base**exponent


def _over_leaves(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: function([leaf for each in args for leaf in leaves(each)] or [0])


FUNCTIONS = {each.__name__: _over_leaves(each) for each in (sum, min, max)} | {"len": len}
FUNCTIONS |= {"abs": abs}


def look_up(name: str, scope: Scope) -> Visible:
    if name not in scope:
        hint = f"; {suggestion(name, scope)}" if scope else ""
        raise ValueError(f"`{name}` is not named on an earlier line{hint}")
    return scope[name]


class _Translation:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope
        self.fields: dict[Field, str] = {}

    def _name(self, name: str, within: str) -> str:
        found = look_up(name, self.scope)
        is_number = isinstance(found.field.kind, Range)
        if within == "len":
            if is_number and not found.is_list:
                raise ValueError(f"`{name}` is a number, and has no length")
        elif not is_number:
            raise ValueError(f"`{name}` is not a number; len({name}) is its length")
        elif found.is_list and within not in ("sum", "min", "max"):
            raise ValueError(f"`{name}` is a list here; use sum, min, max or len of it")
        return self.fields.setdefault(found.field, f"x{len(self.fields)}")

    def _number(self, node: ast.Constant) -> str:
        written = ast.get_source_segment(self.text, node) or ""
        if isinstance(node.value, int):
            return str(int(node.value))
        if not abs(number := Decimal(written)).adjusted() < 1000:
            raise ValueError(f"{written} is too large")
        is_whole = "e" in written.lower() and number == int(number)
        return str(int(number)) if is_whole else f"Decimal('{number}')"

    def _call(self, name: str, args: list[ast.expr]) -> str:
        if name not in FUNCTIONS:
            raise ValueError(f"`{name}` is unknown here; {suggestion(name, [*FUNCTIONS, *NAMED])}")
        if name in ("len", "abs") and (
            args[1:] or (name == "len" and type(args[0]) is not ast.Name)
        ):
            raise ValueError(f"`{name}` takes one name")
        return f"{name}({', '.join(self.code(each, name) for each in args)})"

    def code(self, node: ast.expr, within: str = "") -> str:
        match node:
            case ast.Name(name):
                return self._name(name, within)
            case ast.Constant(int() | float()):
                return self._number(node)
            case ast.UnaryOp(ast.USub() | ast.Not() as sign, operand):
                return f"({'-' if isinstance(sign, ast.USub) else 'not '}{self.code(operand)})"
            case ast.BinOp(left, ast.Pow(), right):
                return f"power({self.code(left)}, {self.code(right)})"
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                return f"({self.code(left)} {OPERATORS[type(sign)]} {self.code(right)})"
            case ast.Compare(left, signs, others) if set(map(type, signs)) <= set(SIGNS):
                pairs = zip(signs, others, strict=True)
                return (
                    f"({self.code(left)}{''.join(SIGNS[type(s)] + self.code(x) for s, x in pairs)})"
                )
            case ast.BoolOp(word, operands):
                return f"({f' {type(word).__name__.lower()} '.join(map(self.code, operands))})"
            case ast.Call(ast.Name(name), [_, *_] as args, []):
                return self._call(name, args)
        raise SyntaxError


def read_formula(written: str, scope: Scope) -> Formula:
    """Raises ValueError, with the reason. A `?` at the end makes it a guess."""
    text = written.strip().removesuffix("?").strip()
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"a formula has at most {MOST_CHARACTERS} characters")
    translation = _Translation(text.replace("^", "**"), scope)
    try:
        code = translation.code(ast.parse(translation.text, mode="eval").body)
        names: dict[str, Any] = {
            "__builtins__": {},
            "Decimal": Decimal,
            "power": _power,
            **FUNCTIONS,
        }
        function = eval(f"lambda {', '.join(translation.fields.values())}: {code}", names)
    except (SyntaxError, RecursionError):
        hint = "; write 2*n for 2n" if re.search(r"\b\d+[a-df-z(]", text) else ""
        raise ValueError(f"`{text}` is not a formula, such as 10^9 or n-1{hint}") from None
    if not translation.fields:
        try:
            function()
        except ArithmeticError:
            raise ValueError(f"`{text}` divides by zero") from None
    return Formula(text, tuple(translation.fields), function, written.strip().endswith("?"))
