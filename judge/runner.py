"""Build programs, turn them and their cases into jobs, and yield the runs as they finish."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from judge import verdict
from judge.errors import InputError, JudgeError, describe
from judge.execution.pool import Pool, Worker
from judge.job import Job, Rules, judge_job
from judge.languages.build import CompileError, Program, build, build_helper, identify, tool_for
from judge.languages.tools import Tool
from judge.model import Problem, Result, Run, Source, Verdict

Progress = Callable[[str, int, int], None]  # What is being done, how many so far, of how many.
Dispatch = Callable[[Iterable[Job]], Iterator[Result]]  # Judges jobs; results are in their order.


@dataclass(frozen=True)
class Plan:
    """One run that is asked for."""

    problem: Problem
    source: Source
    python: Tool | None = None
    warm: bool = False
    transcript: bool = False


def plans_for(problem: Problem, sources: Iterable[Source], pythons: Sequence[Tool]) -> list[Plan]:
    """A plan for each source, and for a Python source one for each interpreter."""
    each: Sequence[Tool | None] = pythons
    return [
        Plan(problem, source, python)
        for source in sources
        for python in (each if identify(source).is_python else [None])
    ]


def hidden_by(problem: Problem) -> tuple[str, ...]:
    return tuple(map(str, (problem.root, *problem.private)))


def rules_for(worker: Worker, problem: Problem) -> Rules:
    if problem.interactive and not problem.checkers:
        where = "give --interactor FILE, or set `interactor` in its problem.toml"
        raise InputError(f"{problem.id} is interactive and has no interactor: {where}")
    role = "interactor" if problem.interactive else "checker"
    return Rules(
        problem.limits,
        problem.comparison,
        tuple(build_helper(worker, checker, role) for checker in problem.checkers),
        problem.checker_seconds,
        problem.interactive,
        problem.input_file,
        problem.output_file,
        hidden_by(problem),
    )


def build_solution(worker: Worker, plan: Plan) -> Program:
    source = replace(plan.source, include=plan.problem.include)
    return build(worker, source, plan.python, hidden_by(plan.problem))


def _prepare(worker: Worker, plan: Plan) -> tuple[Run, Program | None]:
    """A run without cases yet; without a program, it is final."""
    language, problem = identify(plan.source), plan.problem
    run = Run(problem.id, plan.source.name, language.name, Verdict.JE, (), problem.limits)
    try:
        tool = tool_for(language, plan.python)
        run = replace(run, runtime=tool.label, executable=tool.executable * language.is_python)
        return run, build_solution(worker, plan)
    except CompileError as error:
        return replace(run, verdict=Verdict.CE, message=str(error)), None
    except (JudgeError, OSError) as error:
        return replace(run, message=describe(error)), None


def run_all(
    pool: Pool,
    plans: Sequence[Plan],
    progress: Progress = lambda *_: None,
    dispatch: Dispatch | None = None,
) -> Iterator[Run]:
    """The runs, in the order of their plans."""
    rules: dict[int, Rules | str] = {}
    for problem in {id(plan.problem): plan.problem for plan in plans}.values():
        try:
            rules[id(problem)] = pool.call(rules_for, problem)
        except (JudgeError, OSError) as error:
            rules[id(problem)] = describe(error)
    work: list[tuple[Run, list[Job]]] = []
    progress("building", 0, len(plans))
    for plan, (run, program) in zip(plans, pool.map(_prepare, plans), strict=True):
        own = rules[id(plan.problem)]
        if isinstance(own, str):
            work.append((replace(run, verdict=Verdict.JE, message=own), []))
        else:
            own = replace(own, warm=plan.warm, transcript=plan.transcript)
            work.append(
                (run, [Job(program, own, c) for c in plan.problem.cases] if program else [])
            )
        progress("building", len(work), len(plans))
    jobs = [job for _, some in work for job in some]
    results = enumerate(dispatch(jobs) if dispatch else pool.map(judge_job, jobs), 1)
    for run, some in work:
        cases = []
        for done, result in islice(results, len(some)):
            cases.append(result)
            progress("judging", done, len(jobs))
        yield replace(run, verdict=verdict.of_run(cases), cases=tuple(cases)) if some else run
