"""Finding a value that meets a condition, near one that does not."""

import random
from collections.abc import Callable, Iterable, Iterator

from judge.shapes.formula.expressions import (
    COMPARISONS,
    Apply,
    Node,
    Number,
    apply,
    calls,
    children,
    walk,
)

RANDOM_TRIES = 8
# Primes below 10^18 are never this far apart, and nor are the multiples of a small number.
MAX_STEPS = 1500
FEW_STEPS = 3
MAX_EXPONENT = 64  # Of the powers that are tried for `is_power`.
MAX_SOLVED = 300  # Further numbers copy these solutions, where each is as dear as a large prime.


def _undone(side: Apply, other: Node, target: Node) -> Iterator[tuple[Node, Node]]:
    """Given `side` == `other`, return its operand that holds `target`, and what that equals."""
    if side.operator == "abs":
        yield side.operands[0], other
        yield side.operands[0], apply("-", other)
    if len(side.operands) != 2:
        return
    left, right = side.operands
    is_left = target in walk(left)
    own, rest = (left, right) if is_left else (right, left)
    match side.operator:
        case "+":
            yield own, apply("-", other, rest)
        case "-" if is_left:
            yield own, apply("+", other, rest)
        case "*":
            yield own, apply("/", other, rest)
        case "%" if is_left:  # The nearest number below that leaves the wanted remainder.
            yield own, apply("-", own, apply("%", apply("-", own, other), rest))
        case "-" | "%":
            yield own, apply("-", rest, other)


def _solutions(side: Node, other: Node, target: Node) -> Iterator[Node]:
    """What `target` can be if `side` equals `other`."""
    if side == target:
        yield other
    elif isinstance(side, Apply) and target in walk(side):
        for inner, value in _undone(side, other, target):
            yield from _solutions(inner, value, target)


def edges_of(condition: Node, target: Node) -> Iterator[Node]:
    """Formulas for the values of `target` at which a comparison in the condition is just met."""
    if isinstance(condition, Apply) and condition.operator in COMPARISONS:
        for side, other in condition.operands, condition.operands[::-1]:
            yield from _solutions(side, other, target)
    elif isinstance(condition, Apply) and condition.operator == "is_power":
        base = condition.operands[1]
        yield from (apply("^", base, Number(exponent)) for exponent in range(MAX_EXPONENT))
    else:
        for child in children(condition):
            yield from edges_of(child, target)


def is_scattered(condition: Node) -> bool:
    """Do the numbers that meet it lie here and there, and not in one stretch?"""
    return calls(condition, "prime", "gcd", "is_power")


def boundary(holds: Callable[[int], bool], good: int, bad: int) -> int:
    """The number nearest to `bad` for which it holds, by bisection."""
    while abs(good - bad) > 1:
        middle = (good + bad) // 2
        if holds(middle):
            good = middle
        else:
            bad = middle
    return good


def _around(start: int, steps: range) -> Iterator[int]:
    for step in steps:
        yield start - step
        yield start + step


def solve(
    rng: random.Random,
    holds: Callable[[int], bool],
    start: int,
    span: range,
    edges: Iterable[int],
    *,
    looks_far: bool = False,
) -> int | None:
    """A number in `span` for which `holds` is true, if one is found."""

    def first(numbers: Iterable[int]) -> int | None:
        return next((number for number in numbers if number in span and holds(number)), None)

    if span.start >= span.stop:
        return None
    nearest_first = sorted(edges, key=lambda edge: abs(edge - start))
    likely = [near for edge in nearest_first for near in (edge, edge + 1, edge - 1)]
    steps = range(1, MAX_STEPS if looks_far else FEW_STEPS)
    found = first(likely)
    if found is None:
        found = first(_around(start, steps))
    if found is not None:
        return found
    anywhere = (rng.randrange(span.start, span.stop) for _ in range(RANDOM_TRIES))
    found = first(anywhere)
    if found is None:
        found = first([span.start, span.stop - 1])
    return None if found is None else boundary(holds, found, start)
