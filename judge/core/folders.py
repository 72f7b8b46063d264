"""Where the judge keeps things."""

import atexit
import functools
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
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


def history() -> Path:
    return data() / "history.sqlite3"


@functools.cache
def _temporary() -> Path:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="judge-cache-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder).resolve()


def chosen_cache() -> Path:
    return _folder("JUDGE_CACHE", "cache")


def cache(part: str = "") -> Path:
    """A folder of the cache. A user without a writable home gets one that lasts for this run."""
    folder = chosen_cache() / part
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not os.access(nearest, os.W_OK) and not os.environ.get("JUDGE_CACHE"):
        folder = _temporary() / part
    folder.mkdir(parents=True, exist_ok=True)
    return folder
