"""The languages that the judge knows, and which of them a program is in."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge import fields, folders
from judge.errors import InputError
from judge.model import Source

KEYS: dict[str, type] = {"name": str, "env": dict, "compile_env": dict}
KEYS |= dict.fromkeys("extensions tool home version flags compile run readable".split(), list)
PLACEHOLDERS = """tool bin flags sources entry build cache memory_mib heap_mib reserve_mib
    stack_kib""".split()
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\2")


@dataclass(frozen=True)
class Language:
    id: str
    name: str
    run: tuple[str, ...]
    extensions: tuple[str, ...] = ()
    tool: tuple[str, ...] = ()
    home: tuple[str, ...] = ()
    version: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    compile: tuple[str, ...] = ()
    readable: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    compile_env: tuple[tuple[str, str], ...] = ()

    @property
    def is_python(self) -> bool:
        """Does `--python` choose its tool?"""
        return self.tool == ("python",)

    @property
    def can_run_warm(self) -> bool:
        """A fork has no options and no environment of its own, so only a plain script can."""
        return self.is_python and self.run == ("{tool}", "{build}/{entry}") and not self.env


def fill(template: Sequence[str], values: Mapping[str, str | Sequence[str]]) -> tuple[str, ...]:
    """A command with its placeholders replaced; one that stands for a list is a whole word."""
    words: list[str] = []
    for word in template:
        whole = values.get(word[1:-1], "") if word[:1] + word[-1:] == "{}" else ""
        if isinstance(whole, str):
            words.append(re.sub(r"\{(\w+)\}", lambda m: str(values.get(m[1], m[0])), word))
        else:
            words += whole
    return tuple(words)


@functools.cache
def languages() -> dict[str, Language]:
    table = {}
    for key, entry in folders.merged_table(Path(__file__).with_name("languages.toml")).items():
        where = f"{folders.config() / 'languages.toml'}: [{key}]"
        fields.check(entry, KEYS, where)
        if not entry.get("run"):
            raise InputError(f"{where}: `run` is needed")
        for word in re.findall(r"\{(\w+)\}", " ".join(entry["run"] + entry.get("compile", []))):
            if word not in PLACEHOLDERS:
                hint = fields.suggestion(word, PLACEHOLDERS)
                raise InputError(f"{where}: unknown placeholder {{{word}}}; {hint}")
        name = entry.pop("name", key)
        frozen: dict[str, Any] = {
            k: tuple(v.items() if isinstance(v, dict) else v) for k, v in entry.items()
        }
        table[key] = Language(key, name, **frozen)
    return table


def is_executable(path: Path) -> bool:
    with open(path, "rb") as file:
        head = file.read(18)
    binary = head.startswith(MACH_O) or (head[:4] == b"\x7fELF" and head[16:17] in b"\2\3")
    script = head.startswith(b"#!") and os.access(path, os.X_OK)
    return (binary and path.suffix not in (".so", ".dylib")) or script


def by_extension(path: Path) -> Language | None:
    newest_first = list(languages().values())[::-1]  # A user's entry can take over an extension.
    suffixes = path.suffix, path.suffix.lower()
    return next((x for suffix in suffixes for x in newest_first if suffix in x.extensions), None)


def files_in(folder: Path) -> list[Path]:
    """The files beneath `folder`, but for hidden ones and Python's caches."""
    found = []
    for parent, names, files in os.walk(folder):
        names[:] = [name for name in names if name[0] != "." and name != "__pycache__"]
        found += [Path(parent, name) for name in files if name[0] != "."]
    return sorted(path for path in found if path.is_file())


def language_of(source: Source) -> Language | None:
    table, path = languages(), source.path
    if source.language:
        if source.language not in table:
            hint = fields.suggestion(source.language, table)
            raise InputError(f"unknown language `{source.language}`; {hint}")
        return table[source.language]
    if not path.is_dir():
        return by_extension(path) or (table["executable"] if is_executable(path) else None)
    if source.helper and ((path / "build").is_file() or (path / "run").is_file()):
        return table["executable"]
    found = [language for file in files_in(path) if (language := by_extension(file))]
    return max(found, key=found.count, default=None)
