"""The user's own headers and modules: which of them a program may use.

A build gets only the files that the source names, directly or not. Each must look like code, and
must be neither an answer nor somebody else's program.
"""

import functools
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.core.problem import BuildOptions, Source
from judge.core.values import frozen
from judge.execution.access import within
from judge.languages.dependencies import Use, all_uses, relative_name
from judge.languages.table import Language

INCLUDE_FLAG = re.compile(r"(-I|-isystem|-iquote|-idirafter)(.*)", re.DOTALL)
HEADERS = ("", ".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".c")


@frozen
class Library:
    search: tuple[Path, ...] = ()  # Where else to look, beside the program's own folder.
    files: tuple[Use, ...] = ()
    refused: tuple[str, ...] = ()  # For each file that is named but withheld, the reason.

    def by_name(self, top: Path) -> dict[str, Path]:
        """The files as they would lie beside a copy of the program."""
        found = {}
        for use in self.files:
            roots = [use.root] if use.root else [top, *self.search]
            if name := relative_name(use.path, roots):
                found[name] = use.path
        return found


def with_absolute_includes(flags: Sequence[str]) -> tuple[str, ...]:
    """Make each -I one word with a full path, since the compiler runs in another folder."""
    words = []
    rest = iter(flags)
    for word in rest:
        if match := INCLUDE_FLAG.fullmatch(word):
            word = match[1] + os.path.abspath(os.path.expanduser(match[2] or next(rest, "")))
        words.append(word)
    return tuple(words)


def _variable(name: str) -> list[Path]:
    return [Path(os.path.abspath(path)) for path in os.environ.get(name, "").split(":") if path]


def search_path(language: Language, options: BuildOptions) -> list[Path]:
    if language.is_python:  # An installed package has parts that a copy would lack.
        folders = _variable("PYTHONPATH") if options.library == "own" else []
        return [folder for folder in folders if not folder.name.endswith("-packages")]
    if not language.has_headers:
        return []
    flags = with_absolute_includes(language.flags + options.flags)
    named = [Path(match[2]) for flag in flags if (match := INCLUDE_FLAG.fullmatch(flag))]
    own = "C_INCLUDE_PATH" if ".c" in language.extensions else "CPLUS_INCLUDE_PATH"
    return named + _variable("CPATH") + _variable(own)


def find_library(
    source: Source, language: Language, hidden: Sequence[str] = (), also: Sequence[Path] = ()
) -> Library:
    """`hidden` are the problem's folders; a program that lies in one may use the code there."""
    options = source.options
    path = source.path
    search = (*search_path(language, options), *also)
    if options.library == "none" or path.is_dir() or not (search or options.library == "own"):
        return Library()
    own = os.path.realpath(path)
    refused = dict[str, str]()
    shared = [os.path.realpath(folder) for folder in search]

    @functools.cache
    def closed() -> list[str]:
        paths = map(os.path.realpath, (*hidden, *map(str, options.off_limits)))
        return [each for each in paths if not (options.library == "own" and within(own, each))]

    def why_not(use: Use) -> str:
        real = os.path.realpath(use.path)
        if any(within(real, each) for each in closed()):
            return "it belongs to the problem or to another submission"
        if options.library != "own" and not any(within(real, folder) for folder in shared):
            return "here a submission is one file; `judge bundle` makes one"
        if Path(real).suffix not in (*HEADERS, *language.extensions):
            return "it is not named as code is; `readable` in languages.toml can allow it"
        return ""

    def is_followed(use: Use) -> bool:
        if (
            language.is_python
            and use.path.parent in (path.parent, *search)
            and use.name in sys.stdlib_module_names
        ):
            return False  # A site has the standard module, not the neighbour of that name.
        if why := why_not(use):
            refused[use.name] = f"{use.name} is withheld: {why}"
        return not why

    files = all_uses(path, language, search, is_followed)
    return Library(search, tuple(files), tuple(refused.values()))
