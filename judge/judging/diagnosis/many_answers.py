"""Pointing to a checker, where an output that differs may only be another right one."""

from judge.core.model import Comparison, Result, Verdict
from judge.core.notes import note
from judge.core.problem import Problem
from judge.judging.plan import Plan


def _may_allow_many(problem: Problem) -> bool | None:
    """Return None if there is no statement to tell."""
    from judge.problems.statement.givens import givens_of
    from judge.problems.statement.terms import terms_of
    from judge.problems.statement.text import statement_of
    from judge.statements.output.uniqueness import AnswerCount

    statement = statement_of(problem)
    if not statement or not isinstance(problem.judged_by, Comparison):
        return None
    terms = terms_of(givens_of(problem, statement), problem.judged_by)
    return terms.answers is AnswerCount.PERHAPS_MANY


def point_to_checker(plan: Plan, failure: Result) -> None:
    """A site's problem may have a checker, of which the browser does not tell."""
    command = f"`judge new --checker {plan.source.name}` starts a checker"
    if failure.verdict == Verdict.UNCHECKED:
        note(f"only a checker can tell whether the rest is right; {command}")
        return
    problem = plan.problem
    if not problem.about.url or not failure.difference or failure.hint:
        return
    may_allow_many = _may_allow_many(problem)
    is_open = may_allow_many is None and failure.name.startswith("sample")
    if problem.chosen.many_answers is None and (may_allow_many or is_open):
        note(f"if several answers are right, give --many-answers, or {command}")
