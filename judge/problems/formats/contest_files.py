"""The files in which a contest states its problems, their labels, its length and its penalty."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from judge.core.errors import InputError

# The keys of a problem in the contest API and BAPCtools, and then in the older ICPC format.
NAME_KEYS = ("id", "short-name")
LABEL_KEYS = ("label", "letter")
LIST_KEYS = ("problems", "tasks", "problemi")  # The last two are CMS's.
YAML_FILES = ("problems.yaml", "problemset.yaml", "contest.yaml")
MAX_PENALTY = 10**6
TIME = re.compile(r"([0-9]{1,9}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?")
# YAML would read 5:00 and 5:00:00 as numbers in base 60, and so lose their units.
BARE_TIME = re.compile(r"(?m)^([\w-]+ *:[ \t]+)([0-9]+:[0-9:.]+)(?=\s*(?:#|$))")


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


def _settings(file: Path) -> dict[str, Any]:
    from judge.problems.formats.yaml_files import yaml_content

    content = yaml_content(file, lambda text: BARE_TIME.sub(r'\1"\2"', text))
    return content if isinstance(content, dict) else {}


def _minutes(time: object) -> float | None:
    found = TIME.fullmatch(str(time))
    return 60 * int(found[1]) + int(found[2]) + float(found[3] or 0) / 60 if found else None


def _seconds_in_cms(settings: dict[str, Any]) -> Any:
    start = settings.get("start")
    stop = settings.get("stop")
    if settings.get("per_user_time"):
        return settings["per_user_time"]
    return stop - start if isinstance(start, int) and isinstance(stop, int) else None


def stated_minutes(folder: Path) -> float | None:
    file = folder / "contest.yaml"
    settings = _settings(file)
    if (duration := settings.get("duration")) is None:
        seconds = _seconds_in_cms(settings)
        return seconds / 60 if isinstance(seconds, int) and seconds > 0 else None
    if minutes := _minutes(duration):
        return minutes
    raise InputError(
        f"{file}: `duration` must be like 5:00:00, not {duration!r:.40}; give --minutes"
    )


def stated_penalty(folder: Path) -> int | None:
    """Return the minutes for a rejection, which may be written as a number or as a time."""
    file = folder / "contest.yaml"
    stated = _first(_settings(file), ("penalty_time", "penalty-time"))
    if stated == "":
        return None
    minutes = int(stated) if str(stated).isdecimal() else _minutes(stated)
    if minutes is None or not 0 <= minutes <= MAX_PENALTY or minutes % 1:
        why = f"`penalty_time` must be whole minutes, not {stated!r:.40}"
        raise InputError(f"{file}: {why}; give --penalty")
    return int(minutes)
