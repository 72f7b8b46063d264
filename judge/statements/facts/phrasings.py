"""The ways in which English statements restrict an input. To teach the reader one, add a line.

A row is a meaning and the patterns that have it. `wording.PIECES` lists their {PIECES}; the groups
`low`, `high`, `amount`, `items` and `letter` hand values to the meaning.
"""

from collections.abc import Iterator
from itertools import islice
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from judge.shapes.formula.expressions import Number
from judge.statements.facts.found import Context, Found, Meaning
from judge.statements.facts.meanings import (
    ITS_LENGTH,
    alphabet,
    ascii_codes,
    choices,
    claim,
    decimals,
    differs,
    each_letter_once,
    each_occurs,
    first_of_alphabet,
    length,
    letter_range,
    letters_at,
    listed_letters,
    marks,
    occurs,
    remainder,
    rule,
    same_length,
    time_of_day,
)
from judge.statements.facts.model import Fact
from judge.statements.facts.worded_bounds import bound
from judge.statements.parse.sections import Sentence
from judge.statements.wording import phrase

MAX_MATCHES = 4  # Of one pattern in a sentence. Further ones leave it unread.


class Phrasing:
    def __init__(self, meaning: Meaning, *patterns: str) -> None:
        self.meaning = meaning
        self.patterns = list(map(phrase, patterns))

    def facts(self, sentence: Sentence, context: Context) -> Iterator[Fact]:
        for pattern in self.patterns:
            for match in islice(pattern.finditer(sentence.text), MAX_MATCHES):
                yield from self.meaning(Found(match, sentence, context))


BOUNDS = (
    Phrasing(
        bound(),
        r"(?:between|ranging from|range of) {LOW} (?:and|to|through) {HIGH}",
        r"\bfrom {LOW} (?:up )?(?:to|through) {HIGH}",
        r"(?:\bin|range|interval|segment) \[{LOW} ?(?:[,;]|\.\.\.?) ?{HIGH}\]",
        r"(?:at most|up to|maximum of|bounded by|limited by) {HIGH}",
        r"{NO} (?:be )?(?:more|greater|larger|bigger|longer|higher) than {HIGH}",
        r"{NO} exceed(?:s|ing)? {HIGH}",
        r"exceeds {HIGH}",  # After "neither" or "no".
        r"(?:less|smaller) (?:than or equal to|or equal (?:to|than)) {HIGH}",
        r"{HIGH} or (?:less|fewer)",
        r"at least {LOW}",
        r"{NO} (?:be )?(?:less|smaller|fewer|shorter|lower) than {LOW}",
        r"(?:greater|larger) (?:than or equal to|or equal (?:to|than)) {LOW}",
        r"{LOW} or (?:more|greater)",
    ),
    Phrasing(
        bound(strict=True),
        r"(?<!no )(?<!not )(?<!not be )(?:less|smaller|fewer|shorter) than {HIGH}",
        r"(?<!no )(?<!not )(?<!not be )(?:greater|larger) than {LOW}",
    ),
    Phrasing(
        claim(">=", 1),
        r"(?<!non-)(?<!non )\b(?:positive|natural)(?= (?:\S+ )?(?:integer|number)s?\b)",
        r"{IS} (?:strictly )?positive",
    ),
    Phrasing(claim(">=", 0), r"\bnon[- ]?negative"),
    Phrasing(
        differs,
        r"(?:is not|can't be|cannot be|will not be) equal to {VALUE}",
        r"(?:none|neither) of (?:them|these(?: \w+)?) (?:is|are|equals?)(?: equal to)? {VALUE}",
    ),
    Phrasing(claim("!=", 0), r"\bnon[- ]?zero(?= integer| number)", r"{IS} non[- ]?zero"),
)

LENGTHS = (
    Phrasing(length(">=", 1), r"\bnon[- ]?empty", r"{IS} not empty"),
    Phrasing(
        length("=="),
        r"\blength (?:of (?:\S+ ){1,3}?)?(?:is |of )?(?:exactly |equal to |equals )?{VALUE}"
        r"(?! ?[<>]|,\S| is| does| and {NAME}| of| will| between)",
        r"(?:of|with|has|have|contains?|exactly|are) {VALUE}"
        r"(?= (?:\w+[ -]){0,3}(?:character|letter|symbol|digit)s\b)",
        r"(?:of|with|contains?) {VALUE}(?= zeroe?s and ones)",
        r"{IS} {VALUE} (?:character|letter|symbol)s long",
        r"(?P<amount>\d+)-(?:character|letter)\b",
    ),
    Phrasing(
        length("==", 1),
        r"{IS} (?:an?|one) (?:(?!string|word|seq)\S+ ){0,12}?(?:letter|character)\b",
    ),
    Phrasing(same_length, r"(?:same|equal) lengths?", r"lengths .{0,30}(?:equal|the same)"),
)

ALPHABETS = (
    Phrasing(
        alphabet(ascii_lowercase),
        r"\b(?:lower|small){CASE}(?: (?:english|latin|roman))? "
        r"(?:letter|char|alphabet|symbol)\w*{NO_LIST}",
        r"\b(?:lower|small){CASE}(?=(?: \(.{1,12}\))? (?:and|or|and/or) "
        r"(?:upper|capital|big|large))",
        r"(?:latin|english) lower{CASE}|\bor lower{CASE}",
        r"\b(?-i:a)\W?(?: ?[-—] ?| to | through |, ?\.\.\., ?)\W?(?-i:z)\b\W?",
    ),
    Phrasing(
        alphabet(ascii_uppercase),
        r"\b(?:upper|capital|big|large){CASE}(?: (?:english|latin))? "
        r"(?:letter|char|alphabet|symb)\w*{NO_LIST}",
        r"\b(?:upper|capital|big|large){CASE}"
        r"(?=(?: \(.{1,12}\))? (?:and|or|and/or) (?:lower|small))",
        r"(?:latin|english) (?:upper{CASE}|capital)|\bor upper{CASE}",
        r"\b(?-i:A)\W?(?: ?[-—] ?| to | through |, ?\.\.\., ?)\W?(?-i:Z)\b\W?",
    ),
    Phrasing(
        alphabet(ascii_letters, vague=True),
        r"(?:of|only|and|or|,|an?) (?:english|latin) (?:letters?|alphabet)",
        r"letters of (?:the )?(?:english|latin) alphabet",
    ),
    Phrasing(
        alphabet(digits),
        r"(?<!number )(?<!sum )(?:of|only|and|or|contains?|,) (?:(?:a|decimal|arabic) )?digits?\b"
        r"(?! {LETTER}{OR}| (?:from|between) | after)",
        r"(?:string|sequence|line|consist\w*) of {AMOUNT} digits\b(?! {LETTER}{OR}| from)",
        r"decimal (?:representation|notation|presentation)(?= of)|digit (?:sequence|string)",
    ),
    Phrasing(alphabet(digits[1:]), r"non-?zero digits"),
    Phrasing(
        letter_range,
        r"(?:digit|character)s?(?: [a-z ]{0,25}(?:number|digit))? (?:from|between) "
        r"\W?(?P<first>\d)\W? (?:to|and|through) \W?(?P<last>\d)\b\W?",
        r"`(?P<first>\w)`(?:, `\w`)*,? \.\.\.,? (?:or |and )?`(?P<last>\w)`",
        r"[`'\"](?P<first>\w)[`'\"] (?:to|through) [`'\"](?P<last>\w)[`'\"]",
    ),
    Phrasing(first_of_alphabet, r"first {VALUE} (?:\w+ ){0,2}letters"),
    Phrasing(alphabet(ascii_letters + digits), r"alphanumeric"),
    Phrasing(
        ascii_codes,
        r"(?:ASCII[- ]?)?codes? (?:[a-z]+ ){0,3}(?P<first>\d\d)(?: \([^()]*\))? (?:to|and) "
        r"(?P<last>\d\d\d?)\b",
    ),
    Phrasing(time_of_day, r"(?:format:? )?\W?\bhh:mm\b(?!:)\W?"),
    Phrasing(alphabet("_"), r"(?:and|or|,) (?:an? )?underscores?"),
    Phrasing(alphabet("?"), r"(?:and|or|,|of) (?:a )?questions? marks?"),
    Phrasing(alphabet("."), r"(?:and|or|,|of) (?:dots|periods)"),
    Phrasing(
        alphabet("01"),
        r"bit ?strings?|binary (?:string|number|representation|notation)s?|in base two",
        r"(?:zeroe?s|0'?s) (?:and|or) (?:ones|1'?s)|ones (?:and|or) zeroe?s|numbers zero and one",
    ),
    Phrasing(
        alphabet("()"), r"bracket sequence|(?:round|opening and closing) brackets|parentheses"
    ),
    Phrasing(alphabet(" "), r"(?:letters|digits|characters),? (?:and|or) spaces"),
    # An adjective is no part of the match, so that "is a good string" stays unread.
    Phrasing(alphabet(""), r"{IS}(?= (?:an? )?(?:[\w-]+ ){0,2}(?:string|word)s?\b)"),
    Phrasing(
        listed_letters,
        r"(?:consist\w* (?:\w+ly )?(?:of|from)|composed of|made up of"
        r"|contain\w*){FILLERS} {LETTERS}",
        r"(?:characters?|symbols?|letters?|digits?|{IS}|either|one of){FILLERS} {LETTERS}",
    ),
    Phrasing(
        choices,
        r"(?:{IS}|either|one of|each|(?<![<>!])(?<!\b[ij] )=|equals?(?: to)?|\bin \{|(?<=[rs] )\()"
        r"(?: (?:either|the strings?|one of))?:? ?"
        r"(?P<items>{WORD}(?:{OR}{WORD}){1,40})(?! ?[<>^*+]|\d|(?:, \d+)*, \.\.\.)\}?",
    ),
    Phrasing(
        rule("balanced"), r"(?:regular|correct|balanced) (?:bracket|parenthes.s) (?:seq|str)\w+"
    ),
)

LETTERS = (
    Phrasing(
        occurs,
        r"(?P<sign>exactly|at least|at most|only) {VALUE} (?:\w+ ){0,4}?{QUOTED_LETTER}"
        r"(?!,? and (?:exactly )?one )",
        r"(?<!and ){QUOTED_LETTER} (?:appears|occurs) (?P<sign>exactly|at least|at most) "
        r"(?P<amount>once)",
    ),
    Phrasing(
        each_occurs,
        r"exactly {VALUE} (?P<items>{QUOTED}(?:(?:'s)? ?(?:,? and|,) {QUOTED}){1,9})(?:'s)?",
    ),
    Phrasing(
        marks,
        r"exactly one (?:\w+ ){0,4}{QUOTED}(?:,? (?:and )?(?:exactly )?one (?:\w+ ){0,4}{QUOTED})+",
        r"{QUOTED}(?:,? (?:and )?{QUOTED})+ (?:each )?(?:appear|occur)s? exactly once",
    ),
    Phrasing(
        each_letter_once,
        r"permutation of {RANGE_OF_LETTERS}",
        r"contain\w* each of {RANGE_OF_LETTERS} exactly once",
    ),
    Phrasing(
        letters_at(Number(1)),
        r"first {LETTER_OF} is (?P<items>{QUOTED})(?!{OR})",
        r"(?:starts|begins) with (?P<items>{QUOTED})(?!{OR})",
    ),
    Phrasing(
        letters_at(ITS_LENGTH),
        r"last {LETTER_OF} is (?P<items>{QUOTED})(?!{OR})",
        r"ends with (?P<items>{QUOTED})(?!{OR})",
    ),
    Phrasing(
        letters_at(Number(1), ITS_LENGTH),
        r"first and (?:the )?last {LETTER_OF} (?:are|equal) (?P<items>{QUOTED}(?: and {QUOTED})?)",
    ),
    Phrasing(
        letters_at(),
        r"(?P<amount>\d+)-(?:st|nd|rd|th) {LETTER_OF} is (?P<items>{QUOTED})(?!{OR})",
    ),
)

NUMBERS = (
    Phrasing(
        decimals,
        r"(?:at most|exactly|up to|more than|with|has|to) {VALUE} decimal(?: digit| place)?s?",
        r"(?:at most|exactly|up to|more than|with|has) {VALUE} \w+ after(?: the)? (?:decimal|point)"
        r"(?: point)?",
    ),
    Phrasing(
        claim("==", 0, modulo=2),
        r"(?<![*+-]\w ){IS} (?:an? |always )?even\b",
        r"\b(?:an|one|positive|single|contains) even(?= (?:integer|number|positive))",
    ),
    Phrasing(
        claim("==", 1, modulo=2),
        r"(?<![*+-]\w ){IS} (?:an? |always )?odd\b",
        r"\b(?:an|one|positive|single|contains) odd(?= (?:integer|number|positive))",
    ),
    Phrasing(
        rule("prime", of_each=True),
        r"{IS} (?:a )?primes?\b",
        r"\b(?:a|one|single|two|{NAME}) prime(?= (?:integer|number))",
    ),
    Phrasing(rule("multiple", of_each=True), r"(?:multiples? of|divisible by) {VALUE}"),
    Phrasing(remainder(0), r"(?<!\S)(?=\S+[*+-]){LOW} is (?:a multiple of|divisible by) {VALUE}"),
    Phrasing(remainder(0, modulo=2), r"(?<![^ (])(?=\S+[*+-]){LOW} is even"),
    Phrasing(remainder(1, modulo=2), r"(?<![^ (])(?=\S+[*+-]){LOW} is odd"),
    Phrasing(rule("divisor", of_each=True), r"(?:divisors? of|divides) {VALUE}"),
    Phrasing(rule("coprime"), r"co-?prime|relatively prime"),
    Phrasing(
        rule("no leading zero"),
        r"{NO} .{0,30}?(?:leading|extra) (?:zero|0)(?:e?s)?",
        r"{NO} (?:start|begin) with (?:a )?\W?(?:0|zero)\W?",
    ),
)

LISTS = (
    Phrasing(
        rule("distinct rows"),
        r"\b{POINTS}\b(?=.{0,50}?\b(?:distinct|different|unique)\b).*?"
        r"(?:distinct|different|unique)",
        r"(?:distinct|different) {POINTS}",
        r"(?<=[\w}]\) )(?:are|is) (?:all |pairwise )?(?:distinct|different|unique)",
        r"\bno two .{0,60}?(?:coincide|same (?:point|position|place|location|coordinates|cell))",
        r"{NO} coincide",
    ),
    Phrasing(
        rule("distinct"),
        r"(?<!number of )\b(?:distinct|unique)\b(?! {POINTS})(?! {LETTER_NOUN})",
        r"{IS} (?:all |pairwise |mutually )?different",
        r"\bdifferent(?= (?:\S+ )?(?:integer|number)s)",
        r"no two .{0,50}?(?:same|equal|identical)|no duplicates",
    ),
    Phrasing(
        rule("distinct letters"),
        r"(?<!number of )\b(?:distinct|different|unique)(?= {LETTER_NOUN})",
        r"{NO} contain (?:two or more |two )?(?:same|equal|repeated) (?:letter|char|alphabet)\w*",
    ),
    Phrasing(
        rule("not all equal"),
        r"\bnot all (?:of )?(?:{NAME}(?:,|,? and)? ){1,9}are (?:the same|equal)(?=\.?$)",
    ),
    Phrasing(
        rule("permutation"),
        r"\bpermutations?\b(?: of (?:length |size )?{AMOUNT}(?![\w,]))?",
        r"(?:each|every) \w+ (?:from|between) \S+ (?:to|and) \S+ (?:\w+ ){0,4}exactly once",
        r"(?:all|each) (?:number|integer|value)s? (?:occur|appear)s? exactly (?:once|one time)",
    ),
    Phrasing(
        rule("rising"), r"(?:strictly |(?<!non-)(?<!non)\b)(?:increasing|ascending)(?: order)?"
    ),
    Phrasing(
        rule("falling"), r"(?:strictly |(?<!non-)(?<!non)\b)(?:decreasing|descending)(?: order)?"
    ),
    Phrasing(
        rule("sorted"),
        r"non[- ]?(?:decreasing|descending)(?: order)?|chronological(?: order)?",
        r"\bsorted\b(?! (?:in|by) .{0,30}(?<!non-)(?:decreasing|descending))",
    ),
    Phrasing(rule("reversed"), r"non[- ]?(?:increasing|ascending)(?: order)?"),
    Phrasing(rule("symmetric"), r"\bsymmetric(?:al)?\b"),
)

GRAPHS = (
    Phrasing(
        rule("tree"), r"\b(?:valid |correct )?trees?\b", r"exactly one (?:simple )?(?:path|way).*"
    ),
    Phrasing(
        rule("connected"),
        r"(?:graph|network|{IS}) (?:\w+ and )?connected\b(?! (?:by|to|with))",
        r"connected,? (?:\w+,? ){0,3}graph",
        r"{REACH} .{0,30}?(?:between {ANY_TWO}|(?:any|every|each) other).*",
        r"{REACH} .{0,30}?from (?:any|every|each) \w+ to (?:any|every|each).*",
    ),
    Phrasing(
        rule("reachable"),
        r"(?:every|each|all|any) \w+ (?:\w+ ){1,2}reach\w+ from (?:the )?\w+ {VALUE}",
        r"{REACH} .{0,15}?(?:every|each|all|any) .{0,20}?from (?:the )?\w+ {VALUE}",
        r"from \w+ {VALUE} .{0,30}?(?:all|any|every) .*",
    ),
    Phrasing(rule("simple"), r"simple,? (?:\w+,? ){0,3}graph", r"(?:{IS}|and) simple\b(?! path)"),
    Phrasing(
        rule("no loops"),
        r"{NO} .{0,50}?(?:self[- ]?(?:loop|edge)s?|loops?|(?:to|with|and) (?:itself|themselves))",
        r"connects? (?:two|a pair of) (?:distinct|different) \w+",
    ),
    Phrasing(
        rule("no repeated edges"),
        r"{NO} .{0,50}?(?:multi(?:ple)?|parallel|duplicate|repeated)[- ]?(?:edge|road|arc)s?",
        r"(?:at most|{NO} .{0,20}?more than|only) one \w+ .{0,40}?(?:between|connect).*",
        r"(?:between )?{ANY_TWO} .{0,60}?(?:at most|more than) (?:one|once).*",
        r"no (?:pair|edge|road).{0,40}?(?:twice|more than once)",
        r"(?:pair|edge|road) .{0,40}?(?:at most|only|(?:listed|given) exactly) once",
        r"no (?:two|pairs? of) .{0,40}?by more than one \w+",
    ),
    Phrasing(rule("acyclic"), r"acyclic|\bDAG\b", r"{NO} (?:\w+ ){0,3}cycles?"),
)

PHRASINGS = (*BOUNDS, *LENGTHS, *ALPHABETS, *LETTERS, *NUMBERS, *LISTS, *GRAPHS)
