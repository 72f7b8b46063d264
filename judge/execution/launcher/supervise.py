"""Watch one running program until it ends or passes a limit."""

import os
import select
import time

from .tree import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAMPLE_SECONDS = 0.01  # A program that ends sooner is never sampled.
STDERR_TAIL = 4096
MUCH_MEMORY = 64 << 20
PATIENCE = 10  # Time spent waiting for a core is forgiven, up to this many wall limits.


def readable(fds: "list[int]", seconds: float) -> "dict[int, int]":
    """Not `select.select`: in older Pythons, a signal at its deadline makes it report every fd."""
    poll = select.poll()
    for fd in fds:
        poll.register(fd, select.POLLIN)
    return dict(poll.poll(int(seconds * 1000) + 1 if seconds > 0 else 0))


def passed_limit(tree: Tree, wall: float, stdout: int, request: "dict[str, Any]") -> str:
    if tree.cpu > request["cpu"]:
        return "cpu"
    if tree.peak > request["memory"]:
        return "memory"
    if os.fstat(stdout).st_size > request["output"]:
        return "output"
    if max(wall - sum(tree.waits.values()), wall / PATIENCE) > request["wall"]:
        return "wall"
    return ""


def supervise(
    pid: int, request: "dict[str, Any]", stdout: int, stderr: int, wakeup: int, channel: int
) -> "tuple[Any, ...]":
    """The fields of a Usage. `wakeup` is written to on SIGCHLD; `channel` stirs to cancel."""
    tree, tail, stopped = Tree(pid), b"", ""
    start = sampled = now = time.monotonic()
    watched = [stderr, wakeup, channel]
    try:
        while tree.status is None and not stopped:
            ready = readable(watched, sampled + SAMPLE_SECONDS - now)
            if stderr in ready:
                tail = (tail + os.read(stderr, 1 << 16))[-STDERR_TAIL:]
            if wakeup in ready:
                os.read(wakeup, 256)
                tree.reap()
            now = time.monotonic()
            if tree.status is None and channel in ready:
                stopped = "cancel"
            elif tree.status is None and now >= sampled + SAMPLE_SECONDS:
                tree.sample(now - sampled)
                stopped = passed_limit(tree, now - start, stdout, request)
                sampled = now = time.monotonic()
    finally:
        while tree.reap():
            tree.kill()
            if readable([wakeup], SAMPLE_SECONDS):
                os.read(wakeup, 256)
    if readable([stderr], 0):
        tail = (tail + os.read(stderr, 1 << 20))[-STDERR_TAIL:]
    wall, size = now - start, os.fstat(stdout).st_size
    # On a virtual machine, the first touch of a page can cost many times its usual price.
    paging = tree.peak > MUCH_MEMORY and tree.system_cpu > tree.cpu / 2
    starved = paging or not tree.waits or sum(tree.waits.values()) > request["wall"]
    return tree.status, tree.cpu, wall, tree.peak / (1 << 20), size, tail, stopped, starved
