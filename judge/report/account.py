"""What is said of a failure. The terminal and the pages only lay it out, so that they agree."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.model import Difference, Limits, Loss, Result, Run, Score, Test, Verdict
from judge.report import amounts, visible

MAX_TIED = 8
MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.PE: "only the whitespace is wrong",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "too much output",
    Verdict.RTE: "it crashed",
    Verdict.UNCHECKED: "another answer, which only a checker can judge, so there is no score yet",
    Verdict.CE: "it does not compile",
    Verdict.JE: "the judge failed, so there is no score yet",
}


class Spot(NamedTuple):
    """A piece of a line as it is shown, cut around the word that differs."""

    before: str
    word: str
    after: str
    column: int  # Of the first character that differs, counted from 0.

    @property
    def text(self) -> str:
        return self.before + self.word + self.after


def _spot(piece: bytes, same: bytes) -> Spot:
    """`same` is the start of `piece`, up to the difference."""
    shown = visible.line(piece)
    column = len(visible.line(same + b"x")) - 1
    if not piece:
        return Spot("", shown, "", 0)
    start = column
    end = column + 1
    is_in_word = not piece[len(same) :][:1].isspace()
    while is_in_word and start > 0 and shown[start - 1] not in visible.BETWEEN_WORDS:
        start -= 1
    while is_in_word and end < len(shown) and shown[end] not in visible.BETWEEN_WORDS:
        end += 1
    return Spot(shown[:start], shown[start:end], shown[end:], column)


def spots(difference: Difference) -> tuple[Spot, Spot]:
    """Return the place of a difference in the answer, and in the output."""
    expected = _spot(difference.expected, difference.expected_before)
    return expected, _spot(difference.got, difference.got_before)


def departure(result: Result) -> str:
    if not (at := result.departure):
        return ""
    place = f"line {at.line}, column {at.column}"
    return f"it first differs from the answer at {place}; the checker may allow that"


def was_waiting(result: Result, limits: Limits) -> bool:
    """True for a run that was stopped at the wall limit, with CPU time to spare."""
    return result.verdict == Verdict.TLE and result.cpu_seconds <= limits.cpu_seconds


def time_used(result: Result, limits: Limits) -> str:
    if was_waiting(result, limits):
        return f"{result.wall_seconds:.2f} s of waiting"
    return f"{result.cpu_seconds:.2f} s"


def chosen_cases(runs: Sequence[Run]) -> str:
    """Say so, if `--case` chose the cases that were run."""
    patterns = dict.fromkeys(visible.as_spelt(each) for run in runs for each in run.case_patterns)
    if not patterns:
        return ""
    return f"Only some cases were run: those that match {' or '.join(patterns)} (--case)."


def which_test(test: Test) -> str:
    place = f"test {test.number} of {test.of}, from line {test.line}"
    return f"by a guess, {place}" if test.is_guess else place


def _loss(run: Run, subtask: Score) -> Loss:
    return next((each for each in run.losses if each.subtask == subtask.name), Loss(subtask.name))


def why_skipped(run: Run, subtask: Score) -> str:
    """Say why a subtask lost its points, if that was through no case of its own."""
    if not subtask.is_skipped or not run.cases:
        return ""
    needs = _loss(run, subtask).needs
    return f"it needs {visible.as_spelt(needs)}" if needs else "an earlier case failed"


def subtask_verdict(run: Run, subtask: Score) -> str:
    """A skipped subtask has none, since its own cases may all be right."""
    return "" if why_skipped(run, subtask) else subtask.verdict


def subtask_points(run: Run, subtask: Score) -> str:
    why = why_skipped(run, subtask)
    return amounts.of_score(subtask) + (f", because {why}" if why else "")


def subtask_failure(run: Run, subtask: Score) -> Result | None:
    name = _loss(run, subtask).case
    return next((case for case in run.cases if case.name == name), None)


def costly_failures(run: Run) -> list[Result]:
    """The failure behind the verdict, and then one for each other subtask that lost points."""
    found = [run.cause, *(subtask_failure(run, each) for each in run.subtasks if each.best != 0)]
    return list({case.name: case for case in found if case}.values())


def accepted(runs: Sequence[Run], noun: str = "") -> str:
    """A program counts once, and only if every interpreter accepts it."""
    programs = {(run.problem, run.submission) for run in runs}
    failed = {(run.problem, run.submission) for run in runs if run.verdict != Verdict.AC}
    nouns = noun + "s" if noun and len(programs) != 1 else noun
    words = " ".join(
        filter(None, [f"{len(programs - failed)} of {len(programs)}", nouns, "accepted"])
    )
    if len(runs) > len(programs):
        return f"{words} on every interpreter, in {len(runs)} runs"
    return words


def failures_by_case(runs: Sequence[Run]) -> Counter[str]:
    """A fault of the judge is no failure."""
    cases = (case for run in runs for case in run.cases)
    return Counter(case.name for case in cases if case.has_failed and case.verdict != Verdict.JE)


def most_failed(failures: Counter[str], ranks: int = 1) -> list[str]:
    """Name the cases that have each of the highest counts, as in "a, b, each by 7"."""
    found = []
    for count in sorted(set(failures.values()), reverse=True)[:ranks]:
        tied = [visible.as_spelt(name) for name in failures if failures[name] == count]
        more = f" and {len(tied) - MAX_TIED} more" if tied[MAX_TIED:] else ""
        each = "each " if tied[1:] else ""
        found.append(f"{', '.join(tied[:MAX_TIED])}{more}, {each}by {count}")
    return found
