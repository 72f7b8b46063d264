"""The ways in which English statements restrict an input. To teach the reader one, add a row.

A row is a pattern, and what a sentence that has it says. `wording.PIECES` lists the {PIECES}.
"""

import string

from judge.shapes.statement.meanings import (
    Phrasing,
    alphabet,
    bound,
    choices,
    claim,
    decimals,
    length,
    listed_letters,
    occurs,
    rule,
    same_length,
)

AT_MOST = (
    r"at most|up to|{NO} (?:be )?(?:more|greater|larger|bigger|longer|higher) than"
    r"|{NO} exceed(?:s|ing)?"
    r"|(?:less|smaller) than or equal to|maximum of|bounded by|limited by|exceeds"
)
AT_LEAST = r"at least|{NO} (?:be )?(?:less|smaller|fewer|shorter|lower) than|(?:greater|larger) than or equal to"
LETTERS = (
    r"(?:[- ]?case)?(?: (?:english|latin|roman))?(?: alphabet)?(?: (?:letter|character|alphabet)s?)"
)
LIST_OF_LETTERS = r"(?P<items>{LETTER}(?:{OR}{LETTER}){0,40})"
LIST_OF_WORDS = r"(?P<items>{WORD}(?:{OR}{WORD}){1,40})"
LOOPS = r"self[- ]?(?:loops?|edges?)|loops?|(?:to|with|and) (?:itself|themselves|himself)"
REPEATED_EDGES = r"(?:multi(?:ple)?|parallel|duplicate|repeated)[- ]?(?:edge|road|arc)s?"
ANY_TWO = r"(?:any|every|each|all) (?:two|pairs? of)"

PHRASINGS = (
    # Bounds in words.
    Phrasing(
        r"(?:between|ranging from|range(?: of| from)?) (?P<low>{AMOUNT}) (?:and|to|through) "
        r"(?P<high>{AMOUNT})",
        bound(),
    ),
    Phrasing(r"\bfrom (?P<low>{AMOUNT}) (?:up )?(?:to|through) (?P<high>{AMOUNT})", bound()),
    Phrasing(
        r"(?:\bin|range|interval|segment) \[(?P<low>{AMOUNT}) ?(?:[,;]|\.\.\.?) ?"
        r"(?P<high>{AMOUNT})\]",
        bound(),
    ),
    Phrasing(rf"(?:{AT_MOST}) (?P<high>{{AMOUNT}})", bound()),
    Phrasing(rf"(?:{AT_LEAST}) (?P<low>{{AMOUNT}})", bound()),
    Phrasing(r"(?P<high>{AMOUNT}) or (?:less|fewer)", bound()),
    Phrasing(r"(?P<low>{AMOUNT}) or (?:more|greater)", bound()),
    Phrasing(
        r"(?<!no )(?<!not )(?:less|smaller|fewer|shorter) than (?P<high>{AMOUNT})",
        bound(strict=True),
    ),
    Phrasing(r"(?<!no )(?<!not )(?:greater|larger) than (?P<low>{AMOUNT})", bound(strict=True)),
    Phrasing(
        r"(?<!non-)(?<!non )\b(?:positive|natural)(?= (?:\S+ )?(?:integer|number)s?\b)"
        r"|{IS} (?:strictly )?positive",
        claim(">=", 1),
    ),
    Phrasing(r"\bnon[- ]?negative", claim(">=", 0)),
    Phrasing(r"\bnon[- ]?zero(?= integer| number)|{IS} non[- ]?zero", claim("!=", 0)),
    # Lengths.
    Phrasing(r"\bnon[- ]?empty|{IS} not empty", length(">=", 1)),
    Phrasing(
        r"\blength (?:of (?:\S+ ){1,3}?)?(?:is |of )?(?:exactly |equal to |equals )?"
        r"(?P<amount>{AMOUNT})(?! ?[<>,]\S| is| does| and {NAME}| of| will)",
        length("=="),
    ),
    Phrasing(
        r"(?:of|with|has|have|contains?|exactly|are) (?P<amount>{AMOUNT})"
        r"(?= (?:\w+[ -]){0,3}(?:character|letter|symbol|digit)s\b)",
        length("=="),
    ),
    Phrasing(
        r"{IS} (?:an?|one) (?:(?!string|word|sequence)\S+ ){0,12}?(?:letter|character)\b",
        length("==", 1),
    ),
    Phrasing(r"(?P<amount>\d+)-(?:character|letter)\b", length("==")),
    Phrasing(r"(?:same|equal) lengths?|lengths .{0,30}(?:equal|the same)", same_length()),
    # Alphabets.
    Phrasing(
        r"\b(?:lower|small)(?:[- ]?case)?(?= (?:and|or|and/or) (?:upper|capital|big|large))"
        rf"|\b(?:lower|small){LETTERS}|(?:latin|english) lower[- ]?case"
        r"|letters (?:from )?\W?a\W? ?(?:-|to|through|\.\.\.?) ?\W?z\b\W?|\ba ?[-—] ?z\b",
        alphabet(string.ascii_lowercase),
    ),
    Phrasing(
        r"\b(?:upper|capital|big|large)(?:[- ]?case)?(?= (?:and|or|and/or) (?:lower|small))"
        rf"|\b(?:upper|capital|big|large){LETTERS}|(?:latin|english) (?:upper[- ]?case|capital)",
        alphabet(string.ascii_uppercase),
    ),
    Phrasing(
        r"(?<!case )(?<!small )(?<!capital )(?<!large )(?<!big )\b(?:english|latin) letters",
        alphabet(string.ascii_letters),
    ),
    Phrasing(
        r"(?:of|only|and|or|contains?|,) (?:decimal )?digits\b"
        r"(?! {LETTER}{OR}| (?:from|between) \W?1| after)",
        alphabet(string.digits),
    ),
    Phrasing(
        r"digits?(?: characters)? (?:from|between) \W?1\W? (?:to|and|through) \W?9\W?"
        r"|non-?zero digits",
        alphabet(string.digits[1:]),
    ),
    Phrasing(
        r"bit ?strings?|binary (?:string|representation|notation)s?"
        r"|(?:zeroe?s|0s) (?:and|or) (?:ones|1s)|ones (?:and|or) zeroe?s",
        alphabet("01"),
    ),
    Phrasing(
        r"(?:regular|correct|balanced) (?:bracket|parenthes.s) (?:sequence|string)",
        rule("balanced"),
    ),
    Phrasing(
        r"bracket sequence|(?:round |opening and closing )brackets|parentheses", alphabet("()")
    ),
    Phrasing(r"(?:letters|digits|characters),? (?:and|or) spaces", alphabet(" ")),
    Phrasing(
        r"(?:consist\w* (?:only |solely |entirely )?(?:of|from)|composed of|contain\w*"
        rf"|characters?|symbols?|letters?|digits?|{{IS}}|either|one of|and)"
        rf"(?: (?:only|the|either|characters?|symbols?|letters?|digits?))*:? {LIST_OF_LETTERS}",
        listed_letters(),
    ),
    Phrasing(r"{IS} (?:an? )?(?:[\w-]+ ){0,2}(?:string|word)s?\b", alphabet("")),
    Phrasing(
        rf"(?:{{IS}}|either|one of|=|equals?(?: to)?|\bin \{{)"
        rf"(?: (?:either|the strings?|one of))?:? ?{LIST_OF_WORDS}\}}?",
        choices(),
    ),
    Phrasing(
        r"(?P<sign>exactly|at least|at most|only) (?P<amount>{AMOUNT}) (?:\w+ ){0,4}?"
        r"(?P<letter>`[^`]`|'[^']'|\"[^\"]\"|[#*.@$](?=[ .s]))",
        occurs(),
    ),
    # Numbers.
    Phrasing(
        r"(?:at most|exactly|up to|more than|with|has|to) (?P<amount>{AMOUNT}) "
        r"(?:decimal (?:digit|place)s?|decimals"
        r"|(?:digit|place|number)s? after(?: the)? (?:decimal|point|comma)\w*(?: point)?)",
        decimals(),
    ),
    Phrasing(
        r"{IS} (?:an? |always )?even\b"
        r"|\b(?:an|one|positive|single) even(?= (?:integer|number|positive))",
        claim("==", 0, modulo=2),
    ),
    Phrasing(
        r"{IS} (?:an? |always )?odd\b"
        r"|\b(?:an|one|positive|single) odd(?= (?:integer|number|positive))",
        claim("==", 1, modulo=2),
    ),
    Phrasing(r"{IS} (?:a )?primes?\b|\bprime(?= (?:integer|number))", rule("prime")),
    Phrasing(r"(?:multiples? of|divisible by) (?P<amount>{AMOUNT})", rule("multiple")),
    Phrasing(r"co-?prime|relatively prime", rule("coprime")),
    Phrasing(
        r"{NO} .{0,30}?(?:leading|extra) (?:zero|0)(?:e?s)?"
        r"|{NO} (?:start|begin) with (?:a )?\W?(?:0|zero)\W?",
        rule("no leading zero"),
    ),
    # Lists.
    Phrasing(
        r"\b(?:pair|point|edge|position|coordinate|cell|segment|location|square)s\b.{0,50}?\b"
        r"(?:distinct|different|unique)\b|(?:distinct|different) (?:pair|point|cell)s",
        rule("distinct rows"),
    ),
    Phrasing(
        r"\bno two .{0,60}?(?:coincide|same (?:point|position|place|location|coordinates|cell))"
        r"|{NO} coincide",
        rule("distinct rows"),
    ),
    Phrasing(
        r"\b(?:distinct|unique)\b|{IS} (?:all |pairwise |mutually )?different"
        r"|\bdifferent(?= (?:\S+ )?(?:integer|number)s)|no two .{0,50}?(?:same|equal|identical)"
        r"|no duplicates",
        rule("distinct"),
    ),
    Phrasing(
        r"each \w+ (?:from|between) \S+ (?:to|and) \S+ (?:\w+ )?exactly once"
        r"|\bpermutation\b(?: of (?:length |size )?{AMOUNT}(?![\w,]))?",
        rule("permutation"),
    ),
    Phrasing(
        r"strictly (?:increasing|ascending)|(?<!non-)(?<!non)(?:increasing|ascending)",
        rule("rising"),
    ),
    Phrasing(
        r"strictly (?:decreasing|descending)|(?<!non-)(?<!non)(?:decreasing|descending)",
        rule("falling"),
    ),
    Phrasing(
        r"non[- ]?(?:decreasing|descending)|chronological|\bsorted\b(?! in| by)", rule("sorted")
    ),
    Phrasing(r"non[- ]?(?:increasing|ascending)", rule("reversed")),
    Phrasing(r"\bsymmetric(?:al)?\b", rule("symmetric")),
    # Graphs.
    Phrasing(r"\btrees?\b", rule("tree")),
    Phrasing(
        r"(?:graph|network|{IS}) (?:\w+ and )?connected\b(?! (?:by|to|with))"
        r"|connected,? (?:\w+,? ){0,3}graph",
        rule("connected"),
    ),
    Phrasing(
        rf"(?:reach|get|travel|go|move|path|way|route)\w* .{{0,30}}?"
        rf"(?:between {ANY_TWO}|(?:any|every|each) other"
        r"|from (?:any|every|each) \w+ to (?:any|every|each)).*",
        rule("connected"),
    ),
    Phrasing(
        r"(?:reach|get|travel)\w* .{0,40}?from (?:the )?\w+ (?P<amount>{AMOUNT})"
        r"|from \w+ (?P<start>\d) .{0,30}?(?:all|any|every)",
        rule("reachable"),
    ),
    Phrasing(
        r"graph {IS} simple|simple,? (?:\w+,? ){0,3}graph|{IS} simple\b|and simple\b",
        rule("simple"),
    ),
    Phrasing(
        rf"{{NO}} .{{0,50}}?(?:{LOOPS})|connects? (?:two|a pair of) (?:distinct|different) \w+",
        rule("no loops"),
    ),
    Phrasing(rf"{{NO}} .{{0,50}}?(?:{REPEATED_EDGES})", rule("no repeated edges")),
    Phrasing(
        rf"(?:at most|more than|only) one \w+ .{{0,40}}?(?:between|connect).*"
        rf"|{ANY_TWO} .{{0,60}}?(?:at most|more than) (?:one|once).*"
        rf"|no (?:pair|edge|road).{{0,40}}?(?:twice|more than once)"
        rf"|(?:pair|edge|road) .{{0,40}}?at most once",
        rule("no repeated edges"),
    ),
    Phrasing(r"acyclic|\bDAG\b|{NO} (?:\w+ ){0,3}cycles?", rule("acyclic")),
)
