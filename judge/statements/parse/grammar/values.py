"""Phrases such as "n distinct integers a_1, ..., a_n", which bring values in or say what one is."""

from dataclasses import replace
from typing import Any

from judge.shapes.formula.expressions import IndexVariable, Node, Number, apply
from judge.statements.parse.grammar.bounds import exact_amount
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.maths import Chain
from judge.statements.parse.symbols import DOTS, IT, as_symbol, is_tuple
from judge.statements.parse.syntax import (
    NONE,
    TRUE,
    Has,
    Hint,
    MadeOf,
    Meaning,
    Named,
    Subject,
    Test,
    Values,
    all_of,
    compared,
    of_length,
)

ONE = Number(1)
define("SPACE", "[AN/one | exactly one] [single] space/whitespace/blank [character/symbol]")
define("SEPARATED", "separated/delimited/divided [from each other] by/with SPACE")
define("SEPARATED", "[single] space/whitespace separated/seperated/delimited | spaced")
words("NEUTRAL", "single only more other additional initial original given new long big large")
words("NEUTRAL", "input")
words("NEUTRAL", "following corresponding resulting target final desired required remaining")
table("BEFORE_NOUN", {"NEUTRAL | SEPARATED": TRUE})
define("BEFORE_NOUN", "ADJECTIVE")
table(
    "VALUE_NOUN",
    {
        "integers | numbers | values | ints | reals | elements": Values("number", is_plural=True),
        "coordinates | indices | indexes | parameters": Values("number", is_plural=True),
        "integer | number | value | int | real | decimal | index | parameter": Values("number"),
        "primes": Values("number", predicate=Test(apply("prime", IT)), is_plural=True),
        "prime": Values("number", predicate=Test(apply("prime", IT))),
        "strings | words": Values("string", is_plural=True),
        "!LINE_HOLDS_VALUES string | word | text | pattern | line !i/j &NAME": Values("string"),
        "line &((of | consisting of) !(SOME_NUMBERS) !INPUT/EACH/THE/TESTS)": Values("string"),
        "bit string | bitstring": Values("string", predicate=MadeOf("01")),
        "bracket/parenthesis sequence/string": Values("string", predicate=MadeOf("()")),
        "digit sequence/string": Values("string", predicate=MadeOf("0123456789")),
        "palindrome": Values("string", predicate=Named("palindrome")),
        "LETTER_NOUN": Values("letter"),
        "array | sequence | list": Values("list"),
        "set": Values("list", predicate=Hint(Named("distinct"))),
        "permutation": Values("list", predicate=Named("permutation")),
    },
)


@rule("VALUE_NOUN", "!NAME/integer/number LETTERS", cost=0.2)
def _letters(letters: MadeOf) -> Values | None:
    return Values("letter", predicate=letters) if len(letters.letters) > 1 else None


@rule("QUANTITY", "AN | [the] only/single/one | a single | one single")
def _one() -> Node:
    return compared("==", ONE)


@rule("QUANTITY", "[a] pair of")
def _two() -> Node:
    return compared("==", Number(2))


define("SOME_NUMBERS", "QUANTITY BEFORE_NOUN* integer/number")
define("QUANTITY", "[the] !(NAME the) HOW_MANY")


def _has_limits(values: Values, count: Node) -> Values:
    """In "at most 9 letters", they are one string, whose length has that limit."""
    if values.sort != "letter":
        return replace(values, quantity=exact_amount(count))
    predicate = all_of(values.predicate, of_length(Test(count)))
    return replace(values, quantity=exact_amount(count), predicate=predicate)


@rule("BARE_VALUES", "[the] (BEFORE_NOUN [,/and])* VALUE_NOUN")
def _with_adjectives(*parts: Any) -> Values:
    *adjectives, values = parts
    assert isinstance(values, Values)
    return replace(values, predicate=all_of(*adjectives, values.predicate))


define("COUNTED_VALUES", "BARE_VALUES")


@rule("COUNTED_VALUES", "QUANTITY BARE_VALUES")
def _counted(count: Node, values: Values) -> Values | None:
    is_exact = exact_amount(count) is not None
    return _has_limits(values, count) if is_exact or values.sort == "letter" else None


@rule("COUNTED_VALUES", "QUANTITY SEPARATED BARE_VALUES", cost=-0.1)
def _spaced_letters(count: Node, values: Values) -> Values | None:
    """Letters with spaces between them are a list."""
    if values.sort != "letter":
        return None
    predicate = all_of(values.predicate, of_length(Test(compared("==", ONE))))
    return Values("string", exact_amount(count), predicate=predicate, is_plural=True)


@rule("SPELLED_NAME", "CHAIN [NAMES/DOTS [NAMES]]")
def _spelled(chain: Chain, *more: Any) -> tuple[Node, ...] | None:
    """Read `s = s_1 s_2 ... s_n` or `a = (a_1, ..., a_n)` as the names of the items."""
    whole = chain.groups[0][0]
    first = chain.groups[-1][0]
    items = first.operands if is_tuple(first) else (first,)
    items += tuple(term for each in more for term in (each if isinstance(each, tuple) else [each]))
    bases = {symbol.base for symbol in map(as_symbol, (whole, *items)) if symbol}
    return items if chain.signs == ["=="] and DOTS in items and len(bases) == 1 else None


@rule("QUOTED_NAME", "QUOTED")
def _quoted_name(text: str) -> Node | None:
    return IndexVariable(text) if text.isalpha() else None


@rule("VALUES", "&SOME_NUMBERS COUNTED_VALUES QUOTED_NAME (AND QUOTED_NAME)*")
def _with_quoted_names(values: Values, *terms: Node) -> Values:
    return replace(values, terms=terms)


define("OWN_NAMES", "[:/,/—] !(a NOUN) (NAMES | SPELLED_NAME | '(' NAMES ')' | '[' NAMES ']')")
# A MODIFIER follows the noun, or its names.
define("MODIFIER", "BOUND | IN_ORDER | without DEFECTS | with no DEFECTS")
define("MODIFIER", "[GIVEN] with/to PRECISION | [GIVEN] without DEFECTS | of/with/having ATTRIBUTE")
define("MODIFIER", "([ONLY] consisting [ONLY] of | containing | composed/made [up] of) CONTENT")
define("MODIFIER", "of/with CONTENT | which/that PREDICATE | (such that | satisfying) FORMULAS")
define("MODIFIER", "(each | all | both) [one] [of them/which] (PREDICATE | QUALITY | MODIFIER)")
define("MODIFIER", "&either/from/in/one CHOICES | equal to CHOICES | '(' [each] QUALITY ')'")
define("MODIFIER", "forming/representing/being STRUCTURE")
rule("MODIFIER", "with/containing OCCURRENCES (AND OCCURRENCES)*")(all_of)
rule("MODIFIER", "whose NOUN_PHRASE PREDICATE")(Has)
table("MODIFIER", {"SEPARATED | each | in total | RESPECTIVELY | in decimal notation": TRUE})


@rule("MODIFIER", "none/neither of which/them PREDICATE")
def _none_of_which(predicate: Meaning) -> Meaning:
    return Has(Subject(count=NONE), predicate)


@rule("MODIFIER", "[GIVEN] in [the] format/form [:] (hh : mm | QUOTED)")
def _time_of_day(picture: str = "hh:mm") -> Meaning | None:
    return Named("time of day") if picture.lower() == "hh:mm" else None


@rule("MODIFIER", "of/containing/(consisting of) !LETTERS COUNTED_VALUES", cost=0.1)
def _of_items(items: Values) -> Meaning | None:
    """As in "an array of n positive integers"."""
    if items.sort != "number":
        return None
    length = of_length(Test(compared("==", items.quantity))) if items.quantity else TRUE
    return all_of(length, items.predicate)


@rule("VALUES", "COUNTED_VALUES ([AND] MODIFIER)* [OWN_NAMES ([AND] MODIFIER)*]")
def _values(values: Values, *more: Any) -> Values:
    terms = next((each for each in more if isinstance(each, tuple)), ())
    modifiers = [each for each in more if not isinstance(each, tuple)]
    return replace(values, terms=terms, predicate=all_of(values.predicate, *modifiers))


define("FROM_ONE", "(NUMBER [,])+ ... [,] TERM | [from] 0/1 to/through TERM | &TUPLE ~TUPLE")


@rule(
    "COUNTED_VALUES",
    "[AN] permutation of [[all] [the] [first] [~TERM] integers/numbers/elements] ~FROM_ONE",
    "[AN] permutation of (size/length ~TERM | [the first] ~TERM integers/numbers/elements)",
)
def _permutation() -> Values:
    return Values("list", ONE, predicate=Named("permutation"))


@rule("QUALITY", "[AN] permutation of &QUOTED LETTERS", cost=-0.5)
@rule("VERB", "HAVE each of LETTERS exactly once")
@rule("MODIFIER", "containing each of LETTERS exactly once")
def _each_letter_once(letters: MadeOf) -> Meaning:
    return all_of(MadeOf(letters.letters), Named("each letter once", Number(len(letters.letters))))


@rule("STRUCTURE", "VALUES")
def _list_structure(values: Values) -> Meaning | None:
    return values if values.sort in ("list", "string") and values.predicate != TRUE else None
