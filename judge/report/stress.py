"""What a stress run found, for a person and as JSON."""

from pathlib import Path

from judge.model import Verdict
from judge.report import machine, text, visible
from judge.report.console import painted
from judge.stress.outcome import Failure, Stress


def _short(path: Path) -> str:
    for base, prefix in (Path.cwd(), ""), (Path.home(), "~/"):
        if path.is_relative_to(base):
            return prefix + str(path.relative_to(base))
    return str(path)


def _size(failure: Failure) -> str:
    size, original = len(failure.input or b""), failure.original_bytes
    words = text.count(size, "byte") + (f", shrunk from {original}" if size < original else "")
    done = failure.minimal or failure.flaky or failure.verdict == Verdict.JE
    return words if done else words + "; shrinking was cut short"


def failure_lines(failure: Failure, subject: str, runtime: str) -> list[str]:
    head = [painted(failure.verdict), text.name(subject), runtime, text.headline(failure.result)]
    lines = ["  ".join(filter(None, head))]
    if failure.input is not None:
        lines += text.labelled("input", visible.lines(failure.input), 40)
    lines += text.evidence(failure.result, with_input=False)
    if failure.flaky:
        lines += text.labelled("flaky", ["it fails only sometimes: it also passed this very input"])
    if failure.input is not None:
        files = [_short(path) for path in (failure.input_file, failure.answer_file) if path]
        lines += text.labelled("size", [_size(failure)])
        lines += text.labelled("saved" if failure.saved else "files", files)
    return lines


def as_text(outcome: Stress, subject: str, again: str) -> str:
    effort = f"{text.count(outcome.tried, 'case')} in {outcome.seconds:.1f} s, seed {outcome.seed}"
    if not outcome.failure:
        word = "interrupted" if outcome.interrupted else painted("AC")
        return f"{word}  {text.name(subject)}  {outcome.runtime}  no failure in {effort}"
    lines = failure_lines(outcome.failure, subject, outcome.runtime)
    if outcome.tried:
        lines += [*text.labelled("search", [effort]), f"    again:    {text.name(again)}"]
    return "\n".join(lines)


def as_json(outcome: Stress) -> str:
    failure = outcome.failure
    found = failure and {
        "verdict": failure.verdict,
        "input_file": failure.input_file and str(failure.input_file),
        "answer_file": failure.answer_file and str(failure.answer_file),
        "original_bytes": failure.original_bytes,
        "message": "it fails only sometimes; " * failure.flaky + failure.result.message,
        "flaky": failure.flaky,
        "minimal": failure.minimal,
    }
    effort = {"seed": outcome.seed, "tried": outcome.tried, "seconds": round(outcome.seconds, 3)}
    return machine.document(**effort, runtime=outcome.runtime, failure=found)
