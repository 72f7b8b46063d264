"""What the commands of TeX that matter in a statement come to in plain text."""

import functools

from judge.statements.markup.notation import NARROW_SPACE

# For each result, the commands that give it. #1 is the first argument, and #2 the second.
_RESULTS = {
    "≤": "le leq leqq leqslant",
    "≥": "ge geq geqq geqslant",
    "≠": "ne neq",
    "<": "lt textless",
    ">": "gt textgreater",
    "⇒": "implies Longrightarrow",
    "*": "cdot times ast cdotp",
    "…": "dots ldots cdots vdots ddots dotsc dotsb dotsm dotso",
    "|": "vert lvert rvert mid | textbar",
    "{": "{ lbrace",
    "}": "} rbrace",
    "[": "lbrack",
    "]": "rbrack",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    " in ": "in",
    " not in ": "notin",
    " sum ": "sum",
    " prod ": "prod",
    " mod ": "mod bmod",
    " (mod #1)": "pmod",
    " sqrt(#1)": "sqrt",
    "(#1)/(#2)": "frac dfrac tfrac cfrac nicefrac sfrac",
    " binom(#1, #2)": "binom dbinom tbinom",
    "^{#1}": "textsuperscript",
    "_{#1}": "textsubscript",
    "\\": "backslash textbackslash",
    NARROW_SPACE: ", thinspace",
    " ": "; : > quad qquad enspace space hfill",
    " #0": "hspace phantom hphantom",
    "\n": "par newline item bigskip medskip smallskip tabularnewline cr",
    "": "! - / @ left right big Big bigl bigr Bigl Bigr bigg Bigg limits nolimits displaystyle",
    "#0": """label ref eqref cite vspace includegraphics color usepackage documentclass pagestyle
        thispagestyle cline input include import url tag vphantom graphicspath""",
    "#0#0": "setlength setcounter addtolength epigraph rule",
    "#0#0#0": "illustration",
    "#0#2": "href textcolor raisebox scalebox parbox",
    "#0#0#3": "multicolumn multirow resizebox",
    "#1": "mathrm mathit mathbf mathsf mathbb mathcal boldsymbol bm num numprint operatorname",
    "\n## #1\n": "section subsection subsubsection paragraph problemname title",
    "\n## Input\n": "InputFile",
    "\n## Output\n": "OutputFile",
    "\n## Examples\n": "Example Examples",
    "\n## Note\n": "Note Notes Explanation Explanations",
    "\n## Scoring\n": "Scoring",
    "\n## Constraints\n": "Constraints",
    "\n## Interaction\n": "Interaction",
    "\n#1\n#2\n": "exmp",
    "\n#0#0": "exmpfile",
}
RESULTS = {f"\\{name}": result for result, names in _RESULTS.items() for name in names.split()}
RESULTS |= {f"\\{name}": f" {name} " for name in "min max gcd lcm log ln sin cos deg".split()}
RESULTS |= {f"\\{symbol}": symbol for symbol in "%$&#_"}
RESULTS |= {"\\ ": " ", "\\\n": " ", "\\\\": "\n"}

TEXT = {r"\text", r"\textrm", r"\textit", r"\textbf", r"\textsf", r"\textnormal", r"\mbox"}
TYPEWRITER = {r"\texttt", r"\mathtt", r"\t", r"\code"}
ACCENTS = {"\\" + accent for accent in "\"'`^~=.cvuHr"}
DEFINITIONS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator"}
# These may have a star, or an option in square brackets.
WITH_OPTIONS = {r"\\", r"\item", r"\sqrt", r"\operatorname"}
WITH_OPTIONS |= {name for name, result in RESULTS.items() if "#0" in result or "## #" in result}

MATH_ENVIRONMENTS = {"equation", "align", "gather", "eqnarray", "displaymath", "math", "multline"}
HIDDEN_ENVIRONMENTS = {"tikzpicture", "comment", "picture"}
# How many arguments of \begin{name} are not text.
ENVIRONMENT_ARGUMENTS = {
    "array": 1,
    "longtable": 1,
    "minipage": 1,
    "multicols": 1,
    "problem": 5,
    "tabular": 1,
    "tabularx": 2,
    "wrapfigure": 2,
}


@functools.cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    results = {f"\\{spec.macroname}": spec.simplify_repl for spec in specs}
    return {name: x for name, x in results.items() if isinstance(x, str) and "%" not in x}


def symbol(command: str) -> str:
    """A Greek letter or another character. A command that is not known gives nothing."""
    return _symbols().get(command, "")


@functools.lru_cache(maxsize=256)
def accented(accent: str, letter: str) -> str:
    if len(letter) != 1 or not letter.isalpha():
        return letter or accent[1:]
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text().latex_to_text(f"{accent}{{{letter}}}"))
