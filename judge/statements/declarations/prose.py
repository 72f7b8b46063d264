"""The input as sentences describe it: "each of the next m lines contains two integers u and v".

Names are taken in the order of their first mention, in any language. English adds the hints.
"""

import re
from collections.abc import Collection, Sequence

from judge.shapes.formula.expressions import Node, Number, plus
from judge.statements import wording
from judge.statements.declarations.nouns import (
    DESCRIPTION,
    NOUN,
    Mention,
    Noun,
    mentions_in,
    noun_from,
)
from judge.statements.parse.maths import QUOTED_LETTERS, Maths
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import INDEX_LETTERS, Symbol, field_name, symbols_in
from judge.statements.variables import Rows, Variable
from judge.statements.wording import phrase

LINE = phrase(
    r"(?<!\w)(?:(?P<count>{AMOUNT}) (?:(?:following|next|subsequent|more|other|additional) )?"
    r"(?:lines|rows(?! and))|lines?|строк\w*|lignes?|rade?[nr]?\w*)\b"
)
LINES_ARE_ALIKE = phrase(
    r",? (?:each|(?:the )?[ij]\W*th|(?:with|containing|of) {AMOUNT}|\w+ \w+ each)\b"
)
VERB = phrase(r"\b(?:contains?|containing|consists of|given|follows?):? $")
NEXT_NAME = phrase(r"(?<![\w<>=]){NAME}(?:,| and|, and) $")
OF_LENGTH = phrase(r"\S+ (?:of|with) (?:length|size) (?P<length>{AMOUNT})")
# As in "two numbers in the first line: n, k".
ON_THE_LINE = phrase(r"(?:number|integer)s? (?:in|on) the \w+ $")
A_TO_Z = phrase(r"\ba(?: ?[-—] ?| to | through )z\b|\bi\. ?e\.|\be\. ?g\.")
TESTS = phrase(
    r"number of (?:the )?(?:input )?(?:test|case|scenario|data ?set|input data|sets of)"
    r"|\b(?:test ?cases|наборов)\b"
)
SAME_ROWS = phrase(r"\b(?:each|every|[ij]\W*th|these|those|them|such|per)\b")
NEW_LINE = phrase(r"\b(?:first|second|third|fourth|fifth|last|final|finally|next|following|then)\b")
CONSISTS_OF_LINES = phrase(
    r"(?:consists? of|contains|has|described (?:by|in)|takes|given (?:in|on)) $"
)
PROMISE = phrase(r"guaranteed that")
MAX_NAMED_SINGLES = 12
LOOK_AROUND = 30  # Letters, for the words that tell which line is meant.
NEAR = 3  # So many letters may stand between a noun and its name, as in "integers: n, m".


class _Reader:
    def __init__(self, names: Collection[str], bounded: Collection[str]) -> None:
        self.names = names
        self.bounded = bounded  # The names that stand in some comparison.
        self.variables: list[Variable] = []
        self.tests: tuple[Rows, ...] = ()
        self.rows: tuple[Rows, ...] = ()
        self.rows_sentence: Sentence | None = None
        self.starts_line = True
        self.unnamed: list[Variable] = []  # Those of the line in hand, which may yet get names.
        self.noun: Noun | None = None
        self.named_by_noun = 0

    def _add(self, variable: Variable) -> None:
        variable.rows = self.tests + self.rows
        variable.starts_line = self.starts_line
        self.starts_line = False
        self.variables.append(variable)

    def _close_noun(self, sentence: Sentence) -> None:
        """If no name has followed it, its values have none."""
        noun = self.noun
        self.noun = None
        if not noun or self.named_by_noun or not noun.may_be_unnamed:
            return
        last = self.variables[-1] if self.variables else None
        if last and noun.is_string and last.is_string and not self.starts_line:
            last.count = last.count or noun.length
            return
        is_sure = self.starts_line and not self.unnamed
        for _ in range(noun.few or 1):
            variable = Variable("", sentence, is_string=noun.is_string, is_sure=is_sure)
            variable.is_named = False
            variable.is_list = noun.is_list or noun.few is None
            variable.count = noun.quantity if noun.few is None else noun.length
            self._add(variable)
            self.unnamed.append(variable)

    def close_rows(self) -> None:
        """Rows of which nothing was said still have their count."""
        if self.rows and not any(self.rows[0] in each.rows for each in self.variables):
            self._add(
                Variable("", self.rows_sentence, is_stand_in=True, is_sure=False, is_named=False)
            )
            self.starts_line = True
        self.rows = ()

    def _counts_tests(self, count: Node) -> bool:
        """As in "the next 2t lines hold the test cases"."""
        return any(each.node == rows.count for rows in self.tests for each in symbols_in(count))

    def _on_line(self, match: re.Match[str], sentence: Sentence) -> None:
        before = match.string[: match.start()]
        is_place_of_noun = ON_THE_LINE.search(before)
        if self.named_by_noun or (self.noun and self.noun.may_be_unnamed and not is_place_of_noun):
            self._close_noun(sentence)
        self.starts_line = True
        count = wording.amount(match["count"] or "", self.names)
        is_about_all = isinstance(count, Number) and CONSISTS_OF_LINES.search(before)
        if LINES_ARE_ALIKE.match(match.string, match.end()):
            is_about_all = False
        is_same = SAME_ROWS.search(sentence.text[: match.end() + LOOK_AROUND])
        if count and not is_about_all and not self._counts_tests(count):
            if not self.rows or self.rows[0].count != count or "next" in before.lower():
                self.close_rows()
                self.rows = (Rows(count),)
                self.rows_sentence = sentence
                self.unnamed = []
        elif NEW_LINE.search(before[-LOOK_AROUND:]):
            if not is_same:
                self.close_rows()
            self.unnamed = []
        if size := OF_LENGTH.match(sentence.text, sentence.text.rfind(" ", 0, match.end()) + 1):
            length = wording.amount(size["length"], self.names)
            self.noun = Noun(Number(1), length, size.end(), is_string=True, is_given=True)
            self.named_by_noun = 0

    def _on_noun(self, noun: Noun, sentence: Sentence) -> None:
        waiting = self.noun if self.noun and not self.named_by_noun else None
        if waiting and (waiting.is_string or waiting.is_list) and noun.is_part:
            # As in "a string of n letters" and "an array of n integers".
            self.noun = waiting._replace(length=waiting.length or noun.size, end=noun.end)
            return
        self._close_noun(sentence)
        self.noun = noun
        self.named_by_noun = 0

    def _variable(self, mention: Mention, sentence: Sentence) -> Variable:
        symbol = mention.symbol
        variable = Variable(field_name(symbol.base), sentence, subscripts=len(symbol.subscripts))
        if mention.last:
            variable.is_list = True
            first = symbol.subscripts[-1]
            if isinstance(first, Number) and mention.last.subscripts and mention.last != symbol:
                variable.first_index = int(first.value)
                variable.count = plus(mention.last.subscripts[-1], 1 - variable.first_index)
        elif symbol.subscripts and (name := symbol.own_name):
            variable = Variable(field_name(name), sentence, symbol.base)
        return variable

    def _take_hints(self, variable: Variable, noun: Noun) -> None:
        variable.is_string = noun.is_string
        variable.is_number = noun.is_number
        are_singles = isinstance(noun.quantity, Number) and not variable.subscripts
        if noun.quantity and noun.few is None and not variable.base and not are_singles:
            variable.is_list = True
            variable.count = variable.count or noun.quantity
        elif variable.subscripts and not self.rows and not noun.is_string and not noun.is_list:
            variable.count = variable.count or noun.quantity  # As in "six integers l_i".
        elif noun.is_list or noun.is_string:
            variable.is_list = variable.is_list or noun.is_list
            variable.count = variable.count or noun.length

    def _is_introduced(self, at: int, variable: Variable, sentence: Sentence) -> bool:
        noun = self.noun
        before = sentence.text[:at]
        if VERB.search(before) and not DESCRIPTION.search(before):
            return True
        if noun and (self.unnamed or self.starts_line) and at - noun.end <= NEAR:
            return True
        if not noun or not noun.is_given:
            return False
        if not self.named_by_noun:
            return at - noun.end <= NEAR or variable.name in self.bounded
        if noun.quantity is None:
            return bool(NEXT_NAME.search(before)) and not DESCRIPTION.search(before)
        wanted = noun.quantity.value if isinstance(noun.quantity, Number) else 0
        return self.named_by_noun < wanted <= MAX_NAMED_SINGLES

    def _is_new(self, variable: Variable, *, is_introduced: bool) -> bool:
        """A name that was only mentioned so far gives way to its introduction."""
        same = [each for each in self.variables if variable.name in (each.name, each.base)]
        if not is_introduced:
            return not same and not any(each.name == variable.base for each in self.variables)
        if any(each.is_sure for each in same):  # Rows of another kind may use the name again.
            is_listed = bool(self.noun and self.noun.is_given and self.noun.quantity)
            if not is_listed or not self.rows or same[0].rows == self.tests:
                return False
            return all(self.rows[0] not in each.rows for each in same)
        self.variables = [each for each in self.variables if each not in same]
        return True

    def _on_mention(self, at: int, mention: Mention, sentence: Sentence) -> None:
        base = mention.symbol.base
        variable = self._variable(mention, sentence)
        is_introduced = self._is_introduced(at, variable, sentence)
        if self.noun and self.noun.length == mention.symbol.node:
            return
        is_described = bool(DESCRIPTION.search(sentence.text[:at]))
        if base in INDEX_LETTERS and (is_described or not is_introduced):
            return
        for known in self.variables:  # As in `s = s_1 s_2 ... s_n`.
            if known.name == variable.name and known.is_string:
                known.count = known.count or variable.count
        if not is_introduced and base not in self.bounded:
            return
        if not is_introduced and PROMISE.search(sentence.text[:at]):
            return
        is_awaited = bool(self.unnamed) or (self.starts_line and variable.is_list)
        if not self._is_new(variable, is_introduced=is_introduced or is_awaited):
            return
        variable.is_sure = is_introduced or self.starts_line
        if self.noun and not self.unnamed and (is_introduced or not self.named_by_noun):
            self._take_hints(variable, self.noun)
            self.named_by_noun += 1
            self.noun = self.noun._replace(is_given=self.noun.is_given or is_introduced)
        if length := OF_LENGTH.match(sentence.text, at):
            variable.count = wording.amount(length["length"], self.names)
        if self.unnamed:  # As in "It has n integers. The i-th of them is a_i".
            unnamed = self.unnamed.pop(0)
            unnamed.name = variable.name
            unnamed.subscripts = variable.subscripts
            unnamed.is_named = True
            unnamed.count = unnamed.count or variable.count
            self.starts_line = False
        else:
            self._add(variable)

    def _note_tests(self, sentence: Sentence) -> None:
        sure = [variable for variable in self.variables if variable.is_sure]
        if len(sure) != 1 or self.tests:
            return
        count = sure[0]
        if TESTS.search(sentence.text) or (count.name.lower() == "t" and not count.is_string):
            count.name = count.name or "t"
            self.tests = (Rows(Symbol(count.name).node, are_tests=True),)
            self.rows = ()
            self.unnamed = []
            self.starts_line = True

    def read(self, sentence: Sentence) -> None:
        text = sentence.text
        lines = list(LINE.finditer(text))
        nouns = list(NOUN.finditer(text))
        skipped = [
            range(*match.span())
            for match in (*lines, *nouns, *QUOTED_LETTERS.finditer(text), *A_TO_Z.finditer(text))
        ]
        events: list[tuple[int, re.Match[str] | Mention]] = [(m.start(), m) for m in lines + nouns]
        events += mentions_in(Maths(text, self.names), skipped)
        clause_start = 0
        for at, event in sorted(events, key=lambda each: each[0]):
            if isinstance(event, Mention):
                self._on_mention(at, event, sentence)
            elif event.re is LINE:
                self._on_line(event, sentence)
                clause_start = at
            else:
                self._on_noun(noun_from(event, self.names, text[clause_start:at]), sentence)
                clause_start = event.end()
        self._close_noun(sentence)
        self._note_tests(sentence)


def prose_variables(
    sentences: Sequence[Sentence], names: Collection[str], bounded: Collection[str]
) -> list[Variable]:
    reader = _Reader(names, bounded)
    for sentence in sentences:
        reader.read(sentence)
    reader.close_rows()
    return reader.variables
