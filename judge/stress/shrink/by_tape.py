"""Shrink a case through its generator, by editing the tape of random choices that made it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from judge.problems.choices import Choice
from judge.stress.candidate import Candidate
from judge.stress.shrink.shrinker import Shrinker, descend

Tape = Sequence[Choice]
Current = Callable[[], Tape]
Attempt = Callable[[Iterable[Tape]], int | None]  # The place of the tape that is the new best.
COUNTS_TRIED = 3
MORE_RECORDINGS = 300
SIZE = "size"  # The site of the one choice that the judge makes for a generator module.


def _set(tape: Tape, values: dict[int, int]) -> Tape:
    edited = list(tape)
    for i, value in values.items():
        edited[i] = Choice(tape[i].site, value, tape[i].simplest)
    return edited


def _lower(current: Current, attempt: Attempt, places: list[int]) -> None:
    tape = current()
    first = tape[places[0]]
    descend(
        first.value,
        first.simplest,
        lambda values: attempt(_set(tape, dict.fromkeys(places, value)) for value in values),
    )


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
        worked = (
            attempt(_without(current(), start, rounds)) is not None and len(current()) < shorter
        )
        rounds = rounds * 2 if worked else rounds // 2


def _shrink_once(current: Current, attempt: Attempt) -> None:
    """One round of every kind of edit. Structure goes first, since it removes the most."""
    for site in dict.fromkeys(choice.site for choice in current()):
        places = [i for i, choice in enumerate(current()) if choice.site == site]
        if len(places) == 1:
            _lower(current, attempt, places)
        elif (
            places
            and attempt([_set(current(), {i: current()[i].simplest for i in places})]) is None
        ):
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


def _is_simpler(one: Candidate, other: Candidate) -> bool:
    sizes = [(len(each.input), len(each.tape)) for each in (one, other)]
    if sizes[0] != sizes[1]:
        return sizes[0] < sizes[1]
    distances = [[abs(c.value - c.simplest) for c in each.tape] for each in (one, other)]
    return distances[0] < distances[1]


def by_tape(
    record: Callable[[int], Candidate], replay: Callable[[Tape, int], Candidate], shrinker: Shrinker
) -> bool:
    """`record` makes a generator's case with its tape, and `replay` makes one from a tape."""

    def attempt(tapes: Iterable[Tape]) -> int | None:
        best = shrinker.best
        replayed = (replay(tape, best.index) for tape in tapes)
        return shrinker.first(each if _is_simpler(each, best) else None for each in replayed)

    before = shrinker.best
    # The first is the failing case itself, unless a script ignores its seed or the case was not
    # generated; then any that fails will do.
    recorded = map(record, range(before.index, before.index + MORE_RECORDINGS))
    usable = takewhile(lambda each: each.tape, recorded)
    shrinker.first(usable)
    if shrinker.best is before:
        return False
    has_choices = any(choice.site != SIZE for choice in shrinker.best.tape)
    try:
        shrinker.repeat(lambda: _shrink_once(lambda: shrinker.best.tape, attempt))
        return has_choices and len(shrinker.best.input) <= len(before.input)
    finally:
        shrinker.best = min(shrinker.best, before, key=lambda each: len(each.input))
