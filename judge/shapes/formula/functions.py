"""What the functions of a formula compute."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, repeat
from typing import Any

MAX_BITS = 10_000  # A power such as 9^9^9 would take all of the memory.
PRIME_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)  # They tell every prime below 2^64.
PRIMES_KEPT = 4096  # A long list that is drawn has far fewer different primes than this.


def leaves(value: Any) -> Iterator[Any]:
    """The numbers or strings in lists of any depth."""
    if not isinstance(value, list):
        yield value
    elif value and isinstance(value[0], list):
        for item in value:
            yield from leaves(item)
    else:
        yield from value


def refilled(value: Any, items: Sequence[Any], *, by_letter: bool) -> Any:
    """Lists of the same lengths as in `value`, with these items; or strings, with these letters."""
    waiting = iter(items)

    def filled(old: Any) -> Any:
        if isinstance(old, list):
            return [filled(each) for each in old]
        return "".join(islice(waiting, len(old))) if by_letter else next(waiting)

    return filled(value)


def power(base: Any, exponent: Any) -> Any:
    if not 0 <= exponent * int(base).bit_length() <= MAX_BITS:
        raise ValueError("the power is too large, or negative")
    return base**exponent


def each(function: Callable[..., Any], *values: Any) -> Any:
    """`function` of the items of lists of any depth. A single value goes with every item."""
    if not any(isinstance(value, list) for value in values):
        return function(*values)
    columns = [value if isinstance(value, list) else repeat(value) for value in values]
    return [each(function, *items) for items in zip(*columns, strict=False)]


class NoSuchItem(ValueError):
    pass


def item(value: Any, *places: int) -> Any:
    for place in places:
        if not 1 <= place <= len(value):
            raise NoSuchItem(f"there is no item {place}")
        value = value[int(place) - 1]
    return value


def count(strings: Any, letters: str) -> int:
    """How many of the letters of a string or a grid are among `letters`."""
    return sum(text.count(letter) for text in leaves(strings) for letter in set(letters))


def _is_witness(base: int, number: int) -> bool:
    """Does the base show, by Miller and Rabin's test, that an odd number is composite?"""
    exponent = number - 1
    while exponent % 2 == 0:
        exponent //= 2
        if pow(base, exponent, number) == number - 1:
            return False
    return pow(base, exponent, number) != 1


@lru_cache(maxsize=PRIMES_KEPT)
def prime(value: Any) -> bool:
    number = int(value)
    if number != value or number < 2 or any(number % base == 0 for base in PRIME_BASES):
        return value in PRIME_BASES
    return not any(_is_witness(base, number) for base in PRIME_BASES)


def is_power(value: Any, base: Any) -> bool:
    """True if `value` is 1, or `base` times a power of it."""
    while base > 1 and value > 1 and value % base == 0:
        value //= base
    return bool(value == 1)


def gcd(*values: Any) -> int:
    return math.gcd(*(int(leaf) for value in values for leaf in leaves(value)))


def _over_leaves(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function of all the numbers in its arguments, such as their sum."""
    return lambda *values: function([leaf for value in values for leaf in leaves(value)] or [0])


OVER_LISTS = {
    "sum": _over_leaves(sum),
    "min": _over_leaves(min),
    "max": _over_leaves(max),
    "gcd": gcd,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **OVER_LISTS,
    "abs": abs,
    "len": len,
    "count": count,
    "prime": prime,
    "is_power": is_power,
}
