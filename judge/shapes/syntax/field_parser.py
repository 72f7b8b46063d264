"""Reading one line of values in a shape, such as `n: 1..10^5, s: [a-z]{n}`."""

import re
from collections.abc import Callable, MutableMapping
from dataclasses import replace
from decimal import Decimal

from judge.shapes.formula.expressions import Node, Number, walk
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Field, Kind, Letters, Line, Range, Words
from judge.shapes.syntax import shape_text
from judge.shapes.syntax.formula_parser import Scope, Visible, read_formula, source_of
from judge.shapes.syntax.shape_text import BRACKETED, TextLine

NAME = r"[^\W\d]\w*+"
FIELD = re.compile(rf"({NAME})\s*+(?:\[([^:]+)\]\s*+)?:\s*+(.+)")
STRING = re.compile(rf"({BRACKETED})\s*+(\??)\s*+\{{(.+)\}}")
LETTER_RANGE = re.compile(r"(\\.|.)(?:-(\\.|.))?")
DECIMALS = re.compile(r"\d\.(\d++)(?!e)")
KindReader = Callable[[str, Scope], Kind]
MAX_LETTERS = 1000  # In one range of an alphabet.


def _places_of(node: Node) -> int:
    """Return the decimal places of a number such as 1e-6, which shows none."""
    if isinstance(node, Number) and isinstance(node.value, Decimal):
        return -int(node.value.as_tuple().exponent)
    return 0


def read_range(text: str, scope: Scope) -> Range:
    low_text, dots, high_text = text.partition("..")
    if dots and not (low_text.strip() and high_text.strip()):
        raise ValueError(f"`{text}` needs both of its ends, as in 1..100")
    low = read_formula(low_text, scope)
    high = read_formula(high_text, scope) if dots else low
    bounds = Range(low, high)
    if not bounds.fields and low.constant > high.constant:
        raise ValueError(f"`{text}` is empty: its low end comes first")
    places = [len(digits) for digits in DECIMALS.findall(f"{low_text} {high_text}")]
    places += map(_places_of, (*walk(low.tree), *walk(high.tree)))
    places += [field.kind.places for field in bounds.fields if isinstance(field.kind, Range)]
    return replace(bounds, places=max(places, default=0))


def read_length(text: str, scope: Scope) -> Range:
    length = read_range(text, scope)
    for field in length.fields:
        if scope[field.name].depth or isinstance(field.kind, Words):
            raise ValueError(f"a length is made of single numbers, and `{field.name}` is not one")
    if length.places:
        raise ValueError(f"the length `{text}` is not a whole number")
    return length


def in_alphabet_order(letters: set[str]) -> str:
    """A space comes last, since the first letter is the one that shrinking tends to."""
    return "".join(sorted(letters, key=lambda letter: (letter == " ", letter)))


def _alphabet(text: str) -> str:
    letters: set[str] = set()
    for low, high in set(LETTER_RANGE.findall(text)):
        first = ord(low[-1])
        last = ord((high or low)[-1])
        if not 0 <= last - first < MAX_LETTERS:
            raise ValueError(f"`{low}-{high}` is backwards, or over {MAX_LETTERS} letters")
        letters.update(map(chr, range(first, last + 1)))
    if not letters:
        raise ValueError("an alphabet needs a letter, as in [a-z]")
    return in_alphabet_order(letters)


def _string(text: str, scope: Scope) -> Letters:
    match = STRING.fullmatch(text)
    if not match:
        raise ValueError("a string has an alphabet and a length, as in [a-z]{n} or [01]{1..9}")
    source = Origin.GUESS if match[2] else Origin.USER
    return Letters(_alphabet(match[1][1:-1]), read_length(match[3], scope), source)


def _words(written: str) -> Words:
    text, source = source_of(written)
    choices = shape_text.split(text, "|")
    if not all(shape_text.is_quoted(each) and re.fullmatch(r'"\S+"', each) for each in choices):
        raise ValueError('each choice is one word in quotes, as in "add" | "remove"')
    return Words(tuple(map(shape_text.unquoted, choices)), source)


def read_kind(text: str, scope: Scope) -> Kind:
    if text.startswith("["):
        return _string(text, scope)
    if text.startswith('"'):
        return _words(text)
    return read_range(text, scope)


def read_field(text: str, line: int, scope: Scope, kind_of: KindReader = read_kind) -> Field:
    if text.startswith('"'):
        return Field("", _words(text), line=line)
    match = FIELD.fullmatch(text)
    if not match:
        forms = "`n: 1..100` or `a[n]: 1..10^9`, or else `repeat n:`, `either:` or `where`"
        raise ValueError(f"`{text}` is not understood; a line has values such as {forms}")
    name, count_text, kind_text = match.groups()
    count = read_length(count_text, scope) if count_text else None
    field = Field(name, kind_of(kind_text, scope), count, line)
    if count and field.is_text:
        raise ValueError("the strings of a list cannot hold spaces")
    return field


def takes_the_rest(field: Field) -> bool:
    return field.is_text or bool(field.count and not field.count.exact)


def read_line(line: TextLine, scope: MutableMapping[str, Visible]) -> Line:
    """Read a line of values, and add its fields to `scope`."""
    if line.text == "blank":
        return Line((Field("", Words(("",)), line=line.number),))
    fields: list[Field] = []
    for text in shape_text.split(line.text, ","):
        if fields and takes_the_rest(fields[-1]):
            raise ValueError(f"`{fields[-1].name}` takes the rest of its line, so it must be last")
        field = read_field(text, line.number, scope)
        fields.append(field)
        if field.name:
            scope[field.name] = Visible(field)
    return Line(tuple(fields))
