"""The last input on which each source file failed, which the user names as `last`.

The last one that was certain, and that no stored case holds, is kept beside it. A later failure on
a sample, or a doubtful one, then does not make `submit` forget it.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from judge.core import cache, data, folders
from judge.core.errors import InputError
from judge.core.files import write_files
from judge.core.model import MIB, Result, Verdict
from judge.core.problem import Case, Problem, Source
from judge.judging.plan import Plan
from judge.judging.reference import like_stored
from judge.judging.settings import Settings
from judge.languages.gather import gather
from judge.languages.table import identify

NAME = "last"
MAX_FILES_KEPT = 50
MAX_BYTES = 16 * MIB  # Of a case of `judge test`. A larger one has a name of its own to go by.
# The options that say how an output is judged. Without them, a right one might be called wrong.
PROGRAM_OPTIONS = ("checker", "interactor")
JUDGING_OPTIONS = ("compare", "ignore_case", "many_answers", "checker_style", *PROGRAM_OPTIONS)
Slot = Literal["last", "certain"]
SLOTS: tuple[Slot, ...] = "certain", "last"


@dataclass(frozen=True)
class LastFailure:
    input: bytes
    answer: bytes | None
    legal_by: str  # As in the JSON of `stress`.
    needs_sanitizers: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    search: str = ""  # A key for the program, the seed and the budget that found it.

    def judged_as_then(self, settings: Settings) -> Settings:
        """Return the settings, with the options of that time unless they have any such."""
        return settings if judging_options(settings) else replace(settings, **self.options)


def judging_options(settings: Settings) -> dict[str, Any]:
    usual = Settings()
    given = {name: getattr(settings, name) for name in JUDGING_OPTIONS}
    given = {name: value for name, value in given.items() if value != getattr(usual, name)}
    return given | {name: os.path.abspath(given[name]) for name in PROGRAM_OPTIONS if name in given}


def _folder(source: Source) -> Path:
    return folders.data() / "last" / cache.key(source.path.resolve())


def _subject(source: Source, problem: Problem) -> str:
    """A file's name is used again for other problems. Its first case tells, or else its code."""
    own = (case for case in problem.cases if not case.is_saved_failure and not case.generated)
    if first := min(own, key=lambda case: (not case.is_sample, case.name), default=None):
        return cache.key(data.read_start(first.input, data.CHUNK))
    if problem.generator:
        return cache.key(problem.generator.path.resolve())
    return cache.key(gather(source, identify(source))[0])


def remember(source: Source, problem: Problem, failure: LastFailure, slot: Slot = "last") -> None:
    record = {
        "subject": _subject(source, problem),
        "has_answer": failure.answer is not None,
        "legal_by": failure.legal_by,
        "needs_sanitizers": failure.needs_sanitizers,
        "options": failure.options,
        "search": failure.search,
    }
    with suppress(OSError):  # The verdict stands without it.
        folder = _folder(source)
        contents = {
            "in": failure.input,
            "ans": failure.answer or b"",
            "json": json.dumps(record).encode(),
        }
        write_files({folder / f"{slot}.{kind}": content for kind, content in contents.items()})
        cache.keep_newest(folder.parent, MAX_FILES_KEPT)


def forget(source: Source, slot: Slot) -> None:
    with suppress(OSError):
        (_folder(source) / f"{slot}.json").unlink()


def remember_case(plan: Plan, settings: Settings, case: Case, result: Result) -> None:
    """Remember a failure of `judge test`."""
    if result.verdict == Verdict.JE or case.name == NAME:
        return
    is_generated = case.name.startswith("random/")
    given = data.read_start(case.input, MAX_BYTES + 1)
    answer = None if case.answer is None else data.read_start(case.answer, MAX_BYTES + 1)
    if max(len(given), len(answer or b"")) > MAX_BYTES:
        forget(plan.source, "last")
        return
    legal_by = "generator" if is_generated else "stored case"
    failure = LastFailure(given, answer, legal_by, options=judging_options(settings))
    remember(plan.source, plan.problem, failure)
    if is_generated:
        remember(plan.source, plan.problem, failure, "certain")


def recall(source: Source, problem: Problem | None, slot: Slot = "last") -> LastFailure | None:
    """With a problem, return only a failure on that problem."""
    try:
        path = _folder(source) / slot
        record = json.loads(path.with_suffix(".json").read_bytes())
        if problem and record["subject"] != _subject(source, problem):
            return None
        return LastFailure(
            path.with_suffix(".in").read_bytes(),
            path.with_suffix(".ans").read_bytes() if record["has_answer"] else None,
            record["legal_by"],
            record["needs_sanitizers"],
            record["options"],
            record["search"],
        )
    except (OSError, ValueError, KeyError):
        return None


def is_meant(word: str, problem: Problem) -> bool:
    """A file or a stored case with that name comes first."""
    return (
        word == NAME
        and not os.path.isfile(word)
        and all(each.name != word for each in problem.cases)
    )


def named(source: Source, problem: Problem) -> LastFailure:
    """Return what the user means by `last`. With no cases, a problem cannot be told from others."""
    if failure := recall(source, problem if problem.cases else None):
        return failure
    raise InputError(
        f"`{NAME}` is a file's last failing input, and {source.name} has none on this problem"
    )


def as_case(source: Source, problem: Problem) -> Case:
    failure = named(source, problem)
    if failure.answer is None and not problem.interactive:
        raise InputError(
            f"`{NAME}` has no answer; `judge shrink {source.name} {NAME}` judges it without one"
        )
    return replace(like_stored(problem, NAME, failure.input), answer=failure.answer)
