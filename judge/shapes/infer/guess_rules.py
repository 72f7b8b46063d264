"""The rules that hold in every example. One that could well hold by chance is marked as a guess."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.shapes import rules
from judge.shapes.infer.guess_values import quoted

SURE_COLLISIONS = 3  # Items are distinct by rule if chance would have made this many pairs equal.
SURE_ORDER = 10**6


class Lists(NamedTuple):
    """A list, or a column of a repeat, as it is in each example or test."""

    name: str
    each: Sequence[Any]
    spans: Sequence[range] = ()  # What its items are taken from, if they are numbers.
    is_index: bool = False


def _where(rule: str, *, is_sure: bool = True) -> str:
    return f"where {rule}{'' if is_sure else '?'}"


def _size(span: range) -> int:
    return max(span.stop - span.start, 1)


def _rarely_by_chance(lists: Lists, power: int) -> bool:
    pairs = zip(lists.each, lists.spans, strict=False)
    return sum(math.comb(len(x), 2) / _size(s) ** power for x, s in pairs) >= SURE_COLLISIONS


def of_list(lists: Lists) -> Iterator[str]:
    name, each = lists.name, lists.each
    total = sum(map(len, each))
    if max(map(len, each), default=0) < 3 or all(len(set(items)) < 2 for items in each):
        return
    order = next((n for n in ("sorted", "reversed") if all(map(rules.NAMED[n].holds, each))), "")
    if lists.is_index and all(map(rules.permutation, each, lists.spans)):
        yield _where(f"permutation({name})", is_sure=total >= (12 if order else 5))
        return
    is_one_short = all(len(x) == _size(s) - 1 for x, s in zip(each, lists.spans, strict=False))
    if lists.is_index and is_one_short and all(map(rules.parents, each, lists.spans)):
        yield _where(f"parents({name})")
        return
    if all(map(rules.distinct, each)):
        yield _where(f"distinct({name})", is_sure=_rarely_by_chance(lists, 1))
    orders = math.prod(math.factorial(min(len(set(x[:99])), 20)) for x in each[:50] if order)
    if orders > 6 and lists.spans:
        yield _where(f"{order}({name})", is_sure=orders >= SURE_ORDER)


def of_points(xs: Lists, ys: Lists) -> Iterator[str]:
    if max(map(len, xs.each), default=0) > 2 and all(map(rules.distinct, xs.each, ys.each)):
        yield _where(f"distinct({xs.name}, {ys.name})", is_sure=_rarely_by_chance(xs, 2))


def of_graph(starts: Lists, ends: Lists, *, is_oriented: bool, may_be_tree: bool) -> Iterator[str]:
    def holds(name: str) -> bool:
        return all(map(rules.NAMED[name].holds, starts.each, ends.each, starts.spans))

    pair, total = f"({starts.name}, {ends.name})", sum(map(len, starts.each))
    if may_be_tree and holds("tree"):
        yield _where("tree" + pair)
        for side in ends, starts:  # Each edge names a child and its parent.
            if total >= 4 and all(map(rules.distinct, side.each)):
                yield _where(f"distinct({side.name})", is_sure=total >= 12)
                break
        return
    if holds("connected"):
        yield _where("connected" + pair)
    if holds("simple"):
        yield _where("simple" + pair, is_sure=_rarely_by_chance(starts, 2))
    else:
        yield from of_points(starts, ends)
    if not is_oriented and total > 2 and holds("acyclic"):
        yield _where("acyclic" + pair)


def of_grid(grids: Lists, *, has_letters: bool) -> Iterator[str]:
    """Each item is a list of rows, or one string."""
    name, each = grids.name, grids.each
    is_table = all(isinstance(grid, list) for grid in each)
    if is_table and max(map(len, each), default=0) > 2 and all(map(rules.symmetric, each)):
        yield _where(f"symmetric({name})", is_sure=max(map(len, each)) > 3 or len(each) > 2)
    is_square = is_table and all(len(row) == len(grid) for grid in each for row in grid)
    if is_square and sum(map(len, each)) > 2 and all(map(rules.zero_diagonal, each)):
        yield _where(f"zero_diagonal({name})")
    if has_letters and each:
        texts = ["".join(rules.leaves(grid)) for grid in each]
        single = [c for c in sorted(set(texts[0])) if all(text.count(c) == 1 for text in texts)]
        common = Counter("".join(texts)[:1000]).most_common()
        is_mostly_two = 2 * sum(count for _, count in common[:2]) > sum(n for _, n in common)
        if 0 < len(single) <= 3 and len(common) <= 7 and is_mostly_two and len(texts[0]) > 3:
            is_sure = is_table and (len(each) > 1 or all(map(str.isupper, single)))
            yield _where(f"once({name}, {quoted(''.join(single))})", is_sure=is_sure)
