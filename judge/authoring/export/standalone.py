"""A generator module's `validate`, cut out as an input validator that runs on its own."""

import ast
from pathlib import Path

from judge.core.errors import InputError
from judge.languages.dependencies import uses
from judge.languages.table import languages

HEAD = "#!/usr/bin/env python3\nfrom __future__ import annotations\nimport sys\n"
TAIL = """

try:
    validate(sys.stdin.buffer.read().decode())
except (ValueError, AssertionError) as error:
    print(error, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
"""


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _touches(node: ast.stmt) -> set[str]:
    """The global names that a top-level statement may define or change."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign):
        return set().union(*map(_names, node.targets))
    return set() if "__name__" in _names(node) else _names(node)


def validator(path: Path) -> str | None:
    """Only what `validate` needs is kept, since judges run older Pythons than generators use."""
    body = ast.parse(path.read_bytes()).body
    if not any("validate" in _touches(node) for node in body):
        return None
    needed = {"validate", "*"}
    kept = list[ast.stmt]()
    while len(now := [node for node in body if _touches(node) & needed]) > len(kept):
        kept = now
        needed = needed.union(*map(_names, now))
    for use in uses(path, languages()["python"]):
        if any(node.lineno <= use.line <= (node.end_lineno or 0) for node in kept):
            raise InputError(f"{path}: `validate` uses {use.path.name}, so it cannot stand alone")
    return HEAD + ast.unparse(ast.Module(kept, [])) + TAIL
