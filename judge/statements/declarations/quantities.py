"""What a phrase such as "n strings of length m" tells of the variables that it brings in."""

from judge.shapes.formula.expressions import Apply, Node, Number
from judge.statements.parse.symbols import IT
from judge.statements.parse.syntax import Has, Subject, Test, Values, parts_of
from judge.statements.variables import Variable

MAX_NAMED_SINGLES = 12  # More values than this are a list, whatever their names.
ONE = Number(1)


def length_in(values: Values) -> Node | None:
    """Return the n of "a string of length n" or of "an array of n integers"."""
    for part in parts_of(values.predicate):
        match part:
            case Has(Subject(noun="length" | "size"), Test(Apply("==", (item, length)))):
                return length if item == IT else None
    return None


def few(values: Values) -> int | None:
    """Return how many values it stands for, if the statement gives that as a number."""
    if values.sort == "letter" and len(values.terms) < 2:
        return 1
    quantity = values.quantity
    if isinstance(quantity, Number) and quantity.value <= MAX_NAMED_SINGLES:
        return int(quantity.value)
    return None if quantity or values.is_plural else 1


def take_hints(variable: Variable, values: Values, *, is_alone: bool) -> None:
    """`is_alone` is true if the variable stands for all of the values."""
    variable.is_string = values.sort in ("string", "letter")
    variable.is_number = values.sort == "number"
    variable.is_letter = values.sort == "letter" and values.quantity in (None, ONE)
    if values.sort in ("letter", "list") or not is_alone or few(values) == 1:
        variable.is_list = variable.is_list or values.sort == "list"
        variable.count = variable.count or length_in(values)
    elif (
        values.quantity or not variable.rows or variable.rows[-1].are_tests
    ) and not variable.base:
        variable.is_list = True
        variable.count = variable.count or values.quantity
