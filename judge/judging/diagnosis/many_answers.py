"""Pointing to a checker, where an output that differs may only be another right one."""

import os
from contextlib import suppress

from judge.core.errors import InputError
from judge.core.model import Comparison, Result, Verdict
from judge.core.notes import note
from judge.core.problem import Problem
from judge.judging.plan import Plan
from judge.problems import finding


def _may_allow_many(problem: Problem) -> bool | None:
    """Return None if there is no statement to tell."""
    from judge.problems.statement.givens import givens_of
    from judge.problems.statement.terms import terms_of
    from judge.problems.statement.text import statement_of
    from judge.shapes.outputs.model import AnswerCount

    statement = statement_of(problem)
    if not statement or not isinstance(problem.judged_by, Comparison):
        return None
    terms = terms_of(givens_of(problem, statement), problem.judged_by)
    return terms.answers is AnswerCount.PERHAPS_MANY


def _word_for(plan: Plan) -> str:
    """Return the source's name if that leads to the problem, and otherwise the problem's folder."""
    with suppress(InputError):
        found = finding.find_for(plan.source.path)
        if found and found.root == plan.problem.root:
            return plan.source.name
    return os.path.relpath(plan.problem.root)


def _command(plan: Plan) -> str:
    return f"`judge new --checker {_word_for(plan)}` starts a checker"


def point_to_checker(plan: Plan, failure: Result) -> None:
    """A site's problem may have a checker, of which the browser does not tell."""
    problem = plan.problem
    if failure.verdict == Verdict.UNCHECKED:
        note(f"only a checker can tell whether the rest is right; {_command(plan)}")
        return
    if not problem.about.url or not failure.difference or failure.hint:
        return
    may_allow_many = _may_allow_many(problem)
    is_open = may_allow_many is None and failure.name.startswith("sample")
    if problem.chosen.many_answers is None and (may_allow_many or is_open):
        note(f"if several answers are right, give --many-answers, or {_command(plan)}")
