"""A number of a thousand digits or more, such as `N <= 10^{100000}`, is read as a string."""

from collections.abc import Iterator, Sequence
from string import digits

from judge.shapes.formula.expressions import Apply, Node, Number, apply
from judge.shapes.formula.formulas import Formula
from judge.statements.facts.model import Alphabet, Claim, Fact, Property
from judge.statements.parse.symbols import as_symbol, field_name, symbols_in

MAX_DIGITS = 999


def _digits(fact: Fact) -> str:
    return "01" if "binary number" in fact.sentence.text else digits


def _huge(fact: Fact) -> tuple[Node, int] | None:
    """What it bounds, and by which power of ten."""
    match fact:
        case Claim(tree=Apply("<" | "<=", (value, Apply("^", (Number(base), exponent))))):
            if base == len(_digits(fact)) and as_symbol(value) and not any(symbols_in(exponent)):
                try:
                    power = int(Formula(exponent).constant)
                except (ArithmeticError, ValueError, SyntaxError):
                    return None
                return (value, power) if power > MAX_DIGITS or base == 2 else None
    return None


def _as_string(fact: Fact, value: Node, power: int) -> Iterator[Fact]:
    names = tuple(field_name(symbol.base) for symbol in symbols_in(value))
    yield Alphabet(fact.context, names, _digits(fact))
    yield Property(fact.context.loosened(), names, "no leading zero")  # Unless 0.
    yield Claim(fact.context, apply("<=", apply("len", value), Number(power)))


def _is_low_end(fact: Fact, values: Sequence[Node]) -> bool:
    """A string of digits without a leading zero is at least 1."""
    match fact:
        case Claim(tree=Apply("<=" | "<", (Number(0 | 1), value))):
            return value in values
    return False


def with_huge_numbers_as_strings(facts: Sequence[Fact]) -> Iterator[Fact]:
    values = [found[0] for found in map(_huge, facts) if found]
    for fact in facts:
        if found := _huge(fact):
            yield from _as_string(fact, *found)
        elif not _is_low_end(fact, values):
            yield fact
