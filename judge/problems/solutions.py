"""Which programs are judged on which problems, where a command names no file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core import folders
from judge.core.errors import InputError, describe
from judge.core.problem import Problem, Source
from judge.languages.library import find_library
from judge.languages.table import by_extension, files_in, identify
from judge.problems import finding
from judge.problems.formats import detection, problem_toml, workspace
from judge.problems.formats.contests import Member


class Target(NamedTuple):
    """A problem, with the programs to judge on it. If it cannot be used, its `missing` says why."""

    problem: Problem
    sources: Sequence[Source]


def _received_files(problem: Problem, root: Path) -> Sequence[Source]:
    """Return the source that `listen` started for the problem, in each language that it has."""
    stem = problem_toml.read(problem.root / "problem.toml").file
    return workspace.programs_named(root / stem, root) if stem else ()


def is_in_workspace(problem: Problem) -> bool:
    return problem.root.parent.name == "testdata"


def solutions_of(problem: Problem) -> Sequence[Source]:
    """The user's own programs come before those that came with the problem."""
    programs = problem.programs
    filed = [each.source for each in programs.submissions if each.folder == "accepted"]
    if not is_in_workspace(problem):
        return programs.solutions or filed[:1]
    root = problem.root.parents[1]
    if detection.is_package(problem.root):
        return workspace.solutions_in(root, problem.id) or programs.solutions or filed[:1]
    return programs.solutions or _received_files(problem, root) or filed[:1]


def why_no_solution(problem: Problem) -> str:
    if not is_in_workspace(problem):
        return "it has no solution that runs here"
    return f"it has no solution, such as solutions/{problem.id}.py"


def load_or_unusable(name: str | Path, finder: finding.Finder) -> Problem:
    """One of many problems. If it cannot be read, it has no cases, and `missing` says why."""
    try:
        return finder.named(name)
    except (InputError, OSError) as error:
        member = Member(Path(name))
        return Problem(member.name, member.path, missing=describe(error))


def _own_target(problem: Problem, root: Path) -> Target:
    """A bundled solution must not pass in place of one that the workspace has lost."""
    sources = solutions_of(problem)
    if root.resolve() != folders.BUNDLED and (root / "solutions").is_dir():
        sources = [each for each in sources if each.path.parent != folders.BUNDLED / "solutions"]
    return Target(problem, sources)


def _needs_a_problem(path: Path, own_ids: Sequence[str]) -> bool:
    """`path` is relative to solutions/."""
    has_id = len(path.parts) == 1 and path.stem in own_ids
    is_set_aside = any(part.startswith("_") for part in path.parts)
    return not (has_id or is_set_aside or path.name == "conftest.py")


def _other_programs(root: Path, own_ids: Sequence[str]) -> list[Source]:
    """List those in solutions/ that do not have a problem's id, and that no other one uses."""
    folder = root / "solutions"
    sources = [workspace.own_program(p, root) for p in files_in(folder) if by_extension(p)]
    others = [each for each in sources if _needs_a_problem(each.path.relative_to(folder), own_ids)]
    if not others:  # Then no source need be read.
        return []
    libraries = (find_library(source, identify(source)) for source in sources)
    used = {use.path.resolve() for library in libraries for use in library.files}
    return [each for each in others if each.path.resolve() not in used]


def _problem_of_other(source: Source, *, raw: bool) -> Problem:
    stem = source.path.stem
    why = f"no problem has its name; add testdata/{stem}/, or start the file's name with _"
    try:
        problem = finding.find_for(source.path, raw=raw)
    except (InputError, OSError) as error:
        problem = None
        why = describe(error)
    return problem or Problem(stem, source.path, missing=why)


def workspace_targets(root: Path, *, raw: bool) -> list[Target]:
    """Every problem of the workspace, and every program in its solutions/."""
    finder = finding.Finder(raw=raw)
    own_ids = workspace.own_ids(root)
    found: dict[Path, Target] = {}
    for name in own_ids:
        problem = load_or_unusable(name, finder)
        found[problem.root] = _own_target(problem, root)
    for source in _other_programs(root, own_ids):
        problem = _problem_of_other(source, raw=raw)
        _, earlier = found.get(problem.root, (problem, ()))
        if source not in earlier:
            found[problem.root] = Target(problem, [*earlier, source])
    if not found:
        raise InputError(f"the workspace {root} has no problem; `judge new ID` starts one")
    return list(found.values())


def every_target(*, raw: bool) -> list[Target]:
    """Only outside a workspace does "every problem" mean the bundled ones."""
    if root := workspace.own_root():
        return workspace_targets(root, raw=raw)
    problems = (finding.load(name, raw=raw) for name in workspace.problems())
    return [Target(problem, solutions_of(problem)) for problem in problems]
