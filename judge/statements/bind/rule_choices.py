"""The rules that a word such as "tree" or "distinct" could mean in one shape."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

from judge.shapes.formula.expressions import (
    Item,
    Name,
    Node,
    Number,
    Quoted,
    apply,
    fields_in,
)
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.indexing import referent
from judge.shapes.infer.guess_rules import index_pair
from judge.shapes.model import Field, Letters, Line, Repeat, Shape
from judge.shapes.rules import condition
from judge.shapes.rules.geometry import Convex, Disjoint, NoThreeCollinear, Polygon
from judge.shapes.rules.graphs import Acyclic, Connected, Forest, Parents, Reachable, Simple, Tree
from judge.shapes.rules.grids import Balanced, Once, Palindrome, Symmetric
from judge.shapes.rules.lists import Distinct, Permutation, Reversed, Sorted
from judge.shapes.rules.rule import NamedRule, Rule
from judge.statements.counts import formula_of_numbers


class Placed(NamedTuple):
    rule: Rule
    scope: Repeat


def _require_suitable(kind: type[NamedRule], fields: Sequence[Field], rows: int) -> None:
    """`rows` is the number of repeats between the rule and its fields."""
    if not all(kind.suits(field, rows + bool(field.count)) for field in fields):
        raise ValueError(f"`{kind.name}` is no rule for these")


class Subject(NamedTuple):
    shape: Shape
    fields: Sequence[Field]
    argument: Node | None

    def _has_rows(self, field: Field) -> bool:
        return self.shape.repeat_of[field] not in (self.shape.top, self.shape.tests)

    def lists(self) -> list[Field]:
        """Those that are a list or a column, and are no count."""
        fields = (field for field in self.fields if field not in self.shape.counts)
        return [field for field in fields if field.count or self._has_rows(field)]

    def all_columns(self) -> list[Field]:
        return [field for field in self.shape.line_of if self._has_rows(field) and not field.count]

    def singles(self) -> list[Field]:
        return [field for field in self.fields if not field.count]

    def strings(self) -> list[Field]:
        return [field for field in self.singles() if isinstance(field.kind, Letters)]

    def named(
        self, kind: type[NamedRule], *fields: Field, whole: bool = False, **more: Any
    ) -> Placed:
        """On a list, in the list's own row; on columns, or with `whole`, below their repeat."""
        own = self.shape.repeat_of[fields[0]]
        if (fields[0].count and not whole) or not self._has_rows(fields[0]):
            _require_suitable(kind, fields, rows=0)
            return Placed(kind.on(fields, (), source=Origin.STATEMENT, **more), own)
        _require_suitable(kind, fields, rows=1)
        rule = kind.on(fields, own.all_fields, source=Origin.STATEMENT, **more)
        return Placed(rule, self.shape.repeat_of[own])

    def within_row(self, kind: type[NamedRule], field: Field) -> Placed:
        """On the letters of a string."""
        return Placed(kind.on([field], (), source=Origin.STATEMENT), self.shape.repeat_of[field])

    def condition(self, tree: Node) -> Placed:
        """In the row of the last field that it names."""
        last = max(fields_in(tree), key=self.shape.parts.index)
        return Placed(condition(tree, Origin.STATEMENT), self.shape.repeat_of[last])

    def amount(self) -> Formula | None:
        """The phrase's own, as the k of "a multiple of k"."""
        numbers = [field for field in self.shape.line_of if field.is_number and not field.count]
        return formula_of_numbers(self.argument, numbers) if self.argument else None

    def is_one_short(self, field: Field) -> bool:
        """Has it n-1 items, as the edges of a tree have?"""
        length = field.count or self.shape.repeat_of[field].count
        return length.low.offset == -1

    def edge_lists(self) -> Iterator[tuple[Field, Field]]:
        """Whatever the sentence names, a graph is two columns that index one count."""
        for repeat in self.shape.top.all_repeats[1:]:
            line = repeat.body[0]
            if isinstance(line, Line) and (pair := index_pair(line, self.shape)):
                yield pair


# Each choice is some rules that together say it. The first that the examples keep is taken.
Choices = Iterator[list[Placed]]
Reading = Callable[[Subject], Choices]


def _all_differ(subject: Subject, fields: Sequence[Field]) -> list[Placed]:
    pairs = combinations(map(Name, fields), 2)
    return [subject.condition(apply("!=", *pair)) for pair in pairs]


def _distinct(subject: Subject) -> Choices:
    lists = subject.lists()
    singles = [field for field in subject.singles() if field not in subject.shape.counts]
    for ends in subject.edge_lists():
        if set(ends) <= set(singles):  # In "distinct towns p and q, and a cost c", c is free.
            singles = list(ends)
    are_alike = len({field.is_number for field in singles}) == 1
    is_one_row = len({subject.shape.repeat_of[field] for field in singles}) == 1
    if len(singles) > 1 and are_alike and is_one_row:
        yield _all_differ(subject, singles)
    if lists:
        yield [subject.named(Distinct, field) for field in lists]
        yield from ([subject.named(Distinct, field)] for field in lists)
    elif len(subject.strings()) == 1:
        yield [subject.named(Distinct, *subject.strings())]


def _not_all_equal(subject: Subject) -> Choices:
    values = [Name(field) for field in subject.singles() if field.is_number]
    if len(subject.fields) == 1 and subject.fields[0].count and subject.fields[0].is_number:
        values = [Name(subject.fields[0])]
    elif subject.lists():
        return
    if len(values) > 1 or subject.lists():
        yield [subject.condition(apply("<", apply("min", *values), apply("max", *values)))]


def _distinct_letters(subject: Subject) -> Choices:
    """Those of each string, or those of a list of letters."""
    if lists := [field for field in subject.fields if field.count and not field.is_number]:
        yield [subject.named(Distinct, field) for field in lists]
    elif strings := subject.strings():
        yield [subject.within_row(Distinct, field) for field in strings]


def _once(subject: Subject) -> Choices:
    assert isinstance(subject.argument, Quoted)
    for field in subject.fields:
        if Once.suits(field, 0):
            yield [subject.named(Once, field, whole=True, letters=subject.argument.value)]


def _distinct_rows(subject: Subject) -> Choices:
    columns = [field for field in subject.lists() if not field.count]
    columns = [f for f in columns if subject.shape.line_of[f] is subject.shape.line_of[columns[0]]]
    if len(columns) > 1:
        yield [subject.named(Distinct, *columns[:2])]
        yield [subject.named(Distinct, *columns)]
    elif subject.lists():
        yield [subject.named(Distinct, subject.lists()[0])]
    elif points := _points_in(subject.singles()):
        yield [subject.condition(_differ(*pair)) for pair in combinations(points, 2)]


def _points_in(fields: Sequence[Field]) -> list[tuple[Field, ...]]:
    """Group x1, y1, x2, y2 into the points (x1, y1) and (x2, y2)."""
    by_digit = groupby(fields, lambda field: field.name[-1])
    points = [tuple(point) for digit, point in by_digit if digit.isdigit()]
    axes = {tuple(field.name[:-1] for field in point) for point in points}
    is_whole = len(axes) == 1 and sum(map(len, points)) == len(fields)
    return points if is_whole and len(points) > 1 else []


def _differ(first: Sequence[Field], second: Sequence[Field]) -> Node:
    tests = [apply("!=", Name(a), Name(b)) for a, b in zip(first, second, strict=True)]
    return apply("or", *tests) if len(tests) > 1 else tests[0]


def _on_a_list(*choices: tuple[type[NamedRule], ...]) -> Reading:
    def reading(subject: Subject) -> Choices:
        lists = [field for field in subject.lists() if field.is_number]
        for fields in [lists, *([field] for field in lists)] if lists else []:
            for kinds in choices:
                yield [subject.named(kind, field) for field in fields for kind in kinds]

    return reading


def _on_edges(*choices: tuple[type[NamedRule], ...]) -> Reading:
    def reading(subject: Subject) -> Choices:
        for pair in subject.edge_lists():
            for kinds in choices:
                yield [subject.named(kind, *pair) for kind in kinds]

    return reading


def _tree(subject: Subject) -> Choices:
    if pairs := [pair for pair in subject.edge_lists() if subject.is_one_short(pair[0])]:
        yield [subject.named(Tree, *pair) for pair in pairs]
    yield from _on_edges((Tree,))(subject)
    for field in subject._replace(fields=list(subject.shape.line_of)).lists():
        if subject.is_one_short(field) and referent(field, subject.shape):
            yield [subject.named(Parents, field)]


def _connected(subject: Subject) -> Choices:
    """With n-1 edges, it is a tree."""
    for pair in subject.edge_lists():
        yield [subject.named(Tree if subject.is_one_short(pair[0]) else Connected, *pair)]
    yield from _tree(subject)


def _forest(subject: Subject) -> Choices:
    yield from _on_edges((Forest,))(subject)
    yield from _tree(subject)


def _no_loops(subject: Subject) -> Choices:
    for pair in subject.edge_lists():
        yield _all_differ(subject, pair)


def _simple(subject: Subject) -> Choices:
    for pair in subject.edge_lists():
        yield [subject.named(Simple, *pair)]
        yield [*_all_differ(subject, pair), subject.named(Distinct, *pair)]


def _reachable(subject: Subject) -> Choices:
    start = subject.amount()
    for pair in subject.edge_lists() if start else ():
        yield [subject.named(Reachable, *pair, start=start)]
        yield [subject.named(Connected, *pair)]


def _on_points(kind: type[NamedRule]) -> Reading:
    """Swapping the columns turns a clockwise polygon into a counterclockwise one."""

    def reading(subject: Subject) -> Choices:
        columns = [field for field in subject.lists() if field.is_number and not field.count]
        lines = dict.fromkeys(map(subject.shape.line_of.get, columns or subject.all_columns()))
        pairs = [line.fields for line in lines if line and len(line.fields) == 2]
        pairs = [
            pair for pair in pairs if all(field.is_number and not field.count for field in pair)
        ]
        for pair in pairs if len(pairs) == 1 else []:
            yield [subject.named(kind, *pair)]
            yield [subject.named(kind, *reversed(pair))]

    return reading


def _disjoint(subject: Subject) -> Choices:
    if len(columns := subject.lists()) == 2:
        yield [subject.named(Disjoint, *columns)]


def _palindrome(subject: Subject) -> Choices:
    if fields := [field for field in subject.fields if field.lengths]:
        yield [subject.within_row(Palindrome, field) for field in fields]


def _coprime(subject: Subject) -> Choices:
    fields = [field for field in subject.singles() if field.is_number]
    if len(fields) == 2:
        divisor = apply("gcd", *map(Name, fields))
        yield [subject.condition(apply("==", divisor, Number(1)))]


def _starts_with_no_zero(field: Field) -> Node:
    return apply("!=", Item(Name(field), (Number(1),)), Quoted("0"))


def _positive(subject: Subject) -> Choices:
    """It is said of strings of digits. A number has its range."""
    yield [subject.condition(_starts_with_no_zero(field)) for field in subject.strings()]


def _no_leading_zero(subject: Subject) -> Choices:
    """A string of digits may be a single zero, if an example shows so."""
    yield from _positive(subject)
    yield [
        subject.condition(apply("or", _starts_with_no_zero(field), _is_one_letter(field)))
        for field in subject.strings()
    ]


def _is_one_letter(field: Field) -> Node:
    return apply("==", apply("len", Name(field)), Number(1))


def _symmetric(subject: Subject) -> Choices:
    for field in subject.lists():
        is_in_rows = subject.shape.repeat_of[field] is not subject.shape.top
        if is_in_rows and Symmetric.suits(field, 2 if field.count else 1):
            yield [subject.named(Symmetric, field, whole=True)]


def _balanced(subject: Subject) -> Choices:
    for field in subject.strings():
        if Balanced.suits(field, 0):
            yield [subject.within_row(Balanced, field)]


READINGS: dict[str, Reading] = {
    "distinct": _distinct,
    "distinct letters": _distinct_letters,
    "distinct rows": _distinct_rows,
    "not all equal": _not_all_equal,
    "once": _once,
    "permutation": _on_a_list((Permutation,)),
    "chronological": _on_a_list((Distinct, Sorted), (Sorted,)),
    "sorted": _on_a_list((Sorted,)),
    "reversed": _on_a_list((Reversed,)),
    "rising": _on_a_list((Distinct, Sorted), (Sorted,)),
    "falling": _on_a_list((Distinct, Reversed), (Reversed,)),
    "symmetric": _symmetric,
    "balanced": _balanced,
    "tree": _tree,
    "connected": _connected,
    "reachable": _reachable,
    "acyclic": _on_edges((Acyclic,)),
    "simple": _simple,
    "no loops": _no_loops,
    "no repeated edges": _on_edges((Simple,), (Distinct,)),
    "no repeated arcs": _on_edges((Distinct,)),
    "forest": _forest,
    "polygon": _on_points(Polygon),
    "convex": _on_points(Convex),
    "not collinear": _on_points(NoThreeCollinear),
    "disjoint": _disjoint,
    "palindrome": _palindrome,
    "coprime": _coprime,
    "positive": _positive,
    "no leading zero": _no_leading_zero,
}
