"""The cases that lie beside a source file, as editors' plug-ins and oj save them."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.problem import (
    Case,
    Checkers,
    Interactor,
    Problem,
    Source,
    programs_of,
)
from judge.languages.table import by_extension, is_executable
from judge.problems.formats import cph, plain

FOLDERS = (*plain.CASE_FOLDERS, "regression", "in", "out", "input", "output", "sample", "samples")
SCRATCH_FILES = re.compile(r"(?i)(in|out|input|output)(\.txt)?")  # As `freopen` reads and writes.
SAVED_NAME = re.compile(r"[/-][0-9a-f]{10}$")  # As `--save` names a case in regression/SOURCE/.


def _owner(case: str, stems: Sequence[str]) -> str:
    """The source that a case is named after, as `a_0`, `a.1` and `tests/a/1` are after a.cpp."""
    parts = case.lower().split("/")
    named = (
        s for s in stems if any(re.fullmatch(rf"{re.escape(s)}(\d*|[-_. ].*)", p) for p in parts)
    )
    return max(named, key=len, default="")


def _files(file: Path) -> dict[str, list[str]]:
    """The files of cases in its folder, by the source that they are named after, if any."""
    folder = file.parent
    own = file.stem.lower()
    entries = list(os.scandir(folder))
    names = [entry.name for entry in entries if entry.is_file() and entry.name[0] not in ".#"]
    # A case such as 1.in or 12.in is named by its number, even beside 1.cpp.
    stems = {Path(name).stem.lower() for name in names if by_extension(Path(name))} | {own}
    words = [stem for stem in stems if not stem.isdigit() or len(stem) > 2]
    for entry in entries:
        if entry.is_dir() and entry.name.lower() in (*FOLDERS, own):
            names += [f"{entry.name}/{name}" for name in plain.walk(Path(entry.path))]
    cases = {
        name: found[0] for name in names if (found := plain.classify(name)) and name != "a.out"
    }
    if os.path.isfile(folder / "a.out") and not is_executable(folder / "a.out") and "a.in" in cases:
        cases["a.out"] = "a"
    has_answer = any(name.lower().startswith(("expected", "ans")) for name in cases)
    proper = {n: c for n, c in cases.items() if has_answer or not SCRATCH_FILES.fullmatch(n)}
    by_owner = defaultdict(list)
    for name, case in proper.items():
        folders = case.lower().split("/")[:-1]
        if own in folders:
            by_owner[own].append(name)
        elif len(folders) == 2 and folders[0] == "regression" and SAVED_NAME.search(case):
            by_owner[folders[1]].append(name)
        else:
            by_owner[_owner(case, words)].append(name)
    return by_owner


def judge_file(file: Path, role: str) -> Path:
    """Return where a source's checker or other helper lies, if there is no problem.toml."""
    return file.with_suffix(f".{role}.py")


def _with_own_helpers(problem: Problem, file: Path) -> Problem:
    programs = problem.programs
    validator, reference = (judge_file(file, role) for role in ("validator", "reference"))
    if validator.is_file() and not programs.validators:
        programs = replace(programs, validators=(Source(validator, validator.name, helper=True),))
    if reference.is_file() and not programs.reference:
        programs = replace(programs, reference=Source(reference, reference.name, helper=True))
    return replace(problem, programs=programs)


def with_own_judge(problem: Problem, file: Path) -> Problem:
    if (problem.root / "problem.toml").exists():
        return problem
    problem = _with_own_helpers(problem, file)
    if programs_of(problem.judged_by):
        return problem
    checker, interactor = (judge_file(file, role) for role in ("checker", "interactor"))
    if interactor.is_file():
        source = Source(interactor, interactor.name, helper=True)
        return replace(problem, judged_by=Interactor(source))
    if checker.is_file() and not problem.interactive:
        return replace(problem, judged_by=Checkers((Source(checker, checker.name, helper=True),)))
    return problem


def empty(file: Path) -> Problem:
    saved = file.parent / "regression" / file.stem
    bare = Problem(file.stem, file.parent, shape=file.with_suffix(".shape.txt"), regression=saved)
    return with_own_judge(bare, file)


def problems_beside(file: Path, *, raw: bool) -> tuple[Problem | None, Problem | None]:
    """The problem of the cases that are named after `file`; and that of those named after none."""
    files = _files(file)
    folder = file.parent

    def cases(owner: str) -> tuple[Case, ...]:
        return tuple(plain.find_cases(folder, raw=raw, among=files.get(owner, [])))

    own = cases(file.stem.lower())
    stored = cph.saved_for(file)
    if stored or any(not case.is_saved_failure for case in own):
        base = empty(file)
        base = replace(stored, shape=base.shape, regression=base.regression) if stored else base
        return replace(base, cases=base.cases + own), None
    common = cases("")
    if not any(case.answer is not None for case in common):
        return replace(empty(file), cases=own) if own else None, None
    tests = [folder / name for name in plain.CASE_FOLDERS if (folder / name).is_dir()]
    is_beside = any("/" not in case.name for case in common)
    place = tests[0] if len(tests) == 1 and not is_beside else folder
    return None, Problem(folder.name, folder, cases=common + own, regression=place / "regression")
