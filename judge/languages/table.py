"""The languages that the judge knows, and which of them a program is in."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.core import config, folders
from judge.core.config import Pairs
from judge.core.errors import InputError
from judge.core.problem import Source
from judge.core.values import frozen

PLACEHOLDERS = """tool bin runtime flags sources entry build cache memory_mib heap_mib
    small_heap_mib reserve_mib stack_kib""".split()
ICPC_CODES = {
    "python": ("python3", "python3numpy"),
    "shell": ("bash",),
    "c": ("c", "cgmp"),
    "cpp": ("cpp", "cppgmp"),
    "java": ("java", "javaalgs4"),
}
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\2")


@frozen
class Language:
    id: str
    name: str
    run: tuple[str, ...]
    extensions: tuple[str, ...] = ()
    tool: tuple[str, ...] = ()
    runtime: tuple[str, ...] = ()
    home: tuple[str, ...] = ()
    version: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    solution_flags: tuple[str, ...] = ()
    sanitizer_flags: tuple[str, ...] = ()
    compile: tuple[str, ...] = ()
    readable: tuple[str, ...] = ()
    env: Pairs = ()
    compile_env: Pairs = ()
    small_heap_env: Pairs = ()

    @property
    def icpc_codes(self) -> tuple[str, ...]:
        """What problem packages call it, the usual name first."""
        return ICPC_CODES.get(self.id, (self.id,))

    @property
    def is_python(self) -> bool:
        """Does `--python` choose its tool?"""
        return self.tool == ("python",)

    @property
    def has_headers(self) -> bool:
        """Is it C or C++, under whatever id?"""
        return bool({".c", ".cpp", ".cc"} & set(self.extensions))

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
    for key, entry in config.merged_table(Path(__file__).with_name("languages.toml")).items():
        where = f"{folders.config() / 'languages.toml'}: [{key}]"
        language = config.read(Language, {"name": key, **entry, "id": key}, where)
        if not language.run:
            raise InputError(f"{where}: `run` is needed")
        for word in re.findall(r"\{(\w+)\}", " ".join(language.run + language.compile)):
            if word not in PLACEHOLDERS:
                hint = config.suggestion(word, PLACEHOLDERS)
                raise InputError(f"{where}: unknown placeholder {{{word}}}; {hint}")
        table[key] = language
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
    table = languages()
    path = source.path
    if source.language:
        if source.language not in table:
            hint = config.suggestion(source.language, table)
            raise InputError(f"unknown language `{source.language}`; {hint}")
        return table[source.language]
    if not path.is_dir():
        return by_extension(path) or (table["executable"] if is_executable(path) else None)
    if source.helper and ((path / "build").is_file() or (path / "run").is_file()):
        return table["executable"]
    files = (file for file in files_in(path) if str(file.relative_to(path)) not in source.ignored)
    found = [language for file in files if (language := by_extension(file))]
    return max(found, key=found.count, default=None)


def identify(source: Source) -> Language:
    if not source.path.exists():
        raise InputError(f"{source.path}: no such file")
    if language := language_of(source):
        return language
    raise InputError(f"{source.path}: not a program in a known language; see `judge doctor`")
