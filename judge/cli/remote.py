"""judge preflight and judge submit"""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge import formats
from judge.cli import REJECTED, options
from judge.errors import InputError, JudgeError
from judge.languages import java, pythons
from judge.languages.build import identify
from judge.model import Problem, Run, Source
from judge.remote import sites
from judge.report import console, machine, text
from judge.report.visible import harmless
from judge.runner import Plan, run_all
from judge.settings import Settings, prepared

if TYPE_CHECKING:
    from judge.remote.web import Client

SITES = "uva, kattis, codeforces, atcoder, spoj, cses, domjudge, or one of your own."
site_option = click.option("--for", "--to", "site", required=True, metavar="SITE", help=SITES)
problem_option = click.option(
    "--problem", "named", metavar="PROBLEM", help="Another way to give PROBLEM."
)
test_options = options.shared(
    "python", "language", "jobs", "time_limit", "compare", "checker", "checker_style", "sandbox"
)


@dataclass(frozen=True)
class Checked:
    findings: list[tuple[int, str]]
    runs: list[Run]

    @property
    def status(self) -> int:
        return options.exit_status(self.runs) or (REJECTED if self.findings else 0)


def _source(file: str, settings: Settings) -> Source:
    if Path(file).is_dir():
        raise InputError(f"{file} is a folder; a submission is one file")
    return settings.source(file)


def _check(
    source: Source, problem: Problem | None, site: sites.Site, settings: Settings
) -> Checked:
    from judge.remote.preflight import preflight as findings_for

    with options.pool_for(settings) as pool:
        found, runs = findings_for(pool, source, site), []
        if problem:
            python = pythons.only(settings.python) if settings.python else found.python
            plan = Plan(prepared(pool, problem, settings), source, python)
            runs = list(run_all(pool, [plan], console.progress))
    return Checked(found.findings, runs)


def _show(checked: Checked, source: Source, site: sites.Site) -> None:
    for line, finding in checked.findings:
        console.say(text.name(f"{source.name}:{line}: {finding}"))
    if not checked.findings:
        words = text.name(f"{source.name}  nothing that {site.name} is known to reject")
        console.say(f"{console.painted('ok')}  {words}")
    for run in checked.runs:
        console.say(text.run_report(run))


@click.command()
@options.problem_and_file
@site_option
@problem_option
@test_options
@options.as_json
def preflight(
    words: tuple[str, ...], site: str, named: str | None, as_json: bool, **chosen: Any
) -> int:
    """Say what a site would reject, before it costs a penalty.

    With PROBLEM, its tests are run too, on the installed Python that is nearest to the site's.
    """
    (name, file), settings, facts = options.split(words), Settings(**chosen), sites.site(site)
    source, name = _source(file, settings), name or named
    checked = _check(source, formats.load(name) if name else None, facts, settings)
    if as_json:
        findings = [{"line": line, "message": message} for line, message in checked.findings]
        console.say(
            machine.document(
                site=site, findings=findings, runs=list(map(machine.run_fields, checked.runs))
            )
        )
    else:
        _show(checked, source, facts)
    return checked.status


def _confirmed() -> bool:
    try:
        return input("Send it? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        console.say()
        raise InputError(
            "nothing was sent, since no answer could be read; --yes sends without asking"
        ) from None


def _send(
    client: "Client", site: str, problem: str, file: Path, content: bytes, wait: float
) -> int:
    from judge.remote.web import follow
    from judge.training import attempts, store

    submission, number = client.send(), None
    console.say(text.name(f"sent as submission {submission}: {client.page(submission)}"))
    try:
        with store.transaction() as db:
            attempt = attempts.Attempt(
                time.time(), attempts.default_name(), problem, file.name, site=site
            )
            number = attempts.add(db, attempt, content)
    except (InputError, JudgeError, OSError) as error:
        console.note(f"it is not in your history: {error}")
    judgement = follow(client, submission, wait, console.note)
    if not judgement:
        raise JudgeError(
            f"it was sent, but got no verdict in {wait:g} s; see {client.page(submission)}"
        )
    console.say(
        f"{console.painted(text.name(judgement.verdict))}  {harmless(judgement.detail)}".rstrip()
    )
    if number:
        attempts.settle(number, judgement.verdict)
    return options.status_of(judgement.verdict)


@click.command()
@options.problem_and_file
@site_option
@problem_option
@click.option(
    "--id", "remote_id", metavar="ID", help="The problem's id or label there [default: PROBLEM]."
)
@click.option("--url", envvar="SUBMITBASEURL", metavar="URL", help="The address of the DOMjudge.")
@click.option("--contest", metavar="ID", help="The contest, where there are several.")
@click.option("--site-language", metavar="NAME", help="The language as the site calls it.")
@click.option(
    "--wait",
    type=click.FloatRange(0, 86400),
    default=120,
    metavar="S",
    help="Deadline for the verdict [default: 120].",
)
@click.option("--yes", "-y", is_flag=True, help="Send without asking.")
@click.option("--force", is_flag=True, help="Send although a check or a local test fails.")
@test_options
def submit(
    words: tuple[str, ...],
    site: str,
    named: str | None,
    wait: float,
    yes: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Check, test and send a solution to Kattis or DOMjudge.

    For other sites it does the checks, and gives the page to paste into.
    """
    from judge.remote.domjudge import Domjudge
    from judge.remote.kattis import Kattis, id_in
    from judge.remote.web import Submission

    remote_id, url, contest, language = map(
        chosen.pop, ("remote_id", "url", "contest", "site_language")
    )
    (name, file), settings, facts = options.split(words), Settings(**chosen), sites.site(site)
    source, name, site = _source(file, settings), name or named or Path(file).stem, site.lower()
    only_local = remote_id and (named or words[1:])  # With --id, PROBLEM can mean nothing else.
    problem = formats.load(name) if only_local or formats.exists(name) else None
    if not problem:
        console.note(f"there is no local problem `{name}`, so no tests are run")
    content = source.path.read_bytes()
    checked = _check(source, problem, facts, settings)
    _show(checked, source, facts)
    if checked.status and not force:
        console.note("nothing was sent; --force sends it anyway")
        return checked.status
    if site not in ("kattis", "domjudge"):
        page = problem.url if problem and problem.url and site in problem.url else facts.page
        console.say(
            text.name(f"{facts.name} has no submission API: paste {file} at {page or 'its site'}")
        )
        return checked.status
    kind, name = identify(source).id, problem.id if problem else name
    main = (java.public_class(content) or source.path.stem) if kind == "java" else ""
    there = remote_id or (id_in(problem.url) if problem and site == "kattis" else "") or name
    sent = Submission(there, source.path.name, content, language or kind, main)
    client: Client = Kattis(sent, contest) if site == "kattis" else Domjudge(sent, url, contest)
    console.say(text.name(f"{file} ({len(content)} bytes) goes {client.describe()}"))
    if not yes and not _confirmed():
        console.note("nothing was sent")
        return REJECTED
    return _send(client, site, name, source.path, content, wait)
