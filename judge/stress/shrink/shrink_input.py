"""The start of `judge shrink`: how does the program fail on an input that it was given?"""

from dataclasses import replace

from judge.core.errors import InputError, JudgeError
from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.judging.case import judge_once
from judge.stress.candidate import Candidate, Trial
from judge.stress.generators import CaseSource
from judge.stress.setup import StressSetup
from judge.stress.shrink.session import Shrinkage

PATIENCE_SECONDS = 2  # For the reference, at first: a brute force may never answer a large test.


def _judged(setup: StressSetup, given: Candidate) -> Trial:
    job = setup.job_for(given).cold()
    if given.answer is not None:
        job = replace(job, rules=replace(setup.rules_with_answer, warm=False))
    return Trial(given, setup.pool.call(judge_once, job))


def _answered(setup: StressSetup, given: Candidate, seconds: float | None) -> Candidate:
    """It stays without an answer if the reference needs more than `seconds`."""
    if given.answer is not None or not (reference := setup.reference):
        return given
    case = setup.job_for(given).case
    answer = setup.pool.call(lambda worker, _: reference.answer(worker, case, seconds), None)
    if answer.fault and not (answer.timed_out and seconds):
        raise JudgeError(answer.fault)
    return replace(given, answer=answer.content)


def shrunk(
    setup: StressSetup,
    given: Candidate,
    generator: CaseSource | None,
    seconds: float,
    progress: Progress,
    patience: float | None = PATIENCE_SECONDS,
) -> Shrinkage | None:
    """None if the program passes. The generator only gives examples of the input's shape."""
    if why := setup.objection(given):
        where = f" (the shape is in {setup.problem.shape_file})" if setup.validator.shape else ""
        raise InputError(f"that is not a legal input of {setup.problem.id}: {why}{where}")
    found = _judged(setup, _answered(setup, given, patience))
    is_wrong = found.result.verdict in (Verdict.WA, Verdict.PE)
    is_unknown = (
        setup.reference
        and found.candidate.answer is None
        and found.result.verdict in (Verdict.AC, Verdict.WA, Verdict.PE, Verdict.JE)
    )
    if is_unknown:
        note("the reference is too slow for the whole input, so only its parts are tried")
        found = Trial(given, replace(found.result, verdict=Verdict.WA, difference=None, hint=""))
    elif found.result.verdict == Verdict.AC:
        return None
    elif found.result.verdict == Verdict.JE:
        raise JudgeError(found.result.message)
    elif is_wrong and setup.is_unchecked:
        raise InputError(
            "a wrong answer can be shrunk only with new answers: give --reference FILE"
        )
    work = Shrinkage(setup, found, seconds, progress)
    work.run(generator, (), None, is_stored=True)
    best = work.guess or work.legal
    if is_unknown and best and best.trial is found:
        if work.interrupted:
            raise KeyboardInterrupt
        return shrunk(setup, given, generator, seconds, progress, None)
    return work
