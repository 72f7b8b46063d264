"""judge submit"""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge.cli import REJECTED, options, preflight
from judge.core.errors import InputError, JudgeError
from judge.core.problem import Problem, Source
from judge.judging.settings import Settings
from judge.languages.table import identify
from judge.problems import finding, sites
from judge.report import console, text
from judge.report.visible import printable
from judge.submit.checks import check, one_file
from judge.training.finder import ContestFinder

if TYPE_CHECKING:
    from judge.submit.web import Client, Judgement

WITH_API = ("kattis", "domjudge")
BROWSER_PORT = 27121  # Where the cph-submit extension asks.


def _confirmed() -> bool:
    try:
        return input("Send it? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        console.say()
        raise InputError(
            "nothing was sent, since no answer could be read; --yes sends without asking"
        ) from None


def _show_verdict(judgement: "Judgement", verdict: str, max_score: float | None) -> None:
    maximum = judgement.max_score or (max_score and f"{max_score:.15g}")
    score = judgement.score and f"score {judgement.score}" + (f" of {maximum}" if maximum else "")
    name = text.name(verdict if verdict == judgement.verdict else "SCORED")
    console.say(
        "  ".join(filter(None, [console.coloured(name), score, printable(judgement.detail)]))
    )
    if verdict != judgement.verdict and not maximum:
        console.note(
            "it does not count as solved, since the site does not say what full marks are; "
            "give them with --max-score when you submit"
        )


def _send(
    client: "Client",
    site: str,
    problem: str,
    file: Path,
    content: bytes,
    *,
    wait: float,
    max_score: float | None,
) -> int:
    from judge.submit.web import follow
    from judge.training import attempts, store

    submission = client.send()
    number = None
    console.say(text.name(f"sent as submission {submission}: {client.page(submission)}"))
    try:
        with store.transaction() as db:
            attempt = attempts.Attempt(
                time.time(), attempts.default_name(), problem, file.name, site=site
            )
            number = attempts.add(db, attempt, content)
    except (InputError, JudgeError, OSError) as error:
        console.note(f"it is not in your history: {error}")
    judgement = follow(client, submission, wait)
    if not judgement:
        raise JudgeError(
            f"it was sent, but got no verdict in {wait:g} s; see {client.page(submission)}"
        )
    verdict = judgement.earned(max_score)
    _show_verdict(judgement, verdict, max_score)
    if number:
        attempts.settle(number, verdict)
    return options.status_of(verdict)


def _offer_to_paste(source: Source, site: sites.Site, url: str) -> None:
    from judge.submit import clipboard

    page = url if site.has_page(url) else site.page
    is_copied = clipboard.copy(source.path.read_bytes())
    what = f"{source.name} is on the clipboard; paste it" if is_copied else f"paste {source.name}"
    console.say(text.name(f"{site.name} has no submission API: {what} at {page or 'its site'}"))
    if site.browser_languages and site.has_page(url):
        console.note("with --browser, the cph-submit extension sends it for you")


def _send_by_browser(
    source: Source, problem: Problem, language: int, port: int, wait: float
) -> None:
    from judge.submit import browser

    def on_ready(actual_port: int) -> None:
        console.say(f"waiting on 127.0.0.1:{actual_port} for the cph-submit extension")

    about = problem.about
    message = browser.message_for(about.url, about.title, source.path.read_bytes(), language)
    browser.hand_over(message, port, wait, on_ready)
    console.say(text.name(f"the browser has it, for {about.url}; see the verdict there"))


def _problem_of(source: Source, typed: str | None, remote_id: str | None) -> Problem | None:
    """PROBLEM may be only the site's name for one, unless --id gives that."""
    if not typed:
        return finding.find_for(source.path)
    return finding.load(typed) if remote_id or finding.exists(typed) else None


def _is_for_practice(source: Source, typed: str | None) -> bool:
    if not (contest := ContestFinder().running):
        return False
    return bool(contest.entry_named(typed) if typed else contest.entry_for(source.path))


def _submit_in_practice(typed: str | None, file: str, settings: Settings) -> int:
    from judge.cli import contest

    if settings != Settings(python=settings.python, language=settings.language):
        raise InputError("a contest is judged by its own rules; give only --python or --language")
    status: int = click.get_current_context().invoke(
        contest.submit,
        words=(typed, file) if typed else (file,),
        python=settings.python,
        language=settings.language,
    )
    return status


@click.command()
@options.problem_and_file
@preflight.site_option
@preflight.problem_option
@click.option("--browser", is_flag=True, help="Send it through the cph-submit extension.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=BROWSER_PORT,
    metavar="N",
    help=f"Where that extension asks [default: {BROWSER_PORT}].",
)
@click.option(
    "--id", "remote_id", metavar="ID", help="The problem's id or label there [default: PROBLEM]."
)
@click.option("--url", envvar="SUBMITBASEURL", metavar="URL", help="The address of the DOMjudge.")
@click.option("--contest", metavar="ID", help="The contest, where there are several.")
@click.option("--site-language", metavar="NAME", help="The language as the site calls it.")
@click.option(
    "--max-score",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help="Full marks, on a scored problem whose site does not give them.",
)
@click.option(
    "--wait",
    type=click.FloatRange(0, 86400),
    default=120,
    metavar="S",
    help="Deadline for the verdict, or for the browser [default: 120].",
)
@click.option("--yes", "-y", is_flag=True, help="Send without asking.")
@click.option("--force", is_flag=True, help="Send although a check or a local test fails.")
@options.one_python
@preflight.test_options
def submit(
    words: tuple[str, ...],
    site: str | None,
    named: str | None,
    port: int,
    wait: float,
    max_score: float | None,
    *,
    browser: bool,
    yes: bool,
    force: bool,
    **chosen: Any,
) -> int:
    """Check, test and send a solution.

    It goes to Kattis or DOMjudge directly, and to Codeforces or CSES with --browser. Otherwise it
    is put on the clipboard, and the page to paste it into is named. A problem of a running
    practice contest that has no site goes to that contest.
    """
    from judge.submit import sending
    from judge.submit.browser import language_number, require_known_page
    from judge.submit.bundles import standalone

    where = {key: chosen.pop(key) for key in ("remote_id", "url", "contest", "site_language")}
    typed, file = options.split(words)
    typed = typed or named
    name = typed or Path(file).stem
    settings = Settings(**chosen)
    source = one_file(file, settings)
    problem = _problem_of(source, typed, where["remote_id"])
    url = problem.about.url if problem else ""
    if not (site or browser or sites.name_for(url)) and _is_for_practice(source, typed):
        return _submit_in_practice(typed, file, settings)
    site = preflight.site_name(site, problem)
    facts = sites.site(site)
    site = site.lower()
    to = sending.Destination(site=site, **where)
    if browser:
        require_known_page(url)
        if not facts.has_page(url):
            raise InputError(f"--browser would send it to {url}, which is not on {facts.name}")
    if not problem:
        console.note(f"there is no local problem `{name}`, so no tests are run")
    source = standalone(source, problem, facts.source_bytes)
    content = source.path.read_bytes()
    if site in WITH_API and facts.java_class == "{file}":
        facts = replace(facts, java_class="")  # It is sent under the name of its class.
    if browser and facts.browser_java_class:
        unconfirmed = tuple(key for key in facts.unconfirmed if key != "java_class")
        facts = replace(facts, java_class=facts.browser_java_class, unconfirmed=unconfirmed)
    checked = check(source, problem, facts, settings, console.progress)
    checked = preflight.with_last_failure(checked, one_file(file, settings), problem, settings)
    preflight.show(checked, source, facts)
    status = preflight.status_of(checked)
    if status and not force:
        console.note("nothing was sent; --force sends it anyway")
        return status
    if browser and problem:
        language = language_number(facts, identify(source), checked.python, to.site_language)
        _send_by_browser(source, problem, language, port, wait)
        return 0
    if site not in WITH_API:
        _offer_to_paste(source, facts, url)
        return status
    name, there = sending.names(site, name, problem)
    client = sending.client_for(sent := sending.submission(source, content, there, to), to)
    console.say(text.name(f"{file} ({len(content)} bytes) goes {client.describe()}"))
    if sent.main_class:
        console.say(
            text.name(f"its name there is {sent.file_name}, with main in {sent.main_class}")
        )
    if not yes and not _confirmed():
        console.note("nothing was sent")
        return REJECTED
    return _send(client, site, name, source.path, content, wait=wait, max_score=max_score)
