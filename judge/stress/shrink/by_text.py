"""Shrink an input as text. Most edits break its format, so this is only done under a validator."""

import re
from collections.abc import Callable, Iterable, Iterator

from judge.stress.candidate import Candidate
from judge.stress.shrink.shrinker import Shrinker, descend

Current = Callable[[], bytes]
Attempt = Callable[[Iterable[bytes]], int | None]  # The place of the text that is the new best.
LINES, WORDS = re.compile(rb"[^\n]*\n|[^\n]+"), re.compile(rb"[^ \n]+ +")
SPACED_WORDS, CHARACTERS = re.compile(rb" +[^ \n]+"), re.compile(rb"[^\n]")
INTEGER = re.compile(rb"(?<!\S)-?(?:0|[1-9]\d{0,29})(?!\S)")


def _with(text: bytes, span: tuple[int, int], value: int) -> bytes:
    return b"%s%d%s" % (text[: span[0]], value, text[span[1] :])


def _without(text: bytes, start: int, end: int, count: int) -> Iterator[bytes]:
    """`text` less `count` items, and the same with a number that may count them lowered to fit."""
    shorter = text[:start] + text[end:]
    yield shorter
    line = text.rfind(b"\n", 0, start) + 1
    above = text.rfind(b"\n", 0, max(line - 1, 0)) + 1
    for begin in dict.fromkeys([above, line, 0]):
        for _, number in zip(range(2), INTEGER.finditer(text, begin, start), strict=False):
            if int(number[0]) >= count:
                yield _with(shorter, number.span(), int(number[0]) - count)


def _drop(current: Current, attempt: Attempt, unit: re.Pattern[bytes]) -> None:
    def spans() -> list[tuple[int, int]]:
        return [match.span() for match in unit.finditer(current())]

    items = spans()
    count = max(len(items) // 2, 1)
    while count:
        at = 0
        while at + count <= len(items):
            if (
                attempt(_without(current(), items[at][0], items[at + count - 1][1], count))
                is not None
            ):
                items = spans()
            else:
                at += count if count > 4 else 1
        count = count // 2 if count > 4 else count - 1


def _lower(text: bytes, attempt: Attempt, numbers: list[re.Match[bytes]]) -> None:
    def edited(value: int) -> bytes:
        cuts = [0, *(end for number in numbers for end in number.span()), len(text)]
        return (b"%d" % value).join(text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True))

    descend(int(numbers[0][0]), 0, lambda values: attempt(map(edited, values)))


def _shrink_once(current: Current, attempt: Attempt) -> None:
    for unit in LINES, WORDS, SPACED_WORDS:
        _drop(current, attempt, unit)
    for position in range(len(INTEGER.findall(current()))):
        numbers = list(INTEGER.finditer(current()))
        twins = [number for number in numbers[position:] if number[0] == numbers[position][0]]
        if len(twins) > 1:
            _lower(current(), attempt, twins)
        _lower(current(), attempt, [list(INTEGER.finditer(current()))[position]])
    _drop(current, attempt, CHARACTERS)


def by_text(shrinker: Shrinker) -> bool:
    def attempt(texts: Iterable[bytes]) -> int | None:
        return shrinker.first(Candidate(t) if shrinker.is_smaller(t) else None for t in texts)

    shrinker.repeat(lambda: _shrink_once(lambda: shrinker.best.input, attempt))
    return True
