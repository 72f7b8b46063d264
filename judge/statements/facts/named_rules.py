"""The facts for a predicate of a whole list, string or graph, such as "distinct" or "a tree"."""

from collections.abc import Iterator

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, Number, Quoted, apply
from judge.statements.facts.model import Alphabet, Claim, Context, Fact, Property
from judge.statements.facts.referents import Referents
from judge.statements.parse.syntax import Named, Subject

# Whatever the sentence calls it, an input seldom has more than one graph or polygon.
ABOUT_A_GRAPH = (
    "tree",
    "forest",
    "connected",
    "reachable",
    "acyclic",
    "simple",
    "no loops",
    "no repeated edges",
    "no repeated arcs",
)
ABOUT_POINTS = ("polygon", "convex", "not collinear")
EDGE_NOUNS = ("edge", "road", "arc", "flight", "bridge", "friendship", "connection")
TIME_OF_DAY = "23:59"


def _is_once_at_most(times: Node | None) -> bool:
    match times:
        case Apply("<=" | "==", (_, Number(1))) | Apply("<" | "!=", (_, Number(2))):
            return True
    return False


def _distinct_rule(subject: Subject, referents: Referents) -> str:
    if subject.noun in EDGE_NOUNS or "unordered" in subject.qualifiers:
        return "no repeated edges"
    if any(each.sort == "row" for each in referents):
        return "distinct rows"
    return "distinct letters" if all(each.sort == "letter" for each in referents) else "distinct"


def _time_of_day(context: Context, name: str) -> Iterator[Fact]:
    time = IndexVariable(name)
    yield Alphabet(context, (name,), "0123456789:")
    for tree in (
        apply("==", apply("len", time), Number(len(TIME_OF_DAY))),
        apply("==", apply("_", time, Number(3)), Quoted(":")),
        apply("==", apply("count", time, Quoted(":")), Number(1)),
        apply("<=", apply("_", time, Number(4)), Quoted("5")),
        apply("<=", time, Quoted(TIME_OF_DAY)),
    ):
        yield Claim(context, tree)


def named_facts(
    context: Context, subject: Subject, referents: Referents, predicate: Named
) -> Iterator[Fact]:
    """Yield nothing if the rule cannot be said of these."""
    names = tuple(name for each in referents for name in each.names)
    rule = predicate.name
    if rule == "occurs" and _is_once_at_most(predicate.argument):
        rule = "distinct"
    if rule == "each letter once" and predicate.argument:  # They make one string, or a word each.
        length = predicate.argument if len(referents) == 1 else Number(1)
        yield from (Claim(context, apply("==", apply("len", r.node), length)) for r in referents)
        rule = "distinct letters" if len(referents) == 1 else "distinct"
    if rule == "distinct":
        rule = _distinct_rule(subject, referents)
    pairs = "triples" if rule == "not collinear" else "any"
    are_whole = all(each.fields and each.is_each for each in referents)
    if subject.pairs not in (None, pairs) or (rule == "not collinear" and not subject.pairs):
        return
    if rule in ABOUT_A_GRAPH or rule in ABOUT_POINTS:
        yield Property(context, names, rule, predicate.argument)
    elif rule == "time of day":
        yield from (fact for name in names for fact in _time_of_day(context, name))
    elif rule == "no leading zero" or (names and are_whole):
        yield Property(context, names, rule, predicate.argument)
