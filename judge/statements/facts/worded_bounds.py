"""A bound in words, such as "does not exceed 100", and what it is a bound on."""

from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from judge.shapes.formula.expressions import Apply, Node, Number, apply
from judge.statements.facts.found import Found, Meaning
from judge.statements.facts.model import Fact, Measure, Subjects
from judge.statements.parse.maths import START, Maths
from judge.statements.parse.symbols import IT, symbols_in
from judge.statements.wording import phrase

SUM = phrase(r"\b(?:sum|total|summary|overall|combined)\b")
PRODUCT = phrase(r"\bproduct\b")
ABSOLUTE = phrase(r"absolute value|magnitude|by modul")
LENGTH_BEFORE = phrase(
    r"\b(?:length|longer|shorter|long)s?\b|number of (?:character|letter|symbol)s"
)
DIGITS_BEFORE = phrase(r"number of digits|length of (?:the |this )?number\b")
LENGTH_AFTER = phrase(
    r"(?: and (?:at most|no more than) {AMOUNT})? (?:\(inclusive\) )?(?!and |or )(?:[\w-]+ ){0,3}"
    r"(?:character|letter|symbol|char)s?\b| in length"
)
DIGITS_AFTER = phrase(r" (?:decimal )?digits?\b(?! after| in (?:the|its) fraction)")
LETTERS_BEFORE = phrase(r"\b(?:digit|letter|character|symbol|code)s? (?:is a number )?$")
NUMBERS_BEFORE = phrase(r"\b(?:integer|number)s?,? (?:\w+ ){0,2}$")
VERB_BEFORE = phrase(r"(?:is|are|be|does|do|will) (?:an? \w+ )?$")
EARLIER_BOUND = phrase(r".*(?:exceeds?|at most|than) {AMOUNT}")
OTHER_NOUN_AFTER = phrase(
    r" (?!inclusive|and|in |by |over|across|each|—|that|which|respect|consist|where|denot|repres"
    r"|for |is |are |with|separated)[a-z]"
)
NEGATION = phrase(r"\b(?:neither|no|none)\b")
LENGTH_WITHIN = 70  # Letters before a bound. A "length" further back is of something else.
MAX_DIGITS_OF_NUMBER = 18  # One that may have more is read as a string.


class _Bounded(NamedTuple):
    amount: Node
    measure: Measure
    subjects: Subjects
    is_loose: bool = False


def _summed_terms(found: Found, start: int) -> Iterator[Node]:
    """The n and the q of "the sum of n and the sum of q", or the n*m of "the sum of n*m"."""
    text = found.before[start:]
    maths = Maths(text, found.context.long_names)
    end = 0
    for at in START.finditer(text):
        term = maths.expression(at.start()) if at.start() >= end else None
        if term and any(symbols_in(term.node)):
            yield term.node
            end = term.end


def _is_on_length(found: Found) -> bool:
    if LENGTH_AFTER.match(found.after) or DIGITS_BEFORE.search(found.before):
        return True
    if NUMBERS_BEFORE.search(found.before):
        return False
    return bool(LENGTH_BEFORE.search(found.before[-LENGTH_WITHIN:]))


def _start_of_sum(found: Found) -> int | None:
    """Of two sums with a bound each, the second bound is on the second sum."""
    earlier = EARLIER_BOUND.match(found.before)
    own = SUM.search(found.before, earlier.end()) if earlier else None
    total = own or SUM.search(found.before)
    return total.start() if total else None


def _sums(found: Found, start: int) -> Iterator[_Bounded]:
    terms = list(_summed_terms(found, start))
    for term in terms:
        is_summed = isinstance(term, Apply) and term.operator == "sum"
        yield _Bounded(term if is_summed else apply("sum", term), "value", ())
    if not terms:
        measure: Measure = "length" if _is_on_length(found) else "size"
        yield _Bounded(apply("sum", IT), measure, (found.context.everything,))


def _values(found: Found) -> Iterator[_Bounded]:
    if OTHER_NOUN_AFTER.match(found.after) or PRODUCT.search(found.before):
        return
    if not found.is_of_each and not found.introduces and not found.names_before:
        return
    subjects = found.subjects()
    if found.introduces and not VERB_BEFORE.search(found.before):
        subjects = (found.introduced, *subjects)
    amount = apply("abs", IT) if ABSOLUTE.search(found.sentence.text) else IT
    is_named = found.names_before and not found.introduces
    is_loose = found.sentence.section != "constraints" and not is_named
    yield _Bounded(amount, "value", subjects, is_loose)


def _bounded(found: Found) -> Iterator[_Bounded]:
    if (start := _start_of_sum(found)) is not None:
        yield from _sums(found, start)
    elif _is_on_length(found) or DIGITS_AFTER.match(found.after):
        yield _Bounded(apply("len", IT), "length", found.strings_meant)
    else:
        yield from _values(found)


def _is_many_digits(limit: Node | None) -> bool:
    if isinstance(limit, Number):
        return limit.value > MAX_DIGITS_OF_NUMBER
    return limit is not None


def bound(*, strict: bool = False) -> Meaning:
    above, below = (">", "<") if strict else (">=", "<=")

    def meaning(found: Found) -> Iterator[Fact]:
        low = found.amount("low")
        high = found.amount("high")
        is_bare = found.match[0].lower().startswith("exceeds")
        if is_bare and not NEGATION.search(found.before):
            return
        if low and high and LETTERS_BEFORE.search(found.before):
            return
        counts_digits = DIGITS_AFTER.match(found.after) or DIGITS_BEFORE.search(found.before)
        if counts_digits and _is_many_digits(high):
            yield found.alphabet(digits)
        for amount, measure, subjects, is_loose in _bounded(found):
            for sign, limit in (above, low), (below, high):
                if limit:
                    tree = apply(sign, amount, limit)
                    yield found.claim(tree, measure, subjects, is_loose=is_loose)

    return meaning
