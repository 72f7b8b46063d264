"""Running a compiler, confined and under limits, and keeping what it makes in the cache."""

import errno
import hashlib
import os
import re
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from judge.core import cache, data, folders
from judge.core.errors import JudgeError
from judge.core.files import write_files
from judge.core.model import MIB, Limits, Tool, Usage
from judge.core.values import frozen_by_keyword
from judge.execution.access import access
from judge.execution.client import Command
from judge.execution.memory import memory_file
from judge.execution.pool import Worker
from judge.languages import diagnostics, java, outside_files
from judge.languages.program import environment, placeholders, resolved
from judge.languages.table import Language, fill

STOPPED = "the compiler was stopped"
ENTRY = ".entry"  # A file in each finished build, with the name of what to start.
# What GCC and Clang say when a part of them is killed, as by the out-of-memory killer.
PART_WAS_KILLED = re.compile(
    r"(?m)^[\w+.-]+: (fatal |internal compiler )?error: "
    r"(Killed|Terminated|unable to execute command: Killed|ld terminated with signal 9)"
)


class CompileError(Exception):
    """The source is at fault; the message is the compiler's."""


@frozen_by_keyword
class Recipe:
    """All that is known, before the compiler runs, to decide what it makes."""

    language: Language  # With the flags and the command for this build.
    tool: Tool
    files: dict[str, bytes]  # Laid out in the compiler's folder.
    entry: str
    sources: tuple[str, ...]
    limits: Limits
    headers: tuple[str, ...] = ()  # The user's, which it may read where they are.
    cache_part: str = "builds"  # The part of the cache that keeps the result.

    def key(self, sandbox: str) -> str:
        outside = [self.tool.executable, *self.headers, *outside_files.named_by(self.language)]
        contents = {name: hashlib.sha256(text).digest() for name, text in self.files.items()}
        unconfined = sandbox == "off"  # Such a build may have included an answer.
        known = self.language, self.tool, self.entry, self.limits, contents
        return cache.key(known, unconfined, outside_files.stamps(outside))


class Build(NamedTuple):
    folder: Path
    read: list[str]  # The files outside its folder that the compiler said it read.
    warnings: str = ""


def disk_is_full(folder: Path, margin: int = MIB // 4) -> bool:
    return shutil.disk_usage(folder).free < margin


def _why_it_failed(usage: Usage, command: Command, words: str, scratch: Path) -> Exception:
    if usage.stopped:
        limits = command.limits
        sizes = {
            "memory": f"{limits.memory_mib:g} MiB",
            "stack": f"{limits.memory_mib:g} MiB",
            "output": f"{limits.output_mib:g} MiB of output",
        }
        limit = sizes.get(usage.stopped, f"{limits.cpu_seconds:g} s")
        return CompileError(f"{STOPPED} at its limit of {limit}")
    said_full = os.strerror(errno.ENOSPC) in words or os.strerror(errno.EDQUOT) in words
    if any(disk_is_full(f, 256 * MIB if said_full else MIB) for f in (scratch, folders.cache())):
        return JudgeError("the compiler failed on a full disk: no space left on device")
    if usage.status < 0 or usage.status in (126, 127) or PART_WAS_KILLED.search(words):
        return JudgeError(f"the compiler did not run to its end (status {usage.status}): {words}")
    return CompileError(words.replace(f"{scratch}/", "") or "the compiler failed")


def _store(made: Path, draft: Path, entry: str) -> None:
    """Copy plain files only: a link that a build script left could lead anywhere."""
    for path in made.rglob("*"):
        name = str(path.relative_to(made))
        if path.is_file() and path.resolve() == path and name[0] != ".":
            data.write(path, draft / name)
            (draft / name).chmod(0o755)
    data.write(os.fsencode(entry), draft / ENTRY)


def _command(recipe: Recipe, hidden: tuple[str, ...], header: Path | None) -> Command:
    language = recipe.language
    shared = "{cache}" in repr(language.compile + language.compile_env)
    writable = (str(folders.cache("tools/" + language.id)),) if shared else ()
    values = placeholders(recipe.tool, recipe.entry) | {"build": ".", "cache": "".join(writable)}
    libraries = [flag for flag in language.flags if language.has_headers and flag.startswith("-l")]
    flags = [flag for flag in language.flags if flag not in libraries]
    flags += ["-include", str(header)] if header else []
    argv = fill(language.compile, {**values, "flags": flags, "sources": recipe.sources})
    readable = (*recipe.tool.readable, *recipe.headers, *([str(header.parent)] if header else []))
    env = outside_files.LISTING_ENV + environment(language.compile_env, values)
    allowed = access(readable, hidden, writable)
    return Command(
        argv and resolved((*argv, *libraries)), allowed, recipe.limits, env, merge_stderr=True
    )


def _words(output: bytes, language: Language) -> str:
    message = output.decode(errors="replace")
    if language.has_headers:
        message = diagnostics.without_candidates(message)
    return diagnostics.cut_short(message)


def _run(worker: Worker, command: Command, recipe: Recipe) -> tuple[Path, str]:
    """Run the compiler among the files; returns the folder with what it made, and its warnings."""
    launcher = worker.launcher("build")
    for name, content in recipe.files.items():
        data.write(content, launcher.scratch / name)
        (launcher.scratch / name).chmod(0o755)
    if not command.argv:
        return launcher.scratch, ""
    with memory_file() as stdin, memory_file() as stdout:
        usage = launcher.run(command, stdin.fileno(), stdout.fileno())
        stdout.seek(0)
        words = _words(stdout.read(MIB), recipe.language)
    if usage.has_failed:
        raise _why_it_failed(usage, command, words, launcher.scratch)
    return launcher.scratch, words.replace(f"{launcher.scratch}/", "")


def cached(recipe: Recipe, sandbox: str) -> Build | None:
    """A build's name also covers the files that the compiler read, which a memo lists."""
    key = recipe.key(sandbox)
    place = folders.cache(recipe.cache_part)
    memo = place / f"{key}.reads"
    read = os.fsdecode(memo.read_bytes()).split("\0")[:-1] if memo.exists() else []
    if not cache.is_intact(folder := place / cache.key(key, outside_files.stamps(read))):
        return None
    for path in [folder, memo] if read else [folder]:
        os.utime(path)
    return Build(folder, read)


def compile_(
    worker: Worker, recipe: Recipe, hidden: tuple[str, ...] = (), first: Build | None = None
) -> Build:
    """`first` is the build of a precompiled header, which is included before the source."""
    key = recipe.key(worker.pool.sandbox)
    place = folders.cache(recipe.cache_part)
    memo = place / f"{key}.reads"
    started = time.time_ns()
    entry = recipe.entry
    header = first.folder / entry_of(first) if first else None
    made, warnings = _run(worker, _command(recipe, hidden, header), recipe)
    if recipe.language.id == "java":
        entry = java.main_class(made, Path(entry).stem if entry.endswith(".java") else entry)
    read = outside_files.listed_by_compiler(made)
    if first:
        read = [path for path in read if not path.startswith(str(first.folder))] + first.read
    stamps = outside_files.stamps(read)
    if any(started <= changed <= time.time_ns() for *_, changed in stamps):
        key += str(started)  # A file was saved during the build, which is good for one use.
    if not place.is_dir():
        raise JudgeError("the cache was deleted during a build; run again")
    folder = cache.ensure(place / cache.key(key, stamps), lambda draft: _store(made, draft, entry))
    if read or memo.exists():
        write_files({memo: os.fsencode("\0".join([*read, ""]))})
    return Build(folder, read, warnings)


def entry_of(build: Build) -> str:
    return os.fsdecode((build.folder / ENTRY).read_bytes())
