"""What may follow "has" or "consists of": letters, decimal places, counts and defects."""

from judge.shapes.formula.expressions import Apply, Node, Number
from judge.statements.parse.grammar.rules import define, rule, table
from judge.statements.parse.syntax import (
    SOME,
    TRUE,
    Has,
    MadeOf,
    Meaning,
    Named,
    OneOf,
    Places,
    Subject,
    Test,
    all_of,
    compared,
    of_length,
)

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


@rule(
    "OCCURRENCES",
    "QUANTIFIER/NUMBER/SOME !(characters/symbols CHOICE ,) [occurrence of] CHOICE (AND CHOICE)*",
)
def _occurrences(count: Node, *values: str) -> Meaning:
    count = compared("==", count) if isinstance(count, Number) else count
    return all_of(*(Has(Subject(count=count), OneOf((value,))) for value in values))


table("SOME", {"AN": SOME})


@rule("OCCURRENCES", "QUANTIFIER/SOME ADJECTIVE number/integer/element/value")
@rule("OCCURRENCES", "QUANTIFIER number/integer/element/value (that/which PREDICATE | BOUND)")
def _items_that(count: Node, predicate: Meaning) -> Meaning:
    return Has(Subject(count=count), predicate)
