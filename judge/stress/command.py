"""From a problem, a program and the user's scripts to the outcome of `stress` or `shrink`."""

import time
from dataclasses import replace

from judge.core.errors import InputError, JudgeError
from judge.core.model import Verdict
from judge.core.notes import Progress, note
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.languages.compiler import CompileError
from judge.problems.statement.reading import reading_of
from judge.problems.statement.text import statement_of
from judge.stress.confirmation import confirm
from judge.stress.model import Candidate, Legal, Provenance
from judge.stress.reference_choice import choose_reference
from judge.stress.request import Request, plan_of, reference_of, seed_of
from judge.stress.run import StressRun
from judge.stress.scripts import Scripts
from judge.stress.setup import build_tester
from judge.stress.shrink.session import ShrinkSession
from judge.stress.shrink.shrink_input import shrink_input
from judge.stress.sources.own import own_generator
from judge.stress.summary.coverage import with_counts, with_legality, with_reach, with_terms
from judge.stress.summary.failure import failure_of, failure_with_input, with_cause, without_input
from judge.stress.summary.outcome import Failure, Stress

KNOWN_FAILURE_SECONDS = 5  # For shrinking that the user did not ask for.


def _unbuilt(error: Exception, seed: int, started: float) -> Stress:
    verdict = Verdict.CE if isinstance(error, CompileError) else Verdict.JE
    return Stress(seed, 0, time.monotonic() - started, without_input(verdict, str(error)))


def stress(pool: Pool, request: Request) -> Stress:
    started = time.monotonic()
    plan = plan_of(pool, request)
    seed = seed_of(request)
    try:
        run = StressRun(pool, request, plan, seed)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, seed, started)
    failure = run.find_failure()
    tester = run.search.tester
    tally = run.search.tally
    outcome = Stress(
        seed,
        tally.tried,
        time.monotonic() - started,
        failure,
        tester.program.job.program.tool.label,
        interrupted=run.interrupted,
        stored_passed=run.stored.passed,
        stored_left_out=0
        if failure and (failure.stored_case or failure.is_last)
        else run.stored.left_out,
    )
    outcome = with_legality(with_counts(outcome, tally), tester.legality)
    if failure:
        return outcome
    if tally.dropped > tally.usable:
        note(f"{tally.dropped} inputs could not be used; the last: {tally.why_dropped}")
    if run.stages:
        outcome = replace(outcome, skipped=tuple(run.stages.skipped), covered=run.stages.coverage)
    outcome = with_reach(outcome, tally, tester.legality)
    return with_terms(outcome, tester)


def shrink(
    pool: Pool, request: Request, given: Candidate, *, assumes_tests: bool = False
) -> Stress:
    """With `assumes_tests`, the answer is right only if the input's rows are independent."""
    started = time.monotonic()
    plan = plan_of(pool, request)
    try:
        generator = own_generator(pool, plan.problem, request.scripts, 1, warm=plan.warm)
        reading = reading_of(plan.problem, request.statement, spare_examples=lambda: [given.input])
        reference = choose_reference(pool, plan, reference_of(request.scripts), needed=True)
        tester = build_tester(pool, plan, reference, request.statement, reading)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, 0, started)
    if assumes_tests and not tester.has_independent_rows:
        given = replace(given, answer=None)
    seconds = request.budget.shrink_seconds
    session = shrink_input(tester, given, generator, seconds, request.progress)
    failure = None
    if session:
        failure = failure_of(session, plan.problem.regression if request.save else None)
        if not session.interrupted:
            failure = with_cause(failure, plan, tester)
    checked = given.answer is not None or tester.checks_output
    outcome = Stress(
        seed=0,
        tried=1,
        seconds=time.monotonic() - started,
        failure=failure,
        runtime=tester.program.job.program.tool.label,
        interrupted=bool(session and session.interrupted),
        checked=checked,
        compared=1 if checked else 0,
        tests_compared=tester.legality.count_tests(given) if checked else 0,
    )
    outcome = with_legality(outcome, tester.legality)
    return outcome if failure else with_terms(outcome, tester)


def shrink_case(
    pool: Pool, plan: Plan, given: bytes, answer: bytes, progress: Progress
) -> Failure | None:
    """A known failure made smaller, if that can be done and the result is known to be legal."""
    try:
        generator = own_generator(pool, plan.problem, Scripts(), 0)
        reference = choose_reference(pool, plan, None, needed=not generator)
        statement = statement_of(plan.problem)
        reading = reading_of(plan.problem, statement)
        tester = build_tester(
            pool, plan, reference, statement, reading, trusts_generator=bool(generator)
        )
    except (InputError, JudgeError):
        return None
    first = tester.cold_trial(Candidate(given, answer, provenance=Provenance.STORED))
    first = replace(first, standing=Legal("stored case"))
    confirmed = confirm(tester, first, was_cold=True) if first.is_failure else None
    if not confirmed or confirmed.is_flaky:
        return None
    session = ShrinkSession(tester, first, KNOWN_FAILURE_SECONDS, progress)
    session.run(generator)
    if session.interrupted:
        raise KeyboardInterrupt
    if not session.legal or session.legal.trial.candidate.input == given:
        return None
    return failure_with_input(session.legal, None, original_bytes=len(given))
