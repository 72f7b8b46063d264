"""Finding Python interpreters: on PATH, and under pyenv, uv and conda."""

import contextlib
import functools
import glob
import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from judge.core.errors import InputError
from judge.core.model import Tool
from judge.languages.tools import ask, installation, python_folders, version_in

NAME = re.compile(r"(python|pypy)(3(\.\d+)?)?")
SPEC = re.compile(r"(pypy|cpython|python|py)?-?(\d+(?:\.\d+){0,2})?", re.IGNORECASE)
PROBE = """import sys
print("\\n".join([sys.executable, "PyPy" if "PyPy" in sys.version else "CPython",
    "%d.%d.%d" % sys.version_info[:3], sys.prefix, getattr(sys, "base_prefix", sys.prefix)]))"""
OLDEST = (3, 5)
# tox passes the name of its environment. By a name such as py38, it would run the judge on 3.8 too.
TOX_PREFIX = "solutions_"


def _tool(executable: str, kind: str, version: str, *prefixes: str) -> Tool:
    homes = (os.path.realpath(executable), *(prefix + "/bin/python" for prefix in prefixes))
    readable = (path for home in homes for path in installation(home, whole=False))
    return Tool(executable, kind, version_in(version), tuple(dict.fromkeys(readable)))


def current() -> Tool:
    """The interpreter that runs the judge, which is the default for submissions."""
    kind = "PyPy" if sys.implementation.name == "pypy" else "CPython"
    version = ".".join(map(str, sys.version_info[:3]))
    return _tool(sys.executable, kind, version, sys.prefix, sys.base_prefix)


@functools.cache
def probe(path: str) -> Tool | None:
    """Ask the interpreter itself, which also sees through a shim."""
    facts = ask([path, "-E", "-s", "-B", "-c", PROBE]).split("\n")[-5:]
    return _tool(*facts) if len(facts) == 5 and facts[1] in ("CPython", "PyPy") else None


def _installed(wanted: tuple[int, ...] = ()) -> Iterator[Tool]:
    """Yield the interpreters, best first. One whose name rules out `wanted` is not started."""
    yield current()
    seen = set()
    for folder in python_folders():
        for path in sorted(glob.glob(glob.escape(folder) + "/py*")):
            if NAME.fullmatch(os.path.basename(path)) and os.access(path, os.X_OK):
                real = os.path.realpath(path)
                named = re.search(r"(\d)\.(\d+)$", real)
                other = named and tuple(map(int, named.groups()))[: len(wanted)] != wanted[:2]
                if real not in seen and not other and (tool := probe(path)):
                    yield tool
                seen.add(real)


def every() -> list[Tool]:
    """One interpreter for each minor version of CPython, then of PyPy."""
    found: dict[tuple[str, tuple[int, ...]], Tool] = {}
    for tool in _installed():
        if tool.version >= OLDEST:
            found.setdefault((tool.name, tool.version[:2]), tool)
    return [found[key] for key in sorted(found)]


def parse(spec: str) -> tuple[str, str] | None:
    """The implementation and version that a word such as `3.8` or `pypy3` asks for."""
    if not (match := SPEC.fullmatch(spec)) or spec in ("python", "python3"):
        return None
    return "PyPy" if (match[1] or "").lower() == "pypy" else "CPython", match[2] or "3"


def find(spec: str) -> Tool:
    """The interpreter for `3.8`, `pypy3`, a command, a path, or the name of a tox environment."""
    if not (parsed := parse(spec.removeprefix(TOX_PREFIX))):
        path = shutil.which(os.path.expanduser(spec))
        if tool := path and probe(os.path.abspath(path)):
            return tool
        raise InputError(f"--python {spec}: not a working Python; give 3.8, pypy3, all or a path")
    kind, version = parsed
    wanted = tuple(map(int, version.split(".")))
    for tool in _installed(wanted):
        if tool.name == kind and tool.version[: len(wanted)] == wanted:
            return tool
    ways = f"`uv python install {version}`, `pyenv install {version}` or `conda create -n "
    ways += f"py{version} -c conda-forge python={version}`"
    if kind == "PyPy":
        ways = f"`uv python install pypy@{version}` or your system's pypy3 package"
    raise InputError(f"{kind} {version} is not installed; get it with {ways}")


def minor_spec(python: Tool) -> str:
    """Return a name such as `3.8` or `pypy3.9`."""
    return ("pypy" if python.name == "PyPy" else "") + "{}.{}".format(*python.version)


def spec_for(python: Tool) -> str:
    """A short value of `--python` that finds this interpreter again."""
    spec = minor_spec(python)
    with contextlib.suppress(InputError):
        if find(spec).executable == python.executable:
            return spec
    return python.executable


def split(specs: str) -> list[str]:
    names = [specs] if os.path.isfile(specs) else [name.strip() for name in specs.split(",")]
    if not all(names):
        raise InputError(f"--python {specs!r}: a name is empty; give 3.8, pypy3, all or a path")
    return names


def choose(specs: str | None) -> list[Tool]:
    """The interpreters for the value of `--python`."""
    if specs is None:
        return [current()]
    names = split(specs)
    tools = dict.fromkeys(t for n in names for t in (every() if n == "all" else [find(n)]))
    labels = Counter(tool.label for tool in tools)
    return [replace(t, path_shown=t.executable) if labels[t.label] > 1 else t for t in tools]


def only(specs: str | None) -> Tool:
    first, *others = choose(specs)
    if others:
        raise InputError(f"--python {specs}: this command takes one interpreter")
    return first
