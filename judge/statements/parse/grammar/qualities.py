"""Adjectives, and whatever else may follow "is"."""

from judge.shapes.formula.expressions import Node, Number, apply
from judge.statements.parse.grammar.rules import define, rule, table
from judge.statements.parse.symbols import IT
from judge.statements.parse.syntax import (
    TRUE,
    Hint,
    MadeOf,
    Meaning,
    Named,
    Not,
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
        "(one/two/bi directional/way | unidirectional | bidirectional) [road/edge/street]": TRUE,
        "undirected | directed": TRUE,
    },
)
define("ONE_LINE", "(the same | a/one [single/common]) [straight] line")


@rule("VERB", "BE [ADVERB] !NUMBER TERM", cost=0.2)
def equal_to(amount: Node) -> Meaning:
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
