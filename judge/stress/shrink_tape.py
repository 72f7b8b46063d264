"""Shrink a case through its generator, by editing the tape of random choices that made it."""

from collections import Counter
from collections.abc import Callable, Iterator

from judge.choices import Choice

Tape = list[Choice]
Current = Callable[[], Tape]
Attempt = Callable[[Tape], bool]  # Replays a tape; True if the result is the new best.
COUNTS_TRIED = 3


def _set(tape: Tape, values: dict[int, int]) -> Tape:
    return [c._replace(value=values[i]) if i in values else c for i, c in enumerate(tape)]


def descend(value: int, simplest: int, works: Callable[[int], bool]) -> None:
    """Move a number towards `simplest`: jump there or near it, or else bisect."""
    sign, good, bad = 1 if value > simplest else -1, abs(value - simplest), 2
    if any(works(simplest + sign * distance) for distance in range(min(good, 3))):
        return
    while good - bad > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if works(simplest + sign * middle) else (good, middle)


def _lower(current: Current, attempt: Attempt, places: list[int]) -> None:
    tape = current()
    first = tape[places[0]]
    descend(first.value, first.simplest, lambda v: attempt(_set(tape, dict.fromkeys(places, v))))


def _without(tape: Tape, start: int, rounds: int) -> Iterator[Tape]:
    """Ways to drop some rounds of the loop that drew tape[start]."""
    site = tape[start].site
    repeats = [i for i in range(start, len(tape)) if tape[i].site == site]
    if len(repeats) <= rounds:
        return
    cut = set(range(start, repeats[rounds]))
    # Lists that are as long as this one, and made elsewhere, may have to lose the same items.
    totals, seen, parallel = Counter(choice.site for choice in tape), Counter[str](), set(cut)
    first = totals[site] - len(repeats)
    for i, choice in enumerate(tape):
        if totals[choice.site] == totals[site] and first <= seen[choice.site] < first + rounds:
            parallel.add(i)
        seen[choice.site] += 1
    # The loop's length is probably one of the last numbers drawn before it.
    inside, nearest = {tape[i].site for i in cut}, dict[str, int]()
    for i in reversed(range(start)):
        if tape[i].site not in inside and tape[i].value - rounds >= tape[i].simplest:
            nearest.setdefault(tape[i].site, i)
    changes = [{i: tape[i].value - rounds} for i in list(nearest.values())[:COUNTS_TRIED]]
    for dropped in [cut] if parallel == cut else [cut, parallel]:
        for change in [*changes, {}]:
            yield [choice for i, choice in enumerate(_set(tape, change)) if i not in dropped]


def _drop_rounds(current: Current, attempt: Attempt, start: int) -> None:
    rounds = 1
    while rounds and start < len(current()):
        shorter = len(current())
        worked = any(map(attempt, _without(current(), start, rounds))) and len(current()) < shorter
        rounds = rounds * 2 if worked else rounds // 2


def shrink_once(current: Current, attempt: Attempt) -> None:
    """One round of every kind of edit. Structure goes first, since it removes the most."""
    for site in dict.fromkeys(choice.site for choice in current()):
        places = [i for i, choice in enumerate(current()) if choice.site == site]
        if len(places) == 1:
            _lower(current, attempt, places)
        elif places and not attempt(_set(current(), {i: current()[i].simplest for i in places})):
            _drop_rounds(current, attempt, places[0])
    position = 0
    while position < len(current()):
        _drop_rounds(current, attempt, position)
        position += 1
    position = 0
    while position < len(current()):
        site, value, _ = current()[position]
        twins = [i for i, c in enumerate(current()) if (c.site, c.value) == (site, value)]
        if len(twins) > 1 and twins[0] == position:  # A bug may need two values to be equal.
            _lower(current, attempt, twins)
        if position < len(current()):
            _lower(current, attempt, [position])
        position += 1
