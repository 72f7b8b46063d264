"""What the functions of a formula compute."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

MOST_BITS = 10_000  # A power such as 9^9^9 would take all of the memory.


def leaves(value: Any) -> Iterator[Any]:
    """The numbers or strings in lists of any depth."""
    if not isinstance(value, list):
        yield value
    elif value and isinstance(value[0], list):
        for item in value:
            yield from leaves(item)
    else:
        yield from value


def power(base: Any, exponent: Any) -> Any:
    if not 0 <= exponent * int(base).bit_length() <= MOST_BITS:
        raise ValueError("the power is too large, or negative")
    return base**exponent


def each(function: Callable[..., Any], *values: Any) -> Any:
    """`function` of the items of lists of any depth. A single value goes with every item."""
    if not any(isinstance(value, list) for value in values):
        return function(*values)
    columns = [value if isinstance(value, list) else repeat(value) for value in values]
    return [each(function, *items) for items in zip(*columns, strict=False)]


def _over_leaves(function: Callable[..., Any]) -> Callable[..., Any]:
    """Such as the sum of all the numbers in its arguments, which is 0 if there are none."""
    return lambda *values: function([leaf for value in values for leaf in leaves(value)] or [0])


OVER_LISTS = {"sum": _over_leaves(sum), "min": _over_leaves(min), "max": _over_leaves(max)}
FUNCTIONS: dict[str, Callable[..., Any]] = {**OVER_LISTS, "abs": abs, "len": len}
