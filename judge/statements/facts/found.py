"""A phrasing as it stands in a sentence, and the values that it is about."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from judge.shapes.formula.expressions import Node
from judge.statements import wording
from judge.statements.facts.model import Alphabet, Claim, Fact, Measure, Span, Subjects
from judge.statements.parse.maths import START, Maths
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import as_symbol, field_name
from judge.statements.wording import phrase

BETWEEN_NAMES = re.compile(r"(?:[,.|]|and|or| (?! {3}))*")
COMPARED = phrase(r"[<>]=? {AMOUNT}")
# A name that only says how many or how long is not what its sentence speaks of.
AS_A_COUNT = phrase(
    r"(?<![\w,] and )(?<!, )\b{AMOUNT}"
    r"(?= (?:(?!is |are |and |consist|contain|ha[sv]|of |denot)[a-z-]+ ){0,3}"
    r"(?:integer|number|line|character|letter|symbol|digit|string|word|row)s\b)"
    r"|(?<=length )(?:equal to )?{AMOUNT}|\([^()]*[<>][^()]*\)|n't"
)
# What follows is said of some values only, or of something that is worked out from them.
NOT_OF_EACH = phrase(
    r"\b(?:sum|product|difference|total|answer|number of|(?:one|some|two|none) of|at least one"
    r"|exactly one|if|such that)\b[^.;,()—]*$"
)
ALL_STRINGS = phrase(r"\b(?:strings|words|lines|both)\b|\b(?:each|every) (?:string|word|line)")
ALL_NUMBERS = phrase(r"\b(?:all|each|every) (?:\w+ ){0,3}(?:number|value|integer|coordinate)s?\b")
NOUN_AHEAD = re.compile(r"(?: [\w-]+){0,2} (?:integer|number|string|word|point|value|element)s?\b")

Names = tuple[str, ...]


@dataclass(frozen=True)
class Context:
    """What is known of the statement when one of its sentences is read."""

    long_names: Collection[str]
    known: Collection[str]  # The names of the input's values, and the bases of those such as x1.
    introduced: Mapping[Sentence, Names]  # In each sentence, or else last before it.
    introducing: Collection[Sentence | None]
    everything: Names


@dataclass(frozen=True)
class Found:
    match: re.Match[str]
    sentence: Sentence
    context: Context

    @property
    def span(self) -> Span:
        return self.match.span()

    @property
    def before(self) -> str:
        return self.sentence.text[: self.match.start()]

    @property
    def after(self) -> str:
        return self.sentence.text[self.match.end() :]

    def amount(self, group: str = "amount") -> Node | None:
        text = self.match.groupdict().get(group)
        return wording.amount(text, self.context.long_names) if text else None

    def _runs_of_names(self, text: str) -> list[Names]:
        """Such as `a, b and c`."""
        maths = Maths(text, self.context.long_names)
        runs: list[list[str]] = []
        end = 0
        for start in START.finditer(text):
            found = maths.symbol(start.start()) if start.start() >= end else None
            name = self._known_name(found.node) if found else None
            if not found or not name:
                continue
            if not runs or not BETWEEN_NAMES.fullmatch(text[end : start.start()]):
                runs.append([])
            runs[-1].append(name)
            end = found.end
        return [tuple(dict.fromkeys(run)) for run in runs]

    def _known_name(self, node: Node) -> str | None:
        if not (symbol := as_symbol(node)):
            return None
        names = field_name(symbol.own_name or ""), field_name(symbol.base)
        return next((name for name in names if name in self.context.known), None)

    @cached_property
    def _spoken_of(self) -> str:
        """The sentence, without the names that stand in a count, a comparison or the phrase."""
        text = self.sentence.text
        own = [self.match.span(group) for group in self.match.groupdict() if self.match[group]]
        counts = [match.span() for match in AS_A_COUNT.finditer(text)]
        at = self.match.start()
        brackets = [
            (start, end) for start, end in counts if text[start] == "(" and start < at < end
        ]
        if brackets:  # The phrase itself stands in the brackets, beside the names that it means.
            counts.remove(brackets[0])
            counts += [match.span() for match in COMPARED.finditer(text)]
        return wording.without(text, own + counts)

    @cached_property
    def names_before(self) -> list[Names]:
        """The nearest run first."""
        return self._runs_of_names(self._spoken_of[: self.match.start()])[::-1]

    @cached_property
    def named(self) -> list[Names]:
        """Runs of names: those before the phrase, and then those after it."""
        return self.names_before + self._runs_of_names(self._spoken_of[self.match.start() :])

    @property
    def is_of_each(self) -> bool:
        return not NOT_OF_EACH.search(self.before)

    @property
    def introduces(self) -> bool:
        """Does its sentence bring in a value of the input?"""
        return self.sentence in self.context.introducing

    @property
    def introduced(self) -> Names:
        return self.context.introduced.get(self.sentence, ())

    @property
    def is_adjective(self) -> bool:
        return bool(NOUN_AHEAD.match(self.after))

    def subjects(self, *, looks_ahead: bool = False) -> Subjects:
        """An adjective, as in "n distinct integers a_i", looks ahead for its subject."""
        everything = self.context.everything
        ahead = self._runs_of_names(self.after)[:1] if looks_ahead else []
        if self.sentence.section == "legend" and self.named:
            return *ahead, *self.named
        if not self.named and not self.introduces and ALL_NUMBERS.search(self.before):
            return (everything,)
        if looks_ahead and self.sentence.section == "input":
            return *ahead, self.introduced, *self.named, everything
        return *ahead, *self.named, self.introduced, everything

    @property
    def usual_subjects(self) -> Subjects:
        return self.subjects(looks_ahead=self.is_adjective)

    @property
    def strings_meant(self) -> Subjects:
        is_named = self.names_before or self.introduces
        is_about_all = not is_named and ALL_STRINGS.search(self.before)
        return (self.context.everything,) if is_about_all else self.subjects()

    def claim(
        self,
        tree: Node,
        measure: Measure = "value",
        subjects: Subjects | None = None,
        *,
        is_loose: bool = False,
    ) -> Claim:
        subjects = self.usual_subjects if subjects is None else subjects
        return Claim(self.sentence, self.span, subjects, tree, measure, is_loose)

    def alphabet(
        self, letters: str, *, is_listed: bool = False, is_vague: bool = False
    ) -> Alphabet:
        return Alphabet(self.sentence, self.span, self.strings_meant, letters, is_listed, is_vague)


Meaning = Callable[[Found], Iterable[Fact]]
