"""What runs inside a Dask worker."""

import atexit
import functools
import marshal
import os
import threading
from dataclasses import replace
from pathlib import Path

import distributed

from judge import data, folders
from judge.cluster.parcel import Parcel, machine, moved
from judge.errors import InputError, JudgeError, describe
from judge.execution.pool import Pool
from judge.job import judge_job
from judge.languages import pythons
from judge.languages.build import Program, publish
from judge.languages.tools import Tool, find_tool
from judge.model import Result, Verdict

_lock = threading.Lock()
_notes: list[str] = []


@functools.cache
def _pool(sandbox: str) -> Pool:
    """One slot for each core, however many threads Dask gave this worker."""
    pool = Pool(None, sandbox, _notes.append)
    atexit.register(pool.close)
    return pool


def _fetched(shelf: str, key: object) -> Path:
    """The folder with a key's files. The cache keeps it, so it crosses the network once."""
    folder = folders.cache("cluster") / str(key)

    def unpack(draft: Path) -> None:
        for name, content in marshal.loads(
            distributed.get_client().get_dataset(f"{shelf}-{key}")
        ).items():
            data.write(content, draft / name)
            (draft / name).chmod(0o755)

    if not folder.exists():
        publish(folder, unpack)
    os.utime(folder)
    return folder


@functools.cache
def _python(wanted: Tool) -> Tool:
    if (same := pythons.probe(wanted.executable)) and same.label == wanted.label:
        return same
    kind, version = wanted.label.split()
    try:
        return pythons.find(kind + version)
    except InputError:
        return pythons.find(kind + version.rpartition(".")[0])


def _runnable(parcel: Parcel, program: Program) -> Program:
    """The program with this machine's own interpreter or runtime."""
    language, here, there = program.language, machine(), parcel.built_on
    if language.is_python:
        tool = _python(program.tool)
    elif language.run[0].startswith(("{tool}", "{bin}")):
        tool = find_tool(language)
    elif here[:3] == there[:3] and here[3] >= there[3]:
        tool = program.tool
    else:
        raise JudgeError(f"a program built on {there} cannot run on {here}")
    return replace(program, tool=tool, folder=_fetched(parcel.shelf, program.folder))


def work(parcel: Parcel) -> tuple[Result, list[str]]:
    """The result, and what the client should be told."""
    try:
        with _lock:
            pool = _pool(parcel.sandbox)
            runnable = functools.partial(_runnable, parcel)
            job = moved(parcel.job, runnable, lambda key: _fetched(parcel.shelf, key) / "data")
        hidden = (*job.rules.hidden, *filter(None, [distributed.get_worker().local_directory]))
        result = pool.call(judge_job, replace(job, rules=replace(job.rules, hidden=hidden)))
    except (InputError, JudgeError, OSError) as error:
        fault = f"on the worker {distributed.get_worker().address}: {describe(error)}"
        return Result(parcel.job.case.name, Verdict.JE, message=fault), []
    ran, asked = job.program.tool.label, parcel.job.program.tool.label
    if ran == asked:
        return result, list(_notes)
    result = replace(result, message=f"{result.message}\nran on {ran}".strip())
    return result, [*_notes, f"a worker has {ran} in place of {asked}"]
