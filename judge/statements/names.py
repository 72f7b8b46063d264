"""Which fields of a shape each name in its statement may stand for."""

from collections import defaultdict
from collections.abc import Iterator

from judge.shapes.formula.expressions import IndexVariable
from judge.shapes.model import ONCE, Body, Either, Field, Repeat, Shape, first_words
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import Symbol, field_name
from judge.statements.variables import ITEM_ENDING, UNNAMED, Declarations, Variable


def _fields_of_branches(shape: Shape) -> Iterator[tuple[Field, Body]]:
    statements = (each for repeat in shape.top.all_repeats for each in repeat.body)
    eithers = (each for each in statements if isinstance(each, Either))
    for branch in (branch for either in eithers for branch in either.branches):
        for field in Repeat(ONCE, branch).all_fields:
            yield field, branch


class FieldNames:
    def __init__(self, shape: Shape, declared: Declarations) -> None:
        self.shape = shape
        self.declared = declared
        self.named: dict[str, list[Field]] = {}
        for field in shape.line_of:
            if field.name:
                self.named.setdefault(field.name, []).append(field)
        self.families: dict[str, list[str]] = defaultdict(list)  # x1 and x2, for x.
        self.lengths: dict[str, Field] = {}  # n, for "a string of length n".
        self.first_index: dict[Field, int] = {}
        for variable in declared.variables:
            for field in self.named.get(variable.name, ()):
                self._note(variable, field)
        self.branch_of = dict(_fields_of_branches(shape))
        self.branches = {w: each for each in self.branch_of.values() for w in first_words(each)}
        self.sentence_of = self._introductions()
        listed = {variable.name for variable in declared.variables}
        others = [f for f in shape.line_of if f.name not in listed and f not in self.branch_of]
        is_one_line = len({shape.line_of[field] for field in others}) == 1
        self.unnamed = others if is_one_line else []

    def _introductions(self) -> dict[Field, Sentence | None]:
        """Map each field to the sentence that brings it in, which tells those of one name apart."""
        found: dict[Field, Sentence | None] = {}
        for name, fields in self.named.items():
            sentences = [each.sentence for each in self.declared.variables if each.name == name]
            outside = [field for field in fields if field not in self.branch_of]
            if len(sentences) == len(outside):
                found.update(zip(outside, sentences, strict=True))
        for kind in self.declared.formats:
            for field, branch in self.branch_of.items():
                if kind.word in first_words(branch):
                    found[field] = kind.sentence
        return found

    def _note(self, variable: Variable, field: Field) -> None:
        self.first_index[field] = variable.first_index
        if variable.base:
            self.families[variable.base].append(variable.name)
        match variable.count:
            case IndexVariable(name) if name not in self.named and field.lengths:
                self.lengths[name] = field

    def depth(self, field: Field) -> int:
        """Return the number of subscripts that one of its values has within a test."""
        outer = self.shape.top, self.shape.tests
        rows = [each for each in self.shape.repeats_around(field) if each not in outer]
        return len(rows) + bool(field.count)

    def name_of(self, symbol: Symbol) -> str:
        """A statement may write N in one place and n in another."""
        name = field_name(symbol.base)
        if symbol.subscripts and name + ITEM_ENDING in self.named:
            return name + ITEM_ENDING
        is_known = name in self.named or name in self.families or name in self.lengths
        return name.swapcase() if not is_known and name.swapcase() in self.named else name

    def fields_called(self, name: str) -> list[Field]:
        if name == UNNAMED:
            return self.unnamed
        names = [name] if name in self.named else self.families.get(name, [])
        return [field for each in names for field in self.named[each]]
