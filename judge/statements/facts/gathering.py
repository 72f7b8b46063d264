"""All that a statement's sentences say, before any of it is put to the examples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.shapes.formula.expressions import apply
from judge.statements.facts.comparisons import comparisons_in
from judge.statements.facts.found import Context, Names
from judge.statements.facts.huge_numbers import with_huge_numbers_as_strings
from judge.statements.facts.model import Alphabet, Claim, Fact, Property
from judge.statements.facts.phrasings import PHRASINGS
from judge.statements.parse.sections import Sentence
from judge.statements.parse.symbols import IT
from judge.statements.variables import UNNAMED, Declarations
from judge.statements.wording import phrase

# The story also tells of the answer, so only these rules are taken from just any sentence of it.
STORY_RULES = (
    "tree",
    "connected",
    "simple",
    "no loops",
    "no repeated edges",
    "permutation",
    "balanced",
)
GIVEN = phrase(r"\b(?:given|you have|there (?:is|are))\b")
LINE_HAS = phrase(r"\b(?:first|second|third|next|last|only) line (?:contains|has)\b")
# The story goes on to what is to be found, or to what might be.
ASKED = phrase(r"\b(?:find|count|choose|construct|how many|number of|such that|if|want)")
MAX_FACTS = 150  # Each is put to the examples, which takes time.


def _is_said_better(fact: Fact, facts: Sequence[Fact]) -> bool:
    """ "No two are at the same point" is about the points, and not about each coordinate."""
    if not isinstance(fact, Property) or fact.name != "distinct":
        return False
    start, end = fact.span
    rules = (each for each in facts if isinstance(each, Property) and each.name == "distinct rows")
    spans = (each.span for each in rules if each.sentence is fact.sentence)
    return any(start < other_end and other_start < end for other_start, other_end in spans)


def _within_limit(facts: list[Fact]) -> list[Fact]:
    """Whole sentences are left out, which then count as unread."""
    if len(facts) <= MAX_FACTS:
        return facts
    ranked = sorted(facts, key=lambda fact: not fact.sentence.is_about_input)
    left_out = {fact.sentence for fact in ranked[MAX_FACTS:]}
    return [fact for fact in facts if fact.sentence not in left_out]


def _introductions(sentences: Sequence[Sentence], declared: Declarations) -> dict[Sentence, Names]:
    """For each sentence on the input, the values that it or else the last before it brings in."""
    introduced = {}
    last: Names = ()
    for sentence in sentences:
        if sentence.section != "input":
            continue
        own = [each for each in declared.variables if each.sentence is sentence]
        names = tuple(each.name for each in own)
        if any(each.is_stand_in for each in own) or (not own and LINE_HAS.search(sentence.text)):
            names += (UNNAMED,)
        last = names or last
        introduced[sentence] = last
    return introduced


def _context(sentences: Sequence[Sentence], declared: Declarations) -> Context:
    variables = declared.variables
    named = [variable for variable in variables if variable.is_named]
    known = {name for each in named for name in (each.name, each.base) if name}
    known |= {name for each in declared.formats for name in each.names}
    return Context(
        declared.long_names,
        known,
        _introductions(sentences, declared),
        introducing={variable.sentence for variable in variables},
        everything=(*(variable.name for variable in variables), UNNAMED),
    )


def _weighed(fact: Fact) -> Iterator[Fact]:
    """Of the story, only what is plainly about the input is kept."""
    if fact.sentence.is_about_input or isinstance(fact, Alphabet):
        yield fact
    elif isinstance(fact, Property):
        before = fact.sentence.text[: fact.span[0]]
        is_given = GIVEN.search(before) and not ASKED.search(before)
        if fact.name in STORY_RULES or (fact.name.startswith("distinct") and is_given):
            yield fact
    elif isinstance(fact, Claim) and (not fact.subjects or GIVEN.search(fact.sentence.text)):
        yield replace(fact, is_loose=True)


def _lengths_of_strings(declared: Declarations) -> Iterator[Fact]:
    """Such as the N of `S_1 S_2 ... S_N`, if S turns out to be a string."""
    for variable in declared.variables:
        if variable.count and variable.sentence:
            tree = apply("==", apply("len", IT), variable.count)
            subjects = ((variable.name,),)
            yield Claim(variable.sentence, (0, 0), subjects, tree, "length", is_loose=True)


def facts_in(sentences: Sequence[Sentence], declared: Declarations) -> list[Fact]:
    told = [each for each in sentences if each.may_tell_of_input]
    comparisons = [fact for each in told for fact in comparisons_in(each, declared.long_names)]
    context = _context(sentences, declared)
    worded = [fact for each in told for row in PHRASINGS for fact in row.facts(each, context)]
    worded = _within_limit(worded)
    worded = [fact for fact in worded if not _is_said_better(fact, worded)]
    facts = [kept for fact in comparisons + worded for kept in _weighed(fact)]
    return [*with_huge_numbers_as_strings(_within_limit(facts)), *_lengths_of_strings(declared)]
