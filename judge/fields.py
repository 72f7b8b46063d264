"""Checks on the settings that users write, with errors that name the key."""

from collections.abc import Iterable, Mapping
from typing import Any

from judge.errors import InputError

KINDS = {
    str: "a string",
    bool: "true or false",
    int: "a whole number, 0 or more",
    float: "a number above 0",
    list: "a list of strings",
    dict: "a table of strings",
}
LARGEST = 10**6  # Of any limit, in seconds or MiB.


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    import difflib

    known = sorted(known)
    close = difflib.get_close_matches(word.lower(), known, 1)
    return f"did you mean {close[0]}?" if close else f"known: {', '.join(known)}"


def is_positive(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value <= LARGEST


def _fits(value: Any, kind: type) -> bool:
    if kind is float:
        return is_positive(value)
    if type(value).__name__ != kind.__name__:  # Not isinstance: true is no number.
        return False
    if kind in (list, dict):
        return all(isinstance(v, str) for v in (value.values() if kind is dict else value))
    return kind is not int or value >= 0


def check(settings: Mapping[str, Any], kinds: Mapping[str, type], where: object) -> None:
    for key, value in settings.items():
        if key not in kinds:
            raise InputError(f"{where}: unknown setting `{key}`; {suggestion(key, kinds)}")
        if not _fits(value, kinds[key]):
            most = f" and at most {LARGEST}" if kinds[key] is float else ""
            raise InputError(f"{where}: `{key}` must be {KINDS[kinds[key]]}{most}, not {value!r}")
