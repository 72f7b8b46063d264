"""What the examples suggest that a field is: a number, a choice of words, or a string."""

import re
import string
from collections.abc import Collection, Sequence

from judge.shapes.field_parser import in_alphabet_order
from judge.shapes.formulas import Formula, Source, constant
from judge.shapes.infer.lengths import lengths_from, value_of
from judge.shapes.infer.lines import NUMBER
from judge.shapes.input_parser import INTEGER, all_match, number_pattern
from judge.shapes.model import Field, Range, Words, exactly
from judge.shapes.tables import Table

PLENTY = 30  # With this many values, their least and their most are taken as the real bounds.
MOST_CHOICES = 50


def places_of(words: Sequence[str]) -> int | None:
    """The most digits after the point, or None if these are not all numbers."""
    if all_match(INTEGER, words):
        is_binary = max(map(len, words), default=0) > 4 and all_match("[01]++", words)
        return None if is_binary and any(word.count("1") > 1 for word in words) else 0
    if not all_match(NUMBER, words):
        return None
    places = max(len(word.partition(".")[2]) for word in words)
    return places if places and all_match(number_pattern(places), words) else None


def length_formula(
    field: Field, table: Table, numbers: Sequence[Field], used: Collection[Field]
) -> Formula | None:
    """The earlier number that gives the length of every one of these strings."""
    lengths = [{*map(len, x)} if field.count else {len(x)} for x in table[field]]
    if max(map(max, filter(None, lengths)), default=0) < 2:
        return None
    for cost, formula in sorted(lengths_from(numbers, used), key=lambda count: count[0]):
        columns = (table[each] for each in formula.fields)
        expected = (value_of(formula, numbers) for numbers in zip(*columns, strict=True))
        is_likely = cost < (1 if len(lengths) < 2 else 2.2)
        if is_likely and all(own <= {n} for own, n in zip(lengths, expected, strict=True)):
            return formula
    return None


def choices_of(words: Sequence[str]) -> Words | None:
    """A list of the words, if they recur or have a form that an alphabet would lose."""
    found = sorted(set(words), key=lambda word: (len(word), word))
    recur = len(found) <= 6 and len(words) >= 2 * len(found) + 1
    have_form = all(re.search(r"\d", word) and re.search(r"\D", word) for word in found)
    is_short = 1 < len(found[-1]) <= 20 and len(found) <= MOST_CHOICES
    are_names = all(map(str.isalpha, found))
    if is_short and (have_form or (recur and are_names)):
        return Words(tuple(found), Source.EXAMPLES)
    return None


def alphabet_of(words: Sequence[str], *, is_text: bool) -> str:
    letters = set("".join(words) if words else string.ascii_lowercase)
    if is_text:
        letters.add(" ")
    for family in string.ascii_lowercase, string.ascii_uppercase, string.digits:
        if len(letters & set(family)) > 7:
            letters |= set(family)
    return in_alphabet_order(letters)


def free_length(lengths: Sequence[int]) -> Range:
    least = min(lengths, default=1)
    most = max(lengths, default=1)
    if least == most and len(lengths) >= (2 if most == 1 else 4):
        return exactly(constant(most, Source.EXAMPLES))
    low = constant(min(least, 3), Source.GUESS if least > 1 else Source.EXAMPLES)
    return Range(low, constant(most if len(lengths) >= PLENTY else max(most, 10), Source.GUESS))
