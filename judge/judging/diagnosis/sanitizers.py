"""What a sanitizer found, in one line; and the time and memory that it needs."""

import re
from dataclasses import replace

from judge.core.model import Limits

SLOWDOWN, MEMORY_FACTOR, EXTRA_MIB = 10, 3, 512
CAUSES = [  # The most telling first.
    re.compile(pattern)
    for pattern in (
        r"runtime error: (.*)",
        r"(Assertion .* failed)",
        r"terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?",
        r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)",
    )
]
FRAME = re.compile(r"(?m)^ +#\d+ 0x\w+ in .*? (/.*?):(\d+)(?::\d+)?$")  # Those with a full path.
SCRATCH = re.compile(r".*/judge-[0-9a-f]{16}/(\./)?")
NOT_THE_USERS = re.compile(r"^/usr/(?!local/)|/include/c\+\+/|libsanitizer|compiler-rt|/glibc")


def finding_in(stderr: bytes) -> str:
    """Such as `a.cpp:7: heap-buffer-overflow`: the innermost line of the user's own code."""
    if b"Sanitizer" not in stderr and b"runtime error:" not in stderr:
        return ""
    text = stderr.decode(errors="replace")
    if not (cause := next(filter(None, (pattern.search(text) for pattern in CAUSES)), None)):
        return ""
    what = ": ".join(filter(None, cause.groups()))[:300]
    places = FRAME.findall(text, cause.end()) + re.findall(
        r"(?m)^(.*?):(\d+):\d+: runtime error", text
    )
    own = [
        f"{SCRATCH.sub('', file)}:{line}" for file, line in places if not NOT_THE_USERS.search(file)
    ]
    return ": ".join([*own[:1], what])


def allowance(limits: Limits) -> Limits:
    return replace(
        limits,
        cpu_seconds=limits.cpu_seconds * SLOWDOWN,
        memory_mib=limits.memory_mib * MEMORY_FACTOR + EXTRA_MIB,
    )
