"""From a source to a program that can be run: which files, tool and flags go into it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.model import Tool
from judge.core.problem import BuildRules, Source
from judge.execution.pool import Worker
from judge.languages import compiler, debug_build, pythons
from judge.languages.compiler import Build, CompileError, Recipe
from judge.languages.gather import gather, sources
from judge.languages.graders import grader_for, with_grader
from judge.languages.library import INCLUDE_FLAG, Library, find_library, with_absolute_includes
from judge.languages.paths_in_messages import as_shown, path_to_show
from judge.languages.program import Program
from judge.languages.table import Language, identify
from judge.languages.tools import find_tool

USES_PROCESSES = re.compile(rb"multiprocessing|ProcessPoolExecutor")
FLAGS_OF_MODE = {  # For C and C++.
    "checked": ("-O0", "-D_GLIBCXX_DEBUG"),
    "debugger": ("-g", "-O0", "-D_GLIBCXX_ASSERTIONS"),
}


def tool_for(language: Language, python: Tool | None = None) -> Tool:
    return (python or pythons.current()) if language.is_python else find_tool(language)


def _encoding_hint(files: dict[str, bytes], language: Language) -> str:
    for name in sources(files, language):
        if files[name][:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in files[name][:2]:
            return f"{name} is saved as UTF-16; save it as UTF-8\n"
        try:
            files[name].decode()
        except UnicodeDecodeError as error:
            line = files[name].count(b"\n", 0, error.start) + 1
            if not language.has_headers:  # Their compilers do not mind.
                return f"{name}:{line}: error: this line is not UTF-8; save the file as UTF-8\n"
    return ""


def _obey(rules: BuildRules, source: Source, language: Language) -> None:
    if rules.languages and not {language.id, *language.icpc_codes} & set(rules.languages):
        allowed = ", ".join(rules.languages)
        raise CompileError(f"the problem's `languages` are {allowed}, and this is {language.name}")
    if rules.graders and not grader_for(rules, language):
        there = ", ".join(path.name for path in rules.graders if path.stem == "grader")
        raise CompileError(f"the problem has no grader for {language.name}; it has {there}")
    if rules.code_kib:
        size = sum(map(len, gather(source, language)[0].values()))
        if size > rules.code_kib * 1024:
            limit = f"the problem's `limits.code` is {rules.code_kib:g} KiB"
            raise CompileError(f"the source has {size} bytes; {limit}")


def _flags(
    source: Source, language: Language, library: Library, rules: BuildRules, *, is_solution: bool
) -> tuple[str, ...]:
    options = source.options
    flags = (language.solution_flags if is_solution else ()) + language.flags
    flags = flags if options.site_flags is None else options.site_flags
    flags += language.sanitizer_flags if options.mode in ("sanitized", "checked") else ()
    if not language.has_headers:
        return flags + options.flags
    flags += FLAGS_OF_MODE.get(options.mode, ())
    flags += tuple(f"-D{name}" for name in rules.defines)
    if options.is_local:
        flags = (*(flag for flag in flags if flag != debug_build.SITE_FLAG), debug_build.HOME_FLAG)
    flags = with_absolute_includes(flags + options.flags)
    if library.files or library.refused:  # Only then does it matter where the source lies.
        named = {match[2] for flag in flags if (match := INCLUDE_FLAG.fullmatch(flag))}
        flags += tuple(f"-I{folder}" for folder in library.search if str(folder) not in named)
        flags += (f"-iquote{source.path.parent.absolute()}",) if options.library == "own" else ()
    return flags


def _recipe(
    source: Source, language: Language, tool: Tool, library: Library, rules: BuildRules
) -> Recipe:
    files, entry = gather(source, language, rules.include)
    names = sources(files, language) if source.path.is_dir() or rules.include else [entry]
    headers = [os.path.abspath(use.path) for use in library.files if language.has_headers]
    if language.has_headers and source.options.keeps_streams:
        files[entry] = debug_build.with_standard_streams(files[entry], language)
    if not language.has_headers:  # A compiler reads headers in place; modules go into the build.
        files = {
            name: path.read_bytes() for name, path in library.by_name(source.path.parent).items()
        } | files
    if (
        language.is_python
        and tool.version >= (3, 14)
        and any(map(USES_PROCESSES.search, files.values()))
    ):
        files["site/sitecustomize.py"] = Path(__file__).with_name("spawn_fallback.py").read_bytes()
        language = replace(language, env=(("PYTHONPATH", "{build}/site"), *language.env))
    if language.id == "executable" and source.helper and "build" in files:
        script = ("./build",) if files["build"].startswith(b"#!") else ("/bin/sh", "build")
        language = replace(language, compile=script)
    return Recipe(
        language=language,
        tool=tool,
        files=files,
        entry=entry,
        sources=tuple(names),
        limits=rules.limits,
        headers=tuple(headers),
    )


def _compiled_after_header(
    worker: Worker, source: Source, recipe: Recipe, library: Library, hidden: tuple[str, ...]
) -> Build | None:
    """Build with the source's opening lines precompiled, if they are."""
    language = recipe.language
    if not language.has_headers or recipe.sources != (recipe.entry,) or not source.path.is_file():
        return None
    from judge.languages import precompiled
    from judge.languages.opening import opening_lines

    worker.start_launcher("build")  # It starts while the header's checksum is taken.
    opening = opening_lines(source.path, language, library)
    if not opening or not (header := precompiled.recipe_for(language, recipe.tool, opening)):
        return None
    if not (first := precompiled.find_or_order(worker.pool, header)):
        return None
    try:
        return compiler.compile_(worker, recipe, hidden, first)
    except CompileError:
        if not first.folder.is_dir():
            raise JudgeError("the cache was deleted during a build; run again") from None
        if b"#pragma" in opening:  # GCC refuses some a second time, such as `tune=native`.
            return None
        raise


def _compiled(
    worker: Worker, source: Source, recipe: Recipe, library: Library, hidden: tuple[str, ...]
) -> Build:
    language = recipe.language
    try:
        quick = _compiled_after_header(worker, source, recipe, library, hidden)
        return quick or compiler.compile_(worker, recipe, hidden)
    except CompileError as error:
        words = _encoding_hint(recipe.files, language) + str(error)
        words = as_shown(words, recipe.entry, path_to_show(source))
        hints = (
            [*library.refused]
            if re.search("Permission denied|No such file|not found for module", words)
            else []
        )
        if not hints and "Permission denied" in words:
            hints.append(
                "the sandbox keeps that file from it; `readable` in languages.toml allows it"
            )
        if "relocation truncated to fit" in words:
            hints.append("its global arrays take more than 2 GiB, which cannot be linked")
        raise CompileError("\n".join([words, *hints])) from None


def build(
    worker: Worker,
    source: Source,
    python: Tool | None = None,
    hidden: tuple[str, ...] = (),
    rules: BuildRules | None = BuildRules(),
) -> Program:
    """Build a solution under a problem's rules or, with None for those, one of its tools."""
    language = identify(source)
    is_solution = bool(rules)
    rules = rules or BuildRules()
    _obey(rules, source, language)
    tool = tool_for(language, python)
    library = find_library(source, language, hidden)
    flags = _flags(source, language, library, rules, is_solution=is_solution)
    language = replace(language, flags=flags)
    recipe = _recipe(source, language, tool, library, rules)
    start = None
    if rules.graders:
        recipe, start = with_grader(recipe, rules)
    made = compiler.cached(recipe, worker.pool.sandbox) or _compiled(
        worker, source, recipe, library, hidden
    )
    is_folder = source.path.is_dir() or rules.include
    reads = dict(source.reads)
    return Program(
        source.name,
        made.folder,
        start or compiler.entry_of(made),
        recipe.language,
        tool,
        source.style,
        data_files=tuple(
            name
            for name in recipe.files
            if name in reads or (is_folder and Path(name).suffix not in language.extensions)
        ),
        stack_mib=source.options.stack_mib,
        warnings=as_shown(made.warnings, recipe.entry, path_to_show(source)),
        copied_from=(recipe.entry, path_to_show(source)),
    )


def build_helper(
    worker: Worker,
    source: Source,
    role: str,
    rules: BuildRules | None = None,
    python: Tool | None = None,
) -> Program:
    """Build a checker, generator or the like, whose failure is the judge's."""
    try:
        return build(worker, source, python, rules=rules)
    except CompileError as error:
        raise JudgeError(f"the {role} {source.name} does not compile:\n{error}") from None
