"""Submitting to Kattis, as its own command-line client does."""

import configparser
import re
from pathlib import Path

from judge import data
from judge.errors import InputError, JudgeError
from judge.remote.web import Judgement, Session, Submission, checked_url

LANGUAGES = {
    "python": "Python 3",
    "c": "C",
    "cpp": "C++",
    "java": "Java",
    "rust": "Rust",
    "go": "Go",
}
LANGUAGES |= {"javascript": "JavaScript (Node.js)", "shell": "Bash"}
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


class Kattis:
    def __init__(self, submission: Submission, contest: str | None) -> None:
        config, self.submission, self.contest = _configuration(), submission, contest
        self.user = config.get("user", "username", fallback="")
        given = {key: config.get("user", key, fallback="") for key in ("token", "password")}
        self.secrets = {key: value for key, value in given.items() if value}
        if not (self.user and self.secrets):
            raise InputError(f"~/.kattisrc needs a username and a token under [user]; {GET_ONE}")
        host, self.urls = config.get("kattis", "hostname", fallback=""), {}
        for key, path in PATHS.items():
            url = config.get("kattis", key, fallback=f"https://{host}/{path}")
            self.urls[path] = checked_url(url, f"`{key}` (or `hostname`) in ~/.kattisrc")
        self.language = LANGUAGES.get(submission.language, submission.language)
        agent = {"User-Agent": "kattis-cli-submit"}
        self.web = Session("Kattis", "check ~/.kattisrc", self.secrets.values(), headers=agent)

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
        cpu = re.search(r'data-type="cpu"[^>]*>(.*?)</', str(state.get("row_html")), re.S)
        feedback = re.search(r"<pre[^>]*>(.*?)</pre>", str(state.get("feedback_html")), re.S)
        details = [
            self.web.words(match[1]).replace("\xa0", " ") for match in (cpu, feedback) if match
        ]
        details += ["illegal function"] if status == 13 else []
        return Judgement(VERDICTS.get(status, f"status {status}"), "\n".join(details))
