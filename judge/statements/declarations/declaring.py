"""Finding a statement's variables, its kinds of query, and the words that it uses as names."""

from collections.abc import Collection, Iterable, Sequence
from itertools import permutations

from judge.statements.declarations.block import block_variables
from judge.statements.declarations.nouns import names_after_nouns
from judge.statements.declarations.prose import prose_variables
from judge.statements.declarations.queries import query_formats
from judge.statements.facts.comparisons import comparisons_in
from judge.statements.facts.model import Claim
from judge.statements.parse.maths import COMMON_WORDS, long_names
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import symbols_in
from judge.statements.variables import Declarations, Variable


def _compared_names(sentences: Iterable[Sentence], names: Collection[str]) -> set[str]:
    facts = (fact for each in sentences for fact in comparisons_in(each, names))
    trees = (fact.tree for fact in facts if isinstance(fact, Claim))
    return {symbol.base for tree in trees for symbol in symbols_in(tree)}


def _products(variables: Sequence[Variable]) -> set[str]:
    """HW may stand for H times W."""
    letters = [variable.name for variable in variables if len(variable.name) == 1]
    return set(map("".join, permutations(letters, 2))) - COMMON_WORDS


def declarations_in(sentences: Sequence[Sentence]) -> Declarations:
    about_input = [each for each in sentences if each.is_about_input]
    text = "\n".join(each.text for each in about_input)
    names = long_names(text) | names_after_nouns(text)
    taken = _compared_names((each for each in sentences if each.may_tell_of_input), names)
    variables = block_variables(sentences)
    if not variables:
        own = [each for each in sentences if each.section == "input"]
        variables = prose_variables(own, names, _compared_names(about_input, names))
    taken |= {variable.name for variable in variables}
    names |= {variable.name for variable in variables if variable.name.isalpha()}
    names |= _products(variables)
    formats = query_formats(sentences, names, variables)
    names |= {name for each in formats for name in each.names if each.word.isdigit()}
    declared = Declarations(variables, formats, names, taken)
    for variable in variables:
        variable.name = variable.name or declared.spare_name(variable.role)
    return declared
