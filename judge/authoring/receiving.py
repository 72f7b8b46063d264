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

from judge.authoring import samples
from judge.core import folders
from judge.core.errors import InputError
from judge.core.files import write_files, write_folder
from judge.languages import java
from judge.languages.table import by_extension
from judge.problems.formats import companion, contests, problem_toml, workspace
from judge.problems.formats.companion import Batch, Message

PLACEHOLDER = re.compile(rb"\$\((PROBLEM|URL|DATE|CLASS)\)")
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
    has_changed: bool = False  # It was here already, with other samples.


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
    folder: Path, known: dict[str, Any], keys: dict[str, object], message: Message
) -> bool:
    """Was this problem received before? The user may have edited it since."""
    if (known.get("url"), known.get("title")) != (keys["url"], keys["title"]):
        return False
    return bool(keys["url"]) or samples.are_stored(folder, message)


def _free_id(root: Path, message: Message) -> str:
    base = slug(message.name) or slug(message.url.partition("//")[2][-60:]) or "problem"
    names = (base if number == 1 else f"{base}-{number}" for number in itertools.count(1))
    places = root / "testdata", folders.BUNDLED / "testdata"
    return next(name for name in names if not any(os.path.lexists(at / name) for at in places))


def _file(
    root: Path, message: Message, name: str, taken: Collection[object], *, is_java: bool
) -> str:
    """A folder for each contest, and in it the problem's letter, if it has one."""
    site, _, contest = message.group.partition(" - ")
    folder = slug(contest if slug(site).partition("-")[0] in slug(contest) else message.group, 90)
    folder = (
        ""
        if folder in ("testdata", "solutions", "generators") or (root / folder).is_file()
        else folder
    )
    label = contests.label_in(message.name)
    stems = [label.lower(), name] if label else [name]
    paths = [os.path.join(folder, java.class_name(stem) if is_java else stem) for stem in stems]
    return paths[-1] if paths[0] in taken else paths[0]


def _filled_in(template: bytes, title: str, url: str, stem: str) -> bytes:
    """A value must not be able to end the comment or the string in which it stands."""
    values = {
        b"PROBLEM": title.translate(HARMLESS_MARKS).replace("*/", "* /").replace("/*", "/ *"),
        b"URL": quote(url, safe=":/?&=#%+,;@"),
        b"DATE": date.today().isoformat(),
        b"CLASS": java.class_name(Path(stem).name),
    }
    return PLACEHOLDER.sub(lambda name: values[name[1]].encode(), template)


def _received_again(news: Received, folder: Path, message: Message, file: Path | None) -> Received:
    added, removed, own = samples.update(folder, message)
    notes = []
    if added or removed:
        notes.append(f"the site's samples have changed: {added} new, {removed} removed")
    if own:
        notes.append(f"kept as yours, though the site's samples differ: {', '.join(own)}")
    has_changed = bool(added or removed)
    return replace(news, id=folder.name, file=file, notes=tuple(notes), has_changed=has_changed)


def save(posted: object, root: Path, template: Path | None) -> Received:
    message = companion.read(posted, "not a Competitive Companion problem")
    keys, notes = companion.settings(message)
    known = workspace.received(root)
    news = Received(
        id="", title=str(keys["title"]), samples=len(message.tests), batch=message.batch
    )
    if old := next((f for f in sorted(known) if _is_same(f, known[f], keys, message)), None):
        source = root / f"{known[old].get('file')}{template.suffix if template else ''}"
        return _received_again(news, old, message, source if source.is_file() else None)
    name = _free_id(root, message)
    taken = [each.get("file") for each in known.values()]
    is_java = bool(template and template.suffix == ".java")
    keys["file"] = stem = _file(root, message, name, taken, is_java=is_java)
    start = (
        _filled_in(template.read_bytes(), news.title, str(keys["url"]), stem) if template else b""
    )
    files = {"problem.toml": problem_toml.as_text(keys).encode(), **samples.first_files(message)}
    write_folder(root / "testdata" / name, files)
    file = root / f"{stem}{template.suffix}" if template else None
    if file and not os.path.lexists(file):
        write_files({file: start})
    return replace(news, id=name, file=file, notes=tuple(notes), is_new=True)
