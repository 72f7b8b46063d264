"""From a package's problem.yaml, cases and programs to a `Problem`."""

import re
from dataclasses import replace
from pathlib import Path

from judge.core.errors import InputError
from judge.core.model import Limits, helper_limits
from judge.core.problem import (
    About,
    BuildRules,
    Case,
    Checkers,
    Credit,
    FileRules,
    Interactor,
    JurySubmission,
    OutputJudge,
    Problem,
    Programs,
    Scoring,
    Source,
    Timing,
    programs_of,
)
from judge.problems.formats import domjudge
from judge.problems.formats.copies import with_copies_marked
from judge.problems.formats.icpc import validators
from judge.problems.formats.icpc.cases import CaseReader
from judge.problems.formats.icpc.constants import Constants
from judge.problems.formats.icpc.legacy_scores import LEGACY_KEYS, LegacyGroups
from judge.problems.formats.icpc.scores import SCORING_KEYS, scored
from judge.problems.formats.jury import entries, find_jury
from judge.problems.formats.values import default_validator, english, number, unknown_keys, words
from judge.problems.formats.yaml_files import as_table, read_yaml

LEGACY = ("legacy", "legacy-icpc")
CURRENT = ("2025-09", "2025-09-draft", "2023-07-draft")
STATEMENT_FOLDERS = ("statement", "problem_statement")
INVALID = ("invalid_input", "invalid_inputs", "bad")  # The later two are from BAPCtools.
KINDS = "pass-fail scoring default custom score interactive multi-pass".split()
KEYS = """problem_format_version type name uuid version author credits source source_url license
    rights_owner embargo_until limits keywords languages allow_file_writing constants validation
    validator_flags grading scoring verified comment""".split()
LIMITS = """time_limit time_multiplier time_safety_margin time_multipliers ac_to_time_limit
    time_limit_to_tle time_resolution memory output code compilation_time compilation_memory
    validation_time validation_memory validation_output validation_passes generator_time
    visualizer_time""".split()


class Config:
    """problem.yaml, once it is known to ask for nothing that the judge cannot do."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.path = root / "problem.yaml"
        self.settings = settings = read_yaml(self.path)
        version = str(settings.get("problem_format_version", "legacy"))
        if version not in LEGACY + CURRENT:
            supported = "legacy and 2025-09 are"
            raise InputError(f"{self.path}: format version {version} is not supported: {supported}")
        self.legacy = version in LEGACY
        self.kinds = words(settings.get("type")) + words(settings.get("validation"))
        for kind in self.kinds:
            if kind not in KINDS:
                raise InputError(f"{self.path}: {kind} problems are not supported")
        self.is_scored = "scoring" in self.kinds
        if self.legacy and settings.get("constants"):
            raise InputError(f"{self.path}: `constants` needs problem_format_version: 2025-09")
        self.constants = Constants(as_table(settings.get("constants"), self.path), self.path)
        self.programs = self.constants.programs_of(root)  # The folder that has them.
        if entries(root / "static_validator"):
            raise InputError(
                f"{root}: static_validator/ is not supported, and could reject a program"
            )
        self.limits = as_table(settings.get("limits"), f"{self.path}: limits")
        self.limits |= as_table(
            self.limits.get("time_multipliers"), f"{self.path}: time_multipliers"
        )
        self.notes = [*unknown_keys(settings, KEYS, "problem.yaml")]
        self.notes += unknown_keys(self.limits, LIMITS, "problem.yaml: limits")

    def limit(self, key: str, default: float) -> float:
        return number(self.limits.get(key, default), f"{self.path}: limits.{key}")


def _given_time_limit(config: Config) -> float | None:
    for_domjudge = domjudge.time_limit(config.root)
    return config.limit("time_limit", 0) if "time_limit" in config.limits else for_domjudge


def _by_default_validator(
    config: Config, cases: list[Case]
) -> tuple[OutputJudge[Source], list[Case]]:
    ways = [default_validator(case.checker_args, f"{config.root}: {case.name}") for case in cases]
    if loosest := max(
        (how.relative for how in ways if how.relative and how.relative >= 1), default=0
    ):
        config.notes.append(
            f"a relative tolerance of {loosest:g} accepts 0 in place of every number"
        )
    if entries(config.root / "output_validators"):
        config.notes.append(
            "output_validators/ is not used: problem.yaml has no `validation: custom`"
        )
    cases = [replace(case, comparison=how) for case, how in zip(cases, ways, strict=True)]
    return ways[-1] if ways else default_validator((), ""), cases


def _judged_by(config: Config, cases: list[Case]) -> tuple[OutputJudge[Source], list[Case]]:
    root = config.root
    is_wanted = bool({"interactive", "custom", "multi-pass"} & {*config.kinds})
    checkers = (
        validators.output_validators(config.programs) if is_wanted or not config.legacy else ()
    )
    if not checkers:
        if is_wanted:
            raise InputError(
                f"{root}: problem.yaml asks for an output validator, and there is none"
            )
        return _by_default_validator(config, cases)
    cases = [validators.with_checker_named(case, checkers, root) for case in cases]
    limits = helper_limits(config.limit("validation_time", 60))
    limits = replace(
        limits, memory_mib=max(limits.memory_mib, config.limit("validation_memory", 1))
    )
    if "interactive" not in config.kinds:
        return Checkers(checkers, limits), cases
    if checkers[1:]:
        names = " and ".join(checker.name for checker in checkers)
        raise InputError(f"{root}: an interactive problem has one output validator, not {names}")
    return Interactor(checkers[0], (), limits), cases


def _scoring(
    config: Config, reader: CaseReader, cases: list[Case], *, has_checker: bool
) -> tuple[Scoring | None, list[Case]]:
    folder = config.root / "data"
    if not config.is_scored:  # A legacy checker may still give a score, which then means nothing.
        is_told = config.legacy and "score" in config.kinds
        return None, [
            replace(c, credit=Credit(partial="ignored")) for c in cases
        ] if is_told else cases
    # Drafts of 2025-09, as problemtools reads them, still have the legacy settings.
    keys = {key for own in reader.folders.values() for key in own or ()}
    old = keys & set(LEGACY_KEYS)
    new = keys & set(SCORING_KEYS)
    if new and (old or config.legacy):
        other = f"`{min(old)}`" if old else "a package without a problem_format_version"
        raise InputError(f"{folder}: `{min(new)}` is from 2025-09, and {other} is legacy")
    if not (config.legacy or old):
        top, cases = scored(folder, reader.folders, cases, has_checker=has_checker)
        return Scoring(top), cases
    is_open = "score" in config.kinds if config.legacy else has_checker
    credit = Credit(partial="required" if is_open else "refused") if config.legacy else Credit()
    cases = with_copies_marked([replace(case, credit=credit) for case in cases], by_credit=False)
    grading = as_table(config.settings.get("grading"), f"{config.path}: grading")
    groups = LegacyGroups(folder, reader.folders, cases, grading, is_open=is_open)
    top = groups.group()
    is_custom = any(group.grader_args is not None for group in top.groups())
    return Scoring(
        top, validators.grader(config.root) if is_custom else None, groups.lowest_wins
    ), cases


def _build_rules(config: Config) -> BuildRules:
    include = config.programs / "include"
    languages = words(config.settings.get("languages"))
    limits = helper_limits(config.limit("compilation_time", 60))
    return BuildRules(
        include=include if include.is_dir() else None,
        languages=() if "all" in languages else languages,
        code_kib=config.limit("code", 0) if "code" in config.limits else None,
        limits=replace(limits, memory_mib=config.limit("compilation_memory", 2048)),
    )


def _may_write_files(config: Config) -> bool:
    allowed = config.settings.get("allow_file_writing", config.legacy)
    if not isinstance(allowed, bool):
        raise InputError(f"{config.path}: `allow_file_writing` must be true or false")
    return allowed


def _jury(config: Config) -> tuple[tuple[JurySubmission, ...], tuple[str, ...]]:
    path = config.programs / "submissions" / "submissions.yaml"
    try:
        return find_jury(
            path.parent, legacy=config.legacy, own=read_yaml(path), scored=config.is_scored
        )
    except (ValueError, TypeError, re.error) as error:
        raise InputError(f"{path}: {error}") from None


def _document(root: Path, name: str, *folders: str) -> Path | None:
    """Text comes before a PDF, and then English before other languages."""
    found = [path for folder in folders for path in root.glob(f"{folder}/{name}.*")]
    readable = [path for path in found if path.suffix in (".md", ".tex", ".pdf")]

    def rank(path: Path) -> tuple[bool, bool, str, str]:
        return path.suffix == ".pdf", ".en." not in path.name, path.suffix, path.name

    return min(readable, key=rank, default=None)


def invalid_inputs(root: Path) -> list[Case]:
    """In bad/, a case that has an answer is invalid for its answer, and not for its input."""
    config = Config(root)
    reader = CaseReader(
        root, (), config.constants, legacy=config.legacy, scored=config.is_scored, groups=INVALID
    )
    return [case for case in reader.cases if not (case.name.startswith("bad/") and case.answer)]


def load(root: Path) -> Problem:
    config = Config(root)
    flags = words(config.settings.get("validator_flags"))
    reader = CaseReader(
        root, flags, config.constants, legacy=config.legacy, scored=config.is_scored
    )
    judged_by, cases = _judged_by(config, reader.cases)
    scoring, cases = _scoring(config, reader, cases, has_checker=bool(programs_of(judged_by)))
    jury, skipped_jury = _jury(config)
    input_validators, skipped_validators = validators.input_validators(config.programs)
    accepted = [each.source for each in jury if each.folder == "accepted"]
    seconds = _given_time_limit(config)
    statement = _document(config.programs, "problem", *STATEMENT_FOLDERS)
    limit = config.limit
    multiplier = limit("time_multiplier", 5) if config.legacy else limit("ac_to_time_limit", 2)
    return Problem(
        root.name,
        root,
        about=About(
            title=english(config.settings.get("name")),
            credit=english(config.settings.get("source")),
            statement=statement if statement and statement.suffix != ".pdf" else None,
            editorial=_document(root, "solution", "solution", *STATEMENT_FOLDERS),
        ),
        cases=tuple(cases),
        limits=Limits(
            seconds or 1,
            limit("memory", 2048),
            limit("output", 8),
            counts_all_output=not config.legacy,
        ),
        timing=None if seconds else Timing(multiplier, limit("time_resolution", 1)),
        judged_by=judged_by,
        scoring=scoring,
        passes=int(limit("validation_passes", 2)) if "multi-pass" in config.kinds else 1,
        filled_in=config.programs if config.programs != root else None,
        build=_build_rules(config),
        files=FileRules(writable=_may_write_files(config), is_shown_to_checker=not config.legacy),
        missing=reader.missing(),
        programs=Programs(
            reference=accepted[0] if accepted else None,
            solutions=tuple(accepted[:1]),
            submissions=jury,
            validators=input_validators,
            skipped=skipped_jury + skipped_validators,
        ),
        regression=root / "data" / "secret" / "regression",
        notes=tuple(f"{root.name}: {note}" for note in (*config.notes, *reader.notes)),
    )
