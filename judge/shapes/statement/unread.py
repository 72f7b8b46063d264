"""The sentences that may restrict the input, and were not understood."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from judge.shapes.statement.applying.findings import Findings
from judge.shapes.statement.facts.comparisons import index_spans
from judge.shapes.statement.facts.model import Claim, Fact, Property, Span
from judge.shapes.statement.sections import FIRM_PROMISE, Sentence
from judge.shapes.statement.wording import phrase, without

PROMISE = phrase(
    rf"{FIRM_PROMISE.pattern}|\bassum|it is (?:known|ensured|promised)|\bensure[ds] that"
    r"|(?:input|data|tests?) (?:is|are|will be) (?:such|given so|chosen|generated)"
)
# Words that restrict, wherever they stand in a sentence about the input.
RESTRICTING = phrase(
    r"\b(?:always|never|no|not|none|cannot|can't|doesn't|don't|won't|distinct|different|unique|same"
    r"|at (?:most|least)|exactly (?:once|one)|once|twice|sorted|increasing|decreasing|ascending"
    r"|descending|(?:in|clockwise) (?:\w+[ -]){0,2}order|even|odd|prime|divisible|multiple of"
    r"|power of|valid|correct|possible|exists?|must|less|greater|smaller|larger|exceeds?"
    r"|permutation|convex|palindrome|coincide|disjoint|such that|satisf\w+|random(?:ly)?|will be"
    r"|only if|surrounded|reachable|format|form)\b"
    r"|(?<![\w^{+*-])\d+(?![\w-]|,? (?:\S+ )?(?:integer|number|line|string|value)s?)"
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
# Phrases that hold one of those words, and restrict nothing.
HARMLESS = phrase(
    r"^\W?\d(?: {NAME})*\W?(?=$|:| —)|`\d(?: {NAME})+`|type \d"
    r"|numbered \S+ .*|not necessarily \w+(?: \w+)?"
    r"|(?:is|are) not guaranteed.*"
    r"|(?:may|can|might|could) (?:be|contain|have|coincide|repeat|appear|occur)\b"
    r"(?! (?:at most|only"
    r"|assumed|reached|no ))[^.;]*"
    r"|(?:not|no|without)(?: \w+){0,2} (?:spaces?|quotes|separat\w+|white ?space)"
    r"|(?:the )?following (?:format|form|manner)|same (?:line|format|way|manner)|in order to"
    r"|in (?:the )?(?:that|this|given|arbitrary|any|same) order|in the order\b.*"
    r"|will be (?:given|followed|on|an? (?:integer|line))|in the form(?:at)?\b"
)
# After these, a sentence says what a value means.
DESCRIPTION = phrase(
    r" [—-] |: the |\b(?:denoting|representing|describing|indicating|meaning|means|denotes?"
    r"|indicates?"
    r"|represents?)\b"
)
# All that a constraint may still have once its facts are taken out.
FILLER = frozenset(
    """above absolute across additional additionally all alphabet also always among an and any are
    array arrays as assume at be between both by can case cases character characters cities city
    condition conditions connectivity consist consisting consists constraint constraints contain
    containing contains data denote denotes describe described describes digit digits do does
    doesn't each edge edges either element elements english every field file following follows for
    form forms from furthermore given graph graphs grid guaranteed has have here hold holds if in
    inclusive inclusively input inputs integer integers is it it's its latin length lengths letter
    letters line lines map matrix may maze met moreover mutually neither nor note number numbers of
    on one only or other over pair pairs pairwise provided queries real represent represents
    respectively resulting road roads satisfied satisfies satisfy sequence sequences set sets
    single size sizes so specified string strings structure such sum sums table test testcase
    testcases tests that the their there these they this to total two undirected used value values
    query then vertex vertices where which whole will with within words you""".split()
)
COMMONEST_ENGLISH = re.compile(
    r"(?i)\b(?:the|of|and|is|are|in|all|with|contains?|integers?|line)\b"
)
LONG_WORD = re.compile(r"[^\W\d_]{2,}(?:'\w+)?(?![\w_])")
SUBSCRIPT = re.compile(r"_(?:\{[^{}]*\}|\w)")
LEFT_OVER = re.compile(r"[<>=]|[`\"]|(?<![\w{^-])\d+(?![\w}]|-th)")


def _is_all_filler(rest: str, names: Collection[str]) -> bool:
    rest = re.sub(r"\(\s*\d+(?:, ?\d+)*,? ?\.\.\..{0,12}\)|\b\d+(?:, ?\d+)*,? ?\.\.\.", " ", rest)
    words = (word for word in LONG_WORD.findall(rest) if word not in names)
    return all(word.lower() in FILLER for word in words) and not LEFT_OVER.search(rest)


def _may_restrict(sentence: Sentence, rest: str, names: Collection[str]) -> bool:
    if sentence.section == "excess":
        return True
    rest = HARMLESS.sub(" ", SUBSCRIPT.sub("", rest))
    if promise := (PROMISE if sentence.is_in_specification else FIRM_PROMISE).search(rest):
        if ALWAYS_RESTRICTING.search(rest[: promise.start()]):
            return True
        return not _is_all_filler(rest[promise.start() :].partition(" ")[2], names)
    if sentence.section == "constraints":
        return not _is_all_filler(rest, names)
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
        if not isinstance(fact, Claim) or (fact.sentence, fact.span) not in missed_places:
            spans[fact.sentence].append(fact.span)
    return spans


def unread_sentences(
    sentences: Sequence[Sentence], findings: Findings, names: Collection[str]
) -> list[Sentence]:
    spans = _read_spans(findings)
    is_english = any(len(COMMONEST_ENGLISH.findall(each.text)) > 1 for each in sentences)
    unread = []
    for sentence in sentences:
        rest = without(sentence.text, [*spans[sentence], *index_spans(sentence, names)])
        is_foreign = not is_english and sentence.is_in_specification and LONG_WORD.search(rest)
        is_promise = sentence.section == "legend" and _story_promises(rest, findings.understood)
        if is_foreign or is_promise or _may_restrict(sentence, rest, names):
            unread.append(sentence)
    return unread
