"""Reading a problem.xml within bounds, and the numbers and paths in it."""

import re
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from judge.core import config, data
from judge.core.errors import InputError

PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*>")


def read_xml(file: Path) -> Element:
    """An element that holds all that is in the file."""
    text = PROLOG.sub(lambda m: "\n" * m[0].count("\n"), data.read_text(file), 2)
    if "<!ENTITY" in text:
        raise InputError(f"{file}: it declares XML entities, which are not read")
    try:
        # Inside an element nothing can be declared, and a few bare tags are a document too.
        top = fromstring(f"<file>{text}</file>")
    except ParseError as error:
        where = f"{file}:{error.position[0]}"
        raise InputError(f"{where}: not valid XML: {ErrorString(error.code)}") from None
    if not len(top):
        raise InputError(f"{file}: it is empty, or not XML")
    return top


class Descriptor:
    def __init__(self, root: Path) -> None:
        renamed = root / "problem.xml.polygon"  # PCMS puts a problem.xml of its own beside it.
        self.root = root
        self.file = renamed if renamed.is_file() else root / "problem.xml"
        self.notes: list[str] = []
        self.top = read_xml(self.file)

    def error(self, why: str) -> InputError:
        return InputError(f"{self.file}: {why}")

    def all(self, path: str) -> list[Element]:
        """The elements at this path, wherever it starts."""
        return self.top.findall(f".//{path}")

    def first(self, path: str) -> Element | None:
        return self.top.find(f".//{path}")

    def number(self, text: str, what: str) -> float:
        is_decimal = re.fullmatch(r"[0-9]{1,18}(\.[0-9]*)?([eE]-?[0-9]{1,2})?", text.strip())
        if not is_decimal:
            raise self.error(f"{what} must be a number that is not negative, not `{text[:40]}`")
        return float(text)

    def limit(self, within: Element, tag: str, unit: int, default: float) -> float:
        if (text := within.findtext(f".//{tag}")) is None:
            return default
        if not config.is_positive(amount := self.number(text, f"<{tag}>") / unit):
            raise self.error(f"<{tag}> cannot be {text.strip()}")
        return amount

    def path(self, name: str) -> Path:
        inner = PurePosixPath(name.strip().replace("\\", "/"))
        if inner.is_absolute() or ".." in inner.parts or not inner.parts:
            raise self.error(f"`{name}` is not a path inside the package")
        return self.root / inner

    def name(self, path: Path) -> str:
        return str(path.relative_to(self.root))
