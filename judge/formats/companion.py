"""A message from the Competitive Companion extension, saved as a workspace problem."""

import itertools
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge import fields, folders
from judge.errors import InputError
from judge.formats.scaffold import problem_toml, write_folder

MOST_TESTS = 1000


@dataclass(frozen=True)
class Received:
    id: str
    title: str
    samples: int
    is_new: bool
    batch: tuple[str, int]  # Its id, and how many problems it has.
    notes: tuple[str, ...]


def _get(table: object, key: str, kind: Any, default: Any = None) -> Any:
    value = table.get(key) if isinstance(table, dict) else None
    value = default if value is None else value
    if not isinstance(value, kind):
        raise InputError(f"not a Competitive Companion problem: `{key}` is missing or malformed")
    return value


def _line(text: str) -> str:
    return "".join(char for char in text[:500] if char.isprintable()).strip()


def slug(name: str) -> str:
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", name[:500]) if not unicodedata.combining(c)
    )
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))[:60].rstrip("-") or "problem"


def _settings(message: object) -> tuple[dict[str, object], list[str]]:
    settings: dict[str, object] = {"title": _line(_get(message, "name", str))}
    settings["source"] = _line(_get(message, "group", str, ""))
    settings["url"] = _line(_get(message, "url", str, ""))
    notes = []
    for key, theirs, unit in ("time_limit", "timeLimit", 1000), ("memory_limit", "memoryLimit", 1):
        value = _get(message, theirs, int | float, 0)
        if 0 < value <= fields.LARGEST * unit:
            settings[key] = value / unit if unit > 1 else value
    if _get(message, "interactive", bool, False):
        settings["interactive"] = True
        notes.append("it is interactive: it needs an interactor before it can be judged")
    for side in "input", "output":
        stream = _get(message, side, dict, {})
        if stream.get("type") == "file":
            name = _get(stream, "fileName", str)
            if not re.fullmatch(r"\w[\w. -]{0,99}", name):
                raise InputError(f"the {side} file's name is not a plain name: {_line(name)}")
            settings[f"{side}_file"] = name
        elif stream.get("type") == "regex":
            notes.append(f"its {side} file is named by a pattern: set {side}_file in problem.toml")
    return settings, notes


def _is_same(folder: Path, settings: dict[str, object], samples: dict[str, bytes]) -> bool:
    """Was this problem received before? The user may have edited it since."""
    try:
        known = folders.read_toml(folder / "problem.toml")
        same = all((folder / name).read_bytes() == content for name, content in samples.items())
    except (OSError, InputError):
        return False
    return (known.get("url"), known.get("title")) == (settings["url"], settings["title"]) and (
        same or bool(settings["url"])
    )


def save(message: object, root: Path) -> Received:
    (settings, notes), tests = _settings(message), _get(message, "tests", list)
    if len(tests) > MOST_TESTS:
        raise InputError(f"the problem has more than {MOST_TESTS} samples, the limit")
    samples = {
        f"sample/{number}.{suffix}": _get(test, key, str).encode(errors="replace")
        for number, test in enumerate(tests, 1)
        for key, suffix in (("input", "in"), ("output", "ans"))
    }
    about = _get(message, "batch", dict, {})
    batch = _get(about, "id", str, ""), _get(about, "size", int, 1)
    base = slug(str(settings["title"]))
    for number in itertools.count(1):
        folder = root / "testdata" / (base if number == 1 else f"{base}-{number}")
        is_new = not any(map(os.path.lexists, (folder, folders.BUNDLED / "testdata" / folder.name)))
        if is_new:
            write_folder(folder, {"problem.toml": problem_toml(settings).encode(), **samples})
        if is_new or _is_same(folder, settings, samples):
            break
    return Received(folder.name, str(settings["title"]), len(tests), is_new, batch, tuple(notes))
