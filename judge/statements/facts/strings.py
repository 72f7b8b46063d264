"""Which variables are strings. One of digits would otherwise be taken for a number."""

from collections.abc import Iterator, Sequence

from judge.shapes.formula.expressions import Apply, Number
from judge.statements.facts.model import Alphabet, Claim, Fact, Subjects
from judge.statements.parse.symbols import as_symbol, field_name, symbols_in
from judge.statements.variables import Variable

HIGHEST_DIGIT = 9


def _counts(variables: Sequence[Variable]) -> Iterator[str]:
    for variable in variables:
        for count in variable.count, *(rows.count for rows in variable.rows):
            if count:
                yield from (symbol.base for symbol in symbols_in(count))


def _bounded(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        match fact:
            case Claim(tree=Apply("<" | "<=", operands), is_loose=False):
                yield from (symbol.base for symbol in filter(None, map(as_symbol, operands)))


def _amounts(facts: Sequence[Fact]) -> Iterator[str]:
    """`0 <= x <= 9` may be about the digits of a string, and `x <= 10^9` is not."""
    for fact in facts:
        match fact:
            case Claim(tree=Apply("<" | "<=", (value, limit)), is_loose=False):
                symbol = as_symbol(value)
                is_digit = isinstance(limit, Number) and limit.value <= HIGHEST_DIGIT
                if symbol and not is_digit and not any(symbols_in(limit)):
                    yield symbol.base


def _likeliest(subjects: Subjects, numbers: set[str]) -> set[str]:
    """The last group is every variable, which is taken only where there is no other."""
    groups = (set(names) - numbers for names in subjects[:-1] or subjects)
    return next(filter(None, groups), set())


def mark_strings(variables: Sequence[Variable], facts: Sequence[Fact]) -> None:
    called_numbers = {each.name for each in variables if each.is_number}
    used_as_numbers = {*_counts(variables), *_bounded(facts)}
    strings: set[str] = set()
    for fact in facts:
        match fact:
            case Alphabet(is_listed=False) if fact.sentence.is_about_input:
                meant = _likeliest(fact.subjects, used_as_numbers)
                strings |= meant if fact.letters.isdigit() else meant - called_numbers
            case Claim(tree=Apply("<=" | "==", (Number(1 | 2 | 3), Apply("|", (inner,))))):
                measured = {field_name(symbol.base) for symbol in symbols_in(inner)}
                strings |= measured - called_numbers
    amounts = set(_amounts(facts))
    for variable in variables:
        if variable.name in strings or variable.base in strings:
            variable.is_string = True
        elif variable.name in amounts:
            variable.is_string = False
            variable.is_amount = True
