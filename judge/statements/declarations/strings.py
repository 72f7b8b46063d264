"""Which variables are strings. One of digits would otherwise be taken for a number."""

from collections.abc import Iterator, Sequence

from judge.shapes.formula.expressions import Apply, Node, Number
from judge.statements.facts.model import Alphabet, Claim, Fact
from judge.statements.parse.parsing import Parsed
from judge.statements.parse.symbols import as_symbol, field_name, symbols_in
from judge.statements.parse.syntax import (
    MadeOf,
    Meaning,
    Says,
    Subject,
    Values,
    meanings_within,
    parts_of,
)
from judge.statements.variables import Declarations, Variable

HIGHEST_DIGIT = 9
DIGIT_NOUNS = ("digit", "number", "representation", "notation")  # As in "its number of digits".
STRING_NOUNS = ("string", "character", "letter", "symbol", "word")


def _names(terms: Sequence[Node]) -> set[str]:
    return {field_name(symbol.base) for term in terms for symbol in symbols_in(term)}


def _is_of_strings(predicate: Meaning) -> bool:
    for part in meanings_within(predicate):
        match part:
            case Values(sort="string"):
                return True
            case MadeOf(letters) if len(letters) > 1:
                return True
    return False


def _called_strings(parsed: Sequence[Parsed], declared: Declarations) -> Iterator[Variable]:
    latest: Sequence[Variable] = ()
    for phrase in (part for each in parsed for part in parts_of(each.meaning)):
        latest = declared.introduced.get(phrase, latest)
        match phrase:
            case Says((Subject(terms), *_), predicate) if terms and _is_of_strings(predicate):
                names = _names(terms)
                yield from (v for v in declared.variables if names & {v.name, v.base})
            case Says((Subject(noun="number" | "length", owner=Subject(noun=noun)),), _) if (
                noun in DIGIT_NOUNS and len(latest) == 1 and not latest[0].is_list
            ):
                yield from latest
            case Says((Subject((), noun), *_), predicate):
                if noun in STRING_NOUNS or _is_of_strings(predicate):
                    yield from (each for each in latest if not each.is_number)
            case Values(sort="number" | "name", predicate=predicate) if _is_of_strings(predicate):
                yield from (each for each in latest if not each.is_list)


def _amounts(facts: Sequence[Fact]) -> Iterator[str]:
    """`0 <= x <= 9` may be about the digits of a string, and `x <= 10^9` is not."""
    for fact in facts:
        match fact:
            case Claim(tree=Apply("<" | "<=", (value, limit))):
                symbol = as_symbol(value)
                is_digit = isinstance(limit, Number) and limit.value <= HIGHEST_DIGIT
                if symbol and not is_digit and not any(symbols_in(limit)):
                    yield symbol.base


def _measured(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        match fact:
            case Claim(tree=Apply("<=" | "==", (Number(1 | 2 | 3), Apply("|", inner)))):
                yield from _names(inner)


def mark_strings(declared: Declarations, parsed: Sequence[Parsed], facts: Sequence[Fact]) -> None:
    """`facts` are those of the statement's formulas."""
    called = set(_called_strings(parsed, declared))
    huge = {name for fact in facts if isinstance(fact, Alphabet) for name in fact.names}
    measured = set(_measured(facts))
    amounts = set(_amounts(facts))
    for variable in declared.variables:
        names = {variable.name, variable.base}
        if names & huge or (names & measured and not variable.is_number):
            variable.is_string = True
        elif variable.name in amounts:
            variable.is_string = False
            variable.is_amount = True
            variable.is_number = True
        elif variable in called:
            variable.is_string = True
