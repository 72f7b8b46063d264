"""Writing new problems into a workspace, without ever replacing a file."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from judge import data
from judge.errors import InputError
from judge.formats import workspace
from judge.model import Data

TEMPLATES = Path(__file__).with_name("template")


def problem_toml(settings: Mapping[str, object]) -> str:
    """JSON's strings, numbers and booleans are also TOML's."""
    pairs = {"format": workspace.FORMAT, **settings}.items()
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in pairs)


def write_folder(folder: Path, files: Mapping[str, Data]) -> None:
    """Make `folder` appear with all of its files, or not at all. It must be absent or empty."""
    draft = folder.with_name(f".{folder.name}-{os.urandom(4).hex()}")
    try:
        for name, content in files.items():
            data.write(content, draft / name)
            if isinstance(content, Path) and os.access(content, os.X_OK):
                (draft / name).chmod(0o755)
        if folder.is_dir():  # It may be somebody's current folder, so it is filled, not replaced.
            for path in draft.iterdir():
                path.rename(folder / path.name)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def new_problem(name: str) -> list[Path]:
    """Write a small, sound problem to be edited into the user's own; returns what was made."""
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", name, re.ASCII):
        raise InputError(f"`{name}` cannot be an id: use up to 64 letters, digits, - and _")
    root = workspace.find() or Path.cwd()
    folder = root / "testdata" / name
    code = {kind: root / f"{kind}s" / f"{name}.py" for kind in ("solution", "generator")}
    for path in folder, *code.values():
        if os.path.lexists(path):
            raise InputError(f"{path} exists already; nothing was written")

    def template(kind: str) -> bytes:
        return (TEMPLATES / f"{kind}.txt").read_bytes().replace(b"@ID@", name.encode())

    files = {
        "problem.toml": problem_toml(
            {"title": name, "time_limit": 1.0, "memory_limit": 256}
        ).encode(),
        "statement.md": template("statement"),
        "editorial.md": f"# {name}: editorial\n\nAdd the numbers as they are read.\n".encode(),
        "sample/1.in": b"3\n1 -2 4\n",
        "sample/1.ans": b"3\n",
        "submissions/wrong_answer/loses_signs.py": template("wrong"),
    }
    write_folder(folder, files)
    for kind, path in code.items():
        data.write(template(kind), path)
    return [folder, *code.values()]
