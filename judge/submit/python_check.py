"""What would stop a Python source from running on a site."""

import ast
import contextlib
import json
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import vermin

from judge.core.model import Tool, helper_limits
from judge.core.problem import BuildOptions, Source
from judge.execution.pool import Worker
from judge.languages.build import build
from judge.languages.compiler import CompileError
from judge.languages.dependencies import uses
from judge.languages.invoke import Invocation, invoke
from judge.languages.library import search_path
from judge.languages.table import languages

Findings = list[tuple[int, str]]  # Line, and what is wrong there.
GUARD = re.compile(r"version_info|hexversion|hasattr|TYPE_CHECKING|MYPY|ONLINE_JUDGE|LOCAL")
CATCHES = re.compile(r"\b(Import|ModuleNotFound|Attribute)Error\b|Exception\b|^$")
# Standard on some Python 3 since 3.5, though perhaps not on the one that runs the judge.
STANDARD = {
    *sys.stdlib_module_names,
    "__pypy__",
    "annotationlib",
    "compression",
    "distutils",
    "imp",
}


def parse(source: bytes, minor: int | None = None) -> ast.Module | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, feature_version=minor)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error if isinstance(error, SyntaxError) else SyntaxError(str(error))


def _guarded(tree: ast.Module, *, strictly: bool) -> set[int]:
    """Lines that the program is ready to see fail or to skip.

    Contestants wrap whole programs in `try` to catch the end of the input, so a catch-all only
    excuses imports; `strictly` leaves it out.
    """
    lines: set[int] = set()
    for node in ast.walk(tree):
        inside: Sequence[ast.stmt | ast.expr] = []
        if isinstance(node, ast.Try):
            kinds = [ast.unparse(each.type) if each.type else "" for each in node.handlers]
            found = [match for kind in kinds if (match := CATCHES.search(kind))]
            inside = node.body if any(match[1] or not strictly for match in found) else []
        elif isinstance(node, ast.If | ast.IfExp) and GUARD.search(ast.unparse(node.test)):
            inside = [node]
        lines.update(n for each in inside for n in range(each.lineno, (each.end_lineno or 0) + 1))
    return lines


def _imports(tree: ast.Module) -> Iterator[tuple[int, str, str]]:
    """Line, dotted name, and the name it is bound to, for each import that has to work."""
    excused = _guarded(tree, strictly=False)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom) and node.lineno not in excused:
            module = (
                "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
            )
            for alias in node.names:
                name = ".".join(filter(None, [module, alias.name.strip("*")]))
                yield node.lineno, name, "" if module else alias.asname or alias.name


def needed_modules(tree: ast.Module) -> list[str]:
    """The top-level names of those that it cannot do without."""
    return [name.partition(".")[0] for _, name, _ in _imports(tree) if not name.startswith(".")]


def top_names(files: Iterable[str]) -> set[str]:
    """The names under which these files of a bundle are imported."""
    return {Path(name).parts[0].removesuffix(".py") for name in files}


def foreign_imports(
    tree: ast.Module, path: Path, packages: Sequence[str]
) -> tuple[Findings, Findings]:
    """Return the imports of local files, and of packages that the site is not known to have."""
    python = languages()["python"]
    search = search_path(python, BuildOptions(library="own"))
    local = {use.name.partition(".")[0] for use in uses(path, python, search)}
    files = []
    unknown = []
    for line, name, _ in _imports(tree):
        top = name.partition(".")[0]
        if top in packages:  # "" stands for relative imports.
            continue
        if not top or (top in local and top not in STANDARD):
            files.append((line, f"imports {top or name}, a local file that is not submitted"))
        elif top not in STANDARD:
            unknown.append((line, f"imports {top}, a package that the site does not have"))
    return list(dict.fromkeys(files)), list(dict.fromkeys(unknown))


def _too_new(source: bytes, tree: ast.Module, runtime: Tool) -> Findings:
    config = vermin.Config()
    wanted = runtime.version[:2]
    config.set_verbose(3)
    config.set_eval_annotations(not re.search(rb"from __future__ import.*annotations", source))
    config.set_format(vermin.formats.ParsableFormat())
    with warnings.catch_warnings(action="ignore"):
        visitor = vermin.visit(source, config)
    with contextlib.suppress(vermin.InvalidVersionException):
        visitor.minimum_versions()  # This is what fills in the report.
    findings = []
    excused = _guarded(tree, strictly=True)
    optional = _guarded(tree, strictly=False) & {
        node.lineno for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)
    }
    for row in visitor.output_text().splitlines():
        _, line, _, _, needs, feature = row.split(":", 5)
        too_new = re.fullmatch(r"3\.\d+", needs) and (3, int(needs[2:])) > wanted
        if too_new and int(line or 1) not in excused | optional:
            what = re.sub(r"^'(.*)' member$", r"\1", feature)
            findings.append((int(line or 1), f"{what}: needs Python {needs}"))
    return findings


def _absent_names(worker: Worker, tree: ast.Module, python: Tool) -> Findings:
    """Ask the real interpreter, which also knows what has been removed."""
    imports = [each for each in _imports(tree) if each[1].partition(".")[0] in STANDARD]
    modules = {bound: name for _, name, bound in imports}
    excused = _guarded(tree, strictly=True)
    nodes = list(ast.walk(tree))
    rebound = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Load)}
    rebound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    needed = [(line, name) for line, name, _ in imports]
    stored = set()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), member, use) if owner in modules.keys() - rebound:
                name = f"{modules[owner]}.{member}"
                needed += [] if node.lineno in excused else [(node.lineno, name)]
                stored |= set() if isinstance(use, ast.Load) else {name}
    probe = build(worker, Source(Path(__file__).with_name("probe.py"), "probe"), python)
    asked = json.dumps(sorted({name for _, name in needed} - stored)).encode()
    with invoke(worker, Invocation(probe, helper_limits()), asked) as done:
        absent = [] if done.usage.status else json.load(done.stdout)
    return [(line, f"{name} is not in {python.label}") for line, name in needed if name in absent]


def against(worker: Worker, path: Path, runtime: Tool, real: Tool | None) -> Findings:
    """The findings for one of a site's Pythons; `real` is that version, if it is installed."""
    source = path.read_bytes()
    tree = parse(source)
    syntax = []
    if real:
        try:
            build(worker, Source(path, path.name, "python"), real)
        except CompileError as error:
            line = re.findall(r'(?m)^ *File ".*", line (\d+)', str(error)) or ["1"]
            syntax = [(int(line[-1]), f"{str(error).splitlines()[-1]} (under {real.label})")]
    elif isinstance(
        strict := parse(source, min(runtime.version[1], sys.version_info[1])), SyntaxError
    ):
        syntax = [(strict.lineno or 1, f"SyntaxError: {strict.msg}")]
    if isinstance(tree, SyntaxError):
        return syntax
    findings = _too_new(source, tree, runtime)
    more = syntax + (_absent_names(worker, tree, real) if real else [])
    return findings + [each for each in more if each[0] not in dict(findings)]
