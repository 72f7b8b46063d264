"""Drawing the edges of a graph so that they keep all of its rules at once."""

import random
import sys
from itertools import chain, combinations, islice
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


def _new_edges(supply: Supply, vertices: int, taken: list[Edge], count: int) -> list[Edge]:
    """Draw up to `count` edges that are no loops, and differ from each other and `taken`."""
    if count <= 0:
        return []
    used = set(taken)
    pairs = vertices * (vertices - 1) // 2
    if DENSE_SHARE * (len(taken) + count) > pairs:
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


def _relabelled(rng: random.Random, edges: list[Edge]) -> list[Edge]:
    """Only the vertices that have an edge change places, since there may be 10^9 others."""
    used = sorted(set(chain.from_iterable(edges)))
    labels = dict(zip(used, rng.sample(used, len(used)), strict=True))
    return [(labels[u], labels[v]) for u, v in edges]


def _either_way(rng: random.Random, edges: list[Edge]) -> list[Edge]:
    return [(u, v) if rng.random() < 0.5 else (v, u) for u, v in edges]


def _turned(rng: random.Random, edges: list[Edge], demands: GraphDemands) -> list[Edge]:
    if demands.start_is_lower:
        return [(min(edge), max(edge)) for edge in edges]
    if demands.start_is_higher:
        return [(max(edge), min(edge)) for edge in edges]
    if demands.start_is_child:
        return [(v, u) for u, v in edges]
    if demands.end_is_child or demands.is_directed:
        return edges
    return _either_way(rng, edges)


def draw_edges(supply: Supply, span: range, drawn: list[Edge], demands: GraphDemands) -> list[Edge]:
    """Draw as many edges as `drawn` has, or fewer if the graph cannot hold them."""
    vertices = width(span)
    edges: list[Edge] = []
    if demands.joins_all and vertices > len(drawn) + 1:
        return edges
    if demands.joins_all:
        edges = [(parent, child) for child, parent in enumerate(supply.parents(vertices), 1)]
    elif demands.is_forest:
        edges = _forest(supply, vertices, len(drawn))
    if demands.is_simple:
        more = _new_edges(supply, vertices, edges, len(drawn) - len(edges))
        edges += more if demands.is_acyclic else _either_way(supply.rng, more)
    is_ordered = demands.start_is_lower or demands.start_is_higher
    names_children = demands.start_is_child or demands.end_is_child
    # New numbers would part "the lower end" from "the parent".
    if demands.joins_all and not (is_ordered and (names_children or demands.is_directed)):
        labels = supply.labels(vertices)
        edges = [(labels[u], labels[v]) for u, v in edges]
    elif (demands.is_acyclic or demands.is_forest) and not is_ordered:
        edges = _relabelled(supply.rng, edges)
    if demands.root:
        swapped = {0: demands.root, demands.root: 0}
        edges = [(swapped.get(u, u), swapped.get(v, v)) for u, v in edges]
    edges = [(span.start + u, span.start + v) for u, v in _turned(supply.rng, edges, demands)]
    if not demands.is_simple:  # Loops and repeated edges stay, as far as they were drawn.
        edges += islice(drawn, len(edges), None)
    if supply.rng.random() < SHUFFLED_SHARE:
        supply.rng.shuffle(edges)
    return edges
