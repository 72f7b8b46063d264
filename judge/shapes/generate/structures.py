"""Making drawn lists keep a named rule, which chance alone would seldom do."""

import random
from collections.abc import Callable, Collection
from itertools import combinations
from typing import Any

from judge.shapes.checking import spans
from judge.shapes.model import Field, Letters, Range, Rule
from judge.shapes.rules import GRAPH_RULES
from judge.shapes.tables import Outer, Table, column, holder, picked, rows

Edge = tuple[int, int]


def parents(rng: random.Random, count: int) -> list[int]:
    """For vertices 1 and up, a lower one: a path, a star, a balanced tree, or a random one."""
    styles: list[Callable[[int], int]] = [
        lambda v: v - 1,
        lambda v: 0,
        lambda v: (v - 1) // 2,
        lambda v: max(0, v - rng.randint(1, 3)),
        *[rng.randrange] * 3,
    ]
    pick = rng.choice(styles)
    return [pick(v) for v in range(1, count)]


def _more_edges(
    rng: random.Random, vertices: int, edges: list[Edge], count: int, *, is_simple: bool
) -> list[Edge]:
    if not is_simple:
        return [(min(e), max(e)) for e in (rng.sample(range(vertices), 2) for _ in range(count))]
    taken = set(edges)
    if 4 * (len(edges) + count) > vertices * (vertices - 1):
        free = [edge for edge in combinations(range(vertices), 2) if edge not in taken]
        return rng.sample(free, min(count, len(free)))
    found: dict[Edge, None] = {}
    while len(found) < count:
        u, v = sorted(rng.sample(range(vertices), 2))
        if (u, v) not in taken:
            found[u, v] = None
    return list(found)


def graph(rng: random.Random, span: range, count: int, names: Collection[str]) -> list[Edge]:
    """Up to `count` edges that keep all the named rules. Each leads away from the first vertex."""
    vertices, edges = span.stop - span.start, list[Edge]()
    if {"tree", "connected"} & set(names) and vertices <= count + 1:
        edges = [(u, v) for v, u in enumerate(parents(rng, vertices), 1)]
    if vertices > 1:
        is_simple = "simple" in names or "distinct" in names
        edges += _more_edges(rng, vertices, edges, count - len(edges), is_simple=is_simple)
    labels = sorted({0, *(end for edge in edges for end in edge)})
    shuffled = labels[:1] + rng.sample(labels[1:], len(labels) - 1)
    label = dict(zip(labels, shuffled if rng.random() < 0.7 else labels, strict=True))
    if rng.random() < 0.7:
        rng.shuffle(edges)
    return [(span.start + label[u], span.start + label[v]) for u, v in edges]


def permutation(rng: random.Random, span: range) -> list[int]:
    items, style = list(span), rng.random()
    if style < 0.8:
        rng.shuffle(items)
    return items[::-1] if style > 0.9 else items


def matrix(name: str, lines: list[Any]) -> list[Any]:
    """Made symmetric, or given a diagonal of zeros."""
    if any(len(line) != len(lines) for line in lines):
        return lines

    def cell(i: int, j: int) -> Any:
        if name == "symmetric":
            return lines[min(i, j)][max(i, j)]
        return lines[i][j] if i != j else "0" if isinstance(lines[i], str) else 0

    cells = [[cell(i, j) for j in range(len(lines))] for i in range(len(lines))]
    return list(map("".join, cells)) if lines and isinstance(lines[0], str) else cells


def once(rng: random.Random, lines: list[str], letters: str, alphabet: str) -> list[str]:
    others = [letter for letter in alphabet if letter not in letters] or list(alphabet)
    cells = [[rng.choice(others) if c in letters else c for c in line] for line in lines]
    places = [(i, j) for i, line in enumerate(cells) for j in range(len(line))]
    for letter, (i, j) in zip(
        letters, rng.sample(places, min(len(places), len(letters))), strict=False
    ):
        cells[i][j] = letter
    return list(map("".join, cells))


def put(field: Field, table: Table, row: int, items: Any) -> None:
    """Replace a list, or a column of an inner repeat, unless that would change its length."""
    own = table if field in table else table[holder(field, table)][row]
    if own is table and len(items) == len(table[field][row]):
        table[field][row] = items
    elif own is not table and field in own and len(items) == rows(own):
        own[field] = items


def _edges(
    rng: random.Random, rule: Rule, related: list[Rule], table: Table, row: int, span: range
) -> None:
    u, v = rule.formula.fields
    names = {each.name for each in related if each.formula.fields == (u, v)}
    children = [each.formula.fields for each in related if each.name == "distinct"]
    edges = graph(rng, span, len(column(u, table, {})[row]), names)
    assert isinstance(v.kind, Range)
    if u in (*v.kind.low.fields, *v.kind.high.fields):
        if (u,) in children or (v,) in children:
            edges = [(a, b) for b, a in enumerate(parents(rng, len(edges) + 1), 1)]
            edges = [(span.start + a, span.start + b) for a, b in edges]
        ordered = (min, max) if u in v.kind.low.fields else (max, min)
        edges = [(ordered[0](edge), ordered[1](edge)) for edge in edges]
    elif (u,) in children:
        edges = [edge[::-1] for edge in edges]
    elif "acyclic" not in names and (v,) not in children:
        edges = [rng.choice([(a, b), (b, a)]) for a, b in edges]
    for i, field in enumerate((u, v)):
        put(field, table, row, [edge[i] for edge in edges])


def arrange(
    rng: random.Random, rule: Rule, related: list[Rule], table: Table, row: int, outer: Outer
) -> None:
    one, field = picked(table, [row]), rule.formula.fields[0]
    found = column(field, one, outer)[0]
    if field in outer or found is None:
        return
    span = spans(rule.span, one, outer)[0] if rule.span else range(0)
    if rule.name in GRAPH_RULES:
        if rule is next(r for r in related if r.name in GRAPH_RULES and field in r.formula.fields):
            _edges(rng, rule, related, table, row, span)
    elif rule.name == "permutation" and span.stop - span.start == len(found):
        put(field, table, row, permutation(rng, span))
    elif rule.name == "parents":
        drawn = parents(rng, len(found) + 1)
        put(field, table, row, [span.start + each for each in drawn])
    elif rule.name in ("sorted", "reversed"):
        order = sorted(range(len(found)), key=found.__getitem__, reverse=rule.name == "reversed")
        part = field if field in table else holder(field, table)
        if field in table or field in table[part][row]:
            table[part][row] = picked(table[part][row], order)
    elif rule.name == "once" and isinstance(field.kind, Letters):
        lines = found if isinstance(found, list) else [found]
        lines = once(rng, lines, rule.letters, field.kind.alphabet)
        put(field, table, row, lines if isinstance(found, list) else lines[0])
    elif rule.name in ("symmetric", "zero_diagonal"):
        put(field, table, row, matrix(rule.name, found))
