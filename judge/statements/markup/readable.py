"""A statement or an editorial in LaTeX or HTML, as text for a person to read."""

import re
import textwrap

from judge.statements.markup.html import html_text
from judge.statements.markup.latex import latex_text
from judge.statements.markup.limits import check_length, check_page_length

COLUMNS = 100
# A person needs these marks, of which the reader of bounds has no use.
PREAMBLE = r"""
\newcommand{\item}{\par - }
\newcommand{\frac}[2]{((#1)/(#2))}
\newcommand{\includegraphics}[2][]{[picture: #2]}
"""
# A slide says after some commands when they take effect, as in \item<2->.
OVERLAID = r"\\(?:item|only|onslide|uncover|visible|includegraphics|begin)[a-zA-Z]*|\\begin\{\w+\}"
OVERLAY = re.compile(rf"({OVERLAID})\[?<[-+.,@|\w()]{{1,20}}>\]?(?!\d)")
BLOCK = re.compile(r"\\begin\{(?:alert|example)?block\}")
PLAIN_OPERAND = re.compile(r"(?<=\()\((\w+)\)(?=/)|(?<=/)\((\w+)\)(?=\))")


def _from_latex(source: str) -> str:
    check_length(source)
    source = OVERLAY.sub(r"\1 ", source)
    source = BLOCK.sub(r"\\section", source)
    return PLAIN_OPERAND.sub(r"\1\2", latex_text(PREAMBLE + source))


def _laid_out(text: str) -> str:
    """Each line is a paragraph, a heading or an item. Only items follow each other closely."""
    lines: list[str] = []
    for line in text.splitlines():
        paragraph = " ".join(line.split())
        if paragraph in ("", "##", "-"):
            continue
        is_item = paragraph.startswith("- ")
        if lines and not is_item:
            lines.append("")
        indent = "  " if is_item else ""
        lines += textwrap.wrap(paragraph, COLUMNS, subsequent_indent=indent, break_on_hyphens=False)
    return "\n".join(lines)


def readable_text(source: str, suffix: str) -> str:
    """`suffix` is ".tex" or ".html". Raises `InputError` if it is too long or too deep."""
    check_page_length(source)
    return _laid_out(_from_latex(source) if suffix == ".tex" else html_text(source))
