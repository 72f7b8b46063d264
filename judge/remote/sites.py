"""What is known of each site."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from judge import fields, folders
from judge.errors import InputError
from judge.languages import pythons
from judge.languages.tools import Tool

KEYS: dict[str, type] = {"name": str, "java_class": str, "page": str, "source_bytes": int}
KEYS |= dict.fromkeys(["python", "packages", "unconfirmed"], list)


@dataclass(frozen=True)
class Site:
    name: str
    python: Sequence[str] = ()
    source_bytes: int = 0
    java_class: str = ""
    packages: Sequence[str] = ()
    page: str = ""
    unconfirmed: Sequence[str] = ()

    def doubt(self, key: str) -> str:
        return " (unconfirmed)" if key in self.unconfirmed else ""

    @property
    def runtimes(self) -> list[Tool]:
        """Its Pythons, which need not be installed here."""
        parsed = filter(None, map(pythons.parse, self.python))
        return [Tool("", f"{kind} {version}") for kind, version in parsed]


def site(name: str) -> Site:
    table = folders.merged_table(Path(__file__).with_name("sites.toml"))
    if (entry := table.get(name, table.get(name.lower()))) is None:
        raise InputError(f"no site is called `{name}`; {fields.suggestion(name, table)}")
    where = f"{folders.config() / 'sites.toml'}: [{name}]"
    if isinstance(entry.get("python"), str):
        entry["python"] = [entry["python"]]
    fields.check(entry, KEYS, where)
    entry.setdefault("name", name)
    found = Site(**entry)
    if sum(len(runtime.version) > 1 for runtime in found.runtimes) != len(found.python):
        raise InputError(f'{where}: `python` must hold versions, such as "3.8" or "pypy3.10"')
    return found


def nearest(runtime: Tool, installed: Sequence[Tool]) -> Tool:
    """The same version of the language matters most, then the same implementation."""

    def distance(tool: Tool) -> tuple[int, bool, bool]:
        gap = tool.version[1] - runtime.version[1]
        return abs(gap), tool.label[0] != runtime.label[0], gap > 0

    return min(installed, key=distance)
