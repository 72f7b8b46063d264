"""What a statement says of how the output is judged."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from judge.statements.output.tolerance import Tolerance, tolerance_in
from judge.statements.parse.parsing import SentenceParser

MODULUS = re.compile(r"(?i)\b(?:mod(?:ulo)?|divided by) \(?(10\^9 ?\+ ?[79]|\d{3,19}\b(?![\^.]\d))")
ASKING = {"print", "output", "find", "compute", "calculate", "count"}


class OutputFacts(NamedTuple):
    tolerance: Tolerance | None = None
    modulus: int | None = None
    has_many_answers: bool = False
    seeks_an_example: bool = False  # As in "find a list such that", where nothing says "any".
    seeks_unknowns: bool = False  # As in "find x and y such that", which may have one solution.
    breaks_ties: bool = False  # As in "print the lexicographically smallest".
    ignore_case: bool | Literal["yes-no"] = False

    @property
    def says_something(self) -> bool:
        return bool(self.tolerance or self.modulus or self.has_many_answers or self.ignore_case)


def _modulus(parsed: SentenceParser) -> int | None:
    keys = {key for token in parsed.tokens for key in token.keys}
    is_of_answer = parsed.sentence.section == "output" or not keys.isdisjoint(ASKING)
    match = MODULUS.search(parsed.sentence.text)
    if not match or not is_of_answer or "xor" in keys:
        return None
    return 10**9 + int(match[1][-1]) if "^" in match[1] else int(match[1])


def _allows_many(parsed: SentenceParser) -> bool:
    if parsed.sentence.section != "output":
        starts = parsed.finds("ANY_ANSWER")
        # In a story, it is as a rule somebody else who may choose any item.
        return any(not parsed.tokens[at].keys & {"choose", "pick", "give"} for at in starts)
    if parsed.finds("ANY_ANSWER") or parsed.finds("ANY_ORDER"):
        return True
    return bool(parsed.finds("SEVERAL")) and bool(parsed.finds("MAY_PRINT"))


def _is_judged_by_a_rule(output: Sequence[SentenceParser]) -> bool:
    """As in "your answer is correct if"."""
    return any(each.finds("JUDGED_BY_RULE") for each in output)


def _seeks(phrase: str, sentences: Sequence[SentenceParser]) -> bool:
    """ "Find the least cost of a path such that" seeks no example."""
    has_optimum = any(each.finds("BEST") for each in sentences)
    return not has_optimum and any(each.finds(phrase) for each in sentences)


def _ignore_case(output: Sequence[SentenceParser]) -> bool | Literal["yes-no"]:
    """Beside YES and NO, a grid or a string keeps its case."""
    if not any(each.finds("ANY_CASE") for each in output):
        return False
    words = {token.text.strip("`\"'").lower() for each in output for token in each.tokens}
    return "yes-no" if "yes" in words else True


def output_facts(parsed: Sequence[SentenceParser]) -> OutputFacts:
    output = [each for each in parsed if each.sentence.section == "output"]
    legend = [each for each in parsed if each.sentence.section == "legend"]
    tolerance = tolerance_in([each.sentence for each in parsed])
    says_any = any(map(_allows_many, output + legend))
    return OutputFacts(
        tolerance,
        modulus=next(filter(None, map(_modulus, output + legend)), None),
        has_many_answers=says_any or (not tolerance and _is_judged_by_a_rule(output)),
        seeks_an_example=_seeks("SOUGHT", output + legend),
        seeks_unknowns=_seeks("UNKNOWNS", output + legend),
        breaks_ties=any(each.finds("ONE_ANSWER") for each in output + legend),
        ignore_case=_ignore_case(output),
    )
