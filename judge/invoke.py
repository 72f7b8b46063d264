"""Run a built program once, on some input, in a launcher of a worker."""

import functools
import os
import stat
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from judge import data, verdict
from judge.errors import JudgeError
from judge.execution.client import Command, Launcher, Warm
from judge.execution.pool import Worker
from judge.languages.build import Program
from judge.model import Data, Limits, Usage


class Invocation(NamedTuple):
    program: Program
    limits: Limits
    hidden: tuple[str, ...] = ()
    warm: bool = False  # A wish: only a plain Python script can be run warm.


class Finished(NamedTuple):
    """What a run left. The scratch folder stays as it is until its launcher is next used."""

    usage: Usage
    stdout: BinaryIO
    scratch: Path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stdout.close()


def open_left(path: Path) -> BinaryIO | None:
    """A file that a program wrote, unless it is a link or a pipe meant to mislead the judge."""
    try:
        if stat.S_ISREG(os.lstat(path).st_mode):
            return open(path, "rb", buffering=0)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        pass
    return None


@functools.lru_cache
def _command(how: Invocation) -> Command:
    return how.program.command(how.limits, how.hidden)


def _warm_launcher(worker: Worker, how: Invocation) -> Launcher | None:
    program, python = how.program, how.program.tool.executable
    if not (how.warm and program.language.can_run_warm) or python in worker.pool.never_warm:
        return None
    try:
        script = f"{program.folder}/{program.entry}"
        return worker.launcher(Warm(python, script, how.limits.memory_mib))
    except JudgeError as error:
        if not worker.pool.closed and python not in worker.pool.never_warm:
            worker.pool.never_warm.add(python)
            worker.pool.notify(f"{program.tool.label} cannot run warm, so it runs cold: {error}")
        return None


def invoke(
    worker: Worker,
    how: Invocation,
    stdin: Data = b"",
    args: Sequence[str] = (),
    files: Iterable[tuple[str, Data]] = (),
) -> Finished:
    command, launcher = _command(how), _warm_launcher(worker, how)
    argv = args if launcher else (*command.argv, *args)
    launcher = launcher or worker.launcher()
    for name, content in files:
        data.write(content, launcher.scratch / name)
    stdout = data.nameless()
    try:
        with data.nameless(stdin) as source:
            usage = launcher.run(command._replace(argv=argv), source.fileno(), stdout.fileno())
    except BaseException:
        stdout.close()
        raise
    stdout.seek(0)
    return Finished(tidied(usage, how.program), stdout, launcher.scratch)


def tidied(usage: Usage, program: Program) -> Usage:
    """Tracebacks name the user's file, not its copy in the cache."""
    if not usage.stderr:
        return usage
    return replace(usage, stderr=usage.stderr.replace(os.fsencode(f"{program.folder}/"), b""))


def breakdown(role: str, how: Invocation, usage: Usage) -> str:
    """What to say of a generator, checker or the like that did not do its job."""
    cause = (verdict.of_usage(usage, how.limits) or (None, verdict.ending(usage)))[1]
    words = usage.stderr.decode(errors="replace").strip()
    return f"the {role} {how.program.name} failed: {cause}\n{words}".rstrip()
