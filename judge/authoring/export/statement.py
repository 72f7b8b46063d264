"""Reading a Markdown statement into what a package can carry, with a note on all the rest."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import imagesize
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from judge.authoring.export import formulas
from judge.core.errors import InputError

Notify = Callable[[str], None]  # Told of each thing that is not kept.
MAX_DEPTH = 40
IMAGE_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
IMAGE_TYPES |= {".gif": "image/gif", ".svg": "image/svg+xml"}
SAMPLE_MARKS = ("{{nextsample}}", "{{remainingsamples}}")


@dataclass(frozen=True)
class Document:
    title: str
    markdown: str  # As it was written, without the title.
    # They hold no HTML. Links lead to the web, formulas are checked, and images are in `images`.
    tokens: list[Token]
    images: dict[str, Path]  # By the path that the statement gives.


def _comment_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:  # noqa: FBT001
    """Other blocks of HTML are read as paragraphs, so that the Markdown in them still counts."""
    start = state.bMarks[line] + state.tShift[line]
    return state.src.startswith("<!--", start) and html_block(state, line, end, silent)


def parser() -> MarkdownIt:
    """The 2025-09 format's Markdown: CommonMark, with tables, footnotes and formulas."""
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 1}).enable("table")
    markdown.block.ruler.at("html_block", _comment_block, {"alt": ["paragraph"]})
    return markdown.use(footnote_plugin, inline=False).use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def plain_text(token: Token) -> str:
    return "".join(map(plain_text, token.children)) if token.children else token.content


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


class _Cleaner:
    """Replaces each token that a package cannot carry by text."""

    def __init__(self, folder: Path, notify: Notify) -> None:
        self.folder = folder.resolve()
        self.notify = notify
        self.images: dict[str, Path] = {}

    def formula(self, token: Token) -> Token:
        try:
            return token.copy(content=formulas.checked(token.content))
        except ValueError as error:
            source = " ".join(token.content.split())
            self.notify(f"the formula ${source[:60]}$ is shown as code: {error}")
            if token.block:
                return Token("code_block", "code", 0, content=token.content.strip() + "\n")
            return Token("code_inline", "code", 0, content=source)

    def _image_fault(self, name: str) -> str:
        path = self.folder / name
        if re.match(r"\w+:|//", name):
            return "it is not a local file"
        if not name.isprintable() or len(name.encode()) > 255 or not path.is_file():
            return "there is no such file"
        leaves = name.startswith("/") or ".." in Path(name).parts
        if leaves or not path.resolve().is_relative_to(self.folder):
            return "its path must be relative, and stay inside the statement's folder"
        kind = path.suffix.lower()
        if kind not in IMAGE_TYPES or (kind != ".svg" and imagesize.get(path)[0] <= 0):
            return "it is not a PNG, JPEG, GIF or SVG image"
        return ""

    def image(self, address: str, description: str) -> Token:
        name = unquote(address)
        if why := self._image_fault(name):
            self.notify(f"left out the image {name[:200]}: {why}")
            return _text(f"[{description or 'image'}: {name[:200]}]")
        self.images[name] = self.folder / name
        return Token("image", "img", 0, attrs={"src": name}, content=description)

    def html(self, tag: str) -> Token:
        if tag.startswith("<!--"):
            return _text("")
        if re.fullmatch(r"(?i)<br\s*/?>", tag):
            return Token("hardbreak", "br", 0)
        if image := re.match(r"""(?is)<img\b.*?\ssrc=("[^"]*"|'[^']*'|[^\s>]+)""", tag):
            return self.image(html.unescape(image[1].strip("\"'")), "")
        if not tag.startswith("</"):
            self.notify(f"the HTML tag {tag[:60]} is shown as text")
        return _text(tag)

    def inline(self, tokens: list[Token]) -> list[Token]:
        kept: list[Token] = []
        link_end = None
        for token in tokens:
            address = str(token.attrs.get("href") or token.attrs.get("src") or "")
            if token.attrs.get("title"):
                self.notify(f'left out the tooltip "{token.attrs.pop("title")}"')
            if token.type == "link_open" and not re.match("(?i)https?:|ftp:|mailto:", address):
                self.notify(
                    f"the link to {unquote(address)} is shown as text: it is not to the web"
                )
                link_end = _text(f" ({unquote(address)})")
                continue
            if token.type == "link_close" and link_end:
                token = link_end
                link_end = None
            elif token.type == "image":
                token = self.image(address, plain_text(token))
            elif token.type == "html_inline":
                token = self.html(token.content)
            elif token.type.startswith("math"):
                token = self.formula(token)
            elif token.type == "text" and (
                near := re.search(r"\$[^$]*[\\^_][^$]*\$", token.content)
            ):
                self.notify(f"{near[0][:60]} is shown as text: a formula must touch its $ signs")
            kept.append(token)
        return kept

    def block(self, token: Token) -> Token:
        if token.type == "math_block" or (token.type == "fence" and token.info == "math"):
            return self.formula(token.copy(type="math_block"))
        if token.type == "html_block":  # A comment, and whatever follows it on its last line.
            rest = token.content.partition("-->")[2]
            (token,) = parser().parseInline(rest.strip())
        if token.type == "inline":
            return token.copy(children=self.inline(token.children or []))
        return token


def _check_depth(tokens: list[Token]) -> None:
    """The parser drops what lies too deep."""
    depth = 0
    for token in tokens:
        for each in token.children or [token]:
            depth += each.nesting
            if depth >= MAX_DEPTH:
                raise InputError(f"the statement is nested {MAX_DEPTH} levels deep, the limit")


def _note_cut_rows(tokens: list[Token], lines: list[str], notify: Notify) -> None:
    columns = 0
    for token in tokens:
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].lstrip("> \t").strip().strip("|")
            if len(re.split(r"(?<!\\)\|", row)) > columns:
                notify(f"line {token.map[0] + 1} has more cells than its table; write a | as \\|")


def read(markdown: str, folder: Path, title: str, notify: Notify) -> Document:
    """A first heading that is alone on the top level is the title, and the package prints that."""
    tokens = parser().parse(markdown)
    lines = re.split(r"\r\n?|\n", markdown)
    _check_depth(tokens)
    _note_cut_rows(tokens, lines, notify)
    if tokens and tokens[0].tag == "h1" and tokens[0].map:
        heading = plain_text(tokens[1])
        if heading.casefold() in title.casefold() or all(t.tag != "h1" for t in tokens[3:]):
            if title and heading.casefold() not in title.casefold():
                notify(f'the heading "{heading}" is replaced by the title, "{title}"')
            del lines[slice(*tokens[0].map)]
            title = title or heading
            tokens = tokens[3:]
            markdown = "\n".join(lines).lstrip("\n")
    cleaner = _Cleaner(folder, notify)
    return Document(title, markdown, list(map(cleaner.block, tokens)), cleaner.images)
