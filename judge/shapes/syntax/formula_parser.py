"""Reading a bound or a condition, such as `n*(n-1)/2` or `sum(n) <= 2*10^5`.

Python parses it, and it is rebuilt from the few kinds of node that a formula may have.
"""

import ast
import copy
import re
import warnings
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from judge.core.config import suggestion
from judge.shapes.formula.compiler import HISTORY, compiled
from judge.shapes.formula.expressions import (
    Apply,
    Each,
    IndexVariable,
    Item,
    Name,
    Node,
    Number,
    Quoted,
    apply,
    calls,
    fields_in,
    index_variables_in,
)
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.formula.functions import FUNCTIONS, OVER_LISTS
from judge.shapes.formula.printer import quoted, text_of
from judge.shapes.model import Field, Letters, Repeat
from judge.shapes.rules import NAMED
from judge.shapes.syntax.shape_text import QUOTED

MAX_CHARACTERS = 200
MAX_DIGITS = 1000  # Of a number that is written with an exponent.
MAX_VALUE_DIGITS = 4000  # Python refuses to print a number that is much longer.
OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "/",
    ast.Mod: "%",
    ast.Pow: "^",
    ast.USub: "-",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
POWER_SIGN = re.compile(rf"({QUOTED})|\^")
GUARDED = re.compile(r"if\b(.*\bthen\b.*)")
THEN_OR_ELSE = re.compile(rf"({QUOTED})|\b(?:then|else)\b")
IF = "__if"  # `if A then B else C` is given to Python as a call of this.
MISSING_TIMES = re.compile(r"\b\d+[a-df-z(]")  # As in `2n`; but 1e9 is a number.


class Visible(NamedTuple):
    """A field that a line can name. From outside its repeat, it is the list of its values."""

    field: Field
    repeat: Repeat | None = None  # The innermost one that it is gathered from.

    @property
    def is_gathered(self) -> bool:
        return self.repeat is not None

    @property
    def depth(self) -> int:
        """How many lists deep its value is."""
        return sum(1 for is_list in (self.is_gathered, self.field.count) if is_list)


Scope = Mapping[str, Visible]


def look_up(name: str, scope: Scope) -> Visible:
    if name not in scope:
        hint = f"; {suggestion(name, scope)}" if scope else ""
        raise ValueError(f"`{name}` is not named on an earlier line{hint}")
    return scope[name]


def _operator(sign: ast.AST) -> str:
    if type(sign) not in OPERATORS:
        raise SyntaxError
    return OPERATORS[type(sign)]


class _Translation:
    """Translates Python's syntax tree into ours."""

    def __init__(self, text: str, scope: Scope, places: set[str] | None) -> None:
        self.places = places  # The names that stand for places, where items may be named.
        self.text = text
        self.scope = scope
        self.lists: list[Field] | None = None  # Within sum, min or max: those that it names.
        self.is_by_item = False  # Is a `len`, `min` or `max` here asked of each item?

    def _number(self, node: ast.Constant) -> Number:
        if isinstance(node.value, int):
            return Number(int(node.value))
        written = ast.get_source_segment(self.text, node) or ""
        number = Decimal(written)
        if abs(number.adjusted()) >= MAX_DIGITS:
            raise ValueError(f"{written} is too large")
        shows_places = "e" not in written.lower() and not written.endswith(".")
        is_whole = number == int(number) and not shows_places
        return Number(int(number) if is_whole else number)

    def _visible_number(self, name: str) -> Visible:
        found = look_up(name, self.scope)
        if not found.field.is_number:
            raise ValueError(f"`{name}` is not a number; len({name}) is its length")
        return found

    def _name(self, name: str) -> Name:
        found = self._visible_number(name)
        return self._item_of(found) if found.depth else Name(found.field)

    def _item_of(self, found: Visible) -> Name:
        if self.lists is None:
            raise ValueError(f"`{found.field.name}` is a list here; use sum, min, max or len of it")
        self.lists.append(found.field)
        return Name(found.field)

    def _item(self, node: ast.Subscript) -> Item:
        subscripts: list[ast.expr] = []
        whole: ast.expr = node
        while isinstance(whole, ast.Subscript):
            subscripts.insert(0, whole.slice)
            whole = whole.value
        if not isinstance(whole, ast.Name) or any(isinstance(s, ast.Tuple) for s in subscripts):
            raise ValueError("an item is written as a[i], and a cell as grid[i][j]")
        if self.places is None:
            raise ValueError("an item such as a[1] can only be named on a `where` line")
        found = look_up(whole.id, self.scope)
        most = found.depth + 1 if isinstance(found.field.kind, Letters) else found.depth
        if not found.depth <= len(subscripts) <= most:
            raise ValueError(
                f"`{whole.id}` takes {most} place{'' if most == 1 else 's'} in [ ] here"
            )
        return Item(Name(found.field), tuple(map(self.node, subscripts)))

    def _text(self, node: ast.expr) -> Node | None:
        """A letter, a word or a string, if it is one."""
        match node:
            case ast.Constant(str(value)):
                return Quoted(value)
            case ast.Name(name) if name in self.scope and not self.scope[name].field.is_number:
                found = self.scope[name]
                return self._item_of(found) if found.depth else Name(found.field)
            case ast.Subscript() if not (item := self._item(node)).whole.field.is_number:
                return item
        return None

    def _numeric_item(self, node: ast.Subscript) -> Item:
        item = self._item(node)
        if not item.whole.field.is_number:
            raise ValueError(f'`{text_of(item)}` is not a number; compare it with a letter, as "#"')
        return item

    def _count(self, arguments: list[ast.expr]) -> Node:
        match arguments:
            case [ast.Name(name), ast.Constant(str(letters))]:
                field = look_up(name, self.scope).field
                if isinstance(field.kind, Letters):
                    return apply("count", Name(field), Quoted(letters))
        raise ValueError('write count(s, "#") for letters, or sum(a == 0) for items')

    def _length(self, argument: ast.expr) -> Node:
        if isinstance(argument, ast.Subscript) and (string := self._text(argument)):
            return apply("len", string)
        if not isinstance(argument, ast.Name):
            raise ValueError("`len` takes one name")
        found = look_up(argument.id, self.scope)
        if found.field.is_number and not found.depth:
            raise ValueError(f"`{argument.id}` is a number, and has no length")
        if self.is_by_item and found.field.is_number and found.depth > 1:
            raise ValueError(f"use the number that gives the length of `{argument.id}` here")
        if self.is_by_item and not found.field.is_number and found.depth:
            return apply("len", self._item_of(found))
        return apply("len", Name(found.field))

    def _term(self, argument: ast.expr, *, by_item: bool) -> Node:
        """An argument of sum, min or max. If it names lists, it has a value for each item."""
        match argument:
            case ast.Call(ast.Name("len"), [ast.Name(name)]) if by_item and name in self.scope:
                rows = self.scope[name]
                if rows.field.is_number and rows.depth > 1:  # The length of each row's list.
                    return Each(apply("len", Name(rows.field)), (rows.field,))
        inner = copy.copy(self)
        inner.lists = []
        inner.is_by_item = by_item
        body = inner.node(argument)
        lists = [self.scope[field.name] for field in dict.fromkeys(inner.lists)]
        if len({each.repeat for each in lists}) > 1:
            names = " and ".join(f"`{each.field.name}`" for each in lists)
            raise ValueError(f"{names} are not in the same rows, so they cannot be paired")
        return Each(body, tuple(each.field for each in lists)) if lists else body

    def _rows(self, arguments: list[ast.expr]) -> Node:
        match arguments:
            case [ast.Constant(str(word))] if (kind := self.scope.get(quoted(word))) and kind.depth:
                return apply("rows", Name(kind.field), Quoted(word))
        raise ValueError('write rows("2") below a repeat in which a branch starts with "2"')

    def _before(self, arguments: list[ast.expr]) -> Node:
        match arguments:
            case [ast.Constant(str(word)), *values] if self.places is not None:
                operands = (self._text(value) or self.node(value) for value in values)
                return apply("before", Quoted(word), *operands)
        raise ValueError('write before("1") or before("1", x), on a `where` line of a branch')

    def _call(self, name: str, arguments: list[ast.expr]) -> Node:
        if name == IF and len(arguments) <= 3:
            return Apply("if", tuple(map(self.node, arguments)))
        if name == "rows":
            return self._rows(arguments)
        if name == "before":
            return self._before(arguments)
        if name == "is_power":
            if len(arguments) != 2:
                raise ValueError("write it as is_power(n, 2)")
            return Apply(name, tuple(map(self.node, arguments)))
        if name not in FUNCTIONS:
            raise ValueError(f"`{name}` is unknown here; {suggestion(name, [*FUNCTIONS, *NAMED])}")
        if name == "count":
            return self._count(arguments)
        if name in OVER_LISTS and len(arguments) > 1 and self.is_by_item:
            return Apply(name, tuple(map(self.node, arguments)))
        if name in OVER_LISTS:
            is_by_item = len(arguments) == 1
            return Apply(name, tuple(self._term(each, by_item=is_by_item) for each in arguments))
        if len(arguments) > 1:
            raise ValueError(f"`{name}` takes one name")
        if name == "len":
            return self._length(arguments[0])
        return apply(name, self.node(arguments[0]))

    def _comparison(self, node: ast.Compare) -> Node:
        """A chain such as `1 <= l <= r` is its links, joined by `and`."""
        written = [node.left, *node.comparators]
        texts = list(filter(None, map(self._text, written)))
        if texts and len(texts) < len(written):
            raise ValueError(f"`{text_of(texts[0])}` is not a number, and is compared with one")
        sides = pairwise(texts or map(self.node, written))
        links = [Apply(_operator(sign), pair) for sign, pair in zip(node.ops, sides, strict=True)]
        return links[0] if len(links) == 1 else apply("and", *links)

    def node(self, node: ast.expr) -> Node:
        match node:
            case ast.Name(name) if name in (self.places or ()):
                return IndexVariable(name)
            case ast.Name(name):
                return self._name(name)
            case ast.Subscript():
                return self._numeric_item(node)
            case ast.Constant(int() | float()):
                return self._number(node)
            case ast.UnaryOp(sign, operand):
                return apply(_operator(sign), self.node(operand))
            case ast.BinOp(left, sign, right):
                return apply(_operator(sign), self.node(left), self.node(right))
            case ast.BoolOp(word, operands):
                return Apply(_operator(word), tuple(map(self.node, operands)))
            case ast.Compare():
                return self._comparison(node)
            case ast.Call(ast.Name(name), [_, *_] as arguments, []):
                return self._call(name, arguments)
        raise SyntaxError


def source_of(written: str) -> tuple[str, Origin]:
    """The text without the `?` that marks a guess, and what it then rests on."""
    text = written.strip()
    if text.endswith("?"):
        return text[:-1].strip(), Origin.GUESS
    return text, Origin.USER


def _places(parsed: ast.Expression, scope: Scope) -> set[str]:
    subscripts = (node.slice for node in ast.walk(parsed) if isinstance(node, ast.Subscript))
    names = {
        node.id for each in subscripts for node in ast.walk(each) if isinstance(node, ast.Name)
    }
    return {name for name in names if name not in scope and name not in FUNCTIONS}


def _tree(text: str, scope: Scope, *, is_condition: bool) -> Node:
    python = POWER_SIGN.sub(lambda match: match[1] or "**", text)
    if is_condition and (guarded := GUARDED.fullmatch(python)):
        parts = THEN_OR_ELSE.sub(lambda match: match[1] or ",", guarded[1])
        python = f"{IF}({parts})"
    with warnings.catch_warnings(action="ignore"):
        parsed = ast.parse(python, mode="eval")
    places = _places(parsed, scope) if is_condition else None
    tree = _Translation(python, scope, places).node(parsed.body)
    # Python refuses very deep brackets.
    compiled(tree, (*fields_in(tree), *index_variables_in(tree), HISTORY))
    return tree


def _require_value(formula: Formula, text: str) -> None:
    try:
        value = formula.constant
    except ArithmeticError:
        raise ValueError(f"`{text}` divides by zero") from None
    if value is not None and abs(value) >= 10**MAX_VALUE_DIGITS:
        raise ValueError(f"`{text}` has more than {MAX_VALUE_DIGITS} digits; read it as a string")


def read_formula(written: str, scope: Scope, *, is_condition: bool = False) -> Formula:
    """Raises ValueError, with the reason."""
    text, source = source_of(written)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a formula has at most {MAX_CHARACTERS} characters")
    try:
        formula = Formula(_tree(text, scope, is_condition=is_condition), source)
    except (SyntaxError, RecursionError, MemoryError):
        hint = "; write 2*n for 2n" if MISSING_TIMES.search(text) else ""
        raise ValueError(f"`{text}` is not a formula, such as 10^9 or n-1{hint}") from None
    if not calls(formula.tree, "before"):
        _require_value(formula, text)
    return formula
