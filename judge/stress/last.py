"""What `stress`, `shrink` and `submit` do with the last failing input of a file."""

from collections.abc import Iterator
from dataclasses import replace

from judge.core import cache
from judge.core.model import Run, Verdict
from judge.execution.pool import Pool
from judge.judging import last_failure
from judge.judging.diagnosis.findings import explained, finding_for
from judge.judging.last_failure import SLOTS, LastFailure
from judge.judging.plan import Plan
from judge.judging.sanitizers import is_undefined_behaviour
from judge.languages.gather import gather
from judge.languages.table import identify
from judge.problems.statement.reading import reading_of
from judge.problems.statement.text import statement_of
from judge.stress.confirmation import with_reference_checked
from judge.stress.model import Candidate, Provenance, Trial, as_case
from judge.stress.request import Request
from judge.stress.search.review import with_standing
from judge.stress.setup import build_tester
from judge.stress.summary.outcome import Stress
from judge.stress.tester import Tester

PROVENANCES = {
    "generator": Provenance.GENERATOR,
    "given": Provenance.GIVEN,
    "stored case": Provenance.GIVEN,
}


def _key_of_search(request: Request, seed: int | None) -> str:
    code = gather(request.source, identify(request.source))[0]
    return cache.key(code, seed, request.budget.count, request.budget.seconds)


def remember(request: Request, outcome: Stress) -> None:
    failure = outcome.failure
    best = failure.smallest if failure else None
    if not failure or not best or failure.verdict == Verdict.JE:
        return
    options = last_failure.judging_options(request.settings)
    search = "" if failure.is_last else _key_of_search(request, outcome.seed)
    needs_sanitizers = bool(failure.undefined)
    shown = LastFailure(best.input, best.answer, best.legal_by, needs_sanitizers, options, search)
    last_failure.remember(request.source, request.problem, shown)
    if not failure.certain or failure.input is None:
        return
    if failure.input != best.input:
        legal_by = "given" if failure.stored_case else "generator"
        shown = replace(shown, input=failure.input, answer=failure.answer, legal_by=legal_by)
    last_failure.remember(request.source, request.problem, shown, "certain")


def recalled(request: Request) -> tuple[LastFailure, ...]:
    """Return those to try before the stored cases. A search that is repeated has none."""
    slots = (last_failure.recall(request.source, request.problem, slot) for slot in SLOTS)
    found = [each for each in slots if each and each.legal_by != "stored case"]
    if found and _key_of_search(request, request.settings.seed) in {each.search for each in found}:
        return ()
    return tuple({each.input: each for each in found}.values())


def candidate_of(failure: LastFailure) -> Candidate:
    provenance = PROVENANCES.get(failure.legal_by, Provenance.EDITED)
    return Candidate(failure.input, failure.answer, provenance=provenance)


def repeated_failures(tester: Tester, failures: tuple[LastFailure, ...]) -> Iterator[Trial]:
    """Yield each that fails again. One that a helper now fails on is passed over."""
    for failure in failures:
        candidate = candidate_of(failure)
        if tester.answers.has_reference:  # It may have been corrected since.
            candidate = replace(candidate, answer=None, is_run_only=failure.answer is None)
            if not candidate.is_run_only:
                candidate = tester.pool.call(tester.answers.ask, candidate)
        trial = tester.pool.call(tester.judge, candidate)
        if trial.is_failure and not trial.is_fault:
            trial = with_reference_checked(tester, with_standing(tester, trial))
        if trial.is_failure and not trial.is_fault:
            yield trial


def failing_run(pool: Pool, plan: Plan, failure: LastFailure) -> Run | None:
    """Judge a failure that was certain again, by its own answer. Return None if it is gone."""
    problem = plan.problem
    statement = statement_of(problem)
    tester = build_tester(pool, plan, None, statement, reading_of(problem, statement))
    trial = with_standing(tester, tester.cold_trial(candidate_of(failure)))
    case = replace(as_case(trial.candidate, tester.program.job.case), answer=failure.answer)
    result = replace(trial.result, name=last_failure.NAME)
    if trial.why_dropped or trial.assumption:
        return None
    if trial.is_failure:
        result = explained(pool, plan, case, result)
    elif failure.needs_sanitizers and is_undefined_behaviour(
        found := finding_for(pool, plan, case)
    ):
        why = "it has undefined behaviour"
        result = replace(
            result, verdict=Verdict.RTE, message=why, finding=found, input=failure.input
        )
    else:
        return None
    runtime = tester.program.job.program.tool.label
    return Run(problem.id, plan.source.name, runtime, result.verdict, (result,), problem.limits)
