"""The start of `judge shrink`: how does the program fail on an input that it was given?"""

from dataclasses import replace
from functools import partial

from judge.core.errors import InputError, JudgeError
from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.stress.confirmation import with_reference_checked
from judge.stress.model import Candidate, Illegal, Standing, Trial
from judge.stress.shrink.session import ShrinkSession
from judge.stress.sources.source import CaseSource
from judge.stress.tester import Tester

PATIENCE_SECONDS = 2  # For the reference, at first: a brute force may never answer a large test.


def _answered(tester: Tester, given: Candidate, seconds: float | None) -> Candidate:
    """It stays without an answer if the reference needs more than `seconds`."""
    if given.answer is not None:
        return given
    answered = tester.pool.call(partial(tester.answers.ask, seconds=seconds), given)
    if not answered.fault:
        return answered
    if answered.fault.timed_out and seconds:
        return given
    raise JudgeError(answered.fault.message)


def _standing_unless_illegal(tester: Tester, given: Candidate) -> Standing:
    legality = tester.legality
    standing = legality.standing(given)
    if not isinstance(standing, Illegal):
        return standing
    problem = legality.problem
    where = f" (the shape is in {problem.shape_file})" if legality.validator.shape else ""
    raise InputError(f"that is not a legal input of {problem.id}: {standing.why}{where}")


def shrink_input(
    tester: Tester,
    given: Candidate,
    generator: CaseSource | None,
    seconds: float,
    progress: Progress,
) -> ShrinkSession | None:
    """Return None if the program passes. The generator only gives examples of the shape."""
    standing = _standing_unless_illegal(tester, given)

    def trial(patience: float | None) -> Trial:
        return replace(tester.cold_trial(_answered(tester, given, patience)), standing=standing)

    def shrink(failure: Trial) -> ShrinkSession:
        session = ShrinkSession(tester, failure, seconds, progress)
        session.run(generator)
        return session

    found = trial(PATIENCE_SECONDS)
    lacks_answer = tester.answers.has_reference and found.candidate.answer is None
    if lacks_answer and not found.is_failure:
        note("the reference is too slow for the whole input, so only its parts are tried")
        supposed = replace(found, result=replace(found.result, verdict=Verdict.WA), oracle="answer")
        session = shrink(supposed)
        best = session.guess or session.legal
        if best and best.trial is not supposed:
            return session
        if session.interrupted:
            raise KeyboardInterrupt
        found = trial(None)
    if not found.is_failure:
        return None
    found = with_reference_checked(tester, found)
    if found.is_fault or found.why_dropped:
        raise JudgeError(found.why_dropped or found.result.message)
    return shrink(found)
