"""The opposite of a predicate or a formula, written without "not" where there is a word for it."""

from dataclasses import replace

from judge.shapes.formula.expressions import Apply, Node, Number, apply
from judge.statements.parse.syntax import (
    TRUE,
    AllOf,
    AnyOf,
    Has,
    Meaning,
    Named,
    Not,
    Test,
    Values,
    all_of,
    any_of,
    compared,
    of_length,
)

OPPOSITE_SIGNS = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
OPPOSITE_RULES = {
    "equal": "distinct",
    "overlap": "disjoint",
    "collinear": "not collinear",
    "held": "not held",
}


def negated_formula(tree: Node) -> Node:
    match tree:
        case Apply(sign, operands) if sign in OPPOSITE_SIGNS:
            return Apply(OPPOSITE_SIGNS[sign], operands)
        case Apply("and" | "or" as joiner, operands):
            return apply("or" if joiner == "and" else "and", *map(negated_formula, operands))
    return apply("not", tree)


def negated(predicate: Meaning) -> Meaning:
    """The result is a `Not` where nothing simpler says the same."""
    match predicate:
        case Not(part):
            return part
        case Test(tree):
            return Test(negated_formula(tree))
        case AnyOf(parts):
            return all_of(*map(negated, parts))
        case AllOf(parts) if parts:
            return any_of(*map(negated, parts))
        case Values(sort="number", predicate=own) if own != TRUE:
            return negated(own)
        case Named("empty"):
            return of_length(Test(compared(">=", Number(1))))
        case Named("occurs", times) if times:
            return Named("occurs", negated_formula(times))
        case Named(name) if name in OPPOSITE_RULES:
            return Named(OPPOSITE_RULES[name])
        case Has(part, own) if part.count:
            return Has(replace(part, count=negated_formula(part.count)), own)
        case Has(part, own) if not part.is_plural or isinstance(own, Named):
            return Has(part, negated(own))
    return Not(predicate)
