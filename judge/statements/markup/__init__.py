"""A statement in any markup, as the one plain text that its facts are read from.

    ## Input
    The first line has n (1 <= n <= 2*10^5) — the length of a string of `a` and `b`.

There is a line for each heading, paragraph, list item, table row and line of a preformatted block.
Code is in backticks. Mathematics is ASCII, and has no delimiters.
"""

import re
import unicodedata
from typing import NamedTuple

from judge.statements.markup.canonical import canonical_text
from judge.statements.markup.headings import title_of
from judge.statements.markup.limits import check_length, check_lines, check_page_length

HTML_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta)", re.IGNORECASE)
HTML_TAG = re.compile(r"</(?:p|div|span|h\d|li|pre|var|su[bp]|td|body)>|<br ?/?>", re.IGNORECASE)
MARKDOWN_BLOCK = re.compile(r"^(?:#{1,6} +\w|```\w*$|\*\*\w[^*\n]*\*\*:?\r?$)", re.MULTILINE)
LATEX_COMMAND = re.compile(
    r"\\(?:(?:sub)*section\*?\{|problemname|documentclass|InputFile|item\b"
    r"|begin\{(?:document|problem|Input)\})"
)
LATEX_STYLE = re.compile(r"\\(?:emph|textbf|textit|texttt)\{")
SHORT_LINE = re.compile(
    r"^(?P<mark>#{1,6} |\*\*)?(?P<words>\w[^*\n]{1,80})[*:]{0,3}\r?$(?P<underline>\n[-=]{3})?",
    re.MULTILINE,
)
PASTED_RELATION = re.compile(r"\n≤\r?\n")
FORMULA_PICTURE = re.compile(r'<img [^<>]{0,80}class="tex-formula"')
PICTURES = "some of the statement's formulas are pictures, and were not read"


class PlainText(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()


def _is_plain(text: str) -> bool:
    """Whether it is a paste, or its headings are bare words. Any markup is then there by chance."""
    if PASTED_RELATION.search(text):
        return True
    if LATEX_COMMAND.search(text) or len(HTML_TAG.findall(text)) > 1:
        return False
    titles = [found for found in SHORT_LINE.finditer(text) if title_of(found["words"])]
    return bool(titles) and not any(title["mark"] or title["underline"] for title in titles)


def suffix_for(text: str, suffix: str = "") -> str:
    """The markup that it is written in: ".html", ".md", ".tex" or ".txt"."""
    if HTML_START.match(text):
        return ".html"
    if suffix == ".tex" and LATEX_COMMAND.search(text):
        return ".tex"
    if suffix in (".html", ".htm") and HTML_TAG.search(text):
        return ".html"
    if _is_plain(text):
        return ".txt"
    if MARKDOWN_BLOCK.search(text):
        return ".md"
    if LATEX_COMMAND.search(text):
        return ".tex"
    if HTML_TAG.search(text):
        return ".html" if text.lstrip().startswith("<") else ".md"
    if suffix == ".tex" or (suffix != ".md" and LATEX_STYLE.search(text)):
        return ".tex"
    return ".md" if suffix == ".md" else ".txt"


def plain_text(text: str, suffix: str = "") -> PlainText:
    """`suffix` is that of its file, if any. Raises `InputError` if it is too long or too deep."""
    check_page_length(text)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text)
    markup = suffix_for(text, suffix.lower())
    notes: tuple[str, ...] = (PICTURES,) if FORMULA_PICTURE.search(text) else ()
    if markup == ".html":
        from judge.statements.markup.html import html_text

        return PlainText(canonical_text(html_text(text)), notes)
    check_length(text)
    check_lines(text)
    if markup == ".md":
        from judge.statements.markup.markdown import markdown_text

        return PlainText(canonical_text(markdown_text(text)), notes)
    if markup == ".tex":
        from judge.statements.markup.latex import latex_text

        return PlainText(canonical_text(latex_text(text)))
    from judge.statements.markup.paste import repaired
    from judge.statements.markup.typed import typed_text

    text, notes = repaired(text)
    return PlainText(canonical_text(typed_text(text)), notes)
