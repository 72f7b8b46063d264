"""Sentences, phrases and words that look like a restriction on the input, and are none."""

import re
from collections.abc import Collection, Iterable

from judge.statements.parse.sections import Sentence
from judge.statements.wording import phrase

# A sentence that has one of these is about something else, or follows from the other constraints.
SENTENCES = tuple(
    map(
        phrase,
        (
            r"%lld|%I64d|^(?!.*guarant).*(?:int64|long long|(?:32|64)-bit)",
            r"^see (?:the )?(?:sample|note|example)",
            r"^(?:print|output|how many|find)\b|^(?:if|otherwise)[^.]*, print\b",
            r"constraints guarantee|under (?:the |these |given )*constraints",
            r"^(?:it(?: is|'s) possible (?:that|for)|multiple \w+ (?:may|can))\b",
            r"^query \w$|^(?:each|every|the i-th) query[^<>=]*(?:format|kind of (?:the )?query)",
            r"sum of .{0,40} is not (?:bounded|limited)",
            r"guaranteed that if [^,]{0,40}exists?\b.{0,60}\bexists?\b",
            r"subproblems have|get some score",
        ),
    )
)
PHRASES = tuple(
    map(
        phrase,
        (
            r"^\W?\d(?: {NAME})*\W?(?=$|:| —)|`\d(?: {NAME})+`|type \d",  # A kind of query.
            r"^(?:if|when) {NAME} +(?:!?=|is) -?\d+(?: or {NAME} += \d+)?,",  # The rest counts.
            r"\((?:added|fixed|updated) [^()]*\)|\(defined in [^()]*\)|, if provided",
            r"(?:numbered|numerated|indexed) \S+ .*|not necessarily \w+(?: \w+)?",
            r"(?:is|are) not guaranteed.*",
            r"(?!can be (?!repeat|duplicat|separat|locat)\w+ed\b)"  # As "can be reached" promises.
            r"(?:may|can|might|could) (?:be|contain|have|coincide|repeat|appear|occur)\b"
            r"(?! (?:at most|only|assumed|no ))[^.;]*",
            r"(?:not|no|without)(?: \w+){0,2} (?:spaces?|quotes|separat\w+|white ?space)",
            r"(?:the )?following (?:format|form|manner)|same (?:line|format|way|manner)",
            r"in order to|in (?:the )?(?:that|this|given|arbitrary|any|same) order",
            r"in the order\b.*",
            r"will be (?:given|followed|on|an? (?:integer|line))|in the form(?:at)?\b",
        ),
    )
)
# All that a constraint may still have once its facts are taken out.
FILLER = frozenset(
    """above absolute across additional additionally all alphabet also always among an and any are
    array arrays as assume at be between both by can case cases character characters cities city
    condition conditions connectivity consist consisting consists constraint constraints contain
    containing contains data denote denotes describe described describes digit digits do does
    doesn't each edge edges either element elements english every field file following follows
    for form forms from furthermore given graph graphs grid guaranteed has have here hold holds
    if in inclusive inclusively input inputs integer integers is it it's its latin length
    lengths letter letters line lines lowercase map matrix may maze met moreover mutually
    neither nor note number numbers of on one only or other over overall pair pairs pairwise
    provided queries query real represent represents respectively resulting road roads satisfied
    satisfies satisfy satisfying sequence sequences set sets single size sizes so specified
    string strings structure such sum sums table test testcase testcases tests that the their
    then there these they this to total two undirected uppercase used value values vertex
    vertices where which whole will with within words you""".split()
)
LONG_WORD = re.compile(r"[^\W\d_]{2,}(?:'\w+)?(?![\w_])")
LEFT_OVER = re.compile(r"[<>=]|[`\"]|(?<![\w{^-])\d+(?![\w}]|-th)")
ROW_OF_NUMBERS = re.compile(r"\(\s*\d+(?:, ?\d+)*,? ?\.\.\..{0,12}\)|\b\d+(?:, ?\d+)*,? ?\.\.\.")
COUNTED = re.compile(r"(?:\b[b-zB-HJ-Z]|number of) ([a-z]{3,})s\b")


def says_nothing_of_input(sentence: Sentence) -> bool:
    return any(pattern.search(sentence.text) for pattern in SENTENCES)


def without_harmless_phrases(text: str) -> str:
    for pattern in PHRASES:
        text = pattern.sub(" ", text)
    return text


def counted_things(sentences: Iterable[Sentence]) -> set[str]:
    """Such as "mine" and "mines", in a statement that speaks of "n mines"."""
    things = {thing for sentence in sentences for thing in COUNTED.findall(sentence.text)}
    return things | {thing + "s" for thing in things}


def is_all_filler(text: str, names: Collection[str]) -> bool:
    text = ROW_OF_NUMBERS.sub(" ", text)
    words = (word for word in LONG_WORD.findall(text) if word not in names)
    return all(word.lower() in FILLER for word in words) and not LEFT_OVER.search(text)
