"""Rules on the edges of a graph, which are the rows of two fields; and on a list of parents."""

import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from judge.shapes.formula.expressions import Node, Number, apply, plus
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Field, Range, Repeat
from judge.shapes.rules.edge_drawing import Edges, GraphDemands, draw_edges
from judge.shapes.rules.lists import MIN_ITEMS, Distinct, first_places, would_collide
from judge.shapes.rules.rule import Edge, NamedRule, Supply, sure_if, width
from judge.shapes.tables import Row

Vertices = Sequence[int]
# Fewer than these are often connected, or free of cycles, by chance.
SURE_GRAPHS = 5
SURE_EDGES = 30
SURE_PARENTS = 7  # So many numbers up to n are each within their place less than once in 100.


def undirected(starts: Vertices, ends: Vertices) -> list[Edge]:
    return [(u, v) if u < v else (v, u) for u, v in zip(starts, ends, strict=False)]


def successors(starts: Iterable[int], ends: Iterable[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for u, v in zip(starts, ends, strict=False):
        found[u].append(v)
    return found


def neighbours(starts: Vertices, ends: Vertices) -> dict[int, list[int]]:
    return successors([*starts, *ends], [*ends, *starts])


def nearest(sources: Iterable[int], near: Mapping[int, list[int]]) -> dict[int, int]:
    """Map each vertex that can be reached to the source that is nearest to it."""
    found = {source: source for source in sources}
    queue = list(found)
    for u in queue:
        for v in near.get(u, ()):
            if v not in found:
                found[v] = found[u]
                queue.append(v)
    return found


def _merges(starts: Vertices, ends: Vertices) -> int:
    """How many edges join vertices that the earlier ones had not, by union and find."""
    parents: dict[int, int] = {}  # Of each vertex that is not the leader of its part.

    def leader(vertex: int) -> int:
        while vertex in parents:
            parent = parents[vertex]
            grandparent = parents.get(parent, parent)
            parents[vertex] = grandparent
            vertex = grandparent
        return vertex

    for u, v in zip(map(leader, starts), map(leader, ends), strict=False):
        if u != v:
            parents[v] = u
    return len(parents)


class GraphRule(NamedRule):
    """Several of these may stand on one list of edges. The first draws a graph for them all."""

    lists = 2
    has_span = True
    joins_all: ClassVar[bool] = False
    forbids_loops: ClassVar[bool] = False
    forbids_repeats: ClassVar[bool] = False  # Of an edge, in either direction.
    is_directed: ClassVar[bool] = False

    def _edge_count(self, rows: Sequence[Row]) -> int:
        return sum(len(row[self.arguments[0]]) for row in rows)

    def _vertex_count(self) -> Node:
        assert self.span
        return plus(apply("-", self.span.high.tree, self.span.low.tree), 1)

    def _demands(self, row: Row, repeat: Repeat) -> GraphDemands:
        start, end = self.arguments
        on_edges = [rule for rule in repeat.rules if set(rule.fields) == {start, end}]
        graph_rules = [rule for rule in on_edges if isinstance(rule, GraphRule)]
        listed_once = [rule.fields for rule in repeat.rules if isinstance(rule, Distinct)]
        roots = [row.value(rule.start) for rule in graph_rules if rule.start]
        assert isinstance(end.kind, Range)
        return GraphDemands(
            joins_all=any(rule.joins_all for rule in graph_rules),
            is_simple=any(rule.forbids_loops for rule in graph_rules),
            is_directed=any(rule.is_directed for rule in graph_rules),
            is_acyclic=any(isinstance(rule, Acyclic) for rule in graph_rules),
            is_forest=any(isinstance(rule, Forest) for rule in graph_rules),
            root=roots[0] - self.span_in(row).start if roots else 0,
            start_is_lower=start in end.kind.low.fields,
            start_is_higher=start in end.kind.high.fields,
            start_is_child=(start,) in listed_once,
            end_is_child=(end,) in listed_once,
        )

    def _is_bounded_by(self, number: Field | None) -> bool:
        kinds = (field.kind for field in self.arguments)
        return any(isinstance(kind, Range) and number in kind.fields for kind in kinds)

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        same_edges = (rule for rule in repeat.rules if set(rule.fields) == set(self.fields))
        if self is not next(rule for rule in same_edges if isinstance(rule, GraphRule)):
            return
        rows = row.list_holding(self.arguments[0])
        if isinstance(rows, Repeat) and self._is_bounded_by(rows.index):
            return  # An edge suits only the row that it was drawn for.
        drawn = Edges(*map(list, self.lists_in(row)))
        edges = draw_edges(supply, self.span_in(row), drawn, self._demands(row, repeat))
        if len(edges.starts) == len(drawn.starts):
            row.put(self.arguments[0], edges.starts)
            row.put(self.arguments[1], edges.ends)

    def repair(self, row: Row) -> None:
        if self.arguments[0] in row.table or not self.forbids_loops:
            return
        edges = undirected(*self.lists_in(row))
        indices = first_places(edges) if self.forbids_repeats else range(len(edges))
        row.keep(self.arguments[0], [i for i in indices if edges[i][0] != edges[i][1]])

    def needs(self, count: Node) -> Iterator[Node]:
        vertices = self._vertex_count()
        if self.joins_all:
            yield apply(">=", count, plus(vertices, -1))
        if self.forbids_repeats:
            pairs = apply("*", vertices, plus(vertices, -1))
            yield apply("<=", apply("*", Number(2), count), pairs)


class Connected(GraphRule):
    """The edges join all the vertices."""

    name = "connected"
    example = "connected(u, v)"
    joins_all = True

    def holds(self, row: Row) -> bool:
        starts, ends = self.lists_in(row)
        span = self.span_in(row)
        if len(starts) < width(span) - 1:
            return False
        return _merges(starts, ends) >= width(span) - 1

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        """People draw a connected graph as a sample of any graph, so only many say more."""
        return sure_if(len(rows) >= SURE_GRAPHS and self._edge_count(rows) >= SURE_EDGES)


class Tree(Connected):
    """The edges join all the vertices, and none could be spared."""

    name = "tree"
    example = "tree(u, v)"
    forbids_loops = True
    forbids_repeats = True

    def holds(self, row: Row) -> bool:
        edge_count = len(row[self.arguments[0]])
        return edge_count == width(self.span_in(row)) - 1 and super().holds(row)

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        return sure_if(self._edge_count(rows) >= MIN_ITEMS)


class Forest(GraphRule):
    """No edges make a cycle, in whichever direction they are taken."""

    name = "forest"
    example = "forest(u, v)"
    forbids_loops = True
    forbids_repeats = True

    def holds(self, row: Row) -> bool:
        starts, ends = self.lists_in(row)
        return _merges(starts, ends) == len(starts)

    def needs(self, count: Node) -> Iterator[Node]:
        yield apply("<", count, self._vertex_count())


class Reachable(GraphRule):
    """Every vertex can be reached from the start, along edges that each lead from u to v."""

    name = "reachable"
    example = "reachable(u, v, 1)"
    takes_start = True
    joins_all = True
    is_directed = True

    def holds(self, row: Row) -> bool:
        assert self.start
        reached = nearest([row.value(self.start)], successors(*self.lists_in(row)))
        span = self.span_in(row)
        return len(reached) >= width(span) and all(vertex in reached for vertex in span)


class Simple(GraphRule):
    """No edge is a loop, or joins the same vertices as another."""

    name = "simple"
    example = "simple(u, v)"
    forbids_loops = True
    forbids_repeats = True

    def holds(self, row: Row) -> bool:
        starts, ends = self.lists_in(row)
        has_loop = any(map(operator.eq, starts, ends))
        return not has_loop and len(set(undirected(starts, ends))) == len(starts)

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        edge_counts = [len(row[self.arguments[0]]) for row in rows]
        pair_counts = [width(self.span_in(row)) ** 2 for row in rows]
        return sure_if(would_collide(edge_counts, pair_counts))


class Acyclic(GraphRule):
    """No path along the edges, each from u to v, comes back to its start."""

    name = "acyclic"
    example = "acyclic(u, v)"
    forbids_loops = True
    is_directed = True

    def holds(self, row: Row) -> bool:
        starts, ends = self.lists_in(row)
        after = successors(starts, ends)
        waiting = Counter(ends)
        queue = [u for u in after if not waiting[u]]
        for u in queue:
            for v in after.get(u, ()):
                waiting[v] -= 1
                if not waiting[v]:
                    queue.append(v)
        return not any(waiting.values())

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        edge_count = self._edge_count(rows)
        return sure_if(edge_count >= SURE_EDGES) if edge_count >= MIN_ITEMS else None


class Parents(NamedRule):
    """The list gives the parent of each vertex but the first, which always comes before it."""

    name = "parents"
    example = "parents(a)"
    has_span = True

    def holds(self, row: Row) -> bool:
        (parents,) = self.lists_in(row)
        first = self.span_in(row).start
        return all(map(operator.le, parents, range(first, first + len(parents))))

    def arrange(self, row: Row, supply: Supply, repeat: Repeat) -> None:
        field = self.arguments[0]
        first = self.span_in(row).start
        row.put(field, [first + parent for parent in supply.parents(len(row[field]) + 1)])

    def evidence(self, rows: Sequence[Row]) -> Origin | None:
        lists = [row[self.arguments[0]] for row in rows]
        vertex_counts = [width(self.span_in(row)) for row in rows]
        if [len(parents) + 1 for parents in lists] != vertex_counts:
            return None
        is_telling = max(map(len, lists)) >= MIN_ITEMS and max(map(len, map(set, lists))) > 1
        return sure_if(sum(map(len, lists)) >= SURE_PARENTS) if is_telling else None
