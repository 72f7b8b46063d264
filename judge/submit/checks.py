"""All that is checked before a file goes to a site: its preflight, and the local tests."""

from dataclasses import dataclass
from pathlib import Path

from judge.core.errors import InputError
from judge.core.model import Run, Tool
from judge.core.notes import Progress, note
from judge.core.problem import MissingInteractor, Problem, Source
from judge.judging.case_selection import prepare_problem
from judge.judging.plan import Plan
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.problems.sites import Site


@dataclass(frozen=True)
class Checked:
    findings: list[tuple[int, str]]  # Line, and what is wrong there.
    warnings: list[tuple[int, str]]  # The same, by facts about the site that are unconfirmed.
    runs: list[Run]
    python: Tool | None  # That it was tested on, or would have been.
    last: Run | None = None  # On the file's last failing input, if it fails that again.

    @property
    def all_runs(self) -> list[Run]:
        return [*self.runs, self.last] if self.last else self.runs


def one_file(file: str, settings: Settings) -> Source:
    if Path(file).is_dir():
        raise InputError(f"{file} is a folder; a submission is one file")
    return settings.source(file)


def _can_test(problem: Problem) -> bool:
    has_cases = bool(problem.cases or problem.generator)
    if has_cases and not isinstance(problem.judged_by, MissingInteractor):
        return True
    lacks = "interactor and cases" if problem.interactive else "cases"
    note(f"no tests are run, since {problem.id} needs its {lacks}")
    return False


def check(
    source: Source, problem: Problem | None, site: Site, settings: Settings, progress: Progress
) -> Checked:
    from judge.submit.preflight import preflight

    with settings.pool() as pool:
        found = preflight(pool, source, site, problem.limits.memory_mib if problem else None)
        python = pythons.only(settings.python) if settings.python else found.python
        runs = []
        if problem and _can_test(problem):
            plan = Plan(*prepare_problem(pool, problem, settings), found.source, python)
            runs = list(run_all(pool, [plan], progress))
    sure = [(each.line, each.text) for each in found.findings if each.is_sure]
    doubtful = [(each.line, each.text) for each in found.findings if not each.is_sure]
    return Checked(sure, doubtful, runs, python)
