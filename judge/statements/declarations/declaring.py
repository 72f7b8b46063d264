"""Finding a statement's variables and its kinds of query, and parsing it with their names."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from judge.statements.declarations.block import block_variables, is_picture
from judge.statements.declarations.descriptions import counted_in
from judge.statements.declarations.prose import ProseReader
from judge.statements.declarations.queries import query_formats
from judge.statements.declarations.strings import mark_strings
from judge.statements.facts.comparisons import compared_in
from judge.statements.facts.huge_numbers import with_huge_numbers_as_strings
from judge.statements.facts.model import Context, Fact
from judge.statements.parse.maths import COMMON_WORDS, long_names
from judge.statements.parse.parsing import Parsed, parse
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import INDEX_LETTERS, field_name, symbols_in
from judge.statements.parse.syntax import TRUE, Compares, parts_of
from judge.statements.variables import Declarations, Variable

# As `len` and `hp` may be, which are followed by a bracket or a dash as values are.
NAME_AFTER_NOUN = re.compile(
    r"(?:integers?|numbers?|strings?|and|,) ([a-zA-Z]{2,3})(?= ?[(,—]| and\b)"
)
COMPARED_LETTER = re.compile(r"(?<=[<=,] )[A-Za-z](?=,| <)")


def _names_in(sentences: Sequence[Sentence], pictured: Sequence[Variable]) -> set[str]:
    """Return the words of more than one letter that stand for values. HW may be H times W."""
    text = "\n".join(each.text for each in sentences if each.must_be_read)
    letters = {*COMPARED_LETTER.findall(text), *(v.name for v in pictured if len(v.name) == 1)}
    products = map("".join, permutations(letters - set(INDEX_LETTERS), 2))
    names = {*NAME_AFTER_NOUN.findall(text), *products}
    names = {name for name in names if name.lower() not in COMMON_WORDS}
    return names | long_names(text) | {each.name for each in pictured if each.name.isalpha()}


def _compared_names(parsed: Sequence[Parsed]) -> set[str]:
    chains = (chain for each in parsed for chain in each.chains)
    terms = (term for chain in chains if not chain.is_about_indexes for term in chain.terms)
    return {field_name(symbol.base) for term in terms for symbol in symbols_in(term)}


def _formulas(parsed: Sequence[Parsed]) -> Iterator[Fact]:
    for each in parsed:
        for part in parts_of(each.meaning):
            if isinstance(part, Compares):
                yield from compared_in(Context(each.sentence), part)


def declarations_in(sentences: Sequence[Sentence]) -> tuple[Declarations, list[Parsed]]:
    pictured = block_variables(sentences)
    names = _names_in(sentences, pictured)
    parsed = [
        Parsed(each, (), TRUE, is_whole=True) if is_picture(each) else parse(each, names)
        for each in sentences
    ]
    about_input = [each for each in parsed if each.sentence.must_be_read]
    prose = ProseReader(_compared_names(about_input))
    for each in parsed:
        if each.sentence.section == "input" and not pictured:
            prose.read(each)
    variables = pictured or prose.variables
    taken = _compared_names(parsed) | {variable.name for variable in variables}
    counters = dict(pair for each in parsed for pair in counted_in(each.tokens))
    formats = query_formats(parsed, variables)
    declared = Declarations(variables, formats, prose.introduced, counters, taken)
    formulas = list(with_huge_numbers_as_strings(list(_formulas(about_input))))
    mark_strings(declared, about_input, formulas)
    for variable in variables:
        variable.name = variable.name or declared.spare_name(variable.role)
    counters.update({noun: each.name for noun, each in prose.counters.by_noun.items()})
    return declared, parsed
