"""What a clause says of its subject. Every predicate composes with "not", "and" and "or"."""

from typing import Any

from judge.shapes.formula.expressions import Apply, Node, Number, apply
from judge.statements.parse.grammar.bounds import absolute
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.grammar.subjects import of_kind
from judge.statements.parse.symbols import IT
from judge.statements.parse.syntax import (
    EXISTS,
    LAST,
    OTHER,
    SOME,
    TRUE,
    Has,
    Hint,
    MadeOf,
    Meaning,
    Named,
    Not,
    OneOf,
    Places,
    Subject,
    Test,
    all_of,
    any_of,
    compared,
    of_length,
)


def _leaves_remainder(divisor: Node, remainder: int = 0) -> Test:
    return Test(apply("==", apply("%", IT, divisor), Number(remainder)))


def _is(sign: str, number: int) -> Test:
    return Test(compared(sign, Number(number)))


table(
    "ORDER",
    {
        "[strictly/monotonically] increasing/ascending": Named("rising"),
        "[strictly/monotonically] decreasing/descending": Named("falling"),
        "nondecreasing | nondescending": Named("sorted"),
        "nonincreasing | nonascending": Named("reversed"),
        "sorted": Named("sorted"),
        "chronological": Named("chronological"),
        "counterclockwise | anticlockwise | clockwise": Hint(Named("polygon")),
        "arbitrary | any | random | some | no particular | that | this": TRUE,
    },
)
define("IN_ORDER", "[GIVEN | sorted | ordered | arranged] in/by [the/AN] ORDER order")
table("IN_ORDER", {"[GIVEN] in [the] [same] order [of] PLAIN*": TRUE})
# An ADJECTIVE may stand before a noun, or after "is".
define("ADJECTIVE", "&sorted/increasing/decreasing/strictly/nondecreasing/nonincreasing ORDER")
table(
    "ADJECTIVE",
    {
        "[strictly] positive | natural": _is(">=", 1),
        "negative": _is("<", 0),
        "nonnegative": _is(">=", 0),
        "nonpositive": _is("<=", 0),
        "nonzero": _is("!=", 0),
        "even": _leaves_remainder(Number(2)),
        "odd": _leaves_remainder(Number(2), 1),
        "prime": Test(apply("prime", IT)),
        "nonempty": of_length(_is(">=", 1)),
        "binary": MadeOf("01"),
        "[pairwise/mutually] distinct/different/unique": Named("distinct"),
        "odd length": of_length(_leaves_remainder(Number(2), 1)),
        "even length": of_length(_leaves_remainder(Number(2))),
        "[pairwise] (coprime | relatively prime)": Named("coprime"),
        "[pairwise] disjoint/nonintersecting/nonoverlapping": Named("disjoint"),
        "symmetric | symmetrical": Named("symmetric"),
        "palindromic | palindrome": Named("palindrome"),
        "[strictly] convex": Named("convex"),
        "regular/correct/balanced &bracket/parenthesis": Named("balanced"),
        "integer | integral | whole | real | decimal | floating point": TRUE,
        "not necessarily ~ADJECTIVE | possibly [~ADJECTIVE] [empty]": TRUE,
    },
)


@rule("ADJECTIVE", "NUMBER - LETTER_NOUN")
def _so_many_letters(count: Node) -> Meaning:
    return of_length(Test(compared("==", count)))


# A QUALITY may stand after "is".
define("QUALITY", "ADJECTIVE | BOUND | IN_ORDER | OF_KIND | [equal to] CHOICES | VALUES")
define("QUALITY", "(composed | made [up] | comprised | formed | built) [ONLY] of/from CONTENT")
define("QUALITY", "one of LETTERS")
define("QUALITY", "(GIVEN | printed) (with/to/as PRECISION | without DEFECTS | as VALUES)")
table(
    "QUALITY",
    {
        "equal | the same | identical": Named("equal"),
        "empty": Named("empty"),
        "balanced": Named("balanced"),
        "collinear | on (the same [straight] | a/one [single/common] straight) line": Named(
            "collinear"
        ),
        "[located] at/in/on the same ~NOUN": Named("equal"),
        "[located] at/in/on [pairwise] distinct/different ~NOUN": Named("distinct"),
        "[GIVEN/measured] in meters/metres/seconds/minutes/percent/degrees": TRUE,
        "[GIVEN] SEPARATED | GIVEN | present | allowed | skipped | omitted": TRUE,
        "one/two/bi directional/way | unidirectional | bidirectional | undirected | directed": TRUE,
    },
)
define("ONE_LINE", "(the same | a/one [single/common]) [straight] line")


@rule("VERB", "BE [ADVERB] !NUMBER TERM", cost=0.2)
def _equal_to(amount: Node) -> Meaning:
    return Test(compared("==", amount))


rule("QUALITY", "([AN] multiple of | divisible by) AMOUNT")(_leaves_remainder)


@rule("QUALITY", "[AN] divisor/factor of AMOUNT")
@rule("VERB", "divide AMOUNT")
def _divides(multiple: Node) -> Meaning:
    return Test(apply("==", apply("%", multiple, IT), Number(0)))


@rule("QUALITY", "[AN/the] power of [number] NUMBER")
def _power_of(base: Node) -> Meaning:
    return Test(apply("is_power", IT, base))


@rule("QUALITY", "(coprime | relatively prime) with/to AMOUNT")
def _coprime_with(other: Node) -> Meaning:
    return Test(apply("==", apply("gcd", IT, other), Number(1)))


@rule("QUALITY", "not [always] QUALITY")
def _negated(predicate: Meaning) -> Meaning:
    return Not(predicate)


table("QUALITY", {"not (necessarily [be] | required/guaranteed to be) FREE+": TRUE})
rule("FURTHER_QUALITY", "(AND | [,] but) [ADVERB] QUALITY", cost=0.2)(all_of)
rule("QUALITIES", "QUALITY FURTHER_QUALITY*")(all_of)
rule("QUALITIES", "[either] QUALITY (, QUALITY)* [,] or QUALITY", cost=0.1)(any_of)


@rule("QUALITIES", "neither QUALITY nor QUALITY")
def _neither(*predicates: Meaning) -> Meaning:
    return all_of(*map(Not, predicates))


define("AFTER_POINT", "after [the/a] [decimal] point/decimal/dot/comma")


@rule(
    "PRECISION",
    "HOW_MANY (decimal [digit/place] [AFTER_POINT] | digit/place/sign AFTER_POINT)",
)
def _places(count: Node) -> Meaning | None:
    match count:
        case Apply("==" | "<=", (_, Number(int(places)))):
            return Places(places)
    return None


table(
    "DEFECT",
    {
        "[any] [extra/unnecessary] leading zero/0 ['s] | extra zero": Named("no leading zero"),
        "duplicate [~NOUN] | (repeated | [two] equal/identical/same) ~NOUN": Named("distinct"),
        "[any] [leading or trailing] space/whitespace/quote/separator/delimiter": TRUE,
    },
)
# The value of DEFECTS is what holds where they are absent.
rule("DEFECTS", "[any] DEFECT ((AND_OR | nor) [no/any] DEFECT)*")(all_of)
define("HAVE", "contain | have | include")
define("CONSIST_OF", "consist [ONLY] of/from/in | HAVE")
define("CONTENT", "LETTERS")


@rule("CONTENT", "HOW_MANY LETTERS [INCLUSIVE]", cost=0.1)
def _so_many_of(count: Node, letters: MadeOf) -> Meaning:
    return all_of(of_length(Test(count)), letters)


@rule("CONTENT", "HOW_MANY LETTER_NOUN [INCLUSIVE]")
def _so_long(count: Node) -> Meaning:
    return of_length(Test(count))


rule("CONTENT", "&distinct/different ADJECTIVE LETTERS")(all_of)


@rule("OCCURRENCES", "QUANTIFIER/NUMBER/SOME [occurrence of] CHOICE (AND CHOICE)*")
def _occurrences(count: Node, *values: str) -> Meaning:
    count = compared("==", count) if isinstance(count, Number) else count
    return all_of(*(Has(Subject(count=count), OneOf((value,))) for value in values))


table("SOME", {"AN": SOME})


@rule("OCCURRENCES", "QUANTIFIER/SOME ADJECTIVE number/integer/element/value")
@rule("OCCURRENCES", "QUANTIFIER number/integer/element/value (that/which PREDICATE | BOUND)")
def _items_that(count: Node, predicate: Meaning) -> Meaning:
    return Has(Subject(count=count), predicate)


# A VERB is a verb with its object.
define("VERB", "BE [ADVERB] QUALITIES | form/constitute/make/define/describe/represent STRUCTURE")
rule("VERB", "HAVE &TYPE KINDS")(of_kind)
define("VERB", "HAVE no/neither DEFECTS | HAVE PRECISION | lie/range/fall/vary BOUND")
define("VERB", "satisfy/HAVE/meet [the] [condition/constraint/inequality] [:] FORMULAS")
define("VERB", "equal [to] (CHOICES | BOUND) | belong BOUND | go/come/follow IN_ORDER")
rule("VERB", "HAVE OCCURRENCES (AND OCCURRENCES)*")(all_of)
rule("VERB", "[ONLY] CONSIST_OF [:] CONTENT", cost=0.1)(all_of)
rule("VERB", "equal [to] !NUMBER TERM")(_equal_to)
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
    "can/may (only VERB | contain &any LETTERS | be (only QUALITIES"
    " | &either/one/between/at QUALITIES))",
)
define("NOT", "[WILL | can] not/never [ADVERB]")
rule("VERB_PHRASE", "NOT !HAVE VERB", "NOT HAVE !DEFECTS OCCURRENCES", "NOT &have VERB")(Not)
define("VERB_PHRASE", "NOT HAVE/form DEFECTS")
rule("VERB_PHRASE", "BE never QUALITY")(Not)


@rule("VERB_PHRASE", "BE not !NUMBER TERM")
def _differs_from(amount: Node) -> Meaning:
    return Test(compared("!=", amount))


@rule("VERB_PHRASE", "NOT HAVE [any] CHOICES")
def _lacks(choices: OneOf) -> Meaning:
    return Has(Subject(count=compared("==", Number(0))), choices)


@rule("VERB_PHRASE", "NOT HAVE HOW_MANY LETTER_NOUN")
def _is_not_so_long(count: Node) -> Meaning:
    return Not(of_length(Test(count)))


# What may be so is no rule. But "can be split" is a promise, so only these follow "can".
define("ALLOWED", "!only/unless FREE")
words("PERMITTED", "equal same empty zero negative repeated disconnected arbitrary different any")
define("PERMITTED", "multiple | several | the same | more than | identical | large | very | quite")
table(
    "VERB_PHRASE",
    {
        "may/might/could !only !(be either/one/between/at/assumed) ALLOWED+": TRUE,
        "can [also] (contain/have !only/at/no/(any LETTERS)"
        " | coincide/repeat/intersect/overlap) ALLOWED*": TRUE,
        "can [also/partially] (lie/share/grow/stand/overlap/touch"
        " | be given/located/listed) ALLOWED*": TRUE,
        "can [also] (be PERMITTED | appear/occur/exist/degenerate !only/at/no) ALLOWED*": TRUE,
        "do not (necessarily | have/need to) ALLOWED+ | need not ALLOWED+": TRUE,
    },
)
rule("PREDICATE", "VERB_PHRASE ((AND | [,] but) VERB_PHRASE)*")(all_of)
rule("PREDICATE", "[either] VERB_PHRASE [,] or VERB_PHRASE", cost=0.1)(any_of)
