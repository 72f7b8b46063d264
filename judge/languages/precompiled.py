"""A source's opening lines with bits/stdc++.h, precompiled for each compiler and set of flags.

The header is made after the command that first needed it, by a process of low priority, so that no
verdict waits for it.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial

from judge.core import cache, folders
from judge.core.model import MIB, Tool, helper_limits
from judge.execution.memory import memory_file
from judge.execution.pool import Pool
from judge.languages import compiler
from judge.languages.compiler import Build, Recipe
from judge.languages.table import Language

HEADER = "precompiled.h"
MAX_KEPT = 6  # Each is 100 to 150 MiB.
IN_BACKGROUND = f"import sys; sys.path[:0] = sys.argv[1:]; import {__name__} as it; it._make()"


def recipe_for(language: Language, tool: Tool, opening: bytes) -> Recipe | None:
    """Return the header's recipe, or None if the flags or the command could change the result."""
    flags = [flag for flag in language.flags if not flag.startswith(("-l", "-iquote"))]
    usual = ("{tool}", "{flags}", "-I.", "-o", "program", "{sources}", "-pthread")
    if language.compile != usual or any(
        flag.startswith(("-include", "-imacros")) for flag in flags
    ):
        return None
    command = (
        "{tool}",
        "{flags}",
        "-pthread",
        "-x",
        "c++-header",
        "-c",
        "-o",
        f"{HEADER}.gch",
        HEADER,
    )
    return Recipe(
        language=replace(language, flags=tuple(flags), compile=command),
        tool=tool,
        files={HEADER: opening},
        entry=HEADER,
        sources=(),
        limits=helper_limits(120),
        cache_part="headers",
    )


def find_or_order(pool: Pool, recipe: Recipe) -> Build | None:
    """The precompiled header. If there is none, it is made once the pool has closed."""
    if not (found := compiler.cached(recipe, pool.sandbox)):
        pool.after_closing[recipe.key(pool.sandbox)] = partial(_start, recipe, pool.sandbox)
    return found


def _start(recipe: Recipe, sandbox: str) -> None:
    if folders.cache().is_relative_to(folders.chosen_cache()):  # A temporary cache ends with us.
        argv = [
            "/bin/sh",
            "-c",
            'exec 3<&0; "$@" <&3 &',
            "sh",
            sys.executable,
            "-P",
            "-c",
            IN_BACKGROUND,
        ]
        with memory_file(pickle.dumps((recipe, sandbox))) as order, suppress(OSError):
            quiet = subprocess.DEVNULL
            subprocess.run(
                [*argv, str(folders.PACKAGE.parent)],
                stdin=order,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,
            )


def _make() -> None:
    import fcntl

    os.nice(19)
    recipe, sandbox = pickle.load(sys.stdin.buffer)
    place = folders.chosen_cache() / recipe.cache_part
    with open(place / ".lock", "w") as lock, Pool(1, sandbox) as pool:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # One at a time; a later run asks again.
        if not compiler.cached(recipe, sandbox) and not compiler.disk_is_full(place, 1024 * MIB):
            pool.call(compiler.compile_, recipe)
            cache.keep_newest(place, MAX_KEPT)
