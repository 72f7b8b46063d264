"""Putting reading code into the template of a whole program."""

import ast
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from judge.authoring.reading_code.python import PythonWriter
from judge.authoring.reading_code.writer import INDENT
from judge.authoring.scaffold import template
from judge.shapes.model import Body, Repeat, Shape
from judge.shapes.rules.rule import Rule

COMMENT_COLUMNS = 90
# A place on a line of its own takes lines, and any other takes words.
PLACE = re.compile(r"^(?P<indent> *)@(?P<lines>[A-Z_]+)@\n|@(?P<words>[A-Z_]+)@", re.MULTILINE)
HELPERS = "# HELPERS"
ALWAYS_KEPT = ("__init__", "word", "number", "require")  # For the lines that the user writes.
IMPORTS_BY_USE = {"re.": "import re\n", "Decimal(": "from decimal import Decimal\n"}
CALLED = re.compile(r"\b(\w+)\(")


class Parts(NamedTuple):
    """An input, cut into what comes before its tests, one test, and the rules on all of them."""

    head: Body
    tests: Repeat | None
    test: Body
    rules: list[Rule]


def parts_of(shape: Shape, tests: Repeat | None) -> Parts:
    body = shape.top.body
    after = body[body.index(tests) + 1 :] if tests else ()
    rules = [each for each in after if isinstance(each, Rule)]
    if not tests or tests.index or len(rules) < len(after):
        return Parts((), None, body, [])
    return Parts(body[: body.index(tests)], tests, tests.body, rules)


def filled(kind: str, problem_id: str, **places: Sequence[str]) -> str:
    def content(match: re.Match[str]) -> str:
        if match["words"]:
            return "".join(places[match["words"].lower()])
        lines = places[match["lines"].lower()]
        return "".join((match["indent"] + line).rstrip() + "\n" for line in lines)

    return PLACE.sub(content, template(kind, problem_id).decode())


def _definitions(source: str) -> dict[str, str]:
    """Map each function of the helpers, and each method of their one class, to its text."""
    functions = (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.FunctionDef))
    return {
        each.name: ast.get_source_segment(source, each, padded=True) or "" for each in functions
    }


def with_helpers(code: str) -> str:
    """Put the helpers into a Python program, without those that it never calls."""
    source = template("helpers", "").decode()
    unused = _definitions(source)
    waiting = [*ALWAYS_KEPT, *CALLED.findall(code)]
    while waiting:
        waiting += CALLED.findall(unused.pop(waiting.pop(), ""))
    for text in unused.values():
        source = re.sub(rf"\n\n+{re.escape(text)}", "", source, count=1)
    before, _, after = code.rpartition(HELPERS)
    program = before + source.strip() + after
    for use, line in IMPORTS_BY_USE.items():
        if not re.search(rf"\b{re.escape(use)}", program):
            program = program.replace(line, "", 1)
    return program


def comment(text: str) -> list[str]:
    plain = "".join(each if each.isprintable() else " " for each in text)
    return textwrap.wrap(plain, COMMENT_COLUMNS, initial_indent="# ", subsequent_indent="# ")


def for_each_test(writer: PythonWriter, parts: Parts, call: str) -> list[str]:
    return [writer.loop_head(parts.tests, "_") + ":", INDENT + call] if parts.tests else [call]
