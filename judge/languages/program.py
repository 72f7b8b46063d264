"""A built program, and the command that starts it."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import cache, data, folders
from judge.core.errors import JudgeError
from judge.core.model import Limits, Style, Tool
from judge.core.values import frozen
from judge.execution.access import access
from judge.execution.client import Command
from judge.languages.table import Language, fill

DRIVER = "_driver.py"
RUNTIME_MIB = 48  # About what Java, Node or PyPy needs beside its heap.


@frozen
class Program:
    name: str
    folder: Path
    entry: str
    language: Language
    tool: Tool
    style: Style = "auto"
    data_files: tuple[str, ...] = ()  # Those of its files that it expects in its working folder.
    stack_mib: int | None = None  # In place of the memory limit.
    warnings: str = ""  # The compiler's, if it ran just now.
    copied_from: tuple[str, str] = ("", "")  # Its main source's name, and the path to show for it.

    def command(
        self, limits: Limits, hidden: tuple[str, ...] = (), args: Sequence[str] = ()
    ) -> Command:
        memory = max(int(limits.memory_mib), 16)
        values = placeholders(self.tool, self.entry) | {
            "build": str(self.folder),
            "memory_mib": str(memory),
            "heap_mib": str(min(memory * 2 // 3, 1024)),
            "small_heap_mib": str(min(max((memory - RUNTIME_MIB) * 3 // 4, 8), 1024)),
            "reserve_mib": str(max(memory * 4, 16384)),
            "stack_kib": str(min(self.stack_mib or memory, 1024) * 1024),
        }
        allowed = access((*self.tool.readable, str(self.folder)), hidden)
        argv = resolved(fill(self.language.run, values))
        return Command((*argv, *args), allowed, limits, environment(self.language.env, values))

    def with_environment(self, variables: tuple[tuple[str, str], ...]) -> "Program":
        return replace(self, language=replace(self.language, env=self.language.env + variables))

    def with_small_heap(self) -> "Program | None":
        """The program made to collect its garbage sooner, if its runtime can be."""
        language = self.language
        if not language.small_heap_env or self.tool.name == "CPython":
            return None
        return self.with_environment(language.small_heap_env)

    def with_driver(self, driver: str, imports: Sequence[str]) -> "Program":
        """A copy that starts from one of the judge's own modules, which imports some others."""

        def path(module: str) -> str:
            return module.replace(".", "/") + ".py"

        top = folders.PACKAGE.parent
        contents = {path(module): (top / path(module)).read_bytes() for module in imports}
        contents |= {"judge/__init__.py": b"", DRIVER: (top / path(driver)).read_bytes()}

        def assemble(draft: Path) -> None:
            shutil.copytree(self.folder, draft, dirs_exist_ok=True)
            for name, content in contents.items():
                data.write(content, draft / name)

        key = cache.key(self.folder.name, contents)
        return replace(
            self, folder=cache.ensure(self.folder.with_name(key), assemble), entry=DRIVER
        )

    def require_intact(self) -> None:
        """A program whose build went missing while it ran has not failed by its own fault."""
        if not cache.is_intact(self.folder):
            raise JudgeError(
                f"the build of {self.name} was deleted or damaged in the cache; run again"
            )


def placeholders(tool: Tool, entry: str) -> dict[str, str]:
    paths = {"tool": tool.executable, "bin": os.path.dirname(tool.executable)}
    return paths | {"runtime": tool.runtime, "entry": entry}


def environment(
    pairs: Sequence[tuple[str, str]], values: dict[str, str]
) -> tuple[tuple[str, str], ...]:
    return tuple((name, fill([value], values)[0]) for name, value in pairs)


def resolved(argv: tuple[str, ...]) -> tuple[str, ...]:
    """A user's table may name a command plainly, as a shell would take it."""
    return argv if "/" in argv[0] else (shutil.which(argv[0]) or argv[0], *argv[1:])
