"""The error that a statement allows in real numbers. It is found without parsing any sentence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.statements.parse.sections import Sentence

ERROR = re.compile(
    r"(?i)\b(?:errors?|precision|accura\w+|tolerance|within|differs?|difference|погрешност\w+)\b"
)
KIND_OF_ERROR = re.compile(r"(?i)\b(absolute|relative)\b")
SMALL_NUMBER = re.compile(
    r"(?:(?P<factor>\d(?:\.\d+)?) ?\* ?)?10\^\{?\(?- ?(?P<power>\d\d?)"
    r"|(?P<plain>\b\de-\d\d?\b|\b0\.0{0,20}[15]\b)"
)
PLACES = re.compile(
    r"(?i)(?:at least|no less than) (\d\d?) (?:correct )?"
    r"(?:decimal|significant|(?:digit|place)s? after)"
)


class Tolerance(NamedTuple):
    absolute: float | None
    relative: float | None

    @property
    def text(self) -> str:
        """1e-6, where Python writes 1e-06."""
        mantissa, _, exponent = f"{self.absolute or self.relative:e}".partition("e")
        return f"{float(mantissa):g}e{int(exponent)}"


def _stated_error(sentence: Sentence) -> Tolerance | None:
    kinds = {kind.lower() for kind in KIND_OF_ERROR.findall(sentence.text)}
    is_of_output = sentence.section == "output" or (kinds and "error" in sentence.text)
    number = SMALL_NUMBER.search(sentence.text)
    if not number or not is_of_output or not ERROR.search(sentence.text):
        return None
    error = float(number["plain"] or f"{number['factor'] or 1}e-{number['power']}")
    is_only_absolute = kinds == {"absolute"}
    return Tolerance(error, None if is_only_absolute else error)


def _stated_places(sentence: Sentence) -> Tolerance | None:
    places = PLACES.search(sentence.text) if sentence.section == "output" else None
    error = places and float(f"1e-{places[1]}")
    return Tolerance(error, error) if error else None


def tolerance_in(sentences: Sequence[Sentence]) -> Tolerance | None:
    ordered = sorted(sentences, key=lambda sentence: sentence.section != "output")
    found = (*map(_stated_error, ordered), *map(_stated_places, ordered))
    return next(filter(None, found), None)
