"""What a user may choose for a run, and the problem as it is after those choices."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from judge import compare, fields
from judge.errors import InputError, JudgeError
from judge.execution.pool import Pool
from judge.languages.build import identify
from judge.model import Case, Problem, Source, Style

MOST_RANDOM = 100_000
MOST_JOBS = 1024


@dataclass(frozen=True)
class Settings:
    """Each field is the command-line option of that name."""

    python: str | None = None
    language: str | None = None
    random: int | None = None
    seed: int | None = None
    case: tuple[str, ...] = ()
    jobs: int | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    compare: str | None = None
    checker: str | Path | None = None
    interactor: str | Path | None = None
    checker_style: Style = "auto"
    raw: bool = False
    sandbox: str = "auto"
    warm: bool = False
    transcript: bool = False

    def __post_init__(self) -> None:
        for name in "time_limit", "memory_limit", "output_limit":
            if (value := getattr(self, name)) is not None and not fields.is_positive(value):
                bounds = f"a number above 0 and at most {fields.LARGEST}"
                raise InputError(f"--{name.replace('_', '-')} must be {bounds}, not {value}")
        for name, low, high in ("random", 0, MOST_RANDOM), ("jobs", 1, MOST_JOBS):
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise InputError(f"--{name} must be from {low} to {high}, not {value}")
        if self.sandbox not in ("auto", "require", "off"):
            raise InputError(f"--sandbox must be auto, require or off, not {self.sandbox}")
        if sum(map(bool, (self.compare, self.checker, self.interactor))) > 1:
            raise InputError("give only one of --compare, --checker and --interactor")

    def source(self, path: str | Path) -> Source:
        source = Source(Path(path), str(path), self.language)
        identify(source)
        return source


def helper(path: str | Path, style: Style = "auto") -> Source:
    source = Source(Path(path), str(path), helper=True, style=style)
    identify(source)
    return source


def adjusted(pool: Pool, problem: Problem, settings: Settings) -> Problem:
    """`problem` with the chosen comparison and limits, and a time limit if it had none."""
    if settings.compare:
        cases = tuple(replace(case, comparison=None) for case in problem.cases)
        how = compare.parse(settings.compare)
        problem = replace(problem, comparison=how, checkers=(), cases=cases)
    if path := settings.checker or settings.interactor:
        checkers = (helper(path, settings.checker_style),)
        problem = replace(problem, checkers=checkers, interactive=bool(settings.interactor))
    seconds = settings.time_limit or problem.limits.cpu_seconds
    if problem.timing and problem.cases and not settings.time_limit:
        from judge.timing import derive_time_limit

        seconds = derive_time_limit(pool, problem, problem.timing)
    limits = replace(
        problem.limits,
        cpu_seconds=seconds,
        memory_mib=settings.memory_limit or problem.limits.memory_mib,
        output_mib=settings.output_limit or problem.limits.output_mib,
    )
    return replace(problem, limits=limits, timing=None)


def _wanted(name: str, globs: tuple[str, ...]) -> bool:
    forms = name, name.rpartition("/")[2]
    return not globs or any(
        (name + "/").startswith(glob.rstrip("/") + "/") or fnmatchcase(form, glob)
        for glob in globs
        for form in forms
    )


def with_cases(problem: Problem, settings: Settings) -> Problem:
    """`problem` with its generated cases added, and only the chosen cases kept."""
    cases = [case for case in problem.cases if _wanted(case.name, settings.case)]
    count = problem.random_cases if settings.random is None else settings.random
    if count:
        from judge.generation import case_name, generator_of

        seed = settings.seed or 0
        indexes = [i for i in range(count) if _wanted(case_name(seed, i), settings.case)]
        try:
            generator = generator_of(problem)
            for index in indexes:
                cases.append(generator.case(seed, index))
                if cases[-1].fault:
                    break
        except JudgeError as error:
            cases += [Case(case_name(seed, i), b"", None, str(error)) for i in indexes[:1]]
        except InputError:
            if settings.random:
                raise
    return replace(problem, cases=tuple(cases))


def prepared(pool: Pool, problem: Problem, settings: Settings) -> Problem:
    """The problem as `judge test` runs it."""
    for note in problem.notes:
        pool.notify(note)
    ready = with_cases(adjusted(pool, problem, settings), settings)
    if not ready.cases and settings.case:
        names = ", ".join(case.name for case in problem.cases[:3])
        raise InputError(
            f"no case of {problem.id} matches {', '.join(settings.case)}; it has {names}…"
        )
    if not ready.cases:
        raise InputError(f"{problem.id} has no cases: put NAME.in and NAME.ans in {problem.root}")
    return ready
