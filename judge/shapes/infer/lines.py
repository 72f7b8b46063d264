"""The statements that could explain some lines of the examples, each with its cost."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judge.shapes.formulas import Source, constant
from judge.shapes.infer.lengths import lengths_from, value_of
from judge.shapes.input_parser import all_match
from judge.shapes.model import (
    Either,
    Field,
    Letters,
    Line,
    Range,
    Words,
    exactly,
)
from judge.shapes.tables import Outer

FREE = Range(constant(0), constant(0, Source.GUESS))  # A length that no number gives.
NUMBER = r"-?[0-9]++(?:\.[0-9]++)?"
KIND = re.compile(r"[0-9]|[A-Za-z_]+|[^\w\s]{1,2}")  # What names a kind of query.
MOST_SINGLES, MOST_KINDS = 12, 8
COSTS = {"list": 1.4, "own length": 2.4, "fixed list": 4.9, "free list": 5.5, "text": 4, "mixed": 3}
COSTS["doubt"] = 1.3


class Row(NamedTuple):
    words: list[str]
    known: Outer


def _word(count: Range | None = None) -> Field:
    return Field("", Words(()), count)


def _singles(count: int) -> tuple[Field, ...]:
    return tuple(_word() for _ in range(count))


def _mixing(rows: Sequence[Row], count: int) -> float:
    """A column with both numbers and words suggests lines that are not alike."""
    for i in range(count):
        numeric = {all_match(NUMBER, row.words[i : i + 1]) for row in rows}
        if len(numeric) > 1 and len({len(row.words[i]) for row in rows}) > 1:
            return COSTS["mixed"]
    return 0


def _with_list(
    rows: Sequence[Row], numbers: Sequence[Field], used: Collection[Field], times: Range | None
) -> Iterator[tuple[float, Line]]:
    """Some single values, a list whose length is known, and perhaps one more value."""
    widths = {len(row.words) for row in rows}
    # Short rows of one width are more often pairs or triples than the rows of a matrix.
    is_doubtful = len(widths) == 1 and max(widths) < 5
    examples = len({id(row.known) for row in rows})
    for before in range(1 + min(3, *widths)):
        head = _singles(before)
        own = [f for i, f in enumerate(head) if all(row.words[i].isdecimal() for row in rows)]
        known = [row.known | dict(zip(head, row.words, strict=False)) for row in rows[:1]]
        for cost, formula in lengths_from([*numbers, *own], used):
            is_own = formula.fields[-1] in own
            if cost + before * (not is_own) > 3.2 - 2 * is_own * (before > 1):
                continue
            extra = set[int]()
            for i, row in enumerate(rows):
                if i == len(known):
                    known.append(row.known | dict(zip(head, row.words, strict=False)))
                length = value_of(formula, [int(known[i][f][:12]) for f in formula.fields])
                extra.add(len(row.words) - before - length if length >= 0 else -1)
                if extra != {0} and extra != {1}:
                    break
            else:
                after = _singles(extra.pop())
                base = COSTS["own length"] + before - 1 if is_own else COSTS["list"] + 1.5 * before
                if (
                    times
                    and is_doubtful
                    and (examples > 1 or (cost and numbers[1:]) or max(widths) < 3)
                ):
                    base += COSTS["doubt"]
                yield base + cost + 2 * len(after), Line((*head, _word(exactly(formula)), *after))


def _are_kinds(rows: Sequence[Row], times: Range, used: Collection[Field]) -> bool:
    """In rows of one length: does the first word say what the others mean?"""
    first, width = [row.words[0] for row in rows], len(rows[0].words)
    kinds = set(first)
    if width < 2 or len(rows) < len(kinds) + 2 or times.low.offset == -1:
        return False
    if not any(all_match(NUMBER, [kind]) for kind in kinds):
        return len(kinds) <= 4 and len(rows) >= 2 * len(kinds)
    seconds = [int(row.words[1][:12]) for row in rows if row.words[1].isdecimal()]
    follow_a_list = len(used) > 1 and first != sorted(first)
    is_wider = max(seconds, default=0) > len(kinds) + 1 and len(rows) > 30
    return width > 2 and kinds <= set("0123") and len(kinds) < 4 and (is_wider or follow_a_list)


def _of_several_kinds(
    rows: Sequence[Row], times: Range, used: Collection[Field]
) -> Iterator[tuple[float, Either]]:
    widths = defaultdict(set)
    for row in rows:
        widths[row.words[0]].add(len(row.words))
    if not 2 <= len(widths) <= MOST_KINDS or any(len(each) > 1 for each in widths.values()):
        return
    sizes = {kind: each.pop() for kind, each in sorted(widths.items())}
    if max(sizes.values()) > 6 or not all(map(KIND.fullmatch, sizes)):
        return
    if all(kind == str(size - 1) for kind, size in sizes.items()) and set(sizes) != {"1", "2"}:
        return  # Each row gives its own length.
    if len({kind.isdigit() for kind in sizes}) > 1:
        return
    is_uniform = len(set(sizes.values())) == 1
    if not is_uniform or _are_kinds(rows, times, used):
        lines = (Line((Field("", Words((k,))), *_singles(n - 1))) for k, n in sizes.items())
        numeric = sum(kind.isdigit() for kind in sizes)
        cost = 1.5 if is_uniform else 2 + max(0, numeric - 2) + 4 * (len(rows) <= numeric)
        yield cost, Either(tuple((line,) for line in lines))


def lines_for(
    rows: Sequence[Row],
    numbers: Sequence[Field],
    used: Collection[Field],
    times: Range | None = None,
) -> Iterator[tuple[float, Line | Either]]:
    """`rows` are the next line of each example or, with `times`, the rows of a repeat."""
    widths = {len(row.words) for row in rows}
    width, is_counted = max(widths, default=0), times is not FREE
    if widths == {0} and not times:
        yield 1.5, Line((Field("", Words(("",))),))
    if not width:
        return
    if len(widths) == 1 and width <= MOST_SINGLES:
        cost = 1 + 0.5 * width + max(0, width - 8) * 0.5 + _mixing(rows, width)
        if times and times.low.offset == 0 and width > 1:  # Edges usually have the last count.
            cost -= 0.01 * (times.low.fields[0] is numbers[-1])
        yield cost, Line(_singles(width))
    if len(widths) == 1 and width > 6 and rows[1:]:
        yield COSTS["fixed list"], Line((_word(exactly(constant(width))),))
    yield from _with_list(rows, numbers, used, times)
    if times and 0 not in widths:
        yield from _of_several_kinds(rows, times, used)
    numeric = [all_match(NUMBER, row.words) for row in rows if row.words]
    if all(numeric) and is_counted and width > 1:
        yield COSTS["free list"] + 3 * bool(times), Line((_word(FREE),))
    if not any(numeric) or (is_counted and sum(numeric) * 4 < len(numeric)):
        yield COSTS["text"], Line((Field("", Letters(" ", FREE)),))
