"""Shrink a case through its generator, by editing the tape of random choices that made it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile

from judge.problems.generators.choices import Choice
from judge.stress.model import SIZE, Candidate, Tape
from judge.stress.shrink.shrinker import Shrinker, descend

Record = Callable[[int], Candidate]  # Makes a generator's case of that number, with its tape.
Replay = Callable[[Tape, int], Candidate]  # Makes a case from a tape.
COUNTS_TRIED = 3  # A loop's length is probably one of the last few numbers drawn before it.
MORE_RECORDINGS = 300  # In search of a failure with a tape, if the one at hand cannot be recorded.


def _with_values(tape: Tape, values: dict[int, int]) -> Tape:
    edited = list(tape)
    for index, value in values.items():
        edited[index] = Choice(tape[index].site, value, tape[index].simplest)
    return edited


def _in_parallel_lists(tape: Tape, site: str, items: range) -> set[int]:
    """The places of these items, in each list that is as long as the one drawn at `site`."""
    totals = Counter(choice.site for choice in tape)
    seen: Counter[str] = Counter()
    indices = set()
    for index, choice in enumerate(tape):
        if totals[choice.site] == totals[site] and seen[choice.site] in items:
            indices.add(index)
        seen[choice.site] += 1
    return indices


def _likely_counts(tape: Tape, loop: range, rounds: int) -> list[int]:
    """The places of the choices that may be the loop's length, the nearest first."""
    inside = {tape[index].site for index in loop}
    nearest: dict[str, int] = {}
    for index in reversed(range(loop.start)):
        choice = tape[index]
        if choice.site not in inside and choice.value - rounds >= choice.simplest:
            nearest.setdefault(choice.site, index)
    return list(nearest.values())[:COUNTS_TRIED]


def _without_rounds(tape: Tape, start: int, rounds: int) -> Iterator[Tape]:
    """Ways to drop some rounds of the loop that drew tape[start]."""
    site = tape[start].site
    round_starts = [index for index in range(start, len(tape)) if tape[index].site == site]
    if len(round_starts) <= rounds:
        return
    loop = range(start, round_starts[rounds])
    cuts = [set(loop)]
    # Lists that are as long as this one, and made elsewhere, may have to lose the same items.
    earlier = sum(choice.site == site for choice in tape[:start])
    parallel = _in_parallel_lists(tape, site, range(earlier, earlier + rounds))
    if not parallel <= cuts[0]:
        cuts.append(cuts[0] | parallel)
    recounts = [{at: tape[at].value - rounds} for at in _likely_counts(tape, loop, rounds)]
    for cut in cuts:
        for recount in [*recounts, {}]:
            recounted = _with_values(tape, recount)
            yield [choice for index, choice in enumerate(recounted) if index not in cut]


class _TapeEdits:
    def __init__(self, replay: Replay, shrinker: Shrinker) -> None:
        self.replay = replay
        self.shrinker = shrinker

    @property
    def tape(self) -> Tape:
        return self.shrinker.best.tape

    def run_once(self) -> None:
        """One round of every kind of edit. Structure goes first, since it removes the most."""
        for site in dict.fromkeys(choice.site for choice in self.tape):
            self._simplify_site(site)
        for index in self._places():
            self._drop_rounds(index)
        for index in self._places():
            self._lower_with_twins(index)

    def _places(self) -> Iterator[int]:
        """Each place of a tape that may get shorter meanwhile."""
        index = 0
        while index < len(self.tape):
            yield index
            index += 1

    def _offer(self, tapes: Iterable[Tape]) -> int | None:
        index = self.shrinker.best.index
        return self.shrinker.offer(self.replay(tape, index) for tape in tapes)

    def _simplify_site(self, site: str) -> None:
        indices = [index for index, choice in enumerate(self.tape) if choice.site == site]
        if len(indices) == 1:
            self._lower(indices)
        elif indices:
            simplest = {index: self.tape[index].simplest for index in indices}
            if self._offer([_with_values(self.tape, simplest)]) is None:
                self._drop_rounds(indices[0])

    def _drop_rounds(self, start: int) -> None:
        rounds = 1
        while rounds and start < len(self.tape):
            length = len(self.tape)
            self._offer(_without_rounds(self.tape, start, rounds))
            rounds = rounds * 2 if len(self.tape) < length else rounds // 2

    def _lower_with_twins(self, index: int) -> None:
        own = self.tape[index]
        twins = [
            at
            for at, choice in enumerate(self.tape)
            if choice.site == own.site and choice.value == own.value
        ]
        if len(twins) > 1 and twins[0] == index:  # A bug may need two values to be equal.
            self._lower(twins)
        if index < len(self.tape):
            self._lower([index])

    def _lower(self, indices: list[int]) -> None:
        tape = self.tape

        def try_values(values: Sequence[int]) -> int | None:
            return self._offer(_with_values(tape, dict.fromkeys(indices, each)) for each in values)

        first = tape[indices[0]]
        descend(first.value, first.simplest, try_values)


def by_tape(record: Record, replay: Replay, shrinker: Shrinker) -> bool:
    def edit(branch: Shrinker) -> bool:
        has_choices = any(choice.site != SIZE for choice in branch.best.tape)
        branch.repeat(_TapeEdits(replay, branch).run_once)
        return has_choices

    # The first is the failing case itself, unless a script ignores its seed or the case was not
    # generated; then any that fails will do.
    best = shrinker.best
    recorded = map(record, range(best.index, best.index + MORE_RECORDINGS))
    usable = takewhile(lambda each: each.tape, recorded)
    return shrinker.restart(chain([best] if best.tape else [], usable), edit)
