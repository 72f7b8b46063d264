"""What the clients of Kattis and DOMjudge share: careful requests, and waiting for a verdict."""

import html
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import quote_plus

import httpx

from judge.errors import InputError, JudgeError

TIMEOUT_SECONDS = 30
POLL_SECONDS, SLOWEST_POLL_SECONDS = 0.25, 3


@dataclass(frozen=True)
class Submission:
    problem: str
    file_name: str
    source: bytes
    language: str  # Our id, or the site's own name for it.
    main_class: str = ""


@dataclass(frozen=True)
class Judgement:
    verdict: str
    detail: str = ""


class Client(Protocol):
    def describe(self) -> str:
        """What would go where. Nothing is submitted."""

    def send(self) -> str:
        """Submit, once; returns the submission's id."""

    def poll(self, submission: str) -> Judgement | None: ...

    def page(self, submission: str) -> str: ...


def plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"<br\s*/?>", "\n", markup))).strip()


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

    def __init__(self, name: str, login_help: str, secrets: Iterable[str], **options: Any) -> None:
        self.name, self.login_help = name, login_help
        self.secrets = [
            form for secret in secrets if secret for form in (secret, quote_plus(secret))
        ]
        self.http = httpx.Client(timeout=TIMEOUT_SECONDS, **options)

    def words(self, text: str) -> str:
        """A server's text, fit to be shown: it may echo what it was sent."""
        for secret in self.secrets:
            text = text.replace(secret, "***").replace(html.escape(secret), "***")
        return plain(text)[:2000]

    def request(self, step: str, method: str, url: str, **options: Any) -> httpx.Response:
        """`step` is "login", "submit" or "read"."""
        try:
            response = self.http.request(method, url, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise JudgeError(
                f"cannot connect to {url}: {self.words(str(error))}; nothing was sent"
            ) from None
        except httpx.HTTPError:
            doubt = "the submission may have arrived, so look there before you send it again"
            fate = doubt if step == "submit" else "nothing was submitted"
            raise JudgeError(f"the connection to {self.name} dropped; {fate}") from None
        status = response.status_code
        if status == 429:
            wait = response.headers.get("Retry-After", "")
            when = f"in {wait} s" if wait.isdigit() else "later"
            raise JudgeError(f"{self.name} has a rate limit, and it was reached; try again {when}")
        if status == 401 or (status == 403 and step == "login"):
            raise InputError(f"the login to {self.name} failed (HTTP {status}); {self.login_help}")
        if status >= 500:
            doubt = "; the submission may have arrived, so look there first" * (step == "submit")
            raise JudgeError(f"{self.name} has a server error (HTTP {status}){doubt}")
        if status >= 300 and not (step == "login" and status < 400 and response.cookies):
            what = "the submission" if step == "submit" else url
            said = " ".join(self.words(response.text).split())[:300]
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


def follow(
    client: Client, submission: str, seconds: float, notify: Callable[[str], None]
) -> Judgement | None:
    """The verdict, or None at the deadline. Asking again is safe, so errors are outlasted."""
    deadline, pause, warned = time.monotonic() + seconds, POLL_SECONDS, False
    while True:
        try:
            if judgement := client.poll(submission):
                return judgement
        except (JudgeError, InputError) as error:
            if not warned:
                notify(f"no verdict yet, and asking again: {str(error).partition(';')[0]}")
            warned = True
        if (left := deadline - time.monotonic()) <= 0:
            return None
        time.sleep(min(pause, left))
        pause = min(pause * 1.3, SLOWEST_POLL_SECONDS)
