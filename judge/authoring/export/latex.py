"""A statement as LaTeX that problemtools and BAPCtools both typeset. Its text stays text."""

import re
import unicodedata
from itertools import count
from pathlib import Path
from urllib.parse import quote

import imagesize
from markdown_it.tree import SyntaxTreeNode as Node

from judge.authoring.export.formulas import SYMBOLS
from judge.authoring.export.statement import SAMPLE_MARKS, Document, Notify
from judge.core.model import Data

ESCAPES = {char: "\\" + char for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\char34{}",
    "`": r"\mbox{\char96}",
    "[": "{[}",
    "]": "{]}",
    "\N{NO-BREAK SPACE}": "~",
}
ESCAPES |= {char: f"\\({tex}\\)" for char, tex in SYMBOLS.items()}
CODE_ESCAPES = ESCAPES | {"'": r"\mbox{\char39}"}
LIGATURE = re.compile(r"([-,'])(?=\1)")
BEYOND_LATIN = re.compile(r"[^\0-\u017f\u2013\u2014\u2018-\u201e\u2020-\u2022\u2026\u20ac]")

WRAPPERS = {
    "paragraph": "%s\n\n",
    "em": r"\emph{%s}",
    "strong": r"\textbf{%s}",
    "th": r"\textbf{%s}",
}
FIXED = {
    "softbreak": "\n",
    "hardbreak": "\\mbox{}\\newline\n",
    "hr": "\\medskip\\hrule\\medskip\n\n",
    "footnote_anchor": "",
}
HEADINGS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph")
LISTS = ("bullet_list", "ordered_list", "footnote_block", "blockquote")
MAX_LIST_DEPTH = 4  # LaTeX's own limit.
PAGE_PIXELS = 640
PAGE_CHARACTERS = 80
PAGE_ROWS = 30


def escape(text: str, escapes: dict[str, str] = ESCAPES) -> str:
    def one(char: str) -> str:
        if char in escapes or char.isprintable():
            return escapes.get(char, char)
        return " " if char.isspace() else f"U+{ord(char):04X}"

    return LIGATURE.sub(r"\1\\mbox{}", "".join(map(one, unicodedata.normalize("NFC", text))))


def _code(text: str) -> str:
    return r"\texttt{" + re.sub("^ | (?= )|(?<= ) ", "~", escape(text, CODE_ESCAPES)) + "}"


def _code_block(text: str) -> str:
    """Readers of LaTeX differ on what ends verbatim, but all of them need a backslash for it."""
    lines = text.expandtabs(4).removesuffix("\n").split("\n")
    if all(line.isascii() and line.isprintable() for line in lines) and not re.search(
        r"\\|%%|%\s*!",
        text,  # The tools also look for comments that start with %% or %!.
    ):
        return "\n".join([r"\begin{verbatim}", *lines, r"\end{verbatim}"]) + "\n\n"
    return "\\noindent" + "\\newline\n".join(rf"\mbox{{}}{_code(line)}" for line in lines) + "\n\n"


def _length(node: Node) -> int:
    return sum(len(each.content) for each in node.walk() if each.token and not each.children)


class _Writer:
    def __init__(self, statement: Document, notify: Notify) -> None:
        self.statement = statement
        self.notify = notify
        self.levels = sorted({t.tag for t in statement.tokens if t.type == "heading_open"})
        self.images: dict[Path, str] = {}  # Renamed, since TeX would read a name as its own code.
        self.list_depth = 0

    def inside(self, node: Node) -> str:
        return "".join(map(self.render, node.children))

    def render(self, node: Node) -> str:
        match node.type:
            case "text":
                return escape(node.content)
            case "code_inline":
                return _code(node.content)
            case "fence" | "code_block":
                return _code_block(node.content)
            case "math_inline":
                return f"\\({node.content}\\)"
            case "math_inline_double" if node.parent and node.parent.parent:
                if node.parent.parent.type == "paragraph":
                    return f"\\[{node.content}\\]"
                return f"\\(\\displaystyle {node.content}\\)"
            case "math_block":
                return f"\\[{node.content}\\]\n\n"
            case "heading":
                command = HEADINGS[min(self.levels.index(node.tag), len(HEADINGS) - 1)]
                return f"\\{command}*{{{self.inside(node)}}}\n\n"
            case "link":
                address = quote(str(node.attrs["href"]), safe="%/:?#&=+@,;!*()")
                address = re.sub("[%#&]", r"\\\g<0>", address)
                return f"\\href{{{address}}}{{{self.inside(node)}}}"
            case "image":
                return self.image(node)
            case "table":
                return self.table(node)
            case "footnote_ref":
                return f"\\(^{{{node.meta['id'] + 1}}}\\)"
            case "footnote_block":
                return FIXED["hr"] + self.list(node)
            case kind if kind in LISTS:
                return self.list(node)
            case "paragraph" if (mark := node.children[0].content) in SAMPLE_MARKS:
                self.notify(f"the LaTeX leaves out {mark}: its samples come at the end")
                return ""
            case kind if kind in FIXED:
                return FIXED[kind]
        return WRAPPERS.get(node.type, "%s") % self.inside(node)

    def image(self, node: Node) -> str:
        name = str(node.attrs["src"])
        path = self.statement.images[name]
        if (suffix := path.suffix.lower()) not in (".png", ".jpg", ".jpeg"):
            self.notify(f"the LaTeX leaves out the image {name}: convert it to PNG or JPEG")
            return escape(f"[{node.content or 'image'}: {name}]")
        plain = re.fullmatch(r"(?!figure-)\w[\w-]*" + suffix, name, re.ASCII)
        new = self.images.setdefault(path, name if plain else f"figure-{len(self.images)}{suffix}")
        width, height = imagesize.get(path)
        share = 0.9 * width / max(width, height, PAGE_PIXELS)
        return f"\\includegraphics[width={share:.3f}\\textwidth]{{{new}}}"

    def list(self, node: Node) -> str:
        """A list, or a quotation, which LaTeX counts as one."""
        self.list_depth += 1
        items = [self.render(child) for child in node.children]
        self.list_depth -= 1
        numbers = count(int(node.attrs.get("start", 1)))
        if self.list_depth >= MAX_LIST_DEPTH:
            self.notify(f"the LaTeX indents lists and quotations by {MAX_LIST_DEPTH} levels only")
            label = {"blockquote": "", "bullet_list": "-- "}.get(node.type, "{}. ")
            return "".join(label.format(next(numbers)) + item for item in items)
        if node.type == "blockquote":
            name = "quote"
            label = ""
        elif "start" in node.attrs:  # Kattis's web pages number every `enumerate` from 1.
            name = "description"
            label = r"\item[{}.] "
        else:
            name = "itemize" if node.type == "bullet_list" else "enumerate"
            label = r"\item "
        body = "".join(label.format(next(numbers)) + item for item in items)
        return f"\\begin{{{name}}}\n{body.rstrip()}\n\\end{{{name}}}\n\n"

    def table(self, node: Node) -> str:
        """Wide cells wrap, and a long table is cut into parts that each fit a page."""
        rows = [row.children for part in node.children for row in part.children]
        widths = [max(map(_length, column)) + 3 for column in zip(*rows, strict=True)]
        if sum(widths) > PAGE_CHARACTERS or any(n.type == "hardbreak" for n in node.walk()):
            widths = [min(max(width, 10), PAGE_CHARACTERS // 2) for width in widths]
            room = max(0.95 - 0.03 * len(widths), 0.3) / max(sum(widths), PAGE_CHARACTERS)
            columns = [f"p{{{width * room:.3f}\\textwidth}}" for width in widths]
        else:
            styles = [str(cell.attrs.get("style", "left")) for cell in rows[0]]
            columns = [style.removeprefix("text-align:")[0] for style in styles]
        head, *body = [" & ".join(map(self.render, row)) + " \\\\ \\hline\n" for row in rows]
        return "".join(
            f"\\medskip\\noindent\\begin{{tabular}}{{|{'|'.join(columns)}|}}\n\\hline\n{head}"
            f"{''.join(body[first : first + PAGE_ROWS])}\\end{{tabular}}\\medskip\n\n"
            for first in range(0, len(body) or 1, PAGE_ROWS)
        )


def files(statement: Document, notify: Notify) -> dict[str, Data]:
    """problem.en.tex, and the images that it shows."""
    writer = _Writer(statement, notify)
    title = escape(statement.title)
    tex = f"\\problemname{{{title}}}\n\n{writer.render(Node(statement.tokens)).rstrip()}\n"
    if rare := "".join(dict.fromkeys(BEYOND_LATIN.findall(tex))):
        notify(f"the LaTeX needs LuaLaTeX, and a font that has these characters: {rare[:20]}")
    if title != statement.title:
        tex = f"%% plainproblemname: {statement.title}\n{tex}"
    return {"problem.en.tex": tex.encode()} | {name: path for path, name in writer.images.items()}
