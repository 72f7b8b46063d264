"""From a problem, a program and the user's scripts to the outcome of `stress` or `shrink`."""

import random
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Verdict, helper_limits
from judge.core.notes import Progress, no_progress, note
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool
from judge.judging.diagnosis.findings import can_diagnose, finding_for
from judge.judging.plan import Plan
from judge.judging.planning import plan_for
from judge.judging.preparation import apply_settings
from judge.judging.settings import Settings, helper
from judge.languages import pythons
from judge.languages.build import build_helper
from judge.languages.compiler import CompileError
from judge.languages.invoke import Invocation
from judge.problems import loading
from judge.problems.generation import module_of
from judge.problems.shape_of import inferred_shape, saved_shape
from judge.stress.candidate import Candidate
from judge.stress.generators import CaseSource, ModuleGenerator, ScriptGenerator, ShapeGenerator
from judge.stress.outcome import Failure, Stress
from judge.stress.save_failure import kept
from judge.stress.scripts import Scripts
from judge.stress.search.search import Budget, Search, confirm
from judge.stress.setup import StressSetup
from judge.stress.shrink import shrink_input
from judge.stress.shrink.session import Shrinkage


@dataclass(frozen=True)
class Request:
    problem: Problem
    source: Source
    settings: Settings
    scripts: Scripts
    budget: Budget
    save: bool = False
    progress: Progress = no_progress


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
    problem, settings, scripts = request.problem, request.settings, request.scripts
    settings.check_build_options([request.source])
    if scripts.validator:
        programs = replace(problem.programs, validators=(helper(scripts.validator),))
        problem = replace(problem, programs=programs)
    problem = apply_settings(pool, problem, settings)
    for remark in problem.notes:
        note(remark)
    if request.save and not problem.regression:
        raise InputError(f"--save cannot add a case to the archive {problem.id}; unpack it first")
    plan = plan_for(problem, (), request.source, settings)
    return replace(plan, python=pythons.only(settings.python))


def own_generator(
    pool: Pool, problem: Problem, scripts: Scripts, seed: int, *, warm: bool = True
) -> ScriptGenerator | ModuleGenerator | None:
    if scripts.generator:
        file, args = scripts.generator_command()
        program = pool.call(partial(build_helper, role="generator"), helper(file))
        return ScriptGenerator(pool, Invocation(program, helper_limits(), warm=warm), args, seed)
    module = module_of(pool, problem)
    return ModuleGenerator(module, seed) if module and module.has("generate") else None


def _shape_generator(problem: Problem, seed: int) -> ShapeGenerator:
    if shape := saved_shape(problem) or inferred_shape(problem):
        return ShapeGenerator(shape, seed, largest=False)
    why = "no shape fits its inputs" if problem.cases else "no case to infer a shape from"
    fix = f"give --generator FILE, or write its shape in {problem.shape_file}"
    raise InputError(f"{problem.id} has no generator, and {why}; {fix}")


def _unbuilt(error: Exception, seed: int, started: float) -> Stress:
    verdict = Verdict.CE if isinstance(error, CompileError) else Verdict.JE
    failure = Failure(verdict=verdict, result=Result("stress", verdict, message=str(error)))
    return Stress(seed, 0, time.monotonic() - started, failure)


def _failure(
    request: Request, plan: Plan, work: Shrinkage, *, has_generator: bool, flaky: bool
) -> Failure:
    """With a generator, only what is known to be legal is the failure's own input."""
    main, guess = (work.legal, work.guess) if has_generator else (work.guess or work.legal, None)
    save_in = plan.problem.regression if request.save else None
    failure = kept(main, guess, save_in, original=len(work.found.candidate.input), flaky=flaky)
    best = failure.smallest
    if best and best.result.signal and can_diagnose(request.source) and not work.interrupted:
        case = work.setup.job_for(Candidate(best.input, best.answer)).case
        result = replace(best.result, finding=finding_for(work.setup.pool, plan, case))
        own = result if failure.result is best.result else failure.result
        failure = replace(failure, result=own, smallest=replace(best, result=result))
    return failure


def _reference(scripts: Scripts) -> Source | None:
    return helper(scripts.reference) if scripts.reference else None


def stress(pool: Pool, request: Request) -> Stress:
    started, plan, seed = time.monotonic(), _plan(pool, request), request.settings.seed
    if seed is None:  # Scripts count their seeds from 1 by custom, and some take it for a size.
        seed = 1 if request.scripts.generator else random.randrange(10**6)
    reference = _reference(request.scripts)
    try:
        own = own_generator(pool, plan.problem, request.scripts, seed, warm=plan.warm)
        generator: CaseSource = own or _shape_generator(plan.problem, seed)
        answers = isinstance(own, ModuleGenerator)
        setup = StressSetup(pool, plan, reference, generator_answers=answers)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, seed, started)
    if isinstance(generator, ShapeGenerator):
        generator.largest = setup.is_unchecked
    if setup.is_unchecked:
        note("there is no reference, so only crashes and broken limits can be found")
    search = Search(setup, generator, request.budget, request.progress)
    failure, interrupted = None, False
    try:
        found = search.run()
    except KeyboardInterrupt:
        found, interrupted = None, True
    shape = search.drawer.shape if search.drawer else None
    if found and found.candidate.fault and not found.candidate.input:
        failure = Failure(verdict=found.result.verdict, result=found.result)
    elif found:
        is_steady = found.result.verdict != Verdict.JE and not search.flaky
        seconds = request.budget.shrink_seconds if is_steady else 0
        work = Shrinkage(setup, found, seconds, request.progress)
        work.run(own, search.examples, shape)
        failure = _failure(request, plan, work, has_generator=bool(own), flaky=search.flaky)
        interrupted = work.interrupted
    if search.dropped * 2 > search.drawn and not failure:
        note(f"{search.dropped} drawn inputs could not be used; the last: {search.why_dropped}")
    return Stress(
        seed,
        search.tried,
        time.monotonic() - started,
        failure,
        setup.job.program.tool.label,
        interrupted=interrupted,
        drawn=search.drawn,
        shape=shape.text if shape and shape.is_inferred else "",
        checked=not setup.is_unchecked,
    )


def shrink(pool: Pool, request: Request, given: Candidate) -> Stress:
    started, plan, reference = time.monotonic(), _plan(pool, request), _reference(request.scripts)
    try:
        generator = own_generator(pool, plan.problem, request.scripts, 1, warm=plan.warm)
        setup = StressSetup(pool, plan, reference, generator_answers=False)
    except (CompileError, JudgeError) as error:
        return _unbuilt(error, 0, started)
    failure, interrupted = None, False
    if work := shrink_input.shrunk(
        setup, given, generator, request.budget.shrink_seconds, request.progress
    ):
        failure = _failure(request, plan, work, has_generator=False, flaky=False)
        interrupted = work.interrupted
    runtime, seconds = setup.job.program.tool.label, time.monotonic() - started
    checked = given.answer is not None or not setup.is_unchecked
    return Stress(0, 1, seconds, failure, runtime, interrupted=interrupted, checked=checked)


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
    if first.result.verdict == Verdict.AC or confirm(setup, first, was_cold=True)[1]:
        return None
    work = Shrinkage(setup, first, 5, progress)
    work.run(generator, (), None)
    if work.interrupted:
        raise KeyboardInterrupt
    if not work.legal or work.legal.trial.candidate.input == given:
        return None
    return kept(work.legal, None, None, original=len(given), flaky=False)
