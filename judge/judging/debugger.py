"""`judge run --gdb`: a program under gdb or pdb, on the user's terminal and with no limits."""

import shlex
import shutil
import signal
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from judge.core import data, folders
from judge.core.errors import InputError
from judge.core.model import Data
from judge.execution.pool import Pool
from judge.judging.plan import Plan, build_solution
from judge.judging.targets import as_at_home
from judge.languages.build import tool_for
from judge.languages.table import identify

UNDER_PDB = folders.PACKAGE / "languages" / "under_pdb.py"


def _pdb_command(plan: Plan, input_file: str) -> list[str]:
    """It is run by `-c`, so that no module beside it hides one of the standard library."""
    python = tool_for(identify(plan.source), plan.python).executable
    return [python, "-c", UNDER_PDB.read_text(), str(plan.source.path.absolute()), input_file]


def _gdb_command(pool: Pool, plan: Plan, input_file: str) -> list[str]:
    if not (gdb := shutil.which("gdb")):
        raise InputError(
            "--gdb needs gdb, which is not installed; `apt install gdb` or the like gets it"
        )
    source = as_at_home(plan.source, plan.problem).with_options(mode="debugger")
    program = pool.call(build_solution, replace(plan, source=source))
    commands = [f"set args < {shlex.quote(input_file)}"] if input_file else []
    options = [f"--eval-command={each}" for each in (*commands, "run")]
    sources = f"--directory={source.path.absolute().parent}"
    return [gdb, "--quiet", sources, *options, str(program.folder / "program")]


def debug(pool: Pool, plan: Plan, given: Data | None) -> int:
    """Return the debugger's exit status. With no input, the program reads the keyboard too."""
    language = identify(plan.source)
    if not language.is_python and not language.has_headers:
        raise InputError(f"--gdb is for C, C++ and Python, and this is {language.name}")
    with tempfile.TemporaryDirectory() as folder:
        input_file = "" if given is None else str(Path(folder, plan.problem.files.input or "input"))
        if given is not None:
            data.write(given, Path(input_file))
        if language.is_python:
            argv = _pdb_command(plan, input_file)
        else:
            argv = _gdb_command(pool, plan, input_file)
        with subprocess.Popen(argv, cwd=folder) as debugger:
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the debugger.
            try:
                return debugger.wait()
            finally:
                signal.signal(signal.SIGINT, before)
