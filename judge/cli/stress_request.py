"""From the words and options of `stress` and `shrink` to requests, with last time's scripts."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.cli import options
from judge.core.errors import InputError
from judge.core.problem import Problem, Source, programs_of
from judge.judging import last_failure
from judge.judging.settings import Settings
from judge.judging.targets import as_if_named
from judge.languages import pythons
from judge.languages.table import identify
from judge.problems import finding
from judge.problems.formats import detection
from judge.problems.solutions import Target, solutions_of, why_no_solution
from judge.problems.statement.text import statement_of
from judge.report import console
from judge.stress import scripts
from judge.stress.request import Request, problem_for
from judge.stress.scripts import Scripts
from judge.stress.search.budget import Budget


def _subject(problem: Problem) -> str:
    return f"{problem.root}/{problem.id}"


def _still_wanted(last: Scripts, problem: Problem, given: Scripts, settings: Settings) -> Scripts:
    """What is given now, and what the problem has of its own, comes before a remembered script."""
    replaced = {role for role, text in vars(given).items() if text}
    if settings.compare or programs_of(problem.judged_by):
        replaced |= {"checker", "interactor"}
    if problem.programs.validators:
        replaced.add("validator")
    return replace(last, **dict.fromkeys(replaced, ""))


def _require_usable(recalled: Scripts, file: Path) -> None:
    if recalled.reference and os.path.abspath(recalled.reference) == os.path.abspath(file):
        raise InputError(
            f"{file} was the reference last time, and cannot check itself; "
            "give --reference FILE, or --forget"
        )
    if gone := [path for path in recalled.files().values() if not os.path.exists(path)]:
        raise InputError(
            f"{gone[0]}, which was given last time, is gone; give another, or --forget"
        )


def _recalled(problem: Problem, file: Path, given: Scripts, settings: Settings) -> Scripts:
    """A problem with no generator of its own uses the last script of each role again."""
    if problem.generator:
        return Scripts()
    recalled = _still_wanted(scripts.remembered(_subject(problem)), problem, given, settings)
    _require_usable(recalled, file)
    if recalled:
        used = ", ".join(f"--{role} {path}" for role, path in vars(recalled).items() if path)
        console.note(f"as last time: {used}; --forget drops them")
    return recalled


def remember_scripts(request: Request) -> None:
    if request.scripts:
        subject = _subject(request.problem)
        scripts.remember(subject, request.scripts.over(scripts.remembered(subject)))


def _forget(problem: Problem, source: Source) -> None:
    scripts.forget(_subject(problem))
    for slot in last_failure.SLOTS:
        last_failure.forget(source, slot)


def _is_problem(word: str, settings: Settings) -> bool:
    if finding.is_program(word, settings.language):
        return False
    is_other_file = os.path.isfile(word) and not detection.is_archive(Path(word))
    return finding.exists(word) and not is_other_file


def _target(words: tuple[str, ...], settings: Settings) -> Target:
    """A problem that is named with no file stands for its own solutions."""
    name, file = options.split(words)
    if name is not None or not _is_problem(file, settings):
        source = settings.source(file)
        return Target(problem_for(name, source, raw=settings.raw), [source])
    problem = finding.load(file, raw=settings.raw)
    if not (solutions := solutions_of(problem)):
        raise InputError(f"{problem.id}: {why_no_solution(problem)}; name a FILE after it")
    return Target(problem, [as_if_named(each, settings) for each in solutions])


def requests_for(words: tuple[str, ...], chosen: dict[str, Any]) -> list[Request]:
    """Return one for each program."""
    chosen = dict(chosen)
    own = {role: chosen.pop(role) or "" for role in ("generator", "reference", "validator")}
    given = Scripts(**own, checker=chosen["checker"] or "", interactor=chosen["interactor"] or "")
    limits = (chosen.pop(key, None) for key in ("count", "seconds", "shrink_seconds"))
    budget = Budget(*limits)
    save = chosen.pop("save")
    forget = chosen.pop("forget")
    given_statement = chosen.pop("statement")
    settings = Settings(**chosen)
    problem, sources = _target(words, settings)
    statement = statement_of(problem, given_statement)
    requests = []
    for source in sources:
        if forget:
            _forget(problem, source)
        used = given.over(_recalled(problem, source.path, given, settings))
        its_settings = replace(
            settings, checker=used.checker or None, interactor=used.interactor or None
        )
        requests.append(
            Request(problem, source, its_settings, used, budget, save, console.progress, statement)
        )
    return requests


def for_each_python(requests: Sequence[Request]) -> list[Request]:
    """Repeat the request of a Python program for each interpreter."""
    repeated = []
    for request in requests:
        interpreters = pythons.choose(request.settings.python)
        if len(interpreters) == 1:
            repeated.append(request)
            continue
        is_python = identify(request.source).is_python
        for spec in map(pythons.spec_for, interpreters) if is_python else [None]:
            repeated.append(replace(request, settings=replace(request.settings, python=spec)))
    return repeated
