"""Names for the fields of a layout, as a statement would give them."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from judge.shapes.model import Field, Repeat

TESTS = "t"
COUNTS = "nmqk"
LISTS = "abcd"
STRINGS = "sgh"
NUMBERS = "xyzwpe"
ROW_NUMBERS = "ij"
SPAN = ("l", "r")
EDGE = ("u", "v")


class Names:
    """A field keeps the name that it has in the layout, or else the first that it is given."""

    def __init__(self, top: Repeat) -> None:
        self._names = {field: field.name for field in top.all_fields if field.name}

    def give(self, field: Field, letters: str) -> str:
        """The first of the letters that is free, or else the first letter with a number."""
        if field not in self._names:
            taken = set(self._names.values())
            numbered = (f"{letters[0]}{number}" for number in itertools.count(2))
            names = itertools.chain(letters, numbered)
            self._names[field] = next(name for name in names if name not in taken)
        return self._names[field]

    @contextmanager
    def branch(self) -> Iterator[None]:
        """The names that are given within are free again afterwards."""
        before = dict(self._names)
        yield
        self._names = before
