"""Submitting to DOMjudge through its contest API."""

import base64
import netrc
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from judge.core.errors import InputError, JudgeError
from judge.submit.web import Judgement, Session, Submission, checked_url, number

Record = dict[str, Any]
OUR_NAMES = {"NO": "WA", "WTL": "TLE"}
SOLVED = ("AC", "APE")  # By the standard, for a server that does not list its judgement types.
LANGUAGES = {"python": "python3", "shell": "bash"}


def _credentials(host: str) -> tuple[str, str]:
    path = os.environ.get("NETRC") or str(Path.home() / ".netrc")
    try:
        entry = netrc.netrc(path).authenticators(host)
    except FileNotFoundError:
        entry = None
    except (netrc.NetrcParseError, UnicodeError):  # Its message may quote the password.
        raise InputError(f"{path} is not a valid .netrc file") from None
    if not entry or not entry[2]:
        raise InputError(f"{path} needs a line: machine {host} login NAME password PASSWORD")
    return entry[0], entry[2]


def _pick(
    kind: str, wanted: str | None, records: list[Record], keys: list[str], flag: str
) -> Record:
    """The record that `wanted` names by the first key that fits; unnamed, the only one."""
    for key in keys:
        for record in records:
            values = record.get(key) if isinstance(record.get(key), list) else [record.get(key)]
            if wanted and wanted.lower() in (str(value).lower() for value in values or ()):
                return record
    if not wanted and len(records) == 1:
        return records[0]
    known = ", ".join(str(record.get("label") or record["id"]) for record in records) or "none"
    trouble = f"has no {kind} `{wanted}`" if wanted else f"needs to know the {kind}"
    raise InputError(f"DOMjudge {trouble}; it has: {known}; choose with {flag}")


def _language(sent: Submission, records: list[Record]) -> Record:
    """The one that the user named; otherwise ours, by its name or else by an extension."""
    keys = ["id", "name", "extensions"]
    flag = "--site-language"
    if sent.site_language:
        names = [sent.site_language, LANGUAGES.get(sent.site_language, sent.site_language)]
    else:
        names = [LANGUAGES.get(sent.language, sent.language)]
        names += [extension.removeprefix(".") for extension in sent.extensions]
    for name in names:
        with suppress(InputError):
            return _pick("language", name, records, keys, flag)
    return _pick("language", names[0], records, keys, flag)


def _points(value: object) -> str | None:
    """DOMjudge sends a score as a string with nine decimals, and the standard as a number."""
    points = number(value)
    return None if points is None else repr(points).removesuffix(".0")


class Domjudge:
    def __init__(self, submission: Submission, url: str | None, contest: str | None) -> None:
        if not url:
            raise InputError("give the DOMjudge's address with --url, or in SUBMITBASEURL")
        self.base = checked_url(url, "--url").removesuffix("/v4").removesuffix("/api")
        self.submission = submission
        login = _credentials(urlsplit(self.base).hostname or "")
        self.user = login[0]
        basic = base64.b64encode(":".join(login).encode()).decode()
        self.web = Session(
            "DOMjudge",
            self.base,
            url_help="check --url, or SUBMITBASEURL",
            login_help="check ~/.netrc",
            secrets=[login[1], basic],
            auth=login,
        )
        contest = contest or os.environ.get("SUBMITCONTEST")
        self.api = f"{self.base}/api/v4/contests"
        self.contest = _pick("contest", contest, self._list(""), ["id", "shortname"], "--contest")
        self.api += "/" + quote(str(self.contest["id"]), safe="")
        names = ["id", "label", "short_name", "externalid", "name"]
        self.problem = _pick("problem", submission.problem, self._list("/problems"), names, "--id")
        self.language = _language(submission, self._list("/languages"))

    def _list(self, path: str) -> list[Record]:
        records = self.web.json(self.api + path, list)
        return [record for record in records if isinstance(record, dict) and "id" in record]

    def describe(self) -> str:
        problem = f"{self.problem.get('label', self.problem['id'])} of contest {self.contest['id']}"
        return f"as {self.language['id']}, for problem {problem}, to {self.base}, as {self.user}"

    def send(self) -> str:
        sent = self.submission
        form = {"problem": str(self.problem["id"]), "language": str(self.language["id"])}
        if self.language.get("entry_point_required"):
            form["entry_point"] = sent.main_class or sent.file_name
        files = {"code[]": (sent.file_name, sent.source)}
        reply = self.web.request(
            "submit", "POST", self.api + "/submissions", data=form, files=files
        )
        try:
            return str(reply.json()["id"])
        except (ValueError, KeyError, TypeError):
            raise JudgeError(
                "DOMjudge gave the submission no id; look there before you send it again"
            ) from None

    def page(self, submission: str) -> str:
        return f"{self.base}/team/submission/{submission}"

    def poll(self, submission: str) -> Judgement | None:
        for each in self.web.json(
            self.api + "/judgements", list, params={"submission_id": submission}
        ):
            if (
                not isinstance(each, dict)
                or str(each.get("submission_id", submission)) != submission
            ):
                continue
            verdict = each.get("judgement_type_id") or each.get("simplified_judgement_type_id")
            if verdict and each.get("current") is not False and each.get("valid") is not False:
                return self._judgement(str(verdict), each)
        return None

    def _solves(self, verdict: str) -> bool:
        try:
            solved = {kind["id"]: kind.get("solved") for kind in self._list("/judgement-types")}
        except InputError:
            solved = {}
        return solved[verdict] is True if verdict in solved else verdict in SOLVED

    def _judgement(self, verdict: str, record: Record) -> Judgement:
        seconds = record.get("max_run_time")
        details = [f"{seconds} s"] if seconds else []
        if self._solves(verdict):
            ours = "AC"
            details += [f"DOMjudge calls it {verdict}"] if verdict != "AC" else []
        elif verdict == "AC":
            ours = "REJECTED"
            details += ["DOMjudge calls it AC, but does not count that as solved"]
        else:
            ours = OUR_NAMES.get(verdict, verdict)
        score = _points(record.get("score"))
        scoreboard = self.contest.get("scoreboard_type")
        if scoreboard == "pass-fail":
            score = None  # Some versions send 0 here.
        elif scoreboard == "score":
            score = score or "unknown"
        return Judgement(ours, "  ".join(details), score, _points(self.problem.get("max_score")))
