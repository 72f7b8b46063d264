"""All that a statement's sentences say, before any of it is put to the examples."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.shapes.expressions import Apply, Number, apply
from judge.shapes.statement.block import block_variables
from judge.shapes.statement.comparisons import comparisons_in
from judge.shapes.statement.facts import Alphabet, Claim, Fact, Property, Subjects
from judge.shapes.statement.huge_numbers import with_huge_numbers_as_strings
from judge.shapes.statement.maths import COMMON_WORDS, long_names
from judge.shapes.statement.meanings import Context
from judge.shapes.statement.phrasings import PHRASINGS
from judge.shapes.statement.prose import names_after_nouns, prose_variables
from judge.shapes.statement.queries import query_formats
from judge.shapes.statement.sections import Sentence
from judge.shapes.statement.symbols import IT, as_symbol, field_name, symbols_in
from judge.shapes.statement.unread import FIRM_PROMISE
from judge.shapes.statement.variables import UNNAMED, Declarations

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
GIVEN = re.compile(r"(?i)\b(?:given|you have|there (?:is|are))\b")
LINE_HAS = re.compile(r"(?i)\b(?:first|second|third|next|last|only) line (?:contains|has)\b")
# The story goes on to what is to be found, or to what might be.
ASKED = re.compile(r"(?i)\b(?:find|count|choose|construct|how many|number of|such that|if|want)")
MOST_FACTS = 150  # Each is put to the examples, which takes time.
SPARE_NAMES = {"list": "abcd", "string": "sgw", "number": "xyzk"}


def _is_about_input(sentence: Sentence) -> bool:
    return sentence.section in ("input", "constraints") or bool(FIRM_PROMISE.search(sentence.text))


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
    if len(facts) <= MOST_FACTS:
        return facts
    ranked = sorted(facts, key=lambda fact: not _is_about_input(fact.sentence))
    left_out = {fact.sentence for fact in ranked[MOST_FACTS:]}
    return [fact for fact in facts if fact.sentence not in left_out]


class Gathered:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        about_input = list(filter(_is_about_input, sentences))
        text = "\n".join(each.text for each in about_input)
        self.long_names = long_names(text) | names_after_nouns(text)
        told = [each for each in sentences if each.section == "legend" or each in about_input]
        comparisons = [fact for each in told for fact in comparisons_in(each, self.long_names)]
        self.taken_names = {
            s.base for f in comparisons if isinstance(f, Claim) for s in symbols_in(f.tree)
        }
        self.declared = self._declarations(comparisons)
        comparisons = [fact for each in told for fact in comparisons_in(each, self.long_names)]
        context = self._context()
        worded = [fact for each in told for row in PHRASINGS for fact in row.facts(each, context)]
        worded = _within_limit(worded)
        worded = [fact for fact in worded if not _is_said_better(fact, worded)]
        self.facts = [kept for fact in comparisons + worded for kept in self._weighed(fact)]
        self.facts = list(with_huge_numbers_as_strings(_within_limit(self.facts)))
        self.facts += self._lengths_of_strings()
        self._mark_strings()

    def spare_name(self, role: str) -> str:
        letters = SPARE_NAMES[role]
        numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
        name = next(n for n in itertools.chain(letters, numbered) if n not in self.taken_names)
        self.taken_names.add(name)
        return name

    def _declarations(self, comparisons: Sequence[Fact]) -> Declarations:
        variables = block_variables(self.sentences)
        if not variables:
            claims = (
                f for f in comparisons if isinstance(f, Claim) and _is_about_input(f.sentence)
            )
            bounded = {symbol.base for claim in claims for symbol in symbols_in(claim.tree)}
            own = [each for each in self.sentences if each.section == "input"]
            variables = prose_variables(own, self.long_names, bounded)
        self.long_names |= {variable.name for variable in variables if variable.name.isalpha()}
        letters = [variable.name for variable in variables if len(variable.name) == 1]
        products = set(map("".join, itertools.permutations(letters, 2)))
        self.long_names |= products - COMMON_WORDS
        formats = query_formats(self.sentences, self.long_names)
        self.long_names |= {name for each in formats for name in each.names if each.word.isdigit()}
        self.taken_names |= {variable.name for variable in variables}
        for variable in variables:
            role = "string" if variable.is_string else "list" if variable.is_list else "number"
            variable.name = variable.name or self.spare_name(role)
        return Declarations(variables, formats)

    def _context(self) -> Context:
        variables = self.declared.variables
        introduced: dict[Sentence, tuple[str, ...]] = {}
        last: tuple[str, ...] = ()
        for sentence in self.sentences:
            if sentence.section == "input":
                own = tuple(each.name for each in variables if each.sentence is sentence)
                if any(each.sentence is sentence and each.is_stand_in for each in variables):
                    own += (UNNAMED,)
                if not own and LINE_HAS.search(sentence.text):
                    own = (UNNAMED,)
                last = own or last
                introduced[sentence] = last
        everything = (*(variable.name for variable in variables), UNNAMED)
        named = [variable for variable in variables if variable.is_named]
        known = {name for each in named for name in (each.name, each.base) if name}
        known |= {name for each in self.declared.formats for name in each.names}
        return Context(
            self.long_names, known, introduced, {v.sentence for v in variables}, everything
        )

    def _weighed(self, fact: Fact) -> Iterator[Fact]:
        """Of the story, only what is plainly about the input is kept."""
        if _is_about_input(fact.sentence) or isinstance(fact, Alphabet):
            yield fact
        elif isinstance(fact, Property):
            before = fact.sentence.text[: fact.span[0]]
            is_given = GIVEN.search(before) and not ASKED.search(before)
            if fact.name in STORY_RULES or (fact.name.startswith("distinct") and is_given):
                yield fact
        elif isinstance(fact, Claim) and (not fact.subjects or GIVEN.search(fact.sentence.text)):
            yield replace(fact, is_loose=True)

    def _lengths_of_strings(self) -> Iterator[Fact]:
        """Such as the N of `S_1 S_2 ... S_N`, if S turns out to be a string."""
        for variable in self.declared.variables:
            if variable.count and variable.sentence:
                tree = apply("==", apply("len", IT), variable.count)
                subjects = ((variable.name,),)
                yield Claim(
                    sentence=variable.sentence,
                    span=(0, 0),
                    subjects=subjects,
                    tree=tree,
                    measure="length",
                    is_loose=True,
                )

    def _mark_strings(self) -> None:
        """A string of digits would otherwise be taken for a number."""
        names: set[str] = set()
        numbers = {each.name for each in self.declared.variables if each.is_number}
        for fact in self.facts:
            if isinstance(fact, Alphabet) and not fact.is_listed and _is_about_input(fact.sentence):
                is_of_digits = fact.letters.isdigit()
                meant = self._strings_among(fact.subjects)
                names.update(meant if is_of_digits else set(meant) - numbers)
            match fact:
                case Claim(tree=Apply("<=" | "==", (Number(1 | 2 | 3), Apply("|", (inner,))))):
                    names |= {field_name(symbol.base) for symbol in symbols_in(inner)} - numbers
        for variable in self.declared.variables:
            variable.is_string = (
                variable.is_string or variable.name in names or variable.base in names
            )

    def _strings_among(self, subjects: Subjects) -> Sequence[str]:
        counts = (
            each
            for v in self.declared.variables
            for each in (v.count, *(r.count for r in v.rows))
            if each
        )
        numbers = {symbol.base for count in counts for symbol in symbols_in(count)}
        numbers |= {
            symbol.base
            for fact in self.facts
            if isinstance(fact, Claim) and isinstance(fact.tree, Apply) and not fact.is_loose
            for operand in fact.tree.operands
            if (symbol := as_symbol(operand)) and fact.tree.operator in ("<", "<=")
        }
        groups = (
            [name for name in names if name not in numbers] for names in subjects[:-1] or subjects
        )
        return next(filter(None, groups), [])
