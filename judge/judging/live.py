"""`judge run`: one confined run, with its streams passed on as they flow, and nothing compared."""

import os
import select
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from judge.core import data, verdict
from judge.core.model import MIB, Comparison, Data, Result, Usage, Verdict
from judge.core.problem import Case
from judge.execution.client import Launcher
from judge.execution.memory import memory_file
from judge.execution.pool import Pool, Worker
from judge.judging.diagnosis import sanitizers
from judge.judging.diagnosis.findings import can_diagnose, finding_for
from judge.judging.plan import Plan, build_solution, hidden_by
from judge.languages.invoke import lay_files, open_output

Sink = Callable[[bytes], object]
NO_WALL_LIMIT = 10.0**6  # It may be waiting for a person.
FILES_MIB = 1024
MOST_RECORDED = 64 * MIB


class Keyboard:
    """Passes the judge's own standard input on, and records it so that a crash can be repeated."""

    def __init__(self) -> None:
        self.record = bytearray()
        self.reader, writer = os.pipe()
        threading.Thread(target=self._copy, args=[writer], daemon=True).start()

    def _copy(self, writer: int) -> None:
        with suppress(OSError), open(writer, "wb") as pipe:
            while chunk := os.read(0, data.CHUNK):
                self.record += chunk[: MOST_RECORDED - len(self.record)]
                pipe.write(chunk)
                pipe.flush()


def _relay(launcher: Launcher, sinks: dict[int, Sink]) -> Usage:
    usage = None
    while not usage or sinks:
        for ready in select.select([*sinks, *([] if usage else [launcher.fileno()])], [], [])[0]:
            if ready not in sinks:
                usage = launcher.finish()
                continue
            chunk = b""
            with suppress(OSError):  # A terminal reports its end as an error.
                chunk = os.read(ready, data.CHUNK)
            (sinks[ready] if chunk else sinks.pop(ready))(chunk)
    return usage


def _output_pipe(*, as_terminal: bool) -> tuple[int, int]:
    """On a terminal a C program prints each line at once, and not only when it ends."""
    if not as_terminal:
        return os.pipe()
    reader, writer = os.openpty()
    tty.setraw(writer)
    return reader, writer


def _run(worker: Worker, plan: Plan, given: Data | Keyboard, stdout: Sink, stderr: Sink) -> Result:
    problem, program, errors = plan.problem, build_solution(worker, plan), bytearray()
    is_typed = isinstance(given, Keyboard)
    limits = replace(
        problem.limits,
        output_mib=FILES_MIB,
        counts_all_output=False,
        fixed_wall_seconds=NO_WALL_LIMIT if is_typed else None,
    )
    launcher, name = worker.launcher(), problem.files.input
    lay_files(
        launcher.scratch,
        program,
        [] if isinstance(given, Keyboard) or not name else [(name, given)],
    )

    def on_stderr(chunk: bytes) -> None:
        errors[:] = errors[-data.CHUNK :] + chunk
        stderr(chunk)

    # An interactive program must show whether it flushes its output.
    pipes = _output_pipe(as_terminal=os.isatty(1) and not problem.interactive), os.pipe()
    with open(given.reader, "rb") if isinstance(given, Keyboard) else memory_file(given) as stdin:
        command = program.command(limits, hidden_by(problem))
        launcher.start(command, stdin.fileno(), pipes[0][1], pipes[1][1])
    for _, writer in pipes:
        os.close(writer)
    usage = _relay(launcher, {pipes[0][0]: stdout, pipes[1][0]: on_stderr})
    for reader, _ in pipes:
        os.close(reader)
    if problem.files.output and (file := open_output(launcher.scratch / problem.files.output)):
        with file:
            for chunk in iter(lambda: file.read(data.CHUNK), b""):
                stdout(chunk)
    found, message = (verdict.of_usage(usage, limits) or (Verdict.AC, verdict.ending(usage)))[:2]
    used = usage.cpu_seconds, usage.wall_seconds, usage.memory_mib
    finding = sanitizers.finding_in(bytes(errors))
    return Result("run", found, *used, message=message, finding=finding, signal=usage.signal)


def run_live(pool: Pool, plan: Plan, given: Data | None, stdout: Sink, stderr: Sink) -> Result:
    """With no input given, it reads the judge's own. AC means only that it ended well."""
    source = Keyboard() if given is None else given
    result = pool.call(lambda worker, _: _run(worker, plan, source, stdout, stderr), None)
    if result.signal and not result.finding and can_diagnose(plan.source):
        content = bytes(source.record) if isinstance(source, Keyboard) else source
        plain = replace(plan, problem=replace(plan.problem, judged_by=Comparison()))
        return replace(result, finding=finding_for(pool, plain, Case("run", content, b"")))
    return result
