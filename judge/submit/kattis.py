"""Submitting to Kattis, as its own command-line client does."""

import configparser
import re
from pathlib import Path

from lxml.html import HtmlElement

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.submit.web import (
    MAY_HAVE_ARRIVED,
    Judgement,
    Session,
    Submission,
    checked_url,
    parse_html,
)

LANGUAGES = {
    "python": "Python 3",
    "c": "C",
    "cpp": "C++",
    "java": "Java",
    "kotlin": "Kotlin",
    "csharp": "C#",
    "rust": "Rust",
    "go": "Go",
    "javascript": "JavaScript (Node.js)",
    "shell": "Bash",
}
RUNNING = 5  # The last status before a verdict.
VERDICTS = {
    6: "JE",
    8: "CE",
    9: "RTE",
    10: "MLE",
    11: "OLE",
    12: "TLE",
    13: "RTE",
    14: "WA",
    16: "AC",
}
PATHS = {"loginurl": "login", "submissionurl": "submit", "submissionsurl": "submissions"}
GET_ONE = "download yours from your Kattis site, at /download/kattisrc"


def id_in(url: str) -> str:
    """The problem's id in the address of its Kattis page, if that is one."""
    found = re.search(r"kattis\.com/(?:.*/)?problems/([\w.]+)", url)
    return found[1] if found else ""


def _configuration() -> configparser.ConfigParser:
    config = configparser.ConfigParser(interpolation=None)
    found = [p for p in (Path("/usr/local/etc/kattisrc"), Path.home() / ".kattisrc") if p.is_file()]
    if not found:
        raise InputError(f"there is no ~/.kattisrc; {GET_ONE}")
    for path in found:
        try:
            config.read_string(data.read_text(path))
        except configparser.Error:  # Its message would quote the line, token and all.
            raise InputError(f"{path} is not a valid INI file; {GET_ONE}") from None
    return config


def _cell(row: HtmlElement, kind: str) -> str:
    """Return the text of one cell of the submission's row, which may hold other elements."""
    cell = row.find(f".//*[@data-type='{kind}']")
    return "" if cell is None else " ".join(cell.text_content().split())


def _score(row: HtmlElement) -> str | None:
    """Kattis says "Accepted (30)" for any score, and does not say what the maximum is."""
    if found := re.search(r"\((-?\d[\d.,/e+ -]*)\)", _cell(row, "status")):
        return found[1]
    has_rejected_case = any("rejected" in icon.get("class", "") for icon in row.iter("i"))
    return "unknown" if has_rejected_case else None


def _compiler_output(feedback: HtmlElement) -> str:
    block = feedback.find(".//pre")
    return "" if block is None else block.text_content().replace("\xa0", " ")


class Kattis:
    def __init__(self, submission: Submission, contest: str | None) -> None:
        config = _configuration()
        self.submission = submission
        self.contest = contest
        self.user = config.get("user", "username", fallback="")
        given = {key: config.get("user", key, fallback="") for key in ("token", "password")}
        self.secrets = {key: value for key, value in given.items() if value}
        if not (self.user and self.secrets):
            raise InputError(f"~/.kattisrc needs a username and a token under [user]; {GET_ONE}")
        host = config.get("kattis", "hostname", fallback="")
        self.urls = {}
        for key, path in PATHS.items():
            url = config.get("kattis", key, fallback=f"https://{host}/{path}")
            self.urls[path] = checked_url(url, f"`{key}` (or `hostname`) in ~/.kattisrc")
        language = submission.site_language or submission.language
        self.language = LANGUAGES.get(language, language)
        self.web = Session(
            "Kattis",
            self.urls["submit"],
            url_help="check the addresses in ~/.kattisrc",
            login_help="check ~/.kattisrc",
            secrets=self.secrets.values(),
            headers={"User-Agent": "kattis-cli-submit"},
        )

    def describe(self) -> str:
        problem = self.submission.problem + (f" of contest {self.contest}" if self.contest else "")
        return (
            f"as {self.language}, for problem {problem}, to {self.urls['submit']}, as {self.user}"
        )

    def send(self) -> str:
        login = {"user": self.user, "script": "true", **self.secrets}
        self.web.request("login", "POST", self.urls["login"], data=login)
        sent = self.submission
        form = {"submit": "true", "submit_ctr": "2", "script": "true", "tag": ""}
        form |= {"problem": sent.problem, "language": self.language, "mainclass": sent.main_class}
        form |= {"contest": self.contest} if self.contest else {}
        files = {"sub_file[]": (sent.file_name, sent.source, "application/octet-stream")}
        reply = self.web.request("submit", "POST", self.urls["submit"], data=form, files=files).text
        if found := re.search(r"Submission ID: (\d+)", reply):
            return found[1]
        said = " ".join(self.web.words(reply).split())[:300]
        if not said:
            raise JudgeError(f"Kattis answered with an empty page; {MAY_HAVE_ARRIVED}")
        if re.search(r"(?i)submission tokens|rate.?limit|too (many|often|fast)", said):
            raise JudgeError(f"Kattis has a rate limit, and it was reached: {said}")
        raise InputError(f"Kattis refused the submission: {said}")

    def page(self, submission: str) -> str:
        return f"{self.urls['submissions']}/{submission}"

    def poll(self, submission: str) -> Judgement | None:
        state = self.web.json(self.page(submission) + "?json", dict)
        status = state.get("status_id")
        if not isinstance(status, int) or status <= RUNNING:
            return None
        row = parse_html(str(state.get("row_html")))
        feedback = parse_html(str(state.get("feedback_html")))
        details = [
            self.web.without_secrets(_cell(row, "cpu")),
            self.web.without_secrets(_compiler_output(feedback)),
            "illegal function" if status == 13 else "",
        ]
        verdict = VERDICTS.get(status, f"status {status}")
        score = _score(row) if verdict == "AC" else None
        return Judgement(verdict, "\n".join(filter(None, details)), score)
