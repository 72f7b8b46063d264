"""Saying which inputs the finished boxes hold: "with n <= 6 and a in 1..6"."""

from collections.abc import Iterator, Mapping

from judge.shapes.enumeration.boxes import LARGER, WIDER, Box, Dimensions
from judge.shapes.model import Field, Letters, Range, Repeat
from judge.shapes.rules.graphs import GraphRule, Tree

EDGES_IN_ONE_ORDER = ", each graph with its edges in one order and direction"


def _name_of_size(part: Field | Repeat, bounds: Range) -> str:
    if isinstance(part, Repeat):
        return "the number of rows"
    if bounds is part.kind:
        return part.name
    return f"len({part.name})" if bounds is part.lengths[0] else f"len({part.name}[i])"


def _limits_on_sizes(dimensions: Dimensions, box: Box) -> Iterator[str]:
    for (part, bounds), widest in dimensions.sizes.items():
        if box.sizes(widest) != widest:
            yield f"{_name_of_size(part, bounds)} <= {box.sizes(widest)[-1]}"


def _limits_on_values(dimensions: Dimensions, box: Box) -> Iterator[str]:
    for field in dimensions.shape.line_of:
        widest = dimensions.values.get(field)
        if widest and (values := box.values(widest)) != widest:
            yield f"{field.name} in {values.start}..{values[-1]}"
        if isinstance(field.kind, Letters) and box.letters(field.kind) != field.kind.alphabet:
            yield f"{field.name} of the letters {box.letters(field.kind)}"


def _limits(dimensions: Dimensions, box: Box, exceeded: int) -> str:
    limits = list(_limits_on_sizes(dimensions, box)) if exceeded & LARGER else []
    if exceeded & WIDER:
        limits += _limits_on_values(dimensions, box)
    return " and ".join(dict.fromkeys(limits))


def _squareness(box: Box) -> tuple[int, Box]:
    return min(box.sides), box


def _telling_boxes(finished: Mapping[Box, int]) -> list[Box]:
    """Choose the largest that limits no value, and a larger one that is about as wide as large."""
    whole = max((box for box in finished if not finished[box] & WIDER), default=None)
    larger = (box for box in finished if not whole or box.size_level > whole.size_level)
    return list(filter(None, [whole, max(larger, key=_squareness, default=None)]))


def describe_coverage(dimensions: Dimensions, finished: Mapping[Box, int], noun: str) -> str:
    """Return words such as "every test with n <= 6", or none if no box is finished."""
    rules = dimensions.shape.rules
    if any(isinstance(rule, Tree) for rule in rules):  # The narrowest boxes lack some trees.
        finished = {box: exceeded for box, exceeded in finished.items() if box.narrower}
    if not finished:
        return ""
    limits = [_limits(dimensions, box, finished[box]) for box in _telling_boxes(finished)]
    words = f"every {noun} with {', or with '.join(limits)}" if all(limits) else f"every {noun}"
    has_simple_graph = any(isinstance(rule, GraphRule) and rule.forbids_repeats for rule in rules)
    return words + EDGES_IN_ONE_ORDER if has_simple_graph else words
