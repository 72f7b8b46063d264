"""The sentences that may restrict the input, and were not understood."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from judge.statements.bind.findings import Findings
from judge.statements.facts.comparisons import index_spans
from judge.statements.facts.model import Alphabet, Choices, Claim, Fact, Property, Span
from judge.statements.harmless import (
    LONG_WORD,
    counted_things,
    is_all_filler,
    says_nothing_of_input,
    without_harmless_phrases,
)
from judge.statements.parse.sections import FIRM_PROMISE, Sentence
from judge.statements.wording import phrase, without

PROMISE = phrase(
    rf"{FIRM_PROMISE.pattern}|\bassum|it is (?:known|ensured|promised)|\bensure[ds] that"
    r"|(?:input|data|tests?) (?:is|are|will be) (?:such|given so|chosen|generated)"
)
# Words that restrict, wherever they stand in a sentence about the input.
RESTRICTING = phrase(
    r"\b(?:always|never|no|not|none|cannot|can't|doesn't|don't|won't|distinct|different|unique|same"
    r"|at (?:most|least)|exactly (?:once|one(?! line))|once|twice|sorted|increasing|decreasing"
    r"|ascending|descending|(?:in|clockwise) (?:\w+[ -]){0,2}order"
    r"|even|odd|prime|divisible|multiple of"
    r"|power of|valid|correct|possible|exists?|must|less|greater|smaller|larger|exceeds?"
    r"|permutation|convex|palindrome|coincide|disjoint|such that|satisf\w+|random(?:ly)?|will be"
    r"|only if|surrounded|reachable|format|form)\b"
    r"|(?<![\w^{+*-])\d+(?![\w^-]|,? (?:\S+ )?(?:integer|number|line|string|value)s?)"
)
# These restrict even where the sentence has gone on to say what a value means.
ALWAYS_RESTRICTING = phrase(
    r"\b(?:always|except|divisor|divides|power of|result of (?!the)"
    r"|(?:is|was) obtained|(?:format|way) described"
    r"|(?:is|are) (?:all |pairwise )?(?:distinct|different|sorted|even|odd)"
    r"|(?:first|second|third|last) (?:character|letter|symbol)s? (?:is|are|denotes?)"
    r"|the same is)\b"
)
# A story that says one of these may well say it of the input.
STORY_PROMISE = phrase(
    r"\bit(?: is|'s) known that (?:all|no|there|each \w+ has)\b"
    r"|(?P<differ>\b(?:all|are) (?:pairwise )?(?:distinct|unique)\b"
    r"|\bno two \w+ (?:have|are|share|coincide))"
)
DIFFERING = ("distinct", "distinct rows", "permutation", "rising", "falling")
ASKED = phrase(r"\b(?:if|that|so|find|where|whether|when|must|should|want)s?\b")
# After these, a sentence says what a value means.
DESCRIPTION = phrase(
    r" [—-] |: the |\b(?:denoting|representing|describing|indicating|meaning|means|denotes?"
    r"|indicates?"
    r"|represents?)\b"
)
COMMONEST_ENGLISH = re.compile(
    r"(?i)\b(?:the|of|and|is|are|in|all|with|contains?|integers?|line)\b"
)
SUBSCRIPT = re.compile(r"_(?:\{[^{}]*\}|\w)")
ON_THE_DIAGONAL = re.compile(r"_\{(\w),? ?\1\}")


def _may_restrict(sentence: Sentence, rest: str, names: Collection[str]) -> bool:
    """`rest` is the sentence without what was understood. `names` need no understanding."""
    if sentence.section == "excess":
        return True
    if says_nothing_of_input(sentence):
        return False
    rest = without_harmless_phrases(SUBSCRIPT.sub("", rest))
    if promise := (PROMISE if sentence.is_in_specification else FIRM_PROMISE).search(rest):
        if ALWAYS_RESTRICTING.search(rest[: promise.start()]):
            return True
        return not is_all_filler(rest[promise.start() :].partition(" ")[2], names)
    if sentence.section == "constraints":
        return not is_all_filler(rest, names)
    if sentence.section != "input":
        return False
    if ALWAYS_RESTRICTING.search(rest):
        return True
    described = DESCRIPTION.search(rest)
    return bool(
        RESTRICTING.search(rest[: described.start()] if described else rest)
        or re.search("[<>]|!=", rest)
    )


def _story_promises(rest: str, understood: Iterable[Fact]) -> bool:
    promise = STORY_PROMISE.search(rest)
    if not promise or ASKED.search(rest[: promise.start()]):
        return False
    rules = (fact.name for fact in understood if isinstance(fact, Property))
    return not (promise["differ"] and any(name in DIFFERING for name in rules))


def _read_spans(findings: Findings) -> dict[Sentence, list[Span]]:
    """A chain of comparisons is not read if any of its links failed."""
    missed = (fact for fact in findings.failed + findings.broken if fact not in findings.understood)
    missed_places = {(fact.sentence, fact.span) for fact in missed}
    spans = defaultdict(list)
    for fact in findings.understood:
        if isinstance(fact, Alphabet | Choices) and ON_THE_DIAGONAL.search(fact.sentence.text):
            continue  # Its letters are known, but not that they belong there.
        if not isinstance(fact, Claim) or (fact.sentence, fact.span) not in missed_places:
            spans[fact.sentence].append(fact.span)
    return spans


def unread_sentences(
    sentences: Sequence[Sentence], findings: Findings, names: Collection[str]
) -> list[Sentence]:
    spans = _read_spans(findings)
    is_english = any(len(COMMONEST_ENGLISH.findall(each.text)) > 1 for each in sentences)
    things = counted_things(sentences)
    unread = []
    for sentence in sentences:
        rest = without(sentence.text, [*spans[sentence], *index_spans(sentence, names)])
        is_foreign = not is_english and sentence.is_in_specification and LONG_WORD.search(rest)
        is_promise = sentence.section == "legend" and _story_promises(rest, findings.understood)
        known = {*names, *things} if spans[sentence] else names
        if is_foreign or is_promise or _may_restrict(sentence, rest, known):
            unread.append(sentence)
    return unread
