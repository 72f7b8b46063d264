"""A statement's plain text, cut into its sections and their sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Section = Literal[
    "legend", "input", "constraints", "output", "examples", "note", "hacks", "other", "unknown"
]
HEADINGS: tuple[tuple[Section, str], ...] = (
    ("examples", r"(sample|example|exempel|exemple|пример|入力例|出力例).*"),
    ("constraints", r"(input )?(constraints?|limits?)|contraintes|ограничения|begränsningar|制約"),
    (
        "input",
        r"(the )?input( format| specification| data| and output)?|entrée|indata|eingabe|entrada"
        r"|(формат )?входны[ех] данны[ех]|ввод|入力",
    ),
    (
        "output",
        r"(the )?output( format| specification| data)?|sortie|utdata|ausgabe|salida"
        r"|(формат )?выходны[ех] данны[ех]|вывод|出力",
    ),
    ("note", r"notes?|примечани.*"),
    ("hacks", r"hack(s|ing)?( (input )?format)?|input format for hack(s|ing)"),
    ("other", r"scoring|subtasks?|explanation.*|interaction( protocol)?|poängsättning"),
)
# A full stop that ends no abbreviation or ellipsis, and is no letter of a grid in quotes.
SENTENCE_END = re.compile(
    r"(?<![\s.(])(?<!\b[MD]r)(?<!\bMrs)(?<!i\.e)(?<!e\.g)(?<!i\. e)(?<![ (][`'\"])[.!?]\)? "
    r"(?=[^\Wa-z]|[(`]|[a-z](?:_|-th| [a-z]))"
)
SQUARE_SUBSCRIPT = re.compile(r"(?<=[^\W\d]|\])\[([\w+ -]{1,8})\]")  # As in a[i].
SPACED_FACTOR = re.compile(r"\b([A-Za-z]) \(\1(?=[-+]1\))")  # As in N (N-1).
SPACED_MULTIPLE = re.compile(r"\b(length|size|next|contains) ([2-9]) (?=[nmk]\b)")  # As in 2 n.
# A formula that was an image leaves a gap before the full stop. A grid's letter has one too.
SPACED_FULL_STOP = re.compile(r"(?<=\w{3})(?<!and)(?<!character)(?<!symbol) \.(?= It[ '])")
SPACED_PRODUCT = re.compile(r"(?<=<= )([a-z]\^\d) (?=[a-z]$)", re.MULTILINE)  # As in a^2 b.
DOTS_WITHOUT_SIGN = re.compile(r"(<=?) \.\.\. (?=\w)")  # As in a_1 < a_2 < ... a_n.
SIGN_AFTER_DOTS = re.compile(r"(<=?) (\w_\w) ?\.\.\. (?=<)")  # As in a_1 < a_2 ... < a_n.
JOINED_SUBSCRIPTS = re.compile(r"_\{([ij\d])([ij\d])(?<!\d\d)\}")  # As in x_{1i}.
TABLE_ITEM = re.compile(r"\b([A-Za-z])_\{i,j\}")  # Then A_{1W} and A_{11} have two subscripts too.
# As in "1 <= x <= (the length of s)".
LENGTH_AS_A_TERM = re.compile(
    r"(?<=[<=] )(?P<open>\()?the length of (?P<name>[A-Za-z](?:_\w)?)\b(?(open)\))"
)
INTERACTIVE = re.compile(
    r"(?i)\b(?:is an interactive (?:problem|task)|(?:problem|task) is interactive)"
)
HIDDEN_INPUT = "The problem is interactive, and does not say what its hidden input may hold."
SUBTASK = re.compile(r"(?i)limit\w* for (?:scor|gett)ing \d+ points.{0,50}:$")
QUOTED_TWICE = re.compile(r"(['\"])(`[^`]{1,40}`)\1|`(['\"])([^`]{1,40})\3`")
# A story assumes many things. Only these promise something of the input, wherever they stand.
FIRM_PROMISE = re.compile(
    r"(?<!\bto )(?<!\bcan )guar[ae]nte(?!e (?:his|her|their|a|\w+'s) )|you (?:may|can) assume"
    r"|we promise|гарантир|garanti|garanter",
    re.IGNORECASE,
)
# A story that says one of these, other than of what is asked for, says it of the input.
STORY_PROMISE = re.compile(
    r"(?i)\bit(?: is|'s) known that (?:all|no|there|each \w+ has)\b"
    r"|\b(?:all|are) (?:pairwise )?(?:distinct|unique)\b|\bno two \w+ (?:have|are|share|coincide)"
)
ASKED = re.compile(
    r"(?i)\b(?:if|that|so|find|where|whether|when|must|should|want|which|prove|since)s?\b"
)
# These keep any text to under a second. Few statements come to half as much.
MAX_CHARACTERS = 8000
LONGEST_SENTENCE = 700
MIN_CHARGE = 60  # For a short sentence, so that they cannot be very many.
SHOWN_OF_EXCESS = 100


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    section: Section
    line: int  # Of the text. The sentences of a paragraph share it.

    @property
    def is_in_specification(self) -> bool:
        return self.section in ("input", "constraints")

    @cached_property
    def must_be_read(self) -> bool:
        """True if it is taken to restrict the input, unless it is understood not to."""
        if self.is_in_specification or FIRM_PROMISE.search(self.text):
            return True
        promise = STORY_PROMISE.search(self.text) if self.section == "legend" else None
        return promise is not None and not ASKED.search(self.text, 0, promise.start())


def _section_named(heading: str) -> Section | None:
    words = heading.strip(" :.").lower()
    return next((name for name, pattern in HEADINGS if re.fullmatch(pattern, words)), None)


def _split(line: str) -> Iterator[str]:
    start = 0
    for end in SENTENCE_END.finditer(line):
        yield line[start : end.end()].strip()
        start = end.end()
    yield line[start:].strip()


def _sections(lines: list[str]) -> list[Section | None]:
    """That of each line, and None for a heading."""
    sections: list[Section | None] = []
    current: Section = "legend"
    has_had_examples = False
    for line in lines:
        if not line.startswith("## "):
            sections.append(current)
            continue
        named = _section_named(line[3:])
        has_had_examples = has_had_examples or (named == "examples" and "output" in sections)
        if has_had_examples and named in ("input", "output"):  # The two halves of an example.
            named = "examples"
        if named or current in ("output", "examples"):
            current = named or "other"
        sections.append(None)
    return sections


def _within_limits(sentences: list[Sentence]) -> list[Sentence]:
    """The story is the first to go. One sentence stands for all that is left out."""
    kept: set[Sentence] = set()
    room = MAX_CHARACTERS
    for sentence in sorted(sentences, key=lambda each: each.section == "legend"):
        size = max(len(sentence.text), MIN_CHARGE)
        if size <= min(room, LONGEST_SENTENCE):
            kept.add(sentence)
            room -= size
    result = [each for each in sentences if each in kept]
    if first := next((each for each in sentences if each not in kept), None):
        text = f"{first.text[:SHOWN_OF_EXCESS]} [the statement is too long to read in full]"
        result.append(Sentence(text, "unknown", first.line))
    return result


def _in_one_notation(text: str) -> str:
    text = SQUARE_SUBSCRIPT.sub(r"_{\1}", text).replace("}_{", ",")
    text = JOINED_SUBSCRIPTS.sub(r"_{\1,\2}", text)
    for table in set(TABLE_ITEM.findall(text)):
        text = re.sub(rf"\b{table}_\{{([^\W_])([^\W_])\}}", rf"{table}_{{\1,\2}}", text)
    text = SPACED_FACTOR.sub(r"\1*(\1", text)
    text = DOTS_WITHOUT_SIGN.sub(r"\1 ... \1 ", text)
    text = SIGN_AFTER_DOTS.sub(r"\1 \2 \1 ... ", text)
    text = SPACED_MULTIPLE.sub(r"\1 \2", text)
    text = SPACED_FULL_STOP.sub(".", text)
    text = SPACED_PRODUCT.sub(r"\1*", text)
    text = LENGTH_AS_A_TERM.sub(r"|\g<name>|", text)
    return QUOTED_TWICE.sub(lambda match: match[2] or f"`{match[4]}`", text)


def examples_in(text: str) -> str:
    """Return the text of the examples that the statement shows."""
    lines = text.splitlines()
    sections = zip(lines, _sections(lines), strict=True)
    return "\n".join(line for line, section in sections if section == "examples")


def _with_hidden_input(sections: list[Section | None]) -> list[Section | None]:
    """An interactive problem's Input section tells what is read, and not what a test holds."""
    renamed: dict[Section | None, Section] = {"input": "other", "hacks": "input"}
    return [renamed.get(section, section) for section in sections]


def sentences_of(text: str) -> list[Sentence]:
    """A text with no heading for its input is taken to be all about the input."""
    lines = _in_one_notation(text).splitlines()
    sections = _sections(lines)
    subtasks = [number for number, line in enumerate(lines) if SUBTASK.search(line)]
    if subtasks:  # The last has the limits of the whole problem.
        sections[subtasks[0] : subtasks[-1] + 1] = [None] * (subtasks[-1] + 1 - subtasks[0])
    is_interactive = bool(INTERACTIVE.search(text)) or "\n## Interaction" in text
    has_hacks = "hacks" in sections
    if is_interactive and has_hacks:
        sections = _with_hidden_input(sections)
    if "input" not in sections:
        sections = ["input" if section == "legend" else section for section in sections]
    sentences = [
        Sentence(sentence, section, number)
        for number, (line, section) in enumerate(zip(lines, sections, strict=True))
        if section and section not in ("examples", "hacks", "other")
        for sentence in filter(None, _split(line))
    ]
    elsewhere = {each.text for each in sentences if each.section != "legend"}
    own = [each for each in sentences if each.section != "legend" or each.text not in elsewhere]
    own = _within_limits([each for each in own if each.section != "note" or each.must_be_read])
    if is_interactive and not has_hacks:
        own.append(Sentence(HIDDEN_INPUT, "unknown", len(lines)))
    return own
