"""The order in which a stress run takes up a problem's stored cases."""

from judge.core import data
from judge.core.problem import Case, Problem


def in_order_of_trial(problem: Problem) -> list[Case]:
    """Samples first, and smallest first. Copies, and cases still to be generated, are left out."""
    ready = [case for case in problem.cases if not (case.same_as or case.generated or case.fault)]
    return sorted(ready, key=lambda case: (not case.is_sample, data.size(case.input)))
