"""Confinement: what a launcher prepares once, and the few steps left for each child."""

import ctypes
import os
import resource

from . import kernel, landlock, seccomp
from .kernel import call, prctl
from .memory_files import SHARED_MEMORY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .kernel import Step

CLONE_NEWNS = 0x20000
CLONE_NEWUSER = 0x10000000
MS_PRIVATE_RECURSIVE = 0x44000
CAP_DAC_OVERRIDE = 1
AMBIENT_RAISE = 2
NO_SETUID_FIXUP = 4
CAPABILITIES_V3 = 0x20080522


def limit(kind: int, value: int, may_raise: bool = False) -> "Step":
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    return resource.setrlimit, (kind, (value, hard if may_raise else value))


def capset(masks: "Sequence[int]") -> "Step":
    """Set the effective, permitted and inheritable capabilities."""
    return kernel.step(
        "capset", (ctypes.c_uint32 * 2)(CAPABILITIES_V3), (ctypes.c_uint32 * 6)(*masks)
    )


def own_shared_memory() -> None:
    """Mount a private /dev/shm, where Python's multiprocessing keeps its locks."""
    uid = os.geteuid()
    gid = os.getegid()
    call("unshare", CLONE_NEWNS | (CLONE_NEWUSER if uid else 0))
    if uid:
        maps = ["deny", "{0} {0} 1".format(uid), "{0} {0} 1".format(gid)]
        for name, text in zip(("setgroups", "uid_map", "gid_map"), maps):
            with open("/proc/self/" + name, "wb", 0) as file:
                file.write(text.encode())
    call("mount", None, b"/", None, MS_PRIVATE_RECURSIVE, None)
    call("mount", b"none", SHARED_MEMORY.encode(), b"tmpfs", 0, None)


def keep_file_access() -> None:
    """Let a child of root take another user id and still reach, say, a Python under /root."""
    masks = (ctypes.c_uint32 * 6)()
    call("capget", (ctypes.c_uint32 * 2)(CAPABILITIES_V3), masks)
    masks[2] |= 1 << CAP_DAC_OVERRIDE
    kernel.take([capset(list(masks))])
    prctl(kernel.PR_SET_SECUREBITS, NO_SETUID_FIXUP)
    prctl(kernel.PR_CAP_AMBIENT, AMBIENT_RAISE, CAP_DAC_OVERRIDE)
    os.setgroups([])


def become(uid: int) -> "list[Step]":
    return [(os.setresgid, (uid, uid, uid)), (os.setresuid, (uid, uid, uid))]


def spare_user() -> int:
    """An id for root's children, since the kernel sets root no process limit; 0 if none works."""
    for uid in (1 << 30) + os.getpid(), 65534:

        def attempt(uid: int = uid) -> None:
            keep_file_access()
            kernel.take(become(uid))

        if kernel.works(attempt):
            keep_file_access()
            return uid
    return 0


class Sandbox:
    def __init__(self, scratch: str, building: bool, may_cover_shm: bool) -> None:
        self.scratch = scratch
        self.descriptors = []  # type: list[int]
        self.abi = landlock.abi()
        root = os.geteuid() == 0
        shm = may_cover_shm and kernel.works(own_shared_memory)
        if shm:
            own_shared_memory()
        self.uid = spare_user() if root else 0
        self.tasks = (1024 if building else 128) + 2 * (os.cpu_count() or 1)
        if not (self.uid if root else shm):  # The user's other processes count too.
            with open("/proc/loadavg", "rb") as file:
                self.tasks += int(file.read().split()[3].split(b"/")[1])
        prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        filtered = seccomp.install(building, self.abi)
        self.protections = {
            "files": self.abi > 0 and filtered,
            "network": filtered,
            "environment": self.abi > 0,
            "signals": self.abi >= landlock.ABI_SIGNALS or self.uid > 0,
            "processes": self.uid > 0 or not root,
            "shared memory": shm,
        }

    def entry(self, access: "tuple[tuple[str, ...], ...]", may_write: bool) -> "list[Step]":
        """What a child does to be confined to lists of listable, readable and writable paths."""
        steps = become(self.uid) if self.uid else []
        steps.append(capset([1 << CAP_DAC_OVERRIDE if self.uid else 0] * 3))
        steps.append(limit(resource.RLIMIT_NPROC, self.tasks))
        if self.abi:
            while self.descriptors:
                os.close(self.descriptors.pop())
            listable, readable, writable = map(list, access)
            (writable if may_write else readable).append(self.scratch)
            writable += [SHARED_MEMORY] if self.protections["shared memory"] else []
            self.descriptors = landlock.ruleset(self.abi, (listable, readable, writable))
            steps.append(landlock.entry(self.descriptors[0]))
        return steps
