"""Sentences that say which values stand on which lines.

Their word order varies too much for a rule each. So such a sentence is any run of known phrases,
among which is one about lines, with only words of a short list between them.
"""

from dataclasses import replace
from typing import Any

from judge.shapes.formula.expressions import Node, Number
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.syntax import (
    PRONOUN,
    TRUE,
    Description,
    Hint,
    If,
    Lines,
    Meaning,
    OfKind,
    Picture,
    Says,
    Subject,
    Values,
    all_of,
    parts_of,
)
from judge.statements.parse.tokens import Token, stem_of

define("LINE", "&LINE_HOLDS_VALUES string/number")
define(
    "LINE_HOLDS_VALUES",
    "string/number [of INPUT] contain/containing (SOME_NUMBERS | the/a [BEFORE_NOUN] string)",
)
words("LINE", "line row строка строке строк строках ligne rad raden rader")
words(
    "NEXT", "next following subsequent last final remaining further other more additional another"
)
words("NEXT", "succeeding")
table("WHICH_LINE", {"NEXT": Lines(is_next=True), "EACH [one] [of] | per": Lines(is_each=True)})
table("WHICH_LINE", {"these | those | such": Lines(is_each=True)})
define(
    "WHICH_LINE",
    "the | input | single | only | and [the] only | consecutive | a | separate | own | this",
)


@rule("WHICH_LINE", "ORDINAL [INDEX_RANGE] [one] [of]")
def _ordinal(ordinal: Node) -> Lines:
    return Lines(ordinal=ordinal) if isinstance(ordinal, Number) else Lines(is_each=True)


@rule("WHICH_LINE", "[exactly] TERM")
def _count(count: Node) -> Lines:
    return Lines(count=count) if count != Number(1) else Lines()


@rule("WHICH_LINE", "second and [the] third")
def _second_and_third() -> Lines:
    return Lines(count=Number(2), is_next=True)


def _merged(*parts: Lines) -> Lines:
    return Lines(
        count=next((each.count for each in parts if each.count), None),
        ordinal=next((each.ordinal for each in parts if each.ordinal), None),
        is_next=any(each.is_next for each in parts),
        is_each=any(each.is_each for each in parts),
    )


@rule("LINES", "line [number] i/j", cost=-0.5)
def _line_i() -> Lines:
    return Lines(is_each=True)


rule("LINES", "WHICH_LINE* LINE", "WHICH_LINE+ (them | which | one) !VALUE_NOUN")(_merged)
rule("LINES", "[the] &ORDINAL/NEXT WHICH_LINE+ &HOLDS", "&EACH WHICH_LINE &HOLDS", cost=0.2)(
    _merged
)
table("BLOCK", {"edge ~NAME": "block"})
table("BLOCK", {"TESTS": "test", "QUERY": "query", "block/group/description/pair": "block"})


@rule("LINES", "WHICH_LINE* BLOCK", cost=0.1)
@rule("LINES", "WHICH_LINE* !VALUE_NOUN NOUN &(follow | IS GIVEN)", cost=1)
@rule("LINES", "EACH of WHICH_LINE+ !VALUE_NOUN NOUN &HOLDS", cost=1)
@rule("LINES", "&EACH/the WHICH_LINE+ !VALUE_NOUN NOUN &(IS GIVEN | start/begin with)", cost=1)
def _blocks(*parts: Any) -> Lines:
    *which, noun = parts
    return replace(_merged(*which), noun=stem_of(noun))


table("LINES", {"INPUT": Lines(noun="input"), "[AN] empty/blank line": Lines(noun="blank")})
words("HOLDS", "illustrate")
words("HOLDS", "contain consist have hold include containing consisting comprise give list provide")
words("GLUE", "the a an of in on at by with as from for to and then : ; . there it which that")
words("GLUE", "is are be will should follow followed following go come start begin end starting")
words(
    "GLUE",
    "had second third last also finally next first firstly after afterwards lastly now here each"
    " you we only",
)
words("GLUE", "description information data content one per below above this them themselves")
words("GLUE", "exactly respectively correspondingly separated preceded before between rest")
words("GLUE", "described given written presented specified represented listed provided denoted")
words("GLUE", "defined characterized read take occupy way manner format form order separate")
words(
    "GLUE",
    "what multiple several many independent various some short single its their similar same",
)
define("GLUE", ", !the/index | , &(LINE_HOLDS | NAMED_VALUES | the ORDINAL/NEXT)")
define("GLUE", "HOLDS | SEPARATED | one or more/several | standard input | one by one | another")
define("GLUE", "in [the] statement/legend/problem | one of [the] [following] [~NUMBER] [TYPE]")
words("GLUE", "they contained among these front")
define("GLUE", "to process/solve/answer/handle")
define("GLUE", "[~NUMBER] type/kind/format/form | either | or | without [the] quote | look like/as")

# A description ends where the sentence does, or where it comes back to the layout.
define("BACK_TO_LAYOUT", "END | [,/;/:/—/.] [and] [then] (followed by | then | &LINES LINE_HOLDS)")
define("BACK_TO_LAYOUT", "(,/;/:/— [and] | and | as) NAMED_VALUES | :/—/as &QUANTITY ~VALUES")
define(
    "BACK_TO_LAYOUT", "[,/—] (one ~NOUN/one per/on/in | each ~HOLDS | in [the] [following] TYPE)"
)
define("BACK_TO_LAYOUT", "[,] [and] the following/next NAMED_VALUES")
define("BACK_TO_LAYOUT", "[,] containing/with NAMED_VALUES")
define("BACK_TO_LAYOUT", "[,/:] FORMAT | follow END | IS GIVEN")
define(
    "LINE_HOLDS", "~LINES [of ~LINES] [each] [WILL] (HOLDS | DENOTE | follow | IS | start/begin)"
)


@rule("NAMED_VALUES", "VALUES")
def _named(values: Values) -> Values | None:
    return values if values.terms and values.quantity else None


define("MARKER", "— [IS] | : | [,] DENOTING | [,] which/that [WILL] DENOTE/IS | [,] &the/(AN NOUN)")
define("MARKER", ", &NOUN !QUANTITY !LINES !GLUE/SEPARATED")
define("MARKER", "[,] where !CHAIN | [,] where &EXPLAINED_CASE | IS &the | [,] (that is | namely)")
define("MARKER", "[,] where ~NAME (IS equal to | equal [to]) &the !(the COMPUTED)")
define("MARKER", "[,] [where] AN_ITEM (DENOTE | IS [equal to] &the | equal [to] &the)")
define("PHRASE", "MARKER DESCRIBING &BACK_TO_LAYOUT")
define("DESCRIBED_THING", "!([THE/AN] NOUN VALUE_NOUN !of) !(AN NOUN) DESCRIBING &BACK_TO_LAYOUT")


@rule("PHRASE", "DENOTE/DENOTING DESCRIBING &BACK_TO_LAYOUT", cost=1)
@rule("PHRASE", "(HOLDS [of] | BE &the | follow | of | for) DESCRIBED_THING", cost=1)
def _of_the_line(described: Meaning) -> Meaning:
    description, *others = parts_of(described)
    assert isinstance(description, Description)
    return all_of(replace(description, is_of_line=True), *others)


define("PHRASE", "— &(NAMES | FORMAT | LINE_HOLDS | !the QUANTITY VALUES | END)")
define("PHRASE", "!([the] number/value/index/indices of) VALUES")
define("PHRASE", "LINES | ASIDE")
define(
    "PHRASE",
    "[,] [where | such that | satisfying | in which] &CHAIN/TERM !EXPLANATION CLAUSE",
)
define("PHRASE", "[,/;] where/here CLAUSES &BACK_TO_LAYOUT/—/: | [,/;] and LEAD_IN CLAUSES END")


@rule("PHRASE", "NAMES !BARE_VALUES ([,] MODIFIER)*", cost=0.3)
def _bare_names(terms: tuple[Node, ...], *modifiers: Meaning) -> Meaning:
    return Values("name", terms=terms, predicate=all_of(*modifiers))


define("AN_ITEM", "[the] ~PLACE [one | VALUE_WORD | ~NOUN] (of/in/on WHERE_ITEM)*")
define("VALUE_WORD", "[integer] integer/number/value/element/character/symbol/string/word")
define("WHERE_ITEM", "them | which | [THE/EACH] [~PLACE] [of] [THE] [~TERM] (~NOUN | them) [~NAME]")


@rule("NAMING", "AN_ITEM (IS [equal to | denoted by] | equal [to] | ,) [the] [VALUE_WORD] NAMES")
def _naming(terms: tuple[Node, ...]) -> Meaning:
    """As in "the j-th number in the i-th line is a_{i,j}"."""
    return all_of(Lines(noun="input"), Values("name", terms=terms))


define("PHRASE", "[,] [where] NAMING | , &NAME EXPLANATION &END")


@rule("PHRASE", "[,] !each !(of !ATTRIBUTE) MODIFIER", "[,] &(each PREDICATE) MODIFIER", cost=0.4)
def _late_modifier(predicate: Meaning) -> Meaning:
    return Says((PRONOUN,), predicate) if predicate != TRUE else TRUE


@rule(
    "PHRASE",
    "[,] [and] &each/all/every/its/their/(the sum/length/total) SIMPLE_CLAUSE &END/,/;/—/'('",
    cost=0.3,
)
def _joined_clause(clause: Meaning) -> Meaning:
    return clause


@rule("PHRASE", "FORMAT")
def _picture(items: tuple[Token, ...]) -> Meaning:
    return Picture(items)


@rule("GLUE_WORDS", "GLUE", cost=0.25)
def _glue() -> Meaning:
    return TRUE


table(
    "PHRASE",
    {
        "it HOLDS | follow | followed | BE given | given | BE GIVEN/denoted/characterized": Lines(
            noun="input"
        )
    },
)


def _is_part(phrase: Meaning) -> bool:
    """True for a phrase that names a line, a block or a value of the input."""
    if isinstance(phrase, Lines):
        return phrase.noun != "input"
    return isinstance(phrase, Values | Picture)


@rule("LAYOUT", "(PHRASE | GLUE_WORDS)+ &END/;", cost=0.3)
def _layout(*phrases: Meaning) -> Meaning | None:
    meaning = all_of(*phrases)
    parts = parts_of(meaning)
    if not any(isinstance(part, Lines | Picture) for part in parts):
        return None
    # "The input is a lucky one" has no line and no value.
    is_vague = any(isinstance(part, Description) for part in parts) and not any(
        map(_is_part, parts)
    )
    return None if is_vague else meaning


@rule(
    "LAYOUT",
    "&first/then/next/finally/AN/single/NUMBER/(the ORDINAL/NEXT) (PHRASE | GLUE_WORDS)+ &END/;",
    cost=1,
)
def _goes_on(*phrases: Meaning) -> Meaning | None:
    """As in "Then, k integers"."""
    meaning = all_of(*phrases)
    first = next(iter(parts_of(meaning)), None)
    if not isinstance(first, Values) or first.sort == "name":
        return None
    return meaning if first.quantity or first.terms else None


@rule("LAYOUT", "NAMES ASIDE — DESCRIBING END")
def _only_names(terms: tuple[Node, ...], *more: Meaning) -> Meaning:
    return all_of(Values("name", terms=terms), *more)


@rule("KIND_OF_QUERY", "FORMAT")
@rule("KIND_OF_QUERY", "QUOTED &END/—/:/'('/,")
def _kind_of_query(items: tuple[Token, ...] | str) -> Meaning:
    return OfKind((items if isinstance(items, str) else items[0].text,))


@rule("LAYOUT", "KIND_OF_QUERY [,] [ASIDE] [[,] (where CLAUSES | [—/:/,] DESCRIBING)] END")
def _query(kind: Meaning, *more: Meaning) -> Meaning:
    return If(kind, all_of(*more))


define("HALF", "(ALSO [,/:] [that [,]])* LAYOUT | [LEAD_IN] CLAUSES")


@rule("SENTENCE", "HALF (; HALF)* END")
@rule("SENTENCE", "LEAD_IN END", "'(' HALF [.] [')'] END", "ASIDE [CLAUSES] END")
@rule("SENTENCE", "CLAUSES (— | : &the | [,] DENOTING) DESCRIBING END", "END")
def _sentence(*parts: Meaning) -> Meaning:
    return all_of(*parts)


define("LAYOUT_PHRASE", "LINES | VALUES")


@rule(
    "LETTERS_IN_PASSING",
    "&CASE/LATIN/digit CLASS !after",
    "&consist/consisting/contain ~ANY [of] LETTERS",
)
def _letters_in_passing(letters: Meaning) -> Meaning:
    return Hint(Says((Subject(noun="string", is_plural=True),), letters))


rule("IN_DESCRIPTION", "LETTERS_IN_PASSING", cost=1.5)(all_of)


@rule("IN_DESCRIPTION", "&([the/AN] BEFORE_NOUN* string/word of/consisting) VALUES", cost=1.5)
def _described_string(values: Values) -> Meaning | None:
    return None if values.terms else Says((PRONOUN,), values.predicate)


table("PHRASE", {"in [one of] the following TYPE": Lines(noun="format")})
