"""What a stress run found, for a person and as JSON."""

import shlex
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from judge.core.model import Verdict
from judge.report import structured, text, visible
from judge.report.console import coloured
from judge.stress.summary.outcome import Failure, Smallest, Stress

MAX_INPUT_LINES = 40
MAX_SHAPE_LINES = 60
MAX_UNREAD_LINES = 40
SENTENCE_COLUMNS = 86  # With its label, a line of a sentence fits in 100.
CORRECT_IT = "`judge shape PROBLEM --save` lets you correct it"
START_CHECKER = "`judge new --checker PROBLEM` starts a checker, in which all is already read"
START_REFERENCE = (
    "for wrong answers, give --reference FILE, or start one with `judge new --reference FILE`"
)
START_VALIDATOR = (
    "or `judge new --validator PROBLEM` starts a validator, with a line to fill in for each"
)
GIVE_STATEMENT = (
    "give `--statement FILE|URL|-`, or type its bounds into `judge shape PROBLEM --save`"
)


def _size(best: Smallest, failure: Failure) -> str:
    words = text.count(len(best.input), "byte")
    if len(best.input) < failure.original_bytes:
        words += f", shrunk from {failure.original_bytes}"
    if best.shrinking == "not possible":
        return words + "; smaller ones may exist, and with a shape or --validator it can be edited"
    if best.shrinking == "needs answers":
        return words + "; to shrink it further needs new answers: give --reference FILE"
    done = best.shrinking == "finished" or failure.flaky or failure.verdict == Verdict.JE
    return words if done else words + "; shrinking was cut short"


def _guessed(names: tuple[str, ...]) -> str:
    return f"the bounds of {text.name(', '.join(names))} are guesses, not the statement's"


def _doubt(best: Smallest) -> list[str]:
    """What an input that is not known to be legal rests on."""
    shape = visible.printable(best.shape).splitlines()
    if not best.is_shape_read:
        doubt = "this input is legal only if the shape that was inferred is right:"
        return [doubt, *shape, f"to be sure, {GIVE_STATEMENT}"]
    doubt = "this input is legal only if the shape that was read is right, and whole:"
    guessed = [_guessed(best.guessed)] if best.guessed else []
    return [*guessed, doubt, *shape, CORRECT_IT]


def _unread(outcome: Stress) -> list[str]:
    best = outcome.failure.smallest if outcome.failure else None
    if not outcome.unread or outcome.has_validator:
        return []
    if outcome.failure and (not best or best.legal_by == "stored case"):
        return []
    if best:
        lines = ["check by eye that the input keeps to these, which were not understood:"]
    else:
        lines = [
            "these sentences of the statement may restrict the input, and were not understood:"
        ]
    for sentence in outcome.unread:
        lines += textwrap.wrap(
            text.name(sentence), SENTENCE_COLUMNS, initial_indent="- ", subsequent_indent="  "
        )
    shown = text.labelled("unread", lines, MAX_UNREAD_LINES)
    is_in_doubt = outcome.failure and outcome.failure.doubt
    return shown + text.labelled("", [START_VALIDATOR] if is_in_doubt else [])


def _shape_drawn_from(outcome: Stress) -> list[str]:
    if not outcome.shape:
        return []
    shape = visible.printable(outcome.shape).splitlines()
    if not outcome.is_shape_read:
        return text.labelled("guess", ["the shape was inferred:", *shape], MAX_SHAPE_LINES)
    if outcome.guessed:
        return text.labelled("guess", [f"{_guessed(outcome.guessed)}:", *shape], MAX_SHAPE_LINES)
    return text.labelled("bounds", ["all are the statement's; `judge shape PROBLEM` shows them"])


def failure_lines(failure: Failure, subject: str, runtime: str) -> list[str]:
    best = failure.smallest
    result = best.result if best else failure.result
    if result.verdict == Verdict.CE:
        head = f"{coloured(Verdict.CE)}  {text.name(subject)}  it does not compile"
        return [head, *text.compile_error(result.message)]
    word = coloured(result.verdict, f"{result.verdict}?" if failure.doubt else None)
    parts = [word, text.name(subject), runtime, text.headline(result)]
    lines = ["  ".join(filter(None, parts))]
    lines += text.causes(result)
    lines += text.labelled("doubt", [text.name(failure.doubt)] if failure.doubt else [])
    lines += text.rest_of_message(result)
    if best:
        lines += text.labelled("input", visible.lines(best.input), MAX_INPUT_LINES)
    lines += text.evidence(replace(result, message=""), with_input=False)
    if failure.undefined:
        what = "this is undefined behaviour, which a build with sanitizers showed"
        lines += text.labelled("note", [what, failure.undefined])
    if failure.found_in:
        lines += text.labelled("found in", [text.name(failure.found_in)])
    if failure.growth:
        lines += text.labelled("grows", [text.name(failure.growth)])
    if failure.flaky:
        lines += text.labelled("flaky", ["it fails only sometimes: it also passed this very input"])
    if not best:
        return lines
    is_main = best.input_file == failure.input_file
    files = [text.short(path) for path in (best.input_file, best.answer_file) if path]
    lines += text.labelled("size", [_size(best, failure)])
    lines += text.labelled("saved" if best.saved else "files", files)
    if failure.stored_case:
        lines += text.labelled(
            "case", [f"it fails the stored case {text.name(failure.stored_case)}"]
        )
    if failure.is_last:
        lines += text.labelled("case", ["it fails `last` again, so no search was made"])
    if best.shape:
        lines += text.labelled("guess", _doubt(best), MAX_SHAPE_LINES)
    if best.legal_by == "statement":
        lines += text.labelled("legal", ["by the statement, as `judge shape PROBLEM` reads it"])
    if failure.input is not None and failure.input_file and not is_main:
        size = text.count(len(failure.input), "byte")
        place = f"{'saved as' if failure.saved else 'in'} {text.short(failure.input_file)}"
        lines += text.labelled(
            "legal", [f"the smallest that is known to be legal has {size}, {place}"]
        )
        lines += text.labelled("", visible.lines(failure.input))
    return lines


def _cases(outcome: Stress) -> str:
    """Such as `90 cases compared and 10 dropped (all drawn from a shape)`."""
    is_comparing = outcome.checked or outcome.compared > 0
    if is_comparing:
        cases = f"{text.count(outcome.compared, 'case')} compared"
        if outcome.tests_compared > outcome.compared:
            cases = f"{outcome.tests_compared:,} tests in {cases}"
    else:
        cases = f"{text.count(outcome.tried - outcome.dropped, 'case')} run"
    only_run = outcome.tried - outcome.dropped - outcome.compared
    if is_comparing and only_run and not outcome.failure:
        cases += f", {only_run} only run"
    if outcome.dropped:
        cases += f" and {outcome.dropped} dropped"
    if not outcome.drawn:
        return cases
    how_many = "all" if outcome.drawn == outcome.tried else outcome.drawn
    return f"{cases} ({how_many} drawn from a shape)"


def _stored(outcome: Stress) -> list[str]:
    passed = f"{text.count(outcome.stored_passed, 'case')} passed"
    if outcome.stored_left_out:
        return [f"{passed}, and {outcome.stored_left_out} left out; `judge test` runs them all"]
    return [passed] if outcome.stored_passed else []


def _way_further(outcome: Stress) -> str:
    if outcome.lacks_reference:
        return START_REFERENCE
    if outcome.needs_checker:
        return START_CHECKER
    if outcome.drawn < outcome.tried:
        return "for larger inputs, give a --generator that makes them"
    if outcome.shape and not outcome.is_shape_read:
        return f"for larger inputs, {GIVE_STATEMENT}"
    if outcome.guessed:
        return "for larger inputs, run `judge shape PROBLEM --save` and correct the guesses"
    first = "" if outcome.is_shape_read else "check the saved shape's bounds; "
    if outcome.not_checked or outcome.reach_only_run:
        return first + "to compare larger inputs, give a --reference that can answer them"
    return first + "give more --seconds, or a --generator that knows the problem's hard cases"


def _word_for_no_failure(outcome: Stress) -> str:
    if outcome.interrupted:
        return "interrupted"
    return coloured("AC" if outcome.checked else "ok")


def _coverage(outcome: Stress) -> list[str]:
    """Say how far a search that found nothing went, and what it left out."""
    has_way_further = outcome.reach or outcome.needs_checker or outcome.lacks_reference
    rows = {
        "checked": outcome.compared_part,
        "compared": outcome.covered,
        "reached": outcome.reach,
        "only run": outcome.reach_only_run,
        "unchecked": outcome.not_checked,
        "skipped": "; ".join(outcome.skipped),
        "slowest": outcome.slowest,
        "further": _way_further(outcome) if has_way_further else "",
    }
    lines = []
    for label, words in rows.items():
        lines += text.labelled(label, list(map(text.name, words.splitlines())))
    return lines


def _way_to_run(outcome: Stress, file: str) -> list[str]:
    failure = outcome.failure
    if not failure or not failure.smallest or failure.verdict == Verdict.JE:
        return []
    return text.labelled("run", [text.name(f"judge run {shlex.quote(file)} last")])


def as_text(outcome: Stress, subject: str, file: str, again: str) -> str:
    effort = f"{_cases(outcome)} in {outcome.seconds:.1f} s, seed {outcome.seed}"
    if not outcome.failure:
        word = _word_for_no_failure(outcome)
        what = "failure" if outcome.checked or outcome.compared else "crash or broken limit"
        lines = [f"{word}  {text.name(subject)}  {outcome.runtime}  no {what} in {effort}"]
        lines += text.labelled("stored", _stored(outcome))
        lines += _coverage(outcome)
        lines += _shape_drawn_from(outcome)
        lines += _unread(outcome)
        return "\n".join(lines)
    lines = failure_lines(outcome.failure, subject, outcome.runtime)
    lines += _unread(outcome)
    lines += _way_to_run(outcome, file)
    if outcome.tried:
        lines += text.labelled("search", [effort])
    if outcome.tried or outcome.failure.stored_case:
        lines.append(f"    again:    {text.name(again)}")
    return "\n".join(lines)


def of_shrink(outcome: Stress, subject: str, file: str, given: str) -> str:
    if not outcome.failure:
        word = _word_for_no_failure(outcome)
        what = "passes" if outcome.compared else "does not crash or break a limit on"
        head = f"{word}  {text.name(subject)}  {outcome.runtime}  it {what} {text.name(given)}"
        return "\n".join([head, *_coverage(outcome)])
    lines = failure_lines(outcome.failure, subject, outcome.runtime)
    best = outcome.failure.smallest
    if best and best.shape and len(best.input) < outcome.failure.original_bytes:
        lines += text.labelled("legal", [f"only {text.name(given)} is known to be"])
    lines += _unread(outcome)
    return "\n".join(lines + _way_to_run(outcome, file))


def _fields(outcome: Stress) -> dict[str, object]:
    failure = outcome.failure
    best = failure.smallest if failure else None
    smallest = best and {
        "input_file": str(best.input_file),
        "answer_file": best.answer_file and str(best.answer_file),
        "legal_by": best.legal_by,
        "minimal": best.shrinking == "finished",
        "shape": best.shape or None,
    }
    found = failure and {
        "verdict": failure.verdict,
        "certain": failure.certain,
        "doubt": failure.doubt,
        "oracle": failure.oracle,
        "input_file": failure.input_file and str(failure.input_file),
        "answer_file": failure.answer_file and str(failure.answer_file),
        "original_bytes": failure.original_bytes,
        "message": ("it fails only sometimes; " if failure.flaky else "") + failure.result.message,
        "flaky": failure.flaky,
        "minimal": failure.minimal,
        "stored_case": "last" if failure.is_last else failure.stored_case or None,
        "family": failure.family or None,
        "undefined_behaviour": bool(failure.undefined),
        "cause": (best.result.cause or best.result.finding or None) if best else None,
        "smallest": smallest,
    }
    effort = {"seed": outcome.seed, "tried": outcome.tried, "seconds": round(outcome.seconds, 3)}
    facts = {"drawn": outcome.drawn, "checked": outcome.checked, "runtime": outcome.runtime}
    counts = {
        "compared": outcome.compared,
        "tests_compared": outcome.tests_compared,
        "dropped": outcome.dropped,
        "stored_passed": outcome.stored_passed,
        "stored_left_out": outcome.stored_left_out,
    }
    return dict(
        **effort,
        **counts,
        **facts,
        covered=outcome.covered or None,
        reach=outcome.reach or None,
        reach_only_run=outcome.reach_only_run or None,
        checked_part=outcome.compared_part or None,
        not_checked=outcome.not_checked or None,
        skipped=list(outcome.skipped),
        unread=list(outcome.unread),
        failure=found,
    )


def as_json(outcome: Stress, searches: Sequence[tuple[str, Stress]] = ()) -> str:
    """`searches` are all that the command made, each with the name of its program."""
    runs = [{"submission": name, **_fields(each)} for name, each in searches]
    several = {"runs": runs} if len(runs) > 1 else {}
    return structured.document(**_fields(outcome), **several)
