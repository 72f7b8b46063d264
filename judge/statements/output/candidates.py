"""The layouts that a draft of the output may mean, the likeliest first."""

from collections.abc import Iterator, Sequence
from itertools import islice, product, takewhile

from judge.shapes.formula.expressions import IndexVariable, Name, Node, Number
from judge.shapes.model import Either, Field, Kind, Repeat, Shape
from judge.shapes.outputs.model import INTEGER, REAL, WORD
from judge.shapes.outputs.verdict_words import POSITIVE_WORDS
from judge.statements.output.building import Choice, Form, single_numbers
from judge.statements.output.draft import Draft, Item
from judge.statements.output.facts import OutputFacts
from judge.statements.output.optimum import counted_things
from judge.statements.output.phrases import PrintedWords
from judge.statements.variables import Rows

MAX_CHOICES_IN_A_FRAME = 100  # So that a wrong frame leaves tries for the next ones.
ROW_WIDTHS = (2, 3, 4)
TEXT_NOUNS = {"string", "word", "name", "text", "letter", "character", "password", "message"}
COUNTS_OF_QUESTIONS = ("t", "q")
Frame = tuple[Repeat | None, Rows | None]  # The tests that have answers, and the rows of each.


def _as_written(field: Field) -> Node:
    return IndexVariable(field.name)


def _has_kinds(repeat: Repeat) -> bool:
    return any(isinstance(each, Either) for each in repeat.body)


def _is_count_of(tests: Repeat | None, count: Node | None) -> bool:
    return tests is not None and count == IndexVariable(tests.count.text)


class Candidates:
    def __init__(
        self, draft: Draft, facts: OutputFacts, shape: Shape | None, sample_count: int
    ) -> None:
        self.draft = draft
        self.facts = facts
        self.shape = shape
        self.sample_count = sample_count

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

    def _named_counts(self, item: Item, tests: Repeat | None) -> list[Node]:
        """A list is as a rule as long as a count that is printed before it, or as the input."""
        earlier = takewhile(lambda each: each is not item, self.draft.items)
        singles = [each.variable for each in earlier if not each.variable.is_list]
        printed: list[Node] = [IndexVariable(each.name) for each in singles[-1:]]
        numbers = single_numbers(self.shape, tests)[1 if tests else 0 :]
        counts = self.shape.counts if self.shape else frozenset()
        given = sorted(numbers, key=lambda field: field not in counts)
        return [*printed, *map(_as_written, given[:2])]

    def _guessed_counts(self, item: Item, tests: Repeat | None) -> list[Node]:
        variable = item.variable
        named = self._named_counts(item, tests)
        is_seen_twice = variable.rows or tests or self.sample_count > 1
        if not is_seen_twice:  # One answer is no evidence of a fixed width.
            return named
        widths: list[Node] = [Number(width) for width in ROW_WIDTHS]
        if variable.is_list and not variable.rows:
            return [*named, *widths]
        return [*widths, *named]

    def _forms(self, item: Item, tests: Repeat | None) -> list[Form]:
        variable = item.variable
        kinds = self._kinds(item)
        if variable.is_list and variable.count:
            is_one_each = _is_count_of(tests, variable.count)  # "Print t integers."
            return [Form(kind, None if is_one_each else variable.count) for kind in kinds]
        single = [Form(kind, is_guess=item.is_described and kind is WORD) for kind in kinds]
        if not item.is_described and not variable.is_list:
            return single
        is_sure = item.noun == "permutation"
        lists = [Form(kinds[0], count, not is_sure) for count in self._guessed_counts(item, tests)]
        guessed = [form._replace(is_guess=True) for form in single]
        if not item.phrase:
            return [*guessed, *lists]
        if variable.is_list:
            return [*lists, *guessed]
        return [*single, *lists]

    def _input_lists(self, tests: Repeat | None) -> Iterator[Rows]:
        """Yield rows as many as the items of each list in the input, the last list first."""
        within = tests or (self.shape.top if self.shape else None)
        parts = within.parts if within else ()
        lengths = [length.exact for part in parts for length in part.lengths]
        for length in reversed(lengths):
            if length and isinstance(length.tree, Name):
                yield Rows(_as_written(length.tree.field))

    def _frames(self) -> Iterator[Frame]:
        """Yield what there may be an answer for: the input, each test, or each query."""
        tests = self.shape.tests if self.shape else None
        repeats = self.shape.top.repeats if self.shape else ()
        last = repeats[-1] if repeats else None
        has_kinds_of_query = last is not None and _has_kinds(last)  # Only some have an answer.
        is_for_each = any(noun != "test" for noun in self.draft.for_each)
        word_rows = self.draft.word_rows
        if not tests and last and self.draft.for_each and not has_kinds_of_query:
            yield last, None
        if word_rows and not _is_count_of(tests, word_rows.count):
            yield tests, word_rows
        if tests or not is_for_each:
            yield tests, None
        if is_for_each:
            if not has_kinds_of_query:
                yield from ((tests, rows) for rows in self._input_lists(tests))
            if not tests:
                yield None, None
            yield None, Rows(None)
        elif not tests and last and last.count.text.lower() in COUNTS_OF_QUESTIONS:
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
            for forms in islice(product(*options), MAX_CHOICES_IN_A_FRAME):
                by_item = dict(zip(items, forms, strict=True))
                yield Choice(tests, rows, opening, by_item, has_unknown_rest)
