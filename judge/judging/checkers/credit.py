"""What the points that a checker gave mean for a case."""

from judge.core.model import Verdict
from judge.core.problem import Credit
from judge.core.verdict import Ruling

SLACK = 1e-6
UNITS = {"percent": 100, "share": 1}


def _with_note(ruling: Ruling, verdict: Verdict, note: str) -> Ruling:
    return ruling._replace(verdict=verdict, message=f"{note}\n{ruling.message}".strip())


def _fault(ruling: Ruling, why: str) -> Ruling:
    return Ruling(Verdict.JE, f"the checker {why}\n{ruling.message}".strip())


def _pass_or_fail(ruling: Ruling) -> Ruling:
    if ruling.points is None and (ruling.share is None or ruling.share >= 1 - SLACK):
        return Ruling(Verdict.AC, ruling.message)
    given = f"{ruling.points:g} points" if ruling.points is not None else f"{ruling.share:.0%}"
    plain = Ruling(Verdict.WA, ruling.message)
    return _with_note(plain, Verdict.WA, f"the checker gave {given}, and only full credit passes")


def apply_credit(ruling: Ruling, credit: Credit | None) -> Ruling:
    """An output that earns less than its case is worth is WA, and keeps what it earned."""
    if ruling.verdict != Verdict.AC:
        if credit and credit.partial != "ignored" and ruling.points is not None:
            return _fault(ruling, "rejected the output, but gave it a score")
        return Ruling(ruling.verdict, ruling.message)
    if not credit:
        return _pass_or_fail(ruling)
    if credit.partial == "ignored":
        return Ruling(Verdict.AC, ruling.message)
    if ruling.points is not None and credit.unit in UNITS:
        if not 0 <= (part := ruling.points / UNITS[credit.unit]) <= 1 + SLACK:
            return _fault(ruling, f"gave {ruling.points:g}, outside 0 to {UNITS[credit.unit]}")
        ruling = ruling._replace(share=part, points=None)
    share, points = ruling.share, ruling.points
    if credit.partial == "required" and points is None:
        return _fault(ruling, "accepted the output, but wrote no score.txt")
    if credit.partial == "refused" and (share, points) != (None, None):
        return _fault(ruling, "gave a score, which the problem does not allow on this case")
    if points is not None and credit.worth is not None:
        if not 0 <= points <= credit.worth + SLACK:
            return _fault(ruling, f"gave {points:g} points for a case worth {credit.worth:g}")
        if points < credit.worth - SLACK:
            return _with_note(ruling, Verdict.WA, f"partly right: {points:g} of {credit.worth:g}")
    if share is not None and share < 1 - SLACK:
        return _with_note(ruling, Verdict.WA, f"partly right: {100 * share:.4g}%")
    return ruling
