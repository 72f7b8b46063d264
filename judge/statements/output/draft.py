"""What the Output section says is printed, gathered from its sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.shapes.formula.expressions import Node, Number
from judge.statements.declarations.mentions import variables_named
from judge.statements.declarations.quantities import few, take_hints
from judge.statements.output.phrases import (
    ForEach,
    NotUnderstood,
    Phrase,
    PrintedValues,
    PrintedWords,
    phrases_in,
)
from judge.statements.parse.parsing import SentenceParser
from judge.statements.parse.syntax import Lines
from judge.statements.variables import Rows, Variable

VAGUE_NOUNS = {"answer", "result", "solution", "description", "information", "output", "data"}
LIST_NOUNS = {"array", "permutation", "sequence", "order", "list", "set", "subset", "path"}
LIST_NOUNS |= {"arrangement", "ordering", "coloring", "subsequence", "route", "cycle"}


@dataclass(eq=False)
class Item:
    variable: Variable
    phrase: PrintedValues | None  # None for whatever some rows have, where that is not said.
    rank: int = 0  # Among the values of its phrase.
    of: int = 1

    @property
    def is_described(self) -> bool:
        """True if nothing says how many words it has."""
        return not self.phrase or not self.phrase.values

    @property
    def noun(self) -> str:
        head = self.phrase.head if self.phrase else None
        return head.stem if head else ""


@dataclass
class Draft:
    items: list[Item] = field(default_factory=list)
    words: dict[str, PrintedWords] = field(default_factory=dict)  # By their first, in lower case.
    word_rows: Rows | None = None  # If each of some rows is one of the words, or the items.
    for_each: list[str] = field(default_factory=list)
    unread: str = ""  # The first sentence that may say more.
    has_odd_items: bool = False  # An item of a list may be one of the words.


def _items_of(phrase: PrintedValues) -> list[Item]:
    sentence = phrase.parser.sentence
    values = phrase.values
    if not values:
        head = phrase.head
        is_list = bool(head and (head.stem in LIST_NOUNS or head.stem != head.text.lower()))
        return [Item(Variable("", sentence, is_list=is_list), phrase)]
    variables = variables_named(values.terms, sentence)
    is_one_item = len(variables) == 1 and variables[0].subscripts
    is_one_list = is_one_item or any(each.is_list for each in variables)
    count = 1 if is_one_list else few(values) or 1
    variables += [Variable("", sentence) for _ in range(count - len(variables))]
    for variable in variables if values.sort != "name" else []:
        take_hints(variable, values, is_alone=len(variables) == 1)
    return [Item(each, phrase, rank, len(variables)) for rank, each in enumerate(variables)]


class _Gathering:
    def __init__(self) -> None:
        self.draft = Draft()
        self.rows: Rows | None = None
        self.line: list[Item] = []  # The items since the last mention of a line.
        self.in_sentence: list[Item] = []

    @property
    def _are_rows_empty(self) -> bool:
        is_used = any(self.rows in item.variable.rows for item in self.draft.items)
        return bool(self.rows) and not is_used and self.rows is not self.draft.word_rows

    def close_rows(self) -> None:
        """A few lines with no items, as in "print two lines", are each described by themselves."""
        if self.rows and self._are_rows_empty and not isinstance(self.rows.count, Number):
            self.draft.items.append(Item(Variable("", rows=(self.rows,)), None))
        self.rows = None
        self.line = []

    def _open_rows(self, count: Node, *, is_last_phrase: bool) -> None:
        if self.rows and self.rows.count == count:
            return
        earlier = [each for each in self.in_sentence[-1:] if not each.variable.rows]
        self.close_rows()
        self.rows = Rows(count)
        is_place_of_earlier = is_last_phrase and earlier and earlier[0].phrase
        if is_place_of_earlier and not _is_count(earlier[0], count):
            for item in self.draft.items:
                if item.phrase is earlier[0].phrase:
                    item.variable.rows = (self.rows,)
                    self.line.append(item)

    def _on_lines(self, lines: Lines, *, is_last_phrase: bool) -> None:
        if lines.count:
            self._open_rows(lines.count, is_last_phrase=is_last_phrase)
        elif not lines.is_each and not (is_last_phrase and self.in_sentence):
            self.close_rows()

    def _on_words(self, phrase: PrintedWords) -> None:
        has_list = any(each.variable.is_list for each in self.draft.items)
        has_string = any(each.variable.is_string for each in self.in_sentence + self.line)
        if phrase.is_of_one_item and (has_list or (has_string and not self.rows)):
            self.draft.has_odd_items = has_list and not has_string
            return
        is_in_first_rows = self.rows and all(self.rows in i.variable.rows for i in self.draft.items)
        if is_in_first_rows and not self.draft.words and phrase.is_of_one_item:
            self.draft.word_rows = self.rows
        self.draft.words.setdefault(phrase.words[0].lower(), phrase)

    def _is_said_again(self, items: Sequence[Item]) -> bool:
        """As in "Print two integers. They should be ..." and "Otherwise, print the number"."""
        names = {each.variable.name for each in self.draft.items}
        if all(each.variable.name and each.variable.name in names for each in items):
            return True
        return bool(self.line) and items[0].is_described and not self.in_sentence

    def _on_values(self, phrase: PrintedValues) -> None:
        items = _items_of(phrase)
        if self._is_said_again(items):
            return
        are_unnamed = self.line and not any(each.variable.name for each in self.line)
        is_vague = len(self.line) == 1 and self.line[0].is_described
        if are_unnamed and not self.in_sentence and (is_vague or len(items) == len(self.line)):
            self.draft.items = self.draft.items[: -len(self.line)]
            self.line = []
        for item in items:
            item.variable.rows = (self.rows,) if self.rows else ()
        items[0].variable.starts_line = True
        for each in self.draft.items, self.line, self.in_sentence:
            each += items

    def add(self, phrase: Phrase, parser: SentenceParser, *, is_last: bool) -> None:
        match phrase:
            case ForEach(noun):
                self.draft.for_each.append(noun)
            case Lines():
                self._on_lines(phrase, is_last_phrase=is_last)
            case PrintedWords():
                self._on_words(phrase)
            case PrintedValues():
                self._on_values(phrase)
            case NotUnderstood():
                self.draft.unread = self.draft.unread or parser.sentence.text


def _is_count(item: Item, count: Node) -> bool:
    """True for the k of "print k, and then k lines"."""
    return bool(item.phrase and item.phrase.values and item.phrase.values.terms == (count,))


def _without_vague_start(items: list[Item]) -> list[Item]:
    """ "Print the answer in two lines" only leads to what those have."""
    is_vague = len(items) > 1 and items[0].is_described and items[0].noun in VAGUE_NOUNS
    return items[1:] if is_vague else items


def _words_in_story(parsers: Sequence[SentenceParser]) -> Iterator[PrintedWords]:
    for parser in parsers:
        if parser.sentence.section == "legend" and parser.finds("PRINTS_WORD"):
            yield from (each for each in phrases_in(parser) if isinstance(each, PrintedWords))


def _unused_word(parser: SentenceParser, draft: Draft) -> bool:
    """True if it has a word that may be printed, and is none of the draft's."""
    if parser.finds("IO_WORD") or parser.finds("ANY_CASE"):
        return False
    has_string = any(each.variable.is_string for each in draft.items)
    for token in parser.tokens:
        is_quoted = token.keys & {"QUOTED", "FORMAT"} and not has_string
        words = token.text.strip("`\"'").lower().split() if is_quoted or token.text == "-1" else []
        if words and words[0] not in draft.words:
            return True
    return False


def draft_from(parsers: Sequence[SentenceParser]) -> Draft:
    gathering = _Gathering()
    output = [each for each in parsers if each.sentence.section == "output"]
    for parser in output:
        phrases = list(phrases_in(parser))
        gathering.in_sentence = []
        for number, phrase in enumerate(phrases, 1):
            gathering.add(phrase, parser, is_last=number == len(phrases))
    gathering.close_rows()
    draft = gathering.draft
    draft.items = _without_vague_start(draft.items)
    for phrase in _words_in_story(parsers):
        draft.words.setdefault(phrase.words[0].lower(), phrase)
    odd = (each.sentence.text for each in output if _unused_word(each, draft))
    draft.unread = draft.unread or next(odd, "")
    return draft
