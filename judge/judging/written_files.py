"""What the files that a solution left in its working folder mean for its verdict."""

from collections.abc import Iterable
from pathlib import Path

from judge.core.model import MIB, Limits, Usage, Verdict
from judge.core.problem import FileRules
from judge.core.verdict import Ruling
from judge.execution.launcher import scratch

Sizes = dict[str, int]  # In bytes, by the file's name.
NOT_WRITABLE = "the problem does not set `allow_file_writing`"
PERMISSION_DENIED = b"ermission denied"  # Runtimes differ on the case of its first letter.


def sizes_in(folder: Path, given: Iterable[str]) -> Sizes:
    """The size of each file that the judge did not put there."""
    known = set(given)
    return {name: facts.st_size for name, facts in scratch.files(str(folder)) if name not in known}


def ruling(sizes: Sizes, usage: Usage, limits: Limits, rules: FileRules) -> Ruling | None:
    """The verdict that the files themselves earn."""
    if not sizes:
        return None
    largest = max(sizes, key=lambda name: sizes[name])
    if not rules.writable:  # Only without the sandbox can it get this far.
        return Ruling(Verdict.RTE, f"it wrote the file {largest}, and {NOT_WRITABLE}")
    most_bytes = (limits.output_mib or 0) * MIB
    too_much = f"wrote more than the limit of {limits.output_mib:.4g} MiB"
    if sizes[largest] > most_bytes:
        return Ruling(Verdict.OLE, f"{too_much} to the file {largest}")
    if limits.counts_all_output and usage.output_bytes + sum(sizes.values()) > most_bytes:
        return Ruling(Verdict.OLE, f"{too_much}, counting files such as {largest}")
    return None


def _misplaced_output_hint(sizes: Sizes, usage: Usage, rules: FileRules) -> str:
    if sizes.get(rules.output):
        return ""
    other = min((name for name, size in sizes.items() if size), default="")
    if rules.output and other:
        return f"it wrote nothing to {rules.output}, but wrote {other}"
    if rules.output:
        return f"it wrote nothing to {rules.output}"
    if other and not usage.output_bytes:
        fix = f'if the problem wants that, set output_file = "{other}" in its problem.toml'
        return f"it printed nothing, but wrote the file {other}; {fix}"
    return ""


def hint(verdict: Verdict, sizes: Sizes, usage: Usage, rules: FileRules) -> str:
    """How the problem's rules on files may explain a failure, if they may."""
    if not rules.writable and PERMISSION_DENIED in usage.stderr:
        return f"it may only read files, since {NOT_WRITABLE}"
    ran_out_of_input = verdict == Verdict.RTE and b"EOF" in usage.stderr
    if ran_out_of_input and rules.input and rules.is_input_only_there:
        return f"the input is in {rules.input}, and not on standard input"
    if verdict in (Verdict.WA, Verdict.PE):
        return _misplaced_output_hint(sizes, usage, rules)
    return ""
