"""Pure functions from facts to verdicts."""

import signal
from collections.abc import Iterable
from typing import NamedTuple

from judge.core.model import MIB, Difference, Limits, Result, Usage, Verdict

# A program may run this far past the time limit, which tells a near miss from a clear one.
OVERRUN = 1.5


class Ruling(NamedTuple):
    verdict: Verdict
    message: str = ""
    # What a checker gave an output that it did not reject, if it named an amount.
    share: float | None = None
    points: float | None = None
    next_pass: tuple[tuple[str, bytes], ...] = ()  # The checker's files, if it asks for another.


def ending(usage: Usage) -> str:
    if usage.status >= 0:
        return f"exit status {usage.status}"
    names = {number.value: number.name for number in signal.Signals}
    return f"killed by {names.get(-usage.status, 'a signal')} ({signal.strsignal(-usage.status)})"


def _remark_on_stack(usage: Usage) -> str:
    if usage.stopped == "stack":
        return "; most of it is stack, so a recursion may be endless or too deep"
    if usage.signal == signal.SIGSEGV:  # The stack may grow as far as the limit, and no further.
        return "; then it crashed, as when a recursion overflows the stack"
    return ""


def of_usage(usage: Usage, limits: Limits) -> Ruling | None:
    """The verdict that the run earns whatever it printed."""
    if usage.cpu_seconds > limits.cpu_seconds:
        stopped = "stopped after" if usage.stopped else "used"
        used = f"{stopped} {usage.cpu_seconds:.2f} s of CPU"
        return Ruling(Verdict.TLE, f"{used}; the limit is {limits.cpu_seconds:g} s")
    if usage.stopped == "wall":
        used = f"{usage.cpu_seconds:.2f} s of CPU"
        return Ruling(
            Verdict.TLE, f"still running at the wall limit, {limits.wall_seconds:g} s ({used})"
        )
    if usage.memory_mib > limits.memory_mib:
        used = f"used {usage.memory_mib:.1f} MiB; the limit is {limits.memory_mib:g}"
        return Ruling(Verdict.MLE, used + _remark_on_stack(usage))
    if usage.output_bytes > (limits.output_mib or 0) * MIB or usage.status == -signal.SIGXFSZ:
        counting = ", counting standard error" if limits.counts_all_output else ""
        return Ruling(
            Verdict.OLE, f"wrote more than the limit of {limits.output_mib:.4g} MiB{counting}"
        )
    return Ruling(Verdict.RTE, ending(usage)) if usage.status else None


def of_difference(difference: Difference | None, *, only_spaces: bool) -> Ruling:
    if difference is None:
        return Ruling(Verdict.AC, "")
    place = f"line {difference.line}, column {difference.column}"
    if only_spaces:
        return Ruling(Verdict.PE, place + ": only whitespace differs")
    return Ruling(Verdict.WA, place)


def of_interaction(interactor: Ruling, own: Ruling | None, *, interactor_first: bool) -> Ruling:
    """Whoever fails first decides, since the other then fails for want of a partner."""
    if interactor_first and interactor[0] != Verdict.AC:
        return interactor
    return own or interactor


def is_borderline(usage: Usage, limits: Limits) -> bool:
    """Might a quiet machine have spared this run a TLE?"""
    if usage.stopped in ("cpu", "wall"):
        return usage.starved
    return usage.cpu_seconds > limits.cpu_seconds


def of_run(results: Iterable[Result]) -> Verdict:
    verdicts = [result.verdict for result in results] or [Verdict.JE]
    others = (verdict for verdict in verdicts if verdict != Verdict.AC)
    return min(others, key=lambda verdict: verdict == Verdict.UNCHECKED, default=Verdict.AC)


def in_icpc_terms(verdict: Verdict) -> Verdict:
    """ICPC knows no PE, MLE or OLE."""
    coarser = {Verdict.PE: Verdict.WA, Verdict.OLE: Verdict.WA, Verdict.MLE: Verdict.RTE}
    return coarser.get(verdict, verdict)
