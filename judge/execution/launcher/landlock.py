"""Landlock: which files a program may touch, and whom it may signal."""

import os

from .kernel import call, pack, step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .kernel import Step

# The same on every architecture.
CREATE_RULESET = 444
ADD_RULE = 445
RESTRICT_SELF = 446
EXECUTE = 1
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
READ_DIR = 1 << 3
TRUNCATE = 1 << 14
FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
RIGHTS_BY_ABI = [(9, 17), (5, 16), (3, 15), (2, 14), (1, 13)]  # How many file rights it knows.
SCOPE_SOCKETS_AND_SIGNALS = 3
O_PATH = 0o10000000  # Not in the `os` of every interpreter.
# From these on, each is fully covered.
ABI_TRUNCATE = 3
ABI_SIGNALS = 6
ABI_UNIX_SOCKETS = 9


def abi() -> int:
    try:
        return call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def ruleset(version: int, access: "Sequence[Sequence[str]]") -> "list[int]":
    """A ruleset that allows listing, reading and writing beneath three lists of paths.

    Returns its descriptor and then those of the paths, which must stay open: on 9p, as under
    /mnt/c in WSL 2, a rule holds only while its path is open.
    """
    known = (1 << next(count for since, count in RIGHTS_BY_ABI if version >= since)) - 1
    scope = SCOPE_SOCKETS_AND_SIGNALS if version >= ABI_SIGNALS else 0
    rules = call("syscall", CREATE_RULESET, pack(known, 8) + pack(0, 8) + pack(scope, 8), 24, 0)
    descriptors = [rules]
    for paths, rights in zip(access, (READ_DIR, READ_DIR | READ_FILE | EXECUTE, known)):
        for path in paths:
            try:
                fd = os.open(path, O_PATH)
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue  # What is not there need not be allowed.
            allowed = rights if os.path.isdir(path) else rights & FOR_FILES
            call("syscall", ADD_RULE, rules, 1, pack(allowed, 8) + pack(fd, 4), 0)
            descriptors.append(fd)
    return descriptors


def entry(rules: int) -> "Step":
    return step("syscall", RESTRICT_SELF, rules, 0)
