"""The programs in a submissions/ folder, and what is expected of each."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core.errors import InputError, JudgeError
from judge.core.problem import Expectation, JurySubmission, Source
from judge.languages.build import tool_for
from judge.languages.table import ICPC_CODES, language_of
from judge.problems.formats.expected_results import expected_results

ANY = ["AC", "WA", "TLE", "RTE"]
FOLDERS: dict[str, dict[str, Any]] = {
    "accepted": {"permitted": ["AC"]},
    "wrong_answer": {"permitted": ["AC", "WA"], "required": ["WA"]},
    "time_limit_exceeded": {"permitted": ["AC", "TLE"], "required": ["TLE"]},
    "run_time_error": {"permitted": ["AC", "RTE"], "required": ["RTE"]},
    "rejected": {"required": ["WA", "TLE", "RTE"]},
    "brute_force": {"permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"]},
    "partially_accepted": {"overall": "partial"},
}
FAILING_FOLDERS = {"RTE": "run_time_error", "TLE": "time_limit_exceeded", "WA": "wrong_answer"}
VERDICT_FOLDERS = ("accepted", *FAILING_FOLDERS.values())
LEGACY_FOLDERS = FOLDERS | {
    "time_limit_exceeded": {"permitted": ["AC", "WA", "TLE"], "required": ["TLE"]},
    "run_time_error": {"required": ["RTE"]},
}
# There, the package's graders decide the verdict of the whole run, and it is that which counts.
LEGACY_SCORED_FOLDERS = FOLDERS | {
    "accepted": {"overall": "AC"},
    "wrong_answer": {"overall": "WA"},
    "time_limit_exceeded": {"overall": "TLE"},
    "run_time_error": {"overall": "RTE"},
}
LANGUAGE_IDS = {code: language for language, codes in ICPC_CODES.items() for code in codes}


def glob_to_regex(glob: str) -> str:
    """`*` stays within a name, `{a,b}` is a choice, and a folder stands for all within it."""
    marks = {"*": "[^/]*", "{": "(?:", "}": ")", ",": "|" if "{" in glob else ","}
    glob = re.sub(r"\*+", "*", re.sub(r" *([{,}]) *", r"\1", glob))
    body = "".join(marks.get(char, re.escape(char)) for char in glob)
    return f"(?:{body})(?:/.*)?"


def why_not_runnable(source: Source) -> str | None:
    try:
        if not (language := language_of(source)):
            return "not in a known language"
        if language.is_python and source.path.is_file():
            with open(source.path, "rb") as file:
                if re.match(rb"#!.*python2", file.readline(200)):
                    return "written for Python 2"
        if source.path.is_dir() and source.path.suffix == ".disabled":
            return "disabled"
        tool_for(language)
    except (InputError, JudgeError, OSError) as error:
        return str(error)
    return None


def entries(folder: Path) -> list[Path]:
    inside = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in inside if path.name[0] not in ".-" and path.name != "__pycache__"]


def _expectations(rule: Mapping[str, Any], cases: str = ".*") -> list[tuple[Expectation, Any]]:
    """A rule and those nested in it, each with its say on the time limit."""
    permitted, required = (frozenset(rule.get(key, ANY)) for key in ("permitted", "required"))
    if unknown := (permitted | required) - set(ANY):
        raise ValueError(f"unknown verdict {min(unknown)}")
    score = rule.get("score")
    ends = (
        list(map(float, score if isinstance(score, list) else [score] * 2))
        if score is not None
        else []
    )
    if score is not None and len(ends) != 2:
        raise ValueError("`score` is a number, or a list of two")
    own = Expectation(
        permitted,
        required,
        cases,
        str(rule.get("message", "")),
        score=(ends[0], ends[1]) if ends else None,
        overall=rule.get("overall", ""),
    )
    groups = {k: v for k, v in rule.items() if isinstance(v, dict) and k != "authors"}
    inner = [pair for k, v in groups.items() for pair in _expectations(v, glob_to_regex(k))]
    return [(own, rule.get("use_for_time_limit")), *inner]


def _jury(
    source: Source, folder: str, rules: list[dict[str, Any]], *, legacy: bool, scored: bool
) -> JurySubmission:
    pairs = [pair for rule in rules for pair in _expectations(rule)]
    timed = [
        each.cases
        for each, use in pairs
        if use == "lower" or (use is not False and "TLE" not in each.permitted)
    ]
    if any(use is False and each.cases == ".*" for each, use in pairs):
        timed = []
    if legacy:
        timed = [".*"] if folder == "accepted" else []
    expectations = tuple(replace(each, part_is_ac=scored) for each, _ in pairs)
    return JurySubmission(source, folder, expectations, "|".join(timed) or None)


def _rules_in_comment(path: Path) -> list[dict[str, Any]]:
    """The folders of the four verdicts have the last word, as in DOMjudge."""
    verdicts = [] if path.parent.name in VERDICT_FOLDERS else expected_results(path)
    return [{"permitted": ["AC", *verdicts], "required": verdicts}] if verdicts else []


def find_jury(
    folder: Path,
    *,
    legacy: bool = False,
    own: Mapping[str, Any] | None = None,
    scored: bool = False,
) -> tuple[tuple[JurySubmission, ...], tuple[str, ...]]:
    """The programs that can be run here, and a note on each that cannot.

    `scored` is for an ICPC scoring package, where a part of the points is an acceptance.
    """
    rules = dict(FOLDERS if not legacy else LEGACY_SCORED_FOLDERS if scored else LEGACY_FOLDERS)
    for glob, rule in (own or {}).items():
        rules[glob] = rules.get(glob, {}) | (rule or {})
    jury = []
    notes = []
    for path in (path for group in entries(folder) for path in entries(group)):
        name = f"{path.parent.name}/{path.name}"
        mine = [rule for glob, rule in rules.items() if re.fullmatch(glob_to_regex(glob), name)]
        try:
            mine += _rules_in_comment(path)
        except InputError as error:
            notes.append(f"skipped submissions/{name}: {error}")
            continue
        facts: dict[str, Any] = {key: value for rule in mine for key, value in rule.items()}
        language = LANGUAGE_IDS.get(facts.get("language", ""), facts.get("language"))
        source = Source(path, name, language, facts.get("entrypoint"))
        if why := why_not_runnable(source) if mine else "its folder names no verdict":
            notes.append(f"skipped submissions/{name}: {why}")
        else:
            jury.append(_jury(source, path.parent.name, mine, legacy=legacy, scored=scored))
    return tuple(jury), tuple(notes)
