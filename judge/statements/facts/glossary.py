"""Finding the values of the input that a noun phrase stands for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from judge.shapes.formula.expressions import IndexVariable, Node, apply
from judge.shapes.model import Field
from judge.statements.counts import product_of
from judge.statements.facts.comparisons import without_dots
from judge.statements.facts.measures import items_at, lengths_of, letters_of, totals_of
from judge.statements.facts.referents import (
    Referent,
    Referents,
    as_lists,
    measure,
    one_of_each,
    row_of,
    values_of,
)
from judge.statements.names import FieldNames
from judge.statements.parse.symbols import DOTS, INDEXES, Symbol, as_symbol, is_tuple
from judge.statements.parse.syntax import NONE, Subject

NUMBER_NOUNS = {"number", "integer", "value", "element", "item", "entry", "parameter", "input"}
STRING_NOUNS = {"string", "word", "line", "name", "text", "row"}
LETTER_NOUNS = {"character", "letter", "symbol", "char", "digit", "cell", "square"}
LIST_NOUNS = {"array", "sequence", "list", "permutation", "set"}
ASKED_FOR = {"answer", "result", "solution"}
TIME_NOUNS = {"time", "moment", "day", "minute", "second", "year", "date", "hour"}
PLACE_NOUNS = {"point", "cell", "position", "location", "pair", "coordinate", "square"}
GRID_NOUNS = {"grid", "table", "field", "board", "map", "maze", "matrix", "picture"}
# These tell one value from no other, so they are passed over.
IDLE_QUALIFIERS = {
    "integer",
    "initial",
    "original",
    "binary",
    "total",
    "absolute",
    "array",
    "string",
}


class Glossary:
    """Each method returns nothing where it is not sure what is meant."""

    def __init__(self, names: FieldNames) -> None:
        self.names = names
        self.shape = names.shape
        self.fields = [field for field in self.shape.line_of if field.name]
        self.recent: Referents = []  # What a pronoun stands for.
        self.introduced: list[Field] = []  # The values that were brought in last.

    def introduce(self, names: Iterable[str]) -> None:
        self.introduced = [field for name in names for field in self.names.fields_called(name)]
        self.recent = one_of_each(self.introduced)

    def _of_symbol(self, symbol: Symbol) -> Referents:
        if whole := self.names.named.get(symbol.own_name or ""):
            return one_of_each(whole)
        fields = self.names.fields_called(self.names.name_of(symbol))
        subscripts = symbol.subscripts
        are_indexes = all(isinstance(each, IndexVariable) for each in subscripts)
        is_each = are_indexes and len(set(subscripts)) == len(subscripts)
        is_each = is_each and not (subscripts and symbol.own_name)
        found = []
        for each in one_of_each(fields):
            is_letter = each.sort == "string" and len(subscripts) > self.names.depth(each.fields[0])
            node = Symbol(each.names[0], subscripts).node if len(fields) == 1 else each.node
            found.append(Referent("letter" if is_letter else each.sort, node, each.fields, is_each))
        return found or [measure(symbol.node)]

    def _of_term(self, term: Node) -> Referents:
        if symbol := as_symbol(term):
            return self._of_symbol(symbol)
        if is_tuple(term):
            members = self._of_terms(term.operands)
            fields = [field for each in members for field in each.fields]
            is_list = DOTS in term.operands
            return as_lists(fields) if is_list else row_of(fields)
        return [measure(term)]

    def _of_terms(self, terms: Sequence[Node]) -> Referents:
        tuples = [term for term in terms if is_tuple(term)]
        if DOTS in terms and tuples:
            return self._of_term(tuples[0])
        return [each for term in without_dots(terms) for each in self._of_term(term)]

    def _nearest(self, subject: Subject, suits: Callable[[Field], bool]) -> list[Field]:
        """Those that were brought in last, or else all that suit if they cannot be mixed up."""
        everywhere = list(filter(suits, self.fields))
        near = list(filter(suits, self.introduced))
        is_one_value = len(near) == 1 and not self.names.depth(near[0])
        if subject.scope == "input" or (subject.is_plural and is_one_value):
            return everywhere
        is_clear = subject.is_plural or len({field.name for field in everywhere}) == 1
        return near or (everywhere if is_clear else [])

    def _strings(self, subject: Subject) -> list[Field]:
        return self._nearest(subject, lambda field: not field.is_number)

    def _lists(self, subject: Subject) -> list[Field]:
        return self._nearest(subject, lambda field: self.names.depth(field) > 0)

    def _described(self, subject: Subject, among: Sequence[Field]) -> list[Field]:
        words = set(subject.qualifiers - IDLE_QUALIFIERS)
        if subject.owner and subject.owner.noun not in ("", *self.names.declared.counters):
            words.add(subject.owner.noun)
        variables = self.names.declared.variables
        called = (v.name for v in variables if subject.noun in v.nouns and words <= v.words)
        fields = [f for name in called for f in self.names.fields_called(name) if f in among]
        near = [field for field in fields if field in self.introduced]
        is_clear = subject.is_plural or len({self.shape.line_of[each] for each in fields}) == 1
        return fields if is_clear else near

    def counter(self, noun: str) -> list[Field]:
        return self.names.fields_called(self.names.declared.counters.get(noun, ""))

    def _things(self, noun: str) -> Referents:
        """Find the rows of "the points", in a statement that has n points."""
        counter = self.counter(noun)
        lengths = {each: each.count or self.shape.repeat_of[each].count for each in self.fields}
        counted = [each for each in self.fields if set(lengths[each].fields) & set(counter)]
        counted = [field for field in counted if self.names.depth(field)]
        near = [field for field in counted if field in self.introduced]
        lines = {self.shape.line_of[field] for field in near or counted}
        return row_of(lines.pop().fields) if len(lines) == 1 else []

    def _generic(self, subject: Subject) -> Referents:
        """For a noun that could be used of any input, such as "number" or "string"."""
        noun = subject.noun
        if noun in NUMBER_NOUNS:
            is_of_list = noun in ("element", "item", "entry") or "array" in subject.qualifiers
            numbers = self._nearest(subject, lambda field: field.is_number)
            return one_of_each(self._lists(subject) if is_of_list else numbers)
        if noun in STRING_NOUNS:
            return one_of_each(self._strings(subject))
        if noun in LETTER_NOUNS:
            return letters_of(self.names, self._strings(replace(subject, is_plural=False)))
        if noun in LIST_NOUNS:
            strings = [each for each in self.introduced if not each.is_number and not each.count]
            lists = one_of_each(strings) or as_lists(self._lists(subject))
            return lists or one_of_each(self._strings(subject))
        if noun in GRID_NOUNS:
            return as_lists(self._nearest(subject, self._is_grid))
        return []

    def _is_grid(self, field: Field) -> bool:
        return self.names.depth(field) + (not field.is_number) == 2

    def _coordinates(self, subject: Subject) -> list[Field]:
        is_meant = subject.noun in ("coordinate", "point") and not subject.qualifiers
        named = [field for field in self.fields if field.name[0].lower() in "xy"]
        return named if is_meant and len({field.name[0] for field in named}) == 2 else []

    def _of_noun(self, subject: Subject) -> Referents:
        is_qualified = bool(subject.qualifiers - IDLE_QUALIFIERS)
        if subject.noun in ("length", "size"):
            numbers = one_of_each(self._described(subject, self.fields))
            whole = subject.qualifiers & (STRING_NOUNS | LIST_NOUNS)  # As in "the string length".
            owners = self._generic(Subject(noun=min(whole))) if whole else self.recent
            return numbers or self.parts(
                replace(subject, qualifiers=subject.qualifiers - whole), owners
            )
        if not is_qualified and (generic := self._generic(subject)):
            return generic
        if not is_qualified and (things := self._things(subject.noun)):
            return things
        if described := self._described(subject, self.fields) or self._coordinates(subject):
            is_one_line = len({self.shape.line_of[field] for field in described}) == 1
            return row_of(described) if is_one_line else one_of_each(described)
        if subject.noun in NUMBER_NOUNS | STRING_NOUNS and len(subject.qualifiers) == 1:
            (thing,) = subject.qualifiers  # As in "all tower values".
            return values_of(self._things(thing))
        return self._mentioned(subject)

    def _mentioned(self, subject: Subject) -> Referents:
        """Find the last list or string, if the sentence that brings it in has these words."""
        words = {subject.noun, *subject.qualifiers} - IDLE_QUALIFIERS
        if subject.noun in self.names.declared.counters or subject.noun in ASKED_FOR:
            return []
        variables = (each for each in self.names.declared.variables if words <= each.words)
        fields = [f for each in variables for f in self.names.fields_called(each.name)]
        near = [field for field in fields if field in self.introduced]
        return row_of(
            [f for f in near if not f.is_number or (subject.is_plural and self.names.depth(f))]
        )

    def parts(self, part: Subject, owners: Referents) -> Referents:
        """Find "the length", "each letter" or "the weight" of something."""
        fields = [field for owner in owners for field in owner.fields]
        is_plain = not part.qualifiers - IDLE_QUALIFIERS
        if part.noun in ("sum", "total") and is_plain:
            return totals_of(self.names, part, owners)
        if part.noun == "product" and is_plain and len(owners) > 1:
            return [measure(product_of([each.node for each in owners]))]
        if (
            part.noun in ("length", "size")
            and is_plain
            and (lengths := lengths_of(self.names, owners))
        ):
            return lengths
        if part.noun in LETTER_NOUNS and is_plain and (letters := letters_of(self.names, fields)):
            return letters
        if part.noun in NUMBER_NOUNS | {""} and is_plain:
            strings = [each for each in values_of(owners) if each.sort == "string"]
            is_of_letters = strings and (part.noun != "value" or part.places)
            return letters_of(self.names, fields) if is_of_letters else values_of(owners)
        if part.noun in STRING_NOUNS and fields and not any(each.is_number for each in fields):
            return values_of(owners)
        described = self._described(part, fields)
        is_all_of_them = len(fields) == 1 or part.noun in ("coordinate", "position", "location")
        return row_of(described or (fields if is_all_of_them and part.is_plural else []))

    def _amount(self, things: Subject) -> Referents:
        """Find "the number of" some things."""
        if things.qualifiers or things.restriction or things.count:
            return []
        if things.noun in LETTER_NOUNS - {"cell", "square"}:
            owners = self.referents(things.owner) if things.owner else []
            return lengths_of(self.names, owners or one_of_each(self._strings(things)))
        return one_of_each(self.counter(things.noun))

    def _owned(self, subject: Subject, owner: Subject) -> Referents:
        if subject.noun in ("number", "amount", "count") and not subject.is_plural:
            return self._amount(owner)
        if owner.count or owner.restriction or owner.pairs:
            return []
        owners = self.referents(replace(owner, scope=owner.scope or subject.scope))
        if not owners and subject.noun in LETTER_NOUNS | {"length"} and not owner.terms:
            owners = one_of_each(field for field in self.introduced if not field.is_number)
        if not owners and subject.noun in NUMBER_NOUNS - {"value"} and subject.is_plural:
            return self._generic(subject)  # As in "the elements of the progression".
        return self.parts(subject, owners) or row_of(self._described(subject, self.fields))

    def qualified(self, subject: Subject, found: Referents) -> Referents:
        """Apply the words such as "first", "absolute" and "total" that the subject has."""
        is_any_place = all(place in INDEXES for place in subject.places)  # As in "the i-th".
        if not is_any_place:
            found = items_at(self.names, found, subject.places)
        if "absolute" in subject.qualifiers:
            found = [measure(apply("abs", each.node)) for each in values_of(found)]
        if "total" in subject.qualifiers and subject.noun not in ("sum", "total"):
            found = totals_of(self.names, subject, found)
        return found

    def has_time(self, referents: Referents) -> bool:
        """True if one of them is described as a time."""
        names = {name for each in referents for name in each.names}
        variables = self.names.declared.variables
        return any(each.name in names and each.nouns & TIME_NOUNS for each in variables)

    def only_collection(self, subject: Subject) -> Referents:
        """Find the things of an unknown noun, if the input has just one list, or one of places."""
        fields = [field for field in self.fields if self.names.depth(field)]
        is_one_line = len({self.shape.line_of[field] for field in fields}) == 1
        have_places = subject.pairs and [field.name.lower() for field in fields] == ["x", "y"]
        is_of_places = subject.noun in PLACE_NOUNS or have_places
        are_places = len(fields) == 2 and is_one_line and is_of_places
        is_of_all = subject.is_plural or subject.count == NONE
        is_plain = is_of_all and subject.noun not in ("test", *ASKED_FOR)
        return row_of(fields) if is_plain and (len(fields) == 1 or are_places) else []

    def _of_pronoun(self, pronoun: Subject) -> Referents:
        """The word "both" reaches back past the last string. "It" may be the only list."""
        is_one_string = [each.sort for each in self.recent] == ["string"]
        if pronoun.is_plural and is_one_string:
            return one_of_each(self._strings(pronoun))
        collections = [field for field in self.fields if field.lengths or self.names.depth(field)]
        return self.recent or (one_of_each(collections) if len(collections) == 1 else [])

    def referents(self, subject: Subject) -> Referents:
        if subject.terms:
            found = self._of_terms(subject.terms)
        elif subject.owner:
            found = self._owned(subject, subject.owner)
        else:
            found = self._of_noun(subject) if subject.noun else self._of_pronoun(subject)
        return self.qualified(subject, found)
