"""Run a submission and an interactor together, each reading what the other writes.

The judge holds the submission's output open until it has dealt with the submission's end. So an
interactor that rejects before then has not merely run out of input, and has really failed first.
"""

import os
import select
import selectors
from contextlib import ExitStack
from dataclasses import replace
from io import FileIO

from judge.core import verdict
from judge.core.errors import JudgeError
from judge.core.model import Verdict
from judge.core.problem import Interactor
from judge.core.verdict import Ruling
from judge.execution.client import Launcher
from judge.execution.memory import memory_file
from judge.execution.pool import Worker
from judge.judging.checkers import run_checker
from judge.judging.checkers.conventions import styles
from judge.judging.job import Outcome, Pass
from judge.languages.invoke import Invocation, lay_files, open_output, without_build_paths
from judge.languages.program import Program

TRANSCRIPT_BYTES = 1 << 16
PIPE_BYTES = 1 << 16
EXIT_SECONDS = 1  # From closing its output to having exited, for an interactor.


class Line:
    """One direction of the conversation: a pipe, or two pipes and a relay that keeps a record."""

    def __init__(self, stack: ExitStack, mark: bytes, record: bytearray | None) -> None:
        def pipe() -> tuple[FileIO, FileIO]:
            reader, writer = os.pipe()
            ends = FileIO(reader, "r"), FileIO(writer, "w")
            return stack.enter_context(ends[0]), stack.enter_context(ends[1])

        self.mark, self.record, self.held = mark, record, b""
        self.tap, self.inlet = pipe()
        self.outlet, self.feed = (self.tap, self.inlet) if record is None else pipe()
        if record is not None:
            os.set_blocking(self.feed.fileno(), False)
        self.listened = True

    def waits_for(self) -> tuple[FileIO, int] | None:
        if self.held and self.listened:
            return self.feed, selectors.EVENT_WRITE
        relayed = self.record is not None or not self.listened
        return (self.tap, selectors.EVENT_READ) if relayed and not self.tap.closed else None

    def is_closed(self) -> bool:
        """Has the speaker closed its end?"""
        if self.tap.closed:
            return True
        poll = select.poll()
        poll.register(self.tap, select.POLLHUP)
        return bool(poll.poll(0))

    def move(self) -> None:
        """Pass on what is ready, or drop it if the listener has ended."""
        if self.held and self.listened:
            self.held = self.held[self.feed.write(self.held) or 0 :]
            return
        self.held = self.tap.read(PIPE_BYTES) or b""
        if not self.held:
            self.tap.close()
            self.feed.close()
        if self.record is not None and len(self.record) < TRANSCRIPT_BYTES:
            for text in self.held.splitlines(keepends=True):
                speaker = self.record.rpartition(b"\n")[2][:1]
                if speaker != self.mark:
                    self.record += b"\n" * len(speaker) + self.mark
                self.record += text


def _next_to_end(running: list[Launcher], lines: list[Line]) -> Launcher:
    while True:
        with selectors.PollSelector() as selector:
            for line in lines:
                if wish := line.waits_for():
                    selector.register(*wish, line)
            for launcher in running:
                selector.register(launcher, selectors.EVENT_READ, launcher)
            ready = [key.data for key, _ in selector.select()]
        for line in lines:
            if line in ready:
                line.move()
        for launcher in running:
            if launcher in ready:
                return launcher


def _has_ended(launcher: Launcher, within_seconds: float) -> bool:
    with selectors.PollSelector() as selector:
        selector.register(launcher, selectors.EVENT_READ)
        return bool(selector.select(within_seconds))


def judge_interaction(worker: Worker, run: Pass, interactor: Interactor[Program]) -> Outcome:
    own, case, limits, record = run.how, run.job.case, run.limits, run.job.rules.transcript
    player, partner = worker.launcher(), worker.launcher("partner")
    seconds = interactor.limits.cpu_seconds + limits.wall_seconds
    patience = replace(interactor.limits, cpu_seconds=seconds, fixed_wall_seconds=seconds + 1)
    other, transcript = Invocation(interactor.program, patience), bytearray()
    style = "testlib" if interactor.checkers else styles(other.program)[0]
    if style == "cms":
        raise JudgeError("an interactor cannot follow the CMS convention; use kattis or testlib")
    lay_files(partner.scratch, other.program)
    lay_files(player.scratch, own.program, case.files)
    args = run_checker.write_checker_files(partner.scratch, case, style, interactive=True)
    with ExitStack() as stack:
        said, heard = (Line(stack, mark, transcript if record else None) for mark in (b">", b"<"))
        command = other.command(args)._replace(piped=True, partner=player.pid)
        partner.start(command, said.outlet.fileno(), heard.inlet.fileno())
        command = own.command(case.args)._replace(partner=partner.pid)
        player.start(command, heard.outlet.fileno(), said.inlet.fileno())
        heard.inlet.close()
        first = _next_to_end([partner, player], [said, heard])
        if first is player:
            usage = player.finish()
            heard.listened = False
            if not verdict.of_usage(usage, limits):
                said.inlet.close()
                _next_to_end([partner], [said, heard])
            elif heard.is_closed() and _has_ended(partner, EXIT_SECONDS):
                first = partner  # The submission failed on reading past the interactor's last word.
            else:
                partner.cancel()
        theirs = run_checker.ruling("interactor", other, style, partner.finish(), partner.scratch)
        if heard.listened:
            said.listened = False
            if theirs[0] != Verdict.AC:
                player.cancel()
            _next_to_end([player], [said, heard])
            usage = player.finish()
    ruling = verdict.of_interaction(
        theirs, verdict.of_usage(usage, limits), interactor_first=first is partner
    )
    if ruling.verdict == Verdict.AC and interactor.checkers:
        with open_output(partner.scratch / run_checker.LOG) or memory_file() as log:
            checked = run_checker.check(worker, interactor.checkers, interactor.limits, case, log)
        is_plain = checked == Ruling(Verdict.AC, checked.message)
        ruling = ruling._replace(message=checked.message) if is_plain else checked
    usage = without_build_paths(usage, own.program)
    return Outcome(usage, ruling, player.scratch, transcript=bytes(transcript))
