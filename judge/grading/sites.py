"""How course sites name the files in a download."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# A folder, or the start of a file's name. Moodle's default group has no id.
MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(_(?P<file>.*))?", re.DOTALL
)
# After the user's id comes the file's. Under anonymous grading there is no name.
CANVAS = re.compile(
    r"((?P<name>.+?)_)??(?P<late>(LATE|late)_)?(?P<id>(?(name)\d+|anon_[A-Za-z0-9]+))"
    r"_(\d+_(?P<file>.+)|(?P<kind>text|link)\.html)",
    re.DOTALL,
)
# The assignment, the user name and the time; then the student's own name for it, or the receipt.
BLACKBOARD = re.compile(
    r"(?P<stem>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)", re.DOTALL
)


class Attempt(NamedTuple):
    user: str
    file: str  # Empty for Blackboard's receipt.
    is_latest: bool


def moodle_feedback_prefix(match: re.Match[str]) -> str:
    """Moodle takes what follows the first underscore for the number, so the name may have none."""
    name = match["name"].replace("_", " ").lstrip(".~ ")
    return f"{name}_{match['id']}_assignsubmission_file_/" if match["id"] else ""


def _shared_start(stems: Sequence[str]) -> str:
    """Up to an underscore."""
    start = stems[0][: stems[0].rindex("_") + 1] if stems else ""
    while not all(stem.startswith(start) for stem in stems):
        start = start[: start.rfind("_", 0, -1) + 1]
    return start


def blackboard_attempts(names: Iterable[str]) -> dict[str, Attempt]:
    """Both the assignment and a user name may hold underscores. The first is what all share."""
    found = [match for name in names if (match := BLACKBOARD.fullmatch(name))]
    assignment = _shared_start([match["stem"] for match in found])
    latest: dict[str, str] = {}
    for match in found:
        latest[match["stem"]] = max(latest.get(match["stem"], ""), match["time"])
    return {
        match[0]: Attempt(
            match["stem"].removeprefix(assignment),
            match["file"] or "",
            is_latest=match["time"] == latest[match["stem"]],
        )
        for match in found
    }
