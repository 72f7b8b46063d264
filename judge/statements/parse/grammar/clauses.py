"""Clauses, and the ways in which they join: "and", "or", "if ... then", and lead-ins."""

from dataclasses import replace
from typing import Any

from judge.shapes.formula.expressions import Apply, Node, Number, Quoted
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.maths import Chain
from judge.statements.parse.syntax import (
    PRONOUN,
    SOME,
    TRUE,
    Compares,
    Has,
    If,
    Meaning,
    Named,
    Not,
    OneOf,
    Says,
    Subject,
    Subtask,
    Test,
    Values,
    all_of,
    any_of,
    parts_of,
)

define("HOLD", "[always] hold [true] | IS (satisfied | true | met | fulfilled | held)")
rule("FORMULA", "CHAIN")(Compares)
define("INDEXES", "[the] [valid/possible] [integer/index/pair [of integer/index]] ~NAMES")
define("INDEX_RANGE", "'(' &CHAIN INDEX_CHAINS ')'")


@rule("INDEX_CHAIN", "CHAIN (, ~NUMBER)* [[,] ... [,] ~TERM]")
def _index_chain(chain: Chain) -> Meaning | None:
    """As `1 <= i <= n` does, it only says which items are meant."""
    return Compares(chain) if chain.is_about_indexes else None


define("INDEX_CHAINS", "~INDEX_CHAIN ((AND | ;) ~INDEX_CHAIN)*")


@rule("FORMULA", "CHAIN (, LITERAL)* (, | [,] or) LITERAL")
def _equals_one_of(chain: Chain, *others: str) -> Meaning | None:
    """As in `t = 1, 2 or 3`."""
    if chain.is_about_indexes:
        return None
    match chain.signs, chain.groups:
        case ["=="], [terms, [Number(first) | Quoted(first)]]:
            return Says((Subject(tuple(terms)),), OneOf((str(first), *others)))
    return None


@rule("FORMULA", "TERMS &in CHOICES/BOUND")
def _member(terms: tuple[Node, ...], predicate: Meaning) -> Meaning:
    return Says((Subject(terms),), predicate)


rule("BOTH_FORMULAS", "FORMULA (and FORMULA)*")(all_of)


def _as_choice(formula: Meaning) -> tuple[Node, str] | None:
    match formula:
        case Compares(Chain(groups=[[term], [Quoted(word)]], signs=["=="])):
            return term, word
    return None


@rule("ANY_FORMULA", "[either] BOTH_FORMULAS ([,] or BOTH_FORMULAS)*")
def _any_formula(*formulas: Meaning) -> Meaning:
    """`s_i = "A" or s_i = "B"` gives the letters of s."""
    choices = list(filter(None, map(_as_choice, formulas)))
    terms = tuple({term for term, _ in choices})
    if len(choices) == len(formulas) > 1 and len(terms) == 1:
        return Says((Subject(terms),), OneOf(tuple(word for _, word in choices)))
    return any_of(*formulas)


rule("FORMULAS", "ANY_FORMULA (, [and] ANY_FORMULA)*")(all_of)
define(
    "SIMPLE_CLAUSE",
    "[the] [condition/inequality/equality/constraint] FORMULAS [INDEX_RANGE] [HOLD]",
)


@rule("SIMPLE_CLAUSE", "CHAIN &over/across/for/in/among SCOPE")
def _over_tests(chain: Chain, scope: str) -> Meaning:
    return Compares(chain, is_over_tests=True)


def _forbids(subject: Subject) -> bool:
    """True for "no road" and "at most one road", after which "may" allows nothing."""
    return subject.count not in (None, SOME) and not subject.restriction


@rule("SIMPLE_CLAUSE", "&no/at/only SUBJECTS may/can VERB [PER_TEST | SCOPE]")
@rule("SIMPLE_CLAUSE", "SUBJECTS [, | — &BE] PREDICATE [PER_TEST | SCOPE] [each | RESPECTIVELY]")
def _says(subjects: tuple[Subject, ...], predicate: Meaning, scope: Any = None) -> Meaning | None:
    """Refuse "the query is two integers l and r", which tells of the layout."""
    is_naming = any(isinstance(each, Values) and each.terms for each in parts_of(predicate))
    is_of_a_line = subjects[0].noun == "line" and len(subjects[0].places) == 1
    if is_of_a_line or (is_naming and not subjects[0].terms):
        return None
    if predicate == TRUE and _forbids(subjects[0]):
        return None
    return Says(tuple(replace(each, scope=each.scope or scope) for each in subjects), predicate)


@rule("SIMPLE_CLAUSE", "not &all/every/both SUBJECTS PREDICATE")
def _not_all(subjects: tuple[Subject, ...], predicate: Meaning) -> Meaning:
    return Not(Says(subjects, predicate))


@rule("SIMPLE_CLAUSE", "SUBJECTS IS not all QUALITY", cost=-0.1)
def _are_not_all(subjects: tuple[Subject, ...], predicate: Meaning) -> Meaning:
    return Not(Says(subjects, predicate))


@rule("SIMPLE_CLAUSE", "SUBJECT IS CHOICE and CHOICE RESPECTIVELY", cost=-0.1)
def _respectively(subject: Subject, *values: str) -> Meaning | None:
    if len(subject.places) != len(values):
        return None
    pairs = zip(subject.places, values, strict=True)
    return all_of(*(Says((replace(subject, places=(at,)),), OneOf((word,))) for at, word in pairs))


@rule("SIMPLE_CLAUSE", "[THERE_IS | INPUT [WILL] HAVE] SUBJECT [IN_INPUT]", cost=0.3)
def _exists(subject: Subject) -> Meaning | None:
    """As in "there is at least one query of type 2"."""
    if not subject.restriction or subject.pairs or not subject.count:
        return None
    return Says((subject,), TRUE)


@rule("SIMPLE_CLAUSE", "THERE_IS &AN/NAME SPECIFIED [IN_INPUT]", cost=0.3)
def _some_exists(subject: Subject) -> Meaning | None:
    return _exists(replace(subject, count=SOME))


@rule("SIMPLE_CLAUSE", "THERE_IS OCCURRENCES (AND OCCURRENCES)* [in/among/on SUBJECT]")
def _there_are(*parts: Any) -> Meaning:
    subjects = tuple(each for each in parts if isinstance(each, Subject))
    occurrences = (each for each in parts if not isinstance(each, Subject))
    return Says(subjects or (PRONOUN,), all_of(*occurrences))


@rule(
    "SIMPLE_CLAUSE",
    "[each of] [the] [LETTER_NOUN] &QUOTED CHOICE (AND CHOICE)* [each] [WILL] VERB"
    " [each] [in/among SUBJECT] [each]",
)
def _letters_occur(*parts: Any) -> Meaning | None:
    """As in "`S` and `E` each appear exactly once"."""
    subjects = tuple(each for each in parts if isinstance(each, Subject))
    (verb,) = (each for each in parts if not isinstance(each, str | Subject))
    if not isinstance(verb, Named) or verb.name != "occurs":
        return None
    letters = (OneOf((each,)) for each in parts if isinstance(each, str))
    counts = (Has(Subject(count=verb.argument), letter) for letter in letters)
    return Says(subjects or (PRONOUN,), all_of(*counts))


@rule(
    "SIMPLE_CLAUSE",
    "EACH [of the] integer/number/value (from/between 1 to/and ~TERM) [WILL] OCCUR"
    " [in/among ~SUBJECT] exactly (once | one time) [in/among ~SUBJECT]",
)
def _each_value_once() -> Meaning:
    return Says((PRONOUN,), Named("permutation"))


@rule("SIMPLE_CLAUSE", "only LETTERS ([may/can] OCCUR | IS allowed) [in SUBJECT]")
@rule("SIMPLE_CLAUSE", "THERE_IS PRECISION in SUBJECT")
def _only_letters(letters: Meaning, subject: Subject | None = None) -> Meaning:
    return Says((subject or Subject(noun="string", is_plural=True),), letters)


# What holds of a collection that the queries change.
define("COLLECTION", "[the] [current] (set/multiset/list/array/queue/stack/deque/sequence) [~NAME]")
define("COLLECTION", "~NAME")
define("THEN_OR_NOW", "[,] (at/before/when/whenever/during/in PLAIN+ | currently | already | yet)")
define("IS_IN", "IS [currently/already] [present/contained] in | belong to | exist/appear in")
define("IS_NOT_IN", "IS not [currently/already/yet] [present/contained] in | IS absent from")
define("IS_NOT_IN", "do not (belong to | exist/appear in)")
define("ITEM", "[the/this] [integer/number/element/value] NAME")


@rule(
    "SIMPLE_CLAUSE", "ITEM IS_IN COLLECTION [~THEN_OR_NOW]", "COLLECTION HAVE ITEM [~THEN_OR_NOW]"
)
def _is_held(item: Node) -> Meaning:
    return Says((Subject((item,)),), Named("held"))


@rule("SIMPLE_CLAUSE", "ITEM IS_NOT_IN COLLECTION [~THEN_OR_NOW]")
@rule("SIMPLE_CLAUSE", "COLLECTION do not HAVE ITEM [~THEN_OR_NOW]")
def _is_not_held(item: Node) -> Meaning:
    return Says((Subject((item,)),), Named("not held"))


define("AT_QUERY", "[,] [right/just] (at/before/when/whenever/during/in/for) PLAIN+")


@rule(
    "SIMPLE_CLAUSE", "COLLECTION (IS nonempty | IS not empty | WILL not be empty) ~AT_QUERY", cost=1
)
def _has_an_item() -> Meaning:
    return Says((Subject((Number(1),)),), Named("within size"))


@rule("SIMPLE_CLAUSE", "COLLECTION HAVE at least AMOUNT element/item/number [~AT_QUERY]", cost=1)
@rule(
    "SIMPLE_CLAUSE",
    "TERM (IS (at most | no/not MORE THAN) | do not exceed) the (current size/length"
    " [of COLLECTION] | size/length of COLLECTION ~AT_QUERY)",
)
def _within_size(amount: Node) -> Meaning:
    return Says((Subject((amount,)),), Named("within size"))


# A GUARD comes before a clause, or after it. One that is TRUE only says which items are meant.
define("CONDITION", "SIMPLE_CLAUSE")
rule("CONDITION", "SIMPLE_CLAUSE and SIMPLE_CLAUSE")(all_of)
rule("CONDITION", "SIMPLE_CLAUSE or SIMPLE_CLAUSE")(any_of)
define(
    "GUARD",
    "if/when/whenever CONDITION | for/∀ [EACH] [INDEXES [such that | with | where/:]] FORMULAS",
)
define("GUARD", "for/∀ [EACH] INDEX_CHAIN | if '(' FORMULAS ')'")
rule("GUARD", "unless CONDITION")(Not)
table(
    "GUARD",
    {
        "for/∀ [EACH] [distinct/different] INDEXES [INDEX_RANGE | ~LIMITS]": TRUE,
        "in/for/within EACH [the] [~TERM] (TESTS | QUERY | line | row)": TRUE,
        "in/for/within INPUT | of/among ~NAMES | if provided | among the ~TERM ~NOUN": TRUE,
    },
)


@rule("GUARD", "in/for/when SUBJECT [IS GIVEN/performed/processed]")
def _for_those(subject: Subject) -> Meaning | None:
    return None if subject.count else subject.restriction


define("THEN", "[,/:] [then] [,] [we have | PROMISE] [the following [condition] HOLD [:]]")
define("OTHERWISE", "[,/;] [and/or/while] (otherwise | else) [,]")


@rule("LAYOUT", "[otherwise [,]] GUARD THEN LAYOUT")
@rule("CLAUSE", "FORMULAS ⇒/→ CLAUSE")
@rule("CLAUSE", "GUARD THEN CLAUSES [OTHERWISE CLAUSES]", cost=0.1)
@rule("CLAUSE", "GUARD THEN CLAUSES AND CLAUSES otherwise", cost=0.1)
def _if_then(guard: Meaning, then: Meaning, otherwise: Meaning | None = None) -> Meaning:
    return If(guard, then, otherwise) if guard != TRUE or otherwise else then


@rule("CLAUSE", "SIMPLE_CLAUSE '(' GUARD ')'")
@rule("CLAUSE", "SIMPLE_CLAUSE [,] GUARD [OTHERWISE CLAUSE | AND CLAUSE otherwise]", cost=0.15)
def _then_if(then: Meaning, guard: Meaning, otherwise: Meaning | None = None) -> Meaning:
    return _if_then(guard, then, otherwise)


define("CLAUSE", "SIMPLE_CLAUSE | INDEX_CHAIN")
rule("CLAUSE", "[either] SIMPLE_CLAUSE ([,] or SIMPLE_CLAUSE)+", cost=0.2)(any_of)
define(
    "SOME_TESTS",
    "for/in/on [the] [other/another/first] [at least] ~NUMBER %/percent of [all] [the] PLAIN+",
    "[in/for] [the] [~ORDINAL] subtask/subproblem/group [~ANY] [~GLOSS]",
    "to get/receive/score/earn PLAIN* point/score PLAIN*",
    "[in/for] TESTS (worth ~NUMBER PLAIN+ | ~NUMBER [to/through/— ~NUMBER] [satisfy/have])",
    "[in/for] input ~NUMBER [to/through/— ~NUMBER] [satisfy/have]",
)


@rule("CLAUSE", "~SOME_TESTS [,/:/—] [CLAUSES] [~GLOSS]")
@rule("CLAUSE", "SIMPLE_CLAUSE (~SOME_TESTS | '(' ~SOME_TESTS ')')", cost=-0.5)
def _in_some_tests(clause: Meaning = TRUE) -> Meaning:
    return Subtask(clause)


words("ALSO", "also additionally furthermore moreover besides here however finally similarly")
words("ALSO", "formally specifically note notice and but so thus hence therefore overall now")
define("ALSO", "in addition | in particular | please | more formally | in other words | that is")
define("ALSO", "in this problem/task/version | once again | after that | where &NAME")
define("ALSO", "do note | remember | keep in mind | pay attention | first | then | of course")
define(
    "PROMISE",
    "[it IS] [ALSO] guaranteed/ensured/known/promised/assumed/given [,] [that [that]] [,/:]",
    "[you/we] [can/may/should] [ALSO/safely] assume/guarantee/promise [,] [that] [,/:]",
    "[the] [given] (input [data] | tests | data) (guarantee/ensure | IS such) that",
    "[the] following constraint/condition/inequality/limit HOLD :",
    "[AN] additional constraint [on/of/for [the] input [data]] [:/—]",
)
define("LEAD_IN", "(ALSO [,/:] [that [,]] | PROMISE)+")
define("JOIN", "[,/;] and/but/while [ALSO] [that] | ,/;/./: [that] | [,] where | , so | — &CHAIN")
define("ASIDE_OR_CLAUSE", "[LEAD_IN] CLAUSE [ASIDE]")
rule("CLAUSES", "ASIDE_OR_CLAUSE (JOIN ASIDE_OR_CLAUSE)*")(all_of)


@rule("ASIDE", "'(' [where] [,] CLAUSES [,/;/.] ')'", "'(' FORMULAS &END/—")
def _aside(clauses: Meaning) -> Meaning:
    return clauses


@rule("ASIDE", "'(' ~PLAIN* ')'", "TUPLE", "')' &END/—")
def _remark_in_brackets(*_: Apply) -> Meaning:
    return TRUE


def _is_firm(clause: Meaning) -> bool:
    """True for a formula or a named rule, which means the same however it is put again."""
    match clause:
        case Says(subjects, predicate):
            return isinstance(predicate, Named | Test) or subjects[0].count is not None
        case If(then=then):
            return _is_firm(then)
    return isinstance(clause, Compares) and not clause.chain.is_about_indexes


define("THAT_IS", "that is [,] | in other words [,] | [more] formally [,]")
define("IN_BRACKETS", "(!'('/')' ANY | '(' (!'('/')' ANY)* ')')+")
define("ONE_THOUGHT", "(!,/;/and/but/or/if/LINE/VALUE_NOUN FREE)+")


@rule("ASIDE_OR_CLAUSE", "[LEAD_IN] CLAUSE '(' THAT_IS ~IN_BRACKETS ')'")
@rule("CLAUSES", "[LEAD_IN] CLAUSE ,/;/— THAT_IS ~ANY+ &END")
@rule("CLAUSES", "[LEAD_IN] ~ONE_THOUGHT ,/;/— THAT_IS CLAUSE &END")
@rule("CLAUSES", "[LEAD_IN] ~ONE_THOUGHT '(' THAT_IS CLAUSE ')' &END")
@rule("CLAUSES", "~ONE_THOUGHT order/ordered ~ONE_THOUGHT , so CLAUSE &END")
def _said_twice(clause: Meaning) -> Meaning | None:
    """Of two wordings of one rule, it is enough to understand one."""
    return clause if _is_firm(clause) else None
