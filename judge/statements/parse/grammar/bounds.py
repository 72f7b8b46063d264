"""Amounts, and comparisons in words such as "between 1 and n"."""

from judge.shapes.formula.expressions import Apply, Node, Number, apply
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.symbols import IT
from judge.statements.parse.syntax import Has, Meaning, Subject, Test, compared, of_length
from judge.statements.parse.vocabulary import MAGNITUDES

words("MORE", "more greater larger bigger higher longer")
words("LESS", "less smaller fewer lower shorter")
words("THAN", "than then")
define("THAN", "that &NUMBER")  # A common slip.
define("INCLUSIVE", "[,] [both] inclusive/inclusively | '(' [both] inclusive/inclusively ')'")
table("MAGNITUDE", {word: Number(value) for word, value in MAGNITUDES.items()})
define("AMOUNT", "TERM | [a] MAGNITUDE")
table(
    "SIGN",
    {
        "at most | up to | no/not MORE THAN | not exceeding | bounded/limited by": "<=",
        "LESS (THAN or equal [to] | or equal [to/than]) | equal [to] or LESS THAN": "<=",
        "at least | no/not LESS THAN": ">=",
        "MORE (THAN or equal [to] | or equal [to/than]) | equal [to] or MORE THAN": ">=",
        "[strictly] LESS THAN | below": "<",
        "[strictly] MORE THAN | above | exceeding": ">",
        "exactly [equal to] | equal to | precisely": "==",
        "different from": "!=",
    },
)


@rule("AMOUNT", "NUMBER MAGNITUDE")
def _multiplied(count: Node, magnitude: Number) -> Node | None:
    return Number(count.value * magnitude.value) if isinstance(count, Number) else None


@rule("AMOUNT", "(the length/size | that) of [the] [string] NAME")
def _length(string: Node) -> Node:
    return apply("|", string)


# A LIMIT is a formula on IT.
rule("LIMIT", "SIGN AMOUNT")(compared)


@rule("LIMIT", "AMOUNT or LESS")
def _or_less(limit: Node) -> Node:
    return compared("<=", limit)


@rule("LIMIT", "AMOUNT or MORE")
def _or_more(limit: Node) -> Node:
    return compared(">=", limit)


define("RANGE_OF", "in/within/from/inside/to/of [the/a] [closed] range/interval/segment/limit [of]")


@rule(
    "LIMIT",
    "[RANGE_OF/in/ranging] between AMOUNT and/to AMOUNT",
    "[RANGE_OF/ranging] from AMOUNT [up] to/through AMOUNT",
    "RANGE_OF AMOUNT to/through/... AMOUNT",
    "RANGE_OF/in/from '[' AMOUNT ,/;/.../(. .) AMOUNT ']'",
)
def _between(low: Node, high: Node) -> Node:
    return apply("and", compared(">=", low), compared("<=", high))


@rule("LIMITS", "LIMIT [[,] and/but LIMIT] [INCLUSIVE]")
def _limits(*limits: Node) -> Node:
    return limits[0] if len(limits) == 1 else apply("and", *limits)


@rule("HOW_MANY", "AMOUNT", "only AMOUNT")
def _exactly(amount: Node) -> Node:
    return compared("==", amount)


define("HOW_MANY", "LIMITS")
rule("BOUND", "LIMITS")(Test)
define("ABSOLUTE", "in/by [the/its/their] (absolute value/magnitude | magnitude | modulus/module)")


@rule("BOUND", "LIMITS ABSOLUTE [INCLUSIVE]")
def absolute(limits: Node) -> Meaning:
    return Has(Subject(noun="value", qualifiers=frozenset(["absolute"])), Test(limits))


@rule("BOUND", "HOW_MANY (LETTER_NOUN [long | in length] | in length) [INCLUSIVE]")
def _long(limits: Node) -> Meaning:
    return of_length(Test(limits))


def exact_amount(limits: Node) -> Node | None:
    """Return the n of "exactly n"."""
    match limits:
        case Apply("==", (subject, amount)) if subject == IT:
            return amount
    return None
