"""Guesses what was raised or lowered, in a paste where 10^5 came as `105` and a_i as `ai`."""

import re

from judge.statements.markup.notation import ascii_symbols
from judge.statements.markup.paste_mathjax import FORMULA_END

# Nobody types these, so they show that the text comes from a rendered page.
RENDERED = re.compile(f"[≤≥⩽≦⋅·×−…\u2009{FORMULA_END}]")
HAS_EXPONENTS = re.compile(r"[\w)]\^|\$[^$\n]+≤|\d\*\*\d|\b\de\d\d?\b|[⁰¹²³⁴-⁹]")
HAS_SUBSCRIPTS = re.compile(r"\b[^\W\d_]_[\w{]|[₀-₉ᵢⱼₙ]")

_BEFORE_BOUND = r"(?:[<>]=?|[*/]|\b(?:exceeds?|exceeding|than|most|least|modulo|mod|to|and|is))"
_POWER = r"""(?:(?P<ten>10)(?P<of_ten>[2-9]|1\d|[235]0|[1-5]00+)
    |(?P<two>2)(?P<of_two>1[5-9]|20|3[0-2]|6[0-4]))(?![\w^]|[.,]\d{3}|\.\d|\s\d{3})"""
POWER = re.compile(
    rf"""(?P<before>{_BEFORE_BOUND}\s*(?:-\s?)?)?(?<![\w.])(?<!\d\s){_POWER}
    (?P<after>(?=\s?(?:[<>]|\+\s?[79]\b)))?""",
    re.VERBOSE,
)
# Nobody writes 2*105 or 109+7 for what they say, and only a paste has these marks.
SURE_POWER = re.compile(rf"\d\s?\*\s?10\d|\b109\s?\+\s?[79]\b|[\u2009{FORMULA_END}]")
NEGATIVE_POWER = re.compile(r"(?<![\w.])10\s?-\s?([1-9]|1[0-8])(?!\w|\.\d)")
ABOUT_ERROR = re.compile(r"error|precision|accura|differ|погрешност|точност|[<>]", re.IGNORECASE)

# A fraction loses its bar too. This one, the number of pairs, is the only common one.
PAIRS = re.compile(r"\b(([A-Za-z])\*?\(\2[-+]1\))2(?!\d)")

_GAP = "\u2009?"
_INDEX = rf"(?:[ij][ij]|[a-zNMKQHW](?:{_GAP}[-+]{_GAP}1(?!\d))?|\d\d?)"
_SECOND_INDEX = rf"(?:,{_GAP}(?:[a-zNMW]|\d)(?!\w))"
LONG_ARRAY = re.compile(r"\b([a-z]{2,8})(?:1,\s?(?:\1[2n]|\.\.\.)|i\s?<=)")
MAX_LONG_ARRAYS = 20
SYMBOL_BEFORE = re.compile(r"(?:[<>=]\s?|[-+*/|]\u2009?|\.\.\.,?\s?|,\u2009?)$")
SYMBOL_AFTER = re.compile(rf"\s?[<>=]|\s?!=|\u2009?[+*|]|{FORMULA_END}")
FOREIGN_WORDS = {"si", "ni", "vi", "ai", "di"}  # Of French, Swedish and Italian.
NEVER_NAMES = {"in", "if", "is", "it", "of", "on", "or", "to", "th", "st", "nd", "rd"}


def _with_exponents(line: str, guesses: dict[str, str]) -> str:
    def power(found: re.Match[str]) -> str:
        if found["before"] is None and found["after"] is None:
            return found[0]
        base = found["ten"] or found["two"]
        exponent = found["of_ten"] or found["of_two"]
        guesses[base + exponent] = f"{base}^{exponent}"
        return f"{found['before'] or ''}{base}^{{{exponent}}}"

    def negative_power(found: re.Match[str]) -> str:
        guesses[f"10-{found[1]}"] = f"10^-{found[1]}"
        return f"10^{{-{found[1]}}}"

    def pairs(found: re.Match[str]) -> str:
        guesses[found[0]] = f"{found[1]}/2"
        return f"({found[1]})/(2)"

    line = PAIRS.sub(pairs, line)
    if ABOUT_ERROR.search(line):
        line = NEGATIVE_POWER.sub(negative_power, line)
    return POWER.sub(power, line)


def _is_in_formula(name: re.Match[str]) -> bool:
    before = name.string[max(0, name.start() - 6) : name.start()]
    return bool(SYMBOL_BEFORE.search(before) or SYMBOL_AFTER.match(name.string, name.end()))


def _name_pattern(text: str) -> re.Pattern[str]:
    """A name and what may be its indices. A name is one letter, unless it is seen in a list."""
    words = list(dict.fromkeys(LONG_ARRAY.findall(text)))[:MAX_LONG_ARRAYS]
    base = "|".join([*words, "[A-Za-z]"])
    return re.compile(
        rf"(?<![^\W\d]|['\\])(?P<base>{base})(?P<index>{_INDEX})(?P<second>{_SECOND_INDEX})?"
        r"(?=(?P=base)\d|'s|[^\w']|$)"
    )


def _with_subscripts(text: str, guesses: dict[str, str]) -> str:
    pattern = _name_pattern(text)
    names = list(pattern.finditer(text))
    in_formulas = {name[0] for name in names if _is_in_formula(name)}
    words = set() if " the " in text else FOREIGN_WORDS - in_formulas
    indexed = [name for name in names if name["index"][0] in "01ij" and name[0] not in words]
    arrays = {name["base"] for name in indexed}
    tables = {name["base"] for name in indexed if (name["second"] or "").endswith(("j", "1", "2"))}

    def subscripted(name: re.Match[str]) -> str:
        base = name["base"]
        index = name["index"]
        second = name["second"] or ""
        if base not in arrays:
            if index == "2" and name[0] in in_formulas:
                guesses[f"{base}2"] = f"{base}^2"
                return f"{base}^2{second}"
            return name[0]
        is_sure = index[0] in "ij" or index[0].isdigit()
        if not is_sure and (name[0] in NEVER_NAMES or not _is_in_formula(name)):
            return name[0]
        return f"{base}_{{{index}{second}}}" if base in tables else f"{base}_{{{index}}}{second}"

    return pattern.sub(subscripted, text)


def possible_powers(text: str) -> set[int]:
    """Return the numbers in a text with no exponent, such as 220, that may have lost theirs."""
    bounds = (each for each in POWER.finditer(text) if each["before"] or each["after"] is not None)
    digits = (each[0].removeprefix(each["before"] or "") for each in bounds)
    return set() if "^" in text else set(map(int, digits))


def _has_lost_exponents(text: str) -> bool:
    """One number that looks like a power may be chance. Two are not, and nor is `ai` for a_i."""
    has_lost_subscripts = not HAS_SUBSCRIPTS.search(text) and _with_subscripts(text, {}) != text
    return has_lost_subscripts or len(possible_powers(text)) > 1 or bool(SURE_POWER.search(text))


def with_scripts(text: str, *, is_sure: bool) -> tuple[str, tuple[str, ...]]:
    """Return the text, and a note on each exponent that was put back."""
    if not RENDERED.search(text) or HAS_EXPONENTS.search(text):
        return text, ()
    has_subscripts = HAS_SUBSCRIPTS.search(text)
    guesses: dict[str, str] = {}
    text = ascii_symbols(text)
    if is_sure or _has_lost_exponents(text) or not possible_powers(text):
        text = "\n".join(_with_exponents(line, guesses) for line in text.split("\n"))
    if not has_subscripts:
        text = _with_subscripts(text, guesses)
    return text, tuple(f"read {pasted} as {meant}" for pasted, meant in guesses.items())
