"""A job with its files replaced by keys, so that it means the same on any machine."""

import hashlib
import marshal
import platform
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from judge.core import data
from judge.core.model import Data
from judge.core.problem import with_programs
from judge.judging.job import Job
from judge.languages.program import Program
from judge.languages.table import files_in

T = TypeVar("T")
Machine = tuple[str, str, str, tuple[int, ...]]  # System, processor, C library, and its version.


@dataclass(frozen=True)
class RemoteJob:
    job: Job  # Each path in it is a key.
    prefix: str  # The prefix under which the scheduler holds the keys' contents.
    sandbox: str
    built_on: Machine


def _same(value: T) -> T:
    return value


def machine() -> Machine:
    library, version = platform.libc_ver()
    numbers = tuple(int(part) for part in version.split(".") if part.isdigit())
    return platform.system(), platform.machine(), library, numbers


def with_files_replaced(
    job: Job, program: Callable[[Program], Program], content: Callable[[Data], Data]
) -> Job:
    """`job` with each of its programs and each piece of its data replaced."""
    case = replace(
        job.case,
        input=content(job.case.input),
        answer=None if job.case.answer is None else content(job.case.answer),
        files=tuple((name, content(each)) for name, each in job.case.files),
    )
    rules = replace(
        job.rules, judged_by=with_programs(job.rules.judged_by, lambda p, _: program(p))
    )
    return Job(program(job.program), rules, case)


class Packer:
    """Gives each distinct file or build to `store` once, under the hash of its content."""

    def __init__(self, store: Callable[[str, bytes], None]) -> None:
        self.store = store
        self.keys: dict[object, Path] = {}
        self.stored: set[str] = set()

    def _key(self, item: T, read: Callable[[T], dict[str, bytes]]) -> Path:
        if item in self.keys:
            return self.keys[item]
        packed = marshal.dumps(read(item), 2)
        key = hashlib.sha256(packed).hexdigest()[:32]
        if key not in self.stored:
            self.store(key, packed)
            self.stored.add(key)
        if not isinstance(item, bytes):  # A generated case must not stay in memory.
            self.keys[item] = Path(key)
        return Path(key)

    def _program(self, program: Program) -> Program:
        def read(folder: Path) -> dict[str, bytes]:
            return {str(file.relative_to(folder)): file.read_bytes() for file in files_in(folder)}

        return replace(program, folder=self._key(program.folder, read))

    def _data(self, content: Data) -> Path:
        return self._key(content, lambda each: {"data": data.read(each)})

    def pack(self, job: Job) -> Job:
        if job.rules.givens:  # Another machine cannot read the problem's files.
            job = replace(job, rules=replace(job.rules, givens=partial(_same, job.rules.givens())))
        return with_files_replaced(job, self._program, self._data)
