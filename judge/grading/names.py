"""Which problems the name of a file or folder stands for."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.problem import Problem

COPY_NUMBER = re.compile(r"(-\d{1,2}| ?\(\d+\))$")  # What Canvas and browsers add to a second file.
WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")
GENERIC = {*"main solution sol program problem prob p task exercise ex question q".split()}
LONGEST = 24  # Words in a problem's name.


def words(name: str) -> list[str]:
    """
    >>> words("annLee_TwoSum2")
    ['ann', 'lee', 'two', 'sum', '2']
    """
    return [word.casefold() for word in WORD.findall(unicodedata.normalize("NFC", name))]


def _key(parts: Sequence[str]) -> str:
    """The words run together, except that 1-2 is not 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(parts))


class Named(NamedTuple):
    problems: tuple[str, ...] = ()
    is_exact: bool = False


class Names:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.ids = [problem.id for problem in problems]
        self.by_id: dict[str, list[str]] = {}
        self.by_alias: dict[str, list[str]] = {}
        for problem in problems:
            self.by_id.setdefault(_key(words(problem.id)), []).append(problem.id)
            lettered = re.fullmatch(r"([A-Za-z]\d?)[-_](.+)", problem.id)
            aliases = problem.about.title, *(lettered.groups() if lettered else ())
            for key in {_key(words(alias)) for alias in aliases} - {""}:
                self.by_alias.setdefault(key, []).append(problem.id)

    def exactly(self, name: str) -> tuple[str, ...]:
        key = _key(words(name))
        return tuple(self.by_id.get(key) or self.by_alias.get(key, ()))

    def _spans(self, parts: list[str]) -> dict[tuple[int, int], list[str]]:
        """Find where a problem's name is among the words, unless as part of a longer one."""
        found = {}
        for start in range(len(parts)):
            for end in range(start + 1, min(start + LONGEST, len(parts)) + 1):
                key = _key(parts[start:end])
                rest = {*parts[:start], *parts[end:]}
                # So short a name turns up by chance, as in a_star.py and tree_v2.py.
                is_weak = (len(key) == 1 or key.isdigit()) and not rest <= GENERIC
                if not is_weak and (ids := self.by_id.get(key) or self.by_alias.get(key)):
                    found[start, end] = ids
        return {
            span: ids
            for span, ids in found.items()
            if not any(a <= span[0] and span[1] <= b and (a, b) != span for a, b in found)
        }

    def of(self, name: str) -> Named:
        if ids := self.exactly(name) or self.exactly(COPY_NUMBER.sub("", name)):
            return Named(ids, is_exact=True)
        spans = self._spans(words(COPY_NUMBER.sub("", name))) or self._spans(words(name))
        return Named(tuple(dict.fromkeys(each for ids in spans.values() for each in ids)))

    def owner(self, name: str) -> str:
        """What is left of `ann_sums` without the problem; nothing, if that names nobody."""
        name = unicodedata.normalize("NFC", name)
        if self.of(name).is_exact:
            return ""
        found = list(WORD.finditer(name))
        for start, end in sorted(self._spans(words(name)))[-1:]:
            before = name[: found[start].start()]
            after = name[found[end - 1].end() :]
            name = before.strip("-_. ") or after.strip("-_. ")
        return "" if set(words(name)) <= GENERIC else name
