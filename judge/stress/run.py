"""One run of `stress`: building the programs, the search, and shrinking what it finds."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.model import Verdict
from judge.core.notes import note
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.problems.statement.reading import reading_of
from judge.shapes.model import Shape
from judge.stress.confirmation import Confirmed
from judge.stress.evidence import with_evidence
from judge.stress.last import repeated_failures
from judge.stress.model import Provenance, Trial
from judge.stress.reference_choice import choose_reference, runs_under_another_python
from judge.stress.request import Request, reference_of
from judge.stress.search.budget import Clock
from judge.stress.search.search import Search
from judge.stress.search.stages import Stages
from judge.stress.search.stored_cases import StoredCases
from judge.stress.setup import build_tester, with_reference_under
from judge.stress.shrink.session import ShrinkSession
from judge.stress.sources.constants import constants_in
from judge.stress.sources.examples import examples_from
from judge.stress.sources.own import own_generator
from judge.stress.sources.source import CaseSource
from judge.stress.sources.watched import WatchedSource
from judge.stress.summary.failure import (
    failure_of,
    plain_outcome,
    verdict_of,
    with_cause,
    without_input,
)
from judge.stress.summary.growth import describe_growth
from judge.stress.summary.outcome import Failure
from judge.stress.summary.reach import describe_input
from judge.stress.tester import Tester

EXAMPLES_FOR_STATEMENT = 5  # Of a generator's inputs, where no stored one can check the reading.
GENERATOR_SHARE = 0.5  # Of the search, where drawn inputs follow.
# Each try of an input that breaks a limit takes that limit, and such an input must stay large.
BROKEN_LIMIT_SECONDS = 3


def _first_inputs(pool: Pool, generator: CaseSource | None) -> Iterator[bytes]:
    if not generator:
        return
    with closing(examples_from(pool, generator, range(EXAMPLES_FOR_STATEMENT))) as made:
        for each in made:
            if each.fault:
                return
            yield each.input


def _shape_to_draw_from(tester: Tester) -> Shape | None:
    """A generator is followed by drawn inputs only where their bounds are no guess."""
    legality = tester.legality
    if legality.has_generator:
        return legality.firm_shape if tester.can_judge_new_inputs else None
    if shape := legality.own_shape:
        return shape
    problem = legality.problem
    why = "no shape fits its inputs" if problem.cases else "no case to infer a shape from"
    fix = f"give --generator FILE, or write its shape in {problem.shape_file}"
    raise InputError(f"{problem.id} has no generator, and {why}; {fix}")


class StressRun:
    def __init__(self, pool: Pool, request: Request, plan: Plan, seed: int) -> None:
        self.request = request
        self.plan = plan
        self.seed = seed
        self.interrupted = False
        self.is_last_failure = False
        self.stages: Stages | None = None
        self.generator = own_generator(pool, plan.problem, request.scripts, seed, warm=plan.warm)
        tester = self._build_tester(pool)
        self.shape = _shape_to_draw_from(tester)
        self.watched = WatchedSource(self.generator) if self.generator else None
        budget = request.budget
        clock = Clock(budget.search_seconds, budget.grace_seconds(tester.time_limit))
        self.search = Search(tester, budget, clock, request.progress)
        doubts_checker = bool(request.settings.checker)
        self.stored = StoredCases(
            plan.problem, clock, request.progress, doubts_checker=doubts_checker
        )

    def _build_tester(self, pool: Pool) -> Tester:
        generated = partial(_first_inputs, pool, self.generator)
        reading = reading_of(self.plan.problem, self.request.statement, spare_examples=generated)
        has_answers = bool(self.generator and self.generator.gives_answers)
        named = reference_of(self.request.scripts)
        self.reference = choose_reference(pool, self.plan, named)
        return build_tester(
            pool,
            self.plan,
            self.reference,
            self.request.statement,
            reading,
            has_generator=bool(self.generator),
            trusts_generator=has_answers and not (named and self.reference),
        )

    def find_failure(self) -> Failure | None:
        if not self.search.tester.checks_output:
            is_own = self.plan.problem.programs.accepted
            why = "a program cannot check itself" if is_own else "there is no reference"
            note(f"{why}, so answers are not checked")
        try:
            found = self._run_stages() or self.search.leftover()
        except KeyboardInterrupt:
            self.interrupted = True
            found = self.search.doubtful
        if found:
            return self._failure_of(found)
        if not self.interrupted and (why := self._why_too_few()):
            return without_input(Verdict.JE, why)
        return None

    def _run_stages(self) -> Confirmed | None:
        search = self.search
        if fault := self._fault_of_reference():
            return search.settle(fault, search.tester)
        if found := self._run_last_failures():
            return found
        suspect = self.stored.first_failure(search.tester)
        if suspect and (found := search.settle(suspect, search.tester)):
            return found
        if self.watched and (found := self._run_generator(self.watched)):
            return found
        if not self.shape:
            return None
        statement = self.request.statement.text if self.request.statement else ""
        sources = filter(None, [self.plan.source, reference_of(self.request.scripts)])
        constants = constants_in(statement, sources)
        self.stages = Stages(search, self.plan, self.shape, self.seed, constants)
        return self.stages.run()

    def _run_last_failures(self) -> Confirmed | None:
        search = self.search
        for suspect in repeated_failures(search.tester, self.request.tried_first):
            if found := search.settle(suspect, search.tester):
                self.is_last_failure = True
                return found
        return None

    def _run_generator(self, generator: WatchedSource) -> Confirmed | None:
        """One that repeats itself is followed by inputs of its shape, even if that is a guess."""
        search = self.search
        if found := search.run("the generator", [generator], search.allowance(GENERATOR_SHARE)):
            return found
        if not self.shape and generator.repeats_itself and search.tester.can_judge_new_inputs:
            self.shape = search.tester.legality.shape(generator.examples)
        if self.shape:
            return None
        return search.run("the generator", [generator], search.allowance())

    def _fault_of_reference(self) -> Trial | None:
        tested = self.stored.test_reference(self.search.tester)
        while tested.fault and self._learn_from(tested.fault):
            tested = self.stored.test_reference(self.search.tester)
        terms = self.search.tester.terms
        if not tested.fault and self.stored.other_answers and terms and terms.has_many_answers:
            name = min(self.stored.other_answers)
            note(f"the reference gives another answer to {name}, and differs only where it may")
        if tested.has_passed or self._move_reference_to_chosen_python():
            return None
        if not tested.fault:
            note("the stored cases are too much for the reference, so it is trusted untested")
        return tested.fault

    def _learn_from(self, fault: Trial) -> bool:
        """A reference that differs from a stored answer may show that several are right."""
        case = fault.candidate.stored
        if not case or case.name not in self.stored.other_answers:
            return False
        texts = data.read(case.input), data.read(case.answer or b"")
        tester = with_evidence(self.search.tester, *texts, self.stored.other_answers[case.name])
        self.search.tester = tester or self.search.tester
        return bool(tester)

    def _move_reference_to_chosen_python(self) -> bool:
        """It usually runs under the judge's own, but may have been written for that of --python."""
        python = self.plan.python
        if not python or not self.reference:
            return False
        if not runs_under_another_python(self.reference, self.plan):
            return False
        with suppress(JudgeError):
            tester = with_reference_under(python, self.reference, self.search.tester)
            if self.stored.test_reference(tester).has_passed:
                note(f"the reference passes only under {python.label}, so it runs there")
                self.search.tester = tester
                return True
        return False

    def _why_too_few(self) -> str:
        if self.watched and self.watched.has_hardly_any and not self.shape:
            return f"the generator {self.watched.name} made too few different inputs to tell"
        return self.search.tally.why_too_few(self.request.budget.max_cases)

    def _failure_of(self, found: Confirmed) -> Failure:
        candidate = found.trial.candidate
        has_no_input = candidate.fault and not candidate.input
        failure = verdict_of(found.trial) if has_no_input else self._shrunk(found)
        if found.tester.is_sanitized:
            failure = replace(failure, undefined=plain_outcome(failure, self.search.tester))
        return replace(
            failure,
            flaky=found.is_flaky,
            stored_case=candidate.stored.name if candidate.stored else "",
            is_last=self.is_last_failure,
            family=candidate.family.name if candidate.family else "",
            found_in=describe_input(candidate) if candidate.family else "",
            growth=self._growth(found),
        )

    def _shrink_seconds(self, found: Confirmed) -> float:
        trial = found.trial
        if trial.is_fault or found.is_flaky or self.interrupted:
            return 0
        seconds = self.request.budget.shrink_seconds
        is_large_draw = trial.candidate.is_drawn and trial.candidate.is_large
        if is_large_draw and trial.result.verdict == Verdict.TLE:
            return min(seconds, BROKEN_LIMIT_SECONDS)
        return seconds

    def _shrunk(self, found: Confirmed) -> Failure:
        trial = found.trial
        if trial.candidate.provenance is Provenance.GENERATOR:
            found.tester.legality.note_disagreement(trial.candidate)
        seconds = self._shrink_seconds(found)
        session = ShrinkSession(found.tester, trial, seconds, self.request.progress)
        session.run(self.generator, self.watched.examples if self.watched else ())
        self.interrupted = self.interrupted or session.interrupted
        save_in = self.plan.problem.regression if self.request.save else None
        failure = failure_of(session, save_in, is_legal_only=bool(self.generator))
        return failure if self.interrupted else with_cause(failure, self.plan, found.tester)

    def _growth(self, found: Confirmed) -> str:
        is_slow = found.trial.result.verdict == Verdict.TLE and found.trial.candidate.family
        if not is_slow or self.interrupted or not self.request.budget.shrink_seconds:
            return ""
        return describe_growth(found.tester, found.trial.candidate)
