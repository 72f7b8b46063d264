"""What the clients of Kattis and DOMjudge share: careful requests, and waiting for a verdict."""

import html
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import quote_plus

import httpx
import lxml.html

from judge.core.errors import InputError, JudgeError
from judge.core.http import route_to
from judge.core.notes import note

TIMEOUT_SECONDS = 30
POLL_SECONDS = 0.25
SLOWEST_POLL_SECONDS = 3
SEE_OTHER = (302, 303)  # The redirects with which a server may answer a form that it has taken.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # lxml refuses them.
MAX_SHOWN_CHARACTERS = 2000
MAY_HAVE_ARRIVED = "the submission may have arrived, so look there before you send it again"


@dataclass(frozen=True)
class Submission:
    problem: str
    file_name: str
    source: bytes
    language: str  # Our id for it.
    extensions: tuple[str, ...]  # Those of the language.
    site_language: str | None = None  # What the user calls it instead.
    main_class: str = ""


@dataclass(frozen=True)
class Judgement:
    verdict: str
    detail: str = ""
    score: str | None = None  # None on a pass-fail problem, and "unknown" if the site hides it.
    max_score: str | None = None

    def earned(self, max_score: float | None) -> str:
        """The verdict to record: AC needs full marks. The site's maximum beats `max_score`."""
        if self.verdict != "AC" or self.score is None:
            return self.verdict
        full = number(self.max_score or max_score)
        if full is not None and number(self.score) == full:
            return "AC"
        return f"SCORED ({self.score})"


class Client(Protocol):
    def describe(self) -> str:
        """What would go where. Nothing is submitted."""

    def send(self) -> str:
        """Submit, once; returns the submission's id."""

    def poll(self, submission: str) -> Judgement | None: ...

    def page(self, submission: str) -> str: ...


def number(value: Any) -> float | None:
    try:
        return float(value)
    except (TypeError, ValueError):
        return None


def parse_html(markup: str) -> lxml.html.HtmlElement:
    """Parse a page or a part of one. Its line breaks become newlines."""
    printable = CONTROL_CHARACTERS.sub("", markup)
    root = lxml.html.document_fromstring(f"<html><body>{printable}")
    for line_break in root.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    return root


def checked_url(url: str, where: str) -> str:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.userinfo:
        raise InputError(f"{where} must be an http or https address, with no password in it")
    return url.rstrip("/")


class Session:
    """Never repeats a request or follows a redirect, and keeps credentials out of what it says."""

    def __init__(
        self,
        name: str,
        url: str,
        *,
        url_help: str,
        login_help: str,
        secrets: Iterable[str],
        **options: Any,
    ) -> None:
        self.name = name
        self.url_help = url_help
        self.login_help = login_help
        self.secrets = [
            form for secret in secrets if secret for form in (secret, quote_plus(secret))
        ]
        self.http, self.proxy = route_to(url, timeout=TIMEOUT_SECONDS, **options)

    def without_secrets(self, text: str) -> str:
        """Return a server's text, fit to be shown: it may echo what it was sent."""
        for secret in self.secrets:
            text = text.replace(secret, "***").replace(html.escape(secret), "***")
        return text.strip()[:MAX_SHOWN_CHARACTERS]

    def words(self, markup: str) -> str:
        """Return the text of a server's page, fit to be shown."""
        for secret in self.secrets:  # Parsing could break one up.
            markup = markup.replace(secret, "***")
        return self.without_secrets(parse_html(markup).text_content())

    def _exchange(self, step: str, method: str, url: str, **options: Any) -> httpx.Response:
        way = f"{url} through the proxy in {self.proxy}" if self.proxy else url
        try:
            return self.http.request(method, url, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            cause = self.words(str(error))
        except (httpx.HTTPError, httpx.InvalidURL):  # The second is a redirect to no address.
            fate = MAY_HAVE_ARRIVED if step == "submit" else "nothing was submitted"
            raise JudgeError(f"the connection to {self.name} dropped; {fate}") from None
        except Exception as error:
            if not type(error).__module__.startswith("socksio"):  # httpx lets its errors through.
                raise
            cause = "it does not answer as a SOCKS5 proxy"
        raise JudgeError(f"cannot connect to {way}: {cause}; nothing was sent")

    def _redirected(self, step: str, url: str, response: httpx.Response) -> Exception:
        target = response.next_request.url if response.next_request else None
        place = str(target.copy_with(userinfo=b"", query=None)) if target else "no address"
        what = f"{self.name} redirects {url} to {self.words(place)} (HTTP {response.status_code})"
        if step == "submit" and response.status_code in SEE_OTHER:
            return JudgeError(f"{what}; {MAY_HAVE_ARRIVED}")
        return InputError(f"{what}; redirects are not followed, so {self.url_help}")

    def request(self, step: str, method: str, url: str, **options: Any) -> httpx.Response:
        """`step` is "login", "submit" or "read"."""
        response = self._exchange(step, method, url, **options)
        status = response.status_code
        if status == 407 and self.proxy:
            raise InputError(f"the proxy wants a login (HTTP 407); put yours in {self.proxy}")
        if status == 429:
            wait = response.headers.get("Retry-After", "")
            when = f"in {wait} s" if wait.isdigit() else "later"
            raise JudgeError(f"{self.name} has a rate limit, and it was reached; try again {when}")
        if status == 401 or (status == 403 and step == "login"):
            raise InputError(f"the login to {self.name} failed (HTTP {status}); {self.login_help}")
        if status >= 500:
            doubt = "; the submission may have arrived, so look there first" * (step == "submit")
            raise JudgeError(f"{self.name} has a server error (HTTP {status}){doubt}")
        if response.is_redirect and not (
            step == "login" and status in SEE_OTHER and response.cookies
        ):
            raise self._redirected(step, url, response)
        if status >= 400:
            what = "the submission" if step == "submit" else url
            said = " ".join(self.words(response.text).split())[:300]
            said = said or f"it gave no reason; {self.url_help}"
            raise InputError(f"{self.name} refused {what} (HTTP {status}): {said}")
        return response

    def json(self, url: str, kind: type, **options: Any) -> Any:
        try:
            value = self.request("read", "GET", url, **options).json()
        except ValueError:
            value = None
        if not isinstance(value, kind):
            raise JudgeError(f"{url} did not answer with the JSON that {self.name} sends")
        return value


def follow(client: Client, submission: str, seconds: float) -> Judgement | None:
    """The verdict, or None at the deadline. Asking again is safe, so errors are outlasted."""
    deadline = time.monotonic() + seconds
    pause = POLL_SECONDS
    warned = False
    while True:
        try:
            if judgement := client.poll(submission):
                return judgement
        except (JudgeError, InputError) as error:
            if not warned:
                note(f"no verdict yet, and asking again: {str(error).partition(';')[0]}")
            warned = True
        if (left := deadline - time.monotonic()) <= 0:
            return None
        time.sleep(min(pause, left))
        pause = min(pause * 1.3, SLOWEST_POLL_SECONDS)
