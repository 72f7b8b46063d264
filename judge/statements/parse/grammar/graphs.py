"""What statements say of graphs and polygons. Any noun may stand for the vertices or the edges."""

from typing import Any

from judge.shapes.formula.expressions import Node
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.syntax import PRONOUN, TRUE, Meaning, Named, Says, all_of

NO_LOOPS = Named("no loops")
NO_REPEATS = Named("no repeated edges")
NO_REPEATED_ARCS = Named("no repeated arcs")
CONNECTED = Named("connected")

words("NEUTRAL_GRAPH", "undirected directed weighted unweighted rooted unrooted")
words("NEUTRAL_GRAPH", "bidirectional labeled labelled nondirected oriented")
# "A valid tree" is a tree, but "the password is valid" is a rule of its own.
define("NEUTRAL_GRAPH", "valid/correct/single/nonempty/given &([,/and] GRAPH)")
table(
    "GRAPH_ADJECTIVE",
    {
        "NEUTRAL_GRAPH": TRUE,
        "connected": CONNECTED,
        "simple": Named("simple"),
        "acyclic": Named("acyclic"),
        "[strictly] convex": Named("convex"),
    },
)
table(
    "GRAPH_NOUN",
    {
        "tree [structure]": Named("tree"),
        "forest": Named("forest"),
        "dag": Named("acyclic"),
        "graph | network": TRUE,
        "polygon | (~TERM | n) - gon": Named("polygon"),
    },
)
define("THINGS", "[THE] [GIVEN] [~TERM] [direct/directed/bidirectional/undirected] ~NOUN [~NOUN]")
define("OF_SIZE", "(with | on | of | consisting of) ~TERM ~NOUN [and ~TERM ~NOUN] | of size ~TERM")
define("GRAPH_MODIFIER", "OF_SIZE | rooted at [THINGS] ~TERM | without DEFECTS | with no DEFECTS")
define("GRAPH_MODIFIER", "IN_ORDER | with [the/its/a] root [in/at] [THINGS] [number] ~TERM")


@rule("GRAPH", "(GRAPH_ADJECTIVE [,/and])* GRAPH_NOUN [~NAME] ([,] GRAPH_MODIFIER)*")
def _graph(*parts: Meaning) -> Meaning:
    """A polygon is simple in any case, and one that is convex is a polygon."""
    implied = [Named("simple")] if Named("polygon") in parts else []
    implied += [Named("polygon")] if Named("convex") in parts else []
    return all_of(*(part for part in parts if part not in implied))


define("STRUCTURE", "[AN/the] GRAPH")
define("QUALITY", "[AN] GRAPH | GRAPH_ADJECTIVE | GIVEN by/as STRUCTURE")
define("LINK", "connect | join | link | lead | go")
define("LINKED", "IS [directly] connected/joined/linked [directly]")
define("ANY_TWO", "(any/every/each/all/a/the) [same] [given] (two | [unordered/ordered] pair of)")
define("ANY_TWO_THINGS", "ANY_TWO [distinct/different] (THINGS | them)")
define("ITSELF", "itself | themselves | himself | oneself | the same ~NOUN")
define("ONE_AT_MOST", "(at most | no/not MORE THAN | only) one/1")
define("THERE_IS", "there ([WILL | can] [ADVERB] BE/exist [ADVERB])")
define("ONLY_ONE", "THERE_IS ONE_AT_MOST | there can/will not be MORE THAN one")
table(
    "DEFECT",
    {
        "[self] loop | self edge | selfloop": NO_LOOPS,
        "~NOUN [that/which] [LINK/connecting/leading/going] [from/between] [AN/any/the] ~NOUN"
        " to/with/and ITSELF": NO_LOOPS,
        "(multiple | multi | parallel | duplicate | repeated | double) EDGES [BETWEEN]": NO_REPEATS,
        "multiedge | two THINGS [that/which] (LINK/connecting [between] SAME_ENDS"
        " | BETWEEN)": NO_REPEATS,
        "[directed] cycle": Named("acyclic"),
    },
)
define("EDGES", "edge | road | arc | ~NOUN [~NOUN] &BETWEEN")
define("JOINING_THEM", "between/connecting/from (them | these ~NOUN | ~NAME and/to ~NAME)")
define("ONE_WAY", "in/for (each/one | the same | each of the two) direction")
define("SAME_ENDS", "the same [two | [unordered] pair of] ~NOUN")
define("BETWEEN", "[directly] (between | connecting | that/which connect | for) ANY_TWO_THINGS")
define("BETWEEN", "between/connecting SAME_ENDS | between two THINGS")
words("TRAVEL", "reach get travel go move walk drive come pass visit")
define("ONE_CAN", "it IS possible to | one/you/we can [always] | THERE_IS a way to")
define(
    "ANY_PLACE",
    "(any/every/each/all/one) [the] [other] [of [the]] [THINGS [of THINGS] | one | them] | another",
)
define("USING", "[,] [just/only] (using | by | via | along | through | moving/following) ~PLAIN+")
define("A_PATH", "(AN | at least one | some) [~NOUN] path/way/route/(sequence of ~NOUN)")
define("EVERYWHERE", "between ANY_TWO_THINGS | from ANY_PLACE [to] ANY_PLACE")
define("EVERYWHERE", "[to] ANY_PLACE [starting] from ANY_PLACE")
define("REACHABLE", "IS reachable/accessible | can be reached")
table(
    "GRAPH_CLAUSE",
    {
        "no THINGS [WILL] LINK [from] [AN/any/the] ~NOUN to/with/and ITSELF": NO_LOOPS,
        "no THINGS (LINKED | IS friends) to/with ITSELF": NO_LOOPS,
        "[EACH] THINGS [WILL] LINK (two | a pair of) distinct/different THINGS": NO_LOOPS,
        "ONLY_ONE THINGS BETWEEN": NO_REPEATS,
        "ONLY_ONE THINGS (ONE_WAY BETWEEN | BETWEEN ONE_WAY)": NO_REPEATED_ARCS,
        "BETWEEN [~TUPLE] [,] THERE_IS ONE_AT_MOST THINGS [JOINING_THEM]": NO_REPEATS,
        "BETWEEN [,] THERE_IS ONE_AT_MOST THINGS ONE_WAY": NO_REPEATED_ARCS,
        "ANY_TWO_THINGS (LINKED | can be connected) by/with ONE_AT_MOST THINGS": NO_REPEATS,
        "ANY_TWO_THINGS have ONE_AT_MOST THINGS between/connecting them": NO_REPEATS,
        "no (two | pair of) THINGS LINKED by/with MORE THAN one THINGS": NO_REPEATS,
        "no two THINGS [WILL] LINK/share [between] SAME_ENDS": NO_REPEATS,
        "no (['(' unordered ')'] pair [of THINGS] | EDGES) OCCUR"
        " (MORE THAN once | twice) [IN_INPUT]": NO_REPEATS,
        "EACH unordered pair of THINGS OCCUR (at most | no/not MORE THAN) once": NO_REPEATS,
        "ANY_TWO_THINGS LINKED by A_PATH [of ~NOUN]": CONNECTED,
        "ONE_CAN TRAVEL [USING] EVERYWHERE [USING]": CONNECTED,
        "EACH THINGS can TRAVEL [to] [the ~NOUN of] ANY_PLACE [USING]": CONNECTED,
        "from ANY_PLACE [,] ONE_CAN TRAVEL [to] ANY_PLACE [USING]": CONNECTED,
        "THERE_IS A_PATH EVERYWHERE [USING]": CONNECTED,
        "ANY_PLACE REACHABLE from (ANY_PLACE | each other) [USING]": CONNECTED,
        "THERE_IS (exactly/only one | a unique) [simple] path/way/route EVERYWHERE": Named("tree"),
    },
)
define("START", "[the] [~NOUN] [number] TERM | the ORDINAL ~NOUN")


@rule(
    "GRAPH_CLAUSE",
    "ANY_PLACE REACHABLE from START [USING]",
    "ONE_CAN TRAVEL ([to] ANY_PLACE from START | from START to ANY_PLACE) [USING]",
    "THERE_IS A_PATH from START to ANY_PLACE [USING]",
)
def _reachable(start: Node) -> Meaning:
    return Named("reachable", start)


define("IN_GRAPH", "in/of THINGS")


@rule(
    "SIMPLE_CLAUSE",
    "[IN_GRAPH [,]] GRAPH_CLAUSE [IN_GRAPH] [USING]",
    "you BE given [AN/the] GRAPH",
    "THERE_IS no/not DEFECTS [in/among ~SUBJECT]",
    cost=-0.2,
)
def _of_the_graph(predicate: Any) -> Meaning:
    return Says((PRONOUN,), predicate)
