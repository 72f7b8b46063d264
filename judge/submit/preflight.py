"""What a site would reject in a source file, before a penalty is spent on finding out."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.model import Tool
from judge.core.notes import note
from judge.core.problem import Source
from judge.execution.pool import Pool
from judge.languages import java, pythons
from judge.languages.build import build
from judge.languages.bundle import INSTALLED_HEADERS, modules_in
from judge.languages.compiler import CompileError
from judge.languages.dependencies import uses
from judge.languages.lexing import code_of
from judge.languages.library import search_path
from judge.languages.static_memory import static_memory
from judge.languages.table import Language, identify
from judge.problems.sites import Site, nearest
from judge.submit import python_check
from judge.submit.python_check import Findings

FIRST_ERROR = re.compile(r"(?m)^.*?:(\d+)(?::\d+)?: (?:fatal )?error.*")
FAR_OVER = 16  # Times a limit on the size, which is too much even if that limit is out of date.
# Codeforces tests the raw text of a Java source against this, so a brace in a comment counts.
PUBLIC_CLASS_FIRST = re.compile(rb"[^{}]*public\s+(final)?\s*class\s+\w")
# Global arrays of this many times the memory limit are too large by any way of counting.
FAR_OVER_MEMORY = 2
GCC_ONLY = ("-fconstexpr-loop-limit", "-fconstexpr-ops-limit")


class Finding(NamedTuple):
    line: int
    text: str
    is_sure: bool = True  # It does not rest on an unconfirmed fact about the site.


class Preflight(NamedTuple):
    findings: list[Finding]
    source: Source  # As it is to be built for the tests.
    python: Tool | None = None  # The installed interpreter that is nearest to the site's.


def _resting_on(site: Site, key: str, found: Iterable[tuple[int, str]]) -> list[Finding]:
    is_sure = key not in site.unconfirmed
    return [Finding(line, text + site.doubt(key), is_sure) for line, text in found]


def _versions(pool: Pool, path: Path, site: Site) -> tuple[Findings, Tool]:
    """The site takes the program if any of its Pythons does."""
    installed = pythons.every()
    verdicts = []
    for runtime in site.runtimes or [pythons.current()]:
        near = nearest(runtime, installed)
        real = near if near.version[:2] == runtime.version[:2] else None
        found = pool.call(
            lambda worker, pair: python_check.against(worker, path, *pair), (runtime, real)
        )
        has = f"; {site.name} has {runtime.label}" if site.runtimes else ""
        verdicts.append(([(line, text + has) for line, text in found], near))
    best = next((each for each in verdicts if not each[0]), verdicts[0])
    for found, _ in verdicts:
        if found and not best[0]:
            note(f"choose another Python there: line {found[0][0]}: {found[0][1]}")
    return best


def _python_file(pool: Pool, path: Path, site: Site) -> tuple[list[Finding], Tool]:
    tree = python_check.parse(path.read_bytes())
    too_new, python = _versions(pool, path, site)
    if isinstance(tree, SyntaxError):
        return [Finding(*each) for each in too_new], python
    files, packages = python_check.foreign_imports(tree, path, site.packages)
    findings = [Finding(*each) for each in files]
    findings += _resting_on(site, "packages", packages) + _resting_on(site, "python", too_new)
    return findings, python


def _python(pool: Pool, source: Source, site: Site) -> Preflight:
    """The modules that a bundle carries are checked too, each as a file of its own."""
    if not site.runtimes:
        note(f"the Python of {site.name} is unknown, so no version is checked")
    tree = python_check.parse(source.path.read_bytes())
    modules = {} if isinstance(tree, SyntaxError) else modules_in(tree)
    carried = (*python_check.top_names(modules), "") if modules else ()
    site = replace(site, packages=(*site.packages, *carried))
    findings, python = _python_file(pool, source.path, site)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "module.py")
        for name, text in modules.items():
            copy.write_bytes(text.encode(errors="replace"))
            for line, what, is_sure in _python_file(pool, copy, site)[0] if text else ():
                findings.append(Finding(1, f"in the bundled {name}:{line}: {what}", is_sure))
    return Preflight(findings, as_on_site(source, site), python)


def _java(path: Path, site: Site) -> Iterator[tuple[int, str]]:
    code = java.code_of(path.read_bytes())
    classes = java.top_level(code)

    def line(offset: int) -> int:
        return code.count("\n", 0, offset) + 1

    if site.java_class == "Main" and (package := re.search(r"\bpackage\s+[\w.]+\s*;", code)):
        yield line(package.start()), f"{site.name} starts the class Main, outside any package"
    wanted = site.java_class.replace("{file}", path.stem)
    public = [c for c in classes if c[2]]
    if wanted and classes and wanted not in [name for _, name, _ in public or classes]:
        offset, name, _ = (public or classes)[0]
        rule = f"{site.name} wants it called {wanted}"
        if java.class_name(wanted) != wanted:
            rule = f"{site.name} wants the file called after it, {name}.java"
        yield line(offset), f"the class is called {name}; {rule}"
    elif site.browser_java_class not in ("", wanted):
        name = site.browser_java_class
        note(f"--browser uploads it as {name}.java, so the class must then be called {name}")


def _java_order(path: Path, site: Site) -> list[Finding]:
    source = path.read_bytes()
    if not site.java_public_first or PUBLIC_CLASS_FIRST.match(source):
        return []
    before_brace = re.split(rb"[{}]", source, maxsplit=1)[0]
    rule = f"{site.name} wants `public class` before the first brace, even one in a comment"
    return [Finding(before_brace.count(b"\n") + 1, rule)]


def _static_arrays(pool: Pool, source: Source, site: Site, limit_mib: float) -> list[Finding]:
    """Most sites count only the memory that a program touches, so there this is a warning."""
    if not identify(source).has_headers:
        return []
    try:
        static = static_memory(pool.call(build, source))
    except (CompileError, JudgeError):  # That has been reported.
        return []
    if not static or static.mib <= limit_mib:
        return []
    code = code_of(source.path.read_bytes(), identify(source))
    declared = re.search(rb"\b%s\b" % re.escape(static.largest.encode()), code)
    line = code.count(b"\n", 0, declared.start()) + 1 if declared else 1
    is_sure = site.counts_unused_memory and static.mib > FAR_OVER_MEMORY * limit_mib
    return [Finding(line, static.over(limit_mib), is_sure)]


def _flags_for(language: Language, site: Site) -> tuple[str, ...] | None:
    flags = site.flags_for(language)
    compiler = next(filter(None, map(shutil.which, language.tool)), "")
    if flags and (sys.platform == "darwin" or "clang" in os.path.realpath(compiler)):
        return tuple(flag for flag in flags if not flag.startswith(GCC_ONLY))
    return flags


def as_on_site(source: Source, site: Site) -> Source:
    """Give the source the site's flags and stack, and only the library that the site has."""
    language = identify(source)
    used = uses(source.path, language, search_path(language, source.options))
    is_there = any(use.name.partition("/")[0] in site.packages for use in used)
    return source.with_options(
        site_flags=_flags_for(language, site),
        stack_mib=site.java_stack_mib,
        library=source.options.library if is_there else "none",
    )


def _local_files(source: Source, site: Site) -> list[Finding]:
    language = identify(source)
    search = (*search_path(language, source.options), *INSTALLED_HEADERS)
    needed = [use for use in uses(source.path, language, search) if not use.is_conditional]
    fix = "; `judge bundle` puts it in" if language.has_headers else ""
    return [
        Finding(use.line, f"uses {use.name}, a local file that is not submitted{fix}")
        for use in needed
        if use.name.partition("/")[0] not in ("bits", *site.packages)
    ]


def _compile_error(pool: Pool, source: Source) -> Finding | None:
    try:
        pool.call(build, source)
    except CompileError as error:
        first = FIRST_ERROR.search(str(error))
        words = first[0] if first else str(error).partition("\n")[0]
        flags = source.options.site_flags
        how = f" with {' '.join(flags)}" if flags else ""
        return Finding(int(first[1]) if first else 1, f"it does not compile here{how}: {words}")
    except JudgeError as error:
        note(f"it was not compiled: {error}")
    return None


def _other(pool: Pool, source: Source, site: Site) -> Preflight:
    language = identify(source)
    on_site = as_on_site(source, site)
    if language.id == "executable":
        return Preflight([Finding(1, "a site takes source code, not an executable")], on_site)
    local = _local_files(source, site)
    findings = list(local)
    if language.id == "java":
        findings += _resting_on(site, "java_class", _java(source.path, site))
        findings += _java_order(source.path, site)
    if local or not (error := _compile_error(pool, on_site)):
        return Preflight(findings, on_site)
    flags_key = f"{language.id}_flags"
    as_usual = on_site.with_options(site_flags=None)
    if flags_key in site.unconfirmed and not _compile_error(pool, as_usual):
        return Preflight(findings + _resting_on(site, flags_key, [error[:2]]), as_usual)
    return Preflight([*findings, error], on_site)


def _too_large(source: Source, site: Site) -> list[Finding]:
    size = source.path.stat().st_size
    if not site.source_bytes or size <= site.source_bytes:
        return []
    with open(source.path, "rb") as file:
        line = file.read(site.source_bytes).count(b"\n") + 1
    text = f"the source size is {size} bytes; {site.name} takes {site.source_bytes}"
    is_far_over = size > FAR_OVER * site.source_bytes
    return (
        [Finding(line, text)] if is_far_over else _resting_on(site, "source_bytes", [(line, text)])
    )


def preflight(pool: Pool, source: Source, site: Site, memory_mib: float | None) -> Preflight:
    """`memory_mib` is the problem's limit, if there is a problem."""
    too_large = _too_large(source, site)
    if any(each.is_sure for each in too_large):
        return Preflight(too_large, as_on_site(source, site))
    checked = (_python if identify(source).is_python else _other)(pool, source, site)
    arrays = _static_arrays(pool, checked.source, site, memory_mib) if memory_mib else []
    return checked._replace(findings=sorted(too_large + arrays + checked.findings))
