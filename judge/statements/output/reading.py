"""From a statement's sentences to the shape of its output. The sample answers check each guess."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from judge.shapes.model import Mismatch, Shape
from judge.shapes.outputs.checking import broken_rule
from judge.shapes.outputs.model import OutputShape
from judge.shapes.outputs.verdict_words import verdict_shape
from judge.statements.output.bounds import Bound, bounds_in
from judge.statements.output.building import Choice, built, name_items
from judge.statements.output.candidates import Candidates
from judge.statements.output.draft import Draft, Item, draft_from
from judge.statements.output.facts import OutputFacts
from judge.statements.output.optimum import is_optimum
from judge.statements.parse.parsing import SentenceParser
from judge.statements.variables import Declarations

MAX_CHOICES = 300  # Each is tried on the samples. A right one is nearly always among the first.
MAX_ITEMS = 12  # A section that seems to have more has been misread.
GUESSED = "the layout of the output is partly a guess from the samples"
ONLY_THE_START = "only the start of an answer is understood"
Sample = tuple[bytes, bytes]  # An input, and its answer.


class _Search:
    def __init__(
        self, draft: Draft, facts: OutputFacts, shape: Shape | None, samples: Sequence[Sample]
    ) -> None:
        self.draft = draft
        self.candidates = Candidates(draft, facts, shape, len(samples))
        self.shape = shape
        self.samples = samples
        self.optima: list[Item] = []

    def fitting(self, choice: Choice) -> OutputShape | None:
        found = built(self.draft, choice, self.shape, self.optima)
        try:
            fits = found and not any(broken_rule(found, *sample) for sample in self.samples)
        except Mismatch:
            return None
        return found if fits else None

    def first_fit(self, choices: Iterator[Choice]) -> Choice | None:
        return next(filter(self.fitting, islice(choices, MAX_CHOICES)), None)

    def with_bounds(self, choice: Choice, bounds: Sequence[Bound]) -> Choice:
        """Keep each bound that the samples keep."""
        if self.fitting(replace(choice, bounds=bounds)):
            return replace(choice, bounds=bounds)
        for bound in bounds:
            stricter = replace(choice, bounds=[*choice.bounds, bound])
            choice = stricter if self.fitting(stricter) else choice
        return choice

    def layout(self) -> tuple[Choice, str] | None:
        """Return the choice that explains the most of the draft, and any doubt of it."""
        items = self.draft.items
        choices = self.candidates.choices
        if choice := self.first_fit(each for each in choices(items) if not each.is_guess):
            return choice, ""
        for end in range(len(items), -1, -1):
            if choice := self.first_fit(choices(items[:end])):
                return choice, GUESSED
        for known in self._starts():
            if choice := self.first_fit(choices(known, has_unknown_rest=True)):
                return choice, ONLY_THE_START
        return None

    def _starts(self) -> Iterator[list[Item]]:
        """Yield the single values of the first phrase, and then only the words before them."""
        items = self.draft.items
        head = list(takewhile(lambda each: items[0].phrase is each.phrase, items))
        if head and not any(each.variable.is_list or each.variable.rows for each in head):
            yield head
        if self.draft.words:
            yield []


def output_shape(
    parsers: Sequence[SentenceParser],
    facts: OutputFacts,
    declared: Declarations,
    shape: Shape | None,
    samples: Sequence[Sample],
) -> OutputShape:
    """Where the section is not understood, the shape has only a first word such as YES."""
    draft = draft_from(parsers)
    name_items(draft, declared)
    search = _Search(draft, facts, shape, samples)
    is_usable = samples and len(draft.items) <= MAX_ITEMS
    found = search.layout() if is_usable else None
    if not found:
        words = [phrase.words[0] for phrase in draft.words.values()]
        return verdict_shape(shape, [answer for _, answer in samples], words)
    choice, doubt = found
    placed = takewhile(lambda item: not choice.forms[item].is_guess, choice.forms)
    singles = (item for item in placed if not choice.forms[item].length)
    search.optima = [item for item in singles if is_optimum(item, parsers)]
    fitting = search.fitting(search.with_bounds(choice, bounds_in(draft, parsers, facts.modulus)))
    assert fitting
    if not shape:  # There may be many tests, where each sample has one.
        doubt = doubt or GUESSED
    if draft.unread:
        doubt = f"this sentence was not understood: {draft.unread}"
    return replace(fitting, doubt=doubt)
