"""From a source to a program that can be run: compiled under limits, confined, and cached."""

import errno
import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge import data, folders
from judge.errors import InputError, JudgeError
from judge.execution.access import access
from judge.execution.client import Command
from judge.execution.pool import Worker
from judge.languages import java, pythons
from judge.languages.gather import gather, sources
from judge.languages.table import Language, fill, language_of
from judge.languages.tools import Tool, find_tool
from judge.model import MIB, Limits, Source, Style, helper_limits

COMPILE_LIMITS = replace(helper_limits(60), memory_mib=2048)
MESSAGE_BYTES = 4096
KEEP_SECONDS = 30 * 24 * 3600
ENTRY = ".entry"  # A file in each finished build, with the name of what to start.
USES_PROCESSES = re.compile(rb"multiprocessing|ProcessPoolExecutor")


class CompileError(Exception):
    """The source is at fault; the message is the compiler's."""


@dataclass(frozen=True)
class Program:
    name: str
    folder: Path
    entry: str
    language: Language
    tool: Tool
    style: Style = "auto"

    def command(
        self, limits: Limits, hidden: tuple[str, ...] = (), args: Sequence[str] = ()
    ) -> Command:
        memory = max(int(limits.memory_mib), 16)
        values = _values(self.tool, self.entry) | {
            "build": str(self.folder),
            "memory_mib": str(memory),
            "heap_mib": str(min(memory * 2 // 3, 1024)),
            "reserve_mib": str(max(memory * 4, 16384)),
            "stack_kib": str(min(memory, 1024) * 1024),
        }
        allowed = access((*self.tool.readable, str(self.folder)), hidden)
        argv = _resolved(fill(self.language.run, values))
        return Command((*argv, *args), allowed, limits, _env(self.language.env, values))


def _values(tool: Tool, entry: str) -> dict[str, str]:
    return {"tool": tool.executable, "bin": os.path.dirname(tool.executable), "entry": entry}


def _env(pairs: Sequence[tuple[str, str]], values: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, fill([value], values)[0]) for name, value in pairs)


def _resolved(argv: tuple[str, ...]) -> tuple[str, ...]:
    """A user's table may name a command plainly, as a shell would take it."""
    return argv if "/" in argv[0] else (shutil.which(argv[0]) or argv[0], *argv[1:])


def identify(source: Source) -> Language:
    if not source.path.exists():
        raise InputError(f"{source.path}: no such file")
    if language := language_of(source):
        return language
    raise InputError(f"{source.path}: not a program in a known language; see `judge doctor`")


def tool_for(language: Language, python: Tool | None = None) -> Tool:
    return (python or pythons.current()) if language.is_python else find_tool(language)


def disk_is_full(folder: Path, margin: int = MIB // 4) -> bool:
    return shutil.disk_usage(folder).free < margin


def publish(target: Path, write: Callable[[Path], object]) -> None:
    """Make a folder of the cache appear whole. Of two judges that race, either may win."""
    draft = target.with_name("draft-" + os.urandom(8).hex())
    try:
        write(draft)
        if not target.exists():
            draft.rename(target)
    except OSError:
        if not target.exists():
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for old in os.scandir(target.parent):
        try:
            if old.stat().st_mtime < time.time() - KEEP_SECONDS:
                shutil.rmtree(old)
        except OSError:
            continue  # Another judge is removing it too.


def _compile(worker: Worker, command: Command, files: dict[str, bytes], target: Path) -> Path:
    """Run the compiler among the files; returns the folder with what it made."""
    launcher = worker.launcher("build")
    for name, content in files.items():
        data.write(content, launcher.scratch / name)
        (launcher.scratch / name).chmod(0o755)
    if not command.argv:
        return launcher.scratch
    with data.nameless() as stdin, data.nameless() as stdout:
        usage = launcher.run(command, stdin.fileno(), stdout.fileno())
        stdout.seek(0)
        words = stdout.read(MESSAGE_BYTES).decode(errors="replace").strip()
    if usage.stopped:
        limit = {"memory": "2048 MiB", "output": "1024 MiB of output"}.get(usage.stopped, "60 s")
        raise CompileError(f"the compiler was stopped at its limit of {limit}")
    if usage.status == 0:
        return launcher.scratch
    said_full = os.strerror(errno.ENOSPC) in words or os.strerror(errno.EDQUOT) in words
    if any(disk_is_full(f, 256 * MIB if said_full else MIB) for f in (launcher.scratch, target)):
        raise JudgeError("the compiler failed on a full disk: no space left on device")
    if usage.status < 0 or usage.status in (126, 127):
        raise JudgeError(f"the compiler did not run to its end (status {usage.status}): {words}")
    raise CompileError(words.replace(f"{launcher.scratch}/", "") or "the compiler failed")


def build(
    worker: Worker, source: Source, python: Tool | None = None, hidden: tuple[str, ...] = ()
) -> Program:
    language = identify(source)
    tool = tool_for(language, python)
    files, entry = gather(source, language)
    forkserver = language.is_python and tool.version >= (3, 14)
    if forkserver and any(map(USES_PROCESSES.search, files.values())):
        files["site/sitecustomize.py"] = Path(__file__).with_name("spawn_fallback.py").read_bytes()
        language = replace(language, env=(("PYTHONPATH", "{build}/site"), *language.env))
    stamp = tool.executable and os.stat(tool.executable).st_mtime_ns
    # Confinement is part of the key: an unconfined build may have included an answer.
    key = hashlib.sha256(
        repr((language, tool, stamp, entry, worker.pool.sandbox == "off")).encode()
    )
    for name, content in sorted(files.items()):
        key.update(os.fsencode(f"{name}\0{len(content)}\0") + content)
    folder = folders.cache("builds") / key.hexdigest()[:32]
    if folder.exists() and not _is_whole(folder):
        shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        shared = "{cache}" in repr(language.compile + language.compile_env)
        writable = (str(folders.cache("tools/" + language.id)),) if shared else ()
        values = _values(tool, entry) | {"build": ".", "cache": "".join(writable)}
        names = sources(files, language) if source.path.is_dir() or source.include else [entry]
        argv = fill(language.compile, {**values, "flags": language.flags, "sources": names})
        if language.id == "executable" and source.helper and "build" in files:
            argv = ("./build",) if files["build"].startswith(b"#!") else ("/bin/sh", "build")
        allowed = access(tool.readable, hidden, writable)
        env = _env(language.compile_env, values)
        command = Command(argv and _resolved(argv), allowed, COMPILE_LIMITS, env, merge_stderr=True)
        made = _compile(worker, command, files, folder.parent)
        if language.id == "java":
            entry = java.main_class(made, Path(entry).stem if entry.endswith(".java") else entry)
        publish(folder, lambda draft: _store(made, draft, entry))
    os.utime(folder)
    entry = os.fsdecode((folder / ENTRY).read_bytes()).split("\n")[0]
    return Program(source.name, folder, entry, language, tool, source.style)


def _store(made: Path, draft: Path, entry: str) -> None:
    """Copy plain files only: a link that a build script left could lead anywhere."""
    names = []
    for path in made.rglob("*"):
        name = str(path.relative_to(made))
        if path.is_file() and path.resolve() == path and name[0] != ".":
            data.write(path, draft / name)
            (draft / name).chmod(0o755)
            names.append(f"{path.stat().st_size} {name}")
    data.write(os.fsencode("\n".join([entry, *names])), draft / ENTRY)


def _is_whole(folder: Path) -> bool:
    """Is the build there, and has no cleaner or crash taken a part of it?"""
    try:
        entry, *rows = os.fsdecode((folder / ENTRY).read_bytes()).split("\n")
        sizes = (row.partition(" ") for row in rows)
        return bool(entry) and all(str((folder / n).stat().st_size) == s for s, _, n in sizes)
    except OSError:
        return False


def build_helper(worker: Worker, source: Source, role: str) -> Program:
    """Build a checker, generator or the like, whose failure is the judge's."""
    try:
        return build(worker, source)
    except CompileError as error:
        raise JudgeError(f"the {role} {source.name} does not compile:\n{error}") from None
