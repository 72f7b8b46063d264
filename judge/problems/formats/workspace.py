"""Workspaces: folders with testdata/, and perhaps solutions/ and generators/."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core import config, folders
from judge.core.errors import InputError
from judge.core.problem import (
    SHAPE_FILE,
    About,
    BuildOptions,
    Case,
    FileRules,
    GeneratorFile,
    Problem,
    Programs,
    Source,
    programs_of,
)
from judge.languages.table import by_extension
from judge.problems.formats import plain, problem_toml
from judge.problems.formats.jury import find_jury

GROUPS = ("sample", "corner", "regression")  # In the order in which they run; others follow.


def find(start: Path | None = None) -> Path | None:
    """The nearest workspace at or above a folder, by default the current one."""
    here = start or Path.cwd()
    return next((f for f in (here, *here.parents) if os.path.isdir(f / "testdata")), None)


def problems_in(root: Path | None) -> dict[str, Path]:
    if not root or not os.path.isdir(root / "testdata"):
        return {}
    inside = sorted((root / "testdata").iterdir(), key=lambda path: plain.natural(path.name))
    return {path.name: path for path in inside if path.is_dir() and path.name[0] not in "._"}


def _extends_bundled(folder: Path) -> bool:
    """Does `folder` only add cases to a bundled problem, as `judge stress --save` leaves it?"""
    own = any((folder / name).exists() for name in ("problem.toml", "sample"))
    return not own and (folders.BUNDLED / "testdata" / folder.name).is_dir()


def own_root() -> Path | None:
    """The workspace of a command that names no problem. Git keeps no empty testdata/ for one."""
    here = Path.cwd()
    has_solutions = os.path.isdir(here / "solutions")
    return find() or (here if has_solutions else None)


def problems(start: Path | None = None) -> dict[str, Path]:
    """Every problem that has an id here, with its folder in the workspace or in the package."""
    root = find(start) if start else own_root()
    bundled = problems_in(folders.BUNDLED)
    if root:  # That folder need not exist: solutions/morse.py alone is enough to extend morse.
        bundled = {name: root / "testdata" / name for name in bundled}
    return bundled | problems_in(root)


def own_ids(root: Path) -> list[str]:
    """The workspace's problems, and the bundled ones for which it has a solution."""
    solved = [name for name in problems_in(folders.BUNDLED) if solutions_in(root, name)]
    return list(dict.fromkeys([*solved, *problems_in(root)]))


def programs_named(stem: Path, root: Path) -> tuple[Source, ...]:
    """The user's programs that are `stem` with any extension, the Python one first."""
    found = sorted(stem.parent.glob("*.*"), key=lambda path: (path.suffix != ".py", path))
    own = [path for path in found if path.stem == stem.name and by_extension(path)]
    return tuple(own_program(path, root) for path in own)


def own_program(path: Path, root: Path) -> Source:
    return Source(path, os.path.relpath(path, root), options=BuildOptions(library="own"))


def solutions_in(root: Path, name: str) -> tuple[Source, ...]:
    return programs_named(root / "solutions" / name, root)


def is_solution(path: Path) -> bool:
    """Is `path` solutions/ID.EXT, for a problem of its workspace or a bundled one?"""
    if path.parent.name != "solutions" or not by_extension(path):
        return False
    return any(
        (root / "testdata" / path.stem).is_dir() for root in (path.parents[1], folders.BUNDLED)
    )


def _existing(path: Path) -> Path | None:
    return path if path.is_file() else None


def _extended(folder: Path, *, raw: bool) -> Problem:
    base = load(folders.BUNDLED / "testdata" / folder.name, raw=raw)
    solutions = solutions_in(folder.parents[1], base.id) or base.programs.solutions
    return replace(
        base,
        cases=base.cases + tuple(plain.find_cases(folder, raw=raw)),
        programs=replace(base.programs, solutions=solutions),
        shape=folder / SHAPE_FILE,
        regression=folder / "regression",
        private=(folder.parent,),
    )


def _in_order(cases: Sequence[Case]) -> tuple[Case, ...]:
    order = {group: rank for rank, group in enumerate(GROUPS)}
    return tuple(sorted(cases, key=lambda c: order.get(c.name.partition("/")[0], len(GROUPS))))


def _with_setters_keys(problem: Problem, settings: problem_toml.ProblemToml) -> Problem:
    """The problem with its listed cases, its validator and its subtasks."""
    from judge.problems.formats import own_cases, own_subtasks

    path = problem.root / "problem.toml"
    programs = problem.programs
    cases = _in_order(own_cases.with_listed(problem.cases, settings, path))
    if settings.validator:
        validator, _ = problem_toml.command(settings.validator, path, "validator")
        programs = replace(programs, validators=(validator,))
    credited, scoring = (
        own_subtasks.scored(cases, settings, path) if settings.subtask else (list(cases), None)
    )
    return replace(
        problem,
        cases=tuple(credited),
        scoring=scoring,
        programs=programs,
        answered_by=None
        if problem.interactive
        else own_cases.answered_by(cases, programs.accepted, settings, path),
    )


def _reference(
    folder: Path, settings: problem_toml.ProblemToml, solutions: Sequence[Source]
) -> Source | None:
    if settings.reference:
        return Source(folder / settings.reference, settings.reference, helper=True)
    return solutions[0] if solutions else None


def load(folder: Path, *, raw: bool) -> Problem:
    if _extends_bundled(folder):
        return _extended(folder, raw=raw)
    name = folder.name
    settings = problem_toml.read(folder / "problem.toml")
    root = folder.parents[1] if folder.parent.name == "testdata" else folder
    cases = plain.find_cases(folder, raw=raw)
    solutions = solutions_in(root, name)
    generator = root / "generators" / f"{name}.py"
    is_trusted = root.resolve() in (find(), folders.BUNDLED)
    module = GeneratorFile(generator, is_trusted=is_trusted)
    judged_by = problem_toml.judged_by(settings, folder / "problem.toml")
    unused = f"{name}: `compare` is not used, since a checker or interactor judges the output"
    installed = folder.is_relative_to(folders.PACKAGE) or find() != root == folders.BUNDLED
    own = Path.cwd() / "testdata" / name if installed else folder  # Where the user's files go.
    jury, skipped = find_jury(folder / "submissions")
    documents = (_existing(folder / f"{each}.md") for each in ("statement", "editorial"))
    problem = Problem(
        name,
        folder,
        about=About(settings.title, settings.source, settings.url, *documents),
        cases=_in_order(cases),
        limits=settings.limits,
        judged_by=judged_by,
        chosen=settings.chosen,
        files=FileRules(settings.input_file, settings.output_file),
        generator=module if generator.is_file() else None,
        random_cases=settings.random,
        programs=Programs(
            _reference(folder, settings, solutions), solutions, jury, skipped=skipped
        ),
        shape=own / SHAPE_FILE,
        regression=own / "regression",
        private=tuple(root / part for part in ("testdata", "solutions", "generators")),
        notes=(unused,)
        if (settings.compare not in (None, "exact") or settings.ignore_case)
        and programs_of(judged_by)
        else (),
    )
    is_plain = not (
        settings.generate or settings.make_answers or settings.validator or settings.subtask
    )
    return problem if is_plain else _with_setters_keys(problem, settings)


def received(root: Path) -> dict[Path, dict[str, Any]]:
    """The problem.toml of each of its problems, unchecked; one that cannot be read is left out."""
    found = {}
    for path in root.glob("testdata/*/problem.toml"):
        with suppress(InputError, OSError):
            found[path.parent] = config.read_toml(path)
    return found
