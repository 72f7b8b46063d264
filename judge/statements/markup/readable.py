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
OVERLAY = re.compile(r"(\\[a-zA-Z]+|\\begin\{\w+\})\[?<[-+.,@|\w()]{1,20}>\]?(?!\d)")  # Of a slide.
OVERLAID = (
    "\\item",
    "\\only",
    "\\onslide",
    "\\uncover",
    "\\visible",
    "\\includegraphics",
    "\\begin",
)
BLOCK = re.compile(r"\\begin\{(?:alert|example)?block\}")
PLAIN_OPERAND = re.compile(r"(?<=\()\((\w+)\)(?=/)|(?<=/)\((\w+)\)(?=\))")


def _without_overlay(found: re.Match[str]) -> str:
    return f"{found[1]} " if found[1].startswith(OVERLAID) else found[0]


def _from_latex(source: str) -> str:
    check_length(source)
    source = OVERLAY.sub(_without_overlay, source)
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
