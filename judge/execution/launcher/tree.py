"""The launcher's descendants: measuring and ending them. Orphans are reparented to it."""

import _signal  # type: ignore[import-not-found]
import os
import sys

TICKS, PAGE = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")


def read(*parts: object) -> bytes:
    """A file of /proc, or nothing if its process has gone."""
    try:
        with open("/proc/" + "/".join(map(str, parts)), "rb", 0) as file:
            return file.read()
    except OSError:
        return b""


def numbered(folder: str) -> "list[int]":
    try:
        return [int(name) for name in os.listdir(folder) if name.isdigit()]
    except OSError:
        return []


def threads(pid: int) -> "list[int]":
    return numbered("/proc/" + str(pid) + "/task")


def stat(*parts: object) -> "list[bytes]":
    """The fields after the name: state, parent, and so on."""
    return read(*parts, "stat").rpartition(b")")[2].split()


def descendants() -> "list[int]":
    others = [] if LISTS_CHILDREN else [(pid, stat(pid)[1:2]) for pid in numbered("/proc")]
    found = [os.getpid()]
    for pid in found:
        found += [other for other, parent in others if parent == [str(pid).encode()]]
        for tid in threads(pid):
            found += map(int, read(pid, "task", tid, "children").split())
    return found[1:]


def resident(pid: int, shares: bool) -> int:
    """Resident bytes; with `shares`, a page that processes share is split between them."""
    rollup = read(pid, "smaps_rollup").partition(b"\nPss:")[2] if shares else b""
    if rollup:
        return int(rollup.split()[0]) * 1024
    # A main thread that has ended reports nothing, though its other threads run on.
    statms = (read(pid, "task", tid, "statm").split() for tid in threads(pid))
    return next((int(statm[1]) * PAGE for statm in statms if statm and statm[1] != b"0"), 0)


class Tree:
    """One program and all that it starts."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.status = None  # type: int | None
        self.reaped_cpu = self.cpu = self.system_cpu = 0.0
        self.peak = self.last_total = 0
        self.waits = {}  # type: dict[int, float]

    def reap(self) -> bool:
        """Collect those that have ended; True if any are left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if pid == 0:
                return True
            self.reaped_cpu += usage.ru_utime + usage.ru_stime
            self.system_cpu += usage.ru_stime
            self.cpu = max(self.cpu, self.reaped_cpu)
            self.peak = max(self.peak, usage.ru_maxrss * MAXRSS_UNIT)
            if pid == self.pid:
                signalled = os.WIFSIGNALED(status)
                self.status = -os.WTERMSIG(status) if signalled else os.WEXITSTATUS(status)

    def sample(self, elapsed: float) -> None:
        """Update the figures from the living, `elapsed` seconds after the last sample."""
        pids, ticks = descendants(), 0
        for pid in pids:
            fields = stat(pid)
            ticks += sum(map(int, fields[11:15]))
            if fields[:1] == [b"D"]:  # Waiting for a disk.
                self.waits[0] = self.waits.get(0, 0) + elapsed
            for tid in threads(pid):
                for nanoseconds in read(pid, "task", tid, "schedstat").split()[1:2]:
                    self.waits[tid] = int(nanoseconds) / 1e9
        self.cpu = max(self.cpu, self.reaped_cpu + ticks / TICKS)
        sizes = [resident(pid, False) for pid in pids]
        total = sum(sizes)
        if len(pids) > 1 and total > self.peak:
            total = sum(resident(pid, True) for pid in pids)
        # A sum must be seen twice: between vfork and exec, two processes report one memory.
        self.peak = max(self.peak, min(total, self.last_total), *sizes)
        self.last_total = total

    def kill(self) -> None:
        for pid in [-self.pid, *([self.pid] if self.status is None else []), *descendants()]:
            try:
                os.kill(pid, _signal.SIGKILL)
            except OSError:
                continue
