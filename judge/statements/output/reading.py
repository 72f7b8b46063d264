"""From a statement's sentences to the shape of its output. The sample answers check each guess."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product, takewhile

from judge.shapes.formula.expressions import IndexVariable, Name, Node, Number
from judge.shapes.model import Either, Field, Kind, Mismatch, Repeat, Shape
from judge.shapes.outputs.checking import broken_rule
from judge.shapes.outputs.model import INTEGER, REAL, WORD, OutputShape
from judge.shapes.outputs.verdict_words import POSITIVE_WORDS, verdict_shape
from judge.statements.output.bounds import Bound, bounds_in
from judge.statements.output.building import Choice, Form, built, name_items, single_numbers
from judge.statements.output.draft import Draft, Item, draft_from
from judge.statements.output.facts import OutputFacts
from judge.statements.output.optimum import counted_things, is_optimum
from judge.statements.output.phrases import PrintedWords
from judge.statements.parse.parsing import SentenceParser
from judge.statements.variables import Declarations, Rows

MAX_CHOICES = 300  # Each is tried on the samples. A right one is nearly always among the first.
MAX_ITEMS = 12  # A section that seems to have more has been misread.
ROW_WIDTHS = (2, 3, 4)
TEXT_NOUNS = {"string", "word", "name", "text", "letter", "character", "password", "message"}
GUESSED = "the layout of the output is partly a guess from the samples"
Sample = tuple[bytes, bytes]  # An input, and its answer.
ONLY_THE_START = "only the start of an answer is understood"


def _as_written(field: Field) -> Node:
    return IndexVariable(field.name)


class _Search:
    def __init__(
        self, draft: Draft, facts: OutputFacts, shape: Shape | None, samples: Sequence[Sample]
    ) -> None:
        self.draft = draft
        self.facts = facts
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

    def _kinds(self, item: Item) -> list[Kind]:
        variable = item.variable
        is_text = variable.is_string or (item.is_described and item.noun in TEXT_NOUNS)
        if is_text or (self.draft.has_odd_items and variable.is_list):
            return [WORD]
        is_whole = variable.name in self._names_of_counts() or counted_things(item)
        if self.facts.tolerance and not is_whole:
            return [REAL, WORD]
        return [INTEGER, REAL, WORD]

    def _names_of_counts(self) -> set[str]:
        variables = [item.variable for item in self.draft.items]
        counts = [each.count for each in variables]
        counts += [rows.count for each in variables for rows in each.rows]
        return {count.name for count in counts if isinstance(count, IndexVariable)}

    def _guessed_counts(self, item: Item, tests: Repeat | None) -> list[Node]:
        """A list is as a rule as long as a count that is printed before it, or as the input."""
        earlier = takewhile(lambda each: each is not item, self.draft.items)
        singles = [each.variable for each in earlier if not each.variable.is_list]
        own: list[Node] = [IndexVariable(each.name) for each in reversed(singles)]
        numbers = single_numbers(self.shape, tests)[1 if tests else 0 :]
        counts = self.shape.counts if self.shape else frozenset()
        given = sorted(numbers, key=lambda field: field not in counts)
        is_seen_twice = item.variable.rows or tests or self.samples[1:]
        widths: list[Node] = [Number(width) for width in ROW_WIDTHS if is_seen_twice]
        others = [*own[:1], *map(_as_written, given[:2])]
        return (
            [*widths, *others]
            if item.variable.rows or not item.variable.is_list
            else [*others, *widths]
        )

    def _forms(self, item: Item, tests: Repeat | None) -> list[Form]:
        variable = item.variable
        kinds = self._kinds(item)
        if variable.is_list and variable.count:
            is_one_each = tests and _counts(Rows(variable.count), tests)  # "Print t integers."
            return [Form(kind, None if is_one_each else variable.count) for kind in kinds]
        single = [Form(kind, is_guess=item.is_described and kind is WORD) for kind in kinds]
        if not item.is_described and not variable.is_list:
            return single
        is_sure = item.noun == "permutation"
        lists = [Form(kinds[0], count, not is_sure) for count in self._guessed_counts(item, tests)]
        if variable.is_list or not item.phrase:
            guessed = [form._replace(is_guess=True) for form in single]
            return [*lists, *guessed] if item.phrase else [*guessed, *lists]
        return [*single, *lists]

    def _frames(self) -> Iterator[tuple[Repeat | None, Rows | None]]:
        """Yield what there may be an answer for: the input, each test, or each query."""
        top = self.shape.top if self.shape else None
        tests = self.shape.tests if self.shape else None
        last = top.repeats[-1] if top and top.repeats else None
        is_for_each = any(noun != "test" for noun in self.draft.for_each)
        if not tests and last and self.draft.for_each and not _has_kinds(last):
            yield last, None
        if self.draft.word_rows and not (tests and _counts(self.draft.word_rows, tests)):
            yield tests, self.draft.word_rows
        if tests or not is_for_each:
            yield tests, None
        if is_for_each:
            within = tests or top
            lengths = (
                [length.exact for part in within.parts for length in part.lengths] if within else []
            )
            for length in reversed(lengths):
                if length and isinstance(length.tree, Name) and not (last and _has_kinds(last)):
                    yield tests, Rows(_as_written(length.tree.field))
            if not tests:
                yield None, None
            yield None, Rows(None)
        elif not tests and last and last.count.text.lower() in ("t", "q"):
            yield last, None

    def _openings(self) -> list[PrintedWords | None]:
        words = list(self.draft.words.values())
        positive = [each for each in words if each.words[0].upper() in POSITIVE_WORDS]
        others = [each for each in words if each not in positive and each.words[0][0].isalpha()]
        return [*positive, *others] if positive else [None, *others]

    def choices(self, items: Sequence[Item], *, has_unknown_rest: bool = False) -> Iterator[Choice]:
        openings = self._openings() if items or has_unknown_rest else [None]
        for (tests, rows), opening in product(self._frames(), openings):
            if has_unknown_rest and rows:
                continue
            options = [self._forms(item, tests) for item in items]
            if has_unknown_rest:
                options = [[form for form in forms if not form.length][:1] for forms in options]
            for forms in islice(product(*options), MAX_CHOICES // len(ROW_WIDTHS)):
                yield Choice(
                    tests, rows, opening, dict(zip(items, forms, strict=True)), has_unknown_rest
                )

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
        if choice := self.first_fit(each for each in self.choices(items) if not each.is_guess):
            return choice, ""
        for end in range(len(items), -1, -1):
            if choice := self.first_fit(self.choices(items[:end])):
                return choice, GUESSED
        head = list(takewhile(lambda each: items[0].phrase is each.phrase, items))
        is_single = all(not each.variable.is_list and not each.variable.rows for each in head)
        for known in [head, []] if is_single else [[]]:
            if (known or self.draft.words) and (
                choice := self.first_fit(self.choices(known, has_unknown_rest=True))
            ):
                return choice, ONLY_THE_START
        return None


def _has_kinds(repeat: Repeat) -> bool:
    return any(isinstance(each, Either) for each in repeat.body)


def _counts(rows: Rows, tests: Repeat) -> bool:
    return rows.count == IndexVariable(tests.count.text)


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
