"""From a finished shrink session to the failure that is reported."""

from dataclasses import replace
from pathlib import Path

from judge.core.model import Result, Verdict
from judge.core.notes import note
from judge.judging.diagnosis.findings import explained
from judge.judging.plan import Plan
from judge.stress.model import Candidate, Provenance, Trial, as_case
from judge.stress.shrink.session import ShrinkResult, ShrinkSession
from judge.stress.summary.outcome import Failure
from judge.stress.summary.saving import is_fit_to_save, write_input
from judge.stress.tester import Tester


def without_input(verdict: Verdict, message: str) -> Failure:
    return Failure(verdict=verdict, result=Result("stress", verdict, message=message))


def verdict_of(trial: Trial) -> Failure:
    """Return the failure that a trial shows, as yet without its files."""
    doubt = "" if trial.is_fault else trial.doubt
    return Failure(
        verdict=trial.result.verdict,
        result=trial.result,
        oracle=trial.oracle or "run",
        doubt=doubt or None,
    )


def failure_with_input(shrunk: ShrinkResult, folder: Path | None, original_bytes: int) -> Failure:
    """Write the input into the folder, or else into the cache."""
    written = write_input(shrunk, folder)
    return replace(
        verdict_of(shrunk.trial),
        input=written.input,
        answer=written.answer,
        input_file=written.input_file,
        answer_file=written.answer_file,
        saved=written.saved,
        original_bytes=original_bytes,
        shrinking=written.shrinking,
        smallest=written,
    )


def _main_result(session: ShrinkSession) -> ShrinkResult:
    """The verdict rests on a legal input if there is one. `judge shrink` is asked for the least."""
    is_given = session.found.candidate.provenance is Provenance.GIVEN
    main = session.guess if is_given and session.guess else session.legal or session.guess
    assert main
    return main


def _result_to_save(session: ShrinkSession, *, is_legal_only: bool) -> ShrinkResult | None:
    chosen = session.legal if is_legal_only else session.guess or session.legal
    if not chosen:
        note("nothing is saved, since the generator did not make this input; `judge add` stores it")
    return chosen if chosen and is_fit_to_save(chosen.trial) else None


def failure_of(
    session: ShrinkSession, save_in: Path | None = None, *, is_legal_only: bool = False
) -> Failure:
    """Write the failure's files, and with `save_in` add its input to the problem's cases.

    With `is_legal_only`, an input that may be illegal is only shown.
    """
    to_save = _result_to_save(session, is_legal_only=is_legal_only) if save_in else None
    main = _main_result(session)
    original_bytes = len(session.found.candidate.input)
    failure = failure_with_input(main, save_in if to_save is main else None, original_bytes)
    if session.guess and session.guess is not main:
        smallest = write_input(session.guess, save_in if to_save is session.guess else None)
        return replace(failure, smallest=smallest)
    if is_legal_only and not session.legal and not main.trial.is_fault:
        return replace(failure, input=None, answer=None, input_file=None, answer_file=None)
    return failure


def with_cause(failure: Failure, plan: Plan, tester: Tester) -> Failure:
    """Run the smallest input again, test by test or with sanitizers, to learn why it fails."""
    best = failure.smallest
    if not best or failure.flaky:
        return failure
    case = as_case(Candidate(best.input), tester.program.job.case)
    case = replace(case, answer=best.answer)
    result = explained(tester.pool, plan, case, best.result, tester.legality.firm_shape)
    if failure.result is best.result:
        failure = replace(failure, result=result)
    return replace(failure, smallest=replace(best, result=result))


def plain_outcome(failure: Failure, plain: Tester) -> str:
    """Say what the usual build does on an input that only sanitizers found fault with."""
    best = failure.smallest
    if not best:
        return ""
    verdict = plain.cold_trial(Candidate(best.input, best.answer)).result.verdict
    if verdict != Verdict.AC:
        return f"without sanitizers this input gets {verdict}"
    if best.answer is None:
        return "without sanitizers it runs to its end; its output was not compared"
    return "without sanitizers its output happened to be right here"
