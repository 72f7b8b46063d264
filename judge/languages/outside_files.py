"""The files that a build reads beside its own sources. When one changes, it is built again.

Some are known beforehand: the libraries that the language's settings name. The others, such as
the system's headers, are learned from the compiler.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from judge.languages.library import INCLUDE_FLAG
from judge.languages.table import Language, files_in

# GCC and Clang list the headers that they read if these are set; rustc is told by a flag.
MAKE_RULES = ".reads"
PLAIN_LIST = ".headers"
LISTING_ENV = (
    ("SUNPRO_DEPENDENCIES", MAKE_RULES),
    ("CC_PRINT_HEADERS", "1"),
    ("CC_PRINT_HEADERS_FILE", PLAIN_LIST),
)
ABSOLUTE_PATH = re.compile(r"(?:^(?:-\w+)?|[=:,])(/[^:,*\n]+)")
Stamp = tuple[str, int, int, int]  # A path, its size, and when it was modified and changed.


def named_by(language: Language) -> list[str]:
    words = [*language.flags, *language.compile, *(value for _, value in language.compile_env)]
    words = [word for word in words if not INCLUDE_FLAG.fullmatch(word)]  # See library.py.
    roots = [path for word in words for path in ABSOLUTE_PATH.findall(word)]
    roots += map(os.path.expanduser, language.readable if language.compile else ())
    return [str(file) for root in roots for file in files_in(Path(root)) or [root]]


def listed_by_compiler(scratch: Path) -> list[str]:
    def text(name: str) -> str:
        path = scratch / name
        return os.fsdecode(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""

    words = re.findall(r"(?:\\[ #]|[^\s\\])+", text(MAKE_RULES))
    paths = [re.sub(r"\\(.)", r"\1", word).replace("$$", "$").removesuffix(":") for word in words]
    paths += text(PLAIN_LIST).splitlines()
    whole = {os.path.join(scratch, path) for path in paths if "\0" not in path}
    # The scratch folder will be gone, so a path that leads out of it must not pass through it.
    whole = {os.path.normpath(path) if path.startswith(f"{scratch}/") else path for path in whole}
    return sorted(path for path in whole if not path.startswith(f"{scratch}/"))


def stamps(paths: Iterable[str]) -> list[Stamp]:
    def stamp(path: str) -> Stamp:
        try:
            facts = os.stat(path)
        except (OSError, ValueError):
            return path, -1, 0, 0
        return path, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns

    return list(map(stamp, paths))
