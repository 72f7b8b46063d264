"""The one way to write each symbol, number and formula."""

import re
import unicodedata

_SPELLINGS = {
    "<=": "≤⩽≦",
    ">=": "≥⩾≧",
    "!=": "≠",
    "*": "⋅·×∗∙",
    "-": "−‐‑‒",
    "/": "÷⁄∕",
    "|": "∣│",
    "...": "…⋯⋮⋱",
    "'": "‘’′‚",
    '"': "“”„«»″",
    "~": "∼",
    " in ": "∈",
    " not in ": "∉",
    " sum ": "∑",
    " prod ": "∏",
    " sqrt": "√",
    " floor(": "⌊",
    " ceil(": "⌈",
    ")": "⌋⌉",
    "l": "ℓ",
    "": "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\ufeff\u00ad\ufffc",
}
ASCII = {ord(symbol): spelling for spelling, symbols in _SPELLINGS.items() for symbol in symbols}
SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿⁱᵏᵐ]+")
SUBSCRIPT = re.compile("[₀-₉₊₋ₐ-ₜᵢ-ᵥⱼ]+")
# Ligatures, full-width forms, and the italic letters of mathematics.
STYLED = re.compile("[\ufb00-\ufb04\uff01-\uff5e\u210e\U0001d400-\U0001d7ff]+")
NARROW_SPACE = "\u2009"
NARROW_GROUP = re.compile(r"(?<=\d)[\u00a0\u2006\u2009\u200a\u202f]+(?=\d{3}(?!\d))")
GROUPED = re.compile(r"(?<![\w.^])[1-9]\d{0,2}(, ?| |')\d{3}(?:\1\d{3})*(?!\d)")
BEFORE_ONE_NUMBER = re.compile(r"(?:[<>]=?|mod|modulo|most|than|exceeds?|to|by) ?-?$")
RELATION = re.compile(r" ?(?<![-<>=!:+])(<=|>=|!=|==|:=|<|>|=)(?![<>=]) ?")
SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")
LONG_SCRIPT = re.compile(r"(\^)(-?\d+)|(?<=\b[^\W\d_])(_)(\d\d+)")
NUMBERS = re.compile(r"(?P<opening>[(\[{])?(?<!\d)\d+(?:,\d+)+(?P<more>,| <)?")
# Where a bound follows a name or another bound, and a paste has lost the space between them.
TIGHT_BOUND = re.compile(r"(?<=[\w}])(?=\([^()]*(?:<|>|!=))|(?<=[\w}];)(?=[\w|-])")
TYPED_POWER = re.compile(r"(?<=\d) ?\*\* ?(?=-?\d)")  # As in 10**9.
DOTS = re.compile(r"\.(?: ?\.){2,}|\*{3}(?<=[ ,]\*{3})(?=[ ,])")


def _plain(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])


def ascii_symbols(text: str) -> str:
    if text.isascii():
        return text
    text = SUPERSCRIPT.sub(lambda found: "^{" + _plain(found) + "}", text)
    text = SUBSCRIPT.sub(lambda found: "_{" + _plain(found) + "}", text)
    text = STYLED.sub(_plain, text)
    text = NARROW_GROUP.sub("", text)
    return text.replace("=\u0338", "≠").translate(ASCII)


def _joined_digits(found: re.Match[str]) -> str:
    """`1,000` is one number, but `1,100` may be two."""
    groups = found[0].split(found[1])
    before = found.string[max(0, found.start() - 12) : found.start()]
    has_leading_zero = any(group.startswith("0") for group in groups)
    is_bound = BEFORE_ONE_NUMBER.search(before) is not None
    is_list = found[1] == ", " or found.string[found.end() :].lstrip().startswith("<")
    if has_leading_zero or (is_bound and not is_list):
        return "".join(groups)
    return found[0]


def _listed(found: re.Match[str]) -> str:
    """A lone `0,5` may be a decimal, and stays."""
    is_list = found["opening"] or found["more"] or found[0].count(",") > 1
    return re.sub(r",(?=\d)", ", ", found[0]) if is_list else found[0]


def _script(found: re.Match[str]) -> str:
    mark = found[1]
    body = found[2].strip()
    body = re.sub(r" ?([-+*,=<>]) ?", r"\1", body)
    if len(body) == 1:
        is_followed = found.string[found.end() : found.end() + 1].isalnum()
        return mark + body + " " * is_followed
    return f"{mark}{{{body}}}" if body else ""


def spaced(text: str) -> str:
    """With the spacing that holds in prose as in formulas. Its spaces must be single already."""
    text = DOTS.sub("...", text)
    text = TYPED_POWER.sub("^", text)
    text = GROUPED.sub(_joined_digits, text)
    text = RELATION.sub(r" \1 ", text)
    text = TIGHT_BOUND.sub(" ", text)
    text = re.sub(r" ?([⇒→]) ?", r" \1 ", text)
    text = re.sub(r"(?<=[\d)}])mod(?=[\d(]|\w\b)", " mod ", text)
    text = re.sub(r"(_\{[^{}]*\})?\^\{('+)\}", r"\2\1", text)
    text = NUMBERS.sub(_listed, text)
    text = re.sub(r" ?,(?: |(?!\d|$|[\"'])|(?<!\d,))", ", ", text)
    text = re.sub(r"\b(sum|prod) _", r"\1_", text)
    text = re.sub(r"(?<=, \.\.\.)(?=\w)", " ", text)
    text = re.sub(r"(?<=[\w}])\.\.\.(?=\w)", " ... ", text)
    text = re.sub(r"(?<=[(\[{]) | (?=[)\]}])", "", text)
    text = re.sub(r"(?<=[-+*/]) (?=(?:sum|prod)_|(?:sqrt|floor|ceil)\()", "", text)
    text = LONG_SCRIPT.sub(lambda x: f"{x[1] or x[3]}{{{x[2] or x[4]}}}", text)
    return SCRIPT.sub(_script, text)


def formula(text: str) -> str:
    """Text that is known to be mathematics, where a dash is a minus and a comma parts a list."""
    text = ascii_symbols(text).replace("–", "-")
    text = " ".join(text.split())
    text = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text)
    text = re.sub(r" ?([-+*/_^]) ?", r"\1", text)
    text = re.sub(r"\b(in|mod|and|or|to)-", r"\1 -", text)
    text = re.sub(r"\b(min|max|gcd|lcm|log|sqrt) \(", r"\1(", text)
    text = re.sub(r"\| ?([^|<>=, ]+) ?\|", r"|\1|", text)
    text = GROUPED.sub(_joined_digits, text)
    return spaced(re.sub(", ?", ", ", text))
