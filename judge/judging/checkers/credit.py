"""What the points that a checker gave mean for a case."""

from judge.core.model import Verdict
from judge.core.problem import Credit
from judge.core.verdict import Ruling

SLACK = 1e-6  # A checker rounds what it prints, so this much below full credit is still full.
UNITS = {"percent": 100, "share": 1}  # The points that stand for full credit.


def is_plain_accept(ruling: Ruling) -> bool:
    """Is it AC, with no score and no request for another pass?"""
    return ruling == Ruling(Verdict.AC, ruling.message)


def _wrong_answer(ruling: Ruling, note: str) -> Ruling:
    message = f"{note}\n{ruling.message}".strip()
    return ruling._replace(verdict=Verdict.WA, message=message)


def _checker_fault(ruling: Ruling, why: str) -> Ruling:
    return Ruling(Verdict.JE, f"the checker {why}\n{ruling.message}".strip())


def _pass_or_fail(ruling: Ruling) -> Ruling:
    """The ruling on an accepted output, in a problem that has no scores."""
    without_score = Ruling(Verdict.AC, ruling.message)
    if ruling.points is not None:
        given = f"{ruling.points:g} points"
    elif ruling.share is not None and ruling.share < 1 - SLACK:
        given = f"{ruling.share:.0%}"
    else:
        return without_score
    return _wrong_answer(without_score, f"the checker gave {given}, and only full credit passes")


def _scored(ruling: Ruling, credit: Credit) -> Ruling:
    """The ruling on an accepted output, where the checker's score counts."""
    if ruling.points is not None and credit.unit in UNITS:
        whole = UNITS[credit.unit]
        part = ruling.points / whole
        if not 0 <= part <= 1 + SLACK:
            return _checker_fault(ruling, f"gave {ruling.points:g}, outside 0 to {whole}")
        ruling = ruling._replace(share=part, points=None)
    share = ruling.share
    points = ruling.points
    worth = credit.worth
    if credit.partial == "required" and points is None:
        return _checker_fault(ruling, "accepted the output, but wrote no score.txt")
    if credit.partial == "refused" and (share is not None or points is not None):
        return _checker_fault(ruling, "gave a score, which the problem does not allow on this case")
    if points is not None and worth is not None:
        if not 0 <= points <= worth + SLACK:
            return _checker_fault(ruling, f"gave {points:g} points for a case worth {worth:g}")
        if points < worth - SLACK:
            return _wrong_answer(ruling, f"partly right: {points:g} of {worth:g}")
    if share is not None and share < 1 - SLACK:
        return _wrong_answer(ruling, f"partly right: {100 * share:.4g}%")
    return ruling


def apply_credit(ruling: Ruling, credit: Credit | None) -> Ruling:
    """An output that earns less than its case is worth is WA, and keeps what it earned."""
    if ruling.verdict != Verdict.AC:
        if credit and credit.partial != "ignored" and ruling.points is not None:
            return _checker_fault(ruling, "rejected the output, but gave it a score")
        return Ruling(ruling.verdict, ruling.message)
    if not credit:
        return _pass_or_fail(ruling)
    if credit.partial == "ignored":
        return Ruling(Verdict.AC, ruling.message)
    return _scored(ruling, credit)
