"""The input as sentences describe it: "each of the next m lines contains two integers u and v".

Names are taken in the order of their first mention, in any language. English adds the hints.
"""

from collections.abc import Collection, Iterator, Sequence

from judge.shapes.formula.expressions import Node, Number
from judge.statements.declarations.descriptions import Counters
from judge.statements.declarations.mentions import variables_named
from judge.statements.declarations.nesting import Nesting
from judge.statements.declarations.quantities import few, length_in, take_hints
from judge.statements.parse.parsing import Parsed
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import DOTS, INDEX_LETTERS, Symbol, symbols_in
from judge.statements.parse.syntax import (
    Compares,
    Description,
    Hint,
    Lines,
    Meaning,
    Picture,
    Values,
    parts_of,
)
from judge.statements.variables import ITEM_ENDING, Variable

MAX_UNNAMED_SINGLES = 6  # "Seven integers" with no names are a list.
ONE = Number(1)


def _is_line(phrase: Meaning) -> bool:
    return isinstance(phrase, Lines) and phrase.noun == "line"


def _in_reading_order(meaning: Meaning) -> list[Meaning]:
    """Put the line first in "two integers stand on the first line"."""
    phrases = list(parts_of(meaning))
    lines = [index for index, each in enumerate(phrases) if _is_line(each)]
    values = [index for index, each in enumerate(phrases) if isinstance(each, Values)]
    if len(lines) == 1 and values and values[-1] < lines[0]:
        line = phrases[lines[0]]
        if isinstance(line, Lines) and (line.count or line.ordinal or line.is_next):
            phrases.insert(0, phrases.pop(lines[0]))
    return phrases


def _is_namesake(variable: Variable, known: Variable) -> bool:
    """True for the h_i of an input that also has a single number h."""
    is_single = known.is_number and not known.has_items and not known.base
    return known.is_sure and is_single and variable.subscripts > 0


class ProseReader:
    def __init__(self, bounded: Collection[str]) -> None:
        self.bounded = bounded  # The names that stand in some comparison.
        self.variables: list[Variable] = []
        self.introduced: dict[Meaning, list[Variable]] = {}
        self.counters = Counters({})
        self.nesting = Nesting()
        self.line: list[Variable] = []  # The variables of the line in hand.
        self.is_each = False  # The last lines were spoken of as "each".
        self.latest: list[Variable] = []  # Those that a description would be of.
        self.previous: Meaning | None = None  # The phrase before the one in hand.

    @property
    def _unnamed(self) -> list[Variable]:
        return [each for each in self.line if not each.is_named]

    def _add(self, variable: Variable) -> Variable:
        if self.nesting.only_counts_lines and variable.is_named and not variable.subscripts:
            is_row = variable.is_string or bool(self.line)
            self.nesting.rows = self.nesting.rows if is_row or self.is_each else None
        variable.rows = self.nesting.around
        variable.starts_line = not self.line
        self.nesting.are_rows_empty = self.nesting.are_rows_empty and variable.is_stand_in
        self.line.append(variable)
        self.variables.append(variable)
        return variable

    def _remove(self, variables: Sequence[Variable]) -> None:
        self.variables = [each for each in self.variables if each not in variables]
        self.line = [each for each in self.line if each not in variables]

    def _drop_stand_in(self) -> Variable | None:
        stand_in = next((each for each in self.line if each.is_stand_in), None)
        self._remove([stand_in] if stand_in else [])
        return stand_in

    def _add_stand_in(self, sentence: Sentence) -> Variable:
        return self._add(Variable("", sentence, is_stand_in=True, is_sure=False, is_named=False))

    def _open_tests(self, count: Variable) -> None:
        self.nesting.open_tests(Symbol(count.name or "t").node)
        count.name = count.name or "t"
        count.is_named = True
        self.line = []

    def _note_tests(self, *, are_mentioned: bool) -> None:
        sure = [variable for variable in self.variables if variable.is_sure]
        if self.nesting.tests or not sure:
            return
        count = self.counters.by_noun.get("test")
        is_named_so = sure[0].name.lower() == "t" and not sure[0].is_string
        if count and count in sure and not count.rows:
            self._open_tests(count)
        elif len(sure) == 1 and (are_mentioned or is_named_so) and not sure[0].rows:
            self._open_tests(sure[0])

    def _count_of(self, things: Lines) -> Node | None:
        counter = self.counters.by_noun.get(things.noun)
        return things.count or (Symbol(counter.name).node if counter and counter.name else None)

    def _start_rows(self, count: Node | None, sentence: Sentence) -> None:
        self.nesting.open_rows(count)
        self.line = []
        self.latest = [self._add_stand_in(sentence)]

    def _on_things(self, things: Lines, sentence: Sentence) -> None:
        """As in "then q queries follow"."""
        count = self._count_of(things)
        rows = self.nesting.rows or self.nesting.block
        is_new = count and not (rows and (rows.count == count or not things.count))
        if things.noun == "test":
            self._note_tests(are_mentioned=True)
        elif count and is_new and not self.nesting.counts_tests(count):
            self._start_rows(count, sentence)

    def _on_line(self, lines: Lines, whole: Meaning | None, sentence: Sentence) -> None:
        """`whole` is the next phrase, as "each query" is after "the first line of"."""
        owner = whole if isinstance(whole, Lines) and whole.noun not in ("line", "input") else None
        self._note_tests(are_mentioned=owner is not None and owner.noun == "test")
        self.is_each = lines.is_each
        is_in_block = owner and owner.noun != "test" and lines.ordinal
        if owner and is_in_block:
            self._drop_stand_in()
            self.nesting.open_block(self._count_of(owner))
        if self.nesting.starts_rows(lines):
            if self.nesting.only_counts_lines:
                self._drop_stand_in()
            self._start_rows(lines.count, sentence)
        elif not lines.is_each and not lines.count and (lines.ordinal or lines.is_next):
            if self.nesting.are_rows_empty and lines.ordinal == ONE:
                self._drop_stand_in()
                if not self.nesting.only_counts_lines:
                    self.nesting.open_block(None)
            self.nesting.rows = None
            self.line = []
            self.latest = []

    def _known(self, variable: Variable) -> Variable | None:
        """Find it by its name, or else the list of which a_1 is an item, or the x1 for x_i."""
        named = [each for each in self.variables if each.is_named]
        same = [each for each in named if each.name == variable.name]
        lists = [each for each in named if each.name == variable.base and each.has_items]
        kin = [each for each in named if each.base == variable.name and variable.subscripts]
        return next(iter(same or lists or kin), None)

    def _is_reused(self, known: Variable) -> bool:
        """Rows of another kind may use a name again."""
        rows = self.nesting.rows
        if not rows or known.rows[-1:] in ((), (self.nesting.tests,)):
            return False
        return not any(each.name == known.name and rows in each.rows for each in self.variables)

    def _name(self, unnamed: Variable, variable: Variable) -> Variable:
        """As in "It has n integers. The i-th of them is a_i"."""
        unnamed.name = variable.name
        unnamed.base = variable.base
        unnamed.subscripts = variable.subscripts
        unnamed.first_index = variable.first_index
        unnamed.is_list = variable.is_list or (unnamed.is_list and unnamed.count is not None)
        unnamed.count = variable.count or unnamed.count
        unnamed.is_named = True
        unnamed.is_sure = True
        unnamed.is_stand_in = False
        self.nesting.are_rows_empty = False
        return unnamed

    def _declare(self, variable: Variable, *, is_string: bool | None = None) -> Variable:
        known = self._known(variable)
        if known and _is_namesake(variable, known) and is_string is not None:
            variable.name += ITEM_ENDING
            known = self._known(variable)
        if known and known.is_sure and not self._is_reused(known):
            known.count = known.count or variable.count
            return known
        if known and not known.is_sure:
            self._remove([known])
        for unnamed in self._unnamed:
            if unnamed.is_stand_in or is_string in (None, unnamed.is_string):
                return self._name(unnamed, variable)
        return self._add(variable)

    def _add_unnamed(self, count: int, sentence: Sentence) -> Iterator[Variable]:
        is_sure = not self.line or count > 1
        for _ in range(count):
            yield self._add(Variable("", sentence, is_sure=is_sure, is_named=False))

    def _said_again(self, values: Values) -> list[Variable]:
        """Return the variables of this line that values with no names are another word for."""
        is_string = values.sort in ("string", "letter")
        alike = [each for each in self.line if each.is_string == is_string]
        if values.sort == "list":
            alike = self.line[-1:] if self.line and not self.line[-1].is_number else alike
        if is_string or not values.quantity or few(values) == len(alike):
            return [each for each in alike if is_string or each.is_list] or alike
        return [each for each in alike if each.is_list]

    def _is_said_of_bare_name(self, values: Values) -> bool:
        """True for the second half of "s — a string of n letters"."""
        is_after_name = isinstance(self.previous, Values) and self.previous.sort == "name"
        if not is_after_name or values.sort != "string" or few(values) != 1:
            return False
        return any(not (each.is_number or each.has_items) for each in self.line[-1:])

    def _on_values(self, values: Values, sentence: Sentence) -> list[Variable]:
        named = variables_named(values.terms, sentence)
        if values.sort == "name":
            return [self._declare(each) for each in named if each.name not in INDEX_LETTERS]
        stand_in = self._drop_stand_in()
        if not named and self._is_said_of_bare_name(values):
            take_hints(self.line[-1], values, is_alone=True)
            return self.line[-1:]
        if not named and (again := self._said_again(values)):
            for each in again:
                each.count = each.count or length_in(values)
            return again
        earlier = list(self.variables)
        own = [self._declare(each, is_string=values.sort in ("string", "letter")) for each in named]
        count = few(values)
        is_list = any(each.is_list for each in own) or (
            not own and (count or 0) > MAX_UNNAMED_SINGLES
        )
        is_row_of_items = len(own) == 1 and own[0].subscripts and not self.nesting.rows
        wanted = count if count and not is_list and not is_row_of_items else 1
        own += self._add_unnamed(wanted - len(own), sentence)
        for variable in own:
            if variable not in earlier or variable in self.line:
                take_hints(variable, values, is_alone=len(own) == 1)
                variable.nouns = variable.nouns or (stand_in.nouns if stand_in else frozenset())
        return own

    def _on_mentions(self, terms: Sequence[Node], sentence: Sentence) -> list[Variable]:
        found = []
        for variable in variables_named(terms, sentence):
            base = variable.base or variable.name
            is_awaited = bool(self._unnamed) or not self.line
            is_value = base in self.bounded or (is_awaited and variable.is_list)
            known = self._known(variable)
            is_new = not known or (is_awaited and not known.is_sure and known not in self.line)
            is_length = any(each.count == Symbol(base).node for each in self.variables)
            if is_value and is_new and base not in INDEX_LETTERS and not is_length:
                variable.is_sure = is_awaited
                found.append(self._declare(variable))
        return found

    def _on_description(self, description: Description, sentence: Sentence) -> list[Variable]:
        terms = [each.value for each in description.tokens if each.keys & {"NAME", "TUPLE", "..."}]
        mentioned = self._on_mentions(terms, sentence)
        if description.is_of_line and not self.line:
            mentioned = [self._add_stand_in(sentence)]
        self.latest = mentioned if description.is_of_line and mentioned else self.latest
        self.counters.describe(self.latest, description.tokens)
        return self.latest if description.is_of_line else []

    def _on_phrase(self, phrase: Meaning, sentence: Sentence) -> list[Variable]:
        """Return the variables that it brings in."""
        match phrase:
            case Values():
                return self._on_values(phrase, sentence)
            case Picture(items) if "_" in items[0].text or items[0].text in self.bounded:
                terms = tuple(item.value for item in items)
                return self._on_values(Values("name", terms=terms), sentence)
            case Description():
                return self._on_description(phrase, sentence)
            case Compares(chain) | Hint(Compares(chain)) if not chain.is_about_indexes:
                self._on_mentions(
                    [name for each in chain.terms for name in _names_in(each)], sentence
                )
        return []

    def _on_lines(self, lines: Lines, following: Meaning | None, sentence: Sentence) -> None:
        if lines.noun == "line":
            self._on_line(lines, following, sentence)
        elif lines.noun not in ("input", "blank"):
            self._on_things(lines, sentence)

    def read(self, parsed: Parsed) -> None:
        phrases = _in_reading_order(parsed.meaning)
        is_layout = any(isinstance(each, Lines | Values) for each in phrases)
        for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
            before = self.latest
            may_declare = is_layout or self._unnamed or not parsed.is_whole
            if isinstance(phrase, Lines):
                self._on_lines(phrase, following, parsed.sentence)
            elif may_declare:
                self.latest = self._on_phrase(phrase, parsed.sentence) or self.latest
            if self.latest is not before or isinstance(phrase, Values):
                self.introduced[phrase] = self.latest
            self.previous = phrase
        self._note_tests(are_mentioned=any("test" in token.keys for token in parsed.tokens))


def _names_in(term: Node) -> list[Node]:
    return [DOTS] if term == DOTS else [symbol.node for symbol in symbols_in(term)]
