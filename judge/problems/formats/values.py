"""The values in a package's settings files."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from judge.core import config
from judge.core.errors import InputError
from judge.core.model import Comparison

Table = dict[str, Any]
TOLERANCES = {
    "float_absolute_tolerance": ["absolute"],
    "float_relative_tolerance": ["relative"],
    "float_tolerance": ["absolute", "relative"],
}


def words(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value) if isinstance(value, list) else str(value or "").split())


def number(value: Any, where: str, *, may_be_zero: bool = False) -> float:
    try:
        amount = float(value)
        if not isinstance(value, bool) and (
            config.is_positive(amount) or (may_be_zero and amount == 0)
        ):
            return amount
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{where} must be a number above 0, not {value!r:.80}")


def english(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(english, value))
    if isinstance(value, dict):
        value = value.get("en") or value.get("name") or next(iter(value.values()), "")
    return str(value or "")


def unknown_keys(table: Table, known: Collection[str], where: object) -> Iterator[str]:
    """Notes, not errors: the tools that make packages add keys of their own."""
    for key in table:
        if key not in known:
            hint = f"; did you mean {close}?" if (close := config.closest(key, known)) else ""
            yield f"{where}: the unknown key `{key}` is ignored{hint}"


def default_validator(flags: tuple[str, ...], where: str) -> Comparison:
    how = Comparison("tokens", ignore_case=True)
    rest = iter(flags)
    for flag in rest:
        if flag == "case_sensitive":
            how = replace(how, ignore_case=False)
        elif flag == "space_change_sensitive":
            how = replace(how, spaces="exact")
        elif flag in TOLERANCES:
            amount: Any = number(next(rest, ""), f"{where}: {flag}", may_be_zero=True)
            how = replace(how, **dict.fromkeys(TOLERANCES[flag], amount))
        else:
            raise InputError(f"{where}: the default validator has no flag `{flag}`")
    return how
