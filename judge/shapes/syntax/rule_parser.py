"""Reading a `where` line of a shape."""

import re

from judge.shapes.model import Field
from judge.shapes.rules import NAMED, condition
from judge.shapes.rules.rule import NamedRule, Rule
from judge.shapes.syntax import shape_text
from judge.shapes.syntax.formula_parser import Scope, Visible, look_up, read_formula, source_of
from judge.shapes.syntax.shape_text import TextLine

CALL = re.compile(r"(\w++)\s*+\((.*)\)")


class _Unknown:
    """The fields that have no single value where a rule stands, such as the number of a row."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def __contains__(self, field: object) -> bool:
        found = self.scope.get(field.name) if isinstance(field, Field) else None
        return not found or found.field is not field or found.depth > 0


def _require_suitable(kind: type[NamedRule], argument: Visible) -> None:
    name = argument.field.name
    if kind.suits(argument.field, argument.depth):
        return
    if kind.takes_letters:
        raise ValueError(f"`{name}` is not a string")
    if not argument.depth:
        where = "a rule on rows goes below their repeat, and is not indented"
        raise ValueError(f"`{name}` is a single value here; {where}")
    raise ValueError(f"`{name}` does not suit {kind.example}")


def read_rule(line: TextLine, scope: Scope, kind_of_query: Field | None) -> Rule:
    """`kind_of_query` is the first field of the branch that the rule stands in, if there is one."""
    written = line.text.removeprefix("where")
    text, source = source_of(written)
    call = CALL.fullmatch(text)
    if not call or call[1] not in NAMED:
        tree = read_formula(written, scope, is_condition=True).tree
        return condition(tree, source, line.number, kind_of_query)
    kind = NAMED[call[1]]
    names = shape_text.split(call[2], ",")
    letters = shape_text.unquoted(names.pop()) if shape_text.is_quoted(names[-1]) else ""
    start = read_formula(names.pop(), scope) if kind.takes_start and len(names) == 3 else None
    has_right_count = len(names) == (kind.lists or len(names))
    has_right_end = (bool(letters), bool(start)) == (kind.takes_letters, kind.takes_start)
    if not (names and all(names) and has_right_count and has_right_end):
        raise ValueError(f"write it as {kind.example}")
    arguments = [look_up(name, scope) for name in names]
    for argument in arguments:
        _require_suitable(kind, argument)
    fields = [argument.field for argument in arguments]
    return kind.on(
        fields, _Unknown(scope), letters=letters, start=start, source=source, line=line.number
    )
