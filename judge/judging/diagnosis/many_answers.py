"""Pointing to a checker, where a wrong answer may only be another right one."""

from judge.core.errors import InputError
from judge.core.model import Result
from judge.core.notes import note
from judge.judging.plan import Plan


def _statement_allows_many(plan: Plan) -> bool | None:
    """Say whether the statement allows several answers, or return None if there is none."""
    from judge.problems.statement.text import statement_of
    from judge.statements.output import output_facts
    from judge.statements.parse.sections import sentences_of

    try:
        statement = statement_of(plan.problem, None)
    except InputError:
        return None
    return output_facts(sentences_of(statement.text)).has_many_answers if statement else None


def point_to_checker(plan: Plan, failure: Result) -> None:
    """Suggest a checker for a problem from a site, since the browser does not tell of one."""
    if not plan.problem.about.url or not failure.difference or failure.hint:
        return
    command = f"`judge new --checker {plan.source.name}` starts a checker"
    allows_many = _statement_allows_many(plan)
    if allows_many:
        note(f"the statement allows several answers, and only one is accepted; {command}")
    elif allows_many is None and failure.name.startswith("sample"):
        note(f"if several answers are right, {command}")
