"""What a statement says of how the output is judged."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from judge.statements.parse.sections import Sentence

phrase = partial(re.compile, flags=re.IGNORECASE)

ERROR = phrase(r"\b(?:error|precision|accura\w+|tolerance|within|differs?|погрешност\w+)\b")
SMALL_POWER = phrase(r"10\^\{?\(?-(\d\d?)|1e-(\d\d?)|\b0\.(0{0,20})1\b")
PLACES = phrase(r"at least (\d\d?) (?:decimal|digit|place|significant)")
MODULUS = phrase(r"\bmod(?:ulo)? \(?(10\^9 ?\+ ?[79]|\d{3,19})")
MANY_ANSWERS = phrase(
    r"\b(?:print|output|find|return)\w* any\b|\bany (?:one )?of (?:them|these|those)|in any order"
    r"|\bany\b.{0,60}\b(?:accepted|considered correct|will do)"
    r"|(?:several|multiple|many) (?:\w+ )?(?:answers|solutions)"
    r"|выведите люб"
)
ANY_CASE = phrase(r"(?:in )?any (?:letter )?case\b(?!,)|case[- ]insensitive")


class OutputFacts(NamedTuple):
    tolerance: float | None = None
    modulus: int | None = None
    has_many_answers: bool = False
    ignores_case: bool = False


def _tolerance(text: str) -> float | None:
    if ERROR.search(text) and (power := SMALL_POWER.search(text)):
        digits = int(power[1] or power[2]) if power[3] is None else len(power[3]) + 1
        return float(f"1e-{digits}")
    places = PLACES.search(text)
    return float(f"1e-{places[1]}") if places else None


def _modulus(text: str) -> int | None:
    if not (match := MODULUS.search(text)):
        return None
    return 10**9 + int(match[1][-1]) if "^" in match[1] else int(match[1])


def output_facts(sentences: Sequence[Sentence]) -> OutputFacts:
    texts = [each.text for each in sentences if each.section == "output"]
    legend = [each.text for each in sentences if each.section == "legend"]
    without_case = [
        re.sub(r"(?i)any (?:letter )?case|any (?:letter|character)", "", text) for text in texts
    ]
    return OutputFacts(
        next(filter(None, map(_tolerance, texts)), None),
        next(filter(None, map(_modulus, texts + legend)), None),
        any(map(MANY_ANSWERS.search, without_case)),
        any(map(ANY_CASE.search, texts)),
    )
