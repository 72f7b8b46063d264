"""The English of statements, as rules in the notation of `patterns`. Each module adds its own."""

from judge.statements.parse.grammar import (
    bounds,
    clauses,
    descriptions,
    graphs,
    layout,
    letters,
    objects,
    output,
    predicates,
    qualities,
    story,
    subjects,
    values,
)
from judge.statements.parse.grammar.rules import GRAMMAR

__all__ = [
    "GRAMMAR",
    "bounds",
    "clauses",
    "descriptions",
    "graphs",
    "layout",
    "letters",
    "objects",
    "output",
    "predicates",
    "qualities",
    "story",
    "subjects",
    "values",
]
