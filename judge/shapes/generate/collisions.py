"""Numbers that all meet in one place of a well-known hash table, where each is its own hash."""

from itertools import pairwise

from judge.shapes.generate.values import Numbers, uniform

# libstdc++ grows a table through these numbers of buckets, each time that it holds more keys.
BUCKETS = (541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933)


def _cycled(keys: list[int], amount: int) -> list[int]:
    return (keys * (amount // len(keys) + 1))[:amount]


def for_libstdcxx(ask: Numbers) -> list[int]:
    """Multiples of the number of buckets that a table of them comes to have."""
    for smaller, buckets in reversed(list(pairwise(BUCKETS))):
        first = max(ask.low, 1)
        multiples = range(first + -first % buckets, ask.high + 1, buckets)[:buckets]
        if smaller < min(len(multiples), ask.amount // 2):
            return _cycled(list(multiples), ask.amount)
    return uniform(ask)


def for_cpython(ask: Numbers) -> list[int]:
    """Keys that fill the slots which a dict tries for one more key, and then only that key."""
    fillers = ask.amount // 2
    slots = 1 << (fillers * 3 // 2).bit_length()  # A dict is at most two thirds full.
    wanted = max(ask.low, 1)
    if fillers < 2 or wanted + slots > ask.high or wanted > 1:
        return uniform(ask)
    keys = [wanted + slots]  # It takes the wanted key's own slot.
    slot = wanted
    while len(keys) < fillers:
        slot = (5 * slot + 1) % slots  # The next one that CPython tries for so small a key.
        keys.append(slot or slots)
    return keys + [wanted] * (ask.amount - fillers)
