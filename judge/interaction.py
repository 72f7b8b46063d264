"""Run a submission and an interactor together, each reading what the other writes.

The judge keeps every end of the pipes open until it has heard that a side ended. Neither can then
notice the other's end before the judge does, so "who failed first" has an exact answer.
"""

import os
import selectors
from contextlib import ExitStack
from io import FileIO

from judge import checkers, data, verdict
from judge.execution.client import Launcher
from judge.execution.pool import Worker
from judge.invoke import Invocation, tidied
from judge.model import Case, Limits, Usage, Verdict
from judge.verdict import Ruling

TRANSCRIPT_BYTES = 1 << 16
PIPE_BYTES = 1 << 16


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


def interact(
    worker: Worker, own: Invocation, other: Invocation, case: Case, limits: Limits, record: bool
) -> tuple[Usage, Ruling, bytes]:
    """The submission's usage, the verdict under `limits`, and the transcript if recorded."""
    player, partner = worker.launcher(), worker.launcher("partner")
    style, transcript = checkers.styles(other.program)[0], bytearray()
    args = checkers.lay_out(partner.scratch, case, style, interactive=True)
    for name, content in case.files:
        data.write(content, player.scratch / name)
    commands = {
        partner: other.program.command(other.limits, args=args),
        player: own.program.command(own.limits, own.hidden, case.args),
    }
    usages: dict[Launcher, Usage] = {}
    with ExitStack() as stack:
        said, heard = (Line(stack, m, transcript if record else None) for m in (b">", b"<"))
        ends = {player: (heard, said), partner: (said, heard)}
        for launcher, command in commands.items():
            launcher.start(
                command, ends[launcher][0].outlet.fileno(), ends[launcher][1].inlet.fileno()
            )
        while running := [launcher for launcher in commands if launcher not in usages]:
            ended = _next_to_end(running, [said, heard])
            usages[ended] = ended.finish()
            ends[ended][0].listened = False
            ends[ended][1].inlet.close()
            if ended is partner:
                theirs = checkers.ruling("interactor", other, style, usages[ended], partner.scratch)
                if theirs[0] != Verdict.AC:
                    player.cancel()
            elif verdict.of_usage(usages[ended], limits):
                partner.cancel()
    usage = tidied(usages[player], own.program)
    first = next(iter(usages)) is partner
    ruling = verdict.of_interaction(theirs, first, verdict.of_usage(usage, limits))
    return usage, ruling, bytes(transcript)
