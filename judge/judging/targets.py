"""From "this problem, these files" to the runs that `judge test` makes."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import InputError, JudgeError
from judge.core.model import MIB
from judge.core.notes import note
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool
from judge.judging import sanitizers
from judge.judging.case_selection import case_count, prepare_problem
from judge.judging.plan import Cases, Plan, at_first_failure, for_each_python, never
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.languages.debug_build import has_guarded_freopen
from judge.languages.gather import MAX_MIB
from judge.languages.library import find_library
from judge.languages.table import files_in, identify, language_of
from judge.problems import finding
from judge.problems.finding import Finder
from judge.problems.formats import plain, workspace
from judge.problems.formats.contests import Member
from judge.problems.solutions import (
    Target,
    every_target,
    load_or_unusable,
    solutions_of,
    why_no_solution,
)


def _sources_in_folder(folder: Path, settings: Settings) -> list[Source]:
    sources = []
    for path in sorted(files_in(folder), key=lambda path: plain.natural(str(path))):
        try:
            if not language_of(Source(path, "")):
                note(f"skipped {path}: not a program in a known language")
            elif path.stat().st_size > MAX_MIB * MIB:
                note(f"skipped {path}: larger than {MAX_MIB} MiB")
            else:
                sources.append(settings.source(path))
        except OSError as error:
            note(f"skipped {path}: {error.strerror}")
    if not sources:
        raise InputError(f"{folder} holds no program in a known language")
    return sources


def _note_withheld(source: Source) -> None:
    """The compiler or the interpreter would only say that the file is missing."""
    language = identify(source)
    if_named = find_library(source.with_options(library="own", off_limits=()), language).files
    given = {use.path for use in find_library(source, language).files}
    if withheld := [use.name for use in if_named if use.path not in given]:
        note(
            f"{source.name} does not get {withheld[0]}, since a program in a folder is judged as "
            "one file; name the program itself, or make one file with `judge bundle`"
        )


def sources_in(files: Sequence[str | Path], settings: Settings) -> list[Source]:
    """A file is one submission, and so is each program in a folder. None may use another."""
    named = tuple(map(Path, files))
    # Where each has a folder of its own, the others' whole folders are closed.
    parents = [path.parent for path in named if not path.is_dir()]
    sources = []
    for file, path in zip(files, named, strict=True):
        if path.is_dir():
            for source in _sources_in_folder(path, settings):
                sources.append(source.with_options(library="shared", off_limits=named))
                _note_withheld(sources[-1])
        else:
            sources.append(settings.source(file).with_options(off_limits=(*named, *parents)))
    return sources


def _group_by_member(
    sources: Sequence[Source], members: Sequence[Member], finder: Finder
) -> list[Target]:
    found: dict[Member, list[Source]] = {member: [] for member in members}
    for source in sources:
        found[finding.member_for(source.path, members)].append(source)
    return [Target(load_or_unusable(each.path, finder), own) for each, own in found.items() if own]


def _group_by_problem(sources: Sequence[Source], finder: Finder) -> list[Target]:
    """Each source's problem is found from its name or its folder."""
    found: dict[tuple[Path, str], tuple[Problem, list[Source]]] = {}
    for source in sources:
        problem = finder.of_source(source.path)
        _, its_sources = found.setdefault((problem.root, problem.id), (problem, []))
        its_sources.append(source)
    return [Target(*each) for each in found.values()]


def as_if_named(solution: Source, settings: Settings) -> Source:
    """Return a problem's solution, built as if the user had named it but with its own flags."""
    options = settings.source(solution.path).options
    options = replace(options, flags=solution.options.flags + options.flags)
    return replace(solution, options=options)


def own_targets(name: str | Path | None, members: Sequence[Member], finder: Finder) -> list[Target]:
    """Each problem that is asked for, with its own solutions. `members` are those of a contest."""
    if name is None:
        return every_target(raw=finder.raw)
    if not members:
        problems = [finder.named(name)]
    elif Path(name).resolve() == workspace.own_root():
        return every_target(raw=finder.raw)
    else:
        problems = [load_or_unusable(member.path, finder) for member in members]
    return [Target(problem, solutions_of(problem)) for problem in problems]


def targets(
    name: str | Path | None,
    members: Sequence[Member],
    files: Sequence[str | Path],
    settings: Settings,
    finder: Finder,
) -> list[Target]:
    """Each problem that is asked for, with the programs to judge on it.

    No files: the problem's own solutions. No name: every problem. A program in place of the name:
    each file on the problem that is found for it. A contest: each file on the one it is named for.
    """
    if name is not None and finding.is_program(name, settings.language):
        return _group_by_problem(sources_in([name, *files], settings), finder)
    if members and files:
        return _group_by_member(sources_in(files, settings), members, finder)
    own = own_targets(name, members, finder)
    named = sources_in(files, settings)
    return [
        Target(problem, named or [as_if_named(each, settings) for each in solutions])
        for problem, solutions in own
    ]


def as_at_home(source: Source, problem: Problem) -> Source:
    """Return the source with its debug prints on, and its input and output where they were."""
    language = identify(source)
    if not language.has_headers:
        return source
    if not (problem.files.input or problem.files.output):
        return source.with_options(is_local=True, keeps_streams=True)
    if source.path.is_file() and has_guarded_freopen(source.path.read_bytes(), language):
        note(f"LOCAL stays undefined, since {source.name} would then open other files")
        return source
    return source.with_options(is_local=True)


def plan_for(problem: Problem, cases: Cases, source: Source, settings: Settings) -> Plan:
    path = Path(os.path.abspath(source.path))
    if problem.filled_in and path.is_relative_to(problem.root / "submissions"):
        # A jury's submission is taken from the copy that has the package's constants filled in.
        source = replace(source, path=problem.filled_in / path.relative_to(problem.root))
        source = source.with_options(library="shared")
    if settings.debug and identify(source).sanitizer_flags:
        problem = replace(problem, limits=sanitizers.allowance(problem.limits))
        source = as_at_home(source, problem)
    return Plan(
        problem,
        cases,
        source,
        warm=settings.warm,
        transcript=settings.transcript,
        stop=at_first_failure if settings.fail_fast else never,
        case_patterns=settings.case if len(cases) < case_count(problem, settings) else (),
        records_stderr=settings.stderr or settings.debug,
        explains=source.options.library == "own",
    )


def _plans_on(pool: Pool, target: Target, settings: Settings) -> list[Plan]:
    problem, sources = target
    if "last" in settings.case and len(sources) == 1:
        from judge.judging import last_failure

        if all(case.name != last_failure.NAME for case in problem.cases):
            last = last_failure.as_case(sources[0], problem)
            problem = replace(problem, cases=(*problem.cases, last))
    ready, cases = prepare_problem(pool, problem, settings, takes_case_option=True)
    return [plan_for(ready, cases, source, settings) for source in sources]


def _plans_among_many(pool: Pool, target: Target, settings: Settings) -> list[Plan]:
    """A problem that cannot be judged is JE, and does not keep the others from being judged."""
    problem, sources = target
    fault = problem.missing or why_no_solution(problem)
    if sources:
        try:
            return _plans_on(pool, target, settings)
        except (InputError, JudgeError) as error:
            fault = str(error)
    nothing = Source(problem.root, "")
    return [Plan(problem, (), source, fault=fault) for source in sources or [nothing]]


def plans_for_test(
    pool: Pool,
    name: str | Path | None,
    files: Sequence[str | Path],
    settings: Settings,
    finder: Finder | None = None,
) -> list[Plan]:
    if not settings.warm:
        pool.start_first_launcher()
    members = finding.members_of(name)
    finder = finder or Finder(raw=settings.raw)
    asked = targets(name, members, files, settings, finder)
    interpreters = pythons.choose(finder.python if settings.python is None else settings.python)
    plans = []
    for target in asked:
        if members or name is None:
            plans += _plans_among_many(pool, target, settings)
        elif target.sources:
            plans += _plans_on(pool, target, settings)
        else:
            raise InputError(f"there is no solution to judge; name one: judge test {name} FILE")
    if sources := [plan.source for plan in plans if not plan.fault]:
        settings.check_build_options(sources)
    return for_each_python(plans, interpreters)
