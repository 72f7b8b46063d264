"""Giving a shape the alphabets, the words and the decimal places that its statement names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from string import digits

from judge.shapes.formula.expressions import Apply, Number
from judge.shapes.formula.formulas import Origin, constant
from judge.shapes.formula.functions import leaves
from judge.shapes.model import Field, Kind, Letters, Range, Shape, Words, exactly
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.syntax.field_parser import in_alphabet_order
from judge.shapes.tables import gathered
from judge.statements.bind.findings import Findings, Stage
from judge.statements.facts.model import Alphabet, Choices, Claim, Decimals, Fact
from judge.statements.parse.maths import QUOTED_LETTERS
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import as_symbol
from judge.statements.wording import phrase

MAX_PLACES = 30
ENOUGH_LETTERS = 3
MAX_NAMED_LETTERS = 6  # Among more, some are the names of values, and stand alone by chance.
LONE_LETTER = phrase(r"(?<![\w^{-])[^\s,()](?![\w^}-])")
WHOLE_CLASS = phrase(r"english|latin|consist|digits|\.\.\.")
ONE_LETTER = phrase(r"^(?!.*\b(?:string|word|name)s?\b).*\b(?:letter|character|symbol)")


def _quoted_letters(sentences: Sequence[Sentence]) -> set[str]:
    quoted = (m[1] or m[2] or m[3] for s in sentences for m in QUOTED_LETTERS.finditer(s.text))
    return {word for word in quoted if len(word) == 1}


def _is_string(field: Field) -> bool:
    return isinstance(field.kind, Letters)


class _Kinds(Rebuilder):
    def __init__(self, stage: Stage, sentences: Sequence[Sentence], findings: Findings) -> None:
        self.stage = stage
        self.sentences = sentences
        self.findings = findings
        self.kinds: dict[Field, Kind] = {}
        self.alphabets: dict[Field, list[Alphabet]] = defaultdict(list)

    def _seen(self, field: Field) -> list[str]:
        return [str(x) for table in self.stage.tables for x in leaves(gathered(field, table))]

    def add_choices(self, fact: Choices) -> None:
        for field in next(self.stage.groups(fact, lambda field: not field.is_number), ()):
            if field.name and set(self._seen(field)) <= set(fact.words):
                self.kinds[field] = Words(fact.words, Origin.STATEMENT)
                self.findings.understood.append(fact)

    def add_decimals(self, fact: Decimals) -> None:
        numbers = self.stage.groups(
            fact, lambda field: isinstance(field.kind, Range) and field.kind.places > 0
        )
        for field in next(numbers, ()):
            assert isinstance(field.kind, Range)
            if field.kind.places <= fact.places <= MAX_PLACES:
                self.kinds[field] = replace(field.kind, places=fact.places)
                self.findings.understood.append(fact)

    def add_alphabet(self, fact: Alphabet) -> None:
        if fact.is_listed and set(fact.letters) <= self.stage.binder.kinds_of_query:
            return
        counts = self.stage.shape.counts
        suits = (lambda field: field not in counts) if fact.is_listed else _is_string
        for field in filter(_is_string, next(self.stage.groups(fact, suits), ())):
            self.alphabets[field].append(fact)

    def add_digit_ranges(self, claims: Sequence[Claim]) -> None:
        """As in `1 <= c_i <= 9`, where the c_i stand together as one word."""
        for low, high in pairwise(claims):
            match low.tree, high.tree:
                case Apply("<=", (Number(first), item)), Apply("<=", (same, Number(last))):
                    symbol = as_symbol(item)
                    if symbol and symbol.subscripts and item == same and 0 <= first < last <= 9:
                        letters = digits[int(first) : int(last) + 1]
                        span = (low.span[0], high.span[1] + 1)
                        self.add_alphabet(Alphabet(low.sentence, span, ((symbol.base,),), letters))

    def _length(self, field: Field, old: Range) -> Range:
        """Words that are one letter each, time after time, are the statement's "letters"."""
        seen = self._seen(field)
        is_one_letter = len(seen) >= ENOUGH_LETTERS and all(len(word) == 1 for word in seen)
        says_so = any(ONE_LETTER.search(fact.sentence.text) for fact in self.alphabets[field])
        is_alone = not field.count and len(self.stage.shape.line_of[field].fields) == 1
        if is_one_letter and says_so and not is_alone:
            return exactly(constant(1, Origin.STATEMENT))
        return old

    def _alphabet(self, field: Field) -> set[str] | None:
        """The fewest letters that the statement names, and that are enough for the examples."""
        seen = set("".join(self._seen(field)))
        own = [fact for fact in self.alphabets[field] if fact.sentence.section != "legend"]
        told = [fact for fact in self.alphabets[field] if fact.sentence.section == "legend"]
        about_input = [each for each in self.sentences if each.section in ("input", "constraints")]
        legend = [each for each in self.sentences if each.section == "legend"]
        stated = set("".join(fact.letters for fact in own))
        exact = set("".join(fact.letters for fact in own if not fact.is_vague))
        if any(map(str.isalpha, exact)) and seen - {" "} <= exact:
            stated = exact
        quoted = _quoted_letters(about_input)
        is_whole_class = any(WHOLE_CLASS.search(fact.sentence.text) for fact in own)
        if len(seen) >= ENOUGH_LETTERS and seen <= quoted and not is_whole_class:
            stated = quoted  # Such as the pieces of chess, which "are capital letters".
        only_string = sum(map(_is_string, self.stage.shape.line_of)) == 1
        is_listed = any(fact.is_listed for fact in own) or not stated
        for letters in (
            stated | quoted if only_string and is_listed else stated,
            stated | quoted,
            stated | set("".join(fact.letters for fact in told)),
            stated | quoted | _quoted_letters(legend),
        ):
            if letters and seen - {" "} <= letters:
                self.findings.understood += own + told
                return letters | {" "} if field.is_text else letters - {" "}
        self.findings.broken += [fact for fact in own if fact.letters]
        return None if stated else self._letters_of_story(field)

    def _letters_of_story(self, field: Field) -> set[str] | None:
        """Those of the examples, if they are few and the statement names each, as in "W or B"."""
        text = "".join(self._seen(field))
        seen = set(text)
        named = {each for s in self.sentences for each in LONE_LETTER.findall(s.text)}
        is_plenty = len(text) >= ENOUGH_LETTERS * len(seen)
        return seen if 1 < len(seen) <= MAX_NAMED_LETTERS and is_plenty and seen <= named else None

    def field(self, old: Field) -> Field:
        if old in self.kinds:
            return replace(old, kind=self.kinds[old])
        if isinstance(old.kind, Letters) and (letters := self._alphabet(old)):
            length = self._length(old, old.kind.length)
            return replace(old, kind=Letters(in_alphabet_order(letters), length, Origin.STATEMENT))
        return old


def with_kinds(
    stage: Stage, facts: Sequence[Fact], sentences: Sequence[Sentence], findings: Findings
) -> Shape:
    kinds = _Kinds(stage, sentences, findings)
    for fact in facts:
        if isinstance(fact, Alphabet):
            kinds.add_alphabet(fact)
        elif isinstance(fact, Choices) and fact.sentence.is_about_input:
            kinds.add_choices(fact)
        elif isinstance(fact, Decimals):
            kinds.add_decimals(fact)
    kinds.add_digit_ranges([fact for fact in facts if isinstance(fact, Claim)])
    return kinds.rebuild(stage.shape)
