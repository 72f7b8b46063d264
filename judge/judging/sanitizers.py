"""What a sanitizer found, in one line; and the time and memory that it needs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from judge.core.model import Limits

# A sanitized build checks every access, pads every allocation, and holds freed memory back.
SLOWDOWN = 10
MEMORY_FACTOR = 3
EXTRA_MIB = 512
MAX_CAUSE_CHARACTERS = 300  # An assertion in a template can go on for pages.
CAUSES = [  # The most telling first.
    re.compile(r"runtime error: (.*)"),
    re.compile(r"(Assertion .* failed)"),
    re.compile(r"(?m)^Error: ((?:.+\n)+)(?=\nObjects involved|\n?AddressSanitizer)"),
    re.compile(r"terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?"),
    re.compile(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)"),
]
# A sanitizer makes each frame larger, so this finding may be its own doing.
OWN_DOING = "stack-overflow"
NO_STRICT_ORDER = "the comparator is no strict order: it puts an item before itself, as <= does"
REPORT_START = re.compile(
    rb"(?m)^(?:.*: runtime error: |AddressSanitizer:DEADLYSIGNAL|=+\n==\d+==ERROR: \w+Sanitizer)"
)
FIRST_PIECE = re.compile(rb"(?m)^(?:={65}\n|AddressSanitizer:?|\S+:\d+:\d+:)\Z")
ANY_FRAME = re.compile(r" +#\d+ 0x\w+ ")
# The lines of a report that say what was done to which memory, and head a list of frames.
TELLING = re.compile(
    r"runtime error: |ERROR: |^(?:READ|WRITE) of| is located |allocated by|^freed by|<== Memory"
)
NOISE = re.compile(
    r"^==\d+==| (?:on (?:unknown )?address|at pc) 0x.*| (?:by )?thread T0|0x[0-9a-f]{6,} "
)
FRAME = re.compile(r"(?m)^ +#\d+ 0x\w+ in .*? (/.*?):(\d+)(?::\d+)?$")  # Those with a full path.
RUNTIME_ERROR_PLACE = r"(?m)^(.*?):(\d+):\d+: runtime error"
SCRATCH = re.compile(r".*/judge-[0-9a-f]{16}/(\./)?")
NOT_THE_USERS = re.compile(r"^/usr/(?!local/)|/include/c\+\+/|libsanitizer|compiler-rt|/glibc")


def _find_cause(report: str) -> re.Match[str] | None:
    for pattern in CAUSES:
        if cause := pattern.search(report):
            return cause
    return None


def finding_in(stderr: bytes) -> str:
    """Return the cause and the user's innermost line, as in `a.cpp:7: heap-buffer-overflow`."""
    if b"Sanitizer" not in stderr and b"runtime error:" not in stderr:
        return ""
    report = stderr.decode(errors="replace")
    cause = _find_cause(report)
    if not cause:
        return ""
    words = ": ".join(part for part in cause.groups() if part).split()
    what = NO_STRICT_ORDER if "irreflexive" in words else " ".join(words)[:MAX_CAUSE_CHARACTERS]
    places = FRAME.findall(report, cause.end()) + re.findall(RUNTIME_ERROR_PLACE, report)
    for file, line in places:
        if not NOT_THE_USERS.search(file):
            return f"{SCRATCH.sub('', file)}:{line}: {what}"
    return what


def _own_lines(report: str) -> Iterator[str]:
    for line in report.splitlines():
        frame = FRAME.match(line)
        if frame and not NOT_THE_USERS.search(frame[1]):
            yield f"    at {SCRATCH.sub('', frame[1])}:{frame[2]}"
        elif TELLING.search(line) and not ANY_FRAME.match(line):
            yield NOISE.sub("", line)


def is_undefined_behaviour(finding: str) -> bool:
    return bool(finding) and OWN_DOING not in finding


def may_start_report(chunk: bytes) -> bool:
    """A report is written in pieces, of which the first may be only a place or a rule."""
    return bool(REPORT_START.search(chunk) or FIRST_PIECE.search(chunk))


def shortened(stderr: bytes) -> bytes:
    """Return standard error with a sanitizer's report cut down to the user's own frames."""
    if not (start := REPORT_START.search(stderr)):
        return stderr
    report = stderr[start.start() :].decode(errors="replace")
    lines = (line for line, _ in groupby(_own_lines(report)))  # A recursion repeats its frame.
    return stderr[: start.start()] + "".join(f"{line}\n" for line in lines).encode()


def allowance(limits: Limits) -> Limits:
    """The limits for a sanitized build of a program that has `limits`."""
    return replace(
        limits,
        cpu_seconds=limits.cpu_seconds * SLOWDOWN,
        memory_mib=limits.memory_mib * MEMORY_FACTOR + EXTRA_MIB,
    )
