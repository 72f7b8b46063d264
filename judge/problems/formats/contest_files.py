"""The files in which a contest lists its problems, in their order and with their labels."""

from pathlib import Path
from typing import Any, NamedTuple

from judge.core.errors import InputError

# The keys of a problem in the contest API and BAPCtools, and then in the older ICPC format.
NAME_KEYS = ("id", "short-name")
LABEL_KEYS = ("label", "letter")
LIST_KEYS = ("problems", "tasks", "problemi")  # The last two are CMS's.
YAML_FILES = ("problems.yaml", "problemset.yaml", "contest.yaml")


class Listed(NamedTuple):
    name: str  # Of its folder.
    label: str = ""


def _first(table: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((table[key] for key in keys if table.get(key) is not None), "")


def _listed(item: Any) -> Listed:
    if isinstance(item, dict):
        return Listed(str(_first(item, NAME_KEYS)), str(_first(item, LABEL_KEYS)))
    return Listed(str(item))


def _in_yaml(file: Path) -> list[Listed]:
    from judge.problems.formats.yaml_files import yaml_content

    content = yaml_content(file)
    items = _first(content, LIST_KEYS) if isinstance(content, dict) else content
    if items and not isinstance(items, list):
        raise InputError(f"{file}: expected a list of problems")
    return list(map(_listed, items or ()))


def _in_xml(file: Path) -> list[Listed]:
    """Polygon names a problem by its address, which ends in the name of its folder."""
    from judge.problems.formats.polygon.descriptor import read_xml

    return [
        Listed(problem.get("url", "").rstrip("/").rpartition("/")[2], problem.get("index", ""))
        for problem in read_xml(file).iterfind(".//problems/problem")
    ]


def _check(file: Path, listed: list[Listed]) -> None:
    names = set()
    labels = set()
    for name, label in listed:
        if name in ("", ".", "..") or "/" in name or "\0" in name:
            raise InputError(f"{file}: a problem must be named by its folder, not {name!r:.80}")
        if name in names:
            raise InputError(f"{file}: {name!r:.80} is listed twice")
        if label and label in labels:
            raise InputError(f"{file}: two problems have the label {label!r:.80}")
        names.add(name)
        labels.add(label)


def listed_problems(folder: Path) -> list[Listed]:
    """List the problems that the folder's contest file names, if it has one."""
    for name in (*YAML_FILES, "contest.xml"):
        file = folder / name
        read = _in_yaml if name in YAML_FILES else _in_xml
        if file.is_file() and (listed := read(file)):
            _check(file, listed)
            return listed
    return []
