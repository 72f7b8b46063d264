"""Listing only the lists and graphs that can satisfy their rules, which are few among all."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import Any

from judge.shapes.rules.graphs import Parents
from judge.shapes.rules.grids import Balanced, Palindrome
from judge.shapes.rules.lists import Distinct, Permutation, Reversed, Sorted
from judge.shapes.rules.rule import Edge, Rule

Items = tuple[Any, ...]
LIST_RULES = (Distinct, Permutation, Sorted, Parents, Palindrome, Balanced)


def _palindromes(values: Sequence[Any], length: int) -> Iterator[Items]:
    for start in product(values, repeat=(length + 1) // 2):
        yield start + start[: length // 2][::-1]


def _brackets(length: int, depth: int = 0) -> Iterator[Items]:
    """Yield the ways to go on from this depth, and end with every bracket closed."""
    if not length and not depth:
        yield ()
    if depth + 2 <= length:
        yield from (("(", *rest) for rest in _brackets(length - 1, depth + 1))
    if 0 < depth <= length:
        yield from ((")", *rest) for rest in _brackets(length - 1, depth - 1))


def lists(rules: Iterable[Rule], values: Iterable[Any], length: int) -> Iterator[Items]:
    """Yield each list of these values that may satisfy the rules. They must still be checked."""
    kinds = set(map(type, rules))
    ordered = sorted(values, reverse=Reversed in kinds)
    are_distinct = bool(kinds & {Distinct, Permutation})
    if kinds & {Sorted, Reversed}:
        choose = combinations if are_distinct else combinations_with_replacement
        return choose(ordered, length)
    if are_distinct:
        return permutations(ordered, length)
    if Parents in kinds:
        return product(*(ordered[: index + 1] for index in range(length)))
    if Balanced in kinds:
        return _brackets(length)
    if Palindrome in kinds:
        return _palindromes(ordered, length)
    return product(ordered, repeat=length)


def increasing_trees(vertices: range) -> Iterator[Sequence[Edge]]:
    """Yield the trees in which each parent is lower than its child. They have every form."""
    children = vertices[1:]
    for parents in product(*(range(vertices.start, child) for child in children)):
        yield list(zip(parents, children, strict=True))


def is_increasing(edges: Sequence[Edge]) -> bool:
    return len({higher for _, higher in edges}) == len(edges)


def _from_pruefer_code(vertices: range, code: Sequence[int]) -> list[Edge]:
    waiting = list(vertices)
    edges = []
    for index, neighbour in enumerate(code):
        rest = code[index:]
        leaf = next(vertex for vertex in waiting if vertex not in rest)
        waiting.remove(leaf)
        edges.append((leaf, neighbour) if leaf < neighbour else (neighbour, leaf))
    first, second = waiting
    return [*edges, (first, second)]


def all_trees(vertices: range) -> Iterator[Sequence[Edge]]:
    """Yield each labelled tree once. An edge has its lower end first."""
    if len(vertices) < 2:
        return increasing_trees(vertices)
    codes = product(vertices, repeat=len(vertices) - 2)
    return (_from_pruefer_code(vertices, code) for code in codes)
