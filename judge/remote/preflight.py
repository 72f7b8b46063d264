"""What a site would reject in a source file, before a penalty is spent on finding out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.pool import Pool
from judge.languages import java, pythons
from judge.languages.build import CompileError, build, identify
from judge.languages.tools import Tool
from judge.model import Source
from judge.remote import python_check
from judge.remote.python_check import Findings
from judge.remote.sites import Site, nearest


@dataclass(frozen=True)
class Preflight:
    findings: Findings
    python: Tool | None = None  # The installed interpreter that is nearest to the site's.


def _python(pool: Pool, path: Path, site: Site) -> Preflight:
    tree = python_check.parse(path.read_bytes())
    imports = (
        []
        if isinstance(tree, SyntaxError)
        else python_check.foreign_imports(tree, path, site.packages)
    )
    if not site.runtimes:
        pool.notify(f"the Python of {site.name} is unknown, so no version is checked")
    installed, verdicts = pythons.every(), []
    for runtime in site.runtimes or [pythons.current()]:
        near = nearest(runtime, installed)
        real = near if near.version[:2] == runtime.version[:2] else None
        found = pool.call(
            lambda worker, pair: python_check.against(worker, path, *pair), (runtime, real)
        )
        has = f"; {site.name} has {runtime.label}{site.doubt('python')}" if site.runtimes else ""
        verdicts.append(Preflight([(line, text + has) for line, text in found], near))
    # The site takes the program if any of its Pythons does.
    best = next((each for each in verdicts if not each.findings), verdicts[0])
    for each in verdicts:
        if each.findings and not best.findings:
            pool.notify(
                f"choose another Python there: line {each.findings[0][0]}: {each.findings[0][1]}"
            )
    return Preflight(imports + best.findings, best.python)


def _java(path: Path, site: Site) -> Iterator[tuple[int, str]]:
    code = java.code_of(path.read_bytes())
    classes = java.top_level(code)

    def line(offset: int) -> int:
        return code.count("\n", 0, offset) + 1

    if site.java_class == "Main" and (package := re.search(r"\bpackage\s+[\w.]+\s*;", code)):
        yield line(package.start()), f"{site.name} starts the class Main, outside any package"
    wanted, public = site.java_class.replace("{file}", path.stem), [c for c in classes if c[2]]
    if wanted and classes and wanted not in [name for _, name, _ in public or classes]:
        offset, name, _ = (public or classes)[0]
        rule = f"{site.name} wants it called {wanted}{site.doubt('java_class')}"
        yield line(offset), f"the class is called {name}; {rule}"


def _local_files(path: Path, language: str) -> Iterator[tuple[int, str]]:
    """Uses of other files, unless an #if may turn them off."""
    depth = 0
    for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), 1):
        depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
        header = re.match(r'\s*#\s*include\s*"(.+?)"', line)
        module = re.search(r"""(?:require\(|from )['"](\.{1,2}/.+?)['"]""", line)
        name = header[1] if header and (path.parent / header[1]).is_file() and not depth else None
        if name := module[1] if module and language == "javascript" else name:
            yield number, f"uses {name}, a local file that is not submitted"


def _other(pool: Pool, source: Source, site: Site) -> Findings:
    language = identify(source)
    if language.id == "executable":
        return [(1, "a site takes source code, not an executable")]
    local = list(_local_files(source.path, language.id))
    findings = local + list(_java(source.path, site) if language.id == "java" else [])
    try:
        if not local:
            pool.call(build, source)
    except CompileError as error:
        first = re.search(r"(?m)^.*?:(\d+)(?::\d+)?: (?:fatal )?error.*", str(error))
        words = first[0] if first else str(error).partition("\n")[0]
        findings.append((int(first[1]) if first else 1, f"it does not compile here: {words}"))
    except JudgeError as error:
        pool.notify(f"it was not compiled: {error}")
    return findings


def preflight(pool: Pool, source: Source, site: Site) -> Preflight:
    size = source.path.stat().st_size
    if site.source_bytes and size > site.source_bytes:
        with open(source.path, "rb") as file:
            line = file.read(site.source_bytes).count(b"\n") + 1
        limit = f"{site.name} takes {site.source_bytes}{site.doubt('source_bytes')}"
        return Preflight([(line, f"the source size is {size} bytes; {limit}")])
    if identify(source).is_python:
        checked = _python(pool, source.path, site)
        return Preflight(sorted(checked.findings), checked.python)
    return Preflight(sorted(_other(pool, source, site)))
