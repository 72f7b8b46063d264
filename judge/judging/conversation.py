"""The pipes between a submission and an interactor, and the transcript of what passes."""

import os
import select
from collections.abc import Sequence
from contextlib import ExitStack
from io import FileIO

from judge.execution.client import Launcher
from judge.judging.transcript import Transcript

PIPE_BYTES = 1 << 16  # What a pipe holds on Linux.


def _pipe(stack: ExitStack) -> tuple[FileIO, FileIO]:
    reader, writer = os.pipe()
    return stack.enter_context(FileIO(reader, "r")), stack.enter_context(FileIO(writer, "w"))


class Channel:
    """One direction of the conversation, from a speaker to a listener.

    Without a transcript it is a single pipe. With one it is two, and the judge relays between:

        speaker_end -> relay_in    (the judge)    relay_out -> listener_end
    """

    def __init__(self, stack: ExitStack, mark: bytes, transcript: Transcript | None) -> None:
        self.mark = mark  # Starts this speaker's lines in the transcript.
        self.transcript = transcript
        self.unsent = b""
        self.has_listener = True
        self.relay_in, self.speaker_end = _pipe(stack)
        if transcript is None:
            self.listener_end = self.relay_in
            self.relay_out = self.speaker_end
        else:
            self.listener_end, self.relay_out = _pipe(stack)
            os.set_blocking(self.relay_out.fileno(), False)

    def waits_for(self) -> tuple[FileIO, int] | None:
        """The file and the event that `relay` needs next, if it has anything to do."""
        if self.unsent and self.has_listener:
            return self.relay_out, select.POLLOUT
        must_read = self.transcript is not None or not self.has_listener
        if must_read and not self.relay_in.closed:
            return self.relay_in, select.POLLIN
        return None

    def is_closed(self) -> bool:
        """Has the speaker closed its end?"""
        if self.relay_in.closed:
            return True
        poll = select.poll()
        poll.register(self.relay_in, select.POLLHUP)
        return bool(poll.poll(0))

    def relay(self) -> None:
        """Pass on what is ready, or drop it if the listener has ended."""
        if not (self.unsent and self.has_listener):
            self._receive()
        if self.unsent and self.has_listener:
            sent = self.relay_out.write(self.unsent) or 0
            self.unsent = self.unsent[sent:]

    def _receive(self) -> None:
        self.unsent = self.relay_in.read(PIPE_BYTES) or b""
        if not self.unsent:
            self.relay_in.close()
            self.relay_out.close()
        elif self.transcript is not None:
            self.transcript.add(self.mark, self.unsent)


def relay_until_one_ends(running: Sequence[Launcher], channels: Sequence[Channel]) -> Launcher:
    """The launcher whose program has ended; the earlier in `running` if both have."""
    launchers = {launcher.fileno(): launcher for launcher in running}
    while True:
        poll = select.poll()
        waiting = {}
        for channel in channels:
            if awaited := channel.waits_for():
                file, event = awaited
                waiting[file.fileno()] = channel
                poll.register(file, event)
        for descriptor in launchers:
            poll.register(descriptor, select.POLLIN)
        ready = dict(poll.poll())
        for descriptor, channel in waiting.items():
            if descriptor in ready:
                channel.relay()
        for descriptor, launcher in launchers.items():
            if descriptor in ready:
                return launcher
