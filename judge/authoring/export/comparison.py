"""A package says how outputs are compared, which our problems may leave to their statements."""

from dataclasses import replace

from judge.core.errors import InputError
from judge.core.model import Comparison
from judge.core.problem import Problem
from judge.problems.statement.givens import givens_of
from judge.problems.statement.terms import terms_of
from judge.problems.statement.text import statement_of


def with_stated_comparison(problem: Problem) -> Problem:
    if not isinstance(problem.judged_by, Comparison):
        return problem
    terms = terms_of(givens_of(problem, statement_of(problem)), problem.judged_by)
    if terms.has_many_answers:
        raise InputError(
            f"{problem.id} has several right answers and no checker, and a package would accept "
            "only one; `judge new --checker` starts one, or else set `many_answers = false`"
        )
    return replace(problem, judged_by=terms.comparison)
