"""A Markdown statement as the LaTeX that problem packages carry."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

ESCAPES = {char: "\\" + char for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    '"': r"\char34{}",
    "[": "{[}",
    "]": "{]}",
}
MARKUP = {
    "paragraph_close": "\n\n",
    "heading_open": r"\section*{",
    "heading_close": "}\n\n",
    "bullet_list_open": "\\begin{itemize}\n",
    "bullet_list_close": "\\end{itemize}\n\n",
    "ordered_list_open": "\\begin{enumerate}\n",
    "ordered_list_close": "\\end{enumerate}\n\n",
    "list_item_open": r"\item ",
    "em_open": r"\emph{",
    "em_close": "}",
    "strong_open": r"\textbf{",
    "strong_close": "}",
    "softbreak": "\n",
    "hardbreak": "\\\\\n",
}


def escape(text: str) -> str:
    return text.translate(str.maketrans(ESCAPES))


def _render(token: Token) -> str:
    if token.children:
        return "".join(map(_render, token.children))
    if token.type == "code_inline":
        return r"\texttt{" + escape(token.content).replace("-", "{-}") + "}"
    if token.type in ("fence", "code_block"):
        return f"\\begin{{verbatim}}\n{token.content}\\end{{verbatim}}\n\n"
    return MARKUP.get(token.type, escape(token.content))


def statement(title: str, markdown: str) -> str:
    tokens = MarkdownIt("commonmark", {"html": False}).parse(markdown)
    if tokens and tokens[0].tag == "h1":  # \problemname is the title.
        tokens = tokens[3:]
    return f"\\problemname{{{escape(title)}}}\n\n{''.join(map(_render, tokens)).rstrip()}\n"
