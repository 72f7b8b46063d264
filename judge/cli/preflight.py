"""judge preflight, and what judge submit shares with it"""

from dataclasses import replace
from typing import Any

import click

from judge.cli import REJECTED, options
from judge.core.errors import InputError
from judge.core.model import Verdict
from judge.core.problem import Problem, Source
from judge.judging import last_failure
from judge.judging.case_selection import apply_settings
from judge.judging.plan import Plan
from judge.judging.settings import Settings
from judge.problems import finding, sites
from judge.report import console, structured, text
from judge.submit.checks import Checked, check, one_file

SITES = "uva, kattis, codeforces, atcoder, spoj, cses, domjudge, or another in sites.toml"
site_option = click.option(
    "--for", "--to", "site", metavar="SITE", help=f"{SITES} [default: by the problem's URL]."
)
problem_option = click.option(
    "--problem", "named", metavar="PROBLEM", help="Another way to give PROBLEM."
)
test_options = options.shared(
    "language",
    "jobs",
    "time_limit",
    "compare",
    "checker",
    "checker_style",
    "ignore_case",
    "many_answers",
    "flags",
    "sandbox",
)


def status_of(checked: Checked) -> int:
    """An unchecked output is no reason to hold a file back."""
    runs = [run for run in checked.all_runs if run.verdict != Verdict.UNCHECKED]
    return options.exit_status(runs) or (REJECTED if checked.findings else 0)


def site_name(named: str | None, problem: Problem | None) -> str:
    url = problem.about.url if problem else ""
    if name := named or sites.name_for(url):
        return name
    why = f"no known site has {url}" if url else "the problem has no URL to tell it"
    raise InputError(f"name the site with --to, since {why}: {SITES}")


def with_last_failure(
    checked: Checked, source: Source, problem: Problem | None, settings: Settings
) -> Checked:
    """Add a run of the last input on which the file failed for certain, if it fails again."""
    problem = problem or finding.without_cases(source.path)
    failure = last_failure.recall(source, problem, "certain")
    if not failure or status_of(checked):
        return checked
    from judge.stress.last import failing_run

    settings = failure.judged_as_then(settings)
    with settings.pool() as pool:
        plan = Plan(apply_settings(pool, problem, settings), (), source, checked.python)
        run = failing_run(pool, plan, failure)
    if not run:
        console.note("it now passes its last failing input")
    return replace(checked, last=run)


def show(checked: Checked, source: Source, site: sites.Site) -> None:
    for line, message in checked.findings:
        console.say(text.name(f"{source.name}:{line}: {message}"))
    for line, warning in checked.warnings:
        console.say(text.name(f"{source.name}:{line}: warning: {warning}"))
    if not checked.findings and not checked.last:
        words = text.name(f"{source.name}  nothing that {site.name} is known to reject")
        console.say(f"{console.coloured('ok')}  {words}")
    for run in [checked.last] if checked.last else checked.runs:
        console.say(text.run_report(run))


def _as_json(checked: Checked, site: str) -> str:
    def listed(found: list[tuple[int, str]]) -> list[dict[str, object]]:
        return [{"line": line, "message": message} for line, message in found]

    return structured.document(
        site=site,
        findings=listed(checked.findings),
        warnings=listed(checked.warnings),
        runs=list(map(structured.run_fields, checked.all_runs)),
    )


@click.command()
@options.problem_and_file
@site_option
@problem_option
@options.one_python
@test_options
@options.as_json
def preflight(
    words: tuple[str, ...], site: str | None, named: str | None, *, as_json: bool, **chosen: Any
) -> int:
    """Say what a site would reject, before it costs a penalty.

    With PROBLEM, its tests are run too, on the installed Python that is nearest to the site's.
    """
    name, file = options.split(words)
    name = name or named
    settings = Settings(**chosen)
    source = one_file(file, settings)
    problem = finding.load(name) if name else finding.find_for(source.path)
    site = site_name(site, problem)
    facts = sites.site(site)
    checked = check(source, problem, facts, settings, console.progress)
    checked = with_last_failure(checked, source, problem, settings)
    if as_json:
        console.say(_as_json(checked, site))
    else:
        show(checked, source, facts)
    return status_of(checked)
