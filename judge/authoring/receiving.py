"""A problem from the browser, saved in the workspace, with a source file to start from."""

import itertools
import os
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote

from judge.core import folders
from judge.core.errors import InputError
from judge.core.files import write_files, write_folder
from judge.languages.table import by_extension
from judge.problems import companion, problem_toml, workspace
from judge.problems.companion import Batch, Message

LABEL = re.compile(r"(?:Problem )?([A-Z][0-9a-z]?|\d{1,2}) ?[.:-] ")  # As in "B1. Title".
PLACEHOLDER = re.compile(rb"\$\((PROBLEM|URL|DATE)\)")
HARMLESS_MARKS = str.maketrans(
    {"'": "\N{RIGHT SINGLE QUOTATION MARK}", '"': "\N{RIGHT DOUBLE QUOTATION MARK}", "\\": "/"}
)


@dataclass(frozen=True, kw_only=True)
class Received:
    id: str
    title: str
    samples: int
    batch: Batch
    file: Path | None = None  # The source that was started from the template.
    notes: tuple[str, ...] = ()
    is_new: bool = False


def slug(name: str, most: int = 60) -> str:
    """Letters and digits of any script, in lower case. Latin ones lose their accents."""
    chars = []
    for char in unicodedata.normalize("NFKC", name[:500]).lower():
        base = unicodedata.normalize("NFKD", char)[0]
        is_letter = char.isalnum() or unicodedata.category(char)[0] == "M"
        chars.append((base if base.isascii() else char) if is_letter else " ")
    return (
        "-".join("".join(chars).split())[:most].encode()[:200].decode(errors="ignore").rstrip("-")
    )


def template_in(root: Path) -> Path | None:
    """template.EXT, in the workspace or else in the configuration folder."""
    for folder in root, folders.config():
        found = sorted(path for path in folder.glob("template.*") if by_extension(path))
        if found[1:]:
            names = " and ".join(path.name for path in found)
            raise InputError(f"{folder} has {names}; choose one with --template")
        if found:
            return found[0]
    return None


def _is_same(
    folder: Path, known: dict[str, Any], keys: dict[str, object], samples: dict[str, bytes]
) -> bool:
    """Was this problem received before? The user may have edited it since."""
    if (known.get("url"), known.get("title")) != (keys["url"], keys["title"]):
        return False
    paths = {folder / name: content for name, content in samples.items()}
    return bool(keys["url"]) or all(
        path.is_file() and path.read_bytes() == text for path, text in paths.items()
    )


def _free_id(root: Path, message: Message) -> str:
    base = slug(message.name) or slug(message.url.partition("//")[2][-60:]) or "problem"
    names = (base if number == 1 else f"{base}-{number}" for number in itertools.count(1))
    places = root / "testdata", folders.BUNDLED / "testdata"
    return next(name for name in names if not any(os.path.lexists(at / name) for at in places))


def _file(root: Path, message: Message, name: str, taken: Collection[object]) -> str:
    """A folder for each contest, and in it the problem's letter, if it has one."""
    site, _, contest = message.group.partition(" - ")
    folder = slug(contest if slug(site).partition("-")[0] in slug(contest) else message.group, 90)
    folder = (
        ""
        if folder in ("testdata", "solutions", "generators") or (root / folder).is_file()
        else folder
    )
    label = LABEL.match(message.name)
    short = os.path.join(folder, label[1].lower() if label else name)
    return os.path.join(folder, name) if short in taken else short


def _samples(message: Message) -> dict[str, bytes]:
    """Those of an interactive problem are transcripts, which are to be read and not run."""
    texts = {}
    for number, test in enumerate(message.tests, 1):
        if message.interactive:
            both_sides = f"The program reads:\n{test.input}\nThe program writes:\n{test.output}"
            texts[f"transcripts/{number}.txt"] = both_sides
        else:
            texts[f"sample/{number}.in"] = test.input
            texts[f"sample/{number}.ans"] = test.output
    return {name: text.encode(errors="replace") for name, text in texts.items()}


def _filled_in(template: bytes, title: str, url: str) -> bytes:
    """A value must not be able to end the comment or the string in which it stands."""
    values = {
        b"PROBLEM": title.translate(HARMLESS_MARKS).replace("*/", "* /").replace("/*", "/ *"),
        b"URL": quote(url, safe=":/?&=#%+,;@"),
        b"DATE": date.today().isoformat(),
    }
    return PLACEHOLDER.sub(lambda name: values[name[1]].encode(), template)


def save(posted: object, root: Path, template: Path | None) -> Received:
    message = companion.read(posted, "not a Competitive Companion problem")
    (keys, notes), known = companion.settings(message), workspace.received(root)
    samples = _samples(message)
    news = Received(
        id="", title=str(keys["title"]), samples=len(message.tests), batch=message.batch
    )
    if old := next((f for f in sorted(known) if _is_same(f, known[f], keys, samples)), None):
        return replace(news, id=old.name)
    name = _free_id(root, message)
    keys["file"] = stem = _file(root, message, name, [each.get("file") for each in known.values()])
    start = _filled_in(template.read_bytes(), news.title, str(keys["url"])) if template else b""
    write_folder(
        root / "testdata" / name, {"problem.toml": problem_toml.as_text(keys).encode(), **samples}
    )
    file = root / f"{stem}{template.suffix}" if template else None
    if file and not os.path.lexists(file):
        write_files({file: start})
    return replace(news, id=name, file=file, notes=tuple(notes), is_new=True)
