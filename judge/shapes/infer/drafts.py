"""A layout that is partly made, with the place that it has reached in each example."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.shapes.infer.seen_lines import COUNT, Context, SeenLine
from judge.shapes.inputs.parser import Cursor, Text
from judge.shapes.model import Body, Element, Field, Line, Range, Repeat, Words
from judge.shapes.tables import Outer

NUMBERS_KEPT = 6  # A count is seldom further back than this from what it counts.
PLACES_FOLLOWED = 60  # Into a repeat of several lines.
READS_FOR_A_LOOK = 3  # A line that is looked at is tried with many lengths, which takes longer.


class Position(NamedTuple):
    text: Text
    at: int
    known: Outer

    @property
    def lines_left(self) -> int:
        return self.text.end - self.at

    def after(self, statement: Element) -> "Position":
        """Raises Mismatch if the statement does not fit here."""
        cursor = Cursor(self.text, self.at)
        known = dict(self.known)
        cursor.read([statement], known)
        return Position(self.text, cursor.at, known)

    def next_lines(self, count: int) -> list[SeenLine]:
        end = min(self.at + count, len(self.text.lines))
        self.text.lines_read += READS_FOR_A_LOOK * (end - self.at)
        return [SeenLine(words, self.known) for words in self.text.words[self.at : end]]

    def next_line(self) -> SeenLine:
        """Return the next line, which is empty at the end of the text."""
        lines = self.next_lines(1)
        return lines[0] if lines else SeenLine([], self.known)


class Head(NamedTuple):
    """How a repeat could start."""

    cost: float
    times: Range
    until: str | None
    lengths: list[int]  # At each place: its rounds, or the lines that are left for it.
    row_number: Field | None = None  # It is needed if a row's length depends on it.

    def repeat(self, body: Body) -> Repeat:
        return Repeat(self.times, body, self.until, index=self.row_number)


class Step(NamedTuple):
    """Work that waits for its turn. It gives a draft, if that fits, or more steps."""

    cost: float
    take: Callable[[], "Draft | Iterator[Step]"]


class Hints:
    """What a statement says of the rest of a layout, as steps and costs. These say nothing."""

    max_steps = 4000  # This keeps a search that finds nothing to a second or two.
    unexplained_cost = 0.0  # Added for a line or a repeat of which they do not tell.

    @property
    def cost_of_ending(self) -> float:
        return 0

    def steps(self, draft: "Draft") -> Iterator[Step]:
        """Yield the lines and the repeats that they tell of."""
        return iter(())

    def rounds(self, draft: "Draft", head: Head) -> Iterator[Step]:
        """Yield what they make of the rounds of a repeat whose count only the examples give."""
        return iter(())

    def key(self, draft: "Draft") -> object:
        """Drafts with one key have the same future, so only the cheapest is followed."""
        return object()

    def after(self, inner: "Hints") -> "Hints":
        """Return the hints for what follows a repeat, given those at the end of its body."""
        return self


NO_HINTS = Hints()


def _counts_in(statement: Element) -> Iterator[Field]:
    if isinstance(statement, Repeat):
        yield from statement.count.low.fields
        for inner in statement.body:
            yield from _counts_in(inner)
    elif isinstance(statement, Line):
        for field in statement.fields:
            if field.count:
                yield from field.count.low.fields


def _could_count(field: Field, places: Sequence[Position]) -> bool:
    is_word = not field.count and isinstance(field.kind, Words)
    return is_word and all(COUNT.fullmatch(place.known[field]) for place in places)


@dataclass(frozen=True)
class Draft:
    """The statements so far of the whole input, or of the first round of a repeat."""

    places: Sequence[Position]
    body: Body = ()
    all_numbers: tuple[Field, ...] = ()  # Those that could be counts.
    used: frozenset[Field] = frozenset()  # Those that count something already.
    opened: "OpenRepeat | None" = None  # The repeat that this body belongs to.
    depth: int = 0
    hints: Hints = NO_HINTS
    is_complete: bool = False

    @property
    def numbers(self) -> tuple[Field, ...]:
        return self.all_numbers[-NUMBERS_KEPT:]

    def next_lines(self) -> list[SeenLine]:
        return [place.next_line() for place in self.places]

    @property
    def is_at_end(self) -> bool:
        return all(place.lines_left <= 0 for place in self.places)

    def context(self, head: Head | None = None) -> Context:
        """Return the context of the next line or, with a head, of the rows of that repeat."""
        rounds = self.opened.head.times.fields if self.opened else ()
        if not head:
            return Context(self.numbers, self.used, rounds=rounds)
        return Context(self.numbers, self.used.union(head.times.fields), head.times, rounds)

    def plus(self, statement: Element, hints: Hints | None = None) -> "Draft":
        """Raises Mismatch if the statement does not fit at some place."""
        places = [place.after(statement) for place in self.places]
        fields = statement.fields if isinstance(statement, Line) else ()
        return replace(
            self,
            places=places,
            body=(*self.body, statement),
            all_numbers=(*self.all_numbers, *(f for f in fields if _could_count(f, places))),
            used=self.used.union(_counts_in(statement)),
            hints=hints or self.hints,
        )

    def first_round(self, head: Head, hints: Hints | None = None) -> "Draft":
        """With `hints` of its own, the body may be a single line."""
        pairs = zip(self.places, head.lengths, strict=True)
        places = [place for place, length in pairs if length][:PLACES_FOLLOWED]
        indexes = (head.row_number,) if head.row_number else ()
        first: Outer = dict.fromkeys(indexes, "1")
        return Draft(
            [place._replace(known={**place.known, **first}) for place in places],
            all_numbers=(*self.all_numbers, *indexes),
            used=self.used.union(head.times.low.fields),
            opened=OpenRepeat(self, head, may_have_one_line=hints is not None),
            depth=self.depth + 1,
            hints=hints or self.hints,
        )


class OpenRepeat(NamedTuple):
    outer: Draft
    head: Head
    may_have_one_line: bool

    def closed(self, inner: Draft) -> Draft:
        """Raises Mismatch if the later rounds do not fit the body of the first."""
        return self.outer.plus(self.head.repeat(inner.body), self.outer.hints.after(inner.hints))
