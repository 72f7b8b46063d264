"""Drawing the edges of a graph so that they keep all of its rules at once."""

import random
import sys
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from judge.shapes.rules.rule import Edge, Supply, width

SHUFFLED_SHARE = 0.7  # The others list their edges from the root outwards, as samples often do.
DENSE_SHARE = 4  # With one pair in four taken, it is quicker to list the free ones than to guess.


class GraphDemands(NamedTuple):
    joins_all: bool
    is_simple: bool
    is_directed: bool  # The edges that join the vertices must lead away from the root.
    is_acyclic: bool
    is_forest: bool
    root: int  # Counted from 0.
    start_is_lower: bool  # As in `u: 1..n, v: u+1..n`.
    start_is_higher: bool
    start_is_child: bool  # Each vertex but the root is the start of exactly one edge.
    end_is_child: bool


class Edges(NamedTuple):
    """Two columns, since a tuple for each edge doubles the time that a large graph takes."""

    starts: list[int]
    ends: list[int]

    @classmethod
    def of(cls, pairs: Sequence[Edge]) -> "Edges":
        return cls([start for start, _ in pairs], [end for _, end in pairs])

    def joined(self, more: "Edges") -> "Edges":
        return Edges(self.starts + more.starts, self.ends + more.ends)

    def renamed(self, labels: Sequence[int] | Mapping[int, int]) -> "Edges":
        return Edges([labels[u] for u in self.starts], [labels[v] for v in self.ends])

    def shifted(self, first: int) -> "Edges":
        return Edges([first + u for u in self.starts], [first + v for v in self.ends])


def _new_edges(supply: Supply, vertices: int, taken: Edges, count: int) -> list[Edge]:
    """Draw up to `count` edges that are no loops, and differ from each other and `taken`."""
    if count <= 0:
        return []
    used = set(zip(*taken, strict=True))
    pairs = vertices * (vertices - 1) // 2
    if DENSE_SHARE * (len(used) + count) > pairs:
        free = [edge for edge in combinations(range(vertices), 2) if edge not in used]
        return supply.rng.sample(free, min(count, len(free)))
    found: list[Edge] = []
    for edge in supply.edges(vertices):
        if len(found) >= count:
            break
        if edge not in used:
            used.add(edge)
            found.append(edge)
    return found


def _forest(supply: Supply, vertices: int, count: int) -> list[Edge]:
    """Draw some edges of a tree. They touch at most twice as many vertices, among perhaps 10^9."""
    touched = sorted(supply.rng.sample(range(min(vertices, sys.maxsize)), min(vertices, 2 * count)))
    parents = enumerate(supply.parents(len(touched)), 1) if touched else ()
    tree = [(touched[parent], touched[child]) for child, parent in parents]
    return supply.rng.sample(tree, min(count, len(tree)))


def _relabelled(rng: random.Random, edges: Edges) -> Edges:
    """Only the vertices that have an edge change places, since there may be 10^9 others."""
    used = sorted({*edges.starts, *edges.ends})
    return edges.renamed(dict(zip(used, rng.sample(used, len(used)), strict=True)))


def _either_way(rng: random.Random, edges: Edges) -> Edges:
    starts, ends = map(list, edges)
    for index, bit in enumerate(rng.randbytes(len(starts))):
        if bit & 1:
            starts[index], ends[index] = ends[index], starts[index]
    return Edges(starts, ends)


def _turned(rng: random.Random, edges: Edges, demands: GraphDemands) -> Edges:
    if demands.start_is_lower:
        return Edges(list(map(min, *edges)), list(map(max, *edges)))
    if demands.start_is_higher:
        return Edges(list(map(max, *edges)), list(map(min, *edges)))
    if demands.start_is_child:
        return Edges(edges.ends, edges.starts)
    if demands.end_is_child or demands.is_directed:
        return edges
    return _either_way(rng, edges)


def _shuffled(rng: random.Random, edges: Edges) -> Edges:
    """This is the usual shuffle, on both columns at once."""
    starts, ends = map(list, edges)
    for index in range(1, len(starts)):
        other = int(rng.random() * (index + 1))
        starts[index], starts[other] = starts[other], starts[index]
        ends[index], ends[other] = ends[other], ends[index]
    return Edges(starts, ends)


def _with_root(root: int, edges: Edges) -> Edges:
    labels = {vertex: vertex for column in edges for vertex in column}
    return edges.renamed(labels | {0: root, root: 0})


def draw_edges(supply: Supply, span: range, drawn: Edges, demands: GraphDemands) -> Edges:
    """Draw as many edges as `drawn` has, or fewer if the graph cannot hold them."""
    vertices = width(span)
    count = len(drawn.starts)
    edges = Edges([], [])
    if demands.joins_all and vertices > count + 1:
        return edges
    if demands.joins_all:
        parents = supply.parents(vertices)
        edges = Edges(parents, list(range(1, len(parents) + 1)))
    elif demands.is_forest:
        edges = Edges.of(_forest(supply, vertices, count))
    if demands.is_simple:
        more = Edges.of(_new_edges(supply, vertices, edges, count - len(edges.starts)))
        edges = edges.joined(more if demands.is_acyclic else _either_way(supply.rng, more))
    is_ordered = demands.start_is_lower or demands.start_is_higher
    names_children = demands.start_is_child or demands.end_is_child
    # New numbers would part "the lower end" from "the parent".
    if demands.joins_all and not (is_ordered and (names_children or demands.is_directed)):
        edges = edges.renamed(supply.labels(vertices))
    elif (demands.is_acyclic or demands.is_forest) and not is_ordered:
        edges = _relabelled(supply.rng, edges)
    if demands.root:
        edges = _with_root(demands.root, edges)
    edges = _turned(supply.rng, edges, demands).shifted(span.start)
    if not demands.is_simple:  # Loops and repeated edges stay, as far as they were drawn.
        made = len(edges.starts)
        edges = edges.joined(Edges(drawn.starts[made:], drawn.ends[made:]))
    return _shuffled(supply.rng, edges) if supply.rng.random() < SHUFFLED_SHARE else edges
