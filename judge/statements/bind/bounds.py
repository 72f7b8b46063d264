"""From the comparisons that a statement makes to the two ends of each field's range."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from judge.shapes.formula.expressions import (
    MIRRORED,
    Apply,
    Name,
    Node,
    Number,
    apply,
    conjuncts,
    fields_in,
    plus,
    split_offset,
    walk,
)
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.model import Field, Range, Shape
from judge.shapes.numbers import unscaled

MAX_STEPS = 6  # Along a chain such as `1 <= a <= b <= c <= n`.


class Limit(NamedTuple):
    node: Node
    is_high: bool


def _is_size(node: Node) -> bool:
    """Is it a number of the input, or the length of one of its strings or lists?"""
    match node:
        case Name(field):
            return field.is_number
        case Apply("len", (Name(),)):
            return True
    return False


def _places(size: Node) -> int:
    match size:
        case Name(Field(kind=Range(places=places))):
            return places
    return 0


def _whole(limit: Node, *, is_high: bool) -> Node | None:
    """A limit for a whole number, such as 3.6*10^6, without its decimals."""
    numbers = (each.value for each in walk(limit) if isinstance(each, Number))
    has_decimal_field = any(_places(Name(field)) for field in fields_in(limit))
    if not has_decimal_field and all(isinstance(number, int) for number in numbers):
        return limit
    value = _value(limit)
    return None if value is None else Number(math.floor(value) if is_high else math.ceil(value))


def _value(node: Node) -> int | Decimal | None:
    try:
        return None if fields_in(node) else Formula(node).constant
    except (ArithmeticError, ValueError):
        return None


def _moved(node: Node, steps: int, places: int) -> Node:
    """By so many of the smallest steps that a number with these places can take."""
    if not steps:
        return node
    if not places:
        return plus(node, steps)
    step = unscaled(steps, places)
    value = _value(node)
    return apply("+", node, Number(step)) if value is None else Number(value + step)


class Bounds:
    """Sizes are keyed by their node: `Name(n)`, or `len(s)`."""

    def __init__(self, shape: Shape, is_kept: Callable[[Node], bool] = lambda _: True) -> None:
        self.shape = shape
        self.is_kept = is_kept  # By the examples. A limit by way of an empty list need not be.
        self.order = {part: place for place, part in enumerate(shape.parts)}
        self.limits: dict[Node, list[Limit]] = defaultdict(list)

    def _can_bound(self, node: Node, size: Node) -> bool:
        """Can the line of `size` name it? It must be made of single values that come before."""
        (field,) = fields_in(size)
        around = self.shape.repeats_around(field)
        calls = (each for each in walk(node) if isinstance(each, Apply))
        if any(call.operator in ("sum", "count") for call in calls):
            return False
        return all(
            self.order[other] < self.order[field]
            and not other.count
            and self.shape.repeat_of[other] in around
            for other in fields_in(node)
        )

    def _add(self, sign: str, amount: Node, limit: Node) -> bool:
        """Returns whether the range of a field will say all that `amount sign limit` says."""
        size, offset = split_offset(amount)
        is_high = sign in ("<", "<=", "==")
        if size and _is_size(size) and not set(fields_in(size)) & set(fields_in(limit)):
            limit = plus(limit, -offset) if offset else limit
            step = {"<": -1, ">": 1}.get(sign, 0)
            own = limit if _places(size) else _whole(limit, is_high=is_high)
            if not own:
                return False
            for side in (True, False) if sign == "==" else (is_high,):
                self.limits[size].append(Limit(_moved(own, step, _places(size)), side))
            return self._can_bound(limit, size)
        if isinstance(amount, Apply) and sign != "==":
            # It may link a chain, as in n <= 2*k <= 100.
            self.limits[amount].append(Limit(limit, is_high))
        match amount:
            case Apply("abs", (inner,)) if is_high and sign != "==" and _is_size(inner):
                negated = Number(-limit.value) if isinstance(limit, Number) else apply("-", limit)
                says_high = self._add(sign, inner, limit)
                says_low = self._add(MIRRORED[sign], inner, negated)
                return says_high and says_low
            case Apply("+" | "*" | "sum", terms) if is_high:
                for term in terms:  # A part of a positive whole is no larger than it.
                    if self._is_never_negative(amount):
                        self._add("<=", term, limit)
            case Apply("*", factors) if self._implies_positive(sign, limit):
                for factor in factors:  # Such a product is one of counts.
                    self._add(">=", factor, Number(1))
        return False

    def _implies_positive(self, sign: str, limit: Node) -> bool:
        least = self.constant(limit, is_high=False)
        return least is not None and (least > 0 or (least == 0 and sign == ">"))

    def _is_never_negative(self, node: Node) -> bool:
        lows = (self.constant(Name(f), is_high=False) for f in fields_in(node) if f.is_number)
        return all(low is None or low >= 0 for low in lows)

    def _add_hull(self, choices: tuple[Node, ...]) -> None:
        """For `x == -1 or 1 <= x <= n`: the range that holds all the choices."""
        each = [Bounds(self.shape) for _ in choices]
        for own, choice in zip(each, choices, strict=True):
            for condition in conjuncts(choice):
                own.add(condition)
        for size in list(filter(_is_size, each[0].limits)):
            for is_high in True, False:
                ends = [own.end(size, is_high=is_high) for own in each]
                if all(ends):
                    outermost = self._outermost(list(filter(None, ends)), is_high=is_high)
                    self.limits[size].append(Limit(outermost, is_high))

    def _outermost(self, ends: list[Node], *, is_high: bool) -> Node:
        formulas = [end for end in ends if _value(end) is None]
        constants = [end for end in ends if _value(end) is not None]
        if constants and (not is_high or not formulas):
            return (max if is_high else min)(constants, key=lambda end: _value(end) or 0)
        return formulas[0]

    def add(self, condition: Node) -> bool:
        """Returns whether the ranges will say all of it, so that it needs no `where` line."""
        match condition:
            case Apply("or", choices):
                self._add_hull(choices)
            case Apply("if", (_, then, otherwise)):
                self._add_hull((then, otherwise))
            case Apply(sign, (left, right)) if sign in MIRRORED and sign != "!=":
                is_said_by_left = self._add(sign, left, right)
                is_said_by_right = self._add(MIRRORED[sign], right, left)
                return is_said_by_left or is_said_by_right
        return False

    def add_all(self, condition: Node) -> bool:
        results = [self.add(each) for each in conjuncts(condition)]
        return all(results)

    def _limits_on(self, size: Node, *, is_high: bool) -> list[Node]:
        return [limit.node for limit in self.limits.get(size, ()) if limit.is_high == is_high]

    def _candidates(self, size: Node, target: Node, *, is_high: bool, steps: int) -> Iterator[Node]:
        """Limits on `size` that the line of `target` can name, also by way of later values."""
        for limit in self._limits_on(size, is_high=is_high):
            if self._can_bound(limit, target):
                yield limit
                continue
            other, offset = split_offset(limit)
            if steps and other and other != target:
                further = self._candidates(other, target, is_high=is_high, steps=steps - 1)
                yield from (plus(each, offset) if offset else each for each in further)

    def constant(
        self, node: Node, *, is_high: bool, steps: int = MAX_STEPS
    ) -> int | Decimal | None:
        """The most or the least that the statement lets it be, if that can be told."""
        base, offset = split_offset(node)
        if (value := _value(node)) is not None or not base or not _is_size(base) or not steps:
            return value
        limits = self._limits_on(base, is_high=is_high)
        found = (self.constant(each, is_high=is_high, steps=steps - 1) for each in limits)
        values = [each + offset for each in found if each is not None]
        return (min if is_high else max)(values, default=None)

    def _makes_needless(self, tighter: Node, other: Node, *, is_high: bool) -> bool:
        direction = 1 if is_high else -1
        first_base, first_offset = split_offset(tighter)
        second_base, second_offset = split_offset(other)
        if first_base == second_base:
            return direction * first_offset <= direction * second_offset
        own = self.constant(tighter, is_high=is_high)
        limit = _value(other)
        if own is not None and limit is not None:
            return direction * own <= direction * limit
        beyond = self._limits_on(first_base or other, is_high=is_high)
        return direction * first_offset <= 0 and other in beyond

    def end(self, size: Node, *, is_high: bool) -> Node | None:
        makes_needless = partial(self._makes_needless, is_high=is_high)
        kept: list[Node] = []
        for candidate in self._candidates(size, size, is_high=is_high, steps=MAX_STEPS):
            if not self.is_kept(apply("<=" if is_high else ">=", size, candidate)):
                continue
            if not any(makes_needless(each, candidate) for each in kept):
                kept = [each for each in kept if not makes_needless(candidate, each)]
                kept.append(candidate)
        if len(kept) > 1:
            return apply("min" if is_high else "max", *kept)
        return kept[0] if kept else None

    def has_end(self, condition: Node) -> bool:
        """Is the end that this condition would give known already?"""
        match condition:
            case Apply(sign, (Apply("abs", (size,)), limit)):
                return self.has_end(apply(sign, size, limit))
            case Apply(sign, (size, _)) if _is_size(size):
                return self.end(size, is_high=sign.startswith("<")) is not None
            case Apply(sign, (_, size)) if _is_size(size):
                return self.end(size, is_high=sign.startswith(">")) is not None
        return True

    def range_for(self, size: Node, old: Range) -> Range:
        low = self.end(size, is_high=False)
        high = self.end(size, is_high=True)
        new_low = Formula(low, Origin.STATEMENT) if low else old.low
        if low and low == high and not isinstance(size, Name):
            return Range(new_low, new_low)
        if old.exact and old.fields:  # The examples show the number that gives this length.
            return old
        new_high = Formula(high, Origin.STATEMENT) if high else old.high
        if new_low is new_high and (low or high):
            new_high = Formula(new_high.tree, new_high.source)
        return Range(new_low, new_high, old.places)
