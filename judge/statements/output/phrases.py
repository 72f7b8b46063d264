"""The phrases of a sentence that say what is printed, in their order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from judge.shapes.outputs.verdict_words import NEGATIVE_WORDS, NO_SOLUTION, POSITIVE_WORDS
from judge.statements.declarations.quantities import few
from judge.statements.parse.maths import Chain
from judge.statements.parse.parsing import SentenceParser
from judge.statements.parse.syntax import Lines, Values
from judge.statements.parse.tokens import Token

# After one of these, the next thing that is printed may follow with no verb of its own.
JOINING = {"and", "or", "then", "otherwise", "else"}
BETWEEN_VERB_AND_OBJECT = {":", "—", ",", "first", "either", "then", "also"}
STARTS_DESCRIPTION = {"the", "how", "whether", "any", "a", "an", "their", "its", "all", "such"}
PRONOUNS = {"it", "them", "this", "these", "one", "that", "each", "nothing", "anything"}
CONDITIONAL = {"if", "unless", "when", "either", "or"}
OF_ONE_ITEM = {"i-th", "j-th", "ith"}


@dataclass(frozen=True)
class ForEach:
    noun: str


@dataclass(frozen=True)
class PrintedWords:
    words: tuple[str, ...]
    is_fixed: bool  # It says whether there is a solution.
    is_of_one_item: bool  # It may stand for one item of a list, and not for the whole answer.


@dataclass(eq=False)
class PrintedValues:
    """With no `values`, they are only described, as in "the least cost"."""

    parser: SentenceParser
    start: int
    end: int
    values: Values | None
    bounds: list[Chain] = field(default_factory=list)

    @property
    def tokens(self) -> list[Token]:
        return list(self.parser.tokens[self.start : self.end])

    @property
    def head(self) -> Token | None:
        """The noun that it is about: "cost", for "the least total cost of a path"."""
        words = takewhile(
            lambda each: not each.keys & {"of", "that", "which", ","}, self.tokens[1:]
        )
        nouns: list[Token] = []
        for token in words:
            if token.keys & {"NOUN", "permutation"}:
                nouns.append(token)
            elif nouns:
                break
        return nouns[-1] if nouns else None


@dataclass(frozen=True)
class NotUnderstood:
    """Something is printed, and the sentence does not say what in words that the grammar has."""


Phrase = ForEach | Lines | PrintedWords | PrintedValues | NotUnderstood


def _is_sure(values: Values) -> bool:
    """False for the "the number" of "the number of ways"."""
    return bool(values.quantity or values.terms)


class _Scanner:
    def __init__(self, parser: SentenceParser) -> None:
        self.parser = parser
        self.tokens = parser.tokens
        self.at = 0
        self.phrases: list[Phrase] = []
        self.described: PrintedValues | None = None  # The words in hand are its description.
        self.has_verb = False
        self.is_in_condition = False
        self.is_of_output = False  # The sentence has spoken of printing, or of lines.

    def _skip_to_object(self) -> None:
        while not self.parser.end("PRINTED_WORD", self.at):
            if self._place():
                continue
            end = self.parser.end("SAME_LINE", self.at)
            if end and self.parser.end("CONTAINS", end):
                end = self.parser.end("CONTAINS", end)
            if not end and self.tokens[self.at].keys & {*BETWEEN_VERB_AND_OBJECT, "in", "on"}:
                end = self.at + 1
            if not end and self._is_after_lines:
                end = self.parser.end("CONTAINS", self.at)
            if not end:
                return
            self.at = end

    def _place(self) -> bool:
        for name in "FOR_EACH", "OUTPUT_LINES":
            end, found = self.parser.longest(name, self.at)
            if end:
                self.phrases.append(ForEach(found) if isinstance(found, str) else found)
                self.is_of_output = self.is_of_output or isinstance(found, Lines)
                self.at = end
                return True
        return False

    def _words(self) -> bool:
        end, text = self.parser.longest("PRINTED_WORD", self.at)
        if not end or not text.split():
            return False
        words = tuple(text.split())
        is_verdict = words[0].upper() in (*POSITIVE_WORDS, *NEGATIVE_WORDS, NO_SOLUTION)
        is_fixed = is_verdict or bool(self.parser.finds("IMPOSSIBLE"))
        is_of_one_item = any(token.keys & OF_ONE_ITEM for token in self.tokens)
        self.phrases.append(PrintedWords(words, is_fixed, is_of_one_item))
        self.described = None
        self.at = end
        return True

    def _values(self, *, may_be_described: bool) -> bool:
        end, values = self.parser.longest("PRINTED_VALUES", self.at)
        if not end or not (_is_sure(values) if may_be_described else values.quantity):
            token = self.tokens[self.at]
            is_description = token.keys & {*STARTS_DESCRIPTION, "NOUN"}
            is_pronoun = self.parser.end("ANY_OF_THE_ABOVE", self.at)
            if not may_be_described or not is_description or is_pronoun:
                return False
            end = self.at + 1
            values = None
        self.described = PrintedValues(self.parser, self.at, end, values)
        self.phrases.append(self.described)
        self.at = end
        return True

    def _after_verb(self) -> None:
        before = len(self.phrases)
        self._skip_to_object()
        if self._words() or self._values(may_be_described=True):
            return
        has_lines = any(isinstance(each, Lines) and each.count for each in self.phrases[before:])
        is_said_elsewhere = self.tokens[self.at].keys & {*PRONOUNS, "END", "any", "as"}
        if not has_lines and not is_said_elsewhere:
            self.phrases.append(NotUnderstood())

    @property
    def _awaits_names(self) -> bool:
        """True after "two integers", where "a cost and an index" only says which they are."""
        values = self.described.values if self.described else None
        return bool(values and not values.terms and (few(values) or 0) > 1)

    @property
    def _is_after_words(self) -> bool:
        return not self.described and any(isinstance(each, PrintedWords) for each in self.phrases)

    @property
    def _is_after_lines(self) -> bool:
        return bool(self.phrases) and isinstance(self.phrases[-1], Lines)

    def _joins_printed_things(self) -> bool:
        """False for the "and" of "if a and b are equal"."""
        keys = self.tokens[self.at].keys
        if "otherwise" in keys:
            return True
        if keys & {"and", "then"}:
            return not self.is_in_condition
        return "or" in keys and self._is_after_words and "," in self.tokens[self.at - 1].keys

    def _without_verb(self) -> bool:
        """As in "print YES and two numbers" and "print NO, otherwise the path"."""
        start = self.at
        count = len(self.phrases)
        is_after_words = self._is_after_words
        is_joined = self._joins_printed_things()
        self.at += 1
        self._skip_to_object()
        is_placed = len(self.phrases) > count and not self.is_in_condition
        has_condition = self.parser.end("WORD_ON_CONDITION", self.at)
        if (is_after_words or has_condition) and self._words():
            return True
        has_article = "the" in self.tokens[self.at].keys
        may_be_described = is_joined and has_article and (is_after_words or is_placed)
        may_be_values = is_placed or (is_joined and not self._awaits_names)
        if may_be_values and self._values(may_be_described=may_be_described):
            return True
        del self.phrases[count:]
        self.at = start
        return False

    def _brackets(self) -> None:
        """The comparisons in brackets are bounds, unless they hold only in some cases."""
        end = self.parser.end("BRACKETS", self.at) or self.at + 1
        inside = self.tokens[self.at : end]
        if self.described and not any(token.keys & CONDITIONAL for token in inside):
            self.described.bounds += [token.value for token in inside if "CHAIN" in token.keys]
        self.at = end

    def _verb_end(self) -> int:
        is_first = self.at == 0 or (self.phrases and isinstance(self.phrases[-1], Lines | ForEach))
        end = self.parser.end("PRINTS", self.at)
        if end := end or (self.parser.end("TELL", self.at) if is_first else 0):
            self.has_verb = True
            self.is_in_condition = False
            self.is_of_output = True
            return end
        return self.parser.end("CONTAINS", self.at) if self._may_say_contents() else 0

    def _may_say_contents(self) -> bool:
        """True where "contains" would be about the output, and not about a thing described."""
        if not self.is_of_output:
            return False
        if self._is_after_lines or "followed" in self.tokens[self.at].keys:
            return True
        return not self.described and not (self.phrases and self.has_verb)

    def _choice_of_words(self, start: int) -> None:
        """In "print the winner: `Alice` or `Bob`", the words are what was described."""
        self.at = start
        if self.described and not self.described.values:
            self.phrases.remove(self.described)
            self._words()

    def _step(self) -> None:
        token = self.tokens[self.at]
        if end := self.parser.end("OUTPUT_AS_NOUN", self.at):
            self.is_of_output = True
            self.at = end
        elif end := self.parser.end("NOT_PRINT", self.at):
            self.at = end
        elif self._place():
            if self.tokens[self.at].keys & {"—", ":"} and self.has_verb:
                self._without_verb()
        elif end := self._verb_end():
            self.at = end
            self.described = None
            self._after_verb()
        elif "(" in token.keys:
            self._brackets()
        elif self.described and (end := self.parser.end("CHOICE_OF_WORDS", self.at)):
            self._choice_of_words(end)
        elif self.at == 0 and self.parser.end("WORD_ON_CONDITION", 0):  # An item of a list.
            self._words()
        else:
            may_join = token.keys & {*JOINING, ",", ";"} and self.phrases
            if not (may_join and self._without_verb()):
                self._pass_word()

    def _pass_word(self) -> None:
        keys = self.tokens[self.at].keys
        if keys & {"if", "whether"}:
            self.is_in_condition = True
        if keys & {"output", "line"}:
            self.is_of_output = True
        self.at += 1
        if self.described:
            self.described.end = self.at

    def scan(self) -> list[Phrase]:
        while self.at < len(self.tokens) - 1:
            self._step()
        return self.phrases


def _is_remark(parser: SentenceParser) -> bool:
    """True for a sentence that only says which other outputs are right too."""
    names = "MAY_PRINT", "ANY_CASE", "SEVERAL", "ON_JUDGING"
    has_condition = parser.finds("IMPOSSIBLE") or parser.finds("WORD_ON_CONDITION")
    is_remark = any(map(parser.finds, names))
    return is_remark and not (has_condition and parser.finds("PRINTS_WORD"))


def phrases_in(parser: SentenceParser) -> Iterator[Phrase]:
    phrases = [] if parser.finds("IO_WORD") else _Scanner(parser).scan()
    if not _is_remark(parser):
        yield from phrases
        return
    # As in "print n integers, which may be in any order" and "print YES (in any case)".
    starts = [at for name in ("MAY_PRINT", "SEVERAL", "ON_JUDGING") for at in parser.finds(name)]
    if not starts or min(parser.finds("PRINTS"), default=len(parser.tokens)) < min(starts):
        yield from phrases
