"""Running a program on many small cases in one confined run, with a fork for each case.

The whole batch has the limits of one case, so each of its cases has kept them.

A request is a series of records: two 32-bit sizes, some words (each ended by a zero byte) and an
input. The words of the first are the name of the link to standard input and the path of the private
/dev/shm; either may be empty. Each further record is a case, with its arguments. The reply is EACH
and then, for each case, its wait status, a size and its output.

After each case, the forking process looks for anything that the next could find: a process, a file
in the working folder or in /dev/shm, or a change to the link or to the flags of a standard stream.
If there is any, it exits with LEFT_STATE, and the program is not run in batches again.
"""

import os
import struct
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import verdict
from judge.core.errors import JudgeError
from judge.core.model import MIB, helper_limits
from judge.execution.access import access
from judge.execution.memory import memory_file
from judge.execution.pool import Pool, Worker
from judge.languages import compiler
from judge.languages.compiler import CompileError, Recipe
from judge.languages.invoke import Invocation, warm_launcher
from judge.languages.table import languages
from judge.languages.thread_crashes import thread_crash_in
from judge.languages.tools import find_tool

HEAD = struct.Struct("=II")
REPLY_MARK = b"EACH"
LEFT_STATE = 3  # An exit status; both each_case.c and each_case.py have it too.
LIBRARY = "each_case.so"
MAX_BYTES = MIB
SHARED_MEMORY = "/dev/shm"
BatchCase = tuple[Sequence[str], bytes]  # A case's arguments and its input.


def _library(worker: Worker) -> Path | None:
    command = ("{tool}", "-O2", "-shared", "-fPIC", "-o", LIBRARY, "{entry}")
    language = replace(languages()["c"], flags=(), compile=command)
    source = "each_case.c"
    try:
        recipe = Recipe(
            language=language,
            tool=find_tool(language),
            files={source: Path(__file__).with_name(source).read_bytes()},
            entry=source,
            sources=(),
            limits=helper_limits(60),
        )
        made = compiler.cached(recipe, worker.pool.sandbox) or compiler.compile_(worker, recipe)
    except (CompileError, JudgeError):
        return None
    return made.folder / LIBRARY


def _record(words: Sequence[str], given: bytes) -> bytes:
    packed = os.fsencode("\0".join([*words, ""]))
    return HEAD.pack(len(packed), len(given)) + packed + given


def _outputs_in(reply: bytes) -> list[bytes | None]:
    """Return each case's output, or None for one that did not exit 0."""
    outputs: list[bytes | None] = []
    at = len(REPLY_MARK)
    while at + HEAD.size <= len(reply):
        status, size = HEAD.unpack_from(reply, at)
        start = at + HEAD.size
        at = start + size
        outputs.append(None if status else reply[start:at])
    return outputs


class Batches:
    """Runs a warm Python script, or a dynamically linked C, C++ or Rust program, in batches."""

    def __init__(self, pool: Pool, how: Invocation, input_file: str = "") -> None:
        self.input_file = input_file  # It is made a link to standard input.
        program = how.program
        language = how.program.language
        self.how = how
        self.command = how.command()._replace(is_batch=True)
        self.works = how.warm and not program.data_files
        if language.can_run_warm:
            return
        is_special = any(flag.startswith(("-static", "-fsanitize")) for flag in language.flags)
        is_native = (language.has_headers or language.id == "rust") and not is_special
        self.works = self.works and is_native and language.run == ("{build}/program",)
        library = pool.call(lambda worker, _: _library(worker), None) if self.works else None
        # The loader splits its list at these two.
        if not library or set(" :") & set(str(library)):
            self.works = False
            return
        readable = (*program.tool.readable, str(program.folder), str(library))
        self.command = self.command._replace(
            env=(*self.command.env, ("LD_PRELOAD", str(library)), ("LD_BIND_NOW", "1")),
            access=access(readable, how.hidden),
        )

    def run(self, worker: Worker, cases: Sequence[BatchCase]) -> list[bytes | None]:
        """The output of each case. Where there is None, run that case by itself to learn more."""
        unknown: list[bytes | None] = [None] * len(cases)
        if not self.works or len(cases) < 2 or sum(len(given) for _, given in cases) > MAX_BYTES:
            return unknown
        is_python = self.how.program.language.can_run_warm
        if not (launcher := warm_launcher(worker, self.how) if is_python else worker.launcher()):
            return unknown
        if self.input_file:
            os.symlink("/dev/stdin", launcher.scratch / self.input_file)
        own_shm = SHARED_MEMORY if launcher.protections().get("shared memory") else ""
        request = _record([self.input_file, own_shm], b"")
        request += b"".join(_record(args, given) for args, given in cases)
        argv = () if is_python else (*self.command.argv, *cases[0][0])
        with memory_file(request) as stdin, memory_file() as stdout:
            usage = launcher.run(self.command._replace(argv=argv), stdin.fileno(), stdout.fileno())
            if usage.status == LEFT_STATE:
                self.works = False
            if verdict.of_usage(usage, self.how.limits) or usage.stopped:
                return unknown
            crash = thread_crash_in(usage.stderr)
            if crash and not crash.is_end_of_input:
                return unknown
            stdout.seek(0)
            reply = stdout.read()
        if not reply.startswith(REPLY_MARK):
            self.works = False
            return unknown
        outputs = _outputs_in(reply)
        return outputs if len(outputs) == len(cases) else unknown
