"""Going through every input in one box, by backtracking over the elements of its shape."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, islice, product
from operator import or_
from typing import Any, NamedTuple

from judge.shapes.enumeration import constructions
from judge.shapes.enumeration.boxes import LARGER, WIDER, Box, Dimensions
from judge.shapes.model import ONCE, Body, Either, Field, Letters, Line, Mismatch, Range, Repeat
from judge.shapes.rules.graphs import GraphRule, Tree
from judge.shapes.rules.history import HistoryCondition, history_rules
from judge.shapes.rules.rule import Rule, width
from judge.shapes.tables import Outer, Row, Table

# A box that needs more than these is given up, since no search would get through it.
MAX_LENGTH = 64
MAX_CHOICES = 100_000  # For one item or row. They are all held in memory.

Choice = tuple[Any, int]  # A value, and its marks.
# A walk changes `known`, and then yields the marks of what it has put there. At a dead end it
# yields None, so that its caller can count the effort and stop.
Marks = Iterator[int | None]
Step = Callable[[Outer, int], Marks]


class TooLarge(Exception):
    pass


class Values(NamedTuple):
    """What one number or letter can be."""

    within_box: Sequence[Any]
    old: Any  # Contains those that the box before had too.
    mark: int  # Of the others.


def _end(known: Outer, marks: int) -> Marks:
    yield marks


def _listed(choices: Iterable[Choice | None]) -> list[Choice]:
    found = list(islice(choices, MAX_CHOICES + 1))
    if len(found) > MAX_CHOICES:
        raise TooLarge
    return list(filter(None, found))


def _overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def _together(choices: Sequence[Choice]) -> Choice:
    if not choices:
        return [], 0
    values, marks = zip(*choices, strict=True)
    return list(values), reduce(or_, marks)


def _rules_on(fields: tuple[Field, ...], body: Body) -> list[Rule]:
    return [each for each in body if isinstance(each, Rule) and each.fields == fields]


def _allowed(bounds: Range, known: Outer) -> range:
    row = Row({}, 0, known)
    if any(row[field] is None for field in bounds.fields):
        raise Mismatch(f"`{bounds.text}` names a value of another branch")
    return range(int(row.value(bounds.low)), int(row.value(bounds.high)) + 1)


def _holds(rule: Rule, known: Outer) -> bool:
    row = Row({}, 0, known)
    try:
        return not rule.applies(row) or rule.holds(row)
    except Mismatch:
        return False


def is_undirected_graph(rules: Sequence[Rule]) -> bool:
    """True if the rules ask for a simple graph, and none minds which way an edge leads."""
    graphs = [rule for rule in rules if isinstance(rule, GraphRule)]
    is_simple = any(rule.forbids_repeats for rule in graphs)
    return is_simple and not any(rule.is_directed for rule in graphs)


class Walk:
    """Once it has ended, `exceeded` has a mark for each way in which the box left inputs out."""

    def __init__(self, dimensions: Dimensions, box: Box) -> None:
        self.dimensions = dimensions
        self.box = box
        self.exceeded = 0

    def new_inputs(self) -> Iterator[tuple[Any, ...] | None]:
        """Yield the values of each input that no earlier box has, and None for any other try."""
        top = self.dimensions.shape.top
        wanted = self.box.marks_of_new_inputs
        known: Outer = {}
        for marks in self._steps(top.body, _end)(known, 0):
            is_new = marks is not None and marks & wanted == wanted
            yield tuple(map(known.get, top.parts)) if is_new else None

    def _steps(self, body: Body, rest: Step) -> Step:
        """Chain a step for each element of the body in front of `rest`."""
        for element in reversed(body):
            if isinstance(element, Line):
                for field in reversed(element.fields):
                    rest = partial(self._set, field, partial(self._of_field, field, body), rest)
            elif isinstance(element, Repeat):
                rest = partial(self._set, element, partial(self._tables, element, body), rest)
            elif isinstance(element, Either):
                branches = [self._steps(branch, rest) for branch in element.branches]
                rest = partial(self._branch, Repeat(ONCE, (element,)), branches)
            elif not isinstance(element, HistoryCondition):  # It is checked with its whole table.
                rest = partial(self._check, element, rest)
        return rest

    def _set(
        self,
        part: Field | Repeat,
        choices: Callable[[Outer], Iterable[Choice | None]],
        rest: Step,
        known: Outer,
        marks: int,
    ) -> Marks:
        for choice in choices(known):
            if choice is None:
                yield None
                continue
            known[part], own = choice
            if rest is _end:  # This saves a generator for each input.
                yield marks | own
            else:
                yield from rest(known, marks | own)
        yield None

    def _branch(self, either: Repeat, branches: list[Step], known: Outer, marks: int) -> Marks:
        for branch in branches:
            known.update(dict.fromkeys(either.parts))
            yield from branch(known, marks)

    def _check(self, rule: Rule, rest: Step, known: Outer, marks: int) -> Marks:
        return rest(known, marks) if _holds(rule, known) else iter([None])

    def _limited(self, allowed: range, limit: range, old: range, mark: int) -> Values:
        within_box = _overlap(allowed, limit)
        if width(within_box) < width(allowed):
            self.exceeded |= mark
        return Values(within_box, old, mark)

    def _sizes(self, part: Field | Repeat, bounds: Range, known: Outer) -> Values:
        widest = self.dimensions.sizes[part, bounds]
        old = (self.box.smaller or self.box).sizes(widest)
        return self._limited(_allowed(bounds, known), self.box.sizes(widest), old, LARGER)

    def _lengths(self, part: Field | Repeat, bounds: Range, known: Outer) -> Iterator[Choice]:
        if bounds.exact:
            length = _allowed(bounds, known).start
            lengths = Values([length] if length >= 0 else [], [length], LARGER)
        else:
            lengths = self._sizes(part, bounds, known)
        if max(lengths.within_box, default=0) > MAX_LENGTH:
            raise TooLarge
        return self._each(lengths)

    def _numbers(self, field: Field, bounds: Range, known: Outer) -> Values:
        if (field, bounds) in self.dimensions.sizes:
            return self._sizes(field, bounds, known)
        allowed = _allowed(bounds, known)
        if field in self.dimensions.spanning:
            return Values(allowed, allowed, WIDER)
        widest = self.dimensions.values[field]
        old = (self.box.narrower or self.box).values(widest)
        return self._limited(allowed, self.box.values(widest), old, WIDER)

    def _each(self, values: Values) -> Iterator[Choice]:
        for value in values.within_box:
            yield value, 0 if value in values.old else values.mark

    def _lists(self, values: Values, length: Choice, rules: Sequence[Rule]) -> Iterator[Choice]:
        count, marks = length
        choices = _listed(self._each(values))
        old = {value for value, mark in choices if not mark}
        for items in constructions.lists(rules, values.within_box, count):
            yield list(items), marks if old.issuperset(items) else marks | values.mark

    def _strings(
        self, field: Field, kind: Letters, rules: Sequence[Rule], known: Outer
    ) -> Iterator[Choice]:
        letters = self.box.letters(kind)
        if letters != kind.alphabet:
            self.exceeded |= WIDER
        values = Values(letters, (self.box.narrower or self.box).letters(kind), WIDER)
        for length in self._lengths(field, kind.length, known):
            for items, marks in self._lists(values, length, rules):
                if items:  # An empty word cannot be written.
                    yield "".join(items), marks

    def _single(self, field: Field, rules: Sequence[Rule], known: Outer) -> Iterator[Choice]:
        kind = field.kind
        if isinstance(kind, Range):
            return self._each(self._numbers(field, kind, known))
        if isinstance(kind, Letters):
            return self._strings(field, kind, rules, known)
        return ((word, 0) for word in kind.choices)

    def _of_field(self, field: Field, body: Body, known: Outer) -> Iterator[Choice]:
        rules = _rules_on((field,), body)
        if not field.count:
            yield from self._single(field, rules, known)
            return
        for length in self._lengths(field, field.count, known):
            if isinstance(field.kind, Range):
                yield from self._lists(self._numbers(field, field.kind, known), length, rules)
                continue
            count, marks = length
            for words in constructions.lists(rules, _listed(self._single(field, (), known)), count):
                items, own = _together(words)
                yield items, marks | own

    def _rows(self, repeat: Repeat, outer: Outer, number: int = 0) -> list[Choice]:
        """List what one row can be. `number` counts the rows from 0."""
        known = dict(outer)
        if repeat.index:
            known[repeat.index] = repeat.row_numbers(number).stop
        return _listed(
            None if marks is None else (tuple(map(known.get, repeat.parts)), marks)
            for marks in self._steps(repeat.body, _end)(known, 0)
        )

    def _tables(self, repeat: Repeat, body: Body, known: Outer) -> Iterator[Choice | None]:
        on_history = history_rules(repeat)
        for count, marks in self._lengths(repeat, repeat.count, known):
            for choices, own in self._rows_of_tables(repeat, count, body, known):
                rows, of_rows = _together(choices)
                columns = zip(*rows, strict=True) if rows else [()] * len(repeat.parts)
                table: Table = dict(zip(repeat.parts, map(list, columns), strict=True))
                is_broken = any(list(rule.broken_rows(table, known)) for rule in on_history)
                yield None if is_broken else (table, marks | own | of_rows)

    def _rows_of_tables(
        self, repeat: Repeat, count: int, body: Body, known: Outer
    ) -> Iterator[Choice]:
        """Yield the choices for all the rows of each table."""
        if repeat.index or not count:
            choices = [self._rows(repeat, known, number) for number in range(count)]
            return ((rows, 0) for rows in product(*choices))
        rows = self._rows(repeat, known)
        rules = _column_rules(repeat, body)
        if not rules:
            return ((each, 0) for each in product(rows, repeat=count))
        by_key = _grouped(rows, [repeat.parts.index(field) for field in rules[0].fields])
        keys: Iterable[Choice]
        if is_undirected_graph(rules):
            by_key = _by_edge(by_key)
            keys = self._graphs(rules, sorted(by_key), count, known)
        else:
            keys = ((each, 0) for each in constructions.lists(rules, by_key, count))
        return (
            (each, marks)
            for chosen, marks in keys
            for each in product(*map(by_key.__getitem__, chosen))
        )

    def _graphs(
        self, rules: Sequence[Rule], edges: list[Any], count: int, known: Outer
    ) -> Iterator[Choice]:
        """The narrowest box has only the increasing trees, so that it reaches larger ones."""
        tree = next((rule for rule in rules if isinstance(rule, Tree)), None)
        vertices = tree.span_in(Row({}, 0, known)) if tree else range(0)
        if width(vertices) != count + 1:
            return ((graph, 0) for graph in combinations(edges, count))
        if not self.box.narrower:
            self.exceeded |= WIDER if count > 1 else 0
            return ((graph, 0) for graph in constructions.increasing_trees(vertices))
        mark = WIDER if self.box.width_level == 1 else 0
        trees = constructions.all_trees(vertices)
        return ((graph, 0 if constructions.is_increasing(graph) else mark) for graph in trees)


def _column_rules(repeat: Repeat, body: Body) -> list[Rule]:
    """Return the rules on some columns of the repeat, by which its tables can be constructed."""
    lines = (each for each in repeat.body if isinstance(each, Line))
    columns = {field for line in lines for field in line.fields if not field.count}
    for rule in (each for each in body if isinstance(each, Rule)):
        if columns.issuperset(rule.fields):
            rules = _rules_on(rule.fields, body)
            if isinstance(rule, constructions.LIST_RULES) or is_undirected_graph(rules):
                return rules
    return []


def _grouped(rows: list[Choice], columns: list[int]) -> dict[Any, list[Choice]]:
    groups = defaultdict(list)
    for row, marks in rows:
        groups[tuple(row[column] for column in columns)].append((row, marks))
    return groups


def _by_edge(by_ends: dict[Any, list[Choice]]) -> dict[Any, list[Choice]]:
    """Each edge is written in one direction: with its lower end first, if the bounds allow it."""
    edges = defaultdict(list, {(v, u): rows for (u, v), rows in by_ends.items() if u > v})
    edges.update({(u, v): rows for (u, v), rows in by_ends.items() if u < v})
    return edges
