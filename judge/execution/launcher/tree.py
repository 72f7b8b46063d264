"""The launcher's descendants: measuring and ending them. Orphans are reparented to it."""

import _signal  # type: ignore[import-not-found]
import os
import sys

from .scratch import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .memory_files import MemoryFiles

TICKS = os.sysconf("SC_CLK_TCK")
PAGE = os.sysconf("SC_PAGE_SIZE")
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
    return [int(name) for name in listing(folder) if name.isdigit()]


def threads(pid: int) -> "list[int]":
    return numbered("/proc/" + str(pid) + "/task")


def stat(*parts: object) -> "list[bytes]":
    """The fields after the name: state, parent, and so on."""
    return read(*parts, "stat").rpartition(b")")[2].split()


def descendants(root: int) -> "list[int]":
    others = [] if LISTS_CHILDREN else [(pid, stat(pid)[1:2]) for pid in numbered("/proc")]
    found = [root]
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


def status_bytes(pid: int, label: bytes) -> int:
    return int((read(pid, "status").partition(label)[2] or b"0").split()[0]) * 1024


def mapped_files(pid: int) -> int:
    """The resident bytes that belong to files in memory."""
    return status_bytes(pid, b"RssShmem:")


def times(pids: "list[int]") -> "list[tuple[int, float, float]]":
    """Each thread, with the seconds that it has run and that it has waited for a core."""
    rows = [
        (tid, read(pid, "task", tid, "schedstat").split()) for pid in pids for tid in threads(pid)
    ]
    return [(tid, int(row[0]) / 1e9, int(row[1]) / 1e9) for tid, row in rows if row]


class Tree:
    """One program and all that it starts. `partner` is the launcher that it talks to, or 0.

    A process keeps the peak of the one that it was forked from. `inherited` is at least that, where
    it could pass for the program's own and break a small limit; otherwise it is 0.
    """

    def __init__(self, pid: int, files: "MemoryFiles", partner: int, inherited: int) -> None:
        self.pid = pid
        self.files = files
        self.partner = partner
        self.inherited = inherited
        self.beside_files = 0  # The resident bytes at the last sample, without mapped files.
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
            peak = usage.ru_maxrss * MAXRSS_UNIT
            if peak <= self.inherited:  # Its own peak is hidden, but each page took a fault.
                peak = min(peak, usage.ru_minflt * PAGE)
            self.peak = max(self.peak, peak)
            if pid == self.pid:
                signalled = os.WIFSIGNALED(status)
                self.status = -os.WTERMSIG(status) if signalled else os.WEXITSTATUS(status)

    def sample(self, elapsed: float) -> None:
        """Update the figures from the living, `elapsed` seconds after the last sample."""
        pids = descendants(os.getpid())
        ticks = 0
        for pid in pids:
            fields = stat(pid)
            ticks += sum(map(int, fields[11:15]))
            if fields[:1] == [b"D"]:  # Waiting for a disk.
                self.waits[0] = self.waits.get(0, 0) + elapsed
        self.waits.update((tid, waited) for tid, _, waited in times(pids))
        if self.partner:  # While the other side works, or waits for a core, this one must wait.
            theirs = times(descendants(self.partner))
            self.waits.update((tid, ran + waited) for tid, ran, waited in theirs)
        self.cpu = max(self.cpu, self.reaped_cpu + ticks / TICKS)
        sizes = [resident(pid, False) for pid in pids]
        total = sum(sizes)
        if len(pids) > 1 and total > self.peak:
            total = sum(resident(pid, True) for pid in pids)
        in_files = self.files.size(pids)
        self.beside_files = max(0, total - sum(map(mapped_files, pids))) if in_files else total
        total = max(total, self.beside_files + in_files)
        # A sum must be seen twice: between vfork and exec, two processes report one memory.
        own_sizes = [size for size in sizes if size > self.inherited]
        self.peak = max([self.peak, min(total, self.last_total)] + own_sizes)
        self.last_total = total

    def is_mostly_stack(self) -> bool:
        return 2 * status_bytes(self.pid, b"VmStk:") > self.peak

    def count_files_left(self) -> None:
        """Count the files that were written since the last sample, which would be missed."""
        in_files = self.files.size([])
        if in_files:
            self.peak = max(self.peak, self.beside_files + in_files)

    def kill(self) -> None:
        own = [self.pid] if self.status is None else []
        for pid in [-self.pid, *own, *descendants(os.getpid())]:
            try:
                os.kill(pid, _signal.SIGKILL)
            except OSError:
                continue
