"""What a phrasing can mean. A meaning turns a phrase that was found into facts."""

import re
from collections.abc import Iterator
from itertools import cycle
from string import ascii_lowercase, ascii_uppercase, digits

from judge.shapes.formula.expressions import IndexVariable, Node, Number, Quoted, apply
from judge.statements import wording
from judge.statements.facts.found import Found, Meaning
from judge.statements.facts.model import Alphabet, Choices, Decimals, Fact, Property
from judge.statements.facts.worded_bounds import SUM
from judge.statements.parse.symbols import IT, field_name
from judge.statements.wording import phrase

DENIED = phrase(
    r"(?:not (?:necessarily|guaranteed|required|always)|(?:may|might|need|can) not|isn't|aren't"
    r"|\bnot)\b[^.]{0,25}$"
)
MAY = phrase(r"\b(?:may|might|can|could|possibly)\b(?! assume)[^.]{0,30}$")
FIRM_START = phrase(r"{NO}|{REACH}")  # "One can travel" is a promise, where "can be equal" is not.
GLOSS = re.compile(r" \([^()]{2,40}\)")  # As in "`#` (a wall)".
SIGNS = {"exactly": "==", "only": "==", "at least": ">=", "at most": "<="}
CAPITAL = phrase(r"upper|capital")
QUOTED_LETTER = phrase(r"{QUOTED}")
ITS_LENGTH = apply("len", IT)


def claim(sign: str, number: int, *, modulo: int | None = None) -> Meaning:
    value = apply("%", IT, Number(modulo)) if modulo else IT
    tree = apply(sign, value, Number(number))
    is_bound = sign == ">="  # A formula, where there is one, says it better.

    def meaning(found: Found) -> Iterator[Fact]:
        if DENIED.search(found.before) or not (found.is_of_each or found.is_adjective):
            return
        is_of_new = found.introduces or (found.introduced and not found.names_before)
        subjects = (found.introduced,) if is_bound and is_of_new else found.usual_subjects
        yield found.claim(tree, "value", subjects, is_loose=is_bound)

    return meaning


def differs(found: Found) -> Iterator[Fact]:
    if found.is_of_each and found.names_before and (other := found.amount()):
        yield found.claim(apply("!=", IT, other))


def length(sign: str, fixed: int | None = None) -> Meaning:
    def meaning(found: Found) -> Iterator[Fact]:
        limit = found.amount() if fixed is None else Number(fixed)
        if limit and not SUM.search(found.before):
            yield found.claim(apply(sign, ITS_LENGTH, limit), "length")

    return meaning


def same_length(found: Found) -> Iterator[Fact]:
    if names := next((names for names in found.subjects() if len(names) > 1), None):
        tree = apply("==", ITS_LENGTH, apply("|", IndexVariable(names[-2])))
        yield found.claim(tree, "length", (names[-1:],))


def rule(name: str, *, of_each: bool = False) -> Meaning:
    """With `of_each`, it is a rule on one value, which a sum of values may be said to keep too."""

    def meaning(found: Found) -> Iterator[Fact]:
        if DENIED.search(found.before) or (of_each and not found.is_of_each):
            return
        if FIRM_START.match(found.match[0]) or not MAY.search(found.before):
            yield Property(found.sentence, found.span, found.usual_subjects, name, found.amount())

    return meaning


def alphabet(letters: str, *, vague: bool = False) -> Meaning:
    return lambda found: [found.alphabet(letters, is_vague=vague)]


def ascii_codes(found: Found) -> Iterator[Fact]:
    codes = range(int(found.match["first"]), int(found.match["last"]) + 1)
    letters = "".join(filter(str.isascii, map(chr, codes)))
    if letters.isprintable():
        yield found.alphabet(letters)


def letter_range(found: Found) -> Iterator[Fact]:
    codes = range(ord(found.match["first"]), ord(found.match["last"]) + 1)
    letters = "".join(map(chr, codes))
    if letters.isalnum():
        yield found.alphabet(letters)


def first_of_alphabet(found: Found) -> Iterator[Fact]:
    is_capital = CAPITAL.search(found.sentence.text)
    if isinstance(count := found.amount(), Number):
        yield found.alphabet(
            (ascii_uppercase if is_capital else ascii_lowercase)[: int(count.value)]
        )


def each_letter_once(found: Found) -> Iterator[Fact]:
    """They make up one string, or stand each by itself. The examples tell which."""
    quoted = QUOTED_LETTER.findall(found.match["items"])
    letters = "".join(map(wording.unquoted, quoted))
    if "..." in found.match["items"]:
        letters = "".join(map(chr, range(ord(letters[0]), ord(letters[-1]) + 1)))
    subjects = found.subjects()
    yield found.alphabet(letters)
    if len(subjects[0]) > 1:
        yield found.claim(apply("==", ITS_LENGTH, Number(1)), "length")
        yield Property(found.sentence, found.span, subjects, "distinct")
    else:
        yield found.claim(apply("==", ITS_LENGTH, Number(len(letters))), "length")
        yield Property(found.sentence, found.span, subjects, "distinct letters")


def marks(found: Found) -> Iterator[Fact]:
    """Such as the start and the exit of a maze."""
    letters = "".join(map(wording.unquoted, QUOTED_LETTER.findall(found.match[0])))
    yield Property(found.sentence, found.span, found.subjects(), "once", Quoted(letters))


def time_of_day(found: Found) -> Iterator[Fact]:
    yield Alphabet(found.sentence, found.span, found.usual_subjects, digits + ":")
    for tree in (
        apply("==", ITS_LENGTH, Number(len("hh:mm"))),
        apply("==", apply("_", IT, Number(3)), Quoted(":")),
        apply("==", apply("count", IT, Quoted(":")), Number(1)),
        apply("<=", apply("_", IT, Number(4)), Quoted("5")),
        apply("<=", IT, Quoted("23:59")),
    ):
        yield found.claim(tree, "length")


def _items(found: Found, piece: str) -> list[str]:
    text = GLOSS.sub("", found.match["items"])
    item = phrase(rf"({piece})(?:{{OR}}|$)")
    return [wording.unquoted(match[1]) for match in item.finditer(text)]


def listed_letters(found: Found) -> Iterator[Fact]:
    letters = _items(found, "{LETTER}")
    is_quoted = found.match["items"][0] in wording.QUOTES and len(found.match["items"]) > 2
    are_names = all(field_name(letter) in found.context.known for letter in letters)
    if is_quoted or (len(letters) > 1 and not are_names):
        yield found.alphabet("".join(letters), is_listed=True)


def choices(found: Found) -> Iterator[Fact]:
    words = tuple(_items(found, "{WORD}"))
    yield Choices(found.sentence, found.span, found.usual_subjects, words)


def _letter(found: Found) -> Quoted:
    return Quoted(wording.unquoted(found.match["letter"]))


def occurs(found: Found) -> Iterator[Fact]:
    if times := found.amount():
        sign = SIGNS[found.match["sign"].lower()]
        yield found.claim(apply(sign, apply("count", IT, _letter(found)), times), "length")


def each_occurs(found: Found) -> Iterator[Fact]:
    """As in "exactly two `a` and `b`"."""
    if times := found.amount():
        for letter in map(wording.unquoted, QUOTED_LETTER.findall(found.match["items"])):
            yield found.claim(apply("==", apply("count", IT, Quoted(letter)), times), "length")


def letters_at(*places: Node) -> Meaning:
    """With no places, the phrase's amount is the place. One letter may serve for all of them."""

    def meaning(found: Found) -> Iterator[Fact]:
        letters = map(wording.unquoted, QUOTED_LETTER.findall(found.match["items"]))
        for place, letter in zip(places or [found.amount()], cycle(letters)):
            if place and found.is_of_each:
                yield found.claim(apply("==", apply("_", IT, place), Quoted(letter)), "length")

    return meaning


def remainder(wanted: int, *, modulo: int | None = None) -> Meaning:
    """Of a formula, as in "a_{i+1} is a multiple of a_i" and "n*m is even"."""

    def meaning(found: Found) -> Iterator[Fact]:
        value = found.amount("low")
        divisor = Number(modulo) if modulo else found.amount()
        if value and divisor and found.is_of_each:
            tree = apply("==", apply("%", value, divisor), Number(wanted))
            yield found.claim(tree, subjects=())

    return meaning


def decimals(found: Found) -> Iterator[Fact]:
    if isinstance(places := found.amount(), Number):
        yield Decimals(found.sentence, found.span, found.usual_subjects, int(places.value))
