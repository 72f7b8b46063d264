"""Submitting to DOMjudge through its contest API."""

import base64
import netrc
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from judge.errors import InputError, JudgeError
from judge.remote.web import Judgement, Session, Submission, checked_url

Record = dict[str, Any]
OUR_NAMES = {"NO": "WA", "WTL": "TLE"}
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


class Domjudge:
    def __init__(self, submission: Submission, url: str | None, contest: str | None) -> None:
        if not url:
            raise InputError("give the DOMjudge's address with --url, or in SUBMITBASEURL")
        self.base = checked_url(url, "--url").removesuffix("/v4").removesuffix("/api")
        self.submission, login = submission, _credentials(urlsplit(self.base).hostname or "")
        self.user, basic = login[0], base64.b64encode(":".join(login).encode()).decode()
        self.web = Session("DOMjudge", "check ~/.netrc", [login[1], basic], auth=login)
        contest = contest or os.environ.get("SUBMITCONTEST")
        self.api = f"{self.base}/api/v4/contests"
        self.contest = _pick("contest", contest, self._list(""), ["id", "shortname"], "--contest")
        self.api += "/" + quote(str(self.contest["id"]), safe="")
        names = ["id", "label", "short_name", "externalid", "name"]
        self.problem = _pick("problem", submission.problem, self._list("/problems"), names, "--id")
        languages, wanted = (
            self._list("/languages"),
            LANGUAGES.get(submission.language, submission.language),
        )
        if not any(wanted in (each["id"], each.get("name")) for each in languages):
            wanted = Path(submission.file_name).suffix[1:]
        keys = ["id", "name", "extensions"]
        self.language = _pick("language", wanted, languages, keys, "--site-language")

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
                seconds = each.get("max_run_time")
                return Judgement(
                    OUR_NAMES.get(str(verdict), str(verdict)), f"{seconds} s" if seconds else ""
                )
        return None
