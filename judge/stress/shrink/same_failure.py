"""Do two runs fail in the same way? Another bug must not take the place of the one found."""

import re

from judge.core.model import Result, Verdict

# What names a crash in standard error, the most telling first. The groups leave out whatever
# changes with the input, such as an index in a message.
CAUSES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # Running out of stack or memory, which happens on any line.
        r"^(?:Exception in thread .* )?[\w.]*?(Recursion|Memory|StackOverflow)Error\b",
        # C and C++: an assertion, of the program or of the library.
        r"(:\d+): .*(Assertion .* failed)",
        r"(Assertion failed: .*)",
        # C++: the exception's type, and the function of the library that threw it.
        r"terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(\w+::\w+))?",
        r"uncaught exception of type (\S+)",
        # Python: the last line of the traceback, and the exception's type.
        r'^  File "(?:.*/)?(.*)", line (\d+).*\n(?:    .*\n)*([\w.]+)(?::|$)',
        # Rust: the place of the panic.
        r"panicked at (?:'.*', )?(?:\S*/)?(\S+:\d+:\d+)",
        # Java and Kotlin: the exception's type, and the innermost line outside the library.
        r'^Exception in thread ".*?" ([\w.$]+).*\n(?:\tat (?:java|kotlin)\..*\n)*(?:\tat (.*))?',
        # Go: the words of the panic.
        r"^(?:panic|fatal error): ([a-z :]*[a-z])",
        # Others, such as JavaScript and C#: the exception's type.
        r"\b(\w+(?:Error|Exception))\b",
    )
]
EXIT_STATUS = re.compile(r"exit status (\d+)")
NUMBER = re.compile(r"(?<![:\w])-?(?:0x[0-9a-f]+|\d+)")  # Other than that of a line, as in a.c:7.


def _cause(crash: Result) -> tuple[str, ...]:
    if crash.finding:
        return (NUMBER.sub("", crash.finding),)
    stderr = crash.stderr.decode(errors="replace")
    for pattern in CAUSES:
        if matches := list(pattern.finditer(stderr)):
            return matches[-1].groups("")
    return tuple(EXIT_STATUS.findall(crash.message))


def fails_alike(first: Result, other: Result) -> bool:
    if first.verdict != other.verdict:
        return False
    if first.verdict == Verdict.RTE:
        return first.signal == other.signal and _cause(first) == _cause(other)
    is_slip_of_format = bool(other.hint) and not first.hint
    return not is_slip_of_format
