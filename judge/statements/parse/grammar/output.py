"""What an Output section says is printed, and what it says of how that is judged."""

from judge.shapes.formula.expressions import Node
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.syntax import Lines, Values
from judge.statements.parse.tokens import Token, stem_of

words("PRINT", "print output printing outputting")
words("TELL", "write display report return")  # These are also verbs of the story.
define("OUTPUT_AS_NOUN", "(the | your | each | correct | standard | sample | example) output")
define("OUTPUT_AS_NOUN", "in/of/to output | output (file | format | data | stream | section)")
define("PRINTS", "!OUTPUT_AS_NOUN PRINT !should/must/will/is/contains/consists [out]")
define("PRINTS", "(, | then | otherwise | else | should | must) TELL [out]")
define(
    "CONTAINS", "[WILL | have to] (contain/containing/have/include/with | consist/consisting of)"
)
define("CONTAINS", "should/must/shall/will (be | follow) [equal to] | followed by | start with")
define("MAY_PRINT", "(can | may | (BE allowed/free | it IS allowed) to) [also/just] PRINT")
define("NOT_PRINT", "(not | never | no need to) [have/need to] PRINT")
define("SAME_LINE", "[in/on/as] [AN/the/one] [single/only/separate/new/same] line !count/number")
define("SAME_LINE", "in/to OUTPUT_AS_NOUN [file] | '(' without [the] quote/quotation [mark] ')'")
define("SAME_LINE", "without [the] quote | one per line | [,] SEPARATED | [,] exactly/only/just")

table("FOR_EACH", {"for/on/per EACH [of [the]] [~NAME] [given] TESTS": "test"})


@rule(
    "FOR_EACH",
    "for/after/per EACH [of [the]] [~NAME] [!QUERY/TESTS ~NOUN] !PRINT NOUN !QUERY",
    cost=1,
)
def _for_each(noun: str) -> str:
    return stem_of(noun)


# A PRINTED_WORD is text that is printed as it stands.
define(
    "BEFORE_WORD",
    "[AN/the/one] [single/only] [word/string/line/integer/number/text/message/phrase/value]"
    " [containing/with/:/— [AN/the] [single] [word/string/integer/number]]",
)
words("AFTER_NUMBER", "END , . ; '(' if otherwise in on instead as for when and or without else to")
words("VERDICT", "yes no impossible possible")
rule("WORD_TEXT", "QUOTED")(str)


@rule("WORD_TEXT", "&NUMBER ANY &AFTER_NUMBER", "&VERDICT ANY &AFTER_NUMBER/followed/then")
def _bare_word(token: Token) -> str | None:
    is_number = token.text.replace("-", "").replace(" ", "").isdecimal()
    return token.text if is_number or not token.text.islower() else None


table("WORD_TEXT", {"zero &AFTER_NUMBER": "0"})
define("PRINTED_WORD", "BEFORE_WORD WORD_TEXT")

words("ANY_OF_THEM", "any some such")
words("SUITABLE", "suitable valid possible appropriate correct such optimal good")
define("PRINTED_VALUES", "[ANY_OF_THEM SUITABLE* [AN]] VALUES")


@rule("PRINTED_VALUES", "NAMES &END/,/—/:/'('/in/on/if/and/where/denoting/such/followed", cost=1)
def _only_names(terms: tuple[Node, ...]) -> Values:
    return Values("name", terms=terms)


@rule("PRINTED_VALUES", "!AN TERM [~NOUN] !LINE NOUN [NAMES]", cost=2)
def _so_many_things(count: Node, noun: str, terms: tuple[Node, ...] = ()) -> Values | None:
    """As in "t answers" and "n float numbers"."""
    is_one_word_each = noun in ("answers", "numbers", "values", "results", "coordinates")
    return Values("number", count, terms, is_plural=True) if is_one_word_each else None


@rule("PRINTED_VALUES", "a pair NAMES")
def _pair(terms: tuple[Node, ...]) -> Values:
    return Values("name", terms=terms)


@rule("OUTPUT_LINES", "LINES")
def _lines(lines: Lines) -> Lines | None:
    is_marked = lines.count or lines.ordinal or lines.is_next or lines.is_each
    return lines if lines.noun == "line" and is_marked else None


# An optimum is the same in every right answer, though the ways to reach it may differ.
words("BEST", "minimum maximum minimal maximal least smallest largest greatest fewest lowest")
words("BEST", "highest best shortest longest biggest min max earliest latest cheapest optimal")
words("MEASURE", "number amount count sum cost value length size time distance weight score price")
words("MEASURE", "total difference area profit beauty height width depth penalty answer day")
words("MEASURE", "diameter product quantity integer xor gcd mex radius level capacity power")
words("OF_THE_BEST", "possible total achievable required needed necessary attainable positive")
define("OPTIMUM", "[the] BEST OF_THE_BEST* (MEASURE | ~NAME !'(')")
define("OPTIMUM", "[the] minimum/maximum/minimal/maximal OF_THE_BEST* ~NOUN &of/you/that/END")
define("OPTIMUM", "the length of the/a shortest/longest")
define("OPTIMUM", "the size of the/a largest/smallest/biggest/maximum/minimum !MEASURE")
define("OPTIMUM", "the cost/weight/price of the/AN cheapest/optimal")
define("MEANING", "—/:/, [the same as] | [,] (DENOTING | which IS | that IS | equal to | being)")
define(
    "BEFORE_MEANING", "[~VALUES | ~NAMES | the answer [to/for it]] [~ASIDE] SAME_LINE* [MEANING]"
)
define("AN_OPTIMUM", "BEFORE_MEANING OPTIMUM")
define("IS_OPTIMUM", "NAME (IS | DENOTE | —) OPTIMUM")
define("THINGS_COUNTED", "number/amount of [~NOUN] NOUN !NOUN")
define("A_COUNT", "BEFORE_MEANING the [total] THINGS_COUNTED")
define("BEST_COUNT", "(!optimal BEST [possible] | minimize/maximize the) [total] THINGS_COUNTED")
define("BEST_COUNT", "as few/many NOUN as possible")
define("IMPOSSIBLE", "THERE_IS no !need/more | not exist | impossible | not possible | can not")
define("IMPOSSIBLE", "no (such | ~NOUN exist | solution/answer/way) | THERE_IS none")

# Each of these says that several answers are right.
words("SOLUTION", "answer solution way variant option possibility result")
words("SEEK", "print output find choose pick return report restore construct build give provide")
define("NOT_A_CHOICE", "[letter/upper/lower] case | letter/register/other/extra/trailing/leading")
define("NOT_A_CHOICE", "[~NOUN] space/whitespace/precision/format | number of digit/decimal")
define("ANY_ANSWER", "SEEK [out/me] ['('] [AN] (any | arbitrary | either of/one) !NOT_A_CHOICE")
define("ANY_ANSWER", "SEEK [just/only] one of them/these/those | SEEK some SUITABLE")
define("ANY_ANSWER", "any [one] [of them/these/those] SUITABLE* [SOLUTION] WILL_DO")
define("ANY_ANSWER", "any SUITABLE+ ~NOUN (!END ~ANY)* WILL_DO")
define("WILL_DO", "(IS | can be) (accepted | considered [as] correct/valid | fine) | will do/work")
define("NEED_NOT", "not (have/need/required/necessary/asked) to | need not | no need to")
define("NEED_NOT", "not necessarily [have to]")
define("NO_OPTIMUM", "NEED_NOT (minimize/minimise/maximize/maximise | (be | find) [the] BEST)")
define("NO_OPTIMUM", "NEED_NOT [the] BEST | NEED_NOT be minimized/maximized")
define("ANY_ANSWER", "NO_OPTIMUM | выведите/вывести любое/любой/любую/любые")
define("JUDGED_BY_RULE", "if you choose | your solution/answer IS [considered] correct/accepted if")
define("ANY_ORDER", "in (any | [an] arbitrary | whatever) order | order (do not | not) matter")
define("ANY_ORDER", "order (!END/, ~ANY)+ do not matter | any [one] of them/these/those")
define("SEVERAL", "if THERE_IS (several | multiple | many | more than one) ~NOUN* SOLUTION")
define("SEVERAL", "if (several | multiple) [~NOUN] SOLUTION exist")
words("BUILD", "find construct build restore output print create design produce recover")
words("SINGLES_OUT", "number way value first last earliest latest representing denoting")
define("SUCH_THAT", "such that | so that | satisfying | that/which satisfy")
define("MEETS_A_RULE", "(!END/,/BEST !SINGLES_OUT ~ANY)+ SUCH_THAT")
define("SOUGHT", "BUILD (!NAME AN | such [AN] | some | two | three) MEETS_A_RULE")
define("SOUGHT", "construct AN | BUILD such AN")
define("UNKNOWNS", "BUILD ~NAME (SUCH_THAT | MEETS_A_RULE)")
define("UNKNOWNS", "guaranteed that [the/AN] solution [always] exist")
define("SOUGHT", "(for which | such that | so that) (!END ~ANY)* IS satisfied/met")
define("ONE_ANSWER", "lexicographically | lexicographical | unique | uniquely | alphabetical")
define("ONE_ANSWER", "ascending/increasing/descending/decreasing/sorted order | order of ~ORDER")
define("ANY_CASE", "(any | arbitrary) [letter] (case | register) !, | case insensitive")
define(
    "ON_JUDGING", "for example/instance | your answer/output IS | formally | can be shown/proved"
)
define("ON_JUDGING", "it IS guaranteed | we can show | note that | let | recall")
define("ANY_OF_THE_ABOVE", "any [one] &of/END/,/. | the following | the answer/answers :")
define("WORD_ON_CONDITION", "PRINTED_WORD SAME_LINE* [,] if/otherwise/instead/when")
define("CHOICE_OF_WORDS", ":/,/— [either] &(PRINTED_WORD or/, PRINTED_WORD)")
define("PRINTS_WORD", "PRINTS PRINTED_WORD")
define("BRACKETS", "'(' ~IN_BRACKETS ')'")
