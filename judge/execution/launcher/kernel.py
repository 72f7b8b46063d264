"""Calls into the C library, with failures raised as OSError."""

import ctypes
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Step = tuple[Callable[..., Any], tuple[Any, ...]]

LINUX = sys.platform == "linux"
PR_SET_PDEATHSIG = 1
PR_SET_SECUREBITS = 28
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
PR_CAP_AMBIENT = 47

libc = ctypes.CDLL(None, use_errno=True)
holding_the_gil = getattr(ctypes, "PyDLL", ctypes.CDLL)(None, use_errno=True)


def step(name: str, *args: object) -> "Step":
    """A call that is ready to be made. It fails by returning a negative number."""
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    return getattr(libc, name), tuple(words)


def take(steps: "Sequence[Step]") -> int:
    """Make the calls. It does little, since a child copies every page that Python touches."""
    for function, args in steps:
        result = function(*args) or 0
        if result < 0:
            number = ctypes.get_errno()
            raise OSError(number, function.__name__ + ": " + os.strerror(number))
    return int(result)


def call(name: str, *args: object) -> int:
    return take([step(name, *args)])


def prctl(option: int, first: int, second: int = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def pack(value: int, size: int) -> bytes:
    return value.to_bytes(size, sys.byteorder)


def affinity(cores: "Sequence[int]") -> "Step":
    mask = sum(1 << core for core in cores).to_bytes(max(cores) // 64 * 8 + 8, "little")
    return step("sched_setaffinity", 0, len(mask), mask)


def fork_to_exec() -> int:
    """A fork that skips Python's at-fork handlers. One thread that will exec needs none of them."""
    pid = int(holding_the_gil.fork())
    if pid < 0:
        raise OSError(ctypes.get_errno(), "fork: " + os.strerror(ctypes.get_errno()))
    return pid


def works(change: "Callable[[], object]") -> bool:
    """Try, in a child, a change that cannot be undone if it half succeeds."""
    pid = os.fork()
    if pid == 0:
        try:
            change()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0
