"""What the examples suggest that a field is: a number, a choice of words, or a string."""

import re
import string
from collections.abc import Collection, Sequence
from itertools import groupby

from judge.shapes.infer.lines import NUMBER, counts_in
from judge.shapes.input_parser import INTEGER, all_match, number_pattern
from judge.shapes.model import Field, Formula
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
    for cost, formula in sorted(counts_in(numbers, used), key=lambda count: count[0]):
        expected = map(formula.function, *(table[each] for each in formula.fields))
        is_likely = cost < (1 if len(lengths) < 2 else 2.2)
        if is_likely and all(own <= {n} for own, n in zip(lengths, expected, strict=True)):
            return formula
    return None


def quoted(word: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def choices_of(words: Sequence[str]) -> str | None:
    """A list of the words, if they recur or have a form that an alphabet would lose."""
    found = sorted(set(words), key=lambda word: (len(word), word))
    recur = len(found) <= 6 and len(words) >= 2 * len(found) + 1
    have_form = all(re.search(r"\d", word) and re.search(r"\D", word) for word in found)
    is_short = 1 < len(found[-1]) <= 20 and len(found) <= MOST_CHOICES
    are_names = all(map(str.isalpha, found))
    return (
        " | ".join(map(quoted, found))
        if is_short and (have_form or (recur and are_names))
        else None
    )


def alphabet_of(words: Sequence[str], *, is_text: bool) -> str:
    letters = set("".join(words)) | ({" "} if is_text else set())
    for family in string.ascii_lowercase, string.ascii_uppercase, string.digits:
        if len(letters & set(family)) > 7:
            letters |= set(family)
    text = ""
    for _, pairs in groupby(enumerate(sorted(letters)), lambda pair: ord(pair[1]) - pair[0]):
        run = [re.sub(r"([]\\-])", r"\\\1", letter) for _, letter in pairs]
        is_range = 3 < len(run) < 1000 and all(map(str.isalnum, run))
        text += f"{run[0]}-{run[-1]}" if is_range else "".join(run)
    return f"[{text}]"


def free_length(lengths: Sequence[int]) -> str:
    least, most = min(lengths, default=0), max(lengths, default=0)
    if least == most and len(lengths) >= (2 if most == 1 else 4):
        return str(most)
    return (
        f"{min(least, 3)}{'?' * (least > 1)}..{most if len(lengths) >= PLENTY else max(most, 10)}?"
    )
