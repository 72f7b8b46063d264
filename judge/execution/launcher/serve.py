"""The launcher's life: set up, run what the judge asks, and clean up when the judge has gone."""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import resource
import sys

from . import kernel, scratch, wire
from .sandbox import Sandbox, limit
from .supervise import supervise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CANNOT_START = 127
OWN_DESCRIPTORS = 64  # The launcher never holds one above this.


class Forked(BaseException):
    """Carries a warm child out of the launcher's frames, with its script's arguments."""


def take_signals() -> int:
    """A descriptor that stirs on SIGCHLD. Handlers, unlike SIG_IGN, are undone by exec."""
    wakeup, writer = os.pipe()
    os.set_blocking(writer, False)
    _signal.set_wakeup_fd(writer)
    for number in _signal.SIGCHLD, _signal.SIGPIPE, _signal.SIGXFSZ, _signal.SIGINT:
        _signal.signal(number, lambda *_: None)
    for number in _signal.SIGTERM, _signal.SIGHUP:
        _signal.signal(number, lambda *_: sys.exit(1))
    _signal.signal(_signal.SIGQUIT, _signal.SIG_DFL)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
    return wakeup


class Server:
    def __init__(self, channel: "_socket.socket", setup: "dict[str, Any]") -> None:
        self.channel, self.warm = channel, bool(setup["script"])
        self.sandbox = None
        limit(resource.RLIMIT_CORE, 0)
        os.umask(0o022)
        os.chdir(setup["scratch"])
        if kernel.LINUX:
            kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
            if setup["confine"]:
                self.sandbox = Sandbox(setup["scratch"], setup["building"], setup["cover_shm"])
        self.wakeup = take_signals()
        self.errors, self.error_writer = os.pipe()
        os.set_blocking(self.errors, False)

    def start(self, request: "dict[str, Any]", fds: "list[int]", ruleset: "int | None") -> None:
        """In the child: become the program."""
        try:
            os.setpgid(0, 0)
            for number, fd in enumerate(fds):
                os.dup2(fd, number)
            limit(resource.RLIMIT_STACK, request["stack"])
            limit(resource.RLIMIT_FSIZE, request["output"] + 1)
            limit(resource.RLIMIT_CPU, int(request["cpu"]) + 2)  # In case the launcher dies.
            if self.sandbox:
                self.sandbox.enter(ruleset)
            if kernel.LINUX:
                kernel.prctl(kernel.PR_SET_PDEATHSIG, _signal.SIGKILL)
            if not self.warm:
                os.execve(request["argv"][0], request["argv"], request["env"])
            self.channel.close()
            os.closerange(3, OWN_DESCRIPTORS)
        except BaseException as error:
            os.write(self.error_writer, str(error).encode(errors="replace"))
            os._exit(CANNOT_START)
        raise Forked(*request["argv"])

    def run(self, request: "dict[str, Any]", fds: "list[int]") -> "tuple[Any, ...] | str":
        """The fields of a Usage, or why the program could not be started."""
        ruleset = self.sandbox.prepare(request["access"]) if self.sandbox else None
        stderr, writer = os.pipe()
        for fd in fds:
            os.set_inheritable(fd, False)
        pid = os.fork()
        if pid == 0:
            self.start(request, [*fds, fds[1] if request["merge"] else writer], ruleset)
        os.close(writer)
        usage = supervise(pid, request, fds[1], stderr, self.wakeup, self.channel.fileno())
        for fd in (stderr, *fds):
            os.close(fd)
        try:
            return os.read(self.errors, 4096).decode() if usage[0] == CANNOT_START else usage
        except BlockingIOError:
            return usage

    def serve(self) -> None:
        wire.send(self.channel, self.sandbox.holds if self.sandbox else {})
        while True:
            request, fds = wire.receive(self.channel)
            if request:  # None cancels a run, and has done so by now.
                wire.send(self.channel, self.run(request, fds))


def main() -> None:
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, os.dup(int(sys.argv[1])))
    os.close(int(sys.argv[1]))
    setup, launcher = wire.receive(channel)[0], os.getpid()
    os.mkdir(setup["scratch"], 0o700)
    try:
        server = Server(channel, setup)
        if setup["script"]:
            from .warm import Script

            script = Script(setup["script"])
            script.freeze()
        server.serve()
    except Forked as forked:
        args = list(forked.args)
    except (EOFError, ConnectionError):
        args = None
    finally:
        if os.getpid() == launcher:
            os.chdir("/")
            scratch.clear(setup["scratch"])
            os.rmdir(setup["scratch"])
    if args is None:
        os._exit(0)
    script.run(args)
