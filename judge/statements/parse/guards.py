"""The guards that pick a kind of query, such as "if t = 1"."""

from judge.shapes.formula.expressions import Number, Quoted
from judge.statements.parse.symbols import as_symbol, field_name
from judge.statements.parse.syntax import AllOf, Compares, Meaning, OfKind, OneOf, Says, Subject


def case_in(guard: Meaning) -> tuple[str, tuple[str, ...]] | None:
    """Return the name and the values of a guard such as "t = 1". "Of type 1" has no name."""
    match guard:
        case Compares(chain) if chain.signs == ["=="]:
            subject, *_, value = chain.terms
            if (symbol := as_symbol(subject)) and isinstance(value, Number | Quoted):
                return field_name(symbol.base), (str(value.value),)
        case Says((Subject(terms, count=None, restriction=None),), OneOf(words)):
            symbol = as_symbol(terms[0]) if terms else None
            return field_name(symbol.base) if symbol else "", words
        case Says((Subject(restriction=OfKind(kinds), count=None),), AllOf(())):
            return "", tuple(map(str, kinds))
        case OfKind(kinds) | Says(_, OfKind(kinds)):
            return "", tuple(map(str, kinds))
    return None
