"""Running the command in a fork of a process that has imported it already.

Loading modules is most of a short run, and the suite makes thousands. A fork is a process of its
own, with its own arguments, environment, folder, streams and exit status.
"""

import atexit
import functools
import multiprocessing.forkserver
import os
import pkgutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import judge
from judge.cli import main

# These are programs, or load what few tests need.
NOT_PRELOADED = (
    "judge.__main__",
    "judge.cluster",
    "judge.execution.launcher",
    "judge.pytest_plugin",
    "judge.stress.sources.driver",
)
LAZY_DEPENDENCIES = ["httpcore", "h11", "pylatexenc.latex2text"]
FIRST_ENVIRONMENT = dict(os.environ)
READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "TMPDIR")
STREAMS = {"stdin": os.O_RDONLY, "stdout": os.O_WRONLY, "stderr": os.O_WRONLY}


def _modules():
    names = (module.name for module in pkgutil.walk_packages(judge.__path__, "judge."))
    return [name for name in names if not name.startswith(NOT_PRELOADED)]


def _run_command(args, env, cwd, streams):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for descriptor, (name, mode) in enumerate(STREAMS.items()):
        opened = os.open(streams / name, mode)
        os.dup2(opened, descriptor)
        os.close(opened)
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # noqa: SIM115 - it lasts until the exit.
    sys.argv = ["judge", *args]
    try:
        main()
    finally:
        atexit._run_exitfuncs()


def _start_up_settings(env):
    return {name: value for name, value in env.items() if name.startswith(READ_AT_START)}


def can_fork(env, options):
    """False if the call sets anything that only a new interpreter would notice."""
    is_alike = _start_up_settings(env) == _start_up_settings(FIRST_ENVIRONMENT)
    has_own_copy = Path(options.get("cwd", "."), "judge").exists()  # `-m judge` would run that.
    return is_alike and not has_own_copy and set(options) <= {"input", "cwd"}


@functools.cache
def _server():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, *_modules(), *LAZY_DEPENDENCIES])
    search_path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    with patch.dict(os.environ, FIRST_ENVIRONMENT | {"PYTHONPATH": search_path}, clear=True):
        multiprocessing.forkserver.ensure_running()
    return context


def run_forked(args, env, input, cwd="."):
    with TemporaryDirectory() as folder:
        streams = Path(folder)
        for name in STREAMS:
            (streams / name).touch()
        (streams / "stdin").write_text(input, encoding="utf-8")
        process = _server().Process(
            target=_run_command, args=(args, env, Path(cwd).resolve(), streams)
        )
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        stdout = (streams / "stdout").read_text(encoding="utf-8")
        stderr = (streams / "stderr").read_text(encoding="utf-8")
    return subprocess.CompletedProcess(args, process.exitcode, stdout, stderr)
