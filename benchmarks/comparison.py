"""How a problem's outputs are compared, as a person would choose on reading its statement."""

import re

from material import Problem, package_setting

from judge.statements.markup import plain_text
from judge.statements.output import output_facts
from judge.statements.parse.sections import sentences_of

PACKAGE_TOLERANCE = re.compile(r"float_\w*tolerance (\S+)")


def comparison_options(problem: Problem) -> list[str] | None:
    """The judge's options, or None if the problem has many right answers."""
    text = plain_text(problem.statement, problem.suffix).text
    facts = output_facts(sentences_of(text))
    tolerance = facts.tolerance
    has_many_answers = facts.has_many_answers
    if problem.package:
        if flag := PACKAGE_TOLERANCE.search(package_setting(problem.package, "validator_flags")):
            tolerance = float(flag[1])
        has_checker = "custom" in package_setting(problem.package, "validation")
        has_many_answers = has_checker and (has_many_answers or not tolerance)
    if has_many_answers:
        return None
    options = [f"--compare=float:{tolerance:g}" if tolerance else "--compare=tokens"]
    if facts.ignores_case or problem.package:  # The ICPC format ignores case by default.
        options.append("--ignore-case")
    return options
