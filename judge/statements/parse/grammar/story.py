"""What the story of a problem says in passing of the things that the input gives."""

from judge.shapes.formula.expressions import calls
from judge.statements.parse.grammar.rules import define, rule, words
from judge.statements.parse.syntax import (
    PRONOUN,
    TRUE,
    Hint,
    MadeOf,
    Meaning,
    Named,
    Says,
    Subject,
    Test,
    Values,
    all_of,
    parts_of,
)

define("IS_GIVEN", "BE [also] given | given")
define("IS_THERE", "you/we have | there BE | consider")


@rule("THING", "[AN] GRAPH")
def _graph(predicate: Meaning) -> Meaning | None:
    return Says((PRONOUN,), predicate) if predicate != TRUE else None


def _is_rule(predicate: Meaning) -> bool:
    """The Input section repeats bounds, lengths and letters. It may not repeat such a rule."""
    match predicate:
        case Test(tree):
            return calls(tree, "%", "prime")
    return isinstance(predicate, Named)


@rule("THING", "!([AN] set) VALUES")
def _values(values: Values) -> Meaning | None:
    if values.predicate == TRUE:
        return None
    noun = {"list": "array", "number": "element"}.get(values.sort, "string")
    parts = (each if _is_rule(each) else Hint(each) for each in parts_of(values.predicate))
    subject = Subject(values.terms, "" if values.terms else noun, is_plural=values.is_plural)
    return Says((subject,), all_of(*parts))


define("GIVEN_THING", "IS_GIVEN THING | you/we have &([AN] GRAPH) THING")
rule("GIVEN_THING", "IS_THERE THING", cost=0.1)(Hint)
words("HARMLESS", "integer number empty infinite rectangular square circular cyclic huge text")
words(
    "HARMLESS",
    "colored coloured dimensional indexed bracket digit bit letter character arbitrary random",
)


@rule(
    "GIVEN_THING",
    "BE given AN !HARMLESS !BEFORE_NOUN !CASE !GRAPH_ADJECTIVE ~NOUN"
    " array/sequence/string/permutation/tree/graph",
    cost=1,
)
def _with_unknown_adjective() -> Meaning:
    """As in "you are given a bitonic array". No shape has that rule, so it stays unread."""
    return Says((PRONOUN,), Named("unknown"))


# A story also tells of the answer. Of what it only mentions, these alone are likely to be given.
MENTIONED_RULES = ("tree", "connected", "simple", "no loops", "no repeated edges", "balanced")


def _is_likely_given(predicate: Meaning) -> bool:
    match predicate:
        case Named(name):
            return name in MENTIONED_RULES
    return isinstance(predicate, Hint) and isinstance(predicate.part, MadeOf)


@rule("MENTION", "THING")
def _mentioned(clause: Says) -> Meaning | None:
    likely = list(filter(_is_likely_given, parts_of(clause.predicate)))
    return Says(clause.subjects, all_of(*likely)) if likely else None


@rule("MENTION", "GRAPH_CLAUSE", "(THERE_IS/HAVE no | without | NOT HAVE) DEFECTS")
def _of_the_graph(predicate: Meaning) -> Meaning | None:
    return _mentioned(Says((PRONOUN,), predicate))
