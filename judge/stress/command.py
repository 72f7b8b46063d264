"""From a problem, a program and the user's scripts to the outcome of `stress` or `shrink`."""

import time
from dataclasses import replace

from judge.core.errors import JudgeError
from judge.core.model import Verdict
from judge.core.notes import note
from judge.core.problem import Case
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.judging.reference import like_stored
from judge.languages.compiler import CompileError
from judge.problems.statement.reading import reading_of
from judge.stress.model import Candidate, Provenance
from judge.stress.reference_choice import choose_reference, own_code_as_reference
from judge.stress.request import Request, plan_of, reference_of, seed_of
from judge.stress.run import StressRun
from judge.stress.setup import build_tester
from judge.stress.shrink.shrink_input import shrink_input
from judge.stress.sources.known_case import candidate_for
from judge.stress.sources.own import own_generator
from judge.stress.sources.source import CaseSource
from judge.stress.summary.coverage import with_counts, with_legality, with_reach, with_terms
from judge.stress.summary.failure import failure_of, with_cause, without_input
from judge.stress.summary.outcome import Stress
from judge.stress.tester import Tester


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


def _tester_for_shrinking(
    pool: Pool, request: Request, plan: Plan, given: Candidate, generator: CaseSource | None
) -> Tester:
    problem = plan.problem
    reading = reading_of(problem, request.statement, spare_examples=lambda: [given.input])
    named = reference_of(request.scripts)
    case = replace(like_stored(problem, "given", given.input), answer=given.answer)
    reference = choose_reference(pool, plan, named) or own_code_as_reference(pool, plan, case)
    has_answers = bool(generator and generator.gives_answers and given.is_the_problems_own)
    trusts_generator = has_answers and not named
    return build_tester(
        pool, plan, reference, request.statement, reading, trusts_generator=trusts_generator
    )


def shrink(
    pool: Pool, request: Request, plan: Plan, given: Candidate, *, assumes_tests: bool = False
) -> Stress:
    """With `assumes_tests`, the answer is right only if the input's rows are independent."""
    started = time.monotonic()
    try:
        generator = own_generator(pool, plan.problem, request.scripts, 1, warm=plan.warm)
        tester = _tester_for_shrinking(pool, request, plan, given, generator)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, 0, started)
    if assumes_tests and not tester.has_independent_rows:
        given = replace(given, answer=None)
    seconds = request.budget.shrink_seconds
    session = shrink_input(tester, given, generator, seconds, request.progress)
    failure = None
    if session:
        save_in = plan.problem.regression if request.save else None
        failure = failure_of(session, save_in, is_legal_only=given.is_the_problems_own)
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


def shrink_case(pool: Pool, request: Request, plan: Plan, case: Case) -> Stress:
    """Shrink a case that has failed in a run of the plan. The result is known to be legal."""
    given = candidate_for(pool, plan.problem, case)
    if given.provenance is Provenance.GIVEN:
        given = replace(given, provenance=Provenance.STORED, stored=case)
    outcome = shrink(pool, request, replace(plan, warm=True), given)
    if outcome.interrupted:
        raise KeyboardInterrupt
    return outcome
