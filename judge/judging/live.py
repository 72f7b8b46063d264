"""`judge run`: one confined run, with its streams passed on as they flow, and nothing compared."""

import os
import select
import threading
import tty
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from judge.core import data, verdict
from judge.core.model import MIB, Comparison, Data, Limits, Result, Usage, Verdict
from judge.core.problem import Case
from judge.core.verdict import Ruling
from judge.execution.client import Launcher
from judge.execution.memory import memory_file
from judge.execution.pool import Pool, Worker
from judge.judging import sanitizers
from judge.judging.diagnosis.findings import can_diagnose, finding_for
from judge.judging.plan import Plan, build_solution, hidden_by
from judge.languages.invoke import lay_files, open_output
from judge.languages.paths_in_messages import as_shown

Sink = Callable[[bytes], object]
STDIN = 0
STDOUT = 1
NO_WALL_LIMIT = 10.0**6  # It may be waiting for a person.
FILES_MIB = 1024  # Output is not judged, so this only keeps a runaway loop from filling the disk.
MAX_REPORT_BYTES = MIB
MAX_RECORDED_BYTES = 64 * MIB  # Standard input may be an endless pipe.


class Keyboard:
    """Passes the judge's own standard input on, and records it so that a crash can be repeated."""

    def __init__(self) -> None:
        self.record = bytearray()
        self.reader, writer = os.pipe()
        threading.Thread(target=self._copy, args=[writer], daemon=True).start()

    def _copy(self, writer: int) -> None:
        with suppress(OSError), open(writer, "wb") as pipe:
            while chunk := os.read(STDIN, data.CHUNK):
                room = MAX_RECORDED_BYTES - len(self.record)
                self.record += chunk[:room]
                pipe.write(chunk)
                pipe.flush()


class _Errors:
    """Passes standard error on. A sanitizer's report, which comes last, is held and shortened."""

    def __init__(self, sink: Sink, *, has_sanitizers: bool) -> None:
        self.sink = sink
        self.has_sanitizers = has_sanitizers
        self.last = bytearray()
        self.report = bytearray()

    def take(self, chunk: bytes) -> None:
        del self.last[: -data.CHUNK]
        self.last += chunk
        may_start_report = self.has_sanitizers and sanitizers.may_start_report(chunk)
        if not (self.report or may_start_report):
            self.sink(chunk)
            return
        self.report += chunk
        if not chunk or len(self.report) > MAX_REPORT_BYTES:
            self.sink(sanitizers.shortened(bytes(self.report)))
            self.report.clear()


def _read_chunk(fd: int) -> bytes:
    try:
        return os.read(fd, data.CHUNK)
    except OSError:  # A terminal reports its end as an error.
        return b""


def _relay(launcher: Launcher, sinks: dict[int, Sink]) -> Usage:
    """Pass what each descriptor gives to its sink, until they and the program have all ended."""
    usage = None
    while usage is None or sinks:
        watched = list(sinks)
        if usage is None:
            watched.append(launcher.fileno())
        ready, _, _ = select.select(watched, [], [])
        for fd in ready:
            if fd not in sinks:
                usage = launcher.finish()
                continue
            chunk = _read_chunk(fd)
            sinks[fd](chunk)  # An empty one tells the sink of the end.
            if not chunk:
                del sinks[fd]
    return usage


def _output_pipe(*, as_terminal: bool) -> tuple[int, int]:
    """On a terminal a C program prints each line at once, and not only when it ends."""
    if not as_terminal:
        return os.pipe()
    reader, writer = os.openpty()
    tty.setraw(writer)
    return reader, writer


def _open_input(given: Data | Keyboard) -> BinaryIO:
    if isinstance(given, Keyboard):
        return open(given.reader, "rb")
    return memory_file(given)


def _show_output_file(path: Path, stdout: Sink) -> None:
    if file := open_output(path):
        with file:
            while chunk := file.read(data.CHUNK):
                stdout(chunk)


def _result_of(usage: Usage, limits: Limits, errors: bytes) -> Result:
    ruling = verdict.of_usage(usage, limits) or Ruling(Verdict.AC, verdict.ending(usage))
    return Result(
        "run",
        ruling.verdict,
        cpu_seconds=usage.cpu_seconds,
        wall_seconds=usage.wall_seconds,
        memory_mib=usage.memory_mib,
        message=ruling.message,
        finding=sanitizers.finding_in(errors),
        signal=usage.signal,
    )


def _run(worker: Worker, plan: Plan, given: Data | Keyboard, stdout: Sink, stderr: Sink) -> Result:
    problem = plan.problem
    program = build_solution(worker, plan)
    limits = replace(
        problem.limits.for_language(program.language.id, program.tool),
        output_mib=FILES_MIB,
        counts_all_output=False,
        fixed_wall_seconds=NO_WALL_LIMIT if isinstance(given, Keyboard) else None,
    )
    input_files = []
    if problem.files.input and not isinstance(given, Keyboard):
        input_files.append((problem.files.input, given))
    launcher = worker.launcher()
    lay_files(launcher.scratch, program, input_files)
    errors = _Errors(stderr, has_sanitizers=plan.source.options.mode == "sanitized")
    # An interactive program must show whether it flushes its output.
    as_terminal = os.isatty(STDOUT) and not problem.interactive
    output_reader, output_writer = _output_pipe(as_terminal=as_terminal)
    error_reader, error_writer = os.pipe()
    with _open_input(given) as stdin:
        command = program.command(limits, hidden_by(problem))
        launcher.start(command, stdin.fileno(), output_writer, error_writer)
    os.close(output_writer)
    os.close(error_writer)
    usage = _relay(launcher, {output_reader: stdout, error_reader: errors.take})
    os.close(output_reader)
    os.close(error_reader)
    if problem.files.output:
        _show_output_file(launcher.scratch / problem.files.output, stdout)
    result = _result_of(usage, limits, bytes(errors.last))
    return replace(result, finding=as_shown(result.finding, *program.copied_from))


def run_live(pool: Pool, plan: Plan, given: Data | None, stdout: Sink, stderr: Sink) -> Result:
    """Run a program on the input, or else the judge's own. AC means only that it ended well."""
    source = Keyboard() if given is None else given
    result = pool.call(lambda worker, _: _run(worker, plan, source, stdout, stderr), None)
    if not result.signal or result.finding or not can_diagnose(plan.source):
        return result
    content = bytes(source.record) if isinstance(source, Keyboard) else source
    without_checker = replace(plan, problem=replace(plan.problem, judged_by=Comparison()))
    finding = finding_for(pool, without_checker, Case("run", content, b""))
    return replace(result, finding=finding)
