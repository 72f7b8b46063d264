"""Watch one running program until it ends or passes a limit."""

import os
import select
import time

from .tree import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAMPLE_SECONDS = 0.01  # A program that ends sooner is never sampled.
STDERR_HEAD = 2048
STDERR_TAIL = 32768
MUCH_MEMORY = 64 << 20
PATIENCE = 10  # Time spent waiting for a core is forgiven, up to this many wall limits.


def readable(fds: "list[int]", seconds: float) -> "dict[int, int]":
    """Not `select.select`: in older Pythons, a signal at its deadline makes it report every fd."""
    poll = select.poll()
    for fd in fds:
        poll.register(fd, select.POLLIN)
    return dict(poll.poll(int(seconds * 1000) + 1 if seconds > 0 else 0))


class Stderr:
    """The start, the end and the size of what a program writes to this pipe."""

    def __init__(self, fd: int) -> None:
        self.fd = fd
        self.head = b""
        self.tail = b""
        self.size = 0

    def read(self, most: int) -> None:
        part = os.read(self.fd, most)
        self.head += part[: STDERR_HEAD - len(self.head)]
        self.tail = (self.tail + part)[-STDERR_TAIL:]
        self.size += len(part)

    def text(self) -> bytes:
        unseen = self.size - len(self.tail)
        return self.head[:unseen] + (b"\n...\n" if unseen > len(self.head) else b"") + self.tail


def output_size(stdout: int, errors: Stderr, request: "dict[str, Any]") -> int:
    return os.fstat(stdout).st_size + (errors.size if request["stderr_is_output"] else 0)


def passed_limit(tree: Tree, wall: float, output: int, request: "dict[str, Any]") -> str:
    if tree.cpu > request["cpu"]:
        return "cpu"
    if tree.peak > request["memory"]:
        return "stack" if tree.is_mostly_stack() else "memory"
    if output > request["output"]:
        return "output"
    if max(wall - sum(tree.waits.values()), wall / PATIENCE) > request["wall"]:
        return "wall"
    return ""


def supervise(
    tree: Tree, request: "dict[str, Any]", stdout: int, stderr: int, wakeup: int, channel: int
) -> "tuple[Any, ...]":
    """The fields of a Usage. `wakeup` is written to on SIGCHLD. Input on `channel` cancels."""
    errors = Stderr(stderr)
    stopped = ""
    start = sampled = now = time.monotonic()
    watched = [stderr, wakeup, channel]
    try:
        while tree.status is None and not stopped:
            ready = readable(watched, sampled + SAMPLE_SECONDS - now)
            if stderr in ready:
                errors.read(1 << 16)
            if wakeup in ready:
                os.read(wakeup, 256)
                tree.reap()
            now = time.monotonic()
            if tree.status is None and channel in ready:
                stopped = "cancel"
            elif tree.status is None and now >= sampled + SAMPLE_SECONDS:
                tree.sample(now - sampled)
                stopped = passed_limit(
                    tree, now - start, output_size(stdout, errors, request), request
                )
                sampled = now = time.monotonic()
    finally:
        while tree.reap():
            tree.kill()
            if readable([wakeup], SAMPLE_SECONDS):
                os.read(wakeup, 256)
    if readable([stderr], 0):
        errors.read(1 << 20)
    tree.count_files_left()
    wall = now - start
    size = output_size(stdout, errors, request)
    # On a virtual machine, the first touch of a page can cost many times its usual price.
    paging = tree.peak > MUCH_MEMORY and tree.system_cpu > tree.cpu / 2
    starved = paging or not tree.waits or sum(tree.waits.values()) > request["wall"]
    used = tree.cpu, wall, tree.peak / (1 << 20), size
    return (tree.status,) + used + (errors.text(), stopped, starved)
