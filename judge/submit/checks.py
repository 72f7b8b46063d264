"""All that is checked before a file goes to a site: its preflight, and the local tests."""

from dataclasses import dataclass, replace
from pathlib import Path

from judge.core import cache, data, folders
from judge.core.errors import InputError
from judge.core.model import Run
from judge.core.notes import Progress, note
from judge.core.problem import Problem, Source
from judge.judging.plan import Plan, hidden_by, hide_jury_files
from judge.judging.preparation import prepare_problem
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.submit.sites import Site


@dataclass(frozen=True)
class Checked:
    findings: list[tuple[int, str]]  # Line, and what is wrong there.
    runs: list[Run]


def one_file(file: str, settings: Settings) -> Source:
    if Path(file).is_dir():
        raise InputError(f"{file} is a folder; a submission is one file")
    return settings.source(file)


def bundled(source: Source, problem: Problem | None) -> bytes:
    from judge.languages.bundle import bundle

    return (
        bundle(hide_jury_files(source, problem), hidden_by(problem)) if problem else bundle(source)
    )


def standalone(source: Source, problem: Problem | None) -> Source:
    """The source itself or, if it needs bundling, its bundle under the same name in the cache."""
    content = bundled(source, problem)
    if content == source.path.read_bytes():
        return source
    folder = folders.cache("bundles") / cache.key(source.path.name, content)[:12]
    path = (
        cache.ensure(folder, lambda draft: data.write(content, draft / source.path.name))
        / source.path.name
    )
    note(f"{source.name} is bundled with your library, as {path}")
    return replace(source, path=path, name=str(path))


def check(
    source: Source, problem: Problem | None, site: Site, settings: Settings, progress: Progress
) -> Checked:
    from judge.submit.preflight import as_on_site, preflight

    with settings.pool() as pool:
        found, runs = preflight(pool, source, site), []
        if problem:
            python = pythons.only(settings.python) if settings.python else found.python
            plan = Plan(*prepare_problem(pool, problem, settings), as_on_site(source, site), python)
            runs = list(run_all(pool, [plan], progress))
    return Checked(found.findings, runs)
