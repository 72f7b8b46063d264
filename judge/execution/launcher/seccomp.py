"""The system calls that Landlock does not govern, refused through libseccomp."""

import ctypes
import errno
import os

from .landlock import ABI_TRUNCATE, ABI_UNIX_SOCKETS

ALLOW = 0x7FFF0000
FAIL = 0x00050000
NOT_EQUAL = 1
EQUAL = 4
MASKED_EQUAL = 7
AF_UNIX = 1
SOCK_DGRAM = 2
O_ACCMODE = 3
CLONE_NEWUSER = 0x10000000
FS_IOC_SETFLAGS = 0x40086602
FS_IOC_FSSETXATTR = 0x401C5820

# Changes to a file's mode, owner, times or attributes. Compilers make them, so in a build they
# seem to succeed, and do nothing.
METADATA = """fchmod fchmodat2 chown fchown lchown fchownat utime utimes utimensat
    futimesat setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr
    removexattrat file_setattr""".split()
# Likewise for multiprocessing, which makes its socket private. The mode is this argument.
MODE_AT = {"chmod": 1, "fchmodat": 2}
PRIVATE = 0o600
# State that outlives a run or hides from its memory count, and ways round the other rules.
# "Not implemented" makes libraries fall back on calls that the filter can read.
ABSENT = """clone3 io_uring_setup memfd_create memfd_secret shmget shmat shmctl semget semctl semop
    semtimedop msgget msgctl msgsnd msgrcv mq_open mq_unlink keyctl add_key request_key ptrace
    process_vm_readv process_vm_writev unshare setns mount bpf perf_event_open userfaultfd syslog
    open_by_handle_at inotify_add_watch fanotify_init ioprio_set""".split()
# These may aim only at the caller: the argument with the process id must be 0.
SELF_ONLY = {"prlimit64": 0, "sched_setaffinity": 0, "sched_setattr": 0, "setpriority": 1}
# Aimed at another thread, these seem to succeed: Mono prints a refusal among the program's output.
SCHEDULING = ("sched_setscheduler", "sched_setparam")
# Newer than some installed libseccomp; their numbers are the same on every architecture.
NUMBERS = {"memfd_secret": 447, "fchmodat2": 452, "setxattrat": 463, "removexattrat": 466}
NUMBERS["file_setattr"] = 469


def install(building: bool, landlock_abi: int) -> bool:
    """Filter this process and all that it starts; False if that cannot be done here."""
    try:
        library = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return False
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(ALLOW))
    outcomes = []

    def refuse(name: str, error: int, *test: int) -> None:
        """`test` is an argument's index, an operator, and its one or two operands."""
        number = NUMBERS.get(name) or library.seccomp_syscall_resolve_name(name.encode())
        compare = (ctypes.c_uint64 * 4)(*((test[0] | test[1] << 32, *test[2:]) if test else ()))
        if number != -1:
            add = library.seccomp_rule_add_array
            outcomes.append(add(context, FAIL | error, number, int(bool(test)), compare))

    for name in METADATA:
        refuse(name, 0 if building else errno.EPERM)
    for name, index in MODE_AT.items():
        refuse(name, 0, index, EQUAL, PRIVATE)
        refuse(name, 0 if building else errno.EPERM, index, NOT_EQUAL, PRIVATE)
    for name in ABSENT:
        refuse(name, errno.ENOSYS)
    for name, index in SELF_ONLY.items():
        refuse(name, errno.EPERM, index, NOT_EQUAL, 0)
    for name in SCHEDULING:
        refuse(name, 0, 0, NOT_EQUAL, 0)
    refuse("setpriority", errno.EPERM, 0, NOT_EQUAL, 0)
    for request in FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR:
        refuse("ioctl", errno.EPERM, 1, MASKED_EQUAL, 0xFFFFFFFF, request)
    refuse("clone", errno.EPERM, 0, MASKED_EQUAL, CLONE_NEWUSER, CLONE_NEWUSER)
    if landlock_abi < ABI_TRUNCATE:  # A file can be emptied without being opened for writing.
        for name in "truncate", "truncate64", "openat2":
            refuse(name, errno.ENOSYS)
        for name, index in ("open", 1), ("openat", 2):
            for mode in os.O_RDONLY, O_ACCMODE:
                flags = os.O_TRUNC | O_ACCMODE, os.O_TRUNC | mode
                refuse(name, errno.EACCES, index, MASKED_EQUAL, *flags)
    if landlock_abi >= ABI_UNIX_SOCKETS:
        refuse("socket", errno.EACCES, 0, NOT_EQUAL, AF_UNIX)
    else:
        refuse("socket", errno.EACCES)
        refuse("socketpair", errno.EACCES, 1, MASKED_EQUAL, 0xE, SOCK_DGRAM)
    return not any(outcomes) and bool(library.seccomp_load(context) == 0)
