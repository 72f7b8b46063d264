"""Finding a language's compiler or runtime, and the folders that it needs to read."""

import functools
import glob
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence

from judge.core.errors import JudgeError
from judge.core.model import Tool
from judge.execution.access import PREFIX_PARTS, within
from judge.languages.table import Language, fill


def version_in(text: str) -> tuple[int, ...]:
    """The first version number in what a tool prints."""
    found = re.search(r"\d+(\.\d+)+|(?<=\")\d+", text)
    return tuple(map(int, found[0].split("."))) if found else ()


def ask(argv: Sequence[str]) -> str:
    """What a tool prints, or nothing if it fails."""
    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else os.fsdecode(done.stdout or done.stderr).strip()


def installation(executable: str, *, whole: bool = True) -> tuple[str, ...]:
    """The tree that `executable` belongs to. Of a tree with the user's files, only its code."""
    folder = os.path.dirname(executable)
    if os.path.basename(folder) != "bin":
        return (executable,)
    prefix = os.path.dirname(folder)
    home = os.path.realpath(os.path.expanduser("~"))
    shared = within(home, prefix) or prefix in ("/usr", "/usr/local", home + "/.local")
    if whole and not shared and not within(os.getcwd(), prefix):
        return (prefix,)
    return tuple(os.path.join(prefix, part) for part in (*PREFIX_PARTS, "pyvenv.cfg"))


def python_folders() -> Iterator[str]:
    """PATH, and the folders of pyenv, uv and conda."""
    env = os.environ.get
    home = os.path.expanduser("~")
    yield from (folder for folder in os.get_exec_path() if not folder.rstrip("/").endswith("shims"))
    share = env("XDG_DATA_HOME") or home + "/.local/share"
    condas = [env("CONDA_ROOT"), env("MAMBA_ROOT_PREFIX"), share + "/mamba", "/opt/conda"]
    condas += [os.path.dirname(os.path.dirname(env("CONDA_EXE", "")))]
    condas += [f"{home}/{name}" for name in (".conda", "micromamba", "mambaforge", "miniforge3")]
    condas += [f"{home}/{name}" for name in ("miniconda3", "anaconda3")]
    parents = [(env("PYENV_ROOT") or home + "/.pyenv") + "/versions"]
    parents += [env("UV_PYTHON_INSTALL_DIR") or share + "/uv/python"]
    parents += [root + "/envs" for root in condas if root]
    parents += env("CONDA_ENVS_PATH", "").split(os.pathsep)
    for parent in filter(None, parents):
        found = glob.glob(glob.escape(parent) + "/*/bin")
        yield from sorted(found, key=lambda p: [*map(int, re.findall(r"\d+", p))], reverse=True)
    yield from (root + "/bin" for root in condas if root)
    if os.path.isfile(register := home + "/.conda/environments.txt"):
        with open(register, errors="surrogateescape") as file:
            yield from (line.strip() + "/bin" for line in file if line.strip())


def _locate(name: str) -> str | None:
    """The real program, past ccache and the like, which act on the name they are called by."""
    is_old_python = name.startswith(("python2", "pypy2"))  # It is seldom the one on PATH.
    for folder in (
        [""] if "/" in name else python_folders() if is_old_python else os.get_exec_path()
    ):
        found = shutil.which(os.path.expanduser(name), path=folder)
        if found and not os.path.realpath(found).endswith("cache"):
            return os.path.abspath(found)
    return None


def _homebrew(name: str) -> list[str]:
    """On macOS `g++` is Apple's clang, without bits/stdc++.h; Homebrew's GCC is `g++-15`."""
    if sys.platform != "darwin" or name not in ("gcc", "g++"):
        return []
    folders = *os.get_exec_path(), "/opt/homebrew/bin", "/usr/local/bin"
    found = [
        path for each in folders for path in glob.glob(f"{glob.escape(each)}/{name}-[0-9][0-9]")
    ]
    return sorted(found, key=lambda path: path[-2:], reverse=True)


def _runtime(language: Language, beside: str) -> str:
    names = [path for name in language.runtime for path in (os.path.join(beside, name), name)]
    found = next(filter(None, map(_locate, names)), "")
    if names and not found:
        raise JudgeError(f"{language.name} needs {language.runtime[0]}, which is not on PATH")
    return found and os.path.realpath(found)


@functools.cache
def find_tool(language: Language) -> Tool:
    extra = tuple(map(os.path.expanduser, language.readable))
    if not language.tool:
        return Tool("", language.name, readable=extra)
    candidates = [each for name in language.tool for each in (*_homebrew(name), name)]
    found = next(filter(None, map(_locate, candidates)), None)
    if not found:
        names = " or ".join(language.tool)
        raise JudgeError(f"{language.name} needs {names}, which is not installed or not on PATH")
    if language.home and (home := ask(fill(language.home, {"tool": found}))):
        found = os.path.join(home, "bin", os.path.basename(found))
        extra = (*extra, home)
    real = os.path.realpath(found)
    # clang++ is a link to clang, and must be called by its own name.
    executable = real if os.path.basename(real) == os.path.basename(found) else found
    name = language.name
    words = ""
    if language.version:
        words = ask(fill(language.version, {"tool": executable, "bin": os.path.dirname(real)}))
        if not words:
            raise JudgeError(f"{language.name} needs {executable}, which does not work")
        name += f" {os.path.basename(found)}"
    runtime = _runtime(language, os.path.dirname(found))
    extra += installation(runtime) if runtime else ()
    return Tool(executable, name, version_in(words), (*installation(real), *extra), runtime)
