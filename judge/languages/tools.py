"""Finding a language's compiler or runtime, and the folders that it needs to read."""

import functools
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from judge.errors import JudgeError
from judge.execution.access import PREFIX_PARTS, within
from judge.languages.table import Language, fill


@dataclass(frozen=True)
class Tool:
    executable: str
    label: str  # Such as "CPython 3.8.18".
    readable: tuple[str, ...] = ()

    @property
    def version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.label.rpartition(" ")[2])))


def ask(argv: Sequence[str]) -> str:
    """What a tool prints, or nothing if it fails."""
    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else os.fsdecode(done.stdout or done.stderr).strip()


def installation(executable: str, whole: bool = True) -> tuple[str, ...]:
    """The tree that `executable` belongs to. Of a tree with the user's files, only its code."""
    folder = os.path.dirname(executable)
    if os.path.basename(folder) != "bin":
        return (executable,)
    prefix, home = os.path.dirname(folder), os.path.realpath(os.path.expanduser("~"))
    shared = within(home, prefix) or prefix in ("/usr", "/usr/local", home + "/.local")
    if whole and not shared and not within(os.getcwd(), prefix):
        return (prefix,)
    return tuple(os.path.join(prefix, part) for part in (*PREFIX_PARTS, "pyvenv.cfg"))


def _locate(name: str) -> str | None:
    """The real program, past ccache and the like, which act on the name they are called by."""
    for folder in [""] if "/" in name else os.get_exec_path():
        found = shutil.which(os.path.expanduser(name), path=folder)
        if found and not os.path.realpath(found).endswith("cache"):
            return os.path.abspath(found)
    return None


@functools.cache
def find_tool(language: Language) -> Tool:
    extra = tuple(map(os.path.expanduser, language.readable))
    if not language.tool:
        return Tool("", language.name, extra)
    found = next(filter(None, map(_locate, language.tool)), None)
    if not found:
        names = " or ".join(language.tool)
        raise JudgeError(f"{language.name} needs {names}, which is not installed or not on PATH")
    if language.home and (home := ask(fill(language.home, {"tool": found}))):
        found, extra = os.path.join(home, "bin", os.path.basename(found)), (*extra, home)
    real = os.path.realpath(found)
    # clang++ is a link to clang, and must be called by its own name.
    executable = real if os.path.basename(real) == os.path.basename(found) else found
    label = language.name
    if language.version:
        words = ask(fill(language.version, {"tool": executable, "bin": os.path.dirname(real)}))
        if not words:
            raise JudgeError(f"{language.name} needs {executable}, which does not work")
        number = re.search(r"\d+(\.\d+)+|(?<=\")\d+", words)
        label += f" {os.path.basename(found)} {number[0] if number else ''}".rstrip()
    return Tool(executable, label, (*installation(real), *extra))
