"""Alphabets such as "lowercase English letters and `?`", and lists of the values to choose from."""

from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, Number, Quoted
from judge.statements.parse.grammar.rules import define, rule, table, words
from judge.statements.parse.symbols import DOTS
from judge.statements.parse.syntax import MadeOf, OneOf
from judge.statements.parse.tokens import Token

words("LETTER_NOUN", "character letter symbol char alphabet sign")
words("LATIN", "english latin roman alphabetic")
define("OF_ALPHABET", "of/from/in [the] [lowercase] LATIN alphabet")
define("GLOSS", "'(' !LETTER_RANGE PLAIN+ ')'")


def _text_of(node: Node) -> str | None:
    match node:
        case Number(value):
            return str(value)
        case IndexVariable(text) | Quoted(text):
            return text
    return None


# A LITERAL is a word, a letter or a number that stands for itself.
define("LITERAL", "QUOTED ['s]")
rule("LITERAL", "!COUNT_WORD NUMBER ['s] !integer/number/string/line/per !(in/on each/a)")(_text_of)
words("COUNT_WORD", "two three four five six")
table("LITERAL", {"zeros | zeroes": "0", "ones": "1"})


@rule("BARE_LETTER", "!,/'('/')'/—/:/; &SYMBOL ANY !integers/numbers", cost=-0.5)
def _bare(token: Token) -> str:
    return token.text


define("ONE_VALUE", "[AN/the] [LETTER_NOUN/digit/string/word/number/integer] LITERAL [LETTER_NOUN]")
define("ONE_VALUE", "[AN/the] PLAIN_NOUNS (QUOTED | '(' [LETTER_NOUN] QUOTED ')')")
define("PLAIN_NOUNS", "~NOUN [~NOUN]")
define("CHOICE", "ONE_VALUE [~GLOSS | [,] (that/which DENOTE | DENOTING) ~GLOSS_WORD+]")
define("GLOSS_WORD", "!,/or !QUOTED PLAIN")


@rule("CHOICES", "[either] CHOICE (OR CHOICE)*", "[either] BARE_LETTER (OR BARE_LETTER)+")
@rule("CHOICES", "one/any of [the] [following] [~NUMBER] [~NOUN] [:] CHOICE (AND_OR CHOICE)+")
def _choices(*choices: str) -> OneOf:
    return OneOf(choices)


@rule("CHOICES", "(in | from | one of) [the] [set] TUPLE")
def _members(members: Apply) -> OneOf | None:
    texts = list(map(_text_of, members.operands))
    if DOTS in members.operands:
        letters = _letter_range(texts[0] or "", texts[-1] or "")
        return OneOf(tuple(letters)) if letters else None
    return None if None in texts else OneOf(tuple(filter(None, texts)))


define("LETTER", "LITERAL | BARE_LETTER")


@rule(
    "LETTER_RANGE",
    "[from] LETTER to/through/-/—/... LETTER [INCLUSIVE]",
    "between LETTER and LETTER [INCLUSIVE]",
    "LETTER (, ~LETTER)* [,] ... [,] [and/or] (~LETTER ,)* LETTER",
)
def _letter_range(first: str, last: str) -> str | None:
    if len(first) != 1 or len(last) != 1:
        return None
    letters = "".join(map(chr, range(ord(first), ord(last) + 1)))
    return letters if letters.isalnum() else None


@rule("LETTER_RANGE", "TERM", "'[' TERM ']'")
def _range_as_a_difference(node: Node) -> str | None:
    """The tokeniser takes a-z for a formula."""
    match node:
        case Apply("-", (first, last)):
            return _letter_range(_text_of(first) or "", _text_of(last) or "")
    return None


define("NARROWER", "[:] LETTER_RANGE | '(' [LETTER_NOUN] LETTER_RANGE ')'")
table(
    "CASE",
    {
        "lowercase | lower | small [case] | little": ascii_lowercase,
        "uppercase | upper | capital | big | large": ascii_uppercase,
    },
)


@rule("CASES", "[both] CASE [~NARROWER] [AND_OR CASE [~NARROWER]]")
def _cases(*cases: str) -> MadeOf:
    return MadeOf("".join(cases))


define("CLASS", "[LATIN] CASES [LATIN] [alphabet] LETTER_NOUN [OF_ALPHABET]")
define("CLASS", "[LATIN] LETTER_NOUN '(' CASES ')' | [LATIN] LETTER_NOUN in CASES")
table(
    "CLASS",
    {
        "LATIN LETTER_NOUN | letter [OF_ALPHABET]": MadeOf(ascii_letters),
        "alphanumeric LETTER_NOUN": MadeOf(ascii_letters + digits),
        "[decimal/arabic] digit": MadeOf(digits),
        "nonzero [decimal] digit": MadeOf(digits[1:]),
        "binary digit | bit": MadeOf("01"),
        "[opening and closing] [round] bracket/parenthesis": MadeOf("()"),
        "[single] (space | whitespace)": MadeOf(" "),
        "underscore": MadeOf("_"),
        "question/questions mark": MadeOf("?"),
        "exclamation mark": MadeOf("!"),
        "dot | period": MadeOf("."),
        "comma": MadeOf(","),
        "asterisk": MadeOf("*"),
    },
)
define("LETTER_GROUP", "CLASS")


@rule("LETTER_GROUP", "[~CLASS | LETTER_NOUN] NARROWER")
def _range_of_letters(letters: str) -> MadeOf:
    return MadeOf(letters)


@rule("LETTER_GROUP", "[the] first NUMBER CLASS")
def _first_letters(count: Node, letters: MadeOf) -> MadeOf | None:
    return MadeOf(letters.letters[: int(count.value)]) if isinstance(count, Number) else None


@rule("LETTER_GROUP", "LETTER_NOUN with/having/whose [the] [ascii] code [are] LIMITS")
def _ascii_codes(limits: Node) -> MadeOf | None:
    match limits:
        case Apply("and", (Apply(">=", (_, Number(low))), Apply("<=", (_, Number(high))))):
            letters = "".join(map(chr, range(max(int(low), 0), min(int(high), 127) + 1)))
            return MadeOf(letters) if letters.isprintable() else None
    return None


define("LISTED", "CHOICE | [LETTER_NOUN] BARE_LETTER [~GLOSS]")


@rule(
    "LETTER_GROUP",
    "[~CLASS | [~NUMBER [kind/type of]] [following] LETTER_NOUN] [:/,]"
    " [either] !(NAME !AND_OR) LISTED (AND_OR LISTED)* [LETTER_NOUN]",
    "~CLASS/LETTER_NOUN '(' LISTED (AND_OR LISTED)* ')'",
)
def _listed(*letters: str) -> MadeOf | None:
    return MadeOf("".join(letters)) if {len(each) for each in letters} == {1} else None


@rule("LETTER_GROUP", "LETTER_NOUN &from/in CHOICES")
def _from_a_set(choices: OneOf) -> MadeOf | None:
    return _listed(*choices.words)


words("ONLY", "only solely exclusively entirely just")


@rule(
    "LETTERS",
    "[ONLY] [the/any] LETTER_GROUP ((AND_OR | [,] as well as) [also] [[one] of]"
    " [the/AN] LETTER_GROUP)* [ONLY]",
)
def _joined(*groups: MadeOf) -> MadeOf:
    return MadeOf("".join(group.letters for group in groups))
