"""Run a built program once, on some input, in a launcher of a worker."""

import functools
import os
import re
import stat
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from judge.core import data, folders, verdict
from judge.core.errors import JudgeError
from judge.core.model import Data, Limits, Usage
from judge.core.notes import note
from judge.execution.client import Command, Launcher, Warm
from judge.execution.memory import memory_file
from judge.execution.pool import Worker
from judge.languages.paths_in_messages import with_users_path
from judge.languages.program import Program

NO_MODULE = re.compile(rb"(?:Import|ModuleNotFound)Error: No module named '?([\w.]+)'?\s*\Z")


class Invocation(NamedTuple):
    program: Program
    limits: Limits
    hidden: tuple[str, ...] = ()
    warm: bool = False  # Ignored unless the program is a plain Python script.
    may_write: bool = True  # In its working folder.

    def command(self, args: Sequence[str] = ()) -> Command:
        return self.program.command(self.limits, self.hidden, args)._replace(
            may_write=self.may_write
        )


class Finished(NamedTuple):
    """What a run left. The scratch folder stays as it is until its launcher is next used."""

    usage: Usage
    stdout: BinaryIO
    scratch: Path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stdout.close()


def open_output(path: Path) -> BinaryIO | None:
    """A file that a program wrote, unless it is a link or a pipe meant to mislead the judge."""
    try:
        if stat.S_ISREG(os.lstat(path).st_mode):
            return open(path, "rb", buffering=0)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        pass
    return None


def lay_files(scratch: Path, program: Program, files: Iterable[tuple[str, Data]] = ()) -> None:
    """Fill a working folder with the program's own data files, and then with a case's."""
    for name in program.data_files:
        if (program.folder / name).is_file():  # A build script may have removed it.
            data.write(program.folder / name, scratch / name)
    for name, content in files:
        data.write(content, scratch / name)


@functools.lru_cache
def _command(how: Invocation) -> Command:
    return how.command()


def warm_launcher(worker: Worker, how: Invocation) -> Launcher | None:
    program = how.program
    python = how.program.tool.executable
    if not (how.warm and program.language.can_run_warm) or python in worker.pool.never_warm:
        return None
    try:
        script = f"{program.folder}/{program.entry}"
        return worker.launcher(Warm(python, script, how.limits.memory_mib))
    except JudgeError as error:
        if not worker.pool.closed and python not in worker.pool.never_warm:
            worker.pool.never_warm.add(python)
            note(f"{program.tool.label} cannot run warm, so it runs cold: {error}")
        return None


def invoke(
    worker: Worker,
    how: Invocation,
    stdin: Data = b"",
    args: Sequence[str] = (),
    files: Iterable[tuple[str, Data]] = (),
) -> Finished:
    command = _command(how)
    launcher = warm_launcher(worker, how)
    argv = args if launcher else (*command.argv, *args)
    launcher = launcher or worker.launcher()
    lay_files(launcher.scratch, how.program, files)
    stdout = memory_file()
    try:
        with memory_file(stdin) as source:
            usage = launcher.run(command._replace(argv=argv), source.fileno(), stdout.fileno())
    except BaseException:
        stdout.close()
        raise
    stdout.seek(0)
    return Finished(without_build_paths(usage, how.program), stdout, launcher.scratch)


def without_build_paths(usage: Usage, program: Program) -> Usage:
    """Tracebacks name the user's file, not its copy in the cache."""
    if not usage.stderr:
        return usage
    stderr = usage.stderr.replace(os.fsencode(f"{program.folder}/"), b"")
    return replace(usage, stderr=with_users_path(stderr, *program.copied_from))


def lacking_module(program: Program, usage: Usage) -> str:
    """What to say of a Python program that could not import a module. Otherwise nothing."""
    found = NO_MODULE.search(usage.stderr)
    is_python_2 = program.language.id == "python2"
    if not found or not (program.language.is_python or is_python_2):
        return ""
    interpreter = f"{program.tool.label} ({program.tool.executable})"
    lack = f"needs the module {found[1].decode()}, which {interpreter} lacks; install it there"
    if not is_python_2:
        return lack
    table = folders.config() / "languages.toml"
    return f'{lack}, or name another interpreter under [python2] in {table}: tool = ["PATH"]'


def failure_message(role: str, how: Invocation, usage: Usage) -> str:
    """What to say of a generator, checker or the like that did not do its job."""
    how.program.require_intact()
    if lack := lacking_module(how.program, usage):
        return f"the {role} {how.program.name} {lack}"
    cause = (verdict.of_usage(usage, how.limits) or (None, verdict.ending(usage)))[1]
    words = data.both_ends(usage.stderr).decode(errors="replace").strip()
    return f"the {role} {how.program.name} failed: {cause}\n{words}".rstrip()
