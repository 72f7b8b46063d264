"""One remark on the strength of a problem's tests."""

from typing import NamedTuple


class Strength(NamedTuple):
    subject: str
    detail: str
    is_weak: bool = False
