"""Words that say what a value means, and remarks that restrict nothing.

Only these rules pass over words that the grammar does not know.
"""

from typing import Any

from judge.shapes.formula.expressions import Number, Quoted
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.maths import Chain
from judge.statements.parse.sections import LONGEST_SENTENCE
from judge.statements.parse.syntax import (
    PRONOUN,
    TRUE,
    Description,
    Hint,
    Meaning,
    Named,
    Says,
    all_of,
    parts_of,
)
from judge.statements.parse.tokens import Token

words("DENOTE", "denote represent describe mean indicate specify show define stand correspond")
words("DENOTE", "signify determine give tell encode characterize refer mark")
words("DENOTING", "denoting representing describing meaning indicating specifying showing defining")
words("DENOTING", "corresponding giving saying standing signifying determining characterizing")
# After these, a word such as "distinct" is about what is counted or asked for, and not the value.
define("MEASURE_OF", "number/amount/count/length/size/quantity/limit/cost/price/probability of/on")
define("MEASURE_OF", "maximum/minimum/maximal/minimal/required/desired/needed | how many/much")
define("MEASURE_OF", "whether | if | you need/should/have/must/are | query/ask/asking")


@rule("CASE_OF_VALUE", "CHAIN")
def _case_of_value(chain: Chain) -> Chain | None:
    """As the `t = 1` of "t = 1 means a push", which only picks the value to explain."""
    is_constant = isinstance(chain.groups[-1][0], Number | Quoted)
    return chain if len(chain.signs) == 1 and is_constant else None


define("EXPLAINED_CASE", "~CASE_OF_VALUE [,] &(if/when/for/otherwise/DENOTE/—/:)")
define("EXPLAINED_CASE", "if/when/for ~CASE_OF_VALUE")
table("EXPLAINED_CASE", {"equal [to] &LITERAL/NAME": TRUE})


@rule("IN_DESCRIPTION", "&in/sorted IN_ORDER", "(, | AND) &each/all/which MODIFIER")
def _of_the_values(predicate: Meaning) -> Meaning:
    return Says((PRONOUN,), predicate)


table("IN_DESCRIPTION", {"permutation": Says((PRONOUN,), Hint(Named("permutation")))})


@rule("IN_DESCRIPTION", "&tree/forest/convex/acyclic GRAPH", "&between/from BOUND")
def _mentioned(predicate: Meaning) -> Meaning:
    return Says((PRONOUN,), Hint(predicate))


rule("IN_DESCRIPTION", "&polygon/(convex polygon) GRAPH", cost=-0.5)(_of_the_values)
table("IN_DESCRIPTION", {"two distinct/different ~NOUN": Says((PRONOUN,), Named("distinct"))})
# The unknown word in "contains n lucky integers" may restrict the values, so it is not passed over.
words("KIND_OF_NUMBER", "composite lucky perfect squarefree fibonacci")
define("UNKNOWN_KIND", "~TERM ~BEFORE_NOUN* !BARE_VALUES ~NOUN [[-] ~NOUN] integers")
define("UNKNOWN_KIND", "~TERM ~BEFORE_NOUN* ~KIND_OF_NUMBER integer/number")
# Here the word is about the story, and not about the value that is described.
define("DESCRIPTIVE", "(need | have | that/which BE) to be FREE | in order of ~ORDER &NOUN")
define("DESCRIPTIVE", "&MORE/LESS FREE !THAN/or | &(the least/most) FREE FREE")
define("DESCRIPTIVE", "!UNKNOWN_KIND PLAIN")
define(
    "DESCRIPTIVE",
    "ASIDE | IN_DESCRIPTION | ~EXPLAINED_CASE | &MEASURE_OF (!(is equal | and) FREE)+",
)
define("DESCRIPTIVE", "[,] (where | and) &CHAIN CLAUSE &END/,/;/—/'(' | , &CHAIN CLAUSE &END")


@rule("DESCRIBING", "DESCRIPTIVE+")
def _describing(*parts: Any) -> Meaning:
    tokens = tuple(each for each in parts if isinstance(each, Token))
    return all_of(Description(tokens), *(each for each in parts if not isinstance(each, Token)))


# In a clause of its own, these make a value out to be a function of others.
words("COMPUTED", "sum product largest smallest greatest reverse concatenation result gcd lcm xor")
words("COMPUTED", "square median average mean multiple power subsequence substring prefix suffix")
words(
    "COMPUTED", "output divisor factor same only ancestor parent anagram difference maximum minimum"
)
define(
    "A_VALUE",
    "[EACH [of]] [THE] [~PLACE [of]] [THE] (~NOUN_PHRASE [~TERMS] | ~TERMS | them/it/they)",
)
define("THE_VALUE", "A_VALUE ((of/in/on/at | and) A_VALUE)* [ASIDE] | ~CHOICE | this")
define("THE_VALUE", "[the] ~PLACE | [EACH] one | ~CASE_OF_VALUE")


@rule(
    "EXPLANATION",
    "THE_VALUE [and ~CHOICE] [,] [WILL] DENOTE DESCRIBING",
    "THE_VALUE (IS | equal [to]) [equal to] (~CHOICE | ~TERM) [,] &if/when DESCRIBING",
    "the ~NOUN of the &ORDINAL THE_VALUE (IS [equal to] | equal [to]) ~NAME &END",
    "[THE] [~NOUN] &NAME/TUPLE/ORDINAL/TERM THE_VALUE (IS [equal to] | equal"
    " | —) &the/how/(a position/distance/number/index) !(the COMPUTED) DESCRIBING",
    "they/it/these IS &the !(the COMPUTED) DESCRIBING",
    "AN_ITEM (IS equal to | equal [to]) &the !(the COMPUTED) DESCRIBING",
    "~CASE_OF_VALUE [,] &if/when/—/: !(if FORMULAS &END/,/;) DESCRIBING",
    "~QUOTED (—/: | IS | for) DESCRIBING",
    "if DESCRIBING [,] then ~CASE_OF_VALUE &END/,/;",
    cost=1,
)
def _explanation(*parts: Meaning) -> Meaning:
    return all_of(*parts)


define(
    "EXPLAINED",
    "if/when (~THE_VALUE contain ~CHOICE | ~CASE_OF_VALUE | ~THE_VALUE (IS | equal) [equal]"
    " [to] ~CHOICES)",
)


words("OF_INPUT", "array sequence string number element value graph tree grid input line")
define("ON_THE_INPUT", "[EACH/no] [the] [first/last] OF_INPUT | !i/j NAME IS/HAVE/form")


def _has_denial(description: Description) -> bool:
    return any(token.keys & {"no", "not", "only", "must"} for token in description.tokens)


@rule(
    "EXPLANATION",
    "(EXPLAINED | otherwise) [,] [then] !,/then !ON_THE_INPUT DESCRIBING",
    cost=1,
)
def _meaning_of_a_value(description: Meaning) -> Meaning | None:
    """What it says of other values of the input, or denies of them, may be a rule."""
    own = parts_of(description)[0]
    assert isinstance(own, Description)
    has_value = any("NAME" in token.keys and token.text not in "ij" for token in own.tokens)
    return None if has_value and _has_denial(own) else description


define("RELATE", "connect | join | link | lead | go | cost | weigh | start | end | want | ask")
define("RELATE", "IS (located | oriented | directed | situated | between | at | from | written)")


@rule("EXPLANATION", "[the] !first/second/third AN_ITEM &RELATE DESCRIBING &END", cost=2)
def _of_any_item(description: Meaning) -> Meaning | None:
    """As in "the i-th road leads from u_i to v_i", which tells what u and v mean."""
    own = parts_of(description)[0]
    assert isinstance(own, Description)
    has_item = any("NAME" in token.keys and "_" in token.text for token in own.tokens)
    return description if has_item and not _has_denial(own) else None


define("SIMPLE_CLAUSE", "EXPLANATION")
words("IMPERATIVE", "print output find solve compute calculate determine help see refer read use")
words("HANDLED", "processed printed answered executed performed applied handled")
define("ENDS_SUBJECT", ", | ; | and | but | so | that | which | BE | HAVE")
words("NUMBERED", "numbered indexed numerated enumerated labeled labelled")
table(
    "REMARK",
    {
        "FREE* (%lld | %i64d | ~IO_WORD) (FREE | '(' | ')')*": TRUE,
        "IMPERATIVE FREE+ | you (need/have to | should) IMPERATIVE FREE+ | how many FREE+": TRUE,
        "[consider] PLAIN* NUMBERED (!so/such PLAIN | GLOSS)*": TRUE,
        "it is not guaranteed ANY+ | [we] remind you FREE+ | format FREE+ IS used": TRUE,
        "there can/may/might/could [also] be !at/only/no FREE+": TRUE,
        "multiple/several/some PLAIN+ can/may/might FREE+": TRUE,
        "~DEFECTS IS allowed/possible/permitted | duplicates IS allowed/possible": TRUE,
        "you (should | must | need/have to) !assume/note/notice PLAIN+": TRUE,
        "THINGS (should | must | have/need/are to) be HANDLED PLAIN*": TRUE,
        "[the] [tree] root [~NOUN] [of THINGS] (IS | have) [in/at] [THINGS] [number] ~NUMBER": TRUE,
        "THERE_IS no [additional/other/further] constraint/limit/restriction/bound"
        " FREE* ['(' that is ANY+ ')']": TRUE,
        "[the] sum FREE+ IS not bounded/limited/constrained FREE*": TRUE,
        "[the] constraints [of this problem] guarantee ANY+ | let NAME be FREE+": TRUE,
        "[additionally ,] under [the/these] [given] constraints ANY+"
        " | it can be shown/proved/proven ANY+": TRUE,
        "FREE* hack/hacking ANY* | FREE* 32/64 - bit FREE* use FREE*": TRUE,
        "no extra/additional/further limitation/constraint | do not forget FREE+": TRUE,
        "[EACH] THINGS IS HANDLED (independently | one (by/after) one/another)": TRUE,
        "for example/instance FREE+ | score : ~NUMBER point": TRUE,
        "[the] [all] TESTS IS [completely] independent FREE*": TRUE,
    },
)


@rule("SIMPLE_CLAUSE", "!no/only/at/none/exactly (!ENDS_SUBJECT FREE)+ ~POSSIBILITY", cost=1)
def _may_be_so(*subject: Token) -> Meaning:
    """As a description, it leaves the sentence unread if it is part of a guarantee."""
    return Description(subject)


rule("SIMPLE_CLAUSE", "it IS possible/allowed (that | for) ~FREE+", cost=-5)(all_of)
# The rest of such a sentence is no rule for the site's own tests, however much it looks like one.
rule(
    "SENTENCE",
    "[ALSO [that]] (in/for hack ~ANY+ | you ~ANY+ in/for hack) END",
    "[ALSO [that]] it IS possible/allowed that (!,/;/but ~FREE)+ END",
    cost=-LONGEST_SENTENCE,
)(all_of)
define("IO_WORD", "int64 | cin | cout | scanf | printf | bufferedreader | flush | long long")


@rule("IO_WORD", "QUOTED")
def _quoted_io_word(text: str) -> str | None:
    return text if text.lower() in ("%lld", "%i64d", "cin", "cout", "int64", "long long") else None


rule("SIMPLE_CLAUSE", "REMARK", cost=1)(all_of)
