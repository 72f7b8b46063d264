"""Noun phrases: what a clause is about, and of how many of those it speaks."""

from dataclasses import replace
from typing import Any

from judge.shapes.formula.expressions import Node, Number
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.symbols import DOTS
from judge.statements.parse.syntax import (
    LAST,
    NONE,
    PRONOUN,
    SOME,
    Meaning,
    OfKind,
    Scope,
    Subject,
    all_of,
    compared,
)
from judge.statements.parse.tokens import stem_of

table("DOTS", {"...": DOTS})


@rule("NAMES", "NAME ([AND] NAME/DOTS)*", "TUPLE ([AND] TUPLE/DOTS)*")
@rule("TERMS", "!NUMBER TERM/TUPLE ['s] ([AND] !NUMBER TERM/TUPLE/DOTS)*")
def _terms(*terms: Node) -> tuple[Node, ...]:
    return terms


# These only point to what is in the input, and never to some of it.
define("IDLE_QUALIFIER", "GIVEN | input | above | whole | entire | corresponding | respective")
table("QUALIFIER", {"absolute": "absolute", "total | overall | combined | summary": "total"})
define("QUALIFIER", "NOUN ['s]")
table("HEAD", {"permutation": "permutation", "TESTS": "test"})
define("HEAD", "NOUN")


@rule(
    "NOUN_PHRASE", "[~TERM] IDLE_QUALIFIER* [QUALIFIER [QUALIFIER]] IDLE_QUALIFIER* HEAD", cost=0.5
)
def _noun(*nouns: str) -> Subject:
    *qualifiers, noun = map(stem_of, nouns)
    return Subject(noun=noun, qualifiers=frozenset(qualifiers), is_plural=noun != nouns[-1])


define("REFERENCE", "NOUN_PHRASE")


@rule("REFERENCE", "TERMS")
def _named(terms: tuple[Node, ...]) -> Subject:
    return Subject(terms)


@rule("REFERENCE", "string/array length/size TERMS", cost=-0.1)
def _its_length(terms: tuple[Node, ...]) -> Subject:
    return Subject(noun="length", owner=Subject(terms))


@rule("REFERENCE", "TERMS value", cost=-0.1)
def _its_values(terms: tuple[Node, ...]) -> Subject:
    return Subject(terms)


@rule("REFERENCE", "NOUN_PHRASE [,] NAMES")
def _noun_and_names(subject: Subject, terms: tuple[Node, ...]) -> Subject:
    return Subject(terms, qualifiers=subject.qualifiers & {"total", "absolute"})


words("ADJACENT", "adjacent consecutive neighboring neighbouring successive subsequent")
table("PLACE", {"last | final": LAST})
define("PLACE", "ORDINAL")


@rule("REFERENCE", "PLACE [and [the] PLACE] NOUN_PHRASE")
def _at_places(*parts: Any) -> Subject:
    *places, subject = parts
    assert isinstance(subject, Subject)
    return replace(subject, places=tuple(places))


@rule("REFERENCE", "[two | pair of] ADJACENT NOUN_PHRASE")
def _adjacent(subject: Subject) -> Subject:
    return replace(subject, pairs="adjacent")


table("REFERENCE", {"neighbors | neighbours": Subject(noun="element", pairs="adjacent")})
table("REFERENCE", {"it | which": PRONOUN, "they | them | these | those": Subject(is_plural=True)})
table(
    "SCOPE",
    {
        "[,] [taken | summed | GIVEN] over/overall/across/for/in/among/on/from/of/by [all [of]]"
        " [the] [given] [~NAME] [given] TESTS"
        " [IN_INPUT] [combined/together]": "all tests",
        "over/across/for/in/among all [the] [~NAME] query/input [IN_INPUT]": "all tests",
        "over/across all [the] [~NAME] arrays/variants/games/sets/instances": "all tests",
        "IN_INPUT | in total": "input",
    },
)
words("TYPE", "type kind form format")
define("KIND", "LITERAL")


@rule("KIND", "FORMAT")
def _kind_in_format(items: tuple[Any, ...]) -> str:
    return str(items[0].text)


@rule("RANK", "ORDINAL")
def _rank(number: Node) -> int | None:
    return int(number.value) if isinstance(number, Number) else None


define("KINDS", "[the] TYPE KIND (AND_OR [of] [TYPE] KIND)*")
define("KINDS", "[the] RANK (AND_OR [of] [the] RANK)* TYPE | [the] KIND TYPE")


@rule("OF_KIND", "of/in/with/having KINDS")
def of_kind(*kinds: str | int) -> OfKind:
    return OfKind(kinds)


define("QUERY", "query | operation | event | request | command | action | instruction")


@rule("REFERENCE", "KINDS/KIND QUERY", "QUERY KIND (AND_OR KIND)*", "RANK TYPE of QUERY")
def _queries(*kinds: str | int) -> Subject:
    return Subject(noun="query", restriction=OfKind(kinds))


define("RESTRICTION", "OF_KIND | (with | where | having | such that | for/in which) FORMULAS")
define("RESTRICTION", "satisfying FORMULAS | which/that PREDICATE | equal to CHOICES")


@rule("OWNED", "REFERENCE [of/in/among/on SUBJECT]")
def _owned(subject: Subject, owner: Subject | None = None) -> Subject | None:
    if not owner:
        return subject
    return replace(subject, owner=owner, scope=owner.scope) if subject.noun else None


@rule("OWNED", "its/their/whose NOUN_PHRASE")
def _its(subject: Subject) -> Subject:
    return replace(subject, owner=PRONOUN)


@rule("OWNED", "NAME/NOUN_PHRASE 's NOUN_PHRASE")
def _possessive(owner: Subject | Node, subject: Subject) -> Subject:
    return replace(subject, owner=owner if isinstance(owner, Subject) else Subject((owner,)))


@rule(
    "SPECIFIED",
    "[THE [all] | AN] OWNED [INDEX_RANGE] [RESTRICTION] [PER_TEST | SCOPE] [INDEX_RANGE]",
    cost=0.1,
)
def _specified(subject: Subject, *more: Meaning | Scope) -> Subject:
    for each in more:
        if isinstance(each, str):
            subject = replace(subject, scope=each)
        else:
            restrictions: list[Meaning] = list(filter(None, (subject.restriction, each)))
            subject = replace(subject, restriction=all_of(*restrictions))
    return subject


define("SUBJECT", "SPECIFIED")


@rule("SUBJECT", "EACH [one] [of] SPECIFIED")
def _each(subject: Subject) -> Subject:
    return replace(subject, is_plural=True)


table("SUBJECT", {"each [one] | both | all": Subject(is_plural=True)})
table("QUANTIFIER", {"no | none | neither": NONE, "some | one or more": SOME})
define("QUANTIFIER", "&SIGN/only/between HOW_MANY")


@rule("QUANTIFIER", "NUMBER &of")
def _one_of_them(count: Node) -> Node:
    return compared("==", count) if count != Number(1) else SOME


@rule("SUBJECT", "QUANTIFIER [of] !two/three SPECIFIED", "QUANTIFIER &(two ADJACENT) SPECIFIED")
def _counted(count: Node, subject: Subject) -> Subject:
    return replace(subject, count=count)


table("PAIRS", {"two | pair of": "any", "three": "triples"})


@rule("SUBJECT", "any/every/each PAIRS [of] [distinct/different] !ADJACENT SPECIFIED", cost=-0.1)
def _any_two(pairs: Any, subject: Subject) -> Subject:
    return replace(subject, pairs=pairs)


@rule("SUBJECT", "no PAIRS [of] [distinct/different] !ADJACENT SPECIFIED", cost=-0.1)
def _no_two(pairs: Any, subject: Subject) -> Subject:
    return replace(subject, pairs=pairs, count=NONE)


@rule(
    "SUBJECTS",
    "SUBJECT ((AND | [,] as well as | nor) SUBJECT [,])*",
    "SUBJECT '(' (as well as | and) SUBJECT ')' [SCOPE]",
)
def _subjects(*parts: Subject | Scope) -> tuple[Subject, ...]:
    """In "the sum of n and the sum of m over all tests", the scope is that of both."""
    subjects = [each for each in parts if isinstance(each, Subject)]
    last = parts[-1]
    scope = last if isinstance(last, str) else last.scope
    count = subjects[0].count if subjects[0].count == NONE else None
    return tuple(
        replace(each, scope=each.scope or scope, count=each.count or count) for each in subjects
    )
