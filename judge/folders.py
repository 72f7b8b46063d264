"""Where the judge keeps things, and how it reads its TOML files."""

import atexit
import functools
import os
import tomllib
from pathlib import Path
from typing import Any

from judge.data import read_text
from judge.errors import InputError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the problems inside the package; in a checkout they stand beside it.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent


def _folder(variable: str, kind: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().resolve()
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("bytejudge")).resolve()


def config() -> Path:
    return _folder("JUDGE_CONFIG", "config")


def data() -> Path:
    return _folder("JUDGE_HOME", "data")


@functools.cache
def _temporary() -> Path:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="judge-cache-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder).resolve()


def cache(part: str = "") -> Path:
    """A folder of the cache. A user without a writable home gets one that lasts for this run."""
    folder = _folder("JUDGE_CACHE", "cache") / part
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not os.access(nearest, os.W_OK) and not os.environ.get("JUDGE_CACHE"):
        folder = _temporary() / part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None


def merged_table(shipped: Path) -> dict[str, dict[str, Any]]:
    """A shipped table, with the entries of the user's file of that name laid over it."""
    table, own = read_toml(shipped), config() / shipped.name
    for name, entry in (read_toml(own) if os.path.exists(own) else {}).items():
        if not isinstance(entry, dict):
            raise InputError(f"{own}: `{name}` must be a table, such as [{name}]")
        table[name] = table.get(name, {}) | entry
    return table
