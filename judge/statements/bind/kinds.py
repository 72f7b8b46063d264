"""Giving a shape the alphabets, the words and the decimal places that its statement names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import digits

from judge.shapes.formula.expressions import Apply, Node, Number, Quoted
from judge.shapes.formula.formulas import Origin
from judge.shapes.formula.functions import leaves
from judge.shapes.model import Field, Kind, Letters, Range, Shape, Words
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.syntax.field_parser import in_alphabet_order
from judge.shapes.tables import gathered
from judge.statements.bind.findings import Findings, Stage
from judge.statements.facts.model import Alphabet, Choices, Claim, Decimals, Fact
from judge.statements.parse.parsing import Parsed
from judge.statements.parse.symbols import as_symbol

MAX_PLACES = 30
ENOUGH_LETTERS = 3
MAX_NAMED_LETTERS = 6  # Among more, some are the names of values, and stand alone by chance.


def _quoted_letters(parsed: Iterable[Parsed]) -> set[str]:
    quoted = (token.value for each in parsed for token in each.tokens if "QUOTED" in token.keys)
    compared = (str(term.value) for term in _equated(parsed) if isinstance(term, Quoted | Number))
    return {word for word in (*quoted, *compared) if len(word) == 1}


def _equated(parsed: Iterable[Parsed]) -> Iterator[Node]:
    chains = (chain for each in parsed for chain in each.chains)
    return (term for chain in chains if chain.signs == ["=="] for term in chain.terms)


def _is_string(field: Field) -> bool:
    return isinstance(field.kind, Letters)


class _Kinds(Rebuilder):
    def __init__(self, stage: Stage, parsed: Sequence[Parsed], findings: Findings) -> None:
        self.stage = stage
        self.parsed = parsed
        self.quoted = _quoted_letters([each for each in parsed if each.sentence.must_be_read])
        self.story = _quoted_letters([each for each in parsed if each.sentence.section == "legend"])
        self.findings = findings
        self.kinds: dict[Field, Kind] = {}
        self.alphabets: dict[Field, dict[Fact, set[str]]] = defaultdict(dict)

    def _seen(self, field: Field) -> list[str]:
        return [str(x) for table in self.stage.tables for x in leaves(gathered(field, table))]

    def add_choices(self, fact: Choices) -> None:
        fields = self.stage.fields_called(fact.names)
        if all(set(self._seen(field)) <= set(fact.words) for field in fields):
            self.kinds.update(dict.fromkeys(fields, Words(fact.words, Origin.STATEMENT)))
            self.findings.applied.add(fact)
        elif all(len(word) == 1 for word in fact.words):  # The items stand together as one word.
            self._add_letters(fact, fact.names, "".join(fact.words))

    def add_decimals(self, fact: Decimals) -> None:
        kinds = {field: field.kind for field in self.stage.fields_called(fact.names)}
        ranges = {field: kind for field, kind in kinds.items() if isinstance(kind, Range)}
        decimal = {field: kind for field, kind in ranges.items() if kind.places}
        if all(kind.places <= fact.places <= MAX_PLACES for kind in decimal.values()):
            for field, kind in decimal.items():
                self.kinds[field] = replace(kind, places=fact.places)
            self.findings.applied.add(fact)

    def _add_letters(self, fact: Fact, names: Sequence[str], letters: str) -> None:
        for field in self.stage.fields_called(names):
            if _is_string(field):
                self.alphabets[field][fact] = set(letters)
            elif set("".join(self._seen(field))) <= set(letters):
                self.findings.applied.add(fact)

    def add_alphabet(self, fact: Alphabet) -> None:
        self._add_letters(fact, fact.names, fact.letters)

    def add_digit_ranges(self, claims: Sequence[Claim]) -> None:
        """As in `1 <= c_i <= 9`, where the c_i stand together as one word."""
        for low, high in pairwise(claims):
            match low.tree, high.tree:
                case Apply("<=", (Number(first), item)), Apply("<=", (same, Number(last))):
                    symbol = as_symbol(item)
                    if symbol and symbol.subscripts and item == same and 0 <= first < last <= 9:
                        for field in filter(_is_string, self.stage.fields_called([symbol.base])):
                            letters = set(digits[int(first) : int(last) + 1])
                            self.alphabets[field].update(dict.fromkeys((low, high), letters))

    def _candidates(self, field: Field, seen: set[str]) -> Iterator[set[str]]:
        """Yield the alphabets that the statement may mean, the narrowest first."""
        firm = [letters for fact, letters in self.alphabets[field].items() if not fact.is_loose]
        loose = [letters for fact, letters in self.alphabets[field].items() if fact.is_loose]
        stated: set[str] = set().union(*firm)
        if firm:
            common = set.intersection(*firm)
            if len(seen) >= ENOUGH_LETTERS:  # Such as the pieces of chess, which "are letters".
                yield self.quoted & common
            yield common
            yield stated
        if any(v.name == field.name and v.is_number for v in self.stage.declared.variables):
            yield stated or set(digits)
        yield stated | self.quoted
        yield from (stated | letters for letters in loose)
        yield stated | self.quoted | self.story
        others = (own for each, own in self.alphabets.items() if each is not field and not firm)
        yield from (letters for own in list(others) for letters in own.values())

    def _alphabet(self, field: Field) -> set[str] | None:
        """Return the fewest letters that the statement names, and that the examples need."""
        seen = set("".join(self._seen(field))) - {" "}
        facts = self.alphabets[field]
        for letters in self._candidates(field, seen):
            if letters and seen <= letters:
                self.findings.applied.update(fact for fact in facts if seen <= facts[fact])
                return letters | {" "} if field.is_text else letters - {" "}
        firm = [fact for fact in facts if not fact.is_loose]
        self.findings.broken += firm
        return None if firm else self._letters_of_story(field)

    def _letters_of_story(self, field: Field) -> set[str] | None:
        """Those of the examples, if they are few and the statement names each, as in "W or B"."""
        text = "".join(self._seen(field))
        seen = set(text)
        named = {token.text for each in self.parsed for token in each.tokens}
        is_plenty = len(text) >= ENOUGH_LETTERS * len(seen)
        return seen if 1 < len(seen) <= MAX_NAMED_LETTERS and is_plenty and seen <= named else None

    def field(self, old: Field) -> Field:
        if old in self.kinds:
            self.findings.applied.update(self.alphabets[old])
            return replace(old, kind=self.kinds[old])
        if isinstance(old.kind, Letters) and (letters := self._alphabet(old)):
            kind = Letters(in_alphabet_order(letters), old.kind.length, Origin.STATEMENT)
            return replace(old, kind=kind)
        return old


def with_kinds(
    stage: Stage, facts: Sequence[Fact], parsed: Sequence[Parsed], findings: Findings
) -> Shape:
    kinds = _Kinds(stage, parsed, findings)
    for fact in facts:
        if isinstance(fact, Alphabet):
            kinds.add_alphabet(fact)
        elif isinstance(fact, Choices) and not fact.is_loose:
            kinds.add_choices(fact)
        elif isinstance(fact, Decimals):
            kinds.add_decimals(fact)
    kinds.add_digit_ranges([fact for fact in facts if isinstance(fact, Claim)])
    return kinds.rebuild(stage.shape)
