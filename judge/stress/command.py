"""From a problem, a program and the user's scripts to the outcome of `stress` or `shrink`."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge.core.errors import InputError, JudgeError
from judge.core.model import Comparison, Result, Verdict
from judge.core.notes import Progress, no_progress, note
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool
from judge.judging.diagnosis.findings import can_diagnose, finding_for
from judge.judging.plan import Plan
from judge.judging.planning import plan_for
from judge.judging.preparation import apply_settings
from judge.judging.settings import Settings, helper
from judge.languages import pythons
from judge.languages.compiler import CompileError
from judge.problems import loading
from judge.problems.reading_of import reading_of
from judge.problems.shape_of import best_shape, inferred_shape, saved_shape
from judge.problems.statement_of import Statement
from judge.shapes.guesses import rests_on_statement, unstated_names
from judge.shapes.model import Shape
from judge.shapes.shape_printer import marked_text
from judge.stress.candidate import Candidate
from judge.stress.outcome import Failure, Stress
from judge.stress.output_advice import Advice, advice_for, explanations
from judge.stress.save_failure import save_failure
from judge.stress.scripts import Scripts
from judge.stress.search.budget import Budget
from judge.stress.search.confirm import Confirmed, confirm
from judge.stress.search.reach import describe_input
from judge.stress.search.search import Search
from judge.stress.search.stages import Stages
from judge.stress.search.stored_cases import StoredCases
from judge.stress.setup import LARGE_BYTES, StressSetup
from judge.stress.shrink.session import ShrinkSession
from judge.stress.shrink.shrink_input import shrink_input
from judge.stress.sources.constants import constants_in
from judge.stress.sources.examples import examples_from
from judge.stress.sources.own import own_generator
from judge.stress.sources.source import CaseSource
from judge.stress.sources.watched import WatchedSource

if TYPE_CHECKING:
    from judge.shapes.statement.reading import Reading

RANDOM_SEEDS = 10**6  # Few enough digits to type again.
EXAMPLES_FOR_NAMES = 20  # Of a generator's inputs, enough to tell their counts from their values.
EXAMPLES_FOR_STATEMENT = 5  # Of a generator's inputs, where no stored one can check the reading.
GENERATOR_SHARE = 0.5  # Of the search, where drawn inputs follow.
# Each try of an input that breaks a limit takes that limit, and such an input must stay large.
BROKEN_LIMIT_SECONDS = 3
KNOWN_FAILURE_SECONDS = 5  # For shrinking that the user did not ask for.


@dataclass(frozen=True)
class Request:
    problem: Problem
    source: Source
    settings: Settings
    scripts: Scripts
    budget: Budget
    save: bool = False
    progress: Progress = no_progress
    statement: Statement | None = None


def problem_for(name: str | Path | None, source: Source, *, raw: bool) -> Problem:
    """With no name: the problem that is found for the source, or else one without cases."""
    if name is not None:
        return loading.load(name, raw=raw)
    shape = source.path.with_suffix(".shape.txt")
    bare = Problem(source.path.stem, Path.cwd(), shape=shape, regression=Path.cwd() / "regression")
    try:
        return loading.find_for(source.path, raw=raw) or bare
    except InputError as error:
        note(f"no problem's limits or cases are used: {error}")
        return bare


def _plan(pool: Pool, request: Request) -> Plan:
    problem = request.problem
    settings = request.settings
    settings.check_build_options([request.source])
    if request.scripts.validator:
        programs = replace(problem.programs, validators=(helper(request.scripts.validator),))
        problem = replace(problem, programs=programs)
    problem = apply_settings(pool, problem, settings)
    for remark in problem.notes:
        note(remark)
    if request.save and not problem.regression:
        raise InputError(f"--save cannot add a case to the archive {problem.id}; unpack it first")
    plan = plan_for(problem, (), request.source, settings)
    return replace(plan, python=pythons.only(settings.python))


def _seed(request: Request) -> int:
    if request.settings.seed is not None:
        return request.settings.seed
    if request.scripts.generator:
        return 1  # Scripts count their seeds from 1 by custom, and some take it for a size.
    return random.randrange(RANDOM_SEEDS)


def _reference(scripts: Scripts) -> Source | None:
    return helper(scripts.reference) if scripts.reference else None


def _first_inputs(pool: Pool, generator: CaseSource | None) -> Iterator[bytes]:
    if not generator:
        return
    with closing(examples_from(pool, generator, range(EXAMPLES_FOR_STATEMENT))) as made:
        for each in made:
            if each.fault:
                return
            yield each.input


def _advise(setup: StressSetup) -> list[Advice]:
    """Notes where the comparison in use is not the one that the statement asks for."""
    judged_by = setup.job.rules.judged_by
    if not setup.reading or not isinstance(judged_by, Comparison):
        return []
    advice = list(advice_for(setup.reading.output, setup.job.case.comparison or judged_by))
    for each in advice:
        note(each.text)
    return advice


def _with_statement(outcome: Stress, setup: StressSetup, advice: list[Advice]) -> Stress:
    failure = outcome.failure
    if failure:
        failure = replace(failure, explanations=explanations(advice, failure))
    unread = setup.reading.unread if setup.reading else ()
    return replace(outcome, failure=failure, unread=unread, has_validator=setup.validator.exists)


def _with_shape(outcome: Stress, shape: Shape | None) -> Stress:
    """`shape` is the one that was drawn from."""
    if not shape or not shape.is_inferred:
        return outcome
    return replace(
        outcome,
        shape=marked_text(shape),
        is_shape_read=shape.unread is not None,
        guessed=unstated_names(shape),
    )


def _shape_to_draw_from(problem: Problem, reading: "Reading | None") -> Shape:
    if shape := best_shape(problem, reading):
        return shape
    why = "no shape fits its inputs" if problem.cases else "no case to infer a shape from"
    fix = f"give --generator FILE, or write its shape in {problem.shape_file}"
    raise InputError(f"{problem.id} has no generator, and {why}; {fix}")


def _shape_beside_generator(setup: StressSetup) -> Shape | None:
    """A generator is followed by drawn inputs only where their bounds are no guess."""
    if not setup.can_answer:
        return None
    if shape := saved_shape(setup.problem):
        return shape
    shape = setup.reading.shape if setup.reading else None
    return shape if shape and rests_on_statement(shape) else None


def _without_input(verdict: Verdict, message: str) -> Failure:
    return Failure(verdict=verdict, result=Result("stress", verdict, message=message))


def _unbuilt(error: Exception, seed: int, started: float) -> Stress:
    verdict = Verdict.CE if isinstance(error, CompileError) else Verdict.JE
    return Stress(seed, 0, time.monotonic() - started, _without_input(verdict, str(error)))


def _with_finding(failure: Failure, plan: Plan, setup: StressSetup) -> Failure:
    """A crash of C or C++ is run again with sanitizers, which name its line."""
    best = failure.smallest
    if not best or not best.result.signal or not can_diagnose(plan.source):
        return failure
    case = setup.job_for(Candidate(best.input, best.answer)).case
    result = replace(best.result, finding=finding_for(setup.pool, plan, case))
    if failure.result is best.result:
        failure = replace(failure, result=result)
    return replace(failure, smallest=replace(best, result=result))


def _failure(
    request: Request, plan: Plan, session: ShrinkSession, *, has_generator: bool, flaky: bool
) -> Failure:
    """With a generator, only what is known to be legal is the failure's own input."""
    if has_generator:
        main = session.legal
        guess = session.guess
    else:
        main = session.guess or session.legal
        guess = None
    save_in = plan.problem.regression if request.save else None
    original_bytes = len(session.found.candidate.input)
    failure = save_failure(main, guess, save_in, original_bytes=original_bytes, flaky=flaky)
    return failure if session.interrupted else _with_finding(failure, plan, session.setup)


class _StressRun:
    """Building the programs, the stages of the search, and shrinking what they find."""

    def __init__(self, pool: Pool, request: Request, plan: Plan, seed: int) -> None:
        self.request = request
        self.plan = plan
        self.interrupted = False
        reference = _reference(request.scripts)
        self.generator = own_generator(pool, plan.problem, request.scripts, seed, warm=plan.warm)
        generated = partial(_first_inputs, pool, self.generator)
        reading = reading_of(plan.problem, request.statement, spare_examples=generated)
        self.watched: WatchedSource | None = None
        self.shape: Shape | None  # To draw from.
        self.seed = seed
        if self.generator:
            gives_answers = self.generator.gives_answers
            self.setup = StressSetup(
                pool, plan, reference, generator_answers=gives_answers, reading=reading
            )
            self.watched = WatchedSource(self.generator, self.setup, seed)
            self.shape = _shape_beside_generator(self.setup)
        else:
            self.shape = _shape_to_draw_from(plan.problem, reading)
            self.setup = StressSetup(
                pool, plan, reference, generator_answers=False, reading=reading
            )
        self.search = Search(self.setup, request.budget, request.progress)
        doubts_checker = bool(request.settings.checker)
        self.stored = StoredCases(
            self.setup, self.search.clock, request.progress, doubts_checker=doubts_checker
        )

    def find_failure(self) -> Failure | None:
        if self.setup.is_unchecked:
            note("there is no reference, so only crashes and broken limits can be found")
        try:
            found = self._run_stages()
        except KeyboardInterrupt:
            self.interrupted = True
            return None
        if not found:
            why = self._why_too_few()
            return _without_input(Verdict.JE, why) if why else None
        candidate = found.trial.candidate
        if candidate.fault and not candidate.input:
            failure = Failure(verdict=Verdict.JE, result=found.trial.result)
        else:
            failure = self._shrink(found)
        return replace(
            failure,
            stored_case=candidate.stored.name if candidate.stored else "",
            family=candidate.family,
            found_in=describe_input(candidate) if candidate.family else "",
            undefined=self._plain_outcome(failure),
        )

    def _plain_outcome(self, failure: Failure) -> str:
        """If only sanitizers showed the failure: what the usual build does on that input."""
        if not self.setup.plain_job or not failure.smallest:
            return ""
        self.setup.use_plain()
        best = failure.smallest
        verdict = self.setup.cold_trial(Candidate(best.input, best.answer)).result.verdict
        if verdict != Verdict.AC:
            return f"without sanitizers this input gets {verdict}"
        if best.answer is None:
            return "without sanitizers it runs to its end; its output was not compared"
        return "without sanitizers its output happened to be right here"

    def describe_slowest(self) -> str:
        trial = self.search.tally.slowest
        if not trial or not trial.candidate.is_drawn:
            return ""
        used = f"{trial.result.cpu_seconds:.2f} s and {trial.result.memory_mib:.0f} MiB"
        return f"{used}, on {describe_input(trial.candidate)}"

    def describe_reach(self) -> str:
        tally = self.search.tally
        problem = self.plan.problem
        if not tally.usable:
            return ""
        shape = tally.shape or self.setup.validator.shape
        if not shape and not self.interrupted:
            step = len(tally.reach.first) // EXAMPLES_FOR_NAMES + 1
            shape = inferred_shape(replace(problem, cases=()), tally.reach.first[::step])
        return tally.reach.describe(shape)

    def _run_stages(self) -> Confirmed | None:
        suspect = self.stored.first_failure()
        if suspect and (found := self.search.confirm(suspect)):
            return found
        share = GENERATOR_SHARE if self.shape else 1
        if self.watched and (found := self.search.run(self.watched, share)):
            return found
        if not self.shape:
            return None
        statement = self.request.statement.text if self.request.statement else ""
        sources = filter(None, [self.plan.source, _reference(self.request.scripts)])
        constants = constants_in(statement, sources)
        return Stages(self.search, self.plan, self.shape, self.seed, constants).run()

    def _why_too_few(self) -> str:
        if why := self.search.tally.why_too_few(self.request.budget.most_cases):
            return why
        return self.watched.why_too_few() if self.watched else ""

    def _shrink(self, found: Confirmed) -> Failure:
        request = self.request
        is_steady = found.trial.result.verdict != Verdict.JE and not found.is_flaky
        seconds = request.budget.shrink_seconds if is_steady else 0
        is_large = len(found.trial.candidate.input) > LARGE_BYTES
        if (
            found.trial.result.verdict == Verdict.TLE
            and found.trial.candidate.is_drawn
            and is_large
        ):
            seconds = min(seconds, BROKEN_LIMIT_SECONDS)
        session = ShrinkSession(self.setup, found.trial, seconds, request.progress)
        session.run(self.generator, self.watched.examples if self.watched else ())
        self.interrupted = session.interrupted
        has_generator = bool(self.generator)
        return _failure(
            request, self.plan, session, has_generator=has_generator, flaky=found.is_flaky
        )


def stress(pool: Pool, request: Request) -> Stress:
    started = time.monotonic()
    plan = _plan(pool, request)
    seed = _seed(request)
    try:
        run = _StressRun(pool, request, plan, seed)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, seed, started)
    advice = _advise(run.setup)
    failure = run.find_failure()
    tally = run.search.tally
    if tally.dropped > tally.usable and not failure:
        note(f"{tally.dropped} inputs could not be used; the last: {tally.why_dropped}")
    outcome = Stress(
        seed,
        tally.tried,
        time.monotonic() - started,
        failure,
        run.setup.job.program.tool.label,
        interrupted=run.interrupted,
        drawn=tally.drawn,
        checked=not run.setup.is_unchecked,
        compared=tally.compared,
        dropped=tally.dropped,
        reach="" if failure else run.describe_reach(),
        slowest="" if failure else run.describe_slowest(),
        stored_passed=run.stored.passed,
        stored_left_out=0 if failure and failure.stored_case else run.stored.left_out,
    )
    return _with_statement(_with_shape(outcome, tally.shape), run.setup, advice)


def shrink(pool: Pool, request: Request, given: Candidate) -> Stress:
    started = time.monotonic()
    plan = _plan(pool, request)
    reference = _reference(request.scripts)
    try:
        generator = own_generator(pool, plan.problem, request.scripts, 1, warm=plan.warm)
        reading = reading_of(plan.problem, request.statement, spare_examples=lambda: [given.input])
        setup = StressSetup(pool, plan, reference, generator_answers=False, reading=reading)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, 0, started)
    advice = _advise(setup)
    session = shrink_input(setup, given, generator, request.budget.shrink_seconds, request.progress)
    failure = None
    if session:
        failure = _failure(request, plan, session, has_generator=False, flaky=False)
    checked = given.answer is not None or not setup.is_unchecked
    outcome = Stress(
        seed=0,
        tried=1,
        seconds=time.monotonic() - started,
        failure=failure,
        runtime=setup.job.program.tool.label,
        interrupted=bool(session and session.interrupted),
        checked=checked,
        compared=1 if checked else 0,
    )
    return _with_statement(outcome, setup, advice)


def shrink_case(
    pool: Pool, plan: Plan, given: bytes, answer: bytes, progress: Progress
) -> Failure | None:
    """A known failure made smaller, if that can be done and the result is known to be legal."""
    try:
        generator = own_generator(pool, plan.problem, Scripts(), 0)
        setup = StressSetup(pool, plan, None, generator_answers=bool(generator))
    except (InputError, JudgeError):
        return None
    first = setup.cold_trial(Candidate(given, answer))
    confirmed = confirm(setup, first, was_cold=True) if first.is_failure else None
    if not confirmed or confirmed.is_flaky:
        return None
    session = ShrinkSession(setup, first, KNOWN_FAILURE_SECONDS, progress)
    session.run(generator)
    if session.interrupted:
        raise KeyboardInterrupt
    if not session.legal or session.legal.trial.candidate.input == given:
        return None
    return save_failure(session.legal, None, None, original_bytes=len(given), flaky=False)
