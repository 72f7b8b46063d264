"""Files that are held in memory, and so count towards a program's use of it."""

import ctypes
import os

from . import kernel, scratch

SHARED_MEMORY = "/dev/shm"
TMPFS = 0x01021994
RAMFS = 0x858458F6


def is_in_memory(folder: str) -> bool:
    facts = (ctypes.c_ulong * 32)()
    return (
        kernel.LINUX
        and kernel.call("statfs", os.fsencode(folder), facts) == 0
        and facts[0] in (TMPFS, RAMFS)
    )


class MemoryFiles:
    """The files in the launcher's own /dev/shm, and in its scratch folder if on a tmpfs."""

    def __init__(self, folder: str, has_own_shm: bool) -> None:
        self.folder = folder if is_in_memory(folder) else ""
        self.has_own_shm = has_own_shm
        self.given = 0

    def start(self) -> None:
        """The files that the judge has laid out are not the program's."""
        self.given = self._in_folder([])

    def _in_folder(self, pids: "list[int]") -> int:
        if not self.folder:
            return 0
        found = [facts for _, facts in scratch.files(self.folder)]
        for folder in map("/proc/{}/fd/".format, pids):  # A removed file lives on while it is open.
            for number in scratch.listing(folder):
                try:
                    if os.readlink(folder + number).startswith(self.folder + "/"):
                        found.append(os.stat(folder + number))
                except OSError:
                    continue
        return sum({facts.st_ino: facts.st_blocks * 512 for facts in found}.values())

    def size(self, pids: "list[int]") -> int:
        size = max(0, self._in_folder(pids) - self.given)
        if self.has_own_shm:
            facts = os.statvfs(SHARED_MEMORY)
            size += (facts.f_blocks - facts.f_bfree) * facts.f_frsize
        return size

    def are_left_behind(self) -> bool:
        """The judge cannot reach this /dev/shm to empty it, and starts a new launcher."""
        return self.has_own_shm and bool(os.listdir(SHARED_MEMORY))
