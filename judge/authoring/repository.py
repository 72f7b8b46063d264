"""`judge init`: the files with which tox and GitHub Actions check a workspace."""

import importlib.metadata
import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from judge.authoring import scaffold
from judge.core import data, folders
from judge.core.errors import InputError
from judge.core.files import write_files
from judge.core.notes import note
from judge.languages import pythons
from judge.languages.table import by_extension, files_in
from judge.problems.formats import workspace

EXAMPLE = "example"
WORKFLOW = ".github/workflows/judge.yml"
FILL_IN = "file:///FILL-IN"
SOURCE_FORMS = "a git address such as git+https://HOST/OWNER/bytejudge, or the URL of a wheel"
PASSWORD = re.compile(r"(?<=://)[^/@]*@")
VERSION = re.compile(r"3(\.[0-9]+){0,2}")
# What GitHub's runners install.
JUDGE_ON_GITHUB = "3.13"
PYPY_ON_GITHUB = "pypy3.11"
OLDEST_ON_GITHUB = (3, 8)
# A tox.ini would hide the settings in any of these files.
OTHER_TOX_FILES = {"setup.cfg": "[tox:tox]", "pyproject.toml": "[tool.tox", "tox.toml": ""}


class Written(NamedTuple):
    new: list[Path]
    kept: list[Path]


def _names_for(spec: str) -> list[str]:
    """A version may be missing here. A command or a path gives its version, to hold elsewhere."""
    if not (parsed := pythons.parse(spec)):
        return list(map(pythons.minor_spec, pythons.choose(spec)))
    kind, version = parsed
    if not VERSION.fullmatch(version):
        raise InputError(f"--python {spec}: give a version of Python 3, such as 3.8 or pypy3")
    try:
        pythons.find(spec)
    except InputError as error:
        note(f"{error}; until then, its environment fails")
    return [("pypy" if kind == "PyPy" else "") + version]


def _interpreters(specs: str | None) -> list[str]:
    if specs is None:
        return [pythons.minor_spec(pythons.current())]
    return list(dict.fromkeys(name for spec in pythons.split(specs) for name in _names_for(spec)))


def _recorded_source() -> str | None:
    """Return the address from which pip or uv installed the judge, without any password."""
    try:
        record = importlib.metadata.distribution("bytejudge").read_text("direct_url.json")
    except importlib.metadata.PackageNotFoundError:
        return None
    if not record:
        return None
    origin = json.loads(record)
    url: str = origin["url"]
    if url.startswith("http"):
        url = PASSWORD.sub("", url, count=1)
    if url.startswith("file:") and not os.path.exists(unquote(urlsplit(url).path)):
        return None
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url


def _source() -> str:
    clone = folders.PACKAGE.parent
    is_clone = clone == folders.BUNDLED and (clone / "pyproject.toml").is_file()
    source = clone.as_uri() if is_clone else _recorded_source()
    if not source:
        note(f"the judge's source is not known; in tox.ini, replace {FILL_IN} with {SOURCE_FORMS}")
    elif "file://" in source:
        note(
            f"tox.ini installs the judge from {source}, which only this machine has; "
            f"for GitHub, replace that with {SOURCE_FORMS}"
        )
    return source or FILL_IN


def _versions_on_github(interpreters: Sequence[str]) -> list[str]:
    versions = []
    for name in interpreters:
        numbers = tuple(map(int, name.removeprefix("pypy").split(".")))
        if numbers[1:] and numbers < OLDEST_ON_GITHUB:
            note(f"GitHub's runners have no Python {name}; add a step to {WORKFLOW} that gets it")
        elif name != JUDGE_ON_GITHUB:
            versions.append(PYPY_ON_GITHUB if name == "pypy3" else name)
    return [*dict.fromkeys(versions), JUDGE_ON_GITHUB]


def _environments(interpreters: Sequence[str]) -> list[str]:
    return [pythons.TOX_PREFIX + name for name in interpreters]


def _tox_ini(interpreters: Sequence[str]) -> str:
    text = (scaffold.TEMPLATES / "tox.txt").read_text()
    text = text.replace("@ENVIRONMENTS@", ", ".join(_environments(interpreters)))
    return text.replace("@SOURCE@", _source().replace("#", r"\#"))


def _workflow(interpreters: Sequence[str]) -> str:
    text = (scaffold.TEMPLATES / "workflow.txt").read_text()
    text = text.replace("@ENVIRONMENTS@", ",".join(_environments(interpreters)))
    lines = _versions_on_github(interpreters)
    return re.sub(r"( *)@VERSIONS@\n", lambda at: "".join(f"{at[1]}{x}\n" for x in lines), text)


def _tox_file(root: Path) -> Path:
    """Return the file that holds tox's settings, or that is to hold them."""
    if not os.path.lexists(root / "tox.ini"):
        for name, mark in OTHER_TOX_FILES.items():
            if (root / name).is_file() and mark in data.read_text(root / name):
                return root / name
    return root / "tox.ini"


def _is_empty(root: Path) -> bool:
    has_solution = any(map(by_extension, files_in(root / "solutions")))
    return not has_solution and not workspace.problems_in(root)


def init(root: Path, python: str | None) -> Written:
    """An empty workspace gets an example, since a run that checks nothing does not pass."""
    interpreters = _interpreters(python)
    tox_file = _tox_file(root)
    texts: dict[Path, Callable[[], str]] = {
        tox_file: lambda: _tox_ini(interpreters),
        root / WORKFLOW: lambda: _workflow(interpreters),
        root / ".gitignore": (scaffold.TEMPLATES / "gitignore.txt").read_text,
    }
    kept = list(filter(os.path.lexists, texts))
    if tox_file in kept and "judge test" not in data.read_text(tox_file):
        note(f"{tox_file.name} does not run the judge; `judge init` in an empty folder shows how")
    files = {path: make().encode() for path, make in texts.items() if path not in kept}
    (root / "testdata").mkdir(exist_ok=True)
    example = scaffold.new_problem(EXAMPLE) if _is_empty(root) else []
    write_files(files)
    return Written([*files, *example], kept)
