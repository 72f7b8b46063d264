"""Verbs with their objects. Every one composes with "not", "and" and "or"."""

from typing import Any

from judge.shapes.formula.expressions import Node, Number, apply
from judge.statements.parse.grammar.bounds import absolute
from judge.statements.parse.grammar.qualities import equal_to
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.grammar.subjects import of_kind
from judge.statements.parse.symbols import IT
from judge.statements.parse.syntax import (
    EXISTS,
    LAST,
    NONE,
    OTHER,
    TRUE,
    Has,
    Meaning,
    Named,
    Not,
    OneOf,
    Subject,
    Test,
    all_of,
    any_of,
    compared,
    of_length,
)

# A VERB is a verb with its object.
define("VERB", "BE [ADVERB] QUALITIES | form/constitute/make/define/describe/represent STRUCTURE")
rule("VERB", "HAVE &TYPE KINDS")(of_kind)
define("VERB", "HAVE no/neither DEFECTS | HAVE PRECISION | lie/range/fall/vary BOUND")
define("VERB", "satisfy/HAVE/meet [the] [condition/constraint/inequality] [:] FORMULAS")
define("VERB", "equal [to] (CHOICES | BOUND) | belong BOUND | go/come/follow IN_ORDER")
rule("VERB", "HAVE OCCURRENCES (AND OCCURRENCES)*")(all_of)
rule("VERB", "[ONLY] CONSIST_OF [:] CONTENT", cost=0.1)(all_of)
rule("VERB", "equal [to] !NUMBER TERM")(equal_to)
table(
    "VERB",
    {
        "coincide | repeat": Named("equal"),
        "differ": Named("distinct"),
        "(intersect | overlap | touch) (OR (intersect | overlap | touch))*"
        " [[with] each other]": Named("overlap"),
        "lie on ONE_LINE": Named("collinear"),
        "share/occupy (the same | a) ~NOUN | lie/stand at/in/on the same ~NOUN": Named("equal"),
        "occupy [pairwise] distinct/different ~NOUN": Named("distinct"),
        "[strictly] increase": Named("rising"),
        "[strictly] decrease": Named("falling"),
        "have [a/any] common point": Named("overlap"),
        "exist | appear | occur": EXISTS,
    },
)


@rule("VERB", "exceed AMOUNT")
def _exceeds(limit: Node) -> Meaning:
    return Test(compared(">", limit))


@rule("VERB", "exceed AMOUNT ABSOLUTE")
def _exceeds_in_size(limit: Node) -> Meaning:
    return absolute(compared(">", limit))


@rule("VERB", "exceed AMOUNT LETTER_NOUN [in length]", "exceed AMOUNT in length")
def _exceeds_in_length(limit: Node) -> Meaning:
    return of_length(_exceeds(limit))


@rule("VERB", "differ by HOW_MANY")
def _differ_by(count: Node) -> Meaning:
    difference = apply("abs", apply("-", IT, OTHER))
    return Has(Subject((difference,)), Test(count))


table("END_PLACE", {"start/begin": Number(1), "end/finish": LAST})


table("VERB_PHRASE", {"NOT start/begin with/from [a] [digit] ZERO": Named("no leading zero")})
define("ZERO", "0 | zero")


@rule("VERB", "END_PLACE [and END_PLACE] with/in/from CHOICES")
def _starts_with(*parts: Any) -> Meaning | None:
    *places, choices = parts
    is_letter = all(len(word) == 1 for word in choices.words)
    return Has(Subject(places=tuple(places)), choices) if is_letter else None


@rule("ATTRIBUTE", "[AN/the] NOUN_PHRASE [of] BOUND", "[AN/the] &length/size NOUN_PHRASE [of] SIZE")
def _attribute(part: Subject, predicate: Meaning) -> Meaning:
    return Has(part, predicate)


rule("SIZE", "HOW_MANY [LETTER_NOUN] [INCLUSIVE] [each]")(Test)
table("LIKENESS", {"[the] same | equal | identical": Named("equal")})


@rule(
    "ATTRIBUTE",
    "[AN] LIKENESS/ADJECTIVE NOUN_PHRASE [[,] BOUND | '(' BOUND ')' | that/which PREDICATE]",
)
def _qualified_attribute(predicate: Meaning, part: Subject, *more: Meaning) -> Meaning:
    return Has(part, all_of(predicate, *more))


@rule("ATTRIBUTE", "&the/equal/distinct/different LIKENESS/ADJECTIVE [~NOUN] NAME")
def _named_attribute(predicate: Meaning, name: Node) -> Meaning:
    return Has(Subject((name,)), predicate)


rule("VERB", "(have | BE of) ATTRIBUTE", cost=0.2)(all_of)
table("TIMES", {"once | one time": Number(1), "twice": Number(2)})
define("TIMES", "AMOUNT times")
define(
    "OCCUR",
    "(occur | appear | BE (GIVEN | used | present | included)) [IN_INPUT | in the list]",
)


@rule("VERB", "OCCUR [only] TIMES [IN_INPUT]", "OCCUR SIGN TIMES [IN_INPUT | in the list]")
def _occurs(*parts: str | Node) -> Meaning:
    *signs, times = parts
    assert not isinstance(times, str)
    return Named("occurs", compared(str(signs[0]) if signs else "==", times))


define("VERB_PHRASE", "[ADVERB] [WILL] [ADVERB] VERB")
define(
    "VERB_PHRASE",
    "can/may (only VERB | contain &any/only LETTERS | be (only QUALITIES"
    " | &either/one/between/at QUALITIES | &(CHOICE OR) CHOICES))",
)
define("NOT", "[both/each/also] [WILL | can] not/never [ADVERB]")
define("OTHER_THAN", "except [for] | other than | besides | but | apart from")
define("VERB_PHRASE", "(NOT HAVE [any] | HAVE no) [other] LETTER_NOUN [,] OTHER_THAN LETTERS")
rule("VERB_PHRASE", "NOT !HAVE VERB", "NOT HAVE !DEFECTS OCCURRENCES", "NOT &have VERB")(Not)
define("VERB_PHRASE", "NOT HAVE/form DEFECTS")
rule("VERB_PHRASE", "BE never QUALITY")(Not)


@rule("VERB_PHRASE", "BE not !NUMBER TERM")
def _differs_from(amount: Node) -> Meaning:
    return Test(compared("!=", amount))


@rule("VERB_PHRASE", "NOT HAVE [any] CHOICES")
def _lacks(choices: OneOf) -> Meaning:
    return Has(Subject(count=NONE), choices)


@rule("VERB_PHRASE", "NOT HAVE HOW_MANY LETTER_NOUN")
def _is_not_so_long(count: Node) -> Meaning:
    return Not(of_length(Test(count)))


# What may be so is no rule. But "can be split" is a promise, so only these follow "can".
define("ALLOWED", "!only/unless FREE")
words("PERMITTED", "equal same empty zero negative repeated disconnected arbitrary different any")
define("PERMITTED", "multiple | several | the same | more than | identical | large | very | quite")
table(
    "POSSIBILITY",
    {
        "may/might/could !only/no !(be either/one/between/at/assumed) ALLOWED+": TRUE,
        "can [also] (contain/have !only/at/no/(any LETTERS)"
        " | coincide/repeat/intersect/overlap) ALLOWED*": TRUE,
        "can [also/partially] (lie/share/grow/stand/overlap/touch"
        " | be given/located/listed) ALLOWED*": TRUE,
        "can [also] (be PERMITTED | appear/occur/exist/degenerate !only/at/no) ALLOWED*": TRUE,
        "can [also] (become/encounter/exceed | be used/repeated) ALLOWED*": TRUE,
        "do not (necessarily | have/need to) ALLOWED+ | need not ALLOWED+": TRUE,
        "do not fit in/into ALLOWED+": TRUE,
    },
)
define("VERB_PHRASE", "POSSIBILITY")
table("VERB_PHRASE", {"IS case sensitive | IS not SEPARATED": TRUE})
rule("PREDICATE", "VERB_PHRASE ((AND | [,] but) VERB_PHRASE)* [AND DENOTE ~PLAIN+ &END]")(all_of)
rule("PREDICATE", "[either] VERB_PHRASE [,] or VERB_PHRASE", cost=0.1)(any_of)
