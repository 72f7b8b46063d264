"""The part of an outcome that tells what was tried, and how far that went."""

from collections.abc import Iterable
from dataclasses import replace

from judge.problems.known_shapes import inferred_shape
from judge.shapes.formula.formulas import Origin
from judge.shapes.guesses import unstated_names
from judge.shapes.model import Field, Shape
from judge.shapes.outputs.model import label_of
from judge.shapes.syntax.shape_printer import marked_text
from judge.stress.legality import Legality
from judge.stress.search.tally import Tally
from judge.stress.summary.outcome import Stress
from judge.stress.summary.reach import describe_input, describe_reach
from judge.stress.tester import Tester

EXAMPLES_FOR_NAMES = 20  # Of a generator's inputs, enough to tell their counts from their values.
NO_REFERENCE = "the answers were not checked, since there is no reference"
SELF_CHECKS = {
    "output rule": "the layout and the bounds of the output",
    "itself": "that tests give the same output alone as after others",
}


def with_legality(outcome: Stress, legality: Legality) -> Stress:
    return replace(outcome, unread=legality.unread, has_validator=legality.validator.exists)


def _names(fields: Iterable[Field]) -> str:
    return ", ".join(dict.fromkeys(map(label_of, fields)))


def with_terms(outcome: Stress, tester: Tester) -> Stress:
    """Say what was checked, where no output could be checked whole."""
    if not tester.checks_output and not outcome.compared:
        outcome = replace(outcome, lacks_reference=True, not_checked=NO_REFERENCE)
    terms = tester.terms
    parts = [SELF_CHECKS[each.name] for each in tester.oracles if each.name in SELF_CHECKS]
    if not terms or not terms.shape or not terms.has_many_answers:
        return outcome if outcome.checked else replace(outcome, compared_part="; ".join(parts))
    shape = terms.shape
    fixed = [field for field in shape.fields if field in shape.fixed and outcome.checked]
    free = [field for field in shape.fields if field not in fixed]
    if fixed:
        parts.insert(0, f"what is the same in every right answer ({_names(fixed)})")
    why = f"several answers are right, and only a checker can judge: {_names(free)}"
    return replace(
        outcome,
        checked=False,
        compared_part="; ".join(parts),
        not_checked="; ".join(filter(None, [why, outcome.not_checked])),
        needs_checker=True,
    )


def with_counts(outcome: Stress, tally: Tally) -> Stress:
    outcome = replace(
        outcome,
        tried=tally.tried,
        drawn=tally.drawn,
        compared=tally.compared,
        tests_compared=tally.tests_compared,
        dropped=tally.dropped,
        checked=tally.checks_output,
    )
    shape = tally.shape
    if not shape or shape.origin is Origin.USER:
        return outcome
    return replace(
        outcome,
        shape=marked_text(shape),
        is_shape_read=shape.origin is Origin.STATEMENT,
        guessed=unstated_names(shape),
    )


def _shape_for_names(tally: Tally, legality: Legality, *, is_hurried: bool) -> Shape | None:
    shape = tally.shape or legality.validator.shape
    if shape or is_hurried:
        return shape
    inputs = tally.run_inputs.first
    step = len(inputs) // EXAMPLES_FOR_NAMES + 1
    return inferred_shape(replace(legality.problem, cases=()), inputs[::step])


def _describe_slowest(tally: Tally) -> str:
    trial = tally.slowest
    if not trial or not trial.candidate.is_drawn:
        return ""
    used = f"{trial.result.cpu_seconds:.2f} s and {trial.result.memory_mib:.0f} MiB"
    return f"{used}, on {describe_input(trial.candidate)}"


def with_reach(outcome: Stress, tally: Tally, legality: Legality) -> Stress:
    """For a search that found no failure, add how far outputs were compared, and inputs run."""
    if not tally.usable:
        return outcome
    shape = _shape_for_names(tally, legality, is_hurried=outcome.interrupted)
    reach = describe_reach(tally.run_inputs, shape)
    outcome = replace(outcome, reach=reach, slowest=_describe_slowest(tally))
    if 0 < tally.compared < tally.usable:
        compared = describe_reach(tally.compared_inputs, shape)
        outcome = replace(
            outcome, reach=compared, reach_only_run="" if compared == reach else reach
        )
    if tally.overloads:
        why = f"the reference failed on {tally.overloads} of the larger inputs, which were only run"
        outcome = replace(outcome, checked=False, not_checked=why)
    return outcome
